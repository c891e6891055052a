//! `wesnoth.combat` (spec 9).

use std::collections::BTreeMap;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::recorded::{FighterSeen, UnitSeen};
use super::scene::{self, SceneState, SceneUnit, Stage, UNIT_WORK};
use super::{TITLE, under};
use crate::{Battle, RandomMode, Rng, Role, Terrain, UnitType, VERSION, Weapons};

/// The work of seeding the generator.
const SEED_WORK: u64 = 150;

/// The sim `wesnoth.combat`, over a [`Battle`].
#[derive(Clone, Debug)]
pub struct CombatSim {
    stage: Stage,
    battle: Battle,
}

/// What a snapshot of `wesnoth.combat` holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CombatState {
    scene: SceneState,
    rng: Rng,
}

/// The start of `wesnoth.combat`. Units arrive with the operation `scene`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CombatSetup {
    /// The generator.
    rng: Seeding,
    /// The experience setting: 100 in campaigns, and 70 in most multiplayer games.
    experience_percent: i32,
    /// Further unit types, by name.
    #[serde(default)]
    types: BTreeMap<String, UnitType>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "mode", rename_all = "lowercase", deny_unknown_fields)]
enum Seeding {
    /// Each attack brings its own `seed`.
    Fresh {},
    /// One generator serves the whole game.
    Stream {
        /// Its seed.
        seed: u32,
    },
    /// As `stream`, with reduced randomness.
    Reduced {
        /// Its seed.
        seed: u32,
    },
}

/// An operation of `wesnoth.combat`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CombatOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Replaces the whole board.
    Scene {
        /// The bonus of lawful units: 25 by day, and -25 by night.
        light: i32,
        /// The units, which other operations name by their place from 0.
        units: Vec<SceneUnit>,
    },
    /// Asks for a type's chance to be hit on terrains.
    Defense {
        /// The unit.
        unit: PlainUnit,
        /// Terrain codes.
        terrains: Vec<String>,
    },
    /// Plays an attack through.
    Attack(Attack),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PlainUnit {
    /// Its type.
    #[serde(rename = "type")]
    type_name: String,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Attack {
    /// The attacker's place in the scene.
    attacker: usize,
    /// The defender's place in the scene.
    defender: usize,
    /// The attacker's weapon, from 0. By default the game chooses.
    weapon: Option<usize>,
    /// The defender's weapon. By default the game chooses.
    answer: Option<usize>,
    /// This attack's seed, in mode `fresh`.
    seed: Option<u32>,
    /// The types chosen, in order, by units that advance and have several to choose from.
    #[serde(default)]
    choices: Vec<String>,
}

/// What a step of `wesnoth.combat` shows. Which keys it has depends on the operation.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct CombatObservation {
    /// After `scene`: `[max_hp, max_xp]` for each unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<Vec<[i32; 2]>>,
    /// After `defense`: the chance to be hit on each terrain.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Vec<i32>>,
    #[serde(flatten)]
    attack: Option<AttackSeen>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct AttackSeen {
    /// The attacker's numbers.
    attacker: FighterSeen,
    /// The defender's numbers.
    defender: FighterSeen,
    /// Each strike as `["a" or "d", damage]`, with null for a miss.
    strikes: Vec<(&'static str, Option<i32>)>,
    /// What stands on the attacker's hex and on the defender's afterwards.
    after: [Option<UnitSeen>; 2],
}

impl CombatSim {
    /// The state behind the sim.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    fn attack(
        &mut self,
        attack: Attack,
        context: &mut Context<'_>,
    ) -> Result<AttackSeen, SimError> {
        let Attack { attacker, defender, weapon, answer, seed, choices } = attack;
        let battle = &mut self.battle;
        let fresh = battle.rng.mode() == RandomMode::Fresh;
        match seed {
            Some(seed) if fresh => battle.rng.reseed(seed),
            Some(_) => return Err(SimError::invalid("only mode `fresh` takes one").within("seed")),
            None => {}
        }
        battle.calculator.set_engine(context.engine());
        let mut choices = choices.into_iter();
        let weapons = Weapons::new(weapon, answer);
        let report = battle.attack(attacker, defender, weapons, |_| choices.next())?;
        context.spend(SEED_WORK + battle.calculator.work() + 10 * report.strikes.len() as u64)?;
        if fresh && seed.is_none() && !report.strikes.is_empty() {
            return Err(SimError::invalid("in mode `fresh`, an attack that draws needs a `seed`"));
        }
        let letter = |role| if role == Role::Attacker { "a" } else { "d" };
        Ok(AttackSeen {
            attacker: FighterSeen::of(&report.fight[Role::Attacker]),
            defender: FighterSeen::of(&report.fight[Role::Defender]),
            strikes: report
                .strikes
                .iter()
                .map(|strike| (letter(strike.by), strike.damage))
                .collect(),
            after: [attacker, defender]
                .map(|place| battle.board.piece(place).ok().map(UnitSeen::of)),
        })
    }

    fn chances(&self, unit: &PlainUnit, terrains: &[String]) -> Result<Vec<i32>, SimError> {
        let unit = self.stage.catalog.unit(&unit.type_name).map_err(under("unit"))?;
        let chance = |(place, code): (usize, &String)| match code.parse::<Terrain>() {
            Ok(terrain) => Ok(terrain.chance_to_hit(&unit)),
            Err(error) => Err(SimError::from(error).within(place).within("terrains")),
        };
        terrains.iter().enumerate().map(chance).collect()
    }
}

impl Sim for CombatSim {
    const INFO: SimInfo = SimInfo::new("wesnoth.combat", "Attacks, strike by strike")
        .original(TITLE, VERSION)
        .evidence(&[Evidence::Staged])
        .example(include_str!("../../scenarios/combat.toml"));
    type Setup = CombatSetup;
    type Op = CombatOp;
    type Observation = CombatObservation;
    type State = CombatState;

    fn new(setup: CombatSetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        let rng = match setup.rng {
            Seeding::Fresh {} => Rng::new(RandomMode::Fresh, 0),
            Seeding::Stream { seed } => Rng::new(RandomMode::Stream, seed),
            Seeding::Reduced { seed } => Rng::new(RandomMode::Reduced, seed),
        };
        let stage = Stage::new(setup.experience_percent, setup.types, context)?;
        Ok(Self { stage, battle: Battle::new(scene::empty_board(0), rng) })
    }

    fn apply(
        &mut self,
        op: CombatOp,
        context: &mut Context<'_>,
    ) -> Result<CombatObservation, SimError> {
        let mut seen = CombatObservation::default();
        match op.0 {
            Op::Scene { light, units } => {
                self.battle.board = self.stage.board(light, &units, context)?;
                seen.limits = Some(scene::limits(&self.battle.board));
            }
            Op::Defense { unit, terrains } => {
                context.spend(UNIT_WORK + 50 * terrains.len() as u64)?;
                seen.chances = Some(self.chances(&unit, &terrains)?);
            }
            Op::Attack(attack) => seen.attack = Some(self.attack(attack, context)?),
        }
        Ok(seen)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(&mut self.battle.rng)
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Value::of(&Seeding::Stream { seed: seed as u32 }).ok()
    }

    fn save(&self) -> CombatState {
        CombatState { scene: self.stage.save(&self.battle.board), rng: self.battle.rng.clone() }
    }

    fn restore(state: CombatState, context: &mut Context<'_>) -> Result<Self, SimError> {
        let (stage, board) = Stage::restore(state.scene, context)?;
        Ok(Self { stage, battle: Battle::new(board, state.rng) })
    }
}
