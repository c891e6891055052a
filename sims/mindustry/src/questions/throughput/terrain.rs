//! What the picture shows besides the simulated buildings: walls of rock, the path of heat, and the
//! blocks that are left out.

use maud::{Markup, html};

use super::erekir::amount;
use super::map;
use crate::analysis::{HeatFlow, LeftOut, OutsideHeat, Rock, Throughput};
use crate::{Direction, Footprint, Tile};

/// Where tiles lie in the picture.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    /// The side of a tile.
    pub side: i32,
    /// A tile's north-west corner.
    pub corner: &'a dyn Fn(Tile) -> (i32, i32),
}

impl Grid<'_> {
    fn north_west(self, footprint: Footprint) -> (i32, i32) {
        (self.corner)(Tile::new(footprint.low().x, footprint.high().y))
    }

    /// The middle of the edge that a footprint shares with these tiles of its ring on one side.
    fn edge(self, beside: &[Tile], side: Direction) -> Option<(i32, i32)> {
        let [first, last] = [beside.first()?, beside.last()?].map(|&tile| (self.corner)(tile));
        let (dx, dy) = side.offset();
        let x = (first.0 + last.0 + self.side - dx * self.side) / 2;
        Some((x, (first.1 + last.1 + self.side + dy * self.side) / 2))
    }
}

pub(super) fn walls(run: &Throughput, grid: Grid<'_>) -> Markup {
    html! {
        @for choice in &run.walls {
            @for &tile in &choice.tiles {
                @let (x, y) = (grid.corner)(tile);
                g.rock transform={ "translate(" (x) " " (y) ")" } {
                    title { (choice.rock) " at " (tile) ", for the " (choice.block) " at " (choice.at) }
                    rect width=(grid.side) height=(grid.side) {}
                    text.name x=(grid.side / 2) y=(grid.side / 2 + 3) {
                        @match choice.rock {
                            Rock::Ore(ore) => (ore.name().trim_start_matches("ore-wall-")),
                            _ => "rock",
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn left_out(building: &LeftOut, grid: Grid<'_>) -> Markup {
    let ((x, y), side) =
        (grid.north_west(building.footprint()), i32::from(building.size) * grid.side);
    let (middle, letters) = (side / 2, 9 * usize::from(building.size));
    let state = if building.from_mod { "is from a mod" } else { "is not simulated" };
    html! {
        g.left-out transform={ "translate(" (x) " " (y) ")" } {
            title { (building.block) " at " (building.at) " " (state) }
            rect x="2" y="2" width=(side - 4) height=(side - 4) rx="4" {}
            path d={ "M" (middle - 8) " " (middle - 16) "l16 16m0 -16l-16 16" } {}
            text.name x=(middle) y=(middle + 16) { (format!("{:.letters$}", building.block)) }
        }
    }
}

/// An arrow across each edge that heat crosses, and a mark where it comes from outside.
pub(super) fn heat(run: &Throughput, grid: Grid<'_>) -> Markup {
    html! {
        @for flow in &run.heat_flows { @if let Some(arrow) = arrow(run, flow, grid) { (arrow) } }
        @for supply in run.outside_heat.iter().filter(|it| it.until_tick.is_none()) { @if let Some(mark) = mark(run, supply, grid) { (mark) } }
    }
}

fn arrow(run: &Throughput, flow: &HeatFlow, grid: Grid<'_>) -> Option<Markup> {
    let [from, to] = [run.building(flow.from)?, run.building(flow.to)?];
    let [ours, theirs] = [from, to].map(map::footprint);
    let (side, (x, y)) = Direction::ALL.into_iter().find_map(|side| {
        let shared: Vec<Tile> =
            ours.side(side).filter(|&tile| theirs.tiles().any(|it| it == tile)).collect();
        Some((side, grid.edge(&shared, side)?))
    })?;
    Some(html! {
        g.heat.unlit[flow.heat == 0.0] transform={ "translate(" (x) " " (y) ")" } {
            title { (amount(flow.heat)) " heat from the " (from.block) " at " (from.at) " to the " (to.block) }
            path transform={ "rotate(" (-90 * i32::from(side.rot())) ")" } d="M-12 -11h17l11 11l-11 11h-17z" {}
            text y="4" { (short(flow.heat)) }
        }
    })
}

fn mark(run: &Throughput, supply: &OutsideHeat, grid: Grid<'_>) -> Option<Markup> {
    let (x, y) = grid.north_west(map::footprint(run.building(supply.at)?));
    Some(html! {
        g.heat transform={ "translate(" (x + 21) " " (y + 13) ")" } {
            title { (amount(supply.heat.into())) " heat from outside the schematic" }
            rect x="-17" y="-9" width="34" height="18" rx="9" {}
            text y="4" { "+" (short(supply.heat.into())) }
        }
    })
}

/// At most about four characters.
fn short(heat: f64) -> String {
    if heat < 10.0 { amount(heat) } else { format!("{heat:.0}") }
}
