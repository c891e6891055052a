//! The true invariants of spec section 11, on random worlds.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sametick_mindustry::{Block, Item, Kind, Rules, Tile, World};

use crate::script::{Action, scripts, scripts_of};
use crate::support::seeded;

fn check_contents(world: &World) {
    for building in world.buildings() {
        if let Some(belt) = building.belt() {
            assert!(belt.entries().len() <= 3);
            assert!(belt.entries().iter().all(|entry| (0.0..=1.0).contains(&entry.y)));
            assert!(building.is_awake() || belt.entries().is_empty(), "{building:?} sleeps");
        }
        if matches!(building.kind(), Kind::Crafter | Kind::Storage) {
            assert!(building.items().all(|(_, held)| held <= building.stats().item_capacity));
        }
        if matches!(building.kind(), Kind::Crafter | Kind::Separator) {
            assert!((0.0..1.0).contains(&building.progress().unwrap()));
        }
    }
}

fn check_lists(world: &World) {
    let listed: BTreeSet<Tile> = world.update_order().map(|building| building.at()).collect();
    assert_eq!(listed.len(), world.update_order().len(), "a building is listed twice");
    for building in world.buildings() {
        let sleeps = matches!(building.kind(), Kind::Belt | Kind::Conduit) && !building.is_awake();
        assert_eq!(listed.contains(&building.at()), building.stats().updates && !sleeps);

        let mut neighbours: Vec<Tile> = building.neighbours().collect();
        neighbours.sort();
        let ring = building.footprint().ring().filter_map(|tile| world.building(tile));
        // Touching is mutual, so lists that equal the rings are symmetric and free of repeats.
        let touching: BTreeSet<Tile> = ring.map(|other| other.at()).collect();
        assert_eq!(neighbours, Vec::from_iter(touching));
    }
}

/// What the sources have handed out, less what is held, queued or counted by voids.
fn unaccounted(world: &World, item: Item) -> i64 {
    let mut balance = 0;
    for building in world.buildings() {
        if building.kind() == Kind::ItemSource && building.config() == item.into() {
            balance += building.meter().items_out as i64;
        }
        let held = building.items().map(|(it, count)| (it, i64::from(count)));
        let queued = building.queues().concat().into_iter().map(|(it, _)| (it, 1));
        let counted = building.delivered_items().map(|(it, total)| (it, total as i64));
        let all = held.chain(queued).chain(counted).filter(|&(it, _)| it == item);
        balance -= all.map(|(_, count)| count).sum::<i64>();
    }
    balance
}

fn carriers() -> Vec<Block> {
    let consumes_or_makes = |kind| {
        use Kind::*;
        matches!(kind, Crafter | Separator | Incinerator | Drill | Extractor | Overdrive)
    };
    Block::all().filter(|&block| !consumes_or_makes(Rules::V8.table()[block].kind)).collect()
}

fn without_draws(world: &World) -> serde_json::Value {
    let mut state = serde_json::to_value(world).unwrap();
    for key in ["rng", "visible"] {
        state.as_object_mut().unwrap().remove(key).unwrap();
    }
    state
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn contents_and_lists_stay_in_bounds(script in scripts()) {
        let mut world = script.world();
        for action in script.play {
            action.perform(&mut world);
            check_contents(&world);
            check_lists(&world);
        }
    }

    #[test]
    fn ticks_conserve_items(script in scripts_of(carriers())) {
        let mut world = script.world();
        for action in script.play.into_iter().filter(|it| !matches!(it, Action::Load(_))) {
            let balances = |world: &World| Vec::from_iter(Item::all().map(|it| unaccounted(world, it)));
            let before = balances(&world);
            action.perform(&mut world);
            if matches!(action, Action::Advance(_)) {
                prop_assert_eq!(balances(&world), before);
            }
        }
    }

    #[test]
    fn advancing_in_two_parts_equals_advancing_once(script in scripts(), a in 0..500u64, b in 0..500u64) {
        let (mut whole, mut parts) = (script.world(), script.world());
        whole.advance(a + b);
        parts.advance(a);
        parts.advance(b);
        prop_assert!(whole == parts);
    }

    #[test]
    fn the_seed_and_visibility_change_only_draws(script in scripts()) {
        let mut twin = script.clone();
        twin.settings.seed ^= 1;
        twin.settings.visible ^= true;
        let mut worlds = [script.world(), twin.world()];
        for action in script.play {
            worlds.iter_mut().for_each(|world| action.perform(world));
        }
        prop_assert!(without_draws(&worlds[0]) == without_draws(&worlds[1]));
    }

    #[test]
    fn a_world_that_is_saved_and_read_back_runs_on_alike(script in scripts()) {
        let mut world = script.world();
        let mut copy = world.clone();
        for action in script.play {
            copy = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
            action.perform(&mut world);
            action.perform(&mut copy);
        }
        prop_assert!(world == copy);
    }
}
