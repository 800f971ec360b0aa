//! `popcheck gen`

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::PathBuf;

use popcheck::harness::{Judge, TestSet};

use super::games::{CliGame, ForGame, GameName, RuleArgs};
use super::{Error, Out, Status, all_cores, interrupt, save};

/// Print a test set that keeps the judge's promises, the strongest cases first
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  popcheck gen puyo --cases 1000 | popcheck puyo
  popcheck gen mayan --seed 7 --cases 20 --out test")]
pub struct Args {
    /// The game
    game: GameName,
    /// Picks the cases, the same on every machine
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 100)]
    cases: u64,
    #[command(flatten)]
    rules: RuleArgs,
    /// Write NAME.in and NAME.out pairs into DIR instead, as online-judge-tools reads them
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// The most cases that are made at a time, on all cores.
const CHUNK: u64 = 4096;
/// After so many duplicates in a row, the options are taken to allow no more cases.
const MOST_DUPLICATES: u64 = 4 * CHUNK;

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        self.game.run(&self, out)
    }
}

impl ForGame for Args {
    type Output = Status;

    fn run_for<G: CliGame>(&self, out: &mut Out) -> Result<Status, Error> {
        let judge = G::judge(&self.rules)?;
        if let Some(dir) = &self.out {
            fs::create_dir_all(dir).map_err(Error::at(dir))?;
            // So that no file is being written when the process ends.
            interrupt::catch()?;
        }
        let tests = TestSet::new(&judge, self.seed);
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let mut seen = HashSet::new();
        let mut next = 0;
        let mut duplicates = 0;
        while (seen.len() as u64) < self.cases {
            let len = (self.cases - seen.len() as u64).min(CHUNK);
            for case in tests.get_many(next..next + len, all_cores()) {
                if seen.insert(hasher.hash_one(&case)) {
                    duplicates = 0;
                    self.write::<G>(out, &judge, &case, seen.len())?;
                } else {
                    duplicates += 1;
                }
            }
            if duplicates > MOST_DUPLICATES {
                return Err(Error::Usage(format!(
                    "found only {} different cases",
                    seen.len()
                )));
            }
            next += len;
        }
        Ok(Status::Done)
    }
}

impl Args {
    fn write<G: CliGame>(
        &self,
        out: &mut Out,
        judge: &G::Judge,
        case: &G::Case,
        number: usize,
    ) -> Result<(), Error> {
        let input = judge.input(case);
        let Some(dir) = &self.out else {
            return Ok(out.write_all(input.as_bytes())?);
        };
        if interrupt::is_requested() {
            return Err(Error::Interrupted);
        }
        let name = format!("{}-{}-{number:05}", G::NAME, self.seed);
        save::pair(dir, &name, &input, Some(&judge.answer(case)))?;
        Ok(())
    }
}
