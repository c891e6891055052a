//! Settling `efficiency`, for a machine that is told when its items or its power change.

use tinyvec::ArrayVec;

use super::prelude::*;
use crate::rules::settle::LEAST_SUPPLY;
use crate::rules::state::Meter;

#[derive(Clone, Debug)]
pub(super) struct Needs {
    pub dt: f32,
    /// Its efficiency if it has room and enough liquid.
    pub most: f32,
    /// A bit for each input item that it lacks.
    lacking: u8,
    is_enabled: bool,
    /// Whether it is enabled and lacks no item.
    is_supplied: bool,
    pub liquid: Option<Liquid>,
    rate: f32,
    pub per_update: f32,
    items: ArrayVec<[Input; Meter::INPUTS.0]>,
    pub capacity: i32,
}

#[derive(Clone, Copy, Debug)]
struct Input(Item, i32);

/// Only fills the unused places of a list.
impl Default for Input {
    fn default() -> Self {
        Self(Item::COPPER, 0)
    }
}

impl Needs {
    /// `None` if it drinks more than one liquid. They are yet to be [reviewed](Self::review).
    pub(super) fn of(f: &Running<'_>, me: Me, dt: f32) -> Option<Self> {
        let stats = f.stats(me.id());
        let (liquid, rate) = match stats.input_liquids[..] {
            [] => (None, 0.0),
            [(liquid, rate)] => (Some(liquid), rate),
            _ => return None,
        };
        let items = stats.input_items.iter().map(|&(item, count)| Input(item, count)).collect();
        let (per_update, capacity) = (rate * dt, stats.item_capacity);
        Some(Self {
            dt,
            most: 0.0,
            lacking: 0,
            is_enabled: f[me].site.enabled,
            is_supplied: false,
            liquid,
            rate,
            per_update,
            items,
            capacity,
        })
    }

    /// Allows for its present items and power.
    #[inline(always)]
    pub(super) fn review(&mut self, header: &Header) {
        let mut lacking = 0;
        for (index, &Input(item, count)) in self.items.iter().enumerate() {
            lacking |= u8::from(header.items.held(item) < count) << index;
        }
        self.set_lacking(header, lacking);
    }

    #[inline(always)]
    pub(super) fn set_lacking(&mut self, header: &Header, lacking: u8) {
        self.lacking = lacking;
        self.is_supplied = lacking == 0 && self.is_enabled;
        self.most = if self.is_supplied { header.power } else { 0.0 };
    }

    /// How many input items it holds.
    #[inline(always)]
    pub(super) fn held(&self, header: &Header) -> i32 {
        self.items.iter().map(|input| header.items.held(input.0)).sum()
    }

    /// The liquid that an update takes, if it is there.
    #[inline(always)]
    pub(super) fn drain(&self, efficiency: f32) -> f32 {
        self.rate * (efficiency * self.dt)
    }

    /// Uses up its input items.
    #[inline(always)]
    pub(super) fn deduct(&self, f: &mut Running<'_>, me: Me) {
        for &Input(item, count) in &self.items {
            f.use_up(me.id(), (item, count), self.capacity);
        }
    }

    /// Settles `efficiency`, which it returns, and drains the input liquid.
    #[inline(always)]
    pub(super) fn settle(&self, scene: &mut Scene<'_>, me: usize, has_room: bool) -> f32 {
        let header = scene.header(me);
        let (mut efficiency, mut is_stocked) = (self.most, self.is_supplied);
        let amount = self.liquid.map_or(0.0, |liquid| header.liquids.amount(liquid));
        if amount < self.per_update {
            let supply = min(amount / self.per_update, 1.0);
            efficiency = min(efficiency, supply);
            is_stocked &= supply > LEAST_SUPPLY;
            if has_room {
                header.meter.lacking_liquid += f64::from(1.0 - supply);
            }
        }

        let meter = &mut header.meter;
        if !has_room {
            efficiency = 0.0;
            meter.blocked = meter.blocked.wrapping_add(1);
            meter.disabled = meter.disabled.wrapping_add((!self.is_enabled).into());
        } else if efficiency > 0.0 {
            meter.work += f64::from(efficiency);
            if let Some(liquid) = self.liquid {
                header.liquids.set(liquid, amount - min(self.drain(efficiency), amount));
            }
        } else {
            meter.disabled = meter.disabled.wrapping_add((!self.is_enabled).into());
            let mut lacking = self.lacking;
            while lacking != 0 {
                let count = &mut meter.lacking_items[lacking.trailing_zeros() as usize & 3];
                *count = count.wrapping_add(1);
                lacking &= lacking - 1;
            }
        }
        header.efficiency = efficiency;
        if header.stocked != is_stocked {
            header.stocked = is_stocked;
            scene.stirred.insert(me);
        }
        efficiency
    }
}

/// What a machine that makes items knows of its room for them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room(pub bool);

impl Room {
    #[inline(always)]
    pub(super) fn set(&mut self, scene: &mut Scene<'_>, me: usize, has_room: bool) {
        if std::mem::replace(&mut self.0, has_room) != has_room {
            scene.stirred.insert(me);
        }
    }
}

impl Running<'_> {
    /// Offers a new item, and keeps it if nobody takes it.
    #[inline(always)]
    pub(super) fn produce_by(&mut self, ways: &Ways, me: Me, item: Item) {
        self[me].meter.made += 1.0;
        if !ways.exits.offer(self, me, item) {
            self.add_one(me.id(), item);
        }
    }

    /// Offers those of these products that it holds, and returns whether one was taken.
    #[inline(always)]
    pub(super) fn dump_by(&mut self, ways: &Ways, me: Me, products: ItemSet) -> bool {
        let held = self[me].items.kinds().within(products);
        let taken = ways.exits.offer_any(self, me, held);
        taken.map(|item| self.release(me, item, i32::MAX)).is_some()
    }
}

/// Adds what a machine has made to what it held of a liquid, and returns the sum.
#[inline(always)]
pub(super) fn add_product(header: &mut Header, liquid: Liquid, held: f32, made: f32) -> f32 {
    header.liquids.set(liquid, held + made);
    header.meter.made += f64::from(made);
    held + made
}
