//! The Mayan engine equals the reference, under both swap rules.
#![no_main]

libfuzzer_sys::fuzz_target!(|puzzle: popcheck::mayan::Puzzle| popcheck_fuzz::mayan_agrees(&puzzle));
