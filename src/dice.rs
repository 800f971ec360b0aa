//! The choices that generators make.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// A stream of choices, the same on every platform. Generators make their cases from it, and it
/// serves as well to deal a bot its pairs.
pub struct Dice {
    index: u64,
    /// A fuzzer's bytes. They make the first choices, one byte each, so that a small change to the
    /// bytes is a small change to the case.
    script: VecDeque<u8>,
    rng: SplitMix64,
}

impl Dice {
    /// The choices for case `index` of the campaign with this `seed`.
    pub fn seeded(seed: u64, index: u64) -> Self {
        let stream = SplitMix64::seed_from_u64(seed).next_u64();
        Self {
            index,
            script: VecDeque::new(),
            rng: SplitMix64::seed_from_u64(stream ^ index),
        }
    }

    /// Two bytes pick the case's index, and the rest make its first choices.
    #[cfg(feature = "arbitrary")]
    pub(crate) fn scripted(bytes: &mut arbitrary::Unstructured) -> arbitrary::Result<Self> {
        // One case takes no more than this, so that several can share an input.
        const MOST_BYTES: usize = 256;
        let index = bytes.arbitrary::<u16>()?;
        let script = bytes.bytes(bytes.len().min(MOST_BYTES))?;
        Ok(Self {
            script: script.iter().copied().collect(),
            ..Self::seeded(0, index.into())
        })
    }

    /// The case's number in its campaign, from 0. Use it to put small cases first.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// A number below `bound`, which is 1 or more.
    pub fn below(&mut self, bound: usize) -> usize {
        if bound <= 256
            && let Some(byte) = self.script.pop_front()
        {
            return usize::from(byte) % bound;
        }
        ((u128::from(self.rng.next_u32()) * bound as u128) >> 32) as usize
    }

    /// A number in `range`.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True once in `odds` times.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// One of `items`, of which there must be some.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Puts `items` in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
