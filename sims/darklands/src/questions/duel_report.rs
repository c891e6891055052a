//! The result of `duel`, as text and as a page.

use maud::{Markup, html};
use sametick_kit::Answer;
use sametick_kit::render::{
    BarChart, Cell, Page, Table, Text, Tone, counted, percent, warning_notes,
};
use schemars::JsonSchema;
use serde::Serialize;

use super::fight_report;
use crate::analysis::{Blow, DuelOdds, Exchange, Odds, Share, WoundOdds};
use crate::{Draw, Grade, Hit, Location, Status};

/// What a [`DuelQuestion`](super::DuelQuestion) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DuelAnswer {
    /// The odds, as given and with each comparison.
    #[serde(flatten)]
    pub odds: DuelOdds,
    /// The exchange, if a seed was given.
    pub exchange: Option<Exchange>,
    /// The weakest grade behind the swings and the exchange. A fight has a grade of its own.
    pub weakest_grade: Grade,
    /// What a real fight has that a duel leaves out.
    pub leaves_out: &'static [&'static str],
}

fn decimal(number: Option<f64>) -> String {
    number.map_or("-".to_owned(), |number| format!("{number:.2}"))
}

fn share(share: Share) -> String {
    percent(share.probability)
}

type Cost = fn(&WoundOdds) -> i8;
const COSTS: [(&str, Cost); 2] =
    [("endurance", |wound| wound.endurance), ("strength", |wound| wound.strength)];

const EVIDENCE: &str = "The rules of a blow are grade E, checked against a sample of published \
    emulator results.\nThe order and timing of a swing are grade R, not checked against the game.\n\
    Who falls first is grade S: each swings once a round, and a toss says who does so first.";

impl DuelAnswer {
    fn title(&self) -> String {
        self.odds.fighters.join(" against ")
    }

    fn swings(&self) -> Table {
        type Figure = fn(&Odds) -> String;
        let rows: [(&str, Figure); 13] = [
            ("strikes on a roll up to", |odds| odds.rate.to_string()),
            ("hits on a roll up to", |odds| odds.chance.to_string()),
            ("no blow", |odds| share(odds.no_blow)),
            ("miss", |odds| share(odds.miss)),
            ("glancing hit", |odds| share(odds.glancing)),
            ("clean hit", |odds| share(odds.clean)),
            ("any hit", |odds| share(odds.hit)),
            ("any hit, exactly", |odds| format!("{}/32768", odds.hit.outputs)),
            ("endurance dealt a swing", |odds| decimal(Some(odds.endurance_per_swing))),
            ("strength dealt a swing", |odds| decimal(Some(odds.strength_per_swing))),
            ("blows a minute", |odds| decimal(odds.blows_per_minute)),
            ("swings to fell the other", |odds| decimal(odds.swings_to_fell)),
            ("who is then dead", |odds| odds.kill_probability.map_or("-".to_owned(), percent)),
        ];
        let [first, second] = &self.odds.fighters;
        let mut table = Table::new(["a swing by", first, second]);
        for (label, figure) in rows {
            let figures = self.odds.duel.odds.iter().map(|odds| Cell::number(figure(odds)));
            table.row([Cell::text(label)].into_iter().chain(figures));
        }
        table
    }

    fn wounds(&self) -> Table {
        let mut headings = vec!["points".to_owned()];
        let mut columns = Vec::new();
        for (name, odds) in self.odds.fighters.iter().zip(&self.odds.duel.odds) {
            for (label, cost) in COSTS {
                headings.push(format!("{name}: {label}"));
                columns.push(odds.distribution(cost));
            }
        }
        let mut table = Table::new(headings);
        for points in (0..=i8::MAX).filter(|at| columns.iter().any(|it| it.contains_key(at))) {
            let odds =
                columns.iter().map(|it| it.get(&points).map_or(String::new(), |&p| percent(p)));
            table.row([Cell::number(points)].into_iter().chain(odds.map(Cell::number)));
        }
        table
    }

    /// One table for each fighter who has alternatives.
    fn comparisons(&self) -> impl Iterator<Item = Table> {
        (0..2).filter_map(|side| {
            let DuelOdds { fighters, duel, comparisons, .. } = &self.odds;
            let mut own = comparisons.iter().filter(|it| it.changes == Some(side)).peekable();
            own.peek()?;
            let mut table = Table::new([
                &fighters[side],
                "falls first",
                "hits",
                "endurance a swing",
                "is hit",
                "swings to fell",
                "swings withstood",
            ]);
            for matchup in [duel].into_iter().chain(own) {
                let dealt = &matchup.odds[side];
                let taken = &matchup.odds[1 - side];
                let figures = [
                    matchup
                        .fight
                        .map_or("-".to_owned(), |it| percent(it.falls_first[side].probability)),
                    share(dealt.hit),
                    decimal(Some(dealt.endurance_per_swing)),
                    share(taken.hit),
                    decimal(dealt.swings_to_fell),
                    decimal(taken.swings_to_fell),
                ];
                table.row([Cell::text(&matchup.name)].into_iter().chain(figures.map(Cell::number)));
            }
            Some(table)
        })
    }

    fn story(&self, blow: &Blow) -> String {
        let [attacker, defender] =
            [blow.attacker, 1 - blow.attacker].map(|side| &self.odds.fighters[side]);
        let place = if blow.location == Location::Vitals { "vitals" } else { "limbs" };
        let wound = |how| {
            format!(
                "a {how} hit to the {place} takes {} endurance and {} strength; {defender} has {} and {}",
                blow.endurance, blow.strength, blow.endurance_left, blow.strength_left
            )
        };
        let result = match blow.hit {
            Hit::NoBlow => "no blow".to_owned(),
            Hit::Miss => "a miss".to_owned(),
            Hit::Clean => wound("clean"),
            Hit::Glancing => wound("glancing"),
        };
        format!("{}. {attacker} rolls {}: {result}", blow.round, blow.roll)
    }

    fn ending(&self, exchange: &Exchange) -> String {
        let last = exchange.blows.last();
        let rounds = counted(last.map_or(0, |blow| blow.round.into()), "round");
        let Some(winner) = exchange.winner else { return format!("Both stand after {rounds}.") };
        let dead = last.is_some_and(|blow| blow.status == Status::Dead);
        let fate = if dead { "dead" } else { "unconscious" };
        format!("{} is {fate} after {rounds}.", self.odds.fighters[1 - winner])
    }

    fn body(&self) -> Markup {
        html! {
            p { (self.odds.about) }
            (warning_notes(&self.odds.warnings))
            @if let Some(table) = fight_report::table(&self.odds) { (table) }
            p { (fight_report::summary(&self.odds)) }
            (self.swings())
            @if !self.odds.comparisons.is_empty() { h2 { "Comparisons" } }
            @for table in self.comparisons() { (table) }
            @for (name, odds) in self.odds.fighters.iter().zip(&self.odds.duel.odds) {
                @if !odds.wounds.is_empty() {
                    h2 { "What a hit by " (name) " takes" }
                    @for (label, cost) in COSTS {
                        @let bars = odds.distribution(cost).into_iter();
                        (BarChart::new(label, "% of hits", bars.map(|(at, p)| (at, 100.0 * p))))
                    }
                }
            }
            @if let Some(exchange) = &self.exchange {
                h2 { (exchange_title(exchange)) }
                @for blow in &exchange.blows {
                    details { summary { (self.story(blow)) } pre { (draws(blow)) } }
                }
                p { (self.ending(exchange)) }
            }
            h2 { "Evidence" }
            p { (EVIDENCE) " A real fight also has:" }
            ul { @for omission in self.leaves_out { li { (omission) } } }
        }
    }
}

fn exchange_title(exchange: &Exchange) -> String {
    format!("An exchange from seed {} (taking turns is sametick's convention)", exchange.seed)
}

fn draws(blow: &Blow) -> String {
    let line =
        |draw: &Draw| format!("    {:>2} of {:<3} {}\n", draw.value, draw.bound, draw.decides);
    blow.draws.iter().map(line).collect()
}

impl Answer for DuelAnswer {
    fn text(&self, text: &mut Text) {
        text.heading(self.title());
        if !self.odds.about.is_empty() {
            text.line(&self.odds.about);
        }
        if let Some(table) = fight_report::table(&self.odds) {
            text.gap().table(&table);
        }
        text.gap().line(fight_report::summary(&self.odds));
        text.gap().table(&self.swings());
        text.heading("What a hit takes, by who lands it").table(&self.wounds());
        if !self.odds.comparisons.is_empty() {
            text.heading("Comparisons");
        }
        for table in self.comparisons() {
            text.table(&table).gap();
        }
        if let Some(exchange) = &self.exchange {
            text.heading(exchange_title(exchange));
            for blow in &exchange.blows {
                text.line(self.story(blow)).toned(Tone::Faint, draws(blow));
            }
            text.line(self.ending(exchange));
        }
        text.gap().line(EVIDENCE).line("A real fight also has:");
        for omission in self.leaves_out {
            text.line(format_args!("  - {omission}"));
        }
        text.warnings(&self.odds.warnings);
    }

    fn page(&self) -> Option<Page> {
        Some(Page::new(self.title(), self.body()))
    }
}
