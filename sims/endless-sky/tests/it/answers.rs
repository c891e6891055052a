//! The game's own files, against the original's answers about them.

use std::fs;
use std::path::{Path, PathBuf};

use sametick_core::DiskFolder;
use sametick_endless_sky::analysis::{mission, offers};
use sametick_endless_sky::questions::{Dir, File, Setting};
use sametick_endless_sky::{Budget, Game, MadeMission};
use sametick_kit::testing::inputs;
use serde_json::{Value, json};

fn folder(test: &str) -> Option<PathBuf> {
    Some(inputs(test)?.join("endless-sky"))
}

fn load(folder: &Path, pilot: Option<&str>) -> Game {
    let mut setting = Setting::default();
    setting.game_data = Dir::new(DiskFolder::open(folder).unwrap());
    setting.pilot = pilot.map(|name| File::new(name, fs::read(folder.join(name)).unwrap()));
    setting.load().unwrap()
}

fn answer_file(folder: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.join("answers").join(name)).unwrap()).unwrap()
}

/// Every key of every answer is in ours, with the same value.
fn compare(file: &Value, ours: impl Fn(&Value) -> Value) {
    let answers = file["answers"].as_array().unwrap();
    assert!(!answers.is_empty());
    for answer in answers {
        let ours = ours(answer);
        for (key, expected) in answer.as_object().unwrap() {
            assert_eq!(
                &ours[key], expected,
                "`{key}` of {} on {}",
                answer["mission"], answer["planet"]
            );
        }
    }
}

fn offers_on(game: &Game, answer: &Value) -> Value {
    json!(offers(game, answer["planet"].as_str().unwrap(), &mut Budget::default()).unwrap())
}

#[test]
fn sources_and_destinations_are_the_originals() {
    let Some(folder) = folder("sources_and_destinations_are_the_originals") else { return };
    let game = load(&folder, None);
    compare(&answer_file(&folder, "sources.json"), |answer| offers_on(&game, answer));
    compare(&answer_file(&folder, "destinations.json"), |answer| {
        let (name, from) = (answer["mission"].as_str().unwrap(), answer["planet"].as_str());
        json!(mission(&game, name, from, &mut Budget::default()).unwrap())
    });
}

#[test]
fn a_real_pilot_loads_and_fares_as_in_the_original() {
    let Some(folder) = folder("a_real_pilot_loads_and_fares_as_in_the_original") else { return };
    let game = load(&folder, Some("Ada Example.txt"));
    let file = answer_file(&folder, "pilot.json");
    compare(&file, |answer| offers_on(&game, answer));

    let loaded = &file["loaded"];
    assert_eq!(
        json!([game.date().parts(), game.credits()]),
        json!([loaded["date"], loaded["credits"]])
    );
    assert_eq!(json!(game.conditions().collect::<Vec<_>>()), loaded["conditions"]);
    let pool = &loaded["pool"];
    assert_eq!(
        json!([game.free_tons(), game.free_bunks()]),
        json!([pool["free_tons"], pool["free_bunks"]])
    );
    for (key, list) in
        [("active", game.active()), ("jobs", game.jobs()), ("waiting", game.waiting())]
    {
        let ours = |it: &MadeMission| json!([it.name(), it.destination(), it.tons(), it.payment()]);
        let theirs = |it: &Value| json!([it["name"], it["destination"], it["tons"], it["payment"]]);
        let mut ours: Vec<String> = list.iter().map(|it| ours(it).to_string()).collect();
        let mut theirs: Vec<String> =
            loaded[key].as_array().unwrap().iter().map(|it| theirs(it).to_string()).collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "{key}");
    }
}
