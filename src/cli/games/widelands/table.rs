//! `sametick widelands table`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sametick_widelands::analysis::{Change, Comparison, SiteReport, compare, table};
use sametick_widelands::files::Catalog;
use serde::Serialize;

use super::flags::{DataFlag, SettingFlags};
use super::show::{self, amounts, number, seconds};
use crate::cli::kit::{
    Cell, Output, Report, Table, Text, WorkFlag, check_paths, counted, per_mille,
};

const AFTER_HELP: &str = "\
Example:
  sametick widelands table --tribe barbarians --csv barbarians.csv
  sametick widelands table --compare my_addon.wad
  sametick widelands table old/data --compare new/data";

/// More names than this are only counted.
const MOST_LISTED: usize = 12;

/// The true cycle and rates of every site of a tribe, an add-on or the game, or what an edit changed
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A data folder, an add-on or any folder in one [default: the game's own sites]
    #[arg(value_name = "DATA")]
    folder: Option<PathBuf>,
    /// Only this tribe's sites
    #[arg(long, value_name = "TRIBE")]
    tribe: Option<String>,
    /// Show what changes from DATA to this folder
    #[arg(long, value_name = "EDITED")]
    compare: Option<PathBuf>,
    /// Write the table as CSV; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    setting: SettingFlags,
}

impl Args {
    fn catalog(&self, folder: Option<&Path>) -> Result<Catalog> {
        let all = folder.map_or_else(|| Ok(Catalog::shipped().clone()), |at| self.data.load(at))?;
        Ok(match &self.tribe {
            Some(tribe) => all.of_tribe(tribe)?,
            None => all,
        })
    }

    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths(self.folder.iter().chain(&self.compare), &[&self.csv])?;
        let (assumed, budget) = (self.setting.assumptions(), &mut self.work.budget());
        let first = self.catalog(self.folder.as_deref())?;
        let edited =
            self.compare.as_deref().map(|folder| self.catalog(Some(folder))).transpose()?;
        let catalogs = || std::iter::once(&first).chain(&edited);
        assumed.check(catalogs().flat_map(Catalog::buildings))?;
        let sites = table(&first, &assumed, budget)?;
        let after = edited.as_ref().map(|edited| table(edited, &assumed, budget)).transpose()?;

        let shown = after.as_ref().unwrap_or(&sites);
        let mines = catalogs().flat_map(Catalog::buildings).any(|b| b.kind.mine_radius().is_some());
        let mut assumptions = show::economy(&assumed);
        assumptions.extend(show::terrain(&assumed, mines, shown.iter().any(goes_out)));
        let mut warnings: Vec<String> = catalogs().flat_map(Catalog::warnings).cloned().collect();
        warnings.extend(caveats(shown));
        let Some(after) = after else {
            self.csv.iter().try_for_each(|path| {
                crate::cli::kit::write_file(path, site_sheet(&sites).to_csv().as_bytes())
            })?;
            return output.print(&Listing { sites, assumptions, warnings });
        };
        let comparison = compare(&sites, &after);
        self.csv.iter().try_for_each(|path| {
            crate::cli::kit::write_file(path, change_table(&comparison.changes).to_csv().as_bytes())
        })?;
        output.print(&Differences { comparison, assumptions, warnings })
    }
}

fn goes_out(site: &SiteReport) -> bool {
    !site.field_work.is_empty()
}

fn caveats(sites: &[SiteReport]) -> Vec<String> {
    let names = |test: fn(&SiteReport) -> bool| -> Vec<String> {
        sites.iter().filter(|site| test(site)).map(|site| site.name.clone()).collect()
    };
    let field = format!("field work counts as 0 s ({})", show::FIELD_HINT);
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

#[derive(Serialize)]
struct Listing {
    sites: Vec<SiteReport>,
    assumptions: Vec<String>,
    warnings: Vec<String>,
}

impl Report for Listing {
    fn text(&self, text: &mut Text) {
        let mut table =
            Table::new(["site", "cycle s", "written s", "productivity", "lasts", "per minute"]);
        for site in &self.sites {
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
        show::closing(text.table(&table), &self.assumptions, &self.warnings);
    }
}

#[derive(Serialize)]
struct Differences {
    #[serde(flatten)]
    comparison: Comparison,
    assumptions: Vec<String>,
    warnings: Vec<String>,
}

impl Report for Differences {
    fn text(&self, text: &mut Text) {
        let Comparison { changes, changed, added, removed, unchanged, .. } = &self.comparison;
        if !changes.is_empty() {
            text.table(&change_table(changes)).gap();
        }
        text.line(format!(
            "{} changed, {unchanged} the same",
            counted(changed.len() as u64, "site")
        ));
        for (label, names) in [("only in the edit", added), ("not in the edit", removed)] {
            if !names.is_empty() {
                text.line(format!("{label}: {}", some_of(names, MOST_LISTED)));
            }
        }
        show::closing(text, &self.assumptions, &self.warnings);
    }
}
