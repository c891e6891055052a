//! Where a thing could go if nothing were ever full: the tables of section 10 in the spec and in
//! the power spec.

use super::erekir;
use super::layout::{Layout, Node};
use crate::analysis::{Phase, Thing};
use crate::blocks::Trait;
use crate::{Budget, Config, Direction, Kind, OverBudget, Tile};

/// The work of following one offer, in the budget's units.
const OFFER_WORK: u64 = 2;

/// The buildings that one thing has reached so far.
#[derive(Clone)]
pub(super) struct Reach {
    thing: Thing,
    /// For each building, a bit for each heading with which the thing has entered it.
    entered: Vec<u8>,
}

/// What one more maker adds to a [`Reach`].
#[derive(Default)]
pub(super) struct Gain {
    pub needs: usize,
    /// Those of the needs that no other fuel has closed.
    pub open_needs: usize,
    /// Whether it reaches a void, a core or a launch pad.
    pub reaches_void: bool,
    /// The mass drivers that are offered it and have no partner to take it for.
    pub idle_drivers: Vec<usize>,
    /// The empty cells that it is offered to, some more than once.
    pub cells: Vec<u32>,
}

/// A thing on its way onto a tile.
#[derive(Clone, Copy)]
struct Offer<'a> {
    /// `None` for an added source.
    giver: Option<&'a Node>,
    tile: Tile,
    heading: Direction,
}

impl Reach {
    pub(super) fn new(layout: &Layout, thing: Thing) -> Self {
        Self { thing, entered: vec![0; layout.nodes.len()] }
    }

    pub(super) fn has(&self, index: usize) -> bool {
        self.entered[index] != 0
    }

    pub(super) fn has_entered(&self, index: usize, heading: Direction) -> bool {
        self.entered[index] & (1 << heading.rot()) != 0
    }

    /// Adds the maker or stocked building that stands, or the source that would stand, on this
    /// tile. The walk stops wherever the thing has been before, so all makers together cost one
    /// walk.
    pub(super) fn add(
        &mut self,
        layout: &Layout,
        maker: Tile,
        budget: &mut Budget,
    ) -> Result<Gain, OverBudget> {
        // Most walks begin with a fresh or copied `Reach`.
        budget.spend(self.entered.len() as u64 / 64)?;
        let from_source = |heading| Offer { giver: None, tile: maker.step(heading), heading };
        let mut offers: Vec<Offer<'_>> = Vec::new();
        match layout.index_at(maker).map(|index| (index, &layout.nodes[index])) {
            Some((index, node)) if node.kind().has(Trait::TakesStocks) => {
                self.enter(layout, index, Direction::East, &mut offers);
            }
            Some((_, node)) => {
                offers.extend(ring(node).filter(|to| node.emits(self.thing, to.heading)))
            }
            None => offers.extend(Direction::ALL.map(from_source)),
        }
        self.follow(layout, offers, budget)
    }

    /// Adds a building that would stand beside the layout, and that holds the thing.
    pub(super) fn add_beside(
        &mut self,
        layout: &Layout,
        holder: &Node,
        budget: &mut Budget,
    ) -> Result<Gain, OverBudget> {
        let mut offers = Vec::new();
        pass_on(layout, holder, holder.rot, self.thing, &mut offers);
        self.follow(layout, offers, budget)
    }

    fn follow<'a>(
        &mut self,
        layout: &'a Layout,
        mut offers: Vec<Offer<'a>>,
        budget: &mut Budget,
    ) -> Result<Gain, OverBudget> {
        let mut gain = Gain::default();
        while let Some(offer) = offers.pop() {
            budget.spend(OFFER_WORK)?;
            let Some(index) = layout.index_at(offer.tile) else {
                gain.cells.extend(layout.cell(offer.tile).map(|cell| cell as u32));
                continue;
            };
            let node = &layout.nodes[index];
            if self.has_entered(index, offer.heading) {
                continue;
            }
            if !takes(layout, node, offer, self.thing) {
                let is_idle = node.kind() == Kind::MassDriver && self.thing.phase() == Phase::Item;
                gain.idle_drivers.extend(is_idle.then_some(index));
                continue;
            }
            self.enter(layout, index, offer.heading, &mut offers);
            let (is_needed, burns) =
                (node.needs().any(|need| need == self.thing), node.burns(self.thing));
            gain.needs += usize::from(is_needed || burns);
            gain.open_needs += usize::from(is_needed || (burns && !node.is_fuelled));
            gain.reaches_void |= match node.kind() {
                Kind::LaunchPad => self.thing.phase() == Phase::Item,
                kind => node.shares_cores || matches!(kind, Kind::ItemVoid | Kind::LiquidVoid),
            };
        }
        Ok(gain)
    }

    /// Notes that a building has the thing, and adds its offers. What one core has, all have.
    fn enter<'a>(
        &mut self,
        layout: &'a Layout,
        index: usize,
        heading: Direction,
        offers: &mut Vec<Offer<'a>>,
    ) {
        let node = &layout.nodes[index];
        if node.shares_cores {
            for (index, node) in layout.nodes.iter().enumerate().filter(|(_, it)| it.shares_cores) {
                self.entered[index] = 0b1111;
                pass_on(layout, node, heading, self.thing, offers);
            }
            return;
        }
        self.entered[index] |= if node.minds_heading() { 1 << heading.rot() } else { 0b1111 };
        pass_on(layout, node, heading, self.thing, offers);
    }

    /// The further open needs that a maker would reach, without adding it. A walk that finds none is
    /// kept, so that no later one goes that way again.
    pub(super) fn try_out(
        &mut self,
        layout: &Layout,
        maker: Tile,
        budget: &mut Budget,
    ) -> Result<usize, OverBudget> {
        let mut trial = self.clone();
        let needs = trial.add(layout, maker, budget)?.open_needs;
        if needs == 0 {
            *self = trial;
        }
        Ok(needs)
    }
}

fn ring(node: &Node) -> impl Iterator<Item = Offer<'_>> {
    node.ring.iter().map(move |&(tile, heading)| Offer { giver: Some(node), tile, heading })
}

/// Whether a building takes the thing from a source beside it.
pub(super) fn takes_from_source(
    layout: &Layout,
    node: &Node,
    heading: Direction,
    thing: Thing,
) -> bool {
    takes(layout, node, Offer { giver: None, tile: node.at(), heading }, thing)
}

fn takes(layout: &Layout, node: &Node, offer: Offer<'_>, thing: Thing) -> bool {
    if let Some(takes) = erekir::takes(node, offer.giver, offer.heading, thing) {
        return takes;
    }
    let giver_kind = offer.giver.map(Node::kind);
    match (node.kind(), thing.phase()) {
        (Kind::Belt, Phase::Item) | (Kind::Conduit, Phase::Liquid) => {
            match offer.heading.minus(node.rot) {
                0 => true,
                2 => false,
                _ if !node.stats.armored => true,
                _ => matches!(giver_kind, Some(Kind::Belt | Kind::Conduit | Kind::LiquidJunction)),
            }
        }
        (Kind::StackBelt, Phase::Item) => {
            let is_line =
                |giver: &Node| giver.kind() == Kind::StackBelt && giver.ahead() == node.at();
            offer.giver.is_some_and(is_line)
                || (leads_to_stack_belt(layout, node) && !node.follows_stack_belt)
        }
        (Kind::BufferedBridge | Kind::PhaseBridge, Phase::Item)
        | (Kind::LiquidBridge, Phase::Liquid) => {
            offer.giver.is_some_and(|giver| giver.partner == Some(node.at()))
                || node.partner_side().is_some_and(|side| side != offer.heading.opposite())
        }
        (Kind::MassDriver, Phase::Item) => {
            node.partner.is_some()
                || offer.giver.is_some_and(|giver| giver.partner == Some(node.at()))
        }
        (Kind::Unloader | Kind::DuctUnloader, Phase::Item) => {
            node.configs().any(|config| config == Config::None || config == thing.config())
                && offer.giver.is_some_and(|giver| match giver.kind() {
                    Kind::Crafter | Kind::Separator | Kind::Drill | Kind::Storage => true,
                    Kind::Core | Kind::MassDriver | Kind::DuctBridge => true,
                    Kind::Heater | Kind::HeatCrafter => true,
                    Kind::BeamDrill | Kind::BurstDrill | Kind::Crusher => true,
                    Kind::StackBelt => giver.follows_stack_belt,
                    _ => giver.uses(thing),
                })
        }
        (Kind::Junction | Kind::Router | Kind::Gate | Kind::Sorter, Phase::Item)
        | (Kind::Storage | Kind::ItemVoid | Kind::Core | Kind::LaunchPad, Phase::Item)
        | (Kind::LiquidJunction | Kind::LiquidRouter | Kind::LiquidVoid, Phase::Liquid)
        | (Kind::Incinerator, _) => true,
        _ => node.uses(thing),
    }
}

fn leads_to_stack_belt(layout: &Layout, node: &Node) -> bool {
    layout.node_at(node.ahead()).is_some_and(|front| front.kind() == Kind::StackBelt)
}

/// Adds the offers of a building that has taken the thing with this heading.
fn pass_on<'a>(
    layout: &Layout,
    node: &'a Node,
    heading: Direction,
    thing: Thing,
    offers: &mut Vec<Offer<'a>>,
) {
    let giver = Some(node);
    let toward = |heading| Offer { giver, tile: node.at().step(heading), heading };
    let is =
        |offer: &Offer<'_>, kind| layout.node_at(offer.tile).is_some_and(|it| it.kind() == kind);
    let around = ring(node);
    let sideways = [1, 3].into_iter().map(|turn| toward(heading.turned(turn)));
    let unloads = |offer: &Offer<'_>| layout.node_at(offer.tile).is_some_and(Node::is_unloader);
    let link = node.partner.zip(node.partner_side());
    match node.kind() {
        _ if erekir::passes(node, thing, heading).is_some() => {
            let passes = |to: &Offer<'_>| erekir::passes(node, thing, to.heading) == Some(true);
            offers.extend(around.filter(|to| passes(to) || unloads(to)));
            offers.extend(link.map(|(tile, heading)| Offer { giver, tile, heading }));
        }
        Kind::Belt | Kind::Conduit => offers.push(toward(node.rot)),
        Kind::StackBelt if leads_to_stack_belt(layout, node) => {
            offers.extend(around.filter(|to| to.heading == node.rot || unloads(to)));
        }
        Kind::StackBelt | Kind::Router | Kind::LiquidRouter => offers.extend(around),
        Kind::Junction | Kind::LiquidJunction => offers.push(toward(heading)),
        Kind::Gate => offers.extend(sideways.chain([toward(heading)])),
        Kind::Sorter => {
            offers.extend(node.sorts(thing, true).then(|| toward(heading)));
            offers.extend(sideways.filter(|_| node.sorts(thing, false)));
        }
        Kind::Unloader => {
            offers.extend(around.filter(|to| !is(to, Kind::Storage) && !is(to, Kind::Core)))
        }
        Kind::MassDriver => {
            offers.extend(node.partner.map(|tile| Offer { giver, tile, heading }));
            offers.extend(around.filter(|to| node.partner.is_none() || unloads(to)));
        }
        kind if kind.is_bridge() => match link {
            Some((tile, heading)) => offers.push(Offer { giver, tile, heading }),
            None => offers.extend(around.filter(|to| !node.sender_sides[to.heading as usize])),
        },
        // Whatever keeps the thing gives it up to unloaders only.
        _ => offers.extend(around.filter(unloads)),
    }
}
