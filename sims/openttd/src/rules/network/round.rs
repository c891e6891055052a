//! A vehicle's turn at a station: reserving, and a round of unloading and loading (spec 7.2 to 7.6).

use super::World;
use crate::rules::part::Target;
use crate::rules::vehicle::Stop;
use crate::{Load, Owner, Part, RuleError, Station, Tile, Unload, Vehicle, VehicleKind};

const IDLE_WAIT_TICKS: u32 = 20;

/// What a round has done so far. The sets of cargoes have one bit per slot.
#[derive(Default)]
struct Outcome {
    moved: u32,
    has_unloaded: bool,
    has_loaded: bool,
    /// Some part that unloaded has kept its mark.
    unloading_goes_on: bool,
    /// The cargoes whose last part to try loading got its whole quota.
    plentiful: u16,
    full: u16,
    not_full: u16,
}

struct Round<'a> {
    world: &'a mut World,
    station: &'a mut Station,
    stop: &'a mut Stop,
    owner: Owner,
    units: u32,
    outcome: Outcome,
}

impl World {
    pub(super) fn take_turn(
        &mut self,
        station: &mut Station,
        vehicle: &mut Vehicle,
        is_due: bool,
    ) -> Result<(), RuleError> {
        let Some(stop) = &mut vehicle.stop else { return Ok(()) };
        self.pool.charge(vehicle.parts.len());
        if stop.arrival.load.is_full_load() {
            for (part, &tile) in vehicle.parts.iter_mut().zip(&stop.arrival.tiles) {
                // Cargo that is still to be unloaded does not count against the capacity.
                let staying = part.sections.keep.0 + part.sections.reserved.0;
                let wanted = u32::from(part.spec.capacity).saturating_sub(staying);
                if let Some(goods) = station.goods.get_mut(&part.spec.cargo) {
                    part.take(wanted, Target::Reserved, goods, tile, &mut self.pool);
                }
            }
        }
        if !is_due {
            return Ok(());
        }
        let owner = vehicle.owner;
        let units = vehicle.units.into();
        let mut round =
            Round { world: self, station, stop, owner, units, outcome: Outcome::default() };
        for (index, part) in vehicle.parts.iter_mut().enumerate() {
            let arrival = &round.stop.arrival;
            let tile = arrival.tiles[index];
            if part.is_unloading && arrival.unload != Unload::None {
                round.unload(part, tile)?;
            } else if arrival.load != Load::None && !vehicle.is_paused {
                round.load(part, tile);
            }
        }
        let outcome = round.outcome;
        self.end_round(vehicle, &outcome);
        Ok(())
    }

    fn end_round(&mut self, vehicle: &mut Vehicle, outcome: &Outcome) {
        let Some(stop) = &mut vehicle.stop else { return };
        if outcome.has_unloaded && !outcome.has_loaded && !outcome.unloading_goes_on {
            self.redraw(vehicle.units.into(), "an emptied vehicle's graphics");
        }
        let load = stop.arrival.load;
        let base_wait = if !outcome.has_loaded && !outcome.has_unloaded {
            let first = &vehicle.parts[0];
            let has_empty_seats = vehicle.kind == VehicleKind::Aircraft
                && first.room() > 0
                && self.cargo(first.spec.cargo).passengers;
            stop.is_done = !outcome.holds(load, has_empty_seats);
            IDLE_WAIT_TICKS
        } else if self.settings.gradual_loading {
            vehicle.kind.round_ticks()
        } else {
            outcome.moved
        };
        let wait = match (u64::from(base_wait), u64::from(stop.arrival.overhang)) {
            (wait, 0) => wait,
            (wait, overhang) => 2 * wait + overhang * 2 * wait / 8,
        };
        // Only the low 16 bits are kept.
        stop.wait = wait.max(1) as u16;
        vehicle.is_paused = outcome.has_loaded
            && !outcome.has_unloaded
            && !load.is_full_load()
            && outcome.plentiful == 0;
        if !outcome.has_unloaded {
            let bill = stop.bill.take();
            self.settle(vehicle, bill);
        }
    }

    fn redraw(&mut self, draws: u32, decides: &'static str) {
        self.pool.charge(draws as usize);
        self.rng.discard(draws, decides);
    }
}

impl Outcome {
    /// Whether the order keeps a vehicle that had nothing to do.
    fn holds(&self, load: Load, has_empty_seats: bool) -> bool {
        let is_any_cargo_full = self.full & !self.not_full != 0;
        match load {
            Load::Full => self.not_full != 0,
            Load::FullAny => has_empty_seats || (self.not_full != 0 && !is_any_cargo_full),
            Load::Available | Load::None => false,
        }
    }
}

impl Round<'_> {
    fn quota(&self, part: &Part, units: u32) -> u32 {
        let is_gradual = self.world.settings.gradual_loading;
        if is_gradual { units.min(part.spec.load_amount.into()) } else { units }
    }

    fn unload(&mut self, part: &mut Part, tile: Tile) -> Result<(), RuleError> {
        let cargo = part.spec.cargo;
        let quota = self.quota(part, part.sections.outgoing());
        if part.sections.deliver.0 > 0 && !self.station.spec.accepts.contains(&cargo) {
            self.lose_acceptance(part, tile)?;
        }
        let mut moved = 0;
        if part.sections.transfer.0 > 0 {
            let pile = &mut self.station.goods_mut(cargo).pile;
            moved += part.transfer(quota, pile, tile, &mut self.world.pool);
        }
        if part.sections.transfer.0 == 0 && part.sections.deliver.0 > 0 {
            let station = &self.station.spec;
            let bill = self.stop.bill.get_or_insert_default();
            moved += self.world.deliver(part, quota - moved, tile, station, self.owner, bill);
        }
        part.is_unloading = self.world.settings.gradual_loading && part.sections.outgoing() > 0;
        self.outcome.moved += moved;
        self.outcome.has_unloaded |= moved > 0;
        self.outcome.unloading_goes_on |= part.is_unloading;
        Ok(())
    }

    fn lose_acceptance(&mut self, part: &mut Part, tile: Tile) -> Result<(), RuleError> {
        let refused = std::mem::take(&mut part.sections.deliver.0);
        if self.stop.arrival.unload == Unload::All {
            part.sections.transfer.0 += refused;
            return Ok(());
        }
        part.sections.keep.0 += refused;
        self.outcome.has_unloaded = true;
        let staying = part.sections.keep.0 + part.sections.reserved.0;
        let surplus = staying.saturating_sub(part.spec.capacity.into());
        let goods = self.station.goods_mut(part.spec.cargo);
        if part.give_back(surplus, goods, tile, &mut self.world.pool) {
            return Ok(());
        }
        // The whole packet went back. The sections must still describe the list.
        let others = part.sections.transfer.0 + part.sections.reserved.0;
        part.sections.keep.0 = (part.packets.units() as u32).saturating_sub(others);
        Err(RuleError::OutOfScope(
            "a station stopped accepting cargo, and at the packet limit a vehicle there cannot \
             give back what it had reserved; the game's own counts go wrong here",
        ))
    }

    fn load(&mut self, part: &mut Part, tile: Tile) {
        let cargo = 1 << self.world.cargo(part.spec.cargo).slot;
        let quota = self.quota(part, part.room());
        let has_reserved = part.sections.reserved.0 > 0;
        let goods = self.station.goods.get_mut(&part.spec.cargo);
        if let Some(goods) = goods.filter(|it| quota > 0 && (has_reserved || it.pile.units() > 0)) {
            if part.sections.load().0 == 0 {
                self.world.redraw(1 + self.units, "a freshly loaded vehicle's graphics");
            }
            let moved = if has_reserved {
                part.load_reserved(quota, goods)
            } else {
                part.take(quota, Target::Keep, goods, tile, &mut self.world.pool)
            };
            if self.station.spec.airport && goods.pile.units() == 0 && goods.reserved == 0 {
                self.world.redraw(1, "an emptied airport's animation");
            }
            self.outcome.moved += moved;
            self.outcome.has_loaded |= moved > 0;
            self.outcome.plentiful &= !cargo;
            if moved == quota {
                self.outcome.plentiful |= cargo;
            }
        }
        match part.room() {
            0 => self.outcome.full |= cargo,
            _ => self.outcome.not_full |= cargo,
        }
    }
}
