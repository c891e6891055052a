//! A saved game's losing legs, its loads and its waiting cargo (saves 7).

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::{NextStop, Totals};
use crate::save::{Save, SavedStation, SavedVehicle, Waiting};
use crate::{Age, Fate, Money, StationId, Units, VehicleId};

/// What a player wants to know of a [`Save`]. Crashed vehicles are left out.
///
/// ```
/// use sametick_openttd::analysis::Cause;
/// let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/example.sav"));
/// let save = sametick_openttd::files::read_save(bytes)?;
/// let survey = save.survey(save.settings.feeder_share());
/// let worst = &survey.losses[0];
/// assert_eq!((worst.name.as_str(), worst.cause), ("Train 2", Cause::Distance));
/// assert!(worst.totals.income < worst.totals.share);
/// # Ok::<(), sametick_openttd::files::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Survey {
    /// The feeder share at which the next transfers are credited.
    pub feeder_share: u8,
    /// The deliveries that would pay less than earlier legs were credited, the worst first.
    pub losses: Vec<Loss>,
    /// The transfers of which the same is true, so that their credit is negative.
    pub negative_credits: Vec<Loss>,
    /// The loads that have a next stop and a known price, the most valuable first.
    pub loads: Vec<LoadValue>,
    /// The piles, station by station, the fullest station first.
    pub waiting: Vec<PileSummary>,
    /// The loaded vehicles that are in none of these lists, as their orders have no next stop.
    pub without_next_stop: Vec<VehicleId>,
    /// Those that are in none as they carry a NewGRF's cargo, whose price is not saved.
    pub unpriced: Vec<VehicleId>,
}

/// Why cargo is worth less than it was credited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// Even fresh cargo would not pay the credit here: it was credited farther from its origin.
    Distance,
    /// It was worth enough, and has lost too much on the way.
    Age,
}

/// A vehicle that is about to book a loss on what it delivers, or on what it transfers.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Loss {
    /// Its id.
    pub vehicle: VehicleId,
    /// Its [label](Save::vehicle_label).
    pub name: String,
    /// Its next stop.
    pub station: StationId,
    /// Why.
    pub cause: Cause,
    /// The cargo in question. For a delivery, the company is paid its `income` all the same.
    #[serde(flatten)]
    pub totals: Totals,
    /// What the vehicle would book for it.
    pub booked: Money,
    /// The cargo's mean age, in periods.
    pub mean_age: f64,
    /// The highest feeder share at which there would be no loss, had the credit been given in one
    /// transfer. The save does not say how many there were.
    pub safe_share: Option<u8>,
    /// On the same assumption, what a delivery would book had that credit been given at the
    /// survey's feeder share, where that is not the game's.
    pub booked_at_other_share: Option<Money>,
}

/// One vehicle's load at its next stop.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LoadValue {
    /// The vehicle's id.
    pub vehicle: VehicleId,
    /// Its [label](Save::vehicle_label).
    pub name: String,
    /// Its next stop.
    pub station: StationId,
    /// Its units.
    pub units: Units,
    /// Their mean age, in periods.
    pub mean_age: f64,
    /// What delivering all of it there now would pay.
    pub value: Money,
    /// What the company would be paid there, by the vehicle's orders.
    pub paid: Money,
    /// What the vehicle would book.
    pub booked: Money,
}

/// One cargo that waits at a station.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PileSummary {
    /// The station.
    pub station: StationId,
    /// The cargo's slot.
    pub cargo: u8,
    /// How much waits.
    pub units: Units,
    /// Its mean age, in periods. Only time aboard vehicles counts.
    pub mean_age: f64,
    /// Its greatest age.
    pub oldest: Age,
    /// The credit that it carries, which its last leg will have to earn back.
    pub share: Money,
}

impl Save {
    /// Looks at every vehicle's [next stop](Self::next_stop) and every station's piles.
    pub fn survey(&self, feeder_share: u8) -> Survey {
        let mut survey = Survey {
            feeder_share,
            losses: Vec::new(),
            negative_credits: Vec::new(),
            loads: Vec::new(),
            waiting: waiting(&self.stations),
            without_next_stop: Vec::new(),
            unpriced: Vec::new(),
        };
        for vehicle in self.vehicles.iter().filter(|vehicle| !vehicle.crashed) {
            match self.next_stop(vehicle, feeder_share) {
                None if vehicle.parts.iter().all(|part| part.packets.is_empty()) => {}
                None => survey.without_next_stop.push(vehicle.id),
                Some(stop) if stop.lots.is_empty() => {}
                Some(stop) if !stop.is_priced() => survey.unpriced.push(vehicle.id),
                Some(stop) => survey.add(self, vehicle, &stop),
            }
        }
        survey.losses.sort_by_key(|loss| loss.booked);
        survey.negative_credits.sort_by_key(|loss| loss.booked);
        survey.loads.sort_by_key(|load| Reverse(load.value));
        survey
    }
}

impl Survey {
    fn add(&mut self, save: &Save, vehicle: &SavedVehicle, stop: &NextStop) {
        let name = save.vehicle_label(vehicle);
        let credited_at = save.settings.feeder_share();
        let loss = |action: Fate, totals: Totals, booked: Money| {
            let lots = stop.lots.iter().filter(|lot| lot.action == action);
            Loss {
                vehicle: vehicle.id,
                name: name.clone(),
                station: stop.station,
                cause: if totals.fresh_income < totals.share {
                    Cause::Distance
                } else {
                    Cause::Age
                },
                totals,
                booked,
                mean_age: mean_age(lots.map(|lot| (lot.totals.units, lot.age))),
                safe_share: safe_share(totals, credited_at),
                booked_at_other_share: None,
            }
        };
        if let Some(totals) = stop.deliver.filter(|it| it.income < it.share) {
            let is_other = self.feeder_share != credited_at && credited_at > 0;
            let rescaled =
                || Money((totals.share * self.feeder_share.into()).0 / i64::from(credited_at));
            self.losses.push(Loss {
                booked_at_other_share: is_other.then(|| totals.income - rescaled()),
                ..loss(Fate::Deliver, totals, totals.income - totals.share)
            });
        }
        if let Some(totals) = stop.transfer.filter(|it| it.income < it.share && it.credit.0 < 0) {
            self.negative_credits.push(loss(Fate::Transfer, totals, totals.credit));
        }
        let load = stop.load();
        self.loads.push(LoadValue {
            vehicle: vehicle.id,
            name,
            station: stop.station,
            units: load.units,
            mean_age: mean_age(stop.lots.iter().map(|lot| (lot.totals.units, lot.age))),
            value: load.income,
            paid: stop.paid(),
            booked: stop.booked(),
        });
    }
}

/// Something must be left over, since a stop that exactly breaks even pays the company nothing.
fn safe_share(totals: Totals, credited_at: u8) -> Option<u8> {
    let room = (totals.income * credited_at.into()).0;
    (room > 0).then(|| ((room - 1) / totals.share.0) as u8)
}

fn mean_age(lots: impl Iterator<Item = (Units, Age)>) -> f64 {
    let mut all_units = 0;
    let mut weighted = 0;
    for (Units(units), Age(age)) in lots {
        all_units += u64::from(units);
        weighted += u64::from(units) * u64::from(age);
    }
    weighted as f64 / all_units.max(1) as f64
}

fn waiting(stations: &[SavedStation]) -> Vec<PileSummary> {
    let piles_at = |station: &SavedStation| {
        let mut piles: Vec<_> = station.waiting.iter().map(|it| summary(station.id, it)).collect();
        piles.sort_by_key(|pile| Reverse(pile.units));
        piles
    };
    let mut by_station: Vec<_> = stations.iter().map(piles_at).collect();
    by_station.sort_by_key(|piles| Reverse(piles.iter().map(|pile| pile.units).sum::<Units>()));
    by_station.concat()
}

fn summary(station: StationId, pile: &Waiting) -> PileSummary {
    let packets = || pile.packets.iter().map(|saved| &saved.packet);
    PileSummary {
        station,
        cargo: pile.cargo,
        units: packets().map(|packet| packet.count()).sum(),
        mean_age: mean_age(packets().map(|packet| (packet.count(), packet.age))),
        oldest: packets().map(|packet| packet.age).max().unwrap_or_default(),
        share: packets().map(|packet| packet.share).sum(),
    }
}
