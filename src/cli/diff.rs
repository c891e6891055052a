//! `sametick diff`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use maud::{Markup, html};
use sametick_core::verify::{Diff, diff};

use super::Exit;
use super::kit::{
    Cell, Output, Report, Table, Text, Tone, check_paths, counted, input_name, open, write_page,
};
use crate::divergence::Shown;

const SIDES: [&str; 2] = ["A", "B"];

/// Show the first difference between two traces, whoever wrote them
///
/// The sim, setup, inputs and draws must be equal. Observations are compared where both traces
/// have them. No sim is run.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sametick diff original.jsonl.gz my-clone.jsonl")]
pub(super) struct Args {
    /// A trace, plain or gzipped; - for standard input
    a: PathBuf,
    /// The other trace
    b: PathBuf,
    /// Write a page with the steps around the difference
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        check_paths([&self.a, &self.b], &[&self.html])?;
        let files = [input_name(&self.a), input_name(&self.b)];
        let diff = diff(open(&self.a)?, open(&self.b)?)
            .map_err(|error| anyhow!("{}: {error}", files[error.side]))?;
        let report = Comparison { files, same: diff.divergence.is_none(), diff };
        if let Some(path) = &self.html {
            write_page(path, "Two traces compared", report.page())?;
        }
        output.print(&report)?;
        Ok(if report.same { Exit::Success } else { Exit::Negative })
    }
}

#[derive(serde::Serialize)]
struct Comparison {
    files: [String; 2],
    same: bool,
    #[serde(flatten)]
    diff: Diff,
}

impl Comparison {
    fn files(&self) -> Table {
        let mut table = Table::new(["", "file", "sim", "evidence"]);
        for ((side, file), trace) in SIDES.iter().zip(&self.files).zip(&self.diff.traces) {
            table.row([*side, file, &trace.sim, &trace.evidence.to_string()].map(Cell::text));
        }
        table
    }

    fn shown(&self) -> Option<Shown<'_>> {
        self.diff.divergence.as_deref().map(|divergence| Shown { divergence, sides: SIDES })
    }

    fn summary(&self) -> String {
        let steps = counted(self.diff.steps, "step");
        let draws = counted(self.diff.draws, "draw");
        let start = if self.same { "no difference in" } else { "different after" };
        format!("{start} {steps} and {draws}")
    }

    fn caveat(&self) -> Option<String> {
        let steps = counted(self.diff.partly_compared_steps, "step");
        (self.diff.partly_compared_steps > 0).then(|| {
            format!("In {steps}, something that only one trace observed was not compared.")
        })
    }

    fn page(&self) -> Markup {
        html! {
            (self.files())
            @for (side, trace) in SIDES.iter().zip(&self.diff.traces) {
                @if !trace.about.is_empty() { p.faint { (side) ": " (trace.about) } }
            }
            p.good[self.same] { strong { (self.summary()) } }
            @if let Some(caveat) = self.caveat() { p.note { (caveat) } }
            @if let Some(shown) = self.shown() { (shown) }
        }
    }
}

impl Report for Comparison {
    fn text(&self, text: &mut Text) {
        text.table(&self.files()).gap();
        text.toned(if self.same { Tone::Good } else { Tone::Bad }, self.summary()).line("");
        if let Some(shown) = self.shown() {
            shown.write(text);
        }
        if let Some(caveat) = self.caveat() {
            text.line(caveat);
        }
    }
}
