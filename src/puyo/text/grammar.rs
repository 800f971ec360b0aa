//! Which lines make a board.
//!
//! Rows carry no mark of where a board ends, so one lost row would shift every board after it. A
//! *run* is the rows between two breaks, and its boards are confirmed only once it has ended with a
//! whole one. Blank lines may stand within a board, so what counts is their number, the *gap*:
//!
//! | The gap after a board is | Then |
//! |---|---|
//! | wider than any within it | the run has ended |
//! | as wide | the run goes on |
//! | narrower | the run ended at the wider gap, and was ragged |

use fearless_simd::{Simd, dispatch};

use super::decode::{Decoded, Layout, WINDOW};
use super::link::{Links, is_link};
use super::row::{is_row, may_be_cells, read_cells};
use super::{Format, LinkError, TextError};
use crate::ReadError;
use crate::puyo::board::unpack;
use crate::puyo::engine::Backend;
use crate::puyo::{Board, Floating, HEIGHT, Rules, VISIBLE, WIDTH};
use crate::read::{Break, Found, Grammar, Line, Role, words};

pub struct Boards {
    backend: Backend,
    format: Format,
    links: Links<Board>,
    run: RowBlock,
    /// The cells of the line that is being read.
    letters: Vec<u8>,
    /// The rows of the board that is being read, in the judge's layout.
    tidy: [u8; WINDOW],
    /// The line of each of those rows, and how many of that line's cells came before it.
    origins: [(Line<String>, usize); HEIGHT],
    /// Whether a board has come, and no answer to it.
    is_unanswered: bool,
}

#[derive(Default)]
struct RowBlock {
    rows: usize,
    /// The blank lines since the last row.
    gap: usize,
    /// The widest gap within the last board.
    widest_gap: usize,
    /// The rows of the run above that gap.
    rows_above_widest_gap: usize,
    /// The first fault. It waits for the run's end, which tells whether the boards above it stand.
    fault: Option<ReadError>,
}

impl Boards {
    pub fn new(backend: Backend, format: Format) -> Self {
        let links = Links::new(move |link| {
            let grid = link.grid()?;
            if format.rules == Rules::Boj {
                return Err(TextError::LinkNeedsTsu.into());
            }
            Ok(format.board(&grid).map_err(|_| LinkError::Floating)?)
        });
        Self {
            backend,
            format,
            links,
            run: RowBlock::default(),
            letters: Vec::new(),
            tidy: [b'\n'; WINDOW],
            origins: Default::default(),
            is_unanswered: false,
        }
    }

    /// How many rows the board that is being read has so far.
    fn rows_so_far(&self) -> usize {
        self.run.rows % self.format.rules.rows()
    }

    /// Takes runs of boards in this `layout`, with one blank line between them.
    #[inline(always)]
    fn skim_runs<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        bytes: &[u8],
        found: &mut Found<Board>,
    ) -> (usize, u64) {
        let mut rest = bytes;
        let mut lines = 0;
        loop {
            let boards = layout.decode_run(simd, rest, found);
            let rows = boards * self.format.rules.rows();
            self.run.rows += rows;
            lines += rows;
            rest = &rest[boards * layout.len..];
            if boards == 0 || !layout.starts_with_line_end(rest) {
                break;
            }
            found.confirm();
            self.run.rows = 0;
            lines += 1;
            rest = &rest[layout.line_end.len()..];
        }
        self.is_unanswered |= lines > 0;
        (bytes.len() - rest.len(), lines as u64)
    }

    /// Takes a line that stands for one row.
    fn row(&mut self, line: &Line<&str>, found: &mut Found<Board>) -> Result<(), ReadError> {
        self.close_gap()?;
        if let Err(fault) = read_cells(line, self.format.rules, &mut self.letters) {
            if self.run.rows < self.format.rules.rows() {
                // No board waits above this one.
                return Err(fault);
            }
            self.run.fault.get_or_insert(fault);
            self.letters = vec![b'.'; WIDTH];
        }
        self.push_row(line, 0, found);
        Ok(())
    }

    /// Takes a line of several rows, which must be a run of one board.
    fn whole_board(
        &mut self,
        line: &Line<&str>,
        found: &mut Found<Board>,
    ) -> Result<(), ReadError> {
        let above = self.end_run(found);
        read_cells(line, self.format.rules, &mut self.letters)?;
        let cells = self.letters.len();
        let rows = cells / WIDTH;
        if !(VISIBLE..=HEIGHT).contains(&rows) {
            return Err(line.error(TextError::RowWidth(cells)));
        }
        above?;
        let rules = self.format.rules;
        if rows != rules.rows() {
            return Err(line.error(TextError::Ragged { rows, rules }));
        }
        for earlier in (0..cells).step_by(WIDTH) {
            self.push_row(line, earlier, found);
        }
        self.end_run(found)
    }

    /// Weighs the gap above a new row.
    fn close_gap(&mut self) -> Result<(), ReadError> {
        let gap = std::mem::take(&mut self.run.gap);
        if self.rows_so_far() == 0 {
            if gap < self.run.widest_gap {
                return Err(self.ragged(self.run.rows_above_widest_gap));
            }
            self.run.widest_gap = 0;
        } else if gap > self.run.widest_gap {
            self.run.widest_gap = gap;
            self.run.rows_above_widest_gap = self.run.rows;
        }
        Ok(())
    }

    /// Adds the row of `letters` that has `earlier` cells before it in its `line`.
    fn push_row(&mut self, line: &Line<&str>, earlier: usize, found: &mut Found<Board>) {
        let row = self.rows_so_far();
        self.tidy[row * (WIDTH + 1)..][..WIDTH].copy_from_slice(&self.letters[earlier..][..WIDTH]);
        line.clone_into(&mut self.origins[row].0);
        self.origins[row].1 = earlier;
        self.run.rows += 1;
        if self.rows_so_far() == 0 && self.run.fault.is_none() {
            match self.decode() {
                Ok(board) => found.push(board),
                Err(floating) => self.run.fault = Some(self.locate(floating)),
            }
        }
    }

    fn decode(&self) -> Result<Board, Floating> {
        let layout = Layout::of(self.format.rules, false);
        let decoded = dispatch!(self.backend.level(), simd => layout.decode(simd, &self.tidy));
        let Decoded { planes, floats } = decoded.expect("every letter was checked");
        if floats {
            self.format.board(&unpack(&planes))
        } else {
            Ok(Board { planes })
        }
    }

    fn locate(&self, Floating { x, y }: Floating) -> ReadError {
        let (line, earlier) = &self.origins[self.format.rules.rows() - 1 - y];
        line.error_at_symbol(earlier + x, TextError::Floating)
    }

    /// Confirms the run's boards, up to any fault, if it has ended with a whole one.
    fn end_run(&mut self, found: &mut Found<Board>) -> Result<(), ReadError> {
        if self.rows_so_far() > 0 {
            return Err(self.ragged(self.run.rows));
        }
        let run = std::mem::take(&mut self.run);
        // Such a run would be whole under the other rules too, and a fault suggests those.
        let is_ambiguous = run.rows > 0 && run.rows.is_multiple_of(VISIBLE * HEIGHT);
        if !(is_ambiguous && run.fault.is_some()) {
            found.confirm();
        }
        run.fault.map_or(Ok(()), Err)
    }

    /// The error for a run that ends after so many `rows`, which are no whole boards.
    fn ragged(&mut self, rows: usize) -> ReadError {
        // Rows that are out of step make puyos float. Any other fault is a cause, not an effect.
        if let Some(fault) = self.run.fault.take()
            && fault.game_cause() != Some(&TextError::Floating)
        {
            return fault;
        }
        let rules = self.format.rules;
        let (last_row, _) = &self.origins[(rows - 1) % rules.rows()];
        last_row.error(TextError::Ragged { rows, rules })
    }
}

impl Grammar<Board> for Boards {
    fn skim(&mut self, bytes: &[u8], found: &mut Found<Board>) -> (usize, u64) {
        let run = &self.run;
        if self.rows_so_far() > 0 || run.widest_gap > 0 || run.fault.is_some() {
            return (0, 0);
        }
        let is_crlf = match bytes.get(WIDTH) {
            _ if self.links.is_open() => return (0, 0),
            Some(b'\n') => false,
            Some(b'\r') => true,
            _ => return (0, 0),
        };
        let layout = Layout::of(self.format.rules, is_crlf);
        dispatch!(self.backend.level(), simd => self.skim_runs(simd, layout, bytes, found))
    }

    fn line(&mut self, line: &Line<&str>, found: &mut Found<Board>) -> Result<Role, ReadError> {
        if self.links.is_open() {
            if is_row(line) {
                // If it is the link's end instead, its run will be ragged, and confirm nothing.
                self.links.close();
            } else {
                self.links.close_before(line)?;
                found.confirm();
            }
        }
        let text = line.content();
        if is_answer(text) {
            self.end_run(found)?;
            // Only one counts as an answer, or a board of one digit a line would pass for many.
            let is_first = std::mem::take(&mut self.is_unanswered);
            return Ok(if is_first { Role::Answer } else { Role::Other });
        }
        if text.contains('/') && is_link(text) {
            self.end_run(found)?;
            found.push(self.links.read(line)?);
        } else if !may_be_cells(text) {
            return Ok(Role::Other);
        } else if text.len() < 2 * WIDTH || line.symbols().count() < 2 * WIDTH {
            self.row(line, found)?;
        } else {
            self.whole_board(line, found)?;
        }
        self.is_unanswered = true;
        Ok(Role::Case)
    }

    fn interrupt(&mut self, by: Break, found: &mut Found<Board>) -> Result<(), ReadError> {
        let is_whole = self.rows_so_far() == 0;
        match by {
            Break::Blank => {
                self.run.gap += 1;
                if is_whole && self.run.gap > self.run.widest_gap && !self.links.is_open() {
                    self.end_run(found)?;
                }
            }
            Break::Pause if is_whole && self.run.fault.is_none() => found.confirm(),
            Break::Pause if !is_whole => {}
            Break::Pause | Break::End => {
                self.links.close();
                self.end_run(found)?;
            }
        }
        Ok(())
    }
}

/// Whether `text` is `CHAINS` or `CHAINS SCORE`.
fn is_answer(text: &str) -> bool {
    let is_number = |word: &str, most_digits| {
        word.len() <= most_digits && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = words(text);
    words.next().is_some_and(|chains| is_number(chains, 2))
        && words.next().is_none_or(|score| is_number(score, 6))
        && words.next().is_none()
}
