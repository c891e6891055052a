//! A mission's page.

use maud::html;
use sametick_kit::render::{Cell, Page, Table, warning_notes};

use super::report::{note, trip_notes};
use super::star_map::star_map;
use crate::analysis::MissionReport;
use crate::questions::wording;

pub(super) fn page(report: &MissionReport) -> Page {
    let mut sources = Table::new(["planet", "system", "chance", ""]);
    for source in &report.sources {
        let chance = Cell::number(wording::chance(&source.prospect));
        sources.row([
            Cell::text(&source.planet),
            Cell::text(&source.system),
            chance,
            Cell::text(note(source)),
        ]);
    }
    let explanation = report.explanation();
    let body = html! {
        p.faint { (report.subtitle()) }
        p.good[report.offered].bad[!report.offered] { strong { (report.verdict()) } }
        @if !explanation.is_empty() { pre { (explanation.join("\n")) } }
        (star_map(report))
        (warning_notes(&report.caveats.warnings))
        @if let Some(trips) = report.trips.as_ref().filter(|trips| !trips.destinations.is_empty()) {
            h2 { (report.trips_heading(trips)) }
            @for line in trip_notes(trips) { p { (line) } }
            (report.destination_table(trips))
        }
        @if !report.sources.is_empty() {
            h2 { (report.sources_heading()) }
            (sources)
        }
    };
    Page::new(&report.mission, body)
}
