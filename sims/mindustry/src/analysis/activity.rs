//! What each building did in the second half of a run.

use std::collections::{BTreeMap, BTreeSet};

use super::flows::voided;
use super::{Crafter, Hindrance, Thing, Traffic, Warning};
use crate::{Building, Config, Item, Kind, Liquid, Meter, Table};

/// A building that works for more of the time is not called starved or blocked.
const BUSY: f64 = 0.98;

/// One building, watched from half time on.
pub(super) struct Watch {
    meter: Meter,
    voided: f64,
    stored: Vec<(Item, i32)>,
    holds: BTreeSet<Thing>,
    scale_sum: f64,
    looks: u32,
}

/// The second half of a run.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub ticks: f64,
    pub seconds: f64,
}

impl Watch {
    pub(super) fn start(building: &Building<'_>) -> Self {
        Self {
            meter: building.meter(),
            voided: voided(building).map(|(_, total)| total).sum(),
            stored: building.items().collect(),
            holds: BTreeSet::new(),
            scale_sum: 0.0,
            looks: 0,
        }
    }

    /// Samples what no meter counts.
    pub(super) fn look(&mut self, building: &Building<'_>) {
        let queued = building.queues().into_iter().flatten().map(|(item, _)| item);
        self.holds.extend(building.items().map(|(item, _)| item).chain(queued).map(Thing::Item));
        self.holds.extend(building.liquids().map(|(liquid, _)| Thing::Liquid(liquid)));
        self.holds.extend(voided(building).map(|(thing, _)| thing));
        self.scale_sum += f64::from(building.scale());
        self.looks += 1;
    }

    pub(super) fn boost(&self) -> f64 {
        self.scale_sum / f64::from(self.looks)
    }

    pub(super) fn traffic(&self, end: &Building<'_>, span: Span, capacity: Option<f64>) -> Traffic {
        let (then, now) = (self.meter, end.meter());
        let counted = voided(end).map(|(_, total)| total).sum::<f64>() - self.voided;
        let items = (now.items_out - then.items_out) as f64;
        Traffic {
            at: end.at(),
            block: end.block(),
            rot: end.rot(),
            partner: end.partner(),
            set_to: match end.config() {
                Config::Item(item) => Some(item.into()),
                Config::Liquid(liquid) => Some(liquid.into()),
                _ => None,
            },
            holds: self.holds.iter().copied().collect(),
            per_second: (items + (now.liquid_out - then.liquid_out) + counted) / span.seconds,
            capacity_per_second: capacity,
        }
    }

    pub(super) fn crafter(&self, end: &Building<'_>, span: Span, table: &Table) -> Option<Crafter> {
        end.efficiency()?;
        if end.kind() == Kind::Processor && end.stats().input_liquid.is_none() {
            return None;
        }
        let (then, now, stats) = (self.meter, end.meter(), end.stats());
        let made_per_second = (now.made - then.made) / span.seconds;
        let mut working = (now.work - then.work) / span.ticks;
        let mut blocked = (now.blocked - then.blocked) as f64 / span.ticks;
        // A maker of liquid whose tank is nearly full keeps its efficiency, and makes only what
        // fits. To a player that is being blocked.
        if let Some(rate) = liquid_per_tick(end, table).filter(|&rate| rate > 0.0) {
            let useful = working.min(made_per_second / (rate * 60.0 * self.boost()));
            blocked += working - useful;
            working = useful;
        }

        let lacked = now.lacking_items.iter().zip(then.lacking_items).map(|(now, then)| now - then);
        let items = stats.input_items.iter().zip(lacked);
        let liquid =
            stats.input_liquid.map(|input| (input.0, now.lacking_liquid - then.lacking_liquid));
        let starved: BTreeMap<Thing, f64> = (items
            .map(|(input, ticks)| (input.0.into(), ticks as f64)))
        .chain(liquid.map(|(liquid, ticks)| (liquid.into(), ticks)))
        .filter(|&(_, ticks)| ticks > 0.0)
        .map(|(thing, ticks)| (thing, ticks / span.ticks))
        .collect();
        let idle = 1.0 - working;
        let disabled = (now.disabled - then.disabled) as f64 / span.ticks;
        let cause = if disabled >= idle / 2.0 {
            Hindrance::Disabled
        } else if blocked >= idle / 2.0 {
            Hindrance::Blocked
        } else {
            Hindrance::Starved
        };
        Some(Crafter {
            at: end.at(),
            block: end.block(),
            working,
            blocked,
            starved,
            disabled,
            hindrance: (working < BUSY).then_some(cause),
            made_per_second,
            boost: self.boost(),
        })
    }

    /// A warning for each item with which a container or vault is filling up, and for each
    /// product with which it is full.
    pub(super) fn storage_warnings(
        &self,
        end: &Building<'_>,
        is_product: impl Fn(Thing) -> bool,
    ) -> Vec<Warning> {
        /// Less than this is the coming and going of a buffer.
        const NOTABLE_GAIN: i32 = 30;
        let is_notable = |&(item, held): &(Item, i32)| {
            let before =
                self.stored.iter().find(|stack| stack.0 == item).map_or(0, |stack| stack.1);
            held - before >= NOTABLE_GAIN
                || (is_product(item.into()) && held > end.stats().item_capacity - NOTABLE_GAIN)
        };
        let stacks = end.items().filter(|_| end.kind() == Kind::Storage).filter(is_notable);
        stacks.map(|(item, held)| Warning::Stored(end.block(), end.at(), item, held)).collect()
    }
}

/// The liquid that a building makes in an unboosted tick at 60 frames a second, given room.
fn liquid_per_tick(building: &Building<'_>, table: &Table) -> Option<f64> {
    let stats = building.stats();
    let sum = |of_tile: fn(&crate::GroundStats) -> f32| match building.config() {
        Config::Ground(ground, tiles) => of_tile(&table.grounds()[ground.id()]) * f32::from(tiles),
        _ => 0.0,
    };
    let rate = match stats.kind {
        Kind::Pump => stats.pump_amount * sum(|ground| ground.multiplier),
        Kind::Extractor => {
            let is_water = stats.result == Some(Liquid::WATER);
            let richness =
                if is_water { sum(|ground| ground.water) } else { sum(|ground| ground.oil) };
            stats.pump_amount * (stats.base_efficiency + richness / f32::from(stats.size).powi(2))
        }
        _ => stats.output_liquid?.1,
    };
    Some(rate.into())
}
