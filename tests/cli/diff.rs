//! `sametick diff`.

use serde_json::{Value, json};

use crate::support::{Run, Scratch, assert_has, gzip, json_lines, press_trace, sametick};

/// Compares two traces of a sim that sametick does not have.
fn diff(change: impl FnOnce(&mut Vec<Value>)) -> Run {
    let scratch = Scratch::new();
    let mut lines = press_trace();
    lines[0]["sim"] = json!("someone.else");
    let a = scratch.file("a.jsonl.gz", gzip(json_lines(&lines).as_bytes()));
    change(&mut lines);
    sametick(["diff", &a, &scratch.file("b.jsonl", json_lines(&lines)), "--json"])
}

fn place(run: &Run) -> Value {
    let found = &run.json_with_status(1)["divergence"];
    json!([found["kind"], found["step"], found["path"]])
}

#[test]
fn names_and_grades_make_no_difference() {
    let report = diff(|lines| {
        lines[0]["name"] = json!("other");
        lines[0]["evidence"] = json!("played");
    });
    assert_eq!((&report.json()["same"], &report.json()["steps"]), (&json!(true), &json!(3)));
}

#[test]
fn the_first_difference_of_each_kind_is_found() {
    let setup = diff(|lines| lines[0]["setup"]["extra"] = json!(1));
    assert_eq!(place(&setup), json!(["different_input", 0, "setup.extra"]));
    let input = diff(|lines| lines[2]["in"]["ticks"] = json!(1));
    assert_eq!(place(&input), json!(["different_input", 2, "in.ticks"]));
    let skip = diff(|lines| lines[1]["skip"] = json!(1));
    assert_eq!(place(&skip), json!(["different_input", 1, "skip"]));
    let draw = diff(|lines| lines[3]["draws"][1][1] = json!(u64::MAX));
    assert_eq!(place(&draw), json!(["wrong_draw", 3, "draws[1]"]));
    let observation = diff(|lines| lines[3]["out"]["time"] = json!(1.5));
    assert_eq!(place(&observation), json!(["wrong_observation", 3, "out.time"]));
    let longer = diff(|lines| {
        lines.insert(4, json!({"in": {"op": "rest"}}));
        lines[5]["end"]["steps"] = json!(4);
    });
    assert_eq!(place(&longer), json!(["different_length", 4, "in"]));
}

#[test]
fn what_only_one_trace_observed_is_counted_and_not_compared() {
    let report = diff(|lines| _ = lines[1]["out"].as_object_mut().unwrap().remove("order")).json();
    assert_eq!(report["partly_compared_steps"], 1);
}

#[test]
fn a_truncated_side_is_named() {
    diff(|lines| _ = lines.pop()).refuses(&["b.jsonl", "truncated"]);
}

#[test]
fn the_page_has_both_sides() {
    let scratch = Scratch::new();
    let whole = json_lines(&press_trace());
    let a = scratch.file("a<b>.jsonl", &whole);
    let b = scratch.file("b.jsonl", whole.replace("400.0", "401.0"));
    sametick(["diff", &a, &b, "--html", &scratch.path("page.html")]).exits(1);
    assert_has(&scratch.read("page.html"), &["a&lt;b&gt;.jsonl", "out.time", "400.0", "401.0"]);
}
