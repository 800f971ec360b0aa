//! The command line: one module for each subcommand, and what they share.

mod answers;
mod campaign;
mod error;
mod games;
mod generate;
mod input;
mod interrupt;
mod mayan;
mod nazo;
mod output;
mod pictures;
mod puyo;
mod save;
mod search;
mod stress;
mod validate;
mod verify;

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, ValueEnum};
use error::Error;
use output::{Out, write_json};

/// Fast engines for Puyo Puyo, Nazo Puyo and the Mayan game, and a harness that checks them or your own solution
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
enum Popcheck {
    Puyo(puyo::Args),
    Mayan(mayan::Args),
    Nazo(nazo::Args),
    Verify(verify::Args),
    Gen(generate::Args),
    Stress(stress::Args),
    Validate(validate::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  popcheck completions bash > ~/.local/share/bash-completion/completions/popcheck"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

const AFTER_HELP: &str = "\
Examples:
  popcheck puyo board.txt
  popcheck stress mayan -- ./a.out

Exit status: 0 done, 1 a failure was found, 2 bad input or usage, 3 gave up at a time limit";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    /// The optimized engine
    Fast,
    /// The plain code that it is checked against
    Reference,
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Done = 0,
    Disagreement = 1,
    Interrupted = 130,
}

impl Status {
    /// This status, once its report is `written`. A finding outranks a failure to report it.
    fn after(self, written: std::io::Result<()>) -> Result<Self, Error> {
        if self == Self::Done {
            written?;
        }
        Ok(self)
    }
}

pub fn main() -> ExitCode {
    let mut out = output::open();
    let result = match Popcheck::parse() {
        Popcheck::Puyo(args) => args.run(&mut out),
        Popcheck::Mayan(args) => args.run(&mut out),
        Popcheck::Nazo(args) => args.run(&mut out),
        Popcheck::Verify(args) => args.run(&mut out),
        Popcheck::Gen(args) => args.run(&mut out),
        Popcheck::Stress(args) => args.run(&mut out),
        Popcheck::Validate(args) => args.run(&mut out),
        Popcheck::Completions { shell } => completions(shell, &mut out),
    };
    // The answers before an error come out before its message.
    let flushed = out.flush();
    match (result, flushed) {
        (Ok(status), Ok(())) => ExitCode::from(status as u8),
        (Ok(status), Err(error)) => Error::Output(error).report(status),
        (Err(error), _) => error.report(Status::Done),
    }
}

fn completions(shell: clap_complete::Shell, out: &mut Out) -> Result<Status, Error> {
    // The generator panics on a closed pipe, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Popcheck::command(), "popcheck", &mut script);
    out.write_all(&script)?;
    Ok(Status::Done)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (f64::MIN_POSITIVE..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0, such as 2.5")
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    match text.parse::<NonZeroUsize>() {
        Ok(jobs) if jobs.get() <= 1024 => Ok(jobs),
        _ => Err("expected a number from 1 to 1024"),
    }
}

/// The bytes in so many MiB.
fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let mebibytes = text.parse::<NonZeroUsize>();
    let mebibytes = mebibytes.map_err(|_| "expected a number of MiB from 1 up")?;
    Ok(mebibytes.get().saturating_mul(1 << 20))
}

fn all_cores() -> NonZeroUsize {
    popcheck::harness::Campaign::default().jobs
}
