//! The fast solver, and a position to play on. It finds the same solutions as the reference.
//!
//! `search.rs` only asks whether a board can be cleared in so many moves, and plays hundreds of moves
//! at once, one in each vector lane. `solutions.rs` asks about the moves in the reference's order,
//! and so finds its solutions.
//!
//! An *equal* swap exchanges two blocks of one color. A *quiet* one changes the board, but matches
//! nothing. Both are *calm*, and every other move is *loud*.
//!
//! These rules leave work out. `claims.rs` and `proofs.rs` check each claim for every case. That the
//! search meets boards in the order that they rely on is an argument, in `node.rs`.
//!
//! | Rule | Claim |
//! |---|---|
//! | the travel bound (`bound.rs`) | no move brings a color more than one step nearer to vanishing, or all colors more than two |
//! | the last move is loud (`brood.rs`) | a calm move removes no block |
//! | commuting swaps (`node.rs`) | two quiet swaps that share no cell reach one board in either order |
//! | twins and the table of failures (`search.rs`, `table.rs`) | whole boards are compared, so neither speaks of another |
//! | padding, and searching for *at most* so many moves (`node.rs`) | an equal swap wastes one move, and a quiet swap there and back wastes two |

mod bound;
mod brood;
#[cfg(test)]
mod claims;
mod entry;
mod kernel;
mod node;
mod per_child;
mod position;
#[cfg(test)]
mod proofs;
mod search;
mod solutions;
mod solver;
mod survey;
mod table;
mod threads;

// What `entry.rs` is built on.
use std::sync::atomic;

pub use crate::Stopped;
pub use position::{Clear, IllegalMove, Position, play};
pub use solver::{Answer, Solver};
pub(crate) use threads::Tuning;
