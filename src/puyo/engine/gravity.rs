//! Gravity, on a vector that holds one column a lane.
//!
//! The floor is the top bit. A *gap* is a run of holes. Where each lane can be shifted by its own
//! count, one *pass* closes the highest gap of every lane, by shifting all that lies above it. Lower
//! gaps stay where they are, so the masks for the next pass do not wait for this one.
//!
//! ```text
//! floor on the left    a . b . . c d .
//! holes                0 1 0 1 1 0 0 0
//! ledges               1 0 1 0 0 0 0 0    the cell under each gap
//! ledges - 1           1 0 0 1 1 1 1 1
//! moving               0 0 0 1 1 1 1 1    with 2 holes in it
//! after one pass       a . b c d . . .
//! ```
//!
//! Elsewhere a pass closes the two highest holes, one after the other. To move cells down one row is
//! to double them, so that takes no shift at all.
//!
//! This file stands alone, so that a test can compile it and try every column.

#[allow(unused_imports, reason = "only some targets name a level")]
use fearless_simd::Level;
use fearless_simd::prelude::*;

/// Columns on their way down.
#[derive(Clone, Copy)]
pub struct Falling<V> {
    pub planes: [V; 3],
    /// The holes that are still open.
    pub holes: V,
    /// The cell under each open gap.
    ledges: V,
}

/// The empty cells that have a puyo somewhere above.
#[inline(always)]
pub fn holes<S: Simd, V: SimdInt<S, Element = u16>>([a, b, c]: [V; 3]) -> V {
    let occupied = a | b | c;
    // Taking one away sets every bit above the highest puyo.
    !(occupied | (occupied - 1))
}

impl<V> Falling<V> {
    /// `planes` must be empty in `holes`.
    #[inline(always)]
    pub fn new<S: Simd>(planes: [V; 3], holes: V) -> Self
    where
        V: SimdInt<S, Element = u16>,
    {
        Self {
            planes,
            holes,
            ledges: holes << 1 & !holes,
        }
    }

    /// Makes one pass. Two are nearly always enough.
    #[inline(always)]
    pub fn pass<S: Simd>(self, simd: S) -> Self
    where
        V: SimdInt<S, Element = u16>,
    {
        match simd.level() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => self.close_top_gap(),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => self.close_top_gap(),
            _ => self.close_top_hole().close_top_hole(),
        }
    }

    #[inline(always)]
    #[allow(dead_code, reason = "some targets have no such shift")]
    fn close_top_gap<S: Simd>(mut self) -> Self
    where
        V: SimdInt<S, Element = u16>,
    {
        // The borrow sets every bit above the top ledge, and leaves the lower ledges, where no hole is.
        let borrowed = self.ledges - 1;
        let moving = borrowed & !self.ledges;
        // Leaving out a bit that is no row shows the compiler that every shift is below 16.
        let rows = (self.holes & !1 & borrowed).count_ones();
        for plane in &mut self.planes {
            *plane = *plane << rows & moving | *plane & !moving;
        }
        self.holes &= !borrowed;
        self.ledges &= borrowed;
        self
    }

    #[inline(always)]
    fn close_top_hole<S: Simd>(mut self) -> Self
    where
        V: SimdInt<S, Element = u16>,
    {
        // The borrow sets every bit above the top hole, and leaves the lower holes, where no puyo is.
        let borrowed = self.holes.saturating_sub(1);
        for plane in &mut self.planes {
            *plane += *plane & borrowed;
        }
        self.holes &= borrowed;
        self
    }
}
