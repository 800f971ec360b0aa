//! An engine against its reference.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::shrink::{BUDGET, shrink};
use super::{Campaign, Coverage, Dice, Disagreement, Game, Knob, Scope, Trial};
use crate::parallel::lock;

/// How a campaign of engine against reference has gone.
#[derive(Clone)]
pub struct Verification<Case> {
    /// How many cases ran, up to and including a failing one.
    pub cases: u64,
    /// What those on which both sides agreed exercised.
    pub coverage: Coverage,
    /// The first trial on which they did not, shrunk.
    pub failure: Option<(Trial<Case>, Disagreement)>,
}

impl<Case: std::fmt::Display> Verification<Case> {
    /// For a test.
    ///
    /// # Panics
    ///
    /// If the two sides disagreed, with the trial and any drawing, or if no case ran.
    #[track_caller]
    pub fn assert_agreement(&self) {
        if let Some((trial, disagreement)) = &self.failure {
            panic!("{disagreement}\ninput:\n{trial}");
        }
        assert!(self.cases > 0, "no case ran");
    }
}

impl Campaign {
    /// Compares `G`'s engine with its reference on generated cases. [`Verifier`] has more control.
    pub fn verify<G: Game>(self) -> Verification<G::Case> {
        Verifier::<G>::new(self).run()
    }
}

/// A campaign of engine against reference, which another thread may watch and stop.
pub struct Verifier<G: Game> {
    campaign: Campaign,
    knobs: Vec<Knob>,
    stored: Option<Vec<Trial<G::Case>>>,
    is_stopped: AtomicBool,
    so_far: Mutex<Verification<G::Case>>,
    /// The cases that have started and not ended.
    running: Mutex<BTreeSet<u64>>,
}

impl<G: Game> Verifier<G> {
    /// A campaign on generated cases.
    pub fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            knobs: G::knobs(Scope::Full),
            stored: None,
            is_stopped: AtomicBool::new(false),
            running: Mutex::default(),
            so_far: Mutex::new(Verification {
                cases: 0,
                coverage: Coverage::default(),
                failure: None,
            }),
        }
    }

    /// The same campaign, on these `trials` instead.
    pub fn replaying(mut self, trials: Vec<Trial<G::Case>>) -> Self {
        self.campaign = self.campaign.at_most(trials.len());
        self.stored = Some(trials);
        self
    }

    /// Runs to the campaign's end, or to the first disagreement and through shrinking it.
    pub fn run(&self) -> Verification<G::Case> {
        let first_failure = Mutex::new(u64::MAX);
        self.campaign.for_each(0, |turn, index| {
            if self.is_stopped.load(Relaxed) {
                return ControlFlow::Break(());
            }
            let trial = self.trial(index);
            let mut coverage = Coverage::default();
            lock(&self.running).insert(index);
            let result = trial.compare::<G>(&mut coverage);
            lock(&self.running).remove(&index);

            let mut first_failure = lock(&first_failure);
            let mut so_far = lock(&self.so_far);
            let Err(disagreement) = result else {
                so_far.coverage.add(&coverage);
                so_far.cases += u64::from(so_far.failure.is_none());
                return ControlFlow::Continue(());
            };
            if turn < *first_failure {
                *first_failure = turn;
                so_far.cases = turn + 1;
                so_far.failure = Some((trial, disagreement));
            }
            ControlFlow::Break(())
        });
        if let Some((trial, _)) = self.so_far().failure {
            shrink(trial, BUDGET, Trial::edits::<G>, |edit| {
                self.record_if_fails(edit)
            });
        }
        self.so_far()
    }

    /// The result up to now. A failure is in it from the moment that it is found.
    pub fn so_far(&self) -> Verification<G::Case> {
        lock(&self.so_far).clone()
    }

    /// The earliest trial that has started and not ended. If nothing has ended for long, it hangs.
    pub fn unfinished(&self) -> Option<Trial<G::Case>> {
        let index = *lock(&self.running).first()?;
        Some(self.trial(index))
    }

    /// Makes [`run`](Self::run) return once the cases that have started are over.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    fn trial(&self, index: u64) -> Trial<G::Case> {
        match &self.stored {
            Some(trials) => trials[index as usize].clone(),
            None => {
                let mut dice = Dice::seeded(self.campaign.seed, index);
                Trial::roll::<G>(&mut dice, Scope::Full, &self.knobs)
            }
        }
    }

    fn record_if_fails(&self, trial: &Trial<G::Case>) -> bool {
        if self.is_stopped.load(Relaxed) {
            return false;
        }
        let Err(disagreement) = trial.compare::<G>(&mut Coverage::ignored()) else {
            return false;
        };
        lock(&self.so_far).failure = Some((trial.clone(), disagreement));
        true
    }
}
