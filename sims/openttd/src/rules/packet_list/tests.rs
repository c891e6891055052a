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

/// Hundreds of packets of one history, most of them too full to merge.
fn crowded_step() -> impl Strategy<Value = Step> {
    let units = prop_oneof![6 => 60_000..=65_535u32, 1 => 1..6000u32];
    let alike = (units, prop_oneof![Just(0), Just(u16::MAX)]).prop_map(|(units, age)| {
        let mut packet = Packet::new(Units(units)).unwrap();
        packet.age = Age(age);
        Step::Join(packet, u64::MAX)
    });
    prop_oneof![40 => alike, 2 => (1..70_000u32).prop_map(Step::TakeFront), 4 => step()]
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    use prop::collection::vec;
    prop_oneof![6 => vec(step(), 0..250), 1 => vec(crowded_step(), 250..400)]
}

#[test]
fn storing_packets_that_cannot_merge_takes_linear_work() {
    // Too full to merge; of every size that is; and at the greatest age, from different towns.
    let shapes: [fn(u16) -> Packet; 3] = [
        |_| Packet::new(Units(65_535)).unwrap(),
        |number| Packet::new(Units(40_000 + u32::from(number))).unwrap(),
        |number| {
            let mut packet = Packet::new(Units(1)).unwrap();
            packet.age = Age::MAX;
            packet.source = Some(Source::Town(crate::TownId(number)));
            packet
        },
    ];
    for shape in shapes {
        let mut list = PacketList::default();
        let mut pool = Pool::default();
        for number in 0..5000 {
            list.join(shape(number), u64::MAX, &mut pool);
        }
        assert_eq!(list.len(), 5000);
        // One by one, the searches would try 12,497,500 packets.
        assert_eq!(pool.pay(&mut sametick_core::Budget::new(5000 * 60)), Ok(()));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), cases: 200, failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_index_and_the_clock_change_no_result(steps in steps()) {
        let mut list = PacketList::default();
        let mut plain = Vec::new();
        let mut pool = Pool::default();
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
                    let taken = list.take_back(Units(units), &mut pool);
                    let last = plain.len().max(1) - 1;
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
