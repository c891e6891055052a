//! `sametick verify --against`, with programs that behave and programs that do not.

use crate::support::{Run, Scratch, assert_has, json_lines, press_trace, root, sametick};

const TINY: &str = "traces/mindustry/tiny.jsonl";

fn against_python(source: &str, more: &[&str]) -> Run {
    let scratch = Scratch::new();
    let command = format!("python3 '{}'", scratch.file("clone.py", source));
    sametick([&["verify", TINY, "--against", &command], more].concat())
}

fn example() -> String {
    std::fs::read_to_string(root().join("examples/belts.py")).unwrap()
}

#[test]
fn the_example_passes() {
    assert_has(against_python(&example(), &[]).exits(0), &["1 of 1 trace passed; 6 steps"]);
}

#[test]
fn the_example_agrees_with_sametick_on_corners_side_loading_and_sleep() {
    let scratch = Scratch::new();
    let scenario = r#"
        sim = "mindustry.factory"
        steps = [{ in = { op = "advance", ticks = 37 }, repeat = 20, observe = ["order", "delivered"] }]
        [setup]
        rng.seed = 1
        width = 6
        height = 3
        delta = 1.0
        buildings = [
          { block = "item-void", x = 4, y = 2, rot = 0 },
          { block = "item-source", x = 0, y = 0, rot = 0, config = "copper" },
          { block = "conveyor", x = 1, y = 0, rot = 0 },
          { block = "conveyor", x = 2, y = 0, rot = 0 },
          { block = "titanium-conveyor", x = 3, y = 0, rot = 0 },
          { block = "titanium-conveyor", x = 4, y = 0, rot = 1 },
          { block = "titanium-conveyor", x = 4, y = 1, rot = 1 },
          { block = "item-source", x = 3, y = 1, rot = 0, config = "lead" },
        ]"#;
    let trace = scratch.path("bends.jsonl");
    sametick(["run", &scratch.file("bends.toml", scenario), "--trace", &trace]).exits(0);
    assert_has(&scratch.read("bends.jsonl"), &["copper", "lead"]);
    sametick(["verify", &trace, "--against", "python3 examples/belts.py"]).exits(0);
}

#[test]
fn a_clone_that_forgets_to_round_is_shown_where_it_departs() {
    let run = sametick(["verify", TINY, "--against", "python3 examples/belts.py --binary64"]);
    assert_has(run.exits(1), &["step 2", "out.buildings[0].counter", "0.39999998", "program"]);
}

#[test]
fn sametick_itself_passes_draws_included() {
    let scratch = Scratch::new();
    let trace = scratch.file("press.jsonl", json_lines(&press_trace()));
    let command = format!("'{}' serve", env!("CARGO_BIN_EXE_sametick"));
    let report = sametick(["verify", &trace, TINY, "--against", &command, "--json"]).json();
    assert_eq!(report["passed"], 2);
    assert!(report["draws"].as_u64().unwrap() > 0);
}

#[test]
fn the_program_is_never_told_the_results() {
    let tell_tale = "import json, sys\ninput(); print('{}', flush=True)\n\
                     print(json.dumps({'error': ' '.join(json.loads(input()))}), flush=True)";
    let report = against_python(tell_tale, &["--json"]).json_with_status(1);
    let found = &report["files"][0]["divergence"];
    assert_eq!((found["kind"].as_str(), found["actual"].as_str()), (Some("refusal"), Some("in")));
}

#[test]
fn a_program_that_hangs_exits_or_prints_rubbish_is_reported() {
    let hang = against_python("import time; time.sleep(600)", &["--timeout", "0.3"]);
    hang.refuses(&["tiny.jsonl", "no reply within 0.3 s", "flush"]);
    let crash = against_python("input(); print('{}', flush=True); input(); 1 / 0", &[]);
    crash.refuses(&["line 2", "ended without a reply", "ZeroDivisionError"]);
    against_python("print('hello')", &[]).refuses(&["printed `hello`", "no reply"]);
    let flood = against_python("while True: print('x' * 65536, end='')", &["--timeout", "60"]);
    flood.refuses(&["longer than the limit"]);
    sametick(["verify", TINY, "--against", "./no-such-program"]).refuses(&["cannot be started"]);
    sametick(["verify", TINY, "--against", "'open"]).refuses(&["quote"]);
}

fn replying(header: &str, step: &str, more: &[&str]) -> Run {
    let source = format!(
        "import sys\ninput(); print('{header}', flush=True)\n\
         for _ in sys.stdin: print('{step}', flush=True)"
    );
    against_python(&source, more)
}

#[test]
fn what_is_not_implemented_is_counted_apart() {
    let lacking = r#"{"error":"not implemented: belts"}"#;
    for (header, step) in [("{}", 1), (lacking, 0)] {
        let report = replying(header, lacking, &["--json"]).json_with_status(1);
        let counts = ["passed", "incomplete", "diverged", "unusable"].map(|key| &report[key]);
        assert_eq!(counts, [0, 1, 0, 0]);
        assert_eq!(report["files"][0]["status"], "incomplete");
        assert_eq!(report["files"][0]["divergence"]["step"], step);
    }
    let run = replying("{}", lacking, &[]);
    assert_has(run.exits(1), &["op advance: not implemented: belts", "passed, 1 incomplete;"]);
    assert!(!run.stdout.contains("diverged"));
}

#[test]
fn a_reply_in_the_wrong_shape_is_shown_as_it_was_sent() {
    for sent in [r#"{"time": 1.0}"#, r#"{"out": [1,  2]}"#, r#"{"out": {}, "draw": []}"#] {
        assert_has(replying("{}", sent, &[]).exits(1), &[sent, "A reply has the shape"]);
    }
    assert!(!replying("{}", r#"{"out": {}}"#, &[]).exits(1).contains("it sent"));
    replying("{}", r#"{"draws": [6,  4]}"#, &[]).refuses(&[r#"{"draws": [6,  4]}"#, "draws[0]"]);
}
