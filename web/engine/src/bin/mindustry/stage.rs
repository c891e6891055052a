//! What the player shows of a run that does not change from frame to frame.
//! `web/src/mindustry/stage.ts` describes each field.

use sametick_mindustry::analysis::{Flow, Hindrance, LeftOut, Thing, Throughput, Traffic};
use sametick_mindustry::questions::ThroughputAnswer;
use sametick_mindustry::{Config, Footprint, Ground, Item, Kind, Liquid, Tile, World};
use sametick_web::listed;
use serde::Serialize;
use serde_json::{Value as Json, json};

#[derive(Serialize)]
pub(crate) struct Stage {
    title: String,
    summary: Vec<String>,
    warnings: usize,
    products: Vec<Json>,
    inputs: Vec<Json>,
    ticks: u64,
    settled_after_tick: u64,
    fps: f64,
    width: i32,
    height: i32,
    pieces: Vec<Piece>,
    feeding: Vec<String>,
    suggestions: Json,
    clipboard: String,
    names: Json,
}

#[derive(Default, Serialize)]
struct Piece {
    at: Tile,
    low: Tile,
    size: u8,
    block: String,
    kind: Option<Kind>,
    rot: Option<u8>,
    partner: Option<Tile>,
    links: Vec<Tile>,
    set_to: Option<Thing>,
    takes: Option<&'static str>,
    ground: Option<Ground>,
    liquid_capacity: f32,
    end: Option<&'static str>,
    is_guess: bool,
    trouble: Option<&'static str>,
    label: String,
    figure: String,
    explanation: Vec<String>,
}

impl Stage {
    pub(crate) fn of(answer: &ThroughputAnswer) -> Self {
        let (run, world) = (&answer.run, answer.rig.world());
        let mut scratch = world.clone();
        let standing = run.buildings.iter().map(|it| Piece::standing(it, answer, &mut scratch));
        let (width, height) = world.size();
        Self {
            title: answer.title(),
            summary: answer.summary(),
            warnings: run.warnings.len(),
            products: products(run),
            inputs: run.inputs.iter().map(flow_rate).collect(),
            ticks: run.ticks,
            settled_after_tick: run.settled_after_tick,
            fps: run.fps,
            width,
            height,
            pieces: run.left_out.iter().map(Piece::left_out).chain(standing).collect(),
            feeding: answer.feeding.clone(),
            suggestions: json!(answer.suggestions),
            clipboard: answer.schematic.to_base64(),
            names: json!({
                "blocks": listed(world.table().blocks().iter().map(|stats| stats.block)),
                "items": listed(Item::all()),
                "liquids": listed(Liquid::all()),
                "grounds": listed(Ground::all()),
            }),
        }
    }
}

fn flow_rate(flow: &Flow) -> Json {
    json!({"name": flow.thing, "rate": flow.settled_per_second, "per": "s"})
}

/// Units, items and liquids, and power where there is some to spare.
fn products(run: &Throughput) -> Vec<Json> {
    let units = run.units.iter();
    let units =
        units.map(|it| json!({"name": it.unit, "rate": it.settled_per_minute, "per": "min"}));
    let power = run.power.iter().filter(|power| power.net_per_second > 0.0);
    let power = power.map(|it| json!({"name": "power", "rate": it.net_per_second, "per": "s"}));
    units.chain(run.products.iter().map(flow_rate)).chain(power).collect()
}

impl Piece {
    fn left_out(LeftOut { at, block, size, .. }: &LeftOut) -> Self {
        let explanation = vec![format!("{block} at {at}"), "It is left out of the run.".to_owned()];
        Self {
            at: *at,
            low: Footprint::new(*at, *size).low(),
            size: *size,
            block: block.clone(),
            label: short_name(block).to_owned(),
            figure: "✕".to_owned(),
            explanation,
            ..Self::default()
        }
    }

    /// What a building can be set to is found by trying, in `scratch`.
    fn standing(building: &Traffic, answer: &ThroughputAnswer, scratch: &mut World) -> Self {
        let (run, at) = (&answer.run, building.at);
        let stats = &answer.rig.world().table()[building.block];
        let crafter = run.crafters.iter().find(|it| it.at == at);
        let added = run.added.iter().find(|it| it.at == at);
        let end = added.map(|it| if it.supplies.is_some() { "source" } else { "outlet" });
        let settings =
            [("item", Config::Item(Item::COPPER)), ("liquid", Config::Liquid(Liquid::WATER))];
        let takes = settings.into_iter().find(|&(_, it)| scratch.configure(at, it).is_ok());
        let takes = takes.map(|(what, _)| what);
        let trouble = match crafter.and_then(|it| it.hindrance) {
            Some(Hindrance::Blocked) => Some("blocked"),
            Some(_) => Some("starved"),
            None if building.is_jammed() => Some("blocked"),
            None => building.is_at_capacity().then_some("full"),
        };
        let figure = match crafter {
            Some(crafter) => format!("{:.0}%", 100.0 * crafter.working),
            None if building.per_second > 0.0 => format!("{:.1}", building.per_second),
            None => String::new(),
        };
        let (block, set_to) = (building.block.name(), building.set_to);
        Self {
            at,
            low: Footprint::new(at, building.size).low(),
            size: building.size,
            block: block.to_owned(),
            kind: Some(building.kind),
            rot: stats.rotates.then(|| building.rot.rot()),
            partner: building.partner,
            links: building.links.clone(),
            set_to,
            takes,
            ground: run.grounds.iter().find(|it| it.at == at).map(|it| it.ground),
            liquid_capacity: stats.liquid_capacity,
            end,
            is_guess: added.is_some_and(|it| it.is_guess()),
            trouble,
            label: set_to.map(Thing::name).or(end).unwrap_or(short_name(block)).to_owned(),
            figure,
            explanation: answer.explain(at),
        }
    }
}

/// The word of a block's name that fits on one tile and says most.
fn short_name(block: &str) -> &str {
    let is_telling = |word: &&str| !matches!(*word, "gate" | "conveyor" | "conduit" | "panel");
    block.rsplit('-').find(is_telling).unwrap_or(block)
}
