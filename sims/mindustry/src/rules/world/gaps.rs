//! Neighbourhoods that Erekir's spec leaves open.

use super::{Building, World};
use crate::blocks::Trait;
use crate::{Direction, Kind, Tile};

impl World {
    /// What is not established about the building on a tile, where it stands.
    pub(crate) fn gap_at(&self, tile: Tile) -> Option<String> {
        let building = self.building(tile)?;
        let at = building.at();
        if self.may_send_a_unit_at_rock(&building) {
            let gap = "releasing a unit at a wall is not established";
            return Some(format!("{gap}; the building at {at} keeps it"));
        }
        let near = building.neighbours().chain([at]).filter_map(|tile| self.building(tile));
        let is_new = |it: &Building<'_>| it.at() == at || building.stats().gathers_heat();
        let reactor = near.filter(is_new).find(|it| self.may_heat_with_thorium(it))?.at();
        let gap = "whether a thorium reactor gives off heat is not established";
        Some(format!("{gap}; the one at {reactor} gives none"))
    }

    /// Whether it is a thorium reactor beside something that needs or conducts heat.
    pub(crate) fn may_heat_with_thorium(&self, building: &Building<'_>) -> bool {
        let gathers = |at| self.building(at).is_some_and(|it| it.stats().gathers_heat());
        building.kind() == Kind::ThoriumReactor && building.neighbours().any(gathers)
    }

    fn may_send_a_unit_at_rock(&self, carrier: &Building<'_>) -> bool {
        let kind = carrier.kind();
        let is_exit = |&way: &Direction| way == carrier.rot() || kind == Kind::PayloadRouter;
        let ahead = |way| carrier.at().ahead(way, (carrier.stats().size / 2 + 1).into());
        kind.has(Trait::HoldsUnit)
            && kind != Kind::PayloadVoid
            && Direction::ALL.into_iter().filter(is_exit).any(|way| self.wall(ahead(way)).is_some())
    }
}
