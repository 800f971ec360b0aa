//! A board whose empty top rows are left out, so that a row's height is known only at the end.

use super::row::{cell, read_cells};
use super::{Format, TextError};
use crate::ReadError;
use crate::puyo::{Board, Floating, Grid, HEIGHT, WIDTH};
use crate::read::Line;

/// The rows so far, from the top.
pub(crate) struct Stack {
    format: Format,
    rows: Vec<Row>,
}

struct Row {
    letters: [u8; WIDTH],
    line: Line<String>,
    /// How many of the line's cells came before it.
    earlier: usize,
}

impl Stack {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            rows: Vec::new(),
        }
    }

    /// Puts the rows of `line` under the others.
    pub fn add(&mut self, line: &Line<&str>) -> Result<(), ReadError> {
        let mut letters = Vec::new();
        read_cells(line, self.format.rules, &mut letters)?;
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

    /// The line of the lowest row, if there is one.
    pub fn last_line(&self) -> Option<&Line<String>> {
        self.rows.last().map(|row| &row.line)
    }

    /// Stands the rows on the floor, and starts anew.
    pub fn take_board(&mut self) -> Result<Board, ReadError> {
        let mut rows = std::mem::take(&mut self.rows);
        rows.reverse();
        let mut grid = Grid::default();
        for (y, row) in rows.iter().enumerate() {
            for (column, letter) in grid.iter_mut().zip(row.letters) {
                column[y] = cell(letter.into()).flatten();
            }
        }
        self.format.board(&grid).map_err(|Floating { x, y }| {
            let Row { line, earlier, .. } = &rows[y];
            line.error_at_symbol(earlier + x, TextError::Floating)
        })
    }
}
