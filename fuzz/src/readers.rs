//! The readers of the games' own files. What a reader accepts goes on into the game's analysis.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::LazyLock;

use flate2::write::ZlibEncoder;
use sametick_core::Budget;
use sametick_darklands as darklands;
use sametick_freeciv as freeciv;
use sametick_mindustry as mindustry;
use sametick_nethack as nethack;
use sametick_openttd as openttd;
use sametick_widelands as widelands;

use crate::choices::Choices;

pub const TARGETS: &[(&str, crate::Target)] = &[
    ("schematic", schematic),
    ("action-lines", action_lines),
    ("section-file", section_file),
    ("settings", settings),
    ("route", route),
    ("rooms", rooms),
    ("darklands-files", darklands_files),
    ("darklands-toml", darklands_toml),
];

fn budget() -> Budget {
    Budget::new(crate::options().max_work)
}

/// The input is the inflated body, since mutating compressed bytes gets nowhere.
fn schematic(data: &[u8]) {
    use mindustry::analysis::{Plan, Rig};
    use mindustry::{Rules, files::Schematic};
    let _ = Schematic::from_bytes(data, Rules::V8);
    let _ = Schematic::from_pasted(&String::from_utf8_lossy(data), Rules::V8);
    let Some((&flags, body)) = data.split_first() else { return };
    let head = [&b"msch"[..], &[flags & 1]].concat();
    let mut file = ZlibEncoder::new(head, flate2::Compression::none());
    file.write_all(body).unwrap();
    let rules = if flags & 2 == 0 { Rules::V8 } else { Rules::V7 };
    let Ok(schematic) = Schematic::from_bytes(&file.finish().unwrap(), rules) else { return };
    let mut plan = Plan::default();
    plan.ticks = 120;
    let _ = Rig::new(&schematic, &plan, &mut budget()).map(|rig| rig.measure(&mut budget()));
}

/// The input's lines become `main` of a shipped mine.
fn action_lines(data: &[u8]) {
    use widelands::analysis::{Assumptions, study};
    use widelands::files::{Building, Catalog};
    let mine = Catalog::shipped().find("barbarians_coalmine_deeper").unwrap();
    let mut definition = mine.kind.definition().clone();
    let lines = String::from_utf8_lossy(data).lines().map(str::to_owned).collect();
    definition.programs.insert("main".to_owned(), lines);
    if let Ok(kind) = widelands::SiteType::new(definition) {
        let _ = study(&Building::new(kind), &Assumptions::default(), &mut budget());
    }
}

/// The input, after one byte of choice, replaces one file of a ruleset.
fn section_file(data: &[u8]) {
    static ORCHARD: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../golden/freeciv/data/orchard");
        let files = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
        let name = |file: &std::fs::DirEntry| format!("orchard/{}", file.file_name().display());
        files.map(|file| (name(&file), std::fs::read_to_string(file.path()).unwrap())).collect()
    });
    let Some((&which, text)) = data.split_first() else { return };
    let path = ORCHARD.keys().nth(usize::from(which) % ORCHARD.len()).unwrap();
    let mut files = ORCHARD.clone();
    files.insert(path.clone(), String::from_utf8_lossy(text).into_owned());
    let _ = freeciv::files::load(&files, "orchard");
}

fn settings(data: &[u8]) {
    let _ = openttd::files::read_config(&String::from_utf8_lossy(data));
}

fn route(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    if let Ok(route) = openttd::files::read_route(&text, Default::default(), &Default::default()) {
        let _ = (route.ledger(&mut budget()), route.compare_shares(&mut budget()));
    }
}

fn rooms(data: &[u8]) {
    use nethack::files::{rooms_from_drawing, rooms_from_list};
    let text = String::from_utf8_lossy(data);
    for rooms in [rooms_from_drawing(&text), rooms_from_list(&text)].into_iter().flatten() {
        if let Ok(level) = nethack::Level::new(&rooms, 5) {
            let mut stage = nethack::CorridorStage::new(nethack::Rng::new(data.len() as u64));
            stage.begin(level);
            stage.finish();
        }
    }
}

/// These files have fixed sizes, so the input is also read as patches to whole ones.
fn darklands_files(data: &[u8]) {
    use darklands::files::*;
    static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| write_map(&invented().maps[&600]).unwrap());
    let patched = |mut file: Vec<u8>, from: usize| {
        let choices = &mut Choices(data);
        while !choices.0.is_empty() {
            let at = from + choices.below(file.len() - from);
            file[at] = choices.byte();
        }
        file
    };
    for image in [data, &patched(IMAGE.clone(), 0)] {
        if let Ok(Ok(written)) = read_map(image).map(|map| write_map(&map)) {
            assert!(written == image, "a level image round-trips");
        }
    }
    if let Ok(groups) = read_groups(data) {
        assert!(write_groups(&groups).unwrap() == data, "a list of groups round-trips");
    }
    let enemies = vec![0; 71 * 204 + 82 * 24];
    let _ = (read_enemies(data), read_enemies(&patched(enemies, 0)));
    let _ = (read_weights(data), read_weights(&patched(vec![200; 9300], 0)));
    let _ = (read_arms(data), read_arms(&patched(vec![0; 0x18_7000], 0x18_6800)));
}

fn darklands_toml(data: &[u8]) {
    use darklands::analysis::{Battlefield, Duel};
    static TABLES: LazyLock<darklands::Tables> = LazyLock::new(darklands::files::invented);
    if let Ok(duel) = toml::from_slice::<Duel>(data) {
        let _ = (duel.odds(&TABLES), duel.exchange(&TABLES, 1, 20));
    }
    if let Ok(battlefield) = toml::from_slice::<Battlefield>(data) {
        let _ = battlefield.survey(None).map(|survey| survey.level_files());
    }
}
