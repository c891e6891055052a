//! Experience, feeding and advancement (spec 6.3, 6.4).

use super::error::{RuleError, check_range};
use super::facts::stock::STOCK;
use super::facts::unit_type::UnitType;
use super::limits::{Gains, Limits};
use super::status::Status;
use super::unit::Unit;

pub(crate) const AMLA: &str = "amla_default";
pub(crate) const MOST_AMLAS: u8 = 100;
/// Types can advance to each other in a circle.
const MOST_STEPS: i64 = 200;

/// The experience for killing a unit of this level.
pub(crate) fn kill_experience(level: i32) -> i32 {
    if level == 0 { 4 } else { level.saturating_mul(8) }
}

fn takes_amla(facts: &UnitType, gains: Gains) -> bool {
    gains.amlas < MOST_AMLAS && facts.advancements.iter().any(|id| id == AMLA)
}

/// What a fight gives a unit that lives through it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reward {
    pub(crate) xp: i32,
    pub(crate) feeds: bool,
}

/// What advancing would make of a unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Promotion {
    pub(crate) max_hp: i32,
    /// Only a new type lifts petrification.
    pub(crate) new_type: bool,
}

impl Unit {
    pub(crate) fn reward(&self, opponent: &Unit, killed: bool) -> Reward {
        if !killed {
            return Reward { xp: opponent.level(), feeds: false };
        }
        let feeds = self.build.abilities.feeding && !opponent.is(Status::Unplagueable);
        Reward { xp: kill_experience(opponent.level()), feeds }
    }

    pub(crate) fn collect(&mut self, reward: Reward) {
        self.xp = self.xp.saturating_add(reward.xp);
        if reward.feeds {
            self.gains.fed = self.gains.fed.saturating_add(1);
            self.max_hp = self.max_hp.saturating_add(1);
            self.hp = self.hp.saturating_add(1);
        }
    }

    /// Advances for as long as it can. `choose` is asked whenever there are several types.
    pub(crate) fn advance(
        &mut self,
        choose: &mut dyn FnMut(&Unit) -> Option<String>,
    ) -> Result<(), RuleError> {
        let mut steps = 0;
        while self.xp >= self.max_xp {
            steps += 1;
            check_range("the number of advancements in a row", steps, 0, MOST_STEPS)?;
            let options = &self.facts().advances_to;
            let name = match options.as_slice() {
                [] if takes_amla(self.facts(), self.gains) => {
                    self.take_amla();
                    continue;
                }
                [] => break,
                [only] => only.clone(),
                _ => choose(self).filter(|name| options.contains(name)).ok_or_else(|| {
                    RuleError::NoChoice(self.type_name().to_owned(), options.clone())
                })?,
            };
            self.become_type(&name)?;
        }
        Ok(())
    }

    fn take_amla(&mut self) {
        let limits = Limits { max_hp: self.max_hp, max_xp: self.max_xp }.after_amla();
        self.xp -= self.max_xp;
        self.gains.amlas += 1;
        self.max_xp = limits.max_xp;
        self.max_hp = limits.max_hp;
        self.hp = limits.max_hp;
        self.set(Status::Poisoned, false);
        self.set(Status::Slowed, false);
    }

    fn become_type(&mut self, name: &str) -> Result<(), RuleError> {
        let catalog = &self.build.catalog;
        let form =
            catalog.form(name, self.variation()).ok_or_else(|| catalog.unknown_type(name))?;
        let mut next = Unit::assemble(catalog, form, self.build.traits.clone(), self.gains);
        next.xp = self.xp - self.max_xp;
        next.statuses |= self.statuses;
        for ailment in self.ailments() {
            next.set(ailment, false);
        }
        *self = next;
        Ok(())
    }

    /// What `collect` and `advance` would lead to if each choice fell on the first type, or `None`
    /// if the unit would not advance. It allocates nothing once `gained` has grown.
    pub(crate) fn promotion(
        &self,
        reward: Reward,
        gained: &mut Vec<&'static str>,
    ) -> Result<Option<Promotion>, RuleError> {
        let catalog = &self.build.catalog;
        let fed = i32::from(reward.feeds);
        let mut form = &self.build.form;
        let mut xp = self.xp.saturating_add(reward.xp);
        let mut gains = Gains { fed: self.gains.fed.saturating_add(fed), ..self.gains };
        let mut limits = Limits { max_hp: self.max_hp.saturating_add(fed), max_xp: self.max_xp };
        let mut new_type = false;
        let mut steps = 0;
        gained.clear();
        while xp >= limits.max_xp {
            xp -= limits.max_xp;
            if let Some(name) = form.facts.advances_to.first() {
                form = catalog
                    .form(name, &form.variation)
                    .ok_or_else(|| catalog.unknown_type(name))?;
                let compulsory = form.facts.compulsory.iter();
                for (id, _) in compulsory.filter_map(|id| STOCK.traits.get_key_value(id)) {
                    if !self.traits().contains(id) && !gained.contains(&id.as_str()) {
                        gained.push(id);
                    }
                }
                let traits = self.traits().iter().map(String::as_str).chain(gained.iter().copied());
                let effects = traits.filter_map(|id| STOCK.traits.get(id)).flatten();
                limits = Limits::of(catalog, &form.facts, effects, gains);
                new_type = true;
            } else if takes_amla(&form.facts, gains) {
                gains.amlas += 1;
                limits = limits.after_amla();
            } else {
                break;
            }
            steps += 1;
            check_range("the number of advancements in a row", steps, 0, MOST_STEPS)?;
        }
        Ok((steps > 0).then_some(Promotion { max_hp: limits.max_hp, new_type }))
    }
}
