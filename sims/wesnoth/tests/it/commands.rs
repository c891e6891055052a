//! `sametick wesnoth ...`, as a user runs it.

use sametick_kit::testing::{Run, Scratch, assert_has, check_questions, command};
use sametick_wesnoth::GAME;
use serde_json::json;

use crate::support::{close, percent};

const SAVE: &str = "sims/wesnoth/scenarios/skirmish.save";
const ADDON: &str = "golden/wesnoth/Moths";

fn run(line: &str) -> Run {
    command(&GAME, line.split_whitespace())
}

#[test]
fn every_question_has_its_help_example_and_outputs() {
    check_questions(&GAME);
}

#[test]
fn fight_shows_hidden_deaths_and_where_the_game_is_wrong() {
    let bat = run("fight elvish-fighter vampire-bat");
    assert_has(bat.exits(0), &["no death for Vampire Bat, who dies 2.56%", "correctly"]);
    let berserk = run("fight dwarvish-ulfserker orcish-grunt --outcomes");
    assert_has(
        berserk.exits(0),
        &["77.2514%", "the game says     76.9568%", "stops a berserk", "left out"],
    );
    let bout = &run("fight dwarvish-ulfserker orcish-grunt --json").json()["duel"]["bouts"][0];
    assert_eq!(percent(bout["attacker"]["odds"]["dies"].as_f64().unwrap()), "77.2514");
    assert_eq!(bout["departures"], json!(["berserk_cut"]));
}

#[test]
fn each_detail_of_a_unit_reaches_the_fight() {
    let cases = [
        ("spearman orcish-grunt", "spear 7x3 at 60% against sword 9x2 at 60%"),
        ("Spearman,Strong orcish-grunt --time day", "spear 10x3 at 60% against sword 7x2"),
        ("spearman orcish-grunt --time -25", "spear 5x3 at 60% against sword 11x2"),
        ("spearman,leader=3 orcish-grunt,on=mountains", "spear 10x3 at 40%"),
        (
            "spearman,slowed,diverted orcish-grunt --terrain Hh^Fp",
            "spear 4x3 at 30% against sword 9x2 at 50%",
        ),
        ("spearman,illuminated orcish-grunt", "spear 9x3 at 60% against sword 9x2"),
        ("thief,backstab orcish-grunt", "dagger 8x3"),
        ("spearman,weapon=ranged mage", "javelin 6x1 at 60% against missile 7x3 at 70%"),
        ("orcish-grunt dwarvish-fighter,weapon=hammer", "against hammer"),
        ("walking-corpse,variation=bat,hp=3,xp=2 mage --experience 50", "3/15  2/12"),
        ("spearman orcish-grunt --reduced", "no notice of reduced randomness"),
        ("spearman,xp=30 orcish-grunt --experience 70", "Spearman needs only 29 xp"),
        ("yeti,slowed yeti,slowed", "only samples"),
        ("spearman,xp=41 orcish-grunt", "taken to choose Swordsman"),
    ];
    for (line, words) in cases {
        let printed = run(&format!("fight {line}")).exits(0).replace(" (firststrike)", "");
        assert_has(&printed, &[words]);
    }
}

#[test]
fn several_attackers_get_an_order() {
    let elves = run("fight elvish-fighter elvish-fighter,xp=30 elvish-shaman orcish-grunt");
    assert_has(
        elves.exits(0),
        &["16.7290%", "13.4856", "21.6000", "Leave the kill to Elvish Fighter #2"],
    );
    assert_has(run("fight lieutenant thief troll").exits(0), &["add `leader=2`", "add `backstab`"]);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let cases = [
        ("fight spearmen mage", "`Spearman`"),
        ("fight spearman", "a defender"),
        ("fight spearman,stronk mage", "`strong`"),
        ("fight spearman,hp=99 mage", "from 1 to 36"),
        ("fight spearman,hp=x mage", "whole number"),
        ("fight spearman,hp=3,hp=4 mage", "twice"),
        ("fight spearman,on=forrest mage", "`forest`"),
        ("fight goblin-spearman,weapon=spear mage", "weapon=0"),
        ("fight spearman mage,weapon=missile", "cannot answer"),
        ("fight boat mage", "no weapon"),
        ("fight spearman mage --time noon", "--time"),
        ("fight mage mage mage mage mage mage mage troll", "six"),
        ("matrix", "two factions"),
        ("matrix rebbels", "`Rebels`"),
        ("units --addon golden", "_main.cfg"),
        ("units --game-data golden", "core/units.cfg"),
        ("save Cargo.lock", "Cargo.lock:"),
        ("save sims/wesnoth/scenarios/skirmish.save --side 7", "side 7"),
    ];
    for (line, words) in cases {
        run(line).refuses(&[words]);
    }
}

#[test]
fn save_ranks_the_attacks() {
    let answer = run(&format!("save {SAVE} --json")).json();
    let merit = |attack: &serde_json::Value| {
        let dies = |role: &str| attack["bout"][role]["odds"]["dies"].as_f64().unwrap();
        dies("defender") - dies("attacker")
    };
    let attacks = answer["attacks"].as_array().unwrap();
    assert!(attacks.is_sorted_by(|first, second| merit(first) >= merit(second) - 1e-9));
    assert_eq!(attacks.len(), answer["predictions"].as_object().unwrap().len());
    assert_eq!(
        (&answer["light"], &attacks[0]["attacker"]),
        (&json!(-25), &json!("Elvish Fighter-1"))
    );
    let orcs = run(&format!("save {SAVE} --side 2 --csv -"));
    assert!(orcs.exits(0).lines().skip(1).all(|row| row.starts_with("2,")));
}

#[test]
fn matrix_gives_damage_for_gold() {
    let answer = run("matrix orcish-grunt elvish-shaman --time dawn --json").json();
    // Two strikes of 9 at 60% for 12 gold, answered by two of 3.
    let cell = &answer["sides"][0]["attacks"][0][0];
    assert!(close(cell["dealt_per_gold"].as_f64().unwrap(), 10.8 / 12.0));
    assert!(close(cell["taken_per_gold"].as_f64().unwrap(), 3.6 / 12.0));
    assert!(close(cell["gold"].as_f64().unwrap(), 10.8 * 15.0 / 26.0 - 3.6 * 12.0 / 38.0));
    assert_eq!(run("matrix rebels undead --csv -").exits(0).lines().count(), 1 + 2 * 7 * 7);
}

#[test]
fn matrix_shows_what_an_edit_changed() {
    let line = format!("matrix Moths Rebels --addon {ADDON} --before {ADDON}-before");
    assert_has(
        run(&line).exits(0),
        &["Moth: wing damage: 3 to 4", "Moth Queen: new", "changed 9 of 42"],
    );
    let same = run(&format!("matrix --addon {ADDON} --before {ADDON}"));
    assert_has(same.exits(0), &["changed 0 of 9"]);
}

#[test]
fn an_add_ons_names_stay_text_in_pages_and_spreadsheets() {
    let scratch = Scratch::new();
    let attack = "[attack]\nname=\"<b>\"\nrange=melee\ndamage=3\nnumber=2\n[/attack]";
    scratch.file(
        "x/_main.cfg",
        format!("[units]\n[unit_type]\nid=\"=<script>\"\n{attack}\n[/unit_type]\n[/units]"),
    );
    let addon = format!("--addon {}", scratch.path("x"));
    for question in ["units", "matrix", "fight =<script> mage"] {
        let page = run(&format!("{question} {addon} --html -"));
        assert!(
            page.exits(0).contains("&lt;script&gt;")
                && !page.stdout.contains("<script>")
                && !page.stdout.contains("<b>")
        );
    }
    assert_has(run(&format!("matrix {addon} --csv -")).exits(0), &["'=<script>"]);
}
