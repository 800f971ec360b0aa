//! What a pool's caller wants to know, and of which boards.

use fearless_simd::prelude::*;

use super::columns::{Columns, Planes, each_column};
use super::tray::Tags;
use crate::puyo::board::row_bit;
use crate::puyo::engine::kernel::{self, Bits};
use crate::puyo::engine::reach::START;
use crate::puyo::engine::score::Counted;
use crate::puyo::engine::{Backend, gravity};
use crate::puyo::{GROUP, Puyo, VISIBLE, WIDTH};

/// What is added up over a chain's steps.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tally {
    #[default]
    Nothing,
    /// The score, in [`UNIT`](crate::puyo::engine::score::UNIT)s.
    Score,
    /// The most puyos that one step removes, garbage included.
    LargestStep,
}

/// What the caller wants of the boards. One that falls short in any way is dropped: on entry if it
/// must pop and does not, in mid-chain if it cannot get enough steps, or else when it ends.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub backend: Backend,
    /// Whether any board may have garbage. For a slice of boards, the pool sets it on meeting some.
    pub has_garbage: bool,
    pub tally: Tally,
    /// Whether ended boards are wanted, and not just their [`Tags`].
    pub keeps_boards: bool,
    pub fewest_steps: u16,
    pub least_tally: u16,
    pub must_survive: bool,
    /// Some kinds of puyo, and the most of them that may be left.
    pub most_left: Option<(&'static [Puyo], u16)>,
    /// The fewest colored puyos that may be left.
    pub fewest_left: u16,
}

/// Like `dispatch!`, and it also names the plan. Merely counting steps is so little work that asking
/// the plan would slow it by a twentieth, so that gets code of its own, in which the plan is a constant.
macro_rules! dispatch_plan {
    ($given:expr, $simd:ident, $plan:ident => $work:expr) => {{
        let given: Plan = $given;
        // The scalar back end loses by it: the compiler gives up on vectorizing so long a stretch.
        let is_scalar = matches!(given.backend.level(), fearless_simd::Level::Fallback(_));
        if given.only_counts() && !is_scalar {
            fearless_simd::dispatch!(given.backend.level(), $simd => {
                let $plan = &Plan::counting(given.backend);
                $work
            })
        } else {
            fearless_simd::dispatch!(given.backend.level(), $simd => {
                // The compiler knows that no store changes a copy.
                let $plan = &{ given };
                $work
            })
        }
    }};
}
pub(super) use dispatch_plan;

impl Plan {
    /// The plan for the steps of every chain, and no more, on boards without garbage.
    #[inline(always)]
    pub fn counting(backend: Backend) -> Self {
        Self {
            backend,
            has_garbage: false,
            tally: Tally::Nothing,
            keeps_boards: false,
            fewest_steps: 1,
            least_tally: 0,
            must_survive: false,
            most_left: None,
            fewest_left: 0,
        }
    }

    /// Whether this is the plan for [`counting`](Self::counting).
    pub(super) fn only_counts(&self) -> bool {
        let does_more = self.has_garbage || self.keeps_boards || self.tally != Tally::Nothing;
        self.fewest_steps == 1 && !does_more && !self.is_picky()
    }

    /// Whether any board that has been through the pool could be unwanted.
    #[inline(always)]
    pub(super) fn is_picky(&self) -> bool {
        let looks_at_the_chain = self.fewest_steps > 1 || self.least_tally > 0;
        let looks_at_the_board =
            self.must_survive || self.most_left.is_some() || self.fewest_left > 0;
        looks_at_the_chain || looks_at_the_board
    }

    /// The lanes that are wanted, of a vector of boards whose chains are over.
    #[inline(always)]
    pub(super) fn wants<S: Simd>(&self, simd: S, planes: &Planes<S>, tags: Tags<S>) -> u64 {
        let [a, b, c] = *planes;
        let mut wanted =
            tags.steps.simd_ge(self.fewest_steps) & tags.tally.simd_ge(self.least_tally);
        if self.must_survive {
            let start_column = a.0[START] | b.0[START] | c.0[START];
            wanted &= (start_column & row_bit(VISIBLE - 1)).simd_eq(0);
        }
        if let Some((kinds, most)) = self.most_left {
            wanted &= count_of::<S>(simd, planes, kinds).simd_le(most);
        }
        if self.fewest_left > 0 {
            wanted &= a.or(b).count().simd_ge(self.fewest_left);
        }
        wanted.to_bitmask()
    }

    /// The lanes whose chains have enough steps or may yet, of a vector of boards that have just
    /// popped. Another step needs something to fall, and each uses up four colored puyos or more.
    #[inline(always)]
    pub(super) fn may_want<S: Simd>(&self, [a, b, c]: Planes<S>, steps: S::u16s) -> u64 {
        let holes = Columns::<S>(each_column!(x => gravity::holes([a.0[x], b.0[x], c.0[x]])));
        let groups = a.or(b).count() >> GROUP.ilog2();
        let most_steps = holes.any().select(steps + groups, steps);
        most_steps.simd_ge(self.fewest_steps).to_bitmask()
    }
}

#[inline(always)]
fn count_of<S: Simd>(simd: S, planes: &Planes<S>, kinds: &[Puyo]) -> S::u16s {
    let [a, b, c] = *planes;
    if kinds.len() == Puyo::ALL.len() {
        return a.or(b).or(c).count();
    }
    let mut cells = Columns::<S>([S::u16s::splat(simd, 0); WIDTH]);
    for &kind in kinds {
        cells = cells.or(kernel::holding(*planes, kind));
    }
    cells.count()
}
