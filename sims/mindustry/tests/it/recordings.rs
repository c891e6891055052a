//! Mindustry's engines against the recordings, the sim's limits, and `sametick mindustry bench`.

use std::fs::File;

use sametick_core::trace::{Header, Reader};
use sametick_core::verify::{Status, verify};
use sametick_core::{Budget, Context, Engine, Options, Sim, Wanted};
use sametick_kit::testing::{assert_has, check_questions, check_recordings, command, root};
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{GAME, Rules, SIMS, Workload, World};
use serde_json::json;

fn world_of(header: &Header) -> World {
    let budget = &mut Budget::default();
    let context = &mut Context::new(budget, Engine::Tuned, Wanted::All);
    FactorySim::new(header.setup.to().unwrap(), context).unwrap().world().clone()
}

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

#[test]
fn every_question_has_help_and_an_example() {
    check_questions(&GAME);
}

#[test]
fn the_large_recordings_pass() {
    for name in ["flow", "jam", "mixed", "irregular"] {
        let trace = File::open(root().join(format!("benches/worlds/{name}-10k.jsonl.gz"))).unwrap();
        assert_eq!(verify(SIMS, trace, Options::default()).status, Status::Passed, "{name}");
    }
}

#[test]
fn the_generated_worlds_are_the_recorded_ones() {
    let layout = |world: &World| -> Vec<_> {
        world.update_order().map(|it| (it.block(), it.at(), it.rot(), it.config())).collect()
    };
    for workload in [Workload::Flow, Workload::Jam, Workload::Mixed] {
        let path = root().join(format!("benches/worlds/{}-10k.jsonl.gz", workload.name()));
        let (header, _) = Reader::open(File::open(path).unwrap()).unwrap();
        assert!(layout(&workload.build(Rules::V7, 10_000).unwrap()) == layout(&world_of(&header)));
    }
}

#[test]
fn absurd_traces_are_refused_with_their_cause() {
    for (width, delta, ticks, words) in [
        (4, 1.0, 1u64 << 60, &["in.ticks", "units of work"][..]),
        (4, -1.0, 1, &["`delta` must be from 0.001 to 60"]),
        (4, 1e30, 1, &["`delta` must be from 0.001 to 60"]),
        (1 << 30, 1.0, 1, &["`width` must be from 1 to 32768"]),
    ] {
        let header = json!({
            "format": "sametick-trace/1", "sim": "mindustry.factory", "name": "absurd", "about": "",
            "evidence": "simulated", "original": {"game": "", "version": "", "build": ""},
            "setup": {"rng": {"seed": 1}, "width": width, "height": 4, "delta": delta, "buildings": []},
        });
        let step = json!({"in": {"op": "advance", "ticks": ticks}});
        let end = json!({"end": {"steps": 1, "draws": 0}});
        let trace = format!("{header}\n{step}\n{end}\n");
        let verdict = verify(SIMS, trace.as_bytes(), Options::default());
        let Status::Unusable { error } = verdict.status else { panic!("{verdict:?}") };
        assert_has(&error.to_string(), words);
    }
}

#[test]
fn bench_times_each_world_at_each_size() {
    let report = command(&GAME, ["bench", "--size", "50,100", "--ticks", "40", "--json"]).json();
    let worlds = report["worlds"].as_array().unwrap();
    assert_eq!(worlds.len(), 8);
    assert_eq!((&worlds[5]["world"], &worlds[5]["buildings"]), (&json!("mixed"), &json!(100)));
    for key in ["plain_ns", "stepped_ns", "tuned_ns", "clone_us"] {
        assert!(worlds.iter().all(|world| world[key].as_f64().unwrap() > 0.0));
    }
}

#[test]
fn bench_times_a_schematic() {
    let run = command(&GAME, ["bench", "golden/mindustry/silicon.msch", "--ticks", "600"]);
    assert_has(run.exits(0), &["v8 rules, 600 ticks", "schematic", "speed-up"]);
}

#[test]
fn bench_refuses_absurd_requests() {
    let bench = |args: &[&str]| command(&GAME, [&["bench"], args].concat());
    bench(&["--ticks", "1e18"]).refuses(&["--max-work"]);
    bench(&["golden/mindustry/silicon.msch", "--ticks", "1e18"]).refuses(&["--max-work"]);
    bench(&["--ticks", "0"]).refuses(&["at least 1"]);
    bench(&["--size", "1e9"]).refuses(&["from 1 to 900000"]);
}
