//! `sametick freeciv save`, and `grow` from a saved city.

use sametick_kit::testing::{Scratch, assert_has};
use serde_json::{Value, json};

use crate::support::*;

const GAME: &str = "sims/freeciv/scenarios/two-rivers.sav";

fn save(flags: &str) -> Value {
    freeciv(&format!("save {GAME} {flags} --json")).json()
}

fn column(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_players_cities_come_most_urgent_first_with_their_rules() {
    let answer = save("");
    let cities = &answer["cities"];
    assert_eq!(column(cities, "/name"), json!(["Lagash", "Eridu", "Uruk", "Ur"]));
    assert_eq!(
        column(cities, "/outlook/kind"),
        json!(["unit_lost", "no_surplus", "capped", "grew"])
    );
    // Stocks of 5, 12, 82 of 90 and 31 of 40, with surpluses of -2, 0, 2 and 2.
    assert_eq!(column(cities, "/outlook/turn"), json!([3, 1, 4, 5]));
    assert_eq!(column(cities, "/turns_to_grow"), json!([-3, null, 4, 5]));
    let text = freeciv(&format!("save {GAME}"));
    assert_has(
        text.exits(0),
        &["63  loses Settlers", "lifted by Aqueduct", "is guessed", "workers anew"],
    );
}

#[test]
fn all_cities_come_in_the_saves_order_and_another_players_on_request() {
    assert_eq!(column(&save("--all")["cities"], "/city"), json!([101, 104, 107, 110, 102]));
    assert_eq!(column(&save("--player egyptian")["cities"], "/name"), json!(["Thebes"]));
    assert_eq!(save("--city thebes")["player"], 1);
    freeciv(&format!("save {GAME} --player Egypt")).refuses(&["did you mean `Egyptian`"]);
    freeciv(&format!("save {GAME} --player 1 --city Ur")).refuses(&["no city `Ur`"]);
}

#[test]
fn disorder_is_guessed_unless_it_is_set() {
    let surpluses =
        |flags: &str| column(&save(&format!("--all {flags}"))["cities"], "/food/surplus");
    let thebes = save("--city Thebes")["cities"][0]["food"]["surplus"].take();
    assert_eq!(surpluses(""), json!([2, 2, -2, 0, thebes]));
    assert_eq!(surpluses("--no-disorder Eridu --disorder 101"), json!([0, 2, -2, 1, thebes]));
    assert_eq!(surpluses("--disorder all --no-disorder Uruk"), json!([0, 2, -2, 0, 0]));
    let set = save("--no-disorder all");
    assert_eq!(set["disorder_guessed"], json!([]));
    assert!(!set["notes"].to_string().contains("guessed"));
    freeciv(&format!("save {GAME} --disorder Ur --no-disorder 101")).refuses(&["both"]);
}

/// Each piece of advice for a city of an edited game, with its gain.
fn advice(edits: &[(&str, &str)], city: &str) -> Vec<(String, i64)> {
    let scratch = Scratch::new();
    let file = scratch.file("game.sav", two_rivers_with(edits));
    let answer = freeciv(&format!("save '{file}' --city {city} --json")).json();
    let each = answer["detail"]["advice"].as_array().unwrap().iter();
    each.map(|it| (it["what"].as_str().unwrap().to_owned(), it["gain"].as_i64().unwrap())).collect()
}

#[test]
fn each_kind_of_help_comes_with_its_figure() {
    let polluted = [("e01_0008=\"000000008", "e01_0008=\"000000009")];
    let entertainer = [("\"Ur\",3,5,3,0", "\"Ur\",3,5,4,1")];
    let cases: [(&[_], _, _, _); 9] = [
        (&[], "Lagash", "work Plains (8, 10) in place of Plains (7, 6)", 1),
        (&[], "Lagash", "make Ur the home of one Settlers", 1),
        (&[], "Lagash", "build Irrigation on Plains (7, 6)", 1),
        (&[], "Ur", "finish Granary", 0),
        (&[], "Uruk", "build Harbour", 1),
        (&[], "Uruk", "change to Monarchy", 3),
        (&[], "Eridu", "end the disorder", 1),
        (&polluted, "Lagash", "clear the Pollution from Desert (8, 8)", 1),
        (&entertainer, "Ur", "put a specialist on Grassland", 2),
    ];
    for (edits, city, what, gain) in cases {
        let all = advice(edits, city);
        assert!(all.iter().any(|it| it.0.starts_with(what) && it.1 == gain), "{what}: {all:?}");
    }
    // Under Despotism, the penalty takes back what irrigating Grassland would add.
    assert!(!advice(&[], "Ur").iter().any(|it| it.0.contains("Irrigation on Grassland")));
}

#[test]
fn advice_gives_what_the_changed_save_would() {
    let scratch = Scratch::new();
    let changed = two_rivers_with(&[("\"Despotism\"", "\"Monarchy\"")]);
    let file = scratch.file("game.sav", changed);
    let real = freeciv(&format!("save '{file}' --city Uruk --json")).json();
    let advised =
        save("--city Uruk")["detail"]["advice"].as_array().unwrap().last().unwrap().clone();
    assert_eq!(advised["surplus"], real["cities"][0]["food"]["surplus"]);
    assert_eq!(advised["outlook"][0], real["cities"][0]["outlook"]);
}

#[test]
fn a_tile_that_another_city_works_or_another_player_owns_is_not_advised() {
    let line = |name: &str| TWO_RIVERS.lines().find(|line| line.starts_with(name)).unwrap();
    for (row, claimant) in [("worked0010", "102"), ("owner0010", "1")] {
        let mut cells: Vec<_> = line(row).split(',').collect();
        cells[8] = claimant;
        let all = advice(&[(line(row), &cells.join(","))], "Lagash");
        assert!(!all.iter().any(|it| it.0.contains("(8, 10)")), "{all:?}");
    }
}

#[test]
fn grow_starts_from_a_saved_city_and_counts_its_surplus_as_things_change() {
    let plans = &freeciv(&format!(
        "grow {GAME} --city Uruk --turns 6 --json --compare '--building Harbour@3 --government Monarchy@5' \
         --compare '--building Aqueduct' --compare '--surplus 7' --compare --disorder"
    ))
    .json()["plans"];
    let surpluses = |plan: usize| column(&plans[plan]["turns"], "/surplus");
    assert_eq!(plans[0]["turns"][0]["food"], 82);
    assert_eq!(surpluses(0), json!([null, 2, 2, 2, 2, 2, 2]));
    assert_eq!(surpluses(1), json!([null, 2, 2, 3, 3, 6, 6]));
    // The ninth citizen eats 2, and the best tile that is left gives 1.
    assert_eq!(surpluses(2), json!([null, 2, 2, 2, 2, 1, 1]));
    assert_eq!(surpluses(3), json!([null, 7, 7, 7, 7, 7, 7]));
    assert_eq!(surpluses(4), json!([null, 0, 0, 0, 0, 0, 0]));

    let starving = freeciv(&format!("grow {GAME} --city Lagash --turns 5 --json")).json();
    // The Settlers starve, and then a citizen, who worked a tile with 1 food.
    assert_eq!(
        column(&starving["plans"][0]["turns"], "/surplus"),
        json!([null, -2, -2, -2, -1, 0])
    );
    assert_has(starving["note"].as_str().unwrap(), &["turn 60", "a guess", "an estimate"]);

    freeciv(&format!("grow {GAME}")).refuses(&["--city is required"]);
    freeciv("grow classic --city Ur --surplus 1").refuses(&["needs a saved game"]);
    freeciv(&format!("grow {GAME} --city Ur --terrain Hills")).refuses(&["gives the terrain"]);
}

#[test]
fn the_page_draws_each_topology_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    let (page, sheet) = (scratch.path("realm.html"), scratch.path("realm.csv"));
    for (topology, tiles, corners) in
        [("", 21, 4), ("ISO", 21, 4), ("HEX", 19, 6), ("ISO|HEX", 19, 6)]
    {
        let text = two_rivers_with(&[("ISO|HEX", topology), ("\"Ur\"", "\"=<b>Ur\"")]);
        let file = scratch.file("game.sav", text);
        freeciv(&format!("save '{file}' --html '{page}' --csv '{sheet}'")).exits(0);
        let page = scratch.read("realm.html");
        assert_has(&page, &["chart timeline", "=&lt;b&gt;Ur", "is guessed"]);
        assert!(!page.contains("<b>") && scratch.read("realm.csv").contains(",'=<b>Ur,"));
        let area =
            page.split("The work area of Uruk").nth(1).unwrap().split("</svg>").next().unwrap();
        let polygons: Vec<_> = area.split("points=\"").skip(1).collect();
        assert_eq!(polygons.len(), tiles);
        assert_eq!(polygons[0].split('"').next().unwrap().split(' ').count(), corners);
    }
}

#[test]
fn a_ruleset_that_is_not_built_in_is_asked_for() {
    let scratch = Scratch::new();
    let file = scratch.file("game.sav", two_rivers_with(&[("\"classic\"", "\"../mymod\"")]));
    freeciv(&format!("save '{file}' --game-data golden"))
        .refuses(&["unknown ruleset `../mymod`", "--game-data"]);
    freeciv(&format!("save '{file}' --ruleset classic")).exits(0);
    freeciv(&format!("save '{file}' --ruleset alien")).refuses(&["other rules", "--game-data"]);
}

#[test]
fn the_real_saves_are_answered_under_their_own_rulesets() {
    let Some(data) = inputs("Freeciv's saved games") else { return };
    let data = data.display();
    let kumbi = format!("save '{data}/saves/civ2civ3-t189.sav.zst' --city 'Kumbi Saleh' --json");
    let city = &freeciv(&kumbi).json()["cities"][0];
    assert_eq!((&city["food"]["surplus"], &city["turns_to_grow"]), (&json!(3), &json!(10)));
    let from_files = freeciv(&format!("{kumbi} --game-data '{data}'")).json();
    assert_eq!(&from_files["cities"][0], city);
    assert_has(
        &from_files["detail"]["advice"].to_string(),
        &["TerrainFlag:Sea:Adjacent (not checked)"],
    );

    let theirs = std::fs::read(format!("{data}/saves/pantry-t69.json")).unwrap();
    let theirs = &serde_json::from_slice::<Value>(&theirs).unwrap()["cities"];
    let unruly = theirs.as_array().unwrap().iter().filter(|city| city["disorder"] == true);
    let moods: String = unruly.map(|city| format!(" --disorder {}", city["city"])).collect();
    let flags = format!("--game-data '{data}' --all --json --no-disorder all{moods}");
    let ours = &freeciv(&format!("save '{data}/saves/pantry-t69.sav.gz' {flags}")).json()["cities"];
    for key in ["/city", "/food", "/turns_to_grow"] {
        assert_eq!(column(ours, key), column(theirs, key));
    }
}
