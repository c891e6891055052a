//! Connecting a schematic's open ends (section 10 of the spec and of the power spec).
//! This is no rule of the game.

mod erekir;
mod ground;
mod layout;
mod openings;
mod outlets;
mod reach;
mod sources;
mod stocks;
mod walls;

use std::collections::{BTreeMap, BTreeSet};

use super::thing::fuels;
use super::warning::{by_key, if_any};
use super::{
    Added, AnalysisError, Catcher, GroundChoice, LeftOut, Phase, Plan, Reason, Stock, Thing,
    WallChoice, Warning,
};
use crate::{Block, Budget, Kind, OverBudget, Placement, Power, Tile, World};
use layout::Layout;
use reach::Reach;

pub(super) use openings::{Door, Exit, Inlet, Need, Openings, Product, Standing, Way};

/// What the rule did to a world.
#[derive(Clone, Debug, Default)]
pub(super) struct Connections {
    pub added: Vec<Added>,
    pub stocks: Vec<Stock>,
    pub catchers: Vec<Catcher>,
    pub grounds: Vec<GroundChoice>,
    pub walls: Vec<WallChoice>,
    /// The things of all products, each with whether it can reach a void from some maker.
    pub products: BTreeMap<Thing, bool>,
    /// What can reach each building, by origin.
    pub reaching: BTreeMap<Tile, Vec<Thing>>,
    pub warnings: Vec<Warning>,
}

/// The rule at work.
struct Connector<'a> {
    layout: Layout,
    plan: &'a Plan,
    budget: &'a mut Budget,
    /// Where each thing gets to, from all makers and from the sources added so far.
    supply: BTreeMap<Thing, Reach>,
    /// The tiles that are given, or hold something added.
    used: BTreeSet<Tile>,
    done: Connections,
}

/// Lays grounds, and chooses the rest, which [`Connections::build`] then adds. `world` holds `buildings`, which are in file order.
pub(super) fn connect(
    world: &mut World,
    buildings: &[Placement],
    left_out: &[LeftOut],
    plan: &Plan,
    budget: &mut Budget,
) -> Result<Connections, AnalysisError> {
    let mut connector = Connector::with_sources(world, buildings, left_out, plan, budget)?;
    connector.add_outlets()?;
    Ok(connector.finish())
}

/// What a plan that adds nothing of itself leaves open.
pub(super) fn openings(
    world: &mut World,
    buildings: &[Placement],
    left_out: &[LeftOut],
    plan: &Plan,
    budget: &mut Budget,
) -> Result<Openings, AnalysisError> {
    Connector::with_sources(world, buildings, left_out, plan, budget)?.openings(world)
}

impl Connections {
    /// Adds the sources and stocks of the things that are `due`.
    pub(super) fn feed(&self, world: &mut World, is_due: impl Fn(Thing) -> bool) {
        for added in &self.added {
            if let Some(thing) = added.supplies.filter(|&thing| is_due(thing)) {
                let source = Placement::new(added.block, added.at).configured(thing.config());
                world.place(source).expect("the rule uses each empty tile at most once");
            }
        }
        for stock in self.stocks.iter().filter(|stock| is_due(stock.item.into())) {
            world.stock(stock.at, stock.item, stock.amount).expect("the stock was checked");
        }
    }

    /// Adds all that was chosen, but for the sources and stocks of a thing that waits.
    pub(super) fn build(&self, world: &mut World, waits: Option<Thing>) {
        self.feed(world, |thing| Some(thing) != waits);
        for void in self.added.iter().filter(|added| added.supplies.is_none()) {
            world
                .place(Placement::new(void.block, void.at))
                .expect("the rule uses each empty tile at most once");
        }
        self.catchers.iter().for_each(|catcher| catcher.build(world));
    }

    /// Whether an added source or a stock brings this.
    pub(super) fn brings(&self, thing: Thing) -> bool {
        self.added.iter().any(|added| added.supplies == Some(thing))
            || self.stocks.iter().any(|stock| thing == stock.item.into())
    }
}

/// Checks the tiles that the plan wants, and sets the schematic's own sources among them.
fn claim_given_tiles(world: &mut World, plan: &Plan) -> Result<BTreeSet<Tile>, AnalysisError> {
    let last = Tile::from(world.size()).offset(-1, -1);
    let sources = plan.sources.iter().map(|&(tile, thing)| (tile, Some(thing)));
    let others = plan.outlets.iter().map(|outlet| &outlet.0).chain(&plan.keep_empty);
    if !plan.stocks.is_empty() && world.power() != Power::Networks {
        return Err(AnalysisError::NeedsV8("a stock"));
    }
    let mut used = BTreeSet::new();
    for (tile, thing) in sources.chain(others.map(|&tile| (tile, None))) {
        if !(0..=last.x).contains(&tile.x) || !(0..=last.y).contains(&tile.y) {
            return Err(AnalysisError::Outside(tile, last));
        }
        if !used.insert(tile) {
            return Err(AnalysisError::GivenTwice(tile));
        }
        match (world.building(tile).map(|building| building.block()), thing) {
            (None, _) => {}
            (Some(block), Some(thing)) if block == thing.phase().source() => {
                world.configure(tile, thing.config()).expect("the source is of the thing's phase");
            }
            (Some(Block::MASS_DRIVER), None) if !plan.keep_empty.contains(&tile) => {}
            (Some(block), _) => return Err(AnalysisError::Taken(block, tile)),
        }
    }
    Ok(used)
}

impl<'a> Connector<'a> {
    /// Takes every step before the outlets.
    fn with_sources(
        world: &mut World,
        buildings: &[Placement],
        left_out: &[LeftOut],
        plan: &'a Plan,
        budget: &'a mut Budget,
    ) -> Result<Self, AnalysisError> {
        let used = claim_given_tiles(world, plan)?;
        let mut layout = Layout::new(world, buildings);
        layout.allow_for(&plan.programmed);
        let standing = left_out.iter().filter(|it| plan.processors || !it.is_logic_block());
        standing.flat_map(|it| it.footprint().tiles()).for_each(|tile| layout.reserve(tile));
        let (supply, done) = (BTreeMap::new(), Connections::default());
        let mut connector = Connector { layout, plan, budget, supply, used, done };
        connector.lay_grounds(world)?;
        connector.take_given_stocks_and_catchers()?;
        connector.lay_walls(world)?;
        connector.add_sources()?;
        Ok(connector)
    }

    /// Whether the thing has reached storage that the plan drains of it.
    fn is_drained(&self, reach: &Reach, thing: Thing) -> bool {
        self.drained_of(thing).any(|index| reach.has(index))
    }

    /// The buildings that the plan drains of the thing, by their index.
    fn drained_of(&self, thing: Thing) -> impl Iterator<Item = usize> {
        let drains = self.plan.drains.iter().filter(move |drain| thing == drain.1.into());
        drains.filter_map(|drain| self.layout.index_at(drain.0))
    }

    /// The needs outside `explored` that the thing would reach from this tile.
    fn try_out(
        &mut self,
        explored: &mut BTreeMap<Thing, Reach>,
        maker: Tile,
        thing: Thing,
    ) -> Result<usize, OverBudget> {
        let reach = explored.entry(thing).or_insert_with(|| Reach::new(&self.layout, thing));
        reach.try_out(&self.layout, maker, self.budget)
    }

    /// Each open need, as a building's index and a thing. One for fuel comes once with each fuel.
    fn open_needs(&self) -> impl Iterator<Item = (usize, Thing)> {
        let nodes = self.layout.nodes.iter().enumerate();
        let needs = nodes.flat_map(|(index, node)| {
            let fuels = fuels(node.stats).filter(|_| !node.is_fuelled);
            fuels.chain(node.needs()).map(move |thing| (index, thing))
        });
        needs.filter(|(index, thing)| !self.supply.get(thing).is_some_and(|it| it.has(*index)))
    }

    /// Each maker in the schematic with each thing that it makes.
    fn makers(&self) -> Vec<(Tile, Thing)> {
        let nodes = self.layout.nodes.iter();
        nodes.flat_map(|node| node.makes.iter().map(|&thing| (node.at(), thing))).collect()
    }

    fn put_void(&mut self, at: Tile, phase: Phase, reason: Reason) {
        self.used.insert(at);
        self.done.added.push(Added {
            at,
            block: phase.void(),
            supplies: None,
            tied_with: None,
            reason,
        });
    }

    fn finish(self) -> Connections {
        let Connections { added, grounds, .. } = &self.done;
        let guesses = || added.iter().filter(|added| added.reason == Reason::Guess);
        let sources = guesses().filter_map(|added| Some((added.supplies?, added.at)));
        let voids = guesses().filter(|added| added.supplies.is_none()).map(|added| added.at);
        let grounds = grounds.iter().filter(|choice| choice.reason == Reason::Guess);
        let unset = self.layout.nodes.iter().filter(|node| {
            matches!(node.kind(), Kind::ItemSource | Kind::LiquidSource) && node.makes.is_empty()
        });
        let unmet = self.open_needs().filter_map(|(index, thing)| {
            let node = &self.layout.nodes[index];
            let is_other_fuel = fuels(node.stats).skip(1).any(|fuel| fuel == thing);
            (!is_other_fuel).then(|| (thing, node.at()))
        });

        let mut warnings = by_key(sources, Warning::GuessedSources);
        warnings.extend(added.iter().filter_map(|added| {
            Some(Warning::GuessedEntrance(added.at, added.supplies?, added.tied_with?))
        }));
        warnings.extend(if_any(voids, Warning::GuessedOutlets));
        warnings.extend(by_key(grounds.map(|it| (it.ground, it.at)), Warning::GuessedGround));
        warnings.extend(if_any(unset.map(|node| node.at()), Warning::UnsetSources));
        warnings.extend(by_key(unmet, Warning::UnmetNeed));
        warnings.extend(self.done.warnings);

        let reaching = self.layout.nodes.iter().enumerate().map(|(index, node)| {
            let things = self.supply.iter().filter(|(_, reach)| reach.has(index));
            (node.at(), things.map(|(&thing, _)| thing).collect())
        });
        Connections { warnings, reaching: reaching.collect(), ..self.done }
    }
}
