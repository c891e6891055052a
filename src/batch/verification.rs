//! The verdicts on many files, for people.

use maud::{Markup, html};
use sametick_core::Evidence;
use sametick_core::trace::TraceErrorKind;
use sametick_core::verify::Status;
use sametick_kit::render::{Cell, Table, Text, Tone, counted, grouped};
use serde::Serialize;

use super::{BatchReport, FileVerdict};
use crate::divergence::Shown;

/// A [`BatchReport`] as `sametick verify` shows it. It serialises as the report does.
#[derive(Clone, Debug, Serialize)]
pub struct Verification {
    #[serde(flatten)]
    result: BatchReport,
    #[serde(skip)]
    sides: [&'static str; 2],
}

impl Verification {
    /// `subject` names what was checked against the traces, such as `sametick`.
    pub fn new(result: BatchReport, subject: &'static str) -> Self {
        Self { result, sides: ["trace", subject] }
    }

    /// Each unusable file's message, with its kind.
    fn errors(&self) -> impl Iterator<Item = (String, TraceErrorKind)> {
        self.result.files.iter().filter_map(|file| match &file.verdict.status {
            Status::Unusable { error } => Some((format!("{}: {error}", name(file)), error.kind)),
            _ => None,
        })
    }

    /// An error for each file that could not be checked.
    pub fn complaints(&self) -> Text {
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

    /// Whether every trace matched to its end.
    pub fn all_passed(&self) -> bool {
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

    /// The body of a page, with the steps around each divergence.
    pub fn page(&self) -> Markup {
        html! {
            p class=(if self.all_passed() { "good" } else { "bad" }) { strong { (self.summary()) } }
            (self.groups())
            @for caveat in self.caveats() { p.faint { (caveat) } }
            @for (message, _) in self.errors() { p.note { (message) } }
            @for (file, shown) in self.divergences() {
                h2 { (name(file)) }
                @if let Some(trace) = &file.verdict.trace {
                    p.faint { (trace.sim) ", " (trace.evidence) ". " (trace.about) }
                }
                (shown)
            }
        }
    }

    /// Adds each divergence and the totals.
    pub fn write(&self, text: &mut Text) {
        for (file, shown) in self.divergences() {
            if file.verdict.is_incomplete() {
                continue;
            }
            text.toned(Tone::Bad, "diverged:").push(' ').push(name(file));
            if let Some(trace) = &file.verdict.trace {
                text.push(format_args!(" ({}, {})", trace.sim, trace.evidence));
            }
            shown.write(text.line(""));
            text.gap();
        }
        for (file, shown) in self.divergences().filter(|(file, _)| file.verdict.is_incomplete()) {
            text.toned(Tone::Warning, "incomplete:").push(' ').push(name(file));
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

fn name(file: &FileVerdict) -> String {
    if file.path == *"-" { "standard input".to_owned() } else { file.path.display().to_string() }
}
