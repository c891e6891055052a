//! A chain as a graph: sources on the left, the goal on the right, and a line for each flow.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};

use super::chain_report::at_least;
use super::show::number;
use crate::analysis::{Amounts, Chain};

const MOST_BOXES: usize = 80;
const MOST_FLOWS: usize = 400;
const WIDTH: f64 = 168.0;
const COLUMN_GAP: f64 = 46.0;
const ROW_GAP: f64 = 12.0;
const LINE: f64 = 15.0;
/// The room for a line that passes through a column.
const LANE: f64 = 2.0;
const MOST_LETTERS: usize = 25;
const COLOURS: usize = 8;

const STYLE: &str = "
.graph { width: min(96vw, var(--width)); position: relative; left: 50%; translate: -50%; overflow-x: auto; }
.graph svg { display: block; min-width: calc(var(--width) * .7); }
.graph rect { fill: var(--panel); stroke: var(--rule); }
.graph .end rect { fill: var(--paper); stroke: var(--faint); stroke-dasharray: 4 3; }
.graph text { font-size: 11.5px; fill: var(--ink); }
.graph path { fill: none; opacity: .65; }
.graph path:hover { opacity: 1; }";

/// A box, or with no title a place where a line passes.
#[derive(Default)]
struct Node {
    title: String,
    detail: String,
    made: Amounts,
    taken: Amounts,
    is_end: bool,
    /// From 0 at the goal.
    column: usize,
    top: f64,
}

impl Node {
    fn height(&self) -> f64 {
        let lines = 1 + usize::from(!self.detail.is_empty()) + self.made.len();
        if self.title.is_empty() { LANE } else { LINE * lines as f64 + 8.0 }
    }

    fn middle(&self) -> f64 {
        self.top + self.height() / 2.0
    }

    /// The height of the line that names one of its products.
    fn outlet(&self, ware: &str) -> f64 {
        let after = self.made.keys().rev().position(|made| made == ware);
        after.map_or(self.middle(), |after| {
            self.top + self.height() - 4.0 - LINE * (after as f64 + 0.5)
        })
    }
}

struct Flow {
    ware: String,
    per_minute: f64,
    /// The nodes on its way, from the maker to the taker.
    way: Vec<usize>,
}

fn boxes(chain: &Chain) -> Vec<Node> {
    let end = |title: &str| Node { title: title.to_owned(), is_end: true, ..Node::default() };
    let total = chain.goals.values().sum::<f64>();
    let detail = format!("{} per minute", number(total));
    let mut nodes = vec![Node { taken: chain.goals.clone(), detail, ..end("wanted") }];
    nodes.extend(chain.buildings.iter().map(|stage| Node {
        title: stage.site.clone(),
        detail: format!("{}{:.2} needed, build {}", at_least(stage), stage.count, stage.build),
        made: stage.out_per_minute.clone(),
        taken: stage.in_per_minute.clone(),
        ..Node::default()
    }));
    if !chain.brought_in.is_empty() {
        nodes.push(Node { made: chain.brought_in.clone(), ..end("from outside") });
    }
    nodes
}

/// Each taker gets from each maker in proportion to what that one makes.
fn flows(nodes: &[Node]) -> Vec<Flow> {
    let mut flows = Vec::new();
    for (to, taker) in nodes.iter().enumerate() {
        for (ware, taken) in &taker.taken {
            let makers =
                || nodes.iter().enumerate().filter_map(|(at, it)| Some((at, it.made.get(ware)?)));
            let all: f64 = makers().map(|(_, made)| made).sum();
            flows.extend(makers().map(|(from, made)| Flow {
                ware: ware.clone(),
                per_minute: taken * made / all,
                way: vec![from, to],
            }));
        }
    }
    flows
}

/// Puts each maker left of all its takers, but for the flows that close a loop.
fn assign_columns(nodes: &mut [Node], flows: &[Flow]) {
    fn visit(taker: usize, flows: &[Flow], seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[taker], true) {
            for flow in flows.iter().filter(|flow| flow.way[1] == taker) {
                visit(flow.way[0], flows, seen, finished);
            }
            finished.push(taker);
        }
    }
    let mut seen = vec![false; nodes.len()];
    let mut finished = Vec::new();
    (0..nodes.len()).for_each(|start| visit(start, flows, &mut seen, &mut finished));
    while let Some(taker) = finished.pop() {
        for flow in flows.iter().filter(|it| it.way[1] == taker && finished.contains(&it.way[0])) {
            nodes[flow.way[0]].column = nodes[flow.way[0]].column.max(nodes[taker].column + 1);
        }
    }
}

/// Gives each flow a lane in the columns that it crosses. One ware from one maker shares its lanes.
fn add_lanes(nodes: &mut Vec<Node>, flows: &mut [Flow]) {
    let mut lanes = BTreeMap::new();
    for flow in flows {
        let [from, to] = [flow.way[0], flow.way[1]];
        let is_back = nodes[from].column <= nodes[to].column;
        let columns: Vec<usize> = match is_back {
            true => (nodes[from].column..=nodes[to].column).collect(),
            false => (nodes[to].column + 1..nodes[from].column).rev().collect(),
        };
        flow.way.pop();
        for column in columns {
            flow.way.push(*lanes.entry((from, flow.ware.clone(), column, is_back)).or_insert_with(
                || {
                    nodes.push(Node { column, ..Node::default() });
                    nodes.len() - 1
                },
            ));
        }
        flow.way.push(to);
    }
}

/// Sorts each column by the mean height of its neighbours, a few times over. Returns the height.
fn stack(nodes: &mut [Node], flows: &[Flow]) -> f64 {
    let mut neighbours = vec![Vec::new(); nodes.len()];
    for pair in flows.iter().flat_map(|flow| flow.way.windows(2)) {
        neighbours[pair[0]].push(pair[1]);
        neighbours[pair[1]].push(pair[0]);
    }
    let mut columns = vec![Vec::new(); nodes.iter().map(|node| node.column + 1).max().unwrap_or(0)];
    (0..nodes.len()).for_each(|index| columns[nodes[index].column].push(index));
    let height_of = |column: &[usize], nodes: &[Node]| -> f64 {
        column.iter().map(|&index| nodes[index].height() + ROW_GAP).sum()
    };
    let height = columns.iter().map(|column| height_of(column, nodes)).fold(0.0, f64::max);
    for round in 0..8 {
        for column in &mut columns {
            let pull = |index: usize| {
                let placed =
                    |other: &&usize| round > 0 || nodes[**other].column < nodes[index].column;
                let middles: Vec<f64> =
                    neighbours[index].iter().filter(placed).map(|&it| nodes[it].middle()).collect();
                middles.iter().sum::<f64>() / middles.len().max(1) as f64
            };
            column.sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
            let mut top = (height - height_of(column, nodes) + ROW_GAP) / 2.0;
            for &index in &*column {
                nodes[index].top = top;
                top += nodes[index].height() + ROW_GAP;
            }
        }
    }
    height
}

fn path(flow: &Flow, nodes: &[Node], left_of: impl Fn(&Node) -> f64) -> String {
    let maker = &nodes[flow.way[0]];
    let is_back = maker.column <= nodes[flow.way[flow.way.len() - 1]].column;
    let mut x = left_of(maker) + WIDTH;
    let mut y = maker.outlet(&flow.ware);
    let mut heading = 1.0;
    let mut path = format!("M{x:.1} {y:.1}");
    for node in flow.way[1..].iter().map(|&index| &nodes[index]) {
        let is_lane = node.title.is_empty();
        let direction = if is_back && is_lane { -1.0 } else { 1.0 };
        let entry = left_of(node) + if direction < 0.0 { WIDTH } else { 0.0 };
        let bend = COLUMN_GAP / 2.0;
        let middle = node.middle();
        path += &format!(
            "C{:.1} {y:.1} {:.1} {middle:.1} {entry:.1} {middle:.1}",
            x + heading * bend,
            entry - direction * bend
        );
        x = entry + direction * WIDTH;
        y = middle;
        heading = direction;
        if is_lane {
            path += &format!("H{x:.1}");
        }
    }
    path
}

/// Leaves out the tribe's name, and cuts what is still too long for a box.
fn short(name: &str, tribe: &str, room: usize) -> String {
    let name = name.strip_prefix(tribe).unwrap_or(name);
    match name.char_indices().nth(room) {
        Some(_) => name.chars().take(room.saturating_sub(1)).chain(['…']).collect(),
        None => name.to_owned(),
    }
}

pub(super) fn draw(chain: &Chain) -> Markup {
    let too_large = html! { p.faint { "The chain is too large to draw." } };
    let mut nodes = boxes(chain);
    if nodes.len() > MOST_BOXES {
        return too_large;
    }
    let mut flows = flows(&nodes);
    if flows.len() > MOST_FLOWS {
        return too_large;
    }
    assign_columns(&mut nodes, &flows);
    add_lanes(&mut nodes, &mut flows);
    let height = stack(&mut nodes, &flows);
    let columns = nodes.iter().map(|node| node.column).max().unwrap_or(0);
    let left_of =
        |node: &Node| (columns - node.column) as f64 * (WIDTH + COLUMN_GAP) + COLUMN_GAP / 2.0;
    let width = (columns + 1) as f64 * (WIDTH + COLUMN_GAP);
    let most = flows.iter().map(|flow| flow.per_minute).fold(f64::MIN_POSITIVE, f64::max);
    let mut wares: Vec<&String> = Vec::new();
    let mut by_place: Vec<&Node> = nodes.iter().collect();
    by_place.sort_by(|a, b| a.column.cmp(&b.column).then(a.top.total_cmp(&b.top)));
    wares.extend(by_place.into_iter().flat_map(|node| node.made.keys()));
    let colour = |ware: &String| {
        format!("var(--series-{})", wares.iter().position(|it| *it == ware).unwrap_or(0) % COLOURS)
    };
    let first = chain.buildings.first().map_or("", |stage| &stage.site);
    let tribe = first.find('_').map_or("", |at| &first[..=at]);
    html! {
        style { (PreEscaped(STYLE)) }
        div.graph style={ "--width:" (width) "px" } {
            svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="The chain as a graph" {
                @for flow in &flows {
                    @let thickness = 1.0 + 4.0 * (flow.per_minute / most).sqrt();
                    path d=(path(flow, &nodes, left_of)) stroke=(colour(&flow.ware)) stroke-width=(format!("{thickness:.1}")) {
                        title { (number(flow.per_minute)) " " (flow.ware) " per minute" }
                    }
                }
                @for node in nodes.iter().filter(|node| !node.title.is_empty()) {
                    g.end[node.is_end] transform={ "translate(" (left_of(node)) " " (node.top) ")" } {
                        title { (node.title) }
                        rect width=(WIDTH) height=(node.height()) rx="4" {}
                        text x="6" y=(LINE) font-weight="600" { (short(&node.title, tribe, MOST_LETTERS - 2)) }
                        text x="6" y=(2.0 * LINE) style="fill:var(--faint)" { (node.detail) }
                        @for (ware, rate) in &node.made {
                            text x=(WIDTH - 6.0) y=(node.outlet(ware) - node.top + 4.0) text-anchor="end" style={ "fill:" (colour(ware)) } {
                                (number(*rate)) " " (short(ware, tribe, MOST_LETTERS - 5))
                            }
                        }
                    }
                }
            }
        }
        p.faint { "Each box shows what its buildings make per minute. A thicker line carries more." }
    }
}
