//! One production site, its workers and its flag, on the game clock (spec sections 3 to 8).

mod clock;
mod door;
mod events;
mod flag;
mod interpreter;
mod queues;
mod saved;
mod school;
mod staffing;
mod surroundings;
mod tasks;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ground::Ground;
use super::names::Names;
use super::site_type::LONGEST_NAME;
use super::{GroundNode, ItemId, Productivity, RuleError, SiteType, WorkerTypeId};
use crate::Rng;
use clock::Clock;
use door::Door;
pub use events::{Event, EventKind};
use flag::Flag;
pub use interpreter::Frame;
use queues::Queue;
use school::School;
pub(crate) use school::SchoolPhase;
pub use school::{Preference, SoldierRequest, TrainingSite};
pub use staffing::Worker;
pub use surroundings::Shore;
use surroundings::Surroundings;
pub use tasks::{Task, step_ms};

const MOST_ITEMS: usize = 1 << 20;

/// How a [`Site`] starts. Its queues and its flag are empty, and every item is in demand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SiteSetup {
    /// The game's generator.
    pub rng: Rng,
    /// The clock.
    pub time_ms: u32,
    /// The flag's height minus the building's.
    pub slope: i8,
    /// Each slot's worker type and his experience, or `None` where it is vacant.
    pub workers: Vec<Option<(WorkerTypeId, u32)>>,
    /// For a site that mines, the hexagon of its largest radius: rows from north to south, each
    /// from west to east.
    pub ground: Vec<GroundNode>,
}

impl SiteSetup {
    /// Time 0, seed 0, level ground, and a new worker of each slot's own type.
    pub fn staffed(kind: &SiteType) -> Self {
        let workers = kind.positions.iter().map(|&position| Some((position, 0))).collect();
        Self { rng: Rng::new(0), time_ms: 0, slope: 0, workers, ground: Vec::new() }
    }
}

/// A running production site.
///
/// Time passes only in [`advance`](Self::advance), from one timer to the next. The other methods
/// are what the player and the rest of the game do to it. A method that refuses its arguments
/// changes nothing; after any other error the site is part-way through a turn and should be
/// dropped. Reading a serialised site checks it.
///
/// ```
/// use std::sync::Arc;
/// use sametick_widelands::Budget;
/// use sametick_widelands::{Site, SiteDefinition, SiteSetup, SiteType};
///
/// let mill = SiteDefinition::new("mill")
///     .with_input("wheat", 6)
///     .with_position("miller")
///     .with_program("main", ["consume=wheat", "sleep=duration:10s", "produce=flour"]);
/// let mill = Arc::new(SiteType::new(mill)?);
/// let mut site = Site::new(mill.clone(), SiteSetup::staffed(&mill))?;
/// let (wheat, flour) = (site.item("wheat")?, site.item("flour")?);
/// site.set_input(wheat, 2)?;
/// site.advance(60_000, &mut Budget::default())?;
/// assert_eq!(site.flag().collect::<Vec<_>>(), [flour, flour]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "saved::Saved", into = "saved::Saved")]
pub struct Site {
    kind: Arc<SiteType>,
    state: State,
}

/// Everything that changes. It is apart from the type so that an action can be read while it acts.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    rng: Rng,
    clock: Clock,
    /// The type's items, then any that were brought from outside.
    items: Arc<Names>,
    stack: Vec<Frame>,
    /// Per program, the time before which it does not run again.
    retry_at: Vec<u64>,
    productivity: Productivity,
    queues: Vec<Queue>,
    /// Per item of the type.
    produced: Vec<u64>,
    pending_wares: Vec<(ItemId, u32)>,
    pending_recruits: Vec<(ItemId, u32)>,
    owed_fetches: u32,
    slots: Vec<Option<Worker>>,
    main_slot: Option<usize>,
    slope: i8,
    door: Door,
    flag: Flag,
    ground: Ground,
    surroundings: Surroundings,
    /// Only in a training site, which saves it itself.
    #[serde(skip)]
    school: Option<Box<School>>,
    #[serde(skip)]
    log: Option<Vec<Event>>,
    /// Room for `consume` to work in, so that a turn does not allocate.
    #[serde(skip)]
    wanted: Vec<Option<u8>>,
}

impl Site {
    /// Builds a site. Its main worker asks for work 10 ms later.
    pub fn new(kind: Arc<SiteType>, setup: SiteSetup) -> Result<Self, RuleError> {
        if kind.trains {
            return Err(RuleError::invalid("a training site is built with `TrainingSite::new`"));
        }
        let mut state = State::new(&kind, setup)?;
        state.restart();
        Ok(Self { kind, state })
    }

    /// What kind of site it is.
    pub fn kind(&self) -> &Arc<SiteType> {
        &self.kind
    }

    /// The id of an item. One that the definition does not name, such as a ware that passes over
    /// the flag, gets a new id.
    pub fn item(&mut self, name: &str) -> Result<ItemId, RuleError> {
        let items = &mut self.state.items;
        match items.find(name) {
            Some(known) => Ok(ItemId(known)),
            None if name.len() > LONGEST_NAME => {
                Err(RuleError::TooMany { what: "bytes in the name", limit: LONGEST_NAME })
            }
            None if items.len() >= MOST_ITEMS => {
                Err(RuleError::TooMany { what: "kinds of item", limit: MOST_ITEMS })
            }
            None => Ok(ItemId(Arc::make_mut(items).intern(name))),
        }
    }

    /// The name of an item. It panics if the id is not this site's.
    pub fn item_name(&self, item: ItemId) -> &str {
        &self.state.items.list()[item.index()]
    }

    /// The game's generator.
    pub fn rng(&self) -> &Rng {
        &self.state.rng
    }

    /// The game's generator, for the draws that the rest of the game makes.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// The running programs, from the bottom.
    pub fn stack(&self) -> &[Frame] {
        &self.state.stack
    }

    /// The productivity and its label.
    pub fn productivity(&self) -> Productivity {
        self.state.productivity
    }

    /// How many of an item `produce` and `recruit` have made. Wares from the field do not count.
    pub fn produced(&self, item: ItemId) -> u64 {
        self.state.produced.get(item.index()).copied().unwrap_or(0)
    }

    /// A measure of what it costs to look at the whole site, or to change its staff.
    pub(crate) fn size(&self) -> u64 {
        let State { stack, produced, slots, door, ground, .. } = &self.state;
        let staff = slots.len() * slots.len();
        let school = self.state.school.as_ref().map_or(0, |school| 20 * school.work());
        (10 * (stack.len() + ground.nodes.len()) + produced.len() + staff + door.waiting()) as u64
            + school
    }

    /// Everything that decides the future of an undisturbed site whose `main` has just ended,
    /// apart from the clock, the generator, the ground and experience. Equal phases repeat.
    pub(crate) fn phase(&self) -> Vec<u64> {
        let State { clock, retry_at, productivity, queues, door, .. } = &self.state;
        let from_now = |time: u64| time.saturating_sub(clock.now());
        let mut phase = vec![productivity.thousandths().into(), door.waiting() as u64];
        phase.push(from_now(door.free_at));
        phase.extend(retry_at.iter().copied().map(from_now));
        for queue in queues {
            let arrival = queue.supply.map_or(0, |schedule| from_now(schedule.next));
            phase.extend([queue.content.into(), arrival]);
        }
        phase.extend(clock.due_times().into_iter().map(from_now));
        phase
    }
}

impl State {
    fn new(kind: &SiteType, setup: SiteSetup) -> Result<Self, RuleError> {
        Ok(Self {
            rng: setup.rng,
            clock: Clock::new(setup.time_ms),
            items: kind.items.clone(),
            stack: Vec::new(),
            retry_at: vec![0; kind.programs.len()],
            productivity: Productivity::default(),
            queues: kind.inputs().map(|(_, input)| Queue::new(input)).collect(),
            produced: vec![0; kind.items.len()],
            pending_wares: Vec::new(),
            pending_recruits: Vec::new(),
            owed_fetches: 0,
            slots: staffing::hire_all(kind, &setup.workers)?,
            main_slot: None,
            slope: setup.slope,
            door: Door::new(setup.time_ms),
            flag: Flag::default(),
            ground: Ground::new(kind, &setup.ground)?,
            surroundings: Surroundings::new(kind),
            school: None,
            log: None,
            wanted: Vec::new(),
        })
    }

    fn check_item(&self, item: ItemId) -> Result<(), RuleError> {
        if item.index() < self.items.len() {
            return Ok(());
        }
        Err(RuleError::invalid("the item belongs to another site"))
    }

    /// What `keep_full` and `clear_flag` do after every operation, timer and arrival.
    fn tidy(&mut self) {
        self.queues.iter_mut().for_each(Queue::top_up);
        self.clear_flag_if_asked();
    }
}
