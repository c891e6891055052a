//! Rules that no trace reaches, or that a trace's `out` would not notice.

use sametick_mindustry::Rules::V8;
use sametick_mindustry::{Block, Item, Liquid, Placement, Rules, World};

use crate::support::*;

#[test]
fn a_separators_seed_wraps() {
    let slag = Placement::new(Block::LIQUID_SOURCE, (0, 0)).configured(Liquid::SLAG);
    let world = with(empty(V8), [slag, Placement::new(Block::SEPARATOR, (1, 0))]);
    let mut state = serde_json::to_value(world).unwrap();
    state["buildings"][1]["body"]["Machine"]["seed"] = i32::MAX.into();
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
