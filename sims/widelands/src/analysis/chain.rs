//! How many of each building feed a given rate of one ware.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::Budget;
use serde::Serialize;

use super::recipes::{Cookbook, products};
use super::simplex::{Column, Mix, cheapest};
use super::{Amounts, AnalysisError, Assumptions, SiteReport, add_scaled, known};
use crate::files::{Building, Catalog};

/// In buildings, the price of bringing in one a minute of something that no site makes. It is so
/// high that a chain which stands on its own is preferred.
const IMPORT_COST: f64 = 1000.0;
/// Less than this share of the wanted rate is rounding.
const TRACE: f64 = 1e-9;

/// What a chain is to deliver. Names match in any letter case.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// The ware or worker.
    pub ware: String,
    /// How many of it, beyond what the chain uses itself.
    pub per_minute: f64,
    /// Sites that are not to be built, and wares that are not to be used.
    pub without: Vec<String>,
    /// For some wares, the one site that is to make them.
    pub makers: BTreeMap<String, String>,
}

impl Goal {
    /// A goal that leaves the choice of buildings open.
    pub fn new(ware: &str, per_minute: f64) -> Self {
        Self { ware: ware.to_owned(), per_minute, without: Vec::new(), makers: BTreeMap::new() }
    }
}

/// All the buildings of one kind in a chain.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The building's name.
    pub site: String,
    /// How many are needed, if each works without a pause.
    pub count: f64,
    /// That number rounded up.
    pub build: u64,
    /// Whether the time of their field work is unknown, so that `count` is only a lower bound.
    pub needs_field_time: bool,
    /// What they consume together.
    pub in_per_minute: Amounts,
    /// What they make together.
    pub out_per_minute: Amounts,
}

/// The buildings that feed a [`Goal`].
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chain {
    /// The ware.
    pub ware: String,
    /// Its rate.
    pub per_minute: f64,
    /// The buildings, from the last step backwards.
    pub buildings: Vec<Stage>,
    /// The rates of what no production site makes, and has to come from elsewhere.
    pub brought_in: Amounts,
    /// The rates of what is made and not used.
    pub surplus: Amounts,
    /// The wares that go, through other wares, into their own making.
    pub loops: Vec<String>,
    /// For each ware of the chain, the sites that could make it too and are not used for it.
    pub other_makers: BTreeMap<String, Vec<String>>,
}

/// The mix of a catalog's buildings that delivers a goal with the fewest of them. Pass one tribe's
/// [catalog](Catalog::of_tribe).
///
/// Each building runs at its true cycle with full queues, so of a group such as `fish,meat` it eats
/// the ware whose queue comes first. One that makes several wares divides its time between them.
/// The assumptions' `needed` and `supply_every_ms` play no part.
///
/// ```
/// use sametick_widelands::analysis::{Assumptions, Goal, chain};
/// let tribe = sametick_widelands::files::Catalog::shipped().of_tribe("barbarians")?;
/// let goal = Goal::new("barbarians_bread", 6.0);
/// let bread = chain(&tribe, &goal, &Assumptions::default(), &mut Default::default())?;
/// assert_eq!((bread.buildings[0].site.as_str(), bread.buildings[0].build), ("barbarians_bakery", 4));
/// # Ok::<(), sametick_widelands::analysis::AnalysisError>(())
/// ```
pub fn chain(
    catalog: &Catalog,
    goal: &Goal,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Chain, AnalysisError> {
    if !(1e-6..=1e9).contains(&goal.per_minute) {
        return Err(impossible("the rate has to be from 0.000001 to 1000000000 a minute"));
    }
    assumptions.check(catalog.buildings())?;
    let choices = Choices::new(catalog, goal)?;
    let mut assumptions = assumptions.clone();
    assumptions.supply_every_ms = choices.banned.iter().map(|&ware| (ware.to_owned(), 0)).collect();
    let book = Cookbook::for_ware(choices.ware, &choices.makers, &assumptions, budget)?;
    let made = |recipe: &SiteReport, ware: &str| {
        let counts = choices.chosen.get(ware).is_none_or(|&site| site == recipe.name);
        recipe.out_per_minute.get(ware).copied().filter(|_| counts)
    };
    let mut columns: Vec<Column> = (book.recipes.iter())
        .map(|recipe| {
            let taken = |ware: &String| recipe.in_per_minute.get(ware).copied().unwrap_or(0.0);
            let net = book.wares.iter().map(|ware| made(recipe, ware).unwrap_or(0.0) - taken(ware));
            Column { cost: 1.0, net: net.collect() }
        })
        .collect();
    let unit =
        |row: usize| (0..book.wares.len()).map(|at| f64::from(u8::from(at == row))).collect();
    let has_no_maker =
        |&row: &usize| book.recipes.iter().all(|r| made(r, &book.wares[row]).is_none());
    if has_no_maker(&0) {
        return Err(impossible(format!("no site makes `{}` with these choices", choices.ware)));
    }
    let imports: Vec<usize> = (1..book.wares.len()).filter(has_no_maker).collect();
    columns.extend(imports.iter().map(|&row| Column { cost: IMPORT_COST, net: unit(row) }));
    let demand: Vec<f64> = unit(0);
    let amounts = match cheapest(&columns, &demand, budget)? {
        Mix::Cheapest(amounts) => amounts,
        Mix::Impossible(rows) => {
            let wares: Vec<&str> = rows.into_iter().map(|row| &*book.wares[row]).collect();
            return Err(impossible(format!(
                "no number of buildings is enough: the loop through {} uses up all that it makes",
                wares.join(", ")
            )));
        }
    };
    let (counts, imported) = amounts.split_at(book.recipes.len());
    let mut chain =
        Chain { ware: choices.ware.to_owned(), per_minute: goal.per_minute, ..Chain::default() };
    for (&row, amount) in imports.iter().zip(imported).filter(|(_, amount)| **amount > 0.0) {
        chain.brought_in.insert(book.wares[row].clone(), amount * goal.per_minute);
    }
    let used: Vec<_> = book.recipes.iter().zip(counts).filter(|(_, count)| **count > 0.0).collect();
    for &(recipe, count) in &used {
        chain.employ(recipe, count * goal.per_minute);
    }
    chain.loops = loops(used.iter().map(|used| used.0));
    chain.sum_up(&choices.all_makers);
    Ok(chain)
}

fn impossible(cause: impl Into<String>) -> AnalysisError {
    AnalysisError::Impossible(cause.into())
}

/// A goal's names, resolved.
struct Choices<'a> {
    ware: &'a str,
    banned: BTreeSet<&'a str>,
    chosen: BTreeMap<&'a str, &'a str>,
    all_makers: BTreeMap<&'a str, Vec<&'a Building>>,
    /// Those that the goal allows.
    makers: BTreeMap<&'a str, Vec<&'a Building>>,
}

impl<'a> Choices<'a> {
    fn new(catalog: &'a Catalog, goal: &Goal) -> Result<Self, AnalysisError> {
        let mut all_makers: BTreeMap<&str, Vec<&Building>> = BTreeMap::new();
        let mut names = BTreeSet::new();
        for building in catalog.buildings() {
            names.insert(building.name());
            names.extend(building.kind.inputs().map(|(_, input)| input.name.as_str()));
            for ware in products(building) {
                all_makers.entry(ware).or_default().push(building);
            }
        }
        let product = |name| known("product", name, all_makers.keys().copied());
        let banned: BTreeSet<&str> = (goal.without.iter())
            .map(|name| known("site or input", name, names.iter().copied()))
            .collect::<Result<_, _>>()?;
        let mut chosen = BTreeMap::new();
        for (ware, site) in &goal.makers {
            let ware = product(ware)?;
            chosen.insert(ware, known("maker", site, all_makers[ware].iter().map(|b| b.name()))?);
        }
        let mut makers = all_makers.clone();
        for (ware, sites) in &mut makers {
            let is_chosen = |site| chosen.get(ware).is_none_or(|&only| only == site);
            sites.retain(|site| !banned.contains(site.name()) && is_chosen(site.name()));
        }
        Ok(Self { ware: product(&goal.ware)?, banned, chosen, all_makers, makers })
    }
}

impl Chain {
    fn employ(&mut self, recipe: &SiteReport, count: f64) {
        let known = self.buildings.iter().position(|stage| stage.site == recipe.name);
        let at = known.unwrap_or_else(|| {
            self.buildings.push(Stage { site: recipe.name.clone(), ..Stage::default() });
            self.buildings.len() - 1
        });
        let stage = &mut self.buildings[at];
        stage.count += count;
        stage.build = (stage.count * (1.0 - TRACE)).ceil() as u64;
        stage.needs_field_time |= recipe.needs_field_time;
        add_scaled(&mut stage.in_per_minute, &recipe.in_per_minute, count);
        add_scaled(&mut stage.out_per_minute, &recipe.out_per_minute, count);
    }

    fn sum_up(&mut self, all_makers: &BTreeMap<&str, Vec<&Building>>) {
        self.surplus = Amounts::from([(self.ware.clone(), -self.per_minute)]);
        let mut wanted = BTreeSet::from([&self.ware]);
        for stage in &self.buildings {
            add_scaled(&mut self.surplus, &stage.out_per_minute, 1.0);
            add_scaled(&mut self.surplus, &stage.in_per_minute, -1.0);
            wanted.extend(stage.in_per_minute.keys());
        }
        self.surplus.retain(|_, left| *left > self.per_minute * TRACE * 1000.0);
        for ware in wanted {
            let making = self.buildings.iter().filter(|s| s.out_per_minute.contains_key(ware));
            let used: BTreeSet<&str> = making.map(|stage| &*stage.site).collect();
            let sites = all_makers.get(&**ware).into_iter().flatten().map(|site| site.name());
            let others: Vec<_> = sites.filter(|s| !used.contains(s)).map(str::to_owned).collect();
            if !others.is_empty() {
                self.other_makers.insert(ware.clone(), others);
            }
        }
    }
}

/// The wares that are among their own ingredients, at any depth.
fn loops<'a>(recipes: impl Iterator<Item = &'a SiteReport>) -> Vec<String> {
    let mut ingredients: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    for recipe in recipes {
        for ware in recipe.out_per_minute.keys() {
            ingredients.entry(ware).or_default().extend(recipe.in_per_minute.keys());
        }
    }
    let is_in_loop = |start: &&String| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![*start]);
        while let Some(ware) = open.pop() {
            let below = ingredients.get(ware).into_iter().flatten().copied();
            open.extend(below.filter(|&ingredient| seen.insert(ingredient)));
        }
        seen.contains(start)
    };
    ingredients.keys().copied().filter(is_in_loop).cloned().collect()
}
