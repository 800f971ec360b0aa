//! `popcheck validate`

use std::io::Write;
use std::path::PathBuf;

use popcheck::harness::Judge;

use super::games::{CliGame, ForGame, GameName, RuleArgs};
use super::input::{self, Stored};
use super::output::printable;
use super::{Error, Out, Status};

/// Hold test files strictly to the statement: one case each, its exact layout, and its promises
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  popcheck validate mayan test/
  popcheck validate puyo 1.in 2.in")]
pub struct Args {
    /// The game
    game: GameName,
    /// Files, or folders of .in files
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        self.game.run(&self, out)
    }
}

impl ForGame for Args {
    type Output = Status;

    fn run_for<G: CliGame>(&self, out: &mut Out) -> Result<Status, Error> {
        let judge = G::judge(&self.rules)?;
        let files = input::with_folders_listed(&self.paths)?;
        let mut report = String::new();
        let mut invalid = 0;
        for file in &files {
            if let Some(fault) = fault::<G>(&judge, &Stored::read_raw(file)?) {
                report += &format!("{fault}\n");
                invalid += 1;
            }
        }
        report += &format!("{} valid, {invalid} invalid\n", files.len() - invalid);
        let status = if invalid == 0 {
            Status::Done
        } else {
            Status::Disagreement
        };
        status.after(out.write_all(printable(&report).as_bytes()))
    }
}

/// The first thing in `file` that the statement does not allow.
fn fault<G: CliGame>(judge: &G::Judge, file: &Stored) -> Option<String> {
    let name = &file.name;
    let cases = match G::read_for(judge, file) {
        Ok(cases) => cases,
        Err(error) => return Some(error.to_string()),
    };
    let [case] = &cases[..] else {
        return Some(format!(
            "{name}: a test holds one case, not {}",
            cases.len()
        ));
    };
    if let Some(promise) = judge.broken_promise(case) {
        return Some(format!("{name}: the statement promises that {promise}"));
    }
    let actual = String::from_utf8_lossy(&file.bytes);
    let mut actual = actual.split_inclusive('\n');
    let exact = judge.input(case);
    let mut exact = exact.split_inclusive('\n');
    for number in 1.. {
        let found = actual.next().unwrap_or_default();
        let expected = exact.next().unwrap_or_default();
        if found != expected {
            return Some(format!(
                "{name}:{number}: expected {expected:?}, found {found:?}"
            ));
        }
        if found.is_empty() {
            break;
        }
    }
    None
}
