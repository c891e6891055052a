//! What `wesnoth.combat` and `wesnoth.predict` share: their types, scenes and snapshots.

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::{Context, SimError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::under;
use crate::rules::advancement::MOST_AMLAS;
use crate::rules::error::check_range;
use crate::rules::limits::Gains;
use crate::{Board, Catalog, Hex, RuleError, Status, Unit, UnitType};

/// The work of making a unit or a type.
pub(super) const UNIT_WORK: u64 = 500;

/// A unit of a scene.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneUnit {
    /// Its type, such as `Spearman`.
    #[serde(rename = "type")]
    type_name: String,
    /// Its side. Sides 1 and 3 are allies, and all other pairs are enemies.
    side: i32,
    /// Its column.
    x: i32,
    /// Its row.
    y: i32,
    /// The code of its terrain, such as `Gg` or `Hh^Fp`.
    terrain: String,
    /// A variation of its type.
    #[serde(default)]
    variation: String,
    /// Its traits in order, before the compulsory ones.
    #[serde(default)]
    traits: Vec<String>,
    /// Its hit points. The default is all of them.
    hp: Option<i32>,
    /// Its experience.
    #[serde(default)]
    xp: i32,
    /// Its statuses.
    #[serde(default)]
    status: Vec<Status>,
}

impl SceneUnit {
    fn unit(&self, catalog: &Catalog) -> Result<Unit, SimError> {
        let unit = catalog.unit(&self.type_name).map_err(under("type"))?;
        let unit = unit.with_variation(&self.variation).map_err(under("variation"))?;
        let unit = unit.with_traits(&self.traits).map_err(under("traits"))?;
        self.conditioned(unit.with_xp(self.xp).map_err(under("xp"))?)
    }

    fn conditioned(&self, unit: Unit) -> Result<Unit, SimError> {
        let hp = self.hp.unwrap_or(unit.max_hp());
        let unit = unit.with_hp(hp).map_err(under("hp"))?;
        Ok(self.status.iter().copied().fold(unit, Unit::with_status))
    }

    fn place(&self, unit: Unit, board: &mut Board) -> Result<(), SimError> {
        let terrain = self.terrain.parse().map_err(under::<RuleError>("terrain"))?;
        board.place(unit, self.side, Hex::new(self.x, self.y), terrain)?;
        Ok(())
    }
}

/// The unit types of a sim.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub(super) catalog: Catalog,
    /// The setup's own types as JSON, whose optional keys a snapshot could not hold otherwise.
    types: Arc<str>,
}

/// The types and board of a snapshot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SceneState {
    experience_percent: i32,
    types: String,
    light: i32,
    units: Vec<Option<(SceneUnit, Gains)>>,
}

impl Stage {
    pub(super) fn new(
        experience_percent: i32,
        types: BTreeMap<String, UnitType>,
        context: &mut Context<'_>,
    ) -> Result<Self, SimError> {
        let catalog = Catalog::core().with_experience_percent(experience_percent);
        let mut catalog = catalog.map_err(under("experience_percent"))?;
        let json = serde_json::to_string(&types).map_err(SimError::invalid)?;
        for (name, facts) in types {
            let size = serde_json::to_string(&facts).map_err(SimError::invalid)?.len() as u64;
            context.spend((UNIT_WORK + size).saturating_mul(1 + facts.variations.len() as u64))?;
            catalog.add(&name, facts).map_err(under("types"))?;
        }
        Ok(Self { catalog, types: json.into() })
    }

    pub(super) fn board(
        &self,
        light: i32,
        units: &[SceneUnit],
        context: &mut Context<'_>,
    ) -> Result<Board, SimError> {
        context.spend(UNIT_WORK * units.len() as u64)?;
        let mut board = empty_board(light);
        for (place, own) in units.iter().enumerate() {
            let placed = own.unit(&self.catalog).and_then(|unit| own.place(unit, &mut board));
            placed.map_err(|error| error.within(place).within("units"))?;
        }
        for (place, piece) in board.pieces() {
            for gap in piece.unit.unmodelled() {
                context.warn(format!("unit {place}: {gap}"));
            }
        }
        Ok(board)
    }

    pub(super) fn save(&self, board: &Board) -> SceneState {
        let stored = |place| {
            let piece = board.piece(place).ok()?;
            let unit = &piece.unit;
            let own = SceneUnit {
                type_name: unit.type_name().to_owned(),
                side: piece.side,
                x: piece.hex.x,
                y: piece.hex.y,
                terrain: piece.terrain.code().to_owned(),
                variation: unit.variation().to_owned(),
                traits: unit.traits().to_vec(),
                hp: Some(unit.hp()),
                xp: unit.xp(),
                status: Status::all().filter(|&status| unit.is(status)).collect(),
            };
            Some((own, unit.gains))
        };
        SceneState {
            experience_percent: self.catalog.experience_percent(),
            types: self.types.to_string(),
            light: board.light(),
            units: (0..board.places()).map(stored).collect(),
        }
    }

    pub(super) fn restore(
        state: SceneState,
        context: &mut Context<'_>,
    ) -> Result<(Self, Board), SimError> {
        let types = serde_json::from_str(&state.types).map_err(SimError::invalid)?;
        let stage = Self::new(state.experience_percent, types, context)?;
        let catalog = &stage.catalog;
        let mut board = empty_board(state.light);
        for stored in state.units {
            let Some((own, gains)) = stored else {
                board.skip_place();
                continue;
            };
            context.spend(UNIT_WORK)?;
            check_range("the advancements taken", gains.amlas, 0, MOST_AMLAS.into())?;
            let form = catalog.form(&own.type_name, &own.variation);
            let form = form.ok_or_else(|| RuleError::from(catalog.unknown_type(&own.type_name)))?;
            let mut unit = Unit::assemble(catalog, form, own.traits.clone(), gains);
            unit.xp = own.xp;
            own.place(own.conditioned(unit)?, &mut board)?;
        }
        Ok((stage, board))
    }
}

pub(super) fn empty_board(light: i32) -> Board {
    let mut board = Board::new(light);
    board.ally(1, 3);
    board
}

/// `[max_hp, max_xp]` for each unit.
pub(super) fn limits(board: &Board) -> Vec<[i32; 2]> {
    board.pieces().map(|(_, piece)| [piece.unit.max_hp(), piece.unit.max_xp()]).collect()
}
