//! A request with its party, as a battlefield's file describes it.

use std::collections::BTreeMap;

use sametick_core::SimError;
use serde::Deserialize;

use super::{Survey, set_skills};
use crate::{
    Assumptions, Combat, Fighter, Force, Request, Rng, Shape, Slot, Tables, Weapon, files,
};

/// A request, a party and the state of the world. The manual describes the keys.
///
/// ```
/// use sametick_darklands::{Grade, analysis::Battlefield};
///
/// let battlefield: Battlefield = serde_json::from_str(r#"{
///     "invented": true, "selector": 21, "seed": 7, "assume": {"clip_point": [0, 0]},
///     "enemies": [{"key": 0, "variant": 1, "quantity": 2}],
///     "party": [{"name": "Knight", "half_size": [5, 2]}]
/// }"#)?;
/// let survey = battlefield.survey(None)?;
/// assert_eq!(survey.family, 7);
/// assert!(survey.weakest_grade <= Grade::Devlog);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battlefield {
    #[serde(default)]
    about: String,
    /// The request's selector.
    pub selector: i16,
    /// The request's seed.
    pub seed: i16,
    enemies: Vec<Force>,
    party: Vec<Member>,
    #[serde(default)]
    location: i16,
    #[serde(default)]
    party_seed: i16,
    #[serde(default)]
    last_location: i16,
    #[serde(default)]
    cleared: u16,
    #[serde(default)]
    rng_state: u32,
    #[serde(default)]
    assume: Assumptions,
    #[serde(default)]
    invented: bool,
    #[serde(default)]
    weapons: BTreeMap<i8, Weapon>,
    #[serde(default)]
    armour: BTreeMap<i8, i8>,
    #[serde(default)]
    weights: BTreeMap<i8, u8>,
    #[serde(default)]
    sprites: BTreeMap<String, [i8; 2]>,
    shapes: Option<[Shape; 16]>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Member {
    name: String,
    half_size: [i8; 2],
    #[serde(default)]
    skills: BTreeMap<u8, i8>,
}

impl Battlefield {
    /// Runs the request through generation and placement, on the `game`'s tables or on the
    /// invented ones. A stop is an error that names its stage.
    pub fn survey(&self, game: Option<Tables>) -> Result<Survey, SimError> {
        let names: Vec<&str> = self.party.iter().map(|member| member.name.as_str()).collect();
        let mut survey = Survey::of(self.combat(game)?, self.request()?, &names)?;
        survey.about.clone_from(&self.about);
        survey.invented = self.invented;
        Ok(survey)
    }

    fn request(&self) -> Result<Request, SimError> {
        if self.enemies.len() > 3 {
            let cause = format!("a request has up to three triples, not {}", self.enemies.len());
            return Err(SimError::invalid(cause).within("enemies"));
        }
        let forces = [0, 1, 2].map(|at| self.enemies.get(at).copied().unwrap_or(Force::NONE));
        Ok(Request { selector: self.selector, seed: self.seed, forces })
    }

    fn tables(&self, game: Option<Tables>) -> Result<Tables, SimError> {
        let refuse = |cause| Err(SimError::invalid(cause).within("invented"));
        let mut tables = match (game, self.invented) {
            (Some(game), false) => game,
            (None, true) => files::invented(),
            (Some(_), true) => return refuse("remove this key to use the game's files"),
            (None, false) => {
                return refuse("set this to true, or supply the game's files (--game-data)");
            }
        };
        tables.weapons.extend(&self.weapons);
        tables.armour.extend(&self.armour);
        tables.weights.extend(&self.weights);
        tables.sprites.extend(self.sprites.clone());
        tables.shapes = self.shapes.unwrap_or(tables.shapes);
        Ok(tables)
    }

    fn combat(&self, game: Option<Tables>) -> Result<Combat, SimError> {
        if !(1..=Slot::PARTY.len()).contains(&self.party.len()) {
            let cause = format!("a party has one to five members, not {}", self.party.len());
            return Err(SimError::invalid(cause).within("party"));
        }
        let mut combat = Combat::new(self.tables(game)?, Rng::from_state(self.rng_state));
        combat.assume = self.assume;
        let battle = &mut combat.battle;
        battle.location = self.location;
        battle.party_seed = self.party_seed;
        battle.last_location = self.last_location;
        battle.cleared = self.cleared;
        for (member, slot) in self.party.iter().zip(Slot::PARTY) {
            let [half_w, half_h] = member.half_size;
            let mut fighter = Fighter { half_w, half_h, ..Fighter::able(1, 1, 1) };
            set_skills(&mut fighter.skills, &member.skills)
                .map_err(|error| error.within(slot.index()).within("party"))?;
            combat.fighters[slot] = fighter;
            battle.order.push(slot);
        }
        Ok(combat)
    }
}
