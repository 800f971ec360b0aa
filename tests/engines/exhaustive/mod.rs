//! Checks that try every input of a small part.

mod bound;
mod gravity;
mod small_puzzles;
