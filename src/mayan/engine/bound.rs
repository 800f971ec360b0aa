//! How far a color's blocks must still travel sideways, and which moves leave time for that.
//!
//! Only a move changes a block's column. So forget the rows, and count a color's blocks by column.
//! A line across takes one block from each of three or more neighboring columns. Whatever such
//! lines leave in a column must vanish in a line down, so that column needs three blocks in all:
//! lines that cross share one.
//! Counts that could vanish in this way are *clearable*, and a color's *distance* is the fewest
//! sideways steps of one block that make its counts clearable:
//!
//! ```text
//! 1 1 1 0 0    a line across        distance 0
//! 0 3 0 0 0    a line down          distance 0
//! 1 1 0 1 0    one step to the left makes 1 1 1 0 0: distance 1
//! 1 1 0 0 0    too few blocks       never
//! ```
//!
//! A move gives one step each to two blocks at most, and those differ in color or change nothing.
//! A clear never lowers a distance, because the lines that it takes, added back to clearable counts,
//! leave those clearable. So with m moves left, a board is lost if one color's distance is above m,
//! or if the distances add up to more than 2m. `mayan/claims.rs` checks these steps for all counts,
//! and `claims.rs` beside this file the tables and masks that are built on them.
//!
//! `survey.rs` applies the bound: only the moves that it leaves are *open*.

use std::array;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fearless_simd::prelude::*;

use super::kernel::{COLUMN, PAIRS};
use crate::mayan::WIDTH;

/// One color's blocks in each column. A real count is 7 at most, but imagined steps may pile up more.
type Counts = [u8; WIDTH];

/// A color's distance, and what each sideways step would do to it.
///
/// Each of the four borders between columns has a byte. Its low four bits say whether a step across
/// it *gains*, which is to lower the distance, or *loses*, which is to raise it.
///
/// ```text
/// bit   31..28     7       4        3            2             1            0
///       distance   never   filled   left loses   right loses   left gains   right gains
/// ```
pub type Travel = u32;

pub const RIGHT_GAINS: u32 = 0;
pub const LEFT_GAINS: u32 = 1;
pub const RIGHT_LOSES: u32 = 2;
pub const LEFT_LOSES: u32 = 3;
pub const DISTANCE: u32 = 28;
/// Set in every entry, so that none is 0.
const FILLED: Travel = 1 << 4;
/// Set for a color that can never vanish. It is added to the distance, which no puzzle can then afford.
pub const NEVER: Travel = 1 << 7;

/// The travel table. It is filled as it is read: a search meets few of the entries, and a short run should not pay for all.
static TABLE: [AtomicU32; 1 << (3 * WIDTH)] = [const { AtomicU32::new(0) }; 1 << (3 * WIDTH)];

/// The pairs that have one color in their left cell, and in their right one. On one board a lane.
#[derive(Clone, Copy)]
pub struct Sides<S: Simd> {
    pub left: S::u32s,
    pub right: S::u32s,
}

/// Where a color is in the travel table: its count in each column, as an octal digit.
#[inline(always)]
pub fn index<S: Simd>(color: Sides<S>) -> S::u32s {
    let first_four = S::u32s::from_bytes(color.left.to_bytes().count_ones());
    let last_four = S::u32s::from_bytes(color.right.to_bytes().count_ones());
    // Close the gaps between the counts, first within each two bytes, and then between those.
    let by_two = (first_four | first_four >> 5) & 0x003f_003f;
    (by_two | by_two >> 10) & 0o7777 | last_four >> 12 & 0o70000
}

#[inline(always)]
pub fn travel(index: u32) -> Travel {
    let index = index as usize % TABLE.len();
    match TABLE[index].load(Relaxed) {
        0 => fill(index),
        known => known,
    }
}

#[cold]
fn fill(index: usize) -> Travel {
    let counts: Counts = array::from_fn(|x| (index >> (3 * x)) as u8 % 8);
    let travel = FILLED | work_out(counts);
    TABLE[index].store(travel, Relaxed);
    travel
}

fn work_out(counts: Counts) -> Travel {
    if matches!(counts.iter().sum(), 1 | 2) {
        return NEVER;
    }
    let distance = (0..).take_while(|&steps| !is_within(counts, steps)).count() as u32;
    let mut travel = distance << DISTANCE;
    for (border, is_leftward, next) in neighbors(counts) {
        let gains = distance > 0 && is_within(next, distance - 1);
        let loses = !gains && !is_within(next, distance);
        let flags = u32::from(gains) << RIGHT_GAINS | u32::from(loses) << RIGHT_LOSES;
        travel |= flags << u32::from(is_leftward) << (COLUMN as usize * border);
    }
    travel
}

fn is_within(counts: Counts, steps: u32) -> bool {
    is_clearable(counts)
        || steps > 0 && neighbors(counts).any(|(_, _, next)| is_within(next, steps - 1))
}

/// The counts one step away, each with the border that is crossed, and whether that is to the left.
fn neighbors(counts: Counts) -> impl Iterator<Item = (usize, bool, Counts)> {
    let steps = (0..WIDTH - 1).flat_map(|border| [(border, false), (border, true)]);
    steps.filter_map(move |(border, is_leftward)| {
        let from = border + usize::from(is_leftward);
        let to = border + usize::from(!is_leftward);
        let mut next = counts;
        next[from] = next[from].checked_sub(1)?;
        next[to] += 1;
        Some((border, is_leftward, next))
    })
}

/// Whether lines across can take some number of blocks from each column, and all from one that has
/// fewer than three. Every such line passes through the middle column.
fn is_clearable(counts: Counts) -> bool {
    let can_take = |x: usize| if counts[x] < 3 { counts[x] } else { 0 }..=counts[x];
    let can_take_any =
        |x: usize, least: u8, most: u8| can_take(x).any(|taken| (least..=most).contains(&taken));
    for middle in can_take(2) {
        for left in can_take(1).filter(|&left| left <= middle) {
            for right in can_take(3).filter(|&right| right <= middle) {
                // A line that stops in the middle column must reach the edge on the other side.
                if can_take_any(0, middle - right, left) && can_take_any(4, middle - left, right) {
                    return true;
                }
            }
        }
    }
    false
}

/// Works out which moves leave time for the travel that remains, on one board a lane.
///
/// A move exchanges a *pair* of cells that lie side by side. In each pair one block goes right
/// and one goes left, and each gains a step, loses one, or neither. So the travel table's flags give the
/// distances after all 28 moves, without making any.
pub struct InTime<S: Simd> {
    /// The moves that are left after this one.
    moves_after: u32,
    /// The pairs after whose exchange every color so far is near enough by itself.
    each_in_time: S::u32s,
    /// The sum of the distances.
    total: S::u32s,
    right_gains: S::u32s,
    left_gains: S::u32s,
    right_loses: S::u32s,
    left_loses: S::u32s,
}

impl<S: Simd> InTime<S> {
    #[inline(always)]
    pub fn new(simd: S, moves_after: u32) -> Self {
        let none = S::u32s::splat(simd, 0);
        Self {
            moves_after,
            each_in_time: none | PAIRS as u32,
            total: none,
            right_gains: none,
            left_gains: none,
            right_loses: none,
            left_loses: none,
        }
    }

    /// Takes in a color, by where it lies and by its entry in the travel table.
    #[inline(always)]
    pub fn add_color(&mut self, color: Sides<S>, travel: S::u32s) {
        // In a pair that has this color on both sides, it goes nowhere.
        let going_right = color.left & !color.right;
        let going_left = color.right & !color.left;
        let right_gains = flagged::<S>(going_right, travel, RIGHT_GAINS);
        let left_gains = flagged::<S>(going_left, travel, LEFT_GAINS);
        let right_loses = flagged::<S>(going_right, travel, RIGHT_LOSES);
        let left_loses = flagged::<S>(going_left, travel, LEFT_LOSES);
        let distance = (travel >> DISTANCE) + (travel & NEVER);

        let most = self.moves_after;
        // With a step to spare, any move will do.
        let mut in_time = self.each_in_time;
        // With none to spare, the move must not cost this color one.
        in_time = narrowed::<S>(in_time, distance, most, !(right_loses | left_loses));
        // One step short, the move must give it that step.
        in_time = narrowed::<S>(in_time, distance, most + 1, right_gains | left_gains);
        // Two steps short, no move can help.
        self.each_in_time = narrowed::<S>(in_time, distance, most + 2, self.nothing());

        self.total += distance;
        self.right_gains |= right_gains;
        self.left_gains |= left_gains;
        self.right_loses |= right_loses;
        self.left_loses |= left_loses;
    }

    #[inline(always)]
    fn nothing(&self) -> S::u32s {
        S::u32s::splat(self.total.token(), 0)
    }

    /// The pairs after whose exchange each color is near enough, and all together are too.
    #[inline(always)]
    pub fn pairs(&self) -> S::u32s {
        let Self {
            right_gains,
            left_gains,
            right_loses,
            left_loses,
            ..
        } = *self;
        // Both sides are raised by one, so that neither is negative.
        let total = self.total + 1;
        let most = 2 * self.moves_after + 1;

        // With two steps to spare, any move will do.
        let mut in_time = self.each_in_time;
        // With one to spare, the two blocks must not both lose one.
        in_time = narrowed::<S>(in_time, total, most - 1, !(right_loses & left_loses));
        // With none to spare, any loss must be made up by the other block's gain.
        in_time = narrowed::<S>(
            in_time,
            total,
            most,
            right_gains | left_gains | !(right_loses | left_loses),
        );
        // One step short, one block must gain it and the other not lose it again.
        in_time = narrowed::<S>(
            in_time,
            total,
            most + 1,
            right_gains & !left_loses | left_gains & !right_loses,
        );
        // Two steps short, both must gain.
        in_time = narrowed::<S>(in_time, total, most + 2, right_gains & left_gains);
        // Three steps short, no move can help.
        narrowed::<S>(in_time, total, most + 3, self.nothing())
    }
}

/// `pairs`, but only the `allowed` ones on boards where `steps` is `from` or more.
#[inline(always)]
fn narrowed<S: Simd>(pairs: S::u32s, steps: S::u32s, from: u32, allowed: S::u32s) -> S::u32s {
    steps.simd_ge(from).select(pairs & allowed, pairs)
}

/// Those of `pairs` whose border has this `flag`. A border has the same byte in both.
#[inline(always)]
fn flagged<S: Simd>(pairs: S::u32s, travel: S::u32s, flag: u32) -> S::u32s {
    let lacks_flag = (travel.to_bytes() & (1 << flag)).simd_eq(0);
    let none = S::u8s::splat(pairs.token(), 0);
    S::u32s::from_bytes(lacks_flag.select(none, pairs.to_bytes()))
}
