//! Costs that can be counted without a clock.

use allocation_counter::measure;
use sametick_core::Budget;
use sametick_freeciv::files::load;
use sametick_freeciv::{City, CityId};

use crate::support::*;

#[test]
fn a_turn_in_which_nothing_happens_allocates_nothing() {
    // Illness is on, so the turn judges effects, visits a partner and rolls.
    let mut world = town(shipped("civ2civ3"), 7, 0, 1);
    build(&mut world, UR, &["Granary", "Aqueduct", "Sewer System", "Cure For Cancer"]);
    world.add_city(CityId(2), ME, City::new(1, 0, vec![1, 2])).unwrap();
    world.set_partners(UR, vec![CityId(2)]).unwrap();
    let quiet = measure(|| {
        assert!(world.play_turn(UR).unwrap().events.is_empty());
        world.advance(5, &mut Budget::default(), |_, event| panic!("{event:?}")).unwrap();
    });
    assert_eq!((quiet.count_total, world.rng().ledger().count()), (0, 11));

    ur(&mut world).food = 1000;
    assert!(measure(|| drop(world.play_turn(UR))).count_total > 0);
}

#[test]
fn loading_ten_times_as_much_allocates_about_ten_times_as_much() {
    let bytes = |items: usize| {
        let repeated = |item: fn(usize) -> String| (0..items).map(item).collect::<String>();
        let buildings =
            repeated(|n| format!("[building_{n}]\nname = \"B{n}\"\ngenus = \"Special\"\n"));
        let effects = repeated(|n| {
            let reqs =
                format!("{{ \"type\", \"name\", \"range\"\n\"Building\", \"B{n}\", \"City\"\n}}");
            format!("[effect_{n}]\ntype = \"Size_Adj\"\nreqs = {reqs}\n")
        });
        let all = mod_files(&[("buildings", &buildings), ("effects", &effects)]);
        measure(|| assert_eq!(load(&all, "mod").unwrap().ruleset.facts().buildings.len(), items))
            .bytes_total
    };
    // Tables double as they grow, so the ratio is not exactly ten.
    assert!(bytes(5000) < 15 * bytes(500));
}
