//! A counter-example for each tempting belief of spec 11. The quirks' tests refute two more: that
//! the feeder share never affects the company (1), and that a packet's distance is its own (7).

use sametick_openttd::*;

use crate::support::*;

#[test]
fn income_is_not_additive() {
    let paid = |gradual| {
        Line::with(|spec| spec.settings.gradual_loading = gradual).two_legs(10, 100).cash()
    };
    assert_eq!((paid(true), paid(false)), (4 * 359, 1438));
}

#[test]
fn income_can_be_negative() {
    let paid = |amount| income(tariff("passengers"), Units(amount), Tiles(8190), Age(0)).0;
    assert_eq!((paid(1028), paid(1029)), (3_260_593, -3_259_115));
}

#[test]
fn a_profit_can_be_negative() {
    // The hub is 100 tiles out, where the load is worth 1438, and the plant only 22.
    let line = Line::new().two_legs(100, 22);
    assert_eq!((line.profit(FIRST), line.profit(SECOND), line.cash()), (1078, 316 - 1078, 316));
}

#[test]
fn a_credit_can_be_negative() {
    let mut line = Line::new();
    line.mine(MINE, 20);
    line.fetch(FIRST, (MINE, 0));
    line.transfer(FIRST, (HUB, 100));
    line.fetch(SECOND, (HUB, 100));
    line.transfer(SECOND, (PLANT, 12));
    // 75% of 172 - 1078, rounded towards zero.
    assert_eq!(line.profit(SECOND), -679);
}

#[test]
fn a_part_can_hold_more_than_its_capacity() {
    let mut line = Line::new();
    line.mine(MINE, 20);
    line.fetch(FIRST, (MINE, 0));
    line.mine(PLANT, 20);
    line.stop(FIRST, (PLANT, 50), Unload::Accepted, Load::Full);
    line.run(1);
    assert_eq!(line.sections(FIRST), [0, 15, 0, 20]);
    assert_eq!(line.part(FIRST).packets().map(|packet| packet.count().0).sum::<u32>(), 35);
}

#[test]
fn cargo_that_no_industry_takes_vanishes_unpaid_and_its_share_is_still_deducted() {
    let line =
        Line::with(|spec| spec.industries[0].exclusive_supplier = Some(Owner(3))).two_legs(12, 22);
    assert_eq!((line.profit(FIRST), line.profit(SECOND), line.cash()), (129, -129, 0));
    assert_eq!((line.books().units, line.books().delivered_units), (0, 20));
}

#[test]
fn at_the_packet_limit_a_split_gives_no_packet_and_a_reported_load_has_not_moved() {
    let mut line = Line::with(|spec| spec.settings.gradual_loading = false);
    line.mine(MINE, 50);
    line.set_packet_limit(1);
    line.stop(FIRST, (MINE, 0), Unload::Accepted, Load::Available);
    // It waits a tick for each of the 20 units that it did not load, and then tries again.
    assert_eq!(line.run(21), []);
    assert_eq!(line.vehicle(FIRST).unwrap().wait(), Some(20));
    assert_eq!((line.sections(FIRST), line.pile(MINE)[0].count()), ([0; 4], Units(50)));
}
