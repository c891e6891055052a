//! Section 8.2, on small rulesets. The command's tests load the real ones.

use std::fs;

use sametick_freeciv::files::{FileErrorKind, Loaded, load, load_folder, load_output};
use sametick_freeciv::{Effect, EffectType, Facts, Requirement, UnitType};

use crate::support::*;

fn loaded(parts: &[(&str, &str)]) -> Loaded {
    load(&mod_files(parts), "mod").unwrap()
}

fn warned_lines(loaded: &Loaded) -> Vec<usize> {
    loaded.warnings.iter().map(|warning| warning.place.line).collect()
}

#[test]
fn empty_files_give_the_specs_defaults() {
    let expected = serde_json::json!({
        "granary_food_ini": [20], "granary_food_inc": 10,
        "illness": {"on": false, "base_factor": 25, "min_size": 3, "trade_infection": 50, "pollution_factor": 50},
        "settings": {"foodbox": 100, "aqueductloss": 0, "rapturedelay": 1},
        "nationality": false, "food_protected": [], "food_actions": [], "food_wipe": true,
        "effects": {"Growth_Food": [], "Shrink_Food": [], "Size_Adj": [], "Size_Unlimit": [], "Rapture_Grow": [], "Health_Pct": []},
        "specialists": [], "governments": [], "techs": [], "buildings": [], "units": [],
    });
    assert_eq!(serde_json::to_value(loaded(&[]).ruleset).unwrap(), expected);
}

#[test]
fn numbers_are_clamped_and_wrong_types_take_their_defaults_with_a_warning_each() {
    let game = "[civstyle]\ngranary_food_ini = 0, 35, -2, \"x\"\ngranary_food_inc = 2.5\n\
                [illness]\nillness_on = 1\nillness_min_size = 101\nillness_base_factor = -1\n";
    let loaded = loaded(&[("game", game)]);
    let facts = loaded.ruleset.facts();
    assert_eq!((&facts.granary_food_ini[..], facts.granary_food_inc), (&[20, 35, 35, 20][..], 10));
    assert_eq!(
        (facts.illness.on, facts.illness.min_size, facts.illness.base_factor),
        (false, 100, 0)
    );
    assert_eq!(warned_lines(&loaded), [4, 4, 4, 5, 7, 9, 8]);
}

#[test]
fn the_granary_list_may_have_24_entries() {
    let with = |entries: usize| {
        let game = format!("[civstyle]\ngranary_food_ini = {}\n", vec!["9"; entries].join(", "));
        load(&mod_files(&[("game", &game)]), "mod")
            .map(|it| it.ruleset.facts().granary_food_ini.len())
    };
    assert_eq!(with(24), Ok(24));
    assert_eq!(
        with(25).unwrap_err().to_string(),
        "mod/game.ruleset:4: `granary_food_ini` has more than 24 entries"
    );
}

#[test]
fn items_are_named_by_rule_name_or_without_their_qualifier() {
    let techs = "[advance_a]\nname = _(\"?tech:Iron: Cast\")\n[advance_b]\nname = \"B\"\nrule_name = \"Bee\"\n\
                 [control]\nname = \"not a tech\"\n[advance_c]\nname = \"?\"\n";
    let units = "[unit_a]\nname = \"Ox\"\nflags = \"b\", \"\", \"C\", \"A\", \"B\"\n";
    let cities = "[missing_unit_upkeep]\nfood_protected = \"a\"\n";
    let loaded = loaded(&[("techs", techs), ("units", units), ("cities", cities)]);
    assert_eq!(loaded.ruleset.facts().techs, ["Iron: Cast", "Bee", "?"]);
    assert_eq!(loaded.ruleset.facts().units[0].flags, ["A", "b", "C"]);
    assert_eq!(loaded.ruleset.facts().units, [UnitType::new("Ox", ["C", "b", "A"])]);
    assert!(loaded.warnings[0].message.contains("another letter case"));
}

#[test]
fn requirement_tables_are_read_and_what_cannot_be_judged_is_reported() {
    let effects = r#"[effect_a]
type = "size_adj"
multiplier = "Sprawl"
reqs = { "range", "type", "name", "present", "quiet"
  "city", "minsize", TRUE, FALSE, TRUE
  "Player", "Tech", "Potery"
  "Player", "Culture", 500
  "Player"
  "Player", "Tech", "after the gap"
}
[effect_b]
type = "Output_Bonus"
reqs = { "type"
  "Unread"
}
"#;
    let loaded = loaded(&[("effects", effects), ("techs", "[advance_a]\nname = \"Pottery\"\n")]);
    let reqs = [
        Requirement::new("MinSize", "1", "City").negated(),
        Requirement::new("Tech", "Potery", "Player"),
        Requirement::new("Culture", "500", "Player"),
    ];
    let mut expected = Effect::new(1, reqs);
    expected.multiplier = Some("Sprawl".to_owned());
    assert_eq!(loaded.ruleset.facts().effects_of(EffectType::SizeAdj), [expected]);
    assert_eq!(warned_lines(&loaded), [5, 8, 9]);
    assert!(loaded.warnings[1].message.ends_with("did you mean `Pottery`?"));
    let json = serde_json::to_string(loaded.ruleset.facts()).unwrap();
    assert_eq!(&serde_json::from_str::<Facts>(&json).unwrap(), loaded.ruleset.facts());
}

#[test]
fn an_incomplete_item_is_refused_at_its_line() {
    let cases = [
        ("effects", "[effect_a]\nvalue = 1\n", "3: `effect_a` has no `type`"),
        ("buildings", "[building_a]\nname = \"A\"\n", "3: `building_a` has no `genus`"),
        ("units", "[unit_a]\nname = 5\n", "4: `name` must be text in double quotes, not 5"),
        (
            "effects",
            "[effect_a]\ntype = \"Size_Adj\"\nreqs = { \"type\", \"name\"\n\"MinSize\", 3\n}\n",
            "6: `effect_a.reqs0` has no `range`",
        ),
    ];
    for (part, text, expected) in cases {
        let error = load(&mod_files(&[(part, text)]), "mod").unwrap_err();
        assert_eq!(error.to_string(), format!("mod/{part}.ruleset:{expected}"));
    }
}

#[test]
fn another_version_is_refused_by_name() {
    for (part, options) in
        [("game", "+Freeciv-3.1-ruleset"), ("units", "+Freeciv-3.2-ruleset-next")]
    {
        let mut all = mod_files(&[]);
        all.insert(format!("mod/{part}.ruleset"), format!("[datafile]\noptions = \"{options}\"\n"));
        let error = load(&all, "mod").unwrap_err();
        assert_eq!((error.kind, error.place.line), (FileErrorKind::Version, 2));
        assert!(error.cause.contains(options) && error.place.file.contains(part), "{error}");
    }
}

#[test]
fn another_version_is_named_before_whatever_else_it_fails_for() {
    let old = "[datafile]\noptions = \"+Freeciv-3.1-ruleset\"\n";
    for text in [
        format!("{old}about = *other/README*\n"),
        format!("*include \"gone\"\n{old}"),
        format!("{old}}}\n"),
    ] {
        let mut all = mod_files(&[]);
        all.insert("mod/game.ruleset".to_owned(), text);
        assert_eq!(load(&all, "mod").unwrap_err().kind(), FileErrorKind::Version);
    }
    let current = mod_files(&[("game", "about = *other/README*\n")]);
    assert_eq!(load(&current, "mod").unwrap_err().kind(), FileErrorKind::Missing);
}

#[test]
fn a_misspelt_effect_type_is_refused_and_an_unheard_one_is_warned_of() {
    let of_type = |kind: &str| {
        let effects = format!("[effect_a]\ntype = \"{kind}\"\n[effect_b]\ntype = \"{kind}\"\n");
        load(&mod_files(&[("effects", &effects)]), "mod")
    };
    for (slip, meant) in
        [("Growth_Fod", "Growth_Food"), ("make_contnet", "Make_Content"), ("Size Adj", "Size_Adj")]
    {
        let error = of_type(slip).unwrap_err();
        assert_eq!((error.kind(), error.line()), (FileErrorKind::Invalid, Some(4)));
        assert!(error.message().ends_with(&format!("did you mean `{meant}`?")), "{error}");
    }
    for unheard in ["User_Effect_3", "Something_Else"] {
        assert_eq!(warned_lines(&of_type(unheard).unwrap()), [4]);
    }
    assert_eq!(of_type("MAKE_CONTENT").unwrap().warnings, []);
}

#[test]
fn many_conditions_that_cannot_be_judged_make_one_warning() {
    let effect = |number: i32| {
        let reqs =
            format!("\"Extra\", \"Herb{}\", \"City\"\n\"Extra\", \"River\", \"Tile\"", number % 66);
        format!(
            "[effect_{number}]\ntype = \"Health_Pct\"\nreqs = {{ \"type\", \"name\", \"range\"\n{reqs}\n}}\n"
        )
    };
    let loaded = loaded(&[("effects", &(0..150).map(effect).collect::<String>())]);
    let [only] = &loaded.warnings[..] else { panic!("{:?}", loaded.warnings) };
    assert!(only.message.starts_with("Health_Pct needs 66 conditions"), "{only}");
    assert!(only.message.ends_with("`Extra:Herb3:City` and 62 more"), "{only}");
}

#[test]
fn output_takes_the_specs_defaults_and_refuses_names_that_lead_nowhere() {
    let with = |terrain: &str, parts: &[(&str, &str)]| {
        let mut all = mod_files(parts);
        all.insert("mod/terrain.ruleset".to_owned(), format!("{HEADER}{terrain}"));
        load_output(&all, "mod")
    };
    let bog = "[terrain_a]\nname = \"Bog\"\nclass = \"land\"\nmining_time = 1\nresources = \"\"\n";
    let game = "[civstyle]\nfood_cost = 10001\nmin_city_center_trade = -1\n";
    let policy = "[multiplier_a]\nname = \"Thrift\"\n";
    let loaded = with(bog, &[("game", game), ("governments", policy)]).unwrap();
    let facts = loaded.rules.facts();
    assert_eq!((facts.food_cost, facts.granularity, facts.celebrate_size), (10_000, 1, 3));
    assert_eq!((facts.centre_minimum, facts.multipliers[0].factor), ([0; 3], 100));
    let terrain = &facts.terrains[0];
    assert_eq!((terrain.class.as_str(), terrain.resources.len()), ("Land", 0));
    assert_eq!(terrain.alterations, ["CanMine"]);
    assert_eq!(loaded.warnings.len(), 2);

    let stray =
        with("[extra_a]\nname = \"Gold\"\n[resource_a]\nextra = \"Golf\"\n", &[]).unwrap_err();
    assert_eq!(
        stray.to_string(),
        "mod/terrain.ruleset:6: unknown extra `Golf`; did you mean `Gold`?"
    );
    let scaled = "[effect_a]\ntype = \"Output_Bonus\"\nmultiplier = \"Thrift\"\n";
    assert_eq!(with("", &[("effects", scaled)]).unwrap_err().line(), Some(5));
    assert_eq!(load_output(&mod_files(&[]), "mod").unwrap_err().kind(), FileErrorKind::Missing);
}

#[test]
fn each_file_name_is_tried_in_every_data_folder_before_the_next_name() {
    let scratch = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = scratch.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    for (path, text) in mod_files(&[]).iter().filter(|(path, _)| !path.contains("techs")) {
        write(&format!("own/{path}"), text);
    }
    let load = || load_folder(&scratch.path().join("own/mod"), &[scratch.path().join("game")]);
    write("game/empty", "");
    assert_eq!(load().unwrap_err().kind, FileErrorKind::Missing);
    for start in ["game/mod_", "own/mod_", "game/default/", "own/default/", "game/mod/", "own/mod/"]
    {
        write(
            &format!("{start}techs.ruleset"),
            &format!("{HEADER}[advance_a]\nname = \"{start}\"\n"),
        );
        assert_eq!(load().unwrap().ruleset.facts().techs, [start]);
    }
}
