//! The monster list, the pass that walks it, and the monsters on other levels (spec 3.4).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{ACTION_COST, Monster, MonsterId, RuleError, Scheduler};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) id: MonsterId,
    pub(super) monster: Monster,
    pub(super) dead: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "SavedRoster", try_from = "SavedRoster")]
pub(super) struct Roster {
    /// Tail first, so that a newcomer is pushed, and lands beyond the reach of the current pass.
    list: Vec<Entry>,
    /// A rising serial number for each entry of `list`. It finds an entry by binary search, and
    /// unlike a position it stays true when others are taken out.
    arrivals: Vec<u64>,
    arrival_of: BTreeMap<MonsterId, u64>,
    away: BTreeMap<MonsterId, Entry>,
    /// The current pass has yet to reach `list[..unreached]`.
    unreached: usize,
    has_dead: bool,
}

impl Roster {
    /// The list, tail first.
    pub(super) fn entries(&self) -> &[Entry] {
        &self.list
    }

    pub(super) fn head_first_mut(&mut self) -> impl Iterator<Item = (MonsterId, &mut Monster)> {
        self.list.iter_mut().rev().map(|entry| (entry.id, &mut entry.monster))
    }

    pub(super) fn remembered(&self) -> usize {
        self.list.len() + self.away.len()
    }

    pub(super) fn get(&self, id: MonsterId) -> Result<&Entry, RuleError> {
        Ok(&self.list[self.position(id)?])
    }

    pub(super) fn monster_mut(&mut self, id: MonsterId) -> Result<&mut Monster, RuleError> {
        let position = self.position(id)?;
        Ok(&mut self.list[position].monster)
    }

    /// The monster, on this level or another.
    pub(super) fn anywhere(&self, id: MonsterId) -> Option<&Monster> {
        self.get(id).ok().or_else(|| self.away.get(&id)).map(|entry| &entry.monster)
    }

    fn position(&self, id: MonsterId) -> Result<usize, RuleError> {
        match self.arrival_of.get(&id) {
            Some(arrival) => Ok(self.arrivals.partition_point(|earlier| earlier < arrival)),
            None if self.away.contains_key(&id) => Err(RuleError::Away(id)),
            None => Err(RuleError::NoSuchMonster(id)),
        }
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<(), RuleError> {
        if self.arrival_of.contains_key(&entry.id) || self.away.contains_key(&entry.id) {
            return Err(RuleError::IdTaken(entry.id));
        }
        if self.remembered() >= Scheduler::MAX_MONSTERS {
            return Err(RuleError::TooManyMonsters);
        }
        let arrival = self.arrivals.last().map_or(0, |newest| newest + 1);
        self.list.push(entry);
        self.arrivals.push(arrival);
        self.arrival_of.insert(entry.id, arrival);
        self.has_dead |= entry.dead;
        Ok(())
    }

    pub(super) fn kill(&mut self, id: MonsterId) -> Result<(), RuleError> {
        let position = self.position(id)?;
        self.list[position].dead = true;
        self.has_dead = true;
        Ok(())
    }

    pub(super) fn leave(&mut self, id: MonsterId) -> Result<(), RuleError> {
        let position = self.position(id)?;
        self.unreached -= usize::from(position < self.unreached);
        self.arrivals.remove(position);
        self.arrival_of.remove(&id);
        self.away.insert(id, self.list.remove(position));
        Ok(())
    }

    pub(super) fn bring_back(&mut self, id: MonsterId) -> Result<(), RuleError> {
        match self.away.remove(&id) {
            // QUIRK: spec 9, `turns-levels`. It still holds the points that it left with.
            Some(entry) => self.add(entry),
            None => Err(self.position(id).err().unwrap_or(RuleError::NotAway(id))),
        }
    }

    pub(super) fn start_pass(&mut self) {
        self.unreached = self.list.len();
    }

    /// Walks on to the next monster that can act, and has it pay.
    #[inline]
    pub(super) fn next_actor(&mut self) -> Option<&Entry> {
        let ready = |entry: &Entry| {
            entry.monster.points >= ACTION_COST && !entry.dead && !entry.monster.parked
        };
        self.unreached = self.list[..self.unreached].iter().rposition(ready)?;
        let entry = &mut self.list[self.unreached];
        entry.monster.spend();
        Some(entry)
    }

    /// Where in [`entries`](Self::entries) the monster that has just acted stands.
    pub(super) fn actor_position(&self) -> usize {
        self.unreached
    }

    /// Ends the pass, and says whether any dead may have dropped out.
    #[inline]
    pub(super) fn end_pass(&mut self) -> bool {
        self.unreached = 0;
        let had_dead = std::mem::take(&mut self.has_dead);
        if had_dead {
            self.drop_dead();
        }
        had_dead
    }

    fn drop_dead(&mut self) {
        let mut entries = self.list.iter();
        self.arrivals.retain(|_| entries.next().is_some_and(|entry| !entry.dead));
        for entry in self.list.extract_if(.., |entry| entry.dead) {
            self.arrival_of.remove(&entry.id);
        }
    }
}

/// The serial numbers are bookkeeping, and a restored roster has its own.
impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        (&self.list, &self.away, self.unreached) == (&other.list, &other.away, other.unreached)
    }
}

impl Eq for Roster {}

#[derive(Serialize, Deserialize)]
struct SavedRoster {
    list: Vec<Entry>,
    away: Vec<Entry>,
    unreached: usize,
}

impl From<Roster> for SavedRoster {
    fn from(Roster { list, away, unreached, .. }: Roster) -> Self {
        Self { list, away: away.into_values().collect(), unreached }
    }
}

impl TryFrom<SavedRoster> for Roster {
    type Error = RuleError;

    fn try_from(SavedRoster { list, away, unreached }: SavedRoster) -> Result<Self, RuleError> {
        let mut roster = Self::default();
        for entry in away {
            roster.add(entry)?;
            roster.leave(entry.id)?;
        }
        list.into_iter().try_for_each(|entry| roster.add(entry))?;
        roster.unreached = unreached.min(roster.list.len());
        Ok(roster)
    }
}
