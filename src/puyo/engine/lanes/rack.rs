//! Boards stored a board a lane.

use fearless_simd::prelude::*;

use super::columns::{Columns, Planes, each_column};
use crate::puyo::board::{Plane, lane};
use crate::puyo::{Board, WIDTH};

/// The lanes of the widest vector.
pub const LANES: usize = 32;

/// `N` boards, as `[plane][column][board]`.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Rack<const N: usize = LANES>(pub(super) [[[u16; N]; WIDTH]; 3]);

impl<const N: usize> Rack<N> {
    pub const EMPTY: Self = Self([[[0; N]; WIDTH]; 3]);

    /// The three planes of column `x`, for a vector of boards from board `at` on.
    #[inline(always)]
    pub(super) fn column<S: Simd>(&self, simd: S, x: usize, at: usize) -> [S::u16s; 3] {
        let [a, b, c] = &self.0;
        [
            load(simd, &a[x], at),
            load(simd, &b[x], at),
            load(simd, &c[x], at),
        ]
    }

    /// A vector of boards from board `at` on.
    #[inline(always)]
    pub(super) fn planes<S: Simd>(&self, simd: S, at: usize) -> Planes<S> {
        by_plane::<S>(each_column!(x => self.column(simd, x, at)))
    }

    #[inline]
    pub fn set(&mut self, place: usize, board: &Board) {
        for (columns, plane) in self.0.iter_mut().zip(&board.planes) {
            for (x, boards) in columns.iter_mut().enumerate() {
                boards[place] = plane[lane(x)];
            }
        }
    }

    /// Puts one `plane` of the board at `from` in `other` into `place`.
    #[inline(always)]
    pub fn copy_plane<const M: usize>(
        &mut self,
        plane: usize,
        place: usize,
        other: &Rack<M>,
        from: usize,
    ) {
        for (ours, theirs) in self.0[plane].iter_mut().zip(&other.0[plane]) {
            ours[place] = theirs[from];
        }
    }

    #[inline]
    pub fn board(&self, place: usize) -> Board {
        let mut planes = [Plane::default(); 3];
        for (plane, columns) in planes.iter_mut().zip(&self.0) {
            for (x, boards) in columns.iter().enumerate() {
                plane[lane(x)] = boards[place];
            }
        }
        Board { planes }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &[u16], at: usize) -> S::u16s {
    S::u16s::from_slice(simd, &lanes[at..][..S::u16s::LEN])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: S::u16s, lanes: &mut [u16], at: usize) {
    vector.store_slice(&mut lanes[at..][..S::u16s::LEN]);
}

/// From three planes for each column to six columns for each plane.
#[inline(always)]
pub(super) fn by_plane<S: Simd>(columns: [[S::u16s; 3]; WIDTH]) -> Planes<S> {
    [
        Columns(each_column!(x => columns[x][0])),
        Columns(each_column!(x => columns[x][1])),
        Columns(each_column!(x => columns[x][2])),
    ]
}
