//! Reading cases as people save and paste them: what all games' text forms have in common.
//!
//! Every line is accounted for. It is blank, a code fence, part of a case, a case's answer, or a
//! caption that surely is no case. Any other line is an error. This module splits the input into
//! lines, and a game's [`Grammar`] says which of them are its own.
//!
//! A case that looks whole may not be: 12 rows are no board if a 13th follows. So a grammar first
//! *finds* a case, and later *confirms* it. Only confirmed cases are answered.

mod caption;
mod error;
mod full_width;
mod line;
mod reader;

pub(crate) use caption::{has_other_script, is_common_caption, settings};
pub use error::{Cause, ReadError};
pub(crate) use line::{ELLIPSIS, Line, is_blank, is_invisible, words};
pub use reader::{Cases, Part};

/// The longest line, in bytes.
const MAX_LINE: usize = 1 << 16;
/// The most captions in a row. It is fewer than a judge's case has lines, so that one in some
/// other notation is never skipped whole. A game with shorter cases must look at captions itself.
const MAX_CAPTION_LINES: usize = 4;

/// One game's text form.
pub(crate) trait Grammar<Case>: Send + Sync {
    /// Takes whole cases in the judge's exact layout from the start of `bytes`, without the cost of
    /// splitting them into lines. Returns how many bytes and lines that was.
    fn skim(&mut self, _bytes: &[u8], _found: &mut Found<Case>) -> (usize, u64) {
        (0, 0)
    }

    /// Takes a line that is not blank, if it is the game's own.
    fn line(&mut self, line: &Line<&str>, found: &mut Found<Case>) -> Result<Role, ReadError>;

    /// Hears of anything but such a line.
    fn interrupt(&mut self, by: Break, found: &mut Found<Case>) -> Result<(), ReadError>;
}

/// What a line is to a game.
pub(crate) enum Role {
    /// All or part of a case.
    Case,
    /// All or part of the answer that was pasted under a case.
    Answer,
    /// Neither, not even a mistyped one.
    Other,
}

/// What can come between the lines of cases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Break {
    /// A blank line, which may stand within a case.
    Blank,
    /// A live source has nothing more for now, and its writer may be waiting for answers.
    Pause,
    /// A caption, a code fence or the end of the input. No case goes on past it.
    End,
}

/// The cases that a grammar has found since the caller last took some.
pub(crate) struct Found<Case> {
    cases: Vec<Case>,
    /// How many of them there were at the last confirmation, if there was one.
    confirmed: Option<usize>,
}

impl<Case> Found<Case> {
    #[inline(always)]
    pub fn push(&mut self, case: Case) {
        self.cases.push(case);
    }

    /// Vouches for every case so far.
    #[inline(always)]
    pub fn confirm(&mut self) {
        self.confirmed = Some(self.cases.len());
    }
}
