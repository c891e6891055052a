//! Which soldiers a training site asks for (training spec, part D).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::School;
use crate::rules::site::State;
use crate::rules::site::clock::Owner;
use crate::rules::{Course, Levels, Skill};

/// The longest that a site holds out for the soldiers that it asked for.
const WAIT_MS: u64 = 5555;
const HIGHEST_TOTAL: u32 = 254;
const MOST_BOUNCES: u32 = 254;
/// More dismissals of newcomers than this put a ceiling on the request.
const BOUNCES_ALLOWED: u32 = 3;

/// Whom the economy is to pick first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Preference {
    /// The least trained.
    Rookies,
    /// The best trained.
    Heroes,
}

/// A training site's request for soldiers. Ranges include both ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SoldierRequest {
    /// How many it wants.
    pub count: u32,
    /// Whom the economy is to pick first.
    pub prefer: Preference,
    /// The range for the sum of a soldier's levels, if there is one.
    pub total: Option<[u32; 2]>,
    /// He has to be within the range of one of these skills.
    pub skills: BTreeMap<Skill, [u8; 2]>,
}

impl SoldierRequest {
    /// Whether the economy may send this soldier.
    pub fn fits(&self, soldier: Levels) -> bool {
        self.total.is_none_or(|[from, to]| (from..=to).contains(&soldier.total()))
            && self.skills.iter().any(|(&skill, &[from, to])| (from..=to).contains(&soldier[skill]))
    }
}

/// The request, and what the site has learnt about the soldiers on offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Recruiter {
    pub(super) request: Option<SoldierRequest>,
    /// It asks for soldiers whose total is above this.
    floor: u32,
    /// The highest total of those who left.
    best: u32,
    dismissed_total: u32,
    /// The time of the latest arrival or new request.
    pub(super) since: u64,
    /// The latest soldier to leave was dismissed.
    dismissed: bool,
    /// It asks for rookies.
    weak: bool,
    /// Nothing has happened since the latest arrival.
    fresh: bool,
    /// The player has raised the capacity, so the next request takes anyone.
    eager: bool,
    /// How often in a row an arrival was followed by a dismissal.
    bounces: u32,
    pub(super) is_someone_coming: bool,
}

/// What a review has decided so far.
struct Review {
    wait_ms: u64,
    ceiling: Option<u32>,
    renew: bool,
}

impl Recruiter {
    pub(super) fn new() -> Self {
        Self {
            request: None,
            floor: 2,
            best: 1,
            dismissed_total: 1,
            since: 0,
            dismissed: false,
            weak: false,
            fresh: false,
            eager: false,
            bounces: 0,
            is_someone_coming: false,
        }
    }

    /// Whether its numbers are small enough to have come about.
    pub(super) fn is_possible(&self) -> bool {
        let highest = Levels([u8::MAX; 4]).total();
        self.floor.max(self.best).max(self.dismissed_total) <= highest
            && self.bounces <= MOST_BOUNCES
    }

    /// Returns whether the request is to be reviewed as if someone had arrived.
    pub(super) fn graduated(&mut self, soldier: Levels) -> bool {
        self.best = self.best.max(soldier.total());
        self.bounces = 0;
        std::mem::take(&mut self.dismissed)
    }

    pub(super) fn progressed(&mut self) {
        self.bounces = 0;
        self.fresh = false;
    }

    pub(super) fn dismissed(&mut self, soldier: Levels) {
        self.best = self.best.max(soldier.total());
        self.dismissed_total = soldier.total();
        self.dismissed = true;
        if self.fresh && self.bounces < MOST_BOUNCES {
            self.bounces += 1;
            self.fresh = false;
        }
    }

    pub(super) fn capacity_changed(&mut self, from: u32, to: u32) {
        if (from, to) == (0, 1) {
            self.bounces = 0;
            self.dismissed = false;
        } else if to > from {
            self.eager = true;
        }
    }

    fn wait_at_floor_ms(&self) -> u64 {
        WAIT_MS / u64::from(self.floor.max(1))
    }

    fn limit_bouncing(&mut self, review: &mut Review, with_arrival: bool) {
        if self.bounces <= BOUNCES_ALLOWED {
            return;
        }
        review.ceiling = (BOUNCES_ALLOWED + self.best).checked_sub(self.bounces);
        if review.ceiling.is_none() {
            self.bounces = 0;
        }
        review.renew |= with_arrival;
    }

    fn note_arrival(&mut self, review: &mut Review, now: u64) {
        self.fresh = true;
        if self.weak != self.dismissed {
            self.weak = self.dismissed;
            review.renew = true;
        }
        self.floor = if self.weak {
            self.dismissed_total
        } else {
            (self.floor + self.best).div_ceil(2).min(self.best).max(1)
        };
        self.since = now;
    }

    fn relax_if_nobody_came(&mut self, review: &mut Review, now: u64, is_empty: bool) {
        if !self.weak && review.ceiling.is_none() {
            review.wait_ms = self.wait_at_floor_ms();
        }
        if self.is_someone_coming || now <= self.since + review.wait_ms {
            return;
        }
        review.renew = true;
        let mut forgives = false;
        if self.floor > 0 {
            self.floor -= 1;
            review.wait_ms = self.wait_at_floor_ms();
        } else {
            forgives = self.weak;
        }
        if self.bounces >= BOUNCES_ALLOWED && is_empty {
            self.bounces = 0;
            forgives = true;
        }
        if forgives {
            self.weak = false;
            self.dismissed = false;
        }
    }
}

impl School {
    pub(in crate::rules::site) fn review(&mut self, state: &mut State, with_arrival: bool) {
        let now = state.clock.now();
        let room = self.class.capacity.saturating_sub(self.class.soldiers.len() as u32);
        let recruiter = &mut self.class.recruiter;
        let mut review = Review { wait_ms: WAIT_MS, ceiling: None, renew: false };
        recruiter.limit_bouncing(&mut review, with_arrival);
        if with_arrival {
            recruiter.note_arrival(&mut review, now);
        }
        if room == 0 {
            recruiter.request = None;
            while self.class.soldiers.len() > self.class.capacity as usize {
                self.send_out(state, self.class.soldiers.len() - 1);
            }
            return;
        }
        if recruiter.request.is_some() {
            recruiter.relax_if_nobody_came(&mut review, now, self.class.soldiers.is_empty());
        }
        match &mut recruiter.request {
            Some(request) if !review.renew => request.count = room,
            _ => self.renew(state, review, room),
        }
    }

    fn renew(&mut self, state: &mut State, mut review: Review, count: u32) {
        let recruiter = &mut self.class.recruiter;
        if std::mem::take(&mut recruiter.eager) {
            recruiter.weak = false;
            recruiter.floor = 0;
            review.ceiling = None;
        }
        recruiter.since = state.clock.now();
        let total = match review.ceiling {
            Some(ceiling) => Some([0, ceiling]),
            // QUIRK: training part D, `training-empty`. So a total of 1 is never asked for ahead
            // of recruits.
            None if recruiter.floor > 0 => {
                state.clock.set(Owner::Site, recruiter.since + review.wait_ms + 1);
                Some([recruiter.floor + 1, HIGHEST_TOTAL])
            }
            None => None,
        };
        let prefer = if recruiter.weak { Preference::Rookies } else { Preference::Heroes };
        let courses = self.kind.courses().iter();
        let skills = courses.map(|&course| (course.skill, self.wanted_levels(course))).collect();
        self.class.recruiter.request = Some(SoldierRequest { count, prefer, total, skills });
    }

    /// A site that asks for rookies leaves out the levels from the first one that has stalled.
    fn wanted_levels(&self, course: Course) -> [u8; 2] {
        let has_stalled = |level: &u8| {
            let stall = self.class.stalls.get(&(course.skill, *level));
            self.class.recruiter.weak && stall.is_some_and(|&stall| self.is_out_of_patience(stall))
        };
        let stalled = course.levels().skip(1).find(has_stalled);
        [course.low, stalled.map_or(course.high, |level| level - 1)]
    }
}
