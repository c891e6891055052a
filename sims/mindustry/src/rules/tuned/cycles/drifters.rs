//! Counters that rounding keeps from repeating, with every step of them in one period.
//!
//! Each acts on its world only by reaching a bound. So while it does that in the same updates, the
//! world goes as it was recorded, whatever the counter's last bits are.

use super::shifts::{Leeway, Outcomes};
use crate::blocks::Own;
use crate::rules::BlockStats;
use crate::rules::num::min;
use crate::rules::state::{Machine, State};

/// What an update does with a counter after adding to it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    /// It is below the bound.
    Wait,
    /// The bound is taken off this many times.
    Subtract(u8),
    /// The bound fits this many times, and the remainder is kept.
    Wrap(u8),
    /// It has reached the bound, and is set to it.
    Hold,
    /// It has reached the bound, and is left as it is.
    Pass,
    /// It wraps around whenever it reaches the bound, and that affects nothing.
    Idle,
}

impl Act {
    /// The counter afterwards, if this is what happens to it.
    #[inline]
    fn apply(self, mut value: f32, bound: f32) -> Option<f32> {
        match self {
            Self::Wait => (value < bound).then_some(value),
            Self::Subtract(times) => {
                for _ in 0..times {
                    value = (value >= bound).then_some(value - bound)?;
                }
                (value < bound).then_some(value)
            }
            Self::Wrap(times) => (value >= bound && (value / bound) as i32 == i32::from(times))
                .then(|| value % bound),
            Self::Hold => (value >= bound).then_some(bound),
            Self::Pass => (value >= bound).then_some(value),
            Self::Idle => Some(if value >= bound { value % bound } else { value }),
        }
    }

    /// Narrows a leeway to the shifts that it passes on, if there can be any.
    fn narrow(self, leeway: &mut Leeway, mut value: f32, bound: f32) -> Option<()> {
        let wide = f64::from(bound);
        match self {
            Self::Wait => leeway.keep(value, [f64::NEG_INFINITY, wide]),
            Self::Subtract(times) => {
                for _ in 0..times {
                    // Up to twice the bound, the difference is exact.
                    if value <= 2.0 * bound {
                        leeway.keep(value, [wide, 2.0 * wide]);
                    } else {
                        leeway.keep(value, [wide, f64::INFINITY]);
                        leeway.keep_rounding(value - bound);
                    }
                    value -= bound;
                }
                leeway.keep(value, [f64::NEG_INFINITY, wide]);
            }
            // The remainder is exact. The margin covers the rounding of the quotient.
            Self::Wrap(1) if value < 1.99 * bound => leeway.keep(value, [wide, 1.99 * wide]),
            Self::Pass => leeway.keep(value, [wide, f64::INFINITY]),
            Self::Wrap(_) | Self::Hold | Self::Idle => return None,
        }
        Some(())
    }
}

/// A machine's counter, if its kind has one.
pub(super) fn counter(own: &mut Own) -> Option<&mut f32> {
    match own {
        Own::ItemSource(own) => Some(&mut own.counter),
        Own::Crafter(own) => Some(&mut own.progress),
        Own::Drill(own) => Some(&mut own.progress),
        Own::Unloader(own) => Some(&mut own.unload_timer),
        Own::Router(own) => Some(&mut own.charge),
        Own::Overdrive(own) => Some(&mut own.use_progress),
        _ => None,
    }
}

/// What the recording knows of an update from before it.
#[derive(Clone, Copy)]
pub(super) struct Before {
    pub dt: f32,
    pub counter: f32,
    pub held_items: bool,
    /// A crafter's space for its output liquid.
    pub space: f32,
}

/// Updates with the same gain, in all but the last of which the counter stays below its bound.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Steps {
    gain: f32,
    count: u16,
    last: Act,
}

#[derive(Clone, Debug)]
pub(super) struct Drifting {
    /// The machines whose counter it is.
    indices: Vec<usize>,
    pub value: f32,
    bound: f32,
    stretches: Vec<Vec<Steps>>,
    /// By stretch.
    outcomes: Vec<Outcomes>,
    /// The counter after the latest step, while the steps explain all of its changes.
    pub explained: Option<f32>,
}

impl Drifting {
    pub(super) fn new(index: usize, value: f32, bound: f32, stretches: usize) -> Self {
        Self {
            indices: vec![index],
            value,
            bound,
            stretches: vec![Vec::new(); stretches],
            outcomes: Vec::new(),
            explained: Some(value),
        }
    }

    /// Records the step of an update that has just run, and left the counter at `after`.
    pub(super) fn note(
        &mut self,
        stretch: usize,
        (machine, stats): (&Machine, &BlockStats),
        before: Before,
        after: f32,
    ) {
        let gain = gain(machine, stats, before);
        let (value, bound) = (before.counter + gain, self.bound);
        let times = (value / bound) as u8;
        let act = match &machine.own {
            Own::Overdrive(_) if !before.held_items && gain > 0.0 => Act::Idle,
            _ if value < bound => Act::Wait,
            Own::Crafter(_) | Own::Drill(_) | Own::Overdrive(_) => Act::Wrap(times),
            Own::Router(_) => Act::Pass,
            Own::Unloader(own) if own.slots.len() < 2 => Act::Pass,
            Own::Unloader(_) if after == bound && times == 1 => Act::Hold,
            Own::Unloader(_) => Act::Subtract(1),
            _ => Act::Subtract(((value - after) / bound).round() as u8),
        };
        let is_explained =
            self.explained == Some(before.counter) && act.apply(value, bound) == Some(after);
        self.explained = is_explained.then_some(after);
        if !is_explained || (gain, act) == (0.0, Act::Wait) {
            return;
        }
        match self.stretches[stretch].last_mut() {
            Some(steps)
                if (steps.gain, steps.last) == (gain, Act::Wait) && steps.count < u16::MAX =>
            {
                *steps = Steps { gain, count: steps.count + 1, last: act };
            }
            _ => self.stretches[stretch].push(Steps { gain, count: 1, last: act }),
        }
    }

    /// Joins a list, or the drifter in it that takes the same steps from the same value.
    pub(super) fn join(mut self, all: &mut Vec<Self>) {
        let is_alike = |it: &&mut Self| {
            (it.value, it.bound) == (self.value, self.bound) && it.stretches == self.stretches
        };
        match all.iter_mut().find(is_alike) {
            Some(alike) => alike.indices.extend(self.indices),
            None => {
                self.outcomes.resize(self.stretches.len(), Outcomes::default());
                all.push(self);
            }
        }
    }

    /// Its value after a stretch, if it acts as it was recorded.
    #[inline]
    pub(super) fn after(&mut self, stretch: usize) -> Option<f32> {
        let (steps, outcomes) = (&self.stretches[stretch], &mut self.outcomes[stretch]);
        outcomes.of(self.value).or_else(|| {
            let after = replay(steps, self.value, self.bound)?;
            outcomes.learn(self.value, after, || leeway(steps, self.value, self.bound));
            Some(after)
        })
    }

    pub(super) fn store(&self, state: &mut State) {
        for &index in &self.indices {
            if let Some(counter) = counter(&mut state.machines[index].own) {
                *counter = self.value;
            }
        }
    }
}

/// A counter after these steps, if it acts as they say.
fn replay(steps: &[Steps], value: f32, bound: f32) -> Option<f32> {
    steps.iter().try_fold(value, |value, &Steps { gain, count, last }| {
        // No gain is negative, so it is enough to check the greatest sum.
        let waited = (1..count).fold(value, |value, _| value + gain);
        (count == 1 || waited < bound).then(|| last.apply(waited + gain, bound))?
    })
}

/// The shifts of a counter that these steps pass on.
fn leeway(steps: &[Steps], mut value: f32, bound: f32) -> Option<Leeway> {
    let mut leeway = Leeway::ANY;
    for &Steps { gain, count, last } in steps {
        for left in (0..count).rev() {
            value += gain;
            leeway.keep_rounding(value);
            let act = if left == 0 { last } else { Act::Wait };
            act.narrow(&mut leeway, value, bound)?;
            value = act.apply(value, bound)?;
        }
    }
    Some(leeway)
}

/// What the update that has just run added to a machine's counter.
fn gain(Machine { header, own }: &Machine, stats: &BlockStats, before: Before) -> f32 {
    let Before { dt, held_items, space, .. } = before;
    match own {
        Own::ItemSource(_) if header.configured_item().is_none() => 0.0,
        Own::Router(_) if !held_items => 0.0,
        Own::Router(_) => (1.0 / stats.speed) * dt,
        Own::Crafter(_) | Own::Drill(_) | Own::Overdrive(_) if header.efficiency == 0.0 => 0.0,
        Own::Crafter(own) => {
            let work = header.efficiency * dt;
            let output = stats.output_liquids.first();
            own.gain(stats, work, output.map_or(1.0, |&(_, rate)| min(space / (rate * work), 1.0)))
        }
        Own::Drill(own) => own.gain(header, stats, dt),
        _ => dt,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps that a counter takes from this value in 60 ticks.
    fn steps_from(mut value: f32, gain: f32, bound: f32, acts: &[Act]) -> Vec<Steps> {
        let step = |_| {
            let outcome = |&act: &Act| Some((act, act.apply(value + gain, bound)?));
            let (last, after) = acts.iter().find_map(outcome).unwrap();
            value = after;
            Steps { gain, count: 1, last }
        };
        (0..60).map(step).collect()
    }

    #[test]
    fn a_learned_outcome_is_that_of_the_steps() {
        let subtracting = [Act::Wait, Act::Subtract(1), Act::Subtract(2), Act::Subtract(3)];
        let wrapping = [Act::Wait, Act::Wrap(1)];
        let counters = [
            (1.0, 0.6, &subtracting[..]),
            (1.5, 0.6, &subtracting),
            (1.0, 60.0 / 11.0, &subtracting),
            (1.0 / 30.0, 1.0, &wrapping),
            (1.5 / 90.0, 1.0, &wrapping),
            (10.24, 307.2, &wrapping),
        ];
        for (gain, bound, acts) in counters {
            let mut hits = 0;
            for first in (0..40).map(|share| bound * share as f32 / 40.0) {
                let (steps, mut outcomes) =
                    (steps_from(first, gain, bound, acts), Outcomes::default());
                let near =
                    (0..400).map(|index| first + (index * index - 900) as f32 * bound * 6e-8);
                for value in near.filter(|&value| value >= 0.0) {
                    let replayed = replay(&steps, value, bound);
                    if let Some(learned) = outcomes.of(value) {
                        assert_eq!(Some(learned), replayed, "{value} + {gain} to {bound}");
                        hits += 1;
                    } else if let Some(after) = replayed {
                        outcomes.learn(value, after, || leeway(&steps, value, bound));
                    }
                }
            }
            assert!(hits > 1000, "{hits} for {gain} to {bound}");
        }
    }
}
