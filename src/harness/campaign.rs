//! The loop that `verify` and `stress` share: numbered cases, dealt out to threads.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};
use std::{fmt, panic};

use crate::parallel;

/// Which cases to run, and for how long. The default is seed 0 for ten seconds on all cores.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// Picks the cases.
    pub seed: u64,
    /// How many cases the whole campaign has, over all its shards.
    pub cases: Option<u64>,
    /// When to stop starting cases.
    pub time: Option<Duration>,
    /// The part of the campaign to run.
    pub shard: Shard,
    /// How many threads. It does not change the cases.
    pub jobs: NonZeroUsize,
}

impl Default for Campaign {
    fn default() -> Self {
        Self {
            seed: 0,
            cases: None,
            time: Some(Duration::from_secs(10)),
            shard: Shard::WHOLE,
            jobs: parallel::cores(),
        }
    }
}

/// Every Nth case of a campaign, starting from the Ith. It parses from `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first: u32,
    stride: u32,
}

/// Text that is no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 2/4")]
pub struct ShardError;

impl Shard {
    /// `1/1`
    pub const WHOLE: Self = Self {
        first: 0,
        stride: 1,
    };
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (part, parts) = text.split_once('/').ok_or(ShardError)?;
        let part: u32 = part.parse().map_err(|_| ShardError)?;
        let parts: u32 = parts.parse().map_err(|_| ShardError)?;
        if !(1..=parts).contains(&part) {
            return Err(ShardError);
        }
        Ok(Self {
            first: part - 1,
            stride: parts,
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first + 1, self.stride)
    }
}

impl Campaign {
    /// The same campaign, with no more than so many `cases`.
    pub(super) fn at_most(self, cases: usize) -> Self {
        let cases = self.cases.unwrap_or(u64::MAX).min(cases as u64);
        Self {
            cases: Some(cases),
            ..self
        }
    }

    /// Calls `check(turn, index)` until one breaks or the campaign is over. The turn counts this
    /// shard's cases, and the index those of all shards. Time ends nothing before turn `at_least`,
    /// nor before the first.
    ///
    /// Cases start in order and all that have started finish, so the earliest failure is the same
    /// at any number of jobs.
    pub(super) fn for_each(
        &self,
        at_least: u64,
        check: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) {
        let start = Instant::now();
        let has_time = || self.time.is_none_or(|time| start.elapsed() < time);
        let indices = u64::from(self.shard.first)..self.cases.unwrap_or(u64::MAX);
        let turns = (0..)
            .zip(indices.step_by(self.shard.stride as usize))
            .take_while(|&(turn, _)| turn < at_least.max(1) || has_time());
        parallel::for_each(self.jobs, turns, |(turn, index)| check(turn, index));
    }
}

/// What `work` returns, or the message with which it panics.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(panic::AssertUnwindSafe(work)).map_err(|panic| {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        format!(
            "panicked: {}",
            literal.or(formatted).unwrap_or("no message")
        )
    })
}
