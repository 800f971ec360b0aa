//! Each pruning rule's claim, checked on the shipped code for every case that it can tell apart.
//!
//! That a *quiet* swap only exchanges two cells, and that an *equal* swap changes nothing, is
//! proved for every board in `proofs.rs`.

use std::array;

use fearless_simd::{Level, dispatch, prelude::*};

use super::bound::{
    self, DISTANCE, InTime, LEFT_GAINS, LEFT_LOSES, NEVER, RIGHT_GAINS, RIGHT_LOSES, Sides, Travel,
};
use super::kernel::{COLUMN, PAIRS, Planes, cell, each};
use super::node::{Node, Wanted, needless_after};
use super::position::Position;
use super::table::{Hash, Table};
use crate::mayan::claims::{Counts, all_counts, assert_is_a_travel_bound};
use crate::mayan::{Board, COLORS, EqualSwaps, Grid, HEIGHT, MAX_MOVES, WIDTH};

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)))
}

/// A color that has these `cells`, in every lane.
fn sides<S: Simd>(simd: S, cells: u64) -> Sides<S> {
    Sides {
        left: S::u32s::splat(simd, cells as u32),
        right: S::u32s::splat(simd, (cells >> COLUMN) as u32),
    }
}

/// Whether the table knows that `position` fails with exactly so many `moves`.
fn has_failed(table: &Table, position: &Position, moves: u32) -> bool {
    let lengths = Wanted::Exactly.lengths(moves);
    table
        .view()
        .has_failed(Hash::of(position), position, lengths)
}

/// The table's entry for a color with these `counts`, found as the search finds it.
fn travel(counts: Counts) -> Travel {
    let cells = (0..WIDTH)
        .map(|x| ((1 << counts[x]) - 1) * cell(x, 0))
        .sum();
    bound::travel(dispatch!(Level::new(), simd => bound::index(sides(simd, cells))[0]))
}

fn distance(counts: Counts) -> u32 {
    (travel(counts) >> DISTANCE) + (travel(counts) & NEVER)
}

#[test]
fn the_engines_table_is_a_travel_bound() {
    assert_is_a_travel_bound(distance);
}

#[test]
fn every_entry_says_what_each_step_does_to_the_distance() {
    for (counts, border) in all_counts().flat_map(|counts| (0..WIDTH - 1).map(move |x| (counts, x)))
    {
        let flags = travel(counts) >> (COLUMN as usize * border);
        let steps = [
            (border, border + 1, RIGHT_GAINS, RIGHT_LOSES),
            (border + 1, border, LEFT_GAINS, LEFT_LOSES),
        ];
        for (from, to, gains, loses) in steps {
            if counts[from] == 0 || counts[to] == HEIGHT {
                continue;
            }
            let mut next = counts;
            next[from] -= 1;
            next[to] += 1;
            let claimed = distance(counts) + (flags >> loses & 1) - (flags >> gains & 1);
            assert_eq!(claimed, distance(next), "{counts:?} to {next:?}");
        }
    }
}

/// Whether the first pair is open, with these colors' `cells` and entries.
fn is_open<S: Simd>(simd: S, colors: &[(u64, Travel)], moves_after: u32) -> bool {
    let mut in_time = InTime::new(simd, moves_after);
    for &(cells, travel) in colors {
        in_time.add_color(sides(simd, cells), S::u32s::splat(simd, travel));
    }
    in_time.pairs()[0] & 1 != 0
}

/// All that matters to one pair is the distance of each of its two colors, what the step does to
/// it, and the other colors' largest distance and sum.
#[test]
fn a_move_is_open_exactly_if_the_distances_after_it_are_in_time() {
    const FARTHEST: u32 = 6;
    let steps = |gains: u32, loses: u32| {
        let all = (0..=FARTHEST).flat_map(move |before| {
            [
                (before, 1 << gains, -1),
                (before, 0, 0),
                (before, 1 << loses, 1),
            ]
        });
        all.filter_map(|(before, flag, change)| {
            Some((
                before << DISTANCE | flag,
                before.checked_add_signed(change)?,
            ))
        })
    };
    for (right_travel, right_after) in steps(RIGHT_GAINS, RIGHT_LOSES) {
        for (left_travel, left_after) in steps(LEFT_GAINS, LEFT_LOSES) {
            for others in
                (0..=FARTHEST).flat_map(|largest| (0..=8 * largest).map(move |sum| (largest, sum)))
            {
                let (largest, sum) = others;
                let mut after = vec![right_after, left_after];
                after.extend(
                    (0..8).map(|earlier| sum.saturating_sub(earlier * largest).min(largest)),
                );
                let mut colors = vec![(cell(0, 0), right_travel), (cell(1, 0), left_travel)];
                colors.extend(after[2..].iter().map(|distance| (0, distance << DISTANCE)));
                for moves in 0..MAX_MOVES as u32 {
                    let is_in_time = after.iter().all(|&distance| distance <= moves)
                        && after.iter().sum::<u32>() <= 2 * moves;
                    let found = dispatch!(Level::new(), simd => is_open(simd, &colors, moves));
                    assert_eq!(found, is_in_time, "{after:?} with {moves} moves");
                }
            }
        }
    }
}

fn needless<S: Simd>(simd: S, sets: [u64; 3]) -> u64 {
    let [pair, quiet, needless] = sets.map(|pairs| S::u32s::splat(simd, pairs as u32));
    needless_after::<S>(pair, quiet, needless)[0].into()
}

#[test]
fn a_needless_swap_commutes_with_the_one_before_and_comes_earlier() {
    // An exchange moves bits whatever they are, so one bit in each cell in turn covers every board.
    let commute = |a, b| {
        cells().all(|(x, y)| {
            let planes = Planes([cell(x, y); 4]);
            planes.exchanged(a).exchanged(b) == planes.exchanged(b).exchanged(a)
        })
    };
    let mut skipped = 0;
    for (earlier, later) in each(PAIRS).flat_map(|a| each(PAIRS).map(move |b| (a, b))) {
        for quiet in [0, earlier, later, earlier | later] {
            for failed in [0, earlier & !later] {
                let after = dispatch!(Level::new(), simd => needless(simd, [later, quiet, failed]));
                if after & earlier != 0 {
                    assert_eq!(quiet, earlier | later);
                    assert!(commute(earlier, later) && (earlier < later || failed != 0));
                    skipped += 1;
                }
            }
        }
    }
    assert!(skipped > 1000);
}

#[test]
fn padding_claims_only_moves_that_can_be_wasted() {
    for swaps in [EqualSwaps::Allow, EqualSwaps::Skip] {
        for (equal, quiet) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let node = Node {
                quiet,
                equal,
                ..Node::default()
            };
            assert_eq!(
                node.can_wait(swaps),
                equal != 0 && swaps == EqualSwaps::Allow
            );
            for moves in 1..=MAX_MOVES as u32 {
                let can_waste = |wasted: u32| {
                    wasted == 0
                        || equal != 0 && swaps == EqualSwaps::Allow
                        || quiet != 0 && wasted.is_multiple_of(2)
                };
                let failing = (1..=moves).filter(|fewer| can_waste(moves - fewer));
                assert_eq!(
                    node.padded_to(swaps, moves),
                    failing.map(|fewer| 1 << (fewer - 1)).sum()
                );
            }
        }
    }
}

#[test]
fn a_position_gives_back_its_board() {
    // Each cell is packed by itself, so each color in each cell covers every board.
    for ((x, y), color) in cells().flat_map(|cell| (1..=COLORS).map(move |color| (cell, color))) {
        let mut grid = Grid::default();
        grid[x][y] = color;
        let position = Position::from(&Board(grid));
        assert_eq!(
            position.0.0,
            array::from_fn(|bit| cell(x, y) * u64::from(color >> bit & 1))
        );
        assert_eq!(position.board().grid(), &grid);
    }
}

#[test]
fn an_entry_speaks_only_of_its_own_board_and_moves() {
    let full = cells().map(|(x, y)| cell(x, y)).sum();
    for (start, moves) in [0, full]
        .into_iter()
        .flat_map(|start| (1..=MAX_MOVES as u32).map(move |moves| (start, moves)))
    {
        // With one bucket, every board meets the entry.
        let table = Table::new(0);
        let recorded = Position(Planes([start; 4]));
        table.view().record(&recorded, 1 << (moves - 1), false);
        for asked in 1..=MAX_MOVES as u32 {
            assert_eq!(has_failed(&table, &recorded, asked), asked == moves);
        }
        let all_lengths = Wanted::AtMost.lengths(moves);
        let fails_with_all = table
            .view()
            .has_failed(Hash::of(&recorded), &recorded, all_lengths);
        assert_eq!(fails_with_all, moves == 1);
        for ((x, y), plane) in cells().flat_map(|cell| (0..4).map(move |plane| (cell, plane))) {
            let mut other = recorded;
            other.0.0[plane] ^= cell(x, y);
            assert!(!has_failed(&table, &other, moves));
        }
    }
}

#[test]
fn threads_that_fight_over_one_entry_never_make_up_a_board() {
    // The boards share their first plane, so only the count of writes can show a torn entry.
    let board = |second: u64, rest: u64| Position(Planes([1, second, rest, rest]));
    let table = Table::new(0);
    std::thread::scope(|scope| {
        for own in [1, 4] {
            let table = &table;
            scope.spawn(move || {
                for turn in (own..own + 3).cycle().take(1_000_000) {
                    table.view().record(&board(turn, turn), 1, true);
                    assert!(!has_failed(table, &board(turn, 7 - turn), 1));
                    assert!(!has_failed(table, &board(7 - turn, turn), 1));
                }
            });
        }
    });
    // The fight has left no entry locked.
    table.view().record(&board(9, 9), 1, true);
    assert!(has_failed(&table, &board(9, 9), 1));
}

#[test]
fn a_table_keeps_its_failures_as_it_grows_and_says_when_it_cannot() {
    let position = Position(Planes([1; 4]));
    let table = Table::new(1 << 15);
    table.view().record(&position, 0b01, false);
    table.view().record(&position, 0b10, false);
    assert!(!table.was_full());
    for _ in 0..10 {
        table.grow_for(1000);
        assert!(has_failed(&table, &position, 1) && has_failed(&table, &position, 2));
    }
    assert!(table.was_full());
}

#[test]
fn gravity_settles_every_column() {
    for (x, digits) in
        (0..WIDTH).flat_map(|x| (0..3u32.pow(HEIGHT as u32)).map(move |digits| (x, digits)))
    {
        // The two colors differ in every plane.
        let mut grid = Grid::default();
        grid[x] =
            array::from_fn(|y| [0, 0b0101, 0b1010][(digits / 3u32.pow(y as u32) % 3) as usize]);
        let fallen = Position::from(&Board(grid)).0.fallen(&|plane| plane == 0);
        grid[x].sort_by_key(|&color| color == 0);
        assert_eq!(Position(fallen).board().grid(), &grid);
    }
}
