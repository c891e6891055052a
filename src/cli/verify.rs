//! `sametick verify`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use maud::{Markup, html};
use sametick::against::Program;
use sametick::batch::{Batch, BatchReport, FileVerdict};
use sametick_core::Evidence;
use sametick_core::verify::{Status, verify};

use super::divergence::Shown;
use super::kit::{
    Cell, EngineFlag, Output, Report, Table, Text, Tone, WorkFlag, check_paths, counted, grouped,
    input_name, progress_bar, write_page,
};
use super::{Exit, write_error};

/// Replay traces, and show the first divergence of each
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick verify traces
  sametick verify traces/mindustry/tiny.jsonl --against 'python3 examples/belts.py'")]
pub(super) struct Args {
    /// Traces, plain or gzipped; folders, searched for *.jsonl and *.jsonl.gz; - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Check this program, which speaks the protocol of `sametick serve`, instead of sametick
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// How long the program may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = "10", requires = "against")]
    #[arg(value_parser = parse_seconds)]
    timeout: Duration,
    /// Write a page with the steps around each divergence
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    engine: EngineFlag,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds from 0.001 to 1000000")
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<Exit> {
        let options = self.work.options(self.engine);
        let program = (self.against.as_deref())
            .map(|command| Program::parse(command).context("--against"))
            .transpose()?
            .map(|program| program.timeout(self.timeout));
        let batch = Batch::find(&self.paths);
        check_paths(batch.paths(), &[&self.html])?;
        let bar = progress_bar("verifying", batch.total_bytes());
        let result = batch.check(|trace| {
            let trace = bar.wrap_read(trace);
            match &program {
                Some(program) => program.verify(sametick::sims(), trace, options),
                None => verify(sametick::sims(), trace, options),
            }
        });
        bar.finish_and_clear();

        let subject = if program.is_some() { "program" } else { "sametick" };
        let report = Verification { result, sides: ["trace", subject] };
        let mut errors = Text::default();
        report.errors().for_each(|message| write_error(&mut errors, &message));
        Output::complain(&errors);
        if let Some(path) = &self.html {
            write_page(path, "Verification", report.page())?;
        }
        output.print(&report)?;
        Ok(match (report.result.totals.unusable, report.result.totals.diverged) {
            (0, 0) => Exit::Success,
            (0, _) => Exit::Divergence,
            _ => Exit::Unusable,
        })
    }
}

#[derive(serde::Serialize)]
struct Verification {
    #[serde(flatten)]
    result: BatchReport,
    #[serde(skip)]
    sides: [&'static str; 2],
}

impl Verification {
    fn errors(&self) -> impl Iterator<Item = String> {
        self.result.files.iter().filter_map(|file| match &file.verdict.status {
            Status::Unusable { error } => Some(format!("{}: {error}", input_name(&file.path))),
            _ => None,
        })
    }

    fn divergences(&self) -> impl Iterator<Item = (&FileVerdict, Shown<'_>)> {
        self.result.files.iter().filter_map(|file| match &file.verdict.status {
            Status::Diverged { divergence } => {
                Some((file, Shown { divergence, sides: self.sides }))
            }
            _ => None,
        })
    }

    fn groups(&self) -> Table {
        let mut table = Table::new(["game", "evidence", "traces", "passed", "steps", "draws"]);
        for group in &self.result.groups {
            let totals = &group.totals;
            let counts = [totals.traces, totals.passed, totals.steps, totals.draws];
            let names = [Cell::text(&group.game), Cell::text(group.evidence)];
            table.row(names.into_iter().chain(counts.map(|count| Cell::number(grouped(count)))));
        }
        table
    }

    /// Passing these grades says less than the word "passed" suggests.
    fn caveats(&self) -> impl Iterator<Item = &'static str> {
        [
            (
                Evidence::Documented,
                "A documented trace shows agreement with the spec, not with the game.",
            ),
            (Evidence::Simulated, "A simulated trace was written by sametick, and is no evidence."),
        ]
        .into_iter()
        .filter(|(grade, _)| self.result.groups.iter().any(|group| group.evidence == *grade))
        .map(|(_, caveat)| caveat)
    }

    fn all_passed(&self) -> bool {
        self.result.totals.passed == self.result.totals.traces
    }

    fn summary(&self) -> String {
        let totals = &self.result.totals;
        let mut summary =
            format!("{} of {} passed", grouped(totals.passed), counted(totals.traces, "trace"));
        for (count, word) in [(totals.diverged, "diverged"), (totals.unusable, "unusable")] {
            if count > 0 {
                summary += &format!(", {} {word}", grouped(count));
            }
        }
        let (steps, draws) = (counted(totals.steps, "step"), counted(totals.draws, "draw"));
        format!("{summary}; {steps} and {draws} matched")
    }

    fn page(&self) -> Markup {
        html! {
            p class=(if self.all_passed() { "good" } else { "bad" }) { strong { (self.summary()) } }
            (self.groups())
            @for caveat in self.caveats() { p.faint { (caveat) } }
            @for message in self.errors() { p.note { (message) } }
            @for (file, shown) in self.divergences() {
                h2 { (input_name(&file.path)) }
                @if let Some(trace) = &file.verdict.trace {
                    p.faint { (trace.sim) ", " (trace.evidence) ". " (trace.about) }
                }
                (shown)
            }
        }
    }
}

impl Report for Verification {
    fn text(&self, text: &mut Text) {
        for (file, shown) in self.divergences() {
            text.toned(Tone::Bad, "diverged:").push(' ').push(input_name(&file.path));
            if let Some(trace) = &file.verdict.trace {
                text.push(format_args!(" ({}, {})", trace.sim, trace.evidence));
            }
            shown.write(text.line(""));
            text.gap();
        }
        if !self.result.groups.is_empty() {
            text.table(&self.groups()).gap();
        }
        for caveat in self.caveats() {
            text.line(caveat);
        }
        text.toned(if self.all_passed() { Tone::Good } else { Tone::Bad }, self.summary()).line("");
    }
}
