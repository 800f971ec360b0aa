//! An entry of the Mayan table, under every order in which threads can see each other's accesses.

#[path = "../../../src/mayan/engine/entry.rs"]
mod entry;

use std::sync::Arc;

use entry::{Entry, Lengths};
use loom::sync::atomic;
use loom::thread::{self, JoinHandle};

/// All boards share their first plane, so only the count of writes can show a torn entry.
fn board(number: Lengths) -> [u64; 4] {
    [7, number.into(), number.into(), number.into()]
}

/// An entry that holds board 1. Each board's failures are its number.
fn new_entry() -> Arc<Entry> {
    let entry = Entry::default();
    entry.write(board(1), 1, false);
    Arc::new(entry)
}

fn start_writing(entry: &Arc<Entry>, number: Lengths) -> JoinHandle<()> {
    let entry = Arc::clone(entry);
    thread::spawn(move || entry.write(board(number), number, true))
}

/// The number of the entry's board, unless the reading is torn. It must be one whole board.
fn read(entry: &Entry) -> Option<Lengths> {
    let reading = entry.read();
    if reading.torn != 0 {
        return None;
    }
    assert_eq!(reading.planes, board(reading.failures));
    Some(reading.failures)
}

#[test]
fn a_reader_of_the_mayan_table_never_gets_parts_of_two_boards() {
    loom::model(|| {
        let entry = new_entry();
        let writer = start_writing(&entry, 2);
        let shared = Arc::clone(&entry);
        let reader = thread::spawn(move || read(&shared));
        writer.join().unwrap();
        reader.join().unwrap();
        assert_eq!(read(&entry), Some(2));
    });
}

#[test]
fn two_writers_of_the_mayan_table_leave_one_whole_board() {
    loom::model(|| {
        let entry = new_entry();
        let writers = [start_writing(&entry, 2), start_writing(&entry, 3)];
        for writer in writers {
            writer.join().unwrap();
        }
        assert!(matches!(read(&entry), Some(2 | 3)));
    });
}
