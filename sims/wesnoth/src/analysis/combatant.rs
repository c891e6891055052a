//! A fighter that stands on no board.

use crate::{Matchup, Role, Terrain, Unit};

/// What holds for a whole fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditions {
    /// The bonus of lawful units: 25 by day, 0 at dawn and dusk, and -25 by night.
    pub light: i32,
    /// Whether the game is played with reduced randomness.
    pub reduced: bool,
}

impl Conditions {
    /// Ordinary randomness, at this light.
    pub fn at_light(light: i32) -> Self {
        Self { light, reduced: false }
    }
}

/// A unit, with what its neighbours would do for it said outright.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Combatant {
    /// The unit.
    pub unit: Unit,
    /// What it stands on.
    pub terrain: Terrain,
    /// The place of the only weapon that it may use.
    pub weapon: Option<usize>,
    /// The level of a leader next to it.
    pub leader_level: Option<i32>,
    /// Whether its opponent has an enemy behind it.
    pub backstabs: bool,
    /// Whether an enemy's diversion lowers its chance to hit.
    pub diverted: bool,
    /// Whether a third unit illuminates its hex.
    pub illuminated: bool,
}

impl Combatant {
    /// A unit on grassland, with nobody near and a free choice of weapons.
    pub fn new(unit: Unit) -> Self {
        Self {
            unit,
            terrain: Terrain::default(),
            weapon: None,
            leader_level: None,
            backstabs: false,
            diverted: false,
            illuminated: false,
        }
    }

    /// This one's attack on `defender`.
    pub fn against<'a>(&'a self, defender: &'a Self, conditions: Conditions) -> Matchup<'a> {
        let both = [self, defender];
        let [ours, theirs] = both.map(|own| (&own.unit, &own.terrain));
        let mut matchup = Matchup::new(ours, theirs, conditions.light);
        let already_lit = both.iter().any(|own| own.unit.illuminates());
        for (role, own) in Role::BOTH.into_iter().zip(both) {
            matchup.stance_mut(role.other()).flanked = own.backstabs;
            let stance = matchup.stance_mut(role);
            stance.diverted = own.diverted;
            if own.illuminated && !already_lit {
                stance.illuminate();
            }
            if let Some(level) = own.leader_level {
                stance.follow(&own.unit, level);
            }
        }
        matchup.with_reduced_randomness(conditions.reduced)
    }

    /// The weapons that it may attack with.
    pub(super) fn choices(&self) -> Vec<usize> {
        self.weapon.map_or_else(|| offered(&self.unit).collect(), |weapon| vec![weapon])
    }
}

/// The places of the weapons that the game lets a unit attack with.
pub(super) fn offered(unit: &Unit) -> impl Iterator<Item = usize> {
    (0..unit.attacks().len()).filter(|&place| unit.attacks()[place].offered)
}
