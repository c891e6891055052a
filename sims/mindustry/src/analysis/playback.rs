//! A run frame by frame, for drawing.

use serde::Serialize;

use super::{Rig, Run};
use crate::{Budget, Building, Item, Liquid, OverBudget, Tile, World};

/// A run is cut into this many stretches, and the world is kept at the start of each.
const STRETCHES: u64 = 60;

/// Any tick of a [`Rig`]'s run, in any order. Going back replays a sixtieth of the run at most.
///
/// ```
/// use sametick_mindustry::analysis::{Plan, Playback, Rig};
/// use sametick_mindustry::files::Schematic;
/// use sametick_mindustry::{Budget, Item, Rules};
///
/// // A belt that leads into a graphite press.
/// let text = "bXNjaAF42mNgYWBiZGDJS8xNZWANKEotLmZi4EjOzytLrcwvYuBLL0osyMgsSdUtAEkxMDAwM0AAIxCCAVgAADM1DQI=";
/// let budget = &mut Budget::default();
/// let rig = Rig::new(&Schematic::from_pasted(text, Rules::V8)?, &Plan::default(), budget)?;
///
/// let frame = Playback::new(&rig).frame(600, budget)?;
/// let mut moving = frame.buildings.iter().flat_map(|building| &building.moving);
/// assert!(moving.any(|&(item, ..)| item == Item::COAL));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    last_tick: u64,
    stretch_ticks: u64,
    /// The run at the start of each stretch that has been reached.
    starts: Vec<Run>,
    run: Run,
}

/// The world after one tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The ticks that have run.
    pub tick: u64,
    /// The buildings that hold or do something.
    pub buildings: Vec<Moment>,
}

/// What one building holds and does in a [`Frame`]. Its JSON leaves out what is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Moment {
    /// Its origin.
    pub at: Tile,
    /// Each item or stack that a belt or duct carries, east and north of its middle in tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub moving: Vec<(Item, f32, f32)>,
    /// The items in it, those that move or queue too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<(Item, i32)>,
    /// Its liquids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub liquids: Vec<(Liquid, f32)>,
    /// The share of full speed at which it works.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub efficiency: Option<f32>,
    /// How far a crafter is toward its next product, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f32>,
    /// Whether it has room for its product.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_room: Option<bool>,
    /// Whether a processor has switched it off.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_off: bool,
}

impl Playback {
    /// The run that [`Rig::measure`] makes, before its first tick.
    pub fn new(rig: &Rig) -> Self {
        Self {
            last_tick: rig.ticks,
            stretch_ticks: rig.ticks.div_ceil(STRETCHES),
            starts: vec![rig.start()],
            run: rig.start(),
        }
    }

    /// The world after `tick` ticks, or at the run's end if that comes first.
    pub fn seek(&mut self, tick: u64, budget: &mut Budget) -> Result<&World, OverBudget> {
        let tick = tick.min(self.last_tick);
        let stretch = (tick / self.stretch_ticks).min(self.starts.len() as u64 - 1);
        let start = stretch * self.stretch_ticks;
        if !(start..=tick).contains(&self.run.tick()) {
            self.run = self.starts[stretch as usize].clone();
        }
        while self.run.tick() < tick {
            let next_start = self.stretch_ticks.saturating_mul(self.starts.len() as u64);
            let stop = tick.min(next_start);
            if let Err(refusal) = self.run.advance(stop - self.run.tick(), budget) {
                // The world may have stopped part of the way.
                self.run = self.starts[0].clone();
                return Err(refusal);
            }
            if stop == next_start {
                self.starts.push(self.run.clone());
            }
        }
        Ok(self.run.world())
    }

    /// What there is to draw of the world that [`seek`](Self::seek) gives.
    pub fn frame(&mut self, tick: u64, budget: &mut Budget) -> Result<Frame, OverBudget> {
        let moments = self.seek(tick, budget)?.buildings().map(|building| Moment::of(&building));
        let is_telling = |it: &Moment| *it != Moment { at: it.at, ..Moment::default() };
        let buildings = moments.filter(is_telling).collect();
        Ok(Frame { tick: self.run.tick(), buildings })
    }
}

impl Moment {
    fn of(building: &Building<'_>) -> Self {
        let mut items: Vec<(Item, i32)> = building.items().collect();
        for (item, _) in building.queues().into_iter().flatten() {
            match items.iter_mut().find(|stack| stack.0 == item) {
                Some(stack) => stack.1 += 1,
                None => items.push((item, 1)),
            }
        }
        // A drill counts its progress in ticks.
        let progress = building.progress().filter(|_| building.stats().craft_time > 0.0);
        Self {
            at: building.at(),
            moving: moving(building),
            items,
            liquids: building.liquids().collect(),
            efficiency: building.efficiency(),
            progress: progress.map(|share| share.clamp(0.0, 1.0)),
            has_room: building.has_room(),
            is_off: !building.is_enabled(),
        }
    }
}

fn moving(building: &Building<'_>) -> Vec<(Item, f32, f32)> {
    let (east, north) = building.rot().offset();
    let (east, north) = (east as f32, north as f32);
    let placed = |item, ahead: f32, left: f32| {
        (item, ahead * east - left * north, ahead * north + left * east)
    };
    if let Some(belt) = building.belt() {
        return belt.entries().iter().map(|it| placed(it.item, it.y - 0.5, it.x / 2.0)).collect();
    }
    let ahead = match (building.role(), building.progress()) {
        // A stack slides in from behind as its belt cools down.
        (Some(_), _) => -building.cooldown().unwrap_or(0.0).clamp(0.0, 1.0),
        // A duct's one item goes from -1 to 1.
        (None, Some(progress)) if building.stats().item_capacity == 1 => {
            progress.clamp(-1.0, 1.0) / 2.0
        }
        _ => return Vec::new(),
    };
    building.items().map(|(item, _)| placed(item, ahead, 0.0)).collect()
}
