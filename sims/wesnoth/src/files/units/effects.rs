//! Telling whether a trait, advancement or object does what the rules take it to do.
//!
//! The rules know the game's own traits by their ids and apply no `[effect]`, so a file that gives
//! one of those ids another meaning has to be noticed.

use crate::files::wml::node::Node;
use crate::rules::advancement::AMLA;
use crate::rules::facts::stock::{Change, Effect, STOCK};
use crate::rules::limits::{AMLA_HP, AMLA_XP};

/// Effects that change no number of a fight.
const COSMETIC: [&str; 16] = [
    "ellipse",
    "halo",
    "healthy",
    "image_mod",
    "jamming",
    "jamming_costs",
    "loyal",
    "movement",
    "movement_costs",
    "new_animation",
    "overlay",
    "profile",
    "recall_cost",
    "vision",
    "vision_costs",
    "zoc",
];
/// Effects of the game's own traits that are not compared.
const FLAGS: [&str; 3] = ["defense", "fearless", "status"];

/// What an effect does to the numbers of a fight.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::files) enum Modifier<'a> {
    Hp(Change),
    Xp(Change),
    Damage { range: &'a str, add: Option<i32> },
    Other,
}

impl<'a> Modifier<'a> {
    /// A remark, if this `[trait]` has the id of one of the game's and other effects.
    pub(in crate::files) fn altered_trait(node: &'a Node) -> Option<String> {
        let id = node.text("id");
        let stock = STOCK.traits.get(id)?.iter().filter_map(|effect| match effect {
            Effect::Hp(change) => Some(Self::Hp(*change)),
            Effect::Xp(change) => Some(Self::Xp(*change)),
            Effect::Damage { range, add } => Some(Self::Damage { range, add: Some(*add) }),
            _ => None,
        });
        let altered = node.child("effect").is_some() && !Self::all_in(node).eq(stock);
        altered.then(|| format!("the trait `{id}` is altered, and is taken as the game's own"))
    }

    /// The same for an `[advancement]`.
    pub(in crate::files) fn altered_amla(node: &'a Node) -> Option<String> {
        let stock = [Self::Hp(Change { add: AMLA_HP, ..Change::default() }), Self::Xp(AMLA_XP)];
        let altered = node.text("id") == AMLA
            && node.child("effect").is_some()
            && !Self::all_in(node).eq(stock);
        altered.then(|| format!("`{AMLA}` is altered, and is taken as the game's own"))
    }

    /// Whether no effect of an `[object]` can touch a fight.
    pub(in crate::files) fn is_cosmetic(node: &Node) -> bool {
        node.tagged("effect").all(|effect| COSMETIC.contains(&effect.text("apply_to")))
    }

    fn all_in(node: &'a Node) -> impl Iterator<Item = Self> {
        node.tagged("effect").filter_map(|effect| match effect.text("apply_to") {
            "hitpoints" => Some(Self::Hp(change(effect, "increase_total"))),
            "max_experience" => Some(Self::Xp(change(effect, "increase"))),
            "attack" if effect.keys.len() == 3 => Some(Self::Damage {
                range: effect.text("range"),
                add: effect.number("increase_damage"),
            }),
            other if COSMETIC.contains(&other) || FLAGS.contains(&other) => None,
            _ => Some(Self::Other),
        })
    }
}

fn change(effect: &Node, key: &str) -> Change {
    let percent = effect.text(key).strip_suffix('%').and_then(|number| number.parse().ok());
    Change {
        add: effect.number(key).unwrap_or(0),
        percent: percent.unwrap_or(0),
        per_level: effect.text("times") == "per level",
    }
}
