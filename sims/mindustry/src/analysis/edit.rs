//! One change to a schematic, in the tiles of its report.

use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;

use super::{Rig, Thing};
use crate::files::{EditError, Schematic};
use crate::{Block, Config, Direction, Placement, Tile};

const VERBS: [&str; 5] = ["remove", "replace", "place", "rotate", "set"];
const DIRECTIONS: [&str; 4] = ["east", "north", "west", "south"];

/// One change to a schematic. Tiles are the world's, as in a [`Plan`](super::Plan), and any tile
/// of a building names it. It is spelt as a flag without its dashes.
///
/// ```
/// use sametick_mindustry::analysis::Edit;
/// use sametick_mindustry::files::Schematic;
/// use sametick_mindustry::{Block, Rules};
///
/// let mut schematic = Schematic::new(Rules::V8, "One belt");
/// for line in ["place 3,3=conveyor:north", "replace conveyor=titanium-conveyor"] {
///     line.parse::<Edit>()?.apply(&mut schematic)?;
/// }
/// assert_eq!(schematic.buildings()[0].block, Block::TITANIUM_CONVEYOR);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// `remove 4,7`
    Remove(Tile),
    /// `replace 4,7=router`
    Replace(Tile, Block),
    /// `replace conveyor=titanium-conveyor`
    ReplaceAll(Block, Block),
    /// `place 4,7=conveyor:north`
    Place(Tile, Block, Direction),
    /// `rotate 4,7=north`
    Rotate(Tile, Direction),
    /// `set 4,7=coal` or `set 4,7=none`, for a sorter, unloader or source.
    Set(Tile, Option<Thing>),
    /// `set 4,7=4,10`, for a bridge or mass driver.
    Link(Tile, Tile),
}

/// Why a text is no [`Edit`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditSpellingError {
    /// It does not have this form.
    #[error("expected {0}")]
    Form(&'static str),
    /// It names no verb, block, direction, item or liquid.
    #[error(transparent)]
    Name(#[from] UnknownName),
}

impl Edit {
    /// Makes the change, or leaves the schematic as it was.
    pub fn apply(self, schematic: &mut Schematic) -> Result<(), EditError> {
        let own = |tile: Tile| tile.offset(-Rig::CORNER.x, -Rig::CORNER.y);
        match self {
            Self::Remove(at) => schematic.remove(own(at)),
            Self::Replace(at, block) => schematic.replace(own(at), block),
            Self::ReplaceAll(old, new) => schematic.replace_all(old, new),
            Self::Place(at, block, rot) => {
                schematic.place(Placement::new(block, own(at)).facing(rot))
            }
            Self::Rotate(at, rot) => schematic.turn(own(at), rot),
            Self::Set(at, thing) => {
                schematic.configure(own(at), thing.map_or(Config::None, Thing::config))
            }
            Self::Link(at, target) => schematic.link(own(at), own(target)),
        }
    }

    /// Its flag, without the dashes.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Remove(_) => "remove",
            Self::Replace(..) | Self::ReplaceAll(..) => "replace",
            Self::Place(..) => "place",
            Self::Rotate(..) => "rotate",
            Self::Set(..) | Self::Link(..) => "set",
        }
    }

    /// What follows its flag.
    pub fn value(self) -> String {
        let facing = |rot: Direction| DIRECTIONS[usize::from(rot.rot())];
        match self {
            Self::Remove(at) => spelt(at),
            Self::Replace(at, block) => format!("{}={block}", spelt(at)),
            Self::ReplaceAll(old, new) => format!("{old}={new}"),
            Self::Place(at, block, Direction::East) => format!("{}={block}", spelt(at)),
            Self::Place(at, block, rot) => format!("{}={block}:{}", spelt(at), facing(rot)),
            Self::Rotate(at, rot) => format!("{}={}", spelt(at), facing(rot)),
            Self::Set(at, thing) => format!("{}={}", spelt(at), thing.map_or("none", Thing::name)),
            Self::Link(at, target) => format!("{}={}", spelt(at), spelt(target)),
        }
    }

    /// Reads a flag's name and what follows it.
    pub fn from_flag(verb: &str, value: &str) -> Result<Self, EditSpellingError> {
        let sides = |form| value.split_once('=').ok_or(EditSpellingError::Form(form));
        Ok(match verb.to_ascii_lowercase().as_str() {
            "remove" => Self::Remove(tile(value)?),
            "replace" => match sides("X,Y=BLOCK or BLOCK=BLOCK, such as 4,7=router")? {
                (at, new) if at.contains(',') => Self::Replace(tile(at)?, block(new)?),
                (old, new) => Self::ReplaceAll(block(old)?, block(new)?),
            },
            "place" => {
                let (at, rest) = sides("X,Y=BLOCK[:DIRECTION], such as 4,7=conveyor:north")?;
                let (name, facing) = rest.split_once(':').unwrap_or((rest, DIRECTIONS[0]));
                Self::Place(tile(at)?, block(name)?, direction(facing)?)
            }
            "rotate" => {
                let (at, facing) = sides("X,Y=DIRECTION, such as 4,7=north")?;
                Self::Rotate(tile(at)?, direction(facing)?)
            }
            "set" => match sides("X,Y=NAME, X,Y=none or X,Y=X,Y, such as 4,7=coal")? {
                (at, target) if target.contains(',') => Self::Link(tile(at)?, tile(target)?),
                (at, name) if name.trim().eq_ignore_ascii_case("none") => {
                    Self::Set(tile(at)?, None)
                }
                (at, name) => Self::Set(tile(at)?, Some(name.trim().parse()?)),
            },
            _ => return Err(UnknownName::new("edit", verb, VERBS).into()),
        })
    }
}

impl FromStr for Edit {
    type Err = EditSpellingError;

    fn from_str(line: &str) -> Result<Self, EditSpellingError> {
        let line = line.trim().trim_start_matches("--");
        let (verb, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Self::from_flag(verb, value)
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.verb(), self.value())
    }
}

/// A tile as a flag takes it.
pub(crate) fn spelt(tile: Tile) -> String {
    format!("{},{}", tile.x, tile.y)
}

/// `4,7`, or `(4, 7)` as the report spells it.
pub(crate) fn tile(text: &str) -> Result<Tile, EditSpellingError> {
    let number = |text: &str| {
        text.trim_matches(|c: char| c.is_whitespace() || c == '(' || c == ')').parse().ok()
    };
    let tile = text.split_once(',').and_then(|(x, y)| Some(Tile::new(number(x)?, number(y)?)));
    tile.ok_or(EditSpellingError::Form("a tile as X,Y, such as 4,7"))
}

fn block(name: &str) -> Result<Block, UnknownName> {
    let wanted = name.trim().replace([' ', '_'], "-").to_ascii_lowercase();
    Block::from_name(&wanted)
        .ok_or_else(|| UnknownName::new("block", name.trim(), Block::all().map(Block::name)))
}

fn direction(name: &str) -> Result<Direction, UnknownName> {
    const ON_SCREEN: [&str; 4] = ["right", "up", "left", "down"];
    let name = name.trim();
    let rot = DIRECTIONS.iter().chain(&ON_SCREEN).position(|it| it.eq_ignore_ascii_case(name));
    let rot = rot.ok_or_else(|| UnknownName::new("direction", name, DIRECTIONS))?;
    Ok(Direction::from_rot(rot as i32))
}
