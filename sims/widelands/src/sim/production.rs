//! `widelands.production` (spec section 8).

use sametick_core::{
    Budget, Context, Evidence, Generator, Sim, SimError, SimInfo, UnknownName, Value,
};

use super::setup::{input_id, worker_type_id};
use super::{
    EventRecord, GAME, ProductionObservation, ProductionOp, ProductionSetup, SiteView, VERSION,
};
use crate::{Shore, Site};

/// Naming and reporting one event takes about a microsecond.
const EVENT_WORK: u64 = 100;

/// The sim `widelands.production`: one [`Site`].
#[derive(Clone, Debug)]
pub struct ProductionSim(Site);

impl ProductionSim {
    /// The site.
    pub fn site(&self) -> &Site {
        &self.0
    }
}

/// Pays for looking at the site, and starts keeping events if they are wanted.
pub(super) fn prepare(site: &mut Site, context: &mut Context<'_>) -> Result<(), SimError> {
    context.spend(site.size())?;
    site.record_events(context.wants("events"));
    Ok(())
}

pub(super) fn observe(
    site: &mut Site,
    valid: Option<bool>,
    context: &mut Context<'_>,
) -> Result<ProductionObservation, SimError> {
    let events: Vec<_> = site.drain_events().collect();
    context.spend(EVENT_WORK * events.len() as u64)?;
    let events = events.into_iter().map(|event| EventRecord::of(site, event));
    let events = context.wants("events").then(|| events.collect());
    Ok(ProductionObservation { site: SiteView::of(site), events, valid })
}

/// Returns the answer to `check`.
pub(super) fn perform(
    site: &mut Site,
    op: ProductionOp,
    budget: &mut Budget,
) -> Result<Option<bool>, SimError> {
    use ProductionOp as Op;
    let kind = site.kind().clone();
    let input = |name: String| input_id(&kind, &name);
    match op {
        Op::Advance { ms, inclusive: false } => site.advance(ms, budget)?,
        Op::Advance { ms, inclusive: true } => site.advance_through(ms, budget)?,
        Op::KeepFull { on } => site.keep_full(on),
        Op::ClearFlag { on } => site.keep_flag_clear(on),
        Op::Supply { item, every } => site.schedule_supply(input(item)?, every)?,
        Op::Pickup { every } => site.schedule_pickup(every),
        Op::Deliver { item } => site.deliver(input(item)?)?,
        Op::SetInput { item, count } => site.set_input(input(item)?, count)?,
        Op::SetLimit { item, count } => site.set_limit(input(item)?, count)?,
        Op::Demand { item, needed } => {
            site.item(&item).map(|item| site.set_demand(item, needed))?;
        }
        Op::Stop { on } => site.set_stopped(on),
        Op::Infinite { on } => site.set_infinite(on),
        Op::WorkerArrives { kind: name, experience, slot } => {
            site.worker_arrives(worker_type_id(&kind, &name)?, experience, slot)?;
        }
        Op::Evict { slot } => site.evict(slot)?,
        Op::WorkerBack { ok, carrying } => {
            let ware = carrying.map(|ware| site.item(&ware)).transpose()?;
            site.worker_back(ok, ware)?;
        }
        Op::FlagPut { ware } => site.item(&ware).and_then(|ware| site.put_on_flag(ware))?,
        Op::FlagTake { at } => _ = site.take_from_flag(at)?,
        Op::Fetch { at } => site.fetch(at)?,
        Op::SetGround { node, amount } => site.set_ground(node, amount)?,
        Op::Force { program } => {
            let names = kind.definition().programs.keys().map(String::as_str);
            let id = kind.program_id(&program);
            site.force(id.ok_or_else(|| UnknownName::new("program", &program, names))?)?;
        }
        Op::Fleet { kind, needed, room } => site.set_fleet(kind, needed, room),
        Op::Shore { hulls, spots, wanted } => {
            // A ware that the definition does not name is never in stock.
            let ids = |wares: Vec<String>| wares.iter().filter_map(|w| kind.item_id(w)).collect();
            let hulls = hulls.into_iter().map(|wares| wares.map(ids)).collect();
            site.set_shore(Shore { hulls, spots, wanted })?;
        }
        Op::Check { action } => {
            // A misspelt call is compared with every program's name.
            budget.spend(100 * kind.definition().programs.len() as u64)?;
            return Ok(Some(kind.check(&action).is_ok()));
        }
    }
    Ok(None)
}

impl Sim for ProductionSim {
    const INFO: SimInfo =
        SimInfo::new("widelands.production", "One production site, its workers and its flag")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Played, Evidence::Staged, Evidence::Called])
            .example(include_str!("../../scenarios/production.toml"));

    type Setup = ProductionSetup;
    type Op = ProductionOp;
    type Observation = ProductionObservation;
    type State = Site;

    fn new(setup: ProductionSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        setup.build().map(Self)
    }

    fn apply(
        &mut self,
        op: ProductionOp,
        context: &mut Context<'_>,
    ) -> Result<ProductionObservation, SimError> {
        prepare(&mut self.0, context)?;
        let valid = perform(&mut self.0, op, context.budget())?;
        observe(&mut self.0, valid, context)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.0.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Some(Value::object([("seed", Value::Integer((seed as u32).into()))]))
    }

    fn save(&self) -> Site {
        self.0.clone()
    }

    /// Reading a [`Site`] has checked it.
    fn restore(site: Site, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(site))
    }
}
