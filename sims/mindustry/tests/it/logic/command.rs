//! `sametick mindustry logic`, and what `throughput` makes of processors.

use sametick_kit::testing::{Run, Scratch, assert_has, command, inputs};
use sametick_mindustry::GAME;
use serde_json::json;

use super::schematics::{Part, schematic};

const PRIMES: &str = "sims/mindustry/examples/primes.mlog";

fn logic(args: &[&str]) -> Run {
    command(&GAME, [&["logic"], args].concat())
}

fn throughput(args: &[&str]) -> Run {
    command(&GAME, [&["throughput", "--feed", "rule"], args].concat())
}

#[test]
fn it_prints_messages_variables_memory_and_time() {
    let report = logic(&[PRIMES, "--set", "cell1=100", "--list", "3", "--json"]).json();
    assert_eq!(report["messages"], json!([{"name": "message1", "text": "25 primes up to 100"}]));
    assert_eq!(
        (&report["memory"][1]["numbers"][24], &report["stopped"]),
        (&json!(97.0), &json!(true))
    );
    assert_eq!(report["listing"][0]["stores"], json!([{"name": "limit", "value": 100.0}]));
    let lines = report["lines"].as_array().unwrap();
    let write = lines.iter().find(|line| line["source"] == "write n bank1 count").unwrap();
    assert_eq!((&write["line"], &write["runs"]), (&json!(17), &json!(25)));
    // Nothing runs in the first tick.
    let ticks: f64 = lines.iter().map(|line| line["ticks"].as_f64().unwrap()).sum();
    assert_eq!(ticks.round() + 1.0, report["ticks"].as_f64().unwrap());
    assert_has(logic(&[PRIMES]).exits(0), &["15 primes up to 50", "Time by line", "stopped"]);
}

#[test]
fn it_points_out_what_the_game_passes_over_or_refuses() {
    let scratch = Scratch::new();
    let sloppy =
        scratch.file("sloppy.mlog", "set a 1\nprnt a\nsensor b vault1 @copper\nubind @poly");
    let words = ["sloppy.mlog:2:1: `prnt`", "did you mean `print`?", "`vault1`", "no units"];
    assert_has(logic(&[&sloppy]).exits(0), &words);
    let refused = scratch.file("refused.mlog", "set a 1\njump nowhere always");
    assert_has(logic(&[&refused]).exits(1), &["refuses", "refused.mlog:2:6: `nowhere`"]);
}

#[test]
fn a_file_saved_on_windows_gives_the_clean_files_result() {
    let scratch = Scratch::new();
    let file =
        scratch.file("windows.mlog", "\u{feff}print \"a\"\r\nprintflush message1\r\nstop\r\n");
    let report = logic(&[&file, "--json"]).json();
    assert_eq!(report["messages"][0]["text"], "a");
    assert_has(report["warnings"][0].as_str().unwrap(), &["CRLF"]);
}

#[test]
fn it_refuses_bad_requests_with_their_cause() {
    let scratch = Scratch::new();
    logic(&[PRIMES, "--set", "cell2=1"]).refuses(&["cell2", "cell1"]);
    logic(&[PRIMES, "--set", "cell1[64]=1"]).refuses(&["0 to 63"]);
    logic(&[PRIMES, "--link", "vault1"]).refuses(&["vault1"]);
    logic(&[PRIMES, "--number", "2"]).refuses(&["for a schematic"]);
    logic(&[&scratch.file("long.mlog", "#".repeat(200_000))]).refuses(&["long.mlog", "102400"]);
    logic(&["sims/mindustry/examples/silicon.msch"]).refuses(&["no processor"]);
    let endless = scratch.file("endless.mlog", "noop");
    logic(&[&endless, "--ticks", "1e15", "--max-work", "1e5"]).refuses(&["--max-work"]);
}

/// A belt into a container, whose unloader is stored as set to lead, and a press beyond that.
fn press_behind_an_unloader(program: &str) -> Vec<u8> {
    let links = [("unloader1", 3, -2), ("press1", 4, -2)];
    schematic(&[
        Part::new("conveyor", 0, 0),
        Part::new("container", 1, 0),
        Part::new("unloader", 3, 0).set_to_item(1),
        Part::new("graphite-press", 4, 0),
        Part::new("conveyor", 6, 0),
        Part::new("micro-processor", 0, 2).programmed(program, &links),
    ])
}

#[test]
fn the_connecting_rule_allows_for_what_a_program_sets() {
    let scratch = Scratch::new();
    for program in
        ["control config unloader1 @coal", "getlink u 0\nlookup item c 5\ncontrol config u c"]
    {
        let file = scratch.file("press.msch", press_behind_an_unloader(program));
        let run = throughput(&[&file, "--json", "--ticks", "3600"]).json();
        let source = &run["added"][0];
        assert_eq!((&source["at"], &source["reason"]), (&json!([2, 3]), &json!("open_end")));
        assert!(run["delivered"]["graphite"].as_u64().unwrap() > 30);
        assert_eq!(run["processors"][0]["switching"][0]["configs"], json!(["coal"]));
    }
}

#[test]
fn throughput_says_what_is_switched_off_and_what_is_missing() {
    let program = "control enabled press1 0\nubind @flare\nucontrol itemDrop\n\
        sensor p battery1 @powerNetStored";
    let scratch = Scratch::new();
    let file = scratch.file("press.msch", press_behind_an_unloader(program));
    let words = [
        "switched off 100%",
        "graphite-press at (7, 3): on or off once",
        "commands units",
        "senses power",
        "uses battery1",
    ];
    assert_has(throughput(&[&file]).exits(0), &words);
    assert_has(throughput(&[&file, "--no-processors"]).exits(0), &["left out micro-processor"]);
    assert_has(logic(&[&file]).exits(0), &["micro-processor at (3, 5)", "on or off once"]);
}

#[test]
fn players_schematics_deliver_what_the_game_did() {
    let Some(inputs) = inputs("the schematics with processors") else { return };
    let delivered = |name: &str, flags: &[&str]| {
        let file = format!("{}/mindustry/logic-{name}.msch", inputs.display());
        let args = [&[file.as_str(), "--json", "--ticks", "7200"], flags].concat();
        throughput(&args).json()["delivered"].take()
    };
    assert_eq!(delivered("pyratite-vault", &[]), json!({"pyratite": 1_938}));
    assert_eq!(delivered("pyratite-vault", &["--no-processors"]), json!({"pyratite": 1_432}));
    assert_eq!(delivered("silicon-timed", &[]), json!({"silicon": 2_543}));
}

#[test]
fn a_players_processor_keeps_its_reactors_from_exploding() {
    let Some(inputs) = inputs("the power plant with a processor") else { return };
    let file = format!("{}/mindustry/logic-power-thorium-guard.msch", inputs.display());
    let explosion = |flags: &[&str]| {
        let args = [&[file.as_str(), "--json", "--ticks", "600"], flags].concat();
        throughput(&args).json()["explosion"].take()
    };
    assert!(explosion(&[]).is_null());
    assert_eq!(explosion(&["--no-processors"])["tick"], 73);
}
