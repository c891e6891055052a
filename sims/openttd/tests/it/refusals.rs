//! Requests that the game could not make, and what the sims report beyond a trace's keys.

use sametick_core::{Options, Session, SimError, SimErrorKind, SimKind, Value, Wanted};
use sametick_openttd::*;
use serde_json::{Value as Json, json};

use crate::support::*;

fn start(sim: &str, setup: &Json) -> Result<Session, SimError> {
    SimKind::find(SIMS, sim).unwrap().start(&Value::of(setup)?, Options::default())
}

fn step(session: &mut Session, op: Json) -> Result<Json, SimError> {
    Ok(serde_json::to_value(session.step(0, &Value::of(&op)?, Wanted::All, 0)?.out).unwrap())
}

fn setup() -> Json {
    json!({
        "rng": {"seed": 1},
        "settings": {"feeder_share": 75},
        "inflation": {"interest": 2, "prices": 65536, "payment": 65536},
        "stations": [{"id": 7, "industries": [1]}, {"id": 3, "accepts": []}],
        "industries": [{"id": 1, "inputs": ["COAL"], "stock": [0], "multipliers": [[]]}],
        "vehicles": [{"id": 5, "owner": 2, "kind": "road", "units": 1,
                      "parts": [{"cargo": "COAL", "capacity": 20, "load_amount": 5}]}],
    })
}

#[test]
fn an_impossible_setup_is_refused_at_its_place() {
    for (pointer, value, words) in [
        (
            "/settings/feeder_share",
            json!(101),
            "setup.settings: `feeder_share` must be from 0 to 100",
        ),
        ("/inflation/payment", json!(1u32 << 31), "setup.inflation: `payment` must be from 0 to"),
        ("/stations/1/id", json!(7), "setup.stations[1]: station 7 exists already"),
        ("/stations/1/accepts", json!(["TOYS"]), "another climate: toyland"),
        ("/stations/0/industries", json!([2]), "setup.stations[0]: there is no industry 2"),
        ("/industries/0/stock", json!([]), "one per input: expected 1, found 0"),
        ("/industries/0/multipliers", json!([[256]]), "one per output: expected 0, found 1"),
        ("/industries/0/inputs", json!(vec!["COAL"; 17]), "`inputs` must be from 0 to 16"),
        ("/vehicles/0/parts", json!([]), "setup.vehicles[0]: the number of `parts`"),
        ("/vehicles/0/units", json!(0), "`units`"),
        ("/vehicles/0/parts/0/load_amount", json!(0), "`load_amount` must be from 1"),
        ("/vehicles/0/parts/0/cargo", json!("Iron Ore"), "four-character label"),
    ] {
        let mut setup = setup();
        *setup.pointer_mut(pointer).unwrap() = value;
        assert_says(start("openttd.network", &setup).unwrap_err(), words);
    }
}

#[test]
fn an_impossible_operation_is_refused_and_changes_nothing() {
    let mut session = start("openttd.network", &setup()).unwrap();
    let arrive = |tiles: Json, overhang| json!({"op": "arrive", "vehicle": 5, "station": 3, "tiles": tiles, "overhang": overhang});
    let produce = |amount, source| json!({"op": "produce", "station": 3, "cargo": "coal", "amount": amount, "source": source});
    let before = session.snapshot().unwrap();
    for (op, words) in [
        (json!({"op": "leave", "vehicle": 5}), "vehicle 5 is not at a station"),
        (json!({"op": "leave", "vehicle": 6}), "there is no vehicle 6"),
        (arrive(json!([]), 0), "`tiles`, one per part: expected 1, found 0"),
        (arrive(json!([[1, 1]]), 16), "only a train"),
        (produce(0, "town:1"), "from 1 to 65535, not 0"),
        (produce(1, "farm:1"), "in.source: expected `industry:N`"),
        (json!({"op": "reroute", "vehicle": 5, "part": 1}), "there is no part 1"),
        (json!({"op": "adjust_industry", "industry": 1, "stock": [-1]}), "from 0 to 65535, not -1"),
        (
            json!({"op": "adjust_industry", "industry": 1, "stock": [1], "output": [1]}),
            "expected 0",
        ),
        (json!({"op": "end_subsidy", "id": 0}), "there is no subsidy 0"),
        (json!({"op": "settings", "feeder_share": 5, "subsidy_multiplier": 4}), "from 0 to 3"),
    ] {
        assert_says(step(&mut session, op).unwrap_err(), words);
        assert_eq!(session.snapshot().unwrap(), before);
    }
    step(&mut session, arrive(json!([[1, 1]]), 0)).unwrap();
    assert_says(step(&mut session, arrive(json!([[1, 1]]), 0)).unwrap_err(), "still at a station");
    let endless = step(&mut session, json!({"op": "advance", "ticks": u32::MAX}));
    assert_eq!(endless.unwrap_err().kind(), SimErrorKind::OverBudget);
}

#[test]
fn the_packets_sim_refuses_what_the_game_never_asks() {
    let mut session = start("openttd.packets", &json!({"rng": {"seed": 1}})).unwrap();
    for _ in 0..2 {
        step(&mut session, json!({"op": "create", "packet": {"count": 40_000}})).unwrap();
    }
    step(&mut session, json!({"op": "limit", "packets": 2})).unwrap();
    for (op, words) in [
        (json!({"op": "split", "index": 0, "amount": 40_000}), "in.amount: the units to take"),
        (json!({"op": "reduce", "index": 0, "amount": 0}), "from 1 to 39999, not 0"),
        (json!({"op": "merge", "index": 0, "other": 1}), "not 80000"),
        (json!({"op": "merge", "index": 1, "other": 1}), "with itself"),
        (json!({"op": "store", "index": 2}), "in.index: there is no loose packet 2"),
        (json!({"op": "create", "packet": {"count": 1}}), "packet limit"),
    ] {
        assert_says(step(&mut session, op).unwrap_err(), words);
    }
}

/// A trace's `out` may leave keys out, so it cannot notice an extra entry.
#[test]
fn observed_maps_have_no_extra_entries() {
    let mut network = start("openttd.network", &setup()).unwrap();
    let subsidy =
        json!({"op": "subsidy", "id": 1, "cargo": "COAL", "from": "town:0", "to": "town:1"});
    assert_eq!(step(&mut network, subsidy).unwrap()["subsidies"], json!({"1": {"company": null}}));
    let part = json!({"transfer": 0, "deliver": 0, "keep": 0, "reserved": 0, "packets": []});
    let expected = json!({
        "events": [],
        "money": {"2": 0},
        "vehicles": {"5": {"station": null, "bill": null, "profit": 0, "parts": [part]}},
        "stations": {"3": {"COAL": []}, "7": {"COAL": []}},
        "industries": {"1": {"stock": [0], "output": []}},
        "subsidies": {},
        "prices": 65536,
        "payment": 65536,
    });
    assert_eq!(step(&mut network, json!({"op": "end_subsidy", "id": 1})).unwrap(), expected);

    let mut income =
        start("openttd.income", &json!({"rng": {"seed": 1}, "climate": "arctic"})).unwrap();
    let out = step(&mut income, json!({"op": "inflate", "year": 1900, "months": 1})).unwrap();
    assert_eq!(out["rates"].as_object().unwrap().len(), 11);
}

#[test]
fn giving_back_at_the_packet_limit_after_lost_acceptance_is_not_guessed() {
    let mut line = Line::new();
    line.mine(MINE, 20);
    line.fetch(FIRST, (MINE, 0));
    line.mine(PLANT, 20);
    line.stop(FIRST, (PLANT, 50), Unload::Accepted, Load::Full);
    line.run(1);
    line.set_acceptance(PLANT, Vec::new(), Vec::new()).unwrap();
    line.set_packet_limit(2);
    assert!(matches!(line.advance(20, &mut Budget::default()), Err(RuleError::OutOfScope(_))));
}

#[test]
fn a_truncation_past_the_budget_changes_nothing() {
    let (mut pile, mut rng) = (Pile::default(), Rng::new(1));
    pile.store(packet(65_535, 1000));
    let before = (pile.clone(), rng.clone());
    let result = pile.truncate(Units(1), &mut rng, &mut Budget::new(10));
    assert!(matches!(result, Err(RuleError::OverBudget(_))));
    assert_eq!((pile, rng), before);
}

#[test]
fn a_saved_network_that_the_rules_could_not_reach_is_refused() {
    let mut line = Line::new();
    line.mine(MINE, 20);
    line.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Full);
    line.run(1);
    for (pointer, value, words) in [
        ("/stations/0/queue", json!([9]), "a queue holds a vehicle that is not there"),
        ("/stations/0/queue", json!([0, 0]), "a queue holds a vehicle that is not there"),
        ("/stations/0/queue", json!([]), "in no queue"),
        ("/stations/1/spec/id", json!(9), "out of order"),
        ("/vehicles/0/stop/arrival/tiles", json!([]), "one per part"),
        ("/vehicles/0/parts/0/sections/keep", json!(u32::MAX), "sections do not fit"),
        ("/vehicles/0/parts/0/spec/capacity", json!(19), "sections do not fit"),
        ("/world/climate", json!("toyland"), "unknown cargo `COAL`"),
        ("/world/inflation/2", json!(u32::MAX), "`payment` must be"),
    ] {
        let mut state = serde_json::to_value(&*line).unwrap();
        *state.pointer_mut(pointer).unwrap() = value;
        assert_says(serde_json::from_value::<Network>(state).unwrap_err(), words);
    }
}
