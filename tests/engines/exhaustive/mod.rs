//! Checks that try every input of a small part.

mod gravity;
mod interleavings;
mod small_puzzles;
