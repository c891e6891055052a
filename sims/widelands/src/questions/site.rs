//! `sametick widelands site`.

use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};
use maud::html;
use sametick_core::{Context, UnknownName};
use sametick_kit::render::{Cell, Page, Table, Text, Tone, per_mille, warning_notes};
use sametick_kit::{Answer, Input, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::show::{self, amounts, facts, hours_and_minutes, number, seconds};
use super::sources::{Sources, beside};
use super::{Setting, timeline as charts};
use crate::SiteType;
use crate::analysis::{Amounts, MineYield, ProgramEnds, SiteReport, Timeline, study, timeline};
use crate::files::{Building, Catalog, School};

/// One production site's true cycle, rates and productivity, and where its time goes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SiteQuestion {
    /// A site's name, a building's `init.lua` or its folder, or an add-on that changes one site.
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "value": "PATH|NAME"}))]
    pub site: Input,
    /// Which site to take, if the path has several.
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub name: Option<String>,
    /// The add-ons.
    #[serde(flatten)]
    pub sources: Sources,
    /// Where it stands.
    #[serde(flatten)]
    pub setting: Setting,
}

/// What a [`SiteQuestion`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteAnswer {
    /// The figures.
    #[serde(flatten)]
    pub site: SiteReport,
    /// What was assumed, in words.
    pub assumptions: Vec<String>,
    #[serde(skip)]
    drawing: Option<(Arc<SiteType>, Timeline)>,
}

/// Says why a name that the game knows is no production site to measure.
fn find<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Building> {
    if let Some(cause) = catalog.why_unusable(name) {
        bail!("`{name}` loads, but cannot be run: {cause}");
    }
    let is_school = catalog.find_school(name).is_ok();
    ensure!(!is_school, "`{name}` is a training site; see `sametick widelands soldier`");
    Ok(catalog.find(name)?)
}

impl SiteQuestion {
    /// The sites that the question may mean.
    fn candidates(&self) -> Result<Catalog> {
        match &self.site {
            Input::Word(word) if !word.contains(['/', '\\', '.']) => {
                ensure!(
                    self.name.is_none(),
                    "--name picks among a path's sites, and {word} is no path"
                );
                Ok(self.sources.load(None)?.game)
            }
            path => Ok(self.sources.load([path])?.own_sites()?),
        }
    }

    fn pick<'a>(&self, catalog: &'a Catalog) -> Result<&'a Building> {
        match (&self.site, &self.name, &catalog.buildings().collect::<Vec<_>>()[..]) {
            (Input::Word(word), ..) if catalog.find_school(word).is_ok() => find(catalog, word),
            (Input::Word(word), ..) if catalog.why_unusable(word).is_some() => find(catalog, word),
            (Input::Word(word), ..) => {
                let sites = catalog.buildings().map(Building::name);
                let all = sites.chain(catalog.schools().map(School::name));
                let unknown = |_| UnknownName::new("site", word, all);
                catalog.find(word).map_err(unknown).context("no such file or site")
            }
            (_, Some(name), _) => find(catalog, name),
            (_, None, [only]) => Ok(only),
            (path, None, []) => {
                bail!("{} has only training sites; see `sametick widelands soldier`", path.name())
            }
            (path, None, several @ [first, ..]) => bail!(
                "{} has {} sites, such as `{}`; pick one with --name, or see them all with \
                 `sametick widelands table`",
                path.name(),
                several.len(),
                first.name()
            ),
        }
    }
}

impl Question for SiteQuestion {
    const INFO: QuestionInfo = QuestionInfo::new(
        "site",
        "One production site's true cycle, rates and productivity, and where its time goes",
    )
    .help(
        "Example:
  sametick widelands site barbarians_bakery
  sametick widelands site barbarians_bakery --addon my_addon.wad
  sametick widelands site my.wad/smelter --needs iron --supply coal=0.5 --html smelter.html",
    )
    .outputs(&[Output::html("Draw one cycle's timeline on a web page")]);

    type Answer = SiteAnswer;

    fn example() -> Self {
        Self { site: "barbarians_bakery".into(), ..Self::default() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<SiteAnswer> {
        let catalog = self.candidates()?;
        beside(catalog.warnings(), || {
            let building = self.pick(&catalog)?;
            let assumed = self.setting.assumptions();
            let mut site = study(building, &assumed, context.budget())?;
            site.warnings = site.caveats(building, &format!("; {}", show::field_hint(&assumed)));
            site.warnings.extend_from_slice(catalog.warnings());
            let mut assumptions = show::economy(&assumed);
            let mines = building.kind.mine_radius().is_some();
            assumptions.extend(show::terrain(&assumed, mines, !site.field_work.is_empty()));
            if !site.exact && site.cycle_ms.is_some() {
                assumptions
                    .push("it never repeats exactly, so the figures are two-day means".to_owned());
            }
            let mut drawing = None;
            if context.wants("html") {
                drawing =
                    Some((building.kind.clone(), timeline(building, &assumed, context.budget())?));
            }
            Ok(SiteAnswer { site, assumptions, drawing })
        })
    }
}

impl SiteAnswer {
    fn summary(&self) -> Table {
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
    fn sections(&self) -> Vec<(&'static str, Table)> {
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

impl Answer for SiteAnswer {
    fn text(&self, text: &mut Text) {
        text.toned(Tone::Strong, &self.site.name).line("").table(&self.summary());
        for (heading, table) in self.sections() {
            text.heading(heading).table(&table);
        }
        show::closing(text, &self.assumptions, &self.site.warnings);
    }

    fn page(&self) -> Option<Page> {
        let (kind, timeline) = self.drawing.as_ref()?;
        let body = html! {
            (warning_notes(&self.site.warnings))
            (self.summary())
            h2 { @if timeline.whole { "One settled cycle" } @else { "The start of a cycle" } }
            (charts::lanes(kind, &timeline.spans))
            @for (heading, table) in self.sections() { h2 { (heading) } (table) }
            @if let Some(life) = &self.site.mine { (charts::digging(life)) }
            h2 { "Productivity in the first hour" }
            (charts::productivity(timeline))
            (show::assumed(&self.assumptions))
        };
        Some(Page::new(&self.site.name, body))
    }
}
