//! Building a schematic in a world.

use super::Schematic;
use crate::{LongConfig, Placement, RuleError, Tile, World};

impl World {
    /// Builds a schematic with its tile (0, 0) at `corner`, leaving out the blocks that this world's
    /// table lacks. If a building does not fit, those before it stay.
    pub fn paste(
        &mut self,
        schematic: &Schematic,
        corner: impl Into<Tile>,
    ) -> Result<(), RuleError> {
        let schematic = schematic.clone().read_with(self.table());
        self.paste_with(&schematic, corner.into(), |_, _, outcome| outcome)
    }

    /// Builds a schematic that was read with this world's table. `check` hears how each placement
    /// and each linking of a node went, and may end it.
    pub(crate) fn paste_with<E>(
        &mut self,
        schematic: &Schematic,
        corner: Tile,
        mut check: impl FnMut(&mut Self, Placement, Result<(), RuleError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut nodes = Vec::new();
        for (mut building, mut long) in schematic.steps() {
            building.at = corner.offset(building.at.x, building.at.y);
            // A node links to what stands, so it waits for all the rest (power spec section 2).
            if let Some(links) = long.take_if(|long| matches!(long, LongConfig::Links(_))) {
                nodes.push((building, links));
            }
            let outcome = self.place_long(building, long);
            check(self, building, outcome)?;
        }
        for (node, links) in nodes {
            let outcome = self.configure_long(node.at, links);
            check(self, node, outcome)?;
        }
        Ok(())
    }
}
