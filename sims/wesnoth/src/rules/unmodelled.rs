//! What a unit has that lies outside the spec (spec 12).

use super::advancement::AMLA;
use super::facts::attack::{Condition, Kind, Special};
use super::facts::stock::STOCK;
use super::unit::{Abilities, Unit};

/// Kinds of ability that play no part in a fight.
const PEACEFUL: [&str; 6] = ["heals", "regenerate", "hides", "skirmisher", "teleport", "dummy"];

impl Unit {
    /// What this unit has that can change a fight in the game and does not here, a sentence each.
    /// Every answer about the unit holds only as far as these play no part.
    pub fn unmodelled(&self) -> Vec<String> {
        let mut found = self.unmodelled_abilities();
        for attack in self.attacks() {
            for special in &attack.specials {
                if let Some(gap) = gap_in(special) {
                    let Special { kind, id, .. } = special;
                    found.push(format!("the special `{kind}:{id}` of `{}` {gap}", attack.name));
                }
            }
        }
        for id in self.traits().iter().filter(|id| !STOCK.traits.contains_key(*id)) {
            found.push(format!("the trait `{id}` is not modelled"));
        }
        let mut own = self.facts().advancements.iter().filter(|id| *id != AMLA);
        if let Some(id) = own.next() {
            found.push(match own.count() {
                0 => format!("the advancement `{id}` is not modelled"),
                more => format!("the advancement `{id}` and {more} more are not modelled"),
            });
        }
        let catalog = &self.build.catalog;
        for name in self.facts().advances_to.iter().filter(|name| catalog.get(name).is_none()) {
            found.push(format!("it advances to `{name}`, which is not defined"));
        }
        found.extend(self.build.remarks.iter().cloned());
        found
    }

    /// The part of [`unmodelled`](Self::unmodelled) that can reach a neighbour's fight.
    pub(crate) fn unmodelled_abilities(&self) -> Vec<String> {
        let unknown = self.build.ability_ids.iter().filter(|ability| !is_modelled(ability));
        unknown.map(|ability| format!("the ability `{ability}` is not modelled")).collect()
    }
}

fn is_modelled(ability: &String) -> bool {
    let Abilities { illuminates, leadership, steadfast, diversion, feeding: _ } =
        Abilities::of(std::slice::from_ref(ability));
    let kind = ability.split(':').next().unwrap_or_default();
    illuminates || leadership || steadfast || diversion || PEACEFUL.contains(&kind)
}

fn gap_in(special: &Special) -> Option<&'static str> {
    let Some(kind) = special.known_kind() else {
        return Some("is not modelled");
    };
    let targets = ["", "self", "opponent", "both", "attacker", "defender"];
    let roles = ["", "offense", "defense"];
    if special.when == Some(Condition::Unknown) {
        Some("has a filter or formula, and is taken as inactive")
    } else if !targets.contains(&special.apply_to.as_deref().unwrap_or_default()) {
        Some("has an unknown `apply_to`, and is taken as inactive")
    } else if !roles.contains(&special.active_on.as_deref().unwrap_or_default()) {
        Some("has an unknown `active_on`, and is taken as inactive")
    } else if special.divide == Some(0) {
        Some("divides by 0, which is left out")
    } else if matches!(kind, Kind::Berserk | Kind::Swarm) && special.cumulative {
        Some("is cumulative, which is left out")
    } else if kind == Kind::Berserk && special.value.is_some_and(|rounds| rounds < 1) {
        Some("has fewer than 1 round, and is taken as 1")
    } else {
        None
    }
}
