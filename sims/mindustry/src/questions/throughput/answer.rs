//! What `throughput` gets, and its text.

use anyhow::{Result, bail};
use sametick_kit::Answer;
use sametick_kit::render::{Page, Text, Tone};
use schemars::JsonSchema;
use serde::Serialize;

use super::{map, page, plant, summary, tables};
use crate::Config;
use crate::analysis::edit::spelt;
use crate::analysis::{Blame, Edit, Rig, Spread, Suggestion, Throughput};
use crate::files::Schematic;
use crate::questions::{DrainAt, GroundAt, HeatAt, OutletAt, SourceAt, StockAt, WallAt};

/// What [`Throughput`](super::Throughput) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ThroughputAnswer {
    /// The run in the schematic's own order.
    #[serde(flatten)]
    pub run: Throughput,
    /// The range over other orders, if that was asked for.
    pub orders: Option<Spread>,
    /// The changes that raise the output, best first, if those were asked for.
    pub suggestions: Option<Vec<Suggestion>>,
    /// The flags that give this feeding under `--only-given`.
    pub feeding: Vec<String>,
    /// The edited schematic as text to paste into the game, if there were edits.
    pub clipboard: Option<String>,
    /// The schematic, with its edits.
    #[serde(skip)]
    pub schematic: Schematic,
    /// The connected schematic that was run.
    #[serde(skip)]
    pub rig: Rig,
}

/// The schematic's name, on one line.
pub(in crate::questions) fn title(run: &Throughput) -> String {
    let name = run.name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() { "Unnamed schematic".to_owned() } else { name }
}

impl ThroughputAnswer {
    pub(super) fn new(
        schematic: Schematic,
        edits: usize,
        rig: Rig,
        run: Throughput,
        orders: Option<Spread>,
        suggestions: Option<Vec<Suggestion>>,
    ) -> Self {
        let clipboard = (edits > 0).then(|| schematic.to_base64());
        Self { feeding: feeding(&rig, &run), run, orders, suggestions, clipboard, schematic, rig }
    }

    /// The schematic's name, on one line.
    pub fn title(&self) -> String {
        title(&self.run)
    }

    /// The sentences with which the report opens: the verdict, and then power, size and cost.
    pub fn summary(&self) -> Vec<String> {
        let run = &self.run;
        let mut lines: Vec<String> = run.explosion.iter().map(ToString::to_string).collect();
        lines.extend(run.verdict.to_string().lines().map(str::to_owned));
        lines.extend(plant::lines(run));
        lines.extend(summary::lines(run));
        lines
    }
}

fn feeding(rig: &Rig, run: &Throughput) -> Vec<String> {
    let plan = rig.as_plan();
    let mut flags = Vec::new();
    for fitting in plan.fittings() {
        flags.push(format!("--{}", Edit::Place(fitting.at, fitting.block, fitting.rot)));
        let setting = match fitting.config {
            Config::Link(dx, dy) => Some(Edit::Link(fitting.at, fitting.at.offset(dx, dy))),
            Config::Item(item) => Some(Edit::Set(fitting.at, Some(item.into()))),
            _ => None,
        };
        flags.extend(setting.map(|edit| format!("--{edit}")));
    }
    flags.extend(
        plan.sources.iter().map(|&(at, thing)| format!("--source {}", SourceAt(at, thing))),
    );
    flags.extend(
        plan.stocks
            .iter()
            .map(|&(at, item, count)| format!("--stock {}", StockAt(at, item, count))),
    );
    flags.extend(
        plan.outlets.iter().map(|&(at, phase)| format!("--outlet {}", OutletAt(at, phase))),
    );
    flags.extend(run.drains.iter().map(|it| format!("--drain {}", DrainAt(it.at, it.item))));
    flags.extend(
        plan.grounds
            .iter()
            .map(|&(at, kind, tiles)| format!("--ground {}", GroundAt(at, kind, tiles))),
    );
    flags.extend(
        plan.walls.iter().map(|&(at, rock, lanes)| format!("--wall {}", WallAt(at, rock, lanes))),
    );
    flags.extend(plan.heat.iter().map(|&(at, heat)| format!("--heat {}", HeatAt::One(at, heat))));
    flags.extend(plan.start_up_heat.iter().map(|&at| format!("--heat {}=start", spelt(at))));
    flags
}

impl Answer for ThroughputAnswer {
    fn page(&self) -> Option<Page> {
        Some(Page::new(self.title(), page::body(self)))
    }

    fn files(&self, output: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let (name, bytes) = match output {
            "msch" => ("schematic.msch", self.schematic.to_bytes()),
            "clipboard" => ("schematic.txt", (self.schematic.to_base64() + "\n").into_bytes()),
            _ => bail!("this answer has no {output}"),
        };
        Ok(vec![(name.to_owned(), bytes)])
    }

    fn text(&self, text: &mut Text) {
        let run = &self.run;
        text.toned(Tone::Strong, self.title()).line("");
        let tone = if run.verdict.blame == Blame::Nothing { Tone::Good } else { Tone::Bad };
        let mut lines = self.summary().into_iter();
        lines.by_ref().take(1).for_each(|first| _ = text.toned(tone, first).line(""));
        lines.for_each(|line| _ = text.line(line));
        match summary::suggestions(self) {
            Some(Some(table)) => _ = text.heading("What would help").table(&table),
            Some(None) => _ = text.gap().line(summary::NO_SUGGESTION),
            None => {}
        }
        text.gap().line(tables::conditions(run));
        if let Some(flows) = tables::flows(run) {
            text.gap().table(&flows);
        }
        for (heading, table) in tables::details(self) {
            text.heading(heading).table(&table);
        }
        map::write(text.heading("Map"), run);
        if !run.warnings.is_empty() {
            text.gap();
        }
        text.warnings(summary::warnings(run));
        if let Some(advice) = tables::advice(run) {
            text.toned(Tone::Strong, "help:").push(' ').line(advice);
        }
    }
}
