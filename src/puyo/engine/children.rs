//! The boards that one move makes of a batch.

use super::Batch;
use super::lanes::{Ended, LANES, MOST_PARENTS, Plan, Pool, TRIGGER_TICKETS, Tally, trigger_of};
use crate::puyo::{Board, Outcome, Pair, Placement, Trigger};

/// What [`Batch::expand`] or [`Batch::triggers`] found. Reuse one, and a search allocates nothing.
///
/// `Move` is [`Placement`] or [`Trigger`]. The children come in no particular order, but
/// [`list`](Self::list) and [`batch`](Self::batch) have the same one.
#[derive(Clone, Debug)]
pub struct Children<Move> {
    list: Vec<Child<Move>>,
    batch: Batch,
}

/// How one board came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Child<Move> {
    /// The place of the board that it came from, in the batch that was expanded.
    pub parent: usize,
    /// What was played on that board.
    pub played: Move,
    /// The chain that this set off.
    pub outcome: Outcome,
}

impl<Move> Default for Children<Move> {
    fn default() -> Self {
        Self {
            list: Vec::new(),
            batch: Batch::default(),
        }
    }
}

impl<Move> Children<Move> {
    /// How each board came about.
    pub fn list(&self) -> &[Child<Move>] {
        &self.list
    }

    /// The boards, once their chains are over. It can be expanded in turn.
    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Each child with its board.
    pub fn iter(&self) -> impl Iterator<Item = (&Child<Move>, Board)> {
        self.list.iter().zip(self.batch.boards())
    }

    fn start(&mut self, parents: &Batch) {
        self.list.clear();
        self.batch.clear();
        self.batch.backend = parents.backend;
        self.batch.has_garbage = parents.has_garbage;
    }

    /// Takes as many boards from `ended` as make whole racks. `read` tells what a ticket means.
    fn take_racks(&mut self, ended: &mut Ended, read: impl Fn(usize) -> (usize, Move)) {
        self.take_from((self.batch.len + ended.len) % LANES, ended, read);
    }

    fn take_from(
        &mut self,
        first: usize,
        ended: &mut Ended,
        read: impl Fn(usize) -> (usize, Move),
    ) {
        self.list
            .extend(ended.outcomes(first).map(|(ticket, outcome)| {
                let (parent, played) = read(ticket);
                Child {
                    parent,
                    played,
                    outcome,
                }
            }));
        self.batch.append(ended, first);
        ended.len = first;
    }
}

impl Batch {
    /// Plays every placement of `pair` that can be reached on every board, and each one's chain.
    /// Replaces `children` with those that survive: see [`Field::is_dead`](super::Field::is_dead).
    pub fn expand(&self, pair: Pair, children: &mut Children<Placement>) {
        const RACKS: usize = MOST_PARENTS / LANES;
        let plan = Plan {
            fewest_steps: 0,
            must_survive: true,
            ..self.plan_for_children()
        };
        children.start(self);
        Pool::with(plan, |pool| {
            for (first_parent, racks) in (0..).step_by(RACKS * LANES).zip(self.racks.chunks(RACKS))
            {
                let read = |ticket: usize| {
                    let parent = first_parent + ticket / Placement::COUNT;
                    (parent, Placement::at(ticket % Placement::COUNT))
                };
                let mut drain = |ended: &mut Ended| children.take_racks(ended, read);
                pool.add_all_children(racks, self.len - first_parent, pair, &mut drain);
                let rest = pool.finish(&mut drain);
                children.take_from(0, rest, read);
            }
        });
    }

    /// Replaces `children` with every chain that one to three more puyos would set off, on every
    /// board. See [`Field::triggers`](super::Field::triggers).
    ///
    /// ```
    /// use popcheck::puyo::engine::{Batch, Children};
    /// use popcheck::puyo::Board;
    ///
    /// let boards: [Board; 2] = [Board::default(), "https://www.puyop.com/s/900".parse()?];
    /// let batch: Batch = boards.iter().collect();
    /// let mut triggers = Children::default();
    /// batch.triggers(&mut triggers);
    ///
    /// // Rate each board by the best chain that waits on it.
    /// let mut best = vec![0; batch.len()];
    /// for trigger in triggers.list() {
    ///     best[trigger.parent] = best[trigger.parent].max(trigger.outcome.score);
    /// }
    /// assert_eq!(best, [0, 40]);
    ///
    /// // A beam goes on with the boards that rate well.
    /// let rated = batch.boards().zip(best);
    /// let beam: Batch = rated.filter(|&(_, score)| score > 0).map(|(board, _)| board).collect();
    /// assert_eq!(beam.len(), 1);
    /// # Ok::<(), popcheck::ReadError>(())
    /// ```
    pub fn triggers(&self, children: &mut Children<Trigger>) {
        const RACKS: usize = (1 << u16::BITS) / TRIGGER_TICKETS / LANES;
        let plan = self.plan_for_children();
        children.start(self);
        let mut boards = self.boards();
        Pool::with(plan, |pool| {
            for first_parent in (0..self.len).step_by(RACKS * LANES) {
                let read = |ticket: usize| {
                    let parent = first_parent + ticket / TRIGGER_TICKETS;
                    (parent, trigger_of(ticket % TRIGGER_TICKETS))
                };
                let mut drain = |ended: &mut Ended| children.take_racks(ended, read);
                for (parent, board) in (0..RACKS * LANES).zip(&mut boards) {
                    pool.add_triggers(&board, (parent * TRIGGER_TICKETS) as u16, &mut drain);
                }
                let rest = pool.finish(&mut drain);
                children.take_from(0, rest, read);
            }
        });
    }

    fn plan_for_children(&self) -> Plan {
        Plan {
            tally: Tally::Score,
            keeps_boards: true,
            ..self.plan()
        }
    }
}
