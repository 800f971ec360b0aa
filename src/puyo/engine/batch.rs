//! Many boards at a time.

use std::borrow::Borrow;

use super::lanes::{Ended, LANES, Loose, Plan, Rack, Tally};
use super::{Backend, whole};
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
        whole::resolve_shelf(self.plan(), self.len, &mut self.racks)
    }

    /// Replaces `results` with what `keep` takes from each board's outcome.
    fn play_into<T: Clone + Default>(
        &self,
        tally: Tally,
        results: &mut Vec<T>,
        keep: impl Fn(Outcome) -> T,
    ) {
        let plan = Plan {
            tally,
            ..self.plan()
        };
        results.clear();
        results.resize(self.len, T::default());
        whole::play(plan, &self.racks, results, keep);
    }

    /// The plan for the steps of every chain, which the other plans start from.
    pub(super) fn plan(&self) -> Plan {
        Plan {
            has_garbage: self.has_garbage,
            ..Plan::counting(self.backend)
        }
    }

    /// Adds the boards of `ended` from `first` on.
    pub(super) fn append(&mut self, ended: &Ended, mut first: usize) {
        while first < ended.len && !self.len.is_multiple_of(LANES) {
            let board = ended.rack.board(first);
            self.racks[self.len / LANES].set(self.len % LANES, &board);
            self.len += 1;
            first += 1;
        }
        ended.append_to(self.backend, first, &mut self.racks);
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
