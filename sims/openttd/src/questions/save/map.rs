//! A save's stations and flows, drawn as the game's own map is: x runs down to the left, and y down
//! to the right.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use sametick_kit::render::{counted, grouped};

use super::SaveAnswer;
use crate::questions::words::pounds;
use crate::save::{SavedStation, SavedVehicle};
use crate::{Money, StationId, Tile, Units};

const WIDTH: f64 = 1000.0;
const TALLEST: f64 = 720.0;
const MARGIN: f64 = 60.0;
const MOST_LABELS: usize = 40;
/// The size of a label's letters.
const LETTER: [f64; 2] = [6.4, 14.0];

const STYLE: &str = "
.map { background: var(--panel); border-radius: 4px; }
.map .land { fill: var(--paper); stroke: var(--rule); }
.map .order { stroke: var(--faint); stroke-opacity: .3; }
.map .flow { fill: none; stroke: currentColor; stroke-opacity: .7; }
.map .head { fill: currentColor; }
.map circle { fill: var(--paper); fill-opacity: .85; stroke: var(--ink); }
.map text { fill: var(--ink); font-size: 12px; paint-order: stroke; stroke: var(--paper); stroke-width: 3; }
.onward { color: var(--series-0); }
";

type Point = [f64; 2];

/// From tiles to the picture, which is cut to the stations.
struct View {
    centre: Point,
    scale: f64,
    height: f64,
}

impl View {
    fn slanted(Tile(x, y): Tile) -> Point {
        [f64::from(y) - f64::from(x), (f64::from(x) + f64::from(y)) / 2.0]
    }

    fn around(stations: &[&SavedStation]) -> Self {
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let values = stations.iter().map(|station| Self::slanted(station.sign)[axis]);
            (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max))
        });
        let wide = (right - left).max(20.0);
        let tall = (bottom - top).max(10.0);
        let scale = ((WIDTH - 2.0 * MARGIN) / wide).min((TALLEST - 2.0 * MARGIN) / tall);
        let height = (tall * scale + 2.0 * MARGIN).round();
        Self { centre: [(left + right) / 2.0, (top + bottom) / 2.0], scale, height }
    }

    fn point(&self, tile: Tile) -> Point {
        let [x, y] = Self::slanted(tile);
        [
            (WIDTH / 2.0 + (x - self.centre[0]) * self.scale).round(),
            (self.height / 2.0 + (y - self.centre[1]) * self.scale).round(),
        ]
    }
}

fn points(all: impl IntoIterator<Item = Point>) -> String {
    all.into_iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect()
}

/// The loads on their way from one station to another.
#[derive(Default)]
struct Flow {
    vehicles: u64,
    units: Units,
    value: Money,
    paid: Money,
    lost: Money,
}

impl Flow {
    fn class(&self) -> &'static str {
        if self.lost > Money::ZERO {
            "bad"
        } else if self.paid > Money::ZERO {
            "good"
        } else {
            "onward"
        }
    }
}

/// An arrow that bows to its right, so that the two directions of a line lie apart.
fn arrow([x0, y0]: Point, [x1, y1]: Point, width: f64) -> Markup {
    let length = (x1 - x0).hypot(y1 - y0).max(1.0);
    let along = [(x1 - x0) / length, (y1 - y0) / length];
    let bow = (length / 10.0).min(24.0);
    let at = |forward: f64, aside: f64| {
        [
            (x0 + x1) / 2.0 + along[0] * forward - along[1] * aside,
            (y0 + y1) / 2.0 + along[1] * forward + along[0] * aside,
        ]
    };
    let size = 3.0 + width;
    let head =
        [at(size, bow / 2.0), at(-size, bow / 2.0 + size * 0.8), at(-size, bow / 2.0 - size * 0.8)];
    html! {
        path.flow d={ "M" (x0) "," (y0) " Q" (points([at(0.0, bow), [x1, y1]])) }
            stroke-width=(format!("{width:.1}")) {}
        @if length > 4.0 * size { polygon.head points=(points(head)) {} }
    }
}

impl SaveAnswer {
    pub(super) fn map_figure(&self) -> Markup {
        let links = self.order_links();
        let flows = self.flows();
        let served: BTreeSet<StationId> =
            links.iter().chain(flows.keys()).flatten().copied().collect();
        let is_drawn = |it: &&SavedStation| self.is_listed(it.owner) || served.contains(&it.id);
        let stations: Vec<&SavedStation> = self.stations.iter().filter(is_drawn).collect();
        if stations.is_empty() {
            return html! { p { "There are no stations to draw." } };
        }
        let view = View::around(&stations);
        let point = |id| self.find_station(id).map(|station| view.point(station.sign));
        let [wide, tall] = self.map.map(|tiles| tiles as u16);
        let corners = [Tile(0, 0), Tile(wide, 0), Tile(wide, tall), Tile(0, tall)];
        let greatest = flows.values().map(|flow| flow.value.0).max().unwrap_or(0).max(1) as f64;
        // Losses are drawn last, and so on top.
        let mut flows = Vec::from_iter(flows);
        flows.sort_by_key(|(_, flow)| (flow.lost, Reverse(flow.value)));
        html! {
            style { (PreEscaped(STYLE)) }
            figure {
                svg.map viewBox={ "0 0 " (WIDTH) " " (view.height) } role="img"
                    aria-label="The stations, and the loads between them" {
                    polygon.land points=(points(corners.map(|tile| view.point(tile)))) {}
                    @for [from, to] in links {
                        @if let (Some([x1, y1]), Some([x2, y2])) = (point(from), point(to)) {
                            line.order x1=(x1) y1=(y1) x2=(x2) y2=(y2) {}
                        }
                    }
                    @for (ends, flow) in &flows {
                        @if let [Some(from), Some(to)] = ends.map(point) {
                            @let weight = (flow.value.0.max(0) as f64 / greatest).sqrt();
                            g class=(flow.class()) {
                                title { (self.describe(*ends, flow)) }
                                (arrow(from, to, 1.5 + 5.5 * weight))
                            }
                        }
                    }
                    (self.station_marks(stations, &view))
                }
                figcaption.legend {
                    span { i.bad {} "a loss ahead" }
                    span { i.good {} "to be paid for" }
                    span { i.onward {} "to be transferred or kept" }
                    span { i.faint style="border-top-width:1px" {} "in the orders" }
                    span.faint { "Wider is worth more, and a larger station has more waiting. Point at anything for its figures." }
                }
            }
        }
    }

    /// The pairs of stations that follow each other in some vehicle's orders.
    fn order_links(&self) -> BTreeSet<[StationId; 2]> {
        let mut links = BTreeSet::new();
        for outlook in self.listed_vehicles() {
            let stops = outlook.vehicle.orders.iter().filter_map(|order| Some(order.stop()?.0));
            let pairs = stops.clone().zip(stops.cycle().skip(1));
            links.extend(pairs.map(|(from, to)| [from.min(to), from.max(to)]));
        }
        links
    }

    fn flows(&self) -> BTreeMap<[StationId; 2], Flow> {
        let losses = self.survey.losses.iter().chain(&self.survey.negative_credits);
        let lost: BTreeMap<_, _> = losses.map(|loss| (loss.vehicle, -loss.booked)).collect();
        let mut flows = BTreeMap::<_, Flow>::new();
        for load in &self.survey.loads {
            let Some(from) =
                self.find_vehicle(load.vehicle).and_then(|it| self.came_from(&it.vehicle))
            else {
                continue;
            };
            let flow = flows.entry([from, load.station]).or_default();
            flow.vehicles += 1;
            flow.units += load.units;
            flow.value += load.value;
            flow.paid += load.paid;
            flow.lost += lost.get(&load.vehicle).copied().unwrap_or_default();
        }
        flows
    }

    /// The station last visited. After a waypoint or a buoy, the one before it in the orders.
    fn came_from(&self, vehicle: &SavedVehicle) -> Option<StationId> {
        let (before, after) =
            vehicle.orders.split_at(vehicle.order_index.min(vehicle.orders.len()));
        let earlier = after.iter().chain(before).rev().filter_map(|order| Some(order.stop()?.0));
        vehicle.last_station.into_iter().chain(earlier).find(|&id| self.find_station(id).is_some())
    }

    fn describe(&self, [from, to]: [StationId; 2], flow: &Flow) -> String {
        let loss = (flow.lost > Money::ZERO).then(|| format!(", a loss of {}", pounds(flow.lost)));
        format!(
            "{} to {}: {} with {}, worth {}{}",
            self.station_label(from),
            self.station_label(to),
            counted(flow.vehicles, "vehicle"),
            counted(flow.units.0.into(), "unit"),
            pounds(flow.value),
            loss.unwrap_or_default()
        )
    }

    fn station_marks(&self, mut stations: Vec<&SavedStation>, view: &View) -> Markup {
        let mut piles = BTreeMap::<StationId, (Units, String)>::new();
        for pile in &self.survey.waiting {
            let (units, words) = piles.entry(pile.station).or_default();
            *units += pile.units;
            *words += &format!("\n{} {}", grouped(pile.units.0), self.cargo_name(pile.cargo));
        }
        let waiting =
            |station: &SavedStation| piles.get(&station.id).map_or(0, |(units, _)| units.0);
        let fullest = stations.iter().map(|station| waiting(station)).max().unwrap_or(0).max(100);
        let radius = |station: &SavedStation| {
            (2.5 + 9.5 * (f64::from(waiting(station)) / f64::from(fullest)).sqrt()).round()
        };
        stations.sort_by_key(|station| Reverse(waiting(station)));

        // Where the losses are matters most, and then where most waits.
        let losing = self.survey.losses.iter().filter_map(|loss| self.find_station(loss.station));
        let mut labels = Labels::default();
        for station in losing.chain(stations.iter().copied()) {
            let [x, y] = view.point(station.sign);
            labels.try_place(station, [x, y - radius(station) - 4.0]);
        }
        html! {
            @for station in stations {
                @let [x, y] = view.point(station.sign);
                circle cx=(x) cy=(y) r=(radius(station)) {
                    title { (station.label()) @if let Some((_, words)) = piles.get(&station.id) { (words) } }
                }
            }
            @for ([x, y], name) in labels.0 { text x=(x) y=(y) text-anchor="middle" { (name) } }
        }
    }
}

/// Stations' names, none of which covers another.
#[derive(Default)]
struct Labels(Vec<(Point, String)>);

impl Labels {
    fn try_place(&mut self, station: &SavedStation, [x, y]: Point) {
        let Tile(sign_x, sign_y) = station.sign;
        let name =
            if station.name.is_some() { station.label() } else { format!("{sign_x},{sign_y}") };
        let half_width = |name: &str| (name.chars().count() + 1) as f64 * LETTER[0] / 2.0;
        let x = x.min(WIDTH - half_width(&name)).max(half_width(&name)).round();
        let collides = |([other_x, other_y], other): &(Point, String)| {
            (x - other_x).abs() < half_width(&name) + half_width(other)
                && (y - other_y).abs() < LETTER[1]
        };
        if self.0.len() < MOST_LABELS && !self.0.iter().any(collides) {
            self.0.push(([x, y], name));
        }
    }
}
