//! Someone else's solver against a judge.
//!
//! A campaign has three stages, and ends at the first failure:
//!
//! 1. The *opening*: the first 50 cases of the [`TestSet`], which reach every corner of the rules.
//!    It runs however long it takes, unless the campaign is strictly timed.
//! 2. More cases, until the campaign's time is up.
//! 3. The hardest legal cases. The judge has none so hard, so running out of time or memory there
//!    is only noted. A crash or a wrong answer is a failure.
//!
//! A failure is then run again, shrunk, and compared with the known mistakes.
//!
//! Cases run side by side, which slows them. So a time-out is tried again alone, and is forgiven
//! if that run passes and is so slow that sharing the machine explains the first. Cases that start
//! after that run alone, and their time-outs are never forgiven. If it passes quickly, the first
//! time-out stands, as a flaky one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use super::diagnose::diagnose;
use super::shrink::{BUDGET, shrink};
use super::{Campaign, CaseOf, Dice, Ending, Failure, Game, Judge, OPENING, Run, TestSet, Verdict};
use crate::parallel::lock;

/// How a campaign against a solver has gone.
#[derive(Clone, Debug)]
pub struct StressReport<Case> {
    /// How many cases ran, up to and including a failing one.
    pub cases: u64,
    /// How many of them met the time limit only when they ran alone.
    pub close_calls: u64,
    /// On how many of the hardest cases the solver ran out of time or memory.
    pub hardest_missed: u64,
    /// The longest time on a case that passed, the hardest aside.
    pub slowest: Duration,
    /// The most bytes of memory on such a case.
    pub peak_memory: u64,
    /// The first failure, if there was one.
    pub failure: Option<Failure<Case>>,
}

/// A campaign of a solver against a judge, which another thread may watch.
pub struct Stress<J: Judge> {
    judge: J,
    campaign: Campaign,
    stored: Option<Vec<CaseOf<J>>>,
    /// The cases that run whatever the time.
    at_least: u64,
    so_far: Mutex<StressReport<CaseOf<J>>>,
    /// Read-locked by a case that runs beside others, and write-locked by one that runs alone.
    machine: RwLock<()>,
    runs_alone: AtomicBool,
}

impl<J: Judge> Stress<J> {
    /// A campaign on the judge's test set. The hardest cases end it unless it has a number of cases.
    pub fn new(judge: J, campaign: Campaign) -> Self {
        Self {
            judge,
            campaign,
            stored: None,
            at_least: OPENING,
            so_far: Mutex::new(StressReport {
                cases: 0,
                close_calls: 0,
                hardest_missed: 0,
                slowest: Duration::ZERO,
                peak_memory: 0,
                failure: None,
            }),
            machine: RwLock::new(()),
            runs_alone: AtomicBool::new(false),
        }
    }

    /// The same campaign, on these `cases` instead.
    pub fn replaying(mut self, cases: Vec<CaseOf<J>>) -> Self {
        self.campaign = self.campaign.at_most(cases.len());
        self.stored = Some(cases);
        self
    }

    /// The same campaign, but its time may cut the opening short.
    pub fn strictly_timed(self) -> Self {
        Self {
            at_least: 0,
            ..self
        }
    }

    /// The judge.
    pub fn judge(&self) -> &J {
        &self.judge
    }

    /// The result up to now. A failure is in it from the moment that it is found.
    pub fn so_far(&self) -> StressReport<CaseOf<J>> {
        lock(&self.so_far).clone()
    }

    /// Judges `solver`.
    ///
    /// # Errors
    ///
    /// The first error from `solver`, which means that it could not be run, or must not be any
    /// more. [`so_far`](Self::so_far) still has what was found.
    pub fn run<E: Send>(
        &self,
        solver: impl Fn(&CaseOf<J>) -> Result<Run, E> + Sync,
    ) -> Result<StressReport<CaseOf<J>>, E> {
        let tests = TestSet::new(&self.judge, self.campaign.seed);
        self.run_cases(&tests, &solver)?;
        if self.campaign.cases.is_none() && self.so_far().failure.is_none() {
            self.run_hardest(&solver)?;
        }
        if let Some(failure) = self.so_far().failure {
            self.minimize(failure, &solver)?;
        }
        if let Some(failure) = self.so_far().failure
            && failure.verdict == Verdict::WrongAnswer
            && !failure.flaky
        {
            let cause = diagnose(&self.judge, &tests, &failure, &solver)?;
            self.record(Failure { cause, ..failure });
        }
        Ok(self.so_far())
    }

    fn run_cases<E: Send>(
        &self,
        tests: &TestSet<J>,
        solver: &(impl Fn(&CaseOf<J>) -> Result<Run, E> + Sync),
    ) -> Result<(), E> {
        let has_no_company = self.campaign.jobs.get() == 1 || self.campaign.cases == Some(1);
        self.runs_alone.store(has_no_company, Relaxed);
        let first_error = Mutex::new(None);
        self.campaign.for_each(self.at_least, |turn, index| {
            let case = match &self.stored {
                Some(cases) => cases[index as usize].clone(),
                None => tests.get(index),
            };
            match self.run_fairly(turn, &case, solver) {
                Ok(flow) => flow,
                Err(error) => {
                    lock(&first_error).get_or_insert(error);
                    ControlFlow::Break(())
                }
            }
        });
        lock(&first_error).take().map_or(Ok(()), Err)
    }

    /// Runs one case, and again alone if it timed out beside others.
    fn run_fairly<E>(
        &self,
        turn: u64,
        case: &CaseOf<J>,
        solver: impl Fn(&CaseOf<J>) -> Result<Run, E>,
    ) -> Result<ControlFlow<()>, E> {
        let mut crowded_run = None;
        if !self.runs_alone.load(Relaxed) {
            let beside_others = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            let run = solver(case)?;
            drop(beside_others);
            let Ending::TimedOut(limit) = run.ending else {
                return Ok(self.count(turn, case, &run, false));
            };
            crowded_run = Some((run, limit));
        }

        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        if self.has_failed_before(turn) {
            return Ok(ControlFlow::Break(()));
        }
        let run = solver(case)?;
        if let Some((crowded_run, limit)) = crowded_run
            && Failure::of(&self.judge, case, &run).is_none()
        {
            if run.time.saturating_mul(self.worst_slowdown()) < limit {
                return Ok(self.count(turn, case, &crowded_run, true));
            }
            lock(&self.so_far).close_calls += 1;
            self.runs_alone.store(true, Relaxed);
        }
        Ok(self.count(turn, case, &run, false))
    }

    /// How many times slower a run may be for sharing the machine: two jobs may share one core's
    /// units, and more jobs than cores take turns.
    fn worst_slowdown(&self) -> u32 {
        let cores = crate::parallel::cores().get();
        2 * self.campaign.jobs.get().div_ceil(cores) as u32
    }

    fn has_failed_before(&self, turn: u64) -> bool {
        let so_far = lock(&self.so_far);
        so_far.failure.is_some() && so_far.cases <= turn
    }

    /// Judges `run`, and enters it in the report. Of several failures, the earliest stands.
    fn count(&self, turn: u64, case: &CaseOf<J>, run: &Run, flaky: bool) -> ControlFlow<()> {
        let failure = Failure::of(&self.judge, case, run);
        let mut so_far = lock(&self.so_far);
        let Some(failure) = failure else {
            so_far.cases += u64::from(so_far.failure.is_none());
            so_far.slowest = so_far.slowest.max(run.time);
            so_far.peak_memory = so_far.peak_memory.max(run.memory);
            return ControlFlow::Continue(());
        };
        if so_far.failure.is_none() || turn < so_far.cases {
            so_far.cases = turn + 1;
            so_far.failure = Some(Failure { flaky, ..failure });
        }
        ControlFlow::Break(())
    }

    fn run_hardest<E>(&self, solver: impl Fn(&CaseOf<J>) -> Result<Run, E>) -> Result<(), E> {
        for case in self
            .judge
            .hardest(&mut Dice::seeded(self.campaign.seed, u64::MAX))
        {
            let run = solver(&case)?;
            let mut so_far = lock(&self.so_far);
            so_far.cases += 1;
            if let Ending::TimedOut(_) | Ending::OutOfMemory(_) = run.ending {
                so_far.hardest_missed += 1;
            } else if let Some(failure) = Failure::of(&self.judge, &case, &run) {
                so_far.failure = Some(failure);
                break;
            }
        }
        Ok(())
    }

    /// Shrinks a failure that repeats, keeping its verdict, or marks it as flaky.
    fn minimize<E>(
        &self,
        failure: Failure<CaseOf<J>>,
        solver: impl Fn(&CaseOf<J>) -> Result<Run, E>,
    ) -> Result<(), E> {
        let verdict = failure.verdict;
        let fails_alike = |case: &CaseOf<J>| -> Result<bool, E> {
            let again = Failure::of(&self.judge, case, &solver(case)?);
            let again = again.filter(|again| again.verdict == verdict);
            Ok(again.map(|again| self.record(again)).is_some())
        };
        if failure.flaky || !fails_alike(&failure.case)? {
            self.record(Failure {
                flaky: true,
                ..failure
            });
            return Ok(());
        }

        let legal_edits = |case: &CaseOf<J>| {
            let mut edits = J::Game::edits(case);
            // A replayed case may break a promise itself, and then its edits may too.
            if self.judge.broken_promise(case).is_none() {
                edits.retain(|edit| self.judge.broken_promise(edit).is_none());
            }
            edits
        };
        let mut error = None;
        let smallest = shrink(failure.case, BUDGET, legal_edits, |edit| {
            if error.is_some() {
                return false;
            }
            match fails_alike(edit) {
                Ok(fails) => fails,
                Err(first) => {
                    error = Some(first);
                    false
                }
            }
        });
        if let Some(error) = error {
            return Err(error);
        }
        // The smallest case that times out is near the limit, so it need not do so every time.
        if verdict != Verdict::TimeLimitExceeded
            && !fails_alike(&smallest)?
            && let Some(failure) = &mut lock(&self.so_far).failure
        {
            failure.flaky = true;
        }
        Ok(())
    }

    fn record(&self, failure: Failure<CaseOf<J>>) {
        lock(&self.so_far).failure = Some(failure);
    }
}
