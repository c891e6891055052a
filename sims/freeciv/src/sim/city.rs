//! The sim `freeciv.city` (spec section 7).

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Within;
use super::fields::{CityFields, PlayerFields, RulesetChoice};
use super::observation::{CityObservation, CityView, EventView, NumberedCity};
use crate::{CityId, PlayerId, Rng, RuleError, SettingChanges, Turn, World};

/// The most events that one `advance` reports.
const MOST_EVENTS: usize = 250_000;
/// Reporting an event or a city costs far more than playing it.
const REPORT_WORK: u64 = 200;

/// `freeciv.city`: food, growth, rapture, plague, starvation and population loss.
#[derive(Clone, Debug)]
pub struct CitySim(World);

impl CitySim {
    /// The state, for the typed rules.
    pub fn world(&self) -> &World {
        &self.0
    }
}

/// The starting state of `freeciv.city`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CitySetup {
    rng: GameSeed,
    ruleset: RulesetChoice,
    /// Replaces the ruleset's settings.
    #[serde(default)]
    settings: SettingChanges,
    /// The current turn, by default 1.
    turn: Option<i32>,
    #[serde(default)]
    players: Vec<PlayerFields>,
    #[serde(default)]
    cities: Vec<CityFields>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct GameSeed {
    /// The server's `gameseed`.
    seed: u32,
}

/// The city that an operation acts on.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OnCity {
    city: CityId,
    /// Fields that are applied first, as by `set_city`.
    with: Option<CityFields>,
}

/// An operation of `freeciv.city`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CityOp(Operation);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Operation {
    /// Sets the current turn.
    SetTurn { turn: i32 },
    /// Replaces server settings.
    SetSettings(SettingChanges),
    /// Creates a player, or replaces its fields.
    SetPlayer(PlayerFields),
    /// Creates a city.
    AddCity(CityFields),
    /// Replaces a city's fields.
    SetCity(CityFields),
    /// Removes a city, without an event.
    RemoveCity { city: CityId },
    /// Both halves of a city's turn. The turn number does not change.
    Turn(OnCity),
    /// The first half: celebration and plague.
    TurnStart(OnCity),
    /// The second half: the surplus, and growth or starvation.
    TurnFeed(OnCity),
    /// Whole turns of every city, in ascending id.
    Advance { turns: u32 },
    /// Only observes.
    Look(OnCity),
    /// A loss of citizens. With `settled`, `foreign` has been adjusted already.
    Shrink {
        city: CityId,
        with: Option<CityFields>,
        by: u32,
        reason: Option<String>,
        #[serde(default)]
        settled: bool,
    },
    /// Shrinks a city to `size`, or grows it as far towards that as its caps allow.
    Resize {
        city: CityId,
        with: Option<CityFields>,
        size: u8,
        nationality: Option<PlayerId>,
        reason: Option<String>,
    },
    /// A unit adds citizens, whatever the caps.
    Join { city: CityId, with: Option<CityFields>, count: u8, nationality: PlayerId },
    /// The plague strikes, as by a spy.
    Plague(OnCity),
    /// A disaster empties the stock.
    Spoil(OnCity),
    /// Draws `count` numbers below `bound`.
    Rand { bound: u32, count: u32 },
}

impl Sim for CitySim {
    const INFO: SimInfo = super::info("freeciv.city", "City growth, famine and plague")
        .evidence(&[Evidence::Played, Evidence::Called])
        .example(include_str!("../../scenarios/city.toml"));
    type Setup = CitySetup;
    type Op = CityOp;
    type Observation = CityObservation;
    type State = World;

    fn new(setup: CitySetup, context: &mut Context<'_>) -> Result<Self, SimError> {
        context.spend(Rng::SEEDING_WORK)?;
        let ruleset = setup.ruleset.resolve().within("ruleset")?;
        let mut world = World::new(ruleset, Rng::new(setup.rng.seed));
        world.set_settings(setup.settings.applied_to(world.settings())).within("settings")?;
        world.set_turn(setup.turn.unwrap_or(1));
        for (position, player) in setup.players.into_iter().enumerate() {
            player.apply(&mut world).within(position).within("players")?;
        }
        for (position, city) in setup.cities.into_iter().enumerate() {
            city.add(&mut world).within(position).within("cities")?;
        }
        Ok(Self(world))
    }

    fn apply(
        &mut self,
        op: CityOp,
        context: &mut Context<'_>,
    ) -> Result<CityObservation, SimError> {
        let world = &mut self.0;
        match op.0 {
            Operation::SetTurn { turn } => world.set_turn(turn),
            Operation::SetSettings(changes) => {
                world.set_settings(changes.applied_to(world.settings()))?
            }
            Operation::SetPlayer(player) => player.apply(world)?,
            Operation::AddCity(fields) => fields.add(world)?,
            Operation::SetCity(fields) => {
                let id = fields.id()?;
                context.spend(world.work_of(id).within("city")?)?;
                fields.apply(id, world)?;
            }
            Operation::RemoveCity { city } => world.remove_city(city).within("city")?,
            Operation::Rand { bound, count } => {
                context.spend(count.into())?;
                for _ in 0..count {
                    world.rng_mut().rand(bound, "a number for the caller");
                }
            }
            Operation::Advance { turns } => return self.advance(turns, context),
            Operation::Turn(on) => return self.act(on, None, context, World::play_turn),
            Operation::TurnStart(on) => return self.act(on, None, context, World::start_turn),
            Operation::TurnFeed(on) => return self.act(on, None, context, World::feed),
            Operation::Look(on) => return self.act(on, None, context, |_, _| Ok(Vec::new())),
            Operation::Plague(on) => return self.act(on, None, context, World::spread_plague),
            Operation::Spoil(on) => return self.act(on, None, context, World::spoil),
            Operation::Shrink { city, with, by, reason, settled } => {
                let shrink = if settled { World::shrink_settled } else { World::shrink };
                let action = |world: &mut World, id| shrink(world, id, by);
                return self.act(OnCity { city, with }, reason, context, action);
            }
            Operation::Resize { city, with, size, nationality, reason } => {
                let attempt = world.work_of(city).within("city")? + REPORT_WORK;
                context.spend(attempt.saturating_mul(size.into()))?;
                let action = |world: &mut World, id| world.resize(id, size, nationality);
                return self.act(OnCity { city, with }, reason, context, action);
            }
            Operation::Join { city, with, count, nationality } => {
                let action = |world: &mut World, id| world.join(id, count, nationality);
                return self.act(OnCity { city, with }, None, context, action);
            }
        }
        Ok(CityObservation::default())
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.0.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Some(Value::object([("seed", u64::from(seed as u32).into())]))
    }

    fn save(&self) -> World {
        self.0.clone()
    }

    fn restore(world: World, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(world))
    }
}

impl CitySim {
    fn act<Outcome: Into<Turn>>(
        &mut self,
        OnCity { city, with }: OnCity,
        reason: Option<String>,
        context: &mut Context<'_>,
        action: impl FnOnce(&mut World, CityId) -> Result<Outcome, RuleError>,
    ) -> Result<CityObservation, SimError> {
        let world = &mut self.0;
        context.spend(3 * world.work_of(city).within("city")? + REPORT_WORK)?;
        if let Some(fields) = with {
            fields.apply(city, world).within("with")?;
        }
        let Turn { events, risk } = action(world, city)?.into();
        let events = events.into_iter().filter_map(|it| EventView::of(it, None, reason.as_deref()));
        Ok(CityObservation {
            city: Some(CityView::of(world, city, context.wants("effects"))?),
            illness: risk,
            events: Some(events.collect()),
            ..CityObservation::default()
        })
    }

    fn advance(
        &mut self,
        turns: u32,
        context: &mut Context<'_>,
    ) -> Result<CityObservation, SimError> {
        let world = &mut self.0;
        context.spend(REPORT_WORK * world.cities().len() as u64)?;
        let before: Vec<CityId> = world.cities().map(|(id, _)| id).collect();
        let mut events = context.wants("events").then(Vec::new);
        world.advance(turns, context.budget(), |turn, event| {
            if let Some(events) = events.as_mut().filter(|kept| kept.len() <= MOST_EVENTS) {
                events.extend(EventView::of(event, Some(turn), None));
            }
        })?;
        let reported = events.as_ref().map_or(0, Vec::len);
        if reported > MOST_EVENTS {
            return Err(SimError::invalid(format!(
                "more than {MOST_EVENTS} events: take fewer turns a step, or do not observe `events`"
            )));
        }
        context.spend(REPORT_WORK * reported as u64)?;
        let view = |city| Ok(NumberedCity { city, view: CityView::of(world, city, true)? });
        let cities = before.into_iter().map(view);
        Ok(CityObservation {
            turn: Some(world.turn()),
            cities: context
                .wants("cities")
                .then(|| cities.collect::<Result<_, SimError>>())
                .transpose()?,
            events,
            ..CityObservation::default()
        })
    }
}
