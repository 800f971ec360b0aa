//! A number or a board for each of many children, kept so that vectors can be loaded from it.

use fearless_simd::prelude::*;

use super::kernel::Planes;
use super::position::Position;

/// A child's place in its brood.
pub type Place = u8;

/// The most children. With all their numbers they should stay in the first-level cache.
pub const MOST: usize = 1 << Place::BITS;
/// A store may spoil up to a vector's length past the last child.
const ROOM: usize = MOST + 16;

/// A number for each child.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct PerChild<T>(pub [T; ROOM]);

impl PerChild<u32> {
    pub const ZERO: Self = Self([0; ROOM]);
}

impl<T: Copy> PerChild<T> {
    #[inline(always)]
    pub fn get(&self, place: Place) -> T {
        self.0[usize::from(place)]
    }

    /// A vector of numbers from child `at` on.
    #[inline(always)]
    pub fn load<S: Simd, V: SimdBase<S, Element = T>>(&self, simd: S, at: usize) -> V {
        V::from_slice(simd, &self.0[within(at)..][..V::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd, V: SimdBase<S, Element = T>>(&mut self, at: usize, vector: V) {
        vector.store_slice(self.part(at, V::LEN));
    }

    /// The numbers of `len` children from child `at` on.
    #[inline(always)]
    pub fn part(&mut self, at: usize, len: usize) -> &mut [T] {
        &mut self.0[within(at)..][..len]
    }
}

/// No place is past the end, but saying so spares a bounds check on every load and store.
#[inline(always)]
fn within(at: usize) -> usize {
    debug_assert!(at <= MOST);
    at.min(MOST)
}

/// A board for each child.
pub struct Boards(pub [PerChild<u64>; 4]);

impl Boards {
    pub const EMPTY: Self = Self([PerChild([0; ROOM]); 4]);

    #[inline(always)]
    pub fn get(&self, place: Place) -> Position {
        let [a, b, c, d] = &self.0;
        Position(Planes([
            a.get(place),
            b.get(place),
            c.get(place),
            d.get(place),
        ]))
    }

    /// A vector of boards from child `at` on.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Planes<S::u64s> {
        let [a, b, c, d] = &self.0;
        Planes([
            a.load(simd, at),
            b.load(simd, at),
            c.load(simd, at),
            d.load(simd, at),
        ])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, at: usize, planes: &Planes<S::u64s>) {
        for (numbers, plane) in self.0.iter_mut().zip(&planes.0) {
            numbers.store(at, *plane);
        }
    }
}

/// Some children's places, in order.
pub struct Places {
    places: [Place; MOST],
    len: usize,
}

impl Places {
    pub const NONE: Self = Self {
        places: [0; MOST],
        len: 0,
    };

    /// The places up to `len`.
    #[inline(always)]
    pub fn first(len: usize) -> Self {
        Self {
            places: std::array::from_fn(|place| place as Place),
            len,
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Place] {
        &self.places[..self.len]
    }

    #[inline(always)]
    pub fn push(&mut self, place: Place) {
        self.places[self.len % MOST] = place;
        self.len += 1;
    }

    /// Like `Vec::retain`, but with no branch: what is kept cannot be predicted.
    #[inline(always)]
    pub fn retain(&mut self, mut keeps: impl FnMut(Place) -> bool) {
        let mut kept = 0;
        for index in 0..self.len.min(MOST) {
            let place = self.places[index];
            self.places[kept % MOST] = place;
            kept += usize::from(keeps(place));
        }
        self.len = kept;
    }
}
