//! Which placements are worth playing, when one or two pairs are left.
//!
//! Nearly all the work is in these plies, and nearly none of it finds a solution. So the pool plays
//! them, a board a lane, and reports only the lines that pass a cheap test that every solution
//! passes: a chain that is long enough, a step that is large enough, few enough puyos left. The
//! search then plays those few again, and judges them exactly.

use super::node::{Node, cells_of};
use crate::nazo::{Measure, Puzzle};
use crate::puyo::engine::Backend;
use crate::puyo::engine::lanes::{Ended, LANES, Plan, Pool, Rack, Tally};
use crate::puyo::{GROUP, Pair, Placement, Placements};

/// The most pairs left, for which there is a sieve.
pub const PLIES: usize = 2;
/// So many nodes go through at a time, that the tickets of their grandchildren fit in a lane.
const CHUNK: usize = 128;
const _: () = assert!(CHUNK * Placement::COUNT.pow(PLIES as u32) <= 1 << u16::BITS);

/// For each of `nodes`, the placements of pair `ply` that may start a solution.
pub fn sieve(puzzle: &Puzzle, backend: Backend, ply: usize, nodes: &[Node]) -> Vec<Placements> {
    let mut kept = vec![Placements::default(); nodes.len()];
    let mut racks = Vec::new();
    for (nodes, kept) in nodes.chunks(CHUNK).zip(kept.chunks_mut(CHUNK)) {
        racks.clear();
        let boards = nodes.iter().map(|node| node.field.board());
        let (len, has_garbage) = Rack::append_all(backend, boards, &mut racks);
        let base = Plan {
            backend,
            has_garbage,
            ..Plan::default()
        };
        let mut chunk = Chunk {
            racks: &racks,
            len,
            kept,
        };
        let pairs = &puzzle.pairs()[ply..];
        chunk.keep_last_placements(pairs[0], solution_test(puzzle, ply, base));
        if let Some(&second) = pairs.get(1) {
            chunk.keep_preparations(
                [pairs[0], second],
                base,
                solution_test(puzzle, ply + 1, base),
            );
        }
    }
    kept
}

struct Chunk<'a> {
    racks: &'a [Rack],
    len: usize,
    kept: &'a mut [Placements],
}

impl Chunk<'_> {
    /// Keeps the placements of `pair` that pass `test`.
    fn keep_last_placements(&mut self, pair: Pair, test: Plan) {
        let mut keep = |ended: &mut Ended| keep_first_placements(self.kept, ended, 1);
        Pool::with(test, |pool| {
            pool.add_all_children(self.racks, self.len, pair, &mut keep);
            let rest = pool.finish(&mut keep);
            keep(rest);
        });
    }

    /// Keeps the placements of the first pair after which one of the second passes `test`.
    fn keep_preparations(&mut self, [first, second]: [Pair; 2], base: Plan, test: Plan) {
        let survivors = Plan {
            keeps_boards: true,
            must_survive: true,
            // Each step takes a group, and the second pair brings two puyos.
            fewest_left: (test.fewest_steps * GROUP as u16).saturating_sub(2),
            ..base
        };
        let mut keep =
            |ended: &mut Ended| keep_first_placements(self.kept, ended, Placement::COUNT);
        Pool::with(test, |second_pool| {
            let mut racks = Vec::new();
            let mut go_on = |ended: &mut Ended, from: usize| {
                racks.clear();
                ended.append_to(base.backend, from, &mut racks);
                second_pool.add_children(&racks, ended.tickets(from), second, &mut keep);
                ended.len = from;
            };
            Pool::with(survivors, |first_pool| {
                let mut whole_racks = |ended: &mut Ended| go_on(ended, ended.len % LANES);
                first_pool.add_all_children(self.racks, self.len, first, &mut whole_racks);
                let rest = first_pool.finish(&mut whole_racks);
                go_on(rest, 0);
            });
            let rest = second_pool.finish(&mut keep);
            keep(rest);
        });
    }
}

/// Each ticket is a node and its placements, as digits. `below` is what those after the first span.
fn keep_first_placements(kept: &mut [Placements], ended: &mut Ended, below: usize) {
    for &ticket in ended.tickets(0) {
        let child = usize::from(ticket) / below;
        kept[child / Placement::COUNT].insert(Placement::at(child % Placement::COUNT));
    }
    ended.len = 0;
}

/// A test that pair `ply` passes wherever it meets the goal.
fn solution_test(puzzle: &Puzzle, ply: usize, mut plan: Plan) -> Plan {
    let goal = puzzle.goal();
    // A pair that pops nothing clears nothing and adds to no total. If the goal held after it, the
    // goal held after the pair before, and the line ended there.
    plan.fewest_steps = u16::from(ply > 0);
    plan.most_left = goal.clear().map(|kinds| (kinds.puyos(), 0));
    let Some(target) = goal.target() else {
        return plan;
    };

    let number = u16::from(target.number);
    match target.measure {
        Measure::Chain => plan.fewest_steps = number,
        Measure::Colors | Measure::Groups(_) => {
            plan.tally = Tally::LargestStep;
            plan.least_tally = number * GROUP as u16;
        }
        Measure::Puyos(_) | Measure::Size(_) => {
            plan.tally = Tally::LargestStep;
            plan.least_tally = number;
        }
        Measure::TotalColors => {}
        Measure::TotalPuyos(kinds) => {
            // What has popped is no longer on the board.
            let placed = puzzle.pairs()[..=ply]
                .iter()
                .flat_map(|pair| [pair.pivot(), pair.partner()]);
            let ever = cells_of(puzzle.board(), kinds).len()
                + placed.filter(|puyo| kinds.puyos().contains(puyo)).count();
            plan.most_left = Some((kinds.puyos(), (ever as u16).saturating_sub(number)));
        }
    }
    plan
}
