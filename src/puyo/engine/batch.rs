//! Many boards at a time.

use std::borrow::Borrow;

use super::Backend;
use super::lanes::{Ended, LANES, Loose, Plan, Pool, Rack, Tally};
use crate::puyo::{Board, Outcome};

/// Any number of boards, simulated together. Results keep the boards' order.
///
/// ```
/// use popcheck::puyo::{Board, engine::Batch};
///
/// let boards: [Board; 2] = [Board::default(), "https://www.puyop.com/s/990".parse()?];
/// let mut batch: Batch = boards.iter().collect();
/// assert_eq!(batch.chains(), [0, 1]);
///
/// // A loop can reuse the batch and the results, and so allocate nothing.
/// let mut outcomes = Vec::new();
/// batch.clear();
/// batch.push(&boards[1]);
/// batch.outcomes_into(&mut outcomes);
/// assert_eq!(outcomes[0].score, 40);
///
/// batch.resolve();
/// assert_eq!(batch.boards().next(), Some(Board::default()));
/// # Ok::<(), popcheck::ReadError>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch {
    /// The lanes past the last board hold empty boards.
    pub(super) racks: Vec<Rack>,
    pub(super) len: usize,
    /// False only if no board has garbage.
    pub(super) has_garbage: bool,
    pub(super) backend: Backend,
}

/// The most boards that go through the pool at a time. Their places must fit in a lane.
const CHUNK: usize = 1 << u16::BITS;

impl Batch {
    /// An empty batch on a chosen back end.
    pub fn on(backend: Backend) -> Self {
        Self {
            backend,
            ..Self::default()
        }
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Removes every board, and keeps the memory for the next ones.
    pub fn clear(&mut self) {
        self.racks.clear();
        self.len = 0;
        self.has_garbage = false;
    }

    /// Adds a board at the end. For many, `extend` and `collect` are several times faster.
    #[inline]
    pub fn push(&mut self, board: &Board) {
        if self.len.is_multiple_of(LANES) {
            self.racks.push(Rack::EMPTY);
        }
        self.racks[self.len / LANES].set(self.len % LANES, board);
        self.has_garbage |= board.has_garbage();
        self.len += 1;
    }

    /// The boards as they stand, in order.
    #[inline]
    pub fn boards(&self) -> impl ExactSizeIterator<Item = Board> {
        let mut loose = Loose::default();
        let mut unpacked_rack = None;
        (0..self.len).map(move |place| {
            let rack = place / LANES;
            if unpacked_rack != Some(rack) {
                unpacked_rack = Some(rack);
                loose.unpack(self.backend, &self.racks[rack], 0);
            }
            loose.board(place % LANES)
        })
    }

    /// The board at `place`, from 0, if there is one. For all of them, [`boards`](Self::boards) is faster.
    pub fn get(&self, place: usize) -> Option<Board> {
        (place < self.len).then(|| self.racks[place / LANES].board(place % LANES))
    }

    /// The number of steps in each board's chain.
    pub fn chains(&self) -> Vec<u8> {
        let mut chains = Vec::new();
        self.chains_into(&mut chains);
        chains
    }

    /// Like [`chains`](Self::chains), but replaces the contents of `chains`.
    pub fn chains_into(&self, chains: &mut Vec<u8>) {
        self.play_into(Tally::Nothing, chains, |outcome| outcome.chains);
    }

    /// The length and the score of each board's chain.
    pub fn outcomes(&self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.outcomes_into(&mut outcomes);
        outcomes
    }

    /// Like [`outcomes`](Self::outcomes), but replaces the contents of `outcomes`.
    pub fn outcomes_into(&self, outcomes: &mut Vec<Outcome>) {
        self.play_into(Tally::Score, outcomes, |outcome| outcome);
    }

    /// Plays each board's chain to its end, and leaves the final boards in the batch.
    pub fn resolve(&mut self) -> Vec<Outcome> {
        let plan = Plan {
            tally: Tally::Score,
            keeps_boards: true,
            fewest_steps: 1,
            ..self.plan()
        };
        let mut all = vec![Outcome::default(); self.len];
        for (racks, outcomes) in self
            .racks
            .chunks_mut(CHUNK / LANES)
            .zip(all.chunks_mut(CHUNK))
        {
            let len = outcomes.len();
            // A board ends only after it has been read, so its place is free to be written.
            let mut write_back = |racks: &mut [Rack], ended: &mut Ended| {
                ended.put_back(racks);
                for (place, outcome) in ended.outcomes(0) {
                    outcomes[place] = outcome;
                }
                ended.len = 0;
            };
            Pool::with(plan, |pool| {
                let mut places = 0..len;
                while !places.is_empty() {
                    pool.add_boards(racks, &mut places);
                    pool.make_room(&mut |ended| write_back(racks, ended));
                }
                let rest = pool.finish(&mut |ended| write_back(racks, ended));
                write_back(racks, rest);
            });
        }
        all
    }

    /// Replaces `results` with what `keep` takes from each board's outcome.
    fn play_into<T: Clone + Default>(
        &self,
        tally: Tally,
        results: &mut Vec<T>,
        keep: impl Fn(Outcome) -> T,
    ) {
        // Boards that do not pop keep the default, and never enter the pool.
        let plan = Plan {
            tally,
            fewest_steps: 1,
            ..self.plan()
        };
        results.clear();
        results.resize(self.len, T::default());
        for (racks, results) in self
            .racks
            .chunks(CHUNK / LANES)
            .zip(results.chunks_mut(CHUNK))
        {
            let len = results.len();
            let mut drain = |ended: &mut Ended| {
                for (place, outcome) in ended.outcomes(0) {
                    results[place] = keep(outcome);
                }
                ended.len = 0;
            };
            Pool::with(plan, |pool| {
                let mut places = 0..len;
                while !places.is_empty() {
                    pool.add_boards(racks, &mut places);
                    pool.make_room(&mut drain);
                }
                let rest = pool.finish(&mut drain);
                drain(rest);
            });
        }
    }

    pub(super) fn plan(&self) -> Plan {
        Plan {
            backend: self.backend,
            has_garbage: self.has_garbage,
            ..Plan::default()
        }
    }

    /// Adds the boards of `ended` from `first` on.
    pub(super) fn append(&mut self, ended: &Ended, mut first: usize) {
        while first < ended.len && !self.len.is_multiple_of(LANES) {
            for plane in 0..3 {
                self.racks[self.len / LANES].copy_plane(
                    plane,
                    self.len % LANES,
                    &ended.rack,
                    first,
                );
            }
            self.len += 1;
            first += 1;
        }
        for start in (first..ended.len).step_by(LANES) {
            let (rack, _) = ended.rack_at(self.backend, start);
            self.racks.push(rack);
        }
        self.len += ended.len - first;
    }
}

impl Clone for Batch {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Keeps the memory that this batch has.
    fn clone_from(&mut self, other: &Self) {
        self.racks.clone_from(&other.racks);
        self.len = other.len;
        self.has_garbage = other.has_garbage;
        self.backend = other.backend;
    }
}

/// It takes boards and references to them alike.
impl<B: Borrow<Board>> Extend<B> for Batch {
    #[inline]
    fn extend<I: IntoIterator<Item = B>>(&mut self, boards: I) {
        let mut boards = boards.into_iter().fuse();
        let room_in_last_rack = self.len.next_multiple_of(LANES) - self.len;
        for board in boards.by_ref().take(room_in_last_rack) {
            self.push(board.borrow());
        }
        self.racks.reserve(boards.size_hint().0.div_ceil(LANES));
        let (len, has_garbage) = Rack::append_all(self.backend, boards, &mut self.racks);
        self.len += len;
        self.has_garbage |= has_garbage;
    }
}

impl<B: Borrow<Board>> FromIterator<B> for Batch {
    #[inline]
    fn from_iter<I: IntoIterator<Item = B>>(boards: I) -> Self {
        let mut batch = Self::default();
        batch.extend(boards);
        batch
    }
}
