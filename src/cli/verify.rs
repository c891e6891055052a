//! `sametick verify`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sametick::against::Program;
use sametick::batch::{Batch, BatchReport, FileVerdict, Verification};
use sametick_core::UnknownName;
use sametick_core::verify::verify;

use super::Exit;
use super::kit::{
    EngineFlag, Output, Report, Text, WorkFlag, check_paths, progress_bar, write_page,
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
        let unusable = result.totals.unusable;
        let report = Verification::new(result, subject);
        Output::complain(&report.complaints());
        if let Some(path) = &self.html {
            write_page(path, "Verification", report.page())?;
        }
        output.print(&report)?;
        Ok(match unusable {
            0 if report.all_passed() => Exit::Success,
            0 => Exit::Negative,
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

impl Report for Verification {
    fn text(&self, text: &mut Text) {
        self.write(text);
    }
}
