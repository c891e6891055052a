//! What always holds (spec 11). The crate's unit tests plant a fault for the first property to find.

use proptest::prelude::*;
use sametick_openttd::strategies::{self, Action, Yard, actions};
use sametick_openttd::{Rng, *};

use crate::support::{coal, seeded};

fn played(actions: &[Action]) -> Yard {
    let mut yard = Yard::new();
    actions.iter().for_each(|action| yard.apply(action).unwrap());
    yard
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn units_and_shares_are_conserved_and_the_books_balance(actions in actions(0..120)) {
        let mut yard = Yard::new();
        for action in &actions {
            yard.apply(action)?;
            yard.check()?;
        }
    }

    #[test]
    fn a_split_and_a_merge_restore_the_packet(whole in strategies::packet(), at: prop::sample::Index) {
        prop_assume!(whole.count().0 > 1);
        let (mut rest, units) = (whole.clone(), 1 + at.index(whole.count().0 as usize - 1) as u32);
        let taken = rest.split(Units(units))?;
        // Less than a pound from its exact part, and on the side of zero.
        let error = whole.share.0 * i64::from(units) - taken.share.0 * i64::from(whole.count().0);
        prop_assert!((0..i64::from(whole.count().0)).contains(&(error * whole.share.0.signum())));
        rest.merge(&taken)?;
        prop_assert_eq!(rest, whole);
    }

    #[test]
    fn truncation_removes_exactly_what_is_asked(
        packets in prop::collection::vec(strategies::packet(), 0..12),
        amount in prop_oneof![0..300u32, any::<u32>()],
        seed: u32,
    ) {
        let mut pile = Pile::default();
        packets.into_iter().for_each(|packet| pile.store(packet));
        let shares = |pile: &Pile| pile.packets().map(|packet| packet.share).sum::<Money>();
        let (units, share) = (pile.units(), shares(&pile));
        let lost = pile.truncate(Units(amount), &mut Rng::new(seed), &mut Budget::default())?;
        prop_assert_eq!(u64::from(lost.units.0), units.min(amount.into()));
        prop_assert_eq!((pile.units() + u64::from(lost.units.0), shares(&pile) + lost.share), (units, share));
    }

    #[test]
    fn income_never_rises_with_age_nor_falls_with_amount_or_distance(
        tariff in prop_oneof![strategies::tariff(), (0..50_000, any::<u8>(), any::<u8>()).prop_map(|it| Tariff::new(it.0, it.1, it.2))],
        amount in 0..2000u32,
        distance in 0..2000u32,
    ) {
        let pay = |amount, distance, age| income(tariff, Units(amount), Tiles(distance), Age(age));
        for age in 0..600 {
            let here = pay(amount, distance, age);
            prop_assert!(pay(amount, distance, age + 1) <= here);
            prop_assert!(pay(amount + 1, distance, age) >= here && pay(amount, distance + 1, age) >= here);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn at_feeder_share_0_shares_are_0_and_profits_equal_money(actions in actions(0..120)) {
        let (mut yard, mut settings) = (Yard::new(), Settings::default());
        settings.feeder_share = 0;
        yard.apply(&Action::Settings(settings))?;
        for action in actions.iter().filter(|it| !matches!(it, Action::Place { .. } | Action::Settings(_))) {
            yard.apply(action)?;
            prop_assert!(yard.network().packets().all(|packet| packet.share == Money(0)));
            prop_assert_eq!(yard.network().books().profits, yard.network().books().money);
        }
    }

    #[test]
    fn a_stride_is_the_same_as_its_single_ticks(actions in actions(0..60), ticks in 1..700u32) {
        let (mut whole, budget) = (played(&actions).network().clone(), &mut Budget::default());
        whole.set_packet_limit(PACKET_LIMIT);
        let (mut single, mut events) = (whole.clone(), Vec::new());
        for _ in 0..ticks {
            events.extend(single.advance(1, budget)?);
        }
        prop_assert_eq!(whole.advance(ticks, budget)?, events);
        prop_assert_eq!(whole, single);
    }

    #[test]
    fn any_reachable_network_is_restored_as_it_was(actions in actions(0..120)) {
        let network = played(&actions).network().clone();
        let restored: Network = serde_json::from_str(&serde_json::to_string(&network)?)?;
        prop_assert_eq!(restored, network);
    }
}

/// A property is worth only as much as the states that it visits.
#[test]
fn the_sequences_reach_every_term_of_the_books() {
    use proptest::strategy::ValueTree;
    let (mut runner, actions) =
        (proptest::test_runner::TestRunner::new(seeded(1)), actions(0..120));
    let mut sequences_reaching = [0; 7];
    for _ in 0..100 {
        let (mut yard, mut reached) = (Yard::new(), [false; 7]);
        for action in actions.new_tree(&mut runner).unwrap().current() {
            yard.apply(&action).unwrap();
            let books = yard.network().books();
            let Books { profits, open_profits, money, open_income, shares, .. } = books;
            let terms = [
                profits,
                open_profits,
                money,
                open_income,
                shares,
                books.lost_shares,
                books.placed_shares,
            ];
            reached.iter_mut().zip(terms).for_each(|(seen, term)| *seen |= term != Money(0));
        }
        sequences_reaching
            .iter_mut()
            .zip(reached)
            .for_each(|(count, seen)| *count += u32::from(seen));
    }
    assert!(sequences_reaching.iter().all(|&count| count >= 10), "{sequences_reaching:?}");
}

/// Counted in the budget's units, which include every packet that a search looks at.
#[test]
fn the_work_of_a_stop_grows_no_faster_than_its_packets() {
    use crate::support::{FIRST, HUB, Line, MINE};
    let work = |packets: u16| {
        let mut line = Line::with(|spec| {
            spec.vehicles[0].parts[0].capacity = packets;
            spec.settings.gradual_loading = false;
        });
        for (station, town) in (0..packets).flat_map(|town| [(MINE, town), (HUB, town)]) {
            line.produce(station, coal(), Units(1), Some(Source::Town(TownId(town)))).unwrap();
        }
        let mut budget = Budget::default();
        for (at, unload, load) in
            [(MINE, Unload::None, Load::Full), (HUB, Unload::Transfer, Load::None)]
        {
            line.stop(FIRST, (at, 10 * at.0), unload, load);
            line.advance(1, &mut budget).unwrap();
            line.leave(FIRST).unwrap();
        }
        assert_eq!(line.pile(HUB).len(), 2 * usize::from(packets));
        Budget::DEFAULT_LIMIT - budget.left()
    };
    let (usual, tenfold) = (work(200), work(2000));
    assert!(tenfold <= 11 * usual, "{usual} grew to {tenfold}");
}
