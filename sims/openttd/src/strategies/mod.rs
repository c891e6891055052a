//! [Proptest](mod@proptest) strategies, for testing what you believe about cargo.
//!
//! [`actions`] makes sequences of splits, merges, loads, transfers, reroutes, truncations and
//! deliveries, and a [`Yard`] plays them on the real rules. Here one belief holds, and proptest
//! refutes another:
//!
//! ```
//! use proptest::prelude::*;
//! use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
//! use sametick_openttd::Money;
//! use sametick_openttd::strategies::{Yard, actions};
//!
//! let test = |belief: fn(&Yard) -> bool| {
//!     let rng_seed = RngSeed::Fixed(1);
//!     let failure_persistence = None;
//!     let config = Config { rng_seed, failure_persistence, ..Config::default() };
//!     TestRunner::new(config).run(&actions(0..60), |actions| {
//!         let mut yard = Yard::new();
//!         for action in &actions {
//!             yard.apply(action)?;
//!             prop_assert!(belief(&yard));
//!         }
//!         Ok(())
//!     })
//! };
//!
//! assert!(test(|yard| yard.network().books().imbalance() == Money(0)).is_ok());
//!
//! let no_losses = test(|yard| yard.network().vehicles().iter().all(|it| it.profit() >= Money(0)));
//! let Err(TestError::Fail(_, shortest)) = no_losses else { panic!("a leg can lose money") };
//! println!("{shortest:#?}");
//! ```

mod yard;

use std::ops::Range;

use proptest::prelude::*;
use proptest::strategy::Union;
use proptest::{collection, option, sample};

pub use yard::{Action, Violation, Yard};

use crate::{
    Age, Climate, IndustryId, Load, Money, Packet, Settings, Source, StationId, Tariff, Tile,
    TownId, Units, Unload,
};

/// The tariff of any default cargo.
pub fn tariff() -> impl Strategy<Value = Tariff> {
    let cargoes = Climate::ALL.into_iter().flat_map(Climate::cargoes);
    sample::select(cargoes.map(|cargo| cargo.tariff()).collect::<Vec<_>>())
}

/// Any valid settings, with the two extreme feeder shares favoured.
pub fn settings() -> impl Strategy<Value = Settings> {
    let share = prop_oneof![3 => 0..=100u8, 1 => Just(0), 1 => Just(100)];
    (share, any::<bool>(), 0..=3u8).prop_map(
        |(feeder_share, gradual_loading, subsidy_multiplier)| Settings {
            feeder_share,
            gradual_loading,
            subsidy_multiplier,
        },
    )
}

/// A packet, usually small, from so few histories that many are mergeable. Its share is of either
/// sign, and too small to saturate.
pub fn packet() -> impl Strategy<Value = Packet> {
    let units = prop_oneof![12 => 1..40u32, 1 => 30_000..=65_535u32];
    let history = (0..3u16, option::of(Just(Tile(20, 20))), option::of(0..2u16), source());
    (units, -10_000..100_000i64, [-40..40i16, -40..40i16], history).prop_map(
        |(units, share, travelled, (age, origin, station, source))| {
            let mut packet = Packet::new(Units(units)).expect("the units are in range");
            packet.share = Money(share);
            packet.travelled = travelled;
            packet.age = Age(age);
            packet.origin = origin;
            packet.source = source;
            packet.first_station = station.map(StationId);
            packet
        },
    )
}

fn source() -> impl Strategy<Value = Option<Source>> {
    sample::select(&[None, Some(Source::Town(TownId(0))), Some(Source::Industry(IndustryId(0)))])
}

/// Each kind of action, and its weight when it is in the mix at all.
fn kinds() -> Vec<(u32, BoxedStrategy<Action>)> {
    let at = || 0..6usize;
    let load = || sample::select(&[Load::Available, Load::Full, Load::FullAny, Load::None]);
    let arrive = |unload: &'static [Unload]| {
        (at(), at(), sample::select(unload), load()).prop_map(|(vehicle, station, unload, load)| {
            Action::Arrive { vehicle, station, unload, load }
        })
    };
    let produce = (at(), 1..50u32, source());
    let limit = prop_oneof![0..16u32, Just(crate::PACKET_LIMIT)];
    vec![
        (3, packet().prop_map(Action::Create).boxed()),
        (2, (at(), 1..40u32).prop_map(|(packet, units)| Action::Split { packet, units }).boxed()),
        (2, (at(), at()).prop_map(|(packet, other)| Action::Merge { packet, other }).boxed()),
        (3, (at(), at()).prop_map(|(packet, pile)| Action::Place { packet, pile }).boxed()),
        (
            6,
            produce
                .prop_map(|(pile, units, source)| Action::Produce { pile, units, source })
                .boxed(),
        ),
        (3, arrive(&[Unload::None]).boxed()),
        (4, arrive(&[Unload::Transfer]).boxed()),
        (4, arrive(&[Unload::Accepted, Unload::All]).boxed()),
        (
            10,
            prop_oneof![1..45u32, 100..600u32].prop_map(|ticks| Action::Advance { ticks }).boxed(),
        ),
        (1, at().prop_map(|vehicle| Action::Leave { vehicle }).boxed()),
        (2, at().prop_map(|vehicle| Action::Reroute { vehicle }).boxed()),
        (2, (at(), 0..60u32).prop_map(|(pile, units)| Action::Truncate { pile, units }).boxed()),
        (1, (at(), any::<bool>()).prop_map(|(station, on)| Action::Accept { station, on }).boxed()),
        (1, settings().prop_map(Action::Settings).boxed()),
        (1, limit.prop_map(|packets| Action::Limit { packets }).boxed()),
    ]
}

/// A sequence of actions for a [`Yard`], of a length in this range.
///
/// Each sequence leaves out some kinds of action and favours others, which reaches states that an
/// even mix misses.
pub fn actions(length: Range<usize>) -> impl Strategy<Value = Vec<Action>> {
    let kinds = kinds();
    let mix = collection::vec(sample::select(&[0, 1, 1, 1, 1, 1, 2, 4]), kinds.len());
    // The mix is not shrunk: a new one would throw away the failing sequence.
    mix.no_shrink().prop_flat_map(move |mix| {
        let weighted =
            kinds.iter().zip(mix).map(|((weight, kind), by)| (weight * by, kind.clone()));
        let mut chosen: Vec<_> = weighted.filter(|&(weight, _)| weight > 0).collect();
        if chosen.is_empty() {
            chosen.clone_from(&kinds);
        }
        collection::vec(Union::new_weighted(chosen), length.clone())
    })
}
