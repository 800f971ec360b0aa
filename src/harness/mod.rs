//! Checking one solver against another, written once for both games.
//!
//! To test your own solver from Rust, hand it to [`check_puyo`] or [`check_mayan`]. For more control,
//! run a [`Campaign`]. The cargo features `proptest` and `arbitrary` offer the same generators to
//! your own property tests and fuzz targets.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod campaign;
mod check;
mod game;
mod mayan;
mod puyo;
mod shrink;
#[cfg(feature = "proptest")]
mod strategy;
mod stress;
mod verify;

pub use campaign::{Campaign, Shard, ShardError};
pub use check::{check_mayan, check_puyo};
pub use game::{Disagreement, Game, Reached, Scope};
pub use mayan::MayanGame;
pub use puyo::PuyoGame;
pub use shrink::shrink;
#[cfg(feature = "proptest")]
pub use strategy::cases;
pub use stress::{Ending, Failure, Run, Stress, Verdict};
pub use verify::{Reach, Verification};
