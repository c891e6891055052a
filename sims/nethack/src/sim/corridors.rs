//! `nethack.corridors` (spec 6).

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GAME, Seed, VERSION, under};
use crate::{CorridorEvent, CorridorStage, DoorState, JoinOutcome, Level, Map, Rng, Room};

/// The work of an ordinary join, or of painting a level, beyond its draws.
const EVENT_WORK: u64 = 50;
/// The work of spelling out a map.
const MAP_WORK: u64 = 500;

/// The sim `nethack.corridors`, over a [`CorridorStage`].
#[derive(Clone, Debug)]
pub struct CorridorsSim(CorridorStage);

/// The start of `nethack.corridors`. Levels arrive as operations.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CorridorsSetup {
    /// The generator.
    rng: Seed,
}

/// An operation of `nethack.corridors`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CorridorsOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Starts a level, with no draw.
    Level {
        /// Up to 40 floors as `[left, top, right, bottom]`, within x 1 to 78 and y 1 to 19. The
        /// game sorts them by `left`, and the sim does not.
        rooms: Vec<[i32; 4]>,
        /// The level's difficulty, normally its depth.
        difficulty: i32,
        /// Whether a trapped door can be a mimic. The default is true.
        mimics: Option<bool>,
        /// The door count beforehand, 0 to 120.
        #[serde(default)]
        doors_used: u8,
        /// The map beforehand, as 21 rows of 80 characters. By default the rooms paint it.
        terrain: Option<Vec<String>>,
    },
    /// Works up to the next `join`, `mimic` or `done` event.
    Next {},
    /// Works up to the next `mimic` or `done` event.
    Finish {},
}

/// What a step of `nethack.corridors` shows. Which keys it has depends on the event.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct CorridorsObservation {
    /// `join`, `mimic` or `done`.
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'static str>,
    #[serde(flatten)]
    join: Option<JoinSeen>,
    #[serde(flatten)]
    mimic: Option<MimicSeen>,
    #[serde(flatten)]
    done: Option<LevelSeen>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct JoinSeen {
    /// The room at which the join starts.
    from: usize,
    /// The room that it makes for.
    to: usize,
    /// Whether it is one of the last stage's.
    extra: bool,
    /// How it ended.
    outcome: JoinOutcome,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct MimicSeen {
    /// The mimic's column.
    x: i8,
    /// The mimic's row.
    y: i8,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct LevelSeen {
    /// The finished map, as 21 rows of 80 characters.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<Vec<String>>,
    /// Each room's new doors, newest first.
    doors: Vec<Vec<DoorSeen>>,
    /// Each boulder's `[x, y]`, oldest first.
    boulders: Vec<[i8; 2]>,
    /// Each room's label.
    labels: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct DoorSeen {
    /// The door's column.
    x: i8,
    /// The door's row.
    y: i8,
    /// The cell's final state.
    state: DoorState,
    /// Whether the cell is trapped in the end.
    trapped: bool,
}

impl CorridorsSim {
    /// The state behind the sim.
    pub fn stage(&self) -> &CorridorStage {
        &self.0
    }

    fn next_event(&mut self, context: &mut Context<'_>) -> Result<CorridorEvent, SimError> {
        let before = self.0.rng().ledger().count();
        let event = self.0.next_event().ok_or_else(|| {
            SimError::invalid("no level is under way; start one with the operation `level`")
        })?;
        context.spend(EVENT_WORK + self.0.rng().ledger().count().wrapping_sub(before))?;
        Ok(event)
    }

    fn observe(&self, event: CorridorEvent, context: &Context<'_>) -> CorridorsObservation {
        let mut seen = CorridorsObservation::default();
        match event {
            CorridorEvent::Join(join, outcome) => {
                seen.event = Some("join");
                seen.join =
                    Some(JoinSeen { from: join.from, to: join.to, extra: join.extra, outcome });
            }
            CorridorEvent::Mimic(at) => {
                seen.event = Some("mimic");
                seen.mimic = Some(MimicSeen { x: at.x, y: at.y });
            }
            CorridorEvent::Done => {
                seen.event = Some("done");
                seen.done = Some(LevelSeen::of(self.0.level(), context.wants("map")));
            }
        }
        seen
    }
}

impl LevelSeen {
    fn of(level: &Level, with_map: bool) -> Self {
        let doors_of = |room| {
            level.doors_of(room).map(|door| DoorSeen {
                x: door.at.x,
                y: door.at.y,
                state: door.state,
                trapped: door.trapped,
            })
        };
        Self {
            map: with_map.then(|| level.map().rows()),
            doors: (0..level.rooms().len()).map(|room| doors_of(room).collect()).collect(),
            boulders: level.boulders().iter().map(|at| [at.x, at.y]).collect(),
            labels: level.labels().to_vec(),
        }
    }
}

fn rooms_of(bounds: Vec<[i32; 4]>) -> Result<Vec<Room>, SimError> {
    let room =
        |(index, bounds)| Room::try_from(bounds).map_err(|e| SimError::from(e).within(index));
    bounds.into_iter().enumerate().map(room).collect()
}

impl Sim for CorridorsSim {
    const INFO: SimInfo = SimInfo::new(
        "nethack.corridors",
        "A level's corridors, doors and boulders, from its rooms",
    )
    .original(GAME, VERSION)
    .evidence(&[Evidence::Played, Evidence::Staged, Evidence::Called])
    .example(include_str!("../../scenarios/corridors.toml"));

    type Setup = CorridorsSetup;
    type Op = CorridorsOp;
    type Observation = CorridorsObservation;
    type State = CorridorStage;

    fn new(setup: CorridorsSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(CorridorStage::new(Rng::new(setup.rng.seed))))
    }

    fn apply(
        &mut self,
        op: CorridorsOp,
        context: &mut Context<'_>,
    ) -> Result<CorridorsObservation, SimError> {
        match op.0 {
            Op::Level { rooms, difficulty, mimics, doors_used, terrain } => {
                context.spend(MAP_WORK)?;
                let rooms = rooms_of(rooms).map_err(under("rooms"))?;
                let mut level = (Level::new(&rooms, difficulty).map_err(under("rooms"))?)
                    .with_mimics(mimics.unwrap_or(true))
                    .with_doors_used(doors_used)
                    .map_err(under("doors_used"))?;
                if let Some(rows) = terrain {
                    level = level.with_terrain(Map::from_rows(&rows).map_err(under("terrain"))?);
                }
                self.0.begin(level);
                Ok(CorridorsObservation::default())
            }
            Op::Next {} => self.next_event(context).map(|event| self.observe(event, context)),
            Op::Finish {} => loop {
                let event = self.next_event(context)?;
                if !matches!(event, CorridorEvent::Join(..)) {
                    return Ok(self.observe(event, context));
                }
            },
        }
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.0.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        super::rng_setup(seed)
    }

    fn save(&self) -> CorridorStage {
        self.0.clone()
    }

    fn restore(stage: CorridorStage, _: &mut Context<'_>) -> Result<Self, SimError> {
        if !stage.is_sound() {
            return Err(SimError::invalid("the level's rooms, doors and joins do not agree"));
        }
        Ok(Self(stage))
    }
}
