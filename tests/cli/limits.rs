//! Absurd input is refused with its cause, under a cap on memory.
#![cfg(unix)]

use std::process::Command;

use serde_json::json;

use crate::support::{
    PRESS, Run, Scratch, command, finish, gzip, json_lines, press_trace, sametick_with_stdin,
};

fn capped(kibibytes: u32, args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit -v {kibibytes}; exec "$@""#), "sh"]);
    // Each thread reserves address space, so the cap must not depend on the machine's cores.
    shell.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1");
    finish(shell.arg(command().get_program()).args(args), stdin.as_ref())
}

fn under_4_gb(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    capped(4_000_000, args, stdin)
}

fn verify_changed(line: usize, pointer: &str, value: serde_json::Value) -> Run {
    let mut lines = press_trace();
    lines[1]["skip"] = json!(0);
    *lines[line].pointer_mut(pointer).unwrap() = value;
    under_4_gb(&["verify", "-"], json_lines(&lines))
}

#[test]
fn absurd_work_is_refused_and_the_flag_is_named() {
    verify_changed(1, "/in/ticks", json!(1u64 << 60)).refuses(&["line 2", "work", "--max-work"]);
    verify_changed(1, "/skip", json!(1u64 << 60)).refuses(&["line 2", "skip", "--max-work"]);
    let forever = PRESS.replace("repeat = 3", "repeat = 1152921504606846976");
    under_4_gb(&["run", "-"], forever).refuses(&[":19:10:", "limit of 10000000 steps"]);
    under_4_gb(&["sweep", "-", "--seeds", "1e18"], PRESS).refuses(&["limit of 100000000 runs"]);
}

#[test]
fn the_flag_moves_the_limit_on_work() {
    let words = ["limit is 1000", "--max-work raises"];
    sametick_with_stdin(["run", "-", "--max-work", "1e3"], PRESS).refuses(&words);
    sametick_with_stdin(["sweep", "-", "--max-work", "1e3"], PRESS).refuses(&words);
    sametick_with_stdin(["run", "-", "--max-work", "1e6"], PRESS).exits(0);
}

#[test]
fn absurd_worlds_are_refused() {
    verify_changed(0, "/setup/delta", json!(1e30)).refuses(&["line 1", "delta"]);
    verify_changed(0, "/setup/delta", json!(-1.0)).refuses(&["line 1", "delta"]);
    verify_changed(0, "/setup/width", json!(1 << 30)).refuses(&["line 1", "width"]);
}

#[test]
fn deep_nesting_is_refused_in_every_format() {
    let deep = "[".repeat(500_000) + &"]".repeat(500_000);
    let trace = format!("{}\n{{\"in\":{deep}}}\n", press_trace()[0]);
    under_4_gb(&["verify", "-"], trace).refuses(&["line 2", "nested deeper"]);
    under_4_gb(&["run", "-"], format!("{{\"setup\":{deep}}}")).refuses(&["nested deeper"]);
    under_4_gb(&["run", "-"], format!("setup = {deep}")).refuses(&[":1:", "recurs"]);
    let dotted = "a.".repeat(500_000);
    under_4_gb(&["run", "-"], format!("{dotted}a = 1")).refuses(&["recurs"]);
}

#[test]
fn gigabytes_of_gzip_are_refused_early() {
    for (byte, cause) in [(b'[', "longer than the limit"), (b'\n', "too many blank lines")] {
        let eight_gib = gzip(&vec![byte; 8 << 20]).repeat(1024);
        under_4_gb(&["verify", "-"], eight_gib).refuses(&[cause]);
    }
}

#[test]
fn a_trace_far_larger_than_memory_is_verified() {
    let padded_step = format!("{{\"in\":{{\"op\":\"advance\",\"ticks\":0}}}}{:16384}\n", "");
    let header = gzip(json_lines(&press_trace()[..1]).as_bytes());
    let steps = gzip(padded_step.repeat(200).as_bytes()).repeat(100);
    let footer = gzip(br#"{"end":{"steps":20000,"draws":0}}"#);
    let run = capped(160_000, &["verify", "-", "--json"], [header, steps, footer].concat());
    assert_eq!(run.json()["steps"], 20_000);
}

#[test]
fn traces_with_huge_lines_take_turns_and_still_get_their_verdicts() {
    let scratch = Scratch::new();
    let nested = format!("{}1{},", r#"{"a":"#.repeat(100), "}".repeat(100));
    // Parsed, the line takes 170 MB, so the cap has room for one at a time.
    let trace = [
        gzip(json_lines(&press_trace()[..1]).as_bytes()),
        gzip(br#"{"in":{"op":"advance","ticks":0},"out":{"x":["#),
        gzip(nested.repeat(100).as_bytes()).repeat(150),
        gzip(b"1]}}\n"),
    ];
    scratch.file("a.jsonl.gz", trace.concat());
    scratch.file("b.jsonl.gz", trace.concat());
    scratch.file("c.jsonl", json_lines(&press_trace()));
    let report = capped(330_000, &["verify", &scratch.path(""), "--json"], "").json_with_status(1);
    assert_eq!([&report["diverged"], &report["passed"]], [2, 1]);
}

#[test]
fn toml_that_would_fill_the_memory_is_refused_before_it_is_parsed() {
    let dotted = format!("{{{}a=1}},", "a.".repeat(30)).repeat(240_000);
    let numbers = "1,".repeat(8_000_000);
    for elements in [dotted, numbers] {
        let run = capped(300_000, &["run", "-"], format!("x=[{elements}]"));
        run.refuses(&["TOML's limit", "as JSON"]);
    }
}

#[test]
fn listed_draws_are_paid_for() {
    let scenario = "sim = 'openttd.packets'\nobserve = []\nsetup.rng.seed = 1\n\
                    steps = [{ in = { op = 'random', count = 10000 }, repeat = 10 }]";
    let run = |more: &[&str]| {
        sametick_with_stdin([&["run", "-", "--max-work", "1e6"], more].concat(), scenario)
    };
    run(&[]).exits(0);
    for listing in [&["--json"][..], &["--draws"], &["--trace", "-"]] {
        run(listing).refuses(&["limit is 1000000", "--max-work"]);
    }
}
