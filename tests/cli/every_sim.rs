//! What every registered sim owes: its traces, its example, its schemas and its snapshots.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sametick::protocol::Server;
use sametick_core::trace::{Header, Reader, TraceError};
use sametick_core::verify::{Reply, Status, Subject, verify_with};
use sametick_core::{Options, Session, SimKind, Value, Wanted};

use crate::support::{Scratch, files_below, inputs, root, sametick};

/// Each game's own tests replay its recordings, against the totals that its descriptor states.
#[test]
fn every_recording_belongs_to_a_game_that_counts_it() {
    let mut found = BTreeMap::<String, u64>::new();
    let traces = root().join("traces");
    for path in files_below(&traces, &[".jsonl", ".jsonl.gz"]) {
        let game = path.strip_prefix(&traces).unwrap().iter().next().unwrap();
        *found.entry(game.to_str().unwrap().to_owned()).or_default() += 1;
    }
    let stated = sametick::games().iter().map(|game| (game.name.into(), game.recordings.traces));
    assert_eq!(found, stated.collect());
}

#[test]
fn verify_adds_up_a_folder_as_its_game_states() {
    let stated = sametick_darklands::GAME.recordings;
    let report = sametick(["verify", "traces/darklands", "--json"]).json();
    let totals = ["traces", "passed", "steps", "draws"].map(|key| report[key].as_u64().unwrap());
    assert_eq!(totals, [stated.traces, stated.traces, stated.steps, stated.draws]);
}

#[test]
fn every_recording_of_other_peoples_files_passes() {
    let Some(folder) = inputs("the traces that embed other people's files") else { return };
    let names = [
        "darklands/called-blows",
        "darklands/called-generator",
        "darklands/called-geometry",
        "mindustry/basepart-752911659508695080",
        "mindustry/basepart-752955880965799966",
        "mindustry/basepart-772880838392152095",
        "mindustry/basepart-773972978551226368",
        "mindustry/basepart-774013552553754635",
        "mindustry/basepart-atrax-surprise",
        "mindustry/basepart-fortress",
        "mindustry/basepart-solarbrick1",
        "mindustry/community-crucibles-on-sand",
        "mindustry/community-graphite-from-darksand",
        "mindustry/community-graphite-from-water",
        "mindustry/community-graphite-shared-belt",
        "mindustry/community-metaglass-belts",
        "mindustry/community-sand-pulverizers",
        "mindustry/community-separators",
        "mindustry/community-silicon-belts",
        "mindustry/community-silicon-with-processor",
        "mindustry/community-surge-vault",
    ];
    let files = names.map(|name| format!("{}/{name}.jsonl.gz", folder.display()));
    let report = sametick(["verify", "--json"].map(String::from).into_iter().chain(files)).json();
    assert_eq!(report["passed"], names.len());
}

/// Up to `count` traces of each sim, spread over its names. Very large and slow ones are left out.
fn some_traces_of_each_sim(count: usize) -> Vec<PathBuf> {
    let mut by_sim = BTreeMap::<String, Vec<PathBuf>>::new();
    for path in files_below(&root().join("traces"), &[".jsonl", ".jsonl.gz"]) {
        let slow =
            path.to_str().unwrap().contains("long") || path.metadata().unwrap().len() > 60_000;
        if !slow {
            let (header, _) = Reader::open(File::open(&path).unwrap()).unwrap();
            by_sim.entry(header.sim).or_default().push(path);
        }
    }
    assert_eq!(by_sim.len(), sametick::sims().len());
    let spread =
        |paths: Vec<PathBuf>| paths.clone().into_iter().step_by(paths.len().div_ceil(count));
    by_sim.into_values().flat_map(spread).collect()
}

#[track_caller]
fn assert_passes<S: Subject>(path: &Path, start: impl FnOnce(&Header) -> S) {
    let verdict = verify_with(File::open(path).unwrap(), |header| Ok(start(header)));
    assert_eq!(verdict.status, Status::Passed, "{}", path.display());
}

/// Goes through a snapshot before its steps 1, 2, 4, 8 and so on.
struct Restless {
    session: Session,
    steps: u32,
}

impl Subject for Restless {
    fn reply(
        &mut self,
        skip: u64,
        op: &Value,
        wanted: Wanted<'_>,
        keep_draws: usize,
    ) -> Result<Reply, TraceError> {
        self.steps += 1;
        if self.steps.is_power_of_two() {
            let saved = self.session.snapshot().unwrap();
            self.session = self.session.kind().resume(&saved, Options::default()).unwrap();
            assert!(self.session.snapshot().unwrap() == saved, "a snapshot is byte-stable");
        }
        self.session.reply(skip, op, wanted, keep_draws)
    }
}

#[test]
fn a_state_saved_in_mid_trace_and_restored_finishes_the_trace() {
    some_traces_of_each_sim(24).par_iter().for_each(|path| {
        assert_passes(path, |header| {
            let sim = SimKind::find(sametick::sims(), &header.sim).unwrap();
            Restless { session: sim.start(&header.setup, Options::default()).unwrap(), steps: 0 }
        });
    });
}

struct Client(Server<'static>);

impl Subject for Client {
    fn reply(
        &mut self,
        skip: u64,
        op: &Value,
        _: Wanted<'_>,
        _: usize,
    ) -> Result<Reply, TraceError> {
        let answer = self.0.answer(&Value::object([("skip", skip.into()), ("in", op.clone())]));
        assert_eq!(answer.get("error"), None);
        let mut reply = Reply::default();
        reply.draws = answer.get("draws").unwrap().to().unwrap();
        reply.out = answer.get("out").unwrap().clone();
        Ok(reply)
    }
}

#[test]
fn the_protocol_reports_everything_that_traces_observe() {
    some_traces_of_each_sim(8).par_iter().for_each(|path| {
        assert_passes(path, |header| {
            let mut server = Server::new(sametick::sims(), Options::default());
            assert!(server.answer(&Value::of(header).unwrap()).get("ready").is_some());
            Client(server)
        });
    });
}

#[test]
fn each_example_runs_verifies_and_sweeps() {
    for name in sametick::sims().iter().map(|sim| sim.info().name) {
        let scratch = Scratch::new();
        let example = sametick(["example", name]);
        assert!(example.exits(0).contains("# "), "{name}'s example has comments");
        let (scenario, trace) = (scratch.file("x.toml", &example.stdout), scratch.path("x.jsonl"));
        let run = sametick(["run", &scenario, "--trace", &trace, "--json"]).json();
        let verified = sametick(["verify", &trace, "--json"]).json();
        assert_eq!(verified["files"][0]["sim"], name);
        assert_eq!(verified["files"][0]["evidence"], "simulated");
        assert_eq!((&verified["steps"], &verified["draws"]), (&run["steps"], &run["draws"]));
        assert!(example.stdout.contains("[sweep]"), "{name}'s example has a sweep");
        let swept = sametick(["sweep", &scenario, "--csv", "-"]);
        let results: Vec<_> = swept.exits(0).lines().map(|row| row.rsplit(',').next()).collect();
        assert!(results[2..].iter().any(|it| *it != results[1]), "{name}'s runs differ");
    }
}

#[test]
fn each_committed_snapshot_opens_and_holds_the_end_of_its_scenario() {
    for name in sametick::sims().iter().map(|sim| sim.info().name) {
        let scratch = Scratch::new();
        let scenario = format!("tests/snapshots/{name}.toml");
        let nothing = scratch.file("nothing.toml", format!("sim = '{name}'"));
        let fixture = format!("tests/snapshots/{name}.snapshot");
        let (old, new) = (scratch.path("old"), scratch.path("new"));
        sametick(["run", &nothing, "--resume", &fixture, "--save", &old]).exits(0);
        sametick(["run", &scenario, "--save", &new]).exits(0);
        assert!(std::fs::read(old).unwrap() == std::fs::read(new).unwrap(), "{fixture}");
    }
}
