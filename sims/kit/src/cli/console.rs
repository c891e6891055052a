//! The folder and streams that one command runs with.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use sametick_core::ReadLog;

use crate::render::{Text, Tone};
use crate::{Error, ErrorKind};

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// An answer, or a match.
    Success = 0,
    /// A divergence, or a check that finds a fault.
    Negative = 1,
    /// Input that cannot be used.
    Unusable = 2,
}

/// A stream that is kept in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Captured(Arc<Mutex<Vec<u8>>>);

impl Captured {
    pub(crate) fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What stands for the standard streams in a test.
#[derive(Debug, Default)]
pub(crate) struct Streams {
    pub(crate) stdin: Captured,
    pub(crate) stdout: Captured,
    pub(crate) stderr: Captured,
}

/// One command's view of the outside. It remembers each file that is read, so that no output can
/// replace one. The default is the process's own folder and streams.
#[derive(Debug, Default)]
pub struct Console {
    pub(crate) folder: PathBuf,
    pub(crate) captured: Option<Streams>,
    pub(super) reads: ReadLog,
    pub(super) stdin_is_taken: AtomicBool,
    pub(super) stdout_is_taken: AtomicBool,
}

impl Console {
    pub(super) fn locate(&self, path: &Path) -> PathBuf {
        self.folder.join(path)
    }

    pub(super) fn stdin(&self) -> Box<dyn Read> {
        match &self.captured {
            Some(streams) => Box::new(io::Cursor::new(streams.stdin.take())),
            None => Box::new(io::stdin()),
        }
    }

    /// Prints a whole report. A reader that has gone away is no error.
    pub fn print(&self, ansi: &str) -> Result<()> {
        match self.print_part(ansi) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write to standard output"),
        }
    }

    /// Prints part of a report, in colour where that is wanted. A closed pipe is an error here, so
    /// that the work stops. If a file went to standard output, nothing is printed.
    pub fn print_part(&self, ansi: &str) -> io::Result<()> {
        if self.stdout_is_taken.load(Ordering::Relaxed) {
            return Ok(());
        }
        if let Some(streams) = &self.captured {
            return write!(streams.stdout.clone(), "{}", anstream::adapter::strip_str(ansi));
        }
        let mut stdout = anstream::stdout().lock();
        stdout.write_all(ansi.as_bytes())?;
        stdout.flush()
    }

    /// Prints to standard error. There is nowhere to report a failure to do so.
    pub fn complain(&self, text: &Text) {
        let _ = match &self.captured {
            Some(streams) => write!(streams.stderr.clone(), "{text}"),
            None => anstream::stderr().write_all(text.as_ansi().as_bytes()),
        };
    }

    /// The exit status of a command that ended so, after printing its error.
    pub fn conclude(&self, outcome: Result<Exit>) -> Exit {
        outcome.unwrap_or_else(|error| {
            let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
            if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
                return Exit::Success;
            }
            let error = Error::from(error);
            let mut text = Text::default();
            text.toned(Tone::Bad, "error:").push(' ').line(&error);
            if error.kind() == ErrorKind::OverBudget {
                text.toned(Tone::Strong, "help:").line(" --max-work raises the limit");
            }
            self.complain(&text);
            Exit::Unusable
        })
    }
}
