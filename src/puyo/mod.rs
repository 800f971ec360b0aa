//! Puyo Puyo: how many steps does a board's chain have, and what does it score?
//!
//! ```
//! use popcheck::puyo::{Board, engine::Field, reference};
//!
//! let board = Board::from_rows("...RG. ..RRG. ..BBG. ..BBRG")?;
//! assert_eq!(Field::from(&board).chains(), 3);
//! assert_eq!(reference::steps(&board).len(), 3);
//! # Ok::<(), popcheck::ReadError>(())
//! ```

mod board;
mod cells;
mod chain;
mod compare;
pub(crate) mod draw;
pub mod engine;
pub(crate) mod game;
pub(crate) mod generate;
mod judge;
mod pair;
pub mod reference;
pub(crate) mod text;

pub(crate) use board::GROUP;
pub use board::{Board, BytesError, Floating, Grid, HEIGHT, Puyo, Rules, VISIBLE, WIDTH};
pub use cells::Cells;
pub use chain::{Outcome, Step};
pub use game::PuyoGame;
pub use judge::{PuyoJudge, check_puyo, check_tsu};
pub use pair::{Pair, PairError, Placement, PlacementError, Placements, Side, Trigger};
pub use text::{Format, LinkError, Remedy, TextError, is_link, read};
