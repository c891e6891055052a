//! Why a filter matches nothing: the line that rules out the last places left.

use std::collections::BTreeSet;
use std::sync::Arc;

use sametick_core::nearest;

use super::probe::Probe;
use crate::name::Name;
use crate::rules::game::{Mismatch, Purpose, Viewpoint};
use crate::rules::origin::Written;
use crate::{Filter, Galaxy, Game, Planet, Reason, RuleError, System, Test, Values};

/// The work of looking for a likelier name, for each system and planet.
const ADVICE_WORK: u64 = 100;

impl Probe {
    /// Why a filter gives no planet to pick from where the probe stands.
    pub(super) fn why_no_pick(
        &mut self,
        test: Test,
        filter: &Filter,
        purpose: Purpose,
    ) -> Result<Reason, RuleError> {
        let (galaxy, origin) = (Arc::clone(&self.game.galaxy), self.game.pilot.system.clone());
        let matching =
            match self.planets_or_why_none(&galaxy, test, filter, Viewpoint::Origin(&origin))? {
                Ok(planets) => planets,
                Err(reason) => return Ok(reason),
            };
        let lenient = Purpose { ignores_landing: true, ..purpose };
        let mut cause = "it is a wormhole, is inaccessible, or has no port that offers missions";
        let mut example = matching[0];
        for planet in matching {
            if self.game.is_eligible(planet, filter, lenient)? {
                (cause, example) =
                    ("the pilot cannot land there, and the mission has no `clearance`", planet);
                break;
            }
        }
        let fact = format!(
            "no planet that matches can be picked; {} matches, but {cause}",
            example.name()
        );
        Ok(Reason::new(test, &filter.heading, Values::Fact { fact }))
    }

    pub(super) fn planets_or_why_none<'g>(
        &mut self,
        galaxy: &'g Galaxy,
        test: Test,
        filter: &Filter,
        from: Viewpoint<'_>,
    ) -> Result<Result<Vec<&'g Planet>, Reason>, RuleError> {
        let mut matcher = self.game.matcher();
        let (mut matching, mut furthest) = (Vec::new(), None);
        for planet in galaxy.planets() {
            match matcher.planet(filter, planet, from)? {
                None => matching.push(planet),
                Some(mismatch) => keep_furthest(&mut furthest, mismatch, planet),
            }
        }
        match furthest {
            Some((mismatch, planets)) if matching.is_empty() => {
                let reason = self.closest(mismatch, &planets, |game, planet| {
                    game.explain_planet(test, filter, planet, from, mismatch)
                })?;
                self.generalised(reason, "planet").map(Err)
            }
            None if matching.is_empty() => {
                Ok(Err(Reason::new(test, &filter.heading, Values::fact("the map has no planet"))))
            }
            _ => Ok(Ok(matching)),
        }
    }

    pub(super) fn why_no_system(&mut self, filter: &Filter) -> Result<Reason, RuleError> {
        let (galaxy, origin) = (Arc::clone(&self.game.galaxy), self.game.pilot.system.clone());
        let from = Viewpoint::Origin(&origin);
        let mut furthest = None;
        for system in galaxy.systems() {
            let Some(mismatch) = self.game.matcher().system(filter, system, from)? else {
                let fact = format!("only inaccessible systems match, such as {}", system.name());
                return Ok(Reason::new(Test::Waypoint, &filter.heading, Values::Fact { fact }));
            };
            keep_furthest(&mut furthest, mismatch, system);
        }
        let Some((mismatch, systems)) = furthest else {
            return Ok(Reason::new(
                Test::Waypoint,
                &filter.heading,
                Values::fact("the map has no system"),
            ));
        };
        let reason = self.closest(mismatch, &systems, |game, system| {
            game.explain_system(Test::Waypoint, filter, system, from, mismatch)
        })?;
        self.generalised(reason, "system")
    }

    /// The reason of the first of some places or, if they are out of range, of the least so.
    fn closest<T: Copy>(
        &mut self,
        mismatch: Mismatch,
        places: &[T],
        explain: impl Fn(&mut Game, T) -> Result<Reason, RuleError>,
    ) -> Result<Reason, RuleError> {
        let miss = |reason: &Reason| match reason.values {
            Values::Distance { wanted: [least, most], found: Some(jumps), .. } => {
                jumps.abs_diff(least).min(jumps.abs_diff(most))
            }
            _ => u32::MAX,
        };
        let mut closest = explain(&mut self.game, places[0])?;
        if mismatch >= Mismatch::Near && !self.is_terse {
            for &place in &places[1..] {
                let reason = explain(&mut self.game, place)?;
                if miss(&reason) < miss(&closest) {
                    closest = reason;
                }
            }
        }
        Ok(closest)
    }

    fn generalised(&mut self, reason: Reason, noun: &str) -> Result<Reason, RuleError> {
        if self.is_terse {
            return Ok(reason);
        }
        self.game.budget.spend(ADVICE_WORK * self.game.galaxy.size())?;
        Ok(generalised(&self.game.galaxy, reason, noun))
    }

    /// The reason that a named planet, or a waypoint's system, is not on the map.
    pub(super) fn off_the_map(
        &mut self,
        test: Test,
        named: &Written<Name>,
    ) -> Result<Reason, RuleError> {
        if self.is_terse {
            return Ok(Reason::new(test, &named.quote, Values::fact("it is not on the map")));
        }
        self.game.budget.spend(ADVICE_WORK * self.game.galaxy.size())?;
        Ok(off_the_map(&self.game.galaxy, test, named))
    }
}

fn off_the_map(galaxy: &Galaxy, test: Test, named: &Written<Name>) -> Reason {
    let name = &*named.value;
    let fact = if test == Test::Waypoint {
        format!(
            "no system {name} is on the map{}",
            advice(name, galaxy.systems().map(System::name))
        )
    } else if galaxy.valid_system(&named.value).is_some() {
        format!("{name} is a system, and this line takes a planet")
    } else if galaxy.any_planet(&named.value).is_some() {
        format!(
            "{name} needs both a `planet` definition and a system with a `pos` that holds it as an `object`"
        )
    } else {
        format!(
            "no planet {name} is on the map{}",
            advice(name, galaxy.planets().map(Planet::name))
        )
    };
    Reason::new(test, &named.quote, Values::Fact { fact })
}

fn advice<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, valid).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

/// Keeps the places that got furthest through a filter.
fn keep_furthest<T>(furthest: &mut Option<(Mismatch, Vec<T>)>, mismatch: Mismatch, place: T) {
    match furthest {
        Some((so_far, places)) if mismatch == *so_far => places.push(place),
        Some((so_far, _)) if mismatch < *so_far => {}
        _ => *furthest = Some((mismatch, vec![place])),
    }
}

/// Turns the reason of the place that came closest into one about all places.
fn generalised(galaxy: &Galaxy, reason: Reason, noun: &str) -> Reason {
    let mut fact = format!("this rules out every {noun} that is left; at best, {}", reason.values);
    if let Values::Names { property, wanted, .. } = &reason.values {
        let of_planets = |of: fn(&Planet) -> Vec<&str>| galaxy.planets().flat_map(of);
        let of_systems = |of: fn(&System) -> Vec<&str>| galaxy.systems().flat_map(of);
        let known: BTreeSet<&str> = match *property {
            "name" => galaxy.planets().map(Planet::name).collect(),
            "system" => galaxy.systems().map(System::name).collect(),
            "government" => of_planets(|it| Vec::from_iter(it.government()))
                .chain(of_systems(|it| Vec::from_iter(it.government())))
                .collect(),
            "attributes" if noun == "planet" => {
                of_planets(|it| it.attributes().collect()).collect()
            }
            "attributes" => of_planets(|it| it.attributes().collect())
                .chain(of_systems(|it| it.attributes().collect()))
                .collect(),
            _ => wanted.iter().map(String::as_str).collect(),
        };
        if let Some(first) = wanted.first()
            && !wanted.iter().any(|name| known.contains(name.as_str()))
        {
            fact = format!(
                "no {noun} has the {property} {}{}",
                wanted.join(" or "),
                advice(first, known)
            );
        }
    }
    Reason { values: Values::Fact { fact }, ..reason }
}
