//! `sametick sweep`.

use serde_json::{Value, json};

use crate::support::{PRESS, Run, Scratch, assert_has, sametick_with_stdin};

/// Three raw outputs of OpenTTD's generator, whose state then depends on the seed.
const RANDOM: &str = r#"
sim = "darklands.combat"
setup.rng.state = 1
steps = [{ in = { op = "normalise", words = [21, -1, -1, 0, 0, -1, 0, 0, -1, 0, 0] } }]
"#;

const TABLE: &str = r#"
[sweep]
seeds = 2
observe = ["delivered[0].totals.graphite", "sum(time)", "len(buildings)"]
[sweep.vary]
"setup.buildings[1].block" = ["conveyor", "titanium-conveyor"]
"steps[0].in.ticks" = "100..300 by 100"
"#;

fn sweep(scenario: &str, flags: &[&str]) -> Run {
    sametick_with_stdin([&["sweep", "-"], flags].concat(), scenario)
}

fn press(flags: &[&str]) -> Run {
    sweep(&format!("{PRESS}{TABLE}"), flags)
}

#[test]
fn each_row_is_repeated_by_run() {
    let csv = press(&["--csv", "-"]);
    let mut rows = csv.exits(0).lines().map(|line| line.split(',').collect::<Vec<_>>());
    let headings = rows.next().unwrap();
    assert_eq!(headings[..4], ["run", "seed", "setup.buildings[1].block", "steps[0].in.ticks"]);
    assert_eq!(rows.clone().count(), 12);
    for row in rows {
        let set = |column: usize| format!("--set={}={}", headings[column], row[column]);
        let flags = ["run", "-", "--json", "--seed", row[1], &set(2), &set(3)];
        let out = &sametick_with_stdin(flags, PRESS).json()["results"][2]["out"];
        let ticks: f64 = row[3].parse().unwrap();
        let again = [&out["delivered"][0]["totals"][0][1], &json!(6.0 * ticks), &json!(4)];
        assert_eq!(again.map(Value::to_string), row[4..]);
    }
}

#[test]
fn a_random_run_is_repeated_from_its_seed() {
    let flags = ["--seeds", "5", "--observe", "rng", "--rows", "--json"];
    let report = sweep(RANDOM, &flags).json();
    let rows = report["rows"].as_array().unwrap();
    assert_ne!(rows[0]["observed"], rows[1]["observed"]);
    for row in rows {
        let again =
            sametick_with_stdin(["run", "-", "--json", "--seed", &row["seed"].to_string()], RANDOM);
        assert_eq!(again.json()["results"][0]["out"]["rng"], row["observed"][0]);
    }
    assert_ne!(
        sweep(RANDOM, &[&flags[..], &["--seed", "2"]].concat()).json()["rows"],
        report["rows"]
    );
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let with = |threads| {
        let flags = ["--seeds=5000", "--observe=rng", "--rows", "--json", "--threads", threads];
        sweep(RANDOM, &flags).exits(0).to_owned()
    };
    assert!(with("1") == with("7"));
}

#[test]
fn the_shards_rows_together_are_the_whole() {
    let rows = |shard: &str| {
        press(&["--csv", "-", "--shard", shard]).exits(0).split_once('\n').unwrap().1.to_owned()
    };
    for of in [5, 13] {
        let joined: String = (1..=of).map(|number| rows(&format!("{number}/{of}"))).collect();
        assert_eq!(joined, rows("1/1"));
    }
    press(&["--shard", "0/2"]).refuses(&["from 1 to N"]);
}

#[test]
fn the_summary_has_the_whole_and_each_case() {
    let report = press(&["--json"]).json();
    let time = &report["distributions"][1]["numbers"];
    assert_eq!(time["counts"], json!([[600.0, 4], [1200.0, 4], [1800.0, 4]]));
    assert_eq!((&time["median"], &report["runs"]), (&json!(1200.0), &json!(12)));
    let case = &report["cases"][5];
    assert_eq!((&case["values"], &case["runs"]), (&json!(["titanium-conveyor", 300]), &json!(2)));
    assert_eq!(case["distributions"][1]["numbers"]["mean"], 1800.0);
    assert_eq!(report.get("rows"), None);
}

#[test]
fn flags_replace_parts_of_the_table() {
    let flags =
        ["--json", "--set=setup.buildings[1].block=conveyor", "--vary=steps[0].in.ticks=1,5"];
    let report = press(&flags).json();
    assert_eq!(
        (&report["parameters"], &report["runs"]),
        (&json!(["steps[0].in.ticks"]), &json!(4))
    );
    assert_has(report["warnings"][0].as_str().unwrap(), &["no run had a value", "graphite"]);
}

#[test]
fn mistakes_are_named() {
    let changed = |from: &str, to: &str| sweep(&format!("{PRESS}{}", TABLE.replace(from, to)), &[]);
    changed("seeds", "seads").refuses(&[":22:1:", "`seeds`?"]);
    changed("sum(time)", "sum(tiem)").refuses(&[":23:", "`time`?"]);
    changed("100..300", "300..100").refuses(&[":26:", "rising range"]);
    changed("in.ticks", "in.tikcs").refuses(&["`ticks`?", "run 1"]);
    changed("titanium-", "titanum-").refuses(&["`titanium-conveyor`?", "run 7, seed "]);
    press(&["--seeds", "0"]).refuses(&["at least 1"]);
    press(&["--vary", "setup.rng.seed=1..3"]).refuses(&["not both"]);
}

#[test]
fn users_text_stays_text_in_the_page_and_the_spreadsheet() {
    let scratch = Scratch::new();
    let scenario = PRESS.replace("A press", "<b>A press</b>");
    let (page, csv) = (scratch.path("page.html"), scratch.path("runs.csv"));
    // A step that is repeated 0 times takes any value.
    let flags = ["--set=steps[0].repeat=0", "--vary=steps[0].in.ticks==1+1,<i>", "--observe=time"];
    sweep(&scenario, &[&flags[..], &["--html", &page, "--csv", &csv]].concat()).exits(0);
    assert_has(&scratch.read("page.html"), &["&lt;b&gt;A press", "&lt;i&gt;"]);
    assert_has(&scratch.read("runs.csv"), &["1,,'=1+1,"]);
}

#[test]
fn the_page_charts_distributions_and_trends() {
    let page = press(&["--html", "-", "--observe", "time"]);
    assert_has(page.exits(0), &["<title>900.0: 4</title>", "<polyline", "mean of time"]);
}
