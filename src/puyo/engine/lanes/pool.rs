//! Playing chains out, with the lanes kept full.
//!
//! Chains differ in length, so a vector of boards that was played to its end would soon be mostly
//! idle lanes. Instead, boards on which something pops gather in a *pool*, and a *round* gives each
//! of them one step and then closes ranks:
//!
//! ```text
//!          something pops    ┌──────┐  a round: fall, and look again
//! boards ──────────────────> │ live │ ──┬──> something pops: back into live
//!    │                       └──────┘   └──> nothing does ──┐   ┌───────┐
//!    └──── nothing pops ────────────────────────────────────┴─> │ ended │ ──> the caller's drain
//!                                                               └───────┘
//! ```
//!
//! On any arrow, a board that the caller's [`Plan`] does not want is dropped instead.
//!
//! A board in `live` has popped but not yet fallen. Rounds run whenever `live` is full, so new
//! boards take the place of those that have ended. Boards therefore end in no particular order, and
//! each carries a *ticket* by which the caller knows it. A ticket has 16 bits, so callers split
//! large batches.

use std::cell::RefCell;
use std::mem;

use fearless_simd::prelude::*;

use super::columns::{Columns, Planes, each_column};
use super::plan::{Plan, Tally, dispatch_plan};
use super::rack::{LANES, by_plane};
use super::scores;
use super::tray::{Ended, Tags, Tray};
use crate::puyo::WIDTH;
use crate::puyo::engine::gravity::{self, Falling};
use crate::puyo::engine::kernel::{self, Bits, Links};
use crate::puyo::engine::score::Counted;

/// The most live boards. They should stay in the first-level cache.
pub const POOL: usize = 512;
/// Ended boards are drained before there are more than this. A round may then add a pool's worth.
pub const SPILL: usize = 160;

/// Takes boards out of `ended`. It may leave fewer than [`LANES`], which it sees again on the
/// next call or from [`Pool::finish`].
pub type Drain<'a> = &'a mut dyn FnMut(&mut Ended);

pub struct Pool {
    pub plan: Plan,
    live: Tray<{ POOL + LANES }>,
    ended: Ended,
}

impl Pool {
    /// Lends `work` an empty pool. Each thread keeps those that it has made, because clearing the
    /// memory for a new one takes as long as a small batch does.
    pub fn with<T>(plan: Plan, work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            #[allow(clippy::vec_box, reason = "a pool is too large to move")]
            static SPARE: RefCell<Vec<Box<Pool>>> = const { RefCell::new(Vec::new()) };
        }
        let mut pool = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(Self::boxed);
        pool.plan = plan;
        let result = work(&mut pool);
        debug_assert!(pool.live.len == 0);
        pool.ended.len = 0;
        SPARE.with_borrow_mut(|spare| spare.push(pool));
        result
    }

    #[cold]
    fn boxed() -> Box<Self> {
        Box::new(Self {
            plan: Plan::default(),
            live: Tray::EMPTY,
            ended: Tray::EMPTY,
        })
    }

    /// Takes the `chosen` lanes of a vector of boards on which nothing floats. The pool must not be full.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        planes: Planes<S>,
        chosen: u64,
        ticket: S::u16s,
    ) {
        debug_assert!(!self.is_full());
        let zero = S::u16s::splat(simd, 0);
        let tags = Tags {
            ticket,
            steps: zero,
            tally: zero,
        };
        let links = Links::new(planes);
        let popped = links.sparks().boards() & chosen;
        if plan.fewest_steps == 0 {
            self.end(simd, plan, &planes, chosen - popped, tags);
        }
        if popped != 0 {
            self.pop(plan, planes, links.popping(), popped, tags, zero + 1);
        }
    }

    /// Whether there may be no room for another vector of boards.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.live.len > POOL - LANES || self.ended.len > SPILL - LANES
    }

    /// Plays and drains until it is not full.
    #[inline(always)]
    pub fn make_room(&mut self, drain: Drain) {
        if self.is_full() {
            self.play_until(POOL - LANES, drain);
        }
    }

    /// Plays every chain to its end. Returns the boards that have not been drained, for the caller to take.
    pub fn finish(&mut self, drain: Drain) -> &mut Ended {
        self.play_until(0, drain);
        &mut self.ended
    }

    /// Runs rounds until no more than `most_live` boards are live.
    #[inline(never)]
    fn play_until(&mut self, most_live: usize, drain: Drain) {
        loop {
            if self.ended.len > SPILL - LANES {
                drain(&mut self.ended);
                debug_assert!(self.ended.len < LANES);
            }
            if self.live.len <= most_live {
                return;
            }
            dispatch_plan!(self.plan, simd, plan => self.round(simd, plan));
        }
    }

    /// Gives every live board one step, unless it is still falling. Those that stay are written
    /// back from the start of the tray, and so never ahead of those that are being read.
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S, plan: &Plan) {
        align_the_stack();
        let len = mem::take(&mut self.live.len).min(POOL);
        for at in (0..len).step_by(S::u16s::LEN) {
            let in_use = first_lanes::<S>(len - at);
            let tags = self.live.tags(simd, at);

            let columns = each_column!(x => {
                let planes = self.live.rack.column(simd, x, at);
                Falling::new(planes, gravity::holes(planes)).pass(simd).pass(simd)
            });
            let planes = by_plane::<S>(each_column!(x => columns[x].planes));

            // The rare board that needs a third pass pops nothing in this round, and falls on in the
            // next. That way it holds up no other lane.
            let floats = Columns::<S>(each_column!(x => columns[x].holes)).any();
            let zero = S::u16s::splat(simd, 0);
            let has_landed = floats.select(zero, !zero);
            let links = Links::new(planes);
            let popping = links.popping().and(Columns([has_landed; WIDTH]));

            // Every store below waits for this, so use the quick test for whether anything pops.
            let stays = (links.sparks().boards() | floats.to_bitmask()) & in_use;
            self.end(simd, plan, &planes, in_use - stays, tags);
            self.pop(plan, planes, popping, stays, tags, has_landed & 1);
        }
    }

    /// Removes what pops, counts it as `new_steps`, and puts the `chosen` lanes into `live`.
    #[inline(always)]
    fn pop<S: Simd>(
        &mut self,
        plan: &Plan,
        planes: Planes<S>,
        popping: Columns<S>,
        mut chosen: u64,
        mut tags: Tags<S>,
        new_steps: S::u16s,
    ) {
        let simd = new_steps.token();
        let gone = if plan.has_garbage {
            kernel::with_garbage(planes, popping)
        } else {
            popping
        };
        match plan.tally {
            Tally::Nothing => {}
            Tally::Score => tags.tally += scores::of_step(planes, popping, tags.steps, chosen),
            Tally::LargestStep => tags.tally = tags.tally.max(gone.count()),
        }
        tags.steps += new_steps;
        let [a, b, c] = planes;
        let left = [a.without(gone), b.without(gone), c.without(gone)];
        if plan.fewest_steps > 1 {
            chosen &= plan.may_want::<S>(left, tags.steps);
        }
        self.live.push(simd, chosen, tags, plan.tally, Some(&left));
    }

    /// Puts the `chosen` lanes into `ended`, as far as the plan wants them.
    #[inline(always)]
    fn end<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        planes: &Planes<S>,
        chosen: u64,
        tags: Tags<S>,
    ) {
        let mut wanted = chosen;
        if plan.is_picky() {
            wanted &= plan.wants(simd, planes, tags);
            if wanted == 0 {
                return;
            }
        }
        let boards = plan.keeps_boards.then_some(planes);
        self.ended.push(simd, wanted, tags, plan.tally, boards);
    }
}

/// A bit for each of the first `len` lanes of a vector, or for all if it has no more.
#[inline(always)]
pub fn first_lanes<S: Simd>(len: usize) -> u64 {
    (1 << len.min(S::u16s::LEN)) - 1
}

/// The compiler aligns the stack only for a function that has an aligned variable. Without one, the
/// vectors that it puts aside there straddle cache lines, which costs a tenth of the time.
#[inline(always)]
pub fn align_the_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "it only takes up room")] u8);
    let line = Line(0);
    std::hint::black_box(&line);
}
