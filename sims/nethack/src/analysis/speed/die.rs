//! A distribution over a few whole numbers.

use super::COST;
use crate::Monster;

/// Equally likely faces. Whole weights keep a certainty at exactly 1.
#[derive(Clone, Debug)]
pub(super) struct Die {
    /// Each value, ascending, and the number of faces that show it.
    pub(super) weights: Vec<(usize, f64)>,
    pub(super) faces: f64,
}

impl Die {
    pub(super) fn new(faces: impl IntoIterator<Item = usize>) -> Self {
        let mut faces: Vec<usize> = faces.into_iter().collect();
        faces.sort_unstable();
        let weights = faces.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64));
        Self { weights: weights.collect(), faces: faces.len() as f64 }
    }

    /// A monster's actions in one turn.
    pub(super) fn actions_of(monster: &Monster) -> Self {
        Self::new(monster.possible_rations(false).into_iter().map(|points| points as usize / COST))
    }

    /// Each value and its probability.
    pub(super) fn chances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.weights.iter().map(|&(value, weight)| (value, weight / self.faces))
    }

    pub(super) fn least(&self) -> usize {
        self.weights.first().map_or(0, |face| face.0)
    }

    pub(super) fn most(&self) -> usize {
        self.weights.last().map_or(0, |face| face.0)
    }

    pub(super) fn mean(&self) -> f64 {
        self.weights.iter().map(|&(value, weight)| value as f64 * weight).sum::<f64>() / self.faces
    }
}
