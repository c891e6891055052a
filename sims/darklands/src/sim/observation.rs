//! A step's `out`.

use std::collections::BTreeMap;

use sametick_core::{Context, SimError};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::write_groups;
use crate::{
    Battle, Cell, Combat, Fighter, FileAccess, Group, Hit, Kind, Level, Location, Normalised,
    Outcome, PartyPlacement, RuleError, Slot, Theatre, ToHit,
};

/// An operation's own results, and the state after it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct CombatObservation {
    /// The normalised selector.
    #[serde(skip_serializing_if = "Option::is_none")]
    selector: Option<i16>,
    /// The normalised seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u16>,
    /// The generator that the selector picks.
    #[serde(skip_serializing_if = "Option::is_none")]
    generator: Option<Theatre>,
    /// 7, 8, 9 or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<Option<u8>>,
    /// The level on which the battle begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) start_level: Option<u8>,
    /// The files that the original would read and write.
    #[serde(skip_serializing_if = "Option::is_none")]
    io: Option<Vec<(&'static str, String)>>,
    /// Whether furniture was cleared to fit the party.
    #[serde(skip_serializing_if = "Option::is_none")]
    relaxed: Option<bool>,
    /// The members left on a spot that is not free.
    #[serde(skip_serializing_if = "Option::is_none")]
    stranded: Option<Vec<Slot>>,
    /// The enemies that appeared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) placed: Option<Vec<Slot>>,
    /// A draw or a distance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<i32>,
    /// A probe's obstacles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<i16>,
    /// Whether sight is blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) blocked: Option<bool>,
    /// 0 no blow, 1 a miss, 2 clean, 3 glancing.
    #[serde(skip_serializing_if = "Option::is_none")]
    hit: Option<Hit>,
    /// 0 vitals, 1 limbs.
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Location>,
    /// The highest roll that hits.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<i32>,
    /// The ticks to the next swing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) delay: Option<i32>,
    /// A wound's cost in endurance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) amount: Option<i8>,
    /// The swings of a brawl.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) swings: Option<u32>,
    /// 1 if the root loop ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) exit: Option<u8>,
    /// The result word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) result: Option<Outcome>,
    /// The name of the stop, or null.
    stop: Option<&'static str>,
    /// Why the operation stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    stop_cause: Option<String>,
    /// The generator's state.
    #[serde(skip_serializing_if = "Option::is_none")]
    rng: Option<u32>,
    /// The battle's fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    battle: Option<Battle>,
    /// Every fighter, by slot.
    #[serde(skip_serializing_if = "Option::is_none")]
    fighters: Option<BTreeMap<u8, Fighter>>,
    /// The working cells, indexed `column × 40 + row`.
    #[serde(skip_serializing_if = "Option::is_none")]
    surface: Option<Vec<Cell>>,
    /// The levels.
    #[serde(skip_serializing_if = "Option::is_none")]
    levels: Option<Vec<LevelView>>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct LevelView {
    /// x, y, facing and room.
    start: (i16, i16, u8, i8),
    groups: Vec<GroupView>,
    /// The groups as an `.atv` file, in hexadecimal.
    atv: String,
    kinds: Vec<Kind>,
    cells: Vec<Cell>,
    floors: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct GroupView {
    x: i16,
    y: i16,
    spread: i16,
    room: i8,
    kinds: [i8; 3],
    counts: [i8; 3],
    money: [i16; 3],
}

impl LevelView {
    fn of(level: &Level) -> Result<Self, SimError> {
        let view = |&Group { spot, spread, room, kinds, counts, money, .. }: &Group| GroupView {
            x: spot.x,
            y: spot.y,
            spread,
            room,
            kinds,
            counts,
            money,
        };
        let start = level.map.start;
        Ok(Self {
            start: (start.at.x, start.at.y, start.facing, start.room),
            groups: level.groups.iter().map(view).collect(),
            atv: hex::encode(write_groups(&level.groups).map_err(SimError::invalid)?),
            kinds: level.kinds.clone(),
            cells: level.map.cells.as_slice().to_vec(),
            floors: level.map.floors.as_slice().to_vec(),
        })
    }
}

impl CombatObservation {
    pub(super) fn stopped(&mut self, stop: &RuleError) {
        self.stop = Some(stop.name());
        self.stop_cause = Some(stop.to_string());
    }

    pub(super) fn add_request(&mut self, request: &Normalised) {
        self.selector = Some(request.selector);
        self.seed = Some(request.seed);
        self.generator = Some(request.generator());
        self.family = Some(request.family());
    }

    pub(super) fn add_io(&mut self, io: &[FileAccess]) {
        let named = |access: &FileAccess| {
            (if access.writes { "write" } else { "read" }, access.file.name(access.level))
        };
        self.io = Some(io.iter().map(named).collect());
    }

    pub(super) fn add_party(&mut self, placement: PartyPlacement) {
        self.relaxed = Some(placement.relaxed);
        self.stranded = Some(placement.stranded);
    }

    pub(super) fn add_to_hit(&mut self, ToHit { hit, location, chance }: ToHit) {
        self.hit = Some(hit);
        self.location = Some(location);
        self.chance = chance;
    }

    /// Each part is priced by the numbers that it has to write.
    pub(super) fn add_state(
        &mut self,
        combat: &Combat,
        context: &mut Context<'_>,
    ) -> Result<(), SimError> {
        self.rng = Some(combat.rng.state());
        self.battle = context.wants("battle").then(|| combat.battle.clone());
        if context.wants("fighters") {
            context.spend(15_000)?;
            let by_slot = combat.fighters.iter().map(|(slot, it)| (slot.into(), it.clone()));
            self.fighters = Some(by_slot.collect());
        }
        if context.wants("surface") {
            context.spend(15_000)?;
            self.surface = Some(combat.surface().as_slice().to_vec());
        }
        if context.wants("levels") {
            context.spend(30_000 * combat.levels().len() as u64)?;
            self.levels = Some(combat.levels().map(LevelView::of).collect::<Result<_, _>>()?);
        }
        Ok(())
    }
}
