//! A comparison as text, a page and a spreadsheet.

use std::collections::BTreeSet;

use maud::html;
use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, grouped, warning_notes};

use super::{Compared, Comparison};
use crate::analysis::{Blame, MakingKind, PowerBalance};
use crate::questions::throughput::{picture, picture_style, title};

/// A terminal shows the best few of each product. The page and the spreadsheet have all.
const MOST_PRINTED_RIVALS: usize = 10;

impl Compared {
    /// Units are counted by the minute.
    fn period(&self) -> (f64, &'static str) {
        match self.verdict.makes.first().map(|main| main.kind) {
            Some(MakingKind::Unit) => (60.0, "/min"),
            _ => (1.0, "/s"),
        }
    }

    fn rate(&self, per_second: f64, decimals: usize) -> Cell {
        let (seconds, unit) = self.period();
        Cell::number(format!("{:.decimals$} {unit}", per_second * seconds))
    }

    fn output(&self) -> Cell {
        self.rate(self.verdict.per_second, 2)
    }

    fn per_tile(&self) -> Cell {
        self.rate(self.verdict.per_second / f64::from(self.bill.tiles()), 3)
    }

    fn at_work(&self) -> Cell {
        Cell::number(self.verdict.at_work.map_or(String::new(), |it| format!("{:.0}%", 100.0 * it)))
    }

    fn size(&self) -> Cell {
        Cell::number(format!("{} × {}", self.bill.width, self.bill.height))
    }

    fn cost(&self) -> Cell {
        Cell::number(grouped(self.bill.total_cost()))
    }

    fn watts(&self, of: fn(&PowerBalance) -> f64) -> Cell {
        Cell::number(self.power.as_ref().map_or(String::new(), |power| format!("{:.0}", of(power))))
    }

    fn shortfall(&self) -> Cell {
        Cell::text(match self.verdict.blame {
            Blame::Design => "in the design",
            Blame::Feeding => "may be our feeding",
            _ => "",
        })
    }

    fn limit(&self) -> &str {
        self.verdict.limit.as_ref().map_or("", |limit| &limit.message)
    }

    fn inputs_in_words(&self) -> String {
        let inputs = self.inputs.iter().map(|(thing, rate)| format!("{rate:.2} {thing}"));
        inputs.collect::<Vec<_>>().join(", ")
    }
}

impl Comparison {
    fn is_side_by_side(&self) -> bool {
        self.schematics.iter().all(|compared| compared.run.is_some())
    }

    /// The files' names without their folders, and numbered if that leaves two alike.
    fn labels(&self) -> Vec<String> {
        let names = self.schematics.iter().filter_map(|it| it.file.rsplit(['/', '\\']).next());
        let are_distinct = names.clone().collect::<BTreeSet<_>>().len() == self.schematics.len();
        let label = |(name, number): (&str, usize)| {
            if are_distinct { name.to_owned() } else { format!("{number}. {name}") }
        };
        names.zip(1..).map(label).collect()
    }

    fn side_by_side(&self) -> Table {
        let mut table = Table::new([String::new()].into_iter().chain(self.labels()));
        let mut row = |label: &str, cell: &dyn Fn(&Compared) -> Cell| {
            table.row([Cell::text(label)].into_iter().chain(self.schematics.iter().map(cell)));
        };
        row("product", &|it| Cell::text(it.product()));
        row("output", &Compared::output);
        row("at work", &Compared::at_work);
        row("size", &Compared::size);
        row("output a tile", &Compared::per_tile);
        row("cost, in items", &Compared::cost);
        row("power made /s", &|it| it.watts(|power| power.made_per_second));
        row("power used /s", &|it| it.watts(|power| power.used_per_second));
        let things: BTreeSet<_> = self.schematics.iter().flat_map(|it| it.inputs.keys()).collect();
        for thing in things {
            row(&format!("takes {thing} /s"), &|it| {
                Cell::number(format!("{:.2}", it.inputs.get(thing).unwrap_or(&0.0)))
            });
        }
        row("shortfall", &Compared::shortfall);
        table
    }

    fn ranking(&self, most_rivals: usize) -> Table {
        let headings =
            ["product", "rank", "output", "a tile", "at work", "size", "cost", "shortfall", "file"];
        let mut table = Table::new(headings);
        for it in self.schematics.iter().filter(|it| it.rank <= most_rivals) {
            let (product, rank, file) =
                (Cell::text(it.product()), Cell::number(it.rank), Cell::text(&it.file));
            table.row([
                product,
                rank,
                it.output(),
                it.per_tile(),
                it.at_work(),
                it.size(),
                it.cost(),
                it.shortfall(),
                file,
            ]);
        }
        table
    }

    fn survey_table(&self) -> Table {
        let mut table = Table::new(["sort", "schematics", "at least 90% at work", "share"]);
        for sort in &self.survey {
            let share = format!("{:.0}%", 100.0 * sort.at_work as f64 / sort.count as f64);
            table.row([
                Cell::text(sort.purpose),
                Cell::number(sort.count),
                Cell::number(sort.at_work),
                Cell::number(share),
            ]);
        }
        table
    }

    fn warnings(&self) -> Vec<String> {
        let incomplete = self.schematics.iter().filter(|it| it.left_out > 0);
        let mut warnings = self.failed.clone();
        warnings.extend(match (incomplete.clone().next(), incomplete.count()) {
            (Some(first), 1) => Some(format!("{} has blocks that are not simulated", first.file)),
            (Some(first), count) => Some(format!(
                "{} and {} more have blocks that are not simulated",
                first.file,
                count - 1
            )),
            (None, _) => None,
        });
        warnings
    }
}

impl Answer for Comparison {
    fn text(&self, text: &mut Text) {
        if self.is_side_by_side() {
            text.table(&self.side_by_side()).gap();
            for (compared, label) in self.schematics.iter().zip(self.labels()) {
                if let Some(limit) = &compared.verdict.limit {
                    text.line(format_args!("{label}: {}.", limit.message));
                }
            }
        } else {
            text.table(&self.ranking(MOST_PRINTED_RIVALS));
            let hidden = self.schematics.iter().filter(|it| it.rank > MOST_PRINTED_RIVALS).count();
            if hidden > 0 {
                text.line(format_args!("and {hidden} of lower rank, which --csv and --html list"));
            }
            text.heading("Last machines at work").table(&self.survey_table());
        }
        let warnings = self.warnings();
        if !warnings.is_empty() {
            text.gap().warnings(warnings);
        }
    }

    fn page(&self) -> Option<Page> {
        let runs = self.schematics.iter().filter_map(|it| Some((it, it.run.as_deref()?)));
        let body = html! {
            (picture_style())
            @if self.is_side_by_side() {
                (self.side_by_side())
            } @else {
                (self.ranking(usize::MAX))
                h2 { "Last machines at work" }
                (self.survey_table())
            }
            (warning_notes(self.warnings()))
            @for (compared, run) in runs {
                h2 { (title(run)) " " span.faint { (compared.file) } }
                @for line in run.verdict.to_string().lines() { div { (line) } }
                (picture(run))
            }
        };
        Some(Page::new(format_args!("{} schematics compared", self.schematics.len()), body))
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut table = Table::new([
            "product",
            "rank",
            "file",
            "name",
            "sort",
            "per_second",
            "nominal_per_second",
            "at_work",
            "width",
            "height",
            "per_tile",
            "cost",
            "power_made",
            "power_used",
            "inputs",
            "left_out",
            "shortfall",
            "limit",
        ]);
        let decimal = |number: Option<f64>| {
            Cell::number(number.map_or(String::new(), |it| format!("{it:.4}")))
        };
        for it in &self.schematics {
            let (verdict, bill) = (&it.verdict, &it.bill);
            table.row([
                Cell::text(it.product()),
                Cell::number(it.rank),
                Cell::text(&it.file),
                Cell::text(&it.name),
                Cell::text(verdict.purpose),
                decimal(Some(verdict.per_second)),
                decimal(verdict.makes.first().map(|main| main.nominal_per_second)),
                decimal(verdict.at_work),
                Cell::number(bill.width),
                Cell::number(bill.height),
                decimal(Some(verdict.per_second / f64::from(bill.tiles()))),
                Cell::number(bill.total_cost()),
                it.watts(|power| power.made_per_second),
                it.watts(|power| power.used_per_second),
                Cell::text(it.inputs_in_words()),
                Cell::number(it.left_out),
                it.shortfall(),
                Cell::text(it.limit()),
            ]);
        }
        Some(table)
    }
}
