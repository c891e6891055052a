//! The recordings of the game, under both engines.

use std::fs::File;
use std::path::{Path, PathBuf};

use sametick_core::trace::TraceError;
use sametick_core::verify::{Reply, Status, Subject, verify_with};
use sametick_core::{Budget, Context, Engine, Options, Sim, Value, Wanted, snapshot};
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{Tuning, Vectors};

/// How a trace is replayed.
#[derive(Clone, Copy, Debug)]
enum Way<'a> {
    /// Under the plain engine, saved and restored now and then.
    Plain,
    /// With the tuned engine forced, in lanes with these vectors or else flat. By default the
    /// few ticks between edits are left to the plain one.
    Tuned(Option<Vectors>),
    /// After this many steps, from the snapshot in this file.
    Resumed(u64, &'a Path),
}

struct Replay<'a> {
    sim: FactorySim,
    way: Way<'a>,
    steps: u64,
}

impl Subject for Replay<'_> {
    fn reply(
        &mut self,
        _: u64,
        op: &Value,
        wanted: Wanted<'_>,
        keep: usize,
    ) -> Result<Reply, TraceError> {
        let saved = match self.way {
            Way::Plain if self.steps % 23 == 22 => Some(snapshot::save(&self.sim).unwrap()),
            Way::Resumed(steps, file) if steps == self.steps => Some(std::fs::read(file).unwrap()),
            _ => None,
        };
        if let Some(bytes) = saved {
            let mut options = Options::default();
            options.engine = Engine::Plain;
            self.sim = snapshot::restore(&bytes, options).unwrap();
        }
        self.steps += 1;
        self.sim.generator().unwrap().ledger_mut().observe(keep);
        let budget = &mut Budget::default();
        let out = self.sim.apply(op.to()?, &mut Context::new(budget, Engine::Tuned, wanted))?;
        let mut reply = Reply::default();
        reply.out = Value::of(&out)?;
        reply.draws = self.sim.world().rng().ledger().draws().iter().map(|it| it.pair()).collect();
        Ok(reply)
    }
}

fn failure(path: &Path, way: Way<'_>) -> Option<String> {
    let verdict = verify_with(File::open(path).unwrap(), |header| {
        let budget = &mut Budget::default();
        let context = &mut Context::new(budget, Engine::Tuned, Wanted::All);
        let mut world = FactorySim::new(header.setup.to()?, context)?.save();
        if let Way::Tuned(vectors) = way {
            let mut tuning = Tuning::default();
            tuning.vectors = vectors.unwrap_or_default();
            tuning.lanes = Some(vectors.is_some());
            tuning.adaptive = false;
            world.set_tuning(tuning);
        } else {
            world.set_engine(Engine::Plain);
        }
        Ok(Replay { sim: world.into(), way, steps: 0 })
    });
    let (name, status) = (path.file_name().unwrap().display(), verdict.status);
    (!matches!(status, Status::Passed))
        .then(|| format!("{name}, {way:?}: {:.900}", format!("{status:?}")))
}

/// The traces in a folder whose names pass. `SAMETICK_TRACES` narrows them to those that start so.
fn traces_in(folder: &Path, passes: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let start = std::env::var("SAMETICK_TRACES").unwrap_or_default();
    let is_wanted =
        |name: &str| name.contains(".jsonl") && name.starts_with(&start) && passes(name);
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut traces: Vec<_> =
        files.filter(|path| is_wanted(&path.file_name().unwrap().to_string_lossy())).collect();
    traces.sort();
    assert!(!traces.is_empty() || !start.is_empty(), "no traces in {}", folder.display());
    traces
}

/// All but the two that take millions of ticks, which `sametick verify` covers.
fn committed_traces() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../traces/mindustry");
    traces_in(&folder, |name| !name.contains("long-run") && !name.contains("one-hour"))
}

fn assert_pass(traces: &[PathBuf], ways: impl Iterator<Item = Way<'static>>) {
    let failures = traces.iter().zip(ways).filter_map(|(path, way)| failure(path, way));
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn the_recordings_pass_under_the_plain_engine_and_across_snapshots() {
    assert_pass(&committed_traces(), std::iter::repeat(Way::Plain));
}

#[test]
fn the_recordings_pass_with_the_tuned_engine_forced_on_each_vector_path_in_turn() {
    assert_pass(
        &committed_traces(),
        Vectors::available().into_iter().cycle().map(Some).map(Way::Tuned),
    );
}

#[test]
fn the_recordings_pass_when_run_as_flat_programs() {
    assert_pass(&committed_traces(), std::iter::repeat(Way::Tuned(None)));
}

#[test]
fn the_recordings_of_players_schematics_pass_under_both_engines() {
    let Some(folder) = crate::support::inputs() else { return };
    let traces = traces_in(&folder, |_| true);
    assert_pass(&traces, std::iter::repeat(Way::Plain));
    assert_pass(&traces, std::iter::repeat(Way::Tuned(None)));
}

/// The first release wrote `state-1/TRACE.STEPS.snapshot` after that many steps of that trace.
#[test]
fn a_snapshot_of_state_version_1_finishes_its_recording() {
    let home = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in home.join("tests/state-1").read_dir().unwrap() {
        let file = entry.unwrap().path();
        let (name, steps) = file.file_stem().unwrap().to_str().unwrap().split_once('.').unwrap();
        let trace = home.join(format!("../../traces/mindustry/{name}.jsonl.gz"));
        assert_eq!(failure(&trace, Way::Resumed(steps.parse().unwrap(), &file)), None);
    }
}
