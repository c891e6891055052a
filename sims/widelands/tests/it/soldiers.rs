//! `sametick widelands soldier`, against the training spec's part F.

use sametick_kit::testing::assert_has;
use serde_json::{Value, json};

use crate::add_ons::{AddOn, change};
use crate::commands::widelands;

fn soldier(words: &str) -> Value {
    widelands(&format!("soldier --json {words}"), &[]).json()["tribes"][0].clone()
}

#[test]
fn every_tribe_s_times_are_the_spec_s() {
    // Alone, the first of a stream, and then every, unless that varies.
    let expected = [
        ("amazons_warriors_gathering", 66_190, 329_840, None),
        ("amazons_training_glade", 207_370, 1_013_140, Some(213_370.0)),
        ("atlanteans_labyrinth", 180_440, 955_230, Some(186_440.0)),
        ("atlanteans_dungeon", 138_360, 907_270, None),
        ("barbarians_battlearena", 66_180, 329_830, None),
        ("barbarians_trainingcamp", 304_750, 3_204_790, Some(310_750.0)),
        ("empire_colosseum", 66_160, 329_740, None),
        ("empire_trainingcamp", 282_710, 2_675_560, Some(288_710.0)),
        ("frisians_training_camp", 193_240, 1_628_310, Some(205_260.0)),
        ("frisians_training_arena", 168_170, 863_220, Some(180_190.0)),
    ];
    let answer = widelands("soldier --json", &[]).json();
    let tribes = answer["tribes"].as_array().unwrap();
    let totals: Vec<_> = tribes.iter().map(|tribe| &tribe["time_ms"]).collect();
    assert_eq!(totals, [273_560, 318_800, 370_930, 348_870, 361_410]);
    let visits = tribes.iter().flat_map(|tribe| tribe["visits"].as_array().unwrap());
    assert_eq!(visits.clone().count(), expected.len());
    for (visit, (site, alone, first, every)) in visits.zip(expected) {
        let steady = &visit["steady"];
        assert_eq!(
            [&visit["site"], &visit["time_ms"], &steady["first_ms"]],
            [&json!(site), &json!(alone), &json!(first)]
        );
        assert!(
            steady["exact"] == true && every.is_none_or(|every| steady["every_ms"] == every),
            "{site}"
        );
    }
    assert_eq!(
        tribes[4]["returned"],
        json!({"fur_garment_old": 2.0, "scrap_iron": 9.0, "scrap_metal_mixed": 2.0})
    );
    assert_eq!(answer["warnings"], json!([]));
}

#[test]
fn a_barbarian_costs_what_the_spec_says() {
    let text = widelands("soldier --tribe Barbarians", &[]);
    let wares = "1 ax_battle, 1 ax_broad, 1 ax_bronze, 1 ax_sharp, 1 ax_warriors, 10 barbarians_bread, \
                 2 beer_strong, 10 fish, 1 helmet, 1 helmet_mask, 1 helmet_warhelm, 2 meat";
    assert_has(text.exits(0), &["370.930 s", wares, "health 22000, attack 5450 to 5850"]);
    assert_eq!(soldier("--tribe barbarians --without fish")["consumed"]["meat"], 12.0);
}

#[test]
fn he_stops_at_the_chosen_levels() {
    let axeman = soldier("--tribe barbarians --levels attack=2,health=1");
    assert_eq!(
        (&axeman["levels"], &axeman["visits"][0]["expelled"]),
        (&json!([1, 2, 0, 0]), &json!(true))
    );
    let wares = json!({"ax_broad": 1.0, "ax_sharp": 1.0, "barbarians_bread": 2.0, "fish": 3.0, "helmet": 1.0});
    assert_eq!((&axeman["consumed"], &axeman["visits"][0]["steady"]["consumed"]), (&wares, &wares));
    assert_eq!(soldier("--tribe empire --levels 0/0/0/0")["time_ms"], 0);
    let cut = widelands("soldier --tribe barbarians,frisians --levels defense=1", &[]);
    assert_has(cut.exits(0), &["barbarians: his type's highest levels cut the goal to 0/0/0/0"]);
}

#[test]
fn impossible_levels_and_slips_are_refused() {
    for (words, cause) in [
        ("--tribe barbarians --levels 4/5/0/2", "at most the levels 3/5/0/2"),
        ("--tribe barbarians --levels evade=2 --without beer_strong", "take him to 0/0/0/0"),
        ("--levels atack=1", "did you mean `attack`"),
        ("--levels 1/2", "health/attack/defense/evade"),
        ("--tribe barbarian", "did you mean `barbarians`"),
        ("--without fishh", "did you mean `fish`"),
        ("--tribe empire --every 0", "--every"),
        ("--tribe empire --max-work 1000", "--max-work"),
    ] {
        widelands(&format!("soldier {words}"), &[]).refuses(&[cause]);
    }
}

#[test]
fn the_chain_feeds_the_training_sites_and_uses_what_they_give_back() {
    let chain = soldier("--tribe frisians --every 4 --field recorded")["chain"].clone();
    let stages = chain["buildings"].as_array().unwrap();
    let stage = |name: &str| stages.iter().find(|stage| stage["site"] == name).unwrap();
    assert!(
        (stage("frisians_training_camp")["count"].as_f64().unwrap() - 205.26 / 240.0).abs() < 1e-9
    );
    let scrap = stage("frisians_recycling_center")["in_per_minute"]["scrap_iron"].as_f64().unwrap();
    assert!(scrap > 0.0 && scrap <= 9.0 / 4.0 + 1e-9);
    assert_eq!(
        chain["brought_in"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["frisians_carrier"]
    );
}

#[test]
fn an_add_on_changes_the_training() {
    let quick = r#"{ descname = "x", actions = { "checksoldier=soldier:evade level:1",
        "sleep=duration:1s", "train=soldier:evade level:2" } }"#;
    let add_on = AddOn::after(&change(&format!(
        r#""productionsite", "barbarians_battlearena", "programs", "set", "upgrade_soldier_evade_1", {quick}"#
    )));
    let answer = widelands("soldier --json --tribe barbarians --addon", &[&add_on.path()]).json();
    // The second step loses 29 s, and five of its lines of 10 ms.
    assert_eq!(answer["tribes"][0]["time_ms"], 370_930 - 29_050);
    assert_eq!(answer["tribes"][0]["consumed"]["beer_strong"], 1.0);
    let compared = widelands("table --tribe barbarians --compare", &[&add_on.path()]);
    assert_has(compared.exits(0), &["the training in barbarians_battlearena changes too"]);
    let listed = widelands("table", &[&add_on.path()]);
    assert_has(listed.exits(0), &["for the training in barbarians_battlearena, see"]);
}
