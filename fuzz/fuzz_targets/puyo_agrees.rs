//! The Puyo engine equals the reference, on every back end.
#![no_main]

libfuzzer_sys::fuzz_target!(|board: popcheck::puyo::Board| popcheck_fuzz::puyo_agrees(&board));
