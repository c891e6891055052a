//! The star map, cut to the systems that a mission concerns.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use sametick_kit::render::grouped;

use crate::System;
use crate::analysis::{Destination, MissionReport};
use crate::questions::wording;

const WIDTH: f64 = 1000.0;
const MOST_HEIGHT: f64 = 900.0;
/// The room around the marked systems, in the map's own units.
const MARGIN: f64 = 90.0;
const MOST_SCALE: f64 = 2.0;
const MOST_LABELS: usize = 1000;
const MARK_RADIUS: f64 = 7.0;

const STYLE: &str = "
.stars { background: var(--panel); border-radius: 4px; }
.stars line { stroke: var(--rule); stroke-width: 1.5; }
.stars text { fill: var(--faint); font-size: 11px; paint-order: stroke; stroke: var(--panel); stroke-width: 3; }
.stars text.named { fill: var(--ink); }
.star { fill: var(--faint); opacity: .55; }
.source { fill: var(--series-0); }
.stopped { fill: var(--panel); stroke: var(--series-0); stroke-width: 1.5; }
.destination { fill: none; stroke: var(--series-1); stroke-width: 2; }
.start { fill: none; stroke: var(--ink); stroke-width: 2; }
.legend svg { vertical-align: middle; }
";

/// What a system is to the mission.
#[derive(Default)]
struct Role {
    is_source: bool,
    is_offered: bool,
    is_destination: bool,
    is_start: bool,
    details: Vec<String>,
}

/// From the map's units to the picture's.
struct View {
    corner: [f64; 2],
    scale: f64,
    height: f64,
}

impl View {
    fn around<'a>(systems: impl Iterator<Item = &'a System>) -> Self {
        let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
        for position in systems.map(System::position) {
            for axis in 0..2 {
                least[axis] = least[axis].min(position[axis] - MARGIN);
                most[axis] = most[axis].max(position[axis] + MARGIN);
            }
        }
        let size = [most[0] - least[0], most[1] - least[1]];
        let scale = (WIDTH / size[0]).min(MOST_HEIGHT / size[1]).min(MOST_SCALE);
        let spare = WIDTH / scale - size[0];
        Self {
            corner: [least[0] - spare / 2.0, least[1]],
            scale,
            height: (size[1] * scale).round(),
        }
    }

    fn point(&self, system: &System) -> [f64; 2] {
        [0, 1].map(|axis| ((system.position()[axis] - self.corner[axis]) * self.scale).round())
    }

    fn shows(&self, system: &System) -> bool {
        let [x, y] = self.point(system);
        (0.0..=WIDTH).contains(&x) && (0.0..=self.height).contains(&y)
    }
}

fn roles(report: &MissionReport) -> BTreeMap<&str, Role> {
    let mut roles = BTreeMap::<&str, Role>::new();
    for source in &report.sources {
        let role = roles.entry(&source.system).or_default();
        role.is_source = true;
        role.is_offered |= source.prospect.chance > 0.0;
        role.details.push(format!("from {}: {}", source.planet, wording::chance(&source.prospect)));
    }
    for Destination(planet, jumps, payment, _) in
        report.trips.iter().flat_map(|trips| &trips.destinations)
    {
        if let Ok(planet) = report.galaxy.planet(planet) {
            let role = roles.entry(planet.system()).or_default();
            role.is_destination = true;
            role.details.push(format!(
                "to {}: jumps {jumps}, pay {}",
                planet.name(),
                grouped(*payment)
            ));
        }
    }
    if let Some(here) = &report.here {
        roles.entry(&here.system).or_default().is_start = true;
    }
    roles
}

/// A box in the picture, by its middle and half its size.
#[derive(Clone, Copy)]
struct Area {
    middle: [f64; 2],
    half: [f64; 2],
}

impl Area {
    fn touches(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            (self.middle[axis] - other.middle[axis]).abs() < self.half[axis] + other.half[axis]
        })
    }
}

/// The middle of each name that fits above, below or beside its star, clear of other names and of
/// the marked systems, which are served first.
fn labels<'a>(
    view: &View,
    shown: &[&'a System],
    roles: &BTreeMap<&str, Role>,
) -> Vec<(&'a System, [f64; 2])> {
    let mut candidates = shown.to_vec();
    candidates.sort_by_key(|system| {
        roles
            .get(system.name())
            .map_or((true, true, true), |it| (!it.is_start, !it.is_destination, false))
    });
    candidates.truncate(MOST_LABELS);
    let marked = candidates.iter().filter(|system| roles.contains_key(system.name()));
    let mut taken: Vec<Area> =
        marked.map(|system| Area { middle: view.point(system), half: [MARK_RADIUS; 2] }).collect();
    let mut labels = Vec::new();
    for system in candidates {
        let [x, y] = view.point(system);
        let half = [(3.2 * system.name().chars().count() as f64).ceil(), 6.0];
        let [across, up] = half.map(|half| half + MARK_RADIUS + 2.0);
        let places = [[x, y - up], [x, y + up], [x + across, y], [x - across, y]];
        let free = places.map(|middle| Area { middle, half }).into_iter().find(|area| {
            (half[0]..=WIDTH - half[0]).contains(&area.middle[0])
                && (half[1]..=view.height - half[1]).contains(&area.middle[1])
                && !taken.iter().any(|other| other.touches(area))
        });
        if let Some(area) = free {
            taken.push(area);
            labels.push((system, area.middle));
        }
    }
    labels
}

fn marks(role: &Role, [x, y]: [f64; 2]) -> Markup {
    html! {
        @if role.is_offered { circle.source cx=(x) cy=(y) r="4" {} }
        @else if role.is_source { circle.stopped cx=(x) cy=(y) r="3.5" {} }
        @else if !role.is_destination { circle.star cx=(x) cy=(y) r="2.5" {} }
        @if role.is_destination { circle.destination cx=(x) cy=(y) r=(MARK_RADIUS) {} }
        @if role.is_start { rect.start x=(x - 9.0) y=(y - 9.0) width="18" height="18" {} }
    }
}

pub(super) fn star_map(report: &MissionReport) -> Markup {
    let (galaxy, roles) = (&report.galaxy, roles(report));
    if roles.is_empty() {
        return html! {};
    }
    let view = View::around(galaxy.systems().filter(|system| roles.contains_key(system.name())));
    let shown: Vec<&System> = galaxy.systems().filter(|system| view.shows(system)).collect();
    let plain = Role::default();
    let here = report.here.as_ref().map(|here| here.planet.as_str()).unwrap_or_default();
    let any = |test: fn(&Role) -> bool| roles.values().any(test);
    let legend = [
        (any(|it| it.is_offered), Role { is_offered: true, ..Role::default() }, "offered"),
        (
            any(|it| it.is_source && !it.is_offered),
            Role { is_source: true, ..Role::default() },
            "a source, but stopped",
        ),
        (
            any(|it| it.is_destination),
            Role { is_destination: true, ..Role::default() },
            "a destination",
        ),
        (any(|it| it.is_start), Role { is_start: true, ..Role::default() }, here),
    ];
    html! {
        style { (PreEscaped(STYLE)) }
        figure {
            svg.stars viewBox=(format!("0 0 {WIDTH} {}", view.height)) role="img" aria-label="Star map" {
                @for system in &shown {
                    @for link in galaxy.links(system) {
                        @let ([x1, y1], [x2, y2]) = (view.point(system), view.point(link));
                        line x1=(x1) y1=(y1) x2=(x2) y2=(y2) {}
                    }
                }
                @for (system, [x, y]) in labels(&view, &shown, &roles) {
                    text.named[roles.contains_key(system.name())] x=(x) y=(y + 4.0) text-anchor="middle" { (system.name()) }
                }
                @for system in &shown {
                    @let role = roles.get(system.name()).unwrap_or(&plain);
                    g {
                        title { (system.name()) @for detail in &role.details { "\n" (detail) } }
                        (marks(role, view.point(system)))
                    }
                }
            }
            figcaption.legend {
                @for (_, role, meaning) in legend.iter().filter(|(is_used, ..)| *is_used) {
                    span { svg width="22" height="22" { (marks(role, [11.0, 11.0])) } " " (meaning) }
                }
            }
        }
    }
}
