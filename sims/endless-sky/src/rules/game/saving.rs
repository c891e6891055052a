//! All of a game that its files do not give, for a snapshot.
//!
//! It holds names and no indices into the data, so that it survives a change to the readers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, PilotFile, Remembered};
use crate::name::Name;
use crate::rules::galaxy::Distances;
use crate::rules::mission::{Progress, Serial, Terms};
use crate::rules::pilot::Pilot;
use crate::{MadeMission, Rng, RuleError, Travel};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    history: Vec<Vec<Name>>,
    pilot: Pilot,
    active: Vec<SavedMission>,
    jobs: Vec<SavedMission>,
    waiting: Vec<SavedMission>,
    next_serial: Serial,
    rng: Rng,
    remembered: Option<SavedSearch>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMission {
    name: Name,
    /// Its place among the pilot file's missions, unless the data defines it.
    saved_as: Option<usize>,
    terms: Terms,
    progress: Progress,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedSearch {
    centre: Name,
    travel: Travel,
    limit: i32,
    distances: Vec<(Name, i32)>,
}

impl Game {
    pub(crate) fn save(&self) -> Saved {
        let save = |made: &MadeMission| SavedMission {
            name: made.definition.name.clone(),
            saved_as: made.definition.saved_as,
            terms: Terms::clone(&made.terms),
            progress: Progress::clone(&made.progress),
        };
        Saved {
            history: self.history.to_vec(),
            pilot: self.pilot.clone(),
            active: self.active.iter().map(save).collect(),
            jobs: self.jobs.iter().map(save).collect(),
            waiting: self.waiting.iter().map(save).collect(),
            next_serial: self.next_serial,
            rng: self.rng.clone(),
            remembered: self.remembered.as_ref().map(|search| SavedSearch {
                centre: search.centre.clone(),
                travel: search.travel,
                limit: search.limit,
                distances: search.distances.listed(&self.galaxy),
            }),
        }
    }

    /// Brings a game that was just loaded from the same files to the saved state.
    pub(crate) fn restore(
        &mut self,
        saved: Saved,
        file: Option<&PilotFile>,
    ) -> Result<(), RuleError> {
        if !saved.rng.is_sound() || saved.pilot.credits < 0 {
            return Err(RuleError::impossible(
                "the rules cannot reach this generator or these credits",
            ));
        }
        for batch in saved.history {
            self.change_map(batch)?;
        }
        self.active = self.restore_list(saved.active, file)?;
        self.jobs = self.restore_list(saved.jobs, file)?;
        self.waiting = self.restore_list(saved.waiting, file)?;
        self.pilot = saved.pilot;
        self.next_serial = saved.next_serial;
        self.rng = saved.rng;
        self.remembered = saved.remembered.map(|search| Remembered {
            distances: Arc::new(Distances::from_listed(&self.galaxy, &search.distances)),
            centre: search.centre,
            travel: search.travel,
            limit: search.limit,
        });
        Ok(())
    }

    fn restore_list(
        &self,
        list: Vec<SavedMission>,
        file: Option<&PilotFile>,
    ) -> Result<Vec<MadeMission>, RuleError> {
        let restore = |saved: SavedMission| {
            let definition = match saved.saved_as {
                Some(index) => file.and_then(|file| file.missions.get(index)).map(|(_, it)| it),
                None => self.data.find_mission(&saved.name),
            };
            let Some(definition) =
                definition.filter(|it| it.actions.len() == saved.terms.actions.len())
            else {
                return Err(RuleError::impossible(format!(
                    "`{}` does not fit its definition",
                    saved.name
                )));
            };
            let (terms, progress) = (Arc::new(saved.terms), Arc::new(saved.progress));
            Ok(MadeMission { definition: Arc::clone(definition), terms, progress })
        };
        list.into_iter().map(restore).collect()
    }
}
