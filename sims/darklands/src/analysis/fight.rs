//! Who falls first when both fighters swing.
//!
//! Wounds change neither fighter's odds, since those rest on the unhurt `max_end` and `max_str`.
//! So the numbers of swings that the two withstand are independent, and the fight is their race.

use schemars::JsonSchema;
use serde::Serialize;

use super::odds::swings_per_minute;
use super::{Odds, WoundOdds};
use crate::{Fighter, Grade, Orders};

/// The sums stop once less than this share of all fights goes on.
const NEGLIGIBLE: f64 = 1e-13;

/// The fights in which one fighter is the first to fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fall {
    /// Their share of all fights.
    pub probability: f64,
    /// Their mean number of rounds, if there are any.
    pub mean_rounds: Option<f64>,
    /// The same in seconds, if both fight hand to hand.
    pub mean_seconds: Option<f64>,
}

/// A duel fought until one falls, worked out from the odds of the swings.
///
/// Every swing has the same range of delays, so each fighter is given one swing a round, and an
/// even toss says who swings first. That is sametick's convention.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fight {
    /// For each fighter, the fights that it loses.
    pub falls_first: [Fall; 2],
    /// The share of fights that the toss decides, since both would fall in the same round.
    pub same_round: f64,
    /// The mean number of rounds.
    pub mean_rounds: f64,
    /// The same in seconds, if both fight hand to hand. A missile's timing is not modelled.
    pub mean_seconds: Option<f64>,
    /// The round by which half of all fights are over.
    pub median_rounds: u32,
    /// The same for 95%.
    pub p95_rounds: u32,
    /// Always S.
    pub grade: Grade,
}

impl Fight {
    /// `odds` has each fighter's swings at the other. `None` if neither can wound.
    pub(super) fn of(fighters: [&Fighter; 2], odds: &[Odds; 2]) -> Option<Self> {
        let mut sides = [0, 1].map(|side| Standing::new(fighters[side], &odds[1 - side]));
        if sides.iter().all(|side| side.hit == 0.0) {
            return None;
        }
        let mut lost = [0.0; 2];
        let mut rounds_lost = [0.0; 2];
        let mut same_round = 0.0;
        // The share of fights that go on after each round.
        let mut going_on = vec![1.0];
        while going_on[going_on.len() - 1] > NEGLIGIBLE {
            let round = going_on.len() as f64;
            let falls = sides.each_mut().map(Standing::take_swing);
            let stands = sides.each_ref().map(Standing::probability);
            let both = falls[0] * falls[1];
            for side in 0..2 {
                let loses = falls[side] * stands[1 - side] + both / 2.0;
                lost[side] += loses;
                rounds_lost[side] += loses * round;
            }
            same_round += both;
            going_on.push(stands[0] * stands[1]);
        }

        let is_timed = fighters.iter().all(|fighter| fighter.orders.has(Orders::MELEE));
        let seconds = |rounds: f64| is_timed.then(|| rounds * 60.0 / swings_per_minute());
        let ended = lost[0] + lost[1];
        let fall = |side: usize| {
            let mean_rounds = (lost[side] > 0.0).then(|| rounds_lost[side] / lost[side]);
            let mean_seconds = mean_rounds.and_then(seconds);
            Fall { probability: lost[side] / ended, mean_rounds, mean_seconds }
        };
        let over_by = |share: f64| going_on.partition_point(|&left| left > 1.0 - share) as u32;
        let mean_rounds = (rounds_lost[0] + rounds_lost[1]) / ended;
        Some(Self {
            falls_first: [fall(0), fall(1)],
            same_round,
            mean_rounds,
            mean_seconds: seconds(mean_rounds),
            median_rounds: over_by(0.5),
            p95_rounds: over_by(0.95),
            grade: Grade::Convention,
        })
    }
}

/// One fighter under the other's swings.
struct Standing {
    /// The probability that a swing wounds.
    hit: f64,
    /// At `n`, the probability that it stands and `n + 1` more hits will fell it.
    by_hits_left: Vec<f64>,
}

impl Standing {
    fn new(defender: &Fighter, swings: &Odds) -> Self {
        if swings.swings_to_fell.is_none() {
            return Self { hit: 0.0, by_hits_left: vec![1.0] };
        }
        Self { hit: swings.hit.probability, by_hits_left: hits_to_fell(defender, &swings.wounds) }
    }

    fn probability(&self) -> f64 {
        self.by_hits_left.iter().sum()
    }

    /// Gives the probability that this swing is the one that fells it.
    fn take_swing(&mut self) -> f64 {
        let mut from_above = 0.0;
        for share in self.by_hits_left.iter_mut().rev() {
            let struck = *share * self.hit;
            *share += from_above - struck;
            from_above = struck;
        }
        from_above
    }
}

/// At `n`, the probability that hit `n + 1` fells the defender. Every wound takes some endurance.
fn hits_to_fell(defender: &Fighter, wounds: &[WoundOdds]) -> Vec<f64> {
    let [end, str] = [defender.end, defender.str].map(|left| left.max(1) as usize);
    // By the endurance and the strength lost so far.
    let mut standing = vec![vec![0.0; str]; end];
    standing[0][0] = 1.0;
    let mut felled_by = Vec::new();
    while standing.iter().flatten().sum::<f64>() > NEGLIGIBLE {
        let mut felled = 0.0;
        // From the most hurt, so that a share moves once for each hit.
        for (end_lost, str_lost) in
            (0..end).rev().flat_map(|end| (0..str).map(move |str| (end, str)))
        {
            let share = std::mem::take(&mut standing[end_lost][str_lost]);
            if share == 0.0 {
                continue;
            }
            for wound in wounds {
                let row = standing.get_mut(end_lost + wound.endurance as usize);
                let after = row.and_then(|row| row.get_mut(str_lost + wound.strength as usize));
                *after.unwrap_or(&mut felled) += share * wound.probability;
            }
        }
        felled_by.push(felled);
    }
    felled_by
}
