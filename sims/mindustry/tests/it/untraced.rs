//! Rules that no trace reaches, or that a trace's `out` would not notice.

use sametick_core::Wanted;
use sametick_mindustry::Rules::V8;
use sametick_mindustry::{Block, Item, Liquid, Placement, Rules, SIMS, World};

use crate::support::*;

#[test]
fn a_separators_seed_wraps() {
    let slag = Placement::new(Block::LIQUID_SOURCE, (0, 0)).configured(Liquid::SLAG);
    let world = with(empty(V8), [slag, Placement::new(Block::SEPARATOR, (1, 0))]);
    let mut state = serde_json::to_value(world).unwrap();
    state["buildings"][1]["body"]["Machine"]["own"]["Separator"]["seed"] = i32::MAX.into();
    let world: World = serde_json::from_value(state).unwrap();
    assert_eq!(at(&after(40, world), (1, 0)).seed(), Some(i32::MIN));
}

#[test]
fn under_v8_an_unloader_empties_storage_before_a_crafter() {
    let left = |rules: Rules| {
        let mut world = drawn(rules, &["B.UP.", "  O"]);
        world.set_power(None, 0.0).unwrap();
        world.insert((0, 1), Item::COAL, 5).unwrap();
        world.insert((3, 1), Item::COAL, 10).unwrap();
        world.advance(6);
        [(0, 1), (3, 1)].map(|tile| held(&world, tile, Item::COAL))
    };
    assert_eq!((left(Rules::V7), left(V8)), ([5, 9], [4, 10]));
}

#[test]
fn meters_account_for_every_update() {
    let world = after(2000, drawn(V8, &["K>P."]));
    let meter = at(&world, (2, 0)).meter();
    assert_eq!((meter.made, meter.items_out), (10.0, 0));
    assert_eq!(meter.work as u64 + meter.blocked + meter.lacking_items[0], 2000);
    assert!(meter.blocked > 1000 && meter.lacking_items[0] > 28);
    // Ten crafts and a full stock.
    assert_eq!(at(&world, (1, 0)).meter().items_out, 30);
}

#[test]
fn a_crafter_has_room_until_its_product_piles_up() {
    let start = drawn(V8, &["K>P."]);
    assert_eq!([(1, 0), (2, 0)].map(|tile| at(&start, tile).has_room()), [None, Some(true)]);
    assert_eq!(at(&after(2000, start), (2, 0)).has_room(), Some(false));
}

#[test]
fn a_world_that_the_first_release_wrote_as_json_is_read() {
    let stored = r#"{"rules":"v8","width":3,"height":1,"visible":false,"stats":{},"delta":1.0,
        "clock":7.0,"rng":RNG,"spare_ages":[],"order":[[1,0]],"buildings":[{"block":"conveyor",
        "at":[1,0],"rot":2,"boost":{"scale":1.0,"left":0.0},"items_out":4,"neighbours":[],"body":
        {"Belt":{"belt":{"entries":[{"item":"lead","x":0.0,"y":0.5}],"rear":0.5,"idle":0.0},
        "ticked":true}}}]}"#;
    let rng = serde_json::to_string(empty(V8).rng()).unwrap();
    let world: World = serde_json::from_str(&stored.replace("RNG", &rng)).unwrap();
    assert_eq!((world.rules(), world.time(), places(&world, (1, 0))), (V8, 7.0, vec![0.5]));
}

#[test]
fn pasting_warns_of_the_blocks_that_it_leaves_out() {
    let setup = r#"{"rng":{"seed":1},"width":20,"height":20,"delta":1.0}"#;
    let mut session = SIMS[0].start(&setup.parse().unwrap(), Default::default()).unwrap();
    // A conveyor, and a mass driver at (3, 1).
    let op = r#"{"op":"place_schematic","x":10,"y":0,"base64":"bXNjaAF4nGNgZWBmYGLgSM7PK0utzC9i4M5NLC7WTSnKLEstYmAASkEAI1AZIwMDAOkACAc="}"#;
    let outcome = session.step(0, &op.parse().unwrap(), Wanted::All, 0).unwrap();
    assert_eq!(
        outcome.warnings,
        ["left out mass-driver at (13, 1): this world's rules do not cover the block"]
    );
}
