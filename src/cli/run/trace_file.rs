//! The file of `run --trace`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use sametick::scenario::Step;
use sametick_core::trace::{Header, Writer};

use crate::cli::kit::OutputFile;

/// A stream that ends in an [`OutputFile`].
trait Sink: Write {
    fn commit(self: Box<Self>) -> Result<()>;
}

impl Sink for OutputFile {
    fn commit(self: Box<Self>) -> Result<()> {
        OutputFile::commit(*self)
    }
}

impl Sink for GzEncoder<OutputFile> {
    fn commit(self: Box<Self>) -> Result<()> {
        self.finish()?.commit()
    }
}

pub(super) struct TraceFile(Writer<Box<dyn Sink>>);

impl TraceFile {
    pub(super) fn create(path: &Path, header: &Header) -> Result<Self> {
        let file = crate::cli::kit::CONSOLE.create(path)?;
        let sink: Box<dyn Sink> = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("gz") => {
                Box::new(GzEncoder::new(file, Compression::default()))
            }
            _ => Box::new(file),
        };
        Ok(Self(Writer::new(sink, header).context("the trace's header")?))
    }

    pub(super) fn write(&mut self, step: Step<'_>) -> Result<()> {
        let number = step.number;
        self.0.write(&step.into_trace_step()).with_context(|| format!("step {number} of the trace"))
    }

    pub(super) fn commit(self) -> Result<()> {
        self.0.finish()?.commit()
    }
}
