//! `popcheck stress`

mod folder;
mod group;
mod language;
mod program;
mod report;

use std::ffi::{OsStr, OsString};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use popcheck::harness::{Failure, Judge, Limits, OPENING, Stress};

use super::campaign::{self, Saved, progress_bar};
use super::games::{CliGame, ForGame, GameName, RuleArgs};
use super::{Error, Out, Status, interrupt, mebibytes, seconds};
use folder::Files;
use language::Language;
use program::Program;
use report::Report;

/// Test your own program against the engine, and shrink the first case that it fails
///
/// The program runs with your rights, once for each case. This is not a sandbox.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  popcheck stress puyo -- python3 main.py
  popcheck stress puyo --rules tsu --colors 4 -- ./simulator
  popcheck stress mayan --files --skip-equal-swaps -- ./a.out")]
pub struct Args {
    /// The game
    game: GameName,
    #[command(flatten)]
    campaign: campaign::Args,
    #[command(flatten)]
    rules: RuleArgs,
    /// The time for one case [default: the judge's]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory for one case [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<usize>,
    /// The program opens its input as a file: GAME.in, input.txt and the like, or NAME
    #[arg(long, value_name = "NAME", require_equals = true, value_parser = file_name)]
    files: Option<Option<PathBuf>>,
    /// The program and its arguments, started with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_bare = path.file_name() == Some(OsStr::new(text));
    is_bare
        .then_some(path)
        .ok_or("expected a file's name, with no folder")
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        self.game.run(&self, out)
    }

    fn program<G: CliGame>(&self) -> Program {
        let language = Language::of(&self.command);
        let mut limits = G::Judge::LIMITS;
        if let Some(language) = self.allowed_language::<G>() {
            limits = language.on_baekjoon(limits);
        }
        let limits = Limits {
            time: self.time_limit.unwrap_or(limits.time),
            memory: self
                .memory_limit
                .map_or(limits.memory, |bytes| bytes as u64),
        };
        Program {
            command: self.command.clone(),
            variables: language
                .map(|language| language.variables(limits.memory))
                .unwrap_or_default(),
            limits,
            files: self.files.clone().map(|other| Files::new(G::TITLES, other)),
        }
    }

    /// The command's language, if the judge allows it more than the statement says.
    fn allowed_language<G: CliGame>(&self) -> Option<Language> {
        let uses_a_default = self.time_limit.is_none() || self.memory_limit.is_none();
        Language::of(&self.command).filter(|_| G::IS_ON_BAEKJOON && uses_a_default)
    }

    fn stress<G: CliGame>(&self) -> Result<Stress<G::Judge>, Error> {
        let mut stress = Stress::new(G::judge(&self.rules)?, self.campaign.campaign());
        if self.campaign.time.is_some() {
            stress = stress.strictly_timed();
        }
        let mut cases = Vec::new();
        for text in self.campaign.replayed()? {
            cases.append(&mut G::read_for(stress.judge(), &text)?);
        }
        Ok(if cases.is_empty() {
            stress
        } else {
            stress.replaying(cases)
        })
    }

    fn save<G: CliGame>(&self, judge: &G::Judge, failure: &Failure<G::Case>) -> Option<Saved> {
        let mut flags = self.rules.flags();
        flags.extend(
            self.time_limit
                .map(|limit| format!("--time-limit={}", limit.as_secs_f64())),
        );
        flags.extend(
            self.memory_limit
                .map(|bytes| format!("--memory-limit={}", bytes >> 20)),
        );
        flags.extend(self.files.as_ref().map(|name| match name {
            Some(name) => format!("--files={}", name.display()),
            None => "--files".to_owned(),
        }));
        let mut before = vec!["stress", G::NAME];
        before.extend(flags.iter().map(String::as_str));
        let mut after = vec![OsStr::new("--")];
        after.extend(self.command.iter().map(OsString::as_os_str));
        let input = judge.input(&failure.case);
        self.campaign
            .save(G::NAME, &input, Some(&failure.expected), &before, &after)
    }
}

impl ForGame for Args {
    type Output = Status;

    fn run_for<G: CliGame>(&self, out: &mut Out) -> Result<Status, Error> {
        let stress = Arc::new(self.stress::<G>()?);
        let program = self.program::<G>();
        let judge = stress.judge();

        interrupt::catch()?;
        let bar = progress_bar(G::NAME, self.campaign.campaign());
        let work = {
            let stress = stress.clone();
            let program = program.clone();
            move || stress.run(|case| program.run(&stress.judge().input(case)))
        };
        let ending = interrupt::supervise(work, || {
            bar.set_position(stress.so_far().cases);
            ControlFlow::Continue(())
        });
        drop(bar);

        // Whatever ended the campaign, a failure that it had found is reported.
        let result = stress.so_far();
        if result.failure.is_none() {
            ending.unwrap_or(Err(Error::Interrupted))?;
        }
        let failure = result.failure.as_ref();
        let report = Report {
            judge,
            seed: self.campaign.campaign().seed,
            limits: program.limits,
            language: self.allowed_language::<G>().map(Language::name),
            is_partial: result.cases < OPENING && self.campaign.replay.is_empty(),
            saved: failure.and_then(|failure| self.save::<G>(judge, failure)),
            needs_files: failure.is_some_and(|failure| needs_files::<G>(judge, &program, failure)),
            result: &result,
        };
        let written = if self.campaign.json {
            report.write_json(out)
        } else {
            report.write_text(out)
        };
        let status = if failure.is_some() {
            Status::Disagreement
        } else {
            Status::Done
        };
        status.after(written)
    }
}

/// Whether the case that failed passes with `--files`.
fn needs_files<G: CliGame>(
    judge: &G::Judge,
    program: &Program,
    failure: &Failure<G::Case>,
) -> bool {
    if program.files.is_some() || failure.flaky {
        return false;
    }
    let with_files = Program {
        files: Some(Files::new(G::TITLES, None)),
        ..program.clone()
    };
    let passes = |program: &Program| {
        let run = program.run(&judge.input(&failure.case));
        run.is_ok_and(|run| Failure::of(judge, &failure.case, &run).is_none())
    };
    // A case near a limit may pass by luck, and then it is likely to do so without files too.
    passes(&with_files) && !passes(program)
}
