//! `sametick run`, and the scenario format.

use serde_json::{Value, json};

use crate::support::{PRESS, Run, Scratch, assert_has, sametick, sametick_with_stdin};

fn run(scenario: &str, flags: &[&str]) -> Run {
    sametick_with_stdin([&["run", "-"], flags].concat(), scenario)
}

fn trace(scenario: &str) -> String {
    run(scenario, &["--trace", "-"]).exits(0).to_owned()
}

fn press_as_json() -> String {
    serde_json::to_string_pretty(&PRESS.parse::<toml::Table>().unwrap()).unwrap()
}

#[test]
fn a_trace_is_simulated_and_its_bytes_do_not_depend_on_where_it_goes() {
    let scratch = Scratch::new();
    let scenario = scratch.file("press.toml", PRESS);
    for name in ["a.jsonl", "b.jsonl", "c.jsonl.gz"] {
        sametick(["run", &scenario, "--trace", &scratch.path(name)]).exits(0);
    }
    assert_eq!(scratch.read("a.jsonl"), scratch.read("b.jsonl"));
    assert_has(&scratch.read("a.jsonl"), &[r#""name":"press""#, r#""evidence":"simulated""#]);
    assert!(std::fs::read(scratch.path("c.jsonl.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(sametick(["verify", &scratch.path(""), "--json"]).json()["passed"], 3);
}

#[test]
fn json_and_windows_files_give_the_same_trace() {
    assert_eq!(trace(&press_as_json()), trace(PRESS));
    assert_eq!(trace(&format!("\u{feff}\r\n{}", PRESS.replace('\n', "\r\n"))), trace(PRESS));
    let utf16: Vec<u8> =
        format!("\u{feff}{PRESS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sametick_with_stdin(["run", "-", "--trace", "-"], utf16).exits(0), trace(PRESS));
}

#[test]
fn a_misspelling_gets_its_line_its_column_and_the_nearest_name() {
    let misspelt = |from: &str, to: &str| run(&PRESS.replace(from, to), &[]);
    misspelt("\"conveyor\"", "\"conveyer\"").refuses(&[":12:13:", "did you mean `conveyor`"]);
    misspelt("height", "hieght").refuses(&[":7:1:", "did you mean `height`"]);
    misspelt("ticks", "tick").refuses(&[":18:24:", "did you mean `ticks`"]);
    misspelt("advance", "advanse").refuses(&[":18:13:", "did you mean `advance`"]);
    misspelt("repeat", "repeats").refuses(&[":19:1:", "did you mean `repeat`"]);
    misspelt("factory", "factroy").refuses(&[":1:7:", "did you mean `mindustry.factory`"]);
    misspelt("repeat = 3", "observe = ['tiem']").refuses(&[":19:12:", "did you mean `time`"]);
    misspelt("width = 6", "width = ").refuses(&[":6:9:"]);
    misspelt("width = 6", "width = 'six'").refuses(&[":6:9:", "expected an integer"]);
    misspelt("delta = 1.0", "delta = nan").refuses(&[":8:9:", "not a finite"]);
}

#[test]
fn a_misspelling_in_json_is_placed_too() {
    let text = press_as_json();
    for (right, wrong) in [("\"height\"", "\"hieght\""), ("\"conveyor\"", "\"conveyer\"")] {
        let (index, line) =
            text.lines().enumerate().find(|(_, line)| line.contains(right)).unwrap();
        let place = format!(":{}:{}:", index + 1, line.find(right).unwrap() + 1);
        run(&text.replace(right, wrong), &[]).refuses(&[&place, right.trim_matches('"')]);
    }
    run("{\n  \"sim\": ,\n}", &[]).refuses(&[":2:10:", "expected value"]);
}

#[test]
fn toml_spells_null_and_large_integers() {
    use sametick::scenario::parse_value;
    let spelt = parse_value("['@null', '@18446744073709551615', '@@null', '@@5', '@home', '@@']");
    assert_eq!(spelt.to_string(), r#"[null,18446744073709551615,"@null","@5","@home","@@"]"#);
    let cleared =
        format!("{PRESS}[[steps]]\nin = {{ op = 'configure', x = 0, y = 0, config = '@null' }}");
    assert_has(&trace(&cleared), &[r#""config":null"#]);
}

#[test]
fn observe_chooses_keys_for_all_steps_or_for_one() {
    let scenario = format!(
        "observe = ['time']\n{PRESS}[[steps]]\nin = {{ op = 'advance', ticks = 0 }}\nobserve = []"
    );
    let results = run(&scenario, &["--json"]).json()["results"].clone();
    let outs: Vec<&Value> = results.as_array().unwrap().iter().map(|step| &step["out"]).collect();
    assert_eq!(json!(outs), json!([{"time": 200.0}, {"time": 400.0}, {"time": 600.0}, {}]));
}

#[test]
fn set_and_seed_change_what_an_edit_would() {
    let edited = PRESS.replace("seed = 1", "seed = 9").replace("200", "50").replace("= 3", "= 2");
    let edited = edited.replace("\"conveyor\"", "\"titanium-conveyor\"");
    let flags = [
        "--trace=-",
        "--seed=9",
        "--set=steps[0].in.ticks=50",
        "--set=steps[0].repeat=2",
        "--set=setup.buildings[1].block=titanium-conveyor",
    ];
    assert_eq!(run(PRESS, &flags).exits(0), trace(&edited));
    run(PRESS, &["--set", "setup.hieght=2"]).refuses(&["did you mean `height`"]);
    run(PRESS, &["--set", "steps[4].repeat=2"]).refuses(&["past the end"]);
    run(PRESS, &["--set", "delta=2"]).refuses(&["setup.x"]);
}

#[test]
fn draws_are_shown_with_what_they_decide() {
    let step = &run(PRESS, &["--draws", "--json"]).json()["results"][1];
    assert_eq!(step["draws"].as_array().unwrap().len(), step["decides"].as_array().unwrap().len());
    let line = format!("draw {} {}", step["draws"][0], step["decides"][0].as_str().unwrap());
    assert_has(run(PRESS, &["--draws"]).exits(0), &[&line]);
}

#[test]
fn a_run_that_fails_leaves_the_old_files_whole() {
    let scratch = Scratch::new();
    let failing = format!("{PRESS}[[steps]]\nin = {{ op = 'remove', x = 1, y = 0 }}\nrepeat = 2");
    let (trace, saved) = (scratch.file("old.jsonl", "old"), scratch.file("old.snapshot", "old"));
    let failed = run(&failing, &["--trace", &trace, "--save", &saved, "--json"]);
    failed.refuses(&[":21:", "repetition 2"]);
    assert_eq!(
        [&failed.stdout, &scratch.read("old.jsonl"), &scratch.read("old.snapshot")],
        ["", "old", "old"]
    );
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn an_output_never_replaces_the_scenario() {
    let scratch = Scratch::new();
    let scenario = scratch.file("press.toml", PRESS);
    sametick(["run", &scenario, "--trace", &scratch.path("./press.toml")])
        .refuses(&["would replace"]);
    assert_eq!(scratch.read("press.toml"), PRESS);
}
