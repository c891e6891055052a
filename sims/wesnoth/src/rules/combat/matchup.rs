//! Two units, and what their surroundings do for each.

use super::fight::Role;
use crate::rules::status::Status;
use crate::rules::terrain::Terrain;
use crate::rules::unit::Unit;

const ILLUMINATION: i32 = 25;
const LEADERSHIP_PER_LEVEL: i32 = 25;

/// What a fighter's hex and neighbours do to its fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stance {
    /// Its chance to be hit on its terrain, in percent.
    pub exposure: i32,
    /// The light on its hex, after terrain and illumination.
    pub light: i32,
    /// Its bonus from a leader, in percent.
    pub leadership: i32,
    /// Whether an enemy stands behind it, so that its opponent can backstab.
    pub flanked: bool,
    /// Whether an enemy's diversion lowers its chance to hit.
    pub diverted: bool,
    /// Whether it stands in a village.
    pub village: bool,
}

impl Stance {
    pub(crate) fn on(terrain: &Terrain, unit: &Unit, light: i32) -> Self {
        Self {
            exposure: terrain.chance_to_hit(unit),
            light: terrain.lit(light),
            leadership: 0,
            flanked: false,
            diverted: false,
            village: terrain.is_village(),
        }
    }

    pub(crate) fn illuminate(&mut self) {
        self.light = self.light.saturating_add(ILLUMINATION).min(self.light.max(ILLUMINATION));
    }

    /// Puts `unit` next to a leader of its own side.
    pub(crate) fn follow(&mut self, unit: &Unit, leader_level: i32) {
        let margin = leader_level.saturating_sub(unit.level());
        self.leadership = self.leadership.max(margin.saturating_mul(LEADERSHIP_PER_LEVEL));
    }
}

impl Unit {
    pub(crate) fn illuminates(&self) -> bool {
        self.build.abilities.illuminates && !self.is(Status::Petrified)
    }
}

/// An attacker and a defender, before weapons are chosen. Make one here for two units that are
/// alone, or with [`Board::matchup`](crate::Board::matchup).
#[derive(Clone, Copy, Debug)]
pub struct Matchup<'a> {
    units: [&'a Unit; 2],
    stances: [Stance; 2],
    reduced: bool,
}

impl<'a> Matchup<'a> {
    /// Two units with nobody near, each on its terrain. `light` is the bonus of lawful units: 25
    /// by day, 0 at dawn and dusk, and -25 by night.
    pub fn new(attacker: (&'a Unit, &Terrain), defender: (&'a Unit, &Terrain), light: i32) -> Self {
        let both = [attacker, defender];
        let mut stances = both.map(|(unit, terrain)| Stance::on(terrain, unit, light));
        if both.iter().any(|(unit, _)| unit.illuminates()) {
            stances.iter_mut().for_each(Stance::illuminate);
        }
        Self::with_stances(both.map(|(unit, _)| unit), stances)
    }

    pub(crate) fn with_stances(units: [&'a Unit; 2], stances: [Stance; 2]) -> Self {
        Self { units, stances, reduced: false }
    }

    /// Says whether the game is played with reduced randomness, which changes the true odds and
    /// not the game's prediction.
    #[must_use]
    pub fn with_reduced_randomness(self, reduced: bool) -> Self {
        Self { reduced, ..self }
    }

    pub(crate) fn is_reduced(&self) -> bool {
        self.reduced
    }

    /// One of the two units.
    pub fn unit(&self, role: Role) -> &'a Unit {
        self.units[role as usize]
    }

    /// What its surroundings do for it.
    pub fn stance(&self, role: Role) -> &Stance {
        &self.stances[role as usize]
    }

    /// Its surroundings, to give it a leader or a flanker without a board.
    pub fn stance_mut(&mut self, role: Role) -> &mut Stance {
        &mut self.stances[role as usize]
    }
}

/// Which weapons are used, each by its place in [`Unit::attacks`]. What is left open is chosen as
/// the game chooses it. A plain number names the attacker's weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weapons {
    /// The attacker's weapon.
    pub weapon: Option<usize>,
    /// The defender's, as a replay names it.
    pub answer: Option<usize>,
}

impl Weapons {
    /// Both are left to the game.
    pub const OPEN: Self = Self { weapon: None, answer: None };

    /// Names either weapon, or both.
    pub const fn new(weapon: Option<usize>, answer: Option<usize>) -> Self {
        Self { weapon, answer }
    }
}

impl From<usize> for Weapons {
    fn from(weapon: usize) -> Self {
        Self::new(Some(weapon), None)
    }
}
