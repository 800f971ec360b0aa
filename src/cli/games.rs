//! The games, listed once, and what `verify`, `gen` and `stress` need from each.

use popcheck::harness::{Coverage, Game, Judge, MayanGame, NazoGame, PuyoGame};
use serde_json::Value;

use super::input::Stored;
use super::puyo::RuleSet;
use super::{Error, Out};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum GameName {
    Puyo,
    Mayan,
    Nazo,
}

impl GameName {
    pub fn run<Task: ForGame>(self, task: &Task, out: &mut Out) -> Result<Task::Output, Error> {
        match self {
            Self::Puyo => task.run_for::<PuyoGame>(out),
            Self::Mayan => task.run_for::<MayanGame>(out),
            Self::Nazo => task.run_for::<NazoGame>(out),
        }
    }
}

/// The rules by which a game is set. Each game refuses those that it lacks.
#[derive(clap::Args)]
#[group(id = "rule-args")]
pub struct RuleArgs {
    /// Puyo: which boards are legal, and what is printed [default: boj]
    #[arg(long, value_enum)]
    pub rules: Option<RuleSet>,
    /// Use only the first N colors: of R G B Y P, or of Mayan's 10
    #[arg(long, value_name = "N")]
    colors: Option<usize>,
    /// Mayan: never swap two blocks of one color, as many published solutions have it
    #[arg(long)]
    pub skip_equal_swaps: bool,
}

impl RuleArgs {
    /// The colors that are asked for, of the `most` that the game has.
    pub fn colors(&self, most: usize) -> Result<usize, Error> {
        match self.colors.unwrap_or(most) {
            colors if (1..=most).contains(&colors) => Ok(colors),
            _ => Err(Error::Usage(format!(
                "--colors takes a number from 1 to {most} in this game"
            ))),
        }
    }

    pub fn refuse_equal_swaps(&self) -> Result<(), Error> {
        if self.skip_equal_swaps {
            return Err(Error::Usage(
                "--skip-equal-swaps is a rule of mayan only".into(),
            ));
        }
        Ok(())
    }

    /// The flags that give these rules again.
    pub fn flags(&self) -> Vec<String> {
        let tsu = (self.rules == Some(RuleSet::Tsu)).then(|| "--rules=tsu".to_owned());
        let colors = self.colors.map(|colors| format!("--colors={colors}"));
        let skip = self
            .skip_equal_swaps
            .then(|| "--skip-equal-swaps".to_owned());
        [tsu, colors, skip].into_iter().flatten().collect()
    }
}

/// Work that can be done for any game.
pub trait ForGame {
    type Output;

    fn run_for<G: CliGame>(&self, out: &mut Out) -> Result<Self::Output, Error>;
}

/// A game on the command line. Each game's own module implements it.
pub trait CliGame: Game + Sized {
    type Judge: Judge<Game = Self>;
    /// What the problem is called, in the names of its input files.
    const TITLES: &[&str];
    /// Whether some languages get more time and memory.
    const IS_ON_BAEKJOON: bool = false;

    /// The judge with these `rules`, unless they are another game's.
    fn judge(rules: &RuleArgs) -> Result<Self::Judge, Error>;

    /// The cases in `text`, under the rules of `judge`.
    fn read_for(_judge: &Self::Judge, text: &Stored) -> Result<Vec<Self::Case>, Error> {
        Self::read_any(text)
    }

    /// The cases in `text`, under whichever of the game's rules they need.
    fn read_any(text: &Stored) -> Result<Vec<Self::Case>, Error>;

    /// The judge's output from code other than the engine, if that takes no more than seconds.
    fn trusted_answer(case: &Self::Case) -> Option<String>;

    /// How deep a campaign's cases went, as lines of `verify`'s report.
    fn depth_lines(coverage: &Coverage) -> Vec<String>;

    /// The same, as a key and a value of its JSON.
    fn depth_json(coverage: &Coverage) -> (&'static str, Value);
}

/// [`CliGame::depth_lines`] for a game of puzzles.
pub fn solvable_lines(coverage: &Coverage) -> Vec<String> {
    let mut lines = Vec::new();
    for (n, depth) in coverage.depths.iter().enumerate() {
        if let Some(percent) = (100 * depth.solved).checked_div(depth.cases) {
            lines.push(format!(
                "n = {n:>2} {:>8} cases, {percent:>3}% solvable",
                depth.cases
            ));
        }
    }
    lines
}

/// [`CliGame::depth_json`] for a game of puzzles.
pub fn solvable_json(coverage: &Coverage) -> (&'static str, Value) {
    let by_n = coverage.depths.iter().enumerate().skip(1).map(
        |(n, depth)| serde_json::json!({ "n": n, "cases": depth.cases, "solvable": depth.solved }),
    );
    ("by_n", by_n.collect())
}
