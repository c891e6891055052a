//! Many turns at once (spec 4).

use sametick_core::{Budget, OverBudget};

use crate::{Event, MonsterId, Scheduler};

/// Looking at this many idle monsters costs about one unit of work.
const SCANNED_PER_UNIT: u64 = 8;

/// The events of a [`Scheduler::run`], counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How often the hero was up.
    pub hero_actions: u64,
    /// How often each monster acted, for the list as it is at the end, newest first.
    pub monster_actions: Vec<(MonsterId, u64)>,
    /// How often the spawn roll hit.
    pub spawns: u64,
}

impl Scheduler {
    /// Repeats [`next_event`](Self::next_event) until `turns` more turns have begun. Every
    /// command takes time, and nobody comes or goes.
    ///
    /// A run that is plainly beyond the budget is refused before it starts. One that exhausts it
    /// on the way stops between two events.
    ///
    /// ```
    /// use sametick_nethack::Budget;
    /// use sametick_nethack::{Burden, Form, Hero, Rng, Scheduler};
    ///
    /// let mut game = Scheduler::new(Rng::new(7), Hero::new(Form::HUMAN));
    /// game.hero_mut().burden = Burden::Stressed;
    /// assert_eq!(game.run(100, &mut Budget::default())?.hero_actions, 50);
    /// # Ok::<(), sametick_core::OverBudget>(())
    /// ```
    pub fn run(&mut self, turns: u64, budget: &mut Budget) -> Result<Tally, OverBudget> {
        let listed = self.roster.entries().len() as u64;
        budget.spend(turns.saturating_mul(listed + 2).saturating_add(listed))?;
        let mut tally = Tally::default();
        let actions = &mut tally.monster_actions;
        actions.extend(self.roster.entries().iter().map(|entry| (entry.id, 0)));
        let mut turns_left = turns;
        while turns_left > 0 {
            let mut passes = 0;
            let event = self.advance(&mut passes);
            if actions.len() != self.roster.entries().len() {
                actions.retain(|&(id, _)| self.roster.get(id).is_ok());
            }
            match event {
                Event::Hero => tally.hero_actions += 1,
                Event::Monster(_) => actions[self.roster.actor_position()].1 += 1,
                Event::TurnEnding => {}
                Event::Spawn => tally.spawns += 1,
                Event::Turn(_) => turns_left -= 1,
            }
            budget.spend(1 + passes * listed / SCANNED_PER_UNIT)?;
        }
        actions.reverse();
        Ok(tally)
    }
}
