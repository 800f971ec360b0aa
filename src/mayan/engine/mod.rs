//! The fast solver, and a position to play on. It finds the same solutions as the reference.
//!
//! `search.rs` only asks whether a board can be cleared in so many moves. It plays hundreds of moves
//! at once, one in each vector lane, and four rules leave work out. Each rests on a claim about one
//! move, which `claims.rs` checks for every case. `solutions.rs` asks about the moves in the
//! reference's order, and so finds its solutions.
//!
//! An *equal* swap exchanges two blocks of one color. A *quiet* one changes the board, but matches nothing.
//!
//! | Rule | Claim |
//! |---|---|
//! | the travel bound (`bound.rs`) | no move brings a color more than one step nearer to vanishing, or all colors more than two |
//! | commuting swaps (`node.rs`) | two quiet swaps that share no cell reach one board in either order |
//! | the table of failures (`table.rs`) | an entry holds the whole board, so it speaks of no other |
//! | padding (`node.rs`) | an equal swap wastes one move, and a quiet swap there and back wastes two |

mod bound;
mod brood;
#[cfg(test)]
mod claims;
mod kernel;
mod node;
mod position;
#[cfg(test)]
mod proofs;
mod rows;
mod search;
mod solutions;
mod solver;
mod survey;
mod table;
mod threads;

pub use crate::Stopped;
pub use position::{Clear, IllegalMove, Position, play};
pub use solver::{Answer, Solver};
pub(crate) use threads::Tuning;
