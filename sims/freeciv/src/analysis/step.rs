//! One turn of a forecast.

use super::forecaster::Forecaster;
use super::happening::HappeningKind;
use super::{CITY, OWNER};
use crate::{EventKind, PlagueRisk, Rng, RuleError, Surplus, World};

/// One turn as the rules played it.
pub(super) struct Step {
    pub(super) turn: u32,
    pub(super) risk: Option<PlagueRisk>,
    /// The size between the turn's halves, at which growth and famine were judged.
    pub(super) size_fed: u8,
    pub(super) surplus: i32,
    /// Whether the turn before this one brought famine.
    pub(super) follows_famine: bool,
    pub(super) events: Vec<EventKind>,
}

/// A city on its way through a forecast.
pub(super) struct Run {
    pub(super) world: World,
    /// What the surplus was last counted for.
    counted: Option<Circumstances>,
}

/// What can change a counted surplus, besides the plan's schedule.
#[derive(PartialEq)]
struct Circumstances {
    size: u8,
    units: usize,
    has_celebrated: bool,
    had_famine: bool,
    is_as_saved: bool,
}

impl Step {
    /// What counts as a happening, each with its event and the size that it leaves.
    pub(super) fn happenings(
        &self,
    ) -> impl Iterator<Item = (HappeningKind, u8, Option<&EventKind>)> {
        let size = self.size_fed;
        let eventful = self.events.iter().filter_map(move |event| {
            let (kind, size) = match *event {
                EventKind::CityGrowth { size, .. } => (HappeningKind::Grew, size),
                EventKind::NeedsBuilding { .. } => (HappeningKind::Capped, size),
                EventKind::PlagueStruck { .. } => (HappeningKind::Plague, size),
                EventKind::GrowthBlockedByPlague => (HappeningKind::BlockedByPlague, size),
                EventKind::UnitLost { .. } => (HappeningKind::UnitLost, size),
                EventKind::UnitSpared { .. } => (HappeningKind::UnitSpared, size),
                EventKind::Famine { destroys: true, .. } => (HappeningKind::Destroyed, 0),
                EventKind::Famine { .. } => (HappeningKind::Famine, size - 1),
                _ => return None,
            };
            Some((kind, size, Some(event)))
        });
        let is_idle = self.surplus == 0 && eventful.clone().next().is_none();
        eventful.chain(is_idle.then_some((HappeningKind::NoSurplus, size, None)))
    }
}

pub(super) fn size_in(world: &World) -> u8 {
    world.city(CITY).map_or(0, |city| city.size)
}

impl Forecaster {
    pub(super) fn recount_work(&self) -> u64 {
        self.origin.as_ref().map_or(0, |origin| origin.realm.work_of(&origin.town, &origin.tiles))
    }

    pub(super) fn begin(&self, seed: u32) -> Run {
        let mut world = self.start.clone();
        // The start has this seed already, and seeding is slow.
        if seed != 0 {
            *world.rng_mut() = Rng::new(seed);
        }
        Run { world, counted: None }
    }

    pub(super) fn step(&self, run: &mut Run, turn: u32) -> Result<Step, RuleError> {
        let world = &mut run.world;
        world.set_turn(turn.cast_signed());
        if let Some(new) = self.schedule.get(&turn) {
            let old = world.buildings(CITY)?.clone();
            world.set_buildings(CITY, old.into_iter().chain(new.iter().copied()))?;
            run.counted = None;
        }
        if let Some(&government) = self.revolutions.get(&turn) {
            world.player_mut(OWNER).government = Some(government);
            run.counted = None;
        }
        self.recount(run)?;
        let size = size_in(&run.world);
        let follows_famine = run.world.city(CITY)?.had_famine;
        let start = run.world.start_turn(CITY)?;
        if size_in(&run.world) != size {
            self.recount(run)?;
        }
        let world = &mut run.world;
        let city = world.city(CITY)?;
        let size_fed = city.size;
        let surplus = city.current_surplus();
        let events = start.events.into_iter().chain(world.feed(CITY)?);
        let events: Vec<EventKind> = events.map(|event| event.kind).collect();
        for event in events.iter().filter(|_| self.refund_upkeep) {
            if let EventKind::UnitLost { unit, .. } = *event {
                let upkeep = self.unit(unit)?.food;
                let amounts = match &mut world.city_mut(CITY)?.surplus {
                    Surplus::Flat(amount) => std::slice::from_mut(amount),
                    Surplus::BySize(amounts) => amounts,
                };
                amounts.iter_mut().for_each(|amount| *amount = amount.saturating_add(upkeep));
            }
        }
        Ok(Step { turn, risk: start.risk, size_fed, surplus, follows_famine, events })
    }

    /// Brings a saved city's surplus and upkeep up to date.
    fn recount(&self, Run { world, counted }: &mut Run) -> Result<(), RuleError> {
        let Some(origin) = &self.origin else { return Ok(()) };
        let city = world.city(CITY)?;
        let now = Some(Circumstances {
            size: city.size,
            units: world.units(CITY)?.len(),
            has_celebrated: city.rapture > 0,
            had_famine: city.had_famine,
            is_as_saved: world.turn() == 1,
        });
        if *counted != now {
            let count = origin.count(world)?;
            world.city_mut(CITY)?.surplus = Surplus::Flat(count.food.surplus);
            let mut units = world.units(CITY)?.to_vec();
            units.iter_mut().zip(count.upkeep).for_each(|(unit, food)| unit.food = food);
            world.set_units(CITY, units)?;
            *counted = now;
        }
        Ok(())
    }
}
