//! Checks on a network that comes from outside: a spec, or a saved state.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::commands::MOST_SUBSIDIES;
use super::{Network, World};
use crate::{Climate, Industry, Part, RuleError, Station, Vehicle};

/// Checks each station, industry and vehicle, and that ids are unique and known.
pub(super) fn entries<'a>(
    climate: Climate,
    stations: &[Station],
    industries: impl Iterator<Item = &'a Industry>,
    vehicles: &[Vehicle],
) -> Result<(), RuleError> {
    let known = each(["industries", "industry"], industries, |industry| {
        industry.check(climate).map(|()| industry.id.0.into())
    })?;
    each(["stations", "station"], stations.iter(), |Station { spec, .. }| {
        spec.check(climate)?;
        match spec.industries.iter().find(|id| !known.contains(&id.0.into())) {
            Some(id) => Err(RuleError::unknown("industry", id.0)),
            None => Ok(spec.id.0.into()),
        }
    })?;
    each(["vehicles", "vehicle"], vehicles.iter(), |vehicle| {
        vehicle.check(climate).map(|()| vehicle.id.0.into())
    })?;
    Ok(())
}

/// Checks the entries of one list, and collects the ids that `check` returns.
fn each<T>(
    [list, what]: [&'static str; 2],
    entries: impl Iterator<Item = T>,
    check: impl Fn(T) -> Result<u64, RuleError>,
) -> Result<BTreeSet<u64>, RuleError> {
    let mut ids = BTreeSet::new();
    for (index, entry) in entries.enumerate() {
        let cause = match check(entry) {
            Ok(id) if ids.insert(id) => continue,
            Ok(id) => RuleError::Duplicate { what, id },
            Err(cause) => cause,
        };
        return Err(RuleError::Entry { list, index, cause: Box::new(cause) });
    }
    Ok(ids)
}

/// A saved [`Network`], before it is believed.
#[derive(Deserialize)]
pub(super) struct Unchecked {
    stations: Vec<Station>,
    vehicles: Vec<Vehicle>,
    world: World,
}

impl TryFrom<Unchecked> for Network {
    type Error = RuleError;

    fn try_from(Unchecked { mut stations, vehicles, world }: Unchecked) -> Result<Self, RuleError> {
        world.settings.check()?;
        RuleError::unless_within(
            "the number of subsidies",
            world.subsidies.len(),
            0,
            MOST_SUBSIDIES,
        )?;
        entries(world.climate, &stations, world.industries.values(), &vehicles)?;
        let is_in_order = stations.is_sorted_by_key(|station| station.spec.id)
            && vehicles.is_sorted_by_key(|vehicle| vehicle.id)
            && world.industries.iter().all(|(&id, industry)| id == industry.id);
        require(is_in_order, "the ids are out of order")?;
        let mut queued = BTreeSet::new();
        for station in &mut stations {
            for &index in &station.queue {
                let is_here =
                    vehicles.get(index).and_then(Vehicle::station) == Some(station.spec.id);
                require(
                    is_here && queued.insert(index),
                    "a queue holds a vehicle that is not there",
                )?;
                for part in vehicles[index].parts.iter().filter(|part| part.sections.reserved.0 > 0)
                {
                    let goods = station.goods.entry(part.spec.cargo).or_default();
                    goods.reserved += u64::from(part.sections.reserved.0);
                }
            }
        }
        for (index, vehicle) in vehicles.iter().enumerate() {
            if let Some(stop) = &vehicle.stop {
                require(queued.contains(&index), "a vehicle at a station is in no queue")?;
                vehicle.check_arrival(&stop.arrival)?;
            }
            let is_stopped = vehicle.stop.is_some();
            let are_sound = vehicle.parts.iter().all(|part| has_sound_sections(part, is_stopped));
            require(are_sound, "a part's sections do not fit its packets or its capacity")?;
        }
        let mut network = Self { stations, vehicles, world };
        network.world.pool.existing = network.packets().count();
        Ok(network)
    }
}

fn has_sound_sections(part: &Part, is_stopped: bool) -> bool {
    let sections = part.sections;
    let [load, keep, reserved] =
        [sections.load(), sections.keep, sections.reserved].map(|units| u64::from(units.0));
    load + reserved == part.packets.units()
        && load.max(keep + reserved) <= u64::from(part.spec.capacity)
        && (is_stopped || keep == part.packets.units())
}

fn require(condition: bool, otherwise: &'static str) -> Result<(), RuleError> {
    if condition { Ok(()) } else { Err(RuleError::Impossible(otherwise)) }
}
