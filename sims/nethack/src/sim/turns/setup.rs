//! A trace header's `setup` (spec 4).

use std::num::NonZeroU32;

use sametick_core::SimError;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::{SpeciesTable, TableFile};
use crate::sim::{Seed, under};
use crate::{
    Burden, Flag, Form, Hero, Monster, MonsterId, Pace, Rng, RuleError, Scheduler, Status,
};

/// The start of `nethack.turns`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TurnsSetup {
    /// The generator.
    rng: Seed,
    /// The turn counter. The default is 1.
    turn: Option<u64>,
    /// The hero.
    hero: HeroSetup,
    /// The monster list, head first: the first acts first.
    #[serde(default)]
    pub(super) monsters: Vec<MonsterSetup>,
    /// A variant's species, in place of the game's.
    pub(super) species_table: Option<TableFile>,
}

/// The hero. She needs `species` or `speed`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct HeroSetup {
    /// Her form by name. In her own shape it is her role, such as `valkyrie`.
    species: Option<String>,
    /// Her form as a base speed, 0 to 127.
    speed: Option<u8>,
    /// Her movement points. The default is 12.
    points: Option<i16>,
    /// The id of the monster that she rides.
    steed: Option<u32>,
    /// The turns for which her steed still gallops.
    #[serde(default)]
    gallop: u64,
    /// Her stun. The default is inactive.
    stun: Option<StatusSetup>,
    /// Her confusion. The default is inactive.
    confusion: Option<StatusSetup>,
    /// Her speed. The default is inactive.
    fast: Option<StatusSetup>,
    /// How much she carries.
    #[serde(default)]
    burden: Burden,
    /// She wears speed boots.
    #[serde(default)]
    boots: bool,
    /// She is in a successful prayer, which stops the countdown.
    #[serde(default)]
    invulnerable: bool,
    /// Her latest command changed her square.
    #[serde(default)]
    moved: bool,
    /// A run, travel or counted move is under way.
    #[serde(default)]
    running: bool,
    /// A random monster comes one turn in this many. The default is 70.
    spawn_one_in: Option<NonZeroU32>,
}

/// A status, which is active if it has a timeout above 0 or any flag.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StatusSetup {
    /// The turns that are left, at most 16777215.
    #[serde(default)]
    timeout: u32,
    /// Its lasting sources.
    #[serde(default)]
    flags: Vec<Flag>,
}

/// A monster. It needs `species` or `speed`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MonsterSetup {
    /// A number that no other monster has.
    id: u32,
    /// Its form by name.
    species: Option<String>,
    /// Its form as a base speed, 0 to 127.
    speed: Option<u8>,
    /// The pace that sets its ration.
    #[serde(default)]
    pace: Pace,
    /// Its pace without speed boots. The default is `pace`.
    innate: Option<Pace>,
    /// Its movement points.
    #[serde(default)]
    points: i16,
}

pub(super) fn form_of(
    species: Option<&str>,
    speed: Option<u8>,
    table: &SpeciesTable,
) -> Result<Form, SimError> {
    match (species, speed) {
        (Some(name), None) => Ok(table.find(name).map_err(under("species"))?.form),
        (None, Some(speed)) => Form::with_speed(speed).map_err(under("speed")),
        (None, None) => Err(SimError::invalid("a form is missing: give `species` or `speed`")),
        (Some(_), Some(_)) => Err(SimError::invalid("give `species` or `speed`, not both")),
    }
}

impl TurnsSetup {
    pub(super) fn build(&self, table: &SpeciesTable) -> Result<Scheduler, SimError> {
        let hero = self.hero.build(table).map_err(under("hero"))?;
        let mut game =
            Scheduler::new(Rng::new(self.rng.seed), hero).at_turn(self.turn.unwrap_or(1));
        for (index, monster) in self.monsters.iter().enumerate().rev() {
            monster.add_to(&mut game, table).map_err(|e| e.within(index).within("monsters"))?;
        }
        if let Some(id) = self.hero.steed {
            game.mount(MonsterId(id)).map_err(under("steed")).map_err(under("hero"))?;
        }
        Ok(game)
    }
}

impl HeroSetup {
    fn build(&self, table: &SpeciesTable) -> Result<Hero, SimError> {
        let usual = Hero::new(form_of(self.species.as_deref(), self.speed, table)?);
        let status = |setup: &Option<StatusSetup>, key| {
            let status = setup.as_ref().map_or(Ok(Status::default()), StatusSetup::build);
            status.map_err(under("timeout")).map_err(under(key))
        };
        Ok(Hero {
            form: usual.form,
            points: self.points.unwrap_or(usual.points),
            stun: status(&self.stun, "stun")?,
            confusion: status(&self.confusion, "confusion")?,
            fast: status(&self.fast, "fast")?,
            gallop: self.gallop,
            burden: self.burden,
            boots: self.boots,
            invulnerable: self.invulnerable,
            moved: self.moved,
            running: self.running,
            spawn_one_in: self.spawn_one_in.unwrap_or(usual.spawn_one_in),
        })
    }
}

impl StatusSetup {
    fn build(&self) -> Result<Status, RuleError> {
        Status::new(self.timeout, self.flags.iter().copied())
    }
}

impl MonsterSetup {
    pub(super) fn add_to(
        &self,
        game: &mut Scheduler,
        table: &SpeciesTable,
    ) -> Result<(), SimError> {
        let form = form_of(self.species.as_deref(), self.speed, table)?;
        let mut monster = Monster::new(form).with_pace(self.pace).with_points(self.points);
        monster.innate = self.innate.unwrap_or(self.pace);
        game.add(MonsterId(self.id), monster).map_err(under("id"))
    }
}
