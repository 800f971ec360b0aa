//! The way between [`Board`]s and a [`Rack`].
//!
//! A `Board` keeps its six columns and two spare lanes together, and a rack keeps each column's boards together. One
//! is the other transposed, in squares of eight boards by eight columns. To transpose a square, riffle
//! its top half with its bottom half like two piles of cards, three times. A square of four takes two:
//!
//! ```text
//! a0 a1 a2 a3        a0 c0 a1 c1        a0 b0 c0 d0
//! b0 b1 b2 b3        a2 c2 a3 c3        a1 b1 c1 d1
//! c0 c1 c2 c3        b0 d0 b1 d1        a2 b2 c2 d2
//! d0 d1 d2 d3        b2 d2 b3 d3        a3 b3 c3 d3
//! ```
//!
//! A wide vector holds a row of several squares side by side, and nothing moves between them.

use std::borrow::Borrow;

use fearless_simd::{dispatch, prelude::*};

use super::columns::{Columns, Planes, each_column, has_garbage};
use super::rack::{LANES, Rack, load, store};
use super::squeeze::bytes_of_lanes;
use crate::puyo::Board;
use crate::puyo::board::{Plane, lane};
use crate::puyo::engine::Backend;

/// The side of a square.
const SIDE: usize = 8;

/// A rack's boards, transposed back, as `[plane][row][square]`.
#[derive(Default)]
#[repr(align(64))]
pub struct Loose([[[Plane; LANES / SIDE]; SIDE]; 3]);

impl Loose {
    #[inline(always)]
    pub fn board(&self, place: usize) -> Board {
        let [a, b, c] = &self.0;
        let (row, square) = (place % SIDE, place / SIDE);
        Board {
            planes: [a[row][square], b[row][square], c[row][square]],
        }
    }

    /// Takes the boards of `rack` from board `first` on.
    #[inline(never)]
    pub fn unpack<const N: usize>(&mut self, backend: Backend, rack: &Rack<N>, first: usize) {
        dispatch!(backend.level(), simd => self.unpack_on(simd, rack, first));
    }

    #[inline(always)]
    fn unpack_on<S: Simd, const N: usize>(&mut self, simd: S, rack: &Rack<N>, first: usize) {
        for at in (0..LANES).step_by(S::u16s::LEN) {
            for (rows, columns) in self.0.iter_mut().zip(&rack.0) {
                let mut by_column = [S::u16s::splat(simd, 0); SIDE];
                each_column!(x => by_column[lane(x)] = load(simd, &columns[x], first + at));
                for (row, vector) in rows.iter_mut().zip(transposed::<S>(by_column)) {
                    store::<S>(vector, row.as_flattened_mut(), at);
                }
            }
        }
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
        let mut total = 0;
        let mut has_garbage = false;
        let mut taken = [Board::default(); LANES];
        loop {
            let mut len = 0;
            for (place, board) in taken.iter_mut().zip(&mut boards) {
                *place = *board.borrow();
                len += 1;
            }
            if len > 0 {
                taken[len..].fill(Board::default());
                let last = racks.len();
                racks.push(Self::EMPTY);
                has_garbage |= racks[last].pack(backend, &taken);
                total += len;
            }
            if len < LANES {
                return (total, has_garbage);
            }
        }
    }

    /// Takes `boards`. Returns whether any has garbage.
    fn pack(&mut self, backend: Backend, boards: &[Board; LANES]) -> bool {
        dispatch!(backend.level(), simd => self.pack_on(simd, boards))
    }

    #[inline(always)]
    fn pack_on<S: Simd>(&mut self, simd: S, boards: &[Board; LANES]) -> bool {
        let mut any_garbage = false;
        for at in (0..LANES).step_by(S::u16s::LEN) {
            let planes = planes_of(simd, &boards[at..]);
            for (columns, plane) in self.0.iter_mut().zip(planes) {
                each_column!(x => store::<S>(plane.0[x], &mut columns[x], at));
            }
            any_garbage |= has_garbage(planes);
        }
        any_garbage
    }
}

/// The first of `boards`, as many as a vector has lanes.
#[inline(always)]
pub fn planes_of<S: Simd>(simd: S, boards: &[Board]) -> Planes<S> {
    let boards = &boards[..S::u16s::LEN];
    [
        plane_of(simd, boards, 0),
        plane_of(simd, boards, 1),
        plane_of(simd, boards, 2),
    ]
}

#[inline(always)]
fn plane_of<S: Simd>(simd: S, boards: &[Board], plane: usize) -> Columns<S> {
    let mut by_board = [S::u16s::splat(simd, 0); SIDE];
    for (row, vector) in by_board.iter_mut().enumerate() {
        for (square, lanes) in vector.as_mut_slice().chunks_exact_mut(SIDE).enumerate() {
            lanes.copy_from_slice(&boards[square * SIDE + row].planes[plane]);
        }
    }
    let by_column = transposed::<S>(by_board);
    Columns(each_column!(x => by_column[lane(x)]))
}

#[inline(always)]
fn transposed<S: Simd>(rows: [S::u16s; SIDE]) -> [S::u16s; SIDE] {
    riffled::<S>(riffled::<S>(riffled::<S>(rows)))
}

#[inline(always)]
fn riffled<S: Simd>([a, b, c, d, e, f, g, h]: [S::u16s; SIDE]) -> [S::u16s; SIDE] {
    const RIGHT: usize = SIDE / 2;
    [
        in_turn::<S, 0>(a, e),
        in_turn::<S, RIGHT>(a, e),
        in_turn::<S, 0>(b, f),
        in_turn::<S, RIGHT>(b, f),
        in_turn::<S, 0>(c, g),
        in_turn::<S, RIGHT>(c, g),
        in_turn::<S, 0>(d, h),
        in_turn::<S, RIGHT>(d, h),
    ]
}

/// In each square, the entries of two rows in turn, from entry `FIRST` on. It compiles to one instruction.
#[inline(always)]
fn in_turn<S: Simd, const FIRST: usize>(top: S::u16s, bottom: S::u16s) -> S::u16s {
    let simd = top.token();
    let each_twice = S::u16s::from_fn(simd, |lane| (FIRST + lane % SIDE / 2) as u16);
    let order = bytes_of_lanes::<S>(each_twice).to_bytes();
    let is_even = S::u16s::from_fn(simd, |lane| lane as u16 % 2).simd_eq(0);
    is_even.select(
        top.swizzle_dyn_within_blocks(order),
        bottom.swizzle_dyn_within_blocks(order),
    )
}
