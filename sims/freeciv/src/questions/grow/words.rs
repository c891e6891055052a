//! A plan in words.

use crate::Surplus;
use crate::analysis::Plan;

/// Everything that a plan gives, in one line.
pub(super) fn in_words(plan: &Plan) -> String {
    let surplus = match &plan.surplus {
        _ if plan.counts_surplus => "from its tiles".to_owned(),
        Surplus::BySize(amounts) => {
            let amounts: Vec<String> = amounts.iter().map(i32::to_string).collect();
            format!("{} by size", amounts.join(","))
        }
        flat => flat.at(1).to_string(),
    };
    let mut parts = vec![format!("size {}, stock {}, surplus {surplus}", plan.size, plan.food)];
    parts.extend(plan.government.clone());
    parts.extend(
        plan.government_changes.iter().map(|(name, turn)| format!("{name} from turn {turn}")),
    );
    parts.extend(plan.nation.clone());
    parts.extend(plan.buildings.iter().map(|(name, turn)| match turn {
        0 | 1 => name.clone(),
        _ => format!("{name} from turn {turn}"),
    }));
    parts.extend(plan.elsewhere.iter().map(|name| format!("{name} elsewhere")));
    parts.extend(plan.abroad.iter().map(|name| format!("{name} abroad")));
    parts.extend(plan.techs.iter().map(|name| format!("tech {name}")));
    parts.extend(plan.terrain.iter().map(|terrain| format!("on {}", terrain.name)));
    parts.extend(plan.extras.iter().map(|name| format!("with {name}")));
    parts.extend(plan.terrain_flags.iter().map(|name| format!("on {name} terrain")));
    if plan.counts_surplus {
        let alike = plan.units.chunk_by(|a, b| a.0 == b.0);
        parts.extend(alike.map(|units| format!("{} {}", units.len(), units[0].0)));
    } else {
        parts.extend(plan.units.iter().map(|(name, food)| format!("{name} eating {food}")));
    }
    parts.extend(plan.refund_upkeep.then(|| "upkeep refunded".to_owned()));
    parts.extend(plan.celebrating.then(|| "celebrating".to_owned()));
    let numbers = [
        ("pollution", Some(plan.pollution).filter(|&pollution| pollution != 0)),
        ("foodbox", plan.settings.foodbox),
        ("aqueductloss", plan.settings.aqueductloss),
        ("rapturedelay", plan.settings.rapturedelay),
    ];
    parts.extend(numbers.iter().filter_map(|(name, value)| Some(format!("{name} {}", (*value)?))));
    parts.extend(plan.assume.iter().map(|(key, is_true)| format!("{key} {is_true}")));
    parts.extend(plan.assume_rest.map(|is_true| format!("all that cannot be judged {is_true}")));
    parts.extend(plan.overrides.iter().map(|(kind, total)| format!("{kind} {total}")));
    parts.join("; ")
}
