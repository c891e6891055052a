//! Two fighters, and what their equipment is worth.

use std::collections::BTreeMap;

use sametick_core::SimError;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::duellist::{Armoury, Duellist, Outfitted};
use super::{Exchange, Fight, Odds};
use crate::{Attack, Combat, Orders, Rng, RuleError, Slot, Tables, Weapon};

const SLOTS: [Slot; 2] = [Slot::PARTY[0], Slot::ENEMIES[0]];
const MOST_COMPARISONS: usize = 64;

/// Two fighters who have only each other to fight. The manual describes the keys.
///
/// ```
/// use sametick_darklands::{analysis::Duel, files};
///
/// let duel: Duel = serde_json::from_str(r#"{"fighters": [
///     {"name": "Knight", "end": 35, "str": 36, "agl": 30, "skills": {"0": 45}, "weapon": 1},
///     {"name": "Robber", "end": 25, "str": 25, "agl": 30, "skills": {"1": 20}, "weapon": 2}
/// ]}"#)?;
/// let odds = duel.odds(&files::invented())?;
/// let [knight, robber] = &odds.duel.odds;
/// assert!(knight.swings_to_fell < robber.swings_to_fell);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    #[serde(default)]
    about: String,
    #[serde(default)]
    weapons: BTreeMap<String, Weapon>,
    #[serde(default)]
    armour: BTreeMap<String, i8>,
    fighters: Vec<Duellist>,
}

/// The odds in both directions, with one choice of equipment.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Matchup {
    /// What the choice is called.
    pub name: String,
    /// The fighter, 0 or 1, who differs from the duel as given.
    pub changes: Option<usize>,
    /// Each fighter's swings at the other.
    pub odds: [Odds; 2],
    /// Who falls first and when, unless neither can wound the other.
    pub fight: Option<Fight>,
}

/// A duel's odds, as given and with each comparison.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DuelOdds {
    /// The file's description of itself.
    pub about: String,
    /// The fighters' names.
    pub fighters: [String; 2],
    /// The duel as given.
    pub duel: Matchup,
    /// The duel with each of the fighters' alternatives.
    pub comparisons: Vec<Matchup>,
    /// Equipment that does not do what its owner may expect.
    pub warnings: Vec<String>,
}

impl Duel {
    /// What a real fight has that a duel leaves out.
    pub const LEAVES_OUT: &'static [&'static str] = &[
        "movement, other fighters and the enemy's choices",
        "animation timing and knock-back",
        "missile flight, ammunition and spells",
        "the draws that these make, so no seed here replays a fight in the game",
    ];

    /// The exact odds. Type numbers are looked up in `game`, which may be empty.
    pub fn odds(&self, game: &Tables) -> Result<DuelOdds, SimError> {
        let armoury = self.armoury(game);
        let pair = self.pair(&armoury)?;
        let names = [0, 1].map(|side| self.fighters[side].name.clone());
        let mut warnings = Vec::new();
        let mut matchup = |name: &str, changes: Option<usize>, pair: &[Outfitted; 2]| {
            let (combat, attacks) = arena(pair)?;
            let odds = [Odds::of(&combat, attacks[0])?, Odds::of(&combat, attacks[1])?];
            for side in (0..2).filter(|&side| changes.is_none_or(|changed| changed == side)) {
                let choice = if changes.is_some() { format!(" ({name})") } else { String::new() };
                let about = |surprise| format!("{}{choice}: {surprise}", names[side]);
                warnings.extend(surprises(&pair[side], &odds[side]).map(about));
            }
            let fight = Fight::of(SLOTS.map(|slot| &combat.fighters[slot]), &odds);
            Ok::<_, RuleError>(Matchup { name: name.to_owned(), changes, odds, fight })
        };
        let duel = matchup("as given", None, &pair).map_err(stopped)?;
        let mut comparisons = Vec::new();
        for (side, fighter) in self.fighters.iter().enumerate() {
            for (index, choice) in fighter.compare.iter().enumerate() {
                let here = |error: SimError| {
                    error.within(index).within("compare").within(side).within("fighters")
                };
                if index == MOST_COMPARISONS || !choice.compare.is_empty() {
                    let cause =
                        "a fighter has up to 64 comparisons, and they have none of their own";
                    return Err(here(SimError::invalid(cause)));
                }
                let mut pair = pair.clone();
                pair[side] = choice.change(pair[side].clone(), &armoury).map_err(here)?;
                let compared = matchup(&choice.name, Some(side), &pair);
                comparisons.push(compared.map_err(stopped).map_err(here)?);
            }
        }
        Ok(DuelOdds { about: self.about.clone(), fighters: names, duel, comparisons, warnings })
    }

    /// Plays the duel as given from the generator state `seed`, until a fighter falls or the
    /// rounds run out.
    pub fn exchange(&self, game: &Tables, seed: u32, rounds: u16) -> Result<Exchange, SimError> {
        let (combat, attacks) = arena(&self.pair(&self.armoury(game))?).map_err(stopped)?;
        Exchange::play(combat, attacks, seed, rounds).map_err(stopped)
    }

    fn armoury<'a>(&'a self, game: &'a Tables) -> Armoury<'a> {
        Armoury { weapons: &self.weapons, armour: &self.armour, game }
    }

    fn pair(&self, armoury: &Armoury<'_>) -> Result<[Outfitted; 2], SimError> {
        if self.fighters.len() != 2 {
            let cause = format!("a duel has two fighters, not {}", self.fighters.len());
            return Err(SimError::invalid(cause).within("fighters"));
        }
        let outfit = |side: usize| {
            self.fighters[side].outfit(armoury).map_err(|e| e.within(side).within("fighters"))
        };
        Ok([outfit(0)?, outfit(1)?])
    }
}

fn stopped(stop: RuleError) -> SimError {
    SimError::invalid(format!("the stop `{}`: {stop}", stop.name()))
}

/// A real fight between the two, who have readied their weapons and target each other.
fn arena(pair: &[Outfitted; 2]) -> Result<(Combat, [Attack; 2]), RuleError> {
    let mut combat = Combat::new(Tables::default(), Rng::from_state(0));
    combat.battle.real = true;
    for ((outfit, slot), row) in pair.iter().zip(SLOTS).zip(0..) {
        let armour_type = [2 * row, 2 * row + 1];
        combat.tables_mut().weapons.insert(row, outfit.weapon);
        combat.tables_mut().armour.extend(armour_type.into_iter().zip(outfit.armour));
        let fighter = &mut combat.fighters[slot];
        fighter.clone_from(&outfit.fighter);
        fighter.hand_weapon = row;
        fighter.missile_weapon = row;
        fighter.armour_type = armour_type;
        fighter.target = SLOTS[usize::from(row == 0)].as_target();
        if fighter.orders.has(Orders::MELEE) {
            combat.ready_hand_weapon(slot)?;
        } else {
            combat.ready_missile_weapon(slot)?;
        }
    }
    let cloud = pair.iter().any(|outfit| outfit.fighter.in_cloud);
    let attack = |side: usize| Attack { cloud, ..Attack::new(SLOTS[side], SLOTS[1 - side]) };
    Ok((combat, [attack(0), attack(1)]))
}

fn surprises(outfit: &Outfitted, odds: &Odds) -> impl Iterator<Item = &'static str> + use<> {
    let Outfitted { fighter, weapon, .. } = outfit;
    let skill = weapon.skill().map_or(0, |skill| fighter.skills[skill]);
    let found = [
        (odds.rate >= 128, "a rate above 127 is read as negative, so no blow is ever struck"),
        (skill == 0, "the skill of the weapon's category is 0"),
        (
            fighter.shield_type >= 0 && weapon.grip >> 4 != 1,
            "the shield counts for nothing, because the weapon is not one-handed",
        ),
        (
            (fighter.weapon_bonus & 15) + (weapon.grip & 15) > 15,
            "the bonus takes the penetration past 15, where it wraps",
        ),
    ];
    found.into_iter().filter_map(|(applies, surprise)| applies.then_some(surprise))
}
