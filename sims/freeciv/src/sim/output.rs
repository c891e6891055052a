//! The sim `freeciv.output` (saves spec section 9).

use std::sync::Arc;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Within;
use super::fields::RulesetChoice;
use super::output_fields::{TileFields, WorldFields};
use crate::output::{Food, Map, OutputFacts, OutputRules, Position, Realm};
use crate::{CityId, Ruleset};

/// The work of trying every offset of a work area, and of reporting it.
const AREA_WORK: u64 = 2_000;

/// `freeciv.output`: the map's geometry, what tiles give, and a city's food.
#[derive(Clone, Debug)]
pub struct OutputSim {
    realm: Realm,
    /// What the realm was made from, for a snapshot.
    world: Arc<WorldFields>,
}

/// The starting state of `freeciv.output`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputSetup {
    ruleset: RulesetChoice,
    /// The facts of land and output. A shipped ruleset has its own.
    output: Option<Box<OutputFacts>>,
    map: Map,
}

/// An operation of `freeciv.output`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct OutputOp(Operation);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Operation {
    /// Replaces the players, the cities and the world's history.
    SetWorld(WorldFields),
    /// Counts a city's food. `tiles` are its work area, its own tile included.
    Food {
        city: CityId,
        #[serde(default)]
        disorder: bool,
        tiles: Vec<TileFields>,
    },
    /// The moves from one `[x, y]` to another.
    Distance { from: Position, to: Position },
    /// The work area around an `[x, y]`.
    Area { at: Position, radius_sq: i32 },
}

/// What was asked for.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct OutputObservation {
    /// For `food`, each tile's `[food, shield, trade]`. For `area`, each tile's `[x, y]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Tiles>,
    /// The food that is paid for each supported unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    upkeep: Option<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    food: Option<Food>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<i32>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Tiles {
    Yields(Vec<[i32; 3]>),
    Positions(Vec<Position>),
}

/// What a snapshot of `freeciv.output` holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct OutputState {
    ruleset: Ruleset,
    output: OutputFacts,
    map: Map,
    world: Arc<WorldFields>,
}

impl Sim for OutputSim {
    const INFO: SimInfo = super::info("freeciv.output", "Tile output and a city's food surplus")
        .evidence(&[Evidence::Called])
        .example(include_str!("../../scenarios/output.toml"));
    type Setup = OutputSetup;
    type Op = OutputOp;
    type Observation = OutputObservation;
    type State = OutputState;

    fn new(setup: OutputSetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        let rules = match (setup.ruleset, setup.output) {
            (RulesetChoice::Shipped(name), None) => {
                OutputRules::shipped(&name).within("ruleset")?
            }
            (RulesetChoice::Facts(_), None) => {
                return Err(SimError::invalid("a ruleset given as facts needs the key `output`"));
            }
            (choice, Some(facts)) => {
                OutputRules::new(choice.resolve().within("ruleset")?, *facts).within("output")?
            }
        };
        setup.map.check_size().within("map")?;
        Self::with_world(rules, setup.map, Arc::default(), context)
    }

    fn apply(
        &mut self,
        op: OutputOp,
        context: &mut Context<'_>,
    ) -> Result<OutputObservation, SimError> {
        let map = self.realm.map();
        let mut observation = OutputObservation::default();
        match op.0 {
            Operation::SetWorld(world) => {
                *self = Self::with_world(self.realm.rules().clone(), map, world.into(), context)?;
            }
            Operation::Food { city, disorder, tiles } => {
                return self.food(city, disorder, &tiles, context);
            }
            Operation::Distance { from, to } => {
                map.check(from).within("from")?;
                observation.moves = Some(map.distance(from, to).within("to")?);
            }
            Operation::Area { at, radius_sq } => {
                context.spend(AREA_WORK)?;
                observation.tiles = Some(Tiles::Positions(map.area(at, radius_sq).within("at")?));
            }
        }
        Ok(observation)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<Value> {
        None
    }

    fn save(&self) -> OutputState {
        let rules = self.realm.rules();
        OutputState {
            ruleset: rules.ruleset().clone(),
            output: rules.facts().clone(),
            map: self.realm.map(),
            world: Arc::clone(&self.world),
        }
    }

    fn restore(state: OutputState, context: &mut Context<'_>) -> Result<Self, SimError> {
        let rules = OutputRules::new(state.ruleset, state.output)?;
        Self::with_world(rules, state.map, state.world, context)
    }
}

impl OutputSim {
    /// The state, for the typed rules.
    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    fn with_world(
        rules: OutputRules,
        map: Map,
        world: Arc<WorldFields>,
        context: &mut Context<'_>,
    ) -> Result<Self, SimError> {
        context.spend(rules.0.assumptions.len() as u64)?;
        let situation = world.resolve(&rules, map)?;
        let realm = Realm::new(rules, map, situation).within("cities")?;
        context.spend(realm.work_of_seats())?;
        Ok(Self { realm, world })
    }

    fn food(
        &self,
        city: CityId,
        disorder: bool,
        tiles: &[TileFields],
        context: &mut Context<'_>,
    ) -> Result<OutputObservation, SimError> {
        let realm = &self.realm;
        let town = realm.town(city).within("city")?;
        let resolved = tiles.iter().enumerate().map(|(at, tile)| tile.resolve(realm).within(at));
        let tiles: Vec<_> = resolved.collect::<Result<_, _>>().within("tiles")?;
        if !tiles.iter().any(|tile| tile.at == town.at) {
            let cause = format!("the city's own tile, {:?}, is missing", town.at);
            return Err(SimError::invalid(cause).within("tiles"));
        }
        context.spend(realm.work_of(town, &tiles).saturating_mul(4))?;
        let survey = realm.survey(city, &tiles)?;
        let count = survey.count(disorder)?;
        let yields = context.wants("tiles").then(|| survey.yields()).transpose()?;
        Ok(OutputObservation {
            tiles: yields.map(Tiles::Yields),
            upkeep: Some(count.upkeep),
            food: Some(count.food),
            moves: None,
        })
    }
}
