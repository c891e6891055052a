//! Shows that the conservation property can fail. Compiled only into this crate's unit tests.
//!
//! The fault is the natural mistake in a split: rounding both halves' portions, rather than
//! rounding one and leaving the other the difference. It loses at most one pound.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::strategies::{Action, Yard, actions};
use crate::{Packet, Units};

thread_local! {
    static IS_PLANTED: Cell<bool> = const { Cell::new(false) };
}

/// Called as `units` are split off, once their own portion is known.
pub(crate) fn strike(packet: &mut Packet, units: Units) {
    if IS_PLANTED.get() {
        packet.share = packet.portion(units) + packet.portion(Units(packet.count().0 - units.0));
    }
}

/// Runs the property on the actions that `allowed` lets through, and returns a shrunk failure.
fn search(is_planted: bool, allowed: fn(&Action) -> bool) -> Option<(String, Vec<Action>)> {
    IS_PLANTED.set(is_planted);
    let rng_seed = RngSeed::Fixed(11);
    let failure_persistence = None;
    let config = Config { rng_seed, failure_persistence, cases: 100, ..Config::default() };
    let sequences =
        actions(0..80).prop_map(|all| all.into_iter().filter(allowed).collect::<Vec<_>>());
    let result =
        TestRunner::new(Config { max_shrink_iters: 5000, ..config }).run(&sequences, |actions| {
            let mut yard = Yard::new();
            for action in &actions {
                yard.apply(action)?;
                yard.check()?;
            }
            Ok(())
        });
    IS_PLANTED.set(false);
    match result {
        Ok(()) => None,
        Err(TestError::Fail(reason, actions)) => Some((reason.to_string(), actions)),
        Err(aborted) => panic!("{aborted}"),
    }
}

fn is_loose(action: &Action) -> bool {
    matches!(action, Action::Create(_) | Action::Split { .. } | Action::Merge { .. })
}

#[test]
fn the_same_search_finds_nothing_without_the_fault() {
    assert_eq!(search(false, |_| true), None);
}

#[test]
fn the_fault_is_found_and_shrunk_to_one_split() {
    let (reason, actions) = search(true, is_loose).expect("the fault is found");
    println!("{reason}\n{actions:?}");
    assert!(reason.starts_with("shares are conserved"), "{reason}");
    assert!(matches!(actions[..], [Action::Create(_), Action::Split { .. }]), "{actions:?}");
}

#[test]
fn the_books_find_the_fault_where_only_the_network_splits() {
    let (reason, actions) = search(true, |action| !is_loose(action)).expect("the fault is found");
    println!("{reason}\n{actions:?}");
    assert!(reason.starts_with("the books balance: expected 0, found 1"), "{reason}");
    assert!(actions.len() <= 8, "{actions:?}");
}
