//! The layout as SVG, with the flow through each building.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::{Crafter, Hindrance, Throughput, Traffic};
use crate::{Block, Kind, Tile};
use maud::{Markup, html};

use super::page::Palette;
use super::{erekir, map, tables, terrain};

/// The side of a tile in the picture's units, and the least that keeps its text legible.
const TILE: i32 = 48;
const LEAST_PIXELS: i32 = 34;
const MOST_PIXELS: i32 = 58;
/// The room for the tiles' numbers.
const MARGIN: i32 = 26;

struct Drawing<'a> {
    run: &'a Throughput,
    palette: &'a Palette,
    low: Tile,
    high: Tile,
    crafters: BTreeMap<Tile, &'a Crafter>,
    added: BTreeSet<Tile>,
    guesses: BTreeSet<Tile>,
}

pub(super) fn layout(run: &Throughput, palette: &Palette) -> Markup {
    let (low, high) = map::bounds(run);
    let drawing = Drawing {
        run,
        palette,
        low,
        high,
        crafters: run.crafters.iter().map(|crafter| (crafter.at, crafter)).collect(),
        added: run.added.iter().map(|added| added.at).collect(),
        guesses: tables::guesses(run).collect(),
    };
    drawing.whole()
}

impl Drawing<'_> {
    /// A tile's north-west corner.
    fn corner(&self, tile: Tile) -> (i32, i32) {
        (MARGIN + (tile.x - self.low.x) * TILE, (self.high.y - tile.y) * TILE)
    }

    fn moved_to(&self, tile: Tile) -> String {
        let (x, y) = self.corner(tile);
        format!("translate({x} {y})")
    }

    fn whole(&self) -> Markup {
        let (low, high) = (self.low, self.high);
        let (columns, rows) = (high.x - low.x + 1, high.y - low.y + 1);
        let (width, height) = (MARGIN + columns * TILE, rows * TILE + MARGIN);
        let is_shown =
            |at: Tile| (low.x..=high.x).contains(&at.x) && (low.y..=high.y).contains(&at.y);
        let grid = terrain::Grid { side: TILE, corner: &|tile| self.corner(tile) };
        html! {
            svg.layout viewBox={ "0 0 " (width) " " (height) } role="img"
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
                @for building in &self.run.buildings { (self.building(building)) }
                @for building in &self.run.buildings { (self.link(building)) }
                @for building in self.run.left_out.iter().filter(|it| is_shown(it.at)) {
                    (terrain::left_out(building, grid))
                }
                (terrain::walls(self.run, grid))
                (terrain::heat(self.run, grid))
            }
        }
    }

    fn building(&self, building: &Traffic) -> Markup {
        let footprint = map::footprint(building);
        let side = i32::from(footprint.size()) * TILE;
        let kind = building.kind;
        let crafter = self.crafters.get(&building.at).copied();
        let hindrance = crafter.and_then(|crafter| crafter.hindrance);
        let is_guess = self.guesses.contains(&building.at);
        let load = if building.set_to.is_some()
            && !matches!(kind, Kind::Sorter | Kind::DuctRouter | Kind::StackRouter)
        {
            building.set_to.as_slice()
        } else {
            &building.holds
        };
        let is_end = matches!(
            kind,
            Kind::ItemSource | Kind::LiquidSource | Kind::ItemVoid | Kind::LiquidVoid
        );
        html! {
            g.full[building.is_at_capacity()]
                .starved[hindrance == Some(Hindrance::Starved)]
                .blocked[hindrance == Some(Hindrance::Blocked) || building.is_jammed()]
                .cold[hindrance == Some(Hindrance::Cold)] .gas[erekir::is_gas(self.run, load)]
                .crafter[crafter.is_some()] .inert[kind == Kind::Inert]
                transform=(self.moved_to(Tile::new(footprint.low().x, footprint.high().y)))
                style=[crafter.is_none().then(|| self.palette.of(load))] {
                title { (self.describe(building, crafter)) }
                rect.body x="2" y="2" width=(side - 4) height=(side - 4) rx=(if is_end { 16 } else { 4 }) {}
                @if let Some(crafter) = crafter {
                    (crafter_face(crafter, side))
                } @else {
                    (face(building, kind, side))
                }
                @if is_guess {
                    rect.guess x="1" y="1" width=(side - 2) height=(side - 2) {}
                    circle.badge cx=(side - 7) cy="7" r="7" {}
                    text.badge x=(side - 7) y="11" { "?" }
                }
            }
        }
    }

    /// A bridge's span, beside the middle so that it hides no figure.
    fn link(&self, bridge: &Traffic) -> Markup {
        html! {
            @if let Some(partner) = bridge.partner {
                @let [(x1, y1), (x2, y2)] = [bridge.at, partner].map(|tile| self.corner(tile));
                @let (dx, dy) = if y1 == y2 { (TILE / 2, 6) } else { (6, TILE / 2) };
                g.link style=(self.palette.of(&bridge.holds)) {
                    line x1=(x1 + dx) y1=(y1 + dy) x2=(x2 + dx) y2=(y2 + dy) {}
                    circle cx=(x2 + dx) cy=(y2 + dy) r="3.5" {}
                }
            }
        }
    }

    fn describe(&self, building: &Traffic, crafter: Option<&Crafter>) -> String {
        let mut lines = vec![format!("{} at {}", building.block, building.at)];
        lines.extend(self.added.contains(&building.at).then(|| "added".to_owned()));
        lines.extend(building.set_to.map(|thing| format!("set to {thing}")));
        let most = building.capacity_per_second.map(|most| format!(", of at most {most:.2}"));
        lines.push(format!(
            "moves {:.2} a second{}",
            building.per_second,
            most.unwrap_or_default()
        ));
        if !building.holds.is_empty() {
            lines.push(format!("holds {}", tables::names(&building.holds)));
        }
        lines.extend(erekir::describe(building, crafter));
        lines.extend(crafter.map(tables::hindrances));
        lines.join("\n")
    }
}

/// A carrier's arrow or name, above its flow.
fn face(building: &Traffic, kind: Kind, side: i32) -> Markup {
    let middle = side / 2;
    html! {
        @if let Some(shape) = erekir::arrow(building, kind) {
            path.arrow transform={ "translate(" (middle) " " (middle - 7) ") rotate(" (-90 * i32::from(building.rot.rot())) ")" } d=(shape) {}
        } @else if kind.rotates() {
            path.arrow transform={ "translate(24 17) rotate(" (-90 * i32::from(building.rot.rot())) ")" }
                d=(match kind {
                    Kind::Belt => "M-4 -7l7 7l-7 7",
                    Kind::StackBelt => "M-7 -7l7 7l-7 7m7 -14l7 7l-7 7",
                    _ => "M-9 0h17m-6 -6l6 6l-6 6",
                }) {}
        } @else {
            text.name x=(middle) y=(middle - 3) { (label(building, kind)) }
        }
        @if building.heat.is_none() && !matches!(kind, Kind::BeamNode | Kind::SlagIncinerator | Kind::Inert | Kind::Storage | Kind::LiquidJunction | Kind::Incinerator) && !is_logic(kind) {
            @let decimals = usize::from(building.per_second < 99.95);
            text.rate x=(middle) y=(middle + 15) { (format!("{:.decimals$}", building.per_second)) }
        }
    }
}

fn is_logic(kind: Kind) -> bool {
    matches!(kind, Kind::Processor | Kind::Switch | Kind::Message | Kind::Memory)
}

/// At most nine letters for a building that has no arrow.
fn label(building: &Traffic, kind: Kind) -> String {
    let word = match (kind, building.set_to) {
        (Kind::ItemSource | Kind::LiquidSource, Some(thing)) => thing.name(),
        (Kind::ItemVoid | Kind::LiquidVoid, _) => "outlet",
        (Kind::Inert, _) => return String::new(),
        (Kind::Gate, _) if building.block == Block::OVERFLOW_GATE => "overflow",
        (Kind::Gate, _) => "underflow",
        _ if kind.is_bridge() => "bridge",
        _ => building.block.name().rsplit('-').next().unwrap_or_default(),
    };
    format!("{word:.9}")
}

/// A crafter's name, its share of time at work, and what holds it back.
fn crafter_face(crafter: &Crafter, side: i32) -> Markup {
    let middle = side / 2;
    let scarcest = crafter.starved.iter().max_by(|a, b| a.1.total_cmp(b.1));
    let cause = match (crafter.hindrance, scarcest) {
        (Some(Hindrance::Disabled), _) => "switched off".to_owned(),
        (Some(Hindrance::Starved), Some((thing, _))) => format!("lacks {thing}"),
        (Some(Hindrance::Cold), _) => erekir::lack_of_heat(crafter),
        (Some(_), _) => "blocked".to_owned(),
        (None, _) => String::new(),
    };
    html! {
        @if side == TILE {
            @let word = crafter.block.name().rsplit('-').next().unwrap_or_default();
            text.name x=(middle) y="21" { (format!("{word:.8}")) }
            text.rate x=(middle) y="39" { (tables::percent(crafter.working)) }
        } @else {
            @for (line, word) in (0..).zip(crafter.block.name().split('-')) {
                text.title x=(middle) y=(middle - 25 + 13 * line) { (word) }
            }
            text.share x=(middle) y=(middle + 14) { (tables::percent(crafter.working)) }
            text.cause x=(middle) y=(middle + 33) { (cause) }
        }
    }
}
