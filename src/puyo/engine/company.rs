//! Whether a pair may pop, told without placing it.
//!
//! A puyo that lands joins the groups of its color to its left, to its right and below it. Their
//! sizes add up to its *company* in that cell:
//!
//! ```text
//! . 2 . 1        the company that a red puyo would have on top of each column
//! 2 R 3 R
//! G R G G
//! ```
//!
//! A group that it touches twice counts twice. So a company may be too large, but never too small,
//! and a placement that [`may_pop`] rules out pops nothing. `proofs.rs` shows that for every board.

use std::ops::{BitAnd, BitOr};

use super::kernel::{self, Bits, Links};
use crate::puyo::Puyo;

/// Where a company is at least one, two and three: as sets of cells, or of boards.
#[derive(Clone, Copy)]
pub struct Company<T> {
    pub one: T,
    pub two: T,
    pub three: T,
}

impl<B: Bits> Company<B> {
    /// The company of `color` in every cell. `links` are those of `planes`.
    #[inline(always)]
    pub fn of(color: Puyo, planes: [B; 3], links: Links<B>) -> Self {
        let puyos = kernel::holding(planes, color).visible();
        let [on_the_left, on_the_right, below] = [puyos.right(), puyos.left(), puyos.up()];
        let on_a_side = on_the_left.or(on_the_right);
        let on_both_sides = on_the_left.and(on_the_right);
        let two_neighbors = on_both_sides.or(on_a_side.and(below));
        let three_neighbors = on_both_sides.and(below);

        let joins_two = joining(puyos.and(links.cells()));
        let joins_three = joining(puyos.and(links.in_threes()));
        Self {
            one: on_a_side.or(below),
            two: joins_two.or(two_neighbors),
            three: joins_three
                .or(joins_two.and(two_neighbors))
                .or(three_neighbors),
        }
    }
}

/// The cells in which a puyo that lands would touch one of `cells`.
#[inline(always)]
fn joining<B: Bits>(cells: B) -> B {
    cells.right().or(cells.left()).or(cells.up())
}

/// Whether a pair may pop, by the company that each of its puyos has where it lands.
#[inline(always)]
pub fn may_pop<T>(first: Company<T>, second: Company<T>, is_one_color: bool) -> T
where
    T: BitAnd<Output = T> + BitOr<Output = T>,
{
    if is_one_color {
        // They may join, and then need two more between them.
        first.two | second.two | first.one & second.one
    } else {
        first.three | second.three
    }
}
