//! Properties of the Nazo engine, and of the Puyo engine's parts that place pairs.

use std::ops::ControlFlow;

use popcheck::Stopped;
use popcheck::harness::NazoGame;
use popcheck::nazo::engine::{CountError, Solver};
use popcheck::nazo::{Puzzle, reference};
use popcheck::puyo::engine::{Batch, Children, Field};
use popcheck::puyo::{Board, Grid, Pair, Puyo, WIDTH};
use proptest::prop_assert_eq;

use crate::property::{check, check_agreement};

#[test]
fn nazo_engine_equals_reference() {
    check_agreement::<NazoGame>(1000);
}

#[test]
fn a_puzzle_reads_back_from_its_text_and_its_link() {
    check::<NazoGame>(1000, |puzzle| {
        let solution = Solver::default().solve(&puzzle).unwrap_or_default();
        prop_assert_eq!(&puzzle.to_string().parse::<Puzzle>()?, &puzzle);
        prop_assert_eq!(&puzzle.link(&solution).parse::<Puzzle>()?, &puzzle);
        Ok(())
    });
}

#[test]
fn the_reference_accepts_its_solutions_and_no_other_line() {
    let puzzle: Puzzle = include_str!("../../examples/nazo.txt").parse().unwrap();
    let solutions = reference::solutions(&puzzle);
    assert_eq!(reference::solve(&puzzle).as_ref(), solutions.first());
    let [first, second] = [0, 1].map(|ply| puzzle.pairs()[ply].placements());
    for line in first.flat_map(|first| second.clone().map(move |second| vec![first, second])) {
        assert_eq!(
            reference::is_solution(&puzzle, &line),
            solutions.contains(&line)
        );
    }
}

/// With a goal that anything meets, the solutions are the placements that can be made.
#[test]
fn placements_equal_the_reference_for_every_pattern_of_heights() {
    let pair: Pair = "RG".parse().unwrap();
    let goal = "chain 0+".parse().unwrap();
    let mut children = Children::default();
    for pattern in 0..4usize.pow(WIDTH as u32) {
        let mut grid = Grid::default();
        for (x, column) in grid.iter_mut().enumerate() {
            column[..10 + (pattern >> (2 * x)) % 4].fill(Some(Puyo::Garbage));
        }
        let board = Board::dropped(&grid);
        let expected =
            reference::solutions(&Puzzle::new(board, vec![pair], goal).unwrap()).concat();
        let field = Field::from(&board);
        assert_eq!(
            field.placements(pair).collect::<Vec<_>>(),
            expected,
            "{board}"
        );

        [&board]
            .into_iter()
            .collect::<Batch>()
            .expand(pair, &mut children);
        let mut in_lanes: Vec<_> = children.list().iter().map(|child| child.played).collect();
        in_lanes.sort();
        let survives = |&placement: &_| {
            let mut child = field;
            child.place(pair, placement).is_ok() && !child.is_dead()
        };
        assert!(
            expected.into_iter().filter(survives).eq(in_lanes),
            "{board}"
        );
    }
}

/// The lines of `pairs` that survive, and the score of every placement on the way.
fn perft(boards: &Batch, pairs: &[Pair]) -> (u64, u64) {
    let Some((&pair, later)) = pairs.split_first() else {
        return (boards.len() as u64, 0);
    };
    let mut children = Children::default();
    boards.expand(pair, &mut children);
    let (lines, later_score) = perft(children.batch(), later);
    let scores = children
        .list()
        .iter()
        .map(|child| u64::from(child.outcome.score));
    (lines, later_score + scores.sum::<u64>())
}

/// The figures are those of citrus610/ama.
#[test]
fn perft_equals_another_simulators() {
    let pairs = ["RG", "BY", "YG", "RB", "GR"].map(|pair| pair.parse().unwrap());
    let rows =
        "...... ...... B..... R..... B..... R..... BR.... BR.... BYRBY. RBYRBY RBYRBY RBYRBY";
    for (board, expected) in [
        (Board::default(), (5_153_632, 0)),
        (rows.parse().unwrap(), (4_549_760, 3_596_721_990)),
    ] {
        assert_eq!(perft(&[&board].into_iter().collect(), &pairs), expected);
    }
}

#[test]
fn a_long_loose_puzzle_has_a_first_solution_at_once_and_can_be_stopped() {
    let puzzle: Puzzle = format!("pairs: {}\ngoal: chain 2", "RR GG ".repeat(32))
        .parse()
        .unwrap();
    let solver = Solver::default();
    assert!(reference::is_solution(
        &puzzle,
        &solver.solve(&puzzle).unwrap()
    ));

    let watch = |boards| {
        if boards < 10_000 {
            Ok(())
        } else {
            Err(Stopped)
        }
    };
    assert_eq!(
        solver.count(&puzzle, watch),
        Err(CountError::Stopped(Stopped))
    );
    assert_eq!(
        solver.for_each(&puzzle, watch, |_| ControlFlow::Break(())),
        Err(Stopped)
    );
}

#[test]
fn a_nazo_case_that_outruns_its_effort_is_reported_and_not_waited_for() {
    use popcheck::harness::{Coverage, Game, NazoGame, Scope, Setup};

    let text = "setup: effort=500\npairs: RG BY RG BY RG BY RG BY RG\ngoal: chain 4\n";
    let setups = Setup::all_in(text, &NazoGame::knobs(Scope::Full)).unwrap();
    let mut coverage = Coverage::default();
    NazoGame::compare(&text.parse().unwrap(), &setups[0], &mut coverage).unwrap();
    assert_eq!(coverage.unconfirmed, 1);
}
