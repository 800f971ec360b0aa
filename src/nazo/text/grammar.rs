//! Which lines make a puzzle: a link, or the board's rows, then `pairs:`, then `goal:`.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use super::{TextError, link};
use crate::ReadError;
use crate::nazo::Puzzle;
use crate::puyo::text::link::{Links, is_link};
use crate::puyo::text::row::{cell, is_row, may_be_cells, read_cells};
use crate::puyo::{self, Board, Floating, Format, Grid, HEIGHT, Pair, Placement, Rules, WIDTH};
use crate::read::{Break, Found, Grammar, Line, Role, words};

pub struct Puzzles {
    format: Format,
    links: Links<Puzzle>,
    /// The rows so far, from the top.
    rows: Vec<Row>,
    /// The pairs and their line, once they have come.
    pairs: Option<(Vec<Pair>, Line<String>)>,
    /// Whether the last line that was not blank was the end of a puzzle, or its answer.
    is_under_puzzle: bool,
    /// The line that is being skipped as a caption, if it is as wide as a row.
    wide_caption: Option<Line<String>>,
    /// The same, from the break that it makes until the next line that is not blank.
    wide_caption_above: Option<Line<String>>,
}

struct Row {
    letters: [u8; WIDTH],
    line: Line<String>,
    /// How many of the line's cells came before it.
    earlier: usize,
}

impl Puzzles {
    pub fn new(drop: bool) -> Self {
        let rules = Rules::Tsu;
        let format = Format { rules, drop };
        Self {
            format,
            links: Links::new(move |link| link::decode(link, format)),
            rows: Vec::new(),
            pairs: None,
            is_under_puzzle: false,
            wide_caption: None,
            wide_caption_above: None,
        }
    }

    fn add_rows(&mut self, line: &Line<&str>) -> Result<(), ReadError> {
        let mut letters = Vec::new();
        read_cells(line, Rules::Tsu, &mut letters)?;
        for (index, &letters) in letters.as_chunks().0.iter().enumerate() {
            if self.rows.len() == HEIGHT {
                return Err(line.error(TextError::TooTall));
            }
            self.rows.push(Row {
                letters,
                line: line.to_owned(),
                earlier: index * WIDTH,
            });
        }
        Ok(())
    }

    fn add_pairs(&mut self, line: &Line<&str>, text: &str) -> Result<(), ReadError> {
        let pairs = words(text).flat_map(|word| word.split_terminator(','));
        let pairs: Result<Vec<Pair>, _> = pairs.map(str::parse).collect();
        let pairs = pairs.map_err(|error| line.error(TextError::from(error)))?;
        self.pairs = Some((pairs, line.to_owned()));
        Ok(())
    }

    fn finish(&mut self, line: &Line<&str>, goal: &str) -> Result<Puzzle, ReadError> {
        let (pairs, pairs_line) = self
            .pairs
            .take()
            .ok_or_else(|| line.error(TextError::NoPairs))?;
        let board = self.board()?;
        self.rows.clear();
        let goal = goal
            .parse()
            .map_err(|error| line.error(TextError::Goal(error)))?;
        Puzzle::new(board, pairs, goal).map_err(|error| pairs_line.error(TextError::from(error)))
    }

    fn board(&self) -> Result<Board, ReadError> {
        let mut grid = Grid::default();
        for (y, row) in self.rows.iter().rev().enumerate() {
            for (column, letter) in grid.iter_mut().zip(row.letters) {
                column[y] = cell(letter.into()).flatten();
            }
        }
        self.format.board(&grid).map_err(|Floating { x, y }| {
            let row = &self.rows[self.rows.len() - 1 - y];
            let (byte, _) = row.line.symbols().nth(row.earlier + x).unwrap_or_default();
            row.line.error_at(byte, puyo::TextError::Floating)
        })
    }

    /// Fails if a puzzle has begun and not ended.
    fn check_between_puzzles(&self) -> Result<(), ReadError> {
        match self.rows.last() {
            Some(row) if self.pairs.is_none() => Err(row.line.error(TextError::NoPairs)),
            _ => self.check_no_goal_is_due(),
        }
    }

    fn check_no_goal_is_due(&self) -> Result<(), ReadError> {
        match &self.pairs {
            Some((_, line)) => Err(line.error(TextError::NoGoal)),
            None => Ok(()),
        }
    }
}

impl Grammar<Puzzle> for Puzzles {
    fn line(&mut self, line: &Line<&str>, found: &mut Found<Puzzle>) -> Result<Role, ReadError> {
        let text = line.content();
        if is_row(line) {
            self.links.close();
        }
        self.links.close_before(line)?;
        if std::mem::take(&mut self.is_under_puzzle) && continues_goal(text) {
            return Err(line.error(TextError::Goal(crate::nazo::GoalError::Malformed)));
        }
        found.confirm();
        let caption_above = self.wide_caption_above.take();
        // The top rows may be left out, so one that was skipped as a caption would go unnoticed.
        let check_top_row = || match caption_above {
            Some(caption) => Err(caption.error(TextError::RowOrCaption)),
            None => Ok(()),
        };

        if let Some(goal) = labelled(text, "goal") {
            found.push(self.finish(line, goal)?);
            self.is_under_puzzle = true;
        } else if let Some(pairs) = labelled(text, "pairs") {
            check_top_row()?;
            self.check_no_goal_is_due()?;
            self.add_pairs(line, pairs)?;
        } else if is_link(text) {
            self.check_between_puzzles()?;
            found.push(self.links.read(line)?);
        } else if is_answer(text) {
            self.check_between_puzzles()?;
            return Ok(Role::Answer);
        } else if may_be_cells(text) || may_be_a_row(text) {
            check_top_row()?;
            self.check_no_goal_is_due()?;
            self.add_rows(line)?;
        } else {
            if line.symbols().count() == WIDTH && !is_heading(text) {
                self.wide_caption = Some(line.to_owned());
            }
            return Ok(Role::Other);
        }
        Ok(Role::Case)
    }

    fn interrupt(&mut self, by: Break, found: &mut Found<Puzzle>) -> Result<(), ReadError> {
        match by {
            Break::Blank => Ok(()),
            Break::Pause => {
                found.confirm();
                Ok(())
            }
            Break::End => {
                self.links.close();
                self.is_under_puzzle = false;
                self.wide_caption_above = self.wide_caption.take();
                found.confirm();
                self.check_between_puzzles()
            }
        }
    }
}

/// What follows `label` and a colon, if `text` starts so.
fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (name, rest) = text.split_once([':', '：'])?;
    name.trim_end().eq_ignore_ascii_case(label).then_some(rest)
}

/// Whether `text` is `-1` or placements, with or without a label.
fn is_answer(text: &str) -> bool {
    let (_label, text) = text.rsplit_once(':').unwrap_or(("", text));
    let is_placement = |word: &str| word.parse::<Placement>().is_ok();
    text.trim() == "-1" || words(text).next().is_some() && words(text).all(is_placement)
}

/// Whether `text` could be the end of a goal that a line wrap has cut: `chain 3` is a goal, and so
/// is the start of `chain 3+ and clear all`.
fn continues_goal(text: &str) -> bool {
    let text = text.to_lowercase();
    let first = words(&text).next().unwrap_or_default();
    let is_kinds = crate::nazo::Kinds::NUMBERED
        .iter()
        .any(|&(_, name)| name == first);
    let is_digit = first.len() == 1 && first.starts_with(|digit: char| digit.is_ascii_digit());
    first == "and" || first.contains('+') && first.len() <= 2 || is_kinds || is_digit
}

/// Whether `text` is a row but for one or two symbols, such as another notation's for an empty cell
/// and for garbage. If it has a color, it may be a cell short or long as well.
fn may_be_a_row(text: &str) -> bool {
    let symbols = || words(text).flat_map(str::chars);
    let has_a_color = || symbols().any(|symbol| symbol.is_alphabetic() && cell(symbol).is_some());
    let foreign = || symbols().filter(|&symbol| cell(symbol).is_none());
    let surplus = symbols().count().abs_diff(WIDTH);
    (surplus == 0 || surplus == 1 && has_a_color()) && foreign().collect::<BTreeSet<_>>().len() <= 2
}

/// Whether `text` has a shape that no notation gives a row: `Puzzle`, `input:` or `case 12`.
fn is_heading(text: &str) -> bool {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let is_capitalized = first.contains(char::is_uppercase) && rest.chars().all(char::is_lowercase);
    // A row may end in zeros, for empty cells.
    let name = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_numbered = text[name.len()..].parse::<NonZeroU32>().is_ok();
    is_capitalized || is_numbered || text.ends_with([':', '：'])
}
