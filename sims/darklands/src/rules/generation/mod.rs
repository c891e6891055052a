//! From a request to settled levels (sections 3 and 5 to 7).

mod builder;
mod interiors;
mod kinds;
mod open_ground;
mod redraw;
mod settling;
mod turning;

use std::sync::Arc;

use self::builder::Builder;
use crate::{Combat, FileAccess, LevelFile, Normalised, Request, RuleError};

/// What entering a battlefield did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The request, normalised.
    pub request: Normalised,
    /// The files that the original would have written.
    pub io: Vec<FileAccess>,
}

impl Combat {
    /// Normalises a request, then generates and settles its levels. Grades R and R+.
    pub fn enter(&mut self, request: Request) -> Result<Entry, RuleError> {
        self.atomically(|combat| {
            let request = combat.normalise(request);
            let colour_number = combat.generate(&request)?;
            Ok(Entry { request, io: combat.settle(colour_number)? })
        })
    }

    /// Replaces the levels, and gives the colour number.
    pub(super) fn generate(&mut self, request: &Normalised) -> Result<i32, RuleError> {
        let selector = request.selector;
        let generator = request.generator();
        let family =
            request.family().ok_or(RuleError::UnsupportedGenerator { selector, generator })?;
        self.rng.reseed(self.battle.location.cast_unsigned());
        let colour_number = self.rng.raw("the colour number");
        self.rng.reseed(request.seed);
        self.battle.persistent = false;
        self.battle.sight_from = if family == 7 { 4 } else { 10 };

        let rng = &mut self.rng;
        let tables = &*self.tables;
        let mut builder = Builder { rng, tables, forces: request.forces, levels: Vec::new() };
        if family == 7 {
            builder.open_ground(selector)?;
        } else {
            builder.storeys(selector, family, self.assume.last_furniture)?;
            builder.garrison(selector, &mut self.battle)?;
        }
        self.levels = builder.levels.into_iter().map(Arc::new).collect();
        // QUIRK: 44 and 45 set their start on level 1, yet begin on 0 (section 6; `family-8`).
        self.start_level = u8::from(selector == 42);
        Ok(colour_number)
    }

    pub(super) fn settle(&mut self, colour_number: i32) -> Result<Vec<FileAccess>, RuleError> {
        for level in &mut self.levels {
            let level = Arc::make_mut(level);
            settling::settle_kinds(level, colour_number, &self.tables, &mut self.rng)?;
        }
        for level in &mut self.levels {
            settling::settle_groups(Arc::make_mut(level), &self.tables, &mut self.rng)?;
        }
        let written = |file| (0..self.levels.len()).map(move |at| FileAccess::write(at, file));
        Ok(written(LevelFile::Map).chain(written(LevelFile::Groups)).collect())
    }
}
