//! Many boards at once: one in each lane of a vector.
//!
//! A board is 18 numbers of 16 bits: three planes of six columns. So a *vector of boards* is 18
//! vectors, and holds 32 boards with AVX-512, 16 with AVX2 and 8 elsewhere.
//!
//! ```text
//!                      board 0   board 1   board 2  ...
//! plane 0, column 0  [ 16 bits | 16 bits | 16 bits | ... ]
//! plane 0, column 1  [         |         |         |     ]
//!   ...
//! plane 2, column 5  [         |         |         |     ]
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `columns.rs` | the kernel's operations in this layout |
//! | `rack.rs`, `loose.rs` | boards stored in it, and the way to and from [`Board`](crate::puyo::Board) |
//! | `shelf.rs` | many boards in either form, as the pool reads and writes them |
//! | `tray.rs`, `squeeze.rs` | a rack that chosen lanes are appended to |
//! | `plan.rs` | what the caller wants to know, and of which boards |
//! | `pool.rs` | playing chains out, with the lanes kept full |
//! | `scores.rs` | what each of its steps scores |
//! | `feed.rs` | what goes into the pool: boards as they are, or with a few puyos more to set off a chain |
//! | `pairs.rs` | the same for boards with a pair placed |

mod columns;
mod feed;
mod loose;
mod pairs;
mod plan;
mod pool;
mod rack;
mod scores;
mod shelf;
mod squeeze;
mod tray;

#[cfg(test)]
pub(super) use columns::Columns;
pub(super) use feed::{TRIGGER_TICKETS, trigger_of};
pub(super) use loose::Loose;
pub(super) use pairs::MOST_PARENTS;
pub(crate) use plan::{Plan, Tally};
pub(crate) use pool::Pool;
pub(crate) use rack::{LANES, Rack};
pub(super) use shelf::Shelved;
pub(crate) use tray::Ended;
