//! Lines that are no row, but could have been meant as one.
//!
//! A board may have any number of rows, even none. So a row that is skipped as a caption leaves a
//! legal puzzle, and the wrong one.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use crate::puyo::WIDTH;
use crate::puyo::text::row::cell;
use crate::read::{is_blank, is_common_caption, words};

/// What stands between or around cells in lists, tables and drawings.
const FRAMING: &str = ",;:/|[](){}\"'+*";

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
pub fn may_hide_a_row(text: &str) -> bool {
    let pieces = text.split(|symbol| is_blank(symbol) || FRAMING.contains(symbol));
    let pieces: Vec<&str> = pieces.filter(|piece| !piece.is_empty()).collect();
    let width = |piece: &str| piece.chars().count();

    // `OOXXVV`, or `ROOG` with its empty cells left out
    let joined = pieces.concat();
    let cells = joined
        .chars()
        .filter(|&symbol| cell(symbol).is_some())
        .count();
    let is_short_row =
        width(&joined) < WIDTH && 2 * cells >= width(&joined) && joined.contains(is_color);
    let is_bare_row = (width(&joined) == WIDTH || is_short_row) && !is_heading(text);
    // `2 |G O _ _ _ _ |`
    let is_spaced_out = pieces.iter().filter(|piece| width(piece) == 1).count() >= WIDTH;
    // `row 2: GO____`, but no ruling
    let holds_a_row = pieces.iter().any(|piece| {
        width(piece) == WIDTH && is_nearly_a_row(piece) && piece.contains(char::is_alphabetic)
    });
    // `2 | R | G | | | | |`
    let mut unnumbered = joined.chars().skip_while(char::is_ascii_digit);
    let is_only_cells = text.contains(is_color) && unnumbered.all(|symbol| cell(symbol).is_some());

    is_bare_row || is_spaced_out || holds_a_row || is_only_cells
}

/// Whether `text` has a shape that no notation gives a row: `Puzzle`, `nazo A:`, `case 12` or `OUTPUT`.
fn is_heading(text: &str) -> bool {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let is_capitalized = first.contains(char::is_uppercase) && rest.chars().all(char::is_lowercase);
    // A row may end in zeros, for empty cells.
    let name = text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_numbered = text[name.len()..].parse::<NonZeroU32>().is_ok();
    is_capitalized || is_numbered || text.ends_with([':', '：']) || is_common_caption(text)
}

fn is_color(symbol: char) -> bool {
    symbol.is_alphabetic() && cell(symbol).is_some()
}
