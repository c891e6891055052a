//! The order of events (spec 3.4).

use serde::{Deserialize, Serialize};

use crate::{ACTION_COST, Countdown, MonsterId, RuleError, Scheduler};

/// What happens next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The hero is up. She pays at the next event, unless her command is
    /// [cancelled](Scheduler::cancel).
    Hero,
    /// This monster acts. It has paid.
    Monster(MonsterId),
    /// Nobody is left to act. The game now heals monsters and lets them change shape.
    TurnEnding,
    /// Monsters have their rations, and the game now tries to create a random one.
    Spawn,
    /// A new turn has begun, and the timeouts have counted down.
    Turn(Countdown),
}

/// The latest event, and what has been done about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Start,
    Hero,
    Cancelled,
    Monster { unfinished: bool },
    Interrupted,
    TurnEnding,
    Spawn,
    Turn,
}

impl Scheduler {
    /// Goes on to the next event.
    ///
    /// Each call returns, but a hero of speed 0 is never up again: a loop that waits for
    /// [`Event::Hero`] needs a limit on the turns.
    #[inline]
    pub fn next_event(&mut self) -> Event {
        self.advance(&mut 0)
    }

    /// Says that the hero's command took no time, so that she is up again without paying. The
    /// latest event must be [`Event::Hero`].
    pub fn cancel(&mut self) -> Result<(), RuleError> {
        let (Phase::Hero | Phase::Cancelled) = self.phase else {
            return Err(RuleError::NothingToCancel);
        };
        self.phase = Phase::Cancelled;
        Ok(())
    }

    /// Ends the pass now, because the hero is being sent off the level. The latest event must
    /// be [`Event::Monster`].
    pub fn interrupt(&mut self) -> Result<(), RuleError> {
        let (Phase::Monster { .. } | Phase::Interrupted) = self.phase else {
            return Err(RuleError::NothingToInterrupt);
        };
        self.end_pass();
        self.phase = Phase::Interrupted;
        Ok(())
    }

    /// The next event. `passes` counts the passes that start on the way.
    #[inline]
    pub(super) fn advance(&mut self, passes: &mut u64) -> Event {
        match self.phase {
            Phase::Monster { unfinished } => self.continue_pass(unfinished, passes),
            Phase::Start | Phase::Cancelled => self.hero_is_up(),
            Phase::Hero => {
                self.hero.points = self.hero.points.wrapping_sub(ACTION_COST);
                self.start_round(passes)
            }
            Phase::Interrupted => self.end_round(),
            Phase::TurnEnding => self.end_turn(),
            Phase::Spawn => self.begin_turn(),
            Phase::Turn if self.hero_can_act() => self.hero_is_up(),
            Phase::Turn => self.start_round(passes),
        }
    }

    fn hero_can_act(&self) -> bool {
        self.hero.points >= ACTION_COST
    }

    fn hero_is_up(&mut self) -> Event {
        self.phase = Phase::Hero;
        Event::Hero
    }

    fn start_round(&mut self, passes: &mut u64) -> Event {
        // QUIRK: spec 9, `turns-burden-theft`. What is stolen in this round still weighs on her.
        self.sampled_burden = self.hero.burden;
        self.roster.start_pass();
        *passes += 1;
        self.continue_pass(false, passes)
    }

    #[inline]
    fn continue_pass(&mut self, mut unfinished: bool, passes: &mut u64) -> Event {
        loop {
            if let Some(actor) = self.roster.next_actor() {
                unfinished |= actor.monster.points >= ACTION_COST;
                self.phase = Phase::Monster { unfinished };
                return Event::Monster(actor.id);
            }
            self.end_pass();
            if self.hero_can_act() || !unfinished {
                return self.end_round();
            }
            unfinished = false;
            self.roster.start_pass();
            *passes += 1;
        }
    }

    fn end_pass(&mut self) {
        if self.roster.end_pass() && self.steed.is_some_and(|id| self.roster.anywhere(id).is_none())
        {
            self.dismount();
        }
    }

    fn end_round(&mut self) -> Event {
        if self.hero_can_act() {
            return self.hero_is_up();
        }
        self.phase = Phase::TurnEnding;
        Event::TurnEnding
    }

    fn end_turn(&mut self) -> Event {
        let galloper = self.steed.filter(|_| self.hero.gallops());
        // QUIRK: spec 9. The newly dead draw a ration (`turns-lava`), and a parked guard hoards
        // his until they wrap (`turns-guard`).
        for (id, monster) in self.roster.head_first_mut() {
            let ration = monster.steed_ration(galloper == Some(id), &mut self.rng);
            monster.points = monster.points.wrapping_add(ration);
        }
        if self.rng.one_in(self.hero.spawn_one_in.get(), "random monster appears") {
            self.phase = Phase::Spawn;
            return Event::Spawn;
        }
        self.begin_turn()
    }

    fn begin_turn(&mut self) -> Event {
        let steed = self.steed.and_then(|id| self.roster.anywhere(id));
        self.hero.take_allowance(steed, self.sampled_burden, &mut self.rng);
        self.turn = self.turn.wrapping_add(1);
        self.phase = Phase::Turn;
        Event::Turn(self.hero.count_down())
    }
}
