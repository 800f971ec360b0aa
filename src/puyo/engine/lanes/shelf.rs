//! The two ways in which many boards are kept: in racks, or side by side as [`Board`]s.

use fearless_simd::prelude::*;

use super::columns::Planes;
use super::loose::{self, Loose};
use super::rack::{LANES, Rack};
use super::tray::Ended;
use crate::prefetch::prefetch;
use crate::puyo::Board;
use crate::puyo::engine::Backend;

/// How many boards ahead to start loading. Reading in bursts between the pool's rounds defeats the
/// CPU's own guess.
const LOOK_AHEAD: usize = 4 * LANES;

/// A slice of these is a *shelf*, which the pool takes boards from and puts them back on. A board's
/// *place* counts the boards before it.
pub trait Shelved: Sized {
    /// The boards in one of these.
    const BOARDS: usize;
    /// Whether the shelf's owner has seen every board, and so can tell whether any has garbage.
    const KNOWS_GARBAGE: bool;

    /// A vector of boards from place `first` on, which is a multiple of its length. Past the end
    /// they are empty.
    fn planes_at<S: Simd>(simd: S, shelf: &[Self], first: usize) -> Planes<S>;

    /// Writes each of `ended` to the place that its ticket names.
    fn put_back(backend: Backend, ended: &Ended, shelf: &mut [Self]);
}

impl Shelved for Rack {
    const BOARDS: usize = LANES;
    const KNOWS_GARBAGE: bool = true;

    #[inline(always)]
    fn planes_at<S: Simd>(simd: S, racks: &[Self], first: usize) -> Planes<S> {
        // Rounding changes nothing, but spares a bounds check on every load.
        let at = first % LANES / S::u16s::LEN * S::u16s::LEN;
        if at == 0
            && let Some(later) = racks.get((first + LOOK_AHEAD) / LANES)
        {
            for line in later.0.as_flattened() {
                prefetch(simd, line);
            }
        }
        racks[first / LANES].planes(simd, at)
    }

    /// A plane at a time, the cache lines that are written stay in the first-level cache.
    fn put_back(_: Backend, ended: &Ended, racks: &mut [Self]) {
        for plane in 0..3 {
            for (from, &ticket) in ended.tickets(0).iter().enumerate() {
                let place = usize::from(ticket);
                racks[place / LANES].copy_plane(plane, place % LANES, &ended.rack, from);
            }
        }
    }
}

impl Shelved for Board {
    const BOARDS: usize = 1;
    const KNOWS_GARBAGE: bool = false;

    #[inline(always)]
    fn planes_at<S: Simd>(simd: S, boards: &[Self], first: usize) -> Planes<S> {
        let rest = &boards[first..];
        if let Some(later) = rest.get(LOOK_AHEAD..LOOK_AHEAD + S::u16s::LEN) {
            for board in later {
                prefetch(simd, board);
            }
        }
        let mut filled_up;
        let mut whole_vector = rest;
        if rest.len() < S::u16s::LEN {
            filled_up = [Self::default(); LANES];
            filled_up[..rest.len()].copy_from_slice(rest);
            whole_vector = &filled_up;
        }
        loose::planes_of(simd, whole_vector)
    }

    fn put_back(backend: Backend, ended: &Ended, boards: &mut [Self]) {
        let mut loose = Loose::default();
        for first in (0..ended.len).step_by(LANES) {
            loose.unpack(backend, &ended.rack, first);
            for (lane, &ticket) in (0..LANES).zip(ended.tickets(first)) {
                boards[usize::from(ticket)] = loose.board(lane);
            }
        }
    }
}
