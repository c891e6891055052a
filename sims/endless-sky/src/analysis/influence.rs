//! Which missions and events could change what stops a mission.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::probe::Probe;
use crate::name::Name;
use crate::rules::conditions::{Condition, Meaning};
use crate::{GameData, Mission, Reason, RuleError, Test, Thing, Values, Writer};

/// The endings of a mission's own conditions, and what raises each.
pub(super) const COUNTERS: [(&str, &str); 6] = [
    ("offered", "accepting or declining it"),
    ("active", "accepting it, until it ends"),
    ("done", "completing it"),
    ("failed", "failing or aborting it"),
    ("aborted", "aborting it"),
    ("declined", "declining it"),
];

/// Something that a failing test looked at, and what changes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Influence {
    /// The condition, or none for the map.
    pub condition: Option<String>,
    /// Whether the game itself changes it in the course of play.
    pub changes_in_play: bool,
    /// The lines that write the condition; for the map, the events after which the test passes.
    pub writers: Vec<Writer>,
}

/// Whether a condition changes without any line of the data saying so.
pub(super) fn changes_in_play(condition: &Condition) -> bool {
    !matches!(condition.meaning, Meaning::Stored) || &*condition.name == "combat rating"
}

/// The lines that write a condition, with the mission or event whose own condition it is.
pub(super) fn writers(data: &GameData, condition: &Name) -> Vec<Writer> {
    let mut writers = data.writers.get(condition).cloned().unwrap_or_default();
    if let Some((name, ending)) = condition.rsplit_once(": ")
        && let Some((_, cause)) = COUNTERS.iter().find(|(counter, _)| *counter == ending)
        && let Some(mission) = data.find_mission(name)
    {
        let origin = mission.origin().clone();
        writers.insert(
            0,
            Writer { kind: Thing::Mission, name: name.into(), origin, text: (*cause).into() },
        );
    }
    if let Some(name) = condition.strip_prefix("event: ") {
        writers.splice(0..0, event_itself(data, &name.into()));
    }
    writers
}

fn event_itself(data: &GameData, name: &Name) -> Option<Writer> {
    let event = data.events.get(name)?;
    let text = match event.date {
        _ if event.disabled => "it is disabled".to_owned(),
        Some(date) => format!("it happens on {date}"),
        None => "when it happens".to_owned(),
    };
    Some(Writer {
        kind: Thing::Event,
        name: Arc::from(&**name),
        origin: event.origin.clone(),
        text: text.into(),
    })
}

pub(crate) fn is_a_draw(condition: &str) -> bool {
    condition == "random" || condition.starts_with("roll: ")
}

fn gather_read<'a>(reason: &'a Reason, names: &mut Vec<&'a str>) {
    match &reason.values {
        Values::Conditions { read, .. } => names.extend(read.iter().map(|(name, _)| name.as_str())),
        Values::Together { lines } => lines.iter().for_each(|line| gather_read(line, names)),
        _ => {}
    }
}

impl Probe {
    /// What could change a reason. `passes` tries the failing test again on another map.
    pub(super) fn influences(
        &mut self,
        mission: &Mission,
        reason: &Reason,
        passes: impl Fn(&mut Self) -> Result<bool, RuleError>,
    ) -> Result<Vec<Influence>, RuleError> {
        let data = Arc::clone(&self.game.data);
        if is_about_the_map(reason.test) {
            let mut writers = Vec::new();
            for event in self.map_events() {
                if self.branch(|probe| {
                    probe.is_terse = true;
                    probe.change_map(&event)?;
                    passes(probe)
                })? {
                    writers
                        .extend(self::writers(&data, &format!("event: {event}").as_str().into()));
                }
            }
            return Ok(vec![Influence { condition: None, changes_in_play: false, writers }]);
        }
        let mut names = Vec::new();
        gather_read(reason, &mut names);
        if reason.test == Test::Repeat {
            names.push(&mission.times_offered.name);
        }
        names.sort_unstable();
        names.dedup();
        names.retain(|name| !is_a_draw(name));
        let influence = |name: &str| {
            let condition = Condition::new(name);
            let writers = writers(&data, &condition.name);
            Influence {
                condition: Some(name.to_owned()),
                changes_in_play: changes_in_play(&condition),
                writers,
            }
        };
        Ok(names.into_iter().map(influence).collect())
    }
}

pub(super) fn is_about_the_map(test: Test) -> bool {
    matches!(
        test,
        Test::Place
            | Test::Source
            | Test::Waypoint
            | Test::Stopover
            | Test::Destination
            | Test::Defined
    )
}
