//! `sametick endless-sky`.

use std::fs;

use sametick_endless_sky::GAME;
use sametick_kit::testing::{Run, Scratch, assert_has, check_questions, command, root};
use serde_json::json;

use crate::support::{MAP, lines};

const GALAXY: &str = "sims/endless-sky/galaxy";
const PILOT: &str = "sims/endless-sky/galaxy/pilot.txt";
const COURIERS: &str = "sims/endless-sky/galaxy/plugins/couriers";

fn run(args: &[&str]) -> Run {
    command(&GAME, args.iter().chain(&["--game-data", GALAXY]))
}

/// Runs a command with one more plugin.
fn with_plugin(content: impl AsRef<[u8]>, args: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.file("mine/data/mine.txt", content);
    run(&[args, &["--plugin", &scratch.path("mine")]].concat())
}

#[test]
fn every_question_has_help_and_an_example() {
    check_questions(&GAME);
}

#[test]
fn a_mission_lists_its_destinations_from_either_form_of_the_data_folder() {
    for folder in [GALAXY, "sims/endless-sky/galaxy/data"] {
        let answer = command(
            &GAME,
            ["mission", "Grain Run", "--from", "Harrow", "--game-data", folder, "--json"],
        )
        .json();
        let expected =
            json!([["Kiln", 1, 1500, 4], ["Lantern", 2, 2000, 6], ["Shale", 3, 2500, 8]]);
        assert_eq!((&answer["destinations"], &answer["here"]["chance"]), (&expected, &json!(0.6)));
        assert_eq!(answer["warnings"], json!([]));
    }
}

#[test]
fn a_mission_that_is_not_offered_says_why_until_that_is_mended() {
    let asked = ["mission", "Smelter 2", "--pilot", PILOT];
    assert_has(
        run(&asked).exits(0),
        &["missions.txt:44: attributes smelter", "event \"Shale builds a smelter\""],
    );
    let asked =
        [&asked[..], &["--event", "Shale builds a smelter", "--set", "Smelter 1: done"]].concat();
    assert_has(run(&asked).exits(0), &["missions.txt:49", "the sides are 3 and 5"]);
    let answer = run(&[&asked[..], &["--set", "reputation: Compact=5", "--json"]].concat()).json();
    assert_eq!(
        (&answer["offered"], &answer["sources"][0]["planet"]),
        (&json!(true), &json!("Shale"))
    );
}

#[test]
fn offers_are_sorted_out_only_for_a_saved_pilot() {
    let answer = run(&["offers", "Lantern", "--pilot", PILOT, "--json"]).json();
    assert_eq!(answer["passes"], json!(["Commuters"]));
    assert_eq!(answer["stopped"], json!({"to offer": ["Smelter 1"], "to fail": [], "later": []}));
    // 3 passengers on average, to three planets one jump away and one at two.
    assert_eq!(answer["offers"][0]["expected"]["pay_per_jump"], json!(2.25 * 30.0 * 150.0 / 1.25));
    let answer = run(&["offers", "Lantern", "--json"]).json();
    assert_eq!(
        (&answer["missions"], answer.get("passes")),
        (&json!(["Commuters", "Smelter 1"]), None)
    );
}

#[test]
fn check_fails_on_a_fault_that_is_not_allowed() {
    assert_has(
        run(&["check", "--plugin", COURIERS]).exits(1),
        &["couriers.txt:18: fault [source]", "4 faults"],
    );
    let allowed =
        run(&["check", "--plugin", COURIERS, "--allow", "source,deadline,payment,unset-condition"]);
    assert_has(allowed.exits(0), &["0 faults and 4 doubts"]);
    run(&["check"]).exits(0);
}

#[test]
fn plugins_load_in_name_order_whatever_the_flags_say() {
    let scratch = Scratch::new();
    scratch.file("a/data/x.txt", lines("mission M | >source Kiln"));
    scratch.file("b/data/x.txt", lines("mission M | >source Shale"));
    let answer = run(&[
        "mission",
        "M",
        "--plugin",
        &scratch.path("b"),
        "--plugin",
        &scratch.path("a"),
        "--json",
    ])
    .json();
    assert_eq!(answer["sources"][0]["planet"], "Kiln");
    assert_has(&answer["warnings"].to_string(), &["b/data/x.txt:1", "defined again"]);
}

#[test]
fn what_is_not_in_the_folder_is_assumed_with_one_warning() {
    let plugin = lines("mission M | >on complete | >>event Gone | >>event Lost");
    let answer = with_plugin(plugin, &["mission", "M", "--json"]).json();
    assert_eq!(
        (&answer["offered"], answer["warnings"].as_array().unwrap().len()),
        (&json!(true), 1)
    );
    assert_eq!(answer["assumed"][1], json!({"kind": "event", "name": "Lost"}));
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_answer() {
    let scratch = Scratch::new();
    let missions = fs::read_to_string(root().join(GALAXY).join("data/missions.txt")).unwrap();
    scratch.file("data/map.txt", format!("\u{feff}{}", MAP.replace('\n', "\r\n")));
    scratch.file("data/missions.txt", missions.replace('\t', "    ").replace('\n', " \r\n"));
    let asked = ["mission", "Grain Run", "--from", "Harrow", "--json"];
    let theirs = command(&GAME, asked.iter().chain(&["--game-data", &scratch.path("data")])).json();
    assert_eq!(theirs["destinations"], run(&asked).json()["destinations"]);
}

#[test]
fn a_stray_byte_is_named_and_stops_nothing() {
    let answer = with_plugin(b"mission M\n\tdescription caf\xe9\n", &["mission", "M"]);
    assert_has(answer.exits(0), &["Offered", "mine.txt:2", "not UTF-8"]);
}

#[test]
fn lines_that_end_in_carriage_returns_alone_are_named() {
    let checked = with_plugin("# Mine.\rmission M\r\tjob\r", &["check"]);
    assert_has(checked.exits(1), &["mine.txt:1", "carriage returns"]);
    let scratch = Scratch::new();
    let pilot = scratch.file("pilot.txt", crate::support::PILOT.replace('\n', "\r"));
    run(&["offers", "Kiln", "--pilot", &pilot]).refuses(&["pilot.txt", "carriage returns"]);
}

#[test]
fn a_mission_offered_in_flight_is_not_judged() {
    assert_has(with_plugin("mission M\n\tboarding\n", &["mission", "M"]).exits(0), &["Not judged"]);
}

#[test]
fn bad_input_names_its_place_and_cause() {
    run(&["mission", "grain run"]).refuses(&["unknown mission", "`Grain Run`"]);
    run(&["offers", "Auk"]).refuses(&["Auk is a system", "Harrow"]);
    run(&["offers", "Kiln", "--set", "x=many"]).refuses(&["--set", "whole number"]);
    run(&["offers", "Kiln", "--event", "Nothing"]).refuses(&["--event", "unknown event"]);
    run(&["check", "--plugin", "sims/endless-sky/galaxy/data"])
        .refuses(&["galaxy/data", "holds a folder `data`"]);
    run(&["offers", "Kiln", "--pilot", "sims/endless-sky/Cargo.toml"])
        .refuses(&["Cargo.toml", "no pilot file"]);
    command(&GAME, ["check", "--game-data", "sims/endless-sky/src"])
        .refuses(&["src", "no `.txt` file"]);
    let deep = format!("mission M\n\tto offer\n\t\t{}", "( ".repeat(5_000));
    with_plugin(deep, &["check"]).refuses(&["mine.txt:3", "limit of 100"]);
    let scratch = Scratch::new();
    let pilot = |text| scratch.file("pilot.txt", lines(text));
    run(&["offers", "Kiln", "--pilot", &pilot("system Auk | planet Harrow | date 30 2 3100")])
        .refuses(&["pilot.txt:3", "calendar"]);
    run(&["offers", "Kiln", "--pilot", &pilot("system Sol | planet Earth | date 1 2 3100")])
        .refuses(&["pilot.txt:2", "`Earth`"]);
}

#[test]
fn the_page_marks_sources_and_destinations_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    let plugin = lines(
        "system <b> | >pos 9 9 | >object <i> | planet <i> | >spaceport x | mission <u> | >source <i> | >destination Kiln",
    );
    with_plugin(plugin, &["mission", "<u>", "--from", "<i>", "--html", &scratch.path("page.html")])
        .exits(0);
    let page = scratch.read("page.html");
    assert_has(
        &page,
        &[
            "&lt;b&gt;\nfrom &lt;i&gt;: 100%</title><circle class=\"source\"",
            "to Kiln: jumps -1",
            "class=\"destination\"",
        ],
    );
    assert!(!["<b>", "<i>", "<u>"].iter().any(|tag| page.contains(tag)));
}
