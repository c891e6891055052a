//! Beam nodes and towers (Erekir spec section 8). Their charge and links are kept with the networks.

use super::prelude::*;
use crate::rules::Block;
use crate::rules::state::Derived;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BeamNode {
    /// For each direction, how many tiles from its origin the beam met its target.
    targets: [Option<u8>; 4],
    /// The [layout](Factory::layout_count) in which it last looked.
    #[serde(skip)]
    looked: Derived<u64>,
}

impl BeamNode {
    fn at_distance<D: Driver>(f: &Factory<'_, D>, id: Id, way: Direction, far: u8) -> Option<Id> {
        f.at(f.site(id).origin().ahead(way, far.into()))
    }

    /// How far the present target is in one direction.
    fn look<D: Driver>(f: &Factory<'_, D>, id: Id, way: Direction) -> Option<u8> {
        let (edge, range) = (f.stats(id).size / 2, f.stats(id).range as u8);
        (edge + 1..=edge + range)
            .filter_map(|far| Some((far, Self::at_distance(f, id, way, far)?)))
            .take_while(|&(_, other)| !f.site(other).block.insulates())
            .find(|&(_, other)| f.is_wired(other) && !other.is(Kind::Node))
            .map(|(far, _)| far)
    }

    /// Makes the beams that end at a building forget it, before it is removed. One that takes its
    /// place is another.
    pub(crate) fn forget<D: Driver>(f: &mut Factory<'_, D>, target: Id) {
        if !f.is_wired(target) {
            return;
        }
        let longest = f.table[Block::BEAM_TOWER].range as i32;
        for side in Direction::ALL {
            let starts = f.footprint(target).side(side);
            for tile in starts.flat_map(|start| (0..longest).map(move |far| start.ahead(side, far)))
            {
                let Some(id) = f.at(tile).filter(|id| id.is(Kind::BeamNode)) else { continue };
                let way = side.opposite();
                let far = f.peek_own::<Self>(id).targets[way as usize];
                if far.and_then(|far| Self::at_distance(f, id, way, far)) == Some(target) {
                    let node = f.write(id);
                    f.own::<Self>(node).targets[way as usize] = None;
                }
            }
        }
    }

    #[inline(never)]
    fn aim<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let id = me.id();
        f.afford(f.stats(id).range as u64);
        for way in Direction::ALL {
            let new = Self::look(f, id, way);
            let old = std::mem::replace(&mut f.own::<Self>(me).targets[way as usize], new);
            if old == new {
                continue;
            }
            let [old, new] = [old, new].map(|far| Self::at_distance(f, id, way, far?));
            // QUIRK: a link to a battery, which has no update, outlasts its beam (Erekir spec
            // section 11, `erekir-power-beams`).
            if let Some(old) = old.filter(|&old| f.stats(old).updates) {
                f.unlink(id, old, false);
            }
            if let Some(new) = new {
                f.link(id, new);
            }
        }
    }
}

impl Rule for BeamNode {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    /// Its given `power` is a charge, and no satisfaction.
    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        f[me].efficiency = if f[me].site.enabled { 1.0 } else { 0.0 };
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let layout = f.layout_count();
        if f.has_networks() && std::mem::replace(&mut f.own::<Self>(me).looked.0, layout) != layout
        {
            Self::aim(f, me);
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let (id, targets) = (me.id(), f.own::<Self>(me).targets);
        let is_target = |other| other != id && f.table[f.site(other).block].is_wired();
        Direction::ALL.into_iter().zip(targets).all(|(way, far)| {
            far.is_none_or(|far| Self::at_distance(f, id, way, far).is_some_and(is_target))
        })
    }

    /// Only an edit to the layout changes its targets, and that ends every nap.
    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
