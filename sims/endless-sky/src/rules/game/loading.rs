//! Starting a game, from a pilot file (spec 11) or with a new pilot.

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::Budget;

use super::{Game, Gaps};
use crate::name::Name;
use crate::rules::conditions::Condition;
use crate::rules::event::Event;
use crate::rules::fleet::Capacity;
use crate::rules::galaxy::Searches;
use crate::rules::mission::{ActionTerms, Progress, Stops, Terms};
use crate::rules::origin::{Origin, Written};
use crate::rules::pilot::Pilot;
use crate::{
    Date, GameData, MadeMission, Mission, Notice, NoticeKind, Planet, Rng, RuleError, Ship, Travel,
};

/// The first day of the game's own default start, for data that has none.
const FIRST_DAY: [i32; 3] = [16, 11, 3013];

/// A saved pilot, as [`files::pilot`](crate::files::pilot) reads it.
#[derive(Clone, Debug)]
pub struct PilotFile {
    /// All that does not depend on the data.
    pub(crate) pilot: Pilot,
    pub(crate) planet_line: Origin,
    pub(crate) has_clearance: bool,
    pub(crate) reputations: Vec<(Name, f64)>,
    pub(crate) conditions: Vec<(Condition, i64)>,
    pub(crate) ships: Vec<SavedShip>,
    pub(crate) missions: Vec<(List, Arc<Mission>)>,
    pub(crate) past: Vec<Past>,
    pub(crate) notices: Vec<Notice>,
}

/// A ship whose outfits have yet to be added to its numbers.
#[derive(Clone, Debug)]
pub(crate) struct SavedShip {
    pub(crate) ship: Ship,
    pub(crate) bare: Capacity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    Active,
    Jobs,
    Waiting,
}

/// An entry of the pilot's `changes`.
#[derive(Clone, Debug)]
pub(crate) enum Past {
    Event(Written<Name>),
    Changes(Event),
}

impl Game {
    /// Loads a pilot. The game itself goes on with [`resume`](Self::resume).
    pub fn load(
        data: Arc<GameData>,
        file: &PilotFile,
        gaps: Gaps,
        seed: u64,
    ) -> Result<Self, RuleError> {
        let mut game = Self::with(data, file.pilot.clone(), gaps, seed)?;
        game.is_loaded = true;
        game.note(&file.notices)?;
        game.replay(&file.past)?;
        game.check_whereabouts(&file.planet_line)?;
        for (government, reputation) in &file.reputations {
            game.set_reputation(government, *reputation);
        }
        for (condition, value) in &file.conditions {
            game.write(condition, *value);
        }
        game.pilot.fleet.ships = file.ships.iter().map(|saved| game.fitted(saved)).collect();
        for (list, mission) in &file.missions {
            game.restore_mission(*list, mission)?;
        }
        game.renew_clearance();
        if file.has_clearance {
            game.pilot.cleared.add(game.landed_on()?);
        }
        game.budget = Budget::new(u64::MAX);
        Ok(game)
    }

    /// A pilot who has just begun: no ship, and the place, date, credits and conditions of the
    /// data's `start`. Without one she is on the first planet in name order on 16 November 3013.
    pub fn new_pilot(data: Arc<GameData>, gaps: Gaps, seed: u64) -> Result<Self, RuleError> {
        let start = data.start.clone().unwrap_or_default();
        let named = start.planet.as_ref().and_then(|name| data.galaxy.valid_planet(name));
        let Some(planet) = named.or(data.galaxy.planets().next()) else {
            return Err(RuleError::impossible("the data has no planet on the map"));
        };
        let [day, month, year] = FIRST_DAY;
        let date = start.date.or(Date::new(day, month, year)).expect("the calendar has that day");
        let mut pilot = Pilot::new(date, planet.system.clone(), planet.name.clone());
        pilot.start_date = Some(date);
        pilot.credits = start.credits.max(0);
        if named.is_some() {
            pilot.visited_systems.add(planet.system.clone());
        }
        let events = data.events.sorted().into_iter();
        pilot.scheduled =
            events.filter_map(|(name, event)| Some((event.date?, name.clone()))).collect();
        pilot.scheduled.sort();
        let mut game = Self::with(data, pilot, gaps, seed)?;
        game.assign(&start.assignments)?;
        game.budget = Budget::new(u64::MAX);
        Ok(game)
    }

    /// Puts the pilot on any planet, with the unparked ships of her system. No time passes, and
    /// nothing that a landing does happens, except that the place counts as visited.
    pub fn put_on(&mut self, planet: &str) -> Result<(), RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        self.place_on(galaxy.planet(planet)?);
        Ok(())
    }

    pub(crate) fn place_on(&mut self, planet: &Planet) {
        let pilot = &mut self.pilot;
        for ship in
            pilot.fleet.ships.iter_mut().filter(|ship| !ship.parked && ship.system == pilot.system)
        {
            ship.system = planet.system.clone();
            ship.planet = Some(planet.name.clone());
        }
        pilot.system = planet.system.clone();
        pilot.planet = Some(planet.name.clone());
        pilot.visited_systems.add(planet.system.clone());
        pilot.visited_planets.add(planet.name.clone());
    }

    fn with(data: Arc<GameData>, pilot: Pilot, gaps: Gaps, seed: u64) -> Result<Self, RuleError> {
        let mut game = Self {
            galaxy: Arc::clone(&data.galaxy),
            data: Arc::clone(&data),
            history: Arc::default(),
            pilot,
            is_loaded: false,
            active: Vec::new(),
            jobs: Vec::new(),
            waiting: Vec::new(),
            next_serial: 0,
            rng: Rng::new(seed),
            draws_are_zero: false,
            remembered: None,
            searches: Searches::default(),
            budget: Budget::default(),
            gaps,
            guesses: BTreeMap::new(),
            inferring: false,
            notices: Arc::default(),
        };
        game.note(&data.notices)?;
        for (name, government) in data.galaxy.governments.sorted() {
            game.set_reputation(name, government.starting_reputation);
        }
        Ok(game)
    }

    fn replay(&mut self, past: &[Past]) -> Result<(), RuleError> {
        let data = Arc::clone(&self.data);
        let mut events = Vec::new();
        for entry in past {
            match entry {
                Past::Changes(changes) => events.push(changes),
                Past::Event(named) => match data.events.get(&named.value) {
                    Some(event) => events.extend((!event.disabled).then_some(event)),
                    None => {
                        let origin = named.quote.origin.clone();
                        self.note(&[Notice { kind: NoticeKind::UnknownPast, origin }])?;
                    }
                },
            }
        }
        self.apply_changes(&events)?;
        if past.is_empty() { Ok(()) } else { self.settle_map(true) }
    }

    fn check_whereabouts(&self, line: &Origin) -> Result<(), RuleError> {
        let system = self.galaxy.system(&self.pilot.system).map(drop);
        let planet = self.galaxy.planet(&self.landed_on()?).map(drop);
        planet.and(system).map_err(|unknown| {
            RuleError::impossible(format!(
                "{line}: the pilot is not on the map of this data: {unknown}"
            ))
        })
    }

    fn fitted(&self, saved: &SavedShip) -> Ship {
        let mut total = saved.bare;
        for (outfit, &count) in &saved.ship.outfits {
            let each = self.data.outfits.get(outfit).copied().unwrap_or_default();
            total.cargo_space += f64::from(count) * each.cargo_space;
            total.bunks += f64::from(count) * each.bunks;
            total.required_crew += f64::from(count) * each.required_crew;
        }
        Ship {
            cargo_space: total.cargo_space as i32,
            bunks: total.bunks as i32,
            required_crew: (total.required_crew as i32).max(1),
            ..saved.ship.clone()
        }
    }

    /// A pilot file's missions are made already: N is the amount, BASE the pay and MIN the delay.
    fn restore_mission(&mut self, list: List, mission: &Arc<Mission>) -> Result<(), RuleError> {
        self.refuse_undescribed(&mission.notices)?;
        let names = |stops: &Stops| stops.named.iter().map(|named| named.value.clone()).collect();
        let progress = Progress {
            waypoints: names(&mission.waypoints),
            stopovers: names(&mission.stopovers),
            stopovers_done: mission.stopovers.done.iter().cloned().collect(),
            failed: mission.failed.is_some(),
            ..Progress::default()
        };
        let named = mission.destination.named.as_ref();
        let destination =
            named.map_or_else(|| self.landed_on(), |named| Ok(named.value.clone()))?;
        let is_planet = |planet| self.galaxy.valid_planet(planet).is_some();
        let is_placed = is_planet(&destination)
            && progress.stopovers.iter().all(is_planet)
            && progress.waypoints.iter().all(|system| self.galaxy.valid_system(system).is_some());
        if list == List::Active && !is_placed {
            return self
                .note(&[Notice { kind: NoticeKind::SetAside, origin: mission.origin().clone() }]);
        }
        let actions = mission.actions.iter().map(|action| ActionTerms {
            payment: action.payment().base,
            delays: action.events.values().map(|delay| delay.value.least).collect(),
        });
        let terms = Terms {
            serial: self.next_serial,
            made_in: None,
            cargo: mission.cargo.clone(),
            tons: mission.tons.value.base,
            passengers: mission.passengers.value.base,
            // QUIRK: the mission's own settings are not used (11).
            jumps: match list {
                List::Jobs => self.route_jumps(&progress, &destination, Travel::default())?,
                _ => 0,
            },
            destination,
            deadline: mission.deadline.value.date,
            actions: actions.collect(),
        };
        self.next_serial += 1;
        let (terms, progress) = (Arc::new(terms), Arc::new(progress));
        let made = MadeMission { definition: Arc::clone(mission), terms, progress };
        match list {
            List::Active => {
                self.stow_load(&made);
                self.active.push(made);
            }
            List::Jobs => self.jobs.push(made),
            List::Waiting => self.waiting.push(made),
        }
        Ok(())
    }
}
