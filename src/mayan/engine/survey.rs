//! The travel bound, applied to a brood: where each color lies, and how far it has to go.

use fearless_simd::{dispatch, prelude::*};

use super::bound::{self, InTime, Sides};
use super::brood::Setting;
use super::kernel::{COLUMN, each};
use super::per_child::{Boards, PerChild};
use crate::mayan::COLORS;

/// One color, on each child.
#[derive(Clone, Copy)]
struct Color {
    /// The pairs that have it in their left cell, and in their right one.
    left: PerChild<u32>,
    right: PerChild<u32>,
    /// Its index in the travel table, and then the entry.
    travel: PerChild<u32>,
}

/// Each color, at its number.
pub struct Survey([Color; COLORS as usize + 1]);

impl Survey {
    pub const EMPTY: Self = Self(
        [Color {
            left: PerChild::ZERO,
            right: PerChild::ZERO,
            travel: PerChild::ZERO,
        }; COLORS as usize + 1],
    );

    /// Surveys the first `len` of `boards`.
    pub fn take(&mut self, setting: &Setting, boards: &Boards, len: usize) {
        dispatch!(setting.level, simd => self.find_colors(simd, setting.colors, boards, len));
        self.look_up_travels(setting.colors, len);
    }

    #[inline(always)]
    fn find_colors<S: Simd>(&mut self, simd: S, colors: u64, boards: &Boards, len: usize) {
        for at in (0..len).step_by(S::u32s::LEN) {
            // Four columns fit in 32 bits, so from here on a vector holds twice the boards.
            let low = boards.load(simd, at).0;
            let high = boards.load(simd, at + S::u64s::LEN).0;
            let mut left = [S::u32s::splat(simd, 0); 4];
            let mut right = left;
            for plane in 0..4 {
                left[plane] = low[plane].narrow(high[plane]);
                right[plane] = (low[plane] >> COLUMN).narrow(high[plane] >> COLUMN);
            }
            for number in numbers(colors) {
                let sides = Sides::<S> {
                    left: holding::<S>(left, number),
                    right: holding::<S>(right, number),
                };
                let color = &mut self.0[number];
                color.left.store(at, sides.left);
                color.right.store(at, sides.right);
                color.travel.store(at, bound::index(sides));
            }
        }
    }

    /// This is the one step that vectors do no faster, so it has a loop of its own, unrolled.
    fn look_up_travels(&mut self, colors: u64, len: usize) {
        const GROUP: usize = 8;
        for number in numbers(colors) {
            let (groups, _) = self.0[number].travel.0.as_chunks_mut::<GROUP>();
            for group in &mut groups[..len.div_ceil(GROUP)] {
                for travel in group {
                    *travel = bound::travel(*travel);
                }
            }
        }
    }

    /// The pairs that the bound leaves with `moves` moves left, on a vector of boards from `at` on.
    #[inline(always)]
    pub fn in_time<S: Simd>(&self, simd: S, colors: u64, at: usize, moves: u32) -> S::u32s {
        let mut in_time = InTime::new(simd, moves - 1);
        for number in numbers(colors) {
            let color = &self.0[number];
            let sides = Sides {
                left: color.left.load(simd, at),
                right: color.right.load(simd, at),
            };
            in_time.add_color(sides, color.travel.load(simd, at));
        }
        in_time.pairs()
    }
}

/// The cells that hold the color with this `number`.
#[inline(always)]
fn holding<S: Simd>([a, b, c, d]: [S::u32s; 4], number: usize) -> S::u32s {
    let wanted = |bit: usize| u32::MAX * (number as u32 >> bit & 1);
    !(a ^ wanted(0) | b ^ wanted(1) | c ^ wanted(2) | d ^ wanted(3))
}

/// The numbers of the `colors` in a set.
#[inline(always)]
fn numbers(colors: u64) -> impl Iterator<Item = usize> {
    each(colors).map(|bit| bit.trailing_zeros() as usize)
}
