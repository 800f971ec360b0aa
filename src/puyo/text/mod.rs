//! Boards as text.
//!
//! There is one decoder, and it wants the judge's exact layout. Text that has that layout goes to it
//! straight from the input. Any other text is first copied into that layout, row by row.

mod decode;
mod error;
mod grammar;
pub(crate) mod link;
pub(crate) mod row;
pub(crate) mod site;
pub(crate) mod stack;

use std::io::BufRead;
use std::str::FromStr;

use super::engine::Backend;
use super::{Board, Floating, Grid, Rules};
use crate::read::Line;
use crate::{Cases, ReadError};
pub use error::{LinkError, Remedy, TextError};
use grammar::Boards;
pub use link::is_link;
use stack::Stack;

/// How to read boards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Format {
    /// Which boards are legal. Links need [`Rules::Tsu`].
    pub rules: Rules,
    /// Whether floating puyos fall. Otherwise they are an error.
    pub drop: bool,
}

impl Format {
    pub(crate) fn board(self, grid: &Grid) -> Result<Board, Floating> {
        if self.drop {
            Ok(Board::dropped(grid))
        } else {
            Board::try_from(grid)
        }
    }
}

/// Reads any number of boards from UTF-8 text.
pub fn read<R: BufRead>(source: R, format: Format) -> Cases<R, Board> {
    read_on(Backend::default(), source, format)
}

pub(crate) fn read_on<R: BufRead>(backend: Backend, source: R, format: Format) -> Cases<R, Board> {
    Cases::new(source, Boards::new(backend, format))
}

impl Board {
    /// Reads a board from its rows, top first, with its empty top rows left out. Line ends or blanks
    /// stand between rows, and `#` is garbage. No text at all is the empty board.
    ///
    /// ```
    /// use popcheck::puyo::Board;
    ///
    /// let board = Board::from_rows("GG.... RRR#..")?;
    /// assert_eq!(board.heights(), [2, 2, 1, 1, 0, 0]);
    /// # Ok::<(), popcheck::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is anything but up to 13 rows of six cells, or a puyo floats.
    pub fn from_rows(text: &str) -> Result<Self, ReadError> {
        let mut stack = Stack::new(Format {
            rules: Rules::Tsu,
            drop: false,
        });
        for line in Line::all_in(text) {
            stack.add(&line)?;
            // `RRR GGG` is two short rows here, and not one with a space in it.
            row::check_row_ends(&line)?;
        }
        stack.take_board()
    }
}

impl FromStr for Board {
    type Err = ReadError;

    /// Reads one board: 12 rows, 13 rows or a link. For fewer rows there is [`Board::from_rows`].
    ///
    /// ```
    /// use popcheck::puyo::Board;
    ///
    /// let board: Board = ("......\n".repeat(10) + "GG....\nRRR...").parse()?;
    /// let link = format!("https://www.puyop.com/s/{}", board.code());
    /// assert_eq!(link.parse::<Board>()?, board);
    /// # Ok::<(), popcheck::ReadError>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let only = |rules| read(text.as_bytes(), Format { rules, drop: false }).only();
        match only(Rules::Boj) {
            Err(error) if wants_tsu(&error) => only(Rules::Tsu),
            result => result,
        }
    }
}

fn wants_tsu(error: &ReadError) -> bool {
    let cause = error.game_cause::<TextError>();
    cause.is_some_and(|cause| cause.remedy() == Some(Remedy::TsuRules))
}
