//! The types of things that a program can name, whether or not a factory here can hold them.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Property;
use super::catalogue::{CATALOGUE, Entry};
use crate::{Block, Item, Liquid, Unit};

/// What sort of thing a [`Content`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ContentKind {
    /// Such as `@copper`.
    Item,
    /// Such as `@water`.
    Liquid,
    /// Such as `@router`.
    Block,
    /// Such as `@poly`.
    Unit,
    /// Such as `@rain`.
    Weather,
    /// Such as `@sharded`.
    Team,
}

impl ContentKind {
    pub(super) const ALL: [Self; 6] =
        [Self::Item, Self::Liquid, Self::Block, Self::Unit, Self::Weather, Self::Team];

    /// Its name in `lookup`.
    pub const fn word(self) -> &'static str {
        ["item", "liquid", "block", "unit", "weather", "team"][self as usize]
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.word() == word)
    }
}

/// A type of item, liquid, block, unit or weather, or a team: any that the game has. It
/// serialises as its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Content {
    kind: ContentKind,
    /// Its row in the table. For items and liquids that is the game's id.
    index: u16,
}

impl Content {
    pub(super) const fn new(kind: ContentKind, index: usize) -> Self {
        Self { kind, index: index as u16 }
    }

    /// The one that a program means by `@` and this name.
    pub fn from_name(name: &str) -> Option<Self> {
        CATALOGUE.content.get(name).copied()
    }

    pub(super) fn all(kind: ContentKind) -> impl Iterator<Item = Self> {
        (0..CATALOGUE.entries(kind).len()).map(move |index| Self::new(kind, index))
    }

    /// What sort of thing it is.
    pub const fn kind(self) -> ContentKind {
        self.kind
    }

    /// The game's internal name for it, without `@`.
    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    /// The item that it is.
    #[inline]
    pub fn item(self) -> Option<Item> {
        Item::from_id(self.index()).filter(|_| self.kind == ContentKind::Item)
    }

    /// The liquid that it is, if factories have that one.
    #[inline]
    pub fn liquid(self) -> Option<Liquid> {
        Liquid::from_id(self.index()).filter(|_| self.kind == ContentKind::Liquid)
    }

    /// A block's width and height in tiles.
    pub(crate) fn size(self) -> Option<u8> {
        let size = self.entry().numbers.get(&Property::Size);
        size.filter(|_| self.kind == ContentKind::Block).map(|&size| size as u8)
    }

    /// The unit that it is, if factories make that one.
    pub fn unit(self) -> Option<Unit> {
        Unit::from_name(self.name()).filter(|_| self.kind == ContentKind::Unit)
    }

    /// The power that a block stores when it is full.
    pub(crate) fn power_capacity(self) -> f32 {
        self.entry().numbers.get(&Property::PowerCapacity).map_or(0.0, |&capacity| capacity as f32)
    }

    pub(super) const fn index(self) -> usize {
        self.index as usize
    }

    pub(super) fn entry(self) -> &'static Entry {
        &CATALOGUE.entries(self.kind)[self.index()]
    }

    /// What the names of links to this block begin with (spec section 5).
    pub(super) fn stem(self) -> &'static str {
        let name = self.name();
        let name = name.strip_suffix("-large").unwrap_or(name);
        name.rsplit_once('-').map_or(name, |(_, last)| last)
    }
}

impl From<Item> for Content {
    fn from(item: Item) -> Self {
        Self::new(ContentKind::Item, item.id())
    }
}

impl From<Liquid> for Content {
    fn from(liquid: Liquid) -> Self {
        Self::new(ContentKind::Liquid, liquid.id())
    }
}

impl From<Unit> for Content {
    fn from(unit: Unit) -> Self {
        Self::from_name(unit.name()).expect("the language names every unit")
    }
}

impl From<Block> for Content {
    fn from(block: Block) -> Self {
        Self::from_name(block.name()).expect("the language names every block")
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.name())
    }
}

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        // Most teams can be looked up, but not named.
        let team = || Self::all(ContentKind::Team).find(|team| team.name() == name);
        let content = Self::from_name(&name).or_else(team);
        content.ok_or_else(|| de::Error::custom("no content has this name"))
    }
}

impl JsonSchema for Content {
    fn schema_name() -> Cow<'static, str> {
        "Content".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factorys_things_keep_their_names() {
        for item in Item::all() {
            assert_eq!(Content::from(item).name(), item.name());
        }
        for liquid in Liquid::all() {
            assert_eq!(Content::from(liquid).name(), liquid.name());
        }
        for unit in Unit::all() {
            assert_eq!(Content::from(unit).unit(), Some(unit));
        }
        for block in Block::all() {
            assert_eq!(Content::from(block).kind(), ContentKind::Block);
        }
    }
}
