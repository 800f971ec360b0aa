//! The boards that have failed, and with how many moves left.
//!
//! It is a cache: a full bucket forgets its cheapest failure. Forgetting only costs time. What it
//! does say is always true, because an entry holds the whole board and not a hash of it.
//!
//! Threads share it without locks, and take an entry that another is writing as a miss: see `entry.rs`.
//!
//! It grows by starting a larger *generation* and copying the old one over. The old ones stay
//! until the end, since another thread may still be looking at them.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::mem;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use fearless_simd::{Level, dispatch};

use super::entry::{Entry, Lengths, Reading};
use super::kernel::Planes;
use super::position::Position;
use crate::parallel::lock;
use crate::prefetch::prefetch;

impl Reading {
    /// Not 0 if the entry is about another board, or is torn. Whether it is cannot be predicted,
    /// and with a number in place of a `bool` the compiler makes no branch of it.
    #[inline(always)]
    fn doubts_about(&self, position: &Position) -> u64 {
        Planes(self.planes).differences(&position.0) | self.torn
    }

    #[inline(always)]
    fn failures_of(&self, position: &Position) -> Lengths {
        select_unpredictable(self.doubts_about(position) == 0, self.failures, 0)
    }

    #[inline(always)]
    fn says_fails(&self, position: &Position, lengths: Lengths) -> bool {
        let unknown = lengths & !self.failures;
        self.doubts_about(position) | u64::from(unknown) == 0
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

/// Each generation has this many times the buckets of the one before.
const GROWTH: usize = 4;
const FEWEST_BUCKETS: usize = 64;
const GENERATIONS: usize = 14;
/// A generation that is not small is outgrown at so many failures a bucket, and a small one when full.
const LOAD: usize = 10;
/// A generation of up to this many buckets is small: all such, 21 MiB, fit in a last-level cache.
const SMALL: usize = 1 << 18;

/// The memory of earlier tables' small generations, each in its generation's place.
type Spare = [Option<Box<[Bucket]>>; GENERATIONS];

thread_local! {
    /// Getting that memory anew from the system would take a fifth of the time of a search that
    /// fills it. A table takes all of it along, so that its other threads do not allocate it twice.
    static SPARE: RefCell<Spare> = const { RefCell::new([const { None }; GENERATIONS]) };
}

pub struct Table {
    generations: [OnceLock<Box<[Bucket]>>; GENERATIONS],
    spare: Mutex<Spare>,
    /// The generation that is in use.
    current: AtomicUsize,
    /// The buckets in all generations together.
    most_buckets: usize,
    /// About how many failures have been recorded.
    recorded: AtomicUsize,
    is_growing: AtomicBool,
    was_full: AtomicBool,
}

impl Table {
    /// An empty table that grows to `bytes` at most.
    pub fn new(bytes: usize) -> Self {
        Self {
            generations: Default::default(),
            spare: Mutex::new(SPARE.take()),
            current: AtomicUsize::new(0),
            most_buckets: (bytes / size_of::<Bucket>()).max(1),
            recorded: AtomicUsize::new(0),
            is_growing: AtomicBool::new(false),
            was_full: AtomicBool::new(false),
        }
    }

    /// The generation that is in use. A thread may keep it for a while, even once there is a newer one.
    #[inline]
    pub fn view(&self) -> View<'_> {
        let generation = self.current.load(Acquire);
        View(self.generations[generation].get_or_init(|| self.allocate(generation)))
    }

    /// Hears that so many more failures have been `recorded`, and grows if it is time to.
    pub fn grow_for(&self, recorded: usize) {
        let total = self.recorded.fetch_add(recorded, Relaxed) + recorded;
        let old = self.view();
        // Past the cache, a larger table slows every look-up, so it must be needed more.
        let load = if old.0.len() < SMALL { 2 } else { LOAD };
        if total < load * old.0.len() || self.is_growing.swap(true, Acquire) {
            return;
        }
        let next = self.current.load(Acquire) + 1;
        if next == GENERATIONS || self.len_of(next) <= self.len_of(next - 1) {
            // It stays marked as growing, so that nobody tries again.
            self.was_full.store(true, Relaxed);
            return;
        }
        if self.len_of(next - 1) == old.0.len() {
            let new = View(self.generations[next].get_or_init(|| self.allocate(next)));
            new.copy_from(old);
            self.current.store(next, Release);
        }
        self.is_growing.store(false, Release);
    }

    /// Whether it ever wanted to grow past its cap.
    pub fn was_full(&self) -> bool {
        self.was_full.load(Relaxed)
    }

    /// The buckets of a generation: its share, or all that is left if the next could not be larger.
    fn len_of(&self, generation: usize) -> usize {
        let mut left = self.most_buckets;
        let mut share = FEWEST_BUCKETS;
        let mut len = 0;
        for _ in 0..=generation {
            len = if left / 3 < share { left } else { share };
            left -= len;
            share = share.saturating_mul(GROWTH);
        }
        len
    }

    fn allocate(&self, generation: usize) -> Box<[Bucket]> {
        let len = self.len_of(generation);
        let spare = lock(&self.spare)[generation].take();
        match spare.filter(|buckets| buckets.len() == len) {
            Some(mut buckets) => {
                buckets.fill_with(Bucket::default);
                buckets
            }
            None => (0..len).map(|_| Bucket::default()).collect(),
        }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let mut spare = mem::take(&mut *lock(&self.spare));
        let used = self.generations.iter_mut().map_while(OnceLock::take);
        for (place, buckets) in spare.iter_mut().zip(used) {
            if buckets.len() <= SMALL {
                *place = Some(buckets);
            }
        }
        // It fails only while the thread ends, and then there is no next table.
        let _ = SPARE.try_with(|kept| kept.replace(spare));
    }
}

/// One generation.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a [Bucket]);

impl<'a> View<'a> {
    /// Starts to load the memory that a question about `position` will need.
    #[inline(always)]
    pub fn prefetch(self, hash: Hash) {
        dispatch!(Level::baseline(), simd => prefetch(simd, self.bucket(hash)));
    }

    /// Whether `position`, which has this `hash`, is known to fail with all these `lengths`.
    #[inline(always)]
    pub fn has_failed(self, hash: Hash, position: &Position, lengths: Lengths) -> bool {
        let [first, second] = &self.bucket(hash).0;
        first.read().says_fails(position, lengths) | second.read().says_fails(position, lengths)
    }

    /// Adds `failures` to the board's own entry, or else takes the entry whose failures have the
    /// fewest moves, and so are the cheapest to find again. The table `is_shared` if other threads
    /// may be using it.
    #[inline(always)]
    pub fn record(self, position: &Position, failures: Lengths, is_shared: bool) {
        let entries = &self.bucket(Hash::of(position)).0;
        let first = entries[0].read();
        let in_first = first.failures_of(position);
        let second = entries[1].read();
        let in_second = second.failures_of(position);
        let second_is_cheaper = second.failures < first.failures;
        let takes_second = (in_second != 0) | (in_first == 0) & second_is_cheaper;
        entries[usize::from(takes_second)].write(
            position.0.0,
            failures | in_first | in_second,
            is_shared,
        );
    }

    /// Fills a generation that no other thread has seen yet. Each entry keeps its place in its bucket.
    /// Two seldom meet there, since there are more buckets now, and then one is forgotten.
    fn copy_from(self, old: View) {
        for bucket in old.0 {
            for (place, entry) in bucket.0.iter().enumerate() {
                let known = entry.read();
                if known.torn == 0 {
                    let entries = &self.bucket(Hash::of(&Position(Planes(known.planes)))).0;
                    entries[place].write(known.planes, known.failures, false);
                }
            }
        }
    }

    #[inline(always)]
    fn bucket(self, hash: Hash) -> &'a Bucket {
        &self.0[hash.below(self.0.len())]
    }
}

/// A board's hash.
#[derive(Clone, Copy, Default)]
pub struct Hash(u64);

impl Hash {
    /// The two halves of a product depend on every bit of both factors.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let [a, b, c, d] = position.0.0;
        let one = a ^ b.rotate_left(29) ^ 0x9e37_79b9_7f4a_7c15;
        let other = c ^ d.rotate_left(29) ^ 0xbf58_476d_1ce4_e5b9;
        let product = u128::from(one) * u128::from(other);
        Self((product >> 64) as u64 ^ product as u64)
    }

    /// The hash, scaled to a number below `len`. That keeps the order of entries from one generation
    /// to the next, so copying them is quick.
    #[inline(always)]
    pub fn below(self, len: usize) -> usize {
        ((u128::from(self.0) * len as u128) >> 64) as usize
    }
}
