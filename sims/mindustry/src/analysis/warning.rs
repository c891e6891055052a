//! What may make a figure differ from a player's factory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::{FlowKind, Rock, Thing, left_out};
use crate::{Block, Ground, Item, Tile, Unit};

/// A reason to doubt a [`Throughput`](super::Throughput). It serialises as its message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// The buildings of this block are not simulated.
    LeftOut(String, Vec<Tile>),
    /// These sources stand where the layout shows no entrance.
    GuessedSources(Thing, Vec<Tile>),
    /// The line beside this tile got the first thing, and could as well be for the second.
    GuessedEntrance(Tile, Thing, Thing),
    /// These voids stand where the layout shows no exit.
    GuessedOutlets(Vec<Tile>),
    /// This ground was chosen for these buildings.
    GuessedGround(Ground, Vec<Tile>),
    /// These sources of the schematic are set to nothing, or to something unknown.
    UnsetSources(Vec<Tile>),
    /// Lines start beside these tiles, and nothing feeds them.
    UnfedEntrances(Vec<Tile>),
    /// The buildings here need a thing that cannot reach them.
    UnmetNeed(Thing, Vec<Tile>),
    /// The product of the buildings here cannot reach a void.
    NoOutlet(Thing, Vec<Tile>),
    /// The schematic has no crafter, separator, generator or unit plant, and nothing was delivered.
    NoCrafter,
    /// A product that can reach a void never did.
    NeverDelivered(Thing),
    /// A product was last delivered before this many seconds, in the first half of the run.
    Stopped(Thing, f64),
    /// A flow has these two rates in the third and the last quarter of the run.
    Unsettled(FlowKind, Thing, [f64; 2]),
    /// Something that no crafter makes goes straight to a void.
    PassesThrough(Thing),
    /// This storage holds this much of an item, and was still filling or is full of a product.
    Stored(Block, Tile, Item, i32),
    /// The run lasts less than a minute.
    ShortRun,
    /// The frame time is longer than a game client lets it become.
    SlowFrames,
    /// These processors command units, and the result may depend on that.
    CommandsUnits(Vec<Tile>),
    /// These processors decide by power, which comes from outside.
    SensesPower(Vec<Tile>),
    /// The game refuses this processor's program, for this fault.
    Refused(Tile, crate::logic::Warning),
    /// This processor senses or controls under these names, and nothing is linked so.
    MissingLinks(Tile, Vec<String>),
    /// A program did something whose effect is not established.
    NotEstablished(crate::logic::Gap),
    /// These power voids were taken out, because they would take all power.
    PowerVoids(Vec<Tile>),
    /// These generators hold a fuel that would destroy them in the game.
    Hazard(Item, Vec<Tile>),
    /// These reconstructors get no units, for there is no factory.
    NoUnitFactory(Vec<Tile>),
    /// No unit was released. The slowest reconstructor takes this many seconds, or 0 without one.
    NoUnits(f64),
    /// Too few of these were released for their rate to be exact.
    FewUnits(Unit),
    /// This wall was chosen for these bores or crushers.
    GuessedWalls(Rock, Vec<Tile>),
    /// These bores or crushers have no wall that they can work.
    NoWall(Vec<Tile>),
    /// Nothing in the schematic heats these buildings, so they were heated from outside.
    GuessedHeat(Vec<Tile>),
    /// These buildings need heat, and get none.
    NoHeat(Vec<Tile>),
    /// These thorium reactors touch something that reads heat, and were taken to give none.
    ThoriumHeat(Vec<Tile>),
    /// Nothing was ever taken from these given sources.
    IdleSources(Vec<Tile>),
    /// The schematic has too many ways in and out to search among.
    TooLargeToSearch,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = match self {
            Self::IdleSources(at) => {
                format!(
                    "the source given at {} supplied nothing: nothing beside it takes that",
                    list(at)
                )
            }
            Self::TooLargeToSearch => {
                "there are too many ways in and out to search among, so only one \
                feeding was tried"
                    .to_owned()
            }
            Self::LeftOut(block, at) => {
                format!("left out {block} at {}: {}", list(at), left_out::meaning(block))
            }
            Self::GuessedSources(thing, at) => format!(
                "guessed that {thing} comes in at {}: the layout shows no entrance for it there",
                list(at)
            ),
            Self::GuessedEntrance(at, thing, other) => {
                format!("guessed that the entrance at {at} is for {thing}: {other} fits it as well")
            }
            Self::GuessedOutlets(at) => {
                format!("guessed that products leave at {}: no line ends there", list(at))
            }
            Self::GuessedGround(ground, at) => format!(
                "guessed {ground} under all tiles of what stands at {}: a schematic has no ground",
                list(at)
            ),
            Self::GuessedWalls(rock, at) => format!(
                "guessed {rock} before what stands at {}: a schematic has no walls",
                list(at)
            ),
            Self::NoWall(at) => {
                format!("there is no room for a wall before what stands at {}", list(at))
            }
            Self::GuessedHeat(at) => format!(
                "guessed that what stands at {} is heated from outside: no heater faces it",
                list(at)
            ),
            Self::ThoriumHeat(at) => format!(
                "whether a thorium reactor heats its neighbours is not established: at {} it was \
                 taken to give no heat",
                list(at)
            ),
            Self::NoHeat(at) => {
                format!("no heat reaches what stands at {}, which needs it", list(at))
            }
            Self::UnsetSources(at) => {
                format!("the schematic's own source at {} is set to nothing known", list(at))
            }
            Self::UnfedEntrances(at) => {
                format!("nothing feeds the line that starts beside {}", list(at))
            }
            Self::UnmetNeed(thing, at) => {
                format!("no {thing} can reach what stands at {}, which needs it", list(at))
            }
            Self::NoOutlet(thing, at) => {
                format!("the {thing} made at {} can reach no outlet, and is not counted", list(at))
            }
            Self::NoCrafter => "nothing was delivered: without a crafter or separator, sources \
                and outlets have to be placed by hand"
                .to_owned(),
            Self::NeverDelivered(thing) => format!("no {thing} was delivered"),
            Self::Stopped(thing, seconds) => format!(
                "{thing} stopped coming within {seconds:.0} s: the layout locks up or runs dry \
                 when it is fed like this"
            ),
            Self::Unsettled(kind, thing, [earlier, later]) => format!(
                "the {thing} {} has not settled: {earlier:.2} a second in the third quarter of \
                 the run, {later:.2} in the last; run more ticks",
                if *kind == FlowKind::Delivered { "output" } else { "input" }
            ),
            Self::PassesThrough(thing) => {
                format!("{thing} reaches an outlet unused; it is an input, not a product")
            }
            Self::Stored(block, at, item, held) => format!(
                "the {block} at {at} has stored {held} {item}, which does not count as delivered; \
                 rates change when storage fills"
            ),
            Self::ShortRun => "a run of less than a minute may not have settled".to_owned(),
            Self::SlowFrames => "below 10 frames a second a game client slows down instead of \
                taking longer steps, as this run does"
                .to_owned(),
            Self::CommandsUnits(at) => format!(
                "the program at {} commands units, and there are none here: what they would bring \
                 or take away is missing",
                list(at)
            ),
            Self::SensesPower(at) => format!(
                "the program at {} senses power while the outside supply is on, and may switch \
                 otherwise on a real network",
                list(at)
            ),
            Self::Refused(at, fault) => {
                format!(
                    "the game refuses the program at {at}: in line {}, {fault}",
                    fault.span.line
                )
            }
            Self::MissingLinks(at, names) => format!(
                "the program at {at} uses {}, which the schematic does not have",
                names.join(", ")
            ),
            Self::NotEstablished(gap) => gap.to_string(),
            Self::PowerVoids(at) => {
                format!("took out the power void at {}: it would leave nothing powered", list(at))
            }
            Self::Hazard(item, at) => format!(
                "{item} gets into the generator at {}: in the game that damages it until it blows up",
                list(at)
            ),
            Self::NoUnitFactory(at) => {
                format!("no unit comes to the reconstructor at {}: there is no factory", list(at))
            }
            Self::NoUnits(seconds) if *seconds >= 60.0 => format!(
                "no unit was released; the last upgrade alone takes {seconds:.0} s, so run more ticks"
            ),
            Self::NoUnits(_) => "no unit was released".to_owned(),
            Self::FewUnits(unit) => {
                format!("too few {unit} were released for an exact rate; run more ticks")
            }
        };
        f.write_str(&message)
    }
}

/// The first few tiles, and the number of the rest.
fn list(tiles: &[Tile]) -> String {
    const MOST: usize = 6;
    let listed: Vec<String> = tiles.iter().take(MOST).map(Tile::to_string).collect();
    match tiles.len() - listed.len() {
        0 => listed.join(", "),
        rest => format!("{} and {rest} more", listed.join(", ")),
    }
}

impl JsonSchema for Warning {
    fn schema_name() -> Cow<'static, str> {
        "Warning".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One warning for each key, with all its tiles.
pub(super) fn by_key<K: Ord>(
    places: impl Iterator<Item = (K, Tile)>,
    warning: impl Fn(K, Vec<Tile>) -> Warning,
) -> Vec<Warning> {
    let mut groups = BTreeMap::<K, Vec<Tile>>::new();
    places.for_each(|(key, tile)| groups.entry(key).or_default().push(tile));
    groups.into_iter().map(|(key, tiles)| warning(key, tiles)).collect()
}

/// One warning with all the tiles, if there are any.
pub(super) fn if_any(
    tiles: impl Iterator<Item = Tile>,
    warning: fn(Vec<Tile>) -> Warning,
) -> Option<Warning> {
    Some(tiles.collect::<Vec<_>>()).filter(|tiles| !tiles.is_empty()).map(warning)
}
