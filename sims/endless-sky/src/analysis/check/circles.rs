//! Missions that wait for each other, so that none of them is ever the first.
//!
//! A condition starts locked if only the missions and events under review write it. A mission whose
//! `to offer` can hold all the same unlocks what it writes, and so on until nothing changes.

use std::collections::BTreeSet;

use super::{Finding, FindingKind, Review};
use crate::analysis::caveats::listed;
use crate::analysis::influence::{changes_in_play, writers};
use crate::analysis::odds::Odds;
use crate::name::{Name, NameMap, NameSet};
use crate::rules::conditions::Condition;
use crate::rules::origin::Quote;
use crate::{Game, Mission, RuleError, Thing};

/// The work of looking at one line that writes a condition.
const WORK_PER_WRITER: u64 = 20;

/// What the missions' `to offer` sets wait for.
#[derive(Default)]
struct Locks {
    locked: NameSet,
    /// The conditions that can be written once this one has been.
    opens: NameMap<Vec<Name>>,
    /// The missions that read each condition, by index.
    readers: NameMap<Vec<usize>>,
}

pub(super) fn review(
    game: &mut Game,
    review: &mut Review,
    missions: &[&Mission],
) -> Result<(), RuleError> {
    let mut locks = Locks::of(game, missions)?;
    let mut waiting: BTreeSet<usize> = (0..missions.len()).collect();
    let mut to_try = waiting.clone();
    while let Some(index) = to_try.pop_first() {
        let mission = missions[index];
        if waiting.contains(&index) && locks.barrier(game, mission)?.is_none() {
            waiting.remove(&index);
            to_try.extend(locks.open(mission.times_offered.name.clone()));
        }
    }
    for mission in waiting.into_iter().map(|index| missions[index]) {
        let Some((name, line)) = locks.barrier(game, mission)? else { continue };
        game.budget.spend(work_of_writers(game, name))?;
        let mut setters: Vec<String> = writers(&game.data, name)
            .iter()
            .map(|writer| format!("{} \"{}\"", writer.kind, writer.name))
            .collect();
        setters.dedup();
        let message = format!(
            "\"{name}\" is set only by what cannot come first ({}), so `to offer` never holds",
            listed(setters, 3)
        );
        review.faults.push(Finding::new(FindingKind::Circle, mission, &line.origin, message));
    }
    Ok(())
}

impl Locks {
    fn of(game: &mut Game, missions: &[&Mission]) -> Result<Self, RuleError> {
        let reviewed: BTreeSet<&str> = missions.iter().map(|mission| mission.name()).collect();
        let mut locks = Self::default();
        let mut to_visit = Vec::new();
        for (index, mission) in missions.iter().enumerate() {
            for (condition, _) in mission.to_offer.conditions() {
                locks.readers.or_default(&condition.innermost().name).push(index);
                to_visit.push(condition.innermost().name.clone());
            }
        }
        let mut visited = NameSet::default();
        let mut free = Vec::new();
        while let Some(name) = to_visit.pop() {
            if visited.contains(&name) {
                continue;
            }
            visited.add(name.clone());
            game.budget.spend(work_of_writers(game, &name))?;
            let Some(keys) = keys(game, &reviewed, &name) else {
                free.push(name);
                continue;
            };
            for key in keys {
                locks.opens.or_default(&key).push(name.clone());
                to_visit.push(key);
            }
            locks.locked.add(name);
        }
        for name in free {
            locks.open(name);
        }
        Ok(locks)
    }

    /// Unlocks a condition and all that follows from it, and gives the missions that read those.
    fn open(&mut self, name: Name) -> Vec<usize> {
        let mut readers = Vec::new();
        let mut opened = vec![name];
        while let Some(name) = opened.pop() {
            self.locked.remove(&name);
            readers.append(self.readers.or_default(&name));
            opened.append(self.opens.or_default(&name));
        }
        readers
    }

    /// A locked condition that keeps a mission from being offered, with the line that reads it.
    fn barrier<'a>(
        &self,
        game: &mut Game,
        mission: &'a Mission,
    ) -> Result<Option<(&'a Name, &'a Quote)>, RuleError> {
        let is_locked = |condition: &Condition| self.locked.contains(&condition.name);
        for line in &mission.to_offer.lines {
            let mut read = Vec::new();
            line.gather(&mut read);
            game.budget.spend(read.len() as u64)?;
            if let Some((condition, quote)) = read.iter().find(|(it, _)| is_locked(it.innermost()))
                && Odds::fixing(game, &is_locked).line(line)?.most == 0.0
            {
                return Ok(Some((&condition.innermost().name, quote)));
            }
        }
        Ok(None)
    }
}

fn work_of_writers(game: &Game, name: &Name) -> u64 {
    WORK_PER_WRITER * (1 + game.data.writers.get(name).map_or(0, Vec::len) as u64)
}

/// The conditions of which one must be written before this one can be: a mission's `offered`, or an
/// event's own. There are none if something else can write it, or if nothing does, which is a
/// finding of its own.
fn keys(game: &Game, reviewed: &BTreeSet<&str>, name: &Name) -> Option<Vec<Name>> {
    let data = &game.data;
    if changes_in_play(&Condition::new(name)) || game.pilot.conditions.contains(name) {
        return None;
    }
    let has_plugins = !data.plugins.is_empty();
    if let Some(event) = name.strip_prefix("event: ").and_then(|it| data.events.get(&it.into())) {
        let is_scheduled = data.writers.contains(name);
        if event.date.is_some() || event.from_plugin != has_plugins || !is_scheduled {
            return None;
        }
    }
    let mut keys = Vec::new();
    for writer in writers(data, name) {
        let key = match writer.kind {
            Thing::Mission if reviewed.contains(&*writer.name) => {
                format!("{}: offered", writer.name)
            }
            Thing::Event => format!("event: {}", writer.name),
            _ => return None,
        };
        keys.push(key.as_str().into());
    }
    (!keys.is_empty()).then_some(keys)
}
