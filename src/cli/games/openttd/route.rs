//! `sametick openttd route`.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use maud::html;
use sametick_openttd::Cargo;
use sametick_openttd::analysis::{Game, RouteLedger, ShareComparison, ShareOutcome};
use sametick_openttd::files::read_route;
use serde::Serialize;

use super::game::{GameFlags, MAX_FILE_MIB, inflation_in_words, located};
use super::{pounds, route_notes};
use crate::cli::kit::{
    Cell, LineChart, Output, Report, Table, Text, Tone, WorkFlag, check_paths, input_name,
    read_text, warning_notes, write_page,
};

const AFTER_HELP: &str = r#"A route file is TOML:

  cargo = "Coal"

  [stations]
  Mine = [20, 20]
  Hub = [32, 20]
  Plant = [90, 40]

  [[legs]]
  vehicle = "truck"  # or bus, train, ship, aircraft
  from = "Mine"
  to = "Hub"
  load = 20          # the units that appear at `from`
  days = 6

  [[legs]]           # takes on what waits at the hub
  vehicle = "train"
  from = "Hub"
  to = "Plant"
  days = 20

A leg may also have name, capacity, wagons, load_amount, from_tile, to_tile, overhang and subsidised.

Example:
  sametick openttd route route.toml --config openttd.cfg"#;

/// A feeder chain's ledger: each leg's credit, each vehicle's profit, and what the company gets
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The route, or - for standard input
    file: PathBuf,
    /// The feeder share for the ledger [default: the file's, the config's, or 75]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100))]
    feeder_share: Option<u8>,
    /// The feeder shares to list beside it
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "0,25,50,75,100")]
    #[arg(value_parser = value_parser!(u8).range(..=100))]
    shares: Vec<u8>,
    /// Write the ledger, and a plot of profits against the feeder share
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the ledger's rows
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Serialize)]
struct RouteReport {
    #[serde(flatten)]
    ledger: RouteLedger,
    /// The findings in words, in the same order.
    notes: Vec<String>,
    cargo: &'static Cargo,
    game: Game,
    shares: Vec<ShareOutcome>,
    safe_shares: Vec<[u8; 2]>,
    most_even_share: Option<u8>,
    warnings: Vec<String>,
    #[serde(skip)]
    comparison: ShareComparison,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths(self.game.config.iter().chain([&self.file]), &[&self.html, &self.csv])?;
        let (base, mut warnings) = self.game.base()?;
        let mut overrides = self.game.overrides();
        overrides.feeder_share = self.feeder_share;
        let (name, text) = (input_name(&self.file), read_text(&self.file, MAX_FILE_MIB)?);
        let route = read_route(&text, base, &overrides).map_err(|it| located(&name, &text, it))?;
        let (game, budget) = (route.game(), &mut self.work.budget());
        let ledger = route.ledger(budget).context(name.clone())?;
        let comparison = route.compare_shares(budget).context(name)?;

        warnings.extend(self.game.unused(&game));
        warnings.extend(route_notes::wrapping(&ledger));
        let most_even_share = comparison.most_even().map(|outcome| outcome.feeder_share);
        let mut listed = BTreeSet::from_iter(self.shares);
        listed.extend(most_even_share.into_iter().chain([game.settings.feeder_share]));
        let shares = comparison.outcomes().iter().filter(|it| listed.contains(&it.feeder_share));
        let report = RouteReport {
            notes: route_notes::findings(&ledger),
            ledger,
            cargo: route.cargo(),
            game,
            shares: shares.cloned().collect(),
            safe_shares: comparison.safe_ranges(),
            most_even_share,
            warnings,
            comparison,
        };
        if let Some(path) = &self.csv {
            crate::cli::kit::write_file(path, report.ledger_table().to_csv().as_bytes())?;
        }
        if let Some(path) = &self.html {
            report.write_page(path)?;
        }
        output.print(&report)
    }
}

/// `12`, or `12 to 30`: a spreadsheet would take `12-30` for a date.
pub(super) fn span<T: Display + PartialEq>([least, most]: [T; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

impl RouteReport {
    fn conditions(&self) -> String {
        let Game { climate, settings, .. } = self.game;
        format!(
            "{}, {climate} climate, {}, feeder share {}%, gradual loading {}",
            self.cargo.name,
            inflation_in_words(&self.game),
            settings.feeder_share,
            if settings.gradual_loading { "on" } else { "off" }
        )
    }

    fn ledger_table(&self) -> Table {
        let mut table = Table::new([
            "vehicle", "from", "to", "units", "trips", "distance", "age", "credit", "company",
            "profit",
        ]);
        for leg in &self.ledger.legs {
            let when =
                |applies, money| if applies { Cell::number(money) } else { Cell::number("") };
            table.row([
                Cell::text(&leg.vehicle),
                Cell::text(&leg.from),
                Cell::text(&leg.to),
                Cell::number(leg.units),
                Cell::number(leg.trips),
                Cell::number(span(leg.distance)),
                Cell::number(span(leg.age)),
                when(!leg.delivers, leg.credit),
                when(leg.delivers, leg.cash),
                Cell::number(leg.profit),
            ]);
        }
        table
    }

    /// With no transfer, the feeder share changes nothing.
    fn has_transfers(&self) -> bool {
        self.ledger.legs.iter().any(|leg| !leg.delivers)
    }

    fn share_table(&self) -> Table {
        let vehicles = self.ledger.legs.iter().map(|leg| leg.vehicle.as_str());
        let mut table = Table::new(["share"].into_iter().chain(vehicles).chain(["company", ""]));
        for outcome in &self.shares {
            let remarks = [
                (outcome.feeder_share == self.game.settings.feeder_share, "current"),
                (Some(outcome.feeder_share) == self.most_even_share, "most even"),
                (outcome.unpaid.0 != 0, "breaks even"),
            ];
            let remarks: Vec<_> = remarks.iter().filter(|it| it.0).map(|it| it.1).collect();
            let money = outcome.profits.iter().chain([&outcome.company]).map(Cell::number);
            let share = Cell::number(format!("{}%", outcome.feeder_share));
            table.row([share].into_iter().chain(money).chain([Cell::text(remarks.join(", "))]));
        }
        table
    }

    fn write_page(&self, path: &Path) -> Result<()> {
        let mut chart = LineChart::new("feeder share in %", "£");
        let line = |pick: &dyn Fn(&ShareOutcome) -> i64| -> Vec<_> {
            let outcomes = self.comparison.outcomes().iter();
            outcomes.map(|it| (f64::from(it.feeder_share), pick(it) as f64)).collect()
        };
        chart.series("the company", line(&|outcome| outcome.company.0));
        for (index, leg) in self.ledger.legs.iter().enumerate() {
            chart.series(&leg.vehicle, line(&|outcome| outcome.profits[index].0));
        }
        chart.mark(self.game.settings.feeder_share.into(), "current");
        let body = html! {
            p.faint { (self.conditions()) }
            (warning_notes(&self.warnings))
            (self.ledger_table())
            @for note in &self.notes { p.note { (note) } }
            @if self.has_transfers() {
                h2 { "Profits at each feeder share" }
                (chart)
                (self.share_table())
                p { (route_notes::advice(&self.safe_shares)) }
            }
        };
        write_page(path, &format!("The company gets {}", pounds(self.ledger.company)), body)
    }
}

impl Report for RouteReport {
    fn text(&self, text: &mut Text) {
        text.line(self.conditions());
        text.warnings(&self.warnings);
        text.gap().table(&self.ledger_table()).gap();
        text.push("The company gets ").toned(Tone::Strong, pounds(self.ledger.company)).line(".");
        for note in &self.notes {
            text.gap().line(note);
        }
        if self.has_transfers() {
            text.heading("Profits at other feeder shares").table(&self.share_table());
            text.gap().line(route_notes::advice(&self.safe_shares));
        }
    }
}
