//! A city's turn (spec section 5.2).

use std::ops::Bound;

use sametick_core::Budget;

use crate::{CityId, Event, EventKind, RuleError, Turn, World};

impl World {
    /// Plays both halves of a city's turn. The turn number does not change.
    pub fn play_turn(&mut self, id: CityId) -> Result<Turn, RuleError> {
        let mut turn = self.start_turn(id)?;
        self.add_surplus(id, &mut turn.events)?;
        Ok(turn)
    }

    /// The first half of a city's turn: celebration, and the roll for plague. The game works out
    /// the surplus again after a plague, and a caller may do so before [`feed`](Self::feed).
    pub fn start_turn(&mut self, id: CityId) -> Result<Turn, RuleError> {
        let mut turn = Turn::default();
        let city = self.living(id)?;
        if city.celebrating {
            city.rapture = city.rapture.wrapping_add(1);
            if city.rapture == 1 {
                turn.events.push(EventKind::CelebrationBegan.at(id));
            }
        } else if std::mem::take(&mut city.rapture) != 0 {
            turn.events.push(EventKind::CelebrationEnded.at(id));
        }
        if self.ruleset.facts().illness.on {
            turn.risk = Some(self.roll_for_plague(id, &mut turn.events)?);
        }
        self.city_mut(id)?.had_famine = false;
        Ok(turn)
    }

    /// The second half of a city's turn: the surplus is added, and the city may grow or starve.
    pub fn feed(&mut self, id: CityId) -> Result<Vec<Event>, RuleError> {
        let mut events = Vec::new();
        self.add_surplus(id, &mut events)?;
        Ok(events)
    }

    fn add_surplus(&mut self, id: CityId, events: &mut Vec<Event>) -> Result<(), RuleError> {
        let city = self.living(id)?;
        city.food = city.food.wrapping_add(city.current_surplus());
        let size = city.size;
        let food = city.food;
        let is_celebrating = city.rapture > 0;
        if food >= self.granary(size) || (is_celebrating && self.is_in_rapture(id)?) {
            self.grow_naturally(id, events)
        } else if food < 0 {
            self.starve(id, events)
        } else {
            Ok(())
        }
    }

    /// Plays `turns` whole turns: every city in ascending id, and then the turn number goes up.
    /// Each event is handed to `observe` with its turn. The budget is paid first.
    ///
    /// A real game visits its cities in random order, and draws other numbers in between.
    pub fn advance(
        &mut self,
        turns: u32,
        budget: &mut Budget,
        mut observe: impl FnMut(i32, Event),
    ) -> Result<(), RuleError> {
        let one_turn = self.sites.keys().map(|&id| self.work_of(id)).sum::<Result<u64, _>>()?;
        budget.spend((one_turn + 1).saturating_mul(turns.max(1).into()))?;
        for _ in 0..turns {
            let mut played = Bound::Unbounded;
            while let Some((&id, _)) = self.sites.range((played, Bound::Unbounded)).next() {
                for event in self.play_turn(id)?.events {
                    observe(self.turn, event);
                }
                played = Bound::Excluded(id);
            }
            self.turn = self.turn.wrapping_add(1);
        }
        Ok(())
    }

    /// A disaster empties the stock, if there is any.
    pub fn spoil(&mut self, id: CityId) -> Result<Vec<Event>, RuleError> {
        let city = self.living(id)?;
        if city.food <= 0 {
            return Ok(Vec::new());
        }
        city.food = 0;
        Ok(vec![EventKind::FoodSpoiled.at(id)])
    }
}
