//! Blocks that only use power (power spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load;

impl Rule for Load {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
