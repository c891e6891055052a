//! The layout as text.

use std::collections::{BTreeMap, BTreeSet};

use super::erekir;
use crate::analysis::{Rig, Throughput, Traffic};
use crate::{Block, Footprint, Kind, Tile};

use sametick_kit::render::{Text, Tone};

/// A wider map has two characters for a tile instead of three, and fewer column numbers.
const WIDEST_ROOMY: i32 = 32;
const LEGEND_WIDTH: usize = 96;
/// No world is larger, though a file may put a block that is left out anywhere.
const FARTHEST: i32 = 128 + 2 * Rig::CORNER.x;

pub(super) fn footprint(building: &Traffic) -> Footprint {
    Footprint::new(building.at, building.size)
}

/// The south-west and north-east corners of all that there is to show.
pub(super) fn bounds(run: &Throughput) -> (Tile, Tile) {
    let footprints = run.buildings.iter().map(footprint);
    let left_out = (run.left_out.iter().map(|building| building.footprint())).filter(|it| {
        (0..=FARTHEST).contains(&it.origin().x) && (0..=FARTHEST).contains(&it.origin().y)
    });
    let walls = run.walls.iter().flat_map(|choice| choice.tiles.iter().copied());
    (footprints.chain(left_out).flat_map(|it| [it.low(), it.high()]).chain(walls))
        .map(|tile| (tile, tile))
        .reduce(|(low, high), (tile, _)| {
            let low = Tile::new(low.x.min(tile.x), low.y.min(tile.y));
            (low, Tile::new(high.x.max(tile.x), high.y.max(tile.y)))
        })
        .unwrap_or((Rig::CORNER, Rig::CORNER))
}

/// The signs in use, each with its meaning.
#[derive(Default)]
struct Legend {
    meanings: BTreeSet<(String, String)>,
    crafters: BTreeMap<Block, String>,
}

impl Legend {
    fn explain(&mut self, sign: &str, meaning: &str) -> String {
        self.meanings.insert((meaning.to_owned(), sign.to_owned()));
        sign.to_owned()
    }

    fn sign(&mut self, building: &Traffic) -> String {
        let kind = building.kind;
        let arrow = [">", "^", "<", "v"][usize::from(building.rot.rot())];
        if let Some((sign, meaning)) = erekir::pointing_sign(kind) {
            self.explain(&format!("{sign}>"), meaning);
            return format!("{sign}{arrow}");
        }
        let (sign, meaning) = match kind {
            Kind::Belt => ("", "conveyor"),
            Kind::StackBelt => (
                "=",
                if building.block.is_erekir() { "surge conveyor" } else { "plastanium conveyor" },
            ),
            Kind::Conduit => ("~", "conduit"),
            Kind::Junction => ("+", "junction"),
            Kind::LiquidJunction => ("~+", "liquid junction"),
            Kind::Router => ("*", "router"),
            Kind::LiquidRouter => ("~*", "liquid router or tank"),
            Kind::Sorter => ("/", "sorter"),
            Kind::Gate => ("%", "gate"),
            Kind::BufferedBridge | Kind::PhaseBridge => ("B", "bridge"),
            Kind::LiquidBridge => ("~B", "liquid bridge"),
            Kind::Unloader => ("U", "unloader"),
            Kind::Storage => ("[]", "storage"),
            Kind::ItemSource | Kind::LiquidSource => ("s", "own source"),
            Kind::ItemVoid | Kind::LiquidVoid => ("o", "own void"),
            Kind::Processor => ("P", "processor"),
            Kind::Switch | Kind::Message | Kind::Memory => ("p", "switch, message or memory"),
            Kind::Node => ("N", "power node"),
            Kind::Battery => ("b", "battery"),
            Kind::Diode => ("d", "diode"),
            Kind::MassDriver => ("D", "mass driver"),
            Kind::Core => ("C", "core"),
            Kind::PayloadConveyor => ("u", "payload conveyor"),
            Kind::PayloadRouter => ("u*", "payload router"),
            Kind::Turret | Kind::Standby => ("T", "turret"),
            Kind::Inert => ("#", "no effect"),
            _ => return self.initials(building.block),
        };
        if !kind.rotates() && !matches!(kind, Kind::Diode | Kind::PayloadConveyor) {
            return self.explain(sign, meaning);
        }
        self.explain(&format!("{sign}>"), meaning);
        format!("{sign}{arrow}")
    }

    /// The name's first letter, and the first later one that makes the pair new.
    fn initials(&mut self, block: Block) -> String {
        if !self.crafters.contains_key(&block) {
            let (first, rest) = block.name().split_at(1);
            let letters = rest.chars().filter(char::is_ascii_alphabetic).chain('a'..='z');
            let mut pairs = letters.map(|letter| format!("{first}{letter}"));
            let pair = pairs.find(|pair| self.crafters.values().all(|taken| taken != pair));
            let sign = self.explain(&pair.unwrap_or_default(), block.name());
            self.crafters.insert(block, sign);
        }
        self.crafters[&block].clone()
    }

    fn write(&self, text: &mut Text) {
        let mut line = String::new();
        for (meaning, sign) in &self.meanings {
            if line.len() + sign.len() + meaning.len() > LEGEND_WIDTH {
                text.toned(Tone::Faint, std::mem::take(&mut line).trim_end()).line("");
            }
            line += &format!("{sign} {meaning}   ");
        }
        text.toned(Tone::Faint, line.trim_end()).line("");
    }
}

pub(super) fn write(text: &mut Text, run: &Throughput) {
    let (mut legend, mut signs) = (Legend::default(), BTreeMap::new());
    let added: BTreeMap<Tile, _> = run.added.iter().map(|added| (added.at, added)).collect();
    for building in &run.left_out {
        let sign = (legend.explain("X", "left out"), Some(Tone::Bad));
        signs.extend(building.footprint().tiles().map(|tile| (tile, sign.clone())));
    }
    for &tile in run.walls.iter().flat_map(|choice| &choice.tiles) {
        signs.insert(tile, (legend.explain("@", "added rock"), Some(Tone::Faint)));
    }
    for building in &run.buildings {
        let sign = match added.get(&building.at).map(|it| (it.supplies, it.is_guess())) {
            Some((Some(_), true)) => (legend.explain("S?", "guessed source"), Some(Tone::Warning)),
            Some((None, true)) => (legend.explain("O?", "guessed outlet"), Some(Tone::Warning)),
            Some((Some(_), _)) => (legend.explain("S", "added source"), Some(Tone::Good)),
            Some((None, _)) => (legend.explain("O", "added outlet"), Some(Tone::Good)),
            None => (legend.sign(building), None),
        };
        signs.extend(footprint(building).tiles().map(|tile| (tile, sign.clone())));
    }

    for catcher in &run.catchers {
        let sign = (legend.explain("O", "added outlet"), Some(Tone::Good));
        let tiles = run.building(catcher.at).into_iter().flat_map(|it| footprint(it).tiles());
        signs.extend(tiles.chain([catcher.void()]).map(|tile| (tile, sign.clone())));
    }

    let (low, high) = bounds(run);
    let width = if high.x - low.x < WIDEST_ROOMY && high.x < 100 { 3 } else { 2 };
    let empty = (".".to_owned(), Some(Tone::Faint));
    for y in (low.y..=high.y).rev() {
        text.toned(Tone::Faint, format!("{y:3} "));
        for x in low.x..=high.x {
            match signs.get(&Tile::new(x, y)).unwrap_or(&empty) {
                (sign, Some(tone)) => text.toned(*tone, format!("{sign:>width$}")),
                (sign, None) => text.push(format!("{sign:>width$}")),
            };
        }
        text.line("");
    }
    let mut numbers = String::new();
    for x in (low.x..=high.x).filter(|x| width == 3 || x % 5 == 0) {
        let room = 4 + width * (x - low.x + 1) as usize - numbers.len();
        numbers += &format!("{x:room$}");
    }
    text.toned(Tone::Faint, numbers).line("");
    legend.write(text);
    write_lines(text, run);
}

/// Says what the signs cannot show: at whom drivers shoot, and to what nodes are linked.
fn write_lines(text: &mut Text, run: &Throughput) {
    /// More lines of one sort are for the page and the JSON.
    const MOST: usize = 12;
    let drivers = run.buildings.iter().filter(|it| it.kind == Kind::MassDriver);
    let shots = drivers.filter_map(|it| Some(format!("D {} shoots at {}", it.at, it.partner?)));
    let nodes = run.buildings.iter().filter(|it| !it.links.is_empty());
    let links = nodes.map(|node| {
        let others: Vec<String> = node.links.iter().map(Tile::to_string).collect();
        format!("N {} links {}", node.at, others.join(" "))
    });
    for lines in [shots.collect::<Vec<_>>(), links.collect()] {
        for line in lines.iter().take(MOST) {
            text.toned(Tone::Faint, line).line("");
        }
        if lines.len() > MOST {
            text.toned(Tone::Faint, format!("and {} more", lines.len() - MOST)).line("");
        }
    }
}
