//! The sim `mindustry.factory`, as traces and scenarios drive it (spec section 9).

mod configuration;
mod input;
mod logic;
mod observation;
mod power;

pub use configuration::{AnyConfiguration, Configuration};
pub use input::{AnyBuilding, FactoryOp, FactorySetup, NewBuilding};
pub use observation::FactoryObservation;
use sametick_core::snapshot::{OlderState, SnapshotError};
use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};

use crate::files::Schematic;
use crate::{LongConfig, Placement, RecordRevision, RuleError, Tile, World};
use input::{bytes_of_hex, one_or_all};
use observation::Pasted;

/// The work of placing a building, beyond that of the notifications.
const PLACEMENT_WORK: u64 = 50;

/// A [`World`] behind the [`Sim`] trait.
#[derive(Clone, Debug)]
pub struct FactorySim {
    world: World,
}

impl FactorySim {
    /// The world as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    fn place(
        &mut self,
        what: Placement,
        long: Option<&LongConfig>,
        context: &mut Context<'_>,
    ) -> Result<(), SimError> {
        self.world.place_long(what, long)?;
        warn_of_gap(&self.world, what.at, context);
        Ok(context.spend(PLACEMENT_WORK + self.world.collect_edit_work())?)
    }

    fn paste(
        &mut self,
        base64: &str,
        corner: Tile,
        context: &mut Context<'_>,
    ) -> Result<Pasted, SimError> {
        // Text inflates at most a thousandfold, at about a nanosecond a byte.
        let inflated = base64.len().saturating_mul(1000).min(Schematic::MOST_INFLATED_BYTES);
        context.spend(inflated as u64 / 10)?;
        let schematic = Schematic::from_base64(base64, self.world.rules())
            .map_err(|error| SimError::invalid(error).within("base64"))?
            .read_with(self.world.table());
        self.world.paste_with(&schematic, corner, |world, _, outcome| -> Result<(), SimError> {
            outcome?;
            Ok(context.spend(PLACEMENT_WORK + world.collect_edit_work())?)
        })?;
        for building in schematic.buildings() {
            warn_of_gap(&self.world, building.at.offset(corner.x, corner.y), context);
        }
        for warning in schematic.left_out_warnings(corner) {
            context.warn(warning);
        }
        Ok(Pasted::of(&schematic))
    }

    /// Performs an operation, and returns the observations that belong to it alone.
    fn perform(
        &mut self,
        op: FactoryOp,
        context: &mut Context<'_>,
    ) -> Result<FactoryObservation, SimError> {
        let world = &mut self.world;
        let mut out = FactoryObservation::default();
        match op {
            FactoryOp::Advance { ticks } => (world.advance_within(ticks, context.budget()))
                .map_err(|error| SimError::from(error).within("ticks"))?,
            FactoryOp::SetDelta { delta } => world.set_delta(delta)?,
            FactoryOp::Place(building) => self.place(building.into(), None, context)?,
            FactoryOp::PlaceLong(building) => {
                self.place(building.placement(), building.long(), context)?
            }
            FactoryOp::ConfigureLong { x, y, config } => match config {
                AnyConfiguration::Short(config) => world.configure((x, y), config)?,
                AnyConfiguration::Long(config) => world.configure_long((x, y), &config)?,
            },
            FactoryOp::PlaceSchematic { base64, x, y } => {
                out.schematic = Some(self.paste(&base64, Tile::new(x, y), context)?);
            }
            FactoryOp::Supply { x, y, power } => world.supply((x, y), power)?,
            FactoryOp::Stock { x, y, item, amount } => world.stock((x, y), item, amount)?,
            FactoryOp::SetCharge { x, y, charge } => world.set_charge((x, y), charge)?,
            FactoryOp::Remove { x, y } => world.remove((x, y))?,
            FactoryOp::Rotate { x, y, by: by @ (1 | -1) } => world.rotate((x, y), by)?,
            FactoryOp::Rotate { by, .. } => {
                return Err(SimError::invalid(format!("expected 1 or -1, found {by}")).within("by"));
            }
            FactoryOp::Configure { x, y, config } => world.configure((x, y), config.0)?,
            FactoryOp::SetEnabled { x, y, enabled } => world.set_enabled((x, y), enabled)?,
            FactoryOp::SetPower { power, x, y } => world.set_power(one_or_all(x, y)?, power)?,
            FactoryOp::Boost { scale, duration, x, y } => {
                world.boost(one_or_all(x, y)?, scale, duration)?;
            }
            FactoryOp::SetNeighbours { x, y, order } => world.set_neighbours((x, y), &order)?,
            FactoryOp::Insert { x, y, item, amount } => {
                out.accepted = Some(world.insert((x, y), item, amount)?);
            }
            FactoryOp::Take { x, y, item, amount } => {
                out.taken = Some(world.take((x, y), item, amount)?)
            }
            FactoryOp::ReloadBelt { x, y } => {
                let record = world.reload_belt((x, y))?;
                out.record = Some(record.iter().map(|byte| format!("{byte:02x}")).collect());
            }
            FactoryOp::LoadBelt { x, y, revision, record } => {
                let revision = match revision {
                    0 => RecordRevision::V7,
                    1 => RecordRevision::V8,
                    other => {
                        let cause = format!("expected 0 or 1, found {other}");
                        return Err(SimError::invalid(cause).within("revision"));
                    }
                };
                world.load_belt((x, y), revision, &bytes_of_hex(&record)?)?;
            }
        }
        context.spend(self.world.collect_edit_work())?;
        Ok(out)
    }
}

fn warn_of_gap(world: &World, at: Tile, context: &mut Context<'_>) {
    if let Some(gap) = world.gap_at(at) {
        context.warn(gap);
    }
}

impl From<World> for FactorySim {
    fn from(world: World) -> Self {
        Self { world }
    }
}

impl From<RuleError> for SimError {
    fn from(error: RuleError) -> Self {
        Self::invalid(error)
    }
}

impl Sim for FactorySim {
    const INFO: SimInfo = SimInfo::new("mindustry.factory", "Conveyors, crafters and liquids")
        .original("Mindustry", "v7 and v8 source builds")
        .evidence(&[Evidence::Played, Evidence::Staged])
        .example(include_str!("../../scenarios/factory.toml"));

    const STATE_VERSION: u32 = 2;

    type Setup = FactorySetup;
    type Op = FactoryOp;
    type Observation = FactoryObservation;
    type State = World;

    fn new(setup: FactorySetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        let (settings, buildings) = setup.into_parts(context.engine());
        let mut factory = Self::from(World::new(settings)?);
        for (index, building) in buildings.into_iter().enumerate() {
            (factory.place(building.placement(), building.long(), context))
                .map_err(|error| error.within(index).within("buildings"))?;
        }
        logic::warn_of_news(&mut factory.world, context);
        Ok(factory)
    }

    fn apply(
        &mut self,
        op: FactoryOp,
        context: &mut Context<'_>,
    ) -> Result<FactoryObservation, SimError> {
        logic::warn_of_operation(&op, &self.world, context);
        let mut out = self.perform(op, context)?;
        logic::warn_of_news(&mut self.world, context);
        out.observe(&self.world, context)?;
        Ok(out)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.world.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Some(Value::object([("seed", (seed as i64).into())]))
    }

    fn save(&self) -> World {
        self.world.clone()
    }

    fn upgrade(older: OlderState<'_>) -> Result<World, SnapshotError> {
        match older.version() {
            // A world reads each of its versions, since programs also store worlds themselves.
            1 => older.decode(),
            _ => Err(older.unsupported()),
        }
    }

    fn restore(mut world: World, context: &mut Context<'_>) -> Result<Self, SimError> {
        world.set_engine(context.engine());
        Ok(world.into())
    }
}
