//! The rules that no trace exercises (spec 14). Comments in the settings file are in `config`.

use sametick_openttd::*;

use crate::support::*;

#[test]
fn at_the_packet_limit_produce_creates_nothing_and_place_is_an_error() {
    let mut line = Line::new();
    line.mine(MINE, 5);
    line.set_packet_limit(1);
    // Even though it would have merged.
    assert_eq!(line.produce(MINE, coal(), Units(5), Some(COAL_MINE)), Ok(false));
    assert_eq!(line.place(MINE, coal(), packet(5, 0)), Err(RuleError::PacketLimit));
    assert_eq!(line.books().units, 5);
}

/// A train that has just loaded so many units at once, with an overhang that quadruples its wait.
fn loaded_train(units: u16) -> Line {
    let mut line = Line::with(|spec| {
        spec.settings.gradual_loading = false;
        spec.vehicles[0] =
            VehicleSpec::new(FIRST, VehicleKind::Train, [PartSpec::new(coal(), units)]);
    });
    line.mine(MINE, units.into());
    let mut arrival = Arrival::new(MINE, [Tile(0, 0)], Unload::Accepted, Load::Available);
    arrival.overhang = 8;
    line.arrive(FIRST, arrival).unwrap();
    line.run(1);
    line
}

#[test]
fn a_wait_keeps_its_low_16_bits() {
    assert_eq!(loaded_train(20_000).vehicle(FIRST).unwrap().wait(), Some((80_000 - 65_536) as u16));
}

#[test]
fn a_wait_of_0_counts_down_to_65535() {
    let mut line = loaded_train(16_384);
    assert_eq!(line.vehicle(FIRST).unwrap().wait(), Some(0));
    assert_eq!(line.clone().run(70_000), [Event::Depart { tick: 1 + 65_536 + 1, vehicle: FIRST }]);
    line.run(1);
    assert_eq!(line.vehicle(FIRST).unwrap().wait(), Some(65_535));
}

#[test]
fn an_age_counter_of_0_wraps_and_so_takes_one_tick_longer() {
    let mut start = Line::with(|spec| {
        spec.vehicles[0].parts[0].age_period = 4;
        spec.vehicles[0].parts[0].age_counter = 0;
    });
    start.mine(MINE, 5);
    start.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Full);
    let after = |mut line: Line, ticks| {
        line.run(ticks);
        (line.part(FIRST).spec().age_counter, line.part(FIRST).packets().next().map(|it| it.age.0))
    };
    let expected = [(65_535, 0), (3, 0), (2, 0), (1, 0), (4, 1), (3, 1)];
    for (ticks, (counter, age)) in (1..).zip(expected) {
        assert_eq!(after(start.clone(), ticks), (counter, Some(age)));
        // A travelling vehicle passes these ticks in one stride.
        let mut travelling = start.clone();
        travelling.leave(FIRST).unwrap();
        assert_eq!(after(travelling, ticks), (counter, None));
    }
}

/// Moves the first truck's section boundaries, as a saved game may, so that one is inside a packet.
fn with_sections(line: &Line, [transfer, deliver, keep]: [u32; 3]) -> Network {
    let mut state = serde_json::to_value(&**line).unwrap();
    state["vehicles"][0]["parts"][0]["sections"] =
        serde_json::json!({"transfer": transfer, "deliver": deliver, "keep": keep, "reserved": 0});
    serde_json::from_value(state).unwrap()
}

/// The first truck is at the hub to transfer packets of 3 and then 7 units, with shares 30 and 100.
fn transferring() -> Line {
    let mut line =
        Line::with(|spec| (spec.settings.feeder_share, spec.settings.gradual_loading) = (0, false));
    for (units, share, age) in [(7, 100, 0), (3, 30, 9)] {
        let mut lot = packet(units, share);
        lot.age = Age(age);
        line.place(MINE, coal(), lot).unwrap();
    }
    line.fetch(FIRST, (MINE, 0));
    line.stop(FIRST, (HUB, 10), Unload::Transfer, Load::Available);
    line
}

fn aboard(line: &Line) -> Vec<(u32, i64)> {
    line.part(FIRST).packets().map(|packet| (packet.count().0, packet.share.0)).collect()
}

#[test]
fn rerouting_splits_the_packet_in_which_the_section_ends() {
    let mut line = transferring();
    *line = with_sections(&line, [6, 0, 4]);
    line.reroute(FIRST, 0).unwrap();
    assert_eq!((aboard(&line), line.packet_count()), (vec![(3, 42), (3, 30), (4, 58)], 3));
    assert_eq!(line.sections(FIRST), [6, 0, 4, 0]);
}

#[test]
fn rerouting_moves_that_whole_packet_if_the_split_fails() {
    let mut line = transferring();
    *line = with_sections(&line, [6, 0, 4]);
    line.set_packet_limit(2);
    line.reroute(FIRST, 0).unwrap();
    assert_eq!((aboard(&line), line.sections(FIRST)), (vec![(7, 100), (3, 30)], [6, 0, 4, 0]));
}

#[test]
fn without_gradual_loading_a_failed_split_clears_the_mark_and_loading_follows() {
    let mut line = transferring();
    *line = with_sections(&line, [6, 0, 4]);
    line.set_packet_limit(2);
    line.run(1);
    assert_eq!((line.sections(FIRST), line.part(FIRST).is_unloading()), ([3, 0, 4, 0], false));
    assert_eq!(line.vehicle(FIRST).unwrap().wait(), Some(6), "all 6 count as moved");
    // It now loads the 3 units that it did put down, and never unloads the other 3.
    line.run(6);
    assert_eq!(line.sections(FIRST), [3, 0, 7, 0]);
    line.run(30);
    assert_eq!(
        (line.vehicle(FIRST).unwrap().station(), line.sections(FIRST)),
        (None, [0, 0, 10, 0])
    );
}

#[test]
fn a_bills_sums_saturate() {
    let mut line = Line::new();
    for age in 0..3 {
        let mut lot = packet(1, i64::MAX);
        lot.age = Age(age);
        line.place(MINE, coal(), lot).unwrap();
    }
    line.fetch(FIRST, (MINE, 0));
    line.stop(FIRST, (PLANT, 10), Unload::Accepted, Load::None);
    line.run(1);
    let bill = line.vehicle(FIRST).unwrap().bill().unwrap();
    assert_eq!((bill.income, bill.delivery), (Money(3 * 7), Money(i64::MIN)));
}

#[test]
fn the_delivering_owner_gets_all_the_money() {
    let line = Line::with(|spec| spec.vehicles[1].owner = Owner(4)).two_legs(12, 22);
    assert_eq!((line.profit(FIRST), line.profit(SECOND)), (129, 187));
    assert_eq!([0, 4].map(|owner| line.money(Owner(owner)).0), [0, 316]);
}

#[test]
fn an_exclusive_supplier_is_the_stations_owner_not_the_vehicles() {
    let paid = |supplier| {
        let line = Line::with(|spec| {
            spec.vehicles[1].owner = Owner(4);
            spec.industries[0].exclusive_supplier = Some(Owner(supplier));
        });
        line.two_legs(12, 22).money(Owner(4)).0
    };
    assert_eq!((paid(0), paid(4)), (316, 0));
}

#[test]
fn two_subsidies_are_both_won_and_raise_the_proceeds_once() {
    let mut line = Line::with(|spec| {
        spec.stations[2].towns = vec![TownId(8)];
        spec.vehicles[1].owner = Owner(4);
    });
    let offers = [
        (Source::Town(TownId(8)), None),
        (Source::Industry(POWER_STATION), None),
        (Source::Town(TownId(8)), Some(Owner(0))),
    ];
    for (id, (to, company)) in (0..).zip(offers) {
        let mut subsidy = Subsidy::new(coal(), COAL_MINE, to);
        subsidy.company = company;
        line.add_subsidy(SubsidyId(id), subsidy).unwrap();
    }
    let line = line.two_legs(12, 22);
    assert_eq!(line.money(Owner(4)), Money(3 * 316));
    let winners = line.subsidies().map(|(_, subsidy)| subsidy.company.unwrap().0);
    assert_eq!(winners.collect::<Vec<_>>(), [4, 4, 0]);
}
