//! Absurd input is run or refused, at once and without a panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sametick_core::{Options, Session, SimError, SimErrorKind, Wanted};
use sametick_mindustry::{Block, Budget, Item, Placement, Rules, SIMS, World};
use serde_json::{Value, json};

use crate::script::scripts;
use crate::support::*;

fn start(changes: Value, max_work: u64) -> Result<Session, SimError> {
    let mut setup = json!({"rng": {"seed": 1}, "width": 8, "height": 8, "delta": 1.0, "buildings": [
        {"block": "item-source", "x": 0, "y": 0, "config": "coal"},
        {"block": "conveyor", "x": 1, "y": 0},
    ]});
    setup.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let mut options = Options::default();
    options.max_work = max_work;
    SIMS[0].start(&setup.to_string().parse()?, options)
}

fn step(session: &mut Session, op: &Value) -> Result<(), SimError> {
    session.step(0, &op.to_string().parse()?, Wanted::All, 0).map(drop)
}

#[test]
fn a_refused_setup_names_its_place_and_cause() {
    let belt = json!({"block": "conveyor", "x": 1, "y": 1});
    for (changes, message) in [
        (json!({"width": 1 << 30}), "setup: `width` must be from 1 to 32768, and is 1073741824"),
        (json!({"delta": -1.0}), "setup: `delta` must be from 0.001 to 60, and is -1"),
        (json!({"delta": 1e30}), "setup: `delta` must be from 0.001 to 60, and is 1e30"),
        (json!({"stats": {"vault": {"speed": 2}}}), "setup: `vault` has no `speed`"),
        (json!({"buildings": [belt, belt]}), "setup.buildings[1]: the tile (1, 1) is taken by"),
        (
            json!({"buildings": [{"block": "conveyer", "x": 0, "y": 0}]}),
            "setup.buildings[0].block: unknown name `conveyer`; did you mean `conveyor`?",
        ),
        (
            json!({"buildings": [{"block": "sorter", "x": 0, "y": 0, "config": "cola"}]}),
            "setup.buildings[0].config: unknown item or liquid `cola`; did you mean `coal`?",
        ),
        (
            json!({"buildings": [{"block": "laser-drill", "x": 3, "y": 3}]}),
            "setup.buildings[0]: the v7 rules have no `laser-drill`",
        ),
    ] {
        let error = start(changes, Budget::DEFAULT_LIMIT).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_refused_operation_names_its_cause_and_changes_nothing() {
    let mut session = start(json!({}), Budget::DEFAULT_LIMIT).unwrap();
    let before = session.snapshot().unwrap();
    for (op, message) in [
        (json!({"op": "advance", "ticks": 1u64 << 60}), "in.ticks: this needs at least"),
        (json!({"op": "remove", "x": 5, "y": 5}), "no building stands at (5, 5)"),
        (json!({"op": "rotate", "x": 0, "y": 0, "by": 1}), "needs a belt, stack belt or conduit"),
        (json!({"op": "rotate", "x": 1, "y": 0, "by": 2}), "in.by: expected 1 or -1"),
        (json!({"op": "boost", "scale": 2, "duration": 9, "x": 0}), "give both `x` and `y`"),
        (json!({"op": "configure", "x": 0, "y": 0, "config": [1, 0]}), "configured with an item"),
        (json!({"op": "set_neighbours", "x": 0, "y": 0, "order": []}), "name each neighbour"),
        (json!({"op": "load_belt", "x": 1, "y": 0, "revision": 1, "record": "0g"}), "hex digits"),
        (
            json!({"op": "load_belt", "x": 1, "y": 0, "revision": 1, "record": "7fffffff"}),
            "counts 2147483647 entries",
        ),
        (json!({"op": "place_schematic", "base64": "hi", "x": 0, "y": 0}), "in.base64: not a"),
    ] {
        let error = step(&mut session, &op).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(session.snapshot().unwrap(), before);
    }
}

#[test]
fn the_default_budget_admits_100_000_buildings_for_20_000_ticks() {
    let walls = (0..1000).map(|at| Placement::new(Block::COPPER_WALL, (at % 50, at / 50)));
    let price = 100 * with(empty(Rules::V7), walls).work_of(20_000);
    assert!(price <= Budget::DEFAULT_LIMIT / 2);
}

#[test]
fn loops_inside_a_tick_are_paid_for() {
    // 6,000 frames in each tick: the source makes 10,000 offers.
    let mut session = start(json!({"delta": 60.0}), 1_000_000).unwrap();
    step(&mut session, &json!({"op": "boost", "scale": 100, "duration": 1e9})).unwrap();
    let error = step(&mut session, &json!({"op": "advance", "ticks": 1000})).unwrap_err();
    assert_eq!(error.kind(), SimErrorKind::OverBudget);
}

fn numbers() -> impl Strategy<Value = Value> {
    let extreme = json!([
        -1,
        60,
        100,
        32767,
        32768,
        1_000_000,
        i32::MAX,
        i32::MIN,
        u64::MAX,
        0.0,
        -0.0,
        0.001,
        0.0001,
        0.5,
        1e-40,
        1e9,
        3e38,
        -3e38
    ]);
    prop_oneof![3 => (0..4).prop_map(Value::from), 1 => select(extreme.as_array().unwrap().clone())]
}

fn operations() -> impl Strategy<Value = Value> {
    let item = select(Vec::from_iter(Item::all().map(Item::name)));
    let block = select(Vec::from_iter(Block::all().map(Block::name)));
    let coordinate = || prop_oneof![9 => (0..5).prop_map(Value::from), 1 => numbers()];
    (block, item, coordinate(), coordinate(), numbers(), numbers()).prop_flat_map(
        |(block, item, x, y, a, b)| {
            let configs = [json!(item), json!("slag"), json!([a, b]), json!(["tar", a]), json!(a)];
            let mut ops = vec![
                json!({"op": "advance", "ticks": a}),
                json!({"op": "advance", "ticks": 100}),
                json!({"op": "set_delta", "delta": a}),
                json!({"op": "place", "block": block, "x": x, "y": y}),
                json!({"op": "place", "block": block, "x": x, "y": y, "rot": a, "power": b}),
                json!({"op": "remove", "x": x, "y": y}),
                json!({"op": "rotate", "x": x, "y": y, "by": a}),
                json!({"op": "set_power", "power": a}),
                json!({"op": "boost", "scale": a, "duration": b}),
                json!({"op": "set_neighbours", "x": x, "y": y, "order": [[a, b], [b, a]]}),
                json!({"op": "insert", "x": x, "y": y, "item": item, "amount": a}),
                json!({"op": "take", "x": x, "y": y, "item": item, "amount": a}),
                json!({"op": "reload_belt", "x": x, "y": y}),
            ];
            ops.extend(configs.map(|it| json!({"op": "configure", "x": x, "y": y, "config": it})));
            select(ops)
        },
    )
}

/// Replaces the `index`th number in a JSON value.
fn replace_number(value: &mut Value, index: &mut usize, new: &Value) {
    match value {
        Value::Number(_) => {
            if *index == 0 {
                *value = new.clone();
            }
            *index = index.wrapping_sub(1);
        }
        Value::Array(all) => all.iter_mut().for_each(|it| replace_number(it, index, new)),
        Value::Object(all) => all.values_mut().for_each(|it| replace_number(it, index, new)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn absurd_input_is_run_or_refused_and_leaves_a_world_that_can_be_saved(
        block in select(Vec::from_iter(Block::all().map(Block::name))),
        stat in select(vec!["speed", "craft_time", "item_capacity", "liquid_capacity"]),
        (number, time) in (numbers(), numbers()),
        ops in vec(operations(), 0..80),
    ) {
        let absurd = json!({"rules": "v8", "time": time, "stats": {block: {stat: number}}});
        let mut session = start(absurd, 300_000).or(start(json!({"rules": "v8"}), 300_000)).unwrap();
        _ = step(&mut session, &json!({"op": "place", "block": block, "x": 2, "y": 0}));
        for op in &ops {
            session.renew_budget();
            let before = session.clone();
            if step(&mut session, op).is_err() {
                session = before;
            }
        }
        let snapshot = session.snapshot().unwrap();
        let resumed = SIMS[0].resume(&snapshot, Options::default()).unwrap();
        prop_assert_eq!(resumed.snapshot().unwrap(), snapshot);
    }

    #[test]
    fn a_damaged_world_is_refused_or_runs(script in scripts(), damage in vec((0..3000usize, numbers()), 8)) {
        let state = serde_json::to_value(after(100, script.world())).unwrap();
        for (mut index, number) in damage {
            let mut state = state.clone();
            replace_number(&mut state, &mut index, &number);
            if let Ok(mut world) = serde_json::from_value::<World>(state) {
                let time = world.time();
                if world.advance_within(100, &mut Budget::new(1_000_000)).is_ok() {
                    prop_assert!(world.time() >= time);
                }
            }
        }
    }
}
