//! Every way that a rule's draws can fall, with its probability.

use crate::rng::{Dice, OUTPUTS};

/// Dice that follow one path through the tree of draws.
pub(super) struct Path {
    /// The value and the bound of each draw.
    draws: Vec<(u32, u32)>,
    made: usize,
    probability: f64,
}

impl Path {
    /// `outputs_for` counts the generator's outputs that reduce to a value.
    fn draw(&mut self, bound: u32, outputs_for: impl Fn(u32) -> u32) -> i32 {
        if self.made == self.draws.len() {
            self.draws.push((0, bound));
        }
        let (value, _) = self.draws[self.made];
        self.made += 1;
        self.probability *= f64::from(outputs_for(value)) / f64::from(OUTPUTS);
        value.cast_signed()
    }
}

impl Dice for Path {
    fn roll(&mut self, n: i16, _: &'static str) -> i32 {
        let bound = u32::from(n.max(2).cast_unsigned());
        self.draw(bound, |value| (OUTPUTS - value).div_ceil(bound)) + 1
    }

    fn scaled(&mut self, n: u16, _: &'static str) -> i32 {
        let bound = u32::from(n.max(1));
        let first_output = |value: u32| (value * OUTPUTS).div_ceil(bound);
        self.draw(bound, |value| first_output(value + 1) - first_output(value))
    }
}

/// Runs `rule` once for each path. Each draw has the bias of the game's range reduction, and
/// draws count as independent.
pub(super) fn every_outcome<T>(mut rule: impl FnMut(&mut Path) -> T) -> Vec<(T, f64)> {
    let mut path = Path { draws: Vec::new(), made: 0, probability: 1.0 };
    let mut outcomes = Vec::new();
    loop {
        outcomes.push((rule(&mut path), path.probability));
        while path.draws.pop_if(|(value, bound)| *value + 1 == *bound).is_some() {}
        let Some((value, _)) = path.draws.last_mut() else { return outcomes };
        *value += 1;
        path.made = 0;
        path.probability = 1.0;
    }
}
