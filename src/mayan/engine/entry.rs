//! One entry of the table, which threads share without locks.
//!
//! Its first word counts the halves of writes, and so is odd while one is under way. A reader looks
//! at that word before and after the others. The reading is *torn* if it was odd, or has changed.
//!
//! This file stands alone, so that a test can compile it on other atomics and try every interleaving.

use super::atomic::Ordering::{Acquire, Relaxed, Release};
use super::atomic::{AtomicU64, fence};

/// A set of numbers of moves: bit `i` stands for `i + 1`. A board's *failures* are those with
/// which it cannot be cleared.
pub type Lengths = u16;

/// A board's four planes. Each leaves its high bits free: the first for the count of writes, and the
/// second for the failures.
#[derive(Default)]
pub struct Entry([AtomicU64; 4]);

/// The bits of a word that its plane takes.
const PLANE_BITS: u32 = 40;
const PLANE: u64 = (1 << PLANE_BITS) - 1;
/// What a write adds to the count when it starts, and again when it ends.
const HALF_A_WRITE: u64 = 1 << PLANE_BITS;

/// What an entry held when it was read.
#[derive(Clone, Copy)]
pub struct Reading {
    pub planes: [u64; 4],
    pub failures: Lengths,
    /// Not 0 if another thread was writing the entry.
    pub torn: u64,
}

impl Entry {
    #[inline(always)]
    pub fn read(&self) -> Reading {
        let [a, b, c, d] = &self.0;
        let first = a.load(Acquire);
        let second = b.load(Relaxed);
        let planes = [
            first & PLANE,
            second & PLANE,
            c.load(Relaxed),
            d.load(Relaxed),
        ];
        fence(Acquire);
        Reading {
            planes,
            failures: (second >> PLANE_BITS) as Lengths,
            // The count only grows, so it is the earlier one made even only if that was even and has stayed.
            torn: a.load(Relaxed) ^ (first & !HALF_A_WRITE),
        }
    }

    /// If the entry `is_shared`, this does nothing while another thread is writing.
    #[inline(always)]
    pub fn write(&self, planes: [u64; 4], failures: Lengths, is_shared: bool) {
        let [a, b, c, d] = &self.0;
        let first = a.load(Relaxed) & !HALF_A_WRITE;
        if is_shared
            && a.compare_exchange(first, first | HALF_A_WRITE, Acquire, Relaxed)
                .is_err()
        {
            return;
        }
        fence(Release);
        b.store(planes[1] | u64::from(failures) << PLANE_BITS, Relaxed);
        c.store(planes[2], Relaxed);
        d.store(planes[3], Relaxed);
        let count = (first & !PLANE).wrapping_add(2 * HALF_A_WRITE);
        a.store(count | planes[0], Release);
    }
}
