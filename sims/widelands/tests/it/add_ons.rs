//! Add-ons as the game loads them, on small ones of our own.

use sametick_kit::testing::{Run, Scratch, assert_has};
use serde_json::{Value, json};

use crate::commands::widelands;

pub(crate) const MANIFEST: &str =
    "[global]\nname=a\ndescription=b\nauthor=c\nversion=1.0\ncategory=tribes\nrequires=\n";
const OVENS: &str = "sims/widelands/data/big_ovens.wad";
const LOOKS: &str = r#"descname = "x", icon = "x.png", animation_directory = "tribes/x/",
    animations = { idle = {} }"#;

/// A folder `a.wad` with a manifest.
pub(crate) struct AddOn(Scratch);

impl AddOn {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::new();
        for (name, text) in [("addon", MANIFEST)].iter().chain(files) {
            scratch.file(&format!("a.wad/{name}"), text);
        }
        Self(scratch)
    }

    pub(crate) fn after(postload: &str) -> Self {
        Self::with(&[("postload.lua", postload)])
    }

    pub(crate) fn path(&self) -> String {
        self.0.path("a.wad")
    }

    pub(crate) fn check(&self) -> Run {
        widelands("check --json --addon", &[&self.path()])
    }

    fn refusal(&self) -> Value {
        self.check().json_with_status(1)
    }
}

pub(crate) fn change(arguments: &str) -> String {
    format!("wl.Descriptions():modify_unit({arguments})\n")
}

fn bakery_does(lines: &str) -> String {
    change(&format!(
        r#""productionsite", "barbarians_bakery", "programs", "set", "main",
           {{ descname = "x", actions = {{ {lines} }} }}"#
    ))
}

fn hut(name: &str, more: &str) -> String {
    format!(
        r#"wl.Descriptions():new_productionsite_type {{ name = "{name}", {LOOKS}, size = "small",
           aihints = {{}}, working_positions = {{ barbarians_carrier = 1 }}, {more}
           programs = {{ main = {{ descname = "x", actions = {{ "sleep=duration:9s", "produce=water" }} }} }} }}"#
    )
}

#[test]
fn an_add_on_works_in_every_command_and_however_it_is_named() {
    // 60 s, three trips of 3710 ms, and 110 ms of steps.
    let cycle = |words| widelands(words, &[OVENS]).json()["cycle_ms"].clone();
    assert_eq!(cycle("site --json barbarians_bakery --addon"), 71_240);
    assert_eq!(cycle("site --json"), 71_240);
    let sites = |words| widelands(words, &[OVENS]).json()["sites"].as_array().unwrap().len();
    assert_eq!([sites("table --json"), sites("table --json --tribe barbarians --addon")], [1, 39]);
    for words in [
        "table --json --tribe barbarians --compare",
        &format!("table --json --tribe barbarians --addon {OVENS} --compare"),
    ] {
        let edit = widelands(words, &[OVENS]).json();
        assert_eq!(
            [&edit["changed"], &edit["removed"], &edit["unchanged"]],
            [&json!(["barbarians_bakery"]), &json!([]), &json!(38)]
        );
    }
    for flag in ["--addon", "--data"] {
        let chain =
            widelands("chain barbarians_bread=3 --json --tribe barbarians", &[flag, OVENS]).json();
        assert!((chain["buildings"][0]["count"].as_f64().unwrap() - 71.24 / 60.0).abs() < 1e-9);
        assert_eq!(chain["buildings"][0]["cost"]["granite"], 8.0);
    }
    let checked = widelands("check", &[OVENS]);
    assert_has(
        checked.exits(0),
        &["loads: big_ovens.wad", "buildcost.granite  2 -> 4", "6 wheat, 4 log"],
    );
}

#[test]
fn the_player_s_order_decides() {
    let no_log = AddOn::after(&change(
        r#""productionsite", "barbarians_bakery", "input", "remove_ware", "log""#,
    ));
    let after = widelands("check --json --addon", &[OVENS, "--addon", &no_log.path()]).json();
    assert_has(&after["warnings"].to_string(), &["always fails in `main`: it consumes 1 log"]);
    let before = widelands("check --json --addon", &[&no_log.path(), OVENS]).json_with_status(1);
    assert_eq!(
        [&before["outcome"], &before["file"], &before["line"]],
        [&json!("refused"), &json!("addons/a.wad/postload.lua"), &json!(1)]
    );
    widelands("site barbarians_bakery --addon", &[&no_log.path(), "--addon", OVENS])
        .refuses(&["postload.lua:1", "`log`"]);
    widelands("check --addon", &[OVENS, "--addon", OVENS]).refuses(&["enabled already"]);
}

#[test]
fn a_folder_of_add_ons_stands_for_all_of_them() {
    let scratch = Scratch::new();
    for (name, seconds) in [("a", 1), ("b", 2)] {
        let lines = format!(r#""sleep=duration:{seconds}s", "produce=water""#);
        scratch.file(&format!("addons/{name}.wad/addon"), MANIFEST);
        scratch.file(&format!("addons/{name}.wad/postload.lua"), bakery_does(&lines));
    }
    let bakery = widelands("site --json", &[&scratch.path("addons")]).json();
    assert_eq!(bakery["written_ms"], 2000);
    assert_has(&bakery["warnings"].to_string(), &["in this order: a.wad, b.wad"]);
    widelands("check --addon", &[&scratch.path("addons")])
        .refuses(&["holds some, such as `a.wad`"]);
    scratch.file("loose/init.lua", hut("barbarians_butt", ""));
    let table = widelands("table --json", &[&scratch.path("")]).json();
    let names: Vec<_> = table["sites"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["barbarians_bakery", "barbarians_butt"]);
}

#[test]
fn a_misspelt_ware_is_reported_by_every_command() {
    let changed = AddOn::after(&bakery_does(r#""produce=barbarians_braed""#));
    let scratch = Scratch::new();
    scratch.file(
        "draft.wad/init.lua",
        hut("barbarians_bakery", "").replace("=water", "=barbarians_braed"),
    );
    let words = ["barbarians_braed", "did you mean `barbarians_bread`"];
    for folder in [changed.path(), scratch.path("draft.wad")] {
        for command in [
            "site",
            "table",
            "table --tribe barbarians --compare",
            "site barbarians_well --addon",
            "chain barbarians_bread=1 --tribe barbarians --data",
            "soldier --tribe barbarians --addon",
        ] {
            let run = widelands(command, &[&folder]);
            assert_has(&(run.stdout + &run.stderr), &words);
        }
    }
    assert_has(changed.refusal()["message"].as_str().unwrap(), &words);
}

#[test]
fn a_new_building_loads_when_a_tribe_is_given_it() {
    let cost = "buildcost = { log = 2 }, return_on_dismantle = {},";
    let files =
        [("hut/register.lua", "return { butt = {} }"), ("hut/init.lua", &hut("butt", cost))];
    let idle = AddOn::with(&files).check().json();
    assert_eq!(idle["sites"], json!({}));
    assert_has(&idle["warnings"].to_string(), &["no tribe has `butt`"]);
    let given = change(r#""tribe", "barbarians", "add_building", "butt", {}"#);
    let add_on = AddOn::with(&[files[0], files[1], ("postload.lua", &given)]);
    let added = add_on.check().json();
    assert_eq!(
        (&added["tribes"], &added["warnings"]),
        (&json!({"barbarians": {"gains": {"buildings": ["butt"]}}}), &json!([]))
    );
    let chain =
        widelands("chain water=10 --tribe barbarians --json --addon", &[&add_on.path()]).json();
    assert_eq!(
        (&chain["buildings"][0]["site"], &chain["build_cost"]),
        (&json!("butt"), &json!({"log": 6.0}))
    );
}

#[test]
fn only_the_game_insists_on_what_no_figure_depends_on() {
    let bare = hut("barbarians_well", "")
        .replace(r#"icon = "x.png","#, "")
        .replace("tribes/x/", "addons/a.wad/");
    let register = r#"return { barbarians_well = { "__replace_if_exists" } }"#;
    let add_on = AddOn::with(&[("register.lua", register), ("init.lua", &bare)]);
    assert_has(add_on.refusal()["message"].as_str().unwrap(), &["init.lua:1:", "`icon`"]);
    let site = widelands("site --json", &[&add_on.path()]).json();
    assert_eq!(site["written_ms"], 9000);
    assert_has(
        &site["warnings"].to_string(),
        &["would refuse it: `icon`", "no image of the animation `idle`"],
    );
}

#[test]
fn a_manifest_is_read_however_it_was_saved() {
    let outcome = |manifest: &str| {
        let run = AddOn::with(&[("addon", manifest)]).check();
        serde_json::from_str::<Value>(&run.stdout).unwrap()["outcome"].clone()
    };
    assert_eq!(outcome(&format!("\u{feff}{}", MANIFEST.replace('\n', "\r\n\r\n"))), "loads");
    assert_eq!(outcome(&format!("{MANIFEST}max_wl_version=\"1.3.1\"")), "loads");
    assert_eq!(outcome(&format!("{MANIFEST}max_wl_version=1.3")), "not_offered");
    assert_eq!(outcome(&MANIFEST.replace("[global]", "[other]")), "not_offered");
}

#[test]
fn a_trip_brings_home_the_ware_of_its_last_createware() {
    let add_on = AddOn::after(&change(
        r#""worker", "barbarians_fisher", "programs", "set", "fish", { "createware=fish", "createware=meat" }"#,
    ));
    let hut =
        widelands("site barbarians_fishers_hut --field recorded --json --addon", &[&add_on.path()])
            .json();
    assert_eq!(
        (&hut["out_per_cycle"], &hut["needs_field_time"]),
        (&json!({"meat": 1.0}), &json!(true))
    );
    assert_has(&hut["warnings"].to_string(), &["no such trip was recorded"]);
}

#[test]
fn what_the_game_does_not_check_is_run_as_it_is_or_left_out() {
    let shrunk = AddOn::after(&change(
        r#""productionsite", "barbarians_bakery", "input", "remove_ware", "wheat""#,
    ));
    assert_eq!(widelands("site --json", &[&shrunk.path()]).json()["idle"], true);
    let calls = AddOn::after(&bakery_does(r#""call=bake""#));
    widelands("site barbarians_bakery --addon", &[&calls.path()])
        .refuses(&["cannot be run", "`bake`"]);
    let table = widelands("table --json --tribe barbarians --compare", &[&calls.path()]).json();
    assert_eq!(table["removed"], json!(["barbarians_bakery"]));

    let never = change(r#""worker", "barbarians_baker", "becomes", "barbarians_innkeeper""#)
        + &bakery_does(r#""return=skipped unless workers need experience", "produce=water""#);
    assert_eq!(widelands("site --json", &[&AddOn::after(&never).path()]).json()["idle"], false);
}

#[test]
fn a_tribes_add_on_may_not_define_a_resource() {
    let add_on = AddOn::with(&[
        ("register.lua", "return { resource_salt = {} }"),
        ("init.lua", r#"wl.Descriptions():new_resource_type { name = "resource_salt" }"#),
        ("postload.lua", &change(r#""resource", "resource_salt", "max_amount", 5"#)),
    ]);
    assert_has(add_on.refusal()["message"].as_str().unwrap(), &["may not define the resource"]);
}

#[test]
fn an_add_on_s_tribe_is_checked_only_if_it_is_played() {
    let units = r#"wl.Descriptions():new_tribe { name = "nomads", ship = "barbarians_ship", immovables = {},
        wares_order = {}, workers_order = { { { name = "barbarians_ox" } } }, buildings = {},
        carriers = { "barbarians_ox", "barbarians_carrier" } }"#;
    let init = r#"return { name = "nomads", script = path.dirname(__file__) .. "units.lua" }"#;
    let add_on =
        AddOn::with(&[("tribes/nomads/init.lua", init), ("tribes/nomads/units.lua", units)]);
    assert_has(&add_on.check().json()["warnings"].to_string(), &["nobody plays `nomads`"]);
    let played = widelands("check --tribe nomads --addon", &[&add_on.path()]);
    assert_has(played.exits(1), &["units.lua:1", "`carriers[2]` must be listed in the tribe"]);
    widelands("check --tribe nomad --addon", &[&add_on.path()]).refuses(&["did you mean `nomads`"]);
}

#[test]
fn what_sametick_lacks_is_no_refusal() {
    let includes = AddOn::after(r#"include "scripting/table.lua""#);
    includes.check().refuses(&["postload.lua:1", "--game-data"]);
    let game = Scratch::new();
    let with_data =
        || widelands("check --addon", &[&includes.path(), "--game-data", &game.path("")]);
    assert_has(with_data().exits(1), &["the one given has no `tribes`"]);
    game.file("scripting/table.lua", "");
    with_data().exits(0);
    AddOn::after("pcall(function() return wl.ui.MapView() end)").check().refuses(&["`wl.ui`"]);
}

#[test]
fn scripts_see_the_game_s_environment() {
    let script = r#"
        print(("%1% %2$+05d %3$.2f %4$x %5$-3s|"):bformat(1500 / 2, 7.9, 2.345, 255, "a"), nil, "10" + 1)
        print(select(2, pcall(wl.Descriptions().modify_unit, nil, "ware", "lgo")) .. "!")
        print(select(2, pcall(function() error("own") end)))
        local camp = wl.Game():get_building_description("frisians_training_arena")
        print(camp.min_attack, camp.max_attack, camp.max_evade, camp.max_number_of_soldiers)
        print(#wl.Descriptions().tribes_descriptions, path.list_directory("addons")[1], math.random(3, 3))"#;
    let check = AddOn::after(script).check().json();
    let printed = [
        "750.0 +0007 2.35 ff a  | (nil) 11.0",
        "unknown ware `lgo`; did you mean `log`?!",
        "addons/a.wad/postload.lua:4: own",
        "3 6 (nil) 6",
        "0 addons/a.wad 3",
    ];
    assert_eq!(check["printed"], json!(printed));
    assert_has(&check["warnings"].to_string(), &["`math.random`"]);
}
