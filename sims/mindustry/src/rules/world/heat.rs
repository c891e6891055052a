//! Heat from outside a world.

use super::World;
use crate::rules::limits::{self, check};
use crate::{RuleError, Tile};

impl World {
    /// From now on, a building that needs or conducts heat gathers this much more, from 0 to a
    /// million. It stands for heaters elsewhere, and is no rule of the game.
    pub fn supply_heat(&mut self, tile: impl Into<Tile>, heat: f32) -> Result<(), RuleError> {
        let tile = tile.into();
        let heat = check("heat", heat, limits::HEAT)?.abs();
        let id = self.state.at(tile).ok_or(RuleError::NoBuilding(tile))?;
        let block = self.state.site(id).block;
        if !self.table[block].gathers_heat() {
            return Err(RuleError::WrongBlock(block, tile, "a block that needs or conducts heat"));
        }
        let origin = self.state.site(id).origin();
        self.edit(|factory| factory.shared_mut().outside_heat.insert(origin, heat));
        Ok(())
    }
}
