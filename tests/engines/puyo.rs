//! Properties of the Puyo engine.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use popcheck::harness::{Game, PuyoGame, Scope};
use popcheck::puyo::engine::{self, Backend, Batch, DropError, Field};
use popcheck::puyo::{Board, Grid, HEIGHT, Outcome, Puyo, WIDTH, reference};
use proptest::prop_assert_eq;

use crate::property::{check, check_agreement};

fn size(board: &Board) -> usize {
    (0..WIDTH).map(|x| board.height(x)).sum()
}

fn boards(count: u64, scope: Scope) -> Vec<Board> {
    (0..count)
        .map(|index| PuyoGame::generate(scope, 1, index))
        .collect()
}

#[test]
fn engine_equals_reference_on_every_back_end() {
    // Written past the test runner's capture, so that every run says what it left out.
    let missing: Vec<_> = Backend::missing().collect();
    writeln!(
        io::stderr(),
        "back ends that this CPU lacks, and so untested: {}",
        missing.join(", ")
    )
    .unwrap();
    check_agreement::<PuyoGame>(3000);
}

#[test]
fn back_ends_are_those_that_the_cpu_has() {
    let mut expected = Vec::new();
    #[cfg(target_arch = "x86_64")]
    expected.extend(
        [
            ("avx512", is_x86_feature_detected!("avx512vbmi2")),
            ("avx2", is_x86_feature_detected!("avx2")),
            ("sse4.2", is_x86_feature_detected!("sse4.2")),
            ("sse2", true),
        ]
        .into_iter()
        .filter_map(|(name, present)| present.then_some(name)),
    );
    // A build for a given CPU has nothing below that CPU's level but the scalar code.
    expected.retain(|&name| match name {
        "avx2" => !cfg!(target_feature = "avx512vbmi2"),
        "sse4.2" => !cfg!(target_feature = "avx2"),
        "sse2" => !cfg!(target_feature = "sse4.2"),
        _ => true,
    });
    expected.extend(cfg!(target_arch = "aarch64").then_some("neon"));
    expected.push("scalar");
    assert_eq!(
        Backend::available().map(Backend::name).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(Backend::default().name(), expected[0]);

    expected.extend(Backend::missing());
    expected.sort_unstable();
    assert_eq!(
        expected,
        [
            "avx2", "avx512", "neon", "scalar", "simd128", "sse2", "sse4.2"
        ]
    );
}

#[test]
fn a_mirror_image_has_the_same_outcome() {
    check::<PuyoGame>(500, |board| {
        let mut mirrored = board.grid();
        mirrored.reverse();
        prop_assert_eq!(
            Field::from(&Board::dropped(&mirrored)).outcome(),
            Field::from(&board).outcome()
        );
        Ok(())
    });
}

#[test]
fn other_colors_have_the_same_outcome() {
    let next = |puyo| {
        Puyo::COLORS
            .iter()
            .position(|&color| color == puyo)
            .map_or(puyo, |color| Puyo::COLORS[(color + 1) % 5])
    };
    check::<PuyoGame>(500, |board| {
        let recolored = board.grid().map(|column| column.map(|cell| cell.map(next)));
        prop_assert_eq!(
            Field::from(&Board::dropped(&recolored)).outcome(),
            Field::from(&board).outcome()
        );
        Ok(())
    });
}

#[test]
fn every_puyo_pops_or_stays() {
    check::<PuyoGame>(500, |board| {
        let mut field = Field::from(&board);
        let popped: usize = field.steps().map(|step| step.popped.iter().count()).sum();
        field.resolve();
        prop_assert_eq!(popped + size(field.board()), size(&board));
        prop_assert_eq!(field.chains(), 0);
        Ok(())
    });
}

#[test]
fn a_printed_board_parses_back() {
    check::<PuyoGame>(500, |board| {
        prop_assert_eq!(board.to_string().parse::<Board>()?, board);
        Ok(())
    });
}

#[test]
fn dropping_its_puyos_builds_a_board() {
    check::<PuyoGame>(200, |board| {
        let mut field = Field::default();
        for (x, column) in board.grid().into_iter().enumerate() {
            column
                .into_iter()
                .flatten()
                .try_for_each(|puyo| field.drop_puyo(x, puyo))?;
        }
        prop_assert_eq!(field.board(), &board);
        Ok(())
    });
}

#[test]
fn a_drop_with_no_room_changes_nothing() {
    let mut grid = Grid::default();
    grid[2] = [Some(Puyo::Garbage); HEIGHT];
    let board = Board::dropped(&grid);
    let mut field = Field::from(&board);
    assert_eq!(field.drop_puyo(2, Puyo::Red), Err(DropError::ColumnFull));
    assert_eq!(
        field.drop_puyo(WIDTH, Puyo::Red),
        Err(DropError::NoSuchColumn)
    );
    assert_eq!(field.board(), &board);
}

#[test]
fn batches_of_any_size_equal_the_reference_in_order() {
    for scope in [Scope::Judge, Scope::Full] {
        let boards = boards(1201, scope);
        let outcomes: Vec<Outcome> = boards
            .iter()
            .map(|board| reference::steps(board).into_iter().collect())
            .collect();
        for backend in Backend::available() {
            let mut batch = Batch::on(backend);
            // Around a vector, and around the pool.
            for len in [1201, 0, 1, 7, 31, 32, 33, 511, 512, 513] {
                batch.clear();
                batch.extend(&boards[..len]);
                assert_eq!((batch.len(), batch.is_empty()), (len, len == 0));
                let chains = batch.chains();
                let scored = batch.outcomes();
                assert_eq!((chains.len(), scored.len()), (len, len));
                for (place, (board, &outcome)) in boards.iter().zip(&outcomes).take(len).enumerate()
                {
                    assert_eq!(
                        (chains[place], scored[place]),
                        (outcome.chains, outcome),
                        "board {place} of {len} on {}:\n{board}",
                        backend.name()
                    );
                }
            }
        }
    }
}

#[test]
fn a_slice_equals_the_reference_wherever_its_first_garbage_is() {
    let without_garbage = boards(1100, Scope::Judge);
    let with_garbage = boards(40, Scope::Full);
    for len in [0, 5, 32, 1100] {
        let boards = [&without_garbage[..len], &with_garbage].concat();
        let mut outcomes = Vec::new();
        let mut final_boards = Vec::new();
        for board in &boards {
            let steps = reference::steps(board);
            final_boards.push(steps.last().map_or(*board, |step| step.after));
            outcomes.push(steps.into_iter().collect::<Outcome>());
        }
        let chains: Vec<u8> = outcomes.iter().map(|outcome| outcome.chains).collect();
        for backend in Backend::available() {
            assert_eq!(engine::chains(backend, &boards), chains);
            let mut played = boards.clone();
            assert_eq!(engine::resolve(backend, &mut played), outcomes);
            assert_eq!(played, final_boards);
        }
    }
    assert_eq!(engine::chains(Backend::default(), &[]), []);
}

#[test]
fn a_batch_and_its_clone_give_back_each_board() {
    let boards = boards(70, Scope::Full);
    let batch: Batch = boards.iter().collect();
    for batch in [batch.clone(), batch] {
        assert!(batch.boards().eq(boards.iter().copied()));
        for place in 0..=boards.len() {
            assert_eq!(batch.get(place).as_ref(), boards.get(place));
        }
    }
}

#[test]
fn a_batch_keeps_the_back_end_that_it_is_given() {
    for backend in Backend::available() {
        let batch = format!("{:?}", Batch::on(backend).clone());
        assert!(batch.contains(&format!("{backend:?}")), "{batch}");
    }
}

#[test]
fn a_field_hashes_as_its_board_does() {
    let hasher = RandomState::new();
    for board in boards(10, Scope::Full) {
        assert_eq!(hasher.hash_one(Field::from(&board)), hasher.hash_one(board));
    }
}

#[test]
fn garbage_fills_rows_from_the_left_until_the_board_is_full() {
    for (count, heights) in [(8, [2, 2, 1, 1, 1, 1]), (usize::MAX, [HEIGHT; WIDTH])] {
        let mut field = Field::default();
        field.drop_garbage(count);
        assert_eq!(field.board().heights(), heights);
        assert_eq!(field.board().cells(Puyo::Garbage), field.board().occupied());
    }
}

#[test]
fn a_batch_may_hold_more_boards_than_a_lane_can_number() {
    let mut boards = boards(100, Scope::Judge);
    boards.splice(30..30, vec![Board::default(); 65_470]);
    let expected: Vec<u8> = boards
        .iter()
        .map(|board| Field::from(board).chains())
        .collect();
    assert!(boards.iter().collect::<Batch>().chains() == expected);
    assert!(engine::chains(Backend::default(), &boards) == expected);
}

#[test]
fn a_batch_of_equal_long_chains_keeps_every_lane() {
    let board = boards(100, Scope::Judge)
        .into_iter()
        .max_by_key(|board| reference::steps(board).len())
        .unwrap();
    for backend in Backend::available() {
        let mut batch = Batch::on(backend);
        batch.extend([&board; 600]);
        assert_eq!(
            batch.chains(),
            [reference::steps(&board).len() as u8; 600],
            "on {}",
            backend.name()
        );
    }
}

#[test]
fn a_field_and_a_refilled_batch_allocate_nothing() {
    let boards = boards(100, Scope::Full);
    let mut batch: Batch = boards.iter().collect();
    let mut chains = batch.chains();
    let mut outcomes = batch.outcomes();
    let allocations = allocation_counter::measure(|| {
        batch.clear();
        batch.extend(&boards[40..]);
        batch.chains_into(&mut chains);
        batch.outcomes_into(&mut outcomes);
        assert!(
            boards[40..]
                .iter()
                .map(|board| Field::from(board).chains())
                .eq(chains.iter().copied())
        );
        assert!(
            boards[40..]
                .iter()
                .map(|board| Field::from(board).steps().collect::<Outcome>())
                .eq(outcomes.iter().copied())
        );
    });
    assert_eq!(allocations.count_total, 0);
}
