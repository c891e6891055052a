//! Well-formed but absurd input is run or refused, and never panics.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use sametick_core::{Options, SimKind, Value, Wanted, snapshot};
use sametick_openttd::analysis::{Game, Overrides};
use sametick_openttd::files::{read_config, read_route};
use sametick_openttd::{Budget, SIMS};
use serde_json::{Value as Json, json};

use crate::config::CHANGED;
use crate::routes::TWO_TRUCKS;
use crate::support::seeded;

const EXTREMES: [i64; 16] = [
    0,
    1,
    2,
    3,
    100,
    255,
    1024,
    32_767,
    32_768,
    65_535,
    -1,
    -32_768,
    0x7FFF_FFFF,
    0xFFFF_FFFF,
    i64::MAX,
    i64::MIN,
];

/// A sim, and its setup followed by operations that are valid in this order.
fn scripts() -> Vec<(&'static str, Json)> {
    let packet = json!({"count": 30, "age": 2, "share": 100, "origin": [5, 5], "travelled": [1, 1], "first_station": 1});
    let part = json!({"cargo": "COAL", "capacity": 20, "load_amount": 5, "age_period": 30, "age_counter": 9});
    let arrive = |station, unload, load| json!({"op": "arrive", "vehicle": 0, "station": station, "tiles": [[9 * station, 4], [9, 5]], "unload": unload, "load": load, "overhang": 0});
    let (advance, leave) =
        (json!({"op": "advance", "ticks": 130}), json!({"op": "leave", "vehicle": 0}));
    let income = json!([
        {"rng": {"seed": 1}, "climate": "temperate"},
        {"op": "set_cargo", "cargo": "COAL", "base_rate": 9, "grace": 9, "slow": 9},
        {"op": "start", "year": 2000, "interest": 200, "inflation": true},
        {"op": "inflate", "year": 2000, "months": 3},
        {"op": "income", "cargo": "COAL", "amount": 9, "distance": 9, "age": 9},
        {"op": "income", "cargo": "COAL", "amount": 9, "distance": 9, "age": 9, "callback": 9},
        {"op": "curve", "cargo": "COAL", "amount": 9, "distance": 9, "ages": [1, 9]},
    ]);
    let packets = json!([
        {"rng": {"state": [1, 2]}},
        {"op": "limit", "packets": 9},
        {"op": "create", "packet": packet},
        {"op": "create", "packet": packet},
        {"op": "split", "index": 0, "amount": 3},
        {"op": "reduce", "index": 1, "amount": 3},
        {"op": "merge", "index": 2, "other": 1},
        {"op": "store", "index": 0},
        {"op": "store", "index": 0},
        {"op": "truncate", "amount": 9},
        {"op": "random", "count": 2},
    ]);
    let network = json!([
        {
            "rng": {"seed": 1},
            "inflation": {"interest": 2, "prices": 70_000, "payment": 70_000},
            "stations": [{"id": 0, "airport": true}, {"id": 1}, {"id": 2, "accepts": ["COAL"], "industries": [1]}],
            "industries": [{"id": 1, "inputs": ["COAL"], "outputs": ["GOOD"], "multipliers": [[300]], "stock": [0], "output": [0]}],
            "vehicles": [{"id": 0, "kind": "train", "units": 3, "parts": [part, part]}],
        },
        {"op": "subsidy", "id": 0, "cargo": "COAL", "from": "town:1", "to": "industry:1", "company": 0},
        {"op": "settings", "feeder_share": 50, "subsidy_multiplier": 0},
        {"op": "place", "station": 0, "cargo": "COAL", "packet": packet},
        {"op": "produce", "station": 0, "cargo": "COAL", "amount": 30, "source": "town:1"},
        {"op": "truncate", "station": 0, "cargo": "COAL", "amount": 4},
        {"op": "inflate", "year": 2000, "months": 3},
        arrive(0, "accepted", "full"), advance, leave,
        {"op": "limit", "packets": 50},
        arrive(1, "transfer", "full_any"), {"op": "reroute", "vehicle": 0, "part": 1}, advance, leave,
        {"op": "settings", "gradual_loading": false},
        {"op": "adjust_industry", "industry": 1, "stock": [4], "output": [4]},
        arrive(2, "all", "available"), advance,
    ]);
    vec![("openttd.income", income), ("openttd.packets", packets), ("openttd.network", network)]
}

fn numbers(value: &mut Json) -> Vec<&mut Json> {
    match value {
        Json::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Json::Object(entries) => entries.values_mut().flat_map(numbers).collect(),
        Json::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

/// Plays a script to its end, and returns the number of lines that were refused.
fn play(sim: &str, script: &Json) -> usize {
    let mut options = Options::default();
    options.max_work = 300_000;
    let lines: Vec<_> =
        script.as_array().unwrap().iter().map(|it| Value::of(it).unwrap()).collect();
    let Ok(mut session) = SimKind::find(SIMS, sim).unwrap().start(&lines[0], options) else {
        return lines.len();
    };
    let refused =
        lines[1..].iter().filter(|op| session.step(0, op, Wanted::All, 0).is_err()).count();
    let saved = session.snapshot().unwrap();
    assert_eq!(snapshot::resume(SIMS, &saved, options).unwrap().snapshot().unwrap(), saved);
    refused
}

#[test]
fn the_scripts_are_valid_before_they_are_changed() {
    scripts().iter().for_each(|(sim, script)| assert_eq!(play(sim, script), 0, "{sim}"));
}

fn damaged(text: &'static str) -> impl Strategy<Value = String> {
    let pieces =
        ["", "\n", "\r", "[", "]", "=", "\"", "-", "0", "9999", "é", "\u{feff}", "\0", " ", "#"];
    prop::collection::vec((any::<Index>(), 0..4usize, select(pieces.to_vec())), 1..4).prop_map(
        move |edits| {
            let mut characters: Vec<char> = text.chars().collect();
            for (at, length, piece) in edits {
                let start = at.index(characters.len());
                characters.splice(start..(start + length).min(characters.len()), piece.chars());
            }
            characters.into_iter().collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn sims_run_or_refuse_extreme_numbers(
        (sim, mut script) in select(scripts()),
        changes in prop::collection::vec((any::<Index>(), select(&EXTREMES)), 1..10),
    ) {
        for (at, extreme) in changes {
            **at.get_mut(&mut numbers(&mut script)) = extreme.into();
        }
        play(sim, &script);
    }

    #[test]
    fn a_damaged_settings_file_still_gives_a_game_that_can_be_played(text in damaged(CHANGED)) {
        let game = read_config(&text).unwrap().game;
        prop_assert!((2..=4).contains(&game.interest) && game.year <= Game::LAST_YEAR);
        prop_assert!(game.settings.feeder_share <= 100 && game.settings.subsidy_multiplier <= 3);
    }

    #[test]
    fn a_damaged_route_is_refused_or_its_books_balance(text in damaged(TWO_TRUCKS)) {
        match read_route(&text, Game::default(), &Overrides::default()) {
            Err(error) => prop_assert!(error.place.span.end <= text.len()),
            Ok(route) => if let Ok(ledger) = route.ledger(&mut Budget::new(1_000_000)) {
                let profits: i64 = ledger.legs.iter().map(|leg| leg.profit.0).sum();
                prop_assert_eq!(profits, ledger.company.0 + ledger.unpaid.0);
            },
        }
    }
}
