//! `sametick widelands site`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use sametick_widelands::analysis::{Amounts, MineYield, ProgramEnds, SiteReport, study, timeline};
use sametick_widelands::files::{Building, Catalog};
use serde::Serialize;

use super::flags::{DataFlag, SettingFlags};
use super::page;
use super::show::{self, amounts, hours_and_minutes, number, seconds};
use crate::cli::kit::{
    Cell, Output, Report, Table, Text, Tone, WorkFlag, check_paths, per_mille, write_page,
};

const AFTER_HELP: &str = "\
Example:
  sametick widelands site barbarians_bakery
  sametick widelands site my.wad/smelter --needs iron --supply coal=0.5 --html smelter.html";

/// One production site's true cycle, rates and productivity, and where its time goes
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A building's `init.lua`, its folder, or the name of one of the game's own sites
    #[arg(value_name = "PATH|NAME")]
    site: PathBuf,
    /// Which site to take, if the path defines several
    #[arg(long, value_name = "NAME")]
    name: Option<String>,
    /// Draw one cycle's timeline on a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    setting: SettingFlags,
}

impl Args {
    /// The building, and the warnings from reading it.
    fn building(&self) -> Result<(Building, Vec<String>)> {
        let word = self.site.to_string_lossy();
        if !self.site.exists() && !word.contains(['/', '\\', '.']) {
            let found = Catalog::shipped().find(&word).context("no such file or shipped site")?;
            ensure!(
                self.name.is_none(),
                "--name picks among a path's sites, and {word} is no path"
            );
            return Ok((found.clone(), Vec::new()));
        }
        let catalog = self.data.load(&self.site)?;
        let building = match (&self.name, &catalog.buildings().collect::<Vec<_>>()[..]) {
            (Some(name), _) => catalog.find(name)?,
            (None, [only]) => only,
            (None, several) => bail!(
                "{word} defines {} sites, such as `{}`; pick one with --name, or see them all with \
                 `sametick widelands table`",
                several.len(),
                several.first().map_or("", |first| first.name())
            ),
        };
        Ok((building.clone(), catalog.warnings().to_vec()))
    }

    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths([&self.site], &[&self.html])?;
        let (building, warnings) = self.building()?;
        let (assumed, budget) = (self.setting.assumptions(), &mut self.work.budget());
        let mut site = study(&building, &assumed, budget)?;
        if site.needs_field_time {
            let caveat = site.warnings.iter_mut().filter(|warning| warning.contains("field work"));
            caveat.for_each(|warning| *warning += &format!("; {}", show::FIELD_HINT));
        }
        site.warnings.extend(warnings);
        let mut assumptions = show::economy(&assumed);
        let mines = building.kind.mine_radius().is_some();
        assumptions.extend(show::terrain(&assumed, mines, !site.field_work.is_empty()));
        if !site.exact && site.cycle_ms.is_some() {
            assumptions
                .push("it never repeats exactly, so the figures are two-day means".to_owned());
        }
        let answer = Answer { site, assumptions };
        if let Some(path) = &self.html {
            let timeline = timeline(&building, &assumed, budget)?;
            write_page(path, building.name(), page::body(&building, &answer, &timeline))?;
        }
        output.print(&answer)
    }
}

#[derive(Serialize)]
pub(super) struct Answer {
    #[serde(flatten)]
    pub(super) site: SiteReport,
    pub(super) assumptions: Vec<String>,
}

fn facts(rows: impl IntoIterator<Item = (&'static str, String)>) -> Table {
    let mut table = Table::new(["", ""]);
    for (label, value) in rows {
        table.row([Cell::text(label), Cell::text(value)]);
    }
    table
}

impl Answer {
    pub(super) fn summary(&self) -> Table {
        let site = &self.site;
        let (at_least, at_most) =
            if site.needs_field_time { ("at least ", "at most ") } else { ("", "") };
        let mut cycle = site.cycle_ms.map_or("none".to_owned(), |cycle_ms| {
            let written = seconds(site.written_ms.unwrap_or(0));
            format!("{at_least}{} s, against {written} s written", seconds(cycle_ms))
        });
        if let Some([low, high]) = site.cycle_range_ms.filter(|[low, high]| low != high) {
            cycle += &format!(" (a mean: from {} to {} s)", seconds(low), seconds(high));
        }
        let mut productivity = per_mille(site.productivity);
        let [low, high] = site.productivity_range;
        if low != high {
            productivity += &format!(" (from {} to {})", per_mille(low), per_mille(high));
        }
        let rates = |rates: &Amounts| {
            format!("{}{}", if rates.is_empty() { "" } else { at_most }, amounts(rates, "nothing"))
        };
        facts([
            ("cycle", cycle),
            ("in per minute", rates(&site.in_per_minute)),
            ("out per minute", rates(&site.out_per_minute)),
            ("productivity", format!("{productivity}, shown as {}%", site.shown_percent)),
        ])
    }

    /// The tables below the summary, each with its heading.
    pub(super) fn sections(&self) -> Vec<(&'static str, Table)> {
        let mut sections = Vec::new();
        if let Some(cycle_ms) = self.site.cycle_ms {
            sections.push(("Where a cycle's time goes", self.time_spent(cycle_ms)));
        }
        let only_completes =
            |ends: &ProgramEnds| ends.skipped + ends.failed + ends.no_result == 0.0;
        if self.site.programs.len() > 1 || !self.site.programs.iter().all(only_completes) {
            sections.push(("How programs end, per cycle", self.programs()));
        }
        if !self.site.field_work.is_empty() {
            sections.push(("Field work", self.field_work()));
        }
        sections.extend(self.site.mine.as_ref().map(|life| ("Until exhaustion", mine(life))));
        sections
    }

    fn time_spent(&self, cycle_ms: u64) -> Table {
        let mut table = Table::new(["on", "seconds", "share"]);
        for (&cause, &ms) in self.site.spent_ms.iter().filter(|(_, ms)| **ms > 0) {
            let share = format!("{:.1}%", 100.0 * ms as f64 / cycle_ms as f64);
            let label = Cell::text(show::cause_label(cause));
            table.row([label, Cell::number(seconds(ms)), Cell::number(share)]);
        }
        table
    }

    fn programs(&self) -> Table {
        let mut table = Table::new(["program", "completed", "skipped", "failed", "no result"]);
        for ends in &self.site.programs {
            let counts = [ends.completed, ends.skipped, ends.failed, ends.no_result];
            let counts = counts.map(|count| Cell::number(number(count)));
            table.row([Cell::text(&ends.name)].into_iter().chain(counts));
        }
        table
    }

    fn field_work(&self) -> Table {
        let mut table = Table::new(["job", "per cycle", "seconds each"]);
        for trip in &self.site.field_work {
            let time = trip.trip_ms.map_or("unknown".to_owned(), |ms| seconds(ms.into()));
            let count = Cell::number(number(trip.per_cycle));
            table.row([Cell::text(&trip.job), count, Cell::number(time)]);
        }
        table
    }
}

fn mine(life: &MineYield) -> Table {
    let [shortest, longest] = life.life_range_ms.map(hours_and_minutes);
    let mut time =
        life.exhausted_after_ms.map_or(format!("more than {longest}"), hours_and_minutes);
    if life.seeds > 1 {
        time += &format!(" (the mean of {} seeds: from {shortest} to {longest})", life.seeds);
    }
    let afterwards = life
        .exhausted
        .iter()
        .map(|rates| ("then per minute", show::flow(&rates.out_per_minute, &rates.in_per_minute)));
    let rows = [
        ("lasts", time),
        ("digs", format!("{} of the {} units in its ground", number(life.dug), life.ground)),
        ("makes", amounts(&life.produced, "nothing")),
        ("consumes", amounts(&life.consumed, "nothing")),
    ];
    facts(rows.into_iter().chain(afterwards))
}

impl Report for Answer {
    fn text(&self, text: &mut Text) {
        text.toned(Tone::Strong, &self.site.name).line("").table(&self.summary());
        for (heading, table) in self.sections() {
            text.heading(heading).table(&table);
        }
        show::closing(text, &self.assumptions, &self.site.warnings);
    }
}
