//! JSON Lines with limits, for traces and the line protocol.

use std::io::{BufRead, Read};

use serde::de::DeserializeOwned;

use super::{TraceError, TraceErrorKind};

/// The longest line, in bytes. The whole state of 100,000 buildings takes about a sixth of it.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// The most commas and opening brackets in a line, which bounds the memory that its values take.
pub const MAX_LINE_VALUES: usize = 6_000_000;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Reads one JSON value per line, holding one line at a time.
///
/// ```
/// let mut lines = sametick_core::trace::JsonLines::new("[1, 2]\r\n".as_bytes());
/// assert!(lines.advance()?);
/// assert_eq!(lines.parse::<Vec<u8>>()?, [1, 2]);
/// assert!(!lines.advance()?);
/// # Ok::<(), sametick_core::trace::TraceError>(())
/// ```
#[derive(Debug)]
pub struct JsonLines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    /// An overlong line's remainder is passed over only if the caller goes on.
    inside_long_line: bool,
}

impl<R: BufRead> JsonLines<R> {
    /// Starts before the first line.
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0, inside_long_line: false }
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The current line, without white space around it.
    pub fn bytes(&self) -> &[u8] {
        self.line.trim_ascii()
    }

    /// Moves to the next line, or returns false at the end of the input.
    pub fn advance(&mut self) -> Result<bool, TraceError> {
        if std::mem::take(&mut self.inside_long_line) {
            self.input.skip_until(b'\n')?;
        }
        self.line.clear();
        let read = (&mut self.input).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut self.line);
        if read.map_err(|error| TraceError::from(error).on_line(self.number + 1))? == 0 {
            return Ok(false);
        }
        self.number += 1;
        if self.line.len() == MAX_LINE_BYTES && !self.line.ends_with(b"\n") {
            self.inside_long_line = true;
            return Err(too_long().on_line(self.number));
        }
        if self.number == 1 && self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        Ok(true)
    }

    /// Moves to the next line that is not blank. Blank lines count toward its limit.
    pub(super) fn advance_past_blanks(&mut self) -> Result<bool, TraceError> {
        let mut blank_bytes = 0;
        while self.advance()? {
            if !self.bytes().is_empty() {
                return Ok(true);
            }
            // Each line costs more than its bytes, so that a run of bare newlines ends soon too.
            blank_bytes += self.line.len() + 64;
            if blank_bytes > MAX_LINE_BYTES {
                let error = TraceError::new(TraceErrorKind::TooLarge, "too many blank lines");
                return Err(error.on_line(self.number));
            }
        }
        Ok(false)
    }

    /// Parses the current line.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, TraceError> {
        self.parse_unplaced().map_err(|error| error.on_line(self.number))
    }

    fn parse_unplaced<T: DeserializeOwned>(&self) -> Result<T, TraceError> {
        check_size(&self.line)?;
        let text = str::from_utf8(self.line.trim_ascii_end()).map_err(|error| TraceError {
            column: Some(error.valid_up_to() as u64 + 1),
            ..TraceError::new(TraceErrorKind::Malformed, "not UTF-8 text")
        })?;
        serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let unplaced = if error.is_eof() && !self.line.ends_with(b"\n") {
                TraceError::new(TraceErrorKind::Truncated, "truncated: it ends inside this line")
            } else if cause == "recursion limit exceeded" {
                TraceError::new(TraceErrorKind::TooLarge, "nested deeper than 127 levels")
            } else if error.is_data() {
                TraceError::new(TraceErrorKind::Malformed, cause)
            } else {
                TraceError::new(TraceErrorKind::Malformed, format!("not JSON: {cause}"))
            };
            TraceError { column: Some(error.column().max(1) as u64), ..unplaced }
        })
    }
}

fn too_long() -> TraceError {
    let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20);
    TraceError::new(TraceErrorKind::TooLarge, cause)
}

pub(super) fn check_size(line: &[u8]) -> Result<(), TraceError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(too_long());
    }
    let values = || line.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    if line.len() > MAX_LINE_VALUES && values() > MAX_LINE_VALUES {
        let cause = format!("the line holds more than the limit of {MAX_LINE_VALUES} values");
        return Err(TraceError::new(TraceErrorKind::TooLarge, cause));
    }
    Ok(())
}
