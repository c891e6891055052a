//! The true invariants of Erekir's spec section 11, and the agreement of the engines.

use proptest::prelude::*;
use sametick_mindustry::{Block, Kind, Rules, Tuning, Vectors, Workload, World};

use super::yards::{DUCTS, yards, yards_of};
use crate::engines::{compare, forced};
use crate::script::Action;
use crate::support::seeded;

fn check_bounds(world: &World) {
    for building in world.buildings() {
        let most = match building.kind() {
            Kind::Duct | Kind::DuctRouter | Kind::DuctGate => 1,
            Kind::DuctBridge => 4,
            Kind::StackRouter => 10,
            Kind::BeamDrill | Kind::BurstDrill => building.stats().item_capacity,
            _ => i32::MAX,
        };
        assert!(building.items().map(|(_, held)| held).sum::<i32>() <= most, "{building:?}");
        assert!(building.kind() != Kind::StackRouter || building.items().count() <= 1);
        assert!(building.heat().is_none_or(|heat| heat >= 0.0), "{building:?}");
        assert!(building.efficiency().is_none_or(|it| (0.0..=1.0).contains(&it)), "{building:?}");
    }
}

/// What the sources have handed out, less what is held or counted by voids.
fn unaccounted(world: &World) -> i64 {
    let sources = world.buildings().filter(|building| building.kind() == Kind::ItemSource);
    let given: u64 = sources.map(|source| source.meter().items_out).sum();
    let held: i32 = world.buildings().flat_map(|it| it.items()).map(|(_, held)| held).sum();
    let counted: u64 = world.voids().flat_map(|it| it.delivered_items()).map(|it| it.1).sum();
    given as i64 - i64::from(held) - counted as i64
}

#[test]
fn the_engines_agree_on_the_benchmark_world() {
    let mut world = Workload::Ducts.build(Rules::V8, 100).unwrap();
    compare(world.clone(), Tuning::default(), [3000, 1201].map(Action::Advance));
    world.advance(600);
    assert!(world.voids().all(|void| void.delivered_items().count() == 1));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_engines_agree_on_both_planets_blocks(yard in yards()) {
        compare(yard.world(), forced(Vectors::default(), false), yard.play);
    }

    #[test]
    fn contents_heat_and_efficiency_stay_within_bounds_across_snapshots(yard in yards()) {
        let (mut kept, mut restored) = (yard.world(), yard.world());
        for action in yard.play {
            restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
            action.perform(&mut kept);
            action.perform(&mut restored);
            check_bounds(&kept);
        }
        prop_assert_eq!(serde_json::to_string(&kept).unwrap(), serde_json::to_string(&restored).unwrap());
    }

    #[test]
    fn ducts_conserve_items_while_a_frame_is_no_longer_than_a_bridges_speed(
        mut yard in yards_of([&DUCTS[..], &[Block::ITEM_SOURCE, Block::ITEM_VOID, Block::REINFORCED_CONTAINER]].concat()),
    ) {
        yard.settings.delta = yard.settings.delta.min(Rules::V8.table()[Block::DUCT_BRIDGE].speed);
        let mut world = yard.world();
        for action in yard.play {
            if matches!(action, Action::Advance(_) | Action::Rotate(_) | Action::Shuffle(_)) {
                action.perform(&mut world);
                prop_assert_eq!(unaccounted(&world), 0);
            }
        }
    }

    #[test]
    fn the_seed_and_being_on_screen_change_only_the_draws(yard in yards()) {
        let mut other = yard.clone();
        (other.settings.seed, other.settings.visible) = (!yard.settings.seed, !yard.settings.visible);
        let [one, other] = [yard, other].map(|yard| {
            let mut world = yard.world();
            yard.play.iter().for_each(|action| action.perform(&mut world));
            serde_json::to_value(&world).unwrap()
        });
        prop_assert!(one["buildings"].is_array());
        prop_assert_eq!(&one["buildings"], &other["buildings"]);
    }
}
