//! A chain in words and tables, for `chain` and `soldier`.

use std::collections::BTreeSet;

use maud::{Markup, html};
use sametick_kit::render::{Cell, Table, Text};

use super::graph;
use super::show::{self, amounts, number};
use crate::analysis::{Assumptions, Chain, Stage, Upkeep};
use crate::files::Catalog;

const METHOD: [&str; 5] = [
    "every building works at its true cycle with full queues; transport is never the limit",
    "where several sites make a ware, the mix with the fewest buildings is taken (see --maker)",
    "of a choice such as `fish,meat`, a site eats the ware whose queue is first (see --without)",
    "a site that makes several wares divides its time between them",
    "sites that make no ware, such as foresters and breeders, are not counted",
];

/// Chains, each with the sites that it was made from.
type Plans<'a> = [(&'a Chain, &'a Catalog)];

pub(super) fn assumptions(plans: &Plans<'_>, assumed: &Assumptions) -> Vec<String> {
    let used = || {
        plans
            .iter()
            .flat_map(|(chain, tribe)| chain.buildings.iter().flat_map(|it| tribe.find(&it.site)))
    };
    let mines = used().any(|building| building.kind.mine_radius().is_some());
    let goes_out = used().any(|building| building.goes_out());
    METHOD.map(str::to_owned).into_iter().chain(show::terrain(assumed, mines, goes_out)).collect()
}

pub(super) fn warnings(plans: &Plans<'_>, assumed: &Assumptions) -> Vec<String> {
    let sites = |test: fn(&Stage) -> bool| {
        let stages = plans.iter().flat_map(|(chain, _)| &chain.buildings).filter(|it| test(it));
        let names = show::each_once(stages.map(|stage| stage.site.clone()));
        (!names.is_empty()).then(|| names.join(", "))
    };
    let hint = show::field_hint(assumed);
    let unknown = sites(|stage| stage.needs_field_time)
        .map(|sites| format!("field work counts as 0 s, so more are needed of {sites}; {hint}"));
    let unpriced = sites(|stage| stage.cost.is_none()).map(|sites| {
        format!("the cost leaves out {sites}, for which no way to build one is known")
    });
    unknown.into_iter().chain(unpriced).collect()
}

pub(super) fn at_least(stage: &Stage) -> &'static str {
    if stage.needs_field_time { ">=" } else { "" }
}

fn table(chain: &Chain) -> Table {
    let mut table = Table::new(["site", "needed", "build", "per minute"]);
    for stage in &chain.buildings {
        table.row([
            Cell::text(&stage.site),
            Cell::number(format!("{}{:.2}", at_least(stage), stage.count)),
            Cell::number(format!("{}{}", at_least(stage), stage.build)),
            Cell::text(show::flow(&stage.out_per_minute, &stage.in_per_minute)),
        ]);
    }
    table
}

pub(super) fn total_built(chain: &Chain) -> u64 {
    chain.buildings.iter().map(|stage| stage.build).sum()
}

fn notes(chain: &Chain) -> Vec<String> {
    let mut notes = Vec::new();
    if !chain.build_cost.is_empty() {
        notes.push(format!(
            "to build all {}: {}",
            total_built(chain),
            amounts(&chain.build_cost, "")
        ));
    }
    for (label, rates) in
        [("from outside the chain", &chain.brought_in), ("left over", &chain.surplus)]
    {
        if !rates.is_empty() {
            notes.push(format!("{label}, per minute: {}", amounts(rates, "")));
        }
    }
    if !chain.loops.is_empty() {
        notes.push(format!("in a loop, whose own use is counted: {}", chain.loops.join(", ")));
    }
    for Upkeep { site, uses, renewed_by, .. } in &chain.upkeep {
        let crop = match uses.split_once(' ') {
            Some(("tree", kind)) => format!("{kind} trees"),
            Some(("pond", state)) => format!("{state} ponds"),
            _ => uses.replace("tree", "trees").replace("bush", "bushes"),
        };
        notes.push(match &renewed_by[..] {
            [] => format!("{site} uses up {crop}, which no site of the tribe renews"),
            sites => {
                format!("{site} uses up {crop}, and needs {}, not counted here", sites.join(" or "))
            }
        });
    }
    let others = chain.other_makers.iter();
    notes
        .extend(others.map(|(ware, sites)| format!("{ware} is also made by {}", sites.join(", "))));
    notes
}

pub(super) fn text(text: &mut Text, chain: &Chain) {
    text.table(&table(chain)).gap();
    for note in notes(chain) {
        text.line(note);
    }
}

pub(super) fn section(chain: &Chain) -> Markup {
    html! {
        (graph::draw(chain))
        (table(chain))
        ul { @for note in notes(chain) { li { (note) } } }
    }
}

/// The buildings needed, and the wares to build them, before and after an edit.
pub(super) fn differences(before: &Chain, after: &Chain) -> [Table; 2] {
    let both = [before, after];
    let row = |name: &str, figures: [f64; 2], show: fn(f64) -> String| {
        let [old, new] = figures;
        let change = if (new - old).abs() <= old * 1e-9 {
            String::new()
        } else {
            format!("{}{}", if new > old { "+" } else { "-" }, show((new - old).abs()))
        };
        [Cell::text(name), Cell::number(show(old)), Cell::number(show(new)), Cell::number(change)]
    };
    let hundredths = |count: f64| format!("{count:.2}");
    let mut sites = Table::new(["needed", "before", "after", "change"]);
    let stages = after.buildings.iter().chain(&before.buildings);
    for site in show::each_once(stages.map(|stage| stage.site.clone())) {
        let count = |chain: &Chain| {
            chain.buildings.iter().find(|it| it.site == site).map_or(0.0, |it| it.count)
        };
        sites.row(row(&site, both.map(count), hundredths));
    }
    sites.row(row(
        "all",
        both.map(|it| it.buildings.iter().map(|stage| stage.count).sum()),
        hundredths,
    ));
    let mut wares = Table::new(["to build", "before", "after", "change"]);
    for ware in both.iter().flat_map(|chain| chain.build_cost.keys()).collect::<BTreeSet<_>>() {
        wares.row(row(
            ware,
            both.map(|it| it.build_cost.get(ware).copied().unwrap_or(0.0)),
            number,
        ));
    }
    [sites, wares]
}
