//! What goes into the pool: boards as they are, or with a trigger dropped.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::columns::{Columns, each_column, has_garbage};
use super::plan::{Plan, dispatch_plan};
use super::pool::{Drain, Pool, align_the_stack, first_lanes};
use super::rack::{LANES, Rack};
use super::shelf::Shelved;
use crate::puyo::board::{VISIBLE_ROWS, lane, row_bit};
use crate::puyo::engine::field::reach_of;
use crate::puyo::engine::kernel::{Bits, Divisible, Links};
use crate::puyo::{Board, Placement, Puyo, Trigger, WIDTH};

impl Pool {
    /// Adds the boards of `shelf` at these `places`, and takes them off the range, until the pool is
    /// full or meets garbage that its plan did not expect. A board's ticket is its place.
    pub fn add_boards<B: Shelved>(&mut self, shelf: &[B], places: &mut Range<usize>) {
        debug_assert!(self.plan.fewest_steps > 0);
        debug_assert!(places.end <= 1 << u16::BITS);
        places.start = dispatch_plan!(self.plan, simd, plan => {
            self.add_boards_on(simd, plan, shelf, places.clone())
        });
    }

    /// Returns the place at which it stopped.
    #[inline(always)]
    fn add_boards_on<S: Simd, B: Shelved>(
        &mut self,
        simd: S,
        plan: &Plan,
        shelf: &[B],
        places: Range<usize>,
    ) -> usize {
        align_the_stack();
        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        let mut first = places.start;
        // Often no board pops at all. A loop that only looks gets through those a tenth sooner.
        while first < places.end
            && Links::new(B::planes_at(simd, shelf, first))
                .sparks()
                .is_empty()
        {
            first += S::u16s::LEN;
        }
        while first < places.end && !self.is_full() {
            let planes = B::planes_at(simd, shelf, first);
            if !B::KNOWS_GARBAGE && !plan.has_garbage && has_garbage(planes) {
                // The caller comes back for this vector, and then gets the code for the new plan.
                self.plan.has_garbage = true;
                break;
            }
            let in_use = first_lanes::<S>(places.end - first);
            self.add(simd, plan, planes, in_use, lanes + first as u16);
            first += S::u16s::LEN;
        }
        first
    }

    /// Adds `board` with each trigger dropped into it. The tickets count on from `first_ticket`,
    /// below [`TRIGGER_TICKETS`] more, and [`trigger_of`] reads them.
    ///
    /// Each lane stands for one color in one column, and gets more puyos until something pops.
    pub fn add_triggers(&mut self, board: &Board, first_ticket: u16, drain: Drain) {
        debug_assert!(
            self.plan.fewest_steps > 0,
            "a lane that never pops must be dropped"
        );
        dispatch!(self.plan.backend.level(), simd => self.add_triggers_on(simd, board, first_ticket, drain));
    }

    #[inline(always)]
    fn add_triggers_on<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        first_ticket: u16,
        drain: Drain,
    ) {
        let plan = self.plan;
        let reach = reach_of(board);
        let mut open_lanes = 0;
        let mut free = [0; WIDTH];
        for (x, height) in board.heights().into_iter().enumerate() {
            free[x] = row_bit(height) & VISIBLE_ROWS;
            if free[x] != 0 && reach.allows(Placement::at(x)) != 0 {
                open_lanes |= ((1 << COLORS) - 1) << (COLORS * x);
            }
        }
        for at in (0..LANES).step_by(S::u16s::LEN) {
            let keys = KEYS.planes(simd, at);
            let mut planes = [
                splat(simd, board, 0),
                splat(simd, board, 1),
                splat(simd, board, 2),
            ];
            let mut ticket =
                S::u16s::from_fn(simd, |lane| lane as u16) + (first_ticket + at as u16);
            let mut wants_more = !S::u16s::splat(simd, 0);
            for earlier in 0..MOST_PUYOS {
                if earlier > 0 {
                    let pops = Links::new(planes).sparks().any();
                    wants_more = pops.select(S::u16s::splat(simd, 0), wants_more);
                    ticket += wants_more & LANES as u16;
                }
                let cell =
                    Columns(each_column!(x => wants_more & (free[x] >> earlier & VISIBLE_ROWS)));
                for (plane, key) in planes.iter_mut().zip(&keys) {
                    *plane = plane.or(key.and(cell));
                }
            }
            self.add(
                simd,
                &plan,
                planes,
                open_lanes >> at & first_lanes::<S>(LANES),
                ticket,
            );
            self.make_room(drain);
        }
    }
}

const COLORS: usize = Puyo::COLORS.len();
const MOST_PUYOS: usize = 3;
/// The tickets that one board's triggers need: one for each lane and number of puyos.
pub const TRIGGER_TICKETS: usize = MOST_PUYOS * LANES;

/// The trigger whose ticket is so far past its board's first.
pub fn trigger_of(ticket: usize) -> Trigger {
    let lane = ticket % LANES;
    Trigger {
        column: (lane / COLORS) as u8,
        color: Puyo::COLORS[lane % COLORS],
        puyos: (ticket / LANES) as u8 + 1,
    }
}

/// In each lane, a board whose one column is filled with that lane's color.
static KEYS: Rack = {
    let mut keys = Rack::EMPTY;
    let mut lane = 0;
    while lane < WIDTH * COLORS {
        let color = Puyo::COLORS[lane % COLORS];
        let mut plane = 0;
        while plane < 3 {
            keys.0[plane][lane / COLORS][lane] = color.in_plane(plane);
            plane += 1;
        }
        lane += 1;
    }
    keys
};

/// One plane of `board`, in every lane.
#[inline(always)]
fn splat<S: Simd>(simd: S, board: &Board, plane: usize) -> Columns<S> {
    Columns(each_column!(x => S::u16s::splat(simd, board.planes[plane][lane(x)])))
}
