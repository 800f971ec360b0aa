//! A set of cells on many boards at once.

use fearless_simd::{Level, prelude::*, u8x16};

use crate::puyo::Puyo;
use crate::puyo::board::{VISIBLE_ROWS, WIDTH};
use crate::puyo::engine::kernel::{self, Bits, Divisible};
use crate::puyo::engine::score::{Counted, Table};

/// A vector of boards.
pub type Planes<S> = [Columns<S>; 3];

/// A vector for each column, and a board in each lane. Sideways shifts cost nothing.
#[derive(Clone, Copy)]
pub struct Columns<S: Simd>(pub [S::u16s; WIDTH]);

/// Builds an array of six from an expression in `x`. A closure could be compiled apart from the caller,
/// and so without the caller's vector instructions.
macro_rules! each_column {
    ($x:ident => $column:expr) => {
        each_column!($x => $column; 0 1 2 3 4 5)
    };
    ($x:ident => $column:expr; $($index:literal)*) => {
        [$({ let $x: usize = $index; $column }),*]
    };
}
pub(super) use each_column;

const _: () = assert!(WIDTH == 6, "the macro above names each column");

impl<S: Simd> Columns<S> {
    /// Column `x`, which is empty off the board.
    #[inline(always)]
    fn column(self, x: usize) -> S::u16s {
        if x < WIDTH {
            self.0[x]
        } else {
            S::u16s::splat(self.0[0].token(), 0)
        }
    }

    /// The lanes in which the set is not empty.
    #[inline(always)]
    pub fn any(self) -> S::mask16s {
        let [a, b, c, d, e, f] = self.0;
        let all = a | b | c | d | e | f;
        match all.token().level() {
            // Its vectors are arrays, and the compiler vectorizes work on those only if it ends in a store.
            Level::Fallback(_) => std::hint::black_box(all).simd_ne(0),
            _ => all.simd_ne(0),
        }
    }

    /// The same, as a bit for each lane.
    #[inline(always)]
    pub fn boards(self) -> u64 {
        self.any().to_bitmask()
    }

    /// The set on these `lanes`, and nothing on the others.
    #[inline(always)]
    pub fn only_on(self, lanes: S::mask16s) -> Self {
        let zero = self.constant(0);
        self.and(Self([lanes.select(!zero, zero); WIDTH]))
    }
}

/// Whether any of a vector of boards has garbage.
#[inline(always)]
pub fn has_garbage<S: Simd>(planes: Planes<S>) -> bool {
    !kernel::holding(planes, Puyo::Garbage).is_empty()
}

impl<S: Simd> Divisible for Columns<S> {
    /// The lowest bit of the first column that has one.
    #[inline(always)]
    #[allow(unused_assignments, reason = "nothing lies past the last column")]
    fn one_cell(self) -> Self {
        let zero = self.constant(0);
        let mut to_the_left = zero;
        Self(each_column!(x => {
            let lowest_bit = self.0[x] & (zero - self.0[x]);
            let cell = to_the_left.simd_eq(0).select(lowest_bit, zero);
            to_the_left |= self.0[x];
            cell
        }))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.any().all_false()
    }
}

impl<S: Simd> Counted for Columns<S> {
    type Number = S::u16s;

    #[inline(always)]
    fn count(self) -> S::u16s {
        let [a, b, c, d, e, f] = each_column!(x => self.0[x].count_ones());
        a + b + c + d + e + f
    }

    #[inline(always)]
    fn constant(self, value: u16) -> S::u16s {
        S::u16s::splat(self.0[0].token(), value)
    }

    #[inline(always)]
    fn max(a: S::u16s, b: S::u16s) -> S::u16s {
        a.max(b)
    }

    /// A byte shuffle. Each index's high byte is 0, and so looks up the first entry, which is too.
    #[inline(always)]
    fn look_up(table: &Table, index: S::u16s) -> S::u16s {
        let table = S::u8s::block_splat(u8x16::from_slice(index.token(), &table[..16]));
        S::u16s::from_bytes(table.swizzle_dyn_within_blocks(index.min(15).to_bytes()))
    }

    #[inline(always)]
    fn any_reaches(number: S::u16s, least: u16) -> bool {
        number.simd_ge(least).any_true()
    }

    #[inline(always)]
    fn where_reaches(self, number: S::u16s, least: u16) -> Self {
        self.only_on(number.simd_ge(least))
    }

    #[inline(always)]
    fn where_any(self, other: Self) -> Self {
        self.only_on(other.any())
    }
}

impl<S: Simd> Bits for Columns<S> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(each_column!(x => self.0[x] & other.0[x]))
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(each_column!(x => self.0[x] | other.0[x]))
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(each_column!(x => self.0[x] ^ other.0[x]))
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(each_column!(x => self.0[x] & !other.0[x]))
    }
    #[inline(always)]
    fn up(self) -> Self {
        Self(each_column!(x => self.0[x] >> 1))
    }
    #[inline(always)]
    fn down(self) -> Self {
        Self(each_column!(x => self.0[x] << 1))
    }
    #[inline(always)]
    fn left(self) -> Self {
        Self(each_column!(x => self.column(x + 1)))
    }
    #[inline(always)]
    fn right(self) -> Self {
        Self(each_column!(x => self.column(x.wrapping_sub(1))))
    }
    #[inline(always)]
    fn visible(self) -> Self {
        Self(each_column!(x => self.0[x] & VISIBLE_ROWS))
    }
}
