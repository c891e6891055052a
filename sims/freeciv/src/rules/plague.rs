//! The plague (spec section 5.5).

use schemars::JsonSchema;
use serde::Serialize;

use super::facts::percent_of;
use crate::{CityId, EffectType, Event, EventKind, Illness, RuleError, SizeReason, World};

/// The turns for which a struck city infects its partners, the first included.
const INFECTIOUS_TURNS: i32 = 5;

/// A city's chance of plague and its three causes, all in thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlagueRisk {
    /// The sum of the causes after `Health_Pct`, from 0 to 999.
    pub chance: i32,
    /// From the city's size.
    pub size: i32,
    /// From infected trade partners.
    pub trade: i32,
    /// From pollution.
    pub pollution: i32,
}

impl Illness {
    /// The term for size, in thousandths.
    fn size_term(&self, size: u8) -> i32 {
        let excess = i32::from(size) - self.min_size;
        ((1.0 - (-f64::from(excess) / 10.0).exp()) * 10.0 * f64::from(self.base_factor)) as i32
    }
}

impl World {
    /// The chance of plague that a city has now. It is rolled only if illness is on.
    pub fn plague_risk(&self, id: CityId) -> Result<PlagueRisk, RuleError> {
        let illness = &self.ruleset.facts().illness;
        let judge = self.judge(id)?;
        let city = &judge.site.city;
        let mut risk = PlagueRisk::default();
        if i32::from(city.size) > illness.min_size {
            risk.size = illness.size_term(city.size);
            risk.trade = self.trade_term(city.size, &judge.site.partners)?;
            risk.pollution = percent_of(city.pollution, illness.pollution_factor);
        }
        let causes = risk.size.wrapping_add(risk.trade).wrapping_add(risk.pollution);
        if causes != 0 {
            let chance = |health| percent_of(causes, 100i32.wrapping_sub(health)).clamp(0, 999);
            let health = judge.total_for(EffectType::HealthPct, chance)?;
            risk.chance = chance(health);
        }
        Ok(risk)
    }

    fn trade_term(&self, size: u8, partners: &[CityId]) -> Result<i32, RuleError> {
        let infection = f64::from(self.ruleset.facts().illness.trade_infection);
        let mut sum = 0f32;
        for &partner in partners {
            let partner = self.city(partner)?;
            // QUIRK: the infection outlasts the block on growth (section 11, `illness`).
            if partner.last_plague.is_some_and(|at| self.turn.wrapping_sub(at) < INFECTIOUS_TURNS) {
                let sizes = f64::from(size) * f64::from(partner.size);
                sum = (f64::from(sum) + infection * sizes.sqrt() / 100.0) as f32;
            }
        }
        Ok(sum as i32)
    }

    /// The plague strikes a city, as by a spy, whether or not illness is on.
    pub fn spread_plague(&mut self, id: CityId) -> Result<Vec<Event>, RuleError> {
        let mut events = Vec::new();
        self.strike(id, None, &mut events)?;
        Ok(events)
    }

    pub(super) fn roll_for_plague(
        &mut self,
        id: CityId,
        events: &mut Vec<Event>,
    ) -> Result<PlagueRisk, RuleError> {
        let risk = self.plague_risk(id)?;
        let roll = self.rng.rand(1000, "plague strikes");
        if roll < risk.chance.unsigned_abs() {
            self.strike(id, Some(roll), events)?;
        }
        Ok(risk)
    }

    fn strike(
        &mut self,
        id: CityId,
        roll: Option<u32>,
        events: &mut Vec<Event>,
    ) -> Result<(), RuleError> {
        events.push(EventKind::PlagueStruck { roll }.at(id));
        if self.lose_citizen(id, SizeReason::Plague, events)? {
            self.city_mut(id)?.last_plague = Some(self.turn);
        }
        Ok(())
    }
}
