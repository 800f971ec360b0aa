//! What can be wrong with a board's text.

use crate::Cause;
use crate::puyo::{HEIGHT, Rules, VISIBLE};

/// Why text is no board. [`ReadError::game_cause`](crate::ReadError::game_cause) gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TextError {
    #[error("{0:?} is not a cell: cells are . R G B P Y, and # for garbage under the tsu rules")]
    NotACell(char),
    #[error("the judge's rules have no garbage")]
    Garbage,
    #[error("a row has 6 cells, but this one has {0}")]
    RowWidth(usize),
    #[error("a board has {} rows, but this run of rows ends after {rows}", rules.rows())]
    Ragged { rows: usize, rules: Rules },
    #[error("a board has 13 rows at most")]
    TooTall,
    #[error("this puyo floats: the cell below it is empty")]
    Floating,
    #[error("a link stands for a board of 13 rows")]
    LinkNeedsTsu,
    #[error("this link {0}")]
    Link(LinkError),
}

/// What is wrong with a link. Each message goes on from "this link".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum LinkError {
    #[error("is not to puyop.com, ishikawapuyo.net, ips.karou.jp, pon2 or Puyo Nexus")]
    UnknownSite,
    #[error("holds no board, and nothing is fetched")]
    NoBoard,
    #[error("has a cell that is not a color, garbage or empty")]
    UnknownCell,
    #[error("has hard garbage, which is not played")]
    HardGarbage,
    #[error("is for the {0} rules, and only Tsu is played")]
    OtherRules(&'static str),
    #[error("has a board that is not 6 by 12 with one hidden row")]
    OtherSize,
    #[error("has more than 13 rows")]
    TooTall,
    #[error("has a floating puyo")]
    Floating,
    #[error("is shortened: copy its address, and not its text")]
    Shortened,
    #[error("shares its line with another")]
    Crowded,
    #[error("may go on in the next word: join the two, or put the link in quotes")]
    Broken,
}

/// Another way to read an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// With 12 rows.
    BojRules,
    /// With 13 rows, garbage and links.
    TsuRules,
    /// Letting floating puyos fall.
    Drop,
}

impl TextError {
    /// A way to read the text under which it might be right.
    pub fn remedy(self) -> Option<Remedy> {
        match self {
            Self::Garbage | Self::LinkNeedsTsu => Some(Remedy::TsuRules),
            Self::Floating | Self::Link(LinkError::Floating) => Some(Remedy::Drop),
            Self::Ragged { rows, .. } if rows.is_multiple_of(HEIGHT) => Some(Remedy::TsuRules),
            Self::Ragged { rows, .. } if rows.is_multiple_of(VISIBLE) => Some(Remedy::BojRules),
            _ => None,
        }
    }
}

impl From<TextError> for Cause {
    fn from(error: TextError) -> Self {
        Self::Game(Box::new(error))
    }
}

impl From<LinkError> for Cause {
    fn from(error: LinkError) -> Self {
        TextError::Link(error).into()
    }
}
