//! A battlefield, with an account of the stages that made it.

use sametick_core::{Draw, Generator, SimError};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::{FileError, write_groups, write_map};
use crate::stage::Fighting;
use crate::{
    Assumptions, Cell, Combat, Grade, Grid, Group, Kind, Level, LevelFile, Pipeline, Point,
    Request, Shape, Slot, Start, Stopped,
};

/// How often a stage drew for one purpose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Decision {
    /// What the draws decide.
    pub decides: &'static str,
    /// Their number.
    pub draws: u64,
}

/// What one stage drew, and what it rests on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StageAccount {
    /// The stage's name.
    pub stage: &'static str,
    /// Its number of draws.
    pub draws: u64,
    /// The draws by purpose, in order of first use.
    pub decisions: Vec<Decision>,
    /// The weakest grade among its rules, which is U if it needed an assumption.
    pub grade: Grade,
    /// The assumptions without which it would have stopped.
    pub assumed: Vec<&'static str>,
}

/// A group that the party has not found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WaitingGroup {
    /// Where it waits.
    pub spot: Point,
    /// Each entry's name and head count.
    pub enemies: Vec<(String, i8)>,
}

/// One level, as the battle begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelPlan {
    /// Its start.
    pub start: Start,
    /// Its kinds of enemy.
    pub kinds: Vec<Kind>,
    /// The groups that still wait.
    pub waiting: Vec<WaitingGroup>,
    /// Its walls and furniture, with no room hidden.
    #[schemars(with = "Vec<u32>")]
    pub cells: Grid<Cell>,
    /// Its floor bytes.
    #[schemars(with = "Vec<u8>")]
    pub floors: Grid<u8>,
}

/// A fighter on the start level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Placed {
    /// Its slot.
    pub slot: Slot,
    /// A member's name, or that of an enemy's template.
    pub name: String,
    /// Where it stands.
    pub at: Point,
    /// 0 is north, and so on clockwise to 7.
    pub facing: i8,
}

/// A request taken as far as placement.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Survey {
    /// The file's description of itself.
    pub about: String,
    /// Whether the tables were the invented ones.
    pub invented: bool,
    /// The normalised selector.
    pub selector: i16,
    /// The normalised seed.
    pub seed: u16,
    /// 7, 8 or 9.
    pub family: u8,
    /// The level on which the battle begins.
    pub start_level: u8,
    /// The stages, in order.
    pub stages: Vec<StageAccount>,
    /// The weakest of their grades.
    pub weakest_grade: Grade,
    /// The party, and the enemies that it found at once.
    pub fighters: Vec<Placed>,
    /// The levels.
    pub levels: Vec<LevelPlan>,
    /// What did not go as the request may suggest.
    pub warnings: Vec<String>,
    /// The battle, ready for its first blow.
    #[serde(skip)]
    pub battle: Pipeline<Fighting>,
    #[serde(skip)]
    settled: Vec<Level>,
}

impl Survey {
    /// Runs a request on `combat`, whose party members have these names.
    pub fn of(mut combat: Combat, request: Request, names: &[&str]) -> Result<Self, SimError> {
        combat.rng.ledger_mut().observe(usize::MAX);
        let mut requested = combat.request(request);
        let draws = requested.rng_mut().ledger_mut().take();
        let mut stages = vec![account("request", Grade::Research, &draws, Vec::new())];
        let log = &mut stages;
        let generated = run(log, "generation", Grade::Research, requested, Pipeline::generate)?;
        let ready = run(log, "settling", Grade::ReportedChecked, generated, Pipeline::settle)?;
        let settled: Vec<Level> = ready.combat().levels().cloned().collect();
        let passed = run(log, "level pass", Grade::Devlog, ready, Pipeline::level_pass)?;
        let battle = run(log, "placement", Grade::Research, passed, Pipeline::place)?;

        let combat = battle.combat();
        let request = battle.request();
        let placed = |slot: Slot| {
            let name = match combat.template_of(slot) {
                Some(template) => &template.name,
                None => names.get(slot.index()).copied().unwrap_or_default(),
            };
            let fighter = &combat.fighters[slot];
            Placed { slot, name: name.to_owned(), at: fighter.position(), facing: fighter.facing }
        };
        Ok(Self {
            about: String::new(),
            invented: false,
            selector: request.selector,
            seed: request.seed,
            family: request.family().unwrap_or_default(),
            start_level: combat.start_level(),
            weakest_grade: stages.iter().map(|stage| stage.grade).fold(Grade::Emulated, Ord::min),
            stages,
            fighters: Slot::all().filter(|&at| combat.fighters[at].is_able()).map(placed).collect(),
            levels: combat.levels().map(|level| plan(level, combat)).collect(),
            warnings: warnings(&battle, &settled),
            battle,
            settled,
        })
    }

    /// The name and bytes of each `.flr` and `.atv` file, as they stand after settling.
    pub fn level_files(&self) -> Result<Vec<(String, Vec<u8>)>, FileError> {
        let mut files = Vec::new();
        for (index, level) in self.settled.iter().enumerate() {
            files.push((LevelFile::Map.name(index), write_map(&level.map)?));
            files.push((LevelFile::Groups.name(index), write_groups(&level.groups)?));
        }
        Ok(files)
    }
}

type Step<S, T> = fn(Pipeline<S>) -> Result<Pipeline<T>, Stopped<S>>;

fn run<S: Clone, T>(
    stages: &mut Vec<StageAccount>,
    stage: &'static str,
    grade: Grade,
    mut pipeline: Pipeline<S>,
    step: Step<S, T>,
) -> Result<Pipeline<T>, SimError> {
    let all = pipeline.combat().assume;
    let each_left_out = [
        ("clip_point", Assumptions { clip_point: None, ..all }),
        ("last_furniture", Assumptions { last_furniture: None, ..all }),
        ("keep_relaxation", Assumptions { keep_relaxation: None, ..all }),
    ];
    let is_needed = |&(_, fewer): &(&str, Assumptions)| {
        let mut without = pipeline.clone();
        *without.assume_mut() = fewer;
        fewer != all && step(without).is_err()
    };
    let assumed = each_left_out.into_iter().filter(is_needed).map(|(name, _)| name).collect();

    pipeline.rng_mut().ledger_mut().observe(usize::MAX);
    let mut next = step(pipeline).map_err(|Stopped { error, .. }| {
        SimError::invalid(format!("{stage} stops with `{}`: {error}", error.name()))
    })?;
    stages.push(account(stage, grade, &next.rng_mut().ledger_mut().take(), assumed));
    Ok(next)
}

fn account(
    stage: &'static str,
    grade: Grade,
    draws: &[Draw],
    assumed: Vec<&'static str>,
) -> StageAccount {
    let mut decisions: Vec<Decision> = Vec::new();
    for &Draw { decides, .. } in draws {
        match decisions.iter_mut().find(|decision| decision.decides == decides) {
            Some(decision) => decision.draws += 1,
            None => decisions.push(Decision { decides, draws: 1 }),
        }
    }
    let grade = if assumed.is_empty() { grade } else { Grade::Unknown };
    StageAccount { stage, draws: draws.len() as u64, decisions, grade, assumed }
}

fn plan(level: &Level, combat: &Combat) -> LevelPlan {
    let entry = |(kind, count): (i8, i8)| {
        let kind = level.kinds.get(usize::try_from(kind).ok()?)?;
        Some((combat.tables().enemies().ok()?.template(kind.template).ok()?.name.clone(), count))
    };
    let waiting = |group: &Group| WaitingGroup {
        spot: group.spot,
        enemies: group.kinds.into_iter().zip(group.counts).filter_map(entry).collect(),
    };
    LevelPlan {
        start: level.map.start,
        kinds: level.kinds.clone(),
        waiting: level.groups.iter().map(waiting).collect(),
        cells: level.map.cells.clone(),
        floors: level.map.floors.clone(),
    }
}

fn warnings(battle: &Pipeline<Fighting>, settled: &[Level]) -> Vec<String> {
    let combat = battle.combat();
    let opening = battle.opening();
    let heads = |level: &Level| level.groups.iter().flat_map(|g| g.heads(&level.kinds)).count();
    let all: usize = settled.iter().map(heads).sum();
    let found = all - combat.levels().map(heads).sum::<usize>();
    let mut warnings = Vec::new();
    if all == 0 {
        warnings.push("the battlefield has no enemies".to_owned());
    }
    if opening.placed.len() < found {
        warnings.push(format!(
            "only {} of the {found} enemies that the party found appeared: the game has 8 slots \
             and 2 sprites for them, and drops those with no room",
            opening.placed.len()
        ));
    }
    if opening.party.relaxed {
        warnings.push("the furniture around the start was cleared to fit the party".to_owned());
    }
    for slot in &opening.party.stranded {
        warnings
            .push(format!("member {slot} found no free spot, and stands on the last one tried"));
    }
    if combat.tables().shapes == [Shape::default(); 16] {
        warnings.push(
            "no furniture `shapes` were given, so each piece is a point at its cell's corner, and \
             positions may differ from the game's"
                .to_owned(),
        );
    }
    warnings
}
