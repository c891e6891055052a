//! Small folders in mid-work, each of which shows one way to get a wrong answer.

use sametick_kit::testing::{Scratch, assert_has};
use serde_json::{Value, json};

use crate::add_ons::AddOn;
use crate::commands::widelands;

fn ask(words: &str, folder: &str) -> Value {
    widelands(&format!("{words} golden/widelands/faults/{folder} --json"), &[]).json()
}

fn first_stage(chain: &Value) -> String {
    let stage = &chain["buildings"][0];
    format!("{:.2} {}", stage["count"].as_f64().unwrap(), stage["site"].as_str().unwrap())
}

#[test]
fn postload_changes_the_game_s_sites() {
    let words = "chain barbarians_bread --tribe barbarians --per-minute 1 --field recorded --data";
    let chain = ask(words, "slow.wad");
    assert_eq!(first_stage(&chain), "5.06 barbarians_bakery");
    assert_has(&chain["warnings"].to_string(), &["no manifest"]);
    assert_eq!(
        ask("table --tribe barbarians --compare", "only-postload.wad")["changed"],
        json!(["barbarians_bakery"])
    );
}

#[test]
fn a_site_gets_the_job_that_postload_gives_its_worker() {
    assert_eq!(ask("site --field 30", "eel.wad/hut")["out_per_cycle"], json!({"fish": 1.0}));
}

#[test]
fn a_site_that_is_skipped_or_in_no_tribe_is_not_built() {
    for (folder, warning) in
        [("skip.wad", "keeps its own"), ("nested.wad", "no tribe has `barbarians_rain_butt`")]
    {
        let chain = ask("chain water --tribe barbarians --per-minute 10 --data", folder);
        assert_eq!(first_stage(&chain), "7.30 barbarians_well");
        assert_has(&chain["warnings"].to_string(), &[warning]);
    }
    assert_eq!(ask("site", "nested.wad")["tribe"], "");
}

#[test]
fn include_returns_the_script_s_table() {
    assert_eq!(ask("site", "include.wad/hut")["written_ms"], 20_000);
}

#[test]
fn the_order_of_pairs_is_fixed_and_warned_of_where_it_matters() {
    let site = ask("site", "pairs.wad");
    assert_eq!(site["out_per_cycle"], json!({"a": 1.0}));
    assert_has(&site["warnings"].to_string(), &["depends on the order of `pairs`", "init.lua:1"]);
    let harmless = r#"for ware, n in pairs { log = 3, reed = 1 } do
        wl.Descriptions():modify_unit("building", "barbarians_well", "buildcost", "set", ware, n) end"#;
    assert_eq!(AddOn::after(harmless).check().json()["warnings"], json!([]));
}

#[test]
fn the_widest_mine_costs_work_by_its_radius_and_not_its_area() {
    let mine = ask("site --ground 1 --max-work 1e8", "mine100.wad");
    assert_eq!(mine["mine"]["dug"], 30_301.0);
}

#[test]
fn a_chain_that_doubles_at_each_step_is_refused() {
    let site = |n: usize| {
        format!(
            "wl.Descriptions():new_productionsite_type {{ name = 'barbarians_s{n}',
             working_positions = {{ barbarians_baker = 1 }}, inputs = {{ {{ name = 'w{0}', amount = 4 }} }},
             programs = {{ main = {{ actions = {{ 'consume=w{0}:2', 'sleep=duration:5m', 'produce=w{n}' }} }} }} }}\n",
            n + 1
        )
    };
    let scratch = Scratch::new();
    scratch.file("doubling.wad/init.lua", (0..70).map(site).collect::<String>());
    let run = widelands(
        "chain w0 --tribe barbarians --per-minute 1 --data",
        &[&scratch.path("doubling.wad")],
    );
    run.refuses(&["more than 10^15 of `barbarians_s48`", "the amounts multiply"]);
}
