//! Reading buildings from Lua files (spec section 12).

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::Index;
use sametick_widelands::SiteDefinition;
use sametick_widelands::files::{Catalog, FileError, FileErrorKind};
use tempfile::TempDir;

use crate::support::{assert_says, seeded};

pub(crate) const PRESS: &str = r#"push_textdomain("oil")
wl.Descriptions():new_productionsite_type {
   name = "greeks_press",
   descname = pgettext("building", "Press") .. ngettext("jar", "jars", 2) .. npgettext("a", "b", "c", 1),
   icon = path.dirname(__file__) .. #path.list_files("*.png"),
   spritesheets = { working = {} },
   working_positions = { greeks_presser = 2, greeks_Mule = 1 },
   inputs = { { name = "greeks_Mule", amount = 1 }, { name = "olive", amount = 12 / 2 } },
   programs = {
      work = {
         descname = _("pressing"),
         actions = { "consume=olive", "animate=working duration:9s", "callworker=pick" },
      },
   },
}
pop_textdomain()
"#;

const WORKERS: &str = r#"local d = wl.Descriptions()
d:new_ware_type { name = "olive" }
d:new_worker_type { name = "greeks_presser", experience = 4, becomes = "greeks_master" }
d:new_soldier_type { name = "greeks_master" }
d:new_carrier_type { name = "greeks_Mule", programs = { pick = { "walk=object", "createware=olive" } } }
"#;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, content) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), content).unwrap();
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

/// Loads a site's file in a data folder that also has its workers.
pub(crate) fn load(text: impl AsRef<[u8]>) -> Result<Catalog, FileError> {
    let site = "tribes/buildings/productionsites/hellenes/press/init.lua";
    let workers = ("tribes/workers/hellenes/all/init.lua", WORKERS.as_bytes());
    Catalog::load(Folder::with(&[(site, text.as_ref()), workers]).path(site))
}

#[test]
fn a_table_becomes_a_definition() {
    let catalog = load(PRESS).unwrap();
    let press = catalog.find("greeks_press").unwrap();
    let mut expected = (SiteDefinition::new("greeks_press").with_input("olive", 6))
        .with_worker_input("greeks_Mule", 1)
        .with_program("main", ["consume=olive", "animate=working duration:9s", "callworker=pick"])
        .with_promotion("greeks_presser", 4, "greeks_master");
    expected.positions = ["greeks_Mule", "greeks_presser", "greeks_presser"].map(Into::into).into();
    expected
        .worker_types
        .extend(["greeks_Mule", "greeks_master"].map(|w| (w.into(), Default::default())));
    assert_eq!(press.kind.definition(), &expected);
    assert_eq!((&*press.tribe, &*press.jobs["pick"].wares[0]), ("hellenes", "olive"));
    assert!(catalog.warnings().is_empty());
}

/// A definition as a file would have it, with the workers among the inputs listed first.
fn as_lua(site: &SiteDefinition) -> String {
    let inputs =
        site.inputs.iter().filter(|i| i.worker).chain(site.inputs.iter().filter(|i| !i.worker));
    let inputs: String =
        inputs.map(|i| format!("{{ name = {:?}, amount = {} }},", i.name, i.amount)).collect();
    let slots = site.positions.chunk_by(|a, b| a == b).rev();
    let slots: String = slots.map(|same| format!("{} = {},", same[0], same.len())).collect();
    let programs: String = (site.programs.iter())
        .map(|(name, lines)| format!("{name} = {{ actions = {{ '{}' }} }},", lines.join("', '")))
        .collect();
    let played = site.programs.values().flatten().filter_map(|line| line.strip_prefix("animate="));
    let animations: String =
        played.map(|words| format!("{} = {{}},", words.split(' ').next().unwrap())).collect();
    format!(
        "wl.Descriptions():new_productionsite_type {{ name = {:?}, inputs = {{ {inputs} }}, \
         working_positions = {{ {slots} }}, programs = {{ {programs} }}, \
         animations = {{ {animations} }} }}\n",
        site.name
    )
}

#[test]
fn every_shipped_definition_survives_being_written_as_lua() {
    let definitions = |catalog: &Catalog| -> Vec<SiteDefinition> {
        catalog.buildings().map(|building| building.kind.definition().clone()).collect()
    };
    let shipped = definitions(Catalog::shipped());
    let loaded = load(shipped.iter().map(as_lua).collect::<String>()).unwrap();
    assert!(definitions(&loaded) == shipped && loaded.warnings().is_empty());
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let utf16 = "\u{feff}".encode_utf16().chain(PRESS.encode_utf16()).flat_map(u16::to_le_bytes);
    let windows = format!("\u{feff}{}", PRESS.replace('\n', "\r\n")).into_bytes();
    let latin1 = [b"-- caf\xe9\n", PRESS.as_bytes()].concat();
    for bytes in [utf16.collect(), windows, latin1] {
        assert_eq!(load(bytes).unwrap(), load(PRESS).unwrap());
    }
}

#[test]
fn a_mistake_is_shown_in_its_place() {
    for (from, to, line, word, cause) in [
        ("duration:9s", "duration:9.5s", 12, "9.5s", "a duration"),
        ("animate=working", "animate=workin", 12, "workin", "did you mean `working`"),
        ("callworker=pick", "callworker=pic", 12, "pic", "did you mean `pick`"),
        ("\"consume=olive\"", "\"consume=\" .. \"fig\"", 2, "wl.", "`consume=fig`: unknown input"),
        ("12 / 2", "256", 2, "wl.", "`inputs[2].amount` must be a whole number from 1 to 255"),
        ("work =", "Work =", 2, "wl.", "lower-case"),
        ("_(\"pressing\")", "translate(1)", 11, "descname", "global 'translate'"),
        ("\"greeks_press\",", "\"greeks_press\"", 4, "descname", "'}' expected"),
    ] {
        let error = load(PRESS.replace(from, to)).unwrap_err();
        assert_says(&error, &[&format!("init.lua:{line}:"), cause]);
        assert_eq!(error.line(), Some(line));
        assert!(matches!(error.kind(), FileErrorKind::Script | FileErrorKind::Invalid));
        let place = error.place.unwrap();
        assert!(place.source[place.span].starts_with(word), "{to}");
    }
}

#[test]
fn include_finds_an_add_on_s_files_and_the_game_s() {
    let main = br#"include "addons/oil.wad/lib/a.lua" assert(__file__ == "addons/oil.wad/press/init.lua")"#;
    let folder = Folder::with(&[
        ("oil.wad/press/init.lua", main),
        ("oil.wad/lib/a.lua", br#"include(path.dirname(__file__) .. "b.lua")"#),
        ("oil.wad/lib/b.lua", br#"include "scripting/press.lua""#),
        ("game/scripting/press.lua", PRESS.as_bytes()),
    ]);
    let catalog = Catalog::load_with(folder.path("oil.wad"), folder.path("game")).unwrap();
    assert_says(catalog.warnings().join("\n"), &["unknown worker `greeks_Mule`"]);
    let error = Catalog::load(folder.path("oil.wad")).unwrap_err();
    assert_says(error, &["b.lua:1:", "cannot include `scripting/press.lua`"]);
}

#[test]
fn a_list_ends_at_its_first_nil() {
    let catalog = load(PRESS.replace("\"consume=olive\",", "\"consume=olive\", TYPO,")).unwrap();
    assert_eq!(catalog.find("greeks_press").unwrap().kind.definition().programs["main"].len(), 1);
    assert_says(&catalog.warnings()[0], &["ignores `programs.work.actions` after entry 1"]);
}

#[test]
fn other_files_of_a_data_folder_may_fail() {
    let folder = Folder::with(&[
        ("press/init.lua", PRESS.as_bytes()),
        ("olive/init.lua", b"wl.Descriptions():new_ware_type { name = 'olive' }"),
        ("map/init.lua", b"wl.Game():start()"),
    ]);
    let catalog = Catalog::load(folder.path("")).unwrap();
    assert_says(catalog.warnings().join("\n"), &["1 did not run", "method 'start'"]);
    assert_says(Catalog::load(folder.path("olive")).unwrap_err(), &["no production site"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_file_loads_or_is_named(at in any::<Index>(), cut in 0..12usize, patch in "[ -~é\n]{0,3}") {
        let start = at.index(PRESS.len());
        let rest = PRESS.get(start + cut..).unwrap_or_default();
        if let Err(error) = load([&PRESS[..start], &patch, rest].concat()) {
            prop_assert!(error.to_string().contains("init.lua"));
            prop_assert!(error.place.is_none_or(|place| place.source.get(place.span).is_some()));
        }
    }
}
