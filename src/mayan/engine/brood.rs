//! The children of many nodes at once, each in a vector lane.
//!
//! One at a time, a child costs mostly mispredicted branches: does it fall, does it match, is it in
//! time? So each stage is a loop over the whole brood, which hardly branches:
//!
//! | Stage | Leaves each child with |
//! |---|---|
//! | [`choose`](Brood::choose) | its parent's board, and the move to make |
//! | [`play`](Brood::play) | its own board, at rest |
//! | [`sort_moves`](Brood::sort_moves) | its own moves, sorted by kind |

use fearless_simd::{Level, dispatch, prelude::*};

use super::kernel::each;
use super::node::{Node, Wanted, needless_after};
use super::per_child::{Boards, MOST, PerChild, Place, Places};
use super::position::Position;
use super::survey::Survey;
use crate::mayan::EqualSwaps;

/// What stays the same throughout one puzzle's search.
#[derive(Clone, Copy)]
pub struct Setting {
    pub level: Level,
    pub swaps: EqualSwaps,
    /// A bit for each color that is on the board, at its number.
    pub colors: u64,
    /// The most children in a brood.
    pub brood: usize,
    /// The bits of a hash by which twins are found.
    pub hash_mask: usize,
    /// Whether other threads are using the table.
    pub is_shared: bool,
}

/// It has each field of a [`Node`] for each child. Those past `len` are stale, and what comes of them is ignored.
pub struct Brood {
    len: usize,
    /// The children of loud moves come first, and end here.
    loud: usize,
    /// The move that makes each child.
    pairs: PerChild<u32>,
    boards: Boards,
    open: PerChild<u32>,
    equal: PerChild<u32>,
    /// These two are the parent's until the moves are sorted.
    quiet: PerChild<u32>,
    needless: PerChild<u32>,
    survey: Survey,
}

impl Brood {
    pub const EMPTY: Self = Self {
        len: 0,
        loud: 0,
        pairs: PerChild::ZERO,
        boards: Boards::EMPTY,
        open: PerChild::ZERO,
        equal: PerChild::ZERO,
        quiet: PerChild::ZERO,
        needless: PerChild::ZERO,
        survey: Survey::EMPTY,
    };

    /// The node on which a search of `moves` moves from `position` starts. Every legal move that is
    /// in time is open, but of last moves only the loud ones.
    pub fn root(&mut self, setting: &Setting, position: &Position, moves: u32) -> Node {
        let root = Node {
            position: *position,
            ..Node::default()
        };
        self.len = 0;
        self.add(&root, 1);
        self.sort_moves(setting, Wanted::Exactly, moves);
        self.node(0)
    }

    /// Starts anew with a child for each open move of `parents`, as far as there is room.
    /// Returns how many of the parents that takes.
    pub fn choose(&mut self, setting: &Setting, parents: &[Node]) -> usize {
        dispatch!(setting.level, _simd => self.choose_on(parents, setting.brood))
    }

    #[inline(always)]
    fn choose_on(&mut self, parents: &[Node], most: usize) -> usize {
        self.len = 0;
        let mut children = 0;
        let mut taken = 0;
        for parent in parents {
            children += parent.open.count_ones() as usize;
            if children > most {
                break;
            }
            self.add(parent, parent.loud_moves());
            taken += 1;
        }
        // Calm moves need no settling, so they come last. They must stay in the order of their
        // parents and then of their bits: `needless_after` relies on it.
        self.loud = self.len;
        for parent in &parents[..taken] {
            self.add(parent, parent.calm_moves());
        }
        taken
    }

    /// Adds a child for each of `pairs`. It writes four whether there are so many or not, so that
    /// most parents take one turn of the loop, and the branch is predicted.
    #[inline(always)]
    fn add(&mut self, parent: &Node, mut pairs: u32) {
        const AT_ONCE: usize = 4;
        let mut at = self.len;
        self.len += pairs.count_ones() as usize;
        loop {
            for (numbers, plane) in self.boards.0.iter_mut().zip(parent.position.0.0) {
                numbers.part(at, AT_ONCE).fill(plane);
            }
            self.quiet.part(at, AT_ONCE).fill(parent.quiet);
            self.needless.part(at, AT_ONCE).fill(parent.needless);
            for pair in self.pairs.part(at, AT_ONCE) {
                *pair = pairs & pairs.wrapping_neg();
                pairs &= pairs.wrapping_sub(1);
            }
            if pairs == 0 {
                return;
            }
            at += AT_ONCE;
        }
    }

    /// Makes each child's move, and lets its board come to rest. Returns whether any is left empty.
    pub fn play(&mut self, level: Level) -> bool {
        dispatch!(level, simd => {
            self.exchange(simd);
            self.settle(simd);
            self.has_an_empty_board(simd)
        })
    }

    #[inline(always)]
    fn exchange<S: Simd>(&mut self, simd: S) {
        for at in (0..self.len).step_by(S::u32s::LEN) {
            let (low, high) = self.pairs.load::<S, S::u32s>(simd, at).widen();
            for (at, pairs) in [(at, low), (at + S::u64s::LEN, high)] {
                let exchanged = self.boards.load(simd, at).exchanged(pairs);
                self.boards.store::<S>(at, &exchanged);
            }
        }
    }

    /// Gives each vector of boards one fall and one clear, and then goes round again with those that
    /// are still busy. Finishing one vector first would leave the CPU waiting on every step.
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S) {
        let mut busy = Places::first(self.loud.div_ceil(S::u64s::LEN));
        while !busy.as_slice().is_empty() {
            busy.retain(
                #[inline(always)]
                |vector| {
                    let at = usize::from(vector) * S::u64s::LEN;
                    let boards = self.boards.load(simd, at).fallen_three_rows();
                    // Nothing matches in mid-fall.
                    let floating = boards.floating();
                    let none = S::u64s::splat(simd, 0);
                    let matched = floating.simd_eq(0).select(boards.matches(), none);
                    self.boards.store::<S>(at, &boards.without(matched));
                    (floating | matched).simd_ne(0).any_true()
                },
            );
        }
    }

    #[inline(always)]
    fn has_an_empty_board<S: Simd>(&self, simd: S) -> bool {
        let mut lanes = 0;
        for at in (0..self.loud).step_by(S::u64s::LEN) {
            let is_empty = self.boards.load(simd, at).occupied().simd_eq(0);
            lanes |= first_lanes(is_empty.to_bitmask(), self.loud - at);
        }
        lanes != 0
    }

    /// Sorts each child's moves, for `moves` moves left. Returns the children that have an open one.
    pub fn sort_moves(&mut self, setting: &Setting, wanted: Wanted, moves: u32) -> Places {
        self.survey.take(setting, &self.boards, self.len);
        let tries_equal_swaps = setting.swaps == EqualSwaps::Allow && wanted == Wanted::Exactly;
        dispatch!(setting.level, simd => {
            self.sort_moves_on(simd, setting.colors, tries_equal_swaps, moves)
        })
    }

    #[inline(always)]
    fn sort_moves_on<S: Simd>(
        &mut self,
        simd: S,
        colors: u64,
        tries_equal_swaps: bool,
        moves: u32,
    ) -> Places {
        let mut hopeful = [0; MOST / 64];
        for at in (0..self.len).step_by(S::u32s::LEN) {
            let low = self.boards.load(simd, at);
            let high = self.boards.load(simd, at + S::u64s::LEN);
            let swaps = low.swaps().narrow(high.swaps());
            let slides = low.slides().narrow(high.slides());
            let equal = low.equal_swaps().narrow(high.equal_swaps());
            let matching = low.matching_swaps().narrow(high.matching_swaps());
            let quiet = swaps & !equal & !matching;

            let mut useful = swaps | slides;
            if moves == 1 {
                // The last move must clear something.
                useful &= !(quiet | equal);
            } else if !tries_equal_swaps {
                useful &= !equal;
            }
            let needless = needless_after::<S>(
                self.pairs.load(simd, at),
                self.quiet.load(simd, at),
                self.needless.load(simd, at),
            );
            let open = useful & !needless & self.survey.in_time(simd, colors, at, moves);

            self.open.store(at, open);
            self.equal.store(at, equal);
            self.quiet.store(at, quiet);
            self.needless.store(at, needless);
            let lanes = first_lanes(open.simd_ne(0).to_bitmask(), self.len - at);
            hopeful[at / 64] |= lanes << (at % 64);
        }

        let mut places = Places::NONE;
        for (first, lanes) in (0..=Place::MAX).step_by(64).zip(hopeful) {
            for lane in each(lanes) {
                places.push(first + lane.trailing_zeros() as Place);
            }
        }
        places
    }

    #[inline(always)]
    pub fn position(&self, place: Place) -> Position {
        self.boards.get(place)
    }

    #[inline(always)]
    pub fn node(&self, place: Place) -> Node {
        Node {
            position: self.position(place),
            open: self.open.get(place),
            quiet: self.quiet.get(place),
            equal: self.equal.get(place),
            needless: self.needless.get(place),
        }
    }
}

/// Those of `lanes` that are among the first `len`.
#[inline(always)]
fn first_lanes(lanes: u64, len: usize) -> u64 {
    lanes & !(u64::MAX << len.min(u32::BITS as usize))
}
