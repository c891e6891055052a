//! Writing a trace.

use std::io::{self, Write};

use serde::Serialize;

use super::lines::check_size;
use super::{Header, Step, Totals};

/// Writes a trace, one step at a time. It refuses a line that [`Reader`](super::Reader) would
/// find too large.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    totals: Totals,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(output: W, header: &Header) -> io::Result<Self> {
        let mut writer = Self { output, totals: Totals::default() };
        writer.write_line(header)?;
        Ok(writer)
    }

    /// Writes one step.
    pub fn write(&mut self, step: &Step) -> io::Result<()> {
        self.write_line(step)?;
        self.totals.count(step);
        Ok(())
    }

    /// Writes the footer, without which the trace counts as truncated, and returns the output.
    pub fn finish(mut self) -> io::Result<W> {
        #[derive(Serialize)]
        struct Footer {
            end: Totals,
        }
        self.write_line(&Footer { end: self.totals })?;
        self.output.flush()?;
        Ok(self.output)
    }

    fn write_line(&mut self, content: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(content)?;
        line.push(b'\n');
        check_size(&line).map_err(io::Error::other)?;
        self.output.write_all(&line)
    }
}
