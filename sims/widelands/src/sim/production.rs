//! `widelands.production` (spec section 8).

use sametick_core::{
    Budget, Context, Evidence, Generator, Sim, SimError, SimInfo, UnknownName, Value,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::setup::{input_id, worker_type_id};
use super::{EventRecord, GAME, ProductionObservation, ProductionSetup, SiteView, VERSION};
use crate::{Shore, Site, Vessel};

/// Naming and reporting one event takes about a microsecond.
const EVENT_WORK: u64 = 100;

/// What is done to a site. Times are in milliseconds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum ProductionOp {
    /// Fires what is due before `ms` from now or, if `inclusive`, at that time too.
    Advance {
        ms: u32,
        #[serde(default)]
        inclusive: bool,
    },
    /// While `on`, queues below their limit are filled at once.
    KeepFull { on: bool },
    /// While `on`, wares leave the flag at once.
    ClearFlag { on: bool },
    /// One `item` arrives at the interval `every`; 0 ends it.
    Supply { item: String, every: u32 },
    /// The first ware leaves the flag at the interval `every`; 0 ends it.
    Pickup { every: u32 },
    /// Adds one `item` to its queue.
    Deliver { item: String },
    /// Sets the content of the queue of `item`.
    SetInput { item: String, count: u32 },
    /// Sets the limit of the queue of `item`.
    SetLimit { item: String, count: u32 },
    /// Sets what the economy answers for `item`.
    Demand { item: String, needed: bool },
    /// The player's stop switch.
    Stop { on: bool },
    /// The player's switch for infinite production.
    Infinite { on: bool },
    /// A worker answers the request of the slot `for`.
    WorkerArrives {
        #[serde(rename = "type")]
        kind: String,
        #[serde(default)]
        experience: u32,
        #[serde(rename = "for")]
        slot: usize,
    },
    /// Sends off the worker in `slot`, counted from 0.
    Evict { slot: usize },
    /// The worker who was away is back, perhaps `carrying` a ware; not `ok` if he failed.
    WorkerBack {
        ok: bool,
        #[serde(default)]
        carrying: Option<String>,
    },
    /// Someone else puts a `ware` on the flag.
    FlagPut { ware: String },
    /// Someone else takes the ware with the index `at` from the flag.
    FlagTake { at: usize },
    /// The economy routes the flag's ware with the index `at` into the site.
    Fetch { at: usize },
    /// Sets the `amount` of one `node` of the ground.
    SetGround { node: usize, amount: u8 },
    /// Starts a `program` on top of the stack.
    Force { program: String },
    /// Sets whether a fleet in reach lacks a vessel of this `kind`, and whether the shore has room.
    Fleet { kind: Vessel, needed: bool, room: bool },
    /// Sets the wares that each unfinished hull lacks, the free `spots`, and whether a ship is
    /// `wanted`.
    Shore { hulls: Vec<Option<Vec<String>>>, spots: u32, wanted: bool },
    /// Asks whether the line `action` would load.
    Check { action: String },
}

/// The sim `widelands.production`: one [`Site`].
#[derive(Clone, Debug)]
pub struct ProductionSim(Site);

impl ProductionSim {
    /// The site.
    pub fn site(&self) -> &Site {
        &self.0
    }

    /// Returns the answer to `check`.
    fn perform(&mut self, op: ProductionOp, budget: &mut Budget) -> Result<Option<bool>, SimError> {
        use ProductionOp as Op;
        let site = &mut self.0;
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
                let ids =
                    |wares: Vec<String>| wares.iter().filter_map(|w| kind.item_id(w)).collect();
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
        context.spend(self.0.size())?;
        let wants_events = context.wants("events");
        self.0.record_events(wants_events);
        let valid = self.perform(op, context.budget())?;
        let events: Vec<_> = self.0.drain_events().collect();
        context.spend(EVENT_WORK * events.len() as u64)?;
        let events = events.into_iter().map(|event| EventRecord::of(&self.0, event));
        let events = wants_events.then(|| events.collect());
        Ok(ProductionObservation { site: SiteView::of(&self.0), events, valid })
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
