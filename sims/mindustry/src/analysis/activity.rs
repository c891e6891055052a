//! What each building did in the second half of a run.

use std::collections::{BTreeMap, BTreeSet};

use super::flows::voided;
use super::power::power_made;
use super::thing::{fuels, input_items};
use super::{Crafter, Heat, Hindrance, Thing, Traffic, Warning};
use crate::{Building, Config, Item, Kind, Liquid, Meter, Table};

/// A building that works for more of the time is not called starved or blocked.
const BUSY: f64 = 0.98;

/// One building, watched from half time on.
#[derive(Default)]
pub(super) struct Watch {
    meter: Meter,
    voided: f64,
    stored: Vec<(Item, i32)>,
    holds: BTreeSet<Thing>,
    scale_sum: f64,
    power_sum: f64,
    /// The sum of the power that it lacked, over the looks at which that held it back.
    unpowered_sum: f64,
    /// The looks at which it had no room: without a unit, and in all.
    looks_without_unit: u32,
    looks_without_room: u32,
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
            ..Self::default()
        }
    }

    /// Samples what no meter counts.
    pub(super) fn look(&mut self, building: &Building<'_>) {
        let queued = building.queues().into_iter().flatten().map(|(item, _)| item);
        self.holds.extend(building.items().map(|(item, _)| item).chain(queued).map(Thing::Item));
        self.holds.extend(building.liquids().map(|(liquid, _)| Thing::Liquid(liquid)));
        self.holds.extend(voided(building).map(|(thing, _)| thing));
        self.scale_sum += f64::from(building.scale());
        self.power_sum += power_made(building);
        if building.has_room() == Some(false) {
            self.looks_without_room += 1;
            self.looks_without_unit += u32::from(building.payload().is_none());
        } else if let Some(power) = building.power().filter(|&it| Some(it) == building.efficiency())
        {
            self.unpowered_sum += f64::from(1.0 - power);
        }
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
            kind: end.kind(),
            size: end.stats().size,
            partner: end.partner(),
            links: end.links().filter(|_| end.kind() == Kind::Node).collect(),
            power_per_second: end
                .stats()
                .power_production
                .map(|_| self.power_sum / f64::from(self.looks)),
            unit: match (end.config(), end.plan()) {
                (Config::Unit(unit), _) => Some(unit),
                (_, plan) => plan
                    .and_then(|plan| end.stats().plans.get(usize::try_from(plan).ok()?))
                    .map(|it| it.unit),
            },
            set_to: match end.config() {
                Config::Item(item) => Some(item.into()),
                Config::Liquid(liquid) => Some(liquid.into()),
                _ => None,
            },
            holds: self.holds.iter().copied().collect(),
            per_second: (items + (now.liquid_out - then.liquid_out) + counted) / span.seconds,
            capacity_per_second: capacity,
            heat: (end.stats().shows_heat() || end.stats().gathers_heat())
                .then(|| (now.heat - then.heat) / span.ticks),
        }
    }

    pub(super) fn crafter(&self, end: &Building<'_>, span: Span, table: &Table) -> Option<Crafter> {
        if !works(end) {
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
        let wasted = (now.wasted_work - then.wasted_work) / span.ticks;
        working -= wasted;
        blocked += wasted;

        let mut without_unit = 0.0;
        if stats.kind == Kind::Reconstructor {
            let looks = f64::from(self.looks_without_room.max(1));
            without_unit = blocked * f64::from(self.looks_without_unit) / looks;
            blocked -= without_unit;
        }
        let unpowered = self.unpowered_sum / f64::from(self.looks);
        let mut starved = self.starved(end, span);
        if stats.kind == Kind::ThoriumReactor {
            // It works as far as it is full, with or without coolant.
            let lacking = 1.0 - working - (now.disabled - then.disabled) as f64 / span.ticks;
            starved =
                (lacking > 0.0).then_some((Item::THORIUM.into(), lacking)).into_iter().collect();
        }
        let idle = 1.0 - working;
        let heat = Heat::of(end, &then, span.ticks);
        let disabled = (now.disabled - then.disabled) as f64 / span.ticks;
        let cause = if disabled >= idle / 2.0 {
            Hindrance::Disabled
        } else if unpowered >= idle / 2.0 {
            Hindrance::Unpowered
        } else if without_unit >= idle / 2.0 {
            Hindrance::WithoutUnit
        } else if blocked >= idle / 2.0 {
            Hindrance::Blocked
        } else if heat.is_some_and(|heat| heat.is_the_limit(working)) {
            Hindrance::Cold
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
            unpowered,
            without_unit,
            heat,
            hindrance: (working < BUSY).then_some(cause),
            made_per_second,
            boost: self.boost(),
        })
    }

    /// The share of time in which it had room but lacked each input, without zeros.
    fn starved(&self, end: &Building<'_>, span: Span) -> BTreeMap<Thing, f64> {
        let (then, now, stats) = (self.meter, end.meter(), end.stats());
        let fuel = fuels(stats).find(|fuel| self.holds.contains(fuel)).or(fuels(stats).next());
        let items = input_items(stats, end.config()).iter().map(|input| input.0.into());
        let lacked_items = now
            .lacking_items
            .into_iter()
            .zip(then.lacking_items)
            .map(|(now, then)| (now - then) as f64);
        let liquids = stats.input_liquids.iter().map(|input| input.0.into());
        let lacked_liquids =
            now.lacking_liquids().zip(then.lacking_liquids()).map(|(now, then)| now - then);
        (fuel.into_iter().chain(items).zip(lacked_items).chain(liquids.zip(lacked_liquids)))
            .filter(|&(_, ticks)| ticks > 0.0)
            .map(|(thing, ticks)| (thing, ticks / span.ticks))
            .collect()
    }

    /// The fuel that it held and that would damage it in the game.
    pub(super) fn hazard(&self, end: &Building<'_>) -> Option<Item> {
        let mut hazards = end.stats().hazards.iter().map(|hazard| hazard.0);
        hazards.find(|&item| self.holds.contains(&item.into()))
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
        let is_store = end.kind() == Kind::Storage && !end.shares_cores();
        let stacks = end.items().filter(|_| is_store).filter(is_notable);
        stacks.map(|(item, held)| Warning::Stored(end.block(), end.at(), item, held)).collect()
    }
}

/// Whether its share of time at work says something about the factory.
fn works(building: &Building<'_>) -> bool {
    match building.kind() {
        Kind::ThoriumReactor => true,
        Kind::Processor => building.stats().input_liquid.is_some(),
        Kind::MassDriver | Kind::LaunchPad | Kind::Mender | Kind::Shield | Kind::Turret => false,
        _ => building.efficiency().is_some(),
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
        Kind::Crafter | Kind::HeatCrafter if stats.output_liquids.len() == 1 => {
            let steam = stats.steam_share.map_or(1.0, |share| share * sum(|ground| ground.steam));
            stats.output_liquids[0].1 * steam.min(1.0)
        }
        _ => return None,
    };
    Some(rate.into())
}
