//! Where two rulesets disagree about growth.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::overview::obsolescence;
use crate::rules::names::is_among;
use crate::{Effect, EffectType, Requirement, Ruleset};

/// One fact that two rulesets state differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// The fact, such as `foodbox` or `Size_Adj: Aqueduct`.
    pub fact: String,
    /// What the first ruleset says, if anything.
    pub first: Option<String>,
    /// What the second says, if anything.
    pub second: Option<String>,
}

/// Compares what bears on growth. Effects are matched by their requirements, whatever their order
/// and letter case. Techs, governments and buildings count only where an effect names them, and
/// units only for the flags that starvation looks at.
pub fn differences(first: &Ruleset, second: &Ruleset) -> Vec<Difference> {
    let mut first = statements(first);
    let mut second = statements(second);
    let keys: BTreeSet<Key> = first.keys().chain(second.keys()).cloned().collect();
    let differing = keys.into_iter().filter_map(|key| {
        let first = first.remove(&key);
        let second = second.remove(&key);
        let fact = first.as_ref().or(second.as_ref())?.fact.clone();
        let [first, second] = [first, second].map(|it| it.map(|statement| statement.value));
        let folded = |value: &Option<String>| value.as_deref().map(str::to_ascii_lowercase);
        (folded(&first) != folded(&second)).then_some(Difference { fact, first, second })
    });
    differing.collect()
}

/// A statement's group, which orders the result, and its identity within that.
type Key = (usize, String);

struct Statement {
    fact: String,
    value: String,
}

fn joined(items: impl IntoIterator<Item = impl ToString>, by: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(by) }
}

fn sorted(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.sort_by_cached_key(|item| item.to_ascii_lowercase());
    items
}

fn statements(ruleset: &Ruleset) -> BTreeMap<Key, Statement> {
    let facts = ruleset.facts();
    let mut scalars = vec![
        ("granary_food_ini", joined(&facts.granary_food_ini, ", ")),
        ("granary_food_inc", facts.granary_food_inc.to_string()),
    ];
    scalars.extend({ facts.settings }.numbers().map(|(name, _, value)| (name, value.to_string())));
    scalars.push(("illness_on", facts.illness.on.to_string()));
    scalars.extend({ facts.illness }.numbers().map(|(name, _, value)| (name, value.to_string())));
    scalars.extend([
        ("nationality", facts.nationality.to_string()),
        ("food_protected", joined(sorted(&facts.food_protected), ", ")),
        ("food_unit_act", joined(&facts.food_actions, ", ")),
        ("food_wipe", facts.food_wipe.to_string()),
        ("specialists", joined(&facts.specialists, ", ")),
        ("protected units", joined(sorted(ruleset.protected_units()), ", ")),
    ]);
    let mut all = BTreeMap::new();
    for (group, (fact, value)) in scalars.into_iter().enumerate() {
        all.insert((group, String::new()), Statement { fact: fact.to_owned(), value });
    }
    let mut group = all.len();
    for &kind in EffectType::ALL {
        let mut totals = BTreeMap::new();
        for effect in facts.effects_of(kind) {
            let entry = totals.entry(identity(effect)).or_insert_with(|| (effect.when(), 0i32));
            entry.1 = entry.1.wrapping_add(effect.value);
        }
        for (identity, (when, total)) in totals {
            let statement = Statement { fact: format!("{kind}: {when}"), value: total.to_string() };
            all.insert((group, identity), statement);
        }
        group += 1;
    }
    for (building, value) in obsolescence(ruleset) {
        let fact = format!("{building} is obsolete with");
        all.insert((group, building.to_ascii_lowercase()), Statement { fact, value });
    }
    for unit in &facts.units {
        let rescued = unit.flags.iter().filter(|it| is_among(it, &["EvacuateFirst", "GameLoss"]));
        if rescued.clone().next().is_some() {
            let fact = format!("{} as cargo", unit.name);
            let value = joined(sorted(rescued), ", ");
            all.insert((group + 1, unit.name.to_ascii_lowercase()), Statement { fact, value });
        }
    }
    all
}

fn identity(effect: &Effect) -> String {
    let signed = |it: &Requirement| format!("{}:{}", it.key(), it.present);
    format!("{:?}{:?}", effect.multiplier, sorted(effect.reqs.iter().map(signed)).join("\n"))
        .to_ascii_lowercase()
}
