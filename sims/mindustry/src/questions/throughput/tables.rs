//! The words and tables that the text and the page share.

use std::collections::BTreeMap;

use crate::analysis::{
    Crafter, FlowKind, GroundChoice, Hindrance, Reason, Thing, Throughput, Traffic,
};
use crate::{Item, Tile};

use super::{ThroughputAnswer, erekir, plant, summary};
use sametick_kit::render::{Cell, Table, counted, grouped};

/// A share that rounds to 0% is not worth a mention.
const LEAST_SHARE: f64 = 0.005;
/// With more crafters than this, those that fared alike share a row.
const MOST_ROWS: usize = 12;

pub(super) fn conditions(run: &Throughput) -> String {
    format!(
        "{} rules, {}, {} at {} fps ({} s); \"settled\" is the second half.{}",
        run.rules,
        plant::supply(run),
        counted(run.ticks, "tick"),
        run.fps,
        (run.seconds * 100.0).round() / 100.0,
        summary::feeding(run).map_or(String::new(), |sentence| format!(" {sentence}")),
    )
}

/// The tiles of the sources, outlets and grounds that are guessed.
pub(super) fn guesses(run: &Throughput) -> impl Iterator<Item = Tile> {
    let ends = run.added.iter().filter(|added| added.is_guess()).map(|added| added.at);
    let grounds = run.grounds.iter().filter(|choice| choice.reason == Reason::Guess);
    ends.chain(grounds.map(|choice| choice.at)).chain(erekir::guesses(run))
}

pub(super) fn advice(run: &Throughput) -> Option<&'static str> {
    match (guesses(run).next().is_some(), !run.left_out.is_empty()) {
        (true, _) if erekir::guesses(run).next().is_some() => Some(
            "a wrong guess makes the numbers wrong; --source, --outlet, --ground, --wall and --heat \
             replace one",
        ),
        _ if run.crafters.iter().any(|it| it.hindrance == Some(Hindrance::Cold)) => {
            Some("if heaters elsewhere are meant to help, `--heat all` stands in for them")
        }
        (true, _) => Some(
            "a wrong guess makes the numbers wrong; --source, --outlet and --ground replace one",
        ),
        (_, true) => Some("if a block left out moves or uses things, the numbers are wrong"),
        _ => None,
    }
}

pub(super) fn role(kind: FlowKind) -> &'static str {
    match kind {
        FlowKind::Delivered => "output",
        FlowKind::Extracted => "input, from the ground",
        FlowKind::Stocked => "input, from stocks",
        _ => "input",
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

pub(super) fn names(things: &[Thing]) -> String {
    things.iter().map(|thing| thing.name()).collect::<Vec<_>>().join(", ")
}

fn rate(per_second: f64) -> Cell {
    Cell::number(format!("{per_second:.2}"))
}

fn whole(total: f64) -> String {
    grouped(total.round() as i128)
}

pub(super) fn flows(run: &Throughput) -> Option<Table> {
    run.flows().next()?;
    let mut table = Table::new(["", "", "settled /s", "overall /s", "total"]);
    for flow in run.products.iter().chain(&run.inputs) {
        table.row([
            Cell::text(role(flow.kind)),
            Cell::text(flow.thing),
            rate(flow.settled_per_second),
            rate(flow.per_second),
            Cell::number(whole(flow.total)),
        ]);
    }
    Some(table)
}

/// The tables that have rows, under their headings.
pub(super) fn details(answer: &ThroughputAnswer) -> Vec<(String, Table)> {
    let run = &answer.run;
    let tables = [
        orders(answer),
        crafters(run),
        erekir::heat(run),
        processors(run),
        bottlenecks(run),
        additions(run),
    ];
    tables.into_iter().flatten().collect()
}

pub(super) fn titled<const N: usize>(
    title: impl Into<String>,
    headings: [&str; N],
    rows: impl Iterator<Item = [Cell; N]>,
) -> Option<(String, Table)> {
    let (mut table, mut rows) = (Table::new(headings), rows.peekable());
    rows.peek()?;
    for row in rows {
        table.row(row);
    }
    Some((title.into(), table))
}

fn orders(answer: &ThroughputAnswer) -> Option<(String, Table)> {
    let spread = answer.orders.as_ref()?;
    let range = |[low, high]: [String; 2]| {
        Cell::number(if low == high { low } else { format!("{low} to {high}") })
    };
    let mut flows: Vec<_> = spread.flows.iter().collect();
    flows.sort_by_key(|flow| flow.kind != FlowKind::Delivered);
    let rows = flows.into_iter().map(|flow| {
        let settled = range(flow.settled_per_second.map(|rate| format!("{rate:.2}")));
        [Cell::text(role(flow.kind)), Cell::text(flow.thing), settled, range(flow.total.map(whole))]
    });
    let mut title = format!("Over {}", counted(spread.count, "neighbour order"));
    if spread.explosions > 0 {
        title += &format!(", in {} of which a reactor explodes", spread.explosions);
    }
    titled(title, ["", "", "settled /s", "total"], rows)
}

/// What held a crafter back, and for how much of the time.
pub(super) fn hindrances(crafter: &Crafter) -> String {
    let starved =
        crafter.starved.iter().map(|(thing, &share)| (share, format!("starved of {thing}")));
    let others = [
        (crafter.blocked, "blocked"),
        (crafter.disabled, "switched off"),
        (crafter.unpowered, "short of power"),
        (crafter.without_unit, "without a unit"),
    ];
    let mut causes: Vec<_> =
        starved.chain(others.map(|(share, cause)| (share, cause.to_owned()))).collect();
    causes.extend(crafter.heat.map(|heat| (heat.cold, "cold".to_owned())));
    causes.retain(|cause| cause.0 >= LEAST_SHARE);
    causes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let causes = causes.into_iter().map(|(share, cause)| format!("{cause} {}", percent(share)));
    causes.collect::<Vec<_>>().join(", ")
}

/// The first of each set that is alike, with words for how many more there are.
fn alike<T>(all: &[T], are_alike: impl Fn(&T, &T) -> bool) -> Vec<(&T, String)> {
    let mut sets: Vec<(&T, usize)> = Vec::new();
    for one in all {
        match sets.iter_mut().find(|set| are_alike(set.0, one)) {
            Some(set) => set.1 += 1,
            None => sets.push((one, 0)),
        }
    }
    let worded =
        |(first, more)| (first, if more > 0 { format!(" and {more} more") } else { String::new() });
    sets.into_iter().map(worded).collect()
}

fn crafters(run: &Throughput) -> Option<(String, Table)> {
    let is_long = run.crafters.len() > MOST_ROWS;
    let likeness = |it: &Crafter| {
        (it.block, it.hindrance, (it.working * 20.0).round(), (it.boost * 20.0).round())
    };
    let rows = alike(&run.crafters, |a, b| is_long && likeness(a) == likeness(b)).into_iter().map(
        |(crafter, more)| {
            let boost =
                if crafter.boost > 1.0 { format!(" x{:.2}", crafter.boost) } else { String::new() };
            [
                Cell::text(format!("{}{more}", crafter.at)),
                Cell::text(format!("{}{boost}", crafter.block)),
                Cell::number(percent(crafter.working)),
                match run.building(crafter.at).and_then(|building| building.power_per_second) {
                    Some(power) => Cell::number(format!("{} power", plant::figure(power))),
                    None => rate(crafter.made_per_second),
                },
                Cell::text(hindrances(crafter)),
            ]
        },
    );
    titled("Crafters, once settled", ["tile", "block", "at work", "made /s", "held back"], rows)
}

/// A row for each building that a processor changed, or one to say that it changed none.
fn processors(run: &Throughput) -> Option<(String, Table)> {
    let mut rows = Vec::new();
    for processor in run.processors.iter().filter(|processor| processor.instructions > 0) {
        let mut lines: Vec<String> = processor.switching.iter().map(ToString::to_string).collect();
        if lines.is_empty() {
            let units = if processor.commands_units { "; it commands units" } else { "" };
            lines.push(format!("nothing{units}"));
        }
        let mut heading = [processor.at.to_string(), processor.block.name().to_owned()];
        for line in lines {
            let [tile, block] = std::mem::take(&mut heading);
            rows.push([tile, block, line].map(Cell::text));
        }
    }
    titled("Processors, in the whole run", ["tile", "block", "switched"], rows.into_iter())
}

/// Carriers at capacity. A long line would repeat itself, so equal rows are folded.
fn bottlenecks(run: &Throughput) -> Option<(String, Table)> {
    let mut groups = BTreeMap::<_, (&Traffic, u64)>::new();
    for carrier in run.buildings.iter().filter(|building| building.is_at_capacity()) {
        let capacity = carrier.capacity_per_second.map(f64::to_bits);
        let key = (carrier.block, capacity, &carrier.holds, carrier.set_to);
        groups.entry(key).or_insert((carrier, 0)).1 += 1;
    }
    let rows = groups.into_values().map(|(first, count)| {
        let more = if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        let load = if first.holds.is_empty() { first.set_to.as_slice() } else { &first.holds };
        [
            Cell::text(format!("{}{more}", first.at)),
            Cell::text(first.block),
            rate(first.per_second),
            Cell::text(names(load)),
        ]
    });
    titled("Carrying all they can", ["tile", "block", "moved /s", "carrying"], rows)
}

fn additions(run: &Throughput) -> Option<(String, Table)> {
    let why = |reason| {
        Cell::text(match reason {
            Reason::Given => "given",
            Reason::OpenEnd => "open end",
            _ => "GUESS",
        })
    };
    let delay = |thing: Thing| match run.thorium_after_tick {
        Some(tick) if thing == Item::THORIUM.into() => format!(", after tick {tick}"),
        _ => String::new(),
    };
    let ends = run.added.iter().map(|added| {
        let what = added
            .supplies
            .map_or("outlet".to_owned(), |thing| format!("{thing} source{}", delay(thing)));
        let moved = run.building(added.at).map_or(0.0, |building| building.per_second);
        let tie = added.tied_with.map(|other| Cell::text(format!("open end; GUESS, or {other}")));
        [Cell::text(added.at), Cell::text(what), rate(moved), tie.unwrap_or(why(added.reason))]
    });
    let likeness = |it: &GroundChoice| (it.block, it.ground, it.tiles, it.reason);
    let grounds =
        alike(&run.grounds, |a, b| likeness(a) == likeness(b)).into_iter().map(|(choice, more)| {
            let what = format!("{}:{} under {}", choice.ground, choice.tiles, choice.block);
            [
                Cell::text(format!("{}{more}", choice.at)),
                Cell::text(what),
                Cell::text(""),
                why(choice.reason),
            ]
        });
    let fitted = run.fitted.iter().map(|it| {
        [
            Cell::text(it.at),
            Cell::text(it.block),
            Cell::text(""),
            Cell::text("fitted to the layout"),
        ]
    });
    let drains = run.drains.iter().map(|drain| {
        let what = format!("outlet: {} taken from {}", drain.item, drain.block);
        [Cell::text(drain.at), Cell::text(what), Cell::text(""), why(drain.reason)]
    });
    let stocks = run.stocks.iter().map(|stock| {
        let what = format!("{} stock in {}{}", stock.item, stock.block, delay(stock.item.into()));
        [Cell::text(stock.at), Cell::text(what), Cell::text(""), why(stock.reason)]
    });
    let catchers = run.catchers.iter().map(|catcher| {
        let what = format!("outlet: a driver at {} that catches", catcher.at);
        let moved = run.building(catcher.void()).map_or(0.0, |void| void.per_second);
        [Cell::text(catcher.from), Cell::text(what), rate(moved), why(catcher.reason)]
    });
    let others = erekir::additions(run)
        .map(|(at, what, reason)| [Cell::text(at), Cell::text(what), Cell::text(""), why(reason)]);
    titled(
        "Added",
        ["tile", "what", "settled /s", "why"],
        fitted.chain(stocks).chain(ends).chain(drains).chain(catchers).chain(grounds).chain(others),
    )
}
