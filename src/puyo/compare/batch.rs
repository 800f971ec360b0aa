//! A whole batch, and a slice of the same boards, against the reference, for the price of one board.
//!
//! A batch goes wrong where lanes differ, so it needs many different boards with known results.
//! One chain has them: the board after each step sets off the rest of that chain, and a mirror
//! image scores alike. The setup says how many boards there are, and how they are mixed.

use super::Chain;
use crate::harness::{Coverage, Dice, Disagreement, Setup};
use crate::puyo::board::lane;
use crate::puyo::engine::{self, Backend, Batch};
use crate::puyo::{Board, Outcome, WIDTH, reference};

/// A board, and what the reference makes of it.
#[derive(Clone, Copy, Default)]
struct Known {
    board: Board,
    outcome: Outcome,
    last: Board,
}

pub struct Lineup {
    /// The case's own board comes first, and the empty board last.
    known: Vec<Known>,
    /// Which of those stands in each place of the batch.
    places: Vec<u8>,
    /// Whether the batch has held other boards before.
    is_reused: bool,
}

impl Lineup {
    pub fn new(chain: &Chain, setup: &Setup) -> Self {
        let known = relatives(chain);
        let len: usize = setup.get("batch").unwrap_or(600);
        let mix: String = setup.get("mix").unwrap_or_default();
        let mut dice = Dice::seeded(setup.get("shuffle").unwrap_or(0), 0);
        let empty = known.len() - 1;
        let place = |place: usize| {
            let is_at_an_end = place < 3 || place + 3 >= len;
            let relative = match mix.as_str() {
                // So many boards are quick only if most are quiet. It is the ends that matter.
                _ if len > 10_000 && (100..len - 100).contains(&place) => empty,
                "same" => 0,
                "sparse" if !is_at_an_end && !dice.one_in(16) => empty,
                "first" if place >= 3 => empty,
                "last" if place + 3 < len => empty,
                "first" | "last" => 0,
                _ => dice.below(known.len()),
            };
            relative as u8
        };
        Self {
            places: (0..len).map(place).collect(),
            is_reused: setup.get("reuse").unwrap_or(true),
            known,
        }
    }

    pub fn note(&self, coverage: &mut Coverage) {
        let len = self.places.len();
        coverage.edge("batch: several vectors", len > 32);
        coverage.edge("batch: more than a pool", len > 512);
        coverage.edge("batch: over 65,536 boards", len > 1 << 16);
        coverage.edge("batch: reused", self.is_reused);
    }

    pub fn compare(&self, backend: Backend) -> Result<(), Disagreement> {
        self.compare_batch(backend)?;
        self.compare_slice(backend)
    }

    fn compare_slice(&self, backend: Backend) -> Result<(), Disagreement> {
        let mut boards: Vec<Board> = self.all().map(|known| known.board).collect();
        let chains = engine::chains(backend, &boards);
        self.compare_each("a slice's chain count", backend, &chains, |known| {
            known.outcome.chains
        })?;
        let outcomes = engine::resolve(backend, &mut boards);
        self.compare_each("a slice's outcome", backend, &outcomes, |known| {
            known.outcome
        })?;
        self.compare_each("a slice's final board", backend, &boards, |known| {
            known.last
        })
    }

    fn compare_batch(&self, backend: Backend) -> Result<(), Disagreement> {
        let mut batch = Batch::on(backend);
        let mut chains = Vec::new();
        let mut outcomes = Vec::new();
        if self.is_reused {
            batch.extend([&self.known[0].board; 35]);
            batch.chains_into(&mut chains);
            batch.outcomes_into(&mut outcomes);
            batch.clear();
        }
        // The first few go in one by one, so that the rest start within a rack.
        let pushed = if self.is_reused {
            self.places.len() % 3
        } else {
            0
        };
        for known in self.all().take(pushed) {
            batch.push(&known.board);
        }
        batch.extend(self.all().skip(pushed).map(|known| &known.board));
        batch.chains_into(&mut chains);
        batch.outcomes_into(&mut outcomes);
        self.compare_each("a batch's chain count", backend, &chains, |known| {
            known.outcome.chains
        })?;
        self.compare_each("a batch's outcome", backend, &outcomes, |known| {
            known.outcome
        })?;
        self.compare_each(
            "a batch's resolved outcome",
            backend,
            &batch.resolve(),
            |known| known.outcome,
        )?;
        let boards: Vec<Board> = batch.boards().collect();
        self.compare_each("a batch's final board", backend, &boards, |known| {
            known.last
        })
    }

    fn all(&self) -> impl Iterator<Item = &Known> {
        self.places
            .iter()
            .map(|&relative| &self.known[usize::from(relative)])
    }

    fn compare_each<T: PartialEq + std::fmt::Debug>(
        &self,
        what: &str,
        backend: Backend,
        results: &[T],
        expected: impl Fn(&Known) -> T,
    ) -> Result<(), Disagreement> {
        let len = self.places.len();
        let name = backend.name();
        Disagreement::unless_equal(
            format_args!("the number of results on {name}"),
            len,
            results.len(),
        )?;
        for (place, (known, result)) in self.all().zip(results).enumerate() {
            if expected(known) != *result {
                let what = format!("{what} in place {place} of {len} on {name}");
                return Disagreement::unless_equal(what, &expected(known), result);
            }
        }
        Ok(())
    }
}

/// The board before each step and at the end, their mirror images, and the empty board.
fn relatives(chain: &Chain) -> Vec<Known> {
    let mut relatives = Vec::new();
    for skipped in 0..=chain.rounds.len() {
        let outcome = reference::outcome(&chain.rounds[skipped..]);
        let board = *chain.after(skipped);
        let last = *chain.last();
        relatives.push(Known {
            board,
            outcome,
            last,
        });
        let board = mirrored(&board);
        let last = mirrored(&last);
        relatives.push(Known {
            board,
            outcome,
            last,
        });
    }
    relatives.push(Known::default());
    relatives
}

fn mirrored(board: &Board) -> Board {
    let mut planes = board.planes;
    for plane in &mut planes {
        for x in 0..WIDTH / 2 {
            plane.swap(lane(x), lane(WIDTH - 1 - x));
        }
    }
    Board { planes }
}
