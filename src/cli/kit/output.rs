//! Printing a command's result.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;

use super::Text;
use super::files::stdout_is_taken;

/// A command's result: its JSON form, and the same for people.
pub(crate) trait Report: Serialize {
    fn text(&self, text: &mut Text);
}

/// The flags that every command has.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Output {
    /// Print one JSON object instead of text
    #[arg(long, global = true, display_order = 900)]
    pub(crate) json: bool,
}

impl Output {
    /// Prints the report. Write files first: if one of them went to `-`, nothing is printed.
    pub(crate) fn print(self, report: &impl Report) -> Result<()> {
        if self.json {
            return Self::write(&(serde_json::to_string(report)? + "\n"));
        }
        let mut text = Text::default();
        report.text(&mut text);
        Self::write(text.as_ansi())
    }

    /// A reader that has gone away is no error, and does not change the exit status.
    fn write(content: &str) -> Result<()> {
        match Self::stream(content) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write to standard output"),
        }
    }

    /// Prints part of a result. A closed pipe is an error here, so that the work stops.
    pub(crate) fn print_part(text: &Text) -> io::Result<()> {
        Self::stream(text.as_ansi())
    }

    /// Like [`print_part`](Self::print_part), for JSON, whose strings escape what a terminal obeys.
    pub(crate) fn print_json_part(json: &str) -> io::Result<()> {
        Self::stream(json)
    }

    fn stream(content: &str) -> io::Result<()> {
        if stdout_is_taken() {
            return Ok(());
        }
        let mut stdout = anstream::stdout().lock();
        stdout.write_all(content.as_bytes())?;
        stdout.flush()
    }

    /// Prints to standard error. There is nowhere to report a failure to do so.
    pub(crate) fn complain(text: &Text) {
        let _ = anstream::stderr().write_all(text.as_ansi().as_bytes());
    }
}
