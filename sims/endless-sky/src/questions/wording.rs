//! Reasons and odds in words, for text and pages alike.

use sametick_kit::render::{Text, Tone, grouped, percent};

use crate::analysis::{Caveats, Influence, Prospect, is_a_draw, listed};
use crate::{Place, Reason, Test, Values};

const MOST_WRITERS: usize = 8;

pub(super) fn screen(place: Place) -> &'static str {
    match place {
        Place::Spaceport => "offered in the spaceport",
        Place::Landing => "offered on landing",
        Place::Job => "a job",
        Place::Shipyard => "offered in the shipyard",
        Place::Outfitter => "offered in the outfitter",
        Place::JobBoard => "offered on opening the job board",
        Place::InFlight => "offered in flight",
    }
}

pub(super) fn whose(has_pilot: bool) -> &'static str {
    if has_pilot { "this pilot" } else { "a new pilot" }
}

pub(super) fn credits(mean: f64) -> String {
    grouped(mean.round() as i64)
}

pub(super) fn chance(prospect: &Prospect) -> String {
    format!("{}{}", if prospect.is_upper_bound { "at most " } else { "" }, percent(prospect.chance))
}

/// What can still keep a mission from the pilot once it has passed.
pub(super) fn hindrances(prospect: &Prospect) -> Vec<String> {
    let pushed = prospect.competition.iter().map(|competition| {
        let (stays, rivals) = (percent(competition.chance_to_stay), listed(&competition.rivals, 3));
        format!("then stays on the list with {stays}, against {rivals}")
    });
    let blocked = prospect.obstacle.iter().map(|reason| match (&reason.values, reason.test) {
        (Values::Amount { of, wanted, found }, Test::Load) => {
            let unit = if *wanted == 1 { of.trim_end_matches('s') } else { of };
            format!("does not fit: {wanted} {unit}, {found} free")
        }
        _ => format!("cannot be accepted: {}", in_short(reason)),
    });
    pushed.chain(blocked).collect()
}

/// The line that fails, or the values that it met if those say more.
pub(super) fn in_short(reason: &Reason) -> String {
    match &reason.values {
        Values::Conditions { read, .. } => {
            let known: Vec<_> = read.iter().filter(|(name, _)| !is_a_draw(name)).collect();
            let is_plain = reason.text.starts_with("has ") || known.is_empty();
            match known[..] {
                _ if is_plain => reason.text.clone(),
                [(_, value)] if read.len() == 1 => format!("{} (it is {value})", reason.text),
                _ => {
                    let values = known.iter().map(|(name, value)| format!("\"{name}\" is {value}"));
                    format!("{} ({})", reason.text, listed(values, 2))
                }
            }
        }
        Values::Together { lines } => {
            format!("{} [{}]", reason.text, listed(lines.iter().map(in_short), 2))
        }
        Values::Malformed => format!("`{}` does not parse", reason.text),
        values => values.to_string(),
    }
}

/// The line at its place, with the values under it.
pub(super) fn in_full(reason: &Reason) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", reason.origin, reason.text)];
    match &reason.values {
        Values::Together { lines: parts } => {
            lines.extend(parts.iter().flat_map(in_full).map(|line| format!("  {line}")));
        }
        values => lines.push(format!("  {values}")),
    }
    lines
}

pub(super) fn changers(influence: &Influence) -> Vec<String> {
    let subject = influence.condition.as_ref().map(|name| format!("\"{name}\""));
    let heading = match (subject, influence.writers.is_empty(), influence.changes_in_play) {
        (None, true, _) => "No single event's change to the map lets it pass this test.".to_owned(),
        (None, false, _) => "It passes this test after one of these events:".to_owned(),
        (Some(name), true, true) => format!("{name} changes in the course of play."),
        (Some(name), true, false) => format!("Nothing in these files sets {name}."),
        (Some(name), false, true) => format!("{name} changes in the course of play, and by:"),
        (Some(name), false, false) => format!("{name} is changed by:"),
    };
    let writers = influence.writers.iter().take(MOST_WRITERS);
    let mut lines = vec![heading];
    lines.extend(
        writers.map(|it| format!("  {} \"{}\" ({}): {}", it.kind, it.name, it.origin, it.text)),
    );
    if influence.writers.len() > MOST_WRITERS {
        lines.push(format!(
            "  and {} more, which --json lists",
            influence.writers.len() - MOST_WRITERS
        ));
    }
    lines
}

pub(super) fn add_warnings(text: &mut Text, caveats: &Caveats) {
    if !caveats.warnings.is_empty() {
        text.gap().warnings(&caveats.warnings);
    }
    if !caveats.guesses.is_empty() {
        text.toned(Tone::Faint, "--set NAME=VALUE gives a computed condition another value.")
            .line("");
    }
}
