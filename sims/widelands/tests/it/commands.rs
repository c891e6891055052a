//! `sametick widelands`.

use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use sametick_kit::testing::{
    Run, Scratch, assert_has, check_questions, check_recordings, command, inputs, root,
};
use sametick_widelands::GAME;
use sametick_widelands::files::Catalog;
use serde_json::{Value, json};

const ADD_ON: &str = "golden/widelands/sourdough.wad";

pub(crate) fn widelands(words: &str, paths: &[&str]) -> Run {
    command(&GAME, words.split(' ').chain(paths.iter().copied()))
}

fn site_file(name: &str, programs: &str) -> String {
    format!(
        "wl.Descriptions():new_productionsite_type {{\n name = [[{name}]],\n \
         working_positions = {{ barbarians_baker = 1 }},\n programs = {{ {programs} }},\n}}\n"
    )
}

fn recording(site: &str) -> Vec<Value> {
    let path = root().join(format!("traces/widelands/site-{site}.jsonl.gz"));
    let lines = BufReader::new(GzDecoder::new(std::fs::File::open(path).unwrap())).lines();
    lines.map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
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
fn the_table_gives_the_cycles_that_the_game_was_seen_to_take() {
    let table = widelands("table --json", &[]).json();
    let sites = table["sites"].as_array().unwrap();
    assert_eq!(sites.len(), 178);
    let mut compared = 0;
    for site in sites.iter().filter(|site| site["field_work"] == json!([])) {
        let trace = recording(site["name"].as_str().unwrap());
        let lacking_nothing_until = trace[0]["setup"]["time"].as_u64().unwrap() + 1_200_000;
        let events = trace.iter().filter_map(|step| step["out"]["events"].as_array()).flatten();
        let ends = events.filter(|event| event[1] == "end" && event[2] == "main");
        let mut times = ends.filter_map(|e| e[0].as_u64()).filter(|&t| t < lacking_nothing_until);
        if let (Some(first), Some(second)) = (times.next(), times.next()) {
            assert_eq!(site["cycle_ms"], second - first, "{}", site["name"]);
            compared += 1;
        }
    }
    assert_eq!(compared, 108);
}

#[test]
fn the_recorded_field_times_are_the_means_of_the_recordings() {
    let trace = recording("barbarians_lumberjacks_hut");
    let mut now = trace[0]["setup"]["time"].as_u64().unwrap();
    let mut left = 0;
    let mut trips = vec![];
    for step in &trace {
        now += step["in"]["ms"].as_u64().unwrap_or(0);
        if step["in"]["op"] == "worker_back" && step["in"]["ok"] == true {
            trips.push(now - left);
        }
        let events = step["out"]["events"].as_array().into_iter().flatten();
        left = events.filter(|e| e[1] == "field").fold(left, |_, e| e[0].as_u64().unwrap());
    }
    let mean = (trips.iter().sum::<u64>() as f64 / trips.len() as f64).round() as u64;
    let hut = widelands("site barbarians_lumberjacks_hut --field recorded --json", &[]).json();
    assert_eq!(hut["field_work"], json!([{"job": "harvest", "per_cycle": 1.0, "trip_ms": mean}]));
}

#[test]
fn the_game_s_own_files_give_the_shipped_definitions() {
    let Some(inputs) = inputs("the_game_s_own_files_give_the_shipped_definitions") else { return };
    let tribes = inputs.join("widelands/tribes");
    let catalog = Catalog::load(&tribes).unwrap();
    assert_eq!((catalog.buildings().next().is_some(), catalog.warnings()), (true, &[][..]));
    for building in catalog.buildings() {
        let shipped = Catalog::shipped().find(building.name()).unwrap();
        assert_eq!(building, shipped);
    }
    let bakery = tribes.join("buildings/productionsites/barbarians/bakery/init.lua");
    let report = widelands("site --json", &[bakery.to_str().unwrap()]).json();
    assert_eq!((&report["cycle_ms"], &report["written_ms"]), (&json!(68_350), &json!(60_800)));
}

#[test]
fn a_site_is_a_file_a_folder_or_a_name() {
    let cycle = |site: &str| widelands("site --json", &[site]).json()["cycle_ms"].clone();
    // 60 s, three trips of 3710 ms, and 110 ms of steps.
    assert_eq!(cycle(&format!("{ADD_ON}/bakery/init.lua")), 71_240);
    assert_eq!(cycle(&format!("{ADD_ON}/bakery")), 71_240);
    assert_eq!(cycle("Barbarians_Bakery"), 68_350);
    widelands("site", &[ADD_ON]).refuses(&["2 sites", "--name"]);
    let picked = widelands("site --json --name barbarians_sourdough_house", &[ADD_ON]).json();
    assert_eq!(picked["out_per_cycle"], json!({"sourdough": 2.0}));
}

#[test]
fn the_flags_set_the_assumptions() {
    let site = |words: &str| widelands(&format!("site --json {words}"), &[]).json();
    assert_eq!(site("barbarians_bakery --slope -1")["cycle_ms"], 68_422);
    assert_eq!(site("barbarians_bakery --supply wheat=1.5")["cycle_ms"], 120_000);
    assert_eq!(site("barbarians_bakery --needs none")["idle"], true);
    let gold = site("barbarians_smelting_works --not-needed iron");
    assert_eq!(gold["out_per_cycle"], json!({"gold": 1.0}));
    assert_eq!(site("barbarians_well --ground 1,2,3,4,5,6,7 --seeds 3")["mine"]["dug"], 28.0);
    assert_eq!(site("barbarians_farm --field 10 --field plant=2.5")["spent_ms"]["field"], 12_500);
    assert_has(&site("barbarians_farm")["warnings"].to_string(), &["field work", "--field"]);
}

#[test]
fn wrong_names_and_numbers_are_refused() {
    for (words, cause) in [
        ("site barbarian_bakery", "did you mean `barbarians_bakery`"),
        ("site bakery", "`empire_bakery`"),
        ("site trainingcamp", "`empire_trainingcamp`"),
        ("site empire_arena", "is a training site"),
        ("chain beer --tribe empire", "--per-minute"),
        ("chain beer=1 wine=1e-6 wine=9 --tribe empire", "million times"),
        ("site no/such/init.lua", "no/such/init.lua"),
        ("site barbarians_bakery --needs bread", "did you mean `barbarians_bread`"),
        ("site barbarians_bakery --supply weat=1", "did you mean `wheat`"),
        ("site barbarians_bakery --supply wheat=nan", "a minute"),
        ("site barbarians_farm --field harvst=3", "did you mean `harvest`"),
        ("site barbarians_well --ground 1,2", "1 or 7 amounts"),
        ("site barbarians_well --seeds 4000000000", "--max-work"),
        ("table --tribe celts", "amazons"),
        ("table docs", "no `init.lua`"),
        ("chain beeer --tribe empire --per-minute 1", "did you mean `beer`"),
        ("chain beer --tribe empire --per-minute 0", "the rate"),
        ("chain coal --tribe empire --per-minute 1 --maker coal=empire_well", "unknown maker"),
    ] {
        widelands(words, &[]).refuses(&[cause]);
    }
}

#[test]
fn a_bad_line_is_underlined_and_endless_calls_are_refused() {
    let scratch = Scratch::new();
    let typo = site_file("a", r#"main = { actions = { "sleep=duration:5" } }"#);
    widelands("site", &[&scratch.file("a/init.lua", typo)]).refuses(&["init.lua:4:52", "^"]);
    let calls = r#"main = { actions = { "call=b" } }, b = { actions = { "call=main" } }"#;
    let endless = scratch.file("b/init.lua", site_file("echo", calls));
    widelands("table", &[&endless]).refuses(&["echo: ", "for ever"]);
}

#[test]
fn a_file_s_text_stays_text_in_the_page_and_the_sheet() {
    let scratch = Scratch::new();
    let file = site_file("=1<b>", r#"main = { actions = { "produce=<i>x" } }"#);
    let file = scratch.file("init.lua", file);
    widelands("site --html", &[&scratch.path("page.html"), &file]).exits(0);
    assert_has(&scratch.read("page.html"), &["=1&lt;b&gt;", "produce=&lt;i&gt;x", "walking"]);
    assert_has(
        widelands("table --csv -", &[&file]).exits(0),
        &["site,tribe,cycle_ms", "\n'=1<b>,"],
    );
}

#[test]
fn a_comparison_shows_what_an_edit_did() {
    let edit = widelands("table --json --tribe barbarians --compare", &[ADD_ON]).json();
    let cycle = json!({"site": "barbarians_bakery", "figure": "cycle_ms", "before": 68350.0, "after": 71240.0});
    assert_eq!(edit["changes"][0], cycle);
    assert_eq!(edit["added"], json!(["barbarians_sourdough_house"]));
    let none = widelands("table --json --compare", &[ADD_ON, ADD_ON]).json();
    assert_eq!((&none["changes"], &none["unchanged"]), (&json!([]), &json!(2)));
}

#[test]
fn a_chain_takes_an_add_on_s_buildings() {
    let words = "chain barbarians_bread --tribe Barbarians --per-minute 6 --json --data";
    let chain = widelands(words, &[ADD_ON]).json();
    let bakeries = chain["buildings"][0]["count"].as_f64().unwrap();
    assert!((bakeries - 6.0 / (3.0 * 60.0 / 71.24)).abs() < 1e-9);
    assert_eq!(chain["loops"], json!(["sourdough"]));
    assert_has(&chain["warnings"].to_string(), &["barbarians_farm", "--field"]);
}

#[test]
fn a_chain_of_several_wares_shares_its_buildings_and_adds_up_their_cost() {
    let chain =
        |wares: &str| widelands(&format!("chain {wares} --tribe barbarians --json"), &[]).json();
    let both = chain("beer=2 barbarians_bread --per-minute 4");
    assert_eq!(both["goals"], json!({"barbarians_bread": 4.0, "beer": 2.0}));
    let stage = |chain: &Value, site: &str| {
        chain["buildings"].as_array().unwrap().iter().find(|it| it["site"] == site).unwrap().clone()
    };
    let water = stage(&both, "barbarians_well")["out_per_minute"]["water"].as_f64().unwrap();
    assert!((water - (2.0 + 4.0 * 1.5)).abs() < 1e-9);
    let logs =
        both["buildings"].as_array().unwrap().iter().map(|it| it["cost"]["log"].as_f64().unwrap());
    assert_eq!(both["build_cost"]["log"], logs.sum::<f64>());
    // A mine of 4 logs and 2 granite, enhanced twice for as much again.
    let deep = stage(
        &chain("coal=1 --maker coal=barbarians_coalmine_deeper"),
        "barbarians_coalmine_deeper",
    );
    assert_eq!(deep["cost"], json!({"granite": 6.0, "log": 12.0}));
}

#[test]
fn a_chain_names_the_foresters_and_breeders_that_it_leaves_out() {
    let upkeep =
        |words: &str| widelands(&format!("chain {words} --json"), &[]).json()["upkeep"].clone();
    let rangers = json!([{"site": "barbarians_lumberjacks_hut", "uses": "tree", "renewed_by": ["barbarians_rangers_hut"]}]);
    assert_eq!(upkeep("blackwood=1 wheat=1 --tribe barbarians"), rangers);
    assert_eq!(
        upkeep("fish=1 --tribe atlanteans")[0]["renewed_by"],
        json!(["atlanteans_fishbreeders_house"])
    );
    assert_eq!(upkeep("fish=1 --tribe empire")[0]["renewed_by"], json!([]));
    assert_eq!(upkeep("fruit=1 --tribe frisians")[0]["renewed_by"], json!(["frisians_berry_farm"]));
}

#[test]
fn a_chain_is_compared_and_drawn() {
    let words = "chain barbarians_bread=6 --tribe barbarians --compare";
    let answer = widelands(words, &[ADD_ON, "--json"]).json();
    assert_eq!(
        [&answer["buildings"][0]["build"], &answer["edited"]["buildings"][0]["build"]],
        [4, 3]
    );
    let page = widelands(words, &[ADD_ON, "--html", "-"]);
    assert_has(
        page.exits(0),
        &["<svg", ">sourdough_house<", "<title>9 wheat per minute</title>", "-1.04"],
    );
    assert!(!page.stdout.contains("NaN"));
}

#[test]
fn no_output_replaces_a_file_that_was_read() {
    let scratch = Scratch::new();
    let text = site_file("a", r#"main = { actions = { "produce=water" } }"#);
    let file = scratch.file("a.wad/hut/init.lua", &text);
    widelands("site", &[&scratch.path("a.wad"), "--html", &file]).exits(2);
    assert_eq!(scratch.read("a.wad/hut/init.lua"), text);
}
