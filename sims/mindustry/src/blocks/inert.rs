//! Walls, and whatever else only takes a place in lists (spec section 4).

use super::prelude::*;
use crate::logic::run::Hardware;
use crate::rules::Block;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inert;

impl Rule for Inert {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn hardware(stats: &BlockStats) -> Hardware {
        if stats.display_size.is_some() || stats.block == Block::TILE_LOGIC_DISPLAY {
            Hardware::Display { size: stats.display_size }
        } else {
            Hardware::None
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        match property {
            Property::Enabled | Property::Solid if f.site(id).block.is_door() => {
                Some((property == Property::Solid).into())
            }
            _ => None,
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
