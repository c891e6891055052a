//! A lot of cargo, and its arithmetic (spec 5.1 and 6.2).

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Age, Money, RuleError, Source, StationId, Tile, Tiles, Units};

/// From 1 to 65535 units of cargo with one history.
///
/// ```
/// use sametick_openttd::{Money, Packet, Units};
/// let mut packet = Packet::new(Units(7))?.with_share(Money(100));
/// let taken = packet.split(Units(3))?;
/// assert_eq!((taken.share, packet.share), (Money(42), Money(58)));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Packet {
    /// Its units.
    count: NonZeroU16,
    /// The ageing periods that it has spent aboard vehicles.
    #[serde(default)]
    pub age: Age,
    /// Its feeder share: the transfer credit granted so far on the whole packet.
    #[serde(default)]
    pub share: Money,
    /// The tile where it was first put on a vehicle.
    pub origin: Option<Tile>,
    /// The tiles where it was loaded minus those where it was unloaded, wrapping.
    #[serde(default)]
    pub travelled: [i16; 2],
    /// The station where it appeared, which never accepts it.
    pub first_station: Option<StationId>,
    /// Its producer.
    pub source: Option<Source>,
}

/// Checks that `units` is from 1 to `most`.
#[inline]
fn count(what: &'static str, units: u32, most: u16) -> Result<NonZeroU16, RuleError> {
    let fitting = u16::try_from(units).ok().filter(|&units| units <= most);
    fitting.and_then(NonZeroU16::new).ok_or_else(|| RuleError::OutOfRange {
        what,
        value: units.into(),
        least: 1,
        most: most.into(),
    })
}

impl Packet {
    /// Fresh cargo, from no particular place.
    pub fn new(units: Units) -> Result<Self, RuleError> {
        Ok(Self {
            count: count("a packet's units", units.0, u16::MAX)?,
            age: Age(0),
            share: Money::ZERO,
            origin: None,
            travelled: [0, 0],
            first_station: None,
            source: None,
        })
    }

    /// The packet with this feeder share.
    #[must_use]
    pub fn with_share(self, share: Money) -> Self {
        Self { share, ..self }
    }

    /// Its units.
    #[inline]
    pub fn count(&self) -> Units {
        Units(self.count.get().into())
    }

    /// The part of its share that belongs to so many of its units, rounded towards zero.
    #[inline]
    pub fn portion(&self, units: Units) -> Money {
        Money((self.share * units.0.into()).0 / i64::from(self.count.get()))
    }

    /// Takes some but not all of its units away, with their portion of the share.
    #[inline]
    pub fn split(&mut self, units: Units) -> Result<Self, RuleError> {
        let taken = count("the units to take off this packet", units.0, self.count.get() - 1)?;
        let share = self.portion(units);
        #[cfg(test)]
        crate::planted_fault::strike(self, units);
        self.count = count("the units left", self.count().0 - units.0, u16::MAX)?;
        // What is left is the difference, not a second rounded portion: no pound is lost.
        self.share -= share;
        Ok(Self { count: taken, share, ..*self })
    }

    /// Like [`split`](Self::split), but the units cease to exist. Returns their portion.
    #[inline]
    pub fn reduce(&mut self, units: Units) -> Result<Money, RuleError> {
        self.split(units).map(|taken| taken.share)
    }

    /// Adds the units and share of `other`, [mergeable](Self::is_mergeable) or not, if they fit.
    #[inline]
    pub fn merge(&mut self, other: &Self) -> Result<(), RuleError> {
        self.count = count("the merged units", self.count().0 + other.count().0, u16::MAX)?;
        self.share += other.share;
        Ok(())
    }

    /// Whether piles and vehicles would merge the two.
    #[inline]
    pub fn is_mergeable(&self, other: &Self) -> bool {
        // QUIRK: `travelled` is not compared, so cargo that came by different routes is paid as if
        // it had all come by one (spec 5.1, `packets-ordinary`).
        self.age == other.age
            && self.origin == other.origin
            && self.first_station == other.first_station
            && self.source == other.source
            && self.count.checked_add(other.count.get()).is_some()
    }

    /// The distance that it is paid for aboard a vehicle at `tile`: its net displacement aboard
    /// vehicles, but no more than the way from its origin.
    pub fn distance(&self, tile: Tile) -> Tiles {
        let along = |travelled: i16, at: u16| i32::from(travelled).abs_diff(at.into());
        let carried = Tiles(along(self.travelled[0], tile.0) + along(self.travelled[1], tile.1));
        self.origin.map_or(carried, |origin| carried.min(origin.distance(tile)))
    }

    pub(crate) fn board(&mut self, tile: Tile) {
        self.origin.get_or_insert(tile);
        let [x, y] = self.travelled;
        self.travelled = [x.wrapping_add_unsigned(tile.0), y.wrapping_add_unsigned(tile.1)];
    }

    pub(crate) fn alight(&mut self, tile: Tile) {
        let [x, y] = self.travelled;
        self.travelled = [x.wrapping_sub_unsigned(tile.0), y.wrapping_sub_unsigned(tile.1)];
    }
}
