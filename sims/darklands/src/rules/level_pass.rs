//! Beginning a battle: the level pass, and showing a level (section 9).

use std::sync::Arc;

use crate::{Cell, Combat, Outcome, PartyPlacement, RuleError, Slot, Status};

/// One of the two files that the original keeps for each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFile {
    /// `level<i>.flr`.
    Map,
    /// `level<i>.atv`.
    Groups,
}

impl LevelFile {
    /// The file's name for a level.
    pub fn name(self, level: usize) -> String {
        format!("level{level}.{}", if self == Self::Map { "flr" } else { "atv" })
    }
}

/// A read or write that the original makes. The rules themselves touch no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileAccess {
    /// Whether it is a write.
    pub writes: bool,
    /// The level.
    pub level: usize,
    /// Which of its files.
    pub file: LevelFile,
}

impl FileAccess {
    fn read(level: usize, file: LevelFile) -> Self {
        Self { writes: false, level, file }
    }

    pub(super) fn write(level: usize, file: LevelFile) -> Self {
        Self { writes: true, level, file }
    }
}

/// What beginning a battle did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The files that the original would have read and written.
    pub io: Vec<FileAccess>,
    /// How the party was placed.
    pub party: PartyPlacement,
    /// The enemies that appeared, in order.
    pub placed: Vec<Slot>,
}

impl Combat {
    /// Begins a battle on the levels of the last request: the level pass, which places the party
    /// (grade D), and then the first scan and the readying of the party's weapons (grade R).
    pub fn begin(&mut self) -> Result<Opening, RuleError> {
        self.atomically(|combat| {
            let mut opening = combat.level_pass()?;
            combat.deploy(&mut opening)?;
            Ok(opening)
        })
    }

    pub(super) fn level_pass(&mut self) -> Result<Opening, RuleError> {
        let start_level = self.level_index(self.start_level.into())?;
        let battle = &mut self.battle;
        battle.result = Outcome::RUNNING;
        battle.clock = 0;
        battle.exit_time = 0;
        battle.real = false;
        battle.leave_on_win = false;
        self.fighters.dismiss_enemies();
        self.sprite_slots = [None; 2];

        let map = &self.levels[start_level].map;
        let start = map.start;
        self.surface = Arc::new(map.cells.clone());
        self.open_room = start.room;
        let party = self.form_up(start.at, start.facing)?;
        if party.relaxed && self.assume.keep_relaxation.ok_or(RuleError::RelaxationFate)? {
            Arc::make_mut(&mut self.levels[start_level]).map.cells.clone_from(&self.surface);
        }
        let io = (0..self.levels.len()).flat_map(|level| {
            [
                FileAccess::read(level, LevelFile::Groups),
                FileAccess::read(level, LevelFile::Map),
                FileAccess::write(level, LevelFile::Map),
            ]
        });
        Ok(Opening { io: io.collect(), party, placed: Vec::new() })
    }

    pub(super) fn deploy(&mut self, opening: &mut Opening) -> Result<(), RuleError> {
        let floor = self.start_level.into();
        self.fighters.party_mut().iter_mut().for_each(|member| member.floor = floor);
        opening.io.extend(self.show(floor)?);
        opening.placed = self.spawn_found_groups()?;
        for slot in Slot::PARTY {
            if self.fighters[slot].status != Status::Empty {
                self.ready_hand_weapon(slot)?;
            }
        }
        Ok(())
    }

    /// Makes a level the working surface, with all its rooms hidden but the open one.
    pub(super) fn show(&mut self, level: i16) -> Result<[FileAccess; 2], RuleError> {
        let index = self.level_index(level)?;
        let map = &self.levels[index].map;
        let mut surface = map.cells.clone();
        let open = usize::try_from(self.open_room).ok();
        for (_, room) in map.rooms.iter().enumerate().filter(|&(at, _)| Some(at) != open) {
            room.iter().for_each(|&square| surface[square].0 |= Cell::VOID.0);
        }
        self.surface = Arc::new(surface);
        self.battle.level = level;
        Ok([LevelFile::Map, LevelFile::Groups].map(|file| FileAccess::read(index, file)))
    }
}
