//! One seeded chase, played by the scheduler.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::chase::Chase;
use super::check_crowd;
use super::gait::Gait;
use crate::analysis::{AnalysisError, check_range};
use crate::{Event, Monster, MonsterId, Rng, Scheduler};

/// The most turns times monsters, which bounds the timeline's size.
const MOST_ENTRIES: u64 = 200_000;
/// The work of one actor's turn, with its record.
const ACTOR_WORK: u64 = 20;
const STEED: MonsterId = MonsterId(u32::MAX);

/// Who takes an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    /// The hero.
    Hero,
    /// The monster at this position among those given.
    #[serde(untagged)]
    Monster(usize),
}

/// One turn of a [`timeline`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TimelineTurn {
    /// The hero's movement points as the turn begins.
    pub hero_points: i16,
    /// The turn's actions, in order.
    pub order: Vec<Actor>,
    /// The empty squares between each monster and the hero as the turn ends.
    pub gaps: Vec<u32>,
}

/// Plays the chase from `seed`, with nobody holding any points beforehand. The first monster
/// acts first, and monsters are not in each other's way. Turns times monsters may be 200,000.
///
/// ```
/// use sametick_nethack::Budget;
/// use sametick_nethack::analysis::{Actor, Chase, Gait, timeline};
/// use sametick_nethack::{Form, Monster};
///
/// let bee = Monster::new(Form::with_speed(24)?);
/// let turns = timeline(&Gait::new(Form::HUMAN), &[bee], Chase::new(3, 2)?, 7, &mut Budget::default())?;
/// assert_eq!(turns[0].order, [Actor::Hero, Actor::Monster(0), Actor::Monster(0)]);
/// assert_eq!(turns[1].gaps, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn timeline(
    gait: &Gait,
    monsters: &[Monster],
    chase: Chase,
    seed: u64,
    budget: &mut Budget,
) -> Result<Vec<TimelineTurn>, AnalysisError> {
    check_crowd(monsters)?;
    let entries = u64::from(chase.turns()) * monsters.len() as u64;
    check_range("a timeline's turns times its monsters", entries, MOST_ENTRIES)?;
    budget.spend(ACTOR_WORK * (entries + u64::from(chase.turns())))?;

    let mut game = scheduler(gait, monsters, seed);
    // The game's first turn hands out the first points.
    play_turn(&mut game);
    let mut gaps = vec![chase.gap(); monsters.len()];
    let turns = (0..chase.turns()).map(|_| {
        let (hero_points, order) = (game.hero().points, play_turn(&mut game));
        for &actor in &order {
            match actor {
                Actor::Hero => {
                    gaps.iter_mut().for_each(|gap| *gap += u32::from(chase.hero_flees()))
                }
                Actor::Monster(index) => gaps[index] = gaps[index].saturating_sub(1),
            }
        }
        TimelineTurn { hero_points, order, gaps: gaps.clone() }
    });
    Ok(turns.collect())
}

fn scheduler(gait: &Gait, monsters: &[Monster], seed: u64) -> Scheduler {
    let mut game = Scheduler::new(Rng::new(seed), gait.hero());
    let numbered = monsters.iter().enumerate().map(|(index, m)| (MonsterId(index as u32), m));
    for (id, monster) in numbered.chain(gait.steed.iter().map(|steed| (STEED, steed))).rev() {
        let fresh = Monster::new(monster.form).with_pace(monster.pace);
        game.add(id, fresh).expect("the ids are few and distinct");
    }
    if gait.steed.is_some() {
        game.mount(STEED).expect("the steed has just been added");
    }
    game
}

/// The actions up to the start of the next turn. A ridden steed's own take it nowhere.
fn play_turn(game: &mut Scheduler) -> Vec<Actor> {
    let mut order = Vec::new();
    loop {
        match game.next_event() {
            Event::Hero => order.push(Actor::Hero),
            Event::Monster(STEED) | Event::TurnEnding | Event::Spawn => {}
            Event::Monster(id) => order.push(Actor::Monster(id.0 as usize)),
            Event::Turn(_) => return order,
        }
    }
}
