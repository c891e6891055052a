//! `sametick freeciv ruleset` and `grow`.

use sametick_freeciv::GAME;
use sametick_kit::testing::{Scratch, assert_has, check_questions, check_recordings, root};
use serde_json::{Value, json};

use crate::support::{freeciv, inputs, mod_files, trace};

const ORCHARD: &str = "golden/freeciv/data/orchard";

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

#[test]
fn every_question_answers_its_example() {
    check_questions(&GAME);
}

fn shipped_facts(name: &str) -> Value {
    let all = std::fs::read(root().join("sims/freeciv/data/freeciv-rulesets.json")).unwrap();
    serde_json::from_slice::<Value>(&all).unwrap()[name].take()
}

/// A copy of the ruleset Orchard with each file edited, and its folder as a quoted word.
fn edited_orchard(scratch: &Scratch, edit: impl Fn(String) -> String) -> String {
    for file in std::fs::read_dir(root().join(ORCHARD)).unwrap().map(Result::unwrap) {
        let text = edit(std::fs::read_to_string(file.path()).unwrap());
        scratch.file(&format!("orchard/{}", file.file_name().display()), text);
    }
    format!("'{}'", scratch.path("orchard"))
}

#[test]
fn the_real_folders_give_the_facts_that_the_server_had() {
    let Some(data) = inputs("Freeciv's own rulesets") else { return };
    let load = |name| freeciv(&format!("ruleset '{}/{name}' --json", data.display()));
    for name in ["classic", "civ2civ3", "alien", "sandbox"] {
        let run = load(name);
        assert_eq!((run.json(), run.stderr.as_str()), (shipped_facts(name), ""), "{name}");
    }
    let folded = |facts: &Value| facts.to_string().to_lowercase().parse::<Value>().unwrap();
    let mods = [
        ("workshop", "shuffle-workshop"),
        ("defaults", "shuffle-defaults"),
        ("extremes", "overflow"),
    ];
    for (name, recording) in mods {
        assert_eq!(
            folded(&load(name).json()),
            folded(&trace(recording).next().unwrap()["setup"]["ruleset"]),
            "{name}"
        );
    }
}

#[test]
fn a_ruleset_is_a_shipped_name_a_folder_or_a_name_in_a_data_folder() {
    assert_eq!(freeciv("ruleset Civ2Civ3 --json").json(), shipped_facts("civ2civ3"));
    let by_path = freeciv(&format!("ruleset {ORCHARD}/ --json"));
    assert_eq!(by_path.json()["granary_food_ini"], json!([12, 16, 24]));
    assert_has(&by_path.stderr, &["water.ruleset:19", "Extra:River:Adjacent"]);
    assert_eq!(
        freeciv("ruleset orchard --game-data golden/freeciv/data --json").json(),
        by_path.json()
    );
    assert_eq!(freeciv(&format!("ruleset {ORCHARD}/../orchard/. --json")).json(), by_path.json());
    freeciv("ruleset clasic").refuses(&["no such folder", "did you mean `classic`"]);
    freeciv(&format!("ruleset {ORCHARD}/game.ruleset")).refuses(&["not a folder"]);
    freeciv("ruleset golden").refuses(&["no game.ruleset"]);
    freeciv("ruleset classic --game-data nowhere").refuses(&["nowhere: no such folder"]);
}

#[test]
fn files_as_editors_save_them_give_the_same_facts_or_the_cause() {
    let scratch = Scratch::new();
    let after = |edit: fn(String) -> String| {
        freeciv(&format!("ruleset {} --json", edited_orchard(&scratch, edit)))
    };
    let clean = after(|text| text).json();
    assert_eq!(after(|text| text.replace('\n', "\r\n")).json(), clean);
    assert_eq!(after(|text| text.replace('\n', " \n\n")).json(), clean);
    after(|text| format!("\u{feff}{text}")).refuses(&["game.ruleset:1", "byte order mark"]);
    after(|text| text.replace('\n', "\r")).refuses(&["game.ruleset", "carriage returns"]);
    after(|text| text.replace("3.2", "3.1")).refuses(&["game.ruleset:2", "+Freeciv-3.1-ruleset"]);
    after(|text| text.replace("orchard/water", "default/ai"))
        .refuses(&["effects.ruleset:19", "--game-data"]);
    let cut = after(|text| text.replace("water.ruleset\"\n", "water.ruleset\""));
    assert_has(&cut.stderr, &["effects.ruleset:19", "ignores this last line"]);
}

#[test]
fn two_rulesets_are_compared() {
    let compared = freeciv("ruleset classic --compare alien --json").json();
    assert_eq!(
        compared["differences"][0],
        json!({"fact": "foodbox", "first": "100", "second": "150"})
    );
    assert_eq!(compared["rulesets"][1]["overview"]["sizes"][1]["granary"], 45);
    assert_has(freeciv("ruleset civ2 --compare CIV2").exits(0), &["agree"]);
}

#[test]
fn plans_grow_in_the_turns_that_the_server_recorded() {
    let recorded: Vec<_> = trace("what-if-granary").collect();
    let events = recorded.iter().filter_map(|step| step["out"]["events"].as_array()).flatten();
    let changes: Vec<_> = events.filter(|event| event["event"] == "city_size_change").collect();
    let grown = freeciv(
        "grow classic --surplus 2,3,4,5,6,7,8,9,9,9,9,9,9,4,-11 --turns 150 --json \
         --building Granary --building Aqueduct --compare '--without aqueduct' \
         --compare '--without Granary --building \"Sewer System\"'",
    )
    .json();
    for (plan, city) in [129, 128, 130].into_iter().enumerate() {
        let rows = grown["plans"][plan]["turns"].as_array().unwrap();
        let ours = rows.windows(2).filter(|pair| pair[0]["size"] != pair[1]["size"]);
        let theirs = changes.iter().filter(|event| event["city"] == city);
        let theirs: Vec<_> = theirs.map(|event| &event["turn"]).collect();
        assert!(theirs.len() > 6);
        assert_eq!(ours.map(|pair| &pair[1]["turn"]).collect::<Vec<_>>(), theirs);
        assert_eq!(grown["plans"][plan]["distribution"], Value::Null);
    }
    assert_has(grown["note"].as_str().unwrap(), &["surplus is your input"]);
}

#[test]
fn plague_brings_a_distribution_that_the_seed_decides() {
    let with_seed = |seed| {
        let words = format!(
            "grow civ2civ3 --size 8 --surplus 1 --turns 30 --seeds 50 --seed {seed} --json"
        );
        freeciv(&words).json()["plans"][0]["distribution"].take()
    };
    let first = with_seed(1);
    assert_eq!(first["seeds"], 50);
    assert!(first["final_sizes"].as_object().unwrap().len() > 1);
    assert_eq!(first, with_seed(1));
    assert_ne!(first, with_seed(2));
}

#[test]
fn every_flag_of_the_city_reaches_the_rules() {
    let reached =
        |flags: &str| freeciv(&format!("grow {flags} --json")).json()["plans"][0]["reached"].take();
    let cases = [
        ("classic --surplus 5 --until 3 --elsewhere Pyramids", json!(4 + 5)),
        ("classic --surplus 5 --until 3 --abroad Pyramids", json!(4 + 6)),
        ("classic --surplus 5 --until 3 --override growth_food=50 --food 15", json!(1 + 3)),
        ("classic --surplus 5 --until 2 --foodbox 200", json!(8)),
        (
            "classic --surplus 1 --until 4 --celebrating --government republic --rapturedelay 2",
            json!(6),
        ),
        ("classic --surplus -1 --size 2 --until 1 --unit Settlers --unit Warriors:0", json!(2)),
        ("alien --surplus 99 --until 3 --nation Adventurers", json!(2)),
        (
            "alien --surplus 99 --until 4 --building 'Basic Infrastructure' --terrain-flag Radiating",
            json!(null),
        ),
        (
            "alien --surplus 99 --until 7 --building 'Basic Infrastructure' --tech 'Mental Powers'",
            json!(7),
        ),
    ];
    for (flags, turn) in cases {
        assert_eq!(reached(flags), turn, "{flags}");
    }
}

#[test]
fn what_cannot_be_judged_is_asked_for() {
    let well = format!("grow {ORCHARD} --surplus 4 --size 5 --turns 3 --seeds 9 --building Well");
    freeciv(&well).refuses(&["Health_Pct", "--assume \"Extra:River:Adjacent=false\""]);
    freeciv(&format!("{well} --assume extra:river:adjacent=TRUE")).exits(0);
    freeciv(&format!("{well} --assume Extra:Rivr:Adjacent=true")).refuses(&["did you mean"]);
    let warned = freeciv("grow alien --surplus 1 --nation Adventurer --json").json();
    assert_has(warned["warnings"][0].as_str().unwrap(), &["changes nothing", "`Adventurers`"]);
}

#[test]
fn unusable_plans_are_refused_with_their_cause() {
    let cases = [
        ("", "--surplus"),
        ("--surplus 1,x", "whole numbers"),
        ("--surplus 1 --size 0", "--size"),
        ("--surplus 1 --building Granery", "did you mean `Granary`"),
        ("--surplus 1 --building Granary@soon", "after the `@`"),
        ("--surplus 1 --foodbox 0", "foodbox is 0, and must be from 1 to 10000"),
        ("--surplus 1 --turns 4000000000", "from 0 to 10000"),
        ("--surplus 1 --max-work 10", "--max-work raises"),
        ("--surplus 1 --compare Granary", "as in --compare '--building Granary'"),
        ("--surplus 1 --compare '--without Granary'", "`Granary`"),
        ("--surplus 1 --size 8 --compare '--ruleset civ2civ3' --seeds 1e9", "units of work"),
    ];
    for (flags, cause) in cases {
        freeciv(&format!("grow classic {flags}")).refuses(&[cause]);
    }
}

#[test]
fn a_users_names_stay_text_in_the_page_and_the_spreadsheet() {
    let scratch = Scratch::new();
    let folder = edited_orchard(&scratch, |text| text.replace("\"Cellar\"", "\"=<b>Cellar\""));
    let (page, sheet) = (scratch.path("city.html"), scratch.path("city.csv"));
    freeciv(&format!("grow {folder} --surplus 6 --turns 2 --building '=<b>Cellar' --html '{page}' --csv '{sheet}'"))
        .exits(0);
    let page = scratch.read("city.html");
    assert_has(&page, &["size against turn", "food against turn", "=&lt;b&gt;Cellar"]);
    assert!(!page.contains("<b>"));
    assert_eq!(
        scratch.read("city.csv").lines().nth(3).unwrap(),
        "plan 1,2,2,6,16,6,0,reaches size 2,the box of 12 is full; Growth_Food 40 (=<b>Cellar) keeps up to 6"
    );
}

#[test]
fn a_compared_plan_may_name_another_rulesets_folder() {
    for flag in [format!("--ruleset {ORCHARD}"), format!("--ruleset={ORCHARD}/")] {
        let plans =
            &freeciv(&format!("grow classic --surplus 4 --until 2 --compare '{flag}' --json"))
                .json()["plans"];
        assert_eq!((&plans[0]["reached"], &plans[1]["reached"]), (&json!(5), &json!(3)));
    }
    freeciv("grow classic --surplus 4 --compare '--ruleset nowhere'").refuses(&["no such folder"]);
    let nested = freeciv("ruleset data/orchard --game-data golden/freeciv --json").json();
    assert_eq!(nested["granary_food_ini"], json!([12, 16, 24]));
}

/// A ruleset whose health depends on 66 herbs, with plague above size 5.
fn herbs(scratch: &Scratch) -> String {
    let effect = |number| {
        format!(
            "[effect_{number}]\ntype = \"Health_Pct\"\n\
             reqs = {{ \"type\", \"name\", \"range\"\n\"Extra\", \"Herb{number}\", \"City\"\n}}\n"
        )
    };
    let effects =
        (0..66).map(effect).collect::<String>() + "[effect_cap]\ntype = \"Size_Adj\"\nvalue = 8\n";
    let game = "[illness]\nillness_on = TRUE\nillness_min_size = 5\n";
    for (path, text) in mod_files(&[("effects", &effects), ("game", game)]) {
        scratch.file(&path, [text.as_bytes(), b"; caf\xe9\n"].concat());
    }
    scratch.path("mod")
}

#[test]
fn assumptions_are_asked_for_together_and_only_where_they_matter() {
    let scratch = Scratch::new();
    let grow = format!("grow '{}' --surplus 5 --seeds 5 --turns 60", herbs(&scratch));
    let small = freeciv(&format!("{grow} --until 3 --json")).json();
    assert_eq!(small["plans"][0]["reached"], 10);
    assert_eq!(small["warnings"].as_array().unwrap().len(), 1);

    let words = ["66 conditions", "Extra:Herb0:City", "Extra:Herb65:City", "--assume-all false"];
    freeciv(&format!("{grow} --until 8")).refuses(&words);
    freeciv(&format!("{grow} --until 3 --compare '--size 7'")).refuses(&words);
    let chance = |flags: &str| {
        freeciv(&format!("{grow} --size 7 {flags} --json")).json()["plans"][0]["turns"][1]["plague_chance"].take()
    };
    assert_eq!(chance("--assume-all false"), 45);
    assert_eq!(chance("--assume-all TRUE"), 45 * 34 / 100);
    assert_eq!(chance("--assume-all false --assume Extra:Herb7:City=true"), 45 * 99 / 100);
}

#[test]
fn a_government_may_change_and_a_compared_plan_may_move_the_change() {
    let grown = freeciv(
        "grow classic --size 3 --surplus 1 --celebrating --until 4 --json --government Despotism \
         --government Republic@5 --compare '--government Republic@9' --compare '--without Republic'",
    )
    .json();
    let reached: Vec<_> =
        grown["plans"].as_array().unwrap().iter().map(|it| &it["reached"]).collect();
    assert_eq!(reached, [5, 9, 40]);
}

#[test]
fn the_terrain_gives_its_flags() {
    let reached = |terrain| {
        let flags = format!(
            "alien --surplus 99 --until 4 --building 'Basic Infrastructure' --terrain '{terrain}'"
        );
        freeciv(&format!("grow {flags} --json")).json()["plans"][0]["reached"].take()
    };
    assert_eq!([reached("Savannah"), reached("Radiating Rocks")], [json!(3), json!(null)]);
    freeciv("grow classic --surplus 1 --terrain Hill").refuses(&["did you mean `Hills`"]);
}

#[test]
fn the_mean_size_has_its_own_chart_only_where_plague_can_strike() {
    let scratch = Scratch::new();
    let page = scratch.path("plans.html");
    for (ruleset, is_random) in [("civ2civ3", true), ("classic", false)] {
        freeciv(&format!(
            "grow {ruleset} --size 8 --surplus 1 --turns 9 --seeds 5 --html '{page}'"
        ))
        .exits(0);
        assert_eq!(scratch.read("plans.html").contains("mean size against turn"), is_random);
    }
}

#[test]
fn where_plans_agree_each_shows_around_the_next() {
    let scratch = Scratch::new();
    let page = scratch.path("plans.html");
    let plans = "--compare '--building Temple' --compare '--building Granary@9'";
    freeciv(&format!("grow classic --surplus 5 --turns 30 {plans} --html '{page}'")).exits(0);
    let widths = [
        "var(--series-0);stroke-width:10",
        "var(--series-0);stroke-width:6",
        "var(--series-1);stroke-width:6",
    ];
    assert_has(&scratch.read("plans.html"), &widths);
}
