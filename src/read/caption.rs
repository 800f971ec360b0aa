//! Telling a caption from a case in a notation that no game reads.
//!
//! A caption is skipped, so it must surely be no case. Whatever the notation, a case on one line
//! needs many small numbers, many digits, many brackets, a long code or many pictographs. A case
//! on many lines is caught by the limit on the number of captions instead.

use std::collections::BTreeSet;

/// Whether `text` is too poor in data to hold a case.
pub(super) fn is_caption(text: &str) -> bool {
    let numbers = || runs(text, char::is_ascii_digit);
    let small_numbers = numbers().filter(|number| is_small(number)).count();
    let digits: usize = numbers().map(str::len).sum();
    let brackets = text.matches(['[', '{', '(']).count();
    let has_code = numbers().any(|number| number.len() > 8)
        || runs(text, char::is_ascii_alphanumeric).any(|word| word.len() > 24);

    small_numbers < 4
        && digits < 20
        && brackets < 4
        && !has_code
        && !has_pictographs(text)
        && !text.contains('\0')
}

/// Whether `word` often stands alone as a caption.
pub(crate) fn is_common_caption(word: &str) -> bool {
    const WORDS: [&str; 12] = [
        "answer", "copy", "example", "expected", "input", "next", "output", "puyo", "puzzle",
        "result", "sample", "test",
    ];
    WORDS.iter().any(|common| word.eq_ignore_ascii_case(common))
}

/// Whether `text` has a letter that is not ASCII, as no case does.
pub(crate) fn has_other_script(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_alphabetic() && !symbol.is_ascii())
}

fn runs(text: &str, belongs: fn(&char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |character| !belongs(&character))
        .filter(|run| !run.is_empty())
}

/// Whether `number` could be a color, a height or a count of moves. A date pads its numbers.
fn is_small(number: &str) -> bool {
    matches!(number.as_bytes(), [_] | [b'1', b'0'..=b'6'])
}

/// Whether `text` has a row's worth of symbols such as 🔴 or ■, and not just one as a ruling.
fn has_pictographs(text: &str) -> bool {
    let is_pictograph = |c: &char| matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..);
    let pictographs = || text.chars().filter(is_pictograph);
    pictographs().count() >= 5 && pictographs().collect::<BTreeSet<_>>().len() > 1
}

/// The `NAME=VALUE` pairs of `text`, if it is the line that gives a saved case its setup.
pub(crate) fn settings(text: &str) -> Option<Vec<(&str, &str)>> {
    let settings = text.strip_prefix("setup:")?.split_whitespace();
    settings.map(|setting| setting.split_once('=')).collect()
}
