//! A soldier's stay in one training site: alone, and among a stream of others.

use std::collections::BTreeSet;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::{Amounts, Assumptions, HOUR_MS, add_scaled, scaled};
use crate::files::School;
use crate::rules::SchoolPhase;
use crate::{Action, EventKind, Levels, RuleError, SiteType, TrainingSite};

/// A site that finishes nobody for this long is taken never to.
const LONGEST_WAIT_MS: u64 = 24 * HOUR_MS;
/// A site that does not repeat itself is averaged over this long.
const LONGEST_WINDOW_MS: u64 = 48 * HOUR_MS;
/// How often a soldier is on offer to a site that is kept full.
const OFFER_MS: u32 = 1000;
const TICK_WORK: u64 = 20;

/// One soldier's stay in a training site where he is alone.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Visit {
    /// The site.
    pub site: String,
    /// His levels when he comes.
    pub arrives: Levels,
    /// His levels when he goes.
    pub leaves: Levels,
    /// The time in between.
    pub time_ms: u64,
    /// The wares that his training takes.
    pub consumed: Amounts,
    /// The wares that the site gives back, such as his old weapons.
    pub returned: Amounts,
    /// The wares that the site is not given, so that he learns no more than is wanted.
    pub withheld: Vec<String>,
    /// Whether the player has to send him out, since the site would go on.
    pub expelled: bool,
    /// What the site delivers when such soldiers are always on offer.
    pub steady: Option<Steady>,
}

/// A training site that is kept full of soldiers.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Steady {
    /// The time until it finishes the first.
    pub first_ms: u64,
    /// The mean time between two from then on.
    pub every_ms: f64,
    /// The same as a rate.
    pub per_hour: f64,
    /// Whether it was seen to repeat itself exactly. If not, these are means over two days.
    pub exact: bool,
    /// The wares that it takes for each.
    pub consumed: Amounts,
    /// The wares that it gives back for each.
    pub returned: Amounts,
}

/// What a site is to teach, and what it is denied.
pub(super) struct Lesson<'a> {
    school: &'a School,
    wanted: Levels,
    withheld: Vec<String>,
    assumptions: Assumptions,
}

/// The inputs that a program and those that it calls consume.
fn wares_of<'a>(kind: &'a SiteType, program: &str) -> BTreeSet<&'a str> {
    let inputs = &kind.definition().inputs;
    let mut wares = BTreeSet::new();
    let mut waiting = Vec::from_iter(kind.program_id(program));
    let mut seen = BTreeSet::new();
    while let Some(next) = waiting.pop() {
        for action in &kind.program(next).actions {
            match action {
                Action::Call { program, .. } if seen.insert(*program) => waiting.push(*program),
                Action::Consume(groups) => {
                    let items = groups.iter().flat_map(|group| &group.items);
                    wares.extend(items.filter_map(|it| inputs.get(it.index())).map(|it| &*it.name));
                }
                _ => {}
            }
        }
    }
    wares
}

impl<'a> Lesson<'a> {
    /// A player keeps a site from teaching too much by denying it what only the higher steps take.
    pub(super) fn new(school: &'a School, wanted: Levels, assumptions: &Assumptions) -> Self {
        let mut needed = BTreeSet::new();
        let mut spare = BTreeSet::new();
        for course in school.kind.courses() {
            for level in course.levels() {
                let wares = if level < wanted[course.skill] { &mut needed } else { &mut spare };
                wares.extend(wares_of(school.kind.site(), &course.skill.program(level)));
            }
        }
        let withheld: Vec<String> = spare.difference(&needed).map(|&it| it.to_owned()).collect();
        let mut assumptions = assumptions.clone();
        assumptions.supply_every_ms.extend(withheld.iter().map(|ware| (ware.clone(), 0)));
        Self { school, wanted, withheld, assumptions }
    }

    pub(super) fn name(&self) -> &str {
        self.school.name()
    }

    /// Whether he has something to learn here that is wanted.
    pub(super) fn suits(&self, soldier: Levels) -> bool {
        let mut courses = self.school.kind.courses().iter();
        courses.any(|it| it.admits(soldier) && soldier[it.skill] < self.wanted[it.skill])
    }

    fn open(&self, budget: &mut Budget) -> Result<Session<'_>, RuleError> {
        let kind = &self.school.kind;
        let setup = self.assumptions.setup(kind.site(), self.assumptions.seed)?;
        let mut site = TrainingSite::new(kind.clone(), setup)?;
        self.assumptions.surround(site.site_mut())?;
        budget.spend(1000 + 10 * site.site().size())?;
        Ok(Session { lesson: self, site, has_expelled: false })
    }

    /// `None` if he never leaves.
    pub(super) fn alone(
        &self,
        arrives: Levels,
        budget: &mut Budget,
    ) -> Result<Option<Visit>, RuleError> {
        let mut session = self.open(budget)?;
        if session.site.request().is_none() {
            return Ok(None);
        }
        session.site.soldier_arrives(arrives)?;
        let Some(&leaves) = session.next_leavers(LONGEST_WAIT_MS, budget)?.first() else {
            return Ok(None);
        };
        let (consumed, returned) = session.totals();
        Ok(Some(Visit {
            site: self.name().to_owned(),
            arrives,
            leaves,
            time_ms: session.now_ms(),
            consumed,
            returned,
            withheld: self.withheld.clone(),
            expelled: session.has_expelled,
            steady: None,
        }))
    }

    /// Finds a period by comparing each departure with a mark, which moves on at doubling distances.
    /// `None` if the site stops finishing soldiers.
    pub(super) fn stream(
        &self,
        visit: &Visit,
        budget: &mut Budget,
    ) -> Result<Option<Steady>, RuleError> {
        let mut session = self.open(budget)?;
        session.site.schedule_soldiers(visit.arrives, OFFER_MS);
        let is_finished = |soldier: Levels| soldier.covers(visit.leaves) || !self.suits(soldier);
        if session.next_finished(is_finished, budget)? == 0 {
            return Ok(None);
        }
        let first_ms = session.now_ms();
        let mut most_finished = 1;
        loop {
            let mark = session.mark();
            let mut finished = 0;
            while finished < most_finished {
                match session.next_finished(is_finished, budget)? {
                    0 => return Ok(None),
                    count => finished += count,
                }
                budget.spend(session.site.site().size())?;
                let elapsed_ms = session.now_ms() - mark.time_ms;
                let exact = session.site.phase() == mark.phase;
                if exact || elapsed_ms >= LONGEST_WINDOW_MS {
                    let (mut consumed, mut returned) = session.totals();
                    add_scaled(&mut consumed, &mark.consumed, -1.0);
                    add_scaled(&mut returned, &mark.returned, -1.0);
                    let each = |mut totals: Amounts| {
                        totals.retain(|_, total| *total > 0.0);
                        scaled(&totals, 1.0 / finished as f64)
                    };
                    let every_ms = elapsed_ms as f64 / finished as f64;
                    let per_hour = HOUR_MS as f64 / every_ms;
                    let [consumed, returned] = [consumed, returned].map(each);
                    return Ok(Some(Steady {
                        first_ms,
                        every_ms,
                        per_hour,
                        exact,
                        consumed,
                        returned,
                    }));
                }
            }
            most_finished *= 2;
        }
    }
}

struct Mark {
    time_ms: u64,
    phase: SchoolPhase,
    consumed: Amounts,
    returned: Amounts,
}

/// A running site, and a player who sends each soldier out once he has learnt what is wanted.
struct Session<'a> {
    lesson: &'a Lesson<'a>,
    site: TrainingSite,
    has_expelled: bool,
}

impl Session<'_> {
    fn now_ms(&self) -> u64 {
        self.site.site().time_ms().into()
    }

    /// What it has consumed, and what it has made.
    fn totals(&self) -> (Amounts, Amounts) {
        let site = self.site.site();
        let amounts = |count: &dyn Fn(_) -> u64| {
            let items = site.kind().items().filter(|&(item, _)| count(item) > 0);
            items.map(|(item, name)| (name.to_owned(), count(item) as f64)).collect()
        };
        (amounts(&|item| site.consumed(item)), amounts(&|item| site.produced(item)))
    }

    fn mark(&self) -> Mark {
        let (consumed, returned) = self.totals();
        Mark { time_ms: self.now_ms(), phase: self.site.phase(), consumed, returned }
    }

    /// Runs until some soldiers leave, or until `deadline_ms`.
    fn next_leavers(
        &mut self,
        deadline_ms: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Levels>, RuleError> {
        let mut leavers = Vec::new();
        while leavers.is_empty() && self.now_ms() < deadline_ms {
            budget.spend(TICK_WORK)?;
            let now_ms = self.now_ms();
            let site = self.site.site_mut();
            let due_ms = site
                .alarm_ms()
                .or(site.next_due_ms())
                .map_or(deadline_ms, |due| due.min(deadline_ms));
            site.advance_through((due_ms - now_ms) as u32, budget)?;
            for event in site.drain_events().collect::<Vec<_>>() {
                match event.kind {
                    EventKind::Leave(soldier) => leavers.push(soldier),
                    EventKind::End(..) if self.site.site().stack().is_empty() => {
                        self.expel(&mut leavers)?
                    }
                    EventKind::Field(_) => self.site.site_mut().worker_back(true, None)?,
                    _ => {}
                }
            }
        }
        Ok(leavers)
    }

    fn expel(&mut self, leavers: &mut Vec<Levels>) -> Result<(), RuleError> {
        while let Some(index) = self.site.soldiers().iter().position(|&it| !self.lesson.suits(it)) {
            leavers.push(self.site.expel(index)?);
            self.has_expelled = true;
        }
        // They are counted here, and not again by their events.
        self.site.site_mut().drain_events().for_each(drop);
        Ok(())
    }

    /// Runs until some leave who are finished, and counts them.
    fn next_finished(
        &mut self,
        is_finished: impl Fn(Levels) -> bool,
        budget: &mut Budget,
    ) -> Result<usize, RuleError> {
        let deadline_ms = self.now_ms() + LONGEST_WAIT_MS;
        while self.now_ms() < deadline_ms {
            let leavers = self.next_leavers(deadline_ms, budget)?;
            let count = leavers.into_iter().filter(|&soldier| is_finished(soldier)).count();
            if count > 0 {
                return Ok(count);
            }
        }
        Ok(0)
    }
}
