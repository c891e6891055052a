//! `nethack.turns` (spec 4).

pub(super) mod observation;
pub(super) mod op;
pub(super) mod setup;

use std::sync::Arc;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use serde::{Deserialize, Serialize};

use self::observation::{Timeouts, TurnsObservation};
use self::op::{Op, TurnsOp};
use self::setup::{TurnsSetup, form_of};
use super::{GAME, VERSION, under};
use crate::files::{SpeciesTable, TableFile};
use crate::{Aim, Event, Monster, MonsterId, Scheduler};

/// The work of entering one monster in the list, or in an observation.
const MONSTER_WORK: u64 = 10;

/// The sim `nethack.turns`, over a [`Scheduler`].
#[derive(Clone, Debug)]
pub struct TurnsSim {
    game: Scheduler,
    variant: Variant,
}

/// What a snapshot of `nethack.turns` holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TurnsState {
    game: Scheduler,
    species_table: Option<TableFile>,
}

/// A table that replaces the game's, as it was given and as it is searched.
type Variant = Option<Arc<(TableFile, SpeciesTable)>>;

fn variant_of(file: Option<TableFile>) -> Result<Variant, SimError> {
    let Some(file) = file else { return Ok(None) };
    let table = SpeciesTable::from_file(&file).map_err(SimError::invalid);
    Ok(Some(Arc::new((file, table.map_err(under("species_table"))?))))
}

fn table_of(variant: &Variant) -> &SpeciesTable {
    variant.as_deref().map_or_else(|| SpeciesTable::stock(), |(_, table)| table)
}

impl TurnsSim {
    /// The state behind the sim.
    pub fn scheduler(&self) -> &Scheduler {
        &self.game
    }

    fn monster(&mut self, id: u32) -> Result<&mut Monster, SimError> {
        self.game.monster_mut(MonsterId(id)).map_err(under("id"))
    }

    /// Pays for one walk over the list.
    fn pay_for_scan(&self, context: &mut Context<'_>) -> Result<(), SimError> {
        Ok(context.spend(self.game.monsters().len() as u64 / 8)?)
    }

    fn next(&mut self, out: &mut TurnsObservation, context: &mut Context<'_>) -> Step {
        let event = self.game.next_event();
        let name = match event {
            Event::Hero => {
                out.turn = Some(self.game.turn());
                out.points = Some(self.game.hero().points);
                "hero"
            }
            Event::Monster(MonsterId(id)) => {
                out.id = Some(id);
                out.points = Some(self.monster(id)?.points);
                "monster"
            }
            Event::TurnEnding => "turn_ending",
            Event::Spawn => {
                self.show_monsters(out, context)?;
                "spawn"
            }
            Event::Turn(countdown) => {
                self.show_turn(out, context)?;
                out.expired = Some(countdown.expired().collect());
                out.recovered = Some(countdown.recovered().collect());
                "turn"
            }
        };
        out.event = Some(name);
        self.pay_for_scan(context)
    }

    fn run(&mut self, turns: u64, out: &mut TurnsObservation, context: &mut Context<'_>) -> Step {
        let tally = self.game.run(turns, context.budget()).map_err(under("turns"))?;
        out.hero_actions = Some(tally.hero_actions);
        out.spawns = Some(tally.spawns);
        out.monster_actions = context.wants("monster_actions").then(|| {
            tally.monster_actions.into_iter().map(|(id, actions)| (id.0, actions)).collect()
        });
        self.show_turn(out, context)
    }

    fn show_turn(&self, out: &mut TurnsObservation, context: &mut Context<'_>) -> Step {
        out.turn = Some(self.game.turn());
        out.points = Some(self.game.hero().points);
        out.timeouts = Some(Timeouts::of(self.game.hero()));
        self.show_monsters(out, context)
    }

    fn show_monsters(&self, out: &mut TurnsObservation, context: &mut Context<'_>) -> Step {
        let monsters = self.game.monsters();
        context.spend(MONSTER_WORK * monsters.len() as u64)?;
        out.monsters = (context.wants("monsters"))
            .then(|| monsters.map(|(id, monster)| (id.0, monster.points)).collect());
        Ok(())
    }

    fn perform(&mut self, op: Op, out: &mut TurnsObservation, context: &mut Context<'_>) -> Step {
        let game = &mut self.game;
        match op {
            Op::Next {} => self.next(out, context)?,
            Op::Run { turns } => self.run(turns, out, context)?,
            Op::Cancel {} => game.cancel()?,
            Op::Interrupt {} => {
                self.pay_for_scan(context)?;
                self.game.interrupt()?;
            }
            Op::Add(monster) => monster.add_to(game, table_of(&self.variant))?,
            Op::Clone { id, of } => {
                out.points = Some(game.monster(MonsterId(of)).map_err(under("of"))?.points);
                game.add_clone(MonsterId(id), MonsterId(of)).map_err(under("id"))?;
            }
            Op::Kill { id } => game.kill(MonsterId(id)).map_err(under("id"))?,
            Op::Leave { id } => {
                self.pay_for_scan(context)?;
                self.game.leave(MonsterId(id)).map_err(under("id"))?;
            }
            Op::Return { id } => {
                game.bring_back(MonsterId(id)).map_err(under("id"))?;
                out.points = Some(self.monster(id)?.points);
            }
            Op::Park { id, parked } => self.monster(id)?.parked = parked,
            Op::Spend { id } => {
                let monster = self.monster(id)?;
                monster.spend();
                out.points = Some(monster.points);
            }
            Op::Drain { id } => self.monster(id)?.drain(),
            Op::SetForm { id, species, speed } => {
                let form = form_of(species.as_deref(), speed, table_of(&self.variant))?;
                if let Some(id) = id {
                    let monster = self.monster(id)?;
                    monster.set_form(form);
                    out.points = Some(monster.points);
                } else {
                    game.hero_mut().set_form(form);
                    out.points = Some(game.hero().points);
                }
            }
            Op::Adjust { id, change, boots } => {
                let monster = self.monster(id)?;
                monster.adjust(change, boots);
                out.show_paces(monster);
            }
            Op::Set(conditions) => conditions.apply_to(game.hero_mut()),
            Op::Mount { id } => game.mount(MonsterId(id)).map_err(under("id"))?,
            Op::Dismount {} => game.dismount(),
            Op::Kick {} => {
                game.kick();
                out.gallop = Some(game.hero().gallop);
            }
            Op::SetFlags { status, flags } => game.hero_mut().status_mut(status).set_flags(flags),
            Op::SetTimeout { status, turns } => {
                let status = game.hero_mut().status_mut(status);
                status.set_timeout(turns);
                out.show_status(*status);
            }
            Op::AddTimeout { status, turns } => {
                let status = game.hero_mut().status_mut(status);
                status.add_timeout(turns);
                out.show_status(*status);
            }
            Op::Quaff { potion, buc } => {
                game.quaff(potion, buc);
                out.show_status(*game.hero_mut().status_mut(potion.status()));
            }
            Op::Walk { dir, blocked } => {
                let went = game.walk(dir, |direction| blocked.contains(&direction));
                out.gave_up = Some(went.is_none());
                out.dir = went.map(|direction| Aim::Toward(direction).into());
            }
            Op::Aim { dir } => out.dir = Some(game.aim(dir.into()).into()),
        }
        Ok(())
    }
}

type Step = Result<(), SimError>;

impl Sim for TurnsSim {
    const INFO: SimInfo =
        SimInfo::new("nethack.turns", "Who acts next, timeouts, and where a confused hero goes")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Played, Evidence::Staged])
            .example(include_str!("../../../scenarios/turns.toml"));

    type Setup = TurnsSetup;
    type Op = TurnsOp;
    type Observation = TurnsObservation;
    type State = TurnsState;

    fn new(mut setup: TurnsSetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        context.spend(MONSTER_WORK * setup.monsters.len() as u64)?;
        let variant = variant_of(setup.species_table.take())?;
        Ok(Self { game: setup.build(table_of(&variant))?, variant })
    }

    fn apply(
        &mut self,
        op: TurnsOp,
        context: &mut Context<'_>,
    ) -> Result<TurnsObservation, SimError> {
        let mut out = TurnsObservation::default();
        self.perform(op.0, &mut out, context)?;
        Ok(out)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.game.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        super::rng_setup(seed)
    }

    fn save(&self) -> TurnsState {
        let species_table = self.variant.as_deref().map(|(file, _)| file.clone());
        TurnsState { game: self.game.clone(), species_table }
    }

    /// Deserialising has checked each range and rebuilt the list's index.
    fn restore(state: TurnsState, context: &mut Context<'_>) -> Result<Self, SimError> {
        context.spend(MONSTER_WORK * state.game.remembered() as u64)?;
        Ok(Self { game: state.game, variant: variant_of(state.species_table)? })
    }
}
