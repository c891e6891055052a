//! The facts of a `[unit_type]` whose base has been laid under it.

use std::collections::{BTreeMap, BTreeSet};

use super::attacks::{self, number_or};
use super::effects::Modifier;
use super::inheritance::Allowance;
use crate::files::error::FileError;
use crate::files::wml::node::Node;
use crate::rules::catalog::{EVENTS_REMARK, Tables};
use crate::rules::facts::Table;
use crate::{Alignment, UnitType, Variation};

/// What the files say of traits, beyond what a catalog keeps.
#[derive(Default)]
pub(super) struct Lore {
    pub(super) compulsory_globals: BTreeSet<String>,
    pub(super) race_remarks: BTreeMap<String, Vec<String>>,
}

pub(super) fn is_compulsory(definition: &Node) -> bool {
    definition.text("availability") == "musthave"
}

pub(super) fn unit_type(
    node: Node,
    tables: &Tables,
    lore: &Lore,
    allowance: &mut Allowance,
) -> Result<UnitType, FileError> {
    let mut genders =
        node.list("gender").map(|gender| if gender == "female" { "female" } else { "male" });
    let first = genders.next().unwrap_or("male");
    let mut gendered = with_gender(&node, first, allowance)?;
    let variations: Vec<_> =
        gendered.children.extract_if(.., |(tag, _)| tag == "variation").collect();
    let mut facts = plain(&gendered, &node, tables, lore, allowance)?;
    if let Some(other) = genders.find(|&gender| gender != first) {
        let theirs = plain(&with_gender(&node, other, allowance)?, &node, tables, lore, allowance)?;
        if fights_otherwise(&facts, &theirs) {
            facts.remarks.push(format!("a {other} one has other numbers, and is taken as {first}"));
        }
    }

    let mut found = BTreeMap::new();
    for (_, variation) in variations {
        let name = variation.text("variation_id").to_owned();
        let varied = if variation.is_true("inherit") {
            allowance.lay(&variation, &gendered)?
        } else {
            allowance.copy_node(&gendered)?;
            variation
        };
        let varied = plain(&varied, &varied, tables, lore, allowance)?;
        if !name.is_empty() {
            found.entry(name).or_insert(Variation::between(&facts, varied));
        }
    }
    facts.variations = found;
    Ok(facts)
}

fn with_gender(node: &Node, gender: &str, allowance: &mut Allowance) -> Result<Node, FileError> {
    match node.child(gender) {
        Some(child) if child.is_false("inherit") => Ok(child.clone()),
        Some(child) => allowance.lay(child, node),
        None => Ok(node.clone()),
    }
}

fn fights_otherwise(first: &UnitType, second: &UnitType) -> bool {
    let numbers = |facts: &UnitType| (facts.level, facts.hp, facts.xp, facts.alignment);
    numbers(first) != numbers(second)
        || first.attacks != second.attacks
        || first.abilities != second.abilities
        || first.movetype != second.movetype
        || first.defense != second.defense
        || first.resistance != second.resistance
}

/// The facts but for variations. Traits come from the node as it was before its gender.
fn plain(
    node: &Node,
    ungendered: &Node,
    tables: &Tables,
    lore: &Lore,
    allowance: &mut Allowance,
) -> Result<UnitType, FileError> {
    let race = tables.races.get(node.text("race"));
    let movetype = tables.movetypes.get(node.text("movement_type"));
    let shared =
        movetype.into_iter().flat_map(|own| own.defense.keys().chain(own.resistance.keys()));
    allowance.copy(shared)?;
    let traits = traits(ungendered, tables, lore, allowance)?;

    let mut remarks = lore.race_remarks.get(node.text("race")).cloned().unwrap_or_default();
    remarks.extend(ungendered.tagged("trait").filter_map(Modifier::altered_trait));
    remarks.extend(node.tagged("advancement").filter_map(Modifier::altered_amla));
    if node.child("event").is_some() {
        remarks.push(EVENTS_REMARK.to_owned());
    }
    let named = node.text("movement_type");
    if movetype.is_none() && !named.is_empty() {
        remarks.push(format!("its movement type `{named}` is not defined, and counts as empty"));
    }
    let advances_to = node.list("advances_to").filter(|_| node.text("advances_to") != "null");
    let undead_variation = Some(node.text("undead_variation")).filter(|own| !own.is_empty());
    Ok(UnitType {
        race: node.text("race").to_owned(),
        level: number_or(node, "level", 0, &mut remarks),
        hp: number_or(node, "hitpoints", 1, &mut remarks),
        xp: number_or(node, "experience", 500, &mut remarks),
        alignment: alignment(node),
        cost: number_or(node, "cost", 1, &mut remarks),
        moves: number_or(node, "movement", 1, &mut remarks),
        advances_to: advances_to.map(str::to_owned).collect(),
        advancements: node.tagged("advancement").map(|own| own.text("id").to_owned()).collect(),
        undead_variation: undead_variation
            .or(race.map(|race| race.undead_variation.as_str()))
            .unwrap_or_default()
            .to_owned(),
        num_traits: node.number("num_traits").or(race.map(|race| race.num_traits)).unwrap_or(0),
        compulsory: traits.iter().filter(|(_, must)| **must).map(|(id, _)| id.clone()).collect(),
        traits: traits.into_keys().collect(),
        abilities: attacks::abilities(node, &mut remarks),
        movetype: named.to_owned(),
        defense: departures(node, "defense", movetype.map(|own| &own.defense)),
        resistance: departures(node, "resistance", movetype.map(|own| &own.resistance)),
        attacks: attacks::attacks(node, &mut remarks),
        variations: BTreeMap::new(),
        remarks,
    })
}

fn alignment(node: &Node) -> Alignment {
    Alignment::named(node.text("alignment")).unwrap_or_default()
}

/// Each trait on offer, and whether its last definition makes it compulsory.
fn traits(
    node: &Node,
    tables: &Tables,
    lore: &Lore,
    allowance: &mut Allowance,
) -> Result<BTreeMap<String, bool>, FileError> {
    let race = tables.races.get(node.text("race"));
    let mut traits = BTreeMap::new();
    if race.is_none() || !node.is_true("ignore_race_traits") {
        if race.is_none_or(|race| race.global_traits) {
            allowance.copy(tables.global_traits.iter())?;
            for id in &tables.global_traits {
                traits.insert(id.clone(), lore.compulsory_globals.contains(id));
            }
        }
        if let Some(race) = race {
            allowance.copy(race.traits.iter().chain([&race.undead_variation]))?;
            let neutral = alignment(node) == Alignment::Neutral;
            let compulsory: BTreeSet<&String> = race.compulsory.iter().collect();
            for id in race.traits.iter().filter(|id| !(neutral && *id == "fearless")) {
                traits.insert(id.clone(), compulsory.contains(id));
            }
        }
    }
    for own in node.tagged("trait") {
        traits.insert(own.text("id").to_owned(), is_compulsory(own));
    }
    Ok(traits)
}

/// The entries of a type's own table that are not those of its movement type.
fn departures(node: &Node, tag: &str, movetype: Option<&Table>) -> Table {
    let mut table = attacks::table(node, tag);
    table.retain(|key, value| movetype.and_then(|shared| shared.get(key)) != Some(value));
    table
}
