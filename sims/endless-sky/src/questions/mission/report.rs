//! A mission's report in words and tables.

use std::collections::BTreeMap;

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, counted, grouped, percent};

use crate::analysis::{Destination, MissionReport, Source, Trips, listed};
use crate::questions::wording::{self, changers, credits, hindrances, in_full, in_short, whose};
use crate::{Place, Test};

const MOST_PLANETS: usize = 6;
const MOST_GROUPS: usize = 12;

impl Answer for MissionReport {
    fn text(&self, text: &mut Text) {
        text.toned(Tone::Strong, &self.mission).line(format!(": {}", self.subtitle()));
        text.gap()
            .toned(if self.offered { Tone::Good } else { Tone::Bad }, self.verdict())
            .line("");
        for line in self.explanation() {
            text.line(line);
        }
        if !self.sources.is_empty() {
            text.heading(self.sources_heading()).table(&self.source_groups());
        }
        if let Some(trips) = self.trips.as_ref().filter(|trips| !trips.destinations.is_empty()) {
            text.heading(self.trips_heading(trips)).table(&self.destination_table(trips));
            for line in trip_notes(trips) {
                text.line(line);
            }
        }
        wording::add_warnings(text, &self.caveats);
    }

    fn page(&self) -> Option<Page> {
        Some(super::page::page(self))
    }
}

impl MissionReport {
    pub(super) fn subtitle(&self) -> String {
        format!("{}, defined at {}", wording::screen(self.place), self.origin)
    }

    pub(super) fn verdict(&self) -> String {
        let pilot = whose(self.has_pilot);
        let place = self.planet.as_ref().map(|planet| format!(" on {planet}")).unwrap_or_default();
        match (&self.reason, self.here.as_ref().filter(|_| self.planet.is_some())) {
            _ if self.place == Place::InFlight => {
                "Not judged: it is not offered on a planet.".to_owned()
            }
            (Some(reason), _) => {
                format!("Not offered to {pilot}{place}: stopped by `{}`.", reason.test)
            }
            (None, Some(here)) => {
                format!(
                    "Offered to {pilot}{place} at {} of landings.",
                    wording::chance(&here.prospect)
                )
            }
            (None, None) => {
                let open =
                    self.sources.iter().filter(|source| source.prospect.chance > 0.0).count();
                format!("Offered to {pilot} on {}.", counted(open as u64, "planet"))
            }
        }
    }

    /// The lines under the verdict.
    pub(super) fn explanation(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(reason) = &self.reason {
            lines.extend(in_full(reason).into_iter().map(|line| format!("  {line}")));
            lines.extend(self.changed_by.iter().flat_map(changers));
            if self.best_chance > 0.0 && self.best_chance < 1.0 {
                let best = percent(self.best_chance);
                lines.push(format!(
                    "With all other tests met, its draws allow at most {best} of landings."
                ));
            }
        }
        match (&self.here, &self.planet) {
            (Some(here), Some(_)) => {
                lines.extend(remarks(here).into_iter().map(|remark| format!("It {remark}.")))
            }
            (Some(here), None) if self.offered => lines.push(where_she_is(here)),
            _ => {}
        }
        if let Some(dropped) = self.trips.as_ref().and_then(|trips| trips.dropped.as_ref())
            && self.reason.as_ref() != Some(dropped)
        {
            lines.push("It could not be made there either:".to_owned());
            lines.extend(in_full(dropped).into_iter().map(|line| format!("  {line}")));
        }
        lines
    }

    pub(super) fn sources_heading(&self) -> String {
        format!("Its source matches {}", counted(self.sources.len() as u64, "planet"))
    }

    /// The sources that fare alike, together, with the best odds first.
    fn source_groups(&self) -> Table {
        let mut groups: BTreeMap<(String, String), Vec<&Source>> = BTreeMap::new();
        for source in &self.sources {
            groups
                .entry((wording::chance(&source.prospect), note(source)))
                .or_default()
                .push(source);
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by(|(_, one), (_, other)| {
            other[0]
                .prospect
                .chance
                .total_cmp(&one[0].prospect.chance)
                .then(other.len().cmp(&one.len()))
        });
        let mut table = Table::new(["chance", "planets", ""]);
        for ((chance, note), sources) in groups.iter().take(MOST_GROUPS) {
            let planets = listed(
                sources.iter().map(|source| &source.planet),
                if note.is_empty() { MOST_PLANETS } else { 3 },
            );
            table.row([Cell::number(chance), Cell::text(planets), Cell::text(note)]);
        }
        let rest: usize = groups.iter().skip(MOST_GROUPS).map(|(_, sources)| sources.len()).sum();
        if rest > 0 {
            table.row([
                Cell::text(""),
                Cell::text(format!("and {rest} more, which --json and --html list")),
            ]);
        }
        table
    }

    pub(super) fn trips_heading(&self, trips: &Trips) -> String {
        let count = trips.destinations.len();
        let from = self.planet.as_deref().unwrap_or_default();
        let mut load = Vec::new();
        if trips.tons != 0 {
            load.push(counted(trips.tons.max(0) as u64, "ton"));
        }
        if trips.passengers != 0 {
            load.push(counted(trips.passengers.max(0) as u64, "passenger"));
        }
        let payments = || trips.destinations.iter().chain(&trips.longest).map(|row| row.2);
        let pay = range(payments().min().unwrap_or(0), payments().max().unwrap_or(0));
        let at =
            if load.is_empty() { String::new() } else { format!(" at {}", load.join(" and ")) };
        format!("{} from {from}, paying {pay}{at}", counted(count as u64, "destination"))
    }

    pub(super) fn destination_table(&self, trips: &Trips) -> Table {
        let mut rows: Vec<(&Destination, &Destination)> = (trips.destinations.iter().enumerate())
            .map(|(index, shortest)| (shortest, trips.longest.get(index).unwrap_or(shortest)))
            .collect();
        rows.sort_by_key(|(shortest, _)| shortest.1);
        let mut table = Table::new(["planet", "system", "jumps", "payment", "days", ""]);
        for (Destination(planet, jumps, payment, days), longest) in rows {
            let system =
                self.galaxy.planet(planet).map(|planet| planet.system()).unwrap_or_default();
            let days = days
                .zip(longest.3)
                .map_or("-".to_owned(), |(one, other)| range(one.into(), other.into()));
            table.row([
                Cell::text(planet),
                Cell::text(system),
                Cell::number(range((*jumps).into(), longest.1.into())),
                Cell::number(range(*payment, longest.2)),
                Cell::number(days),
                Cell::text(if trips.unreachable.binary_search(planet).is_ok() {
                    "no route"
                } else {
                    ""
                }),
            ]);
        }
        table
    }
}

fn where_she_is(here: &Source) -> String {
    let outcome = match &here.prospect.reason {
        Some(reason) => {
            format!("stopped by `{}` ({}): {}", reason.test, reason.origin, in_short(reason))
        }
        None => wording::chance(&here.prospect),
    };
    format!("On {}, where she is: {outcome}.", here.planet)
}

fn range(one: i64, other: i64) -> String {
    if one == other { grouped(one) } else { format!("{} to {}", grouped(one), grouped(other)) }
}

/// What else there is to say of a source where the mission passes.
fn remarks(source: &Source) -> Vec<String> {
    let mut remarks = hindrances(&source.prospect);
    if !source.can_land && source.prospect.chance > 0.0 {
        remarks.push("needs a landing that the pilot is not allowed".to_owned());
    }
    remarks
}

pub(super) fn note(source: &Source) -> String {
    match &source.prospect.reason {
        Some(reason) if reason.test == Test::Place => reason.values.to_string(),
        Some(reason) => format!("stopped by `{}`, line {}", reason.test, reason.origin.line),
        None => remarks(source).join("; "),
    }
}

pub(super) fn trip_notes(trips: &Trips) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(expected) =
        trips.expected.filter(|_| trips.destinations.len() > 1 || !trips.longest.is_empty())
    {
        let per_jump = expected
            .pay_per_jump
            .map(|pay| format!(", or {} a jump", credits(pay)))
            .unwrap_or_default();
        let (jumps, pay) = (expected.jumps, credits(expected.payment));
        notes.push(format!("All are equally likely. Over all loads, the mean is {jumps:.1} jumps for {pay} credits{per_jump}."));
    }
    if !trips.longest.is_empty() {
        let sampled = if trips.is_sampled {
            " They are too many to try, so a sample stands for them."
        } else {
            ""
        };
        notes.push(format!(
            "The ranges are over the waypoints and stopovers that can be picked.{sampled}"
        ));
    }
    if !trips.unreachable.is_empty() {
        notes.push("The game counts a leg with no route as -1 jumps.".to_owned());
    }
    notes
}
