//! The reason that a place does not match a filter.

use super::Game;
use super::matching::{Mismatch, Viewpoint};
use crate::name::{Name, NameSet};
use crate::rules::filter::Reach;
use crate::rules::origin::{Quote, Written};
use crate::{Filter, Planet, Reason, RuleError, System, Test, Values};

/// What a filter sees of a planet or system.
struct Subject<'a> {
    name: &'a str,
    system: &'a Name,
    government: Option<&'a str>,
    attributes: Vec<&'a str>,
}

impl Game {
    pub(crate) fn explain_planet(
        &mut self,
        test: Test,
        filter: &Filter,
        planet: &Planet,
        from: Viewpoint<'_>,
        mismatch: Mismatch,
    ) -> Result<Reason, RuleError> {
        let subject = Subject {
            name: planet.name(),
            system: &planet.system,
            government: planet.government(),
            attributes: planet.attributes().collect(),
        };
        self.explain_mismatch(test, filter, &subject, from, mismatch)
    }

    pub(crate) fn explain_system(
        &mut self,
        test: Test,
        filter: &Filter,
        system: &System,
        from: Viewpoint<'_>,
        mismatch: Mismatch,
    ) -> Result<Reason, RuleError> {
        let galaxy = self.galaxy.clone();
        let of_planets = galaxy.visible(system).flat_map(Planet::attributes);
        let mut attributes: Vec<&str> = system.attributes().chain(of_planets).collect();
        attributes.sort_unstable();
        attributes.dedup();
        let government = system.government();
        let subject = Subject { name: system.name(), system: &system.name, government, attributes };
        self.explain_mismatch(test, filter, &subject, from, mismatch)
    }

    fn explain_mismatch(
        &mut self,
        test: Test,
        filter: &Filter,
        subject: &Subject<'_>,
        from: Viewpoint<'_>,
        mismatch: Mismatch,
    ) -> Result<Reason, RuleError> {
        self.budget.spend(50 + filter.size)?;
        let Subject { name, system, .. } = *subject;
        let fact = |quote: Option<&Quote>, fact: String| {
            Reason::new(test, quote.unwrap_or(&filter.heading), Values::Fact { fact })
        };
        let names = |quote: &Quote, property, wanted: Vec<String>, found: &[&str]| {
            let found = found.iter().map(|&name| name.to_owned()).collect();
            Reason::new(
                test,
                quote,
                Values::Names { place: name.to_owned(), property, wanted, found },
            )
        };
        let one_of = |list: &Option<Written<NameSet>>, property, found: &[&str]| {
            let wanted = list.iter().flat_map(|list| list.value.names()).map(str::to_owned);
            let quote = list.as_ref().map_or(&filter.heading, |list| &list.quote);
            names(quote, property, wanted.collect(), found)
        };
        let any_of = |list: &Written<Vec<Name>>, property, found: &[&str]| {
            names(&list.quote, property, list.value.iter().map(Name::to_string).collect(), found)
        };
        Ok(match mismatch {
            Mismatch::Invalid => fact(None, format!("{name} is not on the map")),
            Mismatch::VisitedPlanet => {
                fact(filter.visited_planet.as_ref(), format!("{name} has not been visited"))
            }
            Mismatch::Visited => {
                fact(filter.visited.as_ref(), format!("{system} has not been visited"))
            }
            Mismatch::Category => {
                fact(filter.category.as_ref(), "only ships have a category".into())
            }
            Mismatch::Government => {
                one_of(&filter.governments, "government", subject.government.as_slice())
            }
            Mismatch::Planet => one_of(&filter.planets, "name", &[name]),
            Mismatch::System => one_of(&filter.systems, "system", &[system]),
            Mismatch::Attributes(index) => {
                any_of(&filter.attributes[index], "attributes", &subject.attributes)
            }
            Mismatch::Outfits(index) => any_of(&filter.outfits[index], "such outfit for sale", &[]),
            Mismatch::Not(index) => {
                let excluded = &filter.not[index];
                fact(Some(&excluded.heading), why_excluded(excluded, subject, from))
            }
            Mismatch::Neighbor(index) => {
                let cause = format!("no system linked to {system} matches it");
                fact(Some(&filter.neighbors[index].heading), cause)
            }
            Mismatch::Near | Mismatch::Distance => {
                let near = filter.near.as_ref().map(|(centre, reach)| (centre, reach));
                let distance = from.origin_for(filter).zip(filter.distance());
                match if matches!(mismatch, Mismatch::Near) { near } else { distance } {
                    Some((centre, reach)) => self.explain_reach(test, centre, reach, system)?,
                    None => fact(None, format!("{system} is out of range")),
                }
            }
        })
    }

    fn explain_reach(
        &mut self,
        test: Test,
        centre: &Name,
        reach: &Written<Reach>,
        system: &Name,
    ) -> Result<Reason, RuleError> {
        let Reach { least, most, travel } = reach.value;
        let distances = self.search(centre, travel)?;
        let found = self.galaxy.any_system(system).map(|it| distances.to(it)).filter(|&it| it >= 0);
        let values = if self.galaxy.valid_system(centre).is_none() {
            Values::fact(format!("{centre} is not a system on the map"))
        } else if found.is_some_and(|jumps| (least..=most).contains(&jumps)) {
            Values::fact(format!(
                "the game's limited or remembered search misses the way to {system}"
            ))
        } else {
            let (place, from) = (system.to_string(), centre.to_string());
            Values::Distance { place, from, wanted: [least, most], found }
        };
        Ok(Reason::new(test, &reach.quote, values))
    }
}

fn why_excluded(excluded: &Filter, subject: &Subject<'_>, from: Viewpoint<'_>) -> String {
    let name = subject.name;
    let wanted = excluded.attributes.iter().flat_map(|list| &list.value).map(|name| &**name);
    let shared: Vec<&str> = wanted.filter(|name| subject.attributes.contains(name)).collect();
    if excluded.is_empty() {
        "an empty `not` rules out every place".to_owned()
    } else if excluded.distance().is_some() && !matches!(from, Viewpoint::Origin(_)) {
        format!("`distance` has no origin here and so always matches, which rules {name} out")
    } else if !shared.is_empty() {
        format!("{name} has the attributes {}", shared.join(", "))
    } else if let Some(government) = excluded.governments.as_ref().and(subject.government) {
        format!("{name} has the government {government}")
    } else {
        format!("{name} matches what this rules out")
    }
}
