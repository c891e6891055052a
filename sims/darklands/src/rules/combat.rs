//! The whole state (section 12).

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::record;
use crate::{Assumptions, Cell, Fighters, Grid, Level, Rng, RuleError, Slot, Tables, Template};

/// The result word, which is separate from the exit test. Grade R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Outcome(pub u16);

impl Outcome {
    /// The battle goes on.
    pub const RUNNING: Self = Self(65535);
    /// No enemy is able.
    pub const WON: Self = Self(0);
    /// The party walked out of a fight.
    pub const FLED: Self = Self(2);
    /// No member is able, and one lies unconscious.
    pub const BEATEN: Self = Self(3);
    /// Set by the rest of the game.
    pub const SURRENDERED: Self = Self(4);
    /// No member is able or unconscious.
    pub const ALL_DEAD: Self = Self(5);
    /// Set by the rest of the game.
    pub const FELL_INTO_PIT: Self = Self(6);
    /// Set by the rest of the game, with an `exit_time`.
    pub const TIMED_EXIT: Self = Self(7);
    /// The party walked out with no fight on. The report makes it [`FLED`](Self::FLED).
    pub const LEFT: Self = Self(8);
}

record! {
    /// What the battle shares with the rest of the game.
    Battle,
    /// The fields of the battle that a `set` operation changes.
    BattlePatch {
        /// Where in the world the party is.
        location: i16 = 0,
        /// The saved game's own seed.
        party_seed: i16 = 0,
        /// The location of the last lasting battlefield.
        last_location: i16 = 0,
        /// A bit for each level on which an enemy has appeared.
        cleared: u16 = 0,
        /// The level that is shown.
        level: i16 = 0,
        /// The time, at 60 ticks a second.
        clock: u16 = 0,
        /// The time after which a decided battle ends.
        end_time: u16 = 0,
        /// The time after which a timed exit happens.
        exit_time: u16 = 0,
        /// Whether a lethal fight is on.
        real: bool = false,
        /// Whether the battlefield outlasts a won fight.
        persistent: bool = false,
        /// Whether a win ends even a lasting battlefield.
        leave_on_win: bool = false,
        /// The marching order: party slots, each at most once.
        order: Vec<Slot> = Vec::new(),
        /// 0 to 2. Skills grow faster at a higher one.
        difficulty: u8 = 1,
        /// The lowest furniture number that blocks sight.
        sight_from: i16 = 8,
        /// The result word.
        result: Outcome = Outcome::RUNNING,
    }
}

/// The state of the combat code, with each routine callable on its own.
///
/// This is the workbench on which traces and analyses set up one case. To play a battle through,
/// turn it into a [`Pipeline`](crate::Pipeline) with [`request`](Self::request), which fixes the
/// order. A clone shares the tables and levels until it changes them.
///
/// ```
/// use sametick_darklands::{Combat, Point, Rng, RuleError, Tables};
///
/// let mut combat = Combat::new(Tables::default(), Rng::from_state(1));
/// let before = combat.clone();
/// let stop = combat.place_party(Point::new(8, 8), 0).unwrap_err();
/// assert_eq!(stop, RuleError::AnchorDomain(Point::new(8, 8)));
/// assert_eq!(combat, before);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Combat {
    /// The generator.
    pub rng: Rng,
    /// What the battle shares with the rest of the game.
    pub battle: Battle,
    /// The party and the enemies that have appeared.
    pub fighters: Fighters,
    /// The caller's values for what is unknown.
    pub assume: Assumptions,
    pub(super) tables: Arc<Tables>,
    pub(super) surface: Arc<Grid<Cell>>,
    pub(super) levels: Vec<Arc<Level>>,
    pub(super) start_level: u8,
    pub(super) open_room: i8,
    /// The identities whose sprites are loaded.
    pub(super) sprite_slots: [Option<u16>; 2],
    /// The template that each slot last spawned from. No rule reads it.
    pub(super) templates: [Option<u8>; 13],
}

impl Combat {
    /// A state with no fighters, levels or assumptions, and a void surface.
    pub fn new(tables: impl Into<Arc<Tables>>, rng: Rng) -> Self {
        Self {
            rng,
            battle: Battle::default(),
            fighters: Fighters::default(),
            assume: Assumptions::default(),
            tables: tables.into(),
            surface: Arc::new(Grid::filled(Cell::VOID)),
            levels: Vec::new(),
            start_level: 0,
            open_room: -1,
            sprite_slots: [None; 2],
            templates: [None; 13],
        }
    }

    /// The game's data.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The game's data, to change. It is copied first if it is shared.
    pub fn tables_mut(&mut self) -> &mut Tables {
        Arc::make_mut(&mut self.tables)
    }

    /// The working surface: a copy of one level's cells, which all geometry reads.
    pub fn surface(&self) -> &Grid<Cell> {
        &self.surface
    }

    /// The working surface, to change.
    pub fn surface_mut(&mut self) -> &mut Grid<Cell> {
        Arc::make_mut(&mut self.surface)
    }

    /// The levels of the last battlefield.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &Level> {
        self.levels.iter().map(|level| &**level)
    }

    /// The level on which the last battlefield begins.
    pub fn start_level(&self) -> u8 {
        self.start_level
    }

    /// The template of the enemy that a scan last put in `slot`.
    pub fn template_of(&self, slot: Slot) -> Option<&Template> {
        self.tables.enemies.as_ref()?.template(self.templates[slot.index()]?).ok()
    }

    /// Runs `rule`, and undoes all of it if it stops.
    pub(super) fn atomically<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Result<T, RuleError>,
    ) -> Result<T, RuleError> {
        let before = self.clone();
        rule(self).inspect_err(|_| *self = before)
    }

    /// `level` as an index, if there is such a level.
    pub(super) fn level_index(&self, level: i16) -> Result<usize, RuleError> {
        (usize::try_from(level).ok().filter(|&index| index < self.levels.len()))
            .ok_or(RuleError::BadRequest("the level does not exist; a request builds the levels"))
    }
}
