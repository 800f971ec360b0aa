//! What one step scores.

use super::kernel::{Bits, beside};
use super::words::Words;

/// The score of a step that follows `earlier` others and pops `sizes[i]` puyos of color `i`.
///
/// Fewer than eight puyos of a color are one group, so `cells(i)` is rarely asked where they lie.
#[inline(always)]
pub fn step(earlier: u8, sizes: [u32; 5], cells: impl Fn(usize) -> Words) -> u32 {
    let (mut puyos, mut colors, mut bonus, mut crowded) = (0, 0, 0, 0u32);
    for (color, size) in sizes.into_iter().enumerate() {
        puyos += size;
        colors += usize::from(size != 0);
        bonus += group_bonus(size);
        crowded |= u32::from(size >= 8) << color;
    }
    while crowded != 0 {
        let color = crowded.trailing_zeros() as usize;
        crowded &= crowded - 1;
        bonus = bonus - group_bonus(sizes[color]) + bonus_of_groups(cells(color));
    }
    bonus += power(earlier) + COLOR_BONUS[colors];
    // The game caps the bonus at 999, which a board of this size cannot reach.
    10 * puyos * bonus.max(1)
}

const COLOR_BONUS: [u32; 6] = [0, 0, 3, 6, 12, 24];

/// 0, 8, 16, and from there the multiples of 32.
#[inline(always)]
fn power(earlier: u8) -> u32 {
    let earlier = u32::from(earlier);
    (8 * earlier).max(32 * earlier.saturating_sub(2))
}

#[inline(always)]
fn group_bonus(size: u32) -> u32 {
    const BONUS: [u32; 12] = [0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10];
    BONUS[size.min(11) as usize]
}

/// Takes popping cells of one color apart into groups, by flood fill.
#[inline(always)]
fn bonus_of_groups(mut cells: Words) -> u32 {
    let mut bonus = 0;
    loop {
        // Growing a finished group costs less than the mispredicted branch that would stop sooner.
        let grow = |group: Words| cells.and(group.or(beside(group)));
        let mut group = grow(grow(cells.first()));
        loop {
            group = grow(grow(grow(group)));
            if grow(group) == group {
                break;
            }
        }
        bonus += group_bonus(group.count());
        cells = cells.without(group);
        if cells.count() < 8 {
            return bonus + group_bonus(cells.count());
        }
    }
}
