//! `wesnoth.predict` (spec 9).

use std::collections::BTreeMap;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TITLE;
use super::recorded::ForecastSeen;
use super::scene::{self, SceneState, SceneUnit, Stage};
use crate::{Board, Calculator, Dialog, Role, UnitType, VERSION, Weapons};

/// The sim `wesnoth.predict`, over a [`Board`] and a [`Calculator`].
#[derive(Clone, Debug)]
pub struct PredictSim {
    stage: Stage,
    board: Board,
    calculator: Calculator,
}

/// The start of `wesnoth.predict`. Units arrive with the operation `scene`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PredictSetup {
    /// The experience setting: 100 in campaigns, and 70 in most multiplayer games.
    experience_percent: i32,
    /// Further unit types, by name.
    #[serde(default)]
    types: BTreeMap<String, UnitType>,
}

/// An operation of `wesnoth.predict`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PredictOp(Op);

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
    /// Asks for the game's prediction, and changes nothing.
    Predict {
        /// The attacker's place in the scene.
        attacker: usize,
        /// The defender's place in the scene.
        defender: usize,
        /// The attacker's weapon, from 0. By default the game chooses.
        weapon: Option<usize>,
        /// The defender's weapon. By default the game chooses.
        answer: Option<usize>,
    },
    /// Asks what Damage Calculations prints for the preselected weapon.
    Dialog {
        /// The attacker's place in the scene.
        attacker: usize,
        /// The defender's place in the scene.
        defender: usize,
    },
}

/// What a step of `wesnoth.predict` shows. Which keys it has depends on the operation.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct PredictObservation {
    /// After `scene`: `[max_hp, max_xp]` for each unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<Vec<[i32; 2]>>,
    /// Whether the game samples this fight, in which case it has no fixed figures.
    #[serde(skip_serializing_if = "Option::is_none")]
    sampled: Option<bool>,
    /// After `dialog`: the preselected weapon.
    #[serde(skip_serializing_if = "Option::is_none")]
    weapon: Option<usize>,
    /// What is said of the attacker.
    #[serde(skip_serializing_if = "Option::is_none")]
    attacker: Option<Half>,
    /// What is said of the defender.
    #[serde(skip_serializing_if = "Option::is_none")]
    defender: Option<Half>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Half {
    Predicted(ForecastSeen),
    Printed(Dialog),
}

impl PredictSim {
    /// The board behind the sim.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

impl Sim for PredictSim {
    const INFO: SimInfo = SimInfo::new("wesnoth.predict", "The game's prediction of a fight")
        .original(TITLE, VERSION)
        .evidence(&[Evidence::Staged, Evidence::Called])
        .example(include_str!("../../scenarios/predict.toml"));
    type Setup = PredictSetup;
    type Op = PredictOp;
    type Observation = PredictObservation;
    type State = SceneState;

    fn new(setup: PredictSetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        let stage = Stage::new(setup.experience_percent, setup.types, context)?;
        Ok(Self { stage, board: scene::empty_board(0), calculator: Calculator::new() })
    }

    fn apply(
        &mut self,
        op: PredictOp,
        context: &mut Context<'_>,
    ) -> Result<PredictObservation, SimError> {
        let mut seen = PredictObservation::default();
        self.calculator.set_engine(context.engine());
        match op.0 {
            Op::Scene { light, units } => {
                self.board = self.stage.board(light, &units, context)?;
                seen.limits = Some(scene::limits(&self.board));
                return Ok(seen);
            }
            Op::Predict { attacker, defender, weapon, answer } => {
                let matchup = self.board.matchup(attacker, defender)?;
                let prediction = self.calculator.predict(&matchup, Weapons::new(weapon, answer))?;
                seen.sampled = Some(prediction.sampled);
                if !prediction.sampled {
                    seen.attacker =
                        Some(Half::Predicted(ForecastSeen::of(prediction, Role::Attacker)));
                    seen.defender =
                        Some(Half::Predicted(ForecastSeen::of(prediction, Role::Defender)));
                }
            }
            Op::Dialog { attacker, defender } => {
                let matchup = self.board.matchup(attacker, defender)?;
                seen.weapon = self.calculator.preselected(&matchup)?;
                context.spend(self.calculator.work())?;
                let prediction =
                    self.calculator.predict(&matchup, Weapons::new(seen.weapon, None))?;
                seen.sampled = Some(prediction.sampled);
                if !prediction.sampled {
                    seen.attacker = Some(Half::Printed(prediction.attacker.dialog()));
                    seen.defender = Some(Half::Printed(prediction.defender.dialog()));
                }
            }
        }
        context.spend(self.calculator.work())?;
        Ok(seen)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<Value> {
        None
    }

    fn save(&self) -> SceneState {
        self.stage.save(&self.board)
    }

    fn restore(state: SceneState, context: &mut Context<'_>) -> Result<Self, SimError> {
        let (stage, board) = Stage::restore(state, context)?;
        Ok(Self { stage, board, calculator: Calculator::new() })
    }
}
