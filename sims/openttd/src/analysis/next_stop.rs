//! What a saved vehicle's load would pay at its next stop (saves 6).

use schemars::JsonSchema;
use serde::Serialize;

use crate::save::{Save, SavedPart, SavedStation, SavedVehicle};
use crate::{
    Age, Fate, Money, StationId, Tile, Tiles, Units, Unload, VehicleId, VehicleKind, income,
    transfer_credit,
};

/// Where a vehicle is taken to stop next, and what its load would pay there now.
///
/// The game does not look ahead, so the place is a convention. The real payment differs, as cargo
/// goes on ageing, wagons stop on other tiles, and industries and subsidies have their say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NextStop {
    /// The first station in its orders other than the one that it last visited.
    pub station: StationId,
    /// What its order there unloads.
    pub unload: Unload,
    /// The tile at which its load is priced.
    pub tile: Tile,
    /// The cargo that it would deliver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deliver: Option<Totals>,
    /// The cargo that it would transfer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transfer: Option<Totals>,
    /// The cargo that it would keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keep: Option<Totals>,
    /// Each packet of the load, in the order of the parts.
    #[serde(skip)]
    pub lots: Vec<Lot>,
}

/// Some cargo's worth at a [`NextStop`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Totals {
    /// How much cargo.
    pub units: Units,
    /// What delivering it there now would pay.
    pub income: Money,
    /// The same if it were fresh.
    pub fresh_income: Money,
    /// What earlier legs were credited for it.
    pub share: Money,
    /// What transferring it there now would credit.
    pub credit: Money,
}

impl Totals {
    fn add(&mut self, other: Self) {
        self.units += other.units;
        self.income += other.income;
        self.fresh_income += other.fresh_income;
        self.share += other.share;
        self.credit += other.credit;
    }
}

/// One packet at a [`NextStop`], without any units that are leaving at the present stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lot {
    /// The id of the part that holds it.
    pub part: VehicleId,
    /// The packet's id.
    pub packet: u32,
    /// Its cargo's slot.
    pub cargo: u8,
    /// Whether the unmodified game has a cargo in that slot. If not, its income counts as 0.
    pub is_priced: bool,
    /// What the stop does with it.
    pub action: Fate,
    /// The distance that it is paid for there.
    pub distance: Tiles,
    /// Its age now.
    pub age: Age,
    /// Its worth.
    #[serde(flatten)]
    pub totals: Totals,
}

impl NextStop {
    /// What the company would be paid.
    pub fn paid(&self) -> Money {
        self.deliver.unwrap_or_default().income
    }

    /// What the vehicle would book.
    pub fn booked(&self) -> Money {
        let deliver = self.deliver.unwrap_or_default();
        deliver.income - deliver.share + self.transfer.unwrap_or_default().credit
    }

    /// The whole load, whatever happens to it.
    pub fn load(&self) -> Totals {
        let mut all = Totals::default();
        self.lots.iter().for_each(|lot| all.add(lot.totals));
        all
    }

    /// Whether every cargo of the load has a known price.
    pub fn is_priced(&self) -> bool {
        self.lots.iter().all(|lot| lot.is_priced)
    }

    fn add(&mut self, lot: Lot) {
        let totals = match lot.action {
            Fate::Deliver => &mut self.deliver,
            Fate::Transfer => &mut self.transfer,
            Fate::Keep => &mut self.keep,
        };
        totals.get_or_insert_default().add(lot.totals);
        self.lots.push(lot);
    }
}

impl Save {
    /// A vehicle's next stop, if its orders have one. Transfers there are credited at
    /// `feeder_share`; the game's own is in the save's [settings](Self::settings).
    pub fn next_stop(&self, vehicle: &SavedVehicle, feeder_share: u8) -> Option<NextStop> {
        let (station, unload) = self.next_station(vehicle)?;
        let tile = match vehicle.kind {
            VehicleKind::Train => station.stops.train,
            VehicleKind::Road if vehicle.is_bus => station.stops.bus,
            VehicleKind::Road => station.stops.truck,
            VehicleKind::Ship => station.stops.ship,
            VehicleKind::Aircraft => station.stops.aircraft,
        };
        let mut stop = NextStop {
            station: station.id,
            unload,
            tile: tile.unwrap_or(station.sign),
            deliver: None,
            transfer: None,
            keep: None,
            lots: Vec::new(),
        };
        for part in &vehicle.parts {
            self.price(part, station.accepts.contains(&part.cargo), feeder_share, &mut stop);
        }
        Some(stop)
    }

    fn next_station(&self, vehicle: &SavedVehicle) -> Option<(&SavedStation, Unload)> {
        let orders = &vehicle.orders;
        let mut place = vehicle.order_index;
        for _ in 0..orders.len() {
            if place >= orders.len() {
                place = 0;
            }
            if let Some((id, unload)) = orders[place].stop()
                && Some(id) != vehicle.last_station
                && let Some(station) = self.station(id)
            {
                return Some((station, unload));
            }
            place = orders[place].certain_jump().unwrap_or(place + 1);
        }
        None
    }

    fn price(&self, part: &SavedPart, is_accepted: bool, feeder_share: u8, stop: &mut NextStop) {
        let tariff = self.tariff(part.cargo);
        let mut leaving = part.sections.transfer + part.sections.deliver;
        for saved in &part.packets {
            let packet = &saved.packet;
            let units = packet.count() - leaving;
            leaving -= packet.count();
            if units == Units(0) {
                continue;
            }
            let distance = packet.distance(stop.tile);
            let income_at = |age| tariff.map_or(Money::ZERO, |it| income(it, units, distance, age));
            let worth = income_at(packet.age);
            let share = packet.portion(units);
            stop.add(Lot {
                part: part.id,
                packet: saved.id,
                cargo: part.cargo,
                is_priced: tariff.is_some(),
                action: stop.unload.fate(packet, stop.station, is_accepted),
                distance,
                age: packet.age,
                totals: Totals {
                    units,
                    income: worth,
                    fresh_income: income_at(Age(0)),
                    share,
                    credit: transfer_credit(worth - share, feeder_share),
                },
            });
        }
    }
}
