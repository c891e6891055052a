//! `sametick run`.

mod listing;
mod trace_file;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sametick::scenario::Scenario;
use sametick_core::{Segment, snapshot};

use super::kit::{EngineFlag, Output, WorkFlag, input_name, parse_count, read_bytes, write_file};
use super::scenario_file::{ScenarioArgs, ScenarioFile};
use listing::Listing;
use trace_file::TraceFile;

/// Run a scenario, and show what each step observes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick example freeciv.city > city.toml
  sametick run city.toml --seed 7 --trace city.jsonl
  sametick run city.toml --save city.snapshot
  sametick run city.toml --resume city.snapshot")]
pub(super) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Start the game's generator from this seed, as a row of a sweep gives it
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    seed: Option<u64>,
    /// Show each draw, and what it decides
    #[arg(long)]
    draws: bool,
    /// Write the run as a trace, gzipped if the name ends in .gz; - for standard output
    #[arg(long, value_name = "OUT")]
    trace: Option<PathBuf>,
    /// Write the final state as a snapshot
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from a snapshot instead of the scenario's setup
    #[arg(long, value_name = "FILE", conflicts_with_all = ["trace", "seed"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    engine: EngineFlag,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let (file, mut scenario) = self.scenario.load(&[&self.trace, &self.save])?;
        if let Some(seed) = self.seed {
            scenario.set_seed(seed).map_err(|error| file.explain(error))?;
        }
        let options = self.work.options(self.engine);
        let started = match &self.resume {
            None => scenario.start(options),
            Some(path) => {
                let setup = [Segment::from("setup")];
                ensure!(
                    !self.scenario.set.iter().any(|(path, _)| path.segments().starts_with(&setup)),
                    "--set cannot change the setup of a resumed run"
                );
                let bytes = read_bytes(path, snapshot::MAX_BYTES as u64 >> 20)?;
                let session = scenario.sim().resume(&bytes, options);
                scenario.continue_from(session.with_context(|| input_name(path))?)
            }
        };
        let mut run = started.map_err(|error| file.explain(error))?;
        if self.draws || output.json || self.trace.is_some() {
            run = run.keeping_draws();
        }

        let header = || scenario.header(&trace_name(&file, &scenario));
        let mut trace =
            self.trace.as_deref().map(|path| TraceFile::create(path, &header())).transpose()?;
        let mut listing = Listing::new(output, &scenario, self.draws);
        if self.trace.is_some() || self.save.is_some() {
            listing.outlive_reader();
        }
        if self.save.as_deref().is_some_and(|path| path == "-") {
            listing.silence();
        }
        while let Some(step) = run.next_step().map_err(|error| file.explain(error))? {
            listing.step(&step)?;
            if let Some(trace) = &mut trace {
                trace.write(step)?;
            }
        }
        if let Some(path) = &self.save {
            write_file(
                path,
                &run.session().snapshot().with_context(|| path.display().to_string())?,
            )?;
        }
        trace.map(TraceFile::commit).transpose()?;
        listing.finish()
    }
}

/// The scenario's name and not the output's, so that the bytes do not depend on where they go.
fn trace_name(file: &ScenarioFile, scenario: &Scenario) -> String {
    match file.path.file_stem() {
        Some(stem) if file.path != *"-" => stem.to_string_lossy().into_owned(),
        _ => scenario.sim().info().name.to_owned(),
    }
}
