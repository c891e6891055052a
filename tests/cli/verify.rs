//! `sametick verify` catches every kind of damage.

use serde_json::{Value, json};

use crate::support::{
    Run, Scratch, assert_has, gzip, json_lines, press_trace, sametick, sametick_with_stdin,
};

/// Verifies the press's trace after a change to its second step. The footer is kept true.
fn damaged(change: impl FnOnce(&mut Value)) -> (Value, String) {
    let mut lines = press_trace();
    change(&mut lines[2]);
    let draws: usize = lines.iter().filter_map(|line| line["draws"].as_array()).map(Vec::len).sum();
    lines[4]["end"]["draws"] = draws.into();
    let trace = json_lines(&lines);
    let report = sametick_with_stdin(["verify", "-", "--json"], &trace).json_with_status(1);
    let counts = ["traces", "passed", "diverged", "steps"].map(|key| report[key].clone());
    assert_eq!(counts, [1, 0, 1, 1].map(Value::from));
    let divergence = report["files"][0]["divergence"].clone();
    assert_eq!((&divergence["step"], &divergence["op"]), (&json!(2), &json!("advance")));
    (divergence, sametick_with_stdin(["verify", "-"], &trace).exits(1).to_owned())
}

fn verify_text(trace: impl AsRef<[u8]>) -> Run {
    sametick_with_stdin(["verify", "-"], trace)
}

#[test]
fn a_wrong_draw_is_shown_with_what_it_decides_and_its_neighbours() {
    let (found, text) = damaged(|step| step["draws"][5][1] = json!(123));
    assert_eq!((&found["kind"], &found["path"]), (&json!("wrong_draw"), &json!("draws[5]")));
    assert_eq!(found["expected"], json!([0, 123]));
    assert_eq!(found["actual"], press_trace()[2]["draws"][5]);
    let shown: Vec<_> = found["draws"].as_array().unwrap().iter().map(|d| &d["index"]).collect();
    assert_eq!(shown, [2, 3, 4, 5, 6, 7, 8]);
    assert_has(&text, &["standard input", "step 2 (line 3), op advance", "[0,123]", "decides"]);
    assert_has(&text, &[found["decides"].as_str().unwrap()]);
}

#[test]
fn a_wrong_bound_is_caught() {
    assert_eq!(damaged(|step| step["draws"][0][0] = json!(7)).0["kind"], "wrong_bound");
}

#[test]
fn a_draw_that_the_trace_lacks_is_caught() {
    let (found, _) = damaged(|step| _ = step["draws"].as_array_mut().unwrap().pop());
    assert_eq!(found["kind"], "extra_draw");
    let (found, _) = damaged(|step| _ = step.as_object_mut().unwrap().remove("draws"));
    assert_eq!((&found["kind"], &found["path"]), (&json!("extra_draw"), &json!("draws[0]")));
}

#[test]
fn a_draw_that_only_the_trace_has_is_caught() {
    let (found, _) = damaged(|step| step["draws"].as_array_mut().unwrap().push(json!([0, 1])));
    assert_eq!(found["kind"], "missing_draw");
}

#[test]
fn a_wrong_skip_moves_the_draws() {
    assert_eq!(damaged(|step| step["skip"] = json!(1)).0["kind"], "wrong_draw");
}

#[test]
fn an_observation_that_is_one_bit_off_is_shown_with_its_path_and_both_sides() {
    let (found, text) = damaged(|step| step["out"]["time"] = json!(400.00003));
    assert_eq!((&found["kind"], &found["path"]), (&json!("wrong_observation"), &json!("out.time")));
    assert_has(&text, &["400.00003 (binary32 0x43c80001)", "400.0 (binary32 0x43c80000)"]);
}

#[test]
fn nested_changes_lengths_and_unknown_keys_are_caught() {
    let path = |change: fn(&mut Value)| damaged(|step| change(&mut step["out"])).0["path"].clone();
    assert_eq!(path(|out| out["order"][1][0] = json!(9)), "out.order[1][0]");
    assert_eq!(path(|out| out["order"] = json!([])), "out.order[0]");
    assert_eq!(path(|out| out["buildings"][0]["mood"] = json!(null)), "out.buildings[0].mood");
    assert_eq!(path(|out| out["time"] = json!(400)), "out.time");
}

#[test]
fn a_trace_passes_however_it_was_saved() {
    let clean = json_lines(&press_trace());
    let windows = format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n"));
    for bytes in [clean.trim_end().into(), windows.into_bytes(), gzip(clean.as_bytes())] {
        assert_has(verify_text(bytes).exits(0), &["1 of 1 trace passed; 3 steps", "no evidence"]);
    }
}

#[test]
fn a_truncated_trace_is_unusable() {
    let lines = press_trace();
    let whole = json_lines(&lines);
    let zipped = gzip(whole.as_bytes());
    verify_text("").refuses(&["truncated", "empty"]);
    verify_text(json_lines(&lines[..4])).refuses(&["truncated", "no footer follows step 3"]);
    verify_text(&whole[..whole.len() - 200]).refuses(&["line 4", "truncated"]);
    verify_text(&zipped[..zipped.len() - 4]).refuses(&["truncated"]);
    verify_text(json_lines(&[&lines[..3], &lines[4..]].concat())).refuses(&["the footer counts 3"]);
}

#[test]
fn a_malformed_trace_is_unusable_with_its_place_and_cause() {
    let whole = json_lines(&press_trace());
    let changed = |from: &str, to: &str| verify_text(whole.replacen(from, to, 1));
    changed("trace/1", "trace/2").refuses(&["line 1", "sametick-trace/2"]);
    changed("m\":\"mindustry.factory", "m\":\"mindustry.factroy")
        .refuses(&["`mindustry.factory`?"]);
    changed("\"out\"", "\"uot\"").refuses(&["line 2", "uot"]);
    changed("advance", "advnce").refuses(&["line 2", "in.op", "`advance`?"]);
    changed("\"time\":", "\"time\":0,\"time\":").refuses(&["line 2", "`time` stands twice"]);
    verify_text(format!("{whole}{whole}")).refuses(&["line 6", "follows the footer"]);
    verify_text(b"{\"format\":\"\xff\"}\n").refuses(&["line 1, column 12", "not UTF-8"]);
}

#[test]
fn a_folder_with_no_trace_and_a_missing_file_are_unusable() {
    let scratch = Scratch::new();
    scratch.file("empty/notes.txt", "");
    sametick(["verify", &scratch.path("empty")]).refuses(&["empty", "no trace"]);
    sametick(["verify", &scratch.path("absent.jsonl")]).refuses(&["absent.jsonl"]);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let scratch = Scratch::new();
    let whole = json_lines(&press_trace());
    scratch.file("a.jsonl", "rubbish\n");
    scratch.file("b.jsonl", whole.replace("400.0", "401.0"));
    scratch.file("deep/c.JSONL.GZ", gzip(whole.as_bytes()));
    let run = sametick(["verify", &scratch.path(""), "traces/mindustry/tiny.jsonl", "--json"]);
    run.refuses(&["a.jsonl", "not JSON"]);
    let report = run.json_with_status(2);
    let counts = ["traces", "passed", "diverged", "unusable"].map(|key| report[key].clone());
    assert_eq!(counts, [4, 2, 1, 1].map(Value::from));
    let groups = report["groups"].as_array().unwrap().iter();
    let grades: Vec<_> = groups.map(|group| json!([group["evidence"], group["passed"]])).collect();
    assert_eq!(grades, [json!(["staged", 1]), json!(["simulated", 1])]);
}

#[test]
fn the_page_shows_the_steps_around_a_divergence_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    let mut lines = press_trace();
    lines[0]["about"] = json!("<script>alert(1)</script>");
    lines[2]["out"]["time"] = json!("<img src=x>");
    let page = scratch.path("page.html");
    sametick_with_stdin(["verify", "-", "--html", &page], json_lines(&lines)).exits(1);
    let html = scratch.read("page.html");
    assert_has(&html, &["&lt;script&gt;", "&lt;img", "matched", "differs", "not checked"]);
    assert!(!html.contains("<script") && !html.contains("<img") && !html.contains("://"));
}

#[test]
fn one_sim_can_be_kept() {
    let kept = |more: &[&str]| sametick([&["verify", "tests/snapshots", "--sim"], more].concat());
    let report = kept(&["freeciv.city", "--sim", "nethack.turns", "--json"]).json();
    assert_eq!([&report["traces"], &report["passed"]], [2, 2]);
    assert_eq!(report["left_out"]["openttd.income"], 1);
    kept(&["freeciv"]).refuses(&["--sim", "`freeciv.city`", "`freeciv.secfile`"]);

    let trace = gzip(json_lines(&press_trace()).as_bytes());
    let piped = |sim, trace| sametick_with_stdin(["verify", "-", "--sim", sim], trace);
    assert_has(piped("mindustry.factory", trace.as_slice()).exits(0), &["1 of 1 trace passed"]);
    piped("freeciv.city", &trace).refuses(&["none of these traces is of `freeciv.city`"]);
    piped("freeciv.city", b"rubbish\n").refuses(&["not JSON"]);
}
