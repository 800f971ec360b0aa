//! One move: which blocks match, and how blocks fall. It runs on one board or on one board a lane.
//!
//! A board is four *planes* of 64 bits. Each has one bit of every cell's color, and 0 is empty.
//!
//! ```text
//! bit    63..40   39..32     31..24     23..16     15..8      7..0
//!        unused   column 4   column 3   column 2   column 1   column 0
//!
//! in a column:    bit 7      bit 6   ...   bit 0
//!                 empty      top row       bottom row
//! ```
//!
//! The empty eighth bit keeps the columns apart, so no line and no carry runs from one to the next.
//!
//! A move exchanges a *pair* of cells that lie side by side, and is named by the bit of the left one.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::mayan::{COLORS, HEIGHT, WIDTH};

/// The shift from one column to the next.
pub const COLUMN: u32 = 8;
/// The bottom row.
pub const FLOOR: u64 = 0x01_01_01_01_01;
/// Every pair.
pub const PAIRS: u64 = 0x7f_7f_7f_7f;

const _: () = assert!(WIDTH == 5 && HEIGHT == COLUMN as usize - 1 && COLORS < 1 << 4);

/// The bit of the cell in column `x` and row `y`.
pub const fn cell(x: usize, y: usize) -> u64 {
    1 << (COLUMN as usize * x + y)
}

/// A plane as far as logic goes: a number, a vector of them, or the proofs' symbolic bits.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<B> Bits for B where
    B: Copy
        + BitAnd<Output = B>
        + BitOr<Output = B>
        + BitXor<Output = B>
        + Not<Output = B>
        + Shl<u32, Output = B>
        + Shr<u32, Output = B>
{
}

/// One board, or one board a lane.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Planes<B>(pub [B; 4]);

impl<B: Bits> Planes<B> {
    #[inline(always)]
    pub fn occupied(&self) -> B {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    /// The cells that hold something else on `other`. Unlike `==`, it has no branch.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> B {
        let [a, b, c, d] = self.0;
        let [e, f, g, h] = other.0;
        a ^ e | b ^ f | c ^ g | d ^ h
    }

    /// The blocks that have the color of the cell `offset` bits on.
    #[inline(always)]
    fn alike(&self, offset: u32) -> B {
        let [a, b, c, d] = self.0;
        let differs = a ^ a >> offset | b ^ b >> offset | c ^ c >> offset | d ^ d >> offset;
        self.occupied() & !differs
    }

    /// The cells that lie in a line of three or more of one color.
    #[inline(always)]
    pub fn matches(&self) -> B {
        self.lines(1) | self.lines(COLUMN)
    }

    /// The cells in three equal blocks that lie `offset` bits apart.
    #[inline(always)]
    fn lines(&self, offset: u32) -> B {
        let twos = self.alike(offset);
        let threes = twos & twos >> offset;
        threes | threes << offset | threes << (2 * offset)
    }

    /// The pairs of two blocks.
    #[inline(always)]
    pub fn swaps(&self) -> B {
        self.occupied() & self.occupied() >> COLUMN
    }

    /// The pairs of two blocks of one color.
    #[inline(always)]
    pub fn equal_swaps(&self) -> B {
        self.alike(COLUMN)
    }

    /// The pairs of two blocks whose swap makes a line, on a board that has none.
    ///
    /// A block that moves right, from `o` into `*`, makes a line with two blocks of its color at `1`
    /// and `2`, at `2` and `3`, at `3` and `4`, or at `5` and `6`. To the left it is the mirror image.
    ///
    /// ```text
    /// . 1 . .
    /// . 2 . .
    /// o * 5 6
    /// . 3 . .
    /// . 4 . .
    /// ```
    #[inline(always)]
    pub fn matching_swaps(&self) -> B {
        let [two_up, up, down, two_down] = [COLUMN + 2, COLUMN + 1, COLUMN - 1, COLUMN - 2];
        let [near, far] = [2 * COLUMN, 3 * COLUMN];
        let at_1 = self.alike(two_up);
        let at_2 = self.alike(up);
        let at_3 = self.alike(down);
        let at_4 = self.alike(two_down);
        let at_5 = self.alike(near);
        let at_6 = self.alike(far);
        let going_right = at_1 & at_2 | at_2 & at_3 | at_3 & at_4 | at_5 & at_6;

        // Being alike is mutual, so the same masks serve the other block, moved to its place.
        let at_1 = at_1 << two_up;
        let at_2 = at_2 << up;
        let at_3 = at_3 << down;
        let at_4 = at_4 << two_down;
        let going_left = at_1 & at_2 | at_2 & at_3 | at_3 & at_4 | at_5 << near & at_6 << far;
        self.swaps() & (going_right | going_left >> COLUMN)
    }

    /// Exchanges the cells of `pair`, and no more.
    #[inline(always)]
    pub fn exchanged(&self, pair: B) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            exchange(a, pair),
            exchange(b, pair),
            exchange(c, pair),
            exchange(d, pair),
        ])
    }

    #[inline(always)]
    pub fn without(&self, cells: B) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & !cells, b & !cells, c & !cells, d & !cells])
    }
}

#[inline(always)]
fn exchange<B: Bits>(plane: B, pair: B) -> B {
    let differs = (plane ^ plane >> COLUMN) & pair;
    plane ^ differs ^ differs << COLUMN
}

// `is_empty` below says whether a plane is 0 on every board.
impl<B: Bits + Add<u64, Output = B> + Sub<Output = B> + BitAnd<u64, Output = B>> Planes<B> {
    /// The pairs of a block and an empty cell.
    #[inline(always)]
    pub fn slides(&self) -> B {
        (self.occupied() ^ self.occupied() >> COLUMN) & PAIRS
    }

    /// The blocks that have an empty cell somewhere below.
    #[inline(always)]
    pub fn floating(&self) -> B {
        // Adding one carries through the blocks that rest on the floor, and clears them.
        self.occupied() & (self.occupied() + FLOOR)
    }

    /// Moves the `floating` blocks down one row. Taking away half a bit's value is just that.
    #[inline(always)]
    fn lowered(&self, floating: B) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            a - ((a & floating) >> 1),
            b - ((b & floating) >> 1),
            c - ((c & floating) >> 1),
            d - ((d & floating) >> 1),
        ])
    }

    /// Lets every block fall by up to three rows, which is nearly always all the way. A pass that
    /// was not needed costs less than the mispredicted branch that would skip it.
    #[inline(always)]
    pub fn fallen_three_rows(mut self) -> Self {
        for _ in 0..3 {
            self = self.lowered(self.floating());
        }
        self
    }

    /// Lets every block fall.
    #[inline(always)]
    pub fn fallen(mut self, is_empty: &impl Fn(B) -> bool) -> Self {
        while !is_empty(self.floating()) {
            self = self.fallen_three_rows();
        }
        self
    }

    /// Exchanges the cells of `pair`, and lets the board come to rest.
    #[inline(always)]
    pub fn played(&self, pair: B, is_empty: impl Fn(B) -> bool) -> Self {
        let mut planes = self.exchanged(pair);
        loop {
            planes = planes.fallen(&is_empty);
            let matched = planes.matches();
            if is_empty(matched) {
                return planes;
            }
            planes = planes.without(matched);
        }
    }
}

/// Each bit of `bits`, from the lowest.
#[inline(always)]
pub fn each(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits -= lowest;
        (lowest != 0).then_some(lowest)
    })
}
