//! The `--html` page.

use crate::analysis::{Flow, Thing, Throughput};
use maud::{Markup, PreEscaped, html};

use super::{ThroughputAnswer, drawing, summary, tables};
use sametick_kit::render::LineChart;

/// The number of `--series-N` colours that every page has.
const COLOURS: usize = 8;

/// The flows in the order that gives them their colours.
fn coloured_flows(run: &Throughput) -> impl Iterator<Item = &Flow> {
    run.products.iter().chain(&run.inputs)
}

/// Gives a thing one colour, in the layout and the charts alike.
pub(super) struct Palette(Vec<Thing>);

impl Palette {
    fn new(run: &Throughput) -> Self {
        let mut things: Vec<Thing> = coloured_flows(run).map(|flow| flow.thing).collect();
        let held = run.buildings.iter().flat_map(|building| &building.holds);
        for thing in held.chain(run.buildings.iter().flat_map(|building| &building.set_to)) {
            if !things.contains(thing) {
                things.push(*thing);
            }
        }
        Self(things)
    }

    /// The colour of one thing; a mixture, or nothing, is grey.
    pub(super) fn of(&self, things: &[Thing]) -> String {
        match self.0.iter().position(|thing| [*thing] == things) {
            Some(index) => format!("color:var(--series-{})", index % COLOURS),
            None => "color:var(--faint)".to_owned(),
        }
    }

    fn legend(&self) -> Markup {
        html! {
            @for (index, thing) in self.0.iter().enumerate() {
                @if !self.0[..index].contains(thing) {
                    span { i style=(self.of(&[*thing])) {} (thing) }
                }
            }
        }
    }
}

pub(in crate::questions) fn picture_style() -> Markup {
    html! {
        style { (PreEscaped(include_str!("page.css"))) (PreEscaped(include_str!("terrain.css"))) }
    }
}

/// The layout with its legend.
pub(in crate::questions) fn picture(run: &Throughput) -> Markup {
    let palette = Palette::new(run);
    html! {
        figure {
            div.scroll { (drawing::layout(run, &palette)) }
            figcaption.legend {
                (palette.legend())
                span { b.key.full {} "at capacity" }
                span { b.key.starved {} "starved" }
                span { b.key.blocked {} "blocked or jammed" }
                @if run.buildings.iter().any(|building| building.heat.is_some()) {
                    span { b.key.cold {} "cold" }
                    span { b.key.heat {} "heat" }
                }
                span { b.key.guess {} "guess" }
                span { b.key.liquid {} "for liquids" }
                @if run.buildings.iter().any(|building| !building.links.is_empty()) {
                    span { b.key.wire {} "power link" }
                }
                @if !run.left_out.is_empty() { span { b.bad { "✕ " } "left out" } }
            }
        }
    }
}

pub(super) fn body(answer: &ThroughputAnswer) -> Markup {
    let run = &answer.run;
    html! {
        (picture_style())
        p {
            @for (index, line) in answer.summary().iter().enumerate() {
                @if index == 0 { b.bad[run.explosion.is_some()] { (line) } } @else { br; (line) }
            }
        }
        @match summary::suggestions(answer) {
            Some(Some(table)) => { h2 { "What would help" } (table) }
            Some(None) => { p { (summary::NO_SUGGESTION) } }
            None => {}
        }
        p.faint { (tables::conditions(run)) }
        @if let Some(flows) = tables::flows(run) { (flows) }
        @if !run.warnings.is_empty() {
            div.note {
                @for warning in summary::warnings(run) { div { b { "Warning: " } (warning) } }
                @if let Some(advice) = tables::advice(run) { div.faint { "Note: " (advice) } }
            }
        }
        h2 { "Settled flow per second" }
        (picture(run))
        @if !run.products.is_empty() {
            h2 { "Output over time" }
            (chart(run, &run.products, 0))
        }
        @for (heading, table) in tables::details(answer) { h2 { (heading) } (table) }
        @if !run.inputs.is_empty() {
            h2 { "Input over time" }
            (chart(run, &run.inputs, run.products.len()))
        }
        @if let Some(text) = &answer.clipboard {
            h2 { "The edited schematic, to paste into the game" }
            p { code style="overflow-wrap:anywhere;user-select:all" { (text) } }
        }
    }
}

/// Each flow's mean rate between one count and the next, in the colours from `first_colour` on.
fn chart(run: &Throughput, flows: &[Flow], first_colour: usize) -> LineChart {
    let mut chart = LineChart::new("seconds", "per second");
    for _ in 0..first_colour {
        chart.series("", []);
    }
    let seconds: Vec<f64> = run.history_ticks.iter().map(|&tick| tick as f64 / run.fps).collect();
    for flow in flows {
        let rates = seconds.windows(2).zip(flow.history.windows(2)).map(|(time, total)| {
            ((time[0] + time[1]) / 2.0, (total[1] - total[0]) / (time[1] - time[0]))
        });
        chart.series(flow.thing, rates);
    }
    chart.mark(run.settled_after_tick as f64 / run.fps, "settled from here");
    chart
}
