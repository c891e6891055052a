//! Connecting a schematic's open ends (spec section 10). This is no rule of the game.

mod ground;
mod layout;
mod outlets;
mod reach;
mod sources;

use std::collections::{BTreeMap, BTreeSet};

use super::thing::needs;
use super::warning::{by_key, if_any};
use super::{Added, AnalysisError, GroundChoice, Phase, Plan, Reason, Thing, Warning};
use crate::{Budget, Kind, OverBudget, Placement, Tile, World};
use layout::Layout;
use reach::Reach;

/// What the rule did to a world.
#[derive(Clone, Debug, Default)]
pub(super) struct Connections {
    pub added: Vec<Added>,
    pub grounds: Vec<GroundChoice>,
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

/// Lays grounds and adds sources and voids. `world` holds `buildings`, which are in file order.
pub(super) fn connect(
    world: &mut World,
    buildings: &[Placement],
    plan: &Plan,
    budget: &mut Budget,
) -> Result<Connections, AnalysisError> {
    let used = claim_given_tiles(world, plan)?;
    let mut layout = Layout::new(world, buildings);
    layout.allow_for(&plan.programmed);
    let (supply, done) = (BTreeMap::new(), Connections::default());
    let mut connector = Connector { layout, plan, budget, supply, used, done };
    connector.lay_grounds(world)?;
    connector.add_sources()?;
    connector.add_outlets()?;
    for added in &connector.done.added {
        let config = added.supplies.map(Thing::config).unwrap_or_default();
        let source_or_void = Placement::new(added.block, added.at).configured(config);
        world.place(source_or_void).expect("the rule uses each empty tile at most once");
    }
    Ok(connector.finish())
}

/// Checks the tiles that the plan wants, and sets the schematic's own sources among them.
fn claim_given_tiles(world: &mut World, plan: &Plan) -> Result<BTreeSet<Tile>, AnalysisError> {
    let last = Tile::from(world.size()).offset(-1, -1);
    let sources = plan.sources.iter().map(|&(tile, thing)| (tile, Some(thing)));
    let others = plan.outlets.iter().map(|outlet| &outlet.0).chain(&plan.keep_empty);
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
            (Some(block), _) => return Err(AnalysisError::Taken(block, tile)),
        }
    }
    Ok(used)
}

impl Connector<'_> {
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

    /// Every need, as a building's index and a thing.
    fn needs(&self) -> impl Iterator<Item = (usize, Thing)> {
        let nodes = self.layout.nodes.iter().enumerate();
        nodes.flat_map(|(index, node)| needs(node.stats).map(move |thing| (index, thing)))
    }

    fn open_needs(&self) -> impl Iterator<Item = (usize, Thing)> {
        self.needs()
            .filter(|(index, thing)| !self.supply.get(thing).is_some_and(|it| it.has(*index)))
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
        let unmet = self.open_needs().map(|(index, thing)| (thing, self.layout.nodes[index].at()));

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
