//! The two ends of a stop: arrival and departure (spec 7.1, 7.7 and 8.4).

use super::{Event, Network, World, station_index};
use crate::rules::orders::Fate;
use crate::rules::part::PACKET_WORK;
use crate::rules::vehicle::Stop;
use crate::{
    Arrival, Bill, Money, Packet, Part, RuleError, Sections, StationSpec, Tile, Unload, Vehicle,
    VehicleId, transfer_credit,
};

impl Network {
    /// A travelling vehicle joins a station's queue, and is credited for what it will transfer.
    pub fn arrive(&mut self, vehicle: VehicleId, arrival: Arrival) -> Result<(), RuleError> {
        let index = self.vehicle_index(vehicle)?;
        let at = station_index(&self.stations, arrival.station)?;
        let vehicle = &mut self.vehicles[index];
        let station = &mut self.stations[at];
        if vehicle.stop.is_some() {
            return Err(RuleError::AtStation(vehicle.id));
        }
        vehicle.check_arrival(&arrival)?;
        let mut bill = Bill::default();
        if arrival.unload != Unload::None {
            for (part, &tile) in vehicle.parts.iter_mut().zip(&arrival.tiles) {
                self.world.stage(part, tile, &station.spec, arrival.unload, &mut bill);
            }
        }
        vehicle.stop = Some(Stop { arrival, wait: 1, bill: Some(bill), is_done: false });
        station.queue.push(index);
        Ok(())
    }

    /// Forces a vehicle out of its station, as skipping its order does. Returns the settlement of
    /// its bill, if there was anything on it.
    pub fn leave(&mut self, vehicle: VehicleId) -> Result<Option<Event>, RuleError> {
        self.depart(self.vehicle_index(vehicle)?)?;
        Ok(self.world.events.pop())
    }

    pub(super) fn depart(&mut self, index: usize) -> Result<(), RuleError> {
        let vehicle = &mut self.vehicles[index];
        let stop = vehicle.stop.take().ok_or(RuleError::Travelling(vehicle.id))?;
        let at = station_index(&self.stations, stop.arrival.station)?;
        let station = &mut self.stations[at];
        let world = &mut self.world;
        world.settle(vehicle, stop.bill);
        // QUIRK: the unloading and pause marks stay set, and waste the next stop's first round
        // (spec 7.7, `network-staged-forced-departures` and `network-staged-huge`).
        for (part, &tile) in vehicle.parts.iter_mut().zip(&stop.arrival.tiles) {
            if part.sections.reserved.0 > 0 {
                part.give_back(u32::MAX, station.goods_mut(part.spec.cargo), tile, &mut world.pool);
            }
            part.keep_all();
        }
        world.pool.charge(vehicle.parts.len() + station.queue.len() / 16);
        station.queue.retain(|&queued| queued != index);
        Ok(())
    }
}

impl World {
    /// Sorts a part's packets by what will happen to them here.
    fn stage(
        &mut self,
        part: &mut Part,
        tile: Tile,
        station: &StationSpec,
        unload: Unload,
        bill: &mut Bill,
    ) {
        let tariff = self.cargo(part.spec.cargo).tariff().inflated(self.inflation);
        let is_accepted = station.accepts.contains(&part.spec.cargo);
        let fate = |packet: &Packet| unload.fate(packet, station.id, is_accepted);
        self.pool.charge(1 + PACKET_WORK * part.packets.len());
        let mut sections = Sections::default();
        part.packets.rearrange(|packets| {
            let packets = packets.make_contiguous();
            packets.sort_by_key(fate);
            let transfers = packets.partition_point(|packet| fate(packet) == Fate::Transfer);
            // QUIRK: credit is granted on arrival, so a vehicle that is forced out keeps both the
            // cargo and the credit (spec 7.1, `network-skipped-orders`).
            for packet in &mut packets[..transfers] {
                let worth = self.price(tariff, packet.count(), packet, tile);
                let uncredited = worth - packet.portion(packet.count());
                let credit = transfer_credit(uncredited, self.settings.feeder_share);
                packet.share += credit;
                bill.transfer += credit;
            }
            packets[..transfers].reverse();
            for packet in packets {
                match fate(packet) {
                    Fate::Transfer => sections.transfer.0 += packet.count().0,
                    Fate::Deliver => sections.deliver.0 += packet.count().0,
                    Fate::Keep => sections.keep.0 += packet.count().0,
                }
            }
        });
        part.sections = sections;
        part.is_unloading |= sections.outgoing() > 0;
    }

    /// Enters a bill, if one was still open, in the books.
    pub(super) fn settle(&mut self, vehicle: &mut Vehicle, bill: Option<Bill>) {
        let Some(bill) = bill.filter(|&bill| bill != Bill::default()) else { return };
        // QUIRK: a stop that exactly breaks even pays the company nothing (spec 8.4,
        // `network-break-even`).
        let is_paid = bill.delivery != Money::ZERO || bill.transfer != Money::ZERO;
        let cash = if is_paid { bill.income } else { Money::ZERO };
        let profit = bill.delivery + bill.transfer;
        *self.money.entry(vehicle.owner).or_default() += cash;
        self.tally.unpaid_income += bill.income - cash;
        vehicle.profit += profit;
        self.events.push(Event::Settle { tick: self.tick, vehicle: vehicle.id, cash, profit });
    }
}
