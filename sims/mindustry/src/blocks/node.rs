//! Power nodes (power spec section 2). Their links are kept with the networks.

use super::prelude::*;
use crate::rules::LongConfig;
use crate::rules::num::max;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Node;

impl Node {
    /// Whether its laser reaches the nearest point of another building.
    fn reaches<D: Driver>(f: &Factory<'_, D>, id: Id, other: Id) -> bool {
        let ([x, y], theirs) = (f.footprint(id).centre(), f.footprint(other));
        let [other_x, other_y] = theirs.centre();
        let half = 4.0 * f32::from(theirs.size());
        let dx = max((other_x - x).abs() - half, 0.0);
        let dy = max((other_y - y).abs() - half, 0.0);
        let range = 8.0 * f.stats(id).laser_range;
        dx * dx + dy * dy < range * range
    }

    fn is_full<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        f.links(id).len() >= f.stats(id).max_nodes
    }

    fn may_link<D: Driver>(f: &Factory<'_, D>, id: Id, other: Id) -> bool {
        let is_node = other.is(Kind::Node);
        other != id
            && f.is_wired(other)
            && (!f.stats(id).own_block_only || f.site(other).block == f.site(id).block)
            && !Self::is_full(f, id)
            && (Self::reaches(f, id, other) || (is_node && Self::reaches(f, other, id)))
            && !(is_node && Self::is_full(f, other) && !f.links(other).contains(&id))
    }

    fn toggle<D: Driver>(f: &mut Factory<'_, D>, id: Id, tile: Tile) {
        let Some(other) = f.at(tile) else { return };
        if f.site(other).origin() == tile && f.links(id).contains(&other) {
            f.unlink(id, other, true);
        } else if Self::may_link(f, id, other) {
            f.link(id, other);
        }
    }

    /// QUIRK: each link that is dropped regrows a network, which takes a step outside any tick
    /// (power spec section 11, `power-links`).
    fn relink<D: Driver>(f: &mut Factory<'_, D>, id: Id, offsets: &[(i32, i32)]) {
        let origin = f.site(id).origin();
        let present: Vec<Tile> = f.links(id).iter().map(|&it| f.site(it).origin()).collect();
        let wanted = offsets.iter().map(|&(dx, dy)| origin.offset(dx, dy));
        for tile in present.into_iter().chain(wanted) {
            Self::toggle(f, id, tile);
        }
    }
}

impl Rule for Node {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Links
    }

    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Config) {
        Self::relink(f, me.id(), &[]);
    }

    fn configure_long<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: &LongConfig) {
        if let LongConfig::Links(offsets) = config {
            Self::relink(f, me.id(), offsets);
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
