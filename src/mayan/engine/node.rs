//! A point in the search, and the two rules that spare it moves: commuting swaps, and padding.

use fearless_simd::prelude::*;

use super::entry::Lengths;
use super::kernel::COLUMN;
use super::position::Position;
use crate::mayan::{EqualSwaps, MAX_MOVES};

/// A board, and its moves sorted by kind. Each is a set of pairs, and those fit in 32 bits.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub position: Position,
    /// The moves to try: those that are legal, in time, and not needless.
    pub open: u32,
    /// The swaps that change the board, but make no match.
    pub quiet: u32,
    /// The swaps of two blocks of one color.
    pub equal: u32,
    /// Swaps that were quiet on the parent, and whose board an earlier node also reaches. They may
    /// match here. See [`needless_after`].
    pub needless: u32,
}

impl Node {
    /// The moves that may make blocks fall or match.
    #[inline(always)]
    pub fn loud_moves(&self) -> u32 {
        self.open & !(self.quiet | self.equal)
    }

    /// The moves that only exchange two cells.
    #[inline(always)]
    pub fn calm_moves(&self) -> u32 {
        self.open & (self.quiet | self.equal)
    }

    /// The numbers of moves that are as good as `moves` here, because the difference can be wasted
    /// at the start. If `moves` fails, so do all of them.
    #[inline(always)]
    pub fn padded_to(&self, swaps: EqualSwaps, moves: u32) -> Lengths {
        if self.can_wait(swaps) {
            Wanted::AtMost.lengths(moves)
        } else if self.quiet != 0 {
            // A quiet swap there and back wastes two.
            0b1010_1010_1010_1010 >> (Lengths::BITS - moves)
        } else {
            Wanted::Exactly.lengths(moves)
        }
    }

    /// Whether any number of moves can be wasted here, by equal swaps.
    #[inline(always)]
    pub fn can_wait(&self, swaps: EqualSwaps) -> bool {
        swaps == EqualSwaps::Allow && self.equal != 0
    }
}

/// How long a solution must be, of the moves that are left.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Exactly,
    /// The search started on a board that [can wait](Node::can_wait), so any shorter solution can
    /// be padded there. It tries no equal swap, which would only lead to the same board again.
    AtMost,
}

const _: () = assert!(MAX_MOVES == Lengths::BITS as usize);

impl Wanted {
    /// The numbers of moves that will do, with `moves` left.
    #[inline(always)]
    pub fn lengths(self, moves: u32) -> Lengths {
        match self {
            Self::Exactly => 1 << (moves - 1),
            Self::AtMost => Lengths::MAX >> (Lengths::BITS - moves),
        }
    }
}

/// The moves that need not be tried after `pair`, on one child a lane. `quiet` and `needless` are
/// the parent's.
///
/// Say that `a` and `b` are quiet on the parent and share no cell. Then both orders make one board:
///
/// ```text
///            ┌─ a ─> earlier child ─ b ─┐
///   parent ──┤                          ├──> one grandchild
///            └─ b ─> later child ─── a ─┘    so this `a` is needless
/// ```
///
/// The same goes for an `a` that was needless on the parent: its board came up earlier still.
///
/// The later child may go into the table of failures though it skipped `a`. That is a true failure,
/// and not just a promise to look elsewhere, because no node is recorded before every earlier node
/// with as many moves left has failed, in its own brood or in an earlier one.
#[inline(always)]
pub fn needless_after<S: Simd>(pair: S::u32s, quiet: S::u32s, needless: S::u32s) -> S::u32s {
    // Quiet swaps come in the order of their bits.
    let earlier = needless | (pair - 1);
    let sharing_a_cell = pair << COLUMN | pair | pair >> COLUMN;
    let is_quiet = (pair & quiet).simd_ne(0);
    let none = S::u32s::splat(pair.token(), 0);
    is_quiet.select(quiet & earlier & !sharing_a_cell, none)
}
