//! The layout as SVG, with the flow through each building.
//!
//! It has three layers, so that nothing hides a figure: shapes, then lines, then [faces](face).

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::explain::{self, crafter_at};
use super::face::face;
use super::page::Palette;
use super::{erekir, map, tables, terrain};
use crate::analysis::{Hindrance, Thing, Throughput, Traffic};
use crate::{Kind, Tile};

/// The side of a tile in the picture's units, and the least that keeps its text legible.
pub(super) const TILE: i32 = 48;
const LEAST_PIXELS: i32 = 34;
const MOST_PIXELS: i32 = 58;
/// The room for the tiles' numbers.
const MARGIN: i32 = 26;

struct Drawing<'a> {
    run: &'a Throughput,
    palette: &'a Palette,
    low: Tile,
    high: Tile,
    guesses: BTreeSet<Tile>,
}

pub(super) fn layout(run: &Throughput, palette: &Palette) -> Markup {
    let (low, high) = map::bounds(run);
    let drawing = Drawing { run, palette, low, high, guesses: tables::guesses(run).collect() };
    drawing.whole()
}

impl Drawing<'_> {
    /// A tile's north-west corner.
    fn corner(&self, tile: Tile) -> (i32, i32) {
        (MARGIN + (tile.x - self.low.x) * TILE, (self.high.y - tile.y) * TILE)
    }

    fn whole(&self) -> Markup {
        let (low, high) = (self.low, self.high);
        let (columns, rows) = (high.x - low.x + 1, high.y - low.y + 1);
        let (width, height) = (MARGIN + columns * TILE, rows * TILE + MARGIN);
        let is_shown =
            |at: Tile| (low.x..=high.x).contains(&at.x) && (low.y..=high.y).contains(&at.y);
        let clip = self.clear_of_words(width, height);
        // A page may hold several pictures, which must not share the name.
        let mut checksum = flate2::Crc::new();
        checksum.update(clip.as_bytes());
        let clip_id = format!("clear-{:x}", checksum.sum());
        let grid = terrain::Grid { side: TILE, corner: &|tile| self.corner(tile) };
        html! {
            svg.layout viewBox={ "0 -4 " (width + 4) " " (height + 4) } role="img"
                aria-label="The layout, with the flow through each building"
                style={
                    "width:" (width * MOST_PIXELS / TILE) "px;"
                    "min-width:" (width * LEAST_PIXELS / TILE) "px"
                } {
                rect.floor x=(MARGIN) width=(columns * TILE) height=(rows * TILE) {}
                @for x in low.x..=high.x {
                    text.axis x=(self.corner(Tile::new(x, 0)).0 + TILE / 2) y=(height - 8) { (x) }
                }
                @for y in low.y..=high.y {
                    text.axis x=(MARGIN / 2) y=(self.corner(Tile::new(0, y)).1 + 28) { (y) }
                }
                marker #tip viewBox="0 0 10 10" refX="8" refY="5" markerWidth="5" markerHeight="5" orient="auto" {
                    path d="M0 0l10 5l-10 5z" {}
                }
                @for building in &self.run.buildings { (self.body(building)) }
                clipPath id=(clip_id) { path clip-rule="evenodd" d=(clip) {} }
                g.lines clip-path={ "url(#" (clip_id) ")" } { @for building in &self.run.buildings { (self.lines(building)) } }
                g.faces { @for building in &self.run.buildings { (self.face(building)) } }
                @for building in self.run.left_out.iter().filter(|it| is_shown(it.at)) {
                    (terrain::left_out(building, grid))
                }
                (terrain::walls(self.run, grid))
                (terrain::heat(self.run, grid))
            }
        }
    }

    /// A building's north-west corner.
    fn moved_to(&self, building: &Traffic) -> String {
        let footprint = map::footprint(building);
        let (x, y) = self.corner(Tile::new(footprint.low().x, footprint.high().y));
        format!("translate({x} {y})")
    }

    fn centre(&self, building: &Traffic) -> (f64, f64) {
        let footprint = map::footprint(building);
        let (x, y) = self.corner(Tile::new(footprint.low().x, footprint.high().y));
        let half = i32::from(building.size) * TILE / 2;
        ((x + half).into(), (y + half).into())
    }

    /// The colour of what it carries. A crafter has none.
    fn colour(&self, building: &Traffic) -> Option<String> {
        crafter_at(self.run, building.at).is_none().then(|| self.palette.of(load(building)))
    }

    /// Its shape, with the marks of what limits it.
    fn body(&self, building: &Traffic) -> Markup {
        let (side, kind) = (i32::from(building.size) * TILE, building.kind);
        let crafter = crafter_at(self.run, building.at);
        let hindrance = crafter.and_then(|crafter| crafter.hindrance);
        let lacks = matches!(
            hindrance,
            Some(Hindrance::Starved | Hindrance::Unpowered | Hindrance::WithoutUnit)
        );
        let is_electric = matches!(
            kind,
            Kind::Node | Kind::BeamNode | Kind::Battery | Kind::Diode | Kind::Solar | Kind::Thermal
        );
        html! {
            g.full[building.is_at_capacity()]
                .starved[lacks || self.run.explosion.is_some_and(|it| it.at == building.at)]
                .blocked[hindrance == Some(Hindrance::Blocked) || building.is_jammed()]
                .cold[hindrance == Some(Hindrance::Cold)]
                .crafter[crafter.is_some()] .inert[kind == Kind::Inert]
                .electric[is_electric] .liquid[is_for_liquids(kind)]
                transform=(self.moved_to(building)) style=[self.colour(building)] {
                title { (explain::lines(self.run, building).join("\n")) }
                rect.body x="2" y="2" width=(side - 4) height=(side - 4) rx=(if is_for_liquids(kind) { 18 } else { 3 }) {}
                @if self.guesses.contains(&building.at) {
                    rect.guess x="1" y="1" width=(side - 2) height=(side - 2) {}
                }
            }
        }
    }

    fn face(&self, building: &Traffic) -> Markup {
        let side = i32::from(building.size) * TILE;
        html! {
            g.gas[erekir::is_gas(self.run, load(building))]
                transform=(self.moved_to(building)) style=[self.colour(building)] {
                (face(self.run, building, self.palette))
                @if self.guesses.contains(&building.at) {
                    circle.badge cx=(side - 3) cy="5" r="6" {}
                    text.badge x=(side - 3) y="9" { "?" }
                }
            }
        }
    }

    /// The whole picture, with a hole where a large building has its words.
    fn clear_of_words(&self, width: i32, height: i32) -> String {
        let written_on = |it: &&Traffic| it.size > 1 && it.kind != Kind::Inert;
        let holes = self.run.buildings.iter().filter(written_on).map(|building| {
            let (x, y) = self.centre(building);
            let half = if building.size == 2 { 39.0 } else { 46.0 };
            format!("M{} {}h{side}v{side}h-{side}z", x - half, y - half, side = 2.0 * half)
        });
        format!("M0 -4H{}V{height}H0z{}", width + 4, holes.collect::<String>())
    }

    /// A bridge's span, a driver's line of fire, or a node's links.
    fn lines(&self, building: &Traffic) -> Markup {
        let partner = building.partner.and_then(|at| self.run.building(at));
        // Two linked nodes list each other.
        let linked = building.links.iter().filter_map(|&at| self.run.building(at));
        let linked = linked.filter(|other| other.links.is_empty() || other.at > building.at);
        html! {
            @for other in linked { path.wire d=(self.between(building, other)) {} }
            @if let Some(partner) = partner {
                g.link style=(self.palette.of(&building.holds)) {
                    @if building.kind == Kind::MassDriver {
                        path.shot d=(self.between(building, partner)) marker-end="url(#tip)" {}
                    } @else {
                        (self.span(building.at, partner.at))
                    }
                }
            }
        }
    }

    /// A line from the rim of one building to the rim of another, clear of their figures.
    fn between(&self, from: &Traffic, to: &Traffic) -> String {
        let [(x1, y1), (x2, y2)] = [from, to].map(|building| self.centre(building));
        let (dx, dy) = (x2 - x1, y2 - y1);
        let to_rim = |it: &Traffic| {
            f64::from(i32::from(it.size) * TILE / 2 - 7) / dx.abs().max(dy.abs()).max(1.0)
        };
        let point = |share: f64| format!("{:.0} {:.0}", x1 + dx * share, y1 + dy * share);
        format!("M{}L{}", point(to_rim(from)), point(1.0 - to_rim(to)))
    }

    /// A bridge's span runs in the gap between tiles, where nothing is written: on the left of its
    /// heading, so that opposite spans do not meet. It hooks into the bridges at both ends.
    fn span(&self, from: Tile, to: Tile) -> Markup {
        let (dx, dy) = ((to.x - from.x).signum(), (from.y - to.y).signum());
        let (left_x, left_y) = (dy, -dx);
        let point = |tile, aside: i32, ahead: i32| {
            let (x, y) = self.corner(tile);
            (x + TILE / 2 + left_x * aside + dx * ahead, y + TILE / 2 + left_y * aside + dy * ahead)
        };
        let corners =
            [point(from, 19, 12), point(from, 23, 16), point(to, 23, -16), point(to, 20, -13)];
        let points: Vec<String> = corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
        html! {
            polyline points=(points.join(" ")) {}
            circle cx=(corners[3].0) cy=(corners[3].1) r="3.5" {}
        }
    }
}

/// What gives a building its colour.
fn load(building: &Traffic) -> &[Thing] {
    let lets_others_pass =
        matches!(building.kind, Kind::Sorter | Kind::DuctRouter | Kind::StackRouter);
    if building.set_to.is_some() && !lets_others_pass {
        building.set_to.as_slice()
    } else {
        &building.holds
    }
}

fn is_for_liquids(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Conduit
            | LiquidRouter
            | LiquidJunction
            | LiquidBridge
            | ConduitBridge
            | LiquidSource
            | LiquidVoid
            | Pump
            | Extractor
    )
}
