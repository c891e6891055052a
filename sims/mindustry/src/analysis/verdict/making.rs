//! What the last machines make, against their nominal rate.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{mean_work, several};
use crate::analysis::chain::{Trade, made_by};
use crate::analysis::nominal::made_per_second;
use crate::analysis::{Crafter, Thing, Throughput};
use crate::{Kind, World};

/// One product of a schematic. It displays as what follows "Makes".
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Making {
    /// The item, liquid or unit, or `power`.
    pub name: String,
    /// What sort of product it is.
    pub kind: MakingKind,
    /// What is delivered, once settled.
    pub per_second: f64,
    /// What its machines make, which is more if some is used or stored inside.
    pub made_per_second: f64,
    /// What they would make if they never stopped, at the boosts that they had.
    pub nominal_per_second: f64,
    /// Those machines, such as `4 × kiln`.
    pub machines: String,
}

/// What sort of product a [`Making`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MakingKind {
    /// An item or a liquid.
    Thing,
    /// Power.
    Power,
    /// A unit.
    Unit,
}

impl Making {
    /// A rate of this product, with the unit that suits it: `5.00 silicon a second`.
    pub fn rate_in_words(&self, per_second: f64) -> String {
        format!("{} {} a {}", self.figure(per_second), self.name, self.period().1)
    }

    /// The same with three decimals, for a share of a rate.
    #[cfg(feature = "questions")]
    pub(crate) fn small_rate_in_words(&self, per_second: f64) -> String {
        let (seconds, period) = self.period();
        format!("{:.3} {} a {period}", per_second * seconds, self.name)
    }

    /// Units are counted by the minute.
    fn period(&self) -> (f64, &'static str) {
        if self.kind == MakingKind::Unit { (60.0, "minute") } else { (1.0, "second") }
    }

    fn figure(&self, per_second: f64) -> String {
        let decimals = if self.kind == MakingKind::Power { 0 } else { 2 };
        format!("{:.decimals$}", per_second * self.period().0)
    }
}

impl fmt::Display for Making {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rate_in_words(self.made_per_second))?;
        if self.nominal_per_second > 0.0 {
            let share = 100.0 * self.made_per_second / self.nominal_per_second;
            let nominal = self.figure(self.nominal_per_second);
            write!(f, ", {share:.0}% of the {nominal} that {} could", self.machines)?;
        }
        if self.per_second != self.made_per_second {
            write!(f, "; {} is delivered", self.figure(self.per_second))?;
        }
        Ok(())
    }
}

/// Units first, and then whatever takes the most ground.
pub(super) fn all(world: &World, run: &Throughput, last: &[&Crafter]) -> Vec<Making> {
    let trade = |crafter: &Crafter| Trade::of(&world.table()[crafter.block]);
    let area = |machines: &[&Crafter]| -> usize {
        machines.iter().map(|it| usize::from(world.table()[it.block].size).pow(2)).sum()
    };
    let of_trade =
        |wanted| last.iter().copied().filter(|it| trade(it) == Some(wanted)).collect::<Vec<_>>();

    let mut makers = BTreeMap::<Thing, Vec<&Crafter>>::new();
    for &crafter in last.iter().filter(|it| trade(it) != Some(Trade::Power)) {
        let things = world.building(crafter.at).map_or(Vec::new(), |it| made_by(world, &it));
        things.into_iter().for_each(|thing| makers.entry(thing).or_default().push(crafter));
    }
    let mut makes: Vec<(usize, Making)> = makers
        .iter()
        .map(|(&thing, makers)| (area(makers), of_thing(world, run, thing, makers)))
        .collect();
    let generators = of_trade(Trade::Power);
    if !generators.is_empty() || last.is_empty() {
        makes.extend(of_power(world, run).map(|making| (area(&generators), making)));
    }
    makes.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.per_second.total_cmp(&a.1.per_second)));
    let units = of_units(world, run, &of_trade(Trade::Units));
    units.into_iter().chain(makes.into_iter().map(|(_, making)| making)).collect()
}

fn of_thing(world: &World, run: &Throughput, thing: Thing, makers: &[&Crafter]) -> Making {
    /// Counting whole items over half a run errs by less.
    const ROUNDING: f64 = 1.05;
    let nominal = |maker: &&Crafter| {
        let Some(building) = world.building(maker.at) else { return 0.0 };
        let listed =
            made_per_second(&building, thing, world.table()).map(|rate| rate * maker.boost);
        // Water, ground and walls change a rate too. A run shows by how much.
        let is_telling = maker.working > 0.2 && made_by(world, &building).len() == 1;
        let measured = is_telling.then(|| maker.made_per_second / maker.working);
        match (listed, measured) {
            (Some(listed), Some(measured))
                if measured > ROUNDING * listed && building.kind() != Kind::Crafter =>
            {
                measured
            }
            _ => listed.or(measured).unwrap_or(0.0),
        }
    };
    let flow = run.products.iter().find(|flow| flow.thing == thing);
    let per_second = flow.map_or(0.0, |flow| flow.settled_per_second);
    let made: f64 = makers.iter().map(|maker| nominal(maker) * maker.working).sum();
    let nominal_per_second: f64 = makers.iter().map(nominal).sum();
    // What is on its way at either end of the half run is no difference, and neither is a separator's luck.
    let is_by_chance = makers.iter().any(|it| world.table()[it.block].kind == Kind::Separator);
    let luck = if is_by_chance { 3.0 * (2.0 * made / run.seconds).sqrt() } else { 0.0 };
    let is_all_delivered =
        (made - per_second).abs() <= (0.02 * made).max(luck).max(4.0 / run.seconds);
    Making {
        name: thing.name().to_owned(),
        kind: MakingKind::Thing,
        per_second,
        made_per_second: if is_all_delivered && per_second > 0.0 { per_second } else { made },
        nominal_per_second,
        machines: several(makers.iter().map(|maker| maker.block)),
    }
}

fn of_power(world: &World, run: &Throughput) -> Option<Making> {
    let generators = || run.buildings.iter().filter(|it| it.power_per_second.is_some());
    let nominal = generators().map(|generator| {
        let stats = &world.table()[generator.block];
        let made = generator.power_per_second.unwrap_or(0.0);
        let crafter = run.crafters.iter().find(|it| it.at == generator.at);
        let full =
            crafter.map(|it| 60.0 * f64::from(stats.power_production.unwrap_or(0.0)) * it.boost);
        full.filter(|_| Trade::of(stats).is_some()).map_or(made, |full| full.max(made))
    });
    let fuelled =
        || generators().map(|it| it.block).filter(|&it| Trade::of(&world.table()[it]).is_some());
    let machines = match fuelled().next() {
        Some(_) => several(fuelled()),
        None => several(generators().map(|it| it.block)),
    };
    let per_second = run.power.as_ref()?.made_per_second;
    (!machines.is_empty()).then(|| Making {
        name: "power".to_owned(),
        kind: MakingKind::Power,
        per_second,
        made_per_second: per_second,
        nominal_per_second: nominal.sum::<f64>().max(per_second),
        machines,
    })
}

/// Few units come in a run, so their rate is taken from the time that the plant worked.
fn of_units(world: &World, run: &Throughput, plants: &[&Crafter]) -> Option<Making> {
    let nominal = |plant: &&Crafter| {
        let stats = &world.table()[plant.block];
        let unit = run.building(plant.at).and_then(|building| building.unit);
        let plan = stats.plans.iter().find(|plan| Some(plan.unit) == unit);
        let time = plan.map_or(stats.construct_time, |plan| plan.time);
        if time > 0.0 { 60.0 * plant.boost / f64::from(time) } else { 0.0 }
    };
    let nominal_per_second: f64 = plants.iter().map(nominal).sum();
    let per_second = nominal_per_second * mean_work(plants);
    let name = if let [only] = run.units[..] { only.unit.name() } else { "units" };
    (!plants.is_empty()).then(|| Making {
        name: name.to_owned(),
        kind: MakingKind::Unit,
        per_second,
        made_per_second: per_second,
        nominal_per_second,
        machines: several(plants.iter().map(|plant| plant.block)),
    })
}
