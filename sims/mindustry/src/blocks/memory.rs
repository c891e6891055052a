//! Memory cells and banks, whose numbers are the world's circuits' (logic spec, section 2).

use super::prelude::*;
use crate::logic::run::Hardware;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory;

impl Rule for Memory {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn hardware(stats: &BlockStats) -> Hardware {
        Hardware::Memory { capacity: stats.memory_capacity }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
