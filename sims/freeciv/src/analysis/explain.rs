//! A turn's events in words, with the rules responsible.

use super::step::Step;
use super::{CITY, Forecaster, Happening, HappeningKind, OWNER};
use crate::{Effect, EffectType, EventKind, RuleError, Unit, UnitId, World};

/// More effects than this would bury the sentence.
const MOST_LISTED: usize = 4;
const LONGEST_NAME: usize = 160;

impl Forecaster {
    pub(super) fn unit(&self, id: UnitId) -> Result<&Unit, RuleError> {
        // A plan's units are numbered by their position.
        Ok(&self.start.units(CITY)?[id.0 as usize])
    }

    fn unit_name(&self, id: UnitId) -> Result<String, RuleError> {
        Ok(cut(&self.start.ruleset().facts().units[self.unit(id)?.kind.0].name))
    }

    /// `world` is as the step left it.
    pub(super) fn explain(&self, world: &World, step: &Step) -> Result<Vec<Happening>, RuleError> {
        let turn = step.turn;
        let mut happenings = Vec::new();
        let facts = world.ruleset().facts();
        let planned = |kind, what| Happening {
            turn,
            kind,
            size: step.size_fed,
            what,
            rule: "the plan".to_owned(),
        };
        if let Some(government) = self.revolutions.get(&turn) {
            let what = format!("comes under {}", cut(&facts.governments[government.0]));
            happenings.push(planned(HappeningKind::Revolution, what));
        }
        for building in self.schedule.get(&turn).into_iter().flatten() {
            let what = format!("gains {}", cut(&facts.buildings[building.0].name));
            happenings.push(planned(HappeningKind::Built, what));
        }
        for (kind, size, event) in step.happenings() {
            let what = match event {
                Some(&EventKind::UnitLost { unit, .. }) => {
                    format!("loses {}", self.unit_name(unit)?)
                }
                _ => kind.words(size),
            };
            let rule = match event {
                Some(event) => self.rule(world, step, event)?,
                None => "the surplus is 0".to_owned(),
            };
            happenings.push(Happening { turn, kind, size, what, rule });
        }
        Ok(happenings)
    }

    /// The city as effects saw it in a turn. By the turn's end it has another size, or is gone.
    fn as_it_was(&self, turn: u32, size: u8) -> Result<World, RuleError> {
        let mut world = self.start.clone();
        let city = world.city_mut(CITY)?;
        city.size = size;
        city.rapture = city.celebrating.into();
        city.had_famine = false;
        if let Some((_, &government)) = self.revolutions.range(..=turn).next_back() {
            world.player_mut(OWNER).government = Some(government);
        }
        let built = self.schedule.range(..=turn).flat_map(|(_, buildings)| buildings);
        world.set_buildings(CITY, self.start.buildings(CITY)?.iter().chain(built).copied())?;
        Ok(world)
    }

    fn rule(&self, world: &World, step: &Step, event: &EventKind) -> Result<String, RuleError> {
        let full = world.granary(step.size_fed);
        let stock = world.city(CITY).map_or(0, |city| city.food);
        let then = self.as_it_was(step.turn, step.size_fed)?;
        let total = |kind| total_in_words(&then, kind);
        let refill =
            || Ok::<_, RuleError>(format!("{} sets it to {stock}", total(EffectType::ShrinkFood)?));
        Ok(match *event {
            EventKind::CityGrowth { size: 0, .. } => {
                "the game keeps the size in a byte; what follows is not established".to_owned()
            }
            EventKind::CityGrowth { in_rapture: true, .. } => {
                format!("rapture, by {}; the stock is kept", total(EffectType::RaptureGrow)?)
            }
            EventKind::CityGrowth { saving: 0, .. } => {
                format!("the box of {full} is full; {} empties it", total(EffectType::GrowthFood)?)
            }
            EventKind::CityGrowth { food_cap, .. } => {
                format!(
                    "the box of {full} is full; {} keeps up to {food_cap}",
                    total(EffectType::GrowthFood)?
                )
            }
            EventKind::NeedsBuilding { food_cap, .. } => {
                let mut rule = total(EffectType::SizeAdj)? + &what_lifts_the_cap(world)?;
                if let loss @ 1.. = world.settings().aqueductloss {
                    rule += &format!("; aqueductloss {loss} cuts the stock to at most {food_cap}");
                }
                rule
            }
            EventKind::PlagueStruck { roll } => {
                let risk = step.risk.unwrap_or_default();
                let roll = roll.unwrap_or_default();
                let mut unstruck = self.as_it_was(step.turn, step.size_fed + 1)?;
                unstruck.city_mut(CITY)?.had_famine = step.follows_famine;
                let health = total_in_words(&unstruck, EffectType::HealthPct)?;
                format!(
                    "rolled {roll}, below {} in 1000: {} from size and {} from pollution, with {health}",
                    risk.chance, risk.size, risk.pollution
                )
            }
            EventKind::GrowthBlockedByPlague => {
                "no city grows in the turn of a plague; the stock is cut to the box".to_owned()
            }
            EventKind::UnitLost { .. } => {
                format!("the stock is below 0, and the first unit that eats starves; {}", refill()?)
            }
            EventKind::UnitSpared { unit, protected } => {
                let name = self.unit_name(unit)?;
                let cause = if protected {
                    "has a food_protected flag"
                } else {
                    "stays, as food_wipe is off"
                };
                format!("the stock is below 0, but {name} eats first and {cause}; {}", refill()?)
            }
            EventKind::Famine { destroys: false, .. } => {
                format!("the stock is below 0, and no unit eats; {}", refill()?)
            }
            _ => "the stock is below 0 at size 1, and no unit eats".to_owned(),
        })
    }
}

/// One of the city's totals, with the effects behind it.
fn total_in_words(then: &World, kind: EffectType) -> Result<String, RuleError> {
    if let Some(total) = then.city(CITY)?.overrides.get(&kind) {
        return Ok(format!("{kind} {total} (overridden)"));
    }
    let total = match then.judge(CITY)?.span(kind)? {
        span if span.least == span.most => span.least.to_string(),
        span => format!("{} to {}", span.least, span.most),
    };
    let holding = then.unmet_requirements(CITY, kind)?.filter(|(_, unmet)| unmet.is_empty());
    let active: Vec<&Effect> = holding.map(|(effect, _)| effect).collect();
    Ok(match active[..] {
        [] => format!("{kind} {total}"),
        [only] => format!("{kind} {total} ({})", cut(&only.when())),
        _ => {
            let shares = active.iter().map(|it| format!("{} {}", it.value, cut(&it.when())));
            format!("{kind} {total} ({})", listed(shares, ", "))
        }
    })
}

/// The effects that would raise the cap, by the requirements that the city has yet to meet: only
/// those that need the fewest, and none that would take losing something.
fn what_lifts_the_cap(world: &World) -> Result<String, RuleError> {
    let mut lifts = Vec::new();
    for kind in [EffectType::SizeAdj, EffectType::SizeUnlimit] {
        if !world.city(CITY)?.overrides.contains_key(&kind) {
            lifts.extend(world.unmet_requirements(CITY, kind)?.filter(|(effect, unmet)| {
                effect.value > 0 && !unmet.is_empty() && unmet.iter().all(|it| it.present)
            }));
        }
    }
    let Some(fewest) = lifts.iter().map(|(_, unmet)| unmet.len()).min() else {
        return Ok(String::new());
    };
    lifts.retain(|(_, unmet)| unmet.len() == fewest);
    let in_words =
        lifts.iter().map(|(_, unmet)| listed(unmet.iter().map(|it| cut(&it.to_string())), " + "));
    Ok(format!("; lifted by {}", listed(in_words, " or ")))
}

fn listed(items: impl ExactSizeIterator<Item = String>, by: &str) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let shown = items.take(MOST_LISTED).chain((more > 0).then(|| format!("{more} more")));
    shown.collect::<Vec<_>>().join(by)
}

/// A name is repeated in every turn, so it cannot be as long as a file may make it.
fn cut(name: &str) -> String {
    let end = name.floor_char_boundary(LONGEST_NAME);
    format!("{}{}", &name[..end], if end < name.len() { "…" } else { "" })
}
