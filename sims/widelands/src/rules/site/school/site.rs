//! A training site as its users see it (training spec, part E).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Class, School, SoldierRequest};
use crate::rules::site::clock::Schedule;
use crate::rules::site::{Site, SiteSetup, State};
use crate::rules::{Course, Levels, RuleError, Skill, TrainingDefinition, TrainingType};

/// A running training site: a [`Site`] with soldiers in it, and a request for more.
///
/// ```
/// use sametick_widelands::files::Catalog;
/// use sametick_widelands::{Budget, Levels, SiteSetup, TrainingSite};
///
/// let kind = &Catalog::shipped().find_school("barbarians_battlearena")?.kind;
/// let mut arena = TrainingSite::new(kind.clone(), SiteSetup::staffed(kind.site()))?;
/// arena.site_mut().keep_full(true);
/// arena.soldier_arrives(Levels::default())?;
/// arena.site_mut().advance(60_000, &mut Budget::default())?;
/// assert_eq!(arena.soldiers(), [Levels([0, 0, 0, 1])]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct TrainingSite(Site);

/// Equal phases of an undisturbed site repeat.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SchoolPhase(Vec<u64>, Class);

impl TrainingSite {
    /// Builds a site with no soldiers, which asks for some at once.
    pub fn new(kind: Arc<TrainingType>, setup: SiteSetup) -> Result<Self, RuleError> {
        let site = kind.site().clone();
        let mut state = State::new(&site, setup)?;
        let mut school = Box::new(School::new(kind));
        school.review(&mut state, false);
        state.school = Some(school);
        state.restart();
        Ok(Self(Site { kind: site, state }))
    }

    /// Its clock, queues, workers and flag. To save them, serialise the training site.
    pub fn site(&self) -> &Site {
        &self.0
    }

    /// For passing time, and for all that can be done to a production site. Putting another site
    /// in its place makes the other methods panic.
    pub fn site_mut(&mut self) -> &mut Site {
        &mut self.0
    }

    fn school(&self) -> &School {
        self.0.state.school.as_ref().expect("a training site keeps its own site")
    }

    /// What kind of site it is.
    pub fn kind(&self) -> &Arc<TrainingType> {
        &self.school().kind
    }

    /// The soldiers, in the order of their arrival.
    pub fn soldiers(&self) -> &[Levels] {
        &self.school().class.soldiers
    }

    /// How many soldiers the player allows.
    pub fn capacity(&self) -> u32 {
        self.school().class.capacity
    }

    /// The soldiers that it asks the economy for.
    pub fn request(&self) -> Option<&SoldierRequest> {
        self.school().class.recruiter.request.as_ref()
    }

    /// For each skill and level, the count that grows while soldiers wait there. At 12 times the
    /// site's patience they may be dismissed.
    pub fn stalls(&self) -> impl Iterator<Item = (Skill, u8, u16)> {
        let stalls = self.school().class.stalls.iter();
        stalls.map(|(&(skill, level), stall)| (skill, level, stall.count))
    }

    /// A soldier comes in. There has to be a request, but he need not fit it.
    pub fn soldier_arrives(&mut self, soldier: Levels) -> Result<(), RuleError> {
        if self.request().is_none() {
            return Err(RuleError::invalid("the site is not asking for soldiers"));
        }
        self.0.state.in_school(|school, state| school.admit(state, soldier));
        Ok(())
    }

    /// From `every_ms` from now on, such a soldier arrives at that interval if he fits the request.
    /// 0 ends it.
    pub fn schedule_soldiers(&mut self, soldier: Levels, every_ms: u32) {
        self.0.state.in_school(|school, state| {
            let schedule = Schedule::starting(state.clock.now(), every_ms);
            school.class.supply = schedule.map(|schedule| (schedule, soldier));
        });
    }

    /// The player sets the capacity, which is capped by the site's own. The last soldiers leave if
    /// there are too many.
    pub fn set_capacity(&mut self, count: u32) {
        self.0.state.in_school(|school, state| {
            if count != school.class.capacity {
                school.class.recruiter.capacity_changed(school.class.capacity, count);
                school.class.capacity = count.min(school.kind.capacity());
                school.review(state, false);
            }
        });
    }

    /// The player sends out the soldier at this index. The request follows 100 ms later.
    pub fn expel(&mut self, index: usize) -> Result<Levels, RuleError> {
        let count = self.soldiers().len();
        let soldier = self.soldiers().get(index).copied().ok_or_else(|| {
            RuleError::invalid(format!("there is no soldier at index {index}: it has {count}"))
        })?;
        self.0.state.in_school(|school, state| _ = school.send_out(state, index));
        Ok(soldier)
    }

    /// Sets whether the economy has a soldier on his way, so that the site does not relax its
    /// request.
    pub fn set_coming(&mut self, on: bool) {
        self.0.state.in_school(|school, _| school.class.recruiter.is_someone_coming = on);
    }

    /// Everything that decides the future of an undisturbed site whose program has just ended.
    pub(crate) fn phase(&self) -> SchoolPhase {
        let now = self.0.state.clock.now();
        let mut class = self.school().class.clone();
        class.recruiter.since = now - class.recruiter.since;
        if let Some((schedule, _)) = &mut class.supply {
            schedule.next -= now;
        }
        SchoolPhase(self.0.phase(), class)
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    definition: TrainingDefinition,
    courses: Vec<Course>,
    class: Class,
    state: State,
}

impl From<TrainingSite> for Saved {
    fn from(site: TrainingSite) -> Self {
        let School { kind, class } = site.school().clone();
        let courses = kind.courses().to_vec();
        Self { definition: kind.definition(), courses, class, state: site.0.state }
    }
}

impl TryFrom<Saved> for TrainingSite {
    type Error = String;

    fn try_from(Saved { definition, courses, class, mut state }: Saved) -> Result<Self, String> {
        let kind = TrainingType::modified(definition, courses).map_err(|e| e.to_string())?;
        let is_possible = class.capacity <= kind.capacity()
            && class.soldiers.len() <= class.capacity as usize
            && class.turn < kind.courses().len().max(1)
            && class.recruiter.since <= state.clock.now()
            && class.recruiter.is_possible();
        if !is_possible {
            return Err("the site's soldiers could not have come about".to_owned());
        }
        let site = kind.site().clone();
        state.school = Some(Box::new(School { kind: Arc::new(kind), class }));
        Site::restored(site, state).map(Self)
    }
}
