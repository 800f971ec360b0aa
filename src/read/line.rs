//! One line of input, less what a paste wraps around it.

use std::iter::repeat_n;
use std::ops::Range;

use super::{Cause, ReadError};

/// What phones and word processors make of three dots as they are typed. It has three bytes, too.
pub(crate) const ELLIPSIS: char = '…';

/// A line, borrowed as `Line<&str>` or kept for a later error as `Line<String>`.
#[derive(Clone, Default)]
pub(crate) struct Line<T> {
    pub number: u64,
    text: T,
    /// The bytes inside any comment marks and blanks.
    content: Range<usize>,
}

impl<'a> Line<&'a str> {
    pub fn new(number: u64, text: &'a str) -> Self {
        let content = strip_comment_marks(text.trim_matches(is_blank)).trim_matches(is_blank);
        let start = offset(content, text);
        Self {
            number,
            text,
            content: start..start + content.len(),
        }
    }

    /// The lines of `text`. One may end in a CR alone, as it may for the games' readers.
    pub fn all_in(text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        (1..)
            .zip(lines)
            .map(|(number, line)| Self::new(number, line))
    }

    /// Whether this opens or closes a Markdown code block.
    pub fn is_fence(&self) -> bool {
        let text = self.text.trim_matches(|c| c != '`' && is_blank(c));
        let language = text.trim_start_matches(['`', '~']);
        let is_name = |byte: u8| byte.is_ascii_lowercase() || byte == b'+';
        text.len() - language.len() >= 3 && language.trim_start().bytes().all(is_name)
    }

    pub fn to_owned(&self) -> Line<String> {
        let mut copy = Line::default();
        self.clone_into(&mut copy);
        copy
    }

    /// Makes `copy` equal to this line, in the memory that it has.
    pub fn clone_into(&self, copy: &mut Line<String>) {
        copy.number = self.number;
        copy.content = self.content.clone();
        self.text.clone_into(&mut copy.text);
    }
}

impl<T: AsRef<str>> Line<T> {
    /// The whole line, with its comment marks and blanks.
    pub fn text(&self) -> &str {
        self.text.as_ref()
    }

    pub fn content(&self) -> &str {
        &self.text.as_ref()[self.content.clone()]
    }

    /// Whether the line is in a comment that ends with it.
    pub fn ends_a_comment(&self) -> bool {
        let text = self.text().trim_matches(is_blank);
        text.starts_with("//") || text.ends_with("*/")
    }

    /// The runs of characters between blanks, each with the byte of the line at which it starts.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        words(self.content()).map(|word| (offset(word, self.text.as_ref()), word))
    }

    /// The characters that are not blank, each with its byte in the line. An [`ELLIPSIS`] is three dots.
    pub fn symbols(&self) -> impl Iterator<Item = (usize, char)> {
        self.content()
            .char_indices()
            .filter(|&(_, symbol)| !is_blank(symbol))
            .flat_map(|(byte, symbol)| match symbol {
                ELLIPSIS => repeat_n((self.content.start + byte, '.'), 3),
                _ => repeat_n((self.content.start + byte, symbol), 1),
            })
    }

    /// An error at the one of the [`symbols`](Self::symbols) that has so many `earlier` ones.
    pub fn error_at_symbol(&self, earlier: usize, cause: impl Into<Cause>) -> ReadError {
        let (byte, _) = self.symbols().nth(earlier).unwrap_or_default();
        self.error_at(byte, cause)
    }

    /// An error at the start of `part`, which was sliced from this line.
    pub fn error_in(&self, part: &str, cause: impl Into<Cause>) -> ReadError {
        self.error_at(offset(part, self.text()), cause)
    }

    /// An error at the start of the content.
    pub fn error(&self, cause: impl Into<Cause>) -> ReadError {
        self.error_at(self.content.start, cause)
    }

    /// An error at the character that starts at `byte`.
    pub fn error_at(&self, byte: usize, cause: impl Into<Cause>) -> ReadError {
        let text = self.text.as_ref();
        let (before, rest) = text.split_at(byte);
        let is_binary = text.contains('\0') || rest.starts_with(char::REPLACEMENT_CHARACTER);
        let cause = if is_binary {
            Cause::NotText
        } else {
            cause.into()
        };
        ReadError::new(self.number, before.chars().count() + 1, text, cause)
    }
}

/// The runs of characters between blanks.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// White space, invisible characters, and Markdown's code quotes.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '`' || is_invisible(character)
}

/// The characters of no width that come along in a paste, and the end-of-file mark of DOS.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// What `text` holds behind `//` or `/*`, or behind the `*` that continues a comment, up to `*/`.
fn strip_comment_marks(text: &str) -> &str {
    let text = text.strip_suffix("*/").unwrap_or(text);
    if text.starts_with("//") || text.starts_with("/*") {
        return text.trim_start_matches(['/', '*', '!']);
    }
    match text.strip_prefix('*') {
        Some(rest) if rest.is_empty() || rest.starts_with(is_blank) => rest,
        _ => text,
    }
}

/// Where `part`, which was sliced from `whole`, starts in it.
fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
