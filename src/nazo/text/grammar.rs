//! Which lines make a puzzle: a link, or the board's rows, then `pairs:`, then `goal:`.

use super::lookalike::{Captions, is_nearly_a_row, is_title};
use super::{TextError, link};
use crate::ReadError;
use crate::nazo::{Goal, Puzzle};
use crate::puyo::text::link::{Links, is_link};
use crate::puyo::text::row::{is_row, may_be_cells};
use crate::puyo::text::stack::Stack;
use crate::puyo::{Format, Pair, Placement, Rules};
use crate::read::{Break, Found, Grammar, Line, Role, words};

/// A puzzle with no rows may have been typed above its board, and so may those that follow it. That
/// shows only at their end, where rows are left over. So this many answers wait for it, which is
/// more puzzles than anyone types in a row.
const MOST_IN_DOUBT: usize = 1000;

pub struct Puzzles {
    links: Links<Puzzle>,
    rows: Stack,
    /// The pairs and their line, once they have come.
    pairs: Option<(Vec<Pair>, Line<String>)>,
    /// The goal's text and line, if that was the last line that was not blank.
    last_goal: Option<(String, u64)>,
    captions: Captions,
    /// For how many more puzzles the answers wait. See [`MOST_IN_DOUBT`].
    patience: usize,
}

impl Puzzles {
    pub fn new(drop: bool) -> Self {
        let rules = Rules::Tsu;
        let format = Format { rules, drop };
        Self {
            links: Links::new(move |link| link::decode(link, format)),
            rows: Stack::new(format),
            pairs: None,
            last_goal: None,
            captions: Captions::default(),
            patience: 0,
        }
    }

    /// `text` is the part of `line` that follows the label.
    fn add_pairs(&mut self, line: &Line<&str>, text: &str) -> Result<(), ReadError> {
        let mut pairs = Vec::new();
        for word in words(text).flat_map(|word| word.split_terminator([',', '、'])) {
            let pair = word.parse().map_err(TextError::Pair);
            pairs.push(pair.map_err(|error| line.error_in(word, error))?);
        }
        self.pairs = Some((pairs, line.to_owned()));
        Ok(())
    }

    fn finish(&mut self, line: &Line<&str>, goal: &str) -> Result<Puzzle, ReadError> {
        let (pairs, pairs_line) = self
            .pairs
            .take()
            .ok_or_else(|| line.error(TextError::NoPairs))?;
        let board = self.rows.take_board()?;
        let goal = goal
            .parse()
            .map_err(|error| line.error(TextError::Goal(error)))?;
        Puzzle::new(board, pairs, goal).map_err(|error| pairs_line.error(TextError::from(error)))
    }

    /// If a puzzle has begun and not ended: its last line, and what must follow that.
    fn unfinished(&self) -> Option<(&Line<String>, TextError)> {
        match &self.pairs {
            Some((_, line)) => Some((line, TextError::NoGoal)),
            None => Some((self.rows.last_line()?, TextError::NoPairs)),
        }
    }

    fn check_between_puzzles(&self) -> Result<(), ReadError> {
        match self.unfinished() {
            Some((line, missing)) => Err(line.error(missing)),
            None => Ok(()),
        }
    }

    /// A whole puzzle may stand in comments. But a row that does so alone is meant to be left out.
    fn check_no_row_is_commented_out(&self, line: &Line<&str>) -> Result<(), ReadError> {
        match self.rows.last_line() {
            Some(above) if above.ends_a_comment() && !line.ends_a_comment() => {
                Err(above.error(TextError::PartlyInComment))
            }
            Some(above) if line.ends_a_comment() && !above.ends_a_comment() => {
                Err(line.error(TextError::PartlyInComment))
            }
            _ => Ok(()),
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
        if let Some((goal, number)) = self.last_goal.take()
            && !is_answer(text)
            && (continues_goal(&goal, text)
                || line.number == number + 1 && adds_to_goal(&goal, text))
        {
            return Err(line.error(TextError::GoalGoesOn));
        }
        if self.patience == 0 {
            found.confirm();
        }

        if let Some(goal) = labelled(text, "goal") {
            self.patience = self.patience.saturating_sub(1);
            if self.rows.last_line().is_none() {
                found.confirm();
                self.patience = MOST_IN_DOUBT;
            }
            found.push(self.finish(line, goal)?);
            self.last_goal = Some((goal.to_owned(), line.number));
        } else if let Some(pairs) = labelled(text, "pairs") {
            self.captions.check_above_pairs()?;
            self.check_no_goal_is_due()?;
            self.check_no_row_is_commented_out(line)?;
            self.add_pairs(line, pairs)?;
        } else if is_link(text) {
            self.check_between_puzzles()?;
            self.captions = Captions::default();
            found.push(self.links.read(line)?);
        } else if is_answer(text) {
            self.check_between_puzzles()?;
            self.captions = Captions::default();
            return Ok(Role::Answer);
        } else if !is_title(text) && (may_be_cells(text) || is_nearly_a_row(text)) {
            self.captions.check_above_a_row()?;
            self.check_no_goal_is_due()?;
            self.check_no_row_is_commented_out(line)?;
            self.rows.add(line)?;
        } else if let Some((_, missing)) = self.unfinished() {
            return Err(line.error(missing));
        } else {
            self.captions.add(line);
            return Ok(Role::Other);
        }
        Ok(Role::Case)
    }

    fn interrupt(&mut self, by: Break, found: &mut Found<Puzzle>) -> Result<(), ReadError> {
        if by == Break::Blank {
            return Ok(());
        }
        if self.patience == 0 || self.unfinished().is_none() {
            self.patience = 0;
            found.confirm();
        }
        if by == Break::End {
            self.links.close();
            self.last_goal = None;
            self.check_between_puzzles()?;
        }
        Ok(())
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

/// Whether `text` could be the end of `goal`, which a line wrap has cut: `chain 3` is a goal, and so
/// is the start of `chain 3+ and clear all`.
fn continues_goal(goal: &str, text: &str) -> bool {
    let first_clause = words(text).take_while(|word| !word.eq_ignore_ascii_case("and"));
    let rest = first_clause.collect::<Vec<_>>().join(" ");
    let is_a_goal = |gap| [goal, gap, &rest].concat().parse::<Goal>().is_ok();
    is_a_goal("") || is_a_goal(" ")
}

/// Whether `text` could be a second condition of `goal`, such as `& clear all` or `goal: clear all`.
/// A line that is marked as a title could not.
fn adds_to_goal(goal: &str, text: &str) -> bool {
    /// What players call `clear all`.
    const ALL_CLEAR: [&str; 2] = ["all clear", "全消し"];
    let condition = labelled(text, "goal").unwrap_or(text);
    let condition = condition.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    let is_all_clear = ALL_CLEAR
        .iter()
        .any(|name| condition.eq_ignore_ascii_case(name));
    let makes_a_goal = format!("{goal} and {condition}").parse::<Goal>().is_ok();
    (is_all_clear || makes_a_goal) && !is_title(text)
}
