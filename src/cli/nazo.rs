//! `popcheck nazo`

use std::ops::ControlFlow;
use std::path::PathBuf;

use popcheck::Stopped;
use popcheck::film::Film;
use popcheck::harness::Coverage;
use popcheck::nazo::engine::{CountError, Solver};
use popcheck::nazo::{self, NazoGame, NazoJudge, Puzzle, answer_text, reference};
use popcheck::puyo::{Placement, Puyo};
use serde_json::{Value, json};

use super::answers::{Answers, Puzzles, Visit};
use super::games::{self, CliGame, RuleArgs};
use super::input::Stored;
use super::puyo::RuleSet;
use super::search::{self, Clock};
use super::{Engine, Error, Out, Status, pictures};

/// Solve Nazo Puyo puzzles: the first placements that meet the goal, or -1
#[derive(clap::Args)]
#[command(after_help = "\
A puzzle is an Ishikawa or pon2 link, or text such as this, with # for garbage:
  GG....
  RRR...
  pairs: RG GB
  goal: chain 2

Examples:
  popcheck nazo --trace 'https://ishikawapuyo.net/simu/pn.html?i00980_c1q1__u02'
  popcheck nazo --count --timeout 60 puzzles.txt")]
pub struct Args {
    /// Files of puzzles, or links [default: standard input]
    #[arg(value_name = "FILE|LINK")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    search: search::Args,
    /// Let floating puyos fall first
    #[arg(long)]
    drop: bool,
    #[command(flatten)]
    show: pictures::Args,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        let game = Nazo {
            engine: self.search.engine,
            solver: Solver {
                jobs: self.search.jobs(),
                ..Solver::default()
            },
        };
        let read = |source| nazo::read(source, self.drop);
        Answers::new(game, &self.search, &self.show, out)?.write_all(&self.files, read)
    }
}

struct Nazo {
    engine: Engine,
    solver: Solver,
}

impl Puzzles for Nazo {
    type Puzzle = Puzzle;
    type Move = Placement;

    fn first(&self, puzzle: &Puzzle, clock: &Clock) -> Result<Option<Vec<Placement>>, Stopped> {
        let puzzle = puzzle.clone();
        match self.engine {
            Engine::Fast => self.solver.search(&puzzle, |boards| clock.watch(boards)),
            Engine::Reference => clock.wait_for(move || reference::solve(&puzzle)),
        }
    }

    fn count(&self, puzzle: &Puzzle, clock: &Clock) -> Result<u128, Error> {
        let puzzle = puzzle.clone();
        let count = match self.engine {
            Engine::Fast => self.solver.count(&puzzle, |boards| clock.watch(boards)),
            Engine::Reference => {
                let count = move || reference::solutions(&puzzle).len() as u128;
                clock.wait_for(count).map_err(CountError::from)
            }
        };
        count.map_err(|error| match error {
            CountError::Stopped(_) => clock.gave_up(),
            CountError::Overflow => Error::Usage(error.to_string()),
        })
    }

    fn each(
        &self,
        puzzle: &Puzzle,
        clock: &Clock,
        visit: Visit<Placement>,
    ) -> Result<ControlFlow<Error>, Stopped> {
        let puzzle = puzzle.clone();
        match self.engine {
            Engine::Fast => self
                .solver
                .for_each(&puzzle, |boards| clock.watch(boards), visit),
            Engine::Reference => {
                let solutions = clock.wait_for(move || reference::solutions(&puzzle))?;
                Ok(solutions.iter().try_for_each(|solution| visit(solution)))
            }
        }
    }

    fn may_take_long(puzzle: &Puzzle) -> bool {
        puzzle.pairs().len() > 3
    }

    fn text(solution: Option<&[Placement]>) -> String {
        answer_text(solution)
    }

    fn line(solution: &[Placement]) -> String {
        answer_text(Some(solution))
    }

    /// One word, such as `6N4N3S5N`.
    fn json(solution: &[Placement]) -> Value {
        json!(
            solution
                .iter()
                .map(Placement::to_string)
                .collect::<String>()
        )
    }

    const SOLUTION_KEY: &str = "solution";

    fn facts(puzzle: &Puzzle, first: &[Placement]) -> Value {
        json!({
            "pairs": puzzle.pairs().len(),
            "goal": puzzle.goal().to_string(),
            "link": puzzle.link(first),
        })
    }

    fn film(puzzle: &Puzzle, solution: &[Placement]) -> Film {
        puzzle.film(solution).expect("a solution can be played")
    }

    fn trace_note(puzzle: &Puzzle, solution: &[Placement]) -> String {
        let pairs: Vec<String> = puzzle.pairs().iter().map(ToString::to_string).collect();
        let link = puzzle.link(solution);
        format!(
            "pairs: {}\ngoal: {}\n{link}\n",
            pairs.join(" "),
            puzzle.goal()
        )
    }
}

impl CliGame for NazoGame {
    type Judge = NazoJudge;
    const TITLES: &[&str] = &["nazo"];

    fn judge(args: &RuleArgs) -> Result<NazoJudge, Error> {
        args.refuse_equal_swaps()?;
        if args.rules == Some(RuleSet::Boj) {
            return Err(Error::Usage(
                "nazo is always played under the tsu rules".into(),
            ));
        }
        let colors = args.colors(Puyo::COLORS.len())?;
        Ok(NazoJudge { colors })
    }

    fn read_any(text: &Stored) -> Result<Vec<Puzzle>, Error> {
        text.cases(|bytes| nazo::read(bytes, false))
    }

    fn trusted_answer(puzzle: &Puzzle) -> Option<String> {
        (puzzle.pairs().len() <= 5).then(|| answer_text(reference::solve(puzzle).as_deref()))
    }

    fn depth_lines(coverage: &Coverage) -> Vec<String> {
        games::solvable_lines(coverage)
    }

    fn depth_json(coverage: &Coverage) -> (&'static str, Value) {
        games::solvable_json(coverage)
    }
}
