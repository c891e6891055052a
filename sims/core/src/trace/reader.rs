//! Streaming a trace's steps.

use std::fmt;
use std::io::{BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use serde::{Deserialize, Deserializer};

use super::{Header, JsonLines, Step, Totals, TraceError, TraceErrorKind};
use crate::Value;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// A step or the footer. An unknown key is refused, or a misspelt `out` would pass unchecked.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a step or the footer")]
struct Line {
    #[serde(deserialize_with = "present")]
    skip: Option<u64>,
    #[serde(rename = "in", deserialize_with = "present")]
    op: Option<Value>,
    #[serde(deserialize_with = "present")]
    draws: Option<Vec<[u64; 2]>>,
    #[serde(deserialize_with = "present")]
    out: Option<Value>,
    #[serde(deserialize_with = "present")]
    end: Option<Value>,
}

/// An `Option` alone would read `null` as a key that is absent.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(key: D) -> Result<Option<T>, D::Error> {
    T::deserialize(key).map(Some)
}

/// Reads a trace, plain or gzipped, one step at a time.
pub struct Reader<'a> {
    lines: JsonLines<Box<dyn BufRead + 'a>>,
    totals: Totals,
    ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads the header.
    pub fn open(mut input: impl Read + 'a) -> Result<(Header, Self), TraceError> {
        let mut start = Vec::new();
        (&mut input).take(2).read_to_end(&mut start)?;
        let gzipped = start == GZIP_MAGIC;
        let whole = Cursor::new(start).chain(input);
        let plain: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        let buffered: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, plain));
        let mut lines = JsonLines::new(buffered);
        if !lines.advance_past_blanks()? {
            return Err(TraceError::new(TraceErrorKind::Truncated, "truncated: it is empty"));
        }
        let header = Header::from_value(lines.parse()?).map_err(|e| e.on_line(lines.number()))?;
        Ok((header, Self { lines, totals: Totals::default(), ended: false }))
    }

    /// The number of the line last read, from 1.
    pub fn line(&self) -> u64 {
        self.lines.number()
    }

    /// The next step, or `None` after a matching footer at the end of the file.
    pub fn next_step(&mut self) -> Result<Option<Step>, TraceError> {
        if self.ended {
            return Ok(None);
        }
        if !self.lines.advance_past_blanks()? {
            let cause = format!("truncated: no footer follows step {}", self.totals.steps);
            return Err(self.error(TraceErrorKind::Truncated, cause));
        }
        let line = self.lines.parse()?;
        // Serde would also read the fields from an array.
        if !self.lines.bytes().starts_with(b"{") {
            return Err(self.error(TraceErrorKind::Malformed, "the line is not an object"));
        }
        match line {
            Line { skip, op: Some(op), draws, out, end: None } => {
                let out = out.unwrap_or(Value::object([]));
                if !matches!(out, Value::Object(_)) {
                    return Err(self.error(TraceErrorKind::Malformed, "`out` is not an object"));
                }
                let draws = draws.unwrap_or_default();
                let step = Step { skip: skip.unwrap_or(0), op, draws, out };
                self.totals.count(&step);
                Ok(Some(step))
            }
            Line { end: Some(footer), skip: None, op: None, draws: None, out: None } => {
                self.finish(&footer).map(|()| None)
            }
            _ => Err(self.error(TraceErrorKind::Malformed, "expected `in`, or `end` alone")),
        }
    }

    fn finish(&mut self, end: &Value) -> Result<(), TraceError> {
        if !matches!(end, Value::Object(_)) {
            return Err(self.error(TraceErrorKind::Malformed, "`end` is not an object"));
        }
        let footer: Totals =
            end.to().map_err(|error| self.error(TraceErrorKind::Malformed, error.within("end")))?;
        if footer != self.totals {
            let cause = format!(
                "truncated: the footer counts {} steps and {} draws, but the file has {} and {}",
                footer.steps, footer.draws, self.totals.steps, self.totals.draws
            );
            return Err(self.error(TraceErrorKind::Truncated, cause));
        }
        // Reading to the end also checks a gzip stream's checksum.
        if self.lines.advance_past_blanks()? {
            return Err(self.error(TraceErrorKind::Malformed, "a line follows the footer"));
        }
        self.ended = true;
        Ok(())
    }

    fn error(&self, kind: TraceErrorKind, cause: impl fmt::Display) -> TraceError {
        TraceError::new(kind, cause).on_line(self.line())
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.line()).finish_non_exhaustive()
    }
}
