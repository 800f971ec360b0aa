//! The engine against the reference, on one puzzle and in one setup.
//!
//! Where the reference's search is small, it gives every solution. Elsewhere the engine does, with
//! its pruning turned off, and the reference replays them. The parts of the Puyo engine that place
//! pairs are compared here too, since this is the game that has pairs.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::engine::{Solver, Tuning};
use super::reference::{self, Line, drop_puyo, placements};
use super::{Puzzle, answer_text};
use crate::Stopped;
use crate::harness::{Coverage, Disagreement, Setup};
use crate::puyo::engine::{Backend, Batch, Children, Field};
use crate::puyo::game::backends;
use crate::puyo::reference::{outcome, play};
use crate::puyo::{Board, Grid, Outcome, Pair, Placement, Puyo, Side, Trigger, VISIBLE, WIDTH};

type Solutions = Vec<Vec<Placement>>;

/// Returns the puzzle's solutions.
pub(super) fn compare(
    puzzle: &Puzzle,
    setup: &Setup,
    coverage: &mut Coverage,
) -> Result<Solutions, Disagreement> {
    let by_reference = lines(puzzle) <= setup.get("effort").unwrap_or(u64::MAX);
    let expected = if by_reference {
        reference::solutions(puzzle)
    } else {
        without_pruning(puzzle)?
    };
    coverage.edge("against the reference", by_reference);

    let mut used_threads = false;
    for backend in backends(setup, coverage) {
        used_threads |= compare_search(puzzle, &expected, backend, setup)?;
        if setup.allows("library", "expand") {
            compare_children(puzzle, backend, setup.get("parents").unwrap_or(40))?;
        }
        if setup.allows("library", "triggers") {
            compare_triggers(puzzle.board(), backend, setup.get("parents").unwrap_or(40))?;
        }
    }
    coverage.edge("threaded", used_threads);
    Ok(expected)
}

/// Whether the search is far larger than [`lines`] says, as it is where a chain opens a narrow board.
pub(super) fn is_vast(puzzle: &Puzzle) -> bool {
    const MOST_NODES: u64 = 30_000;
    if puzzle.pairs().len() <= 4 {
        return false;
    }
    let watch = |nodes| {
        if nodes <= MOST_NODES {
            Ok(())
        } else {
            Err(Stopped)
        }
    };
    Solver::default()
        .tuned(puzzle, unpruned(), &watch)
        .count()
        .is_err()
}

/// About how many lines a plain search meets.
pub(super) fn lines(puzzle: &Puzzle) -> u64 {
    let grid = puzzle.board().grid();
    // A chain may open a board that starts narrow, so count on a few placements more.
    let choices =
        |&pair: &Pair| (placements(&grid, pair).len() + 2).min(pair.placements().len()) as u64;
    puzzle
        .pairs()
        .iter()
        .map(choices)
        .fold(1, u64::saturating_mul)
}

fn unpruned() -> Tuning {
    Tuning {
        prunes: false,
        ..Tuning::default()
    }
}

fn all_solutions(solver: Solver, puzzle: &Puzzle, tuning: Tuning) -> Solutions {
    let mut solutions = Vec::new();
    let mut keep = |solution: &[Placement]| {
        solutions.push(solution.to_vec());
        ControlFlow::<()>::Continue(())
    };
    let _ = solver
        .tuned(puzzle, tuning, &|_| Ok(()))
        .for_each(&mut keep);
    solutions
}

fn without_pruning(puzzle: &Puzzle) -> Result<Solutions, Disagreement> {
    const REPLAYED: usize = 10;
    let solutions = all_solutions(Solver::default(), puzzle, unpruned());
    let mut some = solutions
        .iter()
        .step_by(solutions.len().div_ceil(REPLAYED).max(1));
    match some.find(|solution| !reference::is_solution(puzzle, solution)) {
        Some(wrong) => Err(drawn(puzzle, "the reference does not accept", wrong)),
        None => Ok(solutions),
    }
}

/// Returns whether threads were used.
fn compare_search(
    puzzle: &Puzzle,
    expected: &Solutions,
    backend: Backend,
    setup: &Setup,
) -> Result<bool, Disagreement> {
    let usual = Tuning::default();
    let tuning = Tuning {
        backend,
        chunk: setup.get("chunk").unwrap_or(usual.chunk),
        task: setup.get("task").unwrap_or(usual.task),
        most_held: setup.get("held").unwrap_or(usual.most_held),
        hash_mask: setup.get("hash-mask").unwrap_or(usual.hash_mask),
        prunes: true,
    };
    let jobs = setup
        .get("jobs")
        .unwrap_or(NonZeroUsize::MIN.saturating_add(1));
    let solver = Solver { jobs, backend };

    let found = all_solutions(solver, puzzle, tuning);
    let shared = expected
        .iter()
        .zip(&found)
        .take_while(|(a, b)| a == b)
        .count();
    match (expected.get(shared), found.get(shared)) {
        (Some(missed), found) if found.is_none_or(|found| missed < found) => {
            return Err(drawn(puzzle, "the engine misses the solution", missed));
        }
        (_, Some(extra)) => {
            return Err(drawn(
                puzzle,
                "the engine has one solution too many,",
                extra,
            ));
        }
        _ => {}
    }
    let questions = solver.tuned(puzzle, tuning, &|_| Ok(()));
    Disagreement::unless_equal(
        "the number of solutions",
        Ok(expected.len() as u128),
        questions.count(),
    )?;
    Disagreement::unless_equal(
        "the first solution",
        Ok(expected.first().cloned()),
        questions.first(),
    )?;
    Ok(questions.used_threads())
}

fn drawn(puzzle: &Puzzle, complaint: &str, solution: &[Placement]) -> Disagreement {
    let mut disagreement = Disagreement::new(format!(
        "{complaint} {}",
        answer_text(Some(solution)).trim_end()
    ));
    disagreement.film = puzzle.film(solution).ok();
    disagreement
}

/// What the reference makes of one move on one board.
type Known<Move> = (Move, Outcome, Board);

/// [`Field::placements`], [`Field::place`] and [`Batch::expand`].
fn compare_children(puzzle: &Puzzle, backend: Backend, parents: usize) -> Result<(), Disagreement> {
    let pair = puzzle.pairs()[0];
    let children_of = |board: &Board| {
        let line = Line::on(board.grid());
        let mut children = Vec::new();
        for placement in placements(&line.grid, pair) {
            let (next, rounds) = line.then(pair, placement);
            if !next.is_dead() {
                children.push((placement, outcome(&rounds), Board::dropped(&next.grid)));
            }
        }
        children
    };
    let field = Field::on(backend, puzzle.board());
    let reachable = placements(&puzzle.board().grid(), pair);
    Disagreement::unless_equal(
        "the placements",
        &reachable,
        &field.placements(pair).collect(),
    )?;
    let placed = pair
        .placements()
        .filter(|&placement| field.clone().place(pair, placement).is_ok());
    Disagreement::unless_equal(
        "the placements that can be made",
        reachable,
        placed.collect(),
    )?;

    let expand = |batch: &Batch, children: &mut Children<Placement>| batch.expand(pair, children);
    compare_batch(
        "children",
        puzzle.board(),
        backend,
        parents,
        children_of,
        expand,
    )
}

/// [`Field::triggers`] and [`Batch::triggers`].
fn compare_triggers(board: &Board, backend: Backend, parents: usize) -> Result<(), Disagreement> {
    let known = triggers_of(board);
    let expected: Vec<_> = known
        .iter()
        .map(|&(trigger, outcome, _)| (trigger, outcome))
        .collect();
    let mut found: Vec<_> = Field::on(backend, board).triggers().collect();
    found.sort_by_key(|&(trigger, _)| trigger);
    Disagreement::unless_equal(
        format_args!("the triggers on {}", backend.name()),
        expected,
        found,
    )?;

    let triggers_of = |other: &Board| {
        if other == board {
            known.clone()
        } else {
            triggers_of(other)
        }
    };
    compare_batch(
        "triggers",
        board,
        backend,
        parents,
        triggers_of,
        Batch::triggers,
    )
}

fn triggers_of(board: &Board) -> Vec<Known<Trigger>> {
    let grid = board.grid();
    let any_pair = Pair::new(Puyo::Red, Puyo::Red).expect("red is a color");
    let reachable = placements(&grid, any_pair);
    let can_get_to = |&x: &usize| {
        Placement::new(x, Side::Above).is_some_and(|upright| reachable.contains(&upright))
    };
    let mut triggers = Vec::new();
    for x in (0..WIDTH).filter(can_get_to) {
        let room = VISIBLE.saturating_sub(board.height(x)).min(3);
        triggers.extend(
            Puyo::COLORS
                .into_iter()
                .filter_map(|color| trigger(grid, x, color, room)),
        );
    }
    triggers
}

fn trigger(mut grid: Grid, x: usize, color: Puyo, room: usize) -> Option<Known<Trigger>> {
    for puyos in 1..=room as u8 {
        drop_puyo(&mut grid, x, color);
        let rounds = play(grid);
        if let Some(last) = rounds.last() {
            let column = x as u8;
            return Some((
                Trigger {
                    column,
                    color,
                    puyos,
                },
                outcome(&rounds),
                Board::dropped(&last.after),
            ));
        }
    }
    None
}

/// Fills a batch with so many `parents`, which are `board` and the empty board in an uneven order,
/// and compares what `run` makes of it with what is `known` of each.
fn compare_batch<Move: Copy + Ord + std::fmt::Debug>(
    what: &str,
    board: &Board,
    backend: Backend,
    parents: usize,
    known: impl Fn(&Board) -> Vec<Known<Move>>,
    run: impl Fn(&Batch, &mut Children<Move>),
) -> Result<(), Disagreement> {
    let boards = [*board, Board::default()];
    let known = boards.each_ref().map(known);
    let which = |parent: usize| usize::from(parent % 3 == 1 || parent % 7 == 5);
    let mut batch = Batch::on(backend);
    batch.extend((0..parents).map(|parent| &boards[which(parent)]));
    let mut children = Children::default();
    run(&batch, &mut children);

    let mut found: Vec<Vec<Known<Move>>> = vec![Vec::new(); parents];
    for (child, board) in children.iter() {
        found[child.parent].push((child.played, child.outcome, board));
    }
    for (parent, mut found) in found.into_iter().enumerate() {
        found.sort_by_key(|&(played, ..)| played);
        let what = format_args!(
            "the {what} of board {parent} of {parents} on {}",
            backend.name()
        );
        Disagreement::unless_equal(what, &known[which(parent)], &found)?;
    }
    if parents > 2 {
        return Ok(());
    }

    // A search goes on from the children's own batch, which must act as a fresh one does.
    let boards: Vec<Board> = children.batch().boards().collect();
    let mut fresh = Batch::on(backend);
    fresh.extend(&boards);
    let [expected, found] = [&fresh, children.batch()].map(|batch| {
        let mut next = Children::default();
        run(batch, &mut next);
        next.batch().boards().collect::<Vec<_>>()
    });
    let first_difference = expected.iter().zip(&found).find(|(a, b)| a != b);
    Disagreement::unless_equal(
        format_args!("the number of {what} of {what}"),
        expected.len(),
        found.len(),
    )?;
    Disagreement::unless_equal(
        format_args!("a difference in the {what} of {what}"),
        None,
        first_difference,
    )
}
