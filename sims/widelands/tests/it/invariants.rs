//! The true invariants of section 11, over generated programs.

use proptest::prelude::*;
use sametick_widelands::{Action, Ending, EventKind, Site};

use crate::generate::{pokes, site};
use crate::support::{ByName, seeded};

/// The whole state, hidden parts included.
fn state(site: &Site) -> String {
    serde_json::to_string(site).unwrap()
}

fn queues(site: &Site) -> Vec<u8> {
    site.kind().inputs().map(|(item, _)| site.input(item)).collect()
}

fn actions(site: &Site, events: &[(u32, EventKind)]) -> Vec<Action> {
    let action = |(_, event): &(u32, EventKind)| match *event {
        EventKind::Step(program, index) => {
            Some(site.kind().program(program).actions[index].clone())
        }
        _ => None,
    };
    events.iter().filter_map(action).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn productivity_queues_the_flag_and_experience_stay_in_bounds(mut site in site(), pokes in pokes()) {
        let kind = site.kind().clone();
        for poke in pokes {
            let _ = poke.apply(&mut site);
            site.wait(poke.then_ms);
            prop_assert!(site.productivity().thousandths() < 1000);
            prop_assert!(site.flag().len() <= 8);
            prop_assert!(kind.inputs().all(|(item, input)| site.input(item) <= input.amount));
            for worker in site.workers().iter().flatten() {
                let learns = kind.definition().worker_types.get(kind.worker_type_name(worker.kind()));
                prop_assert!(worker.experience() < learns.and_then(|w| w.experience).unwrap_or(1));
            }
        }
    }

    #[test]
    fn splitting_an_advance_or_saving_the_site_changes_nothing(
        mut whole in site(),
        pokes in pokes(),
        share in 0..=100u32,
    ) {
        let mut split = whole.clone();
        for (step, poke) in pokes.into_iter().enumerate() {
            if step % 10 == 0 {
                split = serde_json::from_str(&state(&split))?;
                split.record_events(true);
            }
            prop_assert_eq!(poke.apply(&mut whole), poke.apply(&mut split));
            let first_ms = poke.then_ms * share / 100;
            let events = [split.wait(first_ms), split.wait(poke.then_ms - first_ms)].concat();
            prop_assert_eq!(whole.wait(poke.then_ms), events);
        }
        prop_assert_eq!(whole.wait(60_000), split.wait(60_000));
        prop_assert_eq!((whole.workers(), whole.rng()), (split.workers(), split.rng()));
        prop_assert_eq!((queues(&whole), whole.productivity()), (queues(&split), split.productivity()));
    }

    #[test]
    fn a_refused_operation_changes_nothing(mut site in site(), pokes in pokes()) {
        for poke in pokes {
            let before = site.clone();
            if poke.apply(&mut site).is_err() {
                prop_assert_eq!(state(&site), state(&before));
            }
            site.wait(poke.then_ms);
        }
    }

    #[test]
    fn only_mine_and_construct_draw_and_each_dig_takes_at_most_one_unit(
        mut site in site(),
        pokes in pokes(),
    ) {
        for poke in pokes {
            let ground = Vec::from_iter(site.ground());
            let draws = site.rng().ledger().count();
            let _ = poke.apply(&mut site);
            let events = site.wait(poke.then_ms);
            let actions = actions(&site, &events);
            let digs = actions.iter().filter(|action| matches!(action, Action::Mine(_))).count();
            let builds = actions.iter().filter(|action| matches!(action, Action::Construct(_))).count();
            prop_assert!(site.rng().ledger().count() - draws <= (2 * digs + builds) as u64);
            prop_assert!(site.ground().zip(&ground).all(|(now, &before)| now <= before));
            let taken = site.ground().zip(&ground).map(|(now, before)| usize::from(before - now));
            prop_assert!(taken.sum::<usize>() <= digs);
        }
    }

    #[test]
    fn a_failed_consume_changes_no_queue(mut site in site(), stock in [0..4u32, 0..4, 0..4]) {
        site.keep_flag_clear(true);
        for (item, count) in ["water", "fish", "ox"].into_iter().zip(stock) {
            site.fill(item, count);
        }
        for _ in 0..300 {
            let Some(due_ms) = site.next_due_ms() else { break };
            let before = queues(&site);
            let events = site.wait(due_ms as u32 + 1 - site.time_ms());
            let failed = events.iter().any(|e| matches!(e.1, EventKind::End(_, Some(Ending::Failed))));
            if failed && matches!(actions(&site, &events).last(), Some(Action::Consume(_))) {
                prop_assert_eq!(queues(&site), before);
            }
        }
    }
}
