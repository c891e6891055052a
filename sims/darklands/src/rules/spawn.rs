//! Finding groups, and placing their enemies (section 9).

use std::sync::Arc;

use crate::{
    Combat, Fighter, Group, Kind, Missing, Point, Probe, Role, RuleError, Slot, Status, distance,
};

/// The random candidates that an enemy tries after the corner of its box.
const MOST_RETRIES: usize = 500;

/// The way from a spot to a member. An x unit is half as long as a y unit.
fn way(from: Point, to: Point) -> (i32, i32) {
    let [x0, y0] = from.wide();
    let [x1, y1] = to.wide();
    ((x1 - x0) / 2, y1 - y0)
}

fn facing_along((dx, dy): (i32, i32)) -> i8 {
    let slope = if dx == 0 { 20 } else { 4 * dy.abs() / dx.abs() };
    match (slope, dx >= 0, dy < 0) {
        (0, true, _) => 2,
        (0, false, _) => 6,
        (2..=7, true, true) => 1,
        (2..=7, true, false) => 3,
        (2..=7, false, true) => 7,
        (2..=7, false, false) => 5,
        (_, _, true) => 0,
        (_, _, false) => 4,
    }
}

/// The north-west corner and the size of the box in which an enemy may appear.
fn spawn_box(group: &Group, kind: &Kind, facing: i8) -> Result<(Point, [u16; 2]), RuleError> {
    let letter = i32::from(kind.spawn_box) + 3 * i32::from(facing / 2);
    if !(0..12).contains(&letter) {
        let allowed = "0 to 11 with its facing's part added";
        return Err(RuleError::bad_table("an enemy's spawn box", kind.spawn_box, allowed));
    }
    let axis = |letters: &[u8; 12], reach: i32| match letters[letter as usize] {
        b'c' => (-reach, 2 * reach),
        b'-' => (-reach, reach),
        _ => (0, reach),
    };
    let (dx, width) = axis(b"cccc+-cccc-+", 2 * i32::from(group.spread));
    let (dy, height) = axis(b"c-+cccc+-ccc", group.spread.into());
    Ok((group.spot.moved(dx, dy), [width as u16, height as u16]))
}

fn fighter_of(kind: &Kind) -> Fighter {
    Fighter {
        skills: kind.skills,
        load: kind.load,
        hand_weapon: kind.hand_weapon,
        hand_quality: kind.hand_quality,
        missile_weapon: kind.missile_weapon,
        missile_quality: kind.missile_quality,
        armour_type: kind.armour_type,
        armour_quality: kind.armour_quality,
        shield_type: kind.shield_type,
        shield_quality: kind.shield_quality,
        weapon_bonus: kind.weapon_bonus,
        protection: kind.protection,
        ..Fighter::able(kind.end, kind.str, kind.agl)
    }
}

impl Combat {
    /// Spawns and removes each group of the shown level that a member sees or is near, and gives
    /// the slots of the enemies that found a place. Grade R.
    ///
    /// An enemy tries 501 spots. What a caster readies is unknown (grade U), so it readies nothing.
    pub fn scan(&mut self) -> Result<Vec<Slot>, RuleError> {
        self.atomically(Self::spawn_found_groups)
    }

    pub(super) fn spawn_found_groups(&mut self) -> Result<Vec<Slot>, RuleError> {
        let index = self.level_index(self.battle.level)?;
        let level = Arc::clone(&self.levels[index]);
        let mut placed = Vec::new();
        let mut waiting = Vec::new();
        for group in &level.groups {
            let Some(finder) = self.finder(group.spot)? else {
                waiting.push(group.clone());
                continue;
            };
            let facing = facing_along(way(group.spot, finder));
            for kind in group.heads(&level.kinds) {
                placed.extend(self.spawn(group, kind, facing)?);
            }
        }
        if waiting.len() != level.groups.len() {
            drop(level);
            Arc::make_mut(&mut self.levels[index]).groups = waiting;
        }
        Ok(placed)
    }

    /// Where the member stands who finds a group at `spot`.
    fn finder(&self, spot: Point) -> Result<Option<Point>, RuleError> {
        if spot.x < 0 || self.surface[spot.square()?].is_void() {
            return Ok(None);
        }
        let mut able = self.fighters.party().iter().filter(|member| member.is_able());
        for member in able.clone() {
            if !self.sight_is_blocked(spot, member.position())? {
                return Ok(Some(member.position()));
            }
        }
        let notices = |member: &&Fighter| {
            let (dx, dy) = way(spot, member.position());
            let range = i32::from(member.skills[15]) + i32::from(member.skills[16]);
            i32::from(distance(dx as i16, dy as i16)) < range
        };
        Ok(able.find(notices).map(Fighter::position))
    }

    fn spawn(&mut self, group: &Group, kind: &Kind, facing: i8) -> Result<Option<Slot>, RuleError> {
        let is_empty = |&slot: &Slot| self.fighters[slot].status == Status::Empty;
        let Some(slot) = Slot::ENEMIES.into_iter().find(is_empty) else { return Ok(None) };
        if !self.sprite_slots.contains(&Some(kind.identity)) {
            // QUIRK: a third identity never spawns (section 9; `battles-a`).
            let Some(free) = self.sprite_slots.iter_mut().find(|held| held.is_none()) else {
                return Ok(None);
            };
            *free = Some(kind.identity);
        }
        let sprite = &self.tables.enemies()?.template(kind.template)?.sprite;
        let &[half_w, half_h] =
            self.tables.sprites.get(sprite).ok_or_else(|| Missing::Sprite(sprite.clone()))?;
        let floor = self.battle.level;
        self.fighters[slot] = Fighter { floor, facing, half_w, half_h, ..fighter_of(kind) };
        self.templates[slot.index()] = Some(kind.template);
        match kind.role {
            Role::Melee => self.ready_hand_weapon(slot)?,
            Role::Shooter => self.ready_missile_weapon(slot)?,
            Role::Caster => {}
        }

        let (corner, [width, height]) = spawn_box(group, kind, facing)?;
        let mut candidate = corner;
        for retry in 0..=MOST_RETRIES {
            if retry > 0 {
                let dx = self.rng.scaled(width, "an enemy's x");
                candidate = corner.moved(dx, self.rng.scaled(height, "an enemy's y"));
            }
            self.fighters[slot].move_to(candidate);
            if self.is_reachable(slot, group.spot, candidate, Probe::NORMAL)? {
                self.battle.cleared |= 1 << (floor & 15);
                return Ok(Some(slot));
            }
        }
        self.fighters[slot].status = Status::Empty;
        Ok(None)
    }
}
