//! One building in words.

use super::{ThroughputAnswer, erekir, plant, tables};
use crate::analysis::{Crafter, Throughput, Traffic};
use crate::{Kind, Tile};

impl ThroughputAnswer {
    /// What the run found of the building with this origin, in a few short lines. The first names
    /// it. There are none if no building has that origin.
    pub fn explain(&self, at: Tile) -> Vec<String> {
        self.run.building(at).map_or(Vec::new(), |building| lines(&self.run, building))
    }
}

pub(super) fn crafter_at(run: &Throughput, at: Tile) -> Option<&Crafter> {
    run.crafters.binary_search_by_key(&at, |it| it.at).ok().map(|index| &run.crafters[index])
}

/// Whether it hands on items or liquid, so that its rate says something.
pub(super) fn moves_things(building: &Traffic) -> bool {
    use Kind::*;
    let never_does = matches!(
        building.kind,
        Inert
            | Storage
            | Core
            | LiquidJunction
            | Incinerator
            | SlagIncinerator
            | Processor
            | Switch
            | Message
            | Memory
            | Node
            | BeamNode
            | Battery
            | Diode
            | Load
            | Standby
            | Mender
            | Shield
            | Turret
            | UnitFactory
            | Reconstructor
            | PayloadConveyor
            | PayloadRouter
            | PayloadVoid
    );
    let only_makes = building.heat.is_some() || building.power_per_second.is_some();
    !never_does && (!only_makes || building.per_second > 0.0)
}

pub(super) fn lines(run: &Throughput, building: &Traffic) -> Vec<String> {
    let (at, crafter) = (building.at, crafter_at(run, building.at));
    let mut lines = vec![format!("{} at {at}", building.block)];
    let is_added = run.added.iter().any(|added| added.at == at)
        || run.catchers.iter().any(|catcher| [catcher.at, catcher.void()].contains(&at));
    lines.extend(is_added.then(|| "added".to_owned()));
    lines.extend(
        run.explosion.filter(|it| it.at == at).map(|it| format!("explodes in tick {}", it.tick)),
    );
    lines.extend(building.set_to.map(|thing| format!("set to {thing}")));
    lines.extend(building.unit.map(|unit| format!("set to {unit}")));
    let grounds = run.grounds.iter().filter(|it| it.at == at);
    lines.extend(grounds.map(|it| format!("on {} tiles of {}", it.tiles, it.ground)));
    let stocks = run.stocks.iter().filter(|stock| stock.at == at);
    lines.extend(stocks.map(|stock| format!("kept at {} {}", stock.amount, stock.item)));
    lines.extend(building.partner.map(|partner| format!("sends to {partner}")));
    if !building.links.is_empty() {
        let links: Vec<String> = building.links.iter().map(Tile::to_string).collect();
        lines.push(format!("linked to {}", links.join(", ")));
    }
    if moves_things(building) {
        let most = building.capacity_per_second.map(|most| format!(", of at most {most:.2}"));
        lines.push(format!(
            "moves {:.2} a second{}",
            building.per_second,
            most.unwrap_or_default()
        ));
    }
    let power = building.power_per_second.map(plant::figure);
    lines.extend(power.map(|power| format!("makes {power} power a second")));
    if !building.holds.is_empty() {
        lines.push(format!("holds {}", tables::names(&building.holds)));
    }
    lines.extend(erekir::describe(building, crafter));
    lines.extend(crafter.map(|it| format!("at work {}", tables::percent(it.working))));
    lines.extend(crafter.map(tables::hindrances).filter(|causes| !causes.is_empty()));
    lines
}
