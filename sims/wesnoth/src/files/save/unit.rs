//! A saved `[unit]`.

use std::sync::Arc;

use crate::files::error::excerpt;
use crate::files::units::attacks;
use crate::files::units::effects::Modifier;
use crate::files::wml::node::Node;
use crate::rules::advancement::{AMLA, MOST_AMLAS};
use crate::rules::catalog::check_attacks;
use crate::rules::limits::Gains;
use crate::rules::unit::{Abilities, Build};
use crate::{Alignment, Catalog, Status, Unit};

/// The unit, or why it has to be left out.
pub(super) fn read(node: &Node, catalog: &Catalog) -> Result<Unit, String> {
    let name = node.text("type");
    let Some(form) = catalog.form(name, node.text("variation")) else {
        let name = excerpt(name.as_bytes());
        return Err(format!("its type `{name}` needs the add-on or campaign that defines it"));
    };
    let mut remarks = Vec::new();
    let (traits, gains) = modifications(node, &mut remarks);
    let mut unit = Unit::assemble(catalog, form, traits, gains);
    let build = Arc::make_mut(&mut unit.build);
    apply_overrides(node, build, &mut remarks);
    check_attacks(name, &build.attacks).map_err(|error| error.to_string())?;

    unit.max_hp = node.number("max_hitpoints").unwrap_or(unit.max_hp).max(1);
    unit.max_xp = node.number("max_experience").unwrap_or(unit.max_xp).max(1);
    unit.hp = node.number("hitpoints").unwrap_or(unit.max_hp);
    unit.xp = node.number("experience").unwrap_or(0).max(0);
    if unit.hp < 1 {
        return Err("it has no hit points".to_owned());
    }
    if unit.hp > unit.max_hp {
        remarks.push(format!("its limit of {} hit points is raised to those it has", unit.max_hp));
        unit.max_hp = unit.hp;
    }
    build.remarks.extend(remarks);
    for status in Status::all() {
        if node.child("status").is_some_and(|statuses| statuses.is_true(status.name())) {
            unit.set(status, true);
        }
    }
    Ok(unit)
}

fn modifications(node: &Node, remarks: &mut Vec<String>) -> (Vec<String>, Gains) {
    let mut traits = Vec::new();
    let mut gains = Gains::default();
    for (tag, own) in node.child("modifications").into_iter().flat_map(Node::children) {
        match tag {
            "trait" => {
                remarks.extend(Modifier::altered_trait(own));
                traits.push(own.text("id").to_owned());
            }
            "advancement" if own.text("id") == AMLA => {
                remarks.extend(Modifier::altered_amla(own));
                gains.amlas = (gains.amlas + 1).min(MOST_AMLAS);
            }
            "object" if own.is_true("feeding") => {
                let gain =
                    own.tagged("effect").filter_map(|effect| effect.number("increase_total"));
                gains.fed = gain.fold(gains.fed, i32::saturating_add);
            }
            _ if Modifier::is_cosmetic(own) => {}
            _ => {
                let name =
                    ["id", "name"].map(|key| own.text(key)).into_iter().find(|n| !n.is_empty());
                let name =
                    name.map_or(String::new(), |name| format!(" `{}`", excerpt(name.as_bytes())));
                remarks.push(format!("the effects of its {tag}{name} are not modelled"));
            }
        }
    }
    (traits, gains)
}

/// What was changed during play is saved whole, and takes the place of what the type gives.
fn apply_overrides(node: &Node, build: &mut Build, remarks: &mut Vec<String>) {
    build.level = node.number("level").unwrap_or(build.level);
    build.alignment = Alignment::named(node.text("alignment")).unwrap_or(build.alignment);
    if node.child("attack").is_some() {
        build.attacks = attacks::attacks(node, remarks);
    }
    if node.child("abilities").is_some() {
        build.ability_ids = attacks::abilities(node, remarks);
        build.abilities = Abilities::of(&build.ability_ids);
    }
    if node.child("defense").is_some() {
        build.defense = attacks::table(node, "defense");
    }
    if node.child("resistance").is_some() {
        build.resistance = attacks::table(node, "resistance");
    }
}
