//! A step's `in` (spec 4).

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::setup::MonsterSetup;
use crate::{Aim, Buc, Burden, Direction, Flag, Hero, PaceChange, Potion, StatusKind};

/// An operation of `nethack.turns`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct TurnsOp(pub(super) Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub(super) enum Op {
    /// Goes on to the next event.
    Next {},
    /// Repeats `next` up to and including a `turn` event.
    Run {
        /// Which `turn` event from now. With 0 nothing happens.
        turns: u64,
    },
    /// After a `hero` event: her command took no time.
    Cancel {},
    /// After a `monster` event: the hero is sent off the level, and the pass ends now.
    Interrupt {},
    /// A monster joins at the head of the list.
    Add(MonsterSetup),
    /// A copy of a monster, points and paces included, joins at the head of the list.
    Clone {
        /// The copy's id.
        id: u32,
        /// The original's id.
        of: u32,
    },
    /// Marks a monster dead. It stays listed until a pass ends.
    Kill {
        /// The monster.
        id: u32,
    },
    /// Takes a monster out of the list at once, and remembers it.
    Leave {
        /// The monster.
        id: u32,
    },
    /// A monster that left joins at the head of the list, as it was.
    Return {
        /// The monster.
        id: u32,
    },
    /// Parks a monster off the map, where it gets rations and does not act, or unparks it.
    Park {
        /// The monster.
        id: u32,
        /// Whether it is parked from now on.
        parked: bool,
    },
    /// A monster pays 12 out of turn, even into debt.
    Spend {
        /// The monster.
        id: u32,
    },
    /// A monster's points become 0.
    Drain {
        /// The monster.
        id: u32,
    },
    /// Changes a form, given by `species` or `speed`. A slower one scales the points down.
    SetForm {
        /// The monster, or absent for the hero.
        id: Option<u32>,
        /// The form by name.
        species: Option<String>,
        /// The form as a base speed, 0 to 127.
        speed: Option<u8>,
    },
    /// Changes a monster's innate pace, and then its pace.
    Adjust {
        /// The monster.
        id: u32,
        /// What happens to its innate pace.
        change: PaceChange,
        /// It wears speed boots.
        #[serde(default)]
        boots: bool,
    },
    /// Sets any of the hero's conditions.
    Set(Conditions),
    /// A monster becomes the steed.
    Mount {
        /// The monster.
        id: u32,
    },
    /// The hero has no steed and no gallop.
    Dismount {},
    /// A successful kick of the steed lengthens the gallop.
    Kick {},
    /// Replaces a status's flags.
    SetFlags {
        /// The status.
        status: StatusKind,
        /// Its new flags.
        flags: Vec<Flag>,
    },
    /// Sets a status's timeout, clamped to 0 to 16777215.
    SetTimeout {
        /// The status.
        status: StatusKind,
        /// The new timeout.
        turns: i64,
    },
    /// Adds to a status's timeout, and clamps the sum to 0 to 16777215.
    AddTimeout {
        /// The status.
        status: StatusKind,
        /// What is added, which may be negative.
        turns: i64,
    },
    /// The hero drinks a potion.
    Quaff {
        /// Which potion.
        potion: Potion,
        /// Whether it is blessed or cursed.
        buc: Buc,
    },
    /// The hero tries to step, and may go astray.
    Walk {
        /// Where she wants to go.
        dir: Direction,
        /// The directions in which she cannot stray.
        #[serde(default)]
        blocked: Vec<Direction>,
    },
    /// The hero answers a direction prompt, and may go astray.
    Aim {
        /// Her answer.
        dir: Answer,
    },
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Conditions {
    /// How much she carries.
    burden: Option<Burden>,
    /// She wears speed boots.
    boots: Option<bool>,
    /// She is in a successful prayer, which stops the countdown.
    invulnerable: Option<bool>,
    /// Her latest command changed her square.
    moved: Option<bool>,
    /// A run, travel or counted move is under way.
    running: Option<bool>,
    /// A random monster comes one turn in this many.
    spawn_one_in: Option<NonZeroU32>,
}

impl Conditions {
    pub(super) fn apply_to(&self, hero: &mut Hero) {
        hero.burden = self.burden.unwrap_or(hero.burden);
        hero.boots = self.boots.unwrap_or(hero.boots);
        hero.invulnerable = self.invulnerable.unwrap_or(hero.invulnerable);
        hero.moved = self.moved.unwrap_or(hero.moved);
        hero.running = self.running.unwrap_or(hero.running);
        hero.spawn_one_in = self.spawn_one_in.unwrap_or(hero.spawn_one_in);
    }
}

/// A compass direction, `self`, `up` or `down`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    W,
    Nw,
    N,
    Ne,
    E,
    Se,
    S,
    Sw,
    #[serde(rename = "self")]
    Herself,
    Up,
    Down,
}

impl From<Answer> for Aim {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Herself => Self::Herself,
            Answer::Up => Self::Up,
            Answer::Down => Self::Down,
            compass => Self::Toward(Direction::ALL[compass as usize]),
        }
    }
}

impl From<Aim> for Answer {
    fn from(aim: Aim) -> Self {
        let compass = [Self::W, Self::Nw, Self::N, Self::Ne, Self::E, Self::Se, Self::S, Self::Sw];
        match aim {
            Aim::Toward(direction) => compass[direction as usize],
            Aim::Herself => Self::Herself,
            Aim::Up => Self::Up,
            Aim::Down => Self::Down,
        }
    }
}
