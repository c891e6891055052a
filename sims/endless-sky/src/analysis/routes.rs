//! Every way in which a mission's stops and destination can be picked (spec 9.2).

use std::collections::BTreeMap;
use std::sync::Arc;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use super::probe::Probe;
use crate::name::Name;
use crate::rules::game::{Purpose, Tour};
use crate::{Mission, Reason, RuleError, Test};

/// What each of a mission's filters can pick. No list is empty.
pub(super) struct Picks {
    waypoints: Vec<Vec<Name>>,
    stopovers: Vec<Vec<Name>>,
    destinations: Vec<Name>,
}

/// The jumps to one destination, over all the stops that could be picked on the way.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) destination: Name,
    pub(super) fewest_jumps: i32,
    pub(super) most_jumps: i32,
    pub(super) mean_jumps: f64,
    /// Whether some leg can lack a route.
    pub(super) has_gap: bool,
}

pub(super) struct Routes {
    pub(super) routes: Vec<Route>,
    /// Whether there were too many ways to pick the stops to try them all.
    pub(super) is_sampled: bool,
}

impl Probe {
    /// What can be picked from where the probe stands, or why the mission would be dropped.
    pub(super) fn picks(
        &mut self,
        mission: &Mission,
        lands_anywhere: bool,
    ) -> Result<Result<Picks, Reason>, RuleError> {
        let galaxy = Arc::clone(&self.game.galaxy);
        let purpose = |is_destination| {
            let own = Purpose::of(mission, is_destination);
            Purpose { ignores_landing: own.ignores_landing || lands_anywhere, ..own }
        };
        let mut picks =
            Picks { waypoints: Vec::new(), stopovers: Vec::new(), destinations: Vec::new() };
        for filter in &mission.waypoints.filters {
            let systems = self.game.systems_to_pick(&galaxy, filter)?;
            if systems.is_empty() {
                return self.why_no_system(filter).map(Err);
            }
            picks.waypoints.push(systems.iter().map(|system| system.name.clone()).collect());
        }
        let fixed = self.game.fixed_destination(mission)?;
        let stopovers = mission.stopovers.filters.iter().map(|filter| (Test::Stopover, filter));
        let destination =
            fixed.is_none().then_some((Test::Destination, &mission.destination.filter));
        for (test, filter) in stopovers.chain(destination) {
            let purpose = purpose(test == Test::Destination);
            let planets = self.game.planets_to_pick(&galaxy, filter, purpose)?;
            if planets.is_empty() {
                return self.why_no_pick(test, filter, purpose).map(Err);
            }
            let names = planets.iter().map(|planet| planet.name.clone()).collect();
            if purpose.is_destination {
                picks.destinations = names
            } else {
                picks.stopovers.push(names)
            }
        }
        picks.destinations.extend(fixed);
        let undefined = mission.actions.iter().find_map(|action| self.game.check_defined(action));
        Ok(self.game.explain(undefined)?.map_or(Ok(picks), Err))
    }

    /// The routes, trying at most `most_tours` ways to pick the stops.
    pub(super) fn routes(
        &mut self,
        mission: &Mission,
        picks: &Picks,
        most_tours: usize,
    ) -> Result<Routes, RuleError> {
        let lists = || picks.waypoints.iter().chain(&picks.stopovers);
        let ways = lists().fold(1, |ways: usize, list| ways.saturating_mul(list.len()));
        let is_sampled = ways > most_tours;
        let tried = ways.min(most_tours);
        let mut sampler = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut tours = BTreeMap::<Tour, f64>::new();
        for mut way in 0..tried {
            let (mut waypoints, mut stopovers) = self.game.named_stops(mission);
            self.game
                .budget
                .spend(20 * (1 + waypoints.len() + stopovers.len() + lists().count()) as u64)?;
            for (index, list) in lists().enumerate() {
                let choice = if is_sampled { sampler.next_u32() as usize } else { way };
                way /= list.len();
                let stops =
                    if index < picks.waypoints.len() { &mut waypoints } else { &mut stopovers };
                stops.insert(list[choice % list.len()].clone());
            }
            waypoints.remove(&self.game.pilot.system);
            *tours.entry(self.game.tour(&waypoints, &stopovers, mission.travel)?).or_default() +=
                1.0;
        }
        let new = |destination: &Name| Route {
            destination: destination.clone(),
            fewest_jumps: i32::MAX,
            most_jumps: i32::MIN,
            mean_jumps: 0.0,
            has_gap: false,
        };
        let mut routes: Vec<Route> = picks.destinations.iter().map(new).collect();
        for (tour, count) in tours {
            self.game.budget.spend(3 * routes.len() as u64)?;
            let distances = self.game.search(&tour.end, mission.travel)?;
            for route in &mut routes {
                let last_leg =
                    self.game.galaxy.home_of(&route.destination).map_or(-1, |it| distances.to(it));
                let jumps = tour.jumps.saturating_add(last_leg);
                route.fewest_jumps = route.fewest_jumps.min(jumps);
                route.most_jumps = route.most_jumps.max(jumps);
                route.mean_jumps += f64::from(jumps) * count / tried as f64;
                route.has_gap |= tour.has_gap || last_leg < 0;
            }
        }
        Ok(Routes { routes, is_sampled })
    }
}
