//! Mindustry's world, with no JSON on the way.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sametick_core::{Budget, Context, Options, Sim, SimError, Value, Wanted, snapshot};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::sim::{AnyConfiguration, FactoryOp, FactorySim};
use sametick_mindustry::{self as rules, Direction, Placement, RuleError};

use crate::errors::{invalid, of_sim};
use crate::patience::{QUICK_WORK, wait_for, with_live_threads};
use crate::value::{from_python, to_python};

/// The work between two looks for Ctrl-C: about 50 milliseconds under the plain engine.
const WORK_BETWEEN_LOOKS: u64 = 5_000_000;

/// One team's buildings on a grid, with y rising northwards.
///
/// Further keywords are those of `mindustry.factory`'s setup, such as `power="networks"`. Any
/// tile of a building names it. `copy.copy` and `pickle` both give a world that goes on exactly
/// as this would.
#[pyclass(module = "sametick.mindustry")]
pub(crate) struct World(rules::World);

fn configuration(config: Option<&Bound<'_, PyAny>>) -> PyResult<AnyConfiguration> {
    let Some(config) = config else { return Ok(AnyConfiguration::default()) };
    from_python(config)?.to().map_err(of_sim)
}

impl World {
    /// Performs an operation on a copy, since it can fail halfway.
    fn perform(
        &mut self,
        py: Python<'_>,
        op: FactoryOp,
        observe: Vec<String>,
    ) -> PyResult<(Value, Vec<String>)> {
        let mut sim = FactorySim::from(self.0.clone());
        let work = move |mut budget: Budget| {
            let keys: Vec<&str> = observe.iter().map(String::as_str).collect();
            let mut context = Context::new(&mut budget, sim.world().engine(), Wanted::Keys(&keys));
            let out = Value::of(&sim.apply(op, &mut context)?)?;
            Ok::<_, SimError>((sim.save(), out, context.into_warnings()))
        };
        let (changed, out, warnings) = wait_for(py, u64::MAX, work)?.map_err(of_sim)?;
        self.0 = changed;
        Ok((out, warnings))
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (width, height, *, rules = "v8", seed = 1, **setup))]
    fn new(
        width: i64,
        height: i64,
        rules: &str,
        seed: i64,
        setup: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let mut keys = BTreeMap::from([
            ("width".to_owned(), width.into()),
            ("height".to_owned(), height.into()),
            ("rules".to_owned(), rules.into()),
            ("rng".to_owned(), Value::object([("seed", seed.into())])),
            ("delta".to_owned(), Value::Float(1.0)),
        ]);
        if let Some(setup) = setup {
            keys.extend(from_python(setup)?.entries().iter().cloned());
        }
        let setup = Value::Object(keys.into_iter().collect()).to().map_err(of_sim)?;
        let mut budget = Budget::default();
        let context = &mut Context::new(&mut budget, Options::default().engine, Wanted::All);
        Ok(Self(FactorySim::new(setup, context).map_err(of_sim)?.save()))
    }

    /// A world from the bytes of a snapshot of `mindustry.factory`.
    #[staticmethod]
    fn resume(py: Python<'_>, snapshot: &[u8]) -> PyResult<Self> {
        let sim = py.detach(|| snapshot::restore::<FactorySim>(snapshot, Options::default()));
        Ok(Self(sim.map_err(invalid)?.save()))
    }

    /// Builds on free tiles. `rot` is 0 for east, 1 north, 2 west and 3 south, and `config` is
    /// spelt as in a trace: `"coal"` for a sorter, `(3, 0)` for a bridge.
    #[pyo3(signature = (block, x, y, rot = 0, config = None))]
    fn place(
        &mut self,
        block: &str,
        x: i32,
        y: i32,
        rot: i32,
        config: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let block = block.parse().map_err(invalid)?;
        let placement = Placement::new(block, (x, y)).facing(Direction::East.turned(rot));
        let placed = match configuration(config)? {
            AnyConfiguration::Short(config) => self.0.place(placement.configured(config)),
            AnyConfiguration::Long(config) => self.0.place_long(placement, Some(&config)),
        };
        placed.map_err(invalid)
    }

    /// Pastes the game's clipboard text with its south-west corner at `x`, `y`, and returns
    /// warnings of what was left out.
    #[pyo3(signature = (text, x = 0, y = 0))]
    fn paste(&mut self, py: Python<'_>, text: &str, x: i32, y: i32) -> PyResult<Vec<String>> {
        let op = FactoryOp::PlaceSchematic { base64: text.trim().to_owned(), x, y };
        Ok(self.perform(py, op, Vec::new())?.1)
    }

    /// Removes a building, with all that it holds.
    fn remove(&mut self, x: i32, y: i32) -> PyResult<()> {
        self.0.remove((x, y)).map_err(invalid)
    }

    /// Turns a building anticlockwise. Its contents stay.
    #[pyo3(signature = (x, y, quarters = 1))]
    fn rotate(&mut self, x: i32, y: i32, quarters: i32) -> PyResult<()> {
        self.0.rotate((x, y), quarters).map_err(invalid)
    }

    /// Changes a building's configuration.
    #[pyo3(signature = (x, y, config))]
    fn configure(&mut self, x: i32, y: i32, config: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let configured = match configuration(config)? {
            AnyConfiguration::Short(config) => self.0.configure((x, y), config),
            AnyConfiguration::Long(config) => self.0.configure_long((x, y), &config),
        };
        configured.map_err(invalid)
    }

    /// Runs this many ticks, 60 to a second. Ctrl-C stops it between two of them.
    fn advance(&mut self, py: Python<'_>, ticks: u64) -> PyResult<()> {
        let world = &mut self.0;
        if world.work_of(ticks) <= QUICK_WORK {
            world.advance(ticks);
            return Ok(());
        }
        let stride = (WORK_BETWEEN_LOOKS / world.work_of(1).max(1)).max(1);
        let mut left = ticks;
        while left > 0 {
            let now = left.min(stride);
            py.detach(|| with_live_threads(|| world.advance(now)))?;
            left -= now;
            py.check_signals()?;
        }
        Ok(())
    }

    /// Performs any operation of `mindustry.factory`, and returns `out` with the keys in `observe`
    /// and any `warnings`. It copies the world, so the other methods are faster.
    #[pyo3(signature = (op, *, observe = Vec::new()))]
    fn apply<'py>(
        &mut self,
        op: &Bound<'py, PyAny>,
        observe: Vec<String>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = op.py();
        let (out, warnings) = self.perform(py, from_python(op)?.to().map_err(of_sim)?, observe)?;
        let out = to_python(py, &out)?;
        if !warnings.is_empty() {
            out.set_item("warnings", warnings)?;
        }
        Ok(out)
    }

    /// The clock, in ticks.
    #[getter]
    fn time(&self) -> f32 {
        self.0.time()
    }

    /// The block that covers a tile.
    fn block_at(&self, x: i32, y: i32) -> Option<&'static str> {
        self.0.building((x, y)).map(|building| building.block().name())
    }

    /// The items and liquids in a building, with those that are on their way through it.
    fn contents(&self, x: i32, y: i32) -> PyResult<BTreeMap<&'static str, f64>> {
        let building = self.0.building((x, y));
        let building = building.ok_or_else(|| invalid(RuleError::NoBuilding((x, y).into())))?;
        let items = building.items().map(|(item, count)| (item.name(), count.into()));
        let liquids = building.liquids().map(|(liquid, amount)| (liquid.name(), amount.into()));
        let mut contents: BTreeMap<_, _> = items.chain(liquids).collect();
        for (item, _) in building.queues().into_iter().flatten() {
            *contents.entry(item.name()).or_default() += 1.0;
        }
        Ok(contents)
    }

    /// What all standing voids have counted, by item and liquid.
    fn delivered(&self) -> BTreeMap<&'static str, f64> {
        let mut totals = BTreeMap::new();
        for void in self.0.voids() {
            let items = void.delivered_items().map(|(item, count)| (item.name(), count as f64));
            let liquids = void.delivered_liquids().map(|(liquid, sum)| (liquid.name(), sum));
            for (name, amount) in items.chain(liquids) {
                *totals.entry(name).or_default() += amount;
            }
        }
        totals
    }

    /// The buildings as a schematic's text, to paste into the game or give to `throughput`.
    #[pyo3(signature = (name = ""))]
    fn to_text(&self, name: &str) -> PyResult<String> {
        Ok(Schematic::from_world(&self.0, name).map_err(invalid)?.to_base64())
    }

    /// The whole state, which `Sim.resume` and `sametick run --resume` open too.
    fn snapshot(&self) -> PyResult<Vec<u8>> {
        snapshot::save(&FactorySim::from(self.0.clone())).map_err(invalid)
    }

    /// An independent copy.
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("resume")?, (self.snapshot()?,)))
    }

    fn __repr__(&self) -> String {
        let (width, height) = self.0.size();
        format!("<World of {width} by {height} with {} buildings>", self.0.building_count())
    }
}
