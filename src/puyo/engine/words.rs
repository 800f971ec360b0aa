//! A set of cells on one board, in two ordinary registers.
//!
//! ```text
//! bit     63..48   47..32     31..16     15..0
//! .0      spare    column 4   column 2   column 0
//! .1      spare    column 5   column 3   column 1
//! ```
//!
//! So a shift sideways exchanges the two words, and moves one of them by 16 bits.

use std::hint::select_unpredictable;

use super::kernel::{Bits, Divisible};
use super::score::{Counted, Table};
use crate::puyo::board::{Plane, VISIBLE_ROWS};

#[cfg(target_endian = "big")]
compile_error!("the engine reads 16-bit columns as little-endian words");

/// Columns 0, 2 and 4, and columns 1, 3 and 5, at 16 bits each.
#[derive(Clone, Copy, PartialEq)]
pub struct Words(pub u64, pub u64);

/// The lowest bit of each column in a word.
pub const COLUMNS: u64 = 0x0001_0001_0001;

impl Words {
    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.count_ones() + self.1.count_ones()
    }
}

impl Divisible for Words {
    #[inline(always)]
    fn one_cell(self) -> Self {
        let lowest = |word: u64| word & word.wrapping_neg();
        Self(lowest(self.0), if self.0 == 0 { lowest(self.1) } else { 0 })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 | self.1 == 0
    }
}

impl Counted for Words {
    type Number = u32;

    #[inline(always)]
    fn count(self) -> u32 {
        self.len()
    }

    #[inline(always)]
    fn constant(self, value: u16) -> u32 {
        value.into()
    }

    #[inline(always)]
    fn max(a: u32, b: u32) -> u32 {
        a.max(b)
    }

    #[inline(always)]
    fn look_up(table: &Table, index: u32) -> u32 {
        table[index as usize % table.len()].into()
    }

    #[inline(always)]
    fn any_reaches(number: u32, least: u16) -> bool {
        number >= least.into()
    }

    #[inline(always)]
    fn where_reaches(self, number: u32, least: u16) -> Self {
        select_unpredictable(Self::any_reaches(number, least), self, Self(0, 0))
    }

    #[inline(always)]
    fn where_any(self, other: Self) -> Self {
        select_unpredictable(other.is_empty(), Self(0, 0), self)
    }
}

impl From<Plane> for Words {
    #[inline(always)]
    fn from(plane: Plane) -> Self {
        let [even, odd] = bytemuck::cast::<_, [u64; 2]>(plane);
        Self(even, odd)
    }
}

impl From<Words> for Plane {
    #[inline(always)]
    fn from(Words(even, odd): Words) -> Self {
        bytemuck::cast([even, odd])
    }
}

// Bits that a shift pushes out of a column land where there is no row or no column.
impl Bits for Words {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
    #[inline(always)]
    fn up(self) -> Self {
        Self(self.0 >> 1, self.1 >> 1)
    }
    #[inline(always)]
    fn down(self) -> Self {
        Self(self.0 << 1, self.1 << 1)
    }
    #[inline(always)]
    fn left(self) -> Self {
        Self(self.1, self.0 >> 16)
    }
    #[inline(always)]
    fn right(self) -> Self {
        Self(self.1 << 16, self.0)
    }
    #[inline(always)]
    fn visible(self) -> Self {
        let rows = COLUMNS * u64::from(VISIBLE_ROWS);
        self.and(Self(rows, rows))
    }
}
