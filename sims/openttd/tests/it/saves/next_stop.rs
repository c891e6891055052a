//! A load at its next stop, and losses (saves 6 and 7), with the rules that no sample reaches.

use sametick_openttd::analysis::{Cause, NextStop, Survey};
use sametick_openttd::{Money, StationId, Tile, Units, Unload, VehicleId};

use super::draft::{Draft, Order, go, order_list, tile};
use super::writer::{Value, unsigned};

/// That of Train 2, which last visited station 1.
fn next_stop(change: impl FnOnce(&mut Draft)) -> Option<NextStop> {
    let mut draft = Draft::example();
    change(&mut draft);
    let save = draft.read().unwrap();
    save.next_stop(&save.vehicles[1], 75)
}

fn ordered(orders: &[Order], place: u8) -> Option<NextStop> {
    next_stop(|draft| {
        draft.chunks.get_mut("ORDL").unwrap()[1] = order_list(orders);
        draft.set("VEHS", 3, "cur_implicit_order_index", unsigned(place));
    })
}

fn survey(feeder_share: u8, change: impl FnOnce(&mut Draft)) -> Survey {
    let mut draft = Draft::example();
    change(&mut draft);
    draft.read().unwrap().survey(feeder_share)
}

#[test]
fn the_next_stop_is_the_first_other_station_at_which_it_stops() {
    let station = |orders: &[Order], place| ordered(orders, place).map(|stop| stop.station.0);
    let (via, depot, implicit) = ([0x81, 0, 3], [2, 0, 3], [8, 2, 4]);
    assert_eq!(station(&[go(1), via, depot, go(77), go(2)], 0), Some(2));
    assert_eq!(station(&[go(2), go(3)], 9), Some(2));
    assert_eq!(station(&[go(1), depot], 0), None);
    assert_eq!(station(&[], 0), None);
    assert_eq!(ordered(&[implicit], 0).map(|stop| stop.unload), Some(Unload::Accepted));

    let (always, sometimes) = (|to| [7, to, 5 * 2048], |to| [7, to, 2048]);
    assert_eq!(station(&[always(2), go(3), go(4)], 0), Some(4));
    assert_eq!(station(&[sometimes(2), go(3), go(4)], 0), Some(3));
    assert_eq!(station(&[go(3), always(1)], 1), None);
}

#[test]
fn the_order_and_the_station_decide_each_packets_fate() {
    let fate = |flags, station| {
        let stop = ordered(&[[1, flags, station]], 0).unwrap();
        [stop.deliver, stop.transfer, stop.keep].map(|totals| totals.map_or(0, |it| it.units.0))
    };
    assert_eq!(
        [fate(0, 2), fate(1, 2), fate(2, 2), fate(4, 2)],
        [[60, 0, 0], [60, 0, 0], [0, 60, 0], [0, 0, 60]]
    );
    assert_eq!([fate(0, 3), fate(1, 3)], [[0, 0, 60], [0, 60, 0]]);
    let home = next_stop(|draft| draft.set("CAPA", 5, "source", unsigned(2))).unwrap();
    assert_eq!(home.keep.unwrap().units, Units(30));
}

#[test]
fn the_load_is_priced_in_the_middle_of_the_platforms_or_else_at_the_sign() {
    assert_eq!(next_stop(|_| {}).unwrap().tile, Tile(44, 40));
    let platforms = next_stop(|draft| {
        draft.set("STNN", 2, "train_station.tile", unsigned(tile(50, 40)));
        draft.set("STNN", 2, "train_station.w", unsigned(5));
        draft.set("STNN", 2, "train_station.h", unsigned(2));
    });
    assert_eq!(platforms.unwrap().tile, Tile(52, 41));
}

#[test]
fn cargo_that_is_leaving_at_the_present_stop_does_not_count() {
    let stop = next_stop(|draft| {
        draft.set("VEHS", 4, "cargo.action_counts", Value::List(vec![5, 15, 4, 6]));
        draft.set("VEHS", 5, "cargo.action_counts", Value::List(vec![30, 0, 0, 0]));
    });
    let totals = stop.unwrap().deliver.unwrap();
    // 10 × 44 × 250 × 5916 / 2^21, and a third of the packet's 1359.
    assert_eq!((totals.units, totals.income, totals.share), (Units(10), Money(310), Money(453)));
}

#[test]
fn a_loss_is_put_down_to_distance_or_to_age() {
    let survey = survey(75, |_| {});
    let losses = survey
        .losses
        .iter()
        .map(|it| (it.vehicle.0, it.cause, it.totals.income.0, it.booked.0, it.safe_share));
    // Twice 30 × 44 × 250 × 5916 / 2^21; and 31 × 108 × 139 × 3185 / 2^21.
    assert_eq!(
        Vec::from_iter(losses),
        [
            (3, Cause::Distance, 1860, 1860 - 2718, Some(51)),
            (7, Cause::Age, 706, 706 - 882, Some(60))
        ]
    );
    assert!(
        survey.loads.is_sorted_by(|one, next| one.value >= next.value) && survey.loads.len() == 4
    );
    let piles = survey.waiting.iter().map(|pile| (pile.station, pile.units.0, pile.share.0));
    assert_eq!(
        Vec::from_iter(piles),
        [(StationId(4), 155, 4413), (StationId(0), 140, 0), (StationId(1), 60, 2718)]
    );
}

#[test]
fn another_feeder_share_changes_new_credits_and_estimates_old_ones() {
    let survey = survey(50, |_| {});
    // Half of 1812, for each of two wagons.
    assert_eq!((survey.loads[0].vehicle, survey.loads[0].booked), (VehicleId(0), Money(1812)));
    assert_eq!(
        (survey.losses[0].booked, survey.losses[0].booked_at_other_share),
        (Money(-858), Some(Money(48)))
    );
}

#[test]
fn a_transfer_nearer_the_origin_is_a_negative_credit_and_no_loss() {
    let survey = survey(75, |draft| draft.set("ORDL", 1, "flags", unsigned(2)));
    assert_eq!((survey.losses.len(), survey.negative_credits[0].booked), (1, Money(2 * -321)));
}

#[test]
fn what_cannot_be_judged_is_set_apart() {
    let survey = survey(75, |draft| {
        draft.set("VEHS", 4, "cargo_type", unsigned(40));
        draft.set("VEHS", 7, "orders", unsigned(0));
        draft.set("VEHS", 6, "vehstatus", unsigned(0x80));
    });
    assert_eq!(
        (survey.unpriced, survey.without_next_stop),
        (vec![VehicleId(3)], vec![VehicleId(7)])
    );
    assert_eq!((survey.losses.len(), survey.loads.len()), (0, 1));
}
