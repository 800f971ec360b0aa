//! What is wrong with an input, and where.

use std::error::Error;
use std::io;

use super::{MAX_CAPTION_LINES, MAX_LINE};

/// Input that could not be read, with the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: u64,
    /// The column, in characters from 1.
    pub column: usize,
    /// The line itself.
    pub text: String,
    /// What is wrong.
    pub cause: Cause,
    /// The line above this case that was skipped as a caption, if one was.
    pub caption: Option<u64>,
}

impl ReadError {
    /// An error in the line with this `text`. Lines and columns count from 1.
    pub fn new(line: u64, column: usize, text: &str, cause: Cause) -> Self {
        Self {
            line,
            column,
            text: text.to_owned(),
            cause,
            caption: None,
        }
    }

    /// The cause, if it is a game's own and of type `E`.
    pub fn game_cause<E: Error + 'static>(&self) -> Option<&E> {
        match &self.cause {
            Cause::Game(cause) => cause.downcast_ref(),
            _ => None,
        }
    }
}

/// Why input was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error(transparent)]
    Io(io::Error),
    #[error("the line is longer than {MAX_LINE} bytes")]
    LineTooLong,
    #[error("this is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    NotText,
    #[error("the input holds no case")]
    NoCase,
    #[error("the input holds more than one case")]
    SeveralCases,
    #[error(
        "more than {MAX_CAPTION_LINES} lines from here on are no part of a case: leave such text out"
    )]
    StrayText,
    #[error("this is no caption, and if it is a case, then in a notation that is not read")]
    OtherNotation,
    /// The text breaks the game's own form. See [`ReadError::game_cause`].
    #[error(transparent)]
    Game(Box<dyn Error + Send + Sync>),
}
