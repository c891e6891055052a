//! Deadlines and payments, over every trip that a mission can be made with.

use super::{Finding, FindingKind};
use crate::analysis::routes::Route;
use crate::analysis::trips::least_payment;
use crate::{Mission, NoticeKind, Place, Planet};

/// The trips whose terms are wrong.
#[derive(Default)]
pub(super) struct Extremes {
    trips: usize,
    whole_trips: usize,
    past_at_once: Tally,
    too_near: Tally,
    unpaid: Tally,
}

/// How many trips have a fault, and the first in words.
#[derive(Default)]
struct Tally {
    count: usize,
    first: Option<String>,
}

impl Tally {
    fn add(&mut self, example: impl FnOnce() -> String) {
        self.count += 1;
        self.first.get_or_insert_with(example);
    }
}

impl Extremes {
    pub(super) fn add(&mut self, mission: &Mission, source: &Planet, routes: &[Route]) {
        let days = |jumps| mission.deadline.value.days(jumps);
        for route in routes {
            self.trips += 1;
            self.whole_trips += usize::from(!route.has_gap);
            let trip = |jumps: i32| {
                let gap =
                    if route.has_gap { ", since a leg with no route counts as -1" } else { "" };
                format!(
                    "from {} to {} the jumps are {jumps}{gap}",
                    source.name(),
                    route.destination
                )
            };
            let ends = [route.fewest_jumps, route.most_jumps];
            let first_with_days = |test: fn(i32, i32) -> bool| {
                ends.iter().find_map(|&jumps| {
                    Some((jumps, days(jumps).filter(|&days| test(days, jumps))?))
                })
            };
            // Taking off takes a day, and so does each jump.
            if let Some((jumps, days)) = first_with_days(|days, _| days <= 0) {
                self.past_at_once.add(|| format!("{}, and the days {days}", trip(jumps)));
            } else if let Some((jumps, days)) = first_with_days(|days, jumps| days <= jumps) {
                self.too_near.add(|| format!("{}, and the days {days}", trip(jumps)));
            }
            let unpaid = ends.into_iter().find(|&jumps| least_payment(mission, jumps) <= 0);
            if let Some(jumps) = unpaid.filter(|_| mission.completion_payment().is_some()) {
                self.unpaid.add(|| {
                    format!("{}, and the pay {}", trip(jumps), least_payment(mission, jumps))
                });
            }
        }
    }

    pub(super) fn has_whole_route(&self) -> bool {
        self.whole_trips > 0
    }

    pub(super) fn report(
        &self,
        mission: &Mission,
        faults: &mut Vec<Finding>,
        doubts: &mut Vec<Finding>,
    ) {
        let finding = |kind, origin, tally: &Tally, what: &str| {
            let share = match tally.count {
                _ if self.trips == 1 => String::new(),
                count if count == self.trips => " on every trip".to_owned(),
                count => format!(" on {count} of {} trips", self.trips),
            };
            Some(Finding::new(
                kind,
                mission,
                origin,
                format!("{what}{share}: {}", tally.first.as_ref()?),
            ))
        };
        let deadline = &mission.deadline.quote.origin;
        let past = "the deadline is past as soon as the pilot takes off";
        faults.extend(finding(FindingKind::Deadline, deadline, &self.past_at_once, past));
        let near = "the deadline leaves less than a day for taking off and one for each jump";
        doubts.extend(finding(FindingKind::Deadline, deadline, &self.too_near, near));
        if let Some(line) = mission.completion_payment() {
            let has_load = mission.tons.value.base != 0 || mission.passengers.value.base != 0;
            let what = match line.value.rate {
                rate if rate != 0 && !has_load => {
                    "its rate has no cargo or passengers to pay for, so it pays zero or less"
                }
                _ => "it pays zero or less",
            };
            faults.extend(finding(FindingKind::Payment, &line.quote.origin, &self.unpaid, what));
        }
        if is_unpaid_job(mission) {
            let message = "this job has no `payment`".to_owned();
            doubts.push(Finding::new(FindingKind::Payment, mission, mission.origin(), message));
        }
        for amount in [&mission.tons, &mission.passengers] {
            let load = amount.value;
            if load.chance != 0.0 && load.limit < 1 && (load.base, load.limit) != (0, 0) {
                let message = format!(
                    "`{}`: what the game draws when the second number is below 1 is not known",
                    amount.quote.text
                );
                doubts.push(Finding::new(
                    FindingKind::Syntax,
                    mission,
                    &amount.quote.origin,
                    message,
                ));
            }
        }
    }
}

/// Whether a job has nothing that could reward it, even among what the rules leave out.
fn is_unpaid_job(mission: &Mission) -> bool {
    use NoticeKind::{Conversation, Npc, Outfit, Ship, Timer};
    mission.place() == Place::Job
        && mission.actions.iter().all(|action| action.payment.is_none())
        && !mission
            .notices()
            .iter()
            .any(|it| matches!(it.kind, Conversation | Npc | Outfit | Ship | Timer))
}
