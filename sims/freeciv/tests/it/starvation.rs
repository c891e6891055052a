//! The parts of sections 5.6 to 5.8 that no trace reaches, or could miss.

use sametick_freeciv::{
    City, CityId, EventKind, ForcedAction, Passenger, PlayerId, UnitId, UnitLoss, UnitType,
};

use crate::support::*;

#[test]
fn a_game_loss_passenger_is_rescued_first_but_cannot_flee() {
    let ruleset = modded(|facts| facts.units.push(UnitType::new("Heir", ["gameloss"])));
    let mut world = town(ruleset.clone(), 2, 0, -1);
    let mut carrier = eater(&world, 1, "Transport");
    (carrier.berths, carrier.refuge) = (1, true);
    let cargo = [(2, "Phalanx"), (3, "Heir"), (4, "Heir")];
    carrier.cargo =
        cargo.map(|(id, it)| Passenger::new(UnitId(id), ruleset.unit_type(it).unwrap())).into();
    world.set_units(UR, vec![carrier]).unwrap();
    let home = CityId(2);
    world.add_city(home, ME, City::new(1, 0, 0)).unwrap();
    world.set_units(home, vec![eater(&world, 3, "Heir"), eater(&world, 4, "Heir")]).unwrap();

    let mut events = play(&mut world);
    events.retain(|it| !matches!(it, EventKind::UnitLost { .. } | EventKind::UnitStarved));
    let [phalanx, first_heir, second_heir] = [2, 3, 4].map(UnitId);
    assert_eq!(
        events,
        [
            EventKind::CargoBoarded(second_heir),
            EventKind::CargoLost(phalanx),
            EventKind::CargoLost(first_heir)
        ]
    );
    assert_eq!(world.units(home).unwrap(), [eater(&world, 4, "Heir")]);
}

#[test]
fn a_forced_action_needs_no_food_wipe_but_yields_to_protection() {
    let first_event = |kind| {
        let mut world = town(modded(|facts| facts.food_wipe = false), 2, 0, -1);
        let mut unit = eater(&world, 1, kind);
        unit.forced = Some(ForcedAction::Other);
        world.set_units(UR, vec![unit]).unwrap();
        play(&mut world).remove(0)
    };
    assert!(matches!(first_event("Caravan"), EventKind::UnitLost { reason: UnitLoss::Used, .. }));
    assert!(matches!(first_event("Leader"), EventKind::UnitSpared { protected: true, .. }));
}

#[test]
fn only_foreigners_are_listed_and_only_where_citizens_have_nationalities() {
    for (ruleset, listed) in [("classic", &[(PlayerId(4), 2)][..]), ("civ2", &[])] {
        let mut world = town(shipped(ruleset), 1, 0, 0);
        for (count, nationality) in [(2, PlayerId(4)), (1, ME), (0, PlayerId(5))] {
            world.join(UR, count, nationality).unwrap();
        }
        assert_eq!(Vec::from_iter(ur(&mut world).foreign.clone()), listed);
    }
}
