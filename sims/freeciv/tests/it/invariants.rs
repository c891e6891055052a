//! Section 10: its true invariants over generated rulesets, and its false ones by counter-example.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sametick_core::{Budget, Generator};
use sametick_freeciv::{
    Building, City, CityId, Effect, EffectType, EventKind, Facts, Passenger, PlayerId, Requirement,
    Rng, Ruleset, UnitId, UnitLoss, UnitType, World,
};

use crate::support::*;

const BUILDINGS: [&str; 3] = ["Barn", "Well", "Shrine"];
const UNITS: [&str; 3] = ["Peasant", "Saint", "King"];

fn requirement() -> impl Strategy<Value = Requirement> {
    let building = (select(&BUILDINGS[..]), select(&["City", "Player", "World"][..]));
    let positive = prop_oneof![
        building.prop_map(|(name, range)| Requirement::new("Building", name, range)),
        (1..12u8).prop_map(|size| Requirement::new("MinSize", &size.to_string(), "City")),
        Just(Requirement::new("Tech", "Fire", "Player")),
        Just(Requirement::new("Gov", "Elders", "Player")),
    ];
    (positive, any::<bool>())
        .prop_map(|(it, is_negated)| if is_negated { it.negated() } else { it })
}

prop_compose! {
    fn ruleset()(
        granary in (vec(1..40, 1..5), 0..12),
        illness in (any::<bool>(), 0..400, 1..6, 0..=500, 0..=500),
        settings in (1..300, 0..=100, 1..4),
        (nationality, food_wipe) in any::<(bool, bool)>(),
        base_cap in 1..20,
        effects in vec((select(EffectType::ALL), -60..130, vec(requirement(), 0..3)), 0..12),
    ) -> Ruleset {
        let mut facts = Facts::default();
        (facts.granary_food_ini, facts.granary_food_inc) = granary;
        let it = &mut facts.illness;
        (it.on, it.base_factor, it.min_size, it.trade_infection, it.pollution_factor) = illness;
        let it = &mut facts.settings;
        (it.foodbox, it.aqueductloss, it.rapturedelay) = settings;
        (facts.nationality, facts.food_wipe) = (nationality, food_wipe);
        facts.food_protected = vec!["Holy".to_owned()];
        facts.specialists = vec!["elvis".to_owned(), "taxman".to_owned()];
        facts.techs = vec!["Fire".to_owned()];
        facts.governments = vec!["Elders".to_owned()];
        facts.buildings = vec![
            Building::new("Barn", [Requirement::new("Building", "Well", "Player")]),
            Building::new("Well", [Requirement::new("Tech", "Fire", "Player")]),
            Building::new("Shrine", []),
        ];
        facts.units = vec![
            UnitType::new("Peasant", []),
            UnitType::new("Saint", ["Holy"]),
            UnitType::new("King", ["EvacuateFirst"]),
        ];
        for (kind, value, reqs) in effects.into_iter().chain([(EffectType::SizeAdj, base_cap, vec![])]) {
            facts.effects.entry(kind).or_default().push(Effect::new(value, reqs));
        }
        Ruleset::new(facts).unwrap()
    }
}

prop_compose! {
    fn city()(
        (size, food, surplus) in (1..16u8, 0..120, vec(-25..25, 1..4)),
        (celebrating, pollution) in (any::<bool>(), 0..60),
        foreign in vec(1..4u8, 0..4),
        specialists in vec(0..4u8, 0..3),
    ) -> City {
        let mut city = City::new(size, food, surplus);
        (city.celebrating, city.pollution, city.specialists) = (celebrating, pollution, specialists);
        city.foreign = (2..).map(PlayerId).zip(foreign).collect();
        city
    }
}

prop_compose! {
    fn world()(
        ruleset in ruleset(),
        seed in any::<u32>(),
        cities in vec(
            (city(), vec(select(&BUILDINGS[..]), 0..3), vec((select(&UNITS[..]), 0..2, 0..3), 0..3)),
            1..4,
        ),
    ) -> World {
        let mut world = World::new(ruleset.clone(), Rng::new(seed));
        world.player_mut(ME).government = ruleset.government("Elders").ok();
        world.player_mut(PlayerId(1)).techs.insert(ruleset.tech("Fire").unwrap());
        let ids: Vec<CityId> = (0..cities.len() as i32).map(CityId).collect();
        let mut unit_ids = 0..;
        for (&id, (city, buildings, units)) in ids.iter().zip(cities) {
            world.add_city(id, PlayerId(id.0 % 2), city).unwrap();
            build(&mut world, id, &buildings);
            world.set_partners(id, ids.iter().copied().filter(|&it| it != id).collect()).unwrap();
            let units = units.into_iter().map(|(kind, food, passengers)| {
                let mut unit = eater(&world, unit_ids.next().unwrap(), kind);
                unit.food = food;
                let ids = unit_ids.by_ref().take(passengers as usize);
                unit.cargo = ids.map(|id| Passenger::new(UnitId(id), unit.kind)).collect();
                unit
            });
            world.set_units(id, units.collect()).unwrap();
        }
        world
    }
}

/// One city's turn, with the states around it.
struct Played {
    before: City,
    after: Option<City>,
    granary: i32,
    events: Vec<EventKind>,
    draws: Vec<u64>,
    illness_is_on: bool,
}

impl Played {
    fn count(&self, is_it: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| is_it(event)).count()
    }

    fn was_struck(&self) -> bool {
        self.count(|it| matches!(it, EventKind::PlagueStruck { .. })) > 0
    }
}

fn twenty_turns(mut world: World) -> Vec<Played> {
    let mut all = Vec::new();
    for turn in 1..=20 {
        world.set_turn(turn);
        let cities: Vec<_> = world.cities().map(|(id, city)| (id, city.clone())).collect();
        for (id, before) in cities {
            world.rng_mut().ledger_mut().observe(100);
            let events = kinds(world.play_turn(id).unwrap().events);
            let after = world.city(id).ok().cloned();
            all.push(Played {
                granary: world.granary(after.as_ref().map_or(0, |city| city.size)),
                draws: world.rng().ledger().draws().iter().map(|draw| draw.bound).collect(),
                illness_is_on: world.ruleset().facts().illness.on,
                before,
                after,
                events,
            });
        }
    }
    all
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_stock_stays_within_the_box_and_the_size_moves_little(world in world()) {
        for turn in twenty_turns(world) {
            let (size, food) = turn.after.as_ref().map_or((0, 0), |city| (city.size, city.food));
            prop_assert!((0..=turn.granary).contains(&food));
            let change = i32::from(size) - i32::from(turn.before.size);
            let most = if turn.was_struck() { 0 } else { 1 };
            prop_assert!((-2..=most).contains(&change));
        }
    }

    #[test]
    fn a_turn_rolls_once_and_draws_otherwise_only_for_foreigners(world in world()) {
        for turn in twenty_turns(world) {
            let rolls = turn.draws.iter().filter(|&&bound| bound == 1000).count();
            prop_assert_eq!(rolls, usize::from(turn.illness_is_on));
            let losses = turn.count(|it| matches!(it, EventKind::CitizensRemoved { .. }));
            let allowed = if turn.before.foreign.is_empty() { 0 } else { losses };
            prop_assert!(turn.draws.len() - rolls <= allowed);
        }
    }

    #[test]
    fn hunger_takes_one_unit_or_one_citizen_at_most(world in world()) {
        for turn in twenty_turns(world) {
            let victims = turn.count(|it| {
                matches!(it, EventKind::UnitLost { reason: UnitLoss::Starved, .. } | EventKind::Famine { .. })
            });
            prop_assert!(victims <= 1);
        }
    }

    #[test]
    fn the_roll_never_destroys_a_city(mut world in world()) {
        // Without the second half, nothing but the plague takes citizens.
        for _ in 0..60 {
            world.start_turn(CityId(0)).unwrap();
            prop_assert!(world.city(CityId(0)).is_ok());
        }
    }

    #[test]
    fn the_citizens_removed_add_up_to_the_loss(mut world in world(), loss in 1..8u8) {
        let before = world.city(CityId(0)).unwrap().size;
        match &kinds(world.shrink(CityId(0), loss.into()).unwrap())[0] {
            EventKind::CitizensRemoved { specialists, workers, .. } => {
                prop_assert_eq!(specialists.iter().sum::<u8>() + workers, loss);
                prop_assert_eq!(world.city(CityId(0)).unwrap().size, before - loss);
            }
            other => prop_assert!(*other == EventKind::CityDestroyed && loss >= before),
        }
    }

    #[test]
    fn advancing_in_two_parts_equals_advancing_at_once(world in world(), a in 0..20u32, b in 0..20u32) {
        let advanced = |parts: &[u32]| {
            let (mut world, mut events) = (world.clone(), Vec::new());
            for &turns in parts {
                let observe = |turn, event| events.push((turn, event));
                world.advance(turns, &mut Budget::default(), observe).unwrap();
            }
            (world, events)
        };
        prop_assert_eq!(advanced(&[a, b]), advanced(&[a + b]));
    }

    /// Reading a world back rebuilds its index, so this also checks the index's upkeep.
    #[test]
    fn a_saved_world_comes_back_the_same(mut world in world()) {
        world.advance(15, &mut Budget::default(), |_, _| {}).unwrap();
        let saved = serde_json::to_string(&world).unwrap();
        prop_assert_eq!(serde_json::from_str::<World>(&saved).unwrap(), world);
    }
}

#[test]
fn false_that_food_is_conserved() {
    let mut world = town(shipped("classic"), 1, 19, 50);
    play(&mut world);
    assert_eq!(size_and_food(&world), (2, 0));

    let mut world = town(shipped("classic"), 3, 0, -1);
    build(&mut world, UR, &["Granary"]);
    play(&mut world);
    assert_eq!(size_and_food(&world), (2, 15));
}

#[test]
fn false_that_a_granary_leaves_the_box_half_full() {
    // Growth only caps the stock: half of the new box would be 50.
    let mut world = town(modded(|facts| facts.granary_food_ini = vec![10, 100]), 1, 9, 1);
    build(&mut world, UR, &["Granary"]);
    play(&mut world);
    assert_eq!(size_and_food(&world), (2, 10));

    // The saving is that of size 6, 34%, though the box is that of size 7.
    let mut world = town(shipped("civ2civ3"), 6, 29, 1);
    build(&mut world, UR, &["Granary"]);
    play(&mut world);
    assert_eq!(size_and_food(&world), (7, 10));
}

#[test]
fn false_that_the_stock_is_below_the_box_after_a_turn() {
    let mut world = town(shipped("classic"), 8, 89, 5);
    play(&mut world);
    assert_eq!(size_and_food(&world), (8, world.granary(8)));
    ur(&mut world).surplus = 0.into();
    build(&mut world, UR, &["Aqueduct"]);
    play(&mut world);
    assert_eq!(size_and_food(&world), (9, 0));
}

#[test]
fn false_that_a_negative_surplus_never_grows_a_city() {
    let mut world = town(shipped("classic"), 1, 25, -3);
    play(&mut world);
    assert_eq!(size_and_food(&world), (2, 0));
}

#[test]
fn false_that_lasting_hunger_shrinks_a_city() {
    let no_wipe = modded(|facts| facts.food_wipe = false);
    for (ruleset, first) in [(shipped("classic"), "Leader"), (no_wipe, "Settlers")] {
        let mut world = town(ruleset, 4, 0, -9);
        world.set_units(UR, vec![eater(&world, 1, first), eater(&world, 2, "Settlers")]).unwrap();
        world.advance(50, &mut Budget::default(), |_, _| {}).unwrap();
        assert_eq!((size_and_food(&world), world.units(UR).unwrap().len()), ((4, 0), 2));
    }
}

#[test]
fn false_that_the_size_never_exceeds_its_cap_or_that_grew_means_growth() {
    let mut world = town(shipped("classic"), 8, 0, 0);
    world.join(UR, 2, ME).unwrap();
    assert_eq!((size_and_food(&world).0, world.total(UR, EffectType::SizeAdj)), (10, Ok(8)));
    let events = kinds(world.resize(UR, 11, None).unwrap());
    assert!(matches!(
        events[..],
        [EventKind::NeedsBuilding { .. }, EventKind::Grew { size: 10, .. }]
    ));
}
