//! The command line, run as a user runs it.

mod answers;
mod campaigns;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod nazo;
#[cfg(unix)]
mod programs;
mod untidy;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

const POPCHECK: &str = env!("CARGO_BIN_EXE_popcheck");
const BOARD: &str = include_str!("../../examples/board.txt");
const PUZZLE: &str = include_str!("../../examples/puzzle.txt");
const SOLUTION: &str = "2 0 1\n1 0 -1\n";

#[derive(Debug, PartialEq)]
struct Output {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Output {
    /// The standard output of a run that must have gone well.
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(
            (self.status, self.stderr.as_str()),
            (Some(0), ""),
            "{}",
            self.stdout
        );
        self.stdout
    }

    #[track_caller]
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// `popcheck` in `folder`.
fn command(folder: &Path, args: &[&str]) -> Command {
    piped(POPCHECK, folder, args)
}

/// A shell `script` in `folder`, in which `$0` is popcheck.
#[cfg(unix)]
fn shell(folder: &Path, script: &str) -> Command {
    piped("sh", folder, &["-c", script, POPCHECK])
}

/// `program` with no terminal, and no terminal settings from outside.
fn piped(program: &str, folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .env_remove("COLUMNS")
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output {
        status: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// `text` as a Japanese input method types it.
fn full_width(text: &str) -> String {
    let widen = |symbol| match symbol {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(symbol as u32 + 0xfee0).unwrap(),
        _ => symbol,
    };
    text.chars().map(widen).collect()
}

/// Runs the space-separated `args` in a folder of its own.
fn run(args: &str, input: impl AsRef<[u8]>) -> Output {
    finish(
        &mut command(
            tempfile::tempdir().unwrap().path(),
            &args.split(' ').collect::<Vec<_>>(),
        ),
        input,
    )
}
