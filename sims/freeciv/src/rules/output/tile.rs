//! A tile's output (saves spec section 6).

use schemars::JsonSchema;
use serde::Serialize;

use super::condition::{Check, Condition};
use super::effect_type::{Output, OutputEffect};
use super::state::Tile;
use super::survey::{Subjects, Survey};
use crate::RuleError;
use crate::rules::facts::percent_of;
use crate::rules::verdict::Doubt;

/// One output of a tile, and what each step of the rules added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Breakdown {
    /// The bare terrain.
    pub terrain: i32,
    /// Its resource.
    pub resource: i32,
    /// Irrigation for food, or mining for shields.
    pub works: i32,
    /// Roads and rivers.
    pub roads: i32,
    /// `Output_Add_Tile`, such as a Harbour's.
    pub added: i32,
    /// `Output_Inc_Tile`, and `Output_Inc_Tile_Celebrate`.
    pub increased: i32,
    /// `Output_Per_Tile`, such as a Supermarket's.
    pub bonus: i32,
    /// `Output_Penalty_Tile`: the despotism penalty.
    pub penalty: i32,
    /// `Output_Tile_Punish_Pct`, such as pollution's.
    pub punishment: i32,
    /// What raised the city's own tile to its minimum.
    pub minimum: i32,
    /// What the tile gives: the sum of the others.
    pub total: i32,
}

/// The types that are totalled for each tile after its roads, in the order of their use.
const TILE_EFFECTS: [OutputEffect; 6] = [
    OutputEffect::OutputAddTile,
    OutputEffect::OutputIncTile,
    OutputEffect::OutputIncTileCelebrate,
    OutputEffect::OutputPerTile,
    OutputEffect::OutputPenaltyTile,
    OutputEffect::OutputTilePunishPct,
];

/// The effects on one output that a city has not ruled out. Only their land is left to judge.
pub(super) struct TileEffects<'a> {
    survey: Survey<'a>,
    output: Output,
    candidates: Vec<Candidate<'a>>,
}

struct Candidate<'a> {
    kind: OutputEffect,
    value: i32,
    on_land: &'a [Check],
    doubt: Option<Doubt>,
}

impl<'a> Survey<'a> {
    /// The `[food, shield, trade]` of each tile, worked or not.
    pub fn yields(&self) -> Result<Vec<[i32; 3]>, RuleError> {
        let mut yields = vec![[0; 3]; self.tiles.len()];
        for output in Output::ALL {
            let effects = self.tile_effects(output);
            for (triple, tile) in yields.iter_mut().zip(self.tiles) {
                triple[output as usize] = effects.on(tile)?.total;
            }
        }
        Ok(yields)
    }

    /// How each tile comes to one output. A tile that cannot be judged does not spoil the others.
    pub fn breakdowns(&self, output: Output) -> Vec<Result<Breakdown, RuleError>> {
        let effects = self.tile_effects(output);
        self.tiles.iter().map(|tile| effects.on(tile)).collect()
    }

    pub(super) fn tile_effects(&self, output: Output) -> TileEffects<'a> {
        let works = works_of(output)
            .map(|kind| (kind, Subjects { output: None, ..Subjects::city(output) }));
        let others = TILE_EFFECTS.map(|kind| (kind, Subjects::city(output)));
        let mut candidates = Vec::with_capacity(16);
        for (kind, subjects) in works.into_iter().chain(others) {
            for rule in self.realm.rules.rules(kind, subjects.output) {
                let value = self.value_of(rule);
                let verdict = self.all_hold(&rule.general, subjects);
                if value != 0 && !matches!(verdict, Ok(false)) {
                    let on_land = &rule.on_land;
                    candidates.push(Candidate { kind, value, on_land, doubt: verdict.err() });
                }
            }
        }
        TileEffects { survey: *self, output, candidates }
    }

    /// Whether tiles give what they do in a celebration.
    pub(crate) fn is_festive(&self) -> bool {
        self.town.was_happy && i32::from(self.town.size) >= self.realm.rules.facts().celebrate_size
    }
}

fn works_of(output: Output) -> Option<OutputEffect> {
    match output {
        Output::Food => Some(OutputEffect::IrrigationPct),
        Output::Shield => Some(OutputEffect::MiningPct),
        Output::Trade => None,
    }
}

impl Breakdown {
    /// Adds to the total, and returns the amount for the step to keep.
    fn gain(&mut self, amount: i32) -> i32 {
        self.total = self.total.wrapping_add(amount);
        amount
    }
}

impl TileEffects<'_> {
    pub(super) fn on(&self, tile: &Tile) -> Result<Breakdown, RuleError> {
        let facts = self.survey.realm.rules.facts();
        let total = |kind| self.total(kind, tile);
        let mut steps = self.of_the_land(tile)?;
        steps.added = steps.gain(total(OutputEffect::OutputAddTile)?);
        if steps.total > 0 {
            if steps.total >= facts.granularity {
                let mut increase = total(OutputEffect::OutputIncTile)?;
                if self.survey.is_festive() {
                    increase = increase.wrapping_add(total(OutputEffect::OutputIncTileCelebrate)?);
                }
                steps.increased = steps.gain(increase);
            }
            steps.bonus = steps.gain(percent_of(steps.total, total(OutputEffect::OutputPerTile)?));
            let limit = total(OutputEffect::OutputPenaltyTile)?;
            if limit > 0 && steps.total > limit {
                steps.penalty = steps.gain(facts.granularity.min(steps.total).wrapping_neg());
            }
        }
        if steps.total != 0 {
            let lost = percent_of(steps.total, total(OutputEffect::OutputTilePunishPct)?);
            steps.punishment = steps.gain(-lost);
        }
        let least = facts.centre_minimum[self.output as usize];
        if tile.at == self.survey.town.at && steps.total < least {
            steps.minimum = steps.gain(least.wrapping_sub(steps.total));
        }
        Ok(steps)
    }

    /// Steps 1 to 3: terrain, resource, irrigation or mining, and roads.
    fn of_the_land(&self, tile: &Tile) -> Result<Breakdown, RuleError> {
        let facts = self.survey.realm.rules.facts();
        let output = self.output as usize;
        let terrain = &facts.terrains[tile.terrain.0];
        let extras = || tile.extras.iter().map(|extra| &facts.extras[extra.0]);
        let mut steps = Breakdown::default();
        steps.terrain = steps.gain(terrain.output[output]);
        steps.resource = steps.gain(extras().find_map(|it| it.resource).map_or(0, |it| it[output]));

        let full = if self.output == Output::Food { terrain.irrigation } else { terrain.mining };
        if let Some(kind) = works_of(self.output).filter(|_| full != 0) {
            steps.works = steps.gain(percent_of(full, self.total(kind, tile)?));
        }

        let [mut flat, mut scaled, mut bonus] = [0i32; 3];
        for road in extras().filter_map(|extra| extra.road.as_ref()) {
            flat = flat.wrapping_add(road.flat[output]);
            scaled = scaled.wrapping_add(road.scaled[output]);
            bonus = bonus.wrapping_add(road.bonus[output]);
        }
        let added = steps.gain(flat.wrapping_add(percent_of(scaled, terrain.road_pct[output])));
        steps.roads = added.wrapping_add(steps.gain(percent_of(steps.total, bonus)));
        Ok(steps)
    }

    #[inline]
    fn total(&self, kind: OutputEffect, tile: &Tile) -> Result<i32, RuleError> {
        let holds = |check: &Check| match &check.condition {
            Condition::Land(land) => self.survey.is_true_of(land, tile) == check.present,
            _ => true,
        };
        let mut total = 0i32;
        for candidate in &self.candidates {
            if candidate.kind == kind && candidate.on_land.iter().all(holds) {
                if let Some(doubt) = candidate.doubt {
                    return Err(self.survey.refusal(kind, doubt));
                }
                total = total.wrapping_add(candidate.value);
            }
        }
        Ok(total)
    }
}
