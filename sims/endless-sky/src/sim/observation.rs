//! What a step reports (spec 12).

use std::collections::BTreeSet;
use std::sync::Arc;

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::Node;
use crate::{Date, Game, MadeMission, NoticeKind, Reason, RuleError};

/// The work of listing one thing.
const WORK_PER_ITEM: u64 = 20;

/// A step's own result and, unless the step was a question, the pilot's state after it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct MissionsObservation {
    #[serde(flatten)]
    output: Output,
    #[serde(flatten)]
    state: Option<State>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Output {
    Offer {
        offered: Option<String>,
        asks: bool,
    },
    Job {
        accepted: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<Reason>,
    },
    Nodes {
        nodes: Vec<NodeView>,
    },
    Value {
        valid: bool,
        value: i64,
    },
    Matches {
        planets: Vec<String>,
        systems: Vec<String>,
    },
    Distances {
        jumps: Vec<(String, i32)>,
    },
    Spread {
        value: i32,
    },
    Galaxy {
        systems: Vec<SystemView>,
        planets: Vec<PlanetView>,
    },
    Check {
        passes: bool,
        reason: Option<Reason>,
    },
    Done {},
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct NodeView {
    tokens: Vec<String>,
    children: Vec<NodeView>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct SystemView {
    name: String,
    government: Option<String>,
    attributes: Vec<String>,
    links: Vec<String>,
    inaccessible: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct PlanetView {
    name: String,
    system: String,
    government: Option<String>,
    attributes: Vec<String>,
    inhabited: bool,
    wormhole: bool,
    can_land: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
struct State {
    /// Day, month and year.
    date: [i32; 3],
    credits: i64,
    /// Without zeros and computed ones.
    conditions: Vec<(String, i64)>,
    scheduled: Vec<(String, [i32; 3])>,
    ships: Vec<ShipView>,
    /// Only on a planet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pool: Option<PoolView>,
    active: Vec<MissionView>,
    jobs: Vec<MissionView>,
    waiting: Vec<MissionView>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct ShipView {
    system: String,
    crew: i32,
    mission_tons: i64,
    passengers: i64,
    commodity_tons: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
struct PoolView {
    free_tons: i64,
    free_bunks: i64,
    commodity_tons: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
struct MissionView {
    name: String,
    destination: String,
    waypoints: Vec<String>,
    stopovers: Vec<String>,
    cargo: String,
    tons: i32,
    passengers: i32,
    deadline: Option<[i32; 3]>,
    /// What `on complete` pays.
    payment: i64,
    /// Only for an active mission.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<bool>,
    /// Only for one that is on offer.
    #[serde(skip_serializing_if = "Option::is_none")]
    jumps: Option<i32>,
    /// What it uses that the rules leave out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    left_out: BTreeSet<NoticeKind>,
}

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(str::to_owned).collect()
}

impl MissionsObservation {
    pub(super) fn new(output: Output) -> Self {
        Self { output, state: None }
    }

    /// Adds the pilot's state, unless the step was a question.
    pub(super) fn complete(
        &mut self,
        game: &Game,
        context: &mut Context<'_>,
    ) -> Result<(), OverBudget> {
        if matches!(self.output, Output::Done {} | Output::Offer { .. } | Output::Job { .. }) {
            let state = State::of(game, context);
            let lists = [state.conditions.len(), state.scheduled.len(), state.ships.len()];
            let missions = state.active.len() + state.jobs.len() + state.waiting.len();
            context.spend(WORK_PER_ITEM * (lists.iter().sum::<usize>() + 10 * missions) as u64)?;
            self.state = Some(state);
        }
        Ok(())
    }
}

impl Output {
    pub(super) fn nodes(nodes: &[Node<'_>]) -> Self {
        fn view(node: &Node<'_>) -> NodeView {
            let children = node.children.iter().map(view).collect();
            NodeView { tokens: owned(node.tokens.iter().copied()), children }
        }
        Self::Nodes { nodes: nodes.iter().map(view).collect() }
    }

    pub(super) fn galaxy(game: &mut Game) -> Result<Self, RuleError> {
        let galaxy = Arc::clone(&game.galaxy);
        game.budget_mut().spend(10 * WORK_PER_ITEM * galaxy.size())?;
        let systems = galaxy.systems().map(|system| SystemView {
            name: system.name().to_owned(),
            government: system.government().map(str::to_owned),
            attributes: owned(system.attributes()),
            links: owned(galaxy.links(system).map(|link| link.name())),
            inaccessible: system.is_inaccessible(),
        });
        let mut planets = Vec::new();
        for planet in galaxy.planets() {
            planets.push(PlanetView {
                name: planet.name().to_owned(),
                system: planet.system().to_owned(),
                government: planet.government().map(str::to_owned),
                attributes: owned(planet.attributes()),
                inhabited: planet.is_inhabited(),
                wormhole: planet.is_wormhole(),
                can_land: game.can_land(planet.name())?,
            });
        }
        Ok(Self::Galaxy { systems: systems.collect(), planets })
    }
}

impl State {
    fn of(game: &Game, context: &Context<'_>) -> Self {
        let missions = |key: &str, list: &[MadeMission]| -> Vec<MissionView> {
            let wanted = list.iter().filter(|_| context.wants(key));
            wanted.map(|made| MissionView::of(made, key == "active")).collect()
        };
        let mut jobs = missions("jobs", game.jobs());
        jobs.sort_by(|one, other| one.name.cmp(&other.name));
        let conditions =
            context.wants("conditions").then(|| game.conditions()).into_iter().flatten();
        let ships = game.ships().iter().map(|ship| ShipView {
            system: ship.system().to_owned(),
            crew: ship.crew(),
            mission_tons: ship.hold().mission_tons(),
            passengers: ship.hold().passengers(),
            commodity_tons: ship.hold().commodity_tons(),
        });
        Self {
            date: game.date().parts(),
            credits: game.credits(),
            conditions: conditions.map(|(name, value)| (name.to_owned(), value)).collect(),
            scheduled: game
                .scheduled()
                .map(|(name, date)| (name.to_owned(), date.parts()))
                .collect(),
            ships: ships.collect(),
            pool: game.planet().map(|_| PoolView {
                free_tons: game.free_tons(),
                free_bunks: game.free_bunks(),
                commodity_tons: game.pool().commodity_tons(),
            }),
            active: missions("active", game.active()),
            jobs,
            waiting: missions("waiting", game.waiting()),
        }
    }
}

impl MissionView {
    fn of(made: &MadeMission, is_active: bool) -> Self {
        Self {
            name: made.name().to_owned(),
            destination: made.destination().to_owned(),
            waypoints: owned(made.waypoints()),
            stopovers: owned(made.stopovers()),
            cargo: made.cargo().unwrap_or_default().to_owned(),
            tons: made.tons(),
            passengers: made.passengers(),
            deadline: made.deadline().map(Date::parts),
            payment: made.payment(),
            failed: is_active.then(|| made.is_marked_failed()),
            jumps: (!is_active).then(|| made.jumps()),
            left_out: made.definition().notices().iter().map(|notice| notice.kind).collect(),
        }
    }
}
