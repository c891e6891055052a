//! One test for each quirk of spec 12, and for the oddities that other sections describe.

use sametick_openttd::*;

use crate::support::*;

#[test]
fn quirk_1_a_break_even_last_leg_pays_nothing() {
    let at_share = |feeder_share| {
        Line::with(|spec| {
            spec.settings.feeder_share = feeder_share;
            spec.settings.gradual_loading = false;
        })
        .two_legs(30, 30)
    };
    let even = at_share(100);
    assert_eq!((even.profit(FIRST), even.profit(SECOND), even.cash()), (431, 0, 0));
    assert_eq!(even.books().unpaid_income, Money(431));
    assert_eq!(at_share(99).cash(), 431);
}

#[test]
fn quirk_2_income_wraps_at_32_bits() {
    let fresh = |tariff, amount, distance| income(tariff, Units(amount), Tiles(distance), Age(0)).0;
    // The product of amount, distance and factor: 2^32 * 255 has no low bits.
    assert_eq!(fresh(tariff("coal"), 1 << 16, 1 << 16), 0);
    // The rate: 2^30 at an index of 4.
    let quadrupled = Inflation::new(2, U16F16::ONE, U16F16::from_num(4)).unwrap();
    assert_eq!(fresh(Tariff::new(1 << 30, 0, 0).inflated(quadrupled), 20, 100), 0);
    // The result: 2^15 * 255 * 2^30 / 2^21 is 2^32 - 2^24.
    assert_eq!(fresh(Tariff::new(1 << 30, 0, 0), 1 << 15, 1), -(1 << 24));
}

/// The first truck has 10 tonnes aboard, and was forced out of the hub before unloading any.
fn skipped_transfer() -> Line {
    let mut line = Line::new();
    line.mine(MINE, 10);
    line.fetch(FIRST, (MINE, 0));
    line.stop(FIRST, (HUB, 40), Unload::Transfer, Load::None);
    line.leave(FIRST).unwrap();
    line
}

#[test]
fn quirk_3_a_vehicle_forced_out_keeps_both_cargo_and_credit() {
    let line = skipped_transfer();
    // 10 tonnes over 40 tiles are worth 287.
    assert_eq!((line.profit(FIRST), line.sections(FIRST)), (215, [0, 0, 10, 0]));
    assert_eq!(line.part(FIRST).packets().next().unwrap().share, Money(215));
    assert_eq!(line.pile(HUB), []);
}

#[track_caller]
fn assert_leaves_without_loading(mut line: Line) {
    let before = line.sections(FIRST);
    line.mine(MINE, 50);
    line.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Full);
    let tick = line.tick() + 2;
    assert_eq!(line.run(2), [Event::Depart { tick, vehicle: FIRST }]);
    assert_eq!(line.sections(FIRST), before);
}

#[test]
fn quirk_4_a_leftover_unloading_mark_wastes_the_next_stop() {
    assert_leaves_without_loading(skipped_transfer());
}

#[test]
fn quirk_4_a_leftover_pause_mark_does_too() {
    let mut line = Line::new();
    line.mine(MINE, 3);
    line.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Available);
    line.run(1);
    line.leave(FIRST).unwrap();
    assert_leaves_without_loading(line);
}

#[test]
fn quirk_5_reserved_cargo_ages_and_gets_its_origin_before_it_is_loaded() {
    let mut line = Line::with(|spec| spec.vehicles[0].parts[0].age_counter = 10);
    line.mine(MINE, 20);
    line.stop(FIRST, (MINE, 7), Unload::Accepted, Load::Full);
    line.run(10);
    assert_eq!(line.sections(FIRST), [0, 0, 5, 15]);
    line.leave(FIRST).unwrap();
    let returned = &line.pile(MINE)[0];
    assert_eq!((returned.count(), returned.age), (Units(15), Age(1)));
    assert_eq!((returned.origin, returned.travelled), (Some(Tile(7, 0)), [0, 0]));
}

#[test]
fn quirk_6_a_delivery_that_nobody_accepts_wins_a_subsidy() {
    let mut line = Line::with(|spec| spec.industries[0].exclusive_supplier = Some(Owner(3)));
    let subsidy = Subsidy::new(coal(), COAL_MINE, Source::Industry(POWER_STATION));
    line.add_subsidy(SubsidyId(0), subsidy).unwrap();
    line.mine(MINE, 20);
    line.fetch(FIRST, (MINE, 0));
    line.deliver(FIRST, 50);
    assert_eq!((line.cash(), line.subsidies().next().unwrap().1.company), (0, Some(Owner(0))));
}

#[test]
fn quirk_7_merges_ignore_the_way_that_cargo_came() {
    let came = |way: i16| {
        let mut lot = packet(10, 0);
        lot.origin = Some(Tile(0, 0));
        lot.travelled = [-way, 0];
        lot
    };
    let mut pile = Pile::default();
    pile.store(came(10));
    pile.store(came(90));
    assert_eq!(
        pile.packets().map(|it| (it.count().0, it.travelled)).collect::<Vec<_>>(),
        [(20, [-10, 0])]
    );

    let mut line = Line::new();
    for (station, way) in [(MINE, 10), (HUB, 90)] {
        line.place(station, coal(), came(way)).unwrap();
        let mut settings = line.settings();
        settings.gradual_loading = false;
        line.set_settings(settings).unwrap();
        line.fetch(FIRST, (station, 100));
    }
    let aboard = line.part(FIRST).packets().map(|it| (it.count().0, it.distance(Tile(100, 0)).0));
    assert_eq!(aboard.collect::<Vec<_>>(), [(20, 10)]);
}

#[test]
fn a_failed_split_gives_back_loaded_units_with_the_reserved_ones() {
    let mut line = Line::new();
    line.mine(MINE, 20);
    line.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Full);
    line.run(1);
    assert_eq!(line.sections(FIRST), [0, 0, 5, 15]);
    line.set_packet_limit(1);
    line.leave(FIRST).unwrap();
    assert_eq!((line.sections(FIRST), line.pile(MINE)[0].count()), ([0; 4], Units(20)));
}

#[test]
fn a_conversion_that_wraps_takes_output_away() {
    let mut line = Line::with(|spec| {
        let mut mill = Industry::new(POWER_STATION, vec![coal()], vec!["STEL".parse().unwrap()]);
        mill.multipliers = vec![vec![U8F8::MAX]];
        mill.stock = vec![65_530];
        mill.output = vec![9000];
        spec.industries = vec![mill];
    });
    line.mine(MINE, 5);
    line.fetch(FIRST, (MINE, 0));
    line.deliver(FIRST, 50);
    // 65535 * 65535 wraps to -131071, and that over 256 is -511.
    assert_eq!(line.industries().next().unwrap().output, [9000 - 511]);
}
