//! `widelands.demand` (spec section 9).

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GAME, RngSetup, VERSION};
use crate::{Economy, Policy, Request, Round, Supply, WarehouseId, balance};

/// Looking an item up in one warehouse, twice.
const WAREHOUSE_WORK: u64 = 10;

/// An economy with no warehouse, target or request.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DemandSetup {
    /// Recorded, but not used: nothing here draws.
    #[serde(default)]
    pub rng: Option<RngSetup>,
    /// The name of the tribe's soldier type.
    pub soldier: String,
}

/// What is done to an economy, or asked of it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum DemandOp {
    /// Adds an empty warehouse with this `id`.
    AddWarehouse { id: WarehouseId },
    /// Removes the warehouse with this `id`.
    RemoveWarehouse { id: WarehouseId },
    /// Sets a warehouse's stock of an `item`.
    Stock { warehouse: WarehouseId, item: String, count: u32 },
    /// Sets the number of soldiers that a `warehouse` keeps for itself.
    Garrison { warehouse: WarehouseId, count: u32 },
    /// Sets a warehouse's `policy` for an `item`.
    Policy { warehouse: WarehouseId, item: String, policy: Policy },
    /// Sets the economy's target for an `item`.
    Target { item: String, count: u32 },
    /// Sets how many requests are `open`, and how many of those refuse an untrained soldier.
    Requests {
        item: String,
        open: u32,
        #[serde(default)]
        picky: u32,
    },
    /// Asks whether an `item` is needed, in the `district` of a warehouse or in the whole economy.
    Needs {
        item: String,
        #[serde(default)]
        district: Option<WarehouseId>,
    },
    /// One round of pairing at `time`, independent of all other state.
    Balance { time: u32, supplies: Vec<Supply>, requests: Vec<Request> },
}

/// The answer to a step, if it asked something.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DemandObservation {
    /// After `needs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed: Option<bool>,
    /// After `balance`.
    #[serde(flatten)]
    pub round: Option<Round>,
}

/// The sim `widelands.demand`: one [`Economy`].
#[derive(Clone, Debug)]
pub struct DemandSim(Economy<String>);

impl Sim for DemandSim {
    const INFO: SimInfo =
        SimInfo::new("widelands.demand", "What an economy needs, and which requests it serves")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Played, Evidence::Called])
            .example(include_str!("../../scenarios/demand.toml"));

    type Setup = DemandSetup;
    type Op = DemandOp;
    type Observation = DemandObservation;
    type State = Economy<String>;

    fn new(setup: DemandSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(Economy::new(setup.soldier)))
    }

    fn apply(
        &mut self,
        op: DemandOp,
        context: &mut Context<'_>,
    ) -> Result<DemandObservation, SimError> {
        use DemandOp as Op;
        let economy = &mut self.0;
        let mut out = DemandObservation::default();
        match op {
            Op::AddWarehouse { id } => economy.add_warehouse(id)?,
            Op::RemoveWarehouse { id } => economy.remove_warehouse(id)?,
            Op::Stock { warehouse, item, count } => economy.set_stock(warehouse, item, count)?,
            Op::Garrison { warehouse, count } => economy.set_garrison(warehouse, count)?,
            Op::Policy { warehouse, item, policy } => {
                economy.set_policy(warehouse, item, policy)?
            }
            Op::Target { item, count } => economy.set_target(item, count),
            Op::Requests { item, open, picky } => economy.set_requests(item, open, picky),
            Op::Needs { item, district } => {
                context.spend(WAREHOUSE_WORK * economy.warehouse_count() as u64)?;
                out.needed = Some(economy.needs(&item, district)?);
            }
            Op::Balance { time, supplies, requests } => {
                context.spend(100 * (supplies.len() + requests.len()) as u64)?;
                out.round = Some(balance(time, &supplies, &requests)?);
            }
        }
        Ok(out)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<Value> {
        None
    }

    fn save(&self) -> Economy<String> {
        self.0.clone()
    }

    /// Every economy that can be written down can be reached.
    fn restore(economy: Economy<String>, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(economy))
    }
}
