//! `sametick widelands table`.

use anyhow::Result;
use sametick_core::Context;
use sametick_kit::render::{Cell, Table, Text, counted, per_mille};
use sametick_kit::{Answer, Input, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Setting;
use super::show::{self, amounts, number, seconds};
use super::sources::{Sources, beside};
use crate::analysis::{Assumptions, Change, Comparison, SiteReport, compare, table};
use crate::files::Catalog;

/// More names than this are only counted.
const MOST_LISTED: usize = 12;

/// The true cycle and rates of every site of a tribe, an add-on or the game, or what an edit
/// changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TableQuestion {
    /// Only the sites of this data folder or add-on, or of a folder in one.
    #[schemars(extend("x-flag" = {"argument": true, "value": "DATA"}))]
    pub data: Option<Input>,
    /// Only this tribe's sites.
    #[schemars(extend("x-flag" = {"value": "TRIBE"}))]
    pub tribe: Option<String>,
    /// Show what changes with this add-on, or from DATA to this folder.
    #[schemars(extend("x-flag" = {"value": "EDITED"}))]
    pub compare: Option<Input>,
    /// The add-ons.
    #[serde(flatten)]
    pub sources: Sources,
    /// Where the sites stand.
    #[serde(flatten)]
    pub setting: Setting,
}

/// What a [`TableQuestion`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TableAnswer {
    /// The figures.
    #[serde(flatten)]
    pub rows: Rows,
    /// What was assumed, in words.
    pub assumptions: Vec<String>,
    /// What the reader should know.
    pub warnings: Vec<String>,
}

/// The figures of a [`TableAnswer`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Rows {
    /// Without `compare`.
    #[non_exhaustive]
    Listing {
        /// Each site's figures.
        sites: Vec<SiteReport>,
    },
    /// With it.
    Differences(Comparison),
}

impl TableQuestion {
    /// The sites to list, or those before and after the edit. An add-on is a change to the whole
    /// game, while a data folder stands for its own sites.
    fn catalogs(&self) -> Result<Vec<Catalog>> {
        let first = self.sources.without(self.compare.as_ref()).load(&self.data)?;
        let Some(edit) = &self.compare else {
            return Ok(vec![if self.data.is_some() { first.own_sites()? } else { first.game }]);
        };
        let second = self.sources.load([edit])?;
        let both = &first.own | &second.own;
        let after = match (second.is_add_on, &self.data) {
            (true, None) => second.game,
            (true, Some(_)) => second.game.only(&both),
            (false, _) => second.own_sites()?,
        };
        let before = match (first.is_add_on, &self.data) {
            (_, None) => first.game,
            (true, _) => first.game.only(&both),
            (false, _) => first.own_sites()?,
        };
        Ok(vec![before, after])
    }

    /// An edit may bring the tribe, so it is enough that one side has it.
    fn of_tribe(&self, all: &[Catalog]) -> Result<Vec<Catalog>> {
        let Some(tribe) = &self.tribe else { return Ok(all.to_vec()) };
        let own: Vec<_> = all.iter().map(|catalog| catalog.of_tribe(tribe)).collect();
        if let Some(Err(unknown)) = own.last().filter(|_| own.iter().all(Result::is_err)) {
            return Err(unknown.clone().into());
        }
        Ok(own.into_iter().map(Result::unwrap_or_default).collect())
    }
}

impl Question for TableQuestion {
    const INFO: QuestionInfo = QuestionInfo::new(
        "table",
        "The true cycle and rates of every site of a tribe, an add-on or the game, or what an edit changed",
    )
    .help(
        "Example:
  sametick widelands table --tribe barbarians --csv barbarians.csv
  sametick widelands table --compare my_addon.wad
  sametick widelands table old/data --compare new/data",
    )
    .outputs(&[Output::csv("Write the table as CSV; `-` is standard output")]);

    type Answer = TableAnswer;

    fn example() -> Self {
        Self { tribe: Some("barbarians".to_owned()), ..Self::default() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<TableAnswer> {
        let all = self.catalogs()?;
        let mut warnings = show::each_once(all.iter().flat_map(Catalog::warnings).cloned());
        let assumed = self.setting.assumptions();
        let (catalogs, mut tables) = beside(&warnings, || {
            let catalogs = self.of_tribe(&all)?;
            assumed.check(catalogs.iter().flat_map(Catalog::buildings))?;
            let tables = catalogs.iter().map(|catalog| table(catalog, &assumed, context.budget()));
            let tables = tables.collect::<Result<Vec<_>, _>>()?;
            Ok((catalogs, tables))
        })?;
        let sites = tables.pop().unwrap_or_default();
        let mut buildings = catalogs.iter().flat_map(Catalog::buildings);
        let mines = buildings.any(|building| building.kind.mine_radius().is_some());
        let mut assumptions = show::economy(&assumed);
        assumptions.extend(show::terrain(&assumed, mines, sites.iter().any(goes_out)));
        let rows = match (tables.pop(), &catalogs[..]) {
            (Some(earlier), [before, after]) => {
                let comparison = compare(&earlier, &sites);
                let named = [&comparison.changed[..], &comparison.added].concat();
                warnings.extend(caveats(
                    sites.iter().filter(|site| named.contains(&site.name)),
                    &assumed,
                ));
                warnings.extend(unlisted_changes(before, after));
                Rows::Differences(comparison)
            }
            _ => {
                warnings.extend(caveats(sites.iter(), &assumed));
                if self.data.is_some() {
                    warnings.extend(catalogs.iter().filter_map(unlisted_schools));
                }
                Rows::Listing { sites }
            }
        };
        Ok(TableAnswer { rows, assumptions, warnings })
    }
}

fn unlisted_schools(catalog: &Catalog) -> Option<String> {
    let names: Vec<_> = catalog.schools().map(|school| school.name().to_owned()).collect();
    let line =
        format!("for the training in {}, see `sametick widelands soldier`", some_of(&names, 3));
    (!names.is_empty()).then_some(line)
}

/// What an edit has changed that no figure here shows.
fn unlisted_changes(before: &Catalog, after: &Catalog) -> Vec<String> {
    let schools = after
        .schools()
        .filter(|it| before.find_school(it.name()).map(|old| &old.kind) != Ok(&it.kind));
    let schools: Vec<_> = schools.map(|school| school.name().to_owned()).collect();
    let priced =
        after.buildings().filter(|it| before.find(it.name()).is_ok_and(|old| old.cost != it.cost));
    let priced: Vec<_> = priced.map(|building| building.name().to_owned()).collect();
    let all = [(schools, "the training in", "soldier"), (priced, "the cost of building", "chain")];
    let found = all.into_iter().filter(|(names, ..)| !names.is_empty());
    let line = |(names, what, command): (Vec<String>, _, _)| {
        format!("{what} {} changes too; see `sametick widelands {command}`", some_of(&names, 3))
    };
    found.map(line).collect()
}

fn goes_out(site: &SiteReport) -> bool {
    !site.field_work.is_empty()
}

fn caveats<'a>(
    sites: impl Iterator<Item = &'a SiteReport> + Clone,
    assumed: &Assumptions,
) -> Vec<String> {
    let names = |test: fn(&SiteReport) -> bool| -> Vec<String> {
        sites.clone().filter(|site| test(site)).map(|site| site.name.clone()).collect()
    };
    let field = format!("field work counts as 0 s ({})", show::field_hint(assumed));
    let all = [
        (names(|site| site.needs_field_time), &*field),
        (names(|site| site.idle), "no work is done"),
        (names(|site| site.cycle_ms.is_none()), "`main` does not end"),
    ];
    let found = all.into_iter().filter(|(names, _)| !names.is_empty());
    found.map(|(names, what)| format!("{what} in {}", some_of(&names, 3))).collect()
}

fn some_of(names: &[String], most: usize) -> String {
    if names.len() <= most { names.join(", ") } else { counted(names.len() as u64, "site") }
}

fn optional(value: Option<impl ToString>) -> Cell {
    Cell::number(value.map(|value| value.to_string()).unwrap_or_default())
}

fn site_sheet(sites: &[SiteReport]) -> Table {
    let mut table = Table::new([
        "site",
        "tribe",
        "cycle_ms",
        "written_ms",
        "productivity",
        "needs_field_time",
        "total_in_per_minute",
        "total_out_per_minute",
        "in_per_minute",
        "out_per_minute",
        "exhausted_after_ms",
        "made_until_exhausted",
    ]);
    for site in sites {
        let [taken, made] = [&site.in_per_minute, &site.out_per_minute];
        let [total_in, total_out] =
            [taken, made].map(|rates| rates.values().fold(0.0, |a, b| a + b));
        table.row([
            Cell::text(&site.name),
            Cell::text(&site.tribe),
            optional(site.cycle_ms),
            optional(site.written_ms),
            Cell::number(site.productivity),
            Cell::text(site.needs_field_time),
            Cell::number(format!("{total_in:.6}")),
            Cell::number(format!("{total_out:.6}")),
            Cell::text(amounts(taken, "")),
            Cell::text(amounts(made, "")),
            optional(site.mine.as_ref().and_then(|life| life.exhausted_after_ms)),
            Cell::text(
                site.mine.as_ref().map_or(String::new(), |life| amounts(&life.produced, "")),
            ),
        ]);
    }
    table
}

fn change_table(changes: &[Change]) -> Table {
    let mut table = Table::new(["site", "figure", "before", "after", "change"]);
    for Change { site, figure, before, after, .. } in changes {
        let ratio = before.filter(|&before| before > 0.0).zip(*after).map(|(from, to)| to / from);
        table.row([
            Cell::text(site),
            Cell::text(figure),
            optional(before.map(number)),
            optional(after.map(number)),
            optional(ratio.map(|ratio| format!("{:+.1}%", 100.0 * (ratio - 1.0)))),
        ]);
    }
    table
}

fn listing(sites: &[SiteReport]) -> Table {
    let mut table =
        Table::new(["site", "cycle s", "written s", "productivity", "lasts", "per minute"]);
    for site in sites {
        let at_least = if site.needs_field_time { ">=" } else { "" };
        let life = site.mine.as_ref().and_then(|life| life.exhausted_after_ms);
        table.row([
            Cell::text(&site.name),
            optional(site.cycle_ms.map(|ms| format!("{at_least}{}", seconds(ms)))),
            optional(site.written_ms.map(seconds)),
            Cell::number(per_mille(site.productivity)),
            optional(life.map(show::hours_and_minutes)),
            Cell::text(show::flow(&site.out_per_minute, &site.in_per_minute)),
        ]);
    }
    table
}

fn differences(text: &mut Text, comparison: &Comparison) {
    let Comparison { changes, changed, added, removed, unchanged } = comparison;
    if !changes.is_empty() {
        text.table(&change_table(changes)).gap();
    }
    text.line(format!("{} changed, {unchanged} the same", counted(changed.len() as u64, "site")));
    for (label, names) in [("only in the edit", added), ("not in the edit", removed)] {
        if !names.is_empty() {
            text.line(format!("{label}: {}", some_of(names, MOST_LISTED)));
        }
    }
}

impl Answer for TableAnswer {
    fn text(&self, text: &mut Text) {
        match &self.rows {
            Rows::Listing { sites } => _ = text.table(&listing(sites)),
            Rows::Differences(comparison) => differences(text, comparison),
        }
        show::closing(text, &self.assumptions, &self.warnings);
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(match &self.rows {
            Rows::Listing { sites } => site_sheet(sites),
            Rows::Differences(comparison) => change_table(&comparison.changes),
        })
    }
}
