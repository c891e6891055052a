//! Well-formed nonsense and damaged files are run or refused, and never panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sametick_core::{Budget, Options, Session, SimErrorKind, SimKind, Wanted};
use sametick_freeciv::analysis::{Forecaster, Horizon, Plan, overview};
use sametick_freeciv::files::load;
use sametick_freeciv::{Ruleset, SIMS};
use serde_json::{Value, json};

use crate::support::*;

fn start(sim: &str, setup: &Value) -> Session {
    let mut options = Options::default();
    options.max_work = 2_000_000;
    SimKind::find(SIMS, sim).unwrap().start(&setup.to_string().parse().unwrap(), options).unwrap()
}

/// Whatever the steps did, the state must still survive a snapshot.
fn run(mut session: Session, ops: &[Value]) {
    for op in ops {
        let stepped = session.step(0, &op.to_string().parse().unwrap(), Wanted::All, 10);
        if let Err(error) = stepped {
            assert_ne!(error.kind(), SimErrorKind::UnknownKey, "the test is wrong: {error}");
        }
    }
    let saved = session.snapshot().unwrap();
    assert_eq!(
        session.kind().resume(&saved, Options::default()).unwrap().snapshot().unwrap(),
        saved
    );
}

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![-3..30, select(&[i32::MIN, i32::MAX, 1 << 30, -1_000_000][..])]
}

fn byte() -> impl Strategy<Value = u8> {
    select(&[1, 1, 2, 9, 128, 254, 255][..])
}

fn city_fields() -> impl Strategy<Value = Value> {
    let numeric = select(&["food", "rapture", "last_plague", "surplus", "pollution"][..]);
    let effect = select(
        &["Growth_Food", "Shrink_Food", "Size_Adj", "Size_Unlimit", "Rapture_Grow", "Health_Pct"][..],
    );
    let field = prop_oneof![
        4 => (numeric, number()).prop_map(|(key, value)| (key, json!(value))),
        2 => byte().prop_map(|size| ("size", json!(size))),
        1 => Just(("celebrating", json!(true))),
        1 => (byte(), byte()).prop_map(|(a, b)| ("foreign", json!([[0, a], [7, b]]))),
        1 => vec(byte(), 0..2).prop_map(|counts| ("specialists", json!(counts))),
        1 => vec(0..3, 0..4).prop_map(|ids| ("partners", json!(ids))),
        2 => (effect, number()).prop_map(|(kind, total)| ("override", json!({ kind: total }))),
        2 => (0..3, byte(), any::<bool>()).prop_map(|(city, count, is_forced)| {
            let forced = json!({"action": "Join City", "city": city, "count": count, "nationality": 7});
            let cargo = json!([{"id": 1, "type": "Ox", "can_unload": false, "can_stay": true, "fits": true}]);
            let unit = json!({"id": 1, "type": "Ox", "food": 1, "forced": is_forced.then_some(forced), "cargo": cargo});
            ("units", json!([unit, unit]))
        }),
    ];
    vec(field, 0..5).prop_map(Value::from_iter)
}

fn city_op() -> impl Strategy<Value = Value> {
    let plain = select(&["turn", "turn", "turn_start", "turn_feed", "plague", "spoil", "look"][..]);
    let on_city = prop_oneof![
        5 => plain.prop_map(|op| json!({"op": op})),
        1 => number().prop_map(|by| json!({"op": "shrink", "by": by.unsigned_abs()})),
        1 => byte().prop_map(|size| json!({"op": "resize", "size": size, "nationality": 7})),
        1 => byte().prop_map(|count| json!({"op": "join", "count": count, "nationality": 7})),
    ];
    prop_oneof![
        12 => (on_city, 0..2, city_fields()).prop_map(|(mut op, city, with)| {
            (op["city"], op["with"]) = (json!(city), with);
            op
        }),
        1 => (0..3).prop_map(|city| json!({"op": "add_city", "city": city, "owner": 0})),
        1 => (0..3).prop_map(|city| json!({"op": "remove_city", "city": city})),
        1 => number().prop_map(|turn| json!({"op": "set_turn", "turn": turn})),
        1 => number().prop_map(|it| json!({"op": "set_settings", "rapturedelay": it, "aqueductloss": it})),
        1 => number().prop_map(|turns| json!({"op": "advance", "turns": turns.unsigned_abs()})),
        1 => number().prop_map(|it| json!({"op": "rand", "bound": it as u32, "count": it as u32})),
    ]
}

fn facts() -> impl Strategy<Value = Value> {
    (number(), number(), select(&[1, 100, 10_000][..])).prop_map(|(granary, value, foodbox)| {
        let effects = json!([{"value": value}, {"value": value}]);
        json!({
            "granary_food_ini": [granary.max(1)], "granary_food_inc": 1_000_000,
            "illness": {"on": true, "base_factor": foodbox * 100, "min_size": 1, "pollution_factor": 500},
            "settings": {"foodbox": foodbox, "aqueductloss": 37}, "nationality": true,
            "effects": {"Size_Adj": effects, "Growth_Food": effects, "Health_Pct": effects},
            "specialists": ["elvis"], "units": [{"name": "Ox"}],
        })
    })
}

fn worklist_op() -> impl Strategy<Value = Value> {
    let name = || select(&["a", "A", "b", ""][..]);
    let target =
        (select(&["unit", "building"][..]), name()).prop_map(|(kind, it)| json!({ kind: it }));
    let answer = (any::<[bool; 3]>(), proptest::option::of(name()), name()).prop_map(|(is, successor, kind)| {
        let unmet = json!([{"type": kind, "name": "", "range": ""}]);
        json!({"direct": is[0], "now": is[1], "later": is[2], "successor": successor, "unmet": unmet})
    });
    prop_oneof![
        vec(target, 0..6).prop_map(|worklist| json!({"op": "set", "worklist": worklist})),
        vec((name(), answer), 0..6).prop_map(|answers| {
            let answers = Value::from_iter(answers);
            json!({"op": "scan", "units": answers, "buildings": answers})
        }),
    ]
}

const PIECES: &[&str] = &[
    "\n",
    "\r",
    " ",
    "\"",
    "'",
    "$",
    "*",
    "\\",
    ",",
    "=",
    "{",
    "}",
    "[",
    "]",
    ";",
    "_(",
    ")",
    "-",
    ".",
    "é",
    "\u{feff}",
    "\0",
    "TRUE",
    "99999999999",
    "2000000000",
    "\n*include \"mod/game.ruleset\"\n",
];

fn damaged(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (at, removed, piece) in edits {
        let at = at.index(characters.len() + 1);
        characters.splice(at..(at + removed).min(characters.len()), piece.chars());
    }
    characters.into_iter().collect()
}

const GAME: &str = "[civstyle]\ngranary_food_ini = 20, 30\ngranary_food_inc = 5\n[illness]\nillness_on = TRUE\n\
                    [settings]\nset = { \"name\", \"value\"\n\"foodbox\", 90\n}\n";
const EFFECTS: &str = "[effect_a]\ntype = \"Size_Adj\"\nvalue = 9\nnote = _(\"a\\\nb\"), $c$, *mod/units.ruleset*\n\
                       reqs = { \"type\", \"name\", \"range\"\n\"MinSize\", 1, \"City\"\n}\n";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cities(facts in facts(), ops in vec(city_op(), 1..25)) {
        let cities = json!([{"city": 0, "owner": 0, "size": 9}, {"city": 1, "owner": 0, "size": 255}]);
        let setup = json!({"rng": {"seed": 0}, "ruleset": facts, "players": [{"player": 0}], "cities": cities});
        run(start("freeciv.city", &setup), &ops);
    }

    #[test]
    fn forecasts(facts in facts(), size in byte(), food in number(), surplus in vec(number(), 0..3)) {
        let ruleset: Ruleset = serde_json::from_value(facts).unwrap();
        let mut plan = Plan::new(size, food, surplus);
        (plan.units, plan.refund_upkeep, plan.pollution) = (vec![("Ox".to_owned(), 255)], true, food);
        let (forecaster, horizon) = (Forecaster::new(&ruleset, &plan).unwrap(), Horizon::turns(20));
        prop_assert!(forecaster.run(horizon, 0, &mut Budget::default()).unwrap().turns.len() <= 21);
        let spread = forecaster.spread(horizon, 0, 2, &mut Budget::default()).unwrap();
        prop_assert_eq!(spread.final_sizes.values().sum::<u32>(), 2);
    }

    #[test]
    fn worklists(ops in vec(worklist_op(), 1..10)) {
        run(start("freeciv.worklist", &json!({"production": {"unit": "a"}})), &ops);
    }

    #[test]
    fn section_files(pieces in vec(select(PIECES), 0..30), path in select(&["f", "f", "f", "", "/f", ".."][..])) {
        let text = format!("[s]\na = {}\n", pieces.concat());
        run(start("freeciv.secfile", &json!({})), &[json!({"op": "parse", "path": path, "files": {"f": text}})]);
    }

    #[test]
    fn rulesets(edits in vec((any::<Index>(), 0..4usize, select(PIECES)), 1..3), is_game in any::<bool>()) {
        let (game, effects) = match is_game {
            true => (damaged(GAME, &edits), EFFECTS.to_owned()),
            false => (GAME.to_owned(), damaged(EFFECTS, &edits)),
        };
        match load(&mod_files(&[("game", &game), ("effects", &effects)]), "mod") {
            Ok(loaded) => prop_assert!(overview(&loaded.ruleset, 255, &mut Budget::default()).is_ok()),
            Err(error) => prop_assert!(error.place.line > 0, "{}", error),
        }
    }
}
