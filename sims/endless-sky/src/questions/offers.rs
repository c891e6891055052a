//! `sametick endless-sky offers`.

use anyhow::Result;
use sametick_core::Context;
use sametick_kit::render::{Cell, Table, Text, Tone, counted, percent};
use sametick_kit::{Answer, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Setting;
use super::wording::{self, credits, hindrances, in_short, whose};
use crate::Place;
use crate::analysis::{self, OfferEntry, OffersReport};

const AFTER_HELP: &str = "\
Example:
  sametick endless-sky offers Lantern --game-data sims/endless-sky/galaxy --pilot sims/endless-sky/galaxy/pilot.txt";

/// What can be offered on a planet, at what odds and for what pay, and what stops the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Offers {
    /// The planet.
    #[schemars(extend("x-flag" = {"argument": true, "required": true}))]
    pub planet: String,
    /// The data and the pilot.
    #[serde(flatten)]
    pub setting: Setting,
}

impl Question for Offers {
    const INFO: QuestionInfo = QuestionInfo::new(
        "offers",
        "What a planet can offer, with each job's pay per jump, and what stops the rest",
    )
    .help(AFTER_HELP);
    type Answer = OffersReport;

    fn example() -> Self {
        Self { planet: "Lantern".into(), setting: Setting::example() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<OffersReport> {
        Ok(analysis::offers(&self.setting.load()?, &self.planet, context.budget())?)
    }
}

impl Answer for OffersReport {
    fn text(&self, text: &mut Text) {
        let (open, stopped): (Vec<_>, Vec<_>) =
            self.offers.iter().partition(|it| it.prospect.chance > 0.0);
        let (jobs, others): (Vec<_>, Vec<_>) =
            open.iter().copied().partition(|it| it.place == Place::Job);
        let all = counted(self.missions.len() as u64, "mission");
        text.toned(Tone::Strong, &self.planet).line(format!(
            " in {} matches the source of {all}; {} can be offered to {}.",
            self.system,
            open.len(),
            whose(self.outcomes.is_some()),
        ));
        if !jobs.is_empty() {
            text.heading("Jobs, with their means over all destinations and loads")
                .table(&job_table(jobs));
        }
        if !others.is_empty() {
            text.heading("Other missions").table(&mission_table(&others));
        }
        if !stopped.is_empty() {
            text.heading("Stopped").table(&stopped_table(&stopped));
        }
        wording::add_warnings(text, &self.caveats);
    }
}

fn pay_per_jump(entry: &OfferEntry) -> Option<f64> {
    entry.expected?.pay_per_jump
}

fn pay_cell(pay: Option<f64>) -> Cell {
    Cell::number(pay.map_or("-".to_owned(), credits))
}

fn job_table(mut jobs: Vec<&OfferEntry>) -> Table {
    let rank = |job: &OfferEntry| pay_per_jump(job).unwrap_or(f64::MIN);
    jobs.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    let mut table =
        Table::new(["job", "chance", "tons", "passengers", "jumps", "payment", "per jump", ""]);
    for (job, expected) in jobs.into_iter().filter_map(|job| Some((job, job.expected?))) {
        table.row([
            Cell::text(&job.mission),
            Cell::number(wording::chance(&job.prospect)),
            Cell::number(format!("{:.1}", expected.tons)),
            Cell::number(format!("{:.1}", expected.passengers)),
            Cell::number(format!("{:.1}", expected.jumps)),
            pay_cell(Some(expected.payment).filter(|&pay| pay != 0.0)),
            pay_cell(expected.pay_per_jump),
            Cell::text(hindrances(&job.prospect).join("; ")),
        ]);
    }
    table
}

fn mission_table(missions: &[&OfferEntry]) -> Table {
    let mut table = Table::new(["mission", "place", "chance", ""]);
    for entry in missions {
        table.row([
            Cell::text(&entry.mission),
            Cell::text(entry.place),
            Cell::number(wording::chance(&entry.prospect)),
            Cell::text(hindrances(&entry.prospect).join("; ")),
        ]);
    }
    table
}

fn stopped_table(stopped: &[&OfferEntry]) -> Table {
    let mut table = Table::new(["mission", "at best", "per jump", "by", "because"]);
    for (entry, reason) in stopped.iter().filter_map(|it| Some((it, it.prospect.reason.as_ref()?)))
    {
        table.row([
            Cell::text(&entry.mission),
            Cell::number(percent(entry.best_chance)),
            pay_cell(pay_per_jump(entry).filter(|_| entry.place == Place::Job)),
            Cell::text(reason.test),
            Cell::text(in_short(reason)),
        ]);
    }
    table
}
