//! The engine against its oracles, on one puzzle and in one setup.
//!
//! | Oracle | Used | Sees |
//! |---|---|---|
//! | the reference | on every single move, and where its search is small | all |
//! | the [`Audit`] | where the setup's effort is enough | all: the first solution, the count, and the smaller puzzles that it met |
//! | the engine in its plainest setup | always | what threads and eviction break |
//! | a replay by the reference | on any solution | a false solution |
//! | a detour | on any solution | a lost solution, at any size and depth |

use std::num::NonZeroUsize;

use super::audit::Audit;
use super::engine::{Answer, Position, Solver, Tuning};
use super::{
    Board, Direction, EqualSwaps, HEIGHT, MAX_MOVES, Move, Puzzle, WIDTH, answer_text, draw,
    generate, reference,
};
use crate::Backend;
use crate::Stopped;
use crate::film::Film;
use crate::harness::{Dice, Disagreement, Setup};

/// Compares every move from the columns that `setup` asks for, those off the board included.
pub(super) fn compare_moves(board: &Board, setup: &Setup) -> Result<(), Disagreement> {
    for swaps in [EqualSwaps::Allow, EqualSwaps::Skip] {
        let listed = Position::from(board).moves(swaps).collect();
        Disagreement::unless_equal(
            "the list of moves",
            reference::moves(board.grid(), swaps),
            listed,
        )?;
    }
    let only = setup.get::<usize>("column");
    for x in (0..=WIDTH).filter(|&x| only.is_none_or(|only| only == x)) {
        for y in 0..=HEIGHT {
            for direction in [Direction::Right, Direction::Left] {
                compare_move(board, Move { x, y, direction })?;
            }
        }
    }
    Ok(())
}

fn compare_move(board: &Board, drag: Move) -> Result<(), Disagreement> {
    let position = Position::from(board);
    let mut clears = Vec::new();
    let reference = reference::play_watched(board, drag, |grid, marks| {
        let cells = (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        clears.push((
            *grid,
            cells.filter(|&(x, y)| marks[x][y]).collect::<Vec<_>>(),
        ));
    });
    let engine = position.play(drag).ok().map(|after| after.board());
    let what = format_args!("whether {drag} is legal");
    Disagreement::unless_equal(what, reference.is_some(), engine.is_some())?;
    let (Some(reference), Some(engine)) = (reference, engine) else {
        return Ok(());
    };
    if reference != engine {
        let frames = [
            draw::moving("before", board, Some(drag)),
            draw::moving("reference", &reference, None),
            draw::moving("engine", &engine, None),
        ];
        let summary = format!("the board after the move {drag} differs");
        return Err(Disagreement::new(summary).drawn(Film::new(draw::LOOK, frames)));
    }
    let cascade = position.cascade(drag).into_iter().flatten();
    let cascade = cascade.map(|clear| (clear.grid(), clear.vanishing().collect()));
    Disagreement::unless_equal(
        format_args!("the cascade after {drag}"),
        clears,
        cascade.collect(),
    )
}

/// The back end that `setup` asks for, or the fastest.
pub(super) fn backend(setup: &Setup) -> Backend {
    let mut backends = Backend::available();
    backends
        .find(|backend| setup.allows("backend", backend.name()))
        .unwrap_or_default()
}

/// What came of checking one puzzle under one swap rule.
#[derive(Default)]
pub(super) struct Checked {
    /// The engine's answer in the setup, if it finished.
    pub answer: Option<Answer>,
    pub by_reference: bool,
    pub by_audit: bool,
    pub by_detour: bool,
    pub by_count: bool,
}

/// The checks of one swap rule in one setup.
pub(super) struct Checker<'a> {
    setup: &'a Setup,
    solver: Solver,
    tuning: Tuning,
    /// How many boards an oracle may search.
    effort: u64,
}

impl<'a> Checker<'a> {
    /// The engine may search this many boards for each one that an oracle may.
    const ENGINE_SHARE: u64 = 16;
    /// The most boards that the audit searches for a count, after it has the first solution.
    const MOST_FOR_A_COUNT: u64 = 20_000;
    /// The most smaller puzzles, with and without a solution, that the engine is asked as well.
    const QUESTIONS: usize = 12;

    pub fn new(swaps: EqualSwaps, setup: &'a Setup) -> Self {
        let usual = Solver::from(swaps);
        let mut tuning = Tuning {
            level: backend(setup).level(),
            ..Tuning::default()
        };
        if let Some(children) = setup.get("brood") {
            tuning.brood = children;
        }
        if let Some(mask) = setup.get("hash-mask") {
            tuning.hash_mask = mask;
        }
        if let Some(nodes) = setup.get("threads-after") {
            tuning.threads_after = nodes;
            tuning.threads_from = 3;
        }
        Self {
            setup,
            solver: Solver {
                swaps,
                jobs: setup
                    .get("jobs")
                    .unwrap_or(NonZeroUsize::MIN.saturating_add(1)),
                table_bytes: setup.get("table").unwrap_or(usual.table_bytes),
            },
            tuning,
            effort: setup.get("effort").unwrap_or(u64::MAX),
        }
    }

    pub fn check(&self, puzzle: &Puzzle) -> Result<Checked, Disagreement> {
        let mut checked = Checked::default();
        let Ok(answer) = self.ask(puzzle) else {
            return Ok(checked);
        };
        let solution = answer.solution.as_deref();
        self.check_replay(puzzle, solution)?;

        let swaps = self.solver.swaps;
        let mut audit = Audit::new(swaps, self.effort);
        if let Ok(audited) = audit.solve(puzzle) {
            self.compare(puzzle, "audit", audited.as_deref(), solution)?;
            checked.by_audit = true;
        } else if let Ok(plain) = Solver::from(swaps).search(puzzle, self.limit()) {
            self.compare(puzzle, "plain setup", plain.solution.as_deref(), solution)?;
        }
        checked.by_count = self.compare_count(puzzle, &mut audit)?;
        self.ask_what_is_settled(&audit)?;
        if self.reference_is_quick(puzzle) {
            self.compare_lists(puzzle)?;
            checked.by_reference = true;
        }
        if let Some(solution) = solution {
            checked.by_detour = self.check_detour(puzzle, solution)?;
        }
        checked.answer = Some(answer);
        Ok(checked)
    }

    fn ask(&self, puzzle: &Puzzle) -> Result<Answer, Stopped> {
        self.solver.search_tuned(self.tuning, puzzle, &self.limit())
    }

    fn limit(&self) -> impl Fn(u64) -> Result<(), Stopped> + Sync {
        let most = self.effort.saturating_mul(Self::ENGINE_SHARE);
        move |nodes| if nodes <= most { Ok(()) } else { Err(Stopped) }
    }

    /// A count notices a lost branch that the first solution hides. Returns whether it was checked.
    fn compare_count(&self, puzzle: &Puzzle, audit: &mut Audit) -> Result<bool, Disagreement> {
        audit.limit(Self::MOST_FOR_A_COUNT);
        let Ok(expected) = audit.count(puzzle.board(), puzzle.moves()) else {
            return Ok(false);
        };
        let Ok(found) = self.solver.count_tuned(self.tuning, puzzle, &self.limit()) else {
            return Ok(false);
        };
        Disagreement::unless_equal(
            format_args!("the number of solutions{}", self.rule()),
            expected,
            found,
        )?;
        Ok(true)
    }

    fn compare_lists(&self, puzzle: &Puzzle) -> Result<(), Disagreement> {
        let mut expected = Vec::new();
        reference::for_each(puzzle, self.solver.swaps, |solution| {
            expected.push(solution.to_vec());
            true
        });
        let mut found = Solver::from(self.solver.swaps).solutions(puzzle);
        for expected in expected.iter().map(Some).chain([None]) {
            self.compare(
                puzzle,
                "reference's list",
                expected.map(Vec::as_slice),
                found.next().as_deref(),
            )?;
        }
        Ok(())
    }

    fn reference_is_quick(&self, puzzle: &Puzzle) -> bool {
        let choices = (puzzle.board().blocks() as u64 + 2).min(28);
        let boards = choices.saturating_pow(puzzle.moves() as u32 - 1);
        boards <= self.effort.min(4000)
    }

    fn check_replay(&self, puzzle: &Puzzle, solution: Option<&[Move]>) -> Result<(), Disagreement> {
        let Some(moves) = solution else { return Ok(()) };
        let mut board = Some(*puzzle.board());
        for &drag in moves {
            let tried = |board: &Board| reference::moves(board.grid(), self.solver.swaps);
            board = board.filter(|board| tried(board).contains(&drag));
            board = board.and_then(|board| reference::play(&board, drag));
        }
        if moves.len() == puzzle.moves() && board == Some(Board::default()) {
            return Ok(());
        }
        let summary = format!(
            "the engine's answer [{}] is no solution{}",
            brief(solution),
            self.rule()
        );
        Err(Disagreement::new(summary))
    }

    /// A pruning mistake seldom changes the first solution, because most puzzles have several. The
    /// smaller puzzles within have fewer, and each is a chance to see it.
    fn ask_what_is_settled(&self, audit: &Audit) -> Result<(), Disagreement> {
        // Starting threads for each would take longer than all the rest.
        let alone = Solver {
            jobs: NonZeroUsize::MIN,
            ..self.solver
        };
        for wanted in [true, false] {
            let settled = audit.settled().filter(|(puzzle, is_solvable)| {
                *is_solvable == wanted && (wanted || puzzle.moves() <= 2)
            });
            for (puzzle, _) in settled.take(Self::QUESTIONS.min(self.effort as usize / 4)) {
                let Ok(answer) = alone.search(&puzzle, self.limit()) else {
                    continue;
                };
                let what = format_args!("whether this has a solution{}:{puzzle:?}", self.rule());
                Disagreement::unless_equal(what, wanted, answer.solution.is_some())?;
            }
        }
        Ok(())
    }

    /// Swaps that match nothing can be taken back. So they make a longer puzzle with a known
    /// solution, and the engine's must come no later. Returns whether that was checked.
    fn check_detour(&self, puzzle: &Puzzle, solution: &[Move]) -> Result<bool, Disagreement> {
        let swaps = self
            .setup
            .get("detour")
            .unwrap_or(0)
            .min(MAX_MOVES - puzzle.moves());
        let mut dice = Dice::seeded(0, puzzle.board().blocks() as u64);
        let (board, mut known) = generate::scramble(&mut dice, puzzle.board(), swaps);
        if known.is_empty() {
            return Ok(false);
        }
        known.extend(solution);
        let longer = Puzzle::new(board, known.len()).expect("the detour was cut to fit");
        let Ok(answer) = self.ask(&longer) else {
            return Ok(false);
        };
        self.check_replay(&longer, answer.solution.as_deref())?;
        if answer
            .solution
            .as_ref()
            .is_some_and(|found| *found <= known)
        {
            return Ok(true);
        }
        Err(Disagreement::new(format_args!(
            "the engine answers [{}]{}, but [{}] solves this detour:{longer:?}",
            brief(answer.solution.as_deref()),
            self.rule(),
            brief(Some(&known)),
        )))
    }

    fn compare(
        &self,
        puzzle: &Puzzle,
        oracle: &str,
        expected: Option<&[Move]>,
        found: Option<&[Move]>,
    ) -> Result<(), Disagreement> {
        if expected == found {
            return Ok(());
        }
        let fork = Fork::of(
            puzzle.board(),
            expected.unwrap_or_default(),
            found.unwrap_or_default(),
        );
        let frames = [
            draw::moving(oracle, &fork.board, fork.moves[0]),
            draw::moving("engine", &fork.board, fork.moves[1]),
        ];
        let summary = format!(
            "move {} differs{}: the {oracle} answers [{}], the engine [{}]",
            fork.shared + 1,
            self.rule(),
            brief(expected),
            brief(found),
        );
        Err(Disagreement::new(summary).drawn(Film::new(draw::LOOK, frames)))
    }

    fn rule(&self) -> &'static str {
        match self.solver.swaps {
            EqualSwaps::Allow => "",
            EqualSwaps::Skip => " with equal swaps skipped",
        }
    }
}

/// Where two lists of moves part.
pub(super) struct Fork {
    /// How many moves they share.
    pub shared: usize,
    /// The board after those.
    pub board: Board,
    /// The next move of each.
    pub moves: [Option<Move>; 2],
}

impl Fork {
    pub fn of(start: &Board, one: &[Move], other: &[Move]) -> Self {
        let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
        let mut board = *start;
        for &drag in &one[..shared] {
            board = reference::play(&board, drag).unwrap_or(board);
        }
        Self {
            shared,
            board,
            moves: [one.get(shared).copied(), other.get(shared).copied()],
        }
    }
}

fn brief(solution: Option<&[Move]>) -> String {
    answer_text(solution).trim_end().replace('\n', ", ")
}
