//! One processor and its memory, without a factory.

use sametick_core::{Budget, OverBudget, UnknownName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalogue::CATALOGUE;
use super::run::{Circuits, Command, Effect, Hardware, Host, Moment, ProcessorId, Reading, Site};
use super::{Code, Content, Gap, Processor, Program, Property};
use crate::{Rng, Tile};

/// Every tile at most this far from the processor, on both axes, is in a micro processor's reach.
const RADIUS: i32 = 7;
const PROCESSOR: Tile = Tile::new(RADIUS, RADIUS);
const SIDE: i32 = 2 * RADIUS + 1;

/// The block that a link stands for, by the stem of its name.
const DEVICES: [&str; 5] = ["memory-cell", "memory-bank", "message", "switch", "logic-display"];

/// One of the three processors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// 2 instructions a tick.
    Micro,
    /// 8 instructions a tick.
    #[default]
    Logic,
    /// 25 instructions a tick.
    Hyper,
}

/// How a [`Workbench`] is set up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The processor. A hyper processor never lacks cryofluid here.
    pub model: Model,
    /// The seed of `rand`, which the game chooses unpredictably.
    pub seed: i64,
    /// Links that come first in `getlink`'s order, whether or not the program names them.
    pub links: Vec<String>,
}

/// Why a [`Workbench`] cannot do what it was asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorkbenchError {
    /// The text is longer than [`Code::MOST_BYTES`].
    #[error("the program has {0} bytes, and a processor takes at most {most}", most = Code::MOST_BYTES)]
    TooLong(usize),
    /// A link's name says no block that a workbench has.
    #[error("cannot link `{0}`: a name is cell, bank, message, switch or display, and a number")]
    UnknownDevice(String),
    /// There are more links than there is room for.
    #[error("there are {0} links, and room for {most}", most = SIDE * SIDE - 1)]
    TooManyLinks(usize),
    /// No link of the right sort has this name.
    #[error(transparent)]
    UnknownLink(#[from] UnknownName),
    /// The numbers are not all finite, or do not all fit.
    #[error("`{name}` holds finite numbers at the addresses from 0 to {}", capacity - 1)]
    DoesNotFit {
        /// The link's name.
        name: String,
        /// How many numbers it holds.
        capacity: usize,
    },
}

/// A processor that runs a program at 60 ticks a second, with no factory around it.
///
/// It is linked to a memory cell, memory bank, message, switch or display for each name such as
/// `cell1`, `bank2`, `message1`, `switch1` or `display1` that the program uses and never stores
/// into. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Workbench {
    circuits: Circuits,
    devices: Devices,
    processor: ProcessorId,
    ticks: u64,
}

impl Workbench {
    /// A logic processor with this program.
    pub fn new(text: &str) -> Result<Self, WorkbenchError> {
        Self::with(text, &Setup::default())
    }

    /// A processor with this program, set up in another way.
    pub fn with(text: &str, setup: &Setup) -> Result<Self, WorkbenchError> {
        if text.len() > Code::MOST_BYTES {
            return Err(WorkbenchError::TooLong(text.len()));
        }
        let names = link_names(&Program::parse(text), &setup.links)?;
        let tiles = (0..SIDE * SIDE).map(|n| Tile::new(n % SIDE, n / SIDE));
        let tiles = tiles.filter(|&tile| tile != PROCESSOR);
        if names.len() > tiles.clone().count() {
            return Err(WorkbenchError::TooManyLinks(names.len()));
        }

        let mut circuits = Circuits::new(setup.seed);
        let mut devices = Devices { all: Vec::new(), rng: Rng::new(0) };
        let model = ["micro-processor", "logic-processor", "hyper-processor"][setup.model as usize];
        let processor = circuits.placed(devices.add(model, PROCESSOR)).expect("it is a processor");
        let mut code = Code::new(text);
        for ((block, _, name), tile) in names.into_iter().zip(tiles) {
            circuits.placed(devices.add(block, tile));
            code = code.linked(name, (tile.x - RADIUS) as i16, (tile.y - RADIUS) as i16);
        }
        circuits.configure(processor, &code, &devices);
        Ok(Self { circuits, devices, processor, ticks: 0 })
    }

    /// Runs this many ticks, or until the program comes to a `stop`, within the default budget.
    pub fn run(&mut self, ticks: u64) -> Result<(), OverBudget> {
        self.run_within(ticks, &mut Budget::default())
    }

    /// Runs this many ticks, or until the program comes to a `stop`, paying for each instruction.
    pub fn run_within(&mut self, ticks: u64, budget: &mut Budget) -> Result<(), OverBudget> {
        for _ in 0..ticks {
            if self.processor().is_stopped() {
                break;
            }
            self.ticks += 1;
            let enabled = self.devices.all[0].enabled;
            let now = Moment { clock: self.ticks as f64, delta: 1.0, work: 1.0, enabled };
            self.circuits.update(self.processor, now, &mut self.devices);
            budget.spend(1 + self.circuits.take_work())?;
        }
        Ok(())
    }

    /// From now on keeps a [`Profile`](super::Profile), which lists up to `most_listed` steps.
    pub fn watch(&mut self, most_listed: usize) {
        self.circuits.watch(self.processor, most_listed);
    }

    /// Puts numbers into a cell or bank, from this address on.
    pub fn write(
        &mut self,
        name: &str,
        first: usize,
        numbers: &[f64],
    ) -> Result<(), WorkbenchError> {
        let capacity = self.memory(name)?.len();
        let tile = self.tile("memory", name, |_| true)?;
        if self.circuits.write(tile, first, numbers) {
            return Ok(());
        }
        Err(WorkbenchError::DoesNotFit { name: name.to_owned(), capacity })
    }

    /// Turns a switch on or off. Each starts on.
    pub fn set_switch(&mut self, name: &str, enabled: bool) -> Result<(), WorkbenchError> {
        let is_switch =
            |tile| self.devices.site_at(tile).is_some_and(|s| s.block.name() == "switch");
        let tile = self.tile("switch", name, is_switch)?;
        for device in self.devices.all.iter_mut().filter(|device| device.site.origin == tile) {
            device.enabled = enabled;
        }
        Ok(())
    }

    /// The numbers in a cell or bank.
    pub fn memory(&self, name: &str) -> Result<&[f64], WorkbenchError> {
        let tile = self.tile("memory", name, |tile| self.circuits.memory(tile).is_some())?;
        Ok(self.circuits.memory(tile).unwrap_or_default())
    }

    /// The text of a message.
    pub fn message(&self, name: &str) -> Result<String, WorkbenchError> {
        let tile = self.tile("message", name, |tile| self.circuits.message(tile).is_some())?;
        Ok(self.circuits.message(tile).unwrap_or_default())
    }

    /// The processor: its program, variables and profile.
    pub fn processor(&self) -> Processor<'_> {
        self.circuits.processor(self.processor)
    }

    /// The ticks that have been run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The instructions that have been run, without those that ended a tick.
    pub fn instructions(&self) -> u64 {
        self.circuits.executed()
    }

    /// Where the run went beyond what is established about the game.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.circuits.gaps()
    }

    /// The tile of the link with this name, among those whose tiles are suitable.
    fn tile(
        &self,
        what: &'static str,
        name: &str,
        suits: impl Fn(Tile) -> bool,
    ) -> Result<Tile, UnknownName> {
        let links = || self.processor().links().filter(|link| suits(link.tile));
        let link = links().find(|link| link.name == name);
        let unknown = || UnknownName::new(what, name, links().map(|link| link.name));
        link.map(|link| link.tile).ok_or_else(unknown)
    }
}

/// The block, number and name of each link: those asked for, and then the program's own.
fn link_names(
    program: &Program,
    asked: &[String],
) -> Result<Vec<(&'static str, u32, String)>, WorkbenchError> {
    let stored_into = |id| program.instructions().iter().any(|each| each.results().contains(&id));
    let named =
        program.variables().filter_map(|(name, id)| device(name).filter(|_| !stored_into(id)));
    let mut named: Vec<_> = named.collect();
    named.sort_by_key(|&(block, number, _)| (DEVICES.iter().position(|&b| b == block), number));
    let mut links = Vec::new();
    for name in asked {
        links.push(device(name).ok_or_else(|| WorkbenchError::UnknownDevice(name.clone()))?);
    }
    links.extend(named);
    let mut seen = std::collections::BTreeSet::new();
    links.retain(|(.., name)| seen.insert(name.clone()));
    Ok(links)
}

fn device(name: &str) -> Option<(&'static str, u32, String)> {
    DEVICES.into_iter().find_map(|block| {
        let number = name.strip_prefix(Content::from_name(block)?.stem())?;
        Some((block, number.parse().ok()?, name.to_owned()))
    })
}

/// The workbench's buildings, the processor first. Each is on one tile, whatever its size.
#[derive(Clone, Debug)]
struct Devices {
    all: Vec<Device>,
    rng: Rng,
}

#[derive(Clone, Debug)]
struct Device {
    site: Site,
    enabled: bool,
}

impl Devices {
    fn add(&mut self, name: &str, origin: Tile) -> Site {
        let row =
            CATALOGUE.blocks.iter().find(|row| row.name == name).expect("it is a logic block");
        let hardware = match (row.instructions_per_tick.zip(row.range), row.memory_capacity) {
            (Some((instructions_per_tick, range)), _) => {
                Hardware::Processor { instructions_per_tick, range }
            }
            (_, Some(capacity)) => Hardware::Memory { capacity },
            _ if row.kind == "message" => Hardware::Message,
            _ if row.kind == "switch" => Hardware::None,
            _ => Hardware::Display { size: row.display_size },
        };
        let block = Content::from_name(name).expect("the language names every block");
        let site = Site { key: self.all.len() as u32, block, origin, size: row.size, hardware };
        self.all.push(Device { site, enabled: true });
        site
    }
}

impl Host for Devices {
    fn map_size(&self) -> (i32, i32) {
        (SIDE, SIDE)
    }

    fn site_at(&self, tile: Tile) -> Option<Site> {
        self.all.iter().map(|device| device.site).find(|site| site.origin == tile)
    }

    fn sense(&mut self, key: u32, property: Property) -> Reading {
        let Device { site, enabled } = self.all[key as usize];
        let updates = !matches!(site.hardware, Hardware::Memory { .. } | Hardware::Message);
        match property {
            Property::Enabled => enabled.into(),
            Property::Efficiency => (updates && enabled).into(),
            Property::Timescale => Reading::Number(1.0),
            Property::Rotation => Reading::Number(0.0),
            _ => Reading::Null,
        }
    }

    fn amount(&mut self, _: u32, _: Content) -> Reading {
        Reading::Null
    }

    fn control(&mut self, key: u32, command: Command) -> Effect {
        let Command::Enabled { enabled, .. } = command else { return Effect::Unchanged };
        let was = std::mem::replace(&mut self.all[key as usize].enabled, enabled);
        Effect::changed_if(was != enabled)
    }

    fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}
