//! Whether there are enough puyos left for the goal.
//!
//! A color's *supply* is its puyos on the board and in the pairs to come. A placement moves puyos
//! from the pairs to the board, and a chain removes some, so a supply never grows. Each group takes
//! four or more from one supply, and that limits every measure.

use super::node::Node;
use crate::nazo::{Kinds, Measure, Puzzle, Target};
use crate::puyo::{GROUP, Puyo};

/// A number for each of [`Puyo::COLORS`].
type ByColor = [usize; Puyo::COLORS.len()];

pub struct Bound<'a> {
    puzzle: &'a Puzzle,
    /// The puyos in the pairs from each ply on.
    to_come: Vec<ByColor>,
}

impl<'a> Bound<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let from_ply = |ply: usize| {
            let puyos = || {
                puzzle.pairs()[ply..]
                    .iter()
                    .flat_map(|pair| [pair.pivot(), pair.partner()])
            };
            Puyo::COLORS.map(|color| puyos().filter(|&puyo| puyo == color).count())
        };
        Self {
            puzzle,
            to_come: (0..=puzzle.pairs().len()).map(from_ply).collect(),
        }
    }

    /// Whether no solution can go on from `node`, on which the pairs before `ply` have been placed.
    #[inline]
    pub fn is_hopeless(&self, node: &Node, ply: usize) -> bool {
        let on_board = node.field.color_counts();
        let supply: ByColor =
            std::array::from_fn(|color| on_board[color] + self.to_come[ply][color]);
        let goal = self.puzzle.goal();

        // Puyos that must go can do so only in a group.
        let is_stuck = |color: usize| on_board[color] > 0 && supply[color] < GROUP;
        let cannot_clear = goal
            .clear()
            .is_some_and(|kinds| colors_of(kinds).any(is_stuck));
        cannot_clear
            || goal
                .target()
                .is_some_and(|target| is_out_of_reach(target, node, &supply))
    }
}

#[inline]
fn is_out_of_reach(target: Target, node: &Node, supply: &ByColor) -> bool {
    let kinds = target.measure.kinds();
    let can_pop = || colors_of(kinds).filter(|&color| supply[color] >= GROUP);
    let most_puyos = || {
        let has_garbage = kinds.puyos().contains(&Puyo::Garbage);
        let garbage = if has_garbage {
            node.field.board().cells(Puyo::Garbage).len()
        } else {
            0
        };
        garbage + can_pop().map(|color| supply[color]).sum::<usize>()
    };
    // What the measure has reached for good, and the most that it can still gain.
    let (so_far, more) = match target.measure {
        // Every step pops a group.
        Measure::Chain | Measure::Groups(_) => {
            (0, colors_of(kinds).map(|color| supply[color] / GROUP).sum())
        }
        Measure::Colors => (0, can_pop().count()),
        Measure::Puyos(_) => (0, most_puyos()),
        Measure::Size(_) => (0, can_pop().map(|color| supply[color]).fold(0, usize::max)),
        Measure::TotalColors => {
            let new_colors = can_pop().filter(|color| node.totals >> color & 1 == 0);
            (node.totals.count_ones() as usize, new_colors.count())
        }
        Measure::TotalPuyos(_) => (node.totals.into(), most_puyos()),
    };
    let wanted = usize::from(target.number);
    so_far + more < wanted || !target.or_more && so_far > wanted
}

/// The places in [`Puyo::COLORS`] of the colors among `kinds`.
#[inline]
fn colors_of(kinds: Kinds) -> impl Iterator<Item = usize> {
    (0..Puyo::COLORS.len()).filter(move |&color| match kinds {
        Kinds::All | Kinds::Colors => true,
        Kinds::Only(puyo) => puyo == Puyo::COLORS[color],
    })
}
