//! Many boards at once: one in each lane of a vector.
//!
//! vectors, and holds 32 boards with AVX-512, 16 with AVX2 and 8 elsewhere.
//!
//! ```text
//!                      board 0   board 1   board 2  ...
//!   ...
//! ```
//!
//! | File | Job |
//! |---|---|
//! | `columns.rs` | the kernel's operations in this layout |
//! | `rack.rs`, `loose.rs` | boards stored in it, and the way to and from [`Board`](crate::puyo::Board) |
//! | `tray.rs`, `squeeze.rs` | a rack that chosen lanes are appended to |
//! | `pool.rs` | playing chains out, with the lanes kept full |
//! | `feed.rs` | what goes into the pool: boards as they are, or with a few puyos more to set off a chain |

mod columns;
mod feed;
mod loose;
mod pool;
mod rack;
mod squeeze;
mod tray;

#[cfg(test)]
pub(super) use columns::Columns;
pub(super) use feed::{TRIGGER_TICKETS, trigger_of};
pub(super) use loose::Loose;
pub(crate) use pool::{Plan, Pool, Tally};
pub(crate) use rack::{LANES, Rack};
pub(crate) use tray::Ended;
