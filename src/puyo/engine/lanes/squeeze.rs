//! Moving the chosen lanes of a vector together: lanes 0, 2 and 3 of `a b c d` make `a c d`.
//!
//! It is one shuffle, whose order is worked out once for all of a board's vectors. AVX-512 has an
//! instruction for that order. Elsewhere each block of eight lanes takes its own from a table, and the
//! blocks are stored so that each starts where the last one's lanes end.

use fearless_simd::{Level, prelude::*};

use super::rack::{LANES, store};

/// For each choice among eight lanes, the bytes of the chosen lanes in order.
static GATHER: [[u8; 16]; 256] = {
    let mut table = [[0; 16]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let mut from = 0;
        let mut to = 0;
        while from < 16 {
            table[chosen][to] = from;
            // A lane has two bytes. Those of a lane that is not chosen are written over.
            to += chosen >> (from / 2) & 1;
            from += 1;
        }
        chosen += 1;
    }
    table
};

/// One choice of lanes, to apply to many vectors.
pub struct Squeeze<S: Simd> {
    chosen: u64,
    order: S::u8s,
}

impl<S: Simd> Squeeze<S> {
    #[inline(always)]
    pub fn new(simd: S, chosen: u64) -> Self {
        let mut order = S::u8s::splat(simd, 0);
        if spans_blocks(simd) {
            let lanes = bytes_of_lanes::<S>(S::u16s::from_fn(simd, |lane| lane as u16));
            // The lanes past the chosen ones could be zeroed instead. But on AMD that form waits for
            // the last write to its register.
            let chosen = S::mask16s::from_bitmask(simd, chosen);
            order = lanes.compress_merge(chosen, lanes).to_bytes();
        } else {
            for (block, bytes) in order.as_mut_slice().chunks_exact_mut(16).enumerate() {
                bytes.copy_from_slice(&GATHER[usize::from(chosen.to_le_bytes()[block])]);
            }
        }
        Self { chosen, order }
    }

    /// How many lanes are chosen.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.chosen.count_ones() as usize
    }

    /// Writes the chosen lanes to the start of `out`, and may spoil a vector's length of it.
    #[inline(always)]
    pub fn store(&self, vector: S::u16s, out: &mut [u16]) {
        if spans_blocks(vector.token()) {
            store::<S>(vector.swizzle_dyn(self.order), out, 0);
            return;
        }
        if !can_shuffle(vector.token()) {
            // Moving whole lanes is half the work of moving their bytes.
            let sources = self.order.as_slice().iter().step_by(2);
            for (lane, &byte) in out[..8].iter_mut().zip(sources) {
                *lane = vector[usize::from(byte / 2 % 8)];
            }
            return;
        }
        let squeezed = vector.swizzle_dyn_within_blocks(self.order);
        let blocks = squeezed.as_slice().chunks_exact(8);
        let mut at = 0;
        for (lanes, chosen) in blocks.zip(self.chosen.to_le_bytes()) {
            out[at..at + 8].copy_from_slice(lanes);
            at += chosen.count_ones() as usize;
        }
    }
}

/// Whether one order serves the whole vector. Of the back ends, only AVX-512 has 32 lanes.
#[inline(always)]
fn spans_blocks<S: Simd>(_: S) -> bool {
    S::u16s::LEN == LANES
}

/// Whether there is an instruction that shuffles bytes. The back ends that lack one have eight lanes.
#[inline(always)]
fn can_shuffle<S: Simd>(simd: S) -> bool {
    match simd.level() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse2(_) => false,
        Level::Fallback(_) => false,
        _ => true,
    }
}

/// The order of a byte shuffle that picks these `lanes`: lane n has the bytes 2n and 2n + 1.
#[inline(always)]
pub fn bytes_of_lanes<S: Simd>(lanes: S::u16s) -> S::u16s {
    lanes * 0x0202 + 0x0100
}
