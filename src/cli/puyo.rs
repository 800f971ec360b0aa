//! `popcheck puyo`

use std::io::{self, Write};
use std::path::PathBuf;

use popcheck::film::Film;
use popcheck::harness::{Coverage, PuyoGame};
use popcheck::puyo::engine::{self, Backend, Field};
use popcheck::puyo::{
    self, Board, Format, Outcome, Puyo, PuyoJudge, Remedy, Rules, Step, reference,
};
use serde::Serialize;
use serde_json::Value;

use super::games::{CliGame, RuleArgs};
use super::input::Stored;
use super::output::Held;
use super::pictures::{self, Pictures};
use super::{Engine, Error, Out, Status, input, write_json};

/// Count the steps of Puyo Puyo chains (Baekjoon 11559)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  popcheck puyo board.txt
  popcheck puyo --rules tsu --trace https://www.puyop.com/s/hEHFgqpdhtraGphtH9thiabHbHHdpFqbpaa9lat")]
pub struct Args {
    /// Files of boards, or links under --rules tsu [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Which code answers
    #[arg(long, value_enum, default_value_t = Engine::Fast)]
    engine: Engine,
    /// Which boards are legal, and what is printed
    #[arg(long, value_enum, default_value_t = RuleSet::Boj)]
    rules: RuleSet,
    /// Let floating puyos fall first
    #[arg(long)]
    drop: bool,
    #[command(flatten)]
    show: pictures::Args,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RuleSet {
    /// The judge's: 12 rows; prints CHAINS
    Boj,
    /// The real game's: 13 rows and # for garbage; prints CHAINS SCORE
    Tsu,
}

impl From<RuleSet> for Rules {
    fn from(rules: RuleSet) -> Self {
        match rules {
            RuleSet::Boj => Self::Boj,
            RuleSet::Tsu => Self::Tsu,
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    chains: u8,
    score: u32,
    steps: Vec<JsonStep>,
    #[serde(rename = "final")]
    last: Vec<&'a str>,
}

#[derive(Serialize)]
struct JsonStep {
    popped: Vec<(usize, usize)>,
    score: u32,
}

impl Args {
    pub fn run(self, out: &mut Out) -> Result<Status, Error> {
        let format = Format {
            rules: self.rules.into(),
            drop: self.drop,
        };
        let mut pictures = Pictures::new(&self.show, out)?;
        let mut held = Held::new();
        for input in input::all(&self.files)? {
            let input = input?;
            let locate = input.locate();
            for part in input.cases(|source| puyo::read(source, format)).parts() {
                let mut part = part.map_err(&locate)?;
                if self.engine == Engine::Fast && !self.show.json && !pictures.wanted() {
                    self.answer_all(&mut part.cases, &mut held.0)?;
                } else {
                    for board in &part.cases {
                        self.answer_in_steps(board, &mut pictures, &mut held.0)?;
                    }
                }
                if part.confirmed {
                    held.release(out)?;
                }
            }
        }
        pictures.finish()?;
        Ok(Status::Done)
    }

    fn answer_all(&self, boards: &mut [Board], out: &mut impl Write) -> io::Result<()> {
        let backend = Backend::default();
        match self.rules {
            RuleSet::Boj => out.write_all(&count_lines(&engine::chains(backend, boards))),
            RuleSet::Tsu => engine::resolve(backend, boards)
                .into_iter()
                .try_for_each(|outcome| self.write(outcome, out)),
        }
    }

    fn answer_in_steps(
        &self,
        board: &Board,
        pictures: &mut Pictures,
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let steps: Vec<Step> = match self.engine {
            Engine::Fast => Field::from(board).steps().collect(),
            Engine::Reference => reference::steps(board),
        };
        pictures.add(out, || Film::of_chain(board, &steps))?;
        let outcome: Outcome = steps.iter().copied().collect();
        if !self.show.json {
            return Ok(self.write(outcome, out)?);
        }
        let last = steps
            .last()
            .map_or(board, |step| &step.after)
            .text(self.rules.into());
        let steps = steps
            .iter()
            .map(|step| JsonStep {
                popped: step.popped.iter().collect(),
                score: step.score,
            })
            .collect();
        Ok(write_json(
            out,
            &Json {
                chains: outcome.chains,
                score: outcome.score,
                steps,
                last: last.lines().collect(),
            },
        )?)
    }

    fn write(&self, outcome: Outcome, out: &mut impl Write) -> io::Result<()> {
        out.write_all(itoa::Buffer::new().format(outcome.chains).as_bytes())?;
        if self.rules == RuleSet::Tsu {
            out.write_all(b" ")?;
            out.write_all(itoa::Buffer::new().format(outcome.score).as_bytes())?;
        }
        out.write_all(b"\n")
    }
}

/// A line for each count below 20. A branch on the number of digits would cost more than the simulation.
fn count_lines(counts: &[u8]) -> Vec<u8> {
    let mut text = vec![0; 3 * counts.len()];
    let mut len = 0;
    for &count in counts {
        text[len] = b'1';
        len += usize::from(count >= 10);
        text[len..len + 2].copy_from_slice(&[b'0' + count % 10, b'\n']);
        len += 2;
    }
    text.truncate(len);
    text
}

impl CliGame for PuyoGame {
    type Judge = PuyoJudge;
    const TITLES: &[&str] = &["puyo", "11559"];
    const IS_ON_BAEKJOON: bool = true;

    fn judge(args: &RuleArgs) -> Result<PuyoJudge, Error> {
        args.refuse_equal_swaps()?;
        Ok(PuyoJudge {
            rules: args.rules.map(Rules::from).unwrap_or_default(),
            colors: args.colors(Puyo::COLORS.len())?,
        })
    }

    fn read_for(judge: &PuyoJudge, text: &Stored) -> Result<Vec<Board>, Error> {
        let format = Format {
            rules: judge.rules,
            drop: false,
        };
        text.cases(|bytes| puyo::read(bytes, format))
    }

    fn read_any(text: &Stored) -> Result<Vec<Board>, Error> {
        let read = |rules| {
            Self::read_for(
                &PuyoJudge {
                    rules,
                    ..PuyoJudge::default()
                },
                text,
            )
        };
        match (read(Rules::Boj), read(Rules::Tsu)) {
            (Ok(boards), _) | (_, Ok(boards)) => Ok(boards),
            (Err(error), Err(as_tsu)) if error.remedy() == Some(Remedy::TsuRules) => Err(as_tsu),
            (Err(error), _) => Err(error),
        }
    }

    fn trusted_answer(board: &Board) -> Option<String> {
        Some(format!("{}\n", reference::steps(board).len()))
    }

    fn depth_lines(coverage: &Coverage) -> Vec<String> {
        let counts = || coverage.depths.iter().map(|depth| depth.cases);
        let most = counts().fold(1, u64::max);
        let line = |(length, cases): (usize, u64)| {
            let bar = "#".repeat((40 * cases).div_ceil(most) as usize);
            format!("chain length {length:>2} {cases:>8} {bar}")
        };
        counts().enumerate().map(line).collect()
    }

    fn depth_json(coverage: &Coverage) -> (&'static str, Value) {
        (
            "chain_lengths",
            coverage.depths.iter().map(|depth| depth.cases).collect(),
        )
    }
}
