//! The state of every building that is not a belt.

use super::{Inventory, Link, Links, Meter, Site, Tank};
use crate::blocks::{Own, OwnState, Rule, by_kind};
use crate::rules::{Config, Item, Kind, Rules};

/// A building that is not a belt. What most updates need comes first, and so shares a cache line.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Machine {
    pub own: Own,
    pub header: Header,
}

/// What a machine of any kind has.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Header {
    pub site: Site,
    /// Its timer.
    pub stamp: f32,
    /// Its power satisfaction; always 1 if it uses no power.
    pub power: f32,
    pub efficiency: f32,
    /// Whether it had all its inputs when it last settled.
    pub stocked: bool,
    pub cursor: u8,
    pub items: Inventory,
    pub liquids: Tank,
    /// All of the meter but `items_out`, which the site keeps for belts and machines alike.
    pub meter: Meter,
    pub config: Config,
    pub neighbours: Links,
}

impl Machine {
    /// A building as it is placed, before its configuration and power.
    pub(crate) fn new(kind: Kind, site: Site, rules: Rules) -> Self {
        let header = Header {
            site,
            neighbours: Links::new(),
            config: Config::None,
            power: 1.0,
            efficiency: 0.0,
            stocked: false,
            cursor: 0,
            stamp: 0.0,
            items: Inventory::default(),
            liquids: Tank::default(),
            meter: Meter::default(),
        };
        Self { header, own: by_kind!(kind, K => K::new(&site, rules).into_own()) }
    }
}

impl Header {
    /// Asks the timer (spec section 3). Time in excess is lost.
    #[inline]
    pub(crate) fn timer_fires(&mut self, time: f32, period: f32) -> bool {
        let fires = time - self.stamp >= period;
        if fires {
            self.stamp = time;
        }
        fires
    }

    #[inline]
    pub(crate) fn configured_item(&self) -> Option<Item> {
        if let Config::Item(item) = self.config { Some(item) } else { None }
    }

    /// Yields the neighbour at the cursor, and moves the cursor on (spec section 4). There is
    /// at least one neighbour.
    #[inline]
    pub(crate) fn visit(&mut self) -> Link {
        let neighbours = self.neighbours.as_slice();
        let count = neighbours.len() as u8;
        let mut index = self.cursor;
        if index >= count {
            index %= count;
        }
        self.cursor = if index + 1 == count { 0 } else { index + 1 };
        neighbours[usize::from(index)]
    }
}

/// A value that the layout determines, such as an [`Id`](super::Id). It is rebuilt rather than
/// saved, and plays no part in comparisons.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Derived<T>(pub T);

impl<T> PartialEq for Derived<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::state::{Conveyor, Id};

    /// Every building pays for the largest kind, so a kind with much state boxes it.
    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_sizes_of_buildings_are_pinned() {
        assert_eq!([size_of::<Option<Id>>(), size_of::<Conveyor>()], [4, 104]);
        assert!(size_of::<Own>() <= 56, "{}", size_of::<Own>());
        assert!(size_of::<Machine>() <= 456, "{}", size_of::<Machine>());
    }
}
