//! The game's own rulesets and saves, against the figures that the server had for them.

use std::fs;
use std::path::Path;

use sametick_freeciv::files::{DataFolders, FileErrorKind, SaveFile, load_output};
use sametick_freeciv::output::OutputRules;
use sametick_freeciv::{Budget, CityId, SavedGame};
use serde_json::{Value, json};

use crate::support::*;

const SHIPPED: [&str; 7] =
    ["classic", "civ2civ3", "civ1", "civ2", "multiplayer", "alien", "sandbox"];

/// Each game, with the turns at which it was saved.
const SAVES: [(&str, &[&str]); 8] = [
    ("alien", &["t22", "t53", "t89", "idle-t97"]),
    ("civ1", &["t22", "t53", "t89", "idle-t97"]),
    ("civ2", &["t22", "t53", "t89", "idle-t97"]),
    ("civ2civ3", &["t47", "t113", "t189", "idle-t197"]),
    ("classic", &["t24", "t59", "t99", "idle-t107", "worklists-t25"]),
    ("multiplayer", &["t17", "t41", "t69", "idle-t77"]),
    ("pantry", &["t17", "t41", "t69", "idle-t77"]),
    ("sandbox", &["t19", "t47", "t79", "idle-t87"]),
];

fn rules_from(data: &Path, name: &str) -> OutputRules {
    let loaded = load_output(&DataFolders::new([data]).unwrap(), name).unwrap();
    assert_eq!(loaded.warnings, [], "{name}");
    loaded.rules
}

fn folded(value: &Value) -> Value {
    value.to_string().to_lowercase().parse().unwrap()
}

#[test]
fn the_real_folders_give_the_output_facts_that_the_server_had() {
    let Some(data) = inputs("Freeciv's own rulesets") else { return };
    for name in SHIPPED {
        let (read, dumped) = (rules_from(&data, name), OutputRules::shipped(name).unwrap());
        assert_eq!(folded(&json!(read.facts())), folded(&json!(dumped.facts())), "{name}");
        assert_eq!(read.ruleset(), dumped.ruleset(), "{name}");
    }
    let recorded = trace("output-game-pantry").next().unwrap();
    let read = json!(rules_from(&data, "pantry").facts());
    assert_eq!(folded(&read), folded(&recorded["setup"]["output"]));
}

/// A city in the form of the saves spec's section 10.
fn figures(game: &SavedGame, id: CityId, disorder: bool) -> Value {
    let report = game.report(id, disorder, &mut Budget::default()).unwrap();
    let city = game.city(id).unwrap();
    let tiles = city.tiles.iter().zip(&report.tiles).map(|(tile, it)| {
        json!([it.x, it.y, u8::from(tile.is_worked), it.food.unwrap().total, it.shield, it.trade])
    });
    let mut figures = json!(report);
    figures["tiles"] = tiles.collect();
    figures["radius_sq"] = json!(city.radius_sq);
    figures["producing"] = json!(city.worklist.production);
    figures["worklist"] = json!(city.worklist.entries);
    figures["policy"] = json!(city.worklist.policy);
    figures["last_plague"] = json!(city.last_plague);
    figures["foreign"] = json!(city.foreign.iter().collect::<Vec<_>>());
    figures["partners"] = json!(city.partners);
    figures
}

fn check_game(game: &SavedGame, expected: &Value) {
    assert_eq!(game.warnings(), []);
    assert_eq!(json!(game.turn()), expected["turn"]);
    assert_eq!(json!(game.realm().map()), expected["map"]);
    let mut rng = game.rng().unwrap().clone();
    assert_eq!(json!([(); 3].map(|()| rng.rand(1000, "a test"))), expected["rand_1000"]);
    let ruleset = game.realm().rules().ruleset();
    assert_eq!(game.leaders().len(), expected["players"].as_array().unwrap().len());
    for ((&id, name), player) in game.leaders().iter().zip(expected["players"].as_array().unwrap())
    {
        let owner = game.realm().owner(id).unwrap();
        let government = player["government"].as_str().unwrap();
        assert_eq!(Ok(owner.government), ruleset.government(government));
        let ours = json!({"player": id, "name": name, "nation": owner.nation, "government": government, "ai": owner.ai});
        assert_eq!(&ours, player);
    }
}

#[test]
fn every_city_of_the_real_saves_has_the_servers_figures() {
    let Some(data) = inputs("Freeciv's saved games") else { return };
    let [mut cities, mut guessed_right, mut predicted] = [0; 3];
    for (ruleset, turns) in SAVES {
        let rules = OutputRules::shipped(ruleset).unwrap_or_else(|_| rules_from(&data, ruleset));
        for turn in turns {
            let expected = fs::read(data.join(format!("saves/{ruleset}-{turn}.json"))).unwrap();
            let expected: Value = serde_json::from_slice(&expected).unwrap();
            let name = expected["save"].as_str().unwrap();
            let file =
                SaveFile::read(name, &fs::read(data.join("saves").join(name)).unwrap()).unwrap();
            assert_eq!(file.ruleset(), ruleset);
            let game = file.open(&rules).unwrap();
            check_game(&game, &expected);
            assert_eq!(game.cities().len(), expected["cities"].as_array().unwrap().len());

            for (city, theirs) in game.cities().iter().zip(expected["cities"].as_array().unwrap()) {
                let disorder = theirs["disorder"].as_bool().unwrap();
                let mut ours = figures(&game, city.id, disorder);
                for (key, value) in theirs.as_object().unwrap() {
                    if key != "next" && key != "celebrating" {
                        assert_eq!(&ours[key], value, "{name}, {}: {key}", city.name);
                    }
                }
                if game.guess_disorder(city.id) != Ok(disorder) {
                    ours = figures(&game, city.id, !disorder);
                    assert_eq!(ours["other_surplus"], theirs["food"]["surplus"]);
                }
                cities += 1;
                guessed_right += i32::from(ours["food"]["surplus"] == theirs["food"]["surplus"]);
                let is_met = |key| ours["next_turn"][key] == theirs["next"][key];
                predicted += i32::from(is_met("size") && is_met("stock"));
            }
        }
    }
    // Sections 7.5 and 8.2 give these numbers.
    assert_eq!([cities, guessed_right, predicted], [1196, 1182, 1081]);
}

#[test]
fn the_real_saves_that_have_no_answer_say_why() {
    let Some(data) = inputs("Freeciv's saves of other versions") else { return };
    let cases = [
        ("version-3.0.6.sav.xz", FileErrorKind::Version, "saved by Freeciv 3.0.6"),
        ("version-3.1.4.sav.xz", FileErrorKind::Version, "load it in Freeciv 3.2 and save"),
        ("before-the-start.sav.zst", FileErrorKind::NotStarted, "before the start"),
    ];
    for (name, kind, words) in cases {
        let bytes = fs::read(data.join("saves/other").join(name)).unwrap();
        let error = SaveFile::read(name, &bytes).unwrap_err();
        assert_eq!((error.kind(), error.file()), (kind, Some(name)));
        assert!(error.message().contains(words), "{error}");
    }
}
