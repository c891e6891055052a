//! A copy of a game, for trying things out.

use std::sync::Arc;

use sametick_core::Budget;

use crate::name::Name;
use crate::rules::pilot::Pilot;
use crate::{Galaxy, Game, Planet, RuleError};

/// A pilot who can stand anywhere, and for whom every draw is 0.
#[derive(Clone)]
pub(super) struct Probe {
    pub(super) game: Game,
    /// Whether reasons may go without advice on names, which is the costly part of one.
    pub(super) is_terse: bool,
    /// The pilot before she was moved.
    home: Arc<Pilot>,
}

impl Probe {
    /// Runs `work` on a copy of the game, and pays for it from `budget`.
    pub(super) fn run<T>(
        game: &Game,
        budget: &mut Budget,
        work: impl FnOnce(&mut Self) -> Result<T, RuleError>,
    ) -> Result<T, RuleError> {
        let mut probe =
            Self { game: game.clone(), is_terse: false, home: Arc::new(game.pilot.clone()) };
        probe.game.draws_are_zero = true;
        probe.game.guesses.clear();
        probe.game.budget = budget.clone();
        let result = work(&mut probe);
        *budget = probe.game.budget;
        result
    }

    /// Runs `work` on a copy of this probe, which pays from the same budget.
    pub(super) fn branch<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, RuleError>,
    ) -> Result<T, RuleError> {
        self.game
            .budget
            .spend(5 * (self.home.conditions.len() + self.game.ships().len()) as u64)?;
        let mut copy = self.clone();
        let result = work(&mut copy);
        self.game.budget = copy.game.budget;
        result
    }

    /// Puts the pilot on a planet, as if she had come straight from her own.
    pub(super) fn stand_on(&mut self, planet: &Planet) -> Result<(), RuleError> {
        self.game.budget.spend(10 + 2 * self.game.ships().len() as u64)?;
        let (pilot, home) = (&mut self.game.pilot, &*self.home);
        pilot.visited_systems.set(&pilot.system, home.visited_systems.contains(&pilot.system));
        if let Some(last) = &pilot.planet {
            pilot.visited_planets.set(last, home.visited_planets.contains(last));
        }
        pilot.system = home.system.clone();
        for (ship, original) in pilot.fleet.ships.iter_mut().zip(&home.fleet.ships) {
            ship.system = original.system.clone();
            ship.planet.clone_from(&original.planet);
        }
        self.game.place_on(planet);
        self.game.forget_search();
        Ok(())
    }

    /// Takes every system as visited, and every planet too if asked.
    pub(super) fn explore(&mut self, planets_too: bool) {
        let (galaxy, home) = (&self.game.galaxy, Arc::make_mut(&mut self.home));
        galaxy.systems().for_each(|system| home.visited_systems.add(system.name.clone()));
        if planets_too {
            galaxy.planets().for_each(|planet| home.visited_planets.add(planet.name.clone()));
        }
        self.game.pilot.visited_systems = home.visited_systems.clone();
        self.game.pilot.visited_planets = home.visited_planets.clone();
    }

    /// The events that could change what a filter matches, in the order of their files.
    pub(super) fn map_events(&self) -> Vec<Name> {
        let (data, galaxy) = (&self.game.data, &self.game.galaxy);
        let mut events = data.events.sorted();
        events.retain(|(_, event)| {
            !event.disabled && event.changes.iter().any(|change| change.value.matters(galaxy))
        });
        events.sort_by_key(|(_, event)| (event.from_plugin, &event.origin));
        events.into_iter().map(|(name, _)| name.clone()).collect()
    }

    /// Applies an event's changes to the map, and nothing else of it.
    pub(super) fn change_map(&mut self, event: &Name) -> Result<(), RuleError> {
        self.game.forget_search();
        self.game.change_map(vec![event.clone()])
    }
}

/// The planet that a user named, who may have named its system instead.
pub(super) fn asked_planet<'g>(galaxy: &'g Galaxy, name: &str) -> Result<&'g Planet, RuleError> {
    galaxy.planet(name).map_err(|unknown| {
        let held: Vec<&str> =
            galaxy.planets().filter(|it| it.system() == name).map(Planet::name).collect();
        match held[..] {
            [] => unknown.into(),
            _ => RuleError::impossible(format!(
                "{name} is a system; its planets are: {}",
                held.join(", ")
            )),
        }
    })
}
