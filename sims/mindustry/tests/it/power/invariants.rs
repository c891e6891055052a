//! The true invariants of section 11, the two engines and snapshots, on random worlds.

use std::collections::BTreeSet;

use proptest::prelude::*;
use sametick_core::Generator;
use sametick_mindustry::{Building, Engine, Kind, Tile, Vectors, World};

use super::random::Player;
use crate::engines::{assert_same_bits, forced};
use crate::support::seeded;

const TURNS: usize = 8;

/// The spec's *connections*, worked out from what a caller can see.
fn connections(world: &World, building: &Building<'_>) -> Vec<Tile> {
    let only_consumes = |it: &Building<'_>| {
        it.stats().power_use.is_some()
            && it.stats().power_production.is_none()
            && !it.stats().conductive
    };
    let touching = building.neighbours().map(|at| world.building(at).unwrap());
    let conducting = touching
        .filter(|it| it.stats().is_wired() && !(only_consumes(it) && only_consumes(building)));
    conducting.map(|it| it.at()).chain(building.links()).collect()
}

fn check_networks(world: &World) {
    let networks = world.networks();
    let mut members: Vec<Tile> = networks.iter().flat_map(|it| it.members.clone()).collect();
    members.sort();
    let wired = world.buildings().filter(|it| it.stats().is_wired());
    assert_eq!(
        members,
        Vec::from_iter(wired.map(|it| it.at())),
        "each wired building is in one network"
    );
    for network in networks {
        let (mut part, mut pending) = (BTreeSet::new(), vec![network.members[0]]);
        while let Some(at) = pending.pop() {
            if part.insert(at) {
                pending.extend(connections(world, &world.building(at).unwrap()));
            }
        }
        assert_eq!(part, BTreeSet::from_iter(network.members));
    }
    for building in world.buildings() {
        assert!(
            building.links().all(|at| world
                .building(at)
                .unwrap()
                .links()
                .any(|back| back == building.at()))
        );
        assert!(
            building.kind() != Kind::Node || building.links().len() <= building.stats().max_nodes
        );
    }
}

fn check_numbers(world: &World) {
    for building in world.buildings() {
        assert!(building.power().is_none_or(|it| (0.0..=1.0).contains(&it)), "{building:?}");
        match building.kind() {
            Kind::Battery => assert!((0.0..=1.0).contains(&building.charge().unwrap())),
            Kind::MassDriver => {
                assert!(
                    building.items().map(|it| it.1).sum::<i32>()
                        <= 2 * building.stats().item_capacity
                );
            }
            _ => {}
        }
    }
    assert!(world.cores().is_none_or(|cores| cores.items().all(|it| it.1 <= cores.capacity())));
}

/// A building that worked in a tick was stocked for the step of the next.
fn check_equal_shares(world: &mut World) {
    let worked = world.buildings().filter(|it| it.power().is_some() && it.efficiency() > Some(0.0));
    let stocked: BTreeSet<Tile> = worked.map(|it| it.at()).collect();
    world.advance(1);
    for network in world.networks().iter().filter(|_| world.exploded().is_none()) {
        let members = network.members.iter().filter(|at| stocked.contains(at));
        let shares: Vec<_> = members.map(|&at| world.building(at).unwrap().power()).collect();
        assert!(shares.windows(2).all(|pair| pair[0] == pair[1]), "{shares:?}");
    }
}

/// Plays the same edits and ticks in two worlds. `advance` runs the second.
fn side_by_side(
    mut player: Player,
    [mut first, mut second]: [World; 2],
    advance: impl Fn(&mut World, u64),
    check: impl Fn(&mut World, &mut World),
) {
    for _ in 0..TURNS {
        let ticks = player.ticks();
        first.advance(ticks);
        advance(&mut second, ticks);
        check(&mut first, &mut second);
        player.clone().edit(&mut first);
        player.edit(&mut second);
    }
}

fn twice(seed: i64) -> (Player, [World; 2]) {
    let mut player = Player::new(seed);
    let world = player.world(1);
    (player, [world.clone(), world])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn networks_are_the_connected_parts_and_numbers_stay_in_range(seed: i64) {
        let mut player = Player::new(seed);
        player.stocks = false;
        let mut world = player.world(1);
        for _ in 0..TURNS {
            world.advance(player.ticks());
            check_equal_shares(&mut world);
            check_numbers(&world);
            (0..4).for_each(|_| player.edit(&mut world));
            check_networks(&world);
        }
    }

    #[test]
    fn ticks_add_up_and_a_snapshot_between_them_changes_nothing(seed: i64) {
        let (player, worlds) = twice(seed);
        let in_two_parts = |world: &mut World, ticks| {
            world.advance(ticks / 3);
            *world = serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap();
            world.advance(ticks - ticks / 3);
        };
        side_by_side(player, worlds, in_two_parts, |whole, parts| assert_same_bits(whole, parts, seed));
    }

    #[test]
    fn the_seed_changes_only_the_draws(seed: i64) {
        let mut player = Player::new(seed);
        let worlds = [player.clone().world(1), player.world(2)];
        side_by_side(player, worlds, World::advance, |first, second| {
            let mut reseeded = second.clone();
            *reseeded.rng_mut() = first.rng().clone();
            assert_same_bits(first, &reseeded, seed);
        });
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_engines_agree(seed: i64) {
        let (player, [mut plain, mut tuned]) = twice(seed);
        plain.set_engine(Engine::Plain);
        tuned.set_tuning(forced(Vectors::default(), false));
        for world in [&mut plain, &mut tuned] {
            world.rng_mut().ledger_mut().observe(usize::MAX);
        }
        side_by_side(player, [plain, tuned], World::advance, |plain, tuned| {
            assert!(plain.rng_mut().ledger_mut().take() == tuned.rng_mut().ledger_mut().take());
            assert_same_bits(plain, tuned, seed);
            for world in [plain, tuned] {
                world.rng_mut().ledger_mut().observe(usize::MAX);
            }
        });
    }
}

#[test]
fn the_random_worlds_get_to_work() {
    let mut seen = BTreeSet::new();
    for seed in 0..24 {
        let mut world = Player::new(seed).world(1);
        world.advance(400);
        let shot = |it: Building<'_>| it.kind() == Kind::MassDriver && it.meter().items_out > 0;
        let findings = [
            ("power", world.energy().made > 0.0),
            (
                "shortage",
                world.buildings().any(|it| it.power().is_some_and(|it| 0.0 < it && it < 1.0)),
            ),
            ("bolts", world.buildings().any(shot)),
            ("units", world.units().count() > 0),
            ("cores", world.cores().is_some_and(|cores| cores.received().count() > 0)),
        ];
        seen.extend(findings.into_iter().filter(|it| it.1).map(|it| it.0));
    }
    assert_eq!(Vec::from_iter(seen), ["bolts", "cores", "power", "shortage", "units"]);
}
