//! Section 9: its invariants, their counter-examples, and the rules that no trace reaches.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sametick_widelands::Priority::{High, Low, Normal, VeryHigh, VeryLow};
use sametick_widelands::{Economy, Policy, Request, Supply, WarehouseId, balance};

use crate::support::seeded;

const HERE: Option<WarehouseId> = Some(WarehouseId(0));
const STORE: [Supply; 1] = [Supply { available: 1, stored: true }];
const PLAIN: Request = Request {
    supply: 0,
    cost: 1000,
    priority: Normal,
    required: 0,
    last_served: 0,
    construction: false,
    evicted: None,
};

fn economy(item: &'static str, target: u32, shelves: &[(u32, Policy)]) -> Economy<&'static str> {
    let mut economy = Economy::new("soldier");
    economy.set_target(item, target);
    for (id, &(stock, policy)) in (0..).map(WarehouseId).zip(shelves) {
        economy.add_warehouse(id).unwrap();
        economy.set_stock(id, item, stock).unwrap();
        economy.set_policy(id, item, policy).unwrap();
    }
    economy
}

#[test]
fn an_item_whose_stock_meets_its_target_can_be_needed() {
    let economy = economy("bread", 5, &[(2, Policy::Normal), (7, Policy::Normal)]);
    assert_eq!([None, HERE].map(|at| economy.needs(&"bread", at).unwrap()), [false, true]);
}

#[test]
fn one_more_soldier_in_stock_can_make_soldiers_needed() {
    let needs = |stock| {
        let economy = economy("soldier", 5, &[(stock, Policy::Normal), (7, Policy::Normal)]);
        economy.needs(&"soldier", HERE).unwrap()
    };
    assert_eq!([needs(0), needs(1)], [false, true]);
}

#[test]
fn targets_near_2_to_the_32_do_not_overflow() {
    let needs = |stock| {
        let shelves = [(stock, Policy::Normal), (u32::MAX, Policy::Normal)];
        economy("bread", u32::MAX, &shelves).needs(&"bread", HERE).unwrap()
    };
    assert_eq!([needs((1 << 31) - 1), needs(1 << 31)], [true, false]);
}

#[test]
fn normal_can_be_served_before_high() {
    let normal = Request { cost: 18_000, last_served: 661_728, ..PLAIN };
    let high = Request { cost: 10_800, priority: High, ..normal };
    let round = balance(699_549, &STORE, &[normal, high]).unwrap();
    assert_eq!(round.urgency, [Some(3_276_724_224), Some(2_247_098_368)]);
    assert_eq!(round.served, [0]);
}

#[test]
fn only_a_stored_supply_is_deferred() {
    let early = [Request { required: 20_000, ..PLAIN }];
    let loose = [Supply { available: 1, stored: false }];
    assert_eq!(balance(0, &loose, &early).unwrap().served, [0]);
    let round = balance(0, &STORE, &early).unwrap();
    assert_eq!((round.urgency[0], round.again), (None, Some(3000)));
}

#[test]
fn an_eviction_counts_for_less_than_18_seconds() {
    let evicted = [Request { priority: VeryHigh, evicted: Some(1000), ..PLAIN }];
    let urgency = |now| balance(now, &STORE, &evicted).unwrap().urgency[0];
    assert_eq!([urgency(18_999), urgency(19_000)], [Some(0), Some(u32::MAX)]);
}

#[test]
fn a_round_with_no_requests_schedules_none() {
    assert_eq!(balance(0, &STORE, &[]).unwrap().again, None);
}

fn request() -> impl Strategy<Value = Request> {
    let time = || prop_oneof![0..100_000u32, any::<u32>()];
    let priority = select(&[VeryLow, Low, Normal, High, VeryHigh][..]);
    (0..3usize, time(), priority, time(), time(), any::<bool>(), proptest::option::of(time()))
        .prop_map(|(supply, cost, priority, required, last_served, construction, evicted)| {
            Request { supply, cost, priority, required, last_served, construction, evicted }
        })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn raising_a_stock_never_makes_a_ware_needed(
        mut shelves in vec(
            (0..8u32, select(&[Policy::Normal, Policy::Prefer, Policy::DontStock, Policy::Remove][..])),
            1..5,
        ),
        target in 0..20u32,
        raised in any::<prop::sample::Index>(),
        more in 1..5u32,
    ) {
        let before = economy("bread", target, &shelves);
        raised.get_mut(&mut shelves).0 += more;
        let after = economy("bread", target, &shelves);
        for district in [None, HERE] {
            prop_assert!(after.needs(&"bread", district)? <= before.needs(&"bread", district)?);
        }
    }

    #[test]
    fn a_round_serves_no_request_twice_and_no_supply_beyond_its_stock(
        now in prop_oneof![0..100_000u32, any::<u32>()],
        supplies in vec((0..4u32, any::<bool>()), 3),
        requests in vec(request(), 0..12),
    ) {
        let supplies: Vec<_> =
            supplies.into_iter().map(|(available, stored)| Supply { available, stored }).collect();
        let served = balance(now, &supplies, &requests)?.served;
        prop_assert_eq!(BTreeSet::from_iter(&served).len(), served.len());
        for (index, supply) in supplies.iter().enumerate() {
            let taken = served.iter().filter(|&&at| requests[at].supply == index).count();
            prop_assert!(taken <= supply.available as usize);
        }
    }
}
