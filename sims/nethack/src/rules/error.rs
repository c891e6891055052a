//! Why the rules refuse a call.

use crate::{Form, Level, MonsterId, Scheduler, Status};

/// A call that the rules refuse. It has changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A base speed is out of range.
    #[error("a base speed is from 0 to {}, not {}", Form::MAX_SPEED, .0)]
    Speed(u8),
    /// A starting timeout is out of range.
    #[error("a timeout is from 0 to {}, not {}", Status::MAX_TIMEOUT, .0)]
    Timeout(u32),
    /// No monster has this id.
    #[error("there is no monster {0}")]
    NoSuchMonster(MonsterId),
    /// A monster on this level or another already has this id.
    #[error("there is a monster {0} already")]
    IdTaken(MonsterId),
    /// The monster is on another level.
    #[error("monster {0} has left the level, and must return first")]
    Away(MonsterId),
    /// The monster cannot return, because it is on this level.
    #[error("monster {0} has not left the level")]
    NotAway(MonsterId),
    /// There are [`Scheduler::MAX_MONSTERS`] already.
    #[error("the limit is {} monsters, counting those that have left", Scheduler::MAX_MONSTERS)]
    TooManyMonsters,
    /// [`Scheduler::cancel`] was called at the wrong time.
    #[error("a command can be cancelled only when the latest event is `hero`")]
    NothingToCancel,
    /// [`Scheduler::interrupt`] was called at the wrong time.
    #[error("a pass can be interrupted only when the latest event is `monster`")]
    NothingToInterrupt,
    /// A room's left, top, right and bottom are in the wrong order.
    #[error("the room {0:?} is inside out: give left, top, right, bottom")]
    RoomInsideOut([i32; 4]),
    /// A room's floor touches the map's border or lies beyond it.
    #[error("the room {0:?} does not fit: floors lie within x 1 to 78 and y 1 to 19")]
    RoomOffMap([i32; 4]),
    /// A level has more than [`Level::MAX_ROOMS`].
    #[error("a level has at most {} rooms, not {}", Level::MAX_ROOMS, .0)]
    TooManyRooms(usize),
    /// The door count is above [`Level::MAX_DOORS`].
    #[error("a level has at most {} doors, not {}", Level::MAX_DOORS, .0)]
    TooManyDoors(u8),
    /// A map has the wrong number of rows.
    #[error("a map has 21 rows, not {0}")]
    MapHeight(usize),
    /// A row of a map has the wrong length.
    #[error("row {y} has {width} characters, and a map's rows have 80")]
    MapWidth {
        /// The row, from 0.
        y: usize,
        /// Its length.
        width: usize,
    },
    /// A map has a character that stands for no cell.
    #[error("{symbol:?} at x {x}, y {y} is no terrain; expected a space or one of -|*#H+S.")]
    MapSymbol {
        /// The character.
        symbol: char,
        /// Its column, from 0.
        x: usize,
        /// Its row, from 0.
        y: usize,
    },
}
