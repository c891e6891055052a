//! The indexed list against a plain one that follows the spec word for word.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::strategies::packet;

#[derive(Clone, Debug)]
enum Step {
    Join(Packet, u64),
    TakeFront(u32),
    TakeBack(u32),
    Age(u32),
    Reverse,
}

fn step() -> impl Strategy<Value = Step> {
    let reach = prop_oneof![1..200u64, 1..200_000u64, Just(u64::MAX)];
    let ages = prop_oneof![4 => 0..3u16, 1 => 65_533..=u16::MAX];
    let aged = (packet(), ages).prop_map(|(mut packet, age)| {
        packet.age = Age(age);
        packet
    });
    prop_oneof![
        24 => (aged, reach).prop_map(|(packet, reach)| Step::Join(packet, reach)),
        3 => (1..60u32).prop_map(Step::TakeFront),
        3 => (1..60u32).prop_map(Step::TakeBack),
        1 => prop_oneof![8 => Just(1), 1 => Just(65_533)].prop_map(Step::Age),
        1 => Just(Step::Reverse),
    ]
}

fn join(plain: &mut Vec<Packet>, packet: Packet, reach: u64) {
    let mut rejected = 0;
    for old in plain.iter_mut().rev() {
        if old.is_mergeable(&packet) {
            return old.merge(&packet).unwrap();
        }
        rejected += units_of(old);
        if rejected >= reach {
            break;
        }
    }
    plain.push(packet);
}

fn take(plain: &mut Vec<Packet>, index: usize, wanted: u32) -> Option<Packet> {
    Some(plain.get_mut(index)?.split(Units(wanted)).unwrap_or_else(|_| plain.remove(index)))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), cases: 200, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_index_and_the_clock_change_no_result(steps in prop::collection::vec(step(), 0..250)) {
        let (mut list, mut plain, mut pool) = (PacketList::default(), Vec::new(), Pool::default());
        for step in steps {
            match step {
                Step::Join(packet, reach) => {
                    pool.admit().unwrap();
                    list.join(packet.clone(), reach, &mut pool);
                    join(&mut plain, packet, reach);
                }
                Step::TakeFront(units) => {
                    let taken = list.take_front(Units(units), &mut pool);
                    prop_assert_eq!(taken, take(&mut plain, 0, units));
                }
                Step::TakeBack(units) => {
                    let (taken, last) = (list.take_back(Units(units), &mut pool), plain.len().max(1) - 1);
                    prop_assert_eq!(taken, take(&mut plain, last, units));
                }
                Step::Age(periods) => {
                    list.age_by(periods);
                    plain.iter_mut().for_each(|p| p.age.0 = p.age.0.saturating_add(periods as u16));
                }
                Step::Reverse => {
                    list.rearrange(|packets| packets.make_contiguous().reverse());
                    plain.reverse();
                }
            }
            prop_assert!(list.iter().eq(plain.iter().cloned()), "{list:?} is not {plain:?}");
            prop_assert_eq!(list.units(), plain.iter().map(units_of).sum::<u64>());
        }
    }
}
