//! A run's steps on standard output, as they happen.

use std::io;

use anyhow::Result;
use sametick::scenario::{Scenario, Step};
use sametick_core::Value;
use serde::Serialize;

use crate::cli::kit::{Output, Text, Tone, counted};

/// A longer observation gets a line for each of its elements.
const LINE_CHARACTERS: usize = 100;
/// JSON is held back this far, so that a run of ordinary size that fails prints none of it.
const HELD_JSON_BYTES: usize = 4 << 20;

#[derive(Serialize)]
struct StepJson<'a> {
    step: u64,
    skip: u64,
    #[serde(rename = "in")]
    op: &'a Value,
    draws: Vec<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decides: Option<Vec<&'static str>>,
    out: &'a Value,
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    warnings: &'a [String],
}

pub(super) struct Listing {
    /// What has yet to be printed, if the listing is JSON.
    json: Option<String>,
    text: Text,
    shows_draws: bool,
    outlives_reader: bool,
    silent: bool,
    steps: u64,
    draws: u64,
}

impl Listing {
    pub(super) fn new(output: Output, scenario: &Scenario, shows_draws: bool) -> Self {
        let sim = scenario.sim().info().name;
        let about = scenario.about();
        let mut text = Text::default();
        text.toned(Tone::Strong, sim).push(if about.is_empty() { "" } else { ": " }).line(about);
        let sim = Value::from(sim);
        let about = Value::from(about);
        let json = output.json.then(|| format!(r#"{{"sim":{sim},"about":{about},"results":["#));
        Self { json, text, shows_draws, outlives_reader: false, silent: false, steps: 0, draws: 0 }
    }

    /// Lets the run go on after a pipe closes, since it has files to write.
    pub(super) fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    pub(super) fn silence(&mut self) {
        self.silent = true;
    }

    pub(super) fn step(&mut self, step: &Step<'_>) -> Result<()> {
        self.steps += 1;
        self.draws += step.outcome.draw_count;
        if self.silent {
            warn_aside(step);
            return Ok(());
        }
        let Some(json) = &mut self.json else {
            write_step(&mut self.text, step, self.shows_draws);
            return self.flush();
        };
        let draws = || step.outcome.draws.iter();
        json.push_str(if self.steps > 1 { "," } else { "" });
        json.push_str(&serde_json::to_string(&StepJson {
            step: step.number,
            skip: step.skip,
            op: step.op,
            draws: draws().map(|draw| draw.pair()).collect(),
            decides: self.shows_draws.then(|| draws().map(|draw| draw.decides).collect()),
            out: &step.outcome.out,
            warnings: &step.outcome.warnings,
        })?);
        if json.len() > HELD_JSON_BYTES { self.flush() } else { Ok(()) }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        let Self { steps, draws, .. } = self;
        match &mut self.json {
            Some(json) => json.push_str(&format!("],\"steps\":{steps},\"draws\":{draws}}}\n")),
            None => {
                let totals = format!("{}, {}", counted(steps, "step"), counted(draws, "draw"));
                self.text.line("").line(totals);
            }
        }
        if self.silent { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        let printed = match &mut self.json {
            Some(json) => Output::print_json_part(&std::mem::take(json)),
            None => Output::print_part(&std::mem::take(&mut self.text)),
        };
        match printed {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.silence();
                Ok(())
            }
            printed => Ok(printed?),
        }
    }
}

/// Standard output holds a file, or is closed, so the warnings go to standard error.
fn warn_aside(step: &Step<'_>) {
    for warning in &step.outcome.warnings {
        Output::complain(Text::default().warnings([format!("step {}: {warning}", step.number)]));
    }
}

fn write_step(text: &mut Text, step: &Step<'_>, shows_draws: bool) {
    let name = step.op.get("op").and_then(Value::as_str).unwrap_or_default();
    text.line("").toned(Tone::Strong, format_args!("{}. {name}", step.number));
    for (key, value) in step.op.entries().iter().filter(|(key, _)| key != "op") {
        text.push(format_args!(" {key}={}", value.excerpt(60)));
    }
    if step.outcome.draw_count > 0 {
        text.toned(Tone::Faint, format_args!("  ({})", counted(step.outcome.draw_count, "draw")));
    }
    text.line("").warnings(&step.outcome.warnings);
    for draw in step.outcome.draws.iter().filter(|_| shows_draws) {
        let line = format!("  draw [{},{}] {}", draw.bound, draw.value, draw.decides);
        text.toned(Tone::Faint, line).line("");
    }
    for (key, value) in step.outcome.out.entries() {
        write_observation(text, key, value);
    }
}

fn write_observation(text: &mut Text, key: &str, value: &Value) {
    let compact = value.to_string();
    let is_long = key.len() + compact.len() + 4 > LINE_CHARACTERS;
    let needs_a_line = |value: &Value| match value {
        Value::String(row) => row.len() > LINE_CHARACTERS / 2,
        _ => matches!(value, Value::Array(_) | Value::Object(_)),
    };
    text.push(format_args!("  {key}:"));
    match value {
        Value::Array(items) if is_long && items.iter().any(needs_a_line) => {
            items.iter().for_each(|item| _ = text.push("\n    ").push(item));
        }
        Value::Object(entries) if is_long => {
            entries
                .iter()
                .for_each(|(key, item)| _ = text.push(format_args!("\n    {key}: {item}")));
        }
        _ => _ = text.push(' ').push(compact),
    }
    text.line("");
}
