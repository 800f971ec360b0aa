//! Finding a link in a line of prose, and making sure that it is whole.
//!
//! The start of a board's code is itself the code of a board. So a link that a space or a line
//! wrap has cut would be read without a fault, and wrongly. The test for that is to join the next
//! word on: if the result is another legal case, the text is ambiguous.

use percent_encoding::percent_decode_str;

use super::LinkError;
use super::site::{Link, SITES};
use crate::read::{ELLIPSIS, Line, is_common_caption, is_invisible};
use crate::{Cause, ReadError};

/// Whether `text` is meant as a link, to a site that this crate knows or not.
pub fn is_link(text: &str) -> bool {
    let text = text.replace(is_invisible, "");
    // The end of a link that was cut within the site's name still has a path or a query.
    let has_address = |word: &str| {
        let has_query = word.contains('?') && word.contains('/');
        word.contains("://") || word.contains("/s/") || has_query
    };
    text.split_whitespace().any(has_address) || SITES.iter().any(|(name, _)| text.contains(name))
}

type Decode<Case> = Box<dyn Fn(&Link) -> Result<Case, Cause> + Send + Sync>;

/// Reads the links in a game's input.
pub(crate) struct Links<Case> {
    decode: Decode<Case>,
    /// The last link, if its line ended with it and no other line has come.
    open: Option<OpenLink<Case>>,
}

struct OpenLink<Case> {
    word: String,
    case: Case,
    if_broken: ReadError,
}

impl<Case: Clone + PartialEq> Links<Case> {
    pub fn new(decode: impl Fn(&Link) -> Result<Case, Cause> + Send + Sync + 'static) -> Self {
        Self {
            decode: Box::new(decode),
            open: None,
        }
    }

    /// Whether the last link could go on in the next line.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Takes the last link as whole.
    pub fn close(&mut self) {
        self.open = None;
    }

    /// The case in a line that [`is_link`].
    pub fn read(&mut self, line: &Line<&str>) -> Result<Case, ReadError> {
        let start = line.words().find(|(_, word)| is_link(word));
        let error = |cause: Cause| line.error_at(start.unwrap_or_default().0, cause);

        let text = line.content().replace(is_invisible, "");
        let text = without_markdown_label(&text);
        let sites: usize = SITES
            .iter()
            .map(|(name, _)| text.matches(name).count())
            .sum();
        if sites > 1 || text.matches("://").count() > 1 {
            return Err(error(LinkError::Crowded.into()));
        }
        let mut words = text.split_whitespace().skip_while(|word| !is_link(word));
        let word = words.next().unwrap_or_default();
        let link = OpenLink {
            word: word.to_owned(),
            case: self.decode(word).map_err(error)?,
            if_broken: error(LinkError::Broken.into()),
        };
        let case = link.case.clone();
        match words.next() {
            Some(next) => self.check_whole(link, next)?,
            None => self.open = Some(link),
        }
        Ok(case)
    }

    /// Fails if `line` could be the rest of the link above it.
    pub fn close_before(&mut self, line: &Line<&str>) -> Result<(), ReadError> {
        let Some(link) = self.open.take() else {
            return Ok(());
        };
        let text = line.content().replace(is_invisible, "");
        let mut words = text.split_whitespace();
        let first = words.next().unwrap_or_default();
        let name = first.trim_end_matches(':');
        let is_prose = match words.next() {
            // Such as `Board 2`, or the answer `3 1000`.
            Some(second) => is_word(name) || second.parse::<u32>().is_ok(),
            // These happen to be legal code.
            None => is_common_caption(name),
        };
        if is_prose || has_site(first) {
            return Ok(());
        }
        self.check_whole(link, first)
    }

    fn check_whole(&self, link: OpenLink<Case>, next: &str) -> Result<(), ReadError> {
        match self.decode(&(link.word + next)) {
            Ok(joined) if joined != link.case => Err(link.if_broken),
            _ => Ok(()),
        }
    }

    fn decode(&self, word: &str) -> Result<Case, Cause> {
        let link = extract(word).ok_or(LinkError::UnknownSite)?;
        let decoded = (self.decode)(&link);
        if decoded.is_err() && (link.path.ends_with(ELLIPSIS) || link.path.ends_with("...")) {
            return Err(LinkError::Shortened.into());
        }
        // Some codes can end in a period, so it ends the sentence only where they cannot.
        match link.path.strip_suffix('.') {
            Some(path) if decoded.is_err() => (self.decode)(&Link {
                site: link.site,
                path: path.to_owned(),
            }),
            _ => decoded,
        }
    }
}

fn has_site(word: &str) -> bool {
    SITES.iter().any(|(name, _)| word.contains(name))
}

/// Whether `text` is spelled as words are, and as codes seldom are.
fn is_word(text: &str) -> bool {
    let rest = text.strip_prefix(char::is_uppercase).unwrap_or(text);
    rest.len() >= 2 && rest.chars().all(char::is_lowercase)
}

/// `text` from the target of a Markdown link on. The label may be a shortened copy of the link.
fn without_markdown_label(text: &str) -> &str {
    match text.split_once("](") {
        Some((_, target)) if !target.contains("](") && is_link(target) => target,
        _ => text,
    }
}

/// The link in `word`, less the quotes, brackets and punctuation around it.
fn extract(word: &str) -> Option<Link> {
    let (site, path) = SITES
        .iter()
        .find_map(|&(name, site)| Some((site, word.split_once(name)?.1)))?;
    let path = path[..end_of_link(path)].trim_end_matches([',', ';', ':', '!', '?']);
    let path = percent_decode_str(path).decode_utf8_lossy();
    Some(Link {
        site,
        // As HTML and Markdown escape them.
        path: path.replace("&amp;", "&").replace("\\_", "_"),
    })
}

/// The first character that closes a link. Any other stays in it, to be refused as no cell.
fn end_of_link(path: &str) -> usize {
    let mut in_parentheses = false;
    for (byte, character) in path.char_indices() {
        match character {
            '(' => in_parentheses = true,
            ')' if in_parentheses => in_parentheses = false,
            ')' | ']' | '}' | '<' | '>' | '"' | '\'' | '`' | '*' | '|' | '#' => return byte,
            // Typographic quotes, and Chinese, Japanese or Korean, which put no space after a link.
            '»' | '’' | '”' | '\u{3000}'..='\u{ffef}' => return byte,
            _ => {}
        }
    }
    path.len()
}
