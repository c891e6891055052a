//! What one type's attack on another is worth, for its gold.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::combatant::{Combatant, Conditions};
use crate::rules::odds::TOLERANCE;
use crate::{Calculator, Odds, RuleError, Unit, Weapons};

/// One attack, with the weapon that wins the most gold, as a mean over times of day. A cost below
/// 1 counts as 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exchange {
    /// The weapons that are best at some time. There are none if the attacker cannot attack.
    pub weapons: Vec<String>,
    /// The hit points that the defender loses.
    pub dealt: f64,
    /// The hit points that the attacker loses, less what it drains.
    pub taken: f64,
    /// `dealt`, over the attacker's cost.
    pub dealt_per_gold: f64,
    /// `taken`, over the attacker's cost.
    pub taken_per_gold: f64,
    /// The gold that the attack wins, if each hit point is worth its share of its unit's cost.
    pub gold: f64,
    /// The chance that the defender dies.
    pub kills: f64,
    /// The chance that the attacker dies.
    pub dies: f64,
}

impl Exchange {
    /// Works one out from the true odds. Each entry of `times` weighs the same.
    pub fn new(
        attacker: &Combatant,
        defender: &Combatant,
        times: &[Conditions],
        calculator: &mut Calculator,
        budget: &mut Budget,
    ) -> Result<Self, RuleError> {
        let mut mean = Self::default();
        let choices = attacker.choices();
        for (index, &conditions) in times.iter().enumerate() {
            if times[..index].contains(&conditions) {
                continue;
            }
            let matchup = attacker.against(defender, conditions);
            let mut best: Option<(usize, Self)> = None;
            for &weapon in &choices {
                let odds =
                    calculator.odds(&matchup, Weapons::new(Some(weapon), defender.weapon))?;
                let exchange = Self::of(odds, &attacker.unit, &defender.unit);
                budget.spend(calculator.work())?;
                if best.as_ref().is_none_or(|(_, best)| exchange.gold > best.gold + TOLERANCE) {
                    best = Some((weapon, exchange));
                }
            }
            if let Some((weapon, best)) = best {
                let repeats = times.iter().filter(|&&other| other == conditions).count();
                let name = &attacker.unit.attacks()[weapon].name;
                mean.add(&best, name, repeats as f64 / times.len() as f64);
            }
        }
        Ok(mean)
    }

    fn of(odds: &Odds, attacker: &Unit, defender: &Unit) -> Self {
        let cost = |unit: &Unit| f64::from(unit.facts().cost.max(1));
        let worth = |unit: &Unit, hp: f64| hp * cost(unit) / f64::from(unit.max_hp());
        let dealt = odds.defender.mean_loss;
        let taken = odds.attacker.mean_loss;
        Self {
            weapons: Vec::new(),
            dealt,
            taken,
            dealt_per_gold: dealt / cost(attacker),
            taken_per_gold: taken / cost(attacker),
            gold: worth(defender, dealt) - worth(attacker, taken),
            kills: odds.defender.dies,
            dies: odds.attacker.dies,
        }
    }

    fn add(&mut self, part: &Self, weapon: &str, weight: f64) {
        if !self.weapons.iter().any(|known| known == weapon) {
            self.weapons.push(weapon.to_owned());
        }
        self.dealt += weight * part.dealt;
        self.taken += weight * part.taken;
        self.dealt_per_gold += weight * part.dealt_per_gold;
        self.taken_per_gold += weight * part.taken_per_gold;
        self.gold += weight * part.gold;
        self.kills += weight * part.kills;
        self.dies += weight * part.dies;
    }

    /// Whether any figure is other than in `other`, beyond rounding errors.
    pub fn differs_from(&self, other: &Self) -> bool {
        let figures =
            |own: &Self| [own.dealt, own.taken, own.dealt_per_gold, own.gold, own.kills, own.dies];
        figures(self)
            .into_iter()
            .zip(figures(other))
            .any(|(ours, theirs)| (ours - theirs).abs() > TOLERANCE)
    }
}
