//! What the rest of the game does to a network (spec 9.3).

use std::collections::btree_map::Entry;

use sametick_core::{Budget, OverBudget};

use super::{Network, station_index};
use crate::{
    Discarded, Industry, IndustryId, Label, Owner, Packet, RuleError, Settings, Source, StationId,
    StationSpec, Subsidy, SubsidyId, Units, VehicleId,
};

/// Far more than a game offers at once. It bounds the cost of one delivery.
pub(super) const MOST_SUBSIDIES: i64 = 256;

impl Network {
    /// Fresh cargo appears at a station. At the packet limit nothing does, and this returns false.
    pub fn produce(
        &mut self,
        station: StationId,
        cargo: Label,
        amount: Units,
        source: Option<Source>,
    ) -> Result<bool, RuleError> {
        let mut packet = Packet::new(amount)?;
        packet.first_station = Some(station);
        packet.source = source;
        match self.place(station, cargo, packet) {
            Err(RuleError::PacketLimit) => Ok(false),
            placed => placed.map(|()| true),
        }
    }

    /// Stores any packet at a station, as from a saved game.
    pub fn place(
        &mut self,
        station: StationId,
        cargo: Label,
        packet: Packet,
    ) -> Result<(), RuleError> {
        let index = station_index(&self.stations, station)?;
        let world = &mut self.world;
        world.climate.labelled(cargo)?;
        world.pool.admit()?;
        world.tally.placed_shares += packet.share;
        self.stations[index].goods_mut(cargo).pile.store_counted(packet, &mut world.pool);
        Ok(())
    }

    /// Discards waiting cargo, as a poorly rated station does. See [`Pile::truncate`].
    ///
    /// [`Pile::truncate`]: crate::Pile::truncate
    pub fn truncate(
        &mut self,
        station: StationId,
        cargo: Label,
        amount: Units,
        budget: &mut Budget,
    ) -> Result<Discarded, RuleError> {
        let index = station_index(&self.stations, station)?;
        let world = &mut self.world;
        world.climate.labelled(cargo)?;
        let Some(goods) = self.stations[index].goods.get_mut(&cargo) else {
            return Ok(Discarded::default());
        };
        let lost = goods.pile.truncate_counted(amount, &mut world.rng, &mut world.pool, budget)?;
        let tally = &mut world.tally;
        tally.lost_shares += lost.share;
        tally.discarded_units = tally.discarded_units.saturating_add(lost.units.0.into());
        Ok(lost)
    }

    /// Reverses the packets that one part has yet to transfer, as an expiring link does.
    pub fn reroute(&mut self, vehicle: VehicleId, part: usize) -> Result<(), RuleError> {
        let index = self.vehicle_index(vehicle)?;
        let found = self.vehicles[index].parts.get_mut(part);
        found.ok_or(RuleError::unknown("part", part))?.reroute(&mut self.world.pool);
        Ok(())
    }

    /// Replaces the cargoes that a station accepts, and those that it always accepts.
    pub fn set_acceptance(
        &mut self,
        station: StationId,
        accepts: Vec<Label>,
        always_accepts: Vec<Label>,
    ) -> Result<(), RuleError> {
        let index = station_index(&self.stations, station)?;
        let changed = StationSpec { accepts, always_accepts, ..self.stations[index].spec.clone() };
        changed.check(self.world.climate)?;
        self.stations[index].spec = changed;
        Ok(())
    }

    /// Adds one signed change to each slot of an industry's stock, its output, or both.
    pub fn adjust_industry(
        &mut self,
        industry: IndustryId,
        stock: Option<&[i32]>,
        output: Option<&[i32]>,
    ) -> Result<(), RuleError> {
        let industry = self.industry_mut(industry)?;
        let stock = adjusted(&industry.stock, stock, "changes to `stock`, one per input")?;
        let output = adjusted(&industry.output, output, "changes to `output`, one per output")?;
        industry.stock = stock;
        industry.output = output;
        Ok(())
    }

    /// Lets only one owner's stations supply an industry, or with `None`, anyone's.
    pub fn set_exclusive_supplier(
        &mut self,
        industry: IndustryId,
        company: Option<Owner>,
    ) -> Result<(), RuleError> {
        self.industry_mut(industry)?.exclusive_supplier = company;
        Ok(())
    }

    /// Adds a subsidy, of at most 256.
    pub fn add_subsidy(&mut self, id: SubsidyId, subsidy: Subsidy) -> Result<(), RuleError> {
        let subsidies = &mut self.world.subsidies;
        self.world.climate.labelled(subsidy.cargo)?;
        if matches!(subsidy.to, Source::Headquarters(_)) {
            return Err(RuleError::Impossible("a subsidy's `to` is an industry or a town"));
        }
        RuleError::unless_within(
            "the number of subsidies",
            subsidies.len() + 1,
            0,
            MOST_SUBSIDIES,
        )?;
        let Entry::Vacant(place) = subsidies.entry(id) else {
            return Err(RuleError::Duplicate { what: "subsidy", id: id.0.into() });
        };
        place.insert(subsidy);
        Ok(())
    }

    /// Removes a subsidy.
    pub fn end_subsidy(&mut self, id: SubsidyId) -> Result<Subsidy, RuleError> {
        self.world.subsidies.remove(&id).ok_or(RuleError::unknown("subsidy", id.0))
    }

    /// Changes the settings at once, even for vehicles in the middle of a stop.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), RuleError> {
        settings.check()?;
        self.world.settings = settings;
        Ok(())
    }

    /// See [`Inflation::play`](crate::Inflation::play).
    pub fn inflate(&mut self, year: u32, months: u32) {
        self.world.inflation.play(year, months);
    }

    /// Sets the number of packets at which splits fail. It starts as
    /// [`PACKET_LIMIT`](crate::PACKET_LIMIT).
    pub fn set_packet_limit(&mut self, packets: u32) {
        self.world.pool.limit = packets;
    }

    /// Pays for the work of the calls that take no budget.
    pub(crate) fn pay(&mut self, budget: &mut Budget) -> Result<(), OverBudget> {
        self.world.pool.pay(budget)
    }

    fn industry_mut(&mut self, id: IndustryId) -> Result<&mut Industry, RuleError> {
        self.world.industries.get_mut(&id).ok_or(RuleError::unknown("industry", id.0))
    }
}

fn adjusted(
    slots: &[u16],
    changes: Option<&[i32]>,
    what: &'static str,
) -> Result<Vec<u16>, RuleError> {
    let Some(changes) = changes else { return Ok(slots.to_vec()) };
    RuleError::unless_length(what, changes.len(), slots.len())?;
    let sums = slots.iter().zip(changes).map(|(&slot, &change)| {
        let sum = i64::from(slot) + i64::from(change);
        RuleError::unless_within("the adjusted amount", sum, 0, u16::MAX.into())?;
        Ok(sum as u16)
    });
    sums.collect()
}
