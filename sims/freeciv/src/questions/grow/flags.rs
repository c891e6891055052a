//! The flags that describe a city, in `grow` and inside its `--compare`.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use sametick_core::UnknownName;
use sametick_kit::from_flags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::Plan;
use crate::questions::assumptions::{Assumptions, assignment};
use crate::{EffectType, Surplus};

/// A city as a player describes it, or the changes to a saved one.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct CityFlags {
    /// The size at the start: by default 1
    #[schemars(range(min = 1), extend("x-flag" = {"heading": "The city"}))]
    pub size: Option<u8>,
    /// The food stock at the start: by default 0
    #[schemars(extend("x-flag" = {"alias": "food"}))]
    pub stock: Option<i32>,
    /// Food a turn after all consumption: one number, or one for each size from 1, as in 4,3,3,2
    #[schemars(extend("x-flag" = {"value": "N,..."}))]
    pub surplus: Option<String>,
    /// A building in the city; Granary@12 counts from turn 12. Repeat for more
    #[schemars(extend("x-flag" = {"value": "NAME[@TURN]"}))]
    pub building: Vec<String>,
    /// A building in another of the owner's cities, such as Pyramids
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub elsewhere: Vec<String>,
    /// A building in another player's city
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub abroad: Vec<String>,
    /// The owner's government; Republic@20 counts from turn 20. Repeat for more
    #[schemars(extend("x-flag" = {"value": "NAME[@TURN]"}))]
    pub government: Vec<String>,
    /// The owner's nation
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub nation: Option<String>,
    /// A technology that the owner knows
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub tech: Vec<String>,
    /// The terrain under the city
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub terrain: Option<String>,
    /// A flag of the terrain under the city
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub terrain_flag: Vec<String>,
    /// An extra on the city's own tile, such as River
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub extra: Vec<String>,
    /// A supported unit, newest first, with the food that it costs: by default 1
    #[schemars(extend("x-flag" = {"value": "TYPE[:FOOD]"}))]
    pub unit: Vec<String>,
    /// Add a starved unit's food to the surplus from the next turn on
    pub refund_upkeep: bool,
    /// The city celebrates in every turn
    pub celebrating: Option<bool>,
    /// The saved city is in disorder in every turn
    pub disorder: Option<bool>,
    /// The city's pollution: by default 0
    pub pollution: Option<u16>,
    /// The server setting that scales the food box, in percent
    pub foodbox: Option<i32>,
    /// The server setting for food lost at a size cap, in percent
    pub aqueductloss: Option<i32>,
    /// The server setting for turns of celebration a growth
    pub rapturedelay: Option<i32>,
    /// What cannot be judged.
    #[serde(flatten)]
    pub assumptions: Assumptions,
    /// A total that replaces the ruleset's effects, as in Growth_Food=50
    #[serde(rename = "override")]
    #[schemars(extend("x-flag" = {"value": "EFFECT=N"}))]
    pub overrides: Vec<String>,
}

impl CityFlags {
    /// Single values replace the plan's, and lists add to them. The caller looks the terrain up.
    pub(super) fn apply(&self, plan: &mut Plan) -> Result<()> {
        plan.size = self.size.unwrap_or(plan.size);
        plan.food = self.stock.unwrap_or(plan.food);
        if let Some(text) = &self.surplus {
            plan.surplus = surplus(text).context("--surplus")?;
            plan.counts_surplus = false;
        }
        plan.buildings.extend(suffixed(&self.building, '@', 1).context("--building")?);
        plan.elsewhere.extend_from_slice(&self.elsewhere);
        plan.abroad.extend_from_slice(&self.abroad);
        self.apply_governments(plan)?;
        plan.nation = self.nation.clone().or(plan.nation.take());
        plan.techs.extend_from_slice(&self.tech);
        plan.terrain_flags.extend_from_slice(&self.terrain_flag);
        plan.extras.extend_from_slice(&self.extra);
        plan.units.extend(suffixed(&self.unit, ':', 1).context("--unit")?);
        plan.refund_upkeep |= self.refund_upkeep;
        plan.celebrating = self.celebrating.unwrap_or(plan.celebrating);
        plan.pollution = self.pollution.map_or(plan.pollution, i32::from);
        plan.settings.foodbox = self.foodbox.or(plan.settings.foodbox);
        plan.settings.aqueductloss = self.aqueductloss.or(plan.settings.aqueductloss);
        plan.settings.rapturedelay = self.rapturedelay.or(plan.settings.rapturedelay);
        plan.assume.extend(self.assumptions.each()?);
        plan.assume_rest = self.assumptions.rest().or(plan.assume_rest);
        for text in &self.overrides {
            let (kind, total) = assignment::<EffectType, i32>(text).context("--override")?;
            plan.overrides.insert(kind, total);
        }
        Ok(())
    }

    /// A change to a government that the plan has already is moved, and not made twice.
    fn apply_governments(&self, plan: &mut Plan) -> Result<()> {
        let given: Vec<(String, u32)> =
            suffixed(&self.government, '@', 1).context("--government")?;
        let is_moved = |name: &str| given.iter().any(|it| it.0.eq_ignore_ascii_case(name));
        plan.government_changes.retain(|(name, _)| !is_moved(name));
        for (name, turn) in given {
            if turn <= 1 {
                plan.government = Some(name);
            } else {
                plan.government_changes.push((name, turn));
            }
        }
        Ok(())
    }
}

/// The words of one `--compare`.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Variation {
    pub(super) ruleset: Option<String>,
    without: Vec<String>,
    #[serde(flatten)]
    pub(super) flags: CityFlags,
}

impl Variation {
    pub(super) fn read(text: &str) -> Result<Self> {
        from_flags(text).map_err(|cause| {
            anyhow!("{cause}; give the flags that differ, as in --compare '--building Granary'")
        })
    }

    pub(super) fn apply(&self, plan: &mut Plan) -> Result<()> {
        for name in &self.without {
            remove(plan, name)?;
        }
        self.flags.apply(plan)
    }
}

/// Takes everything of this name out of a plan.
fn remove(plan: &mut Plan, name: &str) -> Result<(), UnknownName> {
    let mut parts = Vec::new();
    let mut keeps = |part: &String| {
        parts.push(part.clone());
        !part.eq_ignore_ascii_case(name)
    };
    plan.buildings.retain(|it| keeps(&it.0));
    plan.units.retain(|it| keeps(&it.0));
    plan.government_changes.retain(|it| keeps(&it.0));
    for list in [&mut plan.elsewhere, &mut plan.abroad, &mut plan.techs, &mut plan.terrain_flags] {
        list.retain(&mut keeps);
    }
    // A saved city is counted on the land that it has.
    if !plan.counts_surplus {
        plan.extras.retain(&mut keeps);
    }
    if parts.iter().any(|part| part.eq_ignore_ascii_case(name)) {
        return Ok(());
    }
    Err(UnknownName::new("part of the first plan", name, parts.iter().map(String::as_str)))
}

fn surplus(text: &str) -> Result<Surplus> {
    let amounts: Result<Vec<i32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    match amounts.ok().context("expected whole numbers with commas between them")?[..] {
        [only] => Ok(Surplus::Flat(only)),
        ref by_size => Ok(Surplus::BySize(by_size.to_vec())),
    }
}

/// Names, each with the number after its `mark` if there is one.
fn suffixed<N>(texts: &[String], mark: char, default: N) -> Result<Vec<(String, N)>>
where
    N: FromStr<Err: Display> + Copy,
{
    let read = |text: &String| {
        let Some((name, number)) = text.rsplit_once(mark) else {
            return Ok((text.clone(), default));
        };
        let number =
            number.trim().parse().map_err(|cause| anyhow!("after the `{mark}`: {cause}"))?;
        Ok((name.trim().to_owned(), number))
    };
    texts.iter().map(read).collect()
}
