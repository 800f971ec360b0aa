//! From bytes, in pieces of any size, to lines and then to cases.

use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind};
use std::mem;

use super::caption::{is_caption, settings};
use super::full_width::narrowed;
use super::{Break, Cause, Found, Grammar, Line, MAX_CAPTION_LINES, MAX_LINE, ReadError, Role};

/// The cases in a text, as they arrive.
///
/// Each item is some cases that are settled. All such come before the source is read again, so a caller
/// can answer them before it waits for more. An error comes last, after the cases that it leaves in no doubt.
pub struct Cases<R, Case> {
    source: R,
    lines: Lines<Case>,
    is_live: bool,
    has_ended: bool,
    ready: VecDeque<Result<Part<Case>, ReadError>>,
    /// Confirmed cases that the iterator has yet to yield. Joining them into one item would copy them all.
    held: VecDeque<Vec<Case>>,
}

/// Cases that may still be in doubt. See [`Cases::parts`].
#[derive(Debug)]
pub struct Part<Case> {
    /// The next cases.
    pub cases: Vec<Case>,
    /// Whether these, and all before them, are now beyond doubt.
    pub confirmed: bool,
}

impl<R: BufRead, Case> Cases<R, Case> {
    pub(crate) fn new(source: R, grammar: impl Grammar<Case> + 'static) -> Self {
        Self {
            source,
            lines: Lines::new(Box::new(grammar)),
            is_live: true,
            has_ended: false,
            ready: VecDeque::new(),
            held: VecDeque::new(),
        }
    }

    /// Says that the source is a file, whose writer is not waiting for answers.
    ///
    /// Otherwise a read that ends with a whole case settles that case. With this, only the text
    /// does, however it falls into reads.
    pub fn stored(self) -> Self {
        Self {
            is_live: false,
            ..self
        }
    }

    /// Yields cases at once, and confirms them later, so that memory stays constant while a long
    /// run of them is in doubt. Work on them, but publish nothing until a part is confirmed.
    pub fn parts(mut self) -> impl Iterator<Item = Result<Part<Case>, ReadError>> {
        std::iter::from_fn(move || self.next_part())
    }

    /// The one case that the source holds.
    pub(crate) fn only(self) -> Result<Case, ReadError> {
        let mut cases = Vec::new();
        for more in self.stored() {
            cases.append(&mut more?);
            if cases.len() > 1 {
                return Err(ReadError::new(1, 1, "", Cause::SeveralCases));
            }
        }
        Ok(cases.pop().expect("an input with no case is an error"))
    }

    /// Fills `held`, which must be empty. It stays so if the input ends or fails first.
    fn hold_until_confirmed(&mut self) -> Option<Result<(), ReadError>> {
        let mut in_doubt = mem::take(&mut self.held);
        loop {
            let part = match self.next_part()? {
                Ok(part) => part,
                Err(error) => return Some(Err(error)),
            };
            if !part.cases.is_empty() {
                in_doubt.push_back(part.cases);
            }
            if part.confirmed {
                self.held = in_doubt;
                return Some(Ok(()));
            }
        }
    }

    fn next_part(&mut self) -> Option<Result<Part<Case>, ReadError>> {
        while self.ready.is_empty() && !self.has_ended {
            let result = self.read();
            self.take_found();
            if let Err(error) = result {
                self.ready.push_back(Err(self.lines.with_caption(error)));
                self.has_ended = true;
            }
        }
        self.ready.pop_front()
    }

    fn read(&mut self) -> Result<(), ReadError> {
        let bytes = match self.source.fill_buf() {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(error) => return Err(self.lines.error(Cause::Io(error))),
        };
        if bytes.is_empty() {
            self.has_ended = true;
            return self.lines.end();
        }
        let len = bytes.len();
        self.lines.feed(bytes)?;
        self.source.consume(len);
        if self.is_live && self.lines.partial.is_empty() {
            self.lines.interrupt(Break::Pause)?;
        }
        Ok(())
    }

    fn take_found(&mut self) {
        let found = &mut self.lines.found;
        // The next read will bring about as many, or one more.
        let room = Vec::with_capacity(found.cases.len() + 1);
        let mut cases = mem::replace(&mut found.cases, room);
        if let Some(len) = found.confirmed.take() {
            let in_doubt = cases.split_off(len);
            self.ready.push_back(Ok(Part {
                cases,
                confirmed: true,
            }));
            cases = in_doubt;
        }
        if !cases.is_empty() {
            self.ready.push_back(Ok(Part {
                cases,
                confirmed: false,
            }));
        }
    }
}

impl<R: BufRead, Case> Iterator for Cases<R, Case> {
    type Item = Result<Vec<Case>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.held.is_empty() {
            if let Err(error) = self.hold_until_confirmed()? {
                return Some(Err(error));
            }
        }
        self.held.pop_front().map(Ok)
    }
}

/// Splits bytes into lines, and sorts the lines.
struct Lines<Case> {
    grammar: Box<dyn Grammar<Case>>,
    found: Found<Case>,
    any_case: bool,
    /// How many lines have ended.
    number: u64,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    /// Whether the last line ended in CR, so that an LF now belongs to it.
    after_cr: bool,
    /// The captions since the last case or answer.
    captions: Vec<Line<String>>,
    /// The last caption above the case that is being read.
    last_caption: Option<u64>,
}

impl<Case> Lines<Case> {
    fn new(grammar: Box<dyn Grammar<Case>>) -> Self {
        Self {
            grammar,
            found: Found {
                cases: Vec::new(),
                confirmed: None,
            },
            any_case: false,
            number: 0,
            partial: Vec::new(),
            after_cr: false,
            captions: Vec::new(),
            last_caption: None,
        }
    }

    fn feed(&mut self, mut bytes: &[u8]) -> Result<(), ReadError> {
        while !bytes.is_empty() {
            if mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                bytes = &bytes[1..];
            }
            if self.partial.is_empty() {
                bytes = self.skim(bytes);
            }
            let mut within_limit = bytes.iter().take(MAX_LINE + 1);
            let end = within_limit.position(|byte| matches!(byte, b'\n' | b'\r'));
            let text = &bytes[..end.unwrap_or(bytes.len())];
            if self.partial.len() + text.len() > MAX_LINE {
                return Err(self.error(Cause::LineTooLong));
            }
            self.partial.extend(text);
            let Some(end) = end else { break };
            self.end_line()?;
            self.after_cr = bytes[end] == b'\r';
            bytes = &bytes[end + 1..];
        }
        Ok(())
    }

    /// What is left of `bytes` after the grammar has skimmed them.
    fn skim<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (len, lines) = self.grammar.skim(bytes, &mut self.found);
        if len > 0 {
            self.number += lines;
            self.any_case = true;
            self.captions.clear();
            self.last_caption = None;
        }
        &bytes[len..]
    }

    fn end(&mut self) -> Result<(), ReadError> {
        self.end_line()?;
        self.interrupt(Break::End)?;
        if self.any_case {
            Ok(())
        } else {
            Err(ReadError::new(1, 1, "", Cause::NoCase))
        }
    }

    fn end_line(&mut self) -> Result<(), ReadError> {
        self.number += 1;
        let mut bytes = mem::take(&mut self.partial);
        let text = String::from_utf8_lossy(&bytes);
        let line = Line::new(self.number, &text);
        match narrowed(&line) {
            Some(text) => self.sort(&Line::new(self.number, &text))?,
            None => self.sort(&line)?,
        }
        // Keep the memory for the next line.
        bytes.clear();
        self.partial = bytes;
        Ok(())
    }

    fn sort(&mut self, line: &Line<&str>) -> Result<(), ReadError> {
        if line.is_fence() || settings(line.content()).is_some() {
            return self.interrupt(Break::End);
        }
        if line.content().is_empty() {
            return self.interrupt(Break::Blank);
        }
        let cases_before = self.found.cases.len();
        match self.grammar.line(line, &mut self.found)? {
            Role::Case => self.any_case = true,
            Role::Answer => {}
            Role::Other => return self.caption(line),
        }
        self.captions.clear();
        if self.found.cases.len() > cases_before {
            self.last_caption = None;
        }
        Ok(())
    }

    fn caption(&mut self, line: &Line<&str>) -> Result<(), ReadError> {
        self.interrupt(Break::End)?;
        if !is_caption(line.content()) {
            return Err(line.error(Cause::OtherNotation));
        }
        if self.captions.len() == MAX_CAPTION_LINES {
            return Err(self.captions[0].error(Cause::StrayText));
        }
        self.captions.push(line.to_owned());
        self.last_caption = Some(line.number);
        Ok(())
    }

    fn interrupt(&mut self, by: Break) -> Result<(), ReadError> {
        self.grammar.interrupt(by, &mut self.found)
    }

    /// An error in the line that is being read.
    fn error(&self, cause: Cause) -> ReadError {
        ReadError::new(self.number + 1, 1, "", cause)
    }

    /// Points to the caption above a faulty case, which may have been meant as part of it.
    fn with_caption(&self, mut error: ReadError) -> ReadError {
        if matches!(error.cause, Cause::Game(_)) {
            error.caption = self.last_caption.filter(|&caption| caption < error.line);
        }
        error
    }
}
