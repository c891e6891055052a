//! The true odds of one attack, beside what the game says of it.

use std::ops::Index;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::combatant::{Combatant, Conditions};
use crate::rules::advancement::kill_experience;
use crate::rules::odds::TOLERANCE;
use crate::{
    Calculator, Dialog, Fate, Forecast, Matchup, Odds, Prediction, Role, RuleError, Weapons,
};

/// The work of a report, beyond its calculations.
const REPORT_WORK: u64 = 1_000;

/// One attacker on one defender, with each weapon.
///
/// ```
/// use sametick_wesnoth::analysis::{Combatant, Conditions, Duel};
/// use sametick_wesnoth::{Budget, Catalog};
///
/// let elf = Combatant::new(Catalog::core().unit("Elvish Fighter")?);
/// let bat = Combatant::new(Catalog::core().unit("Vampire Bat")?);
/// let duel = Duel::new(&elf, &bat, Conditions::default(), &mut Budget::default())?;
/// assert!(duel.bouts[0].defender.hidden_death);
/// # Ok::<(), sametick_wesnoth::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Duel {
    /// The fight with each weapon that the attacker may use.
    pub bouts: Vec<Bout>,
    /// The place of the weapon that the attack dialog preselects.
    pub preselected: Option<usize>,
}

/// One attack with one weapon. Index it with a [`Role`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bout {
    /// The attacker's part.
    pub attacker: FighterReport,
    /// The defender's part.
    pub defender: FighterReport,
    /// The most rounds that it lasts.
    pub rounds: i32,
    /// Who strikes first.
    pub leader: Role,
    /// What can part the game's figures from the truth here. It is empty if they agree.
    pub departures: Vec<Departure>,
}

/// One fighter's part in a [`Bout`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FighterReport {
    /// Its weapon, unless it is unarmed.
    pub weapon: Option<WeaponReport>,
    /// The true odds.
    pub odds: Fate,
    /// The game's prediction. Where the game samples, these are the figures it scatters around.
    pub prediction: Forecast,
    /// Whether the prediction's hit points or its chance of being unscathed are wrong.
    pub differs: bool,
    /// What the dialog prints of the prediction.
    pub dialog: Dialog,
    /// The hit points that it can end with and the dialog has no row for, with their true chances.
    pub left_out: Vec<(i32, f64)>,
    /// Whether it can die, and the dialog does not say so.
    pub hidden_death: bool,
}

/// A weapon as it acts in one fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeaponReport {
    /// Its place among the unit's weapons, from 0.
    pub place: usize,
    /// Its name.
    pub name: String,
    /// The damage of a hit.
    pub damage: i32,
    /// Its strikes in a round.
    pub strikes: i32,
    /// Its chance to hit, in percent.
    pub chance: i32,
    /// The ids of its specials, whether or not they act here.
    pub specials: Vec<String>,
}

/// A reason why the game's prediction is not the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Departure {
    /// It plays 5,000 fights, and reports their frequencies.
    Sampling,
    /// It takes no notice of reduced randomness.
    ReducedRandomness,
    /// It stops a berserk once a death is 99% sure.
    BerserkCut,
    /// It counts petrification as death at first.
    Petrification,
    /// It guesses at what advancing does.
    LevelUp,
    /// It leaves feeding out.
    Feeding,
    /// It loses the misses of a single strike of no damage.
    NoDamage,
    /// It only estimates "unscathed" under drain or slow.
    Unscathed,
}

impl Departure {
    /// The reason, as what follows "the game".
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Sampling => "only samples 5,000 fights of units this large",
            Self::ReducedRandomness => "takes no notice of reduced randomness",
            Self::BerserkCut => "stops a berserk once a death is 99% sure",
            Self::Petrification => "counts petrification as death at first",
            Self::LevelUp => "guesses at what advancing does to hit points",
            Self::Feeding => "leaves feeding out",
            Self::NoDamage => "loses the misses of a single strike of no damage",
            Self::Unscathed => "only estimates \"unscathed\" under drain or slow",
        }
    }
}

impl Duel {
    /// Works out every weapon that the attacker may use.
    pub fn new(
        attacker: &Combatant,
        defender: &Combatant,
        conditions: Conditions,
        budget: &mut Budget,
    ) -> Result<Self, RuleError> {
        let matchup = attacker.against(defender, conditions);
        let calculator = &mut Calculator::new();
        let preselected = calculator.preselected(&matchup)?;
        budget.spend(calculator.work())?;
        let bouts = attacker.choices().into_iter().map(|weapon| {
            Bout::new(&matchup, Weapons::new(Some(weapon), defender.weapon), calculator, budget)
        });
        Ok(Self { bouts: bouts.collect::<Result<_, _>>()?, preselected })
    }
}

impl Bout {
    /// Works out one attack, on a board or off it.
    pub fn new(
        matchup: &Matchup<'_>,
        weapons: Weapons,
        calculator: &mut Calculator,
        budget: &mut Budget,
    ) -> Result<Self, RuleError> {
        let prediction = calculator.predict(matchup, weapons)?.clone();
        budget.spend(REPORT_WORK + 2 * calculator.work())?;
        let odds = calculator.odds(matchup, weapons)?;
        let mut bout = Self {
            attacker: FighterReport::new(matchup, odds, &prediction, Role::Attacker),
            defender: FighterReport::new(matchup, odds, &prediction, Role::Defender),
            rounds: odds.fight.rounds(),
            leader: odds.fight.leader(),
            departures: Vec::new(),
        };
        if prediction.sampled {
            bout.departures.push(Departure::Sampling);
        }
        if bout.attacker.differs || bout.defender.differs {
            bout.departures.extend(departures(matchup, odds, &prediction));
        }
        Ok(bout)
    }
}

impl Index<Role> for Bout {
    type Output = FighterReport;

    fn index(&self, role: Role) -> &FighterReport {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}

impl FighterReport {
    fn new(matchup: &Matchup<'_>, odds: &Odds, prediction: &Prediction, role: Role) -> Self {
        let fate = &odds[role];
        let forecast = &prediction[role];
        let dialog = forecast.dialog();
        let mut left_out = fate.hp.entries().to_vec();
        left_out.retain(|&(hp, _)| !dialog.lists(hp));
        let outcomes = fate.hp.entries().iter().chain(forecast.hp.entries());
        let mut errors = outcomes.map(|&(hp, _)| fate.hp.chance(hp) - forecast.hp.chance(hp));
        Self {
            weapon: WeaponReport::new(matchup, odds, role),
            odds: fate.clone(),
            prediction: forecast.clone(),
            differs: errors.any(|error| error.abs() > TOLERANCE)
                || (fate.untouched - forecast.untouched).abs() > TOLERANCE,
            hidden_death: fate.dies > 0.0 && !dialog.lists(0),
            dialog,
            left_out,
        }
    }
}

impl WeaponReport {
    fn new(matchup: &Matchup<'_>, odds: &Odds, role: Role) -> Option<Self> {
        let fighter = &odds.fight[role];
        let place = fighter.weapon?;
        let attack = &matchup.unit(role).attacks()[place];
        Some(Self {
            place,
            name: attack.name.clone(),
            damage: fighter.damage,
            strikes: fighter.strikes,
            chance: fighter.chance,
            specials: attack.specials.iter().map(|special| special.id.clone()).collect(),
        })
    }
}

/// The departures of spec 7 whose conditions this fight meets.
fn departures(matchup: &Matchup<'_>, odds: &Odds, prediction: &Prediction) -> Vec<Departure> {
    let fight = &odds.fight;
    let either = |holds: &dyn Fn(Role) -> bool| Role::BOTH.into_iter().any(holds);
    let kills = |role: Role| odds[role.other()].dies > 0.0;
    let levels_up = |role: Role| {
        let unit = matchup.unit(role);
        let level = matchup.unit(role.other()).level();
        let most = if kills(role) { kill_experience(level) } else { level };
        unit.xp().saturating_add(most) >= unit.max_xp()
    };
    let feeds = |role: Role| matchup.unit(role).reward(matchup.unit(role.other()), true).feeds;
    let misjudged =
        |role: Role| (odds[role].untouched - prediction[role].untouched).abs() > TOLERANCE;
    let cut_short = odds.attacker.dies + odds.defender.dies >= 0.99 - TOLERANCE;
    let candidates = [
        (Departure::ReducedRandomness, matchup.is_reduced()),
        (Departure::BerserkCut, fight.rounds() > 1 && cut_short && !prediction.sampled),
        (Departure::Petrification, either(&|role| fight[role].petrifies)),
        (Departure::LevelUp, either(&levels_up)),
        (Departure::Feeding, either(&|role| feeds(role) && kills(role))),
        (Departure::NoDamage, either(&|role| fight[role].strikes == 1 && fight[role].damage == 0)),
        (
            Departure::Unscathed,
            either(&misjudged) && either(&|role| fight[role].drains() || fight[role].slows),
        ),
    ];
    candidates.into_iter().filter_map(|(departure, met)| met.then_some(departure)).collect()
}
