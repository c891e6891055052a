//! A seeded duel, blow by blow.

use sametick_core::{Draw, Generator};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Attack, Combat, Hit, Location, RuleError, Status};

/// A delay, a roll to hit, two penetration dice, two wound dice and one for strength.
const MOST_DRAWS: usize = 7;

/// One swing of an exchange.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Blow {
    /// The round, from 1.
    pub round: u16,
    /// Which of the two fighters swings, 0 or 1.
    pub attacker: usize,
    /// The roll to hit, 1 to 100.
    pub roll: u64,
    /// How it went.
    pub hit: Hit,
    /// Where it landed.
    pub location: Location,
    /// The endurance that it took.
    pub endurance: i8,
    /// The strength that it took.
    pub strength: i8,
    /// The defender's endurance afterwards.
    pub endurance_left: i8,
    /// The defender's strength afterwards.
    pub strength_left: i8,
    /// The defender's status afterwards.
    pub status: Status,
    /// Its draws, each with what it decides.
    pub draws: Vec<Draw>,
}

/// Two fighters swinging in turn, as in a [brawl](Combat::brawl). Grade S.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exchange {
    /// The generator's state at the start.
    pub seed: u32,
    /// The swings, in order.
    pub blows: Vec<Blow>,
    /// The fighter left standing, 0 or 1, unless the rounds ran out.
    pub winner: Option<usize>,
}

impl Exchange {
    pub(super) fn play(
        mut combat: Combat,
        attacks: [Attack; 2],
        seed: u32,
        rounds: u16,
    ) -> Result<Self, RuleError> {
        combat.rng.set_state(seed);
        let mut blows = Vec::new();
        for (round, attacker) in (1..=rounds).flat_map(|round| [(round, 0), (round, 1)]) {
            let attack = attacks[attacker];
            combat.rng.ledger_mut().observe(MOST_DRAWS);
            let swing = combat.swing(attack)?;
            combat.apply(attack.target);
            let draws = combat.rng.ledger_mut().take();
            let defender = &combat.fighters[attack.target];
            blows.push(Blow {
                round,
                attacker,
                roll: draws[1].value + 1,
                hit: swing.to_hit.hit,
                location: swing.to_hit.location,
                endurance: swing.wound.amount,
                strength: swing.wound.strength,
                endurance_left: defender.end,
                strength_left: defender.str,
                status: defender.status,
                draws,
            });
            if !defender.is_able() {
                return Ok(Self { seed, blows, winner: Some(attacker) });
            }
        }
        Ok(Self { seed, blows, winner: None })
    }
}
