//! `sametick verify`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use maud::{Markup, html};
use sametick::against::Program;
use sametick::batch::{Batch, BatchReport, FileVerdict};
use sametick_core::trace::TraceErrorKind;
use sametick_core::verify::{Status, verify};
use sametick_core::{Evidence, UnknownName};

use super::Exit;
use super::divergence::Shown;
use super::kit::{
    Cell, EngineFlag, Output, Report, Table, Text, Tone, WorkFlag, check_paths, counted, grouped,
    input_name, progress_bar, write_page,
};

/// Replay traces, and show the first divergence of each
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick verify traces
  sametick verify traces/mindustry/tiny.jsonl --against 'python3 examples/belts.py'
  sametick verify traces --sim openttd.income --against ./my-clone")]
pub(super) struct Args {
    /// Traces, plain or gzipped; folders, searched for *.jsonl and *.jsonl.gz; - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Keep only the traces of this sim; may be repeated
    #[arg(long, value_name = "NAME")]
    sim: Vec<String>,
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
        let batch = Batch::find(&self.paths).keep_sims(&self.sim);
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
        self.sim.iter().try_for_each(|sim| check_was_found(sim, &result)).context("--sim")?;

        let subject = if program.is_some() { "program" } else { "sametick" };
        let report = Verification { result, sides: ["trace", subject] };
        Output::complain(&report.complaints());
        if let Some(path) = &self.html {
            write_page(path, "Verification", report.page())?;
        }
        output.print(&report)?;
        Ok(match report.result.totals.unusable {
            0 if report.all_passed() => Exit::Success,
            0 => Exit::Divergence,
            _ => Exit::Unusable,
        })
    }
}

/// Checking no trace must not look like a pass. A program may have sims that sametick lacks.
fn check_was_found(sim: &str, result: &BatchReport) -> Result<()> {
    // A file without a header may be the one that was meant, and has an error of its own.
    let may_be_it = |file: &FileVerdict| file.verdict.trace.as_ref().is_none_or(|it| it.sim == sim);
    if result.files.iter().any(may_be_it) {
        return Ok(());
    }
    let mut known: BTreeSet<&str> = sametick::sims().iter().map(|sim| sim.info().name).collect();
    known.extend(result.left_out.keys().map(String::as_str));
    ensure!(known.contains(sim), UnknownName::new("sim", sim, known));
    bail!("none of these traces is of `{sim}`")
}

#[derive(serde::Serialize)]
struct Verification {
    #[serde(flatten)]
    result: BatchReport,
    #[serde(skip)]
    sides: [&'static str; 2],
}

impl Verification {
    /// Each unusable file's message, with its kind.
    fn errors(&self) -> impl Iterator<Item = (String, TraceErrorKind)> {
        self.result.files.iter().filter_map(|file| match &file.verdict.status {
            Status::Unusable { error } => {
                Some((format!("{}: {error}", input_name(&file.path)), error.kind))
            }
            _ => None,
        })
    }

    fn complaints(&self) -> Text {
        let mut text = Text::default();
        for (message, kind) in self.errors() {
            text.toned(Tone::Bad, "error:").push(' ').line(message);
            if kind == TraceErrorKind::OverBudget {
                text.toned(Tone::Strong, "help:").line(" --max-work raises the limit");
            }
        }
        text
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
        let others = [
            (totals.incomplete, "incomplete"),
            (totals.diverged, "diverged"),
            (totals.unusable, "unusable"),
        ];
        for (count, word) in others {
            if count > 0 {
                summary += &format!(", {} {word}", grouped(count));
            }
        }
        let steps = counted(totals.steps, "step");
        let draws = counted(totals.draws, "draw");
        summary += &format!("; {steps} and {draws} matched");
        let left_out = self.result.left_out.values().sum();
        if left_out > 0 {
            summary += &format!("; {} of other sims left out", counted(left_out, "trace"));
        }
        summary
    }

    fn page(&self) -> Markup {
        html! {
            p class=(if self.all_passed() { "good" } else { "bad" }) { strong { (self.summary()) } }
            (self.groups())
            @for caveat in self.caveats() { p.faint { (caveat) } }
            @for (message, _) in self.errors() { p.note { (message) } }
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
            if file.verdict.is_incomplete() {
                continue;
            }
            text.toned(Tone::Bad, "diverged:").push(' ').push(input_name(&file.path));
            if let Some(trace) = &file.verdict.trace {
                text.push(format_args!(" ({}, {})", trace.sim, trace.evidence));
            }
            shown.write(text.line(""));
            text.gap();
        }
        for (file, shown) in self.divergences().filter(|(file, _)| file.verdict.is_incomplete()) {
            text.toned(Tone::Warning, "incomplete:").push(' ').push(input_name(&file.path));
            text.push(": ").line(shown.one_line());
        }
        text.gap();
        if !self.result.groups.is_empty() {
            text.table(&self.groups()).gap();
        }
        for caveat in self.caveats() {
            text.line(caveat);
        }
        text.toned(if self.all_passed() { Tone::Good } else { Tone::Bad }, self.summary()).line("");
    }
}
