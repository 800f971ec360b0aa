//! Properties of the Mayan engine.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use popcheck::harness::MayanGame;
use popcheck::mayan::engine::{self, IllegalMove, Position, Solver, Stopped};
use popcheck::mayan::{
    self, Board, COLORS, Direction, EqualSwaps, MAX_MOVES, Move, Puzzle, answer_text, reference,
};
use proptest::{prop_assert, prop_assert_eq};

use crate::property::{check, check_agreement};

pub const BOTH_RULES: [EqualSwaps; 2] = [EqualSwaps::Allow, EqualSwaps::Skip];

/// Ten puzzles that take a plain search seconds, with `moves` in place of their n = 5.
pub fn hard_puzzles(moves: usize) -> Vec<Puzzle> {
    let puzzles =
        mayan::read(&include_bytes!("../cases/mayan-hard.in")[..]).flat_map(Result::unwrap);
    puzzles
        .map(|puzzle| Puzzle::new(*puzzle.board(), moves).unwrap())
        .collect()
}

fn replay(puzzle: &Puzzle, moves: &[Move]) -> Option<Board> {
    moves.iter().try_fold(*puzzle.board(), |board, &step| {
        reference::play(&board, step)
    })
}

fn with_jobs(jobs: usize, swaps: EqualSwaps) -> Solver {
    Solver {
        jobs: NonZeroUsize::new(jobs).unwrap(),
        ..Solver::from(swaps)
    }
}

#[test]
fn engine_equals_reference_on_solutions_and_single_moves() {
    check_agreement::<MayanGame>(1500);
}

#[test]
fn a_solution_can_be_padded_where_a_move_can_be_wasted() {
    let padded = AtomicUsize::new(0);
    check::<MayanGame>(500, |puzzle| {
        let board = *puzzle.board();
        let is_undone = |drag| {
            let once = reference::play(&board, drag);
            once.and_then(|once| reference::play(&once, drag)) == Some(board)
        };
        if reference::solve(&puzzle, EqualSwaps::Allow).is_none() || !Move::all().any(is_undone) {
            return Ok(());
        }
        // Two moves more is past what the reference could confirm in time.
        let longer = Puzzle::new(board, puzzle.moves() + 2)?;
        let moves = Solver::default().solve(&longer).unwrap_or_default();
        prop_assert_eq!(moves.len(), longer.moves());
        prop_assert_eq!(replay(&longer, &moves), Some(Board::default()));
        padded.fetch_add(1, Relaxed);
        Ok(())
    });
    assert!(padded.into_inner() > 100);
}

#[test]
fn a_mirror_image_is_solvable_alike() {
    check::<MayanGame>(500, |puzzle| {
        let mut grid = *puzzle.board().grid();
        grid.reverse();
        let mirrored = Puzzle::new(Board::try_from(&grid)?, puzzle.moves())?;
        for solver in BOTH_RULES.map(Solver::from) {
            prop_assert_eq!(
                solver.solve(&mirrored).is_some(),
                solver.solve(&puzzle).is_some()
            );
        }
        Ok(())
    });
}

#[test]
fn other_colors_have_the_same_solution() {
    check::<MayanGame>(500, |puzzle| {
        let grid = puzzle
            .board()
            .grid()
            .map(|column| column.map(|color| color * 7 % (COLORS + 1)));
        let recolored = Puzzle::new(Board::try_from(&grid)?, puzzle.moves())?;
        prop_assert_eq!(
            Solver::default().solve(&recolored),
            Solver::default().solve(&puzzle)
        );
        Ok(())
    });
}

#[test]
fn a_color_loses_no_blocks_or_three_and_more() {
    let count = |board: &Board, color| {
        board
            .columns()
            .flatten()
            .filter(|&&block| block == color)
            .count()
    };
    check::<MayanGame>(300, |puzzle| {
        for after in Move::all().filter_map(|step| engine::play(puzzle.board(), step)) {
            prop_assert_eq!(Board::try_from(after.grid()), Ok(after));
            for color in 1..=COLORS {
                prop_assert!(matches!(
                    count(puzzle.board(), color).checked_sub(count(&after, color)),
                    Some(0 | 3..)
                ));
            }
        }
        Ok(())
    });
}

#[test]
fn a_printed_puzzle_parses_back() {
    check::<MayanGame>(300, |puzzle| {
        prop_assert_eq!(puzzle.to_string().parse::<Puzzle>()?, puzzle);
        Ok(())
    });
}

#[test]
fn hard_puzzles_have_their_known_answers() {
    let answers: String = hard_puzzles(5)
        .iter()
        .map(|puzzle| answer_text(Solver::default().solve(puzzle).as_deref()))
        .collect();
    assert_eq!(answers, include_str!("../cases/mayan-hard.out"));
}

#[test]
fn sixteen_moves_equal_the_reference() {
    // The reference can do this only because the first block can be spent on for as long as needed.
    let puzzle: Puzzle = format!("{MAX_MOVES} 1 0 1 0 0 1 0 0").parse().unwrap();
    assert_eq!(
        Solver::default().solve(&puzzle),
        reference::solve(&puzzle, EqualSwaps::Allow)
    );
    assert_eq!(
        Solver::default().solve(&puzzle).map(|moves| moves.len()),
        Some(MAX_MOVES)
    );
}

#[test]
fn threads_and_table_size_change_no_answer() {
    for (puzzle, swaps) in hard_puzzles(7)
        .iter()
        .flat_map(|puzzle| BOTH_RULES.map(|swaps| (puzzle, swaps)))
    {
        let expected = Solver::from(swaps).solve(puzzle);
        for solver in [
            with_jobs(2, swaps),
            with_jobs(5, swaps),
            Solver {
                table_bytes: 1 << 17,
                ..with_jobs(2, swaps)
            },
        ] {
            assert_eq!(solver.solve(puzzle), expected, "{solver:?} on\n{puzzle}");
        }
    }
    let no_table = Solver {
        table_bytes: 0,
        ..Solver::default()
    };
    assert!(
        hard_puzzles(5)
            .iter()
            .all(|puzzle| no_table.solve(puzzle) == Solver::default().solve(puzzle))
    );
}

#[test]
fn the_table_grows_with_need_and_stays_under_its_cap() {
    let peak = |table_bytes, moves| {
        let solver = Solver {
            table_bytes,
            ..Solver::default()
        };
        let puzzle = hard_puzzles(moves)[2];
        let search = || assert_eq!(solver.solve(&puzzle), None);
        let count = || assert_eq!(solver.count(&puzzle, |_| Ok(())), Ok(0));
        let twice = || (0..2).for_each(|_| search());
        peak_on_a_new_thread(twice).max(peak_on_a_new_thread(count))
    };
    assert!(peak(1 << 30, 5) < 1 << 19);
    assert!(peak(1 << 30, 7) > 2 << 20);
    // Beside the table, the brood takes 52 KiB, and the ply for each move up to 24.
    assert!((1 << 19..(1 << 20) + (200 << 10)).contains(&peak(1 << 20, 7)));
}

#[test]
fn a_count_forgets_what_it_has_no_room_for() {
    let puzzle: Puzzle = "10  1 2 1 0  2 1 0  2 1 0  1 2 2 0  2 1 0".parse().unwrap();
    let count_and_peak = |table_bytes| {
        let solver = Solver {
            table_bytes,
            ..Solver::default()
        };
        let mut count = Ok(0);
        let peak = peak_on_a_new_thread(|| count = solver.count(&puzzle, |_| Ok(())));
        (count, peak)
    };
    let (count, peak) = count_and_peak(1 << 30);
    let (cramped_count, cramped_peak) = count_and_peak(1 << 19);
    assert_eq!(count, cramped_count);
    assert!(peak > 1 << 20, "{peak}");
    assert!(cramped_peak < (1 << 19) + (300 << 10), "{cramped_peak}");
}

#[test]
fn a_second_search_reuses_the_first_ones_table() {
    let puzzle = hard_puzzles(6)[2];
    let search = || assert_eq!(Solver::default().solve(&puzzle), None);
    assert!(allocation_counter::measure(search).bytes_total > 500_000);
    assert!(allocation_counter::measure(search).bytes_total < 10_000);
}

/// A thread reuses memory from its earlier searches, so this takes one that has had none.
fn peak_on_a_new_thread(work: impl FnOnce() + Send) -> u64 {
    let measure = || allocation_counter::measure(work).bytes_max;
    thread::scope(|scope| scope.spawn(measure).join().unwrap())
}

#[test]
fn billions_of_solutions_are_counted_without_a_list() {
    // With so few blocks, every board can be listed, and the paths to it added up.
    let puzzle: Puzzle = format!("{MAX_MOVES} 1 2 0 1 2 0 0 1 0 2 0")
        .parse()
        .unwrap();
    let mut paths = HashMap::from([(*puzzle.board(), 1u128)]);
    for _ in 0..MAX_MOVES {
        let mut next = HashMap::new();
        for (board, count) in paths {
            let is_swap_to_the_left = |drag: &Move| {
                drag.direction == Direction::Left
                    && drag.x > 0
                    && board.grid()[drag.x - 1][drag.y] != 0
            };
            let moves = Move::all().filter(|drag| !is_swap_to_the_left(drag));
            for after in moves.filter_map(|drag| reference::play(&board, drag)) {
                *next.entry(after).or_default() += count;
            }
        }
        paths = next;
    }
    let expected = paths[&Board::default()];
    assert!(expected > 1 << 32, "{expected}");
    for table_bytes in [1 << 30, 1 << 17] {
        let solver = Solver {
            table_bytes,
            ..Solver::default()
        };
        assert_eq!(solver.count(&puzzle, |_| Ok(())), Ok(expected));
    }
    assert_eq!(Solver::default().solutions(&puzzle).take(3).count(), 3);
}

#[test]
fn the_short_ways_to_play_and_count_equal_the_long_ones() {
    check::<MayanGame>(100, |puzzle| {
        let board = puzzle.board();
        prop_assert_eq!(Position::from(board).blocks(), board.blocks());
        for drag in Move::all() {
            prop_assert_eq!(engine::play(board, drag), reference::play(board, drag));
        }
        let short = Puzzle::new(*board, puzzle.moves().min(2))?;
        prop_assert_eq!(
            reference::count(&short, EqualSwaps::Allow),
            Solver::default().count(&short, |_| Ok(()))?
        );
        Ok(())
    });
}

#[test]
fn a_position_and_a_clear_show_their_blocks() {
    let puzzle: Puzzle = "1  1 0  1 0  0  1 2 0  0".parse().unwrap();
    let position = Position::from(puzzle.board());
    assert_eq!(format!("{position:?}"), "[[1], [1], [], [1, 2], []]");
    let drag = Move {
        x: 3,
        y: 0,
        direction: Direction::Left,
    };
    let clears: Vec<_> = position.cascade(drag).unwrap().collect();
    assert_eq!(format!("{clears:?}"), "[{(0, 0), (1, 0), (2, 0)}]");
}

#[test]
fn an_illegal_move_is_neither_played_nor_drawn() {
    let puzzle: Puzzle = "1  1 0  1 0  0  1 0  0".parse().unwrap();
    let position = Position::from(puzzle.board());
    let to_the_left = |x| Move {
        x,
        y: 0,
        direction: Direction::Left,
    };
    for (drag, error) in [
        (to_the_left(0), IllegalMove::OffTheBoard(to_the_left(0))),
        (to_the_left(2), IllegalMove::NoBlock(to_the_left(2))),
    ] {
        assert_eq!(position.play(drag), Err(error));
        assert_eq!(position.film(&[drag]).err(), Some(error));
    }
}

#[test]
fn only_a_long_search_starts_threads() {
    let threads = |jobs, puzzle: &Puzzle| {
        let seen = Mutex::new(HashSet::from([thread::current().id()]));
        let watch = |_| {
            seen.lock().unwrap().insert(thread::current().id());
            // On one core, too, the other threads must get a turn.
            thread::yield_now();
            Ok(())
        };
        with_jobs(jobs, EqualSwaps::Allow)
            .search(puzzle, watch)
            .unwrap();
        seen.into_inner().unwrap().len()
    };
    let long = hard_puzzles(7)[2];
    let few_moves = hard_puzzles(5)[2];
    let few_nodes = hard_puzzles(7)[1];
    assert!(threads(2, &long) > 1);
    assert_eq!(
        [
            threads(1, &long),
            threads(2, &few_moves),
            threads(2, &few_nodes)
        ],
        [1; 3]
    );
}

#[test]
fn a_stopped_search_gives_no_answer_and_ends() {
    for jobs in [1, 3] {
        let most = Mutex::new(0);
        let watch = |nodes: u64| {
            let mut most = most.lock().unwrap();
            // Only one thread is told, and it must tell the others.
            let first_past = *most <= 20_000 && nodes > 20_000;
            *most = nodes.max(*most);
            assert!(nodes < 2_000_000, "the search went on");
            if first_past { Err(Stopped) } else { Ok(()) }
        };
        assert_eq!(
            with_jobs(jobs, EqualSwaps::Allow).search(&hard_puzzles(MAX_MOVES)[0], watch),
            Err(Stopped)
        );
    }
}

#[test]
fn the_watch_hears_every_node() {
    let heard = Mutex::new(vec![0]);
    let watch = |nodes| {
        heard.lock().unwrap().push(nodes);
        Ok(())
    };
    let search = Solver::default()
        .search(&hard_puzzles(7)[2], watch)
        .unwrap();
    let heard = heard.into_inner().unwrap();
    assert_eq!(heard.last(), Some(&search.nodes));
    // It hears of 1,024 at a time, and of the rest of the brood that they end in.
    let widest_gap = heard.windows(2).map(|pair| pair[1] - pair[0]).max();
    assert!((1024..1024 + 256).contains(&widest_gap.unwrap()));
}
