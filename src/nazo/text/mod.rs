//! Puzzles as text and as links.

mod grammar;
mod link;
mod lookalike;

use std::io::BufRead;
use std::str::FromStr;

use super::{GoalError, PairsOutOfRange, Puzzle};
use crate::puyo::PairError;
use crate::{Cases, Cause, ReadError};
use grammar::Puzzles;

/// Reads any number of puzzles from UTF-8 text, in constant memory. If `drop`, floating puyos fall
/// first, and otherwise they are an error.
///
/// A fault in a board is a [`puyo::TextError`](crate::puyo::TextError), and any other a [`TextError`].
pub fn read<R: BufRead>(source: R, drop: bool) -> Cases<R, Puzzle> {
    Cases::new(source, Puzzles::new(drop))
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text.as_bytes(), false).only()
    }
}

/// Why text is no puzzle. [`ReadError::game_cause`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TextError {
    #[error(
        "this could be a caption or a row of the board. A row is six of . R G B Y P and # \
         for garbage, with nothing around them. A title may start with `# `"
    )]
    RowOrCaption,
    #[error("this line is in a comment, and others of its puzzle are not: delete it, or its marks")]
    PartlyInComment,
    #[error("a line `pairs:` must follow the board, as in `pairs: RG BY`")]
    NoPairs,
    #[error("a line `goal:` must follow the one line of pairs, as in `goal: chain 3`")]
    NoGoal,
    #[error(
        "this could be more of the goal above, which stands on one line. A title may start with `# `"
    )]
    GoalGoesOn,
    #[error(transparent)]
    Pair(#[from] PairError),
    #[error(transparent)]
    Pairs(#[from] PairsOutOfRange),
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error(
        "this link holds a board, but no pairs and goal: if it is a puzzle's, it is cut or damaged"
    )]
    NoPuzzle,
    #[error(
        "this link's pairs or goal cannot be read: it may be cut off, or have text joined to its end"
    )]
    BadLink,
    #[error("this link has {0} among its pairs, which is not played")]
    OtherStep(&'static str),
}

impl From<TextError> for Cause {
    fn from(error: TextError) -> Self {
        Self::Game(Box::new(error))
    }
}
