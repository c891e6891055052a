//! What the player shows of a run that does not change from frame to frame.
//! `web/src/mindustry/stage.ts` describes each field.

use sametick_mindustry::analysis::{Flow, Hindrance, LeftOut, Phase, Thing, Throughput};
use sametick_mindustry::questions::{GroundAt, OutletAt, SourceAt, ThroughputAnswer};
use sametick_mindustry::{Building, Config, Ground, Item, Kind, Liquid, Tile, World};
use sametick_web::listed;
use serde::Serialize;
use serde_json::{Value as Json, json};

#[derive(Serialize)]
pub(crate) struct Stage {
    title: String,
    verdict: Vec<String>,
    warnings: usize,
    products: Vec<Json>,
    inputs: Vec<Json>,
    ticks: u64,
    settled_after_tick: u64,
    fps: f64,
    width: i32,
    height: i32,
    pieces: Vec<Piece>,
    feeding: Json,
    clipboard: Option<String>,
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
        let rate = |flow: &Flow| json!({"name": flow.thing, "per_second": flow.settled_per_second});
        let mut scratch = world.clone();
        let standing = world.buildings().map(|it| Piece::standing(&it, answer, &mut scratch));
        let (width, height) = world.size();
        Self {
            title: run.name.clone(),
            verdict: Vec::new(),
            warnings: run.warnings.len(),
            products: run.products.iter().map(rate).collect(),
            inputs: run.inputs.iter().map(rate).collect(),
            ticks: run.ticks,
            settled_after_tick: run.settled_after_tick,
            fps: run.fps,
            width,
            height,
            pieces: run.left_out.iter().map(Piece::left_out).chain(standing).collect(),
            feeding: feeding(run),
            clipboard: None,
            names: json!({
                "blocks": listed(world.table().blocks().iter().map(|stats| stats.block)),
                "items": listed(Item::all()),
                "liquids": listed(Liquid::all()),
                "grounds": listed(Ground::all()),
            }),
        }
    }
}

/// The question's fields that lay what this run had, without a guess.
fn feeding(run: &Throughput) -> Json {
    let sources = run.added.iter().filter_map(|it| Some(SourceAt(it.at, it.supplies?)));
    let outlets = run.added.iter().filter(|it| it.supplies.is_none()).map(|it| {
        let is_for_liquid = run.rules.table()[it.block].kind == Kind::LiquidVoid;
        OutletAt(it.at, Some(if is_for_liquid { Phase::Liquid } else { Phase::Item }))
    });
    let grounds = run.grounds.iter().map(|it| GroundAt(it.at, it.ground, Some(it.tiles)));
    json!({"source": listed(sources), "outlet": listed(outlets), "ground": listed(grounds)})
}

impl Piece {
    fn left_out(LeftOut { at, block, .. }: &LeftOut) -> Self {
        let explanation = vec![format!("{block} at {at}"), "It is left out of the run.".to_owned()];
        let (at, block) = (*at, block.clone());
        Self { at, low: at, size: 1, label: "✕".into(), block, explanation, ..Self::default() }
    }

    /// What a building can be set to is found by trying, in `scratch`.
    fn standing(building: &Building<'_>, answer: &ThroughputAnswer, scratch: &mut World) -> Self {
        let (run, at, stats) = (&answer.run, building.at(), building.stats());
        let traffic = run.building(at);
        let crafter = run.crafters.iter().find(|it| it.at == at);
        let added = run.added.iter().find(|it| it.at == at);
        let end = added.map(|it| if it.supplies.is_some() { "source" } else { "outlet" });
        let set_to = traffic.and_then(|it| it.set_to);
        let settings =
            [("item", Config::Item(Item::COPPER)), ("liquid", Config::Liquid(Liquid::WATER))];
        let takes = settings.into_iter().find(|&(_, it)| scratch.configure(at, it).is_ok());
        let trouble = match crafter.and_then(|it| it.hindrance) {
            Some(Hindrance::Blocked) => Some("blocked"),
            Some(_) => Some("starved"),
            None if traffic.is_some_and(|it| it.is_jammed()) => Some("blocked"),
            None => traffic.is_some_and(|it| it.is_at_capacity()).then_some("full"),
        };
        let figure = match (crafter, traffic) {
            (Some(crafter), _) => format!("{:.0}%", 100.0 * crafter.working),
            (_, Some(traffic)) if traffic.per_second > 0.0 => format!("{:.1}", traffic.per_second),
            _ => String::new(),
        };
        let block = building.block().name();
        Self {
            at,
            low: building.footprint().low(),
            size: stats.size,
            block: block.to_owned(),
            kind: Some(building.kind()),
            rot: stats.rotates.then(|| building.rot().rot()),
            partner: traffic.and_then(|it| it.partner),
            links: Vec::new(),
            set_to,
            takes: takes.map(|(what, _)| what),
            ground: run.grounds.iter().find(|it| it.at == at).map(|it| it.ground),
            liquid_capacity: stats.liquid_capacity,
            end,
            is_guess: added.is_some_and(|it| it.is_guess()),
            trouble,
            label: set_to.map(Thing::name).or(end).unwrap_or(short_name(block)).to_owned(),
            figure,
            explanation: vec![format!("{block} at {at}")],
        }
    }
}

/// The word of a block's name that fits on one tile and says most.
fn short_name(block: &str) -> &str {
    let is_telling = |word: &&str| !matches!(*word, "gate" | "conveyor" | "conduit" | "panel");
    block.rsplit('-').find(is_telling).unwrap_or(block)
}
