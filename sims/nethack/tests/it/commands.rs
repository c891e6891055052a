//! `sametick nethack`.

use std::fs::{self, File};

use sametick_core::trace::Reader;
use sametick_core::{Budget, Context, Engine, Generator, Sim, Wanted};
use sametick_kit::testing::{
    Run, Scratch, assert_has, check_questions, check_recordings, command, command_with_stdin, root,
};
use sametick_nethack::analysis::Survey;
use sametick_nethack::sim::CorridorsSim;
use sametick_nethack::{GAME, Level};
use serde_json::{Value, json};

const THREE_ROOMS: &str = "3,3,7,5 14,8,18,10 24,2,27,4";

fn speed(args: &[&str]) -> Run {
    command(&GAME, ["speed"].iter().chain(args))
}

fn corridors(args: &[&str]) -> Run {
    command(&GAME, ["corridors"].iter().chain(args))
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
fn rows_may_share_a_name_and_a_choice_between_speeds_is_said() {
    let scratch = Scratch::new();
    let rows = [("werefox", 12), ("werefox", 12), ("Werehare", 18), ("werehare", 12)];
    let rows = rows.map(|(species, speed)| json!({"species": species, "speed": speed}));
    let table = scratch.file("variant.json", json!({"monsters": rows}).to_string());
    let ask = |name| speed(&[name, "--species", &table, "--json"]).json();
    assert_eq!(ask("werefox")["warnings"], json!([]));
    assert_eq!(ask("werehare")["monsters"][0]["speed"], 18);
    assert_has(&ask("werehare")["warnings"].to_string(), &["`Werehare#2` is the one of speed 12"]);
    let second = ask("werehare#2:fast");
    assert_eq!((&second["monsters"][0]["speed"], &second["warnings"]), (&json!(16), &json!([])));
    speed(&["werehare#3", "--species", &table]).refuses(&["unknown species"]);
    let listed = command(&GAME, ["species", "hare", "--species", &table, "--json"]).json();
    assert_eq!(listed["monsters"][1]["species"], "werehare#2");
}

#[test]
fn a_table_of_50_000_rows_loads() {
    let rows: Vec<_> =
        (0..50_000).map(|n| json!({"species": format!("m{n}"), "speed": 6})).collect();
    let table = json!({"monsters": rows}).to_string();
    let run = command_with_stdin(&GAME, ["speed", "m49999", "--species", "-", "--json"], table);
    assert_eq!(run.json()["monsters"][0]["actions_per_turn"], 0.5);
}

#[test]
fn the_list_of_species_is_a_table_and_a_part_offers_names() {
    let all = command(&GAME, ["species", "--json"]);
    assert_eq!(all.json()["monsters"].as_array().unwrap().len(), 382);
    command_with_stdin(&GAME, ["speed", "fox", "--species", "-"], &all.stdout).exits(0);
    assert_has(command(&GAME, ["species", "ANT"]).exits(0), &["soldier ant", "1.500"]);
    command(&GAME, ["species", "jakal"]).refuses(&["did you mean `jackal`"]);
    speed(&["ant"]).refuses(&["giant ant", "soldier ant", "fire ant"]);
}

#[test]
fn speed_takes_names_in_any_case_with_paces_and_numbers() {
    let out =
        speed(&["SOLDIER Ant", "soldier ant:Fast", "6:slow", "--speed", "Very Fast", "--json"]);
    let out = out.json();
    assert_eq!(out["hero"]["actions_per_turn"], 5.0 / 3.0);
    assert_eq!([0, 1, 2].map(|at| &out["monsters"][at]["speed"]), [18, 24, 4]);
    assert_eq!(out["monsters"][0]["species"], "soldier ant");
    // One turn in three she has one action, and in half of those the ant has two: 1/6 in 5/3.
    assert!((out["monsters"][0]["double_move"].as_f64().unwrap() - 0.1).abs() < 1e-12);
    assert_eq!(out["warnings"], json!([]));
}

#[test]
fn speed_refuses_slips_and_absurd_numbers() {
    speed(&["soldeir ant"]).refuses(&["`soldeir ant`", "did you mean `soldier ant`"]);
    speed(&["fox", "--form", "jakal"]).refuses(&["--form", "did you mean `jackal`"]);
    speed(&["fox", "--burden", "stresed"]).refuses(&["did you mean `stressed`"]);
    speed(&["fox:quick"]).refuses(&["unknown pace `quick`", "slow, normal, fast"]);
    speed(&["200"]).refuses(&["from 0 to 127, not 200"]);
    speed(&["fox", "--gap", "0"]).refuses(&["gap must be from 1 to 1000"]);
    speed(&["fox", "--turns", "4000000000"]).refuses(&["turns must be from 1 to 10000"]);
    speed(&["fox", "--max-work", "10"]).refuses(&["--max-work"]);
}

#[test]
fn a_hero_who_can_never_act_does_not_hang_the_command() {
    let out = speed(&["fox", "--form", "brown mold", "--timeline", "--json"]).json();
    assert_eq!(out["monsters"][0]["double_move"], Value::Null);
    assert_eq!(out["monsters"][0]["closes"], 1.0);
    assert_eq!(out["timeline"]["turns"].as_array().unwrap().len(), 20);
    assert_has(speed(&["fox", "--form", "0"]).exits(0), &["warning: you never get to act"]);
}

#[test]
fn a_timeline_follows_its_seed_and_hides_the_steed() {
    let turns = |seed| {
        let out = speed(&["fox", "--steed", "pony", "--gallop", "--seed", seed, "--json"]).json();
        out["timeline"]["turns"].as_array().unwrap().clone()
    };
    assert_eq!(turns("5"), turns("5"));
    assert_ne!(turns("5"), turns("6"));
    for turn in turns("5") {
        assert!(turn["order"].as_array().unwrap().iter().all(|who| who == "hero" || who == 0));
    }
}

#[test]
fn a_variants_names_replace_the_games_and_stay_text() {
    let scratch = Scratch::new();
    let rows = "{\"monsters\": [\r\n{\"species\": \"=<b>ant\", \"speed\": 24}]}";
    let table = scratch.file("variant.json", format!("\u{feff}{rows}"));
    let (html, csv) = (scratch.path("odds.html"), scratch.path("odds.csv"));
    speed(&["=<B>ant", "--species", &table, "--html", &html, "--csv", &csv]).exits(0);
    assert_has(&scratch.read("odds.html"), &["<polyline", "=&lt;b&gt;ant"]);
    assert_has(&scratch.read("odds.csv"), &["'=<b>ant,24,2,1,1"]);
    speed(&["fox", "--species", &table]).refuses(&["unknown species `fox`"]);
    let broken = scratch.file("broken.json", rows.replace("24", "\"fast\""));
    speed(&["fox", "--species", &broken]).refuses(&["broken.json:2:", "a whole number"]);
}

#[test]
fn corridors_shows_the_joins_draws_and_map_of_a_recording() {
    let trace = fs::read_to_string(root().join("traces/nethack/corridors-tiny.jsonl")).unwrap();
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let out = corridors(&["--rooms", THREE_ROOMS, "--seed", "7", "--joins", "--json"]).json();
    let joins = out["joins"].as_array().unwrap();
    assert_eq!(joins.len(), 6);
    for (join, step) in joins.iter().zip(&lines[2..]) {
        let draws = join["draws"].as_array().unwrap().iter();
        let pairs: Value = draws.map(|draw| json!([draw["bound"], draw["value"]])).collect();
        assert_eq!((&pairs, &join["outcome"]), (&step["draws"], &step["out"]["outcome"]));
    }
    assert_eq!(out["map"], lines[8]["out"]["map"]);
    let text = corridors(&["--rooms", THREE_ROOMS, "--seed", "7", "--draws"]);
    assert_has(text.exits(0), &["Join 3 (extra), room 1", "failed, 35 draws", "door is secret"]);
}

#[test]
fn skip_reaches_a_level_of_a_played_game() {
    // The first level of `corridors-stepwise`.
    let rooms = "10,15,18,17 12,3,15,5 23,3,27,7 36,15,45,18 37,2,43,5 53,12,62,14 71,3,73,5 \
        71,14,75,16";
    let seed = "6064005867033444708";
    let out =
        corridors(&["--rooms", rooms, "--seed", seed, "--skip", "2318", "--seeds", "1", "--json"]);
    let out = out.json();
    assert_eq!((&out["draws"], &out["boulders"][2]), (&json!(508), &json!({"x": 24, "y": 13})));
    assert_eq!(out["statistics"]["corridor_squares"]["most"], out["survey"]["corridor_squares"]);
}

#[test]
fn a_drawn_map_and_an_unsorted_list_give_the_same_level() {
    let list = "39,7,44,7 3,2,8,3 16,4,19,5 28,2,32,3";
    let map = fs::read_to_string(root().join("golden/nethack/four-rooms.map")).unwrap();
    let saved = format!("\u{feff}{}", map.replace('\n', "\r\n"));
    let drawn = command_with_stdin(&GAME, ["corridors", "--map", "-", "--json"], saved).json();
    assert_eq!(drawn["map"], corridors(&["--rooms", list, "--json"]).json()["map"]);
    let kept = corridors(&["--rooms", list, "--keep-order", "--json"]).json();
    assert_eq!(kept["rooms"][0], json!([39, 7, 44, 7]));
}

#[test]
fn corridors_says_what_it_leaves_out() {
    assert_has(corridors(&[]).exits(0), &["built-in layout", "placing rooms is out of scope"]);
    assert_has(
        corridors(&["--rooms", "3,3,5,5 8,3,9,5"]).exits(0),
        &["rooms 0 and 1 have no rock"],
    );
    let deep = corridors(&["--depth", "20", "--seeds", "200", "--json"]).json();
    let seed = deep["statistics"]["mimics"]["most_at_seed"].to_string();
    assert_has(corridors(&["--depth", "20", "--seed", &seed]).exits(0), &["creating the mimic"]);
    let without = corridors(&["--depth", "20", "--seed", &seed, "--no-mimics", "--json"]).json();
    assert_eq!((&without["mimics"], &without["warnings"]), (&json!([]), &json!([])));
}

#[test]
fn corridors_refuses_bad_layouts_and_endless_work() {
    let scratch = Scratch::new();
    let map = scratch.file("bent.map", "\n ..\n ...\n");
    corridors(&["--map", &map]).refuses(&["bent.map:3:4", "not a rectangle"]);
    corridors(&["--rooms", "3,3,7"]).refuses(&["--rooms", "`3,3,7`"]);
    corridors(&["--seeds", "0"]).refuses(&["--seeds", "from 1"]);
    corridors(&["--seeds", "1e9"]).refuses(&["--max-work"]);
    corridors(&["--skip", "1e19"]).refuses(&["--skip", "--max-work"]);
}

#[test]
fn the_corridors_page_has_the_level_its_joins_and_charts() {
    let page = corridors(&["--joins", "--seeds", "20", "--html", "-"]);
    assert_has(page.exits(0), &["|.........|", "Join 1, room 0", "<rect", "Over 20 seeds"]);
}

/// A trace's finished levels that were painted from their rooms.
fn recorded_levels(name: &str) -> Vec<Level> {
    let path = root().join(format!("traces/nethack/corridors-{name}.jsonl.gz"));
    let (header, mut reader) = Reader::open(File::open(path).unwrap()).unwrap();
    let mut budget = Budget::default();
    let context = &mut Context::new(&mut budget, Engine::default(), Wanted::Keys(&[]));
    let mut sim = CorridorsSim::new(header.setup.to().unwrap(), context).unwrap();
    let (mut levels, mut painted) = (Vec::new(), false);
    while let Some(step) = reader.next_step().unwrap() {
        Generator::skip(sim.generator().unwrap(), step.skip);
        sim.apply(step.op.to().unwrap(), context).unwrap();
        if step.op.get("rooms").is_some() {
            painted = step.op.get("terrain").is_none();
        } else if painted && step.out.get("map").is_some() {
            levels.push(sim.stage().level().clone());
        }
    }
    levels
}

#[test]
fn surveys_of_the_recorded_levels_give_the_specs_counts() {
    let levels = ["stepwise", "shallow", "deep", "no-mimics"].map(recorded_levels).concat();
    let count =
        |holds: fn(Survey) -> bool| levels.iter().map(Survey::of).filter(|&s| holds(s)).count();
    assert_eq!([levels.len(), count(|s| s.connected), count(|s| s.dead_ends > 0)], [454, 454, 345]);
}
