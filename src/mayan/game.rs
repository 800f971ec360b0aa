//! The Mayan game, as the harness sees it: its cases, its knobs, and what a case exercises.

use super::compare::{Checked, Checker, backend, compare_moves};
use super::features::Features;
use super::{EqualSwaps, HEIGHT, Puzzle, WIDTH, generate};
use crate::Backend;
use crate::harness::{Coverage, Dice, Disagreement, Game, Knob, Scope, Setup};

/// NOIP 2011's Mayan game.
#[derive(Clone, Copy, Debug, Default)]
pub struct MayanGame;

impl Game for MayanGame {
    type Case = Puzzle;
    const NAME: &'static str = "mayan";

    fn roll(dice: &mut Dice, scope: Scope) -> Puzzle {
        generate::puzzle(dice, scope)
    }

    fn edits(puzzle: &Puzzle) -> Vec<Puzzle> {
        generate::edits(puzzle)
    }

    fn mutate(puzzle: &Puzzle, dice: &mut Dice) -> Option<Puzzle> {
        generate::mutate(puzzle, dice)
    }

    fn knobs(scope: Scope) -> Vec<Knob> {
        let mut knobs = vec![
            Knob::new("backend", Backend::available().map(Backend::name)),
            Knob::new("threads-after", [0, 1, 20, 2048]),
            Knob::new("table", [1 << 30, 1 << 16, 1 << 12, 1 << 8]),
            Knob::new("brood", [256, 32, 28]),
            Knob::new("hash-mask", [u32::MAX, 0xf]),
            Knob::new("column", 0..=WIDTH),
        ];
        knobs.extend(match scope {
            Scope::Quick => [
                Knob::new("swaps", ["allow", "skip"]),
                Knob::new("jobs", [1]).rarely(8, [2]),
                Knob::new("effort", [4]).rarely(16, [32]).rarely(128, [256]),
                Knob::new("detour", [0, 1, 2]),
            ],
            _ => [
                Knob::new("swaps", ["both", "allow", "skip"]),
                Knob::new("jobs", [1, 2]).rarely(4, [3]),
                Knob::new("effort", [1000]).rarely(8, [8000]),
                Knob::new("detour", [0, 1, 2, 3]).rarely(4, [4, 6]),
            ],
        });
        knobs
    }

    fn compare(
        puzzle: &Puzzle,
        setup: &Setup,
        coverage: &mut Coverage,
    ) -> Result<(), Disagreement> {
        compare_moves(puzzle.board(), setup)?;
        let mut all = Vec::new();
        for (name, swaps) in [("allow", EqualSwaps::Allow), ("skip", EqualSwaps::Skip)] {
            if setup.allows("swaps", name) || setup.allows("swaps", "both") {
                all.push(Checker::new(swaps, setup).check(puzzle)?);
            }
        }
        if coverage.is_wanted() {
            coverage.backend(backend(setup).name());
            note_edges(puzzle, &all, coverage);
            note_checks(puzzle, &all, coverage);
        }
        Ok(())
    }
}

fn note_edges(puzzle: &Puzzle, all: &[Checked], coverage: &mut Coverage) {
    const COLOR_COUNTS: [&str; 10] = [
        "1 color",
        "2 colors",
        "3 colors",
        "4 colors",
        "5 colors",
        "6 colors",
        "7 colors",
        "8 colors",
        "9 colors",
        "10 colors",
    ];
    let answers = all.iter().filter_map(|checked| checked.answer.as_ref());
    let solutions: Vec<_> = answers.map(|answer| answer.solution.as_deref()).collect();
    let solution = solutions.first().copied().flatten();
    if !solutions.is_empty() {
        coverage.depth(puzzle.moves(), solution.is_some());
    }

    let board = puzzle.board();
    for (count, name) in (1..).zip(COLOR_COUNTS) {
        coverage.edge(name, board.colors().count() == count);
    }
    let features = Features::of(board, solution.unwrap_or_default());
    coverage.edge(
        "a full column",
        board.columns().any(|column| column.len() == HEIGHT),
    );
    coverage.edge("a full board", board.blocks() == WIDTH * HEIGHT);
    coverage.edge("a clear in the top row", features.clears_top_row);
    coverage.edge("a line of 4", features.longest_line == 4);
    coverage.edge("a line of 5", features.longest_line >= 5);
    coverage.edge("a cross", features.has_cross);
    coverage.edge("a cascade of 5 or more", features.longest_cascade >= 5);
    coverage.edge("a left move", features.has_left_move);
    coverage.edge("a wasted move", features.wastes_a_move);
    coverage.edge(
        "needs an equal swap",
        matches!(solutions[..], [Some(_), None]),
    );
    coverage.edge(
        "the swap rules differ",
        matches!(solutions[..], [a, b] if a != b),
    );
    coverage.edge(
        "solvable, 30 blocks or more",
        solution.is_some() && board.blocks() >= 30,
    );
}

fn note_checks(puzzle: &Puzzle, all: &[Checked], coverage: &mut Coverage) {
    let answers = || all.iter().filter_map(|checked| checked.answer.as_ref());
    let is_confirmed = all
        .iter()
        .all(|checked| checked.by_audit || checked.by_reference);
    let is_large = puzzle.board().blocks() >= 20 && puzzle.moves() >= 5;
    coverage.edge(
        "large: 20+ blocks, n >= 5",
        is_large && answers().next().is_some(),
    );
    coverage.edge("large, and confirmed", is_large && is_confirmed);
    coverage.edge("threaded", answers().any(|answer| answer.used_threads));
    coverage.edge("evicting", answers().any(|answer| answer.filled_table));
    coverage.edge(
        "against the reference",
        all.iter().any(|checked| checked.by_reference),
    );
    coverage.edge(
        "against the audit",
        all.iter().any(|checked| checked.by_audit),
    );
    coverage.edge(
        "against a detour",
        all.iter().any(|checked| checked.by_detour),
    );
    coverage.edge(
        "solutions counted",
        all.iter().any(|checked| checked.by_count),
    );
    coverage.unconfirmed += u64::from(!is_confirmed);
}

/// Any bytes make a legal puzzle, and one that a plain search finishes in milliseconds.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use popcheck::mayan::Puzzle;
///
/// let puzzle = Puzzle::arbitrary(&mut Unstructured::new(b"any bytes at all"))?;
/// assert!(puzzle.moves() <= 8);
/// # Ok::<(), arbitrary::Error>(())
/// ```
#[cfg(feature = "arbitrary")]
impl<'a> arbitrary::Arbitrary<'a> for Puzzle {
    fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(MayanGame::roll(&mut Dice::scripted(bytes)?, Scope::Quick))
    }
}
