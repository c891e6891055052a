//! Sources and destinations that match nothing.
//!
//! Many missions are written for the map as some event leaves it. So one that has no place on the
//! map as it stands is tried again after each event, and after the events in a row.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::terms::Extremes;
use super::{Finding, FindingKind, Review};
use crate::analysis::probe::Probe;
use crate::analysis::prospect::check_screen;
use crate::name::Name;
use crate::rules::game::Viewpoint;
use crate::{Galaxy, Mission, Planet, Reason, RuleError, Test, Values};

const MOST_TOURS: usize = 64;

/// How a mission fares on one map.
#[derive(Default)]
struct Placement {
    faults: Vec<Finding>,
    doubts: Vec<Finding>,
    /// How far it gets, so that the map that suits it best can be told.
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    NoSource,
    NoDestination,
    /// It is made, but no destination can be reached, and its deadline or pay suffers.
    NoRoute,
    Placed,
}

/// A mission, and the best that is known of it so far.
struct Case<'a> {
    mission: &'a Mission,
    placement: Placement,
    /// What that needed, if not the map as it stands.
    needs: Option<String>,
}

pub(super) fn review(
    probe: &mut Probe,
    review: &mut Review,
    missions: &[&Mission],
) -> Result<(), RuleError> {
    let mut cases = Vec::new();
    for &mission in missions {
        if probe.lacks_outfitters(mission) {
            review.leave_open(
                "places that go by `outfits`: these files define no `outfitter`",
                mission,
            );
            continue;
        }
        cases.push(Case { mission, placement: place(probe, mission)?, needs: None });
    }
    for planets_too in [false, true] {
        probe.branch(|probe| {
            probe.explore(planets_too);
            retry(probe, &mut cases, "places have been visited")
        })?;
    }
    let is_open =
        |cases: &[Case<'_>]| cases.iter().any(|case| case.placement.stage < Stage::Placed);
    let events = probe.map_events();
    for event in &events {
        if is_open(&cases) {
            probe.branch(|probe| {
                after(probe, event, &mut cases, &format!("the event \"{event}\" has happened"))
            })?;
        }
    }
    probe.branch(|probe| {
        for event in &events {
            if is_open(&cases) {
                after(
                    probe,
                    event,
                    &mut cases,
                    &format!("events up to \"{event}\" have happened"),
                )?;
            }
        }
        Ok(())
    })?;
    for Case { mission, placement, needs } in cases {
        review.faults.extend(placement.faults);
        review.doubts.extend(placement.doubts);
        if let Some(needs) = needs {
            review.leave_open(format!("whether {needs} by then, as its places need"), mission);
        }
    }
    Ok(())
}

fn after(
    probe: &mut Probe,
    event: &Name,
    cases: &mut [Case<'_>],
    needs: &str,
) -> Result<(), RuleError> {
    probe.change_map(event)?;
    retry(probe, cases, needs)
}

fn retry(probe: &mut Probe, cases: &mut [Case<'_>], needs: &str) -> Result<(), RuleError> {
    // These reasons are seldom shown, and their advice on names is the costly part.
    probe.is_terse = true;
    for case in cases.iter_mut().filter(|case| case.placement.stage < Stage::Placed) {
        if place(probe, case.mission)?.stage > case.placement.stage {
            probe.is_terse = false;
            case.placement = place(probe, case.mission)?;
            case.needs = Some(needs.to_owned());
            probe.is_terse = true;
        }
    }
    Ok(())
}

fn place(probe: &mut Probe, mission: &Mission) -> Result<Placement, RuleError> {
    let galaxy = Arc::clone(&probe.game.galaxy);
    let failing = |stage, kind, lead: &str, reasons: &[Reason]| Placement {
        faults: reasons
            .iter()
            .map(|reason| Finding::of_reason(kind, mission, lead, reason))
            .collect(),
        doubts: Vec::new(),
        stage,
    };
    let sources = match sources(probe, &galaxy, mission)? {
        Ok(sources) => sources,
        Err(reason) => {
            return Ok(failing(
                Stage::NoSource,
                FindingKind::Source,
                "no planet offers it: ",
                &[reason],
            ));
        }
    };
    let misnamed = probe.misnamed(mission)?;
    if !misnamed.is_empty() {
        return Ok(failing(Stage::NoDestination, FindingKind::Destination, "", &misnamed));
    }
    let never = |reason| {
        failing(Stage::NoDestination, FindingKind::Destination, "it can never be made: ", &[reason])
    };
    if let Some(reason) = hopeless_anywhere(probe, &galaxy, mission)? {
        return Ok(never(reason));
    }
    let mut extremes = Extremes::default();
    let mut dead_ends = Vec::new();
    for &source in &sources {
        probe.stand_on(source)?;
        // Only the first dead end is shown.
        let is_terse = probe.is_terse;
        probe.is_terse = true;
        let mut picks = probe.picks(mission, false)?;
        probe.is_terse = is_terse || !dead_ends.is_empty();
        if picks.is_err() {
            // A pilot can earn the right to land.
            picks = probe.picks(mission, true)?;
        }
        probe.is_terse = is_terse;
        match picks {
            Ok(picks) => {
                extremes.add(mission, source, &probe.routes(mission, &picks, MOST_TOURS)?.routes)
            }
            Err(reason) => dead_ends.push((source, reason)),
        }
    }
    let count = dead_ends.len();
    let mut placement = Placement { stage: Stage::Placed, ..Placement::default() };
    if let Some((source, reason)) = dead_ends.into_iter().next() {
        if count == sources.len() {
            return Ok(never(reason));
        }
        let (all, name) = (sources.len(), source.name());
        let lead = format!(
            "it cannot be made in {count} of the {all} systems that offer it, as on {name}: "
        );
        placement.doubts.push(Finding::of_reason(
            FindingKind::Destination,
            mission,
            &lead,
            &reason,
        ));
    }
    extremes.report(mission, &mut placement.faults, &mut placement.doubts);
    if !placement.faults.is_empty() && !extremes.has_whole_route() {
        placement.stage = Stage::NoRoute;
    }
    Ok(placement)
}

/// One planet that can show the mission for each system that has one. Trips depend on no more.
fn sources<'g>(
    probe: &mut Probe,
    galaxy: &'g Galaxy,
    mission: &Mission,
) -> Result<Result<Vec<&'g Planet>, Reason>, RuleError> {
    let mut sources = probe.sources(galaxy, mission)?;
    let Some(&first) = sources.first() else {
        return probe.why_no_source(galaxy, mission).map(Err);
    };
    let mut systems = BTreeSet::new();
    sources.retain(|planet| {
        check_screen(mission, planet).is_none() && systems.insert(planet.system())
    });
    let lacking =
        probe.game.explain(check_screen(mission, first).filter(|_| sources.is_empty()))?;
    let Some(reason) = lacking else { return Ok(Ok(sources)) };
    let fact = format!("{} matches its source, but {}", first.name(), reason.values);
    Ok(Err(Reason { values: Values::Fact { fact }, ..reason }))
}

/// Why a destination matches nothing from any origin, which saves trying each.
fn hopeless_anywhere(
    probe: &mut Probe,
    galaxy: &Galaxy,
    mission: &Mission,
) -> Result<Option<Reason>, RuleError> {
    let filter = &mission.destination.filter;
    let parts = filter.parts();
    let depends_on_source = parts[1..].iter().any(|part| part.distance().is_some())
        || parts.iter().any(|part| part.visited.is_some());
    if mission.destination.named.is_some() || filter.is_empty() || depends_on_source {
        return Ok(None);
    }
    Ok(probe.planets_or_why_none(galaxy, Test::Destination, filter, Viewpoint::Nowhere)?.err())
}
