//! Where one board is held while its chain plays.

use fearless_simd::{prelude::*, u8x16, u16x8};

use super::gravity::Falling;
use super::kernel::Bits;
use super::words::Words;
use crate::puyo::Board;
use crate::puyo::board::{Plane, VISIBLE_ROWS};

/// A way to hold one board's planes in registers.
pub trait Registers: Copy {
    /// One plane, or any other set of cells.
    type Cells: Bits;

    /// Moves `plane` into registers.
    fn load(self, plane: Plane) -> Self::Cells;
    /// Moves `cells` into ordinary registers, where they can be counted.
    fn words(cells: Self::Cells) -> Words;
    /// Whether there are any `cells`.
    fn any(cells: Self::Cells) -> bool;
    /// Removes the cells that are `gone`, and lets the rest fall.
    fn fall(self, planes: [Self::Cells; 3], gone: Self::Cells) -> [Self::Cells; 3];

    #[inline(always)]
    fn load_all(self, board: &Board) -> [Self::Cells; 3] {
        let [a, b, c] = board.planes;
        [self.load(a), self.load(b), self.load(c)]
    }

    #[inline(always)]
    fn all_words([a, b, c]: [Self::Cells; 3]) -> [Words; 3] {
        [Self::words(a), Self::words(b), Self::words(c)]
    }
}

/// A vector for each plane, on any CPU.
#[derive(Clone, Copy)]
pub struct Vector<S>(pub S);

impl<S: Simd> Registers for Vector<S> {
    type Cells = u16x8<S>;

    #[inline(always)]
    fn load(self, plane: Plane) -> u16x8<S> {
        plane.simd_into(self.0)
    }

    #[inline(always)]
    fn words(cells: u16x8<S>) -> Words {
        Words::from(*cells)
    }

    #[inline(always)]
    fn any(cells: u16x8<S>) -> bool {
        cells.simd_ne(0).any_true()
    }

    #[inline(always)]
    fn fall(self, [a, b, c]: [u16x8<S>; 3], gone: u16x8<S>) -> [u16x8<S>; 3] {
        // A pass that was not needed costs less than the mispredicted branch that would skip it.
        let mut falling = Falling::new([a & !gone, b & !gone, c & !gone], gone).pass(self.0);
        loop {
            falling = falling.pass(self.0);
            if !Self::any(falling.holes) {
                return falling.planes;
            }
        }
    }
}

/// A lane that does not exist, and so reads as empty.
const NONE: u8 = 64;

/// Fills each lane from the one that `lanes` names, or leaves it empty.
#[inline(always)]
fn shuffle<S: Simd>(cells: u16x8<S>, lanes: [u8; 8]) -> u16x8<S> {
    cells.swizzle_dyn_precise(u8x16::from_fn(cells.simd, |byte| {
        2 * lanes[byte / 2] + byte as u8 % 2
    }))
}

// The lanes hold columns 0, 2, 4, none, 1, 3, 5 and none.
impl<S: Simd> Bits for u16x8<S> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn up(self) -> Self {
        self >> 1
    }
    #[inline(always)]
    fn down(self) -> Self {
        self << 1
    }
    #[inline(always)]
    fn left(self) -> Self {
        shuffle(self, [4, 5, 6, NONE, 1, 2, NONE, NONE])
    }
    #[inline(always)]
    fn right(self) -> Self {
        shuffle(self, [NONE, 4, 5, NONE, 0, 1, 2, NONE])
    }
    #[inline(always)]
    fn visible(self) -> Self {
        self & VISIBLE_ROWS
    }
}
