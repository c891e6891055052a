//! Events as they happen (spec 10.5).

use std::sync::Arc;

use sametick_core::UnknownName;

use super::{Game, Gaps};
use crate::RuleError;
use crate::name::Name;
use crate::rules::conditions::Condition;
use crate::rules::event::Event;
use crate::rules::galaxy::Searches;

/// The work of applying a change, for each of its tokens.
const CHANGE_WORK: u64 = 50;
/// The work of a survey, for each system and planet.
const SURVEY_WORK: u64 = 100;

impl Game {
    /// Lets an event happen now.
    pub fn happen(&mut self, event: &str) -> Result<(), RuleError> {
        let name = Name::from(event);
        if !self.data.events.contains(&name) {
            return Err(UnknownName::new("event", event, self.data.events.names()).into());
        }
        self.let_happen(vec![name])
    }

    pub(super) fn let_happen(&mut self, mut names: Vec<Name>) -> Result<(), RuleError> {
        let data = Arc::clone(&self.data);
        for name in &names {
            match data.events.get(name) {
                Some(event) if event.disabled => {}
                Some(event) => {
                    self.assign(&event.assignments).map_err(|error| error.at(&event.origin))?;
                    self.visit(event)?;
                }
                None if self.gaps == Gaps::Assume => {
                    self.write(&Condition::new(&format!("event: {name}")), 1);
                }
                None => {}
            }
        }
        names.retain(|name| {
            data.events.get(name).is_some_and(|it| !it.disabled && !it.changes.is_empty())
        });
        self.change_map(names)
    }

    /// Applies the changes of some events as one batch.
    pub(crate) fn change_map(&mut self, names: Vec<Name>) -> Result<(), RuleError> {
        if names.is_empty() {
            return Ok(());
        }
        let data = Arc::clone(&self.data);
        let events: Vec<&Event> = names.iter().filter_map(|name| data.events.get(name)).collect();
        self.apply_changes(&events)?;
        Arc::make_mut(&mut self.history).push(names);
        let mut changes = events.iter().flat_map(|event| &event.changes);
        self.settle_map(changes.any(|change| change.value.needs_survey()))
    }

    pub(super) fn apply_changes(&mut self, events: &[&Event]) -> Result<(), RuleError> {
        self.budget.spend(CHANGE_WORK * events.iter().map(|event| event.size).sum::<u64>())?;
        for event in events {
            self.note(&event.notices)?;
            let galaxy = Arc::make_mut(&mut self.galaxy);
            event.changes.iter().for_each(|change| galaxy.apply(&change.value));
        }
        Ok(())
    }

    /// QUIRK: the remembered search is not refreshed (6).
    pub(super) fn settle_map(&mut self, survey: bool) -> Result<(), RuleError> {
        self.budget.spend(SURVEY_WORK * self.galaxy.size())?;
        Arc::make_mut(&mut self.galaxy).settle(survey);
        self.searches = Searches::default();
        Ok(())
    }

    fn visit(&mut self, event: &Event) -> Result<(), RuleError> {
        self.budget.spend(5 * event.visits.len() as u64)?;
        // Every `unvisit` comes before any `visit`.
        for visited in [false, true] {
            for visit in event.visits.iter().filter(|visit| visit.visited == visited) {
                let pilot = &mut self.pilot;
                let places = if visit.is_planet {
                    &mut pilot.visited_planets
                } else {
                    &mut pilot.visited_systems
                };
                places.set(&visit.place, visited);
            }
        }
        Ok(())
    }
}
