//! Placing a pair on a vector of boards, and feeding the children to the pool.

use fearless_simd::{dispatch, prelude::*};

use super::columns::{Columns, Planes, each_column};
use super::pool::{Drain, Pool, align_the_stack, first_lanes};
use super::rack::{LANES, Rack, load};
use super::shelf::Shelved;
use super::squeeze::{Squeeze, bytes_of_lanes};
use crate::puyo::board::{ALL_ROWS, lowest_free, row_bit};
use crate::puyo::engine::company::{self, Company};
use crate::puyo::engine::kernel::{Bits, Links};
use crate::puyo::engine::reach::{Reach, TallColumns};
use crate::puyo::{Pair, Placement, Puyo, WIDTH};

/// The most parents whose children's tickets fit in a lane.
pub const MOST_PARENTS: usize = (1 << u16::BITS) / Placement::COUNT;

/// The numbers from 0.
static PLACES: [u16; MOST_PARENTS] = {
    let mut places = [0; MOST_PARENTS];
    let mut place = 0;
    while place < MOST_PARENTS {
        places[place] = place as u16;
        place += 1;
    }
    places
};

impl Pool {
    /// Like [`add_children`](Self::add_children), for the first `len` boards of `racks`. Each
    /// parent's ticket is its place.
    pub fn add_all_children(&mut self, racks: &[Rack], len: usize, pair: Pair, drain: Drain) {
        self.add_children(racks, &PLACES[..len.min(racks.len() * LANES)], pair, drain);
    }

    /// Adds the children that `pair` makes of the boards in `parents`, as far as those have
    /// `tickets`. A child's ticket is its parent's × 22 + its placement's index, which must fit in
    /// 16 bits. If the plan wants a chain, only the children that may pop are made.
    pub fn add_children(&mut self, parents: &[Rack], tickets: &[u16], pair: Pair, drain: Drain) {
        debug_assert!(
            tickets
                .iter()
                .all(|&ticket| usize::from(ticket) < MOST_PARENTS)
        );
        let level = self.plan.backend.level();
        if self.plan.fewest_steps == 0 {
            dispatch!(level, simd => self.add_every_child(simd, parents, tickets, pair, drain));
        } else {
            dispatch!(level, simd => self.add_popping_children(simd, parents, tickets, pair, drain));
        }
    }

    /// All lanes get the same placement at once, so nothing is moved between lanes.
    #[inline(always)]
    fn add_every_child<S: Simd>(
        &mut self,
        simd: S,
        racks: &[Rack],
        tickets: &[u16],
        pair: Pair,
        drain: Drain,
    ) {
        align_the_stack();
        let plan = self.plan;
        for (first, tickets) in (0..)
            .step_by(S::u16s::LEN)
            .zip(tickets.chunks(S::u16s::LEN))
        {
            let parents = Parents::new(simd, Rack::planes_at(simd, racks, first), tickets);
            for placement in pair.placements() {
                let chosen = parents.reach.allows(placement);
                if chosen == 0 {
                    continue;
                }
                let [(x1, lower), (x2, upper)] = placement.drops(pair);
                let [lower_cell, upper_cell] = parents.cells(x1, x2);
                let child = with_puyo(parents.planes, x1, lower_cell, lower);
                let child = with_puyo(child, x2, upper_cell, upper);
                let ticket = parents.first_ticket + placement.index() as u16;
                self.add(simd, &plan, child, chosen, ticket);
                self.make_room(drain);
            }
        }
    }

    /// About one placement in six pops. So where no other is wanted, those that may are listed
    /// first, and only they are made, in full vectors.
    #[inline(always)]
    fn add_popping_children<S: Simd>(
        &mut self,
        simd: S,
        racks: &[Rack],
        tickets: &[u16],
        pair: Pair,
        drain: Drain,
    ) {
        align_the_stack();
        let plan = self.plan;
        let mut list = List::EMPTY;
        for (first, tickets) in (0..)
            .step_by(S::u16s::LEN)
            .zip(tickets.chunks(S::u16s::LEN))
        {
            let parents = Parents::new(simd, Rack::planes_at(simd, racks, first), tickets);
            list.fill(simd, &parents, pair);
            for first in (0..list.len).step_by(S::u16s::LEN) {
                let (child, ticket) = list.children(simd, first, &parents);
                let in_use = first_lanes::<S>(list.len - first);
                self.add(simd, &plan, child, in_use, ticket);
                self.make_room(drain);
            }
        }
    }
}

/// What placing a pair needs to know of a vector of boards.
struct Parents<S: Simd> {
    planes: Planes<S>,
    reach: Reach,
    /// The empty cell on top of each column.
    free: [S::u16s; WIDTH],
    /// The ticket of each board's first child.
    first_ticket: S::u16s,
}

impl<S: Simd> Parents<S> {
    /// The boards of `planes`, as far as they have `tickets`.
    #[inline(always)]
    fn new(simd: S, planes: Planes<S>, tickets: &[u16]) -> Self {
        let [a, b, c] = planes;
        let occupied = a.or(b).or(c);
        let tall = TallColumns {
            eleven: holding_at_least(occupied, 11),
            twelve: holding_at_least(occupied, 12),
            thirteen: holding_at_least(occupied, 13),
        };
        let mut ticket = S::u16s::splat(simd, 0);
        ticket.as_mut_slice()[..tickets.len()].copy_from_slice(tickets);
        Self {
            planes,
            reach: Reach::new(first_lanes::<S>(tickets.len()), &tall),
            free: each_column!(x => lowest_free(occupied.0[x])),
            first_ticket: ticket * Placement::COUNT as u16,
        }
    }

    /// Where two puyos land that are dropped into columns `x1` and `x2` in turn. What would rest in
    /// row 14 gets no cell, and so vanishes.
    #[inline(always)]
    fn cells(&self, x1: usize, x2: usize) -> [S::u16s; 2] {
        let second = self.free[x2] >> u32::from(x1 == x2);
        [self.free[x1] & ALL_ROWS, second & ALL_ROWS]
    }
}

/// The boards on which each column is so high or higher.
#[inline(always)]
fn holding_at_least<S: Simd>(occupied: Columns<S>, height: usize) -> [u64; WIDTH] {
    each_column!(x => (occupied.0[x] & row_bit(height - 1)).simd_ne(0).to_bitmask())
}

/// Every placement on every lane, and room for a store to spoil.
const ROOM: usize = (Placement::COUNT + 1) * LANES;

/// Some children of a vector of boards, before they are made.
struct List {
    /// The lane of each child's parent.
    lanes: [u16; ROOM],
    /// The index of its placement.
    placements: [u16; ROOM],
    /// Its two drops, the first in the low byte. Each is 8 × the column + the puyo's bits.
    drops: [u16; ROOM],
    len: usize,
}

impl List {
    const EMPTY: Self = Self {
        lanes: [0; ROOM],
        placements: [0; ROOM],
        drops: [0; ROOM],
        len: 0,
    };

    /// Starts anew with the children that may pop.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, parents: &Parents<S>, pair: Pair) {
        let planes = parents.planes;
        let links = Links::new(planes);
        // A puzzle may start on a board that pops by itself.
        let pops_anyway = links.sparks().boards();
        let of_pivot = Company::of(pair.pivot(), planes, links);
        let of_partner = Company::of(pair.partner(), planes, links);
        let company_of = |puyo| {
            if puyo == pair.pivot() {
                &of_pivot
            } else {
                &of_partner
            }
        };

        let lanes = S::u16s::from_fn(simd, |lane| lane as u16);
        self.len = 0;
        for placement in pair.placements() {
            let [(x1, lower), (x2, upper)] = placement.drops(pair);
            let [lower_cell, upper_cell] = parents.cells(x1, x2);
            let may_pop = company::may_pop(
                company_at(company_of(lower), x1, lower_cell),
                company_at(company_of(upper), x2, upper_cell),
                lower == upper,
            );
            let chosen = Squeeze::new(
                simd,
                parents.reach.allows(placement) & (may_pop | pops_anyway),
            );
            let drops =
                u16::from_le_bytes([8 * x1 as u8 + lower as u8, 8 * x2 as u8 + upper as u8]);

            let at = self.len.min(ROOM - LANES);
            chosen.store(lanes, &mut self.lanes[at..]);
            self.placements[at..][..S::u16s::LEN].fill(placement.index() as u16);
            self.drops[at..][..S::u16s::LEN].fill(drops);
            self.len += chosen.len();
        }
    }

    /// Makes a vector of children from child `first` on, and their tickets.
    #[inline(always)]
    fn children<S: Simd>(
        &self,
        simd: S,
        first: usize,
        parents: &Parents<S>,
    ) -> (Planes<S>, S::u16s) {
        let bytes = bytes_of_lanes::<S>(load(simd, &self.lanes, first)).to_bytes();
        let [a, b, c] = parents.planes;
        let mut child = [
            Columns(each_column!(x => a.0[x].swizzle_dyn(bytes))),
            Columns(each_column!(x => b.0[x].swizzle_dyn(bytes))),
            Columns(each_column!(x => c.0[x].swizzle_dyn(bytes))),
        ];
        let drops = load(simd, &self.drops, first);
        child = with_drop(child, drops & 0xff);
        child = with_drop(child, drops >> 8);
        let ticket = parents.first_ticket.swizzle_dyn(bytes) + load(simd, &self.placements, first);
        (child, ticket)
    }
}

/// A `company` in one `cell` of column `x`, as sets of boards.
#[inline(always)]
fn company_at<S: Simd>(company: &Company<Columns<S>>, x: usize, cell: S::u16s) -> Company<u64> {
    Company {
        one: (company.one.0[x] & cell).simd_ne(0).to_bitmask(),
        two: (company.two.0[x] & cell).simd_ne(0).to_bitmask(),
        three: (company.three.0[x] & cell).simd_ne(0).to_bitmask(),
    }
}

/// Gives each lane its own `drop`, which is 8 × a column + a puyo's bits.
#[inline(always)]
fn with_drop<S: Simd>([a, b, c]: Planes<S>, drop: S::u16s) -> Planes<S> {
    let none = S::u16s::splat(drop.token(), 0);
    let occupied = a.or(b).or(c);
    let cell = Columns::<S>(each_column!(x => {
        let is_this_column = (drop >> 3).simd_eq(x as u16);
        is_this_column.select(lowest_free(occupied.0[x]) & ALL_ROWS, none)
    }));
    let [in_a, in_b, in_c] = [
        none - (drop & 1),
        none - (drop >> 1 & 1),
        none - (drop >> 2 & 1),
    ];
    [
        a.or(cell.and(Columns([in_a; WIDTH]))),
        b.or(cell.and(Columns([in_b; WIDTH]))),
        c.or(cell.and(Columns([in_c; WIDTH]))),
    ]
}

/// Puts `puyo` into an empty `cell` of column `x`, on every lane.
#[inline(always)]
fn with_puyo<S: Simd>(mut planes: Planes<S>, x: usize, cell: S::u16s, puyo: Puyo) -> Planes<S> {
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane.0[x] |= cell & puyo.in_plane(bit);
    }
    planes
}
