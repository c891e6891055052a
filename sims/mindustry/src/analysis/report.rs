//! What a measurement finds. It serialises as the command's JSON.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{
    Bill, Controller, Drain, Explosion, Heat, HeatFlow, OutsideHeat, PowerBalance, Search, Thing,
    UnitFlow, Verdict, WallChoice, Warning,
};
use crate::{Block, Direction, Ground, Item, Kind, Rules, Tile, Unit};

/// What a schematic took in and gave out in one run.
///
/// *Settled* figures are those of the second half of the run. Tiles are the world's.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Throughput {
    /// The schematic's name.
    pub name: String,
    /// What it makes against what it could, and why not more.
    pub verdict: Verdict,
    /// Its size and cost.
    pub bill: Bill,
    /// How the feeding was found, if it was searched for.
    pub search: Option<Search>,
    /// The rules that ran.
    pub rules: Rules,
    /// The frames that ran: those of the plan, or those up to an explosion.
    pub ticks: u64,
    /// Frames a second.
    pub fps: f64,
    /// The length of the run in the game's seconds.
    pub seconds: f64,
    /// The tick after which figures count as settled.
    pub settled_after_tick: u64,
    /// The explosion that ended the run.
    pub explosion: Option<Explosion>,
    /// The total of each thing that the voids, launch pads and drains counted, without zeros.
    #[serde(serialize_with = "amounts")]
    pub delivered: BTreeMap<Thing, f64>,
    /// The total of each item that buildings gave to a core, without zeros.
    pub core_received: BTreeMap<Item, u64>,
    /// What sources supplied, what drills, pumps and extractors won, and what stocks added.
    pub inputs: Vec<Flow>,
    /// What reached the voids, launch pads and cores, and the products that did not.
    pub products: Vec<Flow>,
    /// The units that were released.
    pub units: Vec<UnitFlow>,
    /// The power made and used; `None` under the v7 rules.
    pub power: Option<PowerBalance>,
    /// Each building that works on inputs or ground, from crafters and drills to generators and
    /// unit plants, by tile.
    pub crafters: Vec<Crafter>,
    /// Each processor, by tile, with what it switched.
    pub processors: Vec<Controller>,
    /// The sources and voids that were added, in the order of placement.
    pub added: Vec<Added>,
    /// The stocks that were kept up.
    pub stocks: Vec<Stock>,
    /// The storage that was emptied.
    pub drains: Vec<Drain>,
    /// What a search built beside the schematic.
    pub fitted: Vec<Fitted>,
    /// The mass drivers that were added as outlets.
    pub catchers: Vec<Catcher>,
    /// The tick after which the added sources and stocks of thorium began, if they waited.
    pub thorium_after_tick: Option<u64>,
    /// The grounds that were laid.
    pub grounds: Vec<GroundChoice>,
    /// The walls that were raised before bores and crushers.
    pub walls: Vec<WallChoice>,
    /// The heat that was supplied from outside.
    pub outside_heat: Vec<OutsideHeat>,
    /// The path of heat: what each building reads from each neighbour that faces it.
    pub heat_flows: Vec<HeatFlow>,
    /// The schematic's buildings that are not simulated, in file order.
    pub left_out: Vec<LeftOut>,
    /// Every building, the added ones too, by tile.
    pub buildings: Vec<Traffic>,
    /// The ticks at which each flow's [`history`](Flow::history) was taken, from 0 to the last.
    pub history_ticks: Vec<u64>,
    /// What may make the figures differ from a player's factory.
    pub warnings: Vec<Warning>,
}

impl Throughput {
    /// The inputs, then the products.
    pub fn flows(&self) -> impl Iterator<Item = &Flow> {
        self.inputs.iter().chain(&self.products)
    }

    /// The building with this origin.
    pub fn building(&self, origin: Tile) -> Option<&Traffic> {
        let found = self.buildings.binary_search_by_key(&origin, |building| building.at);
        found.ok().map(|index| &self.buildings[index])
    }
}

/// Where a [`Flow`] is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlowKind {
    /// As a building takes it from a source.
    Supplied,
    /// As a drill, pump or extractor wins it.
    Extracted,
    /// As it enters a void, leaves in a launch, or enters a core and is not taken out again.
    Delivered,
    /// As it is added to a [`Stock`]. The total includes the first filling.
    Stocked,
}

/// One thing's way into or out of the factory.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Flow {
    /// The item or liquid.
    #[serde(rename = "name")]
    pub thing: Thing,
    /// Where it is counted.
    pub kind: FlowKind,
    /// The amount in the whole run.
    #[serde(serialize_with = "amount")]
    pub total: f64,
    /// The rate over the whole run.
    pub per_second: f64,
    /// The rate once settled.
    pub settled_per_second: f64,
    /// The total so far at each of the [`history_ticks`](Throughput::history_ticks).
    #[serde(serialize_with = "amount_list")]
    pub history: Vec<f64>,
}

/// How a building that works spent its time, once settled. Shares run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Crafter {
    /// Its origin.
    pub at: Tile,
    /// What it is.
    pub block: Block,
    /// The share of time at work. Time at half speed counts half.
    pub working: f64,
    /// The share of time without room for its product.
    pub blocked: f64,
    /// The share of time in which it had room but lacked each input, without zeros. It may lack
    /// several at once.
    pub starved: BTreeMap<Thing, f64>,
    /// The share of time in which a processor had switched it off.
    pub disabled: f64,
    /// The share of time in which it lacked power, from 30 looks.
    pub unpowered: f64,
    /// For a reconstructor, the share of time in which it had no unit, from 30 looks.
    pub without_unit: f64,
    /// Its heat, if it needs any.
    pub heat: Option<Heat>,
    /// What held it back most, if it worked less than 98% of the time.
    pub hindrance: Option<Hindrance>,
    /// The items, liquid or units that it made.
    pub made_per_second: f64,
    /// Its mean speed-up from overdrive blocks, or 1.
    pub boost: f64,
}

/// What keeps a [`Crafter`] from working.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hindrance {
    /// It lacks an input.
    Starved,
    /// Its product is not taken away.
    Blocked,
    /// A processor switches it off.
    Disabled,
    /// It lacks power.
    Unpowered,
    /// It is a reconstructor that waits for a unit.
    WithoutUnit,
    /// It gets too little heat.
    Cold,
}

/// Why a source, stock, outlet or ground is where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The [`Plan`](super::Plan) says so.
    Given,
    /// A line starts beside the source or ends at the void, or a driver or core is the way in or out.
    OpenEnd,
    /// The layout does not show it, and this choice helps most.
    Guess,
}

/// A source or void that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Added {
    /// Its tile.
    pub at: Tile,
    /// The source or void.
    pub block: Block,
    /// What a source supplies; `None` for a void.
    pub supplies: Option<Thing>,
    /// For a source at an open end: another thing that would have closed as many needs there.
    pub tied_with: Option<Thing>,
    /// Why it is there.
    pub reason: Reason,
}

impl Added {
    /// Whether its tile, or what it supplies, is a guess.
    pub fn is_guess(&self) -> bool {
        self.reason == Reason::Guess || self.tied_with.is_some()
    }
}

/// An item that never runs out in a mass driver, core or storage: deliveries from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stock {
    /// The building's origin.
    pub at: Tile,
    /// The building.
    pub block: Block,
    /// What it is stocked with.
    pub item: Item,
    /// The count to which each tick raises that.
    pub amount: i32,
    /// Why it is there.
    pub reason: Reason,
}

/// A building that a search put beside the schematic: storage that stands for the core, or a piece of
/// line that leads in or out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fitted {
    /// Its origin.
    pub at: Tile,
    /// What it is.
    pub block: Block,
}

/// A mass driver with a void, added north of the world, at which one of the schematic's shoots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Catcher {
    /// The origin of the schematic's driver.
    pub from: Tile,
    /// Its own origin.
    pub at: Tile,
    /// Why it is there.
    pub reason: Reason,
}

/// The ground under a building that depends on it, which a schematic does not record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GroundChoice {
    /// The building's origin.
    pub at: Tile,
    /// The building.
    pub block: Block,
    /// What it stands on.
    pub ground: Ground,
    /// With how many of its tiles.
    pub tiles: u8,
    /// Given, or a guess.
    pub reason: Reason,
}

/// A building whose block the rules do not cover. Its tiles stay empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its origin.
    pub at: Tile,
    /// The block's name, as the file has it.
    pub block: String,
    /// Its width in tiles. For a block from a mod, the largest that fits.
    pub size: u8,
    /// Whether the game itself has no block of this name.
    pub from_mod: bool,
}

/// What passed through one building, once settled.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Traffic {
    /// Its origin.
    pub at: Tile,
    /// What it is.
    pub block: Block,
    /// Its rotation.
    #[schemars(with = "u8")]
    pub rot: Direction,
    /// The rules that it follows.
    #[serde(skip)]
    pub kind: Kind,
    /// Its side, in tiles.
    pub size: u8,
    /// The origin of a bridge's or mass driver's partner.
    pub partner: Option<Tile>,
    /// For a power node, the origins of the buildings that it is linked to.
    pub links: Vec<Tile>,
    /// For a generator, the power that it made, from 30 looks.
    pub power_per_second: Option<f64>,
    /// What a unit factory makes, or a payload router sends straight on.
    pub unit: Option<Unit>,
    /// What a source, sorter or unloader is set to.
    pub set_to: Option<Thing>,
    /// What it held at any of 30 looks, or what a void counted. If it moved things but was empty
    /// at every look, what can reach it.
    pub holds: Vec<Thing>,
    /// The items or liquid that it handed on, or that a void counted.
    pub per_second: f64,
    /// For a conveyor, a duct, an unloader, or a linked item bridge or driver: the most that it
    /// carries in a straight line, at this frame rate and boost.
    pub capacity_per_second: Option<f64>,
    /// The mean heat that it shows or gathers, if it does either.
    pub heat: Option<f64>,
}

impl Traffic {
    /// Whether it carries at least 97% of its capacity, and so limits whatever it serves.
    pub fn is_at_capacity(&self) -> bool {
        self.capacity_per_second.is_some_and(|most| most > 0.0 && self.per_second >= 0.97 * most)
    }

    /// Whether it is a carrier that holds items and has moved none.
    pub fn is_jammed(&self) -> bool {
        self.capacity_per_second.is_some() && self.per_second == 0.0 && !self.holds.is_empty()
    }
}

/// A total as a trace spells it: an integer, or else a binary32.
pub(super) struct Amount(pub f64);

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f32(self.0 as f32)
        }
    }
}

fn amount<S: Serializer>(total: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Amount(*total).serialize(serializer)
}

pub(super) fn amount_list<S: Serializer>(totals: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(totals.iter().copied().map(Amount))
}

fn amounts<S: Serializer>(totals: &BTreeMap<Thing, f64>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(totals.iter().map(|(thing, &total)| (thing, Amount(total))))
}
