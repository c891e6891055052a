//! The scenario argument of `run` and `sweep`.

use std::path::PathBuf;

use anyhow::Result;
use sametick::scenario::{self, Scenario, ScenarioError, parse_value};
use sametick_core::{Value, ValuePath};

use super::kit::{check_paths, input_name, read_text, source_error};

#[derive(Debug, clap::Args)]
pub(super) struct ScenarioArgs {
    /// A TOML or JSON scenario; - for standard input
    scenario: PathBuf,
    /// Change one value, such as setup.size=4 or 'steps[0].in.ticks=600'
    #[arg(long, value_name = "PATH=VALUE", value_parser = parse_assignment)]
    pub(super) set: Vec<(ValuePath, Value)>,
}

/// The two sides of `PATH=…`.
pub(super) fn split_assignment(text: &str) -> Result<(ValuePath, &str), String> {
    let (path, value) = text.split_once('=').ok_or("expected a path, `=` and a value")?;
    Ok((path.trim().parse().map_err(|error| format!("{error}"))?, value.trim()))
}

fn parse_assignment(text: &str) -> Result<(ValuePath, Value), String> {
    split_assignment(text).map(|(path, value)| (path, parse_value(value)))
}

/// A scenario's file, kept to show the line that an error is about.
pub(super) struct ScenarioFile {
    pub(super) path: PathBuf,
    text: String,
}

impl ScenarioArgs {
    /// Reads the scenario, after making sure that none of the `outputs` would replace it or
    /// another of them.
    pub(super) fn load(&self, outputs: &[&Option<PathBuf>]) -> Result<(ScenarioFile, Scenario)> {
        check_paths([&self.scenario], outputs)?;
        let text = read_text(&self.scenario, scenario::MAX_BYTES as u64 >> 20)?;
        let file = ScenarioFile { path: self.scenario.clone(), text };
        let mut scenario =
            Scenario::parse(sametick::sims(), &file.text).map_err(|error| file.explain(error))?;
        for (path, value) in &self.set {
            scenario.set(path, value.clone()).map_err(|error| file.explain(error))?;
        }
        Ok((file, scenario))
    }
}

impl ScenarioFile {
    /// Rewords the error in place, so that its kind survives.
    pub(super) fn explain(&self, mut error: ScenarioError) -> anyhow::Error {
        let name = input_name(&self.path);
        error.position = None;
        error.cause = match error.span.take() {
            Some(span) => source_error(name, &self.text, span, &error.cause).to_string(),
            None => format!("{name}: {}", error.cause),
        };
        error.into()
    }
}
