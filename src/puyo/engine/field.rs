//! One board at a time.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd, dispatch};

use super::kernel::{self, Links};
use super::lanes::{Ended, LANES, Plan, Pool, Tally, trigger_of};
use super::reach::{Reach, START, TallColumns};
use super::registers::{Registers, Vector};
use super::{Backend, score};
use crate::puyo::board::{COLUMNS, lowest_free, row_bit};
use crate::puyo::{
    Board, Cells, HEIGHT, Outcome, Pair, Placement, Placements, Puyo, Step, Trigger, VISIBLE, WIDTH,
};

/// One board, ready to simulate. It is `Copy` and never allocates, so a search can keep one a node.
/// Two fields are equal if their boards are.
///
/// ```
/// use popcheck::puyo::{Outcome, Puyo, engine::Field};
///
/// let mut field = Field::default();
/// for x in 0..4 {
///     field.drop_puyo(x, Puyo::Red)?;
/// }
/// assert_eq!(field.chains(), 1);
/// assert_eq!(field.resolve(), Outcome { chains: 1, score: 40 });
/// assert_eq!(field.board().height(0), 0);
/// # Ok::<(), popcheck::puyo::engine::DropError>(())
/// ```
///
/// A turn of the game is [`place`](Self::place), [`resolve`](Self::resolve) and then
/// [`is_dead`](Self::is_dead):
///
/// ```
/// use popcheck::puyo::{Pair, Puyo, engine::Field};
///
/// let pair = Pair::new(Puyo::Red, Puyo::Green)?;
/// let mut field = Field::default();
/// for placement in field.placements(pair) {
///     let mut child = field;
///     child.place(pair, placement)?;
///     assert_eq!(child.resolve().chains, 0);
///     assert!(!child.is_dead());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    board: Board,
    backend: Backend,
}

/// Why a puyo could not be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DropError {
    /// Columns run from 0 to 5.
    #[error("there is no such column")]
    NoSuchColumn,
    /// The column holds 13 puyos.
    #[error("the column is full")]
    ColumnFull,
}

/// A placement that a pair cannot get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a pair cannot get to {0}")]
pub struct Unreachable(pub Placement);

impl From<&Board> for Field {
    #[inline]
    fn from(board: &Board) -> Self {
        Self::on(Backend::default(), board)
    }
}

impl PartialEq for Field {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Field {}

impl Hash for Field {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl Field {
    /// Like `Field::from`, on a chosen back end.
    #[inline]
    pub fn on(backend: Backend, board: &Board) -> Self {
        Self {
            board: *board,
            backend,
        }
    }

    /// The board as it stands.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Puts another board in its place.
    #[inline]
    pub(crate) fn set_board(&mut self, board: Board) {
        self.board = board;
    }

    /// The number of puyos of each of [`Puyo::COLORS`].
    #[inline]
    pub(crate) fn color_counts(&self) -> [usize; Puyo::COLORS.len()] {
        let mut counts = [0; Puyo::COLORS.len()];
        dispatch!(self.backend.level(), simd => {
            let planes = Vector(simd).load_all(&self.board);
            for (count, &color) in counts.iter_mut().zip(&Puyo::COLORS) {
                *count = Vector::words(kernel::holding(planes, color)).len() as usize;
            }
        });
        counts
    }

    /// Puts `puyo` on top of column `x`, counted from 0. Nothing pops until you ask.
    ///
    /// # Errors
    ///
    /// If there is no room, the field stays as it was.
    #[inline]
    pub fn drop_puyo(&mut self, x: usize, puyo: Puyo) -> Result<(), DropError> {
        match self.board.height(x) {
            _ if x >= WIDTH => return Err(DropError::NoSuchColumn),
            HEIGHT => return Err(DropError::ColumnFull),
            _ => self.drop_or_lose(x, puyo),
        }
        Ok(())
    }

    /// Drops so much garbage: whole rows, and the rest in the columns from the left. What has no
    /// room vanishes. The game picks those last columns at random, and for that there is
    /// [`drop_puyo`](Self::drop_puyo).
    pub fn drop_garbage(&mut self, count: usize) {
        for x in (0..WIDTH).cycle().take(count.min(WIDTH * HEIGHT)) {
            self.drop_or_lose(x, Puyo::Garbage);
        }
    }

    /// The placements that `pair` can get to from column 3, past the tall columns.
    #[inline]
    pub fn placements(&self, pair: Pair) -> Placements {
        if !self.has_a_wall() {
            return pair.placements();
        }
        let reach = reach_of(&self.board);
        let mut placements = Placements::default();
        for placement in pair
            .placements()
            .filter(|&placement| reach.allows(placement) != 0)
        {
            placements.insert(placement);
        }
        placements
    }

    /// Puts `pair` down. Each puyo falls by itself, and one that would rest in row 14 vanishes.
    /// Nothing pops until you ask.
    ///
    /// # Errors
    ///
    /// If the pair cannot get there, the field stays as it was.
    #[inline]
    pub fn place(&mut self, pair: Pair, placement: Placement) -> Result<(), Unreachable> {
        if self.has_a_wall() && reach_of(&self.board).allows(placement) == 0 {
            return Err(Unreachable(placement));
        }
        for (x, puyo) in placement.drops(pair) {
            self.drop_or_lose(x, puyo);
        }
        Ok(())
    }

    /// Whether column 3 has a puyo in row 12. That ends the game, once the chain is over.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.board.height(START) >= VISIBLE
    }

    /// Every chain that one to three more puyos of a color in a column would set off, each with the
    /// fewest that do. They stay within rows 1 to 12, in a column that a pair can get to. The
    /// chains come in no particular order. All five colors are tried, but a color that is not on the
    /// board sets nothing off. Resolve the board first: if it pops as it is, every drop is a trigger.
    ///
    /// A thread's first call allocates some memory for the later ones.
    ///
    /// ```
    /// use popcheck::puyo::{Board, engine::Field};
    ///
    /// let board: Board = "https://www.puyop.com/s/900".parse()?; // RR....
    /// let mut triggers: Vec<_> = Field::from(&board).triggers().collect();
    /// triggers.sort_by_key(|&(trigger, _)| trigger);
    /// assert!(triggers.iter().map(|(trigger, _)| trigger.column).eq([0, 1, 2]));
    /// assert!(triggers.iter().all(|(trigger, chain)| trigger.puyos == 2 && chain.score == 40));
    /// # Ok::<(), popcheck::ReadError>(())
    /// ```
    pub fn triggers(&self) -> impl Iterator<Item = (Trigger, Outcome)> + use<> {
        let plan = Plan {
            has_garbage: self.board.has_garbage(),
            tally: Tally::Score,
            ..Plan::counting(self.backend)
        };
        let mut triggers = ArrayVec::<_, LANES>::new();
        let mut drain = |_: &mut Ended| unreachable!("one board's triggers fit in the pool");
        Pool::with(plan, |pool| {
            pool.add_triggers(&self.board, 0, &mut drain);
            for (ticket, outcome) in pool.finish(&mut drain).outcomes(0) {
                triggers.push((trigger_of(ticket), outcome));
            }
        });
        triggers.into_iter()
    }

    /// The number of steps in the chain that this board sets off.
    #[inline(always)]
    pub fn chains(&self) -> u8 {
        self.play::<false, _>(Whole, |played| played.outcome.chains)
    }

    /// The length and the score of the chain that this board sets off.
    #[inline(always)]
    pub fn outcome(&self) -> Outcome {
        self.play::<true, _>(Whole, |played| played.outcome)
    }

    /// Plays the chain to its end, and leaves the final board in the field.
    #[inline]
    pub fn resolve(&mut self) -> Outcome {
        match self.advance(Whole) {
            Some(played) => played.outcome,
            None => Outcome::default(),
        }
    }

    /// The chain, step by step.
    pub fn steps(mut self) -> impl Iterator<Item = Step> {
        (0..).map_while(move |earlier| {
            let played = self.advance(StepAfter(earlier))?;
            Some(Step {
                popped: played.popped,
                score: played.outcome.score,
                after: played.after,
            })
        })
    }

    /// Whether any column is high enough to stand in a pair's way.
    #[inline]
    fn has_a_wall(&self) -> bool {
        const ROW_12: Cells = Cells([row_bit(VISIBLE - 1); 8]);
        !(self.board.occupied() & ROW_12).is_empty()
    }

    /// Works on whole planes. Writing one column's 16 bits would stall the next vector load.
    #[inline]
    fn drop_or_lose(&mut self, x: usize, puyo: Puyo) {
        dispatch!(Level::baseline(), simd => {
            let planes = Vector(simd).load_all(&self.board);
            let [a, b, c] = planes;
            let cell = lowest_free(a | b | c) & Vector(simd).load(COLUMNS[x]);
            for (bit, plane) in self.board.planes.iter_mut().enumerate() {
                *plane = *(planes[bit] | cell & puyo.in_plane(bit));
            }
        });
    }

    #[inline]
    fn advance(&mut self, stretch: impl Stretch) -> Option<Played> {
        let played = self.play::<true, _>(stretch, Some)?;
        self.board = played.after;
        Some(played)
    }

    /// The `report` on a `stretch` of the chain, or the default if nothing pops.
    #[inline(always)]
    fn play<const SCORED: bool, T: Default>(
        &self,
        stretch: impl Stretch,
        report: impl FnOnce(Played) -> T,
    ) -> T {
        dispatch!(self.backend.level(), simd => {
            // Most boards in a search are quiet, and a vector is the quickest way to see that.
            let sparks = Links::new(Vector(simd).load_all(&self.board)).sparks();
            if Vector::any(sparks) {
                self.play_out::<SCORED, _, _>(simd, stretch, report)
            } else {
                T::default()
            }
        })
    }

    /// Out of line, so that a quiet board does not pay to save the registers that this needs.
    #[inline(never)]
    fn play_out<const SCORED: bool, S: Simd, T>(
        &self,
        simd: S,
        stretch: impl Stretch,
        report: impl FnOnce(Played) -> T,
    ) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.backend.allows_pext()
            && let Some(pext) = super::pext::Pext::if_fast(simd)
        {
            return simd.vectorize(
                #[inline(always)]
                move || report(play_in::<SCORED, _>(pext, &self.board, stretch)),
            );
        }
        simd.vectorize(
            #[inline(always)]
            move || report(play_in::<SCORED, _>(Vector(simd), &self.board, stretch)),
        )
    }
}

/// Where a pair can go on `board`, which is board 0 of the result.
#[inline]
pub(super) fn reach_of(board: &Board) -> Reach {
    let heights = board.heights();
    let at_least = |least| heights.map(|height| u64::from(height >= least));
    Reach::new(
        1,
        &TallColumns {
            eleven: at_least(11),
            twelve: at_least(12),
            thirteen: at_least(13),
        },
    )
}

/// Which steps of a chain to play. It is a type, so that a whole chain pays nothing for the choice.
/// It is not `Copy`, or `dispatch!` would capture it by reference, through the stack.
trait Stretch {
    /// Whether it ends after one step, though the chain may go on.
    fn is_one_step(&self) -> bool;
    /// The steps before the first.
    fn earlier(&self) -> u8;
}

struct Whole;

impl Stretch for Whole {
    #[inline(always)]
    fn is_one_step(&self) -> bool {
        false
    }

    #[inline(always)]
    fn earlier(&self) -> u8 {
        0
    }
}

/// The one step that follows so many others.
struct StepAfter(u8);

impl Stretch for StepAfter {
    #[inline(always)]
    fn is_one_step(&self) -> bool {
        true
    }

    #[inline(always)]
    fn earlier(&self) -> u8 {
        self.0
    }
}

struct Played {
    outcome: Outcome,
    /// What its last step removed.
    popped: Cells,
    after: Board,
}

/// Plays a `stretch` on a `board` on which something pops.
#[inline(always)]
fn play_in<const SCORED: bool, R: Registers>(
    registers: R,
    board: &Board,
    stretch: impl Stretch,
) -> Played {
    let has_garbage = board.has_garbage();
    let mut planes = registers.load_all(board);
    let mut popping = Links::new(planes).popping();
    let mut outcome = Outcome::default();
    loop {
        let before = planes;
        let gone = if has_garbage {
            kernel::with_garbage(before, popping)
        } else {
            popping
        };
        planes = registers.fall(before, gone);
        if SCORED {
            let earlier = u32::from(stretch.earlier() + outcome.chains);
            outcome.score +=
                score::UNIT * score::of_step(R::all_words(before), R::words(popping), earlier);
        }
        outcome.chains += 1;

        let links = Links::new(planes);
        if !R::any(links.sparks()) || stretch.is_one_step() {
            return Played {
                outcome,
                popped: Cells(R::words(gone).into()),
                after: Board {
                    planes: R::all_words(planes).map(Into::into),
                },
            };
        }
        popping = links.popping();
    }
}
