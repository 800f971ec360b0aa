//! The way between [`Board`]s and a [`Rack`].
//!
//! A `Board` keeps its eight columns together, and a rack keeps each column's boards together. One
//! is the other transposed, in squares of eight boards by eight columns. To transpose a square, swap
//! the two corners off the diagonal in each square of 2, then of 4, and then of 8:
//!
//! ```text
//! a0 a1 a2 a3        a0 b0 a2 b2        a0 b0 c0 d0
//! b0 b1 b2 b3        a1 b1 a3 b3        a1 b1 c1 d1
//! c0 c1 c2 c3        c0 d0 c2 d2        a2 b2 c2 d2
//! d0 d1 d2 d3        c1 d1 c3 d3        a3 b3 c3 d3
//! ```
//!
//! A wide vector holds a row of several squares side by side, and nothing moves between them.

use std::borrow::Borrow;

use fearless_simd::{dispatch, prelude::*};

use super::columns::each_column;
use super::rack::{LANES, Rack, load};
use crate::puyo::board::{Plane, lane};
use crate::puyo::engine::{Backend, kernel};
use crate::puyo::{Board, Puyo};

/// The side of a square.
const SIDE: usize = 8;

/// A rack's boards before they are transposed, as `[plane][row][square]`.
#[derive(Default)]
#[repr(align(64))]
pub struct Loose([[[Plane; LANES / SIDE]; SIDE]; 3]);

impl Loose {
    #[inline(always)]
    fn set(&mut self, place: usize, board: &Board) {
        for (rows, plane) in self.0.iter_mut().zip(&board.planes) {
            rows[place % SIDE][place / SIDE] = *plane;
        }
    }

    #[inline(always)]
    pub fn board(&self, place: usize) -> Board {
        let [a, b, c] = &self.0;
        let (row, square) = (place % SIDE, place / SIDE);
        Board {
            planes: [a[row][square], b[row][square], c[row][square]],
        }
    }

    /// Takes the boards of `rack`.
    pub fn unpack(&mut self, backend: Backend, rack: &Rack) {
        dispatch!(backend.level(), simd => self.unpack_on(simd, rack));
    }

    #[inline(always)]
    fn unpack_on<S: Simd>(&mut self, simd: S, rack: &Rack) {
        for at in (0..LANES).step_by(S::u16s::LEN) {
            for (rows, columns) in self.0.iter_mut().zip(&rack.0) {
                let mut by_column = [S::u16s::splat(simd, 0); SIDE];
                each_column!(x => by_column[lane(x)] = load(simd, &columns[x], at));
                for (row, vector) in rows.iter_mut().zip(transposed::<S>(by_column)) {
                    vector.store_slice(&mut row.as_flattened_mut()[at..][..S::u16s::LEN]);
                }
            }
        }
    }

    /// Fills `rack`. Returns whether it has garbage.
    fn pack(&self, backend: Backend, rack: &mut Rack) -> bool {
        dispatch!(backend.level(), simd => self.pack_on(simd, rack))
    }

    #[inline(always)]
    fn pack_on<S: Simd>(&self, simd: S, rack: &mut Rack) -> bool {
        let mut with_garbage = 0;
        for at in (0..LANES).step_by(S::u16s::LEN) {
            for (rows, columns) in self.0.iter().zip(&mut rack.0) {
                let mut by_board = [S::u16s::splat(simd, 0); SIDE];
                for (vector, row) in by_board.iter_mut().zip(rows) {
                    *vector = load(simd, row.as_flattened(), at);
                }
                let by_column = transposed::<S>(by_board);
                each_column!(x => by_column[lane(x)].store_slice(&mut columns[x][at..][..S::u16s::LEN]));
            }
            with_garbage |= kernel::holding(rack.planes(simd, at), Puyo::Garbage).boards();
        }
        with_garbage != 0
    }
}

impl Rack {
    /// Takes `boards` a rack at a time, the last one filled up with empty boards, and appends them
    /// to `racks`. Returns how many boards there were, and whether any has garbage.
    #[inline]
    pub fn append_all(
        backend: Backend,
        mut boards: impl Iterator<Item: Borrow<Board>>,
        racks: &mut Vec<Self>,
    ) -> (usize, bool) {
        let mut loose = Loose::default();
        let mut total = 0;
        let mut has_garbage = false;
        loop {
            let mut len = 0;
            for (place, board) in (0..LANES).zip(&mut boards) {
                loose.set(place, board.borrow());
                len += 1;
            }
            if len > 0 {
                for place in len..LANES {
                    loose.set(place, &Board::default());
                }
                let last = racks.len();
                racks.push(Self::EMPTY);
                has_garbage |= loose.pack(backend, &mut racks[last]);
                total += len;
            }
            if len < LANES {
                return (total, has_garbage);
            }
        }
    }
}

#[inline(always)]
fn transposed<S: Simd>(vectors: [S::u16s; SIDE]) -> [S::u16s; SIDE] {
    let vectors = swap_corners::<S, 1, 7>(vectors);
    let vectors = swap_corners::<S, 2, 6>(vectors);
    swap_corners::<S, 4, 4>(vectors)
}

/// In every square of twice this `SIZE`, swaps the top right quarter with the bottom left one.
/// `REST` is what `SIZE` leaves of a side.
#[inline(always)]
fn swap_corners<S: Simd, const SIZE: usize, const REST: usize>(
    mut vectors: [S::u16s; SIDE],
) -> [S::u16s; SIDE] {
    let is_right = S::u16s::from_fn(vectors[0].token(), |lane| (lane & SIZE) as u16).simd_ne(0);
    for pair in 0..SIDE / 2 {
        let row = pair / SIZE * 2 * SIZE + pair % SIZE;
        let top = vectors[row];
        let bottom = vectors[row + SIZE];
        vectors[row] = is_right.select(bottom.slide_within_blocks::<REST>(bottom), top);
        vectors[row + SIZE] = is_right.select(bottom, top.slide_within_blocks::<SIZE>(top));
    }
    vectors
}
