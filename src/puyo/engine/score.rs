//! What one step scores, on one board or on one board a lane.

use std::ops::{Add, Mul, Shr, Sub};

use super::kernel::{self, Divisible};
use crate::puyo::Puyo;

/// A set of cells whose size can be reckoned with.
pub trait Counted: Divisible {
    /// A number for each board.
    type Number: Copy
        + Add<Output = Self::Number>
        + Sub<Output = Self::Number>
        + Mul<Output = Self::Number>
        + Shr<u32, Output = Self::Number>;

    /// The number of cells.
    fn count(self) -> Self::Number;
    /// The same `value` for every board.
    fn constant(self, value: u16) -> Self::Number;
    /// The larger of two numbers.
    fn max(a: Self::Number, b: Self::Number) -> Self::Number;
    /// The entry at `index`.
    fn look_up(table: &Table, index: Self::Number) -> Self::Number;
    /// Whether `number` is `least` or more on any board.
    fn any_reaches(number: Self::Number, least: u16) -> bool;
    /// The set on the boards where `number` is `least` or more, and nothing on the others.
    fn where_reaches(self, number: Self::Number, least: u16) -> Self;
    /// The set on the boards where `other` is not empty, and nothing on the others.
    fn where_any(self, other: Self) -> Self;
}

/// Scores are multiples of this. Counted in it, even a whole chain's fits in 16 bits.
pub const UNIT: u32 = 10;

/// An entry for every number of cells, so that one board needs no check of its index. Vectors see
/// only the first 16, so the later ones repeat the last of those. The first is 0.
pub type Table = [u8; 128];

/// The table that starts with these entries, and then repeats the last.
const fn table(start: &[u8]) -> Table {
    assert!(start[0] == 0 && start.len() <= 16);
    let mut table = [start[start.len() - 1]; _];
    table.split_at_mut(start.len()).0.copy_from_slice(start);
    table
}

const COLOR_BONUS: Table = table(&[0, 0, 3, 6, 12, 24]);
const GROUP_BONUS: Table = table(&[0, 0, 0, 0, 0, 2, 3, 4, 5, 6, 7, 10]);
/// The same, but 0 for sizes that may be two groups.
const LONE_GROUP_BONUS: Table = {
    let mut bonus = GROUP_BONUS;
    bonus[TWO_GROUPS as usize] = 0;
    table(bonus.split_at(TWO_GROUPS as usize + 1).0)
};
/// One color's lone bonus, and above it a 1 if that color pops at all. So one sum over the colors
/// both adds their bonuses, which come to 20 at most, and counts them.
///
/// ```text
/// 5 red, 4 green, no blue:  001_00010 + 001_00000 + 000_00000 = 010_00010
/// ```
const COLOR_AND_BONUS: Table = {
    let mut entries = LONE_GROUP_BONUS;
    let mut size = 1;
    while size < entries.len() {
        entries[size] += 1 << BONUS_BITS;
        size += 1;
    }
    entries
};
/// The low bits of such a sum.
const BONUS_BITS: u32 = 5;
/// Fewer popping puyos than this cannot be two groups.
const TWO_GROUPS: u16 = 8;

/// The score, in [`UNIT`]s, of a step that follows `earlier` others and pops these cells.
#[inline(always)]
pub fn of_step<B: Counted>(planes: [B; 3], popping: B, earlier: B::Number) -> B::Number {
    let puyos = popping.count();
    let mut bonus = power(popping, earlier);
    if B::any_reaches(puyos, TWO_GROUPS) {
        bonus = bonus + bonus_of_many_groups(planes, popping);
    } else {
        bonus = bonus + B::look_up(&GROUP_BONUS, puyos);
    }
    // The game also caps the bonus at 999, which a board of this size cannot reach.
    puyos * B::max(bonus, popping.constant(1))
}

/// 0, 8, 16, and from there the multiples of 32. `any` set will do: it only makes the constants.
#[inline(always)]
fn power<B: Counted>(any: B, earlier: B::Number) -> B::Number {
    let two = any.constant(2);
    let past_the_third = B::max(earlier, two) - two;
    B::max(earlier * any.constant(8), past_the_third * any.constant(32))
}

/// The color bonus and the group bonuses.
#[inline(always)]
fn bonus_of_many_groups<B: Counted>([a, b, c]: [B; 3], popping: B) -> B::Number {
    let planes = [a.and(popping), b.and(popping), c.and(popping)];
    let mut sum = popping.constant(0);
    // The cells of the colors that may be more than one group.
    let mut tangled = popping.without(popping);
    for color in Puyo::COLORS {
        let cells = kernel::holding(planes, color);
        let size = cells.count();
        sum = sum + B::look_up(&COLOR_AND_BONUS, size);
        tangled = tangled.or(cells.where_reaches(size, TWO_GROUPS));
    }
    let colors = sum >> BONUS_BITS;
    let mut bonus = sum - colors * popping.constant(1 << BONUS_BITS);

    // Take one group off at a time, and with it the rest of its color if that must be one group or none.
    // Each board takes a color of its own, so that boards do not wait for each other's colors.
    while !tangled.is_empty() {
        let start = tangled.one_cell();
        let color = alike(planes, start, tangled);
        let group = kernel::flood(start, color);
        let rest = color.without(group);
        let rest_size = rest.count();
        bonus = bonus + B::look_up(&GROUP_BONUS, group.count());
        bonus = bonus + B::look_up(&LONE_GROUP_BONUS, rest_size);
        tangled = tangled
            .without(color)
            .or(rest.where_reaches(rest_size, TWO_GROUPS));
    }
    bonus + B::look_up(&COLOR_BONUS, colors)
}

/// Those of `cells` that hold the same puyo as the one `cell`.
#[inline(always)]
fn alike<B: Counted>(planes: [B; 3], cell: B, mut cells: B) -> B {
    for plane in planes {
        let if_set = cells.where_any(cell.and(plane));
        cells = cells.without(plane.xor(if_set));
    }
    cells
}
