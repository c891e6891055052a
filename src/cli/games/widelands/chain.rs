//! `sametick widelands chain`.

use std::path::PathBuf;

use anyhow::Result;
use sametick_widelands::analysis::{Chain, Goal, chain};
use sametick_widelands::files::Catalog;
use serde::Serialize;

use super::flags::{DataFlag, TerrainFlags};
use super::show::{self, amounts};
use crate::cli::kit::{Cell, Output, Report, Table, Text, Tone, WorkFlag};

const AFTER_HELP: &str = "\
Example:
  sametick widelands chain barbarians_bread --tribe barbarians --per-minute 6 --field recorded
  sametick widelands chain iron --tribe empire --per-minute 2 --maker coal=empire_coalmine";

const METHOD: [&str; 5] = [
    "every building works at its true cycle with full queues; transport is never the limit",
    "where several sites make a ware, the mix with the fewest buildings is taken (see --maker)",
    "of a choice such as `fish,meat`, a site eats the ware whose queue is first (see --without)",
    "a site that makes several wares divides its time between them",
    "sites that make no ware, such as foresters and breeders, are not counted",
];

/// How many of each building feed a rate of one ware
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The ware or worker to make
    ware: String,
    /// The tribe whose buildings are used
    #[arg(long, value_name = "TRIBE")]
    tribe: String,
    /// How many of it are wanted per minute
    #[arg(long, value_name = "N")]
    per_minute: f64,
    /// The one site that is to make a ware. May be repeated
    #[arg(long, value_name = "WARE=SITE", value_parser = parse_maker)]
    maker: Vec<(String, String)>,
    /// Sites that are not to be built, and wares that are not to be used
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    without: Vec<String>,
    /// A data folder or add-on whose sites add to, or replace, the game's own
    #[arg(long = "data", value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    terrain: TerrainFlags,
}

fn parse_maker(text: &str) -> Result<(String, String), String> {
    let (ware, site) = text.split_once('=').ok_or("expected a ware, `=` and a site")?;
    Ok((ware.to_lowercase(), site.to_owned()))
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let mut catalog = Catalog::shipped().clone();
        if let Some(folder) = &self.folder {
            catalog.overlay(self.data.load(folder)?);
        }
        let tribe = catalog.of_tribe(&self.tribe)?;
        let mut goal = Goal::new(&self.ware, self.per_minute);
        (goal.without, goal.makers) = (self.without, self.maker.into_iter().collect());
        let assumed = self.terrain.assumptions();
        let chain = chain(&tribe, &goal, &assumed, &mut self.work.budget())?;

        let used = || chain.buildings.iter().filter_map(|stage| tribe.find(&stage.site).ok());
        let mines = used().any(|building| building.kind.mine_radius().is_some());
        let unknown: Vec<&str> =
            chain.buildings.iter().filter(|s| s.needs_field_time).map(|s| &*s.site).collect();
        let goes_out = !unknown.is_empty() || used().any(|building| !building.jobs.is_empty());
        let mut assumptions = METHOD.map(str::to_owned).to_vec();
        assumptions.extend(show::terrain(&assumed, mines, goes_out));
        let mut warnings = catalog.warnings().to_vec();
        if !unknown.is_empty() {
            let (sites, hint) = (unknown.join(", "), show::FIELD_HINT);
            warnings
                .push(format!("field work counts as 0 s, so more are needed of {sites}; {hint}"));
        }
        let tribe = used().next().map_or(self.tribe, |building| building.tribe.clone());
        output.print(&Answer { tribe, chain, assumptions, warnings })
    }
}

#[derive(Serialize)]
struct Answer {
    tribe: String,
    #[serde(flatten)]
    chain: Chain,
    assumptions: Vec<String>,
    warnings: Vec<String>,
}

impl Report for Answer {
    fn text(&self, text: &mut Text) {
        let Chain { ware, per_minute, buildings, brought_in, surplus, loops, other_makers, .. } =
            &self.chain;
        text.toned(Tone::Strong, format!("{per_minute} {ware} per minute, {}", self.tribe))
            .line("");
        let mut table = Table::new(["site", "needed", "build", "per minute"]);
        for stage in buildings {
            let at_least = if stage.needs_field_time { ">=" } else { "" };
            table.row([
                Cell::text(&stage.site),
                Cell::number(format!("{at_least}{:.2}", stage.count)),
                Cell::number(format!("{at_least}{}", stage.build)),
                Cell::text(show::flow(&stage.out_per_minute, &stage.in_per_minute)),
            ]);
        }
        text.table(&table).gap();
        for (label, rates) in [("from outside the chain", brought_in), ("left over", surplus)] {
            if !rates.is_empty() {
                text.line(format!("{label}, per minute: {}", amounts(rates, "")));
            }
        }
        if !loops.is_empty() {
            text.line(format!("in a loop, whose own use is counted: {}", loops.join(", ")));
        }
        for (ware, sites) in other_makers {
            text.line(format!("{ware} is also made by {}", sites.join(", ")));
        }
        show::closing(text, &self.assumptions, &self.warnings);
    }
}
