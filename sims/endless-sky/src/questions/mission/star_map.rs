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

/// The systems whose names fit without touching, with the marked ones served first.
fn labelled<'a>(
    view: &View,
    shown: &[&'a System],
    roles: &BTreeMap<&str, Role>,
) -> Vec<&'a System> {
    let mut candidates = shown.to_vec();
    candidates.sort_by_key(|system| {
        roles
            .get(system.name())
            .map_or((true, true, true), |it| (!it.is_start, !it.is_destination, false))
    });
    let mut taken: Vec<([f64; 2], f64)> = Vec::new();
    candidates.truncate(MOST_LABELS);
    candidates.retain(|system| {
        let ([x, y], half) = (view.point(system), 3.2 * system.name().chars().count() as f64 + 2.0);
        let fits = (half..=WIDTH - half).contains(&x)
            && taken
                .iter()
                .all(|&([tx, ty], other)| (x - tx).abs() > half + other || (y - ty).abs() > 13.0);
        if fits {
            taken.push(([x, y], half));
        }
        fits
    });
    candidates
}

fn marks(role: &Role, [x, y]: [f64; 2]) -> Markup {
    html! {
        @if role.is_offered { circle.source cx=(x) cy=(y) r="4" {} }
        @else if role.is_source { circle.stopped cx=(x) cy=(y) r="3.5" {} }
        @else if !role.is_destination { circle.star cx=(x) cy=(y) r="2.5" {} }
        @if role.is_destination { circle.destination cx=(x) cy=(y) r="7" {} }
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
                @for system in labelled(&view, &shown, &roles) {
                    @let [x, y] = view.point(system);
                    text.named[roles.contains_key(system.name())] x=(x) y=(y - 11.0) text-anchor="middle" { (system.name()) }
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
