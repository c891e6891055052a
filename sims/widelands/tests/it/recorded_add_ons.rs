//! What the game made of the add-ons and cases in `SAMETICK_INPUTS` (add-on spec, section 9).

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sametick_core::{Budget, DiskFolder, Folder, MemoryFolder};
use sametick_kit::testing::{files_below, inputs};
use sametick_widelands::analysis::{Assumptions, study};
use sametick_widelands::files::{AddOns, Catalog, Outcome};
use sametick_widelands::sim::SiteView;
use sametick_widelands::{Site, SiteSetup};
use serde_json::{Value, json};

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn on_disk(path: PathBuf) -> Arc<dyn Folder> {
    Arc::new(DiskFolder::open(path).unwrap())
}

fn enabled(game: &Value) -> impl Iterator<Item = &str> {
    game["enabled"].as_array().unwrap().iter().map(|name| name.as_str().unwrap())
}

#[track_caller]
fn assert_as_recorded(name: &str, add_ons: &AddOns, expected: &Value) {
    let check = add_ons.check().unwrap();
    let culprit = expected["culprit"].as_str().unwrap_or_default();
    assert!(check.message.as_deref().unwrap_or_default().contains(culprit), "{name}: {check:?}");
    let [found, expected] =
        [serde_json::to_value(check).unwrap(), expected.clone()].map(|mut all| {
            let others = ["enabled", "message", "warnings", "culprit", "measured", "original"];
            all.as_object_mut().unwrap().retain(|key, _| !others.contains(&key.as_str()));
            all
        });
    assert_eq!(found, expected, "{name}");
}

#[test]
fn each_case_has_the_game_s_outcome() {
    let Some(inputs) = inputs("the recorded Widelands cases") else { return };
    let cases = read(&inputs.join("widelands/addons/cases.json"));
    let cases = cases.as_array().unwrap();
    assert!(!cases.is_empty());
    // The inputs have none of the game's images.
    for case in cases.iter().filter(|case| case["name"] != "site-missing-image") {
        let mut add_ons = AddOns::new().with_game_data(on_disk(inputs.join("widelands")));
        for name in enabled(case) {
            let mut folder = MemoryFolder::new(name);
            for (path, text) in case["files"].as_object().unwrap() {
                if let Some(inner) = path.strip_prefix(&format!("{name}/")) {
                    folder.insert(inner, text.as_str().unwrap()).unwrap();
                }
            }
            add_ons = add_ons.with(Arc::new(folder));
        }
        assert_as_recorded(case["name"].as_str().unwrap(), &add_ons, &case["expected"]);
    }
}

#[test]
fn each_played_game_has_the_game_s_outcome_and_cycles() {
    let Some(inputs) = inputs("the recorded Widelands add-ons") else { return };
    let folder = inputs.join("widelands/addons");
    let mut cycles = 0;
    for path in files_below(&folder, &[".expected.json"]) {
        let game = read(&path);
        let base = AddOns::new().with_game_data(on_disk(inputs.join("widelands")));
        let add_ons = enabled(&game).fold(base, |all, name| all.with(on_disk(folder.join(name))));
        assert_as_recorded(path.to_str().unwrap(), &add_ons, &game);
        let Ok(catalog) = add_ons.catalog() else {
            assert_eq!(game["outcome"], "refused");
            continue;
        };
        for (name, measured) in game["measured"].as_object().unwrap() {
            let building = catalog.find(name).unwrap();
            let report = study(building, &Assumptions::default(), &mut Budget::default()).unwrap();
            let mut site =
                Site::new(building.kind.clone(), SiteSetup::staffed(&building.kind)).unwrap();
            site.keep_full(true);
            site.keep_flag_clear(true);
            site.advance(3_600_000, &mut Budget::default()).unwrap();
            let SiteView { consumed, produced, .. } = SiteView::of(&site);
            let hour = json!({"consumed": consumed, "produced": produced});
            assert_eq!(&json!({"cycle_ms": report.cycle_ms, "hour": hour}), measured, "{name}");
            cycles += 1;
        }
    }
    assert!(cycles > 0);
}

/// Copies the game's own files into an add-on that replaces each unit with itself.
#[test]
fn the_game_s_own_files_load_as_an_add_on_and_change_nothing() {
    let Some(inputs) = inputs("the game's own files as an add-on") else { return };
    let mut folder = MemoryFolder::new("same.wad");
    folder.insert("addon", crate::add_ons::MANIFEST).unwrap();
    let tops = ["tribes/buildings", "tribes/workers", "more/tribes/buildings"];
    for (top, path) in tops.iter().flat_map(|top| {
        files_below(&inputs.join("widelands").join(top), &[".lua"])
            .into_iter()
            .map(move |path| (top, path))
    }) {
        let inner =
            path.strip_prefix(inputs.join("widelands").join(top)).unwrap().to_str().unwrap();
        let mut text = fs::read_to_string(&path).unwrap();
        if inner.ends_with("register.lua") {
            text = format!(
                "local names = (function() {text} end)()
                 for name in pairs(names) do names[name] = {{ '__replace_if_exists' }} end
                 return names"
            );
        }
        folder.insert(&format!("units/{top}/{inner}"), text).unwrap();
    }
    let add_ons = AddOns::new().with(Arc::new(folder));
    let check = add_ons.check().unwrap();
    assert_eq!((check.outcome, check.message), (Outcome::Loads, None));
    assert_eq!(check.changes, Some(Default::default()));
    let catalog = add_ons.catalog().unwrap();
    assert!(catalog.schools().eq(Catalog::shipped().schools()));
    assert_eq!(catalog.soldier("barbarians"), Catalog::shipped().soldier("barbarians"));
}
