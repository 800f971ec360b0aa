//! The fast simulator: [`Field`] for one board, [`Batch`] for many.
//!
//! Both keep a board as three bit planes and run the same pop kernel, on the best instructions
//! that the CPU has.
//!
//! # Writing a search
//!
//! | To | On one board | On many, several times faster |
//! |---|---|---|
//! | try every placement of a pair | [`Field::placements`], [`place`](Field::place), [`resolve`](Field::resolve) | [`Batch::expand`] |
//! | find the chains that one to three puyos would set off | [`Field::triggers`] | [`Batch::triggers`] |
//! | play out boards of your own | [`Field::resolve`] | [`resolve`] on a slice, or [`Batch::resolve`] and [`boards`](Batch::boards) |
//!
//! To judge a board, use [`Board::heights`](super::Board::heights), [`cells`](super::Board::cells)
//! and [`groups`](super::Board::groups). [`Dice`](crate::harness::Dice) can deal seeded pairs, and
//! `examples/beam_search.rs` is a whole bot.
//!
//! ```
//! use popcheck::puyo::engine::{Batch, Children};
//! use popcheck::puyo::{Board, Pair};
//!
//! // Every way to play three pairs on an empty board, and the best last move.
//! let mut boards: Batch = [&Board::default()].into_iter().collect();
//! let mut children = Children::default();
//! for pair in ["RG", "RR", "GR"] {
//!     boards.expand(pair.parse::<Pair>()?, &mut children);
//!     boards.clone_from(children.batch());
//! }
//! assert_eq!(boards.len(), 22 * 11 * 22);
//! let best = children.list().iter().max_by_key(|child| child.outcome.score);
//! assert_eq!(best.unwrap().outcome.score, 40);
//! # Ok::<(), popcheck::puyo::PairError>(())
//! ```

mod batch;
mod children;
mod company;
mod field;
mod gravity;
pub(super) mod kernel;
pub(crate) mod lanes;
#[cfg(target_arch = "x86_64")]
mod pext;
#[cfg(test)]
mod proofs;
mod reach;
mod registers;
mod score;
mod whole;
pub(super) mod words;

pub use crate::Backend;
pub use batch::Batch;
pub use children::{Child, Children};
pub use field::{DropError, Field, Unreachable};
pub use whole::{chains, resolve};
