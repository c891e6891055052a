//! The answer of `sametick openttd route`, as text, a page and rows.

use maud::html;
use sametick_kit::Answer;
use sametick_kit::render::{Cell, LineChart, Page, Table, Text, Tone, warning_notes};
use schemars::JsonSchema;
use serde::Serialize;

use super::{ComparedRoute, notes};
use crate::analysis::{Game, Route, RouteLedger, RouteYear, ShareComparison, ShareOutcome};
use crate::questions::words::{self, Clock, money_cell, pounds, span};
use crate::{Age, Cargo, Money};

/// What [`FeederRoute`](super::FeederRoute) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteAnswer {
    /// The books, once all the cargo is delivered.
    #[serde(flatten)]
    pub ledger: RouteLedger,
    /// The findings in words, in the same order.
    pub notes: Vec<String>,
    /// The cargo.
    pub cargo: &'static Cargo,
    /// The settings.
    pub game: Game,
    /// The outcome at each listed feeder share, and at the current and the most even one.
    pub shares: Vec<ShareOutcome>,
    /// The first and last of each run of shares with no loss and no unpaid delivery.
    pub safe_shares: Vec<[u8; 2]>,
    /// The safe share at which the least profitable vehicle does best.
    pub most_even_share: Option<u8>,
    /// The route, run over and over for a year.
    pub year: RouteYear,
    /// With other routes to compare, this one and then each of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compared: Vec<ComparedRoute>,
    /// What was ignored, and why the game may differ.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) comparison: ShareComparison,
    #[serde(skip)]
    pub(super) route: Route,
}

impl RouteAnswer {
    fn conditions(&self) -> String {
        let Game { climate, settings, .. } = self.game;
        format!(
            "{}, {climate} climate, {}, feeder share {}%, gradual loading {}",
            self.cargo.name,
            words::inflation(&self.game),
            settings.feeder_share,
            if settings.gradual_loading { "on" } else { "off" }
        )
    }

    fn ledger_table(&self, money: fn(Money) -> Cell, ages: impl Fn([Age; 2]) -> String) -> Table {
        let mut table = Table::new([
            "vehicle", "from", "to", "units", "trips", "distance", "age", "credit", "company",
            "profit",
        ]);
        for leg in &self.ledger.legs {
            let when = |applies, sum| if applies { money(sum) } else { Cell::number("") };
            table.row([
                Cell::text(&leg.vehicle),
                Cell::text(&leg.from),
                Cell::text(&leg.to),
                Cell::number(leg.units),
                Cell::number(leg.trips),
                Cell::number(span(leg.distance)),
                Cell::number(ages(leg.age)),
                when(!leg.delivers, leg.credit),
                when(leg.delivers, leg.cash),
                money(leg.profit),
            ]);
        }
        table
    }

    fn ledger_for_people(&self) -> Table {
        let clock = Clock::of(&self.game);
        self.ledger_table(money_cell, |ages| clock.ages(ages.map(|age| age.0.into())))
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
            let money = outcome.profits.iter().copied().chain([outcome.company]).map(money_cell);
            let share = Cell::number(format!("{}%", outcome.feeder_share));
            table.row([share].into_iter().chain(money).chain([Cell::text(remarks.join(", "))]));
        }
        table
    }

    fn share_chart(&self) -> LineChart {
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
        chart
    }
}

impl Answer for RouteAnswer {
    fn text(&self, text: &mut Text) {
        text.line(self.conditions());
        text.warnings(&self.warnings);
        text.gap().table(&self.ledger_for_people()).gap();
        text.push("The company gets ").toned(Tone::Strong, pounds(self.ledger.company)).line(".");
        for note in &self.notes {
            text.gap().line(note);
        }
        self.year_text(text);
        if self.has_transfers() {
            text.heading("Profits at other feeder shares").table(&self.share_table());
            text.gap().line(notes::advice(&self.safe_shares));
        }
    }

    fn page(&self) -> Option<Page> {
        let body = html! {
            p.faint { (self.conditions()) }
            (warning_notes(&self.warnings))
            (self.ledger_for_people())
            @for note in &self.notes { p.note { (note) } }
            (self.year_markup())
            @if self.has_transfers() {
                h2 { "Profits at each feeder share" }
                (self.share_chart())
                (self.share_table())
                p { (notes::advice(&self.safe_shares)) }
            }
        };
        Some(Page::new(format!("The company gets {}", pounds(self.ledger.company)), body))
    }

    /// Money is in plain pounds, and ages are in periods.
    fn spreadsheet(&self) -> Option<Table> {
        Some(self.ledger_table(Cell::number, span))
    }
}
