//! A rack that chosen lanes are appended to, each board with its [`Tags`].

use fearless_simd::{dispatch, prelude::*};

use super::columns::{Planes, each_column};
use super::plan::Tally;
use super::pool::{POOL, SPILL, first_lanes};
use super::rack::{LANES, Rack, load, store};
use super::squeeze::Squeeze;
use crate::puyo::Outcome;
use crate::puyo::engine::{Backend, score};

/// What travels with each board of a vector.
#[derive(Clone, Copy)]
pub struct Tags<S: Simd> {
    /// The number by which the caller knows the board.
    pub ticket: S::u16s,
    /// The steps of its chain so far.
    pub steps: S::u16s,
    /// Its [`Tally`] so far.
    pub tally: S::u16s,
}

/// Up to `N - LANES` boards. The rest is room for a store to spoil.
#[repr(align(64))]
pub struct Tray<const N: usize> {
    pub rack: Rack<N>,
    tickets: [u16; N],
    steps: [u16; N],
    tallies: [u16; N],
    pub len: usize,
}

/// Boards whose chains are over, for the pool's caller to take.
pub type Ended = Tray<{ SPILL + POOL + LANES }>;

impl<const N: usize> Tray<N> {
    pub const EMPTY: Self = Self {
        rack: Rack::EMPTY,
        tickets: [0; N],
        steps: [0; N],
        tallies: [0; N],
        len: 0,
    };

    /// The tags of a vector of boards from board `at` on.
    #[inline(always)]
    pub(super) fn tags<S: Simd>(&self, simd: S, at: usize) -> Tags<S> {
        Tags {
            ticket: load(simd, &self.tickets, at),
            steps: load(simd, &self.steps, at),
            tally: load(simd, &self.tallies, at),
        }
    }

    /// Appends the `chosen` lanes: their tags, and their boards if there are `planes`.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        chosen: u64,
        tags: Tags<S>,
        tally: Tally,
        planes: Option<&Planes<S>>,
    ) {
        let chosen = Squeeze::new(simd, chosen);
        debug_assert!(self.len + chosen.len() <= N - LANES);
        // It is never more, but saying so spares a bounds check on every store.
        let at = self.len.min(N - LANES);
        chosen.store(tags.ticket, &mut self.tickets[at..]);
        chosen.store(tags.steps, &mut self.steps[at..]);
        if tally != Tally::Nothing {
            chosen.store(tags.tally, &mut self.tallies[at..]);
        }
        if let Some(planes) = planes {
            let [a, b, c] = &mut self.rack.0;
            each_column!(x => {
                chosen.store(planes[0].0[x], &mut a[x][at..]);
                chosen.store(planes[1].0[x], &mut b[x][at..]);
                chosen.store(planes[2].0[x], &mut c[x][at..]);
            });
        }
        self.len = at + chosen.len();
    }

    /// The ticket and the outcome of each board from `first` on. The score means something only
    /// under [`Tally::Score`].
    #[inline(always)]
    pub fn outcomes(&self, first: usize) -> impl ExactSizeIterator<Item = (usize, Outcome)> {
        let tags = self
            .tickets(first)
            .iter()
            .zip(&self.steps[first..])
            .zip(&self.tallies[first..]);
        tags.map(|((&ticket, &steps), &tally)| {
            let outcome = Outcome {
                chains: steps as u8,
                score: score::UNIT * u32::from(tally),
            };
            (ticket.into(), outcome)
        })
    }

    /// Appends the boards from `first` on to `racks`, the last one filled up with empty boards.
    pub fn append_to(&self, backend: Backend, first: usize, racks: &mut Vec<Rack>) {
        dispatch!(backend.level(), simd => {
            for first in (first..self.len).step_by(LANES) {
                let last = racks.len();
                racks.push(Rack::EMPTY);
                self.copy_to(simd, first, &mut racks[last]);
            }
        });
    }

    /// The tickets of the boards from `first` on.
    pub fn tickets(&self, first: usize) -> &[u16] {
        &self.tickets[first..self.len]
    }

    #[inline(always)]
    fn copy_to<S: Simd>(&self, simd: S, first: usize, rack: &mut Rack) {
        let len = LANES.min(self.len - first);
        let zero = S::u16s::splat(simd, 0);
        for at in (0..len).step_by(S::u16s::LEN) {
            let in_use = S::mask16s::from_bitmask(simd, first_lanes::<S>(len - at));
            let ours = self.rack.0.as_flattened();
            for (to, from) in rack.0.as_flattened_mut().iter_mut().zip(ours) {
                let lanes = in_use.select(load(simd, from, first + at), zero);
                store::<S>(lanes, to, at);
            }
        }
    }
}
