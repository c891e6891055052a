//! The sim `darklands.combat` (spec section 12): a thin adapter over [`Combat`].
//!
//! A stop is no error here. It is observed as `stop`, with its reason as `stop_cause`, and the
//! trace goes on.

mod observation;
mod op;
mod perform;
mod setup;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};

pub use self::observation::CombatObservation;
pub use self::op::CombatOp;
pub use self::setup::CombatSetup;
use crate::Combat;

/// `darklands.combat`.
#[derive(Clone, Debug)]
pub struct CombatSim(Combat);

impl CombatSim {
    /// The state.
    pub fn combat(&self) -> &Combat {
        &self.0
    }
}

impl Sim for CombatSim {
    const INFO: SimInfo = SimInfo::new(
        "darklands.combat",
        "Battlefields, placement and blows, from published research: the game did not run",
    )
    .original("Darklands", "483.07")
    .evidence(&[Evidence::Documented])
    .example(include_str!("../../scenarios/combat.toml"));

    type Setup = CombatSetup;
    type Op = CombatOp;
    type Observation = CombatObservation;
    type State = Combat;

    fn new(setup: CombatSetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        context.spend(CombatSetup::WORK)?;
        setup.into_combat().map(Self)
    }

    fn apply(
        &mut self,
        op: CombatOp,
        context: &mut Context<'_>,
    ) -> Result<CombatObservation, SimError> {
        context.spend(op.0.work())?;
        let mut observation = CombatObservation::default();
        let drawn = self.0.rng.ledger().count();
        match perform::perform(&mut self.0, op.0, &mut observation) {
            Ok(()) => {}
            Err(perform::Failure::Stop(stop)) => {
                context.spend(op::Operation::WORK_OF_A_STOP)?;
                observation.stopped(&stop);
            }
            Err(perform::Failure::Refusal(error)) => return Err(error),
        }
        let draws = self.0.rng.ledger().count().wrapping_sub(drawn);
        context.spend(draws * op::Operation::WORK_PER_DRAW)?;
        observation.add_state(&self.0, context)?;
        Ok(observation)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(&mut self.0.rng)
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Some(Value::object([("state", u64::from(seed as u32).into())]))
    }

    fn save(&self) -> Combat {
        self.0.clone()
    }

    /// No state makes the rules panic, but one with long lists would outrun the price of a step.
    fn restore(combat: Combat, context: &mut Context<'_>) -> Result<Self, SimError> {
        context.spend(CombatSetup::WORK)?;
        let is_small = |level: &crate::Level| level.groups.len() <= 2 && level.kinds.len() <= 3;
        if combat.levels().len() > 2 || !combat.levels().all(is_small) {
            return Err(SimError::invalid(
                "it has more levels, groups or kinds than a family builds",
            ));
        }
        for map in combat.tables().maps.values().chain(combat.levels().map(|level| &level.map)) {
            if map.objects.len() + map.rectangles.len() + map.rooms.concat().len() > 1 << 16 {
                return Err(SimError::invalid("a map holds more than a level image can"));
            }
        }
        perform::check_battle(&combat.battle)?;
        Ok(Self(combat))
    }
}
