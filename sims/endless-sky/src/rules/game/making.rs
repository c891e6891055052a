//! Making a mission: its load, deadline and pay (spec 9.2).

use std::sync::Arc;

use super::refusal::Refusal;
use super::{Game, Gaps};
use crate::name::Name;
use crate::rules::mission::{Action, ActionTerms, Amount, Terms, When};
use crate::{MadeMission, Mission, RuleError, Test};

impl Game {
    /// The mission, unless it is dropped or is failed.
    pub(super) fn make(
        &mut self,
        mission: &Arc<Mission>,
    ) -> Result<Option<MadeMission>, RuleError> {
        self.refuse_undescribed(&mission.notices)?;
        let Some((progress, destination)) = self.pick_route(mission)? else { return Ok(None) };
        let cargo =
            mission.cargo.as_ref().map(|name| self.pick_cargo(name, &destination)).transpose()?;
        let tons = self.draw_amount(mission.tons.value, "tons of cargo")?;
        let passengers = self.draw_amount(mission.passengers.value, "passengers")?;
        let jumps = self.route_jumps(&progress, &destination, mission.travel)?;
        let mut terms = Terms {
            serial: self.next_serial,
            made_in: Some(self.pilot.system.clone()),
            destination,
            cargo,
            tons,
            passengers,
            jumps,
            deadline: mission.deadline.value.days(jumps).map(|days| self.pilot.date.after(days)),
            actions: Vec::with_capacity(mission.actions.len()),
        };
        self.next_serial = self.next_serial.wrapping_add(1);
        let is_whole = self.make_actions(mission, &mut terms)?;
        let failed = self.is_failed(mission, false)?;
        Ok((is_whole && !failed).then(|| MadeMission {
            definition: Arc::clone(mission),
            terms: Arc::new(terms),
            progress: Arc::new(progress),
        }))
    }

    /// Step 4.
    fn pick_cargo(&mut self, name: &Name, destination: &Name) -> Result<Name, RuleError> {
        let data = Arc::clone(&self.data);
        let (commodity, items) = if &**name == "random" {
            let commodity = self.pick_commodity(destination)?;
            (commodity.clone(), data.ordinary_items.get(&commodity))
        } else {
            (name.clone(), data.special_items.get(name).or(data.ordinary_items.get(name)))
        };
        let Some(items) = items else { return Ok(commodity) };
        let item = self.pick(items, "item of cargo").cloned();
        item.ok_or_else(|| {
            RuleError::arithmetic(format!("the commodity `{commodity}`, which has no items,"))
        })
    }

    /// The more a commodity would gain on the trip, the likelier it is.
    fn pick_commodity(&mut self, destination: &Name) -> Result<Name, RuleError> {
        self.budget.spend(10 * self.data.commodities.len() as u64)?;
        let there = self.galaxy.home_of(destination).map_or(&self.pilot.system, |it| &it.name);
        let mut total = 0.0;
        let mut running = Vec::with_capacity(self.data.commodities.len());
        for commodity in &self.data.commodities {
            let gain = self.price(there, commodity) - self.price(&self.pilot.system, commodity);
            total += (100.0 * libm::pow(2.0, gain as f64 * 0.01)).trunc().max(1.0);
            running.push(total);
        }
        if running.is_empty() || total > f64::from(i32::MAX) {
            let cause = "`cargo random` with no commodities, or with gains above 2,400 a ton,";
            return Err(RuleError::arithmetic(cause));
        }
        let drawn = f64::from(self.rng.int(total as u32, "commodity"));
        Ok(self.data.commodities[running.partition_point(|&sum| sum <= drawn)].clone())
    }

    pub(super) fn price(&self, system: &Name, commodity: &Name) -> i64 {
        let base = self.galaxy.any_system(system).and_then(|system| system.prices.get(commodity));
        let shift = self.pilot.price_shifts.get(system).and_then(|shifts| shifts.get(commodity));
        base.map_or(0, |&base| i64::from(base) + shift.map_or(0, |&shift| i64::from(shift)))
    }

    /// Step 5.
    fn draw_amount(&mut self, amount: Amount, decides: &'static str) -> Result<i32, RuleError> {
        let Amount { base, limit, chance } = amount;
        let more = if base == 0 && limit == 0 {
            0
        } else if chance != 0.0 {
            let unknown =
                || RuleError::arithmetic(format!("{decides} of `{base} {limit} {chance}`"));
            self.rng.spread(limit, chance, decides).ok_or_else(unknown)?
        } else if limit > base {
            self.rng.int(limit.abs_diff(base).wrapping_add(1), decides) as i32
        } else {
            0
        };
        Ok(base.wrapping_add(more))
    }

    /// Step 8. It says whether the mission is kept.
    fn make_actions(&mut self, mission: &Mission, terms: &mut Terms) -> Result<bool, RuleError> {
        let same_kind = |a: &Action, b: &Action| {
            std::mem::discriminant(&a.when) == std::mem::discriminant(&b.when)
        };
        for group in mission.actions.chunk_by(same_kind) {
            if group.iter().any(|action| self.check_defined(action).is_some()) {
                return Ok(false);
            }
            for action in group {
                self.budget.spend(10 + 5 * action.events.len() as u64)?;
                let delays = action.events.values().map(|delay| {
                    let span = delay.value.most.abs_diff(delay.value.least).wrapping_add(1);
                    delay.value.least.wrapping_add(self.rng.int(span, "an event's delay") as i32)
                });
                let payment = action.payment().for_trip(terms.jumps, terms.tons, terms.passengers);
                terms.actions.push(ActionTerms { payment, delays: delays.collect() });
            }
        }
        Ok(true)
    }

    /// Refuses an action that names what does not exist, which drops its mission.
    pub(crate) fn check_defined<'a>(&self, action: &'a Action) -> Option<Refusal<'a>> {
        let is_undefined =
            |event: &Name| self.gaps == Gaps::Strict && !self.data.events.contains(event);
        if let Some((_, line)) = action.events.iter().find(|(event, _)| is_undefined(event)) {
            return Some(Refusal::Fact(Test::Defined, &line.quote, "the event is not defined"));
        }
        let is_system = |name: &Name| self.galaxy.valid_system(name).is_some();
        let is_planet = |name: &Name| self.galaxy.valid_planet(name).is_some();
        let is_placed = match &action.when {
            When::Entering(system) => is_system(system),
            When::Landing(planet) => is_planet(planet),
            _ => true,
        };
        if !is_placed {
            return Some(Refusal::Fact(
                Test::Defined,
                &action.heading,
                "that place is not on the map",
            ));
        }
        for filter in [&action.system_filter, &action.planet_filter] {
            let named = [
                filter.systems.as_ref().map(|list| list.value.any_name(is_system)),
                filter.planets.as_ref().map(|list| list.value.any_name(is_planet)),
                filter.near.as_ref().map(|(centre, _)| is_system(centre)),
            ];
            if named.contains(&Some(false)) && !named.contains(&Some(true)) {
                let fact = "no place that it names is on the map";
                return Some(Refusal::Fact(Test::Defined, &filter.heading, fact));
            }
        }
        None
    }
}
