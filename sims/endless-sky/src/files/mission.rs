//! Missions (spec 8).

use std::collections::BTreeMap;

use super::action::{uses_phrase, when};
use super::reading::Reading;
use super::syntax::Node;
use crate::rules::mission::{Action, Amount, Location, Stops, When};
use crate::rules::origin::Written;
use crate::{Mission, NoticeKind, Place};

const BARE_DAYS_PER_JUMP: i32 = 2;
/// The game knows these lines, and they change nothing in these rules.
const WITHOUT_EFFECT: [&str; 10] = [
    "apparent payment",
    "autosave",
    "color",
    "description",
    "invisible",
    "mark",
    "name",
    "stealth",
    "substitutions",
    "uuid",
];

fn place(key: &str) -> Option<Place> {
    match key {
        "job" => Some(Place::Job),
        "landing" => Some(Place::Landing),
        "shipyard" => Some(Place::Shipyard),
        "outfitter" => Some(Place::Outfitter),
        "job board" => Some(Place::JobBoard),
        "boarding" | "assisting" | "entering" | "transition" => Some(Place::InFlight),
        _ => None,
    }
}

impl Reading {
    pub(super) fn mission(&mut self, name: &str, node: &Node<'_>) -> Mission {
        let mut mission = Mission::new(name, self.quote(node));
        mission.tons.quote = mission.heading.clone();
        mission.passengers.quote = mission.heading.clone();
        let mut actions: BTreeMap<When, Action> = BTreeMap::new();
        let ((), notices) = self.apart(|reading| {
            for child in &node.children {
                if child.key() != "on" {
                    reading.mission_line(&mut mission, child);
                } else if let Some(when) = when(child) {
                    let new = || Action::new(when.clone(), reading.quote(child));
                    let action = actions.entry(when.clone()).or_insert_with(new);
                    reading.extend_action(action, child);
                } else {
                    reading.note(NoticeKind::DroppedLine, child);
                }
            }
        });
        Mission { actions: actions.into_values().collect(), notices, ..mission }
    }

    fn mission_line(&mut self, mission: &mut Mission, node: &Node<'_>) {
        if let Some(place) = place(node.key()) {
            mission.place = self.written(place, node);
            return;
        }
        match node.tokens[..] {
            ["repeat", ..] => {
                let times = self.int(node, 1);
                mission.repeat = self.written(times, node);
            }
            ["priority", ..] => mission.rank.priority = true,
            ["minor", ..] => mission.rank.minor = true,
            ["non-blocking", ..] => mission.rank.non_blocking = true,
            ["offer precedence", _, ..] => mission.rank.precedence = self.int(node, 1),
            ["source", planet, ..] => {
                mission.source.named = Some(self.written(planet.into(), node))
            }
            ["source"] => self.extend_filter(&mut mission.source.filter, node),
            ["destination", ..] => self.destination(&mut mission.destination, node),
            ["waypoint", ..] => self.add_stop(&mut mission.waypoints, node),
            ["stopover", ..] => self.add_stop(&mut mission.stopovers, node),
            ["complete", "at", ..] => self.extend_filter(&mut mission.complete_at, node),
            ["to", "offer", ..] => mission.to_offer.append(self.condition_set(node)),
            ["to", "accept", ..] => mission.to_accept.append(self.condition_set(node)),
            ["to", "complete", ..] => mission.to_complete.append(self.condition_set(node)),
            ["to", "fail", ..] => mission.to_fail.append(self.condition_set(node)),
            ["cargo", name, _, ..] => {
                mission.cargo = Some(name.into());
                mission.tons = self.amount(node, 2);
            }
            ["passengers", _, ..] => mission.passengers = self.amount(node, 1),
            ["deadline", ..] => self.add_deadline(mission, node),
            ["distance calculation settings", ..] => self.extend_travel(&mut mission.travel, node),
            ["clearance", ..] => {
                let text = node.token(1).unwrap_or("auto");
                mission.clearance.granted = !text.is_empty();
                mission.clearance.automatic = text == "auto";
                self.extend_filter(&mut mission.clearance.filter, node);
            }
            ["ignore", "clearance", ..] => mission.clearance.ignored = true,
            ["infiltrating", ..] => mission.clearance.infiltrating = true,
            ["failed", ..] => mission.failed = Some(self.quote(node)),
            ["npc", ..] => self.note(NoticeKind::Npc, node),
            ["timer", ..] => self.note(NoticeKind::Timer, node),
            ["illegal", ..] => self.note(NoticeKind::Fine, node),
            ["blocked", ..] => self.note(NoticeKind::Blocked, node),
            ["name" | "description", ..] if uses_phrase(node) => {
                self.note(NoticeKind::Phrase, node)
            }
            ["to" | "cargo" | "passengers", ..] => self.note(NoticeKind::DroppedLine, node),
            _ if WITHOUT_EFFECT.contains(&node.key()) => {}
            _ => self.note(NoticeKind::UnknownLine, node),
        }
    }

    fn destination(&mut self, destination: &mut Location, node: &Node<'_>) {
        if let [_, planet] = node.tokens[..] {
            destination.named = Some(self.written(planet.into(), node));
            return;
        }
        // Most likely a name of several words without its quotes.
        if node.tokens.len() > 2 {
            self.note(NoticeKind::DroppedLine, node);
        }
        self.extend_filter(&mut destination.filter, node);
    }

    fn add_stop(&mut self, stops: &mut Stops, node: &Node<'_>) {
        match node.tokens[1..] {
            [place, "visited", ..] => stops.done.push(place.into()),
            [place, ..] => stops.named.push(self.written(place.into(), node)),
            [] if node.children.is_empty() => self.note(NoticeKind::DroppedLine, node),
            [] => stops.filters.push(self.new_filter(node)),
        }
    }

    fn amount(&mut self, node: &Node<'_>, first: usize) -> Written<Amount> {
        if let Some(line) = node.children.iter().find(|child| child.key() == "illegal") {
            self.note(NoticeKind::Fine, line);
        }
        let (base, limit) = (self.int(node, first), self.int(node, first + 1));
        let chance = self.real(node, first + 2);
        self.written(Amount { base, limit, chance }, node)
    }

    fn add_deadline(&mut self, mission: &mut Mission, node: &Node<'_>) {
        mission.deadline.quote = self.quote(node);
        let deadline = &mut mission.deadline.value;
        match node.tokens.len() {
            1 => deadline.per_jump = deadline.per_jump.wrapping_add(BARE_DAYS_PER_JUMP),
            2 | 3 => {
                deadline.base = (f64::from(deadline.base) + self.real(node, 1)) as i32;
                deadline.per_jump = (f64::from(deadline.per_jump) + self.real(node, 2)) as i32;
            }
            _ => deadline.date = self.date(node),
        }
    }
}
