//! What is written on a building in the picture: its arrow or name, its setting and its figures.

use maud::{Markup, html};

use super::drawing::TILE;
use super::explain::{crafter_at, moves_things};
use super::page::Palette;
use super::{erekir, plant, tables};
use crate::analysis::{Crafter, Hindrance, Thing, Throughput, Traffic};
use crate::{Block, Kind};

/// The height of a line of a large building's name.
const LINE: i32 = 12;

/// In the building's own coordinates, from its north-west corner.
pub(super) fn face(run: &Throughput, building: &Traffic, palette: &Palette) -> Markup {
    let crafter = crafter_at(run, building.at);
    match (building.size, crafter) {
        (1, None) => small(building, palette),
        (1, Some(crafter)) => html! {
            text.name x="24" y="21" { (short_name(building)) }
            text.rate x="24" y="39" { (tables::percent(crafter.working)) }
        },
        _ => large(run, building, crafter),
    }
}

/// An arrow or a word, then the setting if it has one, then the rate.
fn small(building: &Traffic, palette: &Palette) -> Markup {
    let (setting, rate) = (setting(building), rate(building));
    let top = match (&setting, &rate) {
        (Some(_), _) => 11,
        (None, Some(_)) => 17,
        (None, None) => 24,
    };
    html! {
        @if let Some(shape) = arrow(building) {
            @let scale = if setting.is_some() { 0.7 } else { 1.0 };
            path.arrow transform={ (pointing(building, 24, top)) " scale(" (scale) ")" } d=(shape) {}
        } @else {
            text.name x="24" y=(top + 3) { (short_name(building)) }
        }
        @if let Some(setting) = &setting {
            g.setting style=(palette.of(building.set_to.as_slice())) {
                rect x="4" y="18" width="40" height="11" rx="2" {}
                text x="24" y="26.5" { (setting) }
            }
        }
        @if let Some(rate) = rate {
            text.rate x="24" y=(if setting.is_some() { 41 } else { 39 }) { (rate) }
        }
    }
}

/// The name, the main figure, and a line of notes.
fn large(run: &Throughput, building: &Traffic, crafter: Option<&Crafter>) -> Markup {
    let middle = i32::from(building.size) * TILE / 2;
    let is_catcher = run.catchers.iter().any(|catcher| catcher.at == building.at);
    let name = if is_catcher { "added-driver" } else { building.block.name() };
    let figure = crafter.map(|it| tables::percent(it.working)).or_else(|| rate(building));
    let words = name.split('-').count() as i32;
    let last_line = if figure.is_some() { middle - 13 } else { middle + (words - 1) * LINE / 2 };
    let notes_from = if figure.is_some() { middle + 24 } else { last_line + 16 };
    let hindrance = crafter.and_then(|crafter| crafter.hindrance);
    let cause = match run.explosion.filter(|explosion| explosion.at == building.at) {
        Some(_) => Some("explodes".to_owned()),
        None => crafter.and_then(cause),
    };
    let notes = notes(run, building, crafter.is_some());
    html! {
        @if let Some(shape) = arrow(building) {
            @let (dx, dy) = building.rot.offset();
            @let far = middle - 18;
            path.arrow transform=(pointing(building, middle + dx * far, middle - dy * far)) d=(shape) {}
        }
        @if building.kind != Kind::Inert {
            @for (line, word) in (1..).zip(name.split('-')) {
                text.title x=(middle) y=(last_line - (words - line) * LINE) { (word) }
            }
        }
        @if let Some(figure) = figure { text.share x=(middle) y=(middle + 9) { (figure) } }
        @for (line, note) in (0..).zip(&notes) {
            text.note x=(middle) y=(notes_from + LINE * line) { (note) }
        }
        @if let Some(cause) = cause {
            text.cause.blocked[hindrance == Some(Hindrance::Blocked)].cold[hindrance == Some(Hindrance::Cold)]
                x=(middle) y=(notes_from + LINE * notes.len() as i32) { (cause) }
        }
    }
}

/// As many as fit of what a large building makes, is stocked with, or is set to.
fn notes(run: &Throughput, building: &Traffic, is_crafter: bool) -> Vec<String> {
    let power = building.power_per_second.filter(|_| is_crafter);
    let mut notes = Vec::from_iter(power.map(|power| format!("{} power", plant::figure(power))));
    notes.extend(building.unit.map(|unit| unit.to_string()));
    let stocks = run.stocks.iter().filter(|stock| stock.at == building.at);
    let stocked: Vec<&str> = stocks.map(|stock| first_word(stock.item.into())).collect();
    let in_a_line = usize::from(building.size - 1);
    notes.extend(stocked.chunks(in_a_line).map(|items| format!("+ {}", items.join(", "))));
    notes.truncate(usize::from(building.size));
    notes
}

fn cause(crafter: &Crafter) -> Option<String> {
    let scarcest = crafter.starved.iter().max_by(|a, b| a.1.total_cmp(b.1));
    Some(match (crafter.hindrance?, scarcest) {
        (Hindrance::Disabled, _) => "switched off".to_owned(),
        (Hindrance::Unpowered, _) => "lacks power".to_owned(),
        (Hindrance::WithoutUnit, _) => "waits for a unit".to_owned(),
        (Hindrance::Cold, _) => erekir::lack_of_heat(crafter),
        (Hindrance::Starved, Some((&thing, _))) => format!("lacks {}", first_word(thing)),
        (Hindrance::Starved, None) => "starved".to_owned(),
        (Hindrance::Blocked, _) => "blocked".to_owned(),
    })
}

/// What it moves in a second, or the power that it makes.
fn rate(building: &Traffic) -> Option<String> {
    let is_power_source = building.kind == Kind::Node;
    let power = building.power_per_second.filter(|_| !is_power_source);
    let rate = power.or(moves_things(building).then_some(building.per_second))?;
    let sign = if power.is_some() { "+" } else { "" };
    Some(format!("{sign}{rate:.0$}", usize::from(rate < 99.95)))
}

/// What a sorter, an unloader or one of their like is set to.
fn setting(building: &Traffic) -> Option<&'static str> {
    let unset = match building.kind {
        Kind::Sorter => Some("nothing"),
        Kind::Unloader | Kind::DuctUnloader => Some("any"),
        Kind::DuctRouter | Kind::StackRouter => None,
        Kind::ItemSource | Kind::LiquidSource => Some("nothing"),
        _ => return None,
    };
    building.set_to.map(first_word).or(unset)
}

fn first_word(thing: Thing) -> &'static str {
    thing.name().split('-').next().unwrap_or_default()
}

fn pointing(building: &Traffic, x: i32, y: i32) -> String {
    format!("translate({x} {y}) rotate({})", -90 * i32::from(building.rot.rot()))
}

/// Its arrow, pointing east.
fn arrow(building: &Traffic) -> Option<&'static str> {
    erekir::arrow(building, building.kind).or(match building.kind {
        Kind::Belt => Some("M-4 -7l7 7l-7 7"),
        Kind::StackBelt => Some("M-7 -7l7 7l-7 7m7 -14l7 7l-7 7"),
        Kind::Diode => Some("M-8 -7l12 7l-12 7zM6 -7v14"),
        Kind::UnitFactory | Kind::Reconstructor | Kind::PayloadConveyor => Some("M-4 -9l9 9l-9 9"),
        kind => kind.rotates().then_some("M-9 0h17m-6 -6l6 6l-6 6"),
    })
}

/// At most ten letters.
fn short_name(building: &Traffic) -> String {
    let word = match (building.kind, building.block) {
        (Kind::ItemVoid | Kind::LiquidVoid, _) => "outlet",
        (Kind::Inert, _) => "",
        (_, Block::OVERFLOW_GATE) => "overflow",
        (_, Block::UNDERFLOW_GATE) => "underflow",
        (_, Block::INVERTED_SORTER) => "inverted",
        (_, Block::COMBUSTION_GENERATOR) => "burner",
        (_, Block::SOLAR_PANEL) => "solar",
        (_, Block::POWER_SOURCE) => "power",
        (_, Block::MEMORY_CELL) => "memory",
        (Kind::PhaseBridge, _) | (_, Block::PHASE_CONDUIT) => "phase",
        (kind, _) if kind.is_bridge() => "bridge",
        (_, block) => block.name().rsplit('-').next().unwrap_or_default(),
    };
    format!("{word:.10}")
}
