//! The odds of one fighter's swings at another.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::outcomes::every_outcome;
use crate::rng::{Dice, OUTPUTS};
use crate::rules::blows::{DELAY_RANGE_TICKS, LEAST_DELAY_TICKS, damage, to_hit};
use crate::{Attack, Combat, Fighter, Hit, Location, Orders, RuleError, Wound};

const TICKS_PER_MINUTE: f64 = 3600.0;

/// The part of all swings that go one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Share {
    /// How many of the rolls 1 to 100 give it.
    pub rolls: u32,
    /// How many of the generator's 32,768 outputs give it. Rolls up to 68 get one more each.
    pub outputs: u32,
    /// `outputs` / 32,768, which is exact.
    pub probability: f64,
}

impl Share {
    fn add_roll(&mut self, probability: f64) {
        self.rolls += 1;
        self.outputs += (probability * f64::from(OUTPUTS)) as u32;
        self.probability += probability;
    }
}

/// One wound that a hit can make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WoundOdds {
    /// The endurance lost.
    pub endurance: i8,
    /// The strength lost.
    pub strength: i8,
    /// Its probability, given a hit.
    pub probability: f64,
}

/// What one fighter's swings do to another, worked out by running the rules over every draw.
///
/// The shares are exact, since one draw decides them. The rest takes successive draws as
/// independent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Odds {
    /// The highest roll on which the attacker strikes. From 128 up it never does.
    pub rate: u8,
    /// The highest roll that hits, if it strikes.
    pub chance: i32,
    /// Swings with no blow.
    pub no_blow: Share,
    /// Blows that miss.
    pub miss: Share,
    /// Glancing hits.
    pub glancing: Share,
    /// Clean hits.
    pub clean: Share,
    /// Both kinds of hit.
    pub hit: Share,
    /// Every possible wound, lightest first.
    pub wounds: Vec<WoundOdds>,
    /// The mean endurance that a swing takes, misses included.
    pub endurance_per_swing: f64,
    /// The same for strength.
    pub strength_per_swing: f64,
    /// Blows struck in a minute of swings. A missile's timing is not modelled.
    pub blows_per_minute: Option<f64>,
    /// The mean number of swings until a defender who does nothing falls, if it ever does.
    pub swings_to_fell: Option<f64>,
    /// The probability that it then is dead, not unconscious.
    pub kill_probability: Option<f64>,
}

impl Odds {
    /// The odds of `attack` as the fighters stand. The rules are grade E.
    ///
    /// ```
    /// use sametick_darklands::analysis::Odds;
    /// use sametick_darklands::{Attack, Combat, Fighter, Orders, Rng, Slot, files};
    ///
    /// let mut combat = Combat::new(files::invented(), Rng::from_state(0));
    /// let attack = Attack::new(Slot::PARTY[0], Slot::ENEMIES[0]);
    /// for slot in [attack.attacker, attack.target] {
    ///     combat.fighters[slot] = Fighter::able(30, 30, 30);
    ///     combat.fighters[slot].orders = Orders::ATTACK;
    ///     combat.ready_hand_weapon(slot)?;
    /// }
    /// let odds = Odds::of(&combat, attack)?;
    /// assert_eq!((odds.rate, odds.chance, odds.hit.outputs), (36, 50, 36 * 328));
    /// # Ok::<(), sametick_darklands::RuleError>(())
    /// ```
    pub fn of(combat: &Combat, attack: Attack) -> Result<Self, RuleError> {
        let mut combat = combat.clone();
        let rate = combat.rate(attack.attacker)?;
        let fighters = &combat.fighters;
        let tables = combat.tables();
        let attacker = &fighters[attack.attacker];
        let defender = &fighters[attack.target];

        let mut shares = [Share::default(); 4];
        let mut hit = Share::default();
        let mut hits = BTreeMap::new();
        for (result, odds) in every_outcome(|dice| to_hit::roll(fighters, tables, attack, dice)) {
            let result = result?;
            shares[result.hit as usize].add_roll(odds);
            if matches!(result.hit, Hit::Clean | Hit::Glancing) {
                hit.add_roll(odds);
                *hits.entry((result.hit, result.location)).or_insert(0.0) += odds;
            }
        }
        let [no_blow, miss, clean, glancing] = shares;
        let wounds = wounds(attacker, defender, &hits);
        let per_swing = |cost: fn(&WoundOdds) -> i8| {
            let costs = wounds.iter().map(|wound| wound.probability * f64::from(cost(wound)));
            costs.fold(0.0, |sum, cost| sum + cost) * hit.probability
        };
        let felling = felling(defender, &wounds);
        Ok(Self {
            rate,
            chance: to_hit::chance(fighters, tables, attack)?,
            endurance_per_swing: per_swing(|wound| wound.endurance),
            strength_per_swing: per_swing(|wound| wound.strength),
            blows_per_minute: (attacker.orders.has(Orders::MELEE))
                .then(|| (1.0 - no_blow.probability) * swings_per_minute()),
            swings_to_fell: felling.map(|felling| felling.hits / hit.probability),
            kill_probability: felling.map(|felling| felling.dies),
            no_blow,
            miss,
            glancing,
            clean,
            hit,
            wounds,
        })
    }

    /// The probability, given a hit, of each cost in endurance (`|w| w.endurance`) or strength.
    pub fn distribution(&self, cost: impl Fn(&WoundOdds) -> i8) -> BTreeMap<i8, f64> {
        let mut distribution = BTreeMap::new();
        for wound in &self.wounds {
            *distribution.entry(cost(wound)).or_insert(0.0) += wound.probability;
        }
        distribution
    }
}

pub(super) fn swings_per_minute() -> f64 {
    let delays = every_outcome(|dice| LEAST_DELAY_TICKS + dice.scaled(DELAY_RANGE_TICKS, ""));
    TICKS_PER_MINUTE / delays.iter().map(|&(ticks, odds)| f64::from(ticks) * odds).sum::<f64>()
}

fn wounds(
    attacker: &Fighter,
    defender: &Fighter,
    hits: &BTreeMap<(Hit, Location), f64>,
) -> Vec<WoundOdds> {
    let any_hit: f64 = hits.values().sum();
    let mut wounds = BTreeMap::new();
    for (&(hit, location), share) in hits {
        let rule = |dice: &mut _| damage::roll(attacker, defender, hit, location, dice);
        for (wound, odds) in every_outcome(rule) {
            *wounds.entry(wound).or_insert(0.0) += odds * share / any_hit;
        }
    }
    let odds = |(Wound { amount, strength }, probability)| WoundOdds {
        endurance: amount,
        strength,
        probability,
    };
    wounds.into_iter().map(odds).collect()
}

#[derive(Clone, Copy, Default)]
struct Felling {
    hits: f64,
    dies: f64,
}

/// Solves for every endurance and strength up to the defender's, from the smallest.
fn felling(defender: &Fighter, wounds: &[WoundOdds]) -> Option<Felling> {
    wounds.first().filter(|lightest| lightest.endurance > 0)?;
    let [end, str] = [defender.end, defender.str].map(|left| left.max(1) as usize);
    let mut from = vec![vec![Felling::default(); str + 1]; end + 1];
    for row in &mut from {
        row[0].dies = 1.0;
    }
    for (end, str) in (1..=end).flat_map(|end| (1..=str).map(move |str| (end, str))) {
        let mut mean = Felling { hits: 1.0, dies: 0.0 };
        for wound in wounds {
            let end = end.saturating_sub(wound.endurance as usize);
            let after = from[end][str.saturating_sub(wound.strength as usize)];
            mean.hits += wound.probability * after.hits;
            mean.dies += wound.probability * after.dies;
        }
        from[end][str] = mean;
    }
    Some(from[end][str])
}
