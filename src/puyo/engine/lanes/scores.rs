//! What one step scores on a vector of boards.

use fearless_simd::{Level, prelude::*};

use super::columns::{Columns, Planes};
use crate::puyo::board::{Plane, lane};
use crate::puyo::engine::score;
use crate::puyo::engine::words::Words;

/// The scores of the `chosen` lanes, and 0 for the others. See [`score::of_step`].
#[inline(always)]
pub fn of_step<S: Simd>(
    planes: Planes<S>,
    popping: Columns<S>,
    earlier: S::u16s,
    chosen: u64,
) -> S::u16s {
    let simd = earlier.token();
    if let Level::Fallback(_) = simd.level() {
        return one_at_a_time(planes, popping, earlier, chosen);
    }
    // A stale lane could hold large groups, and taking those apart would be wasted.
    let popping = popping.only_on(S::mask16s::from_bitmask(simd, chosen));
    score::of_step(planes, popping, earlier)
}

/// Without vector instructions every lane costs, so only the chosen ones are looked at.
#[inline(never)]
fn one_at_a_time<S: Simd>(
    [a, b, c]: Planes<S>,
    popping: Columns<S>,
    earlier: S::u16s,
    mut chosen: u64,
) -> S::u16s {
    let mut scores = S::u16s::splat(earlier.token(), 0);
    while chosen != 0 {
        let board = chosen.trailing_zeros() as usize;
        chosen &= chosen - 1;
        let planes = [&a, &b, &c].map(|plane| on_board(plane, board));
        scores[board] =
            score::of_step(planes, on_board(&popping, board), earlier[board].into()) as u16;
    }
    scores
}

#[inline(always)]
fn on_board<S: Simd>(cells: &Columns<S>, board: usize) -> Words {
    let mut plane = Plane::default();
    for (x, column) in cells.0.iter().enumerate() {
        plane[lane(x)] = column[board];
    }
    plane.into()
}
