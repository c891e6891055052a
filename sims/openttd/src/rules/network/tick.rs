//! The passing of time (spec 7.2).

use sametick_core::Budget;

use super::{Event, Network};
use crate::RuleError;

impl Network {
    /// Runs so many ticks, and returns what happened in them.
    ///
    /// Ticks in which no vehicle has a round or departs are passed in one stride. After an error
    /// some of the ticks have run, the last perhaps only in part: keep a clone to go on from.
    pub fn advance(&mut self, ticks: u32, budget: &mut Budget) -> Result<Vec<Event>, RuleError> {
        let result = self.run(ticks, budget);
        let events = std::mem::take(&mut self.world.events);
        result.map(|()| events)
    }

    fn run(&mut self, ticks: u32, budget: &mut Budget) -> Result<(), RuleError> {
        let parts: usize = self.vehicles.iter().map(|vehicle| vehicle.parts.len()).sum();
        let tick_work = 1 + (parts + self.stations.len()) as u64 / 4;
        let is_anyone_stopped = self.vehicles.iter().any(|vehicle| vehicle.stop.is_some());
        budget.spend(tick_work.saturating_mul(if is_anyone_stopped { ticks.into() } else { 1 }))?;
        let mut left = ticks;
        while left > 0 {
            let stride = self.ticks_until_active(left);
            self.vehicle_phase(stride)?;
            self.station_phase(stride)?;
            self.pay(budget)?;
            left -= stride;
        }
        Ok(())
    }

    /// The ticks up to and including the next one in which anything but counting happens.
    fn ticks_until_active(&self, most: u32) -> u32 {
        let mut soonest = most;
        for vehicle in &self.vehicles {
            if soonest == 1 {
                break;
            }
            soonest = vehicle.ticks_until_active().map_or(soonest, |ticks| ticks.min(soonest));
        }
        soonest
    }

    /// A vehicle that is done makes the stride 1, so no departure comes late.
    fn vehicle_phase(&mut self, stride: u32) -> Result<(), RuleError> {
        self.world.tick = self.world.tick.wrapping_add(stride.into());
        for index in 0..self.vehicles.len() {
            if self.vehicles[index].stop.as_ref().is_some_and(|stop| stop.is_done) {
                self.depart(index)?;
                let tick = self.world.tick;
                let vehicle = self.vehicles[index].id;
                self.world.events.push(Event::Depart { tick, vehicle });
            }
            self.vehicles[index].parts.iter_mut().for_each(|part| part.age(stride));
        }
        Ok(())
    }

    fn station_phase(&mut self, stride: u32) -> Result<(), RuleError> {
        let Self { stations, vehicles, world } = self;
        for station in stations {
            let mut turns = 0;
            for (place, &index) in station.queue.iter().enumerate() {
                let Some(stop) = &mut vehicles[index].stop else { continue };
                // The longest stride at a station is 65536, from a wait of 0 round to 0.
                stop.wait = stop.wait.wrapping_sub(stride as u16);
                if stop.wait == 0 {
                    turns = place + 1;
                }
            }
            if turns > 0 {
                let result = (0..turns).try_for_each(|place| {
                    let vehicle = &mut vehicles[station.queue[place]];
                    let is_due = vehicle.wait() == Some(0);
                    world.take_turn(station, vehicle, is_due)
                });
                world.convert_offered();
                result?;
            }
        }
        Ok(())
    }
}
