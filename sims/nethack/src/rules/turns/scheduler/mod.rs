//! The scheduler's state, and what the rest of the game may do to it (spec 4).

pub(crate) mod events;
pub(crate) mod run;

use serde::{Deserialize, Serialize};

use self::events::Phase;
use super::roster::{Entry, Roster};
use crate::{Aim, Buc, Burden, Direction, Hero, Monster, MonsterId, Potion, Rng, RuleError};

/// The game's main loop turned inside out: add actors, and ask who is next.
///
/// Between two events the caller plays the rest of the game, and the schedule sees the effects.
/// A clone has the same future as its original, so it can be used to search ahead.
///
/// ```
/// use sametick_nethack::{Event, Form, Hero, Monster, MonsterId, Rng, Scheduler};
///
/// let mut game = Scheduler::new(Rng::new(7), Hero::new(Form::HUMAN));
/// let bee = MonsterId(1);
/// game.add(bee, Monster::new(Form::with_speed(24)?))?;
///
/// assert_eq!(game.next_event(), Event::Hero);
/// assert_eq!(game.next_event(), Event::TurnEnding); // a new monster has no points yet
/// assert!(matches!(game.next_event(), Event::Turn(_)));
/// assert_eq!(game.next_event(), Event::Hero);
/// assert_eq!(game.next_event(), Event::Monster(bee));
/// game.kill(bee)?; // before its second move
/// assert_eq!(game.next_event(), Event::TurnEnding);
/// # Ok::<(), sametick_nethack::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheduler {
    rng: Rng,
    turn: u64,
    hero: Hero,
    steed: Option<MonsterId>,
    roster: Roster,
    phase: Phase,
    sampled_burden: Burden,
}

impl Scheduler {
    /// The most monsters, on this level and others together. A level has 1,659 squares.
    pub const MAX_MONSTERS: usize = 100_000;

    /// A schedule on turn 1, with no monsters. Its first event is [`Hero`](crate::Event::Hero).
    pub fn new(rng: Rng, hero: Hero) -> Self {
        let (roster, sampled_burden) = (Roster::default(), hero.burden);
        Self { rng, turn: 1, hero, steed: None, roster, phase: Phase::Start, sampled_burden }
    }

    /// The same schedule with its turn counter at `turn`.
    #[must_use]
    pub fn at_turn(self, turn: u64) -> Self {
        Self { turn, ..self }
    }

    /// The turn counter.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// The generator.
    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    /// The generator, for the rest of the game's draws. Replace it in a clone to sample other
    /// futures.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The hero.
    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    /// The hero, to change her form, statuses or conditions.
    pub fn hero_mut(&mut self) -> &mut Hero {
        &mut self.hero
    }

    /// The monsters of the level in the order in which they act, newest first. The dead are
    /// among them until a pass ends.
    pub fn monsters(&self) -> impl ExactSizeIterator<Item = (MonsterId, &Monster)> {
        self.roster.entries().iter().rev().map(|entry| (entry.id, &entry.monster))
    }

    /// A monster of the level. Finding it takes logarithmic time.
    pub fn monster(&self, id: MonsterId) -> Result<&Monster, RuleError> {
        Ok(&self.roster.get(id)?.monster)
    }

    /// A monster of the level, to change its form, pace or points, or to park it.
    pub fn monster_mut(&mut self, id: MonsterId) -> Result<&mut Monster, RuleError> {
        self.roster.monster_mut(id)
    }

    /// Whether the monster is on the level and has not been killed.
    pub fn is_alive(&self, id: MonsterId) -> bool {
        self.roster.get(id).is_ok_and(|entry| !entry.dead)
    }

    /// Puts a monster at the head of the list. A pass that is under way will not reach it.
    pub fn add(&mut self, id: MonsterId, monster: Monster) -> Result<(), RuleError> {
        self.roster.add(Entry { id, monster, dead: false })
    }

    /// Adds a copy of the monster `of`, points included, as when a pudding divides.
    pub fn add_clone(&mut self, id: MonsterId, of: MonsterId) -> Result<(), RuleError> {
        self.roster.add(Entry { id, ..*self.roster.get(of)? })
    }

    /// Marks a monster dead. It acts no more, and drops out of the list when a pass ends.
    pub fn kill(&mut self, id: MonsterId) -> Result<(), RuleError> {
        self.roster.kill(id)
    }

    /// Takes a monster off the level at once, and remembers it as it is.
    pub fn leave(&mut self, id: MonsterId) -> Result<(), RuleError> {
        self.roster.leave(id)
    }

    /// Puts a monster that [left](Self::leave) at the head of the list.
    pub fn bring_back(&mut self, id: MonsterId) -> Result<(), RuleError> {
        self.roster.bring_back(id)
    }

    /// The monster that the hero rides.
    pub fn steed(&self) -> Option<MonsterId> {
        self.steed
    }

    /// Makes a monster the steed, until she dismounts or it drops out of the list dead. While
    /// she has [`moved`](Hero::moved), its speed stands in for hers.
    pub fn mount(&mut self, id: MonsterId) -> Result<(), RuleError> {
        self.steed = Some(self.roster.get(id)?.id);
        Ok(())
    }

    /// Leaves the hero with no steed and no gallop.
    pub fn dismount(&mut self) {
        self.steed = None;
        self.hero.gallop = 0;
    }

    /// A successful kick of the steed, which lengthens the gallop by 30 to 49 turns.
    pub fn kick(&mut self) {
        let turns = 30 + self.rng.rn2(20, "turns of gallop");
        self.hero.gallop = self.hero.gallop.wrapping_add(turns.into());
    }

    /// The hero drinks a potion, which lengthens its status.
    pub fn quaff(&mut self, potion: Potion, buc: Buc) {
        let turns = potion.turns(buc, &mut self.rng);
        self.hero.status_mut(potion.status()).add_timeout(turns);
    }

    /// Where the hero steps when she wants to go this way, or `None` if she went astray and gave
    /// up after 51 blocked directions. `blocked` is asked only about random directions.
    ///
    /// ```
    /// use sametick_nethack::{Direction, Form, Hero, Rng, Scheduler};
    ///
    /// let mut game = Scheduler::new(Rng::new(7), Hero::new(Form::HUMAN));
    /// game.hero_mut().stun.set_timeout(10);
    /// assert_eq!(game.walk(Direction::N, |way| way != Direction::S), Some(Direction::S));
    /// ```
    pub fn walk(
        &mut self,
        wanted: Direction,
        blocked: impl FnMut(Direction) -> bool,
    ) -> Option<Direction> {
        self.hero.walk(wanted, blocked, &mut self.rng)
    }

    /// Where the hero really aims when she answers a direction prompt.
    pub fn aim(&mut self, wanted: Aim) -> Aim {
        self.hero.aim(wanted, &mut self.rng)
    }

    /// The number of monsters on this level and others.
    pub(crate) fn remembered(&self) -> usize {
        self.roster.remembered()
    }
}
