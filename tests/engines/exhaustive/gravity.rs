//! Gravity, on every column.

#[path = "../../../src/puyo/engine/gravity.rs"]
mod puyo;

use fearless_simd::{Level, dispatch, prelude::*};
use popcheck::puyo::engine::{Backend, Field};
use popcheck::puyo::{Board, Grid, HEIGHT, Puyo, VISIBLE, WIDTH};

/// Every column of `rows` cells that are empty, of one kind or of another, from the bottom up. Each
/// comes as the rows of the two kinds, before and after falling.
fn columns(rows: u32) -> impl Iterator<Item = [[u16; 2]; 2]> {
    (0..3u32.pow(rows)).map(move |mut digits| {
        let mut before = [0; 2];
        let mut after = [0; 2];
        let mut height = 0;
        for y in 0..rows {
            if let kind @ (0 | 1) = digits as usize % 3 {
                before[kind] |= 1 << y;
                after[kind] |= 1 << height;
                height += 1;
            }
            digits /= 3;
        }
        [before, after]
    })
}

#[test]
fn puyo_vector_gravity_settles_every_column() {
    let planes = |[a, b]: [u16; 2]| [a, b, a | b].map(u16::reverse_bits);
    let columns: Vec<_> = columns(HEIGHT as u32)
        .map(|states| states.map(planes))
        .collect();
    let levels = [
        Some(Level::new()),
        Some(Level::fallback()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        Some(Level::baseline()),
    ];
    for level in levels.into_iter().flatten() {
        dispatch!(level, simd => settle(simd, &columns));
    }
}

#[inline(always)]
fn settle<S: Simd>(simd: S, columns: &[[[u16; 3]; 2]]) {
    for chunk in columns.chunks(S::u16s::LEN) {
        let planes = [0, 1, 2].map(|plane| {
            S::u16s::from_fn(simd, |lane| {
                chunk.get(lane).map_or(0, |[before, _]| before[plane])
            })
        });
        let mut falling = puyo::Falling::new(planes, puyo::holes(planes));
        for (lane, [before, after]) in chunk.iter().enumerate() {
            assert_eq!(
                falling.holes[lane] == 0,
                before == after,
                "in {before:04x?}"
            );
        }
        while falling.holes.simd_ne(0).any_true() {
            falling = falling.pass(simd);
        }
        for (lane, [before, after]) in chunk.iter().enumerate() {
            assert_eq!(
                &falling.planes.map(|plane| plane[lane]),
                after,
                "from {before:04x?} on {:?}",
                simd.level()
            );
        }
    }
}

/// A red wall pops beside a column, and takes any chosen cells of it along, because they are garbage.
#[test]
fn a_puyo_field_closes_every_pattern_of_holes_in_every_column() {
    for (x, height) in (0..WIDTH).flat_map(|x| (0..=HEIGHT).map(move |height| (x, height))) {
        for holes in 0..1 << height.min(VISIBLE) {
            let mut grid = Grid::default();
            for y in (0..height).filter(|y| holes >> y & 1 == 0) {
                grid[x][y] = Some(Puyo::COLORS[1 + (y + y / 4) % 4]);
            }
            let expected = Board::dropped(&grid);
            grid[x][..height]
                .iter_mut()
                .for_each(|cell| _ = cell.get_or_insert(Puyo::Garbage));
            grid[x ^ 1][..VISIBLE].fill(Some(Puyo::Red));
            let board = Board::dropped(&grid);
            for backend in Backend::available() {
                assert_eq!(
                    Field::on(backend, &board)
                        .steps()
                        .next()
                        .map(|step| step.after),
                    Some(expected),
                    "on {}:\n{board}",
                    backend.name()
                );
            }
        }
    }
}
