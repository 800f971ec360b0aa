//! `popcheck verify`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;
use popcheck::Backend;
use popcheck::harness::{
    Campaign, Coverage, Disagreement, Scope, Setup, Shard, Trial, Verification, Verifier,
};
use serde_json::{Value, json};

use super::campaign::{self, Saved, progress_bar};
use super::games::{CliGame, ForGame, GameName};
use super::input::Stored;
use super::output::printable;
use super::pictures::Screen;
use super::{Error, Out, Status, interrupt, write_json};

/// Check the fast engines against the plain references
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  popcheck verify
  popcheck verify puyo --seed 7 --time 600 --shard 2/4
  popcheck verify mayan --replay puzzles.txt")]
pub struct Args {
    /// The game [default: all, sharing the time]
    game: Option<GameName>,
    #[command(flatten)]
    campaign: campaign::Args,
    /// Run only every Nth case, from the Ith, with I from 1
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
}

/// How one game's campaign went.
struct Report {
    game: &'static str,
    cases: u64,
    coverage: Coverage,
    depth_lines: Vec<String>,
    depth_json: (&'static str, Value),
    failure: Option<Failure>,
}

struct Failure {
    input: String,
    disagreement: Disagreement,
    saved: Option<Saved>,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        let games = match &self.game {
            Some(game) => std::slice::from_ref(game),
            None => GameName::value_variants(),
        };
        let mut campaign = self.campaign.campaign();
        campaign.shard = self.shard;
        campaign.time = campaign.time.map(|time| time / games.len() as u32);
        let stored = self.campaign.replayed()?;

        interrupt::catch()?;
        let task = Task {
            args: &self,
            campaign,
            stored: &stored,
        };
        let mut reports = Vec::new();
        for game in games.iter().take_while(|_| !interrupt::is_requested()) {
            reports.push(game.run(&task, out)?);
        }
        let status = if reports.iter().any(|report| report.failure.is_some()) {
            Status::Disagreement
        } else if interrupt::is_requested() {
            Status::Interrupted
        } else if reports.iter().any(|report| report.cases == 0) {
            return Err(Error::Usage(format!(
                "shard {} has no case to run",
                self.shard
            )));
        } else {
            Status::Done
        };
        let written = if self.campaign.json {
            write_json(out, &to_json(&campaign, &reports, status))
        } else {
            write_text(out, &campaign, &reports, status)
        };
        status.after(written)
    }
}

struct Task<'a> {
    args: &'a Args,
    campaign: Campaign,
    stored: &'a [Stored],
}

impl ForGame for Task<'_> {
    type Output = Report;

    fn run_for<G: CliGame>(&self, _: &mut Out) -> Result<Report, Error> {
        let mut verifier = Verifier::<G>::new(self.campaign);
        if !self.stored.is_empty() {
            let mut trials = Vec::new();
            for text in self.stored {
                trials.append(&mut trials_in::<G>(text)?);
            }
            verifier = verifier.replaying(trials);
        }
        let verification = self.watch(verifier)?;
        let failure = verification.failure.map(|(trial, disagreement)| {
            let input = trial.to_string();
            let answer = guarded_answer::<G>(trial.case);
            let command = ["verify", G::NAME];
            let saved = self
                .args
                .campaign
                .save(G::NAME, &input, answer.as_deref(), &command, &[]);
            Failure {
                input,
                disagreement,
                saved,
            }
        });
        Ok(Report {
            game: G::NAME,
            cases: verification.cases,
            depth_lines: G::depth_lines(&verification.coverage),
            depth_json: G::depth_json(&verification.coverage),
            coverage: verification.coverage,
            failure,
        })
    }
}

impl Task<'_> {
    /// Runs `verifier`, with a sign of progress, until it ends, is interrupted or hangs.
    fn watch<G: CliGame>(&self, verifier: Verifier<G>) -> Result<Verification<G::Case>, Error> {
        let verifier = Arc::new(verifier);
        let worker = verifier.clone();
        let bar = progress_bar(G::NAME, self.campaign);
        let mut stall = Stall::default();
        let tick = || {
            let cases = verifier.so_far().cases;
            bar.set_position(cases);
            if interrupt::is_requested() {
                verifier.stop();
            }
            // A stored case may take any time.
            if self.stored.is_empty() {
                stall.beat(cases)?;
            }
            ControlFlow::Continue(())
        };
        interrupt::supervise(move || worker.run(), tick);

        let mut verification = verifier.so_far();
        if stall.is_too_long() && verification.failure.is_none() {
            let limit = Stall::LONGEST;
            let Some(trial) = verifier.unfinished() else {
                return Err(Error::GaveUp(format!(
                    "gave up: the generator has made no case in {limit:?}"
                )));
            };
            let summary = format!("this case has not ended after {limit:?}");
            verification.failure = Some((trial, Disagreement::new(summary)));
        }
        Ok(verification)
    }
}

/// [`CliGame::trusted_answer`], unless that panics or hangs, which may be the very failure that is being saved.
fn guarded_answer<G: CliGame>(case: G::Case) -> Option<String> {
    let work = move || panic::catch_unwind(AssertUnwindSafe(|| G::trusted_answer(&case)));
    let mut stall = Stall::default();
    interrupt::supervise(work, || stall.beat(0))?.ok()?
}

/// How long no case has ended. It counts beats and reads no clock, so a suspended process is not late.
#[derive(Default)]
struct Stall {
    cases: u64,
    length: Duration,
}

impl Stall {
    /// A generated case takes about a second at most, and shrinking ten.
    const LONGEST: Duration = Duration::from_secs(60);

    /// Hears of one more beat, by which so many `cases` have ended. It breaks once it is too long.
    fn beat(&mut self, cases: u64) -> ControlFlow<()> {
        if cases != self.cases {
            *self = Self {
                cases,
                ..Self::default()
            };
        }
        self.length += interrupt::BEAT;
        if self.is_too_long() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn is_too_long(&self) -> bool {
        self.length > Self::LONGEST
    }
}

/// The cases in `text`, each with the setup that was saved with it, if they have any.
fn trials_in<G: CliGame>(text: &Stored) -> Result<Vec<Trial<G::Case>>, Error> {
    let fault = |message: String| Error::Usage(format!("{}: {message}", text.name));
    let cases = G::read_any(text)?;
    let setups = Setup::all_in(
        &String::from_utf8_lossy(&text.bytes),
        &G::knobs(Scope::Full),
    );
    let mut setups = setups.map_err(|error| fault(error.to_string()))?;
    if setups.is_empty() {
        setups.resize(cases.len(), Setup::default());
    }
    if setups.len() != cases.len() {
        return Err(fault(
            "every case needs one `setup:` line, or none may have one".into(),
        ));
    }
    let trials = cases.into_iter().zip(setups);
    Ok(trials.map(|(case, setup)| Trial { case, setup }).collect())
}

/// The back ends that ran, fastest first, and all others.
fn backends(coverage: &Coverage) -> (Vec<&'static str>, Vec<&'static str>) {
    let all = Backend::available()
        .map(Backend::name)
        .chain(Backend::missing());
    all.partition(|name| coverage.backends.contains(name))
}

fn to_json(campaign: &Campaign, reports: &[Report], status: Status) -> Value {
    let mut all = json!({
        "agree": status != Status::Disagreement,
        "interrupted": interrupt::is_requested(),
        "seed": campaign.seed,
        "shard": campaign.shard.to_string(),
    });
    for report in reports {
        let coverage = &report.coverage;
        let object = &mut all[report.game];
        object["cases"] = json!(report.cases);
        object["unconfirmed"] = json!(coverage.unconfirmed);
        object["edges"] = coverage.edges.iter().copied().collect();
        let (key, depths) = &report.depth_json;
        object[key] = depths.clone();
        if !coverage.backends.is_empty() {
            let (run, missing) = backends(coverage);
            object["backends"] = json!({ "run": run, "missing": missing });
        }
        if let Some(failure) = &report.failure {
            object["failure"] = json!(failure.saved);
            object["failure"]["input"] = json!(failure.input);
            object["failure"]["summary"] = json!(failure.disagreement.summary);
        }
    }
    all
}

fn write_text(
    out: &mut Out,
    campaign: &Campaign,
    reports: &[Report],
    status: Status,
) -> io::Result<()> {
    let Campaign { seed, shard, .. } = campaign;
    for report in reports {
        writeln!(
            out,
            "{}: {} cases (seed {seed}, shard {shard})",
            report.game, report.cases
        )?;
        write_coverage(out, report)?;
        writeln!(out)?;
    }
    for report in reports {
        if let Some(failure) = &report.failure {
            write_failure(out, report.game, failure)?;
        }
    }
    match status {
        Status::Done => writeln!(out, "ok: engine and reference agree on every case"),
        Status::Interrupted => writeln!(out, "interrupted: no disagreement in the cases above"),
        Status::Disagreement => Ok(()),
    }
}

fn write_coverage(out: &mut Out, report: &Report) -> io::Result<()> {
    let coverage = &report.coverage;
    if !coverage.backends.is_empty() {
        let (run, others) = backends(coverage);
        writeln!(
            out,
            "  back ends run: {}; not run: {}",
            run.join(", "),
            others.join(", ")
        )?;
    }
    for line in &report.depth_lines {
        writeln!(out, "  {line}")?;
    }
    let (left, right) = coverage.edges.split_at(coverage.edges.len().div_ceil(2));
    for (row, (name, count)) in left.iter().enumerate() {
        write!(out, "  {name:<28}{count:>8}")?;
        if let Some((name, count)) = right.get(row) {
            write!(out, "    {name:<28}{count:>8}")?;
        }
        writeln!(out)?;
    }
    if coverage.unconfirmed > 0 {
        let cases = coverage.unconfirmed;
        writeln!(
            out,
            "  {cases} cases outran their setup's effort, and were checked only in part"
        )?;
    }
    Ok(())
}

fn write_failure(out: &mut Out, game: &str, failure: &Failure) -> io::Result<()> {
    let Disagreement { summary, film } = &failure.disagreement;
    writeln!(
        out,
        "DISAGREEMENT in {game}: {summary}\n\ninput:\n{}",
        failure.input
    )?;
    if let Some(film) = film {
        writeln!(out, "{}", Screen::detect().draw(film))?;
    }
    if let Some(saved) = &failure.saved {
        write!(out, "{}", printable(&saved.to_string()))?;
    }
    Ok(())
}

#[test]
fn a_stall_starts_anew_with_each_case_that_ends() {
    let mut stall = Stall::default();
    let mut beats_until_too_long = |cases| (1..).find(|_| stall.beat(cases).is_break());
    assert_eq!(beats_until_too_long(0), Some(1201));
    assert_eq!(beats_until_too_long(0), Some(1));
    assert_eq!(beats_until_too_long(7), Some(1201));
}
