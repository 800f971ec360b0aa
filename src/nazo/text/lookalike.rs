//! Lines that are no row, but could have been meant as one.
//!
//! A board may have any number of rows, even none. So a row that is skipped as a caption leaves a
//! legal puzzle, and the wrong one.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::mem;
use std::num::NonZeroU32;

use super::TextError;
use crate::puyo::WIDTH;
use crate::puyo::text::row::cell;
use crate::read::{ELLIPSIS, Line, has_other_script, is_blank, is_common_caption, words};
use crate::{Cause, ReadError};

/// What stands between or around cells in lists, tables and drawings.
const FRAMING: &str = ",;:/|[](){}\"'+*";

/// What players write for puyos, apart from letters.
const COLOR_SIGNS: &str = "赤緑青黄紫🔴🟢🔵🟡🟣🟥🟩🟦🟨🟪";

/// The captions since the game's last line. What comes next tells whether they may be skipped.
#[derive(Default)]
pub struct Captions {
    /// The last that looks like a row.
    like_a_row: Option<Line<String>>,
    /// The last other one that is no heading.
    free_text: Option<Line<String>>,
}

impl Captions {
    pub fn add(&mut self, line: &Line<&str>) {
        if is_title(line.content()) {
            return;
        }
        if may_hide_a_row(line.content()) {
            self.like_a_row = Some(line.to_owned());
        } else if !is_heading(line.content()) {
            self.free_text = Some(line.to_owned());
        }
    }

    /// Fails if one could be a higher row of the same board.
    pub fn check_above_a_row(&mut self) -> Result<(), ReadError> {
        refuse(mem::take(self).like_a_row)
    }

    /// Fails if they could be the whole board, in any notation at all.
    pub fn check_above_pairs(&mut self) -> Result<(), ReadError> {
        let captions = mem::take(self);
        refuse(captions.like_a_row.or(captions.free_text))
    }
}

fn refuse(caption: Option<Line<String>>) -> Result<(), ReadError> {
    let Some(line) = caption else {
        return Ok(());
    };
    Err(match line.text().find(char::REPLACEMENT_CHARACTER) {
        Some(byte) => line.error_at(byte, Cause::NotText),
        None => line.error(TextError::RowOrCaption),
    })
}

/// Whether `text` is marked as a title, as in Markdown. A row of spaced cells may start so too.
pub fn is_title(text: &str) -> bool {
    let is_other_letter = |symbol: char| symbol.is_alphanumeric() && !is_sign(symbol);
    let is_no_cells = |word: &str| width(word) > 1 && word.contains(is_other_letter);
    let title = text
        .strip_prefix('#')
        .filter(|rest| rest.starts_with(is_blank));
    title.is_some_and(|title| words(title).any(is_no_cells))
}

/// Whether `text` is a row but for one or two symbols, such as another notation's for an empty cell
/// and for garbage. If it has a color, it may be a cell short or long as well.
pub fn is_nearly_a_row(text: &str) -> bool {
    let symbols = || words(text).flat_map(str::chars);
    let is_as_wide = match symbols().count().abs_diff(WIDTH) {
        0 => true,
        1 => symbols().any(is_color),
        _ => false,
    };
    let foreign = symbols().filter(|&symbol| cell(symbol).is_none());
    is_as_wide && foreign.collect::<BTreeSet<_>>().len() <= 2
}

/// Whether `text` could be a row in any notation or frame. It may as well be a caption.
fn may_hide_a_row(text: &str) -> bool {
    let pieces = text.split(|symbol| is_blank(symbol) || FRAMING.contains(symbol));
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();

    // `OOXXVV`, or `ROOG` and `赤緑` with their empty cells left out
    let joined = pieces.concat();
    let signs = joined.chars().filter(|&symbol| is_sign(symbol)).count();
    let is_mostly_signs = 2 * signs >= width(&joined);
    let is_bare_row = match width(&joined).cmp(&WIDTH) {
        Ordering::Less => is_mostly_signs && joined.contains(is_color),
        Ordering::Equal => is_mostly_signs || !is_phrase(&joined),
        Ordering::Greater => false,
    };
    // In an older encoding than UTF-8, nothing tells a row from a caption.
    let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
    // `2 |G O _ _ _ _ |`
    let is_spaced_out = pieces.iter().filter(|piece| width(piece) == 1).count() >= WIDTH;
    // `row 2: GO____`, but no ruling
    let holds_a_row = pieces.iter().any(|piece| {
        width(piece) == WIDTH && is_nearly_a_row(piece) && piece.contains(char::is_alphabetic)
    });
    // `2 | R | G | | | | |`
    let mut unnumbered = joined.chars().skip_while(char::is_ascii_digit);
    let is_only_cells = text.contains(is_color) && unnumbered.all(|symbol| cell(symbol).is_some());

    (is_bare_row || is_garbled) && !is_heading(text)
        || is_spaced_out
        || holds_a_row
        || is_only_cells
}

/// Whether `text` has a shape that no notation gives a row: `Puzzle`, `nazo A:`, `case 12` or `OUTPUT`.
fn is_heading(text: &str) -> bool {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let is_capitalized = first.contains(char::is_uppercase) && rest.chars().all(char::is_lowercase);
    // A row may end in zeros, for empty cells.
    let name = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_named = name.contains(|symbol: char| !symbol.is_ascii_digit() && !is_blank(symbol));
    let is_numbered = is_named && text[name.len()..].parse::<NonZeroU32>().is_ok();
    // A row of emoji from a chat, such as `:red_circle:`, ends in a colon too.
    let is_label = text.ends_with([':', '：']) && !text.starts_with(':');
    is_capitalized || is_numbered || is_label || is_common_caption(text)
}

/// Whether `text` is in another script and has no symbol twice, as `なぞぷよ問題` is.
fn is_phrase(text: &str) -> bool {
    has_other_script(text) && text.chars().collect::<BTreeSet<_>>().len() == width(text)
}

fn width(text: &str) -> usize {
    text.chars().count()
}

/// Whether `symbol` is a cell, here or as players write it.
fn is_sign(symbol: char) -> bool {
    cell(symbol).is_some() || symbol == ELLIPSIS || COLOR_SIGNS.contains(symbol)
}

fn is_color(symbol: char) -> bool {
    symbol.is_alphabetic() && cell(symbol).is_some() || COLOR_SIGNS.contains(symbol)
}
