//! Handing cargo over, and what it pays (spec 8.1 to 8.3).

use super::World;
use crate::rules::part::PACKET_WORK;
use crate::rules::subsidy::raised;
use crate::{
    Bill, Label, Money, Owner, Packet, Part, Source, StationSpec, Tariff, Tile, Units, income,
    unwrapped_income,
};

impl World {
    /// The income for so many units of a packet aboard a part at `tile`.
    pub(super) fn price(
        &mut self,
        tariff: Tariff,
        units: Units,
        packet: &Packet,
        tile: Tile,
    ) -> Money {
        let distance = packet.distance(tile);
        let price = income(tariff, units, distance, packet.age);
        if i128::from(price.0) != unwrapped_income(tariff, units, distance, packet.age) {
            self.tally.wrapped_payments = self.tally.wrapped_payments.saturating_add(1);
        }
        price
    }

    /// Delivers up to `quota` units from the front of a part, and returns how many.
    pub(super) fn deliver(
        &mut self,
        part: &mut Part,
        quota: u32,
        tile: Tile,
        station: &StationSpec,
        carrier: Owner,
        bill: &mut Bill,
    ) -> u32 {
        let cargo = part.spec.cargo;
        let tariff = self.cargo(cargo).tariff().inflated(self.inflation);
        let is_always_paid = station.always_accepts.contains(&cargo);
        let total = quota.min(part.sections.deliver.0);
        let mut left = total;
        while left > 0 {
            let packet = part.packets.get(0);
            let units = Units(left.min(packet.count().0));
            let taken = self.supply_industries(station, cargo, units, packet.source);
            let paid = if is_always_paid { units } else { taken };
            let mut proceeds = self.price(tariff, paid, &packet, tile);
            // QUIRK: a subsidy is won even if nobody took the cargo (spec 8.2,
            // `network-staged-industry-limits`).
            if self.award_subsidies(station, cargo, packet.source, carrier) {
                proceeds = raised(proceeds, self.settings.subsidy_multiplier);
            }
            bill.income += proceeds;
            bill.delivery += proceeds - packet.portion(units);
            // A packet refuses to be reduced by all its units.
            if part.packets.edit(0, |packet| packet.reduce(units)).is_err() {
                part.packets.pop_front();
                self.pool.release(1);
            }
            left -= units.0;
            self.pool.charge(PACKET_WORK + station.industries.len() + self.subsidies.len());
        }
        part.sections.deliver.0 -= total;
        self.tally.delivered_units = self.tally.delivered_units.saturating_add(total.into());
        total
    }

    /// Returns the units that the station's industries take.
    fn supply_industries(
        &mut self,
        station: &StationSpec,
        cargo: Label,
        units: Units,
        source: Option<Source>,
    ) -> Units {
        let mut left = units.0;
        for &id in station.industries.iter().filter(|&&id| Some(Source::Industry(id)) != source) {
            let industry = self.industries.get_mut(&id);
            let Some(taken) = industry.and_then(|it| it.offer(cargo, left, station.owner)) else {
                continue;
            };
            if !self.offered.contains(&id) {
                self.offered.push(id);
            }
            left -= taken;
            if left == 0 {
                break;
            }
        }
        Units(units.0 - left)
    }

    /// Gives the carrier every subsidy that applies, and says whether any did.
    fn award_subsidies(
        &mut self,
        station: &StationSpec,
        cargo: Label,
        source: Option<Source>,
        carrier: Owner,
    ) -> bool {
        let mut is_subsidised = false;
        for subsidy in self.subsidies.values_mut() {
            if subsidy.applies(cargo, source, station, carrier) {
                subsidy.company = Some(carrier);
                is_subsidised = true;
            }
        }
        is_subsidised
    }

    /// Lets the industries that were offered cargo convert it.
    pub(super) fn convert_offered(&mut self) {
        for id in self.offered.drain(..) {
            if let Some(industry) = self.industries.get_mut(&id) {
                industry.convert();
                self.pool.charge(1 + industry.inputs.len() * industry.outputs.len());
                self.rng.discard(1, "a converting industry's graphics");
            }
        }
    }
}
