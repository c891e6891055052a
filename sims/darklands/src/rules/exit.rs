//! The exit test, recovery, leaving and the report (section 10).

use crate::{Combat, Fighter, Orders, Outcome, Probe, RuleError, SKILLS, Slot, Status};

/// The candidates that a waking member tries at each reach.
const TRIES_PER_REACH: usize = 76;

impl Combat {
    /// Whether the battle's root loop ends now. It also decides the result word, and wakes the
    /// party after a win. Grade R, and D in outline.
    ///
    /// A waking member tries 456 spots. What follows that is disputed: the stop `no_room`.
    pub fn exit_test(&mut self) -> Result<bool, RuleError> {
        let battle = &self.battle;
        if matches!(battle.result, Outcome::SURRENDERED | Outcome::FELL_INTO_PIT)
            || battle.result == Outcome::TIMED_EXIT && battle.clock > battle.exit_time
        {
            return Ok(true);
        }
        self.atomically(Self::decide)
    }

    fn decide(&mut self) -> Result<bool, RuleError> {
        let enemy = self.fighters.first_able(&Slot::ENEMIES);
        let contested = enemy.map_or(self.battle.level, |slot| self.fighters[slot].floor);
        let party = self.fighters.party();
        let standing = party.iter().any(|member| member.is_able() && member.floor == contested);
        let lies_there =
            |member: &Fighter| member.status == Status::Unconscious && member.floor == contested;

        if !standing && party.iter().any(|member| member.floor == Fighter::WALKED_OUT) {
            self.battle.result = if self.battle.real { Outcome::FLED } else { Outcome::LEFT };
            self.leave_behind(|member| {
                member.is_able_or_unconscious() && member.floor != Fighter::WALKED_OUT
            });
            return Ok(true);
        }
        if self.battle.real {
            match self.fighters.first_able(&Slot::PARTY) {
                Some(escaped) if !standing => {
                    self.leave_behind(lies_there);
                    self.show(self.fighters[escaped].floor)?;
                    self.fighters.dismiss_enemies();
                    self.battle.real = false;
                    self.recover()?;
                    return Ok(false);
                }
                Some(_) if enemy.is_none() => self.end_fight(Outcome::WON, 60),
                Some(_) => {}
                None if party.iter().any(lies_there) => self.end_fight(Outcome::BEATEN, 240),
                None if self.battle.result == Outcome::BEATEN && enemy.is_some() => {
                    self.battle.real = false;
                }
                None => self.end_fight(Outcome::ALL_DEAD, 240),
            }
        }
        if self.battle.clock > self.battle.end_time { self.wind_up() } else { Ok(false) }
    }

    fn leave_behind(&mut self, is_left: impl Fn(&Fighter) -> bool) {
        for member in self.fighters.party_mut().iter_mut().filter(|member| is_left(member)) {
            member.status = Status::Away;
        }
    }

    fn end_fight(&mut self, result: Outcome, delay_ticks: u16) {
        self.battle.real = false;
        self.battle.result = result;
        self.battle.end_time = self.battle.clock.wrapping_add(delay_ticks);
    }

    /// The part of the exit test that waits for `end_time`.
    fn wind_up(&mut self) -> Result<bool, RuleError> {
        match self.battle.result {
            Outcome::BEATEN | Outcome::ALL_DEAD => return Ok(true),
            Outcome::WON => {
                self.fighters.dismiss_enemies();
                self.sprite_slots = [None; 2];
                for member in self.fighters.party_mut() {
                    if member.status != Status::Empty {
                        member.orders = Orders(0);
                    }
                }
                self.recover()?;
                if self.battle.leave_on_win {
                    return Ok(true);
                }
                if self.battle.persistent {
                    self.battle.result = Outcome::RUNNING;
                }
            }
            _ => {}
        }
        Ok(self.battle.result != Outcome::RUNNING && !self.battle.persistent)
    }

    fn recover(&mut self) -> Result<(), RuleError> {
        for slot in Slot::PARTY {
            let member = &mut self.fighters[slot];
            if !member.is_able_or_unconscious() {
                continue;
            }
            member.pending_end = 0;
            member.pending_str = 0;
            member.end = member.end.max((3 * i32::from(member.max_end) / 4) as i8);
            if member.status == Status::Unconscious {
                member.status = Status::Able;
                self.wake(slot)?;
            }
        }
        Ok(())
    }

    fn wake(&mut self, slot: Slot) -> Result<(), RuleError> {
        let fell_at = self.fighters[slot].position();
        for reach in (16..=56).step_by(8) {
            for _ in 0..TRIES_PER_REACH {
                let dx = self.rng.scaled(reach, "a waking member's x");
                let candidate = fell_at.moved(dx, self.rng.scaled(reach, "a waking member's y"));
                if self.is_reachable(slot, fell_at, candidate, Probe::STRICT)? {
                    self.fighters[slot].move_to(candidate);
                    return Ok(());
                }
            }
        }
        Err(RuleError::NoRoom(slot))
    }

    /// Leaves the battlefield: members may improve the skills that their `used` bits name. Gives
    /// the result word. Grade R.
    pub fn leave(&mut self) -> Result<Outcome, RuleError> {
        if self.battle.result != Outcome::FELL_INTO_PIT {
            self.atomically(|combat| Slot::PARTY.into_iter().try_for_each(|at| combat.learn(at)))?;
        }
        Ok(self.battle.result)
    }

    fn learn(&mut self, slot: Slot) -> Result<(), RuleError> {
        let Fighter { used, hand_weapon, missile_weapon, .. } = self.fighters[slot];
        if !self.fighters[slot].is_able_or_unconscious() {
            return Ok(());
        }
        let bit = |number: u8| used >> number & 1 != 0;
        for (weapon, tried, succeeded) in [(hand_weapon, 0, 3), (missile_weapon, 1, 4)] {
            if bit(tried) || bit(succeeded) {
                self.improve(slot, self.tables.weapon(weapon)?.skill()?, bit(succeeded))?;
            }
        }
        if bit(2) {
            self.improve(slot, 4, true)?;
        }
        if bit(6) || bit(5) {
            self.improve(slot, 14, bit(5))?;
        }
        self.fighters[slot].used &= 0x80;
        Ok(())
    }

    /// Gives a skill its chance to grow, which a `success` doubles. Grade E.
    pub fn improve(&mut self, slot: Slot, skill: usize, success: bool) -> Result<(), RuleError> {
        if skill >= SKILLS {
            return Err(RuleError::BadRequest("a skill is 0 to 18"));
        }
        let value = &mut self.fighters[slot].skills[skill];
        let known = i32::from(*value);
        let chance = (100 - known) / if success { 2 } else { 4 };
        if known < 99 && self.rng.scaled(100, "whether a skill improves") <= chance {
            let gain = self.rng.roll(3 + i16::from(self.battle.difficulty), "a skill's gain");
            *value = (known + gain).clamp(0, 99) as i8;
        }
        Ok(())
    }

    /// What the battle's caller does afterwards: [`Outcome::LEFT`] becomes [`Outcome::FLED`]
    /// (grade D), the dead leave the party and the unconscious wake (grade R).
    ///
    /// The original then reseeds from the wall clock, so no later draw follows from the battle.
    pub fn report(&mut self) -> Outcome {
        if self.battle.result == Outcome::LEFT {
            self.battle.result = Outcome::FLED;
        }
        for member in self.fighters.party_mut() {
            member.status = match member.status {
                Status::Dead => Status::Empty,
                Status::Unconscious => Status::Able,
                other => other,
            };
        }
        self.battle.result
    }
}
