//! The game's own files, against the game's reading of them.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use sametick_core::DiskFolder;
use sametick_kit::testing::command;
use sametick_wesnoth::files::{Node, Preprocessor, UnitFiles};
use sametick_wesnoth::{Catalog, GAME};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn inputs() -> Option<PathBuf> {
    Some(sametick_kit::testing::inputs("Wesnoth's own files")?.join("wesnoth"))
}

fn expected(inputs: &Path, name: &str) -> Value {
    let file = inputs.join("expected").join(name).with_extension("json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn write_out(node: &Node, text: &mut String) {
    for (key, value) in node.keys() {
        let value = match value {
            "true" => "yes",
            "false" => "no",
            "-0" => "0",
            other => other,
        };
        writeln!(text, "{key}={value}").unwrap();
    }
    for (tag, child) in node.children() {
        writeln!(text, "[{tag}]").unwrap();
        write_out(child, text);
        writeln!(text, "[/{tag}]").unwrap();
    }
}

#[test]
fn every_core_type_parses_to_the_games_tree() {
    let Some(inputs) = inputs() else { return };
    let data = DiskFolder::open(inputs.join("data")).unwrap();
    let mut wml = Preprocessor::new();
    wml.define("NORMAL");
    wml.set_game_data(&data);
    wml.read(&data, "core/macros").unwrap();
    let tree = wml.read(&data, "core/units.cfg").unwrap();

    let mut digests = json!({});
    for node in tree.tagged("units").flat_map(|units| units.tagged("unit_type")) {
        let mut text = String::new();
        write_out(node, &mut text);
        digests[node.get("id").unwrap()] = json!(format!("{:x}", Sha256::digest(text))[..16]);
    }
    assert_eq!(digests, expected(&inputs, "core")["digests"]);
}

#[test]
fn the_core_files_give_the_built_in_types() {
    let Some(inputs) = inputs() else { return };
    let data = DiskFolder::open(inputs.join("data")).unwrap();
    let content = UnitFiles::new().game_data(&data).read().unwrap();
    assert_eq!(content.notes, [""; 0]);
    let core = Catalog::core();
    assert_eq!(content.catalog.types().count(), core.types().count());
    for (name, facts) in core.types() {
        assert_eq!(json!(content.catalog.get(name)), json!(facts), "{name}");
        let gaps = content.catalog.unit(name).unwrap().unmodelled();
        assert_eq!(gaps, core.unit(name).unwrap().unmodelled(), "{name}");
    }
}

#[test]
fn add_ons_give_the_games_types() {
    let Some(inputs) = inputs() else { return };
    let data = inputs.join("data");
    for name in ["Heir_To_The_Throne", "Liberty", "Sceptre_of_Fire"] {
        let addon = inputs.join("add-ons").join(name);
        let args = [
            "units",
            "--json",
            "--addon",
            addon.to_str().unwrap(),
            "--game-data",
            data.to_str().unwrap(),
        ];
        let answer = command(&GAME, args).json();
        assert_eq!(answer["types"], expected(&inputs, name)["types"], "{name}");
        if name == "Heir_To_The_Throne" {
            assert!(
                answer["unmodelled"]["Princess"].to_string().contains("firststrike:initiative")
            );
        }
    }
}

#[test]
fn the_save_gives_the_games_units_and_predictions() {
    let Some(inputs) = inputs() else { return };
    let save = inputs.join("saves/Den_of_Onis-turn-7.gz");
    let answer = command(&GAME, ["save", "--json", save.to_str().unwrap()]).json();
    let expected = expected(&inputs, "Den_of_Onis-turn-7");
    for key in ["turn", "light", "units", "predictions"] {
        assert_eq!(answer[key], expected[key], "{key}");
    }
    assert_eq!(answer["warnings"], json!([]));
}
