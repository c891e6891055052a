//! `sametick darklands`.

use std::fs;
use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use sametick_core::{Options, Wanted};
use sametick_darklands::{GAME, SIMS, files};
use sametick_kit::testing::{
    Run, Scratch, assert_has, check_questions, check_recordings, command_with_stdin, root,
};
use serde_json::{Value, json};

fn example(name: &str) -> String {
    fs::read_to_string(root().join(format!("sims/darklands/examples/{name}.toml"))).unwrap()
}

/// An example with one piece of text replaced.
fn edited(name: &str, old: &str, new: &str) -> String {
    assert_has(&example(name), &[old]);
    example(name).replace(old, new)
}

fn run(command: &str, file: &str, flags: &[&str]) -> Run {
    command_with_stdin(&GAME, [&[command, "-"], flags].concat(), file)
}

/// A game folder made from the invented files in a trace's header, and the rest of its setup.
fn game_folder(scratch: &Scratch) -> Value {
    let trace = fs::File::open(root().join("traces/darklands/battles-a.jsonl.gz")).unwrap();
    let header = BufReader::new(GzDecoder::new(trace)).lines().next().unwrap().unwrap();
    let setup = serde_json::from_str::<Value>(&header).unwrap()["setup"].take();
    let bytes = |hex: &Value| {
        let hex = hex.as_str().unwrap();
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (0..hex.len()).step_by(2).map(byte).collect::<Vec<_>>()
    };
    let entries = |key: &str| {
        let all = setup[key].as_object().unwrap().iter();
        all.filter_map(|(key, value)| Some((key.parse::<usize>().ok()?, value)))
    };
    scratch.file("game/Darkland.Enm", bytes(&setup["enm"]));
    for (name, hex) in setup["maps"].as_object().unwrap() {
        scratch.file(&format!("game/{}", name.to_uppercase()), bytes(hex));
    }
    let mut list = vec![0; 3 + 46 * 200];
    for (code, weight) in entries("weights") {
        list[3 + 46 * code + 37] = weight.as_u64().unwrap() as u8;
    }
    scratch.file("game/darkland.lst", list);
    let mut exe = [&b"MZ"[..], &vec![0; 0x19_0000]].concat();
    let keys = ["category", "speed", "grip", "damage", "min_skill", "min_str", "full_str"];
    let columns = [0x75AC, 0x7669, 0x76A8, 0x76E7, 0x7726, 0x7765, 0x77A4];
    for (at, row) in entries("weapons") {
        for (key, column) in keys.into_iter().zip(columns) {
            exe[0x17_F670 + column + at] = row[key].as_u64().unwrap() as u8;
        }
    }
    for (at, value) in entries("armour") {
        exe[0x17_F670 + 0x781E + at] = value.as_u64().unwrap() as u8;
    }
    scratch.file("game/DARKLAND.EXE", exe);
    setup
}

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

#[test]
fn every_question_answers_its_example() {
    check_questions(&GAME);
}

#[test]
fn a_battlefields_seed_may_be_negative() {
    let seed = |seed| run("battlefield", &example("ambush"), &["--json", "--seed", seed]).json();
    assert_eq!(seed("12")["seed"], 12);
    assert_eq!(seed("-1")["stages"][0]["draws"], 1);
}

#[test]
fn a_duel_gives_the_specs_worked_example() {
    let file = "
        weapons.Sword = { category = 0, speed = 40, grip = 19, damage = 12, min_skill = 15, min_str = 20, full_str = 30 }
        fighters = [
            { name = 'A', end = 35, str = 36, agl = 30, skills = { 0 = 45 }, weapon = 'SWORD', orders = 'Attack' },
            { name = 'B', end = 25, str = 25, agl = 30, skills = { 0 = 12 }, weapon = 'sword' },
        ]";
    let report = run("duel", file, &["--json", "--seed", "1"]).json();
    let odds = &report["duel"]["odds"][0];
    assert_eq!([&odds["rate"], &odds["chance"], &odds["hit"]["outputs"]], [34, 87, 34 * 328]);
    let draws = &report["exchange"]["blows"][0]["draws"];
    assert_eq!(
        draws[0],
        json!({"bound": 30, "value": 0, "decides": "the delay to the next swing"})
    );
    assert_eq!((&report["weakest_grade"], &report["warnings"]), (&json!("S"), &json!([])));
}

#[test]
fn a_comparison_equals_the_duel_with_that_change() {
    let compared = run("duel", &example("duel"), &["--json"]).json();
    let changed = edited("duel", "\nweapon = \"sword\"", "\nweapon = \"flail\"");
    let changed = run("duel", &changed, &["--json"]).json();
    assert_eq!(compared["comparisons"][0]["odds"], changed["duel"]["odds"]);
    assert_ne!(compared["duel"]["odds"], changed["duel"]["odds"]);
}

#[test]
fn a_duel_warns_of_equipment_that_does_nothing() {
    let run = run("duel", &edited("duel", "grip = 18", "grip = 34"), &[]);
    assert_has(run.exits(0), &["warning: Robber: the shield counts for nothing"]);
}

#[test]
fn a_wrong_duel_names_the_place_and_cause() {
    for (old, new, words) in [
        ("weapon = \"flail\"", "weapon = \"flial\"", ["fighters[0].compare[0].weapon", "`flail`?"]),
        ("\"parry\" }", "\"dodge\" }", ["compare[3].orders", "attack, berserk"]),
        ("weapon = \"club\"", "weapon = 3", ["fighters[1].weapon", "DARKLAND.EXE"]),
        ("end = 35\n", "", ["fighters[0]", "`end` is missing"]),
        ("end = 35", "end = 350", ["standard input:14:7", "350"]),
        ("shield = 96", "shield = 1", ["fighters[1].shield", "95, 96 or 97"]),
        ("{ 1 = 40 }", "{ 19 = 40 }", ["fighters[1].skills", "0 to 18"]),
    ] {
        run("duel", &edited("duel", old, new), &[]).refuses(&words);
    }
    run("duel", "fighters = []", &[]).refuses(&["two fighters, not 0"]);
}

#[test]
fn a_battlefield_from_the_games_files_is_the_sims() {
    let scratch = Scratch::new();
    let mut setup = game_folder(&scratch);
    let file = json!({"selector": 41, "seed": 5, "location": 9,
        "enemies": [{"key": 3, "variant": 1, "quantity": 2}, {"key": 7, "variant": 2, "quantity": 2}],
        "party": [{"name": "A", "half_size": [5, 2], "skills": {"15": 127, "16": 127}}],
        "assume": setup["assume"], "sprites": setup["sprites"], "shapes": setup["shapes"],
        "weapons": {"-1": setup["weapons"]["-1"]}});
    let flags = ["--json", "--game-data", &scratch.path("game"), "--levels", &scratch.path("out")];
    let report = run("battlefield", &toml::to_string(&file).unwrap(), &flags).json();

    let mut skills = [0; 19];
    (skills[15], skills[16]) = (127, 127);
    let member = json!({"status": 1, "half_w": 5, "half_h": 2, "skills": skills});
    let exact = |json: Value| json.to_string().parse::<sametick_core::Value>().unwrap();
    let mut session = SIMS[0].start(&exact(setup.take()), Options::default()).unwrap();
    let mut draws = 0;
    let [_, entered, begun] = [
        json!({"op": "set", "battle": {"location": 9, "order": [0]}, "fighters": {"0": member}}),
        json!({"op": "enter", "words": [41, 5, 3, 1, 2, 7, 2, 2, -1, 0, 0]}),
        json!({"op": "begin"}),
    ]
    .map(|op| {
        let outcome = session.step(0, &exact(op), Wanted::All, 0).unwrap();
        draws += outcome.draw_count;
        serde_json::to_value(outcome.out).unwrap()
    });
    let stages = report["stages"].as_array().unwrap().iter();
    assert_eq!(draws, stages.map(|it| it["draws"].as_u64().unwrap()).sum::<u64>());
    assert_eq!(report["levels"][1]["kinds"], entered["levels"][1]["kinds"]);
    for fighter in report["fighters"].as_array().unwrap() {
        let same = &begun["fighters"][fighter["slot"].to_string()];
        assert_eq!(fighter["at"], json!([same["x"], same["y"]]));
    }
    let written = files::read_map(&fs::read(scratch.path("out/level1.flr")).unwrap()).unwrap();
    assert_eq!(json!(written.cells), entered["levels"][1]["cells"]);
    let groups = files::read_groups(&fs::read(scratch.path("out/level0.atv")).unwrap()).unwrap();
    assert_eq!(json!(groups[0].money), entered["levels"][0]["groups"][0]["money"]);
}

#[test]
fn a_wrong_game_folder_names_the_file_and_offset() {
    let scratch = Scratch::new();
    scratch.file("game/readme.txt", "");
    let with_game = || run("duel", &example("duel"), &["--game-data", &scratch.path("game")]);
    with_game().refuses(&["has no DARKLAND.EXE"]);
    scratch.file("game/DARKLAND.ENM", [0; 256]);
    with_game().refuses(&["DARKLAND.ENM: offset 0x100: the file ends here"]);
}

#[test]
fn a_stop_names_its_stage_and_gap_and_writes_nothing() {
    let scratch = Scratch::new();
    let page = scratch.file("page.html", "old");
    run("battlefield", &edited("hall", "last_furniture = 0", ""), &["--html", &page])
        .refuses(&["generation stops with `stale_furniture`", "assume.last_furniture"]);
    run("battlefield", &edited("hall", "selector = 41", "selector = 60"), &[])
        .refuses(&["unsupported_generator", "wilderness"]);
    assert_eq!(scratch.read("page.html"), "old");
}

#[test]
fn a_page_keeps_names_as_text_and_never_replaces_its_input() {
    for (command, name) in [("duel", "duel"), ("battlefield", "hall")] {
        let file = edited(name, "Knight", "<script>");
        let page = run(command, &file, &["--html", "-"]);
        assert_has(page.exits(0), &["<svg", "&lt;script&gt;"]);
        assert!(!page.stdout.contains("<script>"));

        let scratch = Scratch::new();
        let path = scratch.file("input.toml", &file);
        command_with_stdin(&GAME, [command, &path, "--html", &path], "")
            .refuses(&["would replace"]);
        assert_eq!(scratch.read("input.toml"), file);
    }
}
