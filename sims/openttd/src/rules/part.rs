//! One cargo-carrying unit of a vehicle, and how packets enter and leave it (spec 6).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::packet_list::PacketList;
use super::pool::Pool;
use super::station::Goods;
use crate::{Age, Label, Packet, Pile, Tile, Units};

/// A wagon, a truck, or one compartment of an aircraft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PartSpec {
    /// What it carries.
    pub cargo: Label,
    /// How many units.
    pub capacity: u16,
    /// The units that it moves in a round of gradual loading, at least 1.
    #[serde(default = "default_load_amount")]
    pub load_amount: u16,
    /// The ticks in which its cargo ages by 1, or 0 for never.
    #[serde(default = "default_age_period")]
    pub age_period: u16,
    /// The ticks until its cargo next ages.
    #[serde(default = "default_age_period")]
    pub age_counter: u16,
}

fn default_load_amount() -> u16 {
    5
}

fn default_age_period() -> u16 {
    Age::PERIOD_TICKS
}

impl PartSpec {
    /// A part like the default trucks and wagons: 5 units a round, ageing every 185 ticks.
    pub fn new(cargo: Label, capacity: u16) -> Self {
        let load_amount = default_load_amount();
        let age_period = default_age_period();
        Self { cargo, capacity, load_amount, age_period, age_counter: age_period }
    }
}

/// How a part's units divide, from the front of its packets to the back. A boundary may fall
/// inside a packet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sections {
    /// Units on their way to the station's pile.
    pub transfer: Units,
    /// Units on their way to being paid for.
    pub deliver: Units,
    /// Units that stay aboard.
    pub keep: Units,
    /// Units that have left the pile but are not loaded yet.
    pub reserved: Units,
}

impl Sections {
    /// The units that are loaded: all but the reserved ones.
    pub fn load(self) -> Units {
        Units(self.outgoing().saturating_add(self.keep.0))
    }

    pub(super) fn outgoing(self) -> u32 {
        self.transfer.0.saturating_add(self.deliver.0)
    }
}

/// The sections that cargo from a pile can join.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Keep,
    Reserved,
}

/// A part of a [`Vehicle`](crate::Vehicle), with its cargo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub(super) spec: PartSpec,
    pub(super) sections: Sections,
    pub(super) is_unloading: bool,
    pub(super) packets: PacketList,
}

impl Part {
    pub(super) fn new(spec: PartSpec) -> Self {
        Self {
            spec,
            sections: Sections::default(),
            is_unloading: false,
            packets: Default::default(),
        }
    }

    /// What it is, with its ageing counter as it stands now.
    pub fn spec(&self) -> PartSpec {
        self.spec
    }

    /// How its units divide.
    pub fn sections(&self) -> Sections {
        self.sections
    }

    /// Its packets, front first, reserved ones included.
    pub fn packets(&self) -> impl DoubleEndedIterator<Item = Packet> + ExactSizeIterator {
        self.packets.iter()
    }

    /// Whether its unloading mark is set.
    pub fn is_unloading(&self) -> bool {
        self.is_unloading
    }

    pub(super) fn room(&self) -> u32 {
        u32::from(self.spec.capacity).saturating_sub(self.sections.load().0)
    }

    /// Runs the ageing counter for one tick or more (spec 7.2).
    #[inline]
    pub(super) fn age(&mut self, ticks: u32) {
        let period = u32::from(self.spec.age_period);
        let counter = u32::from(self.spec.age_counter);
        if period == 0 {
            return;
        }
        // A counter of 0 spends a tick wrapping to 65535, and is then cut to the period.
        let due = if counter == 0 { period + 1 } else { counter.min(period) };
        self.spec.age_counter = match ticks.checked_sub(due) {
            None if counter == 0 && ticks == 1 => u16::MAX,
            None => (due - ticks) as u16,
            Some(beyond) => {
                self.packets.age_by(1 + beyond / period);
                (period - beyond % period) as u16
            }
        };
    }

    /// Takes cargo from the pile, and returns the units that count as moved (spec 6.3).
    pub(super) fn take(
        &mut self,
        wanted: u32,
        target: Target,
        goods: &mut Goods,
        tile: Tile,
        pool: &mut Pool,
    ) -> u32 {
        let section = match target {
            Target::Keep => &mut self.sections.keep,
            Target::Reserved => &mut self.sections.reserved,
        };
        let mut moved = 0;
        while moved < wanted && goods.pile.units() > 0 {
            let Some(mut packet) = goods.pile.0.take_front(Units(wanted - moved), pool) else {
                // QUIRK: a failed split reports the whole amount (spec 6.3,
                // `network-staged-packet-limit`).
                return wanted;
            };
            // QUIRK: cargo gets its origin, and starts to age, as soon as it is reserved (spec 6.1,
            // `network-skipped-orders`).
            packet.board(tile);
            let count = packet.count().0;
            pool.charge(PACKET_WORK);
            // The last packet is tried even when the section is empty.
            self.packets.join(packet, section.0.max(1).into(), pool);
            section.0 += count;
            moved += count;
            if target == Target::Reserved {
                goods.reserved += u64::from(count);
            }
        }
        moved
    }

    /// Loads reserved units, and returns how many.
    pub(super) fn load_reserved(&mut self, quota: u32, goods: &mut Goods) -> u32 {
        let moved = self.release_reserved(quota, goods);
        self.sections.keep.0 += moved;
        moved
    }

    fn release_reserved(&mut self, most: u32, goods: &mut Goods) -> u32 {
        let released = most.min(self.sections.reserved.0);
        self.sections.reserved.0 -= released;
        goods.reserved -= u64::from(released);
        released
    }

    /// Returns reserved units to the pile (spec 6.4), and says whether every split succeeded.
    pub(super) fn give_back(
        &mut self,
        units: u32,
        goods: &mut Goods,
        tile: Tile,
        pool: &mut Pool,
    ) -> bool {
        let mut left = self.release_reserved(units, goods);
        while left > 0 {
            let Some(packet) = self.packets.take_back(Units(left), pool) else { break };
            left -= packet.count().0;
            put_down(packet, &mut goods.pile, tile, pool);
        }
        left == 0 || {
            // QUIRK: the whole packet goes back, loaded units and all (spec 6.4,
            // `network-staged-packet-limit`).
            if let Some(whole) = self.packets.pop_back() {
                self.release_reserved(whole.count().0 - left, goods);
                put_down(whole, &mut goods.pile, tile, pool);
            }
            false
        }
    }

    /// Makes everything in the list `keep`, once nothing is reserved.
    pub(super) fn keep_all(&mut self) {
        let keep = Units(self.packets.units() as u32);
        self.sections = Sections { keep, ..Sections::default() };
    }

    /// Moves `transfer` units to the pile, and returns those that count as moved (spec 7.3).
    pub(super) fn transfer(
        &mut self,
        quota: u32,
        pile: &mut Pile,
        tile: Tile,
        pool: &mut Pool,
    ) -> u32 {
        let counted = quota.min(self.sections.transfer.0);
        let mut left = counted;
        while left > 0 {
            let Some(packet) = self.packets.take_front(Units(left), pool) else { break };
            left -= packet.count().0;
            self.sections.transfer.0 -= packet.count().0;
            put_down(packet, pile, tile, pool);
        }
        counted
    }

    /// Reverses the packets of the `transfer` section (spec 7.8).
    pub(super) fn reroute(&mut self, pool: &mut Pool) {
        let mut left = self.sections.transfer.0;
        pool.charge(self.packets.len());
        self.packets.rearrange(|packets| {
            let mut end = 0;
            while left > 0 {
                if packets[end].count().0 > left
                    && let Ok(within) = pool.split(&mut packets[end], Units(left))
                {
                    packets.insert(end, within);
                }
                left = left.saturating_sub(packets[end].count().0);
                end += 1;
            }
            packets.make_contiguous()[..end].reverse();
        });
    }
}

/// The work of moving or pricing one packet.
pub(super) const PACKET_WORK: usize = 4;

fn put_down(mut packet: Packet, pile: &mut Pile, tile: Tile, pool: &mut Pool) {
    packet.alight(tile);
    pool.charge(PACKET_WORK);
    pile.store_counted(packet, pool);
}
