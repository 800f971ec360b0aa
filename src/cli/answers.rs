//! Writing a game's solutions: the first, their number or all, as text or as JSON.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use popcheck::film::Film;
use popcheck::{Cases, Stopped};
use serde_json::{Value, json};

use super::input::{self, Source};
use super::output::Held;
use super::pictures::{self, Pictures};
use super::search::{self, Clock, Question};
use super::{Error, Out, Status};

/// Takes one solution, and breaks if it cannot be written.
pub type Visit<'a, Move> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<Error>;

/// A game of puzzles, with the solver that the flags ask for.
pub trait Puzzles {
    type Puzzle;
    type Move: Clone;
    /// The key of the first solution in JSON.
    const SOLUTION_KEY: &str;

    fn first(
        &self,
        puzzle: &Self::Puzzle,
        clock: &Clock,
    ) -> Result<Option<Vec<Self::Move>>, Stopped>;
    fn count(&self, puzzle: &Self::Puzzle, clock: &Clock) -> Result<u128, Error>;
    fn each(
        &self,
        puzzle: &Self::Puzzle,
        clock: &Clock,
        visit: Visit<Self::Move>,
    ) -> Result<ControlFlow<Error>, Stopped>;

    /// Whether earlier answers should be shown before this puzzle is started.
    fn may_take_long(_puzzle: &Self::Puzzle) -> bool {
        true
    }

    /// The answer, as a judge wants it.
    fn text(solution: Option<&[Self::Move]>) -> String;
    /// One solution of many.
    fn line(solution: &[Self::Move]) -> String;
    fn json(solution: &[Self::Move]) -> Value;
    /// The keys that a puzzle's JSON has, whatever the question. `first` may be empty.
    fn facts(puzzle: &Self::Puzzle, first: &[Self::Move]) -> Value;
    fn film(puzzle: &Self::Puzzle, solution: &[Self::Move]) -> Film;
    /// Lines that go under a trace.
    fn trace_note(_puzzle: &Self::Puzzle, _solution: &[Self::Move]) -> String {
        String::new()
    }
}

pub struct Answers<'a, G> {
    game: G,
    search: &'a search::Args,
    page: Page<'a>,
}

/// Where answers go.
struct Page<'a> {
    show: &'a pictures::Args,
    pictures: Pictures<'a>,
    out: &'a mut Out,
}

impl<'a, G: Puzzles> Answers<'a, G> {
    pub fn new(
        game: G,
        search: &'a search::Args,
        show: &'a pictures::Args,
        out: &'a mut Out,
    ) -> Result<Self, Error> {
        let pictures = Pictures::new(show, out)?;
        let page = Page {
            show,
            pictures,
            out,
        };
        Ok(Self { game, search, page })
    }

    /// Answers every puzzle in `files`.
    pub fn write_all(
        mut self,
        files: &[PathBuf],
        read: impl Fn(Source) -> Cases<Source, G::Puzzle>,
    ) -> Result<Status, Error> {
        let mut number = 0;
        input::for_each(files, read, |puzzles| {
            for puzzle in puzzles {
                if G::may_take_long(puzzle) {
                    self.page.out.flush()?;
                }
                number += 1;
                let clock = self.search.clock(number);
                match self.search.question() {
                    Question::First => self.write_first(puzzle, &clock)?,
                    Question::Count => self.write_count(puzzle, &clock)?,
                    Question::All if self.page.show.json => self.write_json_list(puzzle, &clock)?,
                    Question::All => self.write_lines(puzzle, &clock, number)?,
                }
            }
            // A live source may be waiting for these answers.
            Ok(self.page.out.flush()?)
        })?;
        self.page.pictures.finish()?;
        Ok(Status::Done)
    }

    fn first(&self, puzzle: &G::Puzzle, clock: &Clock) -> Result<Option<Vec<G::Move>>, Error> {
        let solution = self.game.first(puzzle, clock);
        clock.clear();
        solution.map_err(|Stopped| clock.gave_up())
    }

    fn write_first(&mut self, puzzle: &G::Puzzle, clock: &Clock) -> Result<(), Error> {
        let solution = self.first(puzzle, clock)?;
        let moves = solution.as_deref().unwrap_or_default();
        self.page.draw::<G>(puzzle, moves)?;
        if !self.page.show.json {
            return Ok(self
                .page
                .out
                .write_all(G::text(solution.as_deref()).as_bytes())?);
        }
        let json = json!(solution.as_deref().map(G::json));
        let rest = format_args!(
            r#""solvable":{},"{}":{json}}}"#,
            solution.is_some(),
            G::SOLUTION_KEY
        );
        Ok(writeln!(
            self.page.out,
            "{}{rest}",
            opened(&G::facts(puzzle, moves))
        )?)
    }

    fn write_count(&mut self, puzzle: &G::Puzzle, clock: &Clock) -> Result<(), Error> {
        let count = self.game.count(puzzle, clock)?;
        clock.clear();
        let mut first = Vec::new();
        if count > 0 && (self.page.pictures.wanted() || self.page.show.json) {
            first = self.first(puzzle, clock)?.unwrap_or_default();
        }
        self.page.draw::<G>(puzzle, &first)?;
        if self.page.show.json {
            Ok(writeln!(
                self.page.out,
                r#"{}"count":{count}}}"#,
                opened(&G::facts(puzzle, &first))
            )?)
        } else {
            Ok(writeln!(self.page.out, "{count}")?)
        }
    }

    /// Each solution as it is found, or `-1`. An empty line stands between two puzzles' lists.
    fn write_lines(&mut self, puzzle: &G::Puzzle, clock: &Clock, number: u64) -> Result<(), Error> {
        if number > 1 {
            writeln!(self.page.out)?;
        }
        // An answer stands under its drawing, and must not touch the next one.
        let gap = if self.page.show.trace { "\n" } else { "" };
        let count = self.each(puzzle, clock, |out, solution| {
            Ok(write!(out, "{}{gap}", G::line(solution))?)
        })?;
        if count == 0 {
            self.page.out.write_all(G::text(None).as_bytes())?;
        }
        Ok(())
    }

    /// The list is held back until it is whole, so that a timeout leaves no broken object.
    fn write_json_list(&mut self, puzzle: &G::Puzzle, clock: &Clock) -> Result<(), Error> {
        let mut list = Held::new();
        let mut first = Vec::new();
        let count = self.each(puzzle, clock, |_, solution| {
            if first.is_empty() {
                first = solution.to_vec();
            } else {
                list.0.write_all(b",")?;
            }
            Ok(write!(list.0, "{}", G::json(solution))?)
        })?;
        let out = &mut *self.page.out;
        write!(
            out,
            r#"{}"count":{count},"solutions":["#,
            opened(&G::facts(puzzle, &first))
        )?;
        list.release(out)?;
        Ok(writeln!(out, "]}}")?)
    }

    /// Draws and `write`s each solution, or draws the board if there is none. Returns their number.
    fn each(
        &mut self,
        puzzle: &G::Puzzle,
        clock: &Clock,
        mut write: impl FnMut(&mut Out, &[G::Move]) -> Result<(), Error>,
    ) -> Result<u128, Error> {
        let mut count = 0;
        let mut visit = |solution: &[G::Move]| {
            count += 1;
            clock.clear();
            clock.check().map_err(|Stopped| clock.gave_up())?;
            self.page.draw::<G>(puzzle, solution)?;
            write(self.page.out, solution)
        };
        let flow = self
            .game
            .each(puzzle, clock, &mut |solution| match visit(solution) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            });
        clock.clear();
        if let ControlFlow::Break(error) = flow.map_err(|Stopped| clock.gave_up())? {
            return Err(error);
        }
        if count == 0 {
            self.page.draw::<G>(puzzle, &[])?;
        }
        Ok(count)
    }
}

impl Page<'_> {
    fn draw<G: Puzzles>(&mut self, puzzle: &G::Puzzle, solution: &[G::Move]) -> Result<(), Error> {
        self.pictures.add(self.out, || G::film(puzzle, solution))?;
        if self.show.trace {
            self.out
                .write_all(G::trace_note(puzzle, solution).as_bytes())?;
        }
        Ok(())
    }
}

/// A JSON `object` that is not empty, left open for more keys. Those are written by hand, because a
/// `Value` can hold neither a count of 128 bits nor a list that is larger than memory.
fn opened(object: &Value) -> String {
    let mut text = object.to_string();
    text.pop();
    text + ","
}
