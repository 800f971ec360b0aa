//! The cells in one line of text.

use std::collections::BTreeSet;

use super::TextError;
use crate::ReadError;
use crate::puyo::{Puyo, Rules, WIDTH};
use crate::read::{ELLIPSIS, Line, is_blank, words};

/// The cell that `letter` stands for, in either case. `Some(None)` is an empty cell.
#[inline]
pub(crate) fn cell(letter: char) -> Option<Option<Puyo>> {
    // A `match` would be a mispredicted branch for most cells.
    const BY_LETTER: [Option<Option<Puyo>>; 128] = {
        let mut cells = [None; 128];
        cells[b'.' as usize] = Some(None);
        let mut kind = 0;
        while kind < Puyo::ALL.len() {
            let puyo = Puyo::ALL[kind];
            cells[puyo.letter() as usize] = Some(Some(puyo));
            cells[puyo.letter().to_ascii_lowercase() as usize] = Some(Some(puyo));
            kind += 1;
        }
        cells
    };
    *BY_LETTER.get(letter as usize)?
}

/// Whether `line` is cells and nothing else, enough for a row.
pub(crate) fn is_row(line: &Line<&str>) -> bool {
    line.symbols().count() >= WIDTH && line.symbols().all(|(_, symbol)| cell(symbol).is_some())
}

/// Whether `text` is cells, or could be cells that are mistyped or in other symbols.
pub(crate) fn may_be_cells(text: &str) -> bool {
    let is_cell = |symbol: &char| cell(*symbol).is_some() || *symbol == ELLIPSIS;
    if text
        .chars()
        .all(|symbol| is_cell(&symbol) || is_blank(symbol))
    {
        return true;
    }
    let symbols: Vec<char> = words(text).flat_map(str::chars).collect();
    // Headings and numbers use # too, so it is no sign of a row.
    let cells = symbols.iter().filter(|&c| *c != '#' && is_cell(c)).count();
    let holds_a_row = words(text).any(|word| {
        let mut runs = word.split(|symbol| !is_cell(&symbol));
        runs.any(|run| run.len() >= WIDTH && run.contains(|symbol| symbol != '#'))
    });
    let has_one_slip = symbols.len() >= WIDTH - 1 && cells + 1 == symbols.len();
    let is_dotted = text.contains("..") && (2 * cells >= symbols.len() || symbols.len() == WIDTH);
    holds_a_row || has_one_slip || is_dotted || has_other_symbols(text)
}

/// Whether `text` has as many symbols as a row or a board, and as few different ones.
fn has_other_symbols(text: &str) -> bool {
    let (label, text) = text.rsplit_once([':', '=']).unwrap_or(("", text));
    let symbols: Vec<char> = words(text)
        .flat_map(str::chars)
        .filter(|symbol| !",;/|[]\"'".contains(*symbol))
        .collect();
    let different = symbols.iter().collect::<BTreeSet<_>>().len();
    match symbols.len() {
        WIDTH if label.is_empty() => different <= 2 || symbols.iter().all(char::is_ascii_digit),
        // One symbol throughout is a ruling.
        72 | 78 => (2..=7).contains(&different),
        _ => false,
    }
}

/// Puts the line's cells into `letters`, in upper case. They make one whole row or more.
pub(crate) fn read_cells(
    line: &Line<&str>,
    rules: Rules,
    letters: &mut Vec<u8>,
) -> Result<(), ReadError> {
    letters.clear();
    for (byte, symbol) in line.symbols() {
        match cell(symbol) {
            None => return Err(line.error_at(byte, TextError::NotACell(symbol))),
            Some(Some(Puyo::Garbage)) if rules == Rules::Boj => {
                return Err(line.error_at(byte, TextError::Garbage));
            }
            Some(_) => letters.push(symbol.to_ascii_uppercase() as u8),
        }
    }
    if letters.len() >= 2 * WIDTH {
        check_row_ends(line)?;
    }
    if !letters.len().is_multiple_of(WIDTH) {
        return Err(line.error(TextError::RowWidth(letters.len())));
    }
    Ok(())
}

/// On a line of many rows, blanks are all that shows a short one.
pub(super) fn check_row_ends(line: &Line<&str>) -> Result<(), ReadError> {
    let mut before: usize = 0;
    for (byte, word) in line.words() {
        let is_whole_rows = before.is_multiple_of(WIDTH) && word.len().is_multiple_of(WIDTH);
        if word.len() > 1 && !is_whole_rows {
            return Err(line.error_at(byte, TextError::RowWidth(word.len())));
        }
        before += word.len();
    }
    Ok(())
}
