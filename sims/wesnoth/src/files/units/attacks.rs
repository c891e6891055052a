//! The tags that a unit type shares with a saved unit: weapons, abilities and tables.

use crate::files::error::excerpt;
use crate::files::wml::node::Node;
use crate::rules::facts::Table;
use crate::{Attack, Condition, Special};

/// The keys that make each modelled ability what the rules take it to be.
const STOCK_ABILITIES: [(&str, &[(&str, &str)]); 4] = [
    ("leadership:leadership", &[("value", "(25 * (level - other.level))"), ("affect_allies", "")]),
    ("illuminates:illumination", &[("value", "25"), ("max_value", "25")]),
    (
        "resistance:steadfast",
        &[("multiply", "2"), ("max_value", "50"), ("active_on", "defense"), ("apply_to", "")],
    ),
    ("chance_to_hit:diversion", &[("sub", "20")]),
];

/// A number, or its default with a remark if something else is written there.
pub(in crate::files) fn number_or(
    node: &Node,
    key: &str,
    default: i32,
    remarks: &mut Vec<String>,
) -> i32 {
    let number = node.number(key);
    if number.is_none() && !node.text(key).is_empty() {
        let written = excerpt(node.text(key).as_bytes());
        remarks.push(format!("`{key}={written}` is not a number, and counts as {default}"));
    }
    number.unwrap_or(default)
}

/// The numbers in all children with one tag.
pub(in crate::files) fn table(node: &Node, tag: &str) -> Table {
    let mut table = Table::new();
    for child in node.tagged(tag) {
        table
            .extend(child.keys().filter_map(|(key, _)| Some((key.to_owned(), child.number(key)?))));
    }
    table
}

pub(in crate::files) fn abilities(node: &Node, remarks: &mut Vec<String>) -> Vec<String> {
    let mut ids = Vec::new();
    for (tag, ability) in node.child("abilities").into_iter().flat_map(Node::children) {
        let id = format!("{tag}:{}", ability.text("id"));
        let stock = STOCK_ABILITIES.iter().find(|(known, _)| *known == id);
        let differs = |&(key, value): &(&str, &str)| ability.text(key) != value;
        if stock.is_some_and(|(_, keys)| keys.iter().any(differs)) {
            remarks.push(format!("the ability `{id}` is altered, and is taken as the game's own"));
        }
        ids.push(id);
    }
    ids
}

pub(in crate::files) fn attacks(node: &Node, remarks: &mut Vec<String>) -> Vec<Attack> {
    node.tagged("attack").map(|own| attack(own, remarks)).collect()
}

fn attack(node: &Node, remarks: &mut Vec<String>) -> Attack {
    let name = node.text("name").to_owned();
    if ["min_range", "max_range"].iter().any(|key| node.number(key).is_some_and(|hexes| hexes != 1))
    {
        remarks.push(format!("the reach of `{name}` is not modelled, and is taken as 1 hex"));
    }
    let specials = node.child("specials").into_iter().flat_map(Node::children);
    Attack {
        name,
        range: node.text("range").to_owned(),
        damage_type: node.text("type").to_owned(),
        damage: number_or(node, "damage", 0, remarks),
        strikes: number_or(node, "number", 0, remarks),
        accuracy: number_or(node, "accuracy", 0, remarks),
        parry: number_or(node, "parry", 0, remarks),
        offered: node.real("attack_weight").is_none_or(|weight| weight > 0.0),
        answers: node.real("defense_weight").is_none_or(|weight| weight > 0.0),
        specials: specials.map(|(tag, own)| special(tag, own)).collect(),
    }
}

fn special(kind: &str, node: &Node) -> Special {
    let numbers =
        ["value", "add", "sub", "multiply", "divide", "swarm_attacks_min", "swarm_attacks_max"];
    let is_formula = |key: &&str| !node.text(key).is_empty() && node.real(key).is_none();
    let conditional = !node.children.is_empty()
        || node.get("overwrite_specials").is_some()
        || node.get("backstab").is_some()
        || numbers.iter().any(is_formula);
    let id = Some(node.text("id")).filter(|id| !id.is_empty()).unwrap_or(node.text("name"));
    let condition = match (kind, id) {
        ("damage", "backstab") => Condition::Flanked,
        _ => Condition::Unknown,
    };
    // QUIRK: the product is truncated, so 1.15 gives 114 (spec 10.3; wml-types).
    let hundredths = |key| node.real(key).map(|factor| (factor * 100.0) as i32);
    let text = |key| node.get(key).map(str::to_owned);
    Special {
        kind: kind.to_owned(),
        id: id.to_owned(),
        value: node.number("value"),
        add: node.number("add"),
        sub: node.number("sub"),
        multiply: hundredths("multiply"),
        divide: hundredths("divide"),
        swarm_attacks_min: node.number("swarm_attacks_min"),
        swarm_attacks_max: node.number("swarm_attacks_max"),
        apply_to: text("apply_to"),
        active_on: text("active_on"),
        cumulative: node.is_true("cumulative"),
        raises: text("type"),
        when: conditional.then_some(condition),
    }
}
