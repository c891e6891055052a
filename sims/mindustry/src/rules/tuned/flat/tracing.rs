//! Working out a giver's exits from the layout.

use super::Running;
use super::exits::{Exit, Exits, Hop, Inlet};
use crate::blocks::belt::{SIDE_GAP, SPACING};
use crate::blocks::duct::Duct;
use crate::blocks::mass_driver::MassDriver;
use crate::blocks::sorter::Sorter;
use crate::blocks::stack_belt::Role;
use crate::blocks::{Own, Span, TileSet, Trait, is_inverted};
use crate::rules::state::{Id, ItemSet, Link, Machine};
use crate::rules::{Config, Kind, Me};

/// When a giver whose offer has failed tries again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Retry {
    OnSignal,
    OnTimer,
}

/// Whether a kind takes just the items that its row uses, each up to its capacity.
pub(super) fn takes_only_its_inputs(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Crafter | Separator | Drill | Pump | Extractor | Overdrive | Processor)
        || matches!(kind, ItemSource | Unloader | Inert | Node | Battery | Solar | Load | Diode)
        || matches!(kind, LiquidSource | Conduit | LiquidRouter | LiquidJunction | LiquidBridge)
        || matches!(kind, LiquidVoid | Switch | Message | Memory | Thermal | Mender | Shield)
        || matches!(kind, ThoriumReactor | ImpactReactor | Heater | HeatCrafter | HeatConductor)
        || matches!(kind, BeamNode | ConduitBridge | DuctUnloader | Turbine | Chamber)
        || matches!(kind, BeamDrill | BurstDrill | Crusher | FluxReactor | NeoplasiaReactor)
        || matches!(kind, Standby | PayloadConveyor | PayloadRouter | PayloadVoid)
}

/// All that a giver's sides depend on and that may change without an edit.
#[inline]
fn key_of(f: &Running<'_>, giver: Id) -> (Config, TileSet) {
    if giver.is(Kind::Belt) {
        return (Config::None, TileSet::default());
    }
    let Machine { header, own } = &f.state.machines[giver.index()];
    (header.config, own.span().map(|span| span.senders).unwrap_or_default())
}

impl Exits {
    /// Makes these a machine's exits through its neighbours, unless they are.
    #[inline]
    pub(super) fn trace_around(
        &mut self,
        f: &mut Running<'_>,
        me: Me,
        retry: Retry,
        items_for: impl Fn(Link) -> ItemSet,
    ) {
        if self.key != Some(key_of(f, me.id())) {
            let sides: Vec<_> = f[me].neighbours.iter().map(|&it| (it, items_for(it))).collect();
            self.trace(f, me.id(), retry, &sides);
        }
    }

    /// Makes these a building's exits through these sides, unless they are. Each side comes with
    /// the items that may leave by it.
    pub(super) fn trace(
        &mut self,
        f: &mut Running<'_>,
        giver: Id,
        retry: Retry,
        sides: &[(Link, ItemSet)],
    ) {
        let key = Some(key_of(f, giver));
        if self.key == key {
            return;
        }
        *self = Self { sides: sides.iter().map(|side| side.0).collect(), key, ..Self::default() };
        let mut tracer = Tracer { f, exits: self, giver, retry, side: 0 };
        for &(to, items) in sides {
            tracer.follow(giver, to, items, 0);
            tracer.side += 1;
        }
    }
}

struct Tracer<'t, 'f> {
    f: &'t mut Running<'f>,
    exits: &'t mut Exits,
    giver: Id,
    retry: Retry,
    side: u8,
}

impl Tracer<'_, '_> {
    /// Adds the exits of items that have passed `level` sorters and gates.
    fn follow(&mut self, from: Id, to: Link, items: ItemSet, level: usize) {
        let (id, kind) = (to.id(), to.id().kind());
        if items.is_empty() || (kind.has(Trait::Instant) && level == 2) {
            return;
        }
        if kind.has(Trait::Instant) {
            self.f.watch_for_room(self.giver, id, ItemSet::NONE);
            return self.pass_through(to, items, level);
        }
        let (inlet, taken) = inlet(self.f, from, to).unwrap_or((Inlet::Void, ItemSet::NONE));
        let items = items.within(taken);
        if !items.is_empty() || kind == Kind::ItemVoid {
            let awaited = if self.retry == Retry::OnSignal { items } else { ItemSet::NONE };
            self.f.watch_for_room(self.giver, id, awaited);
        }
        if !items.is_empty() {
            let says_when =
                kind.has(Trait::RefusesUntilChanged) || kind.has(Trait::RefusesUntilUpdated);
            self.exits.is_polled |= matches!(inlet, Inlet::Asked) && !says_when;
            self.exits.all.push(Exit { items, to, from, inlet, side: self.side, hops: [None; 2] });
        }
    }

    fn pass_through(&mut self, to: Link, items: ItemSet, level: usize) {
        let (id, heading) = (to.id(), to.heading());
        let (straight, sideways, bit, if_clear) = if id.is(Kind::Sorter) {
            let straight = ItemSet::of(items.filter(|&it| Sorter::passes_straight(self.f, id, it)));
            (straight, items.without(straight), 1 << heading.rot(), 3)
        } else {
            (items, items, 1 << heading.opposite().rot(), 1)
        };
        let hop = Hop { id, bit, rivals: (0, 0) };
        let prefers_sides = is_inverted(self.f, id);
        if !prefers_sides {
            self.leave(hop, to, 0, straight, level);
        }
        let clear = self.leave(hop, to, if_clear, sideways, level);
        let set = self.leave(hop, to, -if_clear, sideways, level);
        for exit in &mut self.exits.all[clear.0.into()..clear.1.into()] {
            exit.hops[level] = Some(Hop { rivals: set, ..hop });
        }
        if prefers_sides {
            self.leave(hop, to, 0, straight, level);
        }
    }

    /// Adds the exits that lie behind one side of a sorter or gate, and returns their range.
    fn leave(
        &mut self,
        hop: Hop,
        at: Link,
        turns: i32,
        items: ItemSet,
        level: usize,
    ) -> (u16, u16) {
        let (first, heading) = (self.exits.all.len(), at.heading().turned(turns));
        if let Some(next) = self.f.site(hop.id).side(heading) {
            self.follow(hop.id, Link::new(next, heading), items, level + 1);
        }
        self.exits.all[first..].iter_mut().for_each(|exit| exit.hops[level] = Some(hop));
        (first as u16, self.exits.all.len() as u16)
    }
}

/// How a building takes items from a giver, and which ever. `None` if it takes none.
fn inlet(f: &Running<'_>, from: Id, to: Link) -> Option<(Inlet, ItemSet)> {
    let (id, heading) = (to.id(), to.heading());
    let (site, stats) = (f.site(id), &f.table[f.site(id).block]);
    let (turns, capacity) = (heading.minus(site.rot), stats.item_capacity);
    let for_all = |inlet: Inlet, is_open: bool| is_open.then_some((inlet, ItemSet::ALL));
    if id.is(Kind::Belt) {
        let gap = if turns == 0 { SPACING } else { SIDE_GAP.next_up() };
        let is_open = turns == 0 || (turns != 2 && (!stats.armored || from.is(Kind::Belt)));
        return for_all(Inlet::Belt(gap, site.rot), is_open);
    }
    // A bridge with a partner has no exits, so no giver is a bridge that points at this one.
    let admits = |span: &Span| span.partner.0.is_some_and(|it| heading != it.heading().opposite());
    let Machine { own, .. } = &f.state.machines[id.index()];
    match own {
        _ if takes_only_its_inputs(id.kind()) => Some((Inlet::Stock(capacity), stats.used_items)),
        Own::Burner(_) => {
            Some((Inlet::Stock(capacity), ItemSet::of(stats.fuels.iter().map(|fuel| fuel.0))))
        }
        Own::Storage(storage) if storage.core.is_none() => for_all(Inlet::Stock(capacity), true),
        Own::MassDriver(_) => for_all(Inlet::Hold(capacity), MassDriver::partner(f, id).is_some()),
        Own::ItemVoid(_) => for_all(Inlet::Void, site.enabled),
        Own::Router(_) => for_all(Inlet::Router, true),
        Own::BufferedBridge(bridge) => for_all(Inlet::Hold(capacity), admits(&bridge.span)),
        Own::PhaseBridge(bridge) => for_all(Inlet::Hold(capacity), admits(&bridge.span)),
        Own::Junction(_) => {
            for_all(Inlet::Junction(stats.capacity as u32), site.side(heading).is_some())
        }
        Own::StackBelt(belt) => for_all(
            Inlet::StackBelt(capacity),
            belt.role == Role::Load && site.front() != Some(from),
        ),
        Own::Duct(_) => for_all(Inlet::Duct, Duct::admits(stats, turns, from.kind())),
        Own::DuctRouter(_) | Own::DuctGate(_) => for_all(Inlet::Duct, turns == 0),
        Own::DuctBridge(bridge) => {
            for_all(Inlet::DuctBridge(capacity), bridge.arch.link().is_some() && turns != 2)
        }
        Own::Turret(_) => Some((Inlet::Asked, ItemSet::of(stats.ammo.iter().map(|ammo| ammo.0)))),
        Own::UnitFactory(_) | Own::Reconstructor(_) if !stats.limits.is_empty() => {
            Some((Inlet::Asked, ItemSet::of(stats.limits.iter().map(|limit| limit.0))))
        }
        _ => for_all(Inlet::Asked, true),
    }
}
