//! Playing every board of a slice or of a batch, with the results in the boards' order.

use super::Backend;
use super::lanes::{Ended, Plan, Pool, Shelved, Tally};
use crate::puyo::{Board, Outcome};

/// The most boards that go through the pool at a time. Their places must fit in a lane.
const CHUNK: usize = 1 << u16::BITS;

/// The number of steps in each board's chain.
///
/// For boards that are played only once, this is faster than making a [`Batch`](super::Batch) of them.
///
/// ```
/// use popcheck::puyo::Board;
/// use popcheck::puyo::engine::{self, Backend};
///
/// let mut boards: [Board; 2] = [Board::default(), "https://www.puyop.com/s/990".parse()?];
/// assert_eq!(engine::chains(Backend::default(), &boards), [0, 1]);
///
/// let outcomes = engine::resolve(Backend::default(), &mut boards);
/// assert_eq!((outcomes[1].score, boards[1]), (40, Board::default()));
/// # Ok::<(), popcheck::ReadError>(())
/// ```
pub fn chains(backend: Backend, boards: &[Board]) -> Vec<u8> {
    // The pool looks out for garbage itself.
    let mut chains = vec![0; boards.len()];
    play(Plan::counting(backend), boards, &mut chains, |outcome| {
        outcome.chains
    });
    chains
}

/// Plays each board's chain to its end, and leaves the final board in its place. See [`chains`].
pub fn resolve(backend: Backend, boards: &mut [Board]) -> Vec<Outcome> {
    resolve_shelf(Plan::counting(backend), boards.len(), boards)
}

/// Sets each of `results` to what `keep` takes from its board's outcome. The results of boards that
/// do not pop stay as they are, for those never enter the pool.
pub(super) fn play<B: Shelved, T>(
    plan: Plan,
    shelf: &[B],
    results: &mut [T],
    keep: impl Fn(Outcome) -> T,
) {
    for (shelf, results) in shelf
        .chunks(CHUNK / B::BOARDS)
        .zip(results.chunks_mut(CHUNK))
    {
        let mut places = 0..results.len();
        let mut drain = |ended: &mut Ended| {
            for (place, outcome) in ended.outcomes(0) {
                results[place] = keep(outcome);
            }
            ended.len = 0;
        };
        Pool::with(plan, |pool| {
            while !places.is_empty() {
                pool.add_boards(shelf, &mut places);
                pool.make_room(&mut drain);
            }
            let rest = pool.finish(&mut drain);
            drain(rest);
        });
    }
}

/// Like [`resolve`], for the `len` boards of any `shelf`.
pub(super) fn resolve_shelf<B: Shelved>(plan: Plan, len: usize, shelf: &mut [B]) -> Vec<Outcome> {
    let plan = Plan {
        tally: Tally::Score,
        keeps_boards: true,
        ..plan
    };
    let mut all = vec![Outcome::default(); len];
    for (shelf, outcomes) in shelf
        .chunks_mut(CHUNK / B::BOARDS)
        .zip(all.chunks_mut(CHUNK))
    {
        let mut places = 0..outcomes.len();
        // A board ends only after it has been read, so its place is free to be written.
        let mut write_back = |shelf: &mut [B], ended: &mut Ended| {
            B::put_back(plan.backend, ended, shelf);
            for (place, outcome) in ended.outcomes(0) {
                outcomes[place] = outcome;
            }
            ended.len = 0;
        };
        Pool::with(plan, |pool| {
            while !places.is_empty() {
                pool.add_boards(shelf, &mut places);
                pool.make_room(&mut |ended| write_back(shelf, ended));
            }
            let rest = pool.finish(&mut |ended| write_back(shelf, ended));
            write_back(shelf, rest);
        });
    }
    all
}
