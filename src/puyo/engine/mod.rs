//! The fast simulator: [`Field`] for one board, [`Batch`] for many.
//!
//! Both keep a board as three bit planes and run the same pop kernel, on the best instructions
//! that the CPU has.

mod backend;
mod batch;
mod columns;
mod field;
mod gravity;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod pext;
mod pool;
mod registers;
mod score;
mod squeeze;
mod words;

pub use backend::Backend;
pub use batch::Batch;
pub use field::{DropError, Field};
