//! Units on hexes, and what their neighbours do for them (spec 4.2, 4.4).

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::combat::matchup::{Matchup, Stance};
use super::error::RuleError;
use super::hex::Hex;
use super::status::Status;
use super::terrain::Terrain;
use super::unit::Unit;

/// A unit where it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Piece {
    /// The unit.
    pub unit: Unit,
    /// The number of its side.
    pub side: i32,
    /// Its hex.
    pub hex: Hex,
    /// The terrain there.
    pub terrain: Terrain,
}

/// Units on a map at one time of day. A unit is named by its place in the list, from 0, and keeps
/// that place when others die.
#[derive(Clone, Debug, Default)]
pub struct Board {
    light: i32,
    pieces: Vec<Option<Piece>>,
    occupants: FxHashMap<Hex, usize>,
    alliances: BTreeSet<(i32, i32)>,
}

impl Board {
    /// An empty board with this bonus for lawful units: 25 by day, and -25 by night.
    pub fn new(light: i32) -> Self {
        Self { light, ..Self::default() }
    }

    /// The light of the time of day.
    pub fn light(&self) -> i32 {
        self.light
    }

    /// Changes the time of day.
    pub fn set_light(&mut self, light: i32) {
        self.light = light;
    }

    /// Makes two sides allies. All others are enemies.
    pub fn ally(&mut self, side: i32, other: i32) {
        self.alliances.insert((side.min(other), side.max(other)));
    }

    /// Whether two sides are enemies.
    pub fn are_enemies(&self, side: i32, other: i32) -> bool {
        side != other && !self.alliances.contains(&(side.min(other), side.max(other)))
    }

    /// Puts a unit on a free hex, and gives its place in the list.
    pub fn place(
        &mut self,
        unit: Unit,
        side: i32,
        hex: Hex,
        terrain: Terrain,
    ) -> Result<usize, RuleError> {
        if self.occupants.contains_key(&hex) {
            return Err(RuleError::Occupied(hex.x, hex.y));
        }
        self.occupants.insert(hex, self.pieces.len());
        self.pieces.push(Some(Piece { unit, side, hex, terrain }));
        Ok(self.pieces.len() - 1)
    }

    /// Moves a unit to a free hex, however far that is.
    pub fn move_to(&mut self, unit: usize, hex: Hex, terrain: Terrain) -> Result<(), RuleError> {
        let piece = self.piece(unit)?.clone();
        if self.occupant(hex).is_some_and(|other| other != unit) {
            return Err(RuleError::Occupied(hex.x, hex.y));
        }
        self.replace(unit, Some(Piece { hex, terrain, ..piece }));
        Ok(())
    }

    /// Takes a unit off the board.
    pub fn remove(&mut self, unit: usize) -> Result<Piece, RuleError> {
        let piece = self.piece(unit)?.clone();
        self.replace(unit, None);
        Ok(piece)
    }

    /// The unit at a place in the list.
    pub fn piece(&self, unit: usize) -> Result<&Piece, RuleError> {
        self.pieces.get(unit).and_then(Option::as_ref).ok_or(RuleError::NoUnit(unit))
    }

    /// A unit to change, as healing or the end of slow do between fights.
    pub fn unit_mut(&mut self, unit: usize) -> Result<&mut Unit, RuleError> {
        let piece = self.pieces.get_mut(unit).and_then(Option::as_mut);
        piece.map(|piece| &mut piece.unit).ok_or(RuleError::NoUnit(unit))
    }

    /// The living units, with their places.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.pieces.iter().enumerate().filter_map(|(place, piece)| Some((place, piece.as_ref()?)))
    }

    /// The place in the list of the unit on a hex.
    pub fn occupant(&self, hex: Hex) -> Option<usize> {
        self.occupants.get(&hex).copied()
    }

    /// Two neighbouring enemies, with all that the board does to their fight.
    pub fn matchup(&self, attacker: usize, defender: usize) -> Result<Matchup<'_>, RuleError> {
        let ours = self.piece(attacker)?;
        let theirs = self.piece(defender)?;
        if !ours.hex.neighbours().contains(&theirs.hex) {
            return Err(RuleError::NotNeighbours(attacker, defender));
        }
        if !self.are_enemies(ours.side, theirs.side) {
            return Err(RuleError::NotEnemies(attacker, defender));
        }
        let stances = [self.stance(ours, theirs), self.stance(theirs, ours)];
        Ok(Matchup::with_stances([&ours.unit, &theirs.unit], stances))
    }

    fn stance(&self, piece: &Piece, opponent: &Piece) -> Stance {
        let mut stance = Stance::on(&piece.terrain, &piece.unit, self.light);
        let mut illuminated = piece.unit.illuminates();
        let around = piece.hex.neighbours().map(|hex| self.piece_on(hex));
        let is_enemy = |other: &Piece| self.are_enemies(piece.side, other.side);
        for (direction, neighbour) in around.iter().enumerate() {
            let Some(neighbour) = neighbour.filter(|n| !n.unit.is(Status::Petrified)) else {
                continue;
            };
            let abilities = neighbour.unit.build.abilities;
            let across = around[(direction + 3) % 6];
            illuminated |= abilities.illuminates;
            if abilities.leadership && neighbour.side == piece.side {
                stance.follow(&piece.unit, neighbour.unit.level());
            }
            if let Some(across) = across.filter(|_| is_enemy(neighbour)) {
                stance.flanked |= across.hex == opponent.hex;
                stance.diverted |= abilities.diversion && is_enemy(across);
            }
        }
        if illuminated {
            stance.illuminate();
        }
        stance
    }

    fn piece_on(&self, hex: Hex) -> Option<&Piece> {
        self.pieces[self.occupant(hex)?].as_ref()
    }

    /// The length of the list, with the places of the dead.
    pub(crate) fn places(&self) -> usize {
        self.pieces.len()
    }

    /// Adds a place that nobody holds.
    pub(crate) fn skip_place(&mut self) {
        self.pieces.push(None);
    }

    pub(crate) fn replace(&mut self, place: usize, piece: Option<Piece>) {
        if let Some(old) = &self.pieces[place] {
            self.occupants.remove(&old.hex);
        }
        if let Some(new) = &piece {
            self.occupants.insert(new.hex, place);
        }
        self.pieces[place] = piece;
    }
}
