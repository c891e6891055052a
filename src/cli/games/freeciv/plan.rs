//! The flags that describe a city, in `grow` and inside its `--compare`.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use sametick_core::UnknownName;
use sametick_freeciv::analysis::Plan;
use sametick_freeciv::{EffectType, Surplus};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The city")]
pub(super) struct PlanFlags {
    /// The size at the start [default: 1]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroU8>,
    /// The food stock at the start [default: 0]
    #[arg(long, visible_alias = "food", value_name = "N", allow_negative_numbers = true)]
    stock: Option<i32>,
    /// Food a turn after all consumption: one number, or one for each size from 1, as in 4,3,3,2
    #[arg(long, value_name = "N,...", allow_hyphen_values = true, value_parser = surplus)]
    pub(super) surplus: Option<Surplus>,
    /// A building in the city; Granary@12 counts from turn 12. Repeat for more
    #[arg(long, value_name = "NAME[@TURN]", value_parser = |text: &str| suffixed(text, '@', 1u32))]
    building: Vec<(String, u32)>,
    /// A building in another of the owner's cities, such as Pyramids
    #[arg(long, value_name = "NAME")]
    elsewhere: Vec<String>,
    /// A building in another player's city
    #[arg(long, value_name = "NAME")]
    abroad: Vec<String>,
    /// The owner's government
    #[arg(long, value_name = "NAME")]
    government: Option<String>,
    /// The owner's nation
    #[arg(long, value_name = "NAME")]
    nation: Option<String>,
    /// A technology that the owner knows
    #[arg(long, value_name = "NAME")]
    tech: Vec<String>,
    /// A flag of the terrain under the city
    #[arg(long, value_name = "NAME")]
    terrain_flag: Vec<String>,
    /// A supported unit, newest first, with the food that it costs [default: 1]
    #[arg(long, value_name = "TYPE[:FOOD]", value_parser = |text: &str| suffixed(text, ':', 1u8))]
    unit: Vec<(String, u8)>,
    /// Add a starved unit's food to the surplus from the next turn on
    #[arg(long)]
    refund_upkeep: bool,
    /// The city celebrates in every turn
    #[arg(long)]
    celebrating: bool,
    /// The city's pollution [default: 0]
    #[arg(long, value_name = "N")]
    pollution: Option<u16>,
    /// The server setting that scales the food box, in percent [default: the ruleset's]
    #[arg(long, value_name = "N")]
    foodbox: Option<i32>,
    /// The server setting for food lost at a size cap, in percent [default: the ruleset's]
    #[arg(long, value_name = "N")]
    aqueductloss: Option<i32>,
    /// The server setting for turns of celebration a growth [default: the ruleset's]
    #[arg(long, value_name = "N")]
    rapturedelay: Option<i32>,
    /// The truth of a condition that cannot be judged, as in Extra:River:Adjacent=true
    #[arg(long, value_name = "KEY=BOOL", value_parser = assignment::<String, bool>)]
    assume: Vec<(String, bool)>,
    /// A total that replaces the ruleset's effects, as in Growth_Food=50
    #[arg(long = "override", value_name = "EFFECT=N", value_parser = assignment::<EffectType, i32>)]
    overrides: Vec<(EffectType, i32)>,
}

impl PlanFlags {
    /// Single values replace the plan's, and lists add to them.
    pub(super) fn apply(self, plan: &mut Plan) {
        plan.size = self.size.map_or(plan.size, NonZeroU8::get);
        plan.food = self.stock.unwrap_or(plan.food);
        plan.surplus = self.surplus.unwrap_or_else(|| plan.surplus.clone());
        plan.buildings.extend(self.building);
        plan.elsewhere.extend(self.elsewhere);
        plan.abroad.extend(self.abroad);
        plan.government = self.government.or(plan.government.take());
        plan.nation = self.nation.or(plan.nation.take());
        plan.techs.extend(self.tech);
        plan.terrain_flags.extend(self.terrain_flag);
        plan.units.extend(self.unit);
        plan.refund_upkeep |= self.refund_upkeep;
        plan.celebrating |= self.celebrating;
        plan.pollution = self.pollution.map_or(plan.pollution, i32::from);
        plan.settings.foodbox = self.foodbox.or(plan.settings.foodbox);
        plan.settings.aqueductloss = self.aqueductloss.or(plan.settings.aqueductloss);
        plan.settings.rapturedelay = self.rapturedelay.or(plan.settings.rapturedelay);
        plan.assume.extend(self.assume);
        plan.overrides.extend(self.overrides);
    }
}

/// The words of one `--compare`.
#[derive(Debug, Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub(super) struct Changes {
    #[arg(long)]
    pub(super) ruleset: Option<PathBuf>,
    #[arg(long)]
    without: Vec<String>,
    #[command(flatten)]
    flags: PlanFlags,
}

impl Changes {
    pub(super) fn read(text: &str) -> Result<Self> {
        let words = shlex::split(text).context("a quote is not closed")?;
        Self::try_parse_from(words).map_err(|error| {
            let message = error.render().to_string();
            let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
            anyhow!("{cause}; give the flags that differ, as in --compare '--building Granary'")
        })
    }

    pub(super) fn applied_to(self, mut plan: Plan) -> Result<Plan> {
        for name in &self.without {
            let paired =
                plan.buildings.iter().map(|it| &it.0).chain(plan.units.iter().map(|it| &it.0));
            let lists = [&plan.elsewhere, &plan.abroad, &plan.techs, &plan.terrain_flags];
            let present: Vec<&str> =
                paired.chain(lists.into_iter().flatten()).map(String::as_str).collect();
            if !present.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                return Err(UnknownName::new("part of the first plan", name, present).into());
            }
            plan.buildings.retain(|it| !it.0.eq_ignore_ascii_case(name));
            plan.units.retain(|it| !it.0.eq_ignore_ascii_case(name));
            for list in
                [&mut plan.elsewhere, &mut plan.abroad, &mut plan.techs, &mut plan.terrain_flags]
            {
                list.retain(|it| !it.eq_ignore_ascii_case(name));
            }
        }
        self.flags.apply(&mut plan);
        Ok(plan)
    }
}

fn surplus(text: &str) -> Result<Surplus, &'static str> {
    let amounts: Result<Vec<i32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    match amounts.map_err(|_| "expected whole numbers with commas between them")?[..] {
        [only] => Ok(Surplus::Flat(only)),
        ref by_size => Ok(Surplus::BySize(by_size.to_vec())),
    }
}

/// A name, and the number after `mark` if there is one.
fn suffixed<N: FromStr<Err: std::fmt::Display>>(
    text: &str,
    mark: char,
    default: N,
) -> Result<(String, N), String> {
    let Some((name, number)) = text.rsplit_once(mark) else {
        return Ok((text.to_owned(), default));
    };
    let number = number.trim().parse().map_err(|cause| format!("after the `{mark}`: {cause}"))?;
    Ok((name.trim().to_owned(), number))
}

fn assignment<K, V>(text: &str) -> Result<(K, V), String>
where
    K: FromStr<Err: std::fmt::Display>,
    V: FromStr<Err: std::fmt::Display>,
{
    let (key, value) = text.rsplit_once('=').ok_or("expected an `=` and a value")?;
    let key = key.trim().parse().map_err(|cause| format!("{cause}"))?;
    let value = value.trim().to_ascii_lowercase().parse();
    Ok((key, value.map_err(|cause| format!("after the `=`: {cause}"))?))
}

/// Everything that a plan gives, in one line.
pub(super) fn in_words(plan: &Plan) -> String {
    let surplus = match &plan.surplus {
        Surplus::BySize(amounts) => {
            let amounts: Vec<String> = amounts.iter().map(i32::to_string).collect();
            format!("{} by size", amounts.join(","))
        }
        flat => flat.at(1).to_string(),
    };
    let mut parts = vec![format!("size {}, stock {}, surplus {surplus}", plan.size, plan.food)];
    parts.extend(plan.government.clone());
    parts.extend(plan.nation.clone());
    parts.extend(plan.buildings.iter().map(|(name, turn)| match turn {
        0 | 1 => name.clone(),
        _ => format!("{name} from turn {turn}"),
    }));
    parts.extend(plan.elsewhere.iter().map(|name| format!("{name} elsewhere")));
    parts.extend(plan.abroad.iter().map(|name| format!("{name} abroad")));
    parts.extend(plan.techs.iter().map(|name| format!("tech {name}")));
    parts.extend(plan.terrain_flags.iter().map(|name| format!("on {name} terrain")));
    parts.extend(plan.units.iter().map(|(name, food)| format!("{name} eating {food}")));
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
    parts.extend(plan.overrides.iter().map(|(kind, total)| format!("{kind} {total}")));
    parts.join("; ")
}
