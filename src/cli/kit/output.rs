//! Printing a command's result.

use std::io;

use anyhow::Result;
use serde::Serialize;

use super::{CONSOLE, Text, visible_json};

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
            return CONSOLE.print(&visible_json(&(serde_json::to_string(report)? + "\n")));
        }
        let mut text = Text::default();
        report.text(&mut text);
        CONSOLE.print(text.as_ansi())
    }

    /// Prints part of a result. A closed pipe is an error here, so that the work stops.
    pub(crate) fn print_part(text: &Text) -> io::Result<()> {
        CONSOLE.print_part(text.as_ansi())
    }

    /// Like [`print_part`](Self::print_part), for JSON.
    pub(crate) fn print_json_part(json: &str) -> io::Result<()> {
        CONSOLE.print_part(&visible_json(json))
    }

    /// Prints to standard error.
    pub(crate) fn complain(text: &Text) {
        CONSOLE.complain(text);
    }
}
