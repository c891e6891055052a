//! Changing a schematic. Tiles are its own, with (0, 0) at the south-west corner as it was read.

use super::{MOST_SIDE, MOST_TILES, Schematic, StoredTile, block_named};
use crate::files::code::CodeReader;
use crate::files::config::Stored;
use crate::files::stream::Stream;
use crate::logic::{Code, Content};
use crate::{
    Block, BlockStats, Building, Config, Direction, Footprint, Kind, LongConfig, Placement,
    RuleError, Rules, Tile, World,
};

/// How far a building may lie west or south of the corner. A rig leaves one more tile free there.
const MOST_OVERHANG: i32 = 2;
/// What a one-byte count holds under either set of rules.
const MOST_NAMES: usize = 127;

/// Why a schematic cannot be changed so. It is then as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// No building covers the tile.
    #[error("no building stands there")]
    Empty,
    /// Another building is in the way.
    #[error("a {0} is in the way")]
    Taken(String),
    /// The schematic has no building of this block.
    #[error("the schematic has no {0}")]
    NoSuchBlock(Block),
    /// The rules do not cover the block.
    #[error("these rules do not cover {0}")]
    NotCovered(String),
    /// The building would lie too far out, or the schematic would be past a limit of the game's.
    #[error("{0}")]
    TooLarge(&'static str),
    /// The block does not take this configuration.
    #[error(transparent)]
    Config(#[from] RuleError),
    /// The file's format cannot hold this configuration.
    #[error("a schematic cannot hold this configuration")]
    NotStorable,
}

impl Schematic {
    /// A schematic with no buildings, which grows as they are [placed](Self::place).
    pub fn new(rules: Rules, name: &str) -> Self {
        let mut empty = Self::blank(rules);
        empty.tags.insert("name".to_owned(), name.to_owned());
        empty
    }

    /// A world's buildings as they are now configured, to export or to
    /// [diagnose](crate::analysis::Rig). A schematic holds no contents and no ground.
    pub fn from_world(world: &World, name: &str) -> Result<Self, EditError> {
        let mut schematic = Self::new(world.rules(), name);
        let lowest = |of: fn(Tile) -> i32| {
            world.buildings().flat_map(|it| it.footprint().tiles()).map(of).min().unwrap_or(0)
        };
        let corner = Tile::new(lowest(|tile| tile.x), lowest(|tile| tile.y));
        for building in world.buildings() {
            let at = building.at().offset(-corner.x, -corner.y);
            let config = match building.config() {
                Config::Ground(..) | Config::Charge(_) => Config::None,
                _ if building.kind() == Kind::Switch => Config::Enabled(building.is_enabled()),
                config => config,
            };
            let placement = Placement::new(building.block(), at).facing(building.rot());
            schematic.push(building.stats(), placement.configured(config))?;
            if let Some(long) = long_config(world, &building) {
                let bytes = super::encode::long_config(&long).ok_or(EditError::NotStorable)?;
                schematic.set_stored(schematic.tiles.len() - 1, bytes)?;
            }
        }
        Ok(schematic.reread())
    }

    /// Adds a building on empty tiles.
    pub fn place(&mut self, placement: Placement) -> Result<(), EditError> {
        self.changed(|copy| {
            let stats = copy.covered(placement.block)?;
            copy.check_free(Footprint::new(placement.at, stats.size), None)?;
            copy.push(stats, placement)
        })
    }

    /// Takes away the building that covers `tile`.
    pub fn remove(&mut self, tile: Tile) -> Result<(), EditError> {
        self.changed(|copy| {
            copy.tiles.remove(copy.index_at(tile)?);
            Ok(())
        })
    }

    /// Makes the building that covers `tile` face this way.
    pub fn turn(&mut self, tile: Tile, rot: Direction) -> Result<(), EditError> {
        self.changed(|copy| {
            let index = copy.index_at(tile)?;
            copy.tiles[index].rot = rot.rot() as i8;
            Ok(())
        })
    }

    /// Sets what the building that covers `tile` sorts, unloads, supplies or links to.
    pub fn configure(&mut self, tile: Tile, config: Config) -> Result<(), EditError> {
        self.changed(|copy| copy.store(copy.index_at(tile)?, config))
    }

    /// Points the bridge or mass driver that covers `tile` at `target`.
    pub fn link(&mut self, tile: Tile, target: Tile) -> Result<(), EditError> {
        let origin = self.tiles[self.index_at(tile)?].at;
        let target = self.index_at(target).map_or(target, |index| self.tiles[index].at);
        let offset = |to: i32, from: i32| to.saturating_sub(from);
        self.configure(tile, Config::Link(offset(target.x, origin.x), offset(target.y, origin.y)))
    }

    /// Puts `block` in the place of the building that covers `tile`. It keeps the origin and the
    /// rotation, and the configuration if it takes that kind.
    pub fn replace(&mut self, tile: Tile, block: Block) -> Result<(), EditError> {
        self.changed(|copy| copy.swap(copy.index_at(tile)?, block))
    }

    /// [Replaces](Self::replace) every building of one block.
    pub fn replace_all(&mut self, old: Block, new: Block) -> Result<(), EditError> {
        self.changed(|copy| {
            let is_old = |&index: &usize| copy.block_of(&copy.tiles[index]) == Some(old);
            let indices: Vec<usize> = (0..copy.tiles.len()).filter(is_old).collect();
            if indices.is_empty() {
                return Err(EditError::NoSuchBlock(old));
            }
            indices.into_iter().try_for_each(|index| copy.swap(index, new))
        })
    }

    /// An edit can fail halfway, so it is made on a copy.
    fn changed(
        &mut self,
        edit: impl FnOnce(&mut Self) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let mut copy = self.clone();
        edit(&mut copy)?;
        *self = copy.reread();
        Ok(())
    }

    fn reread(self) -> Self {
        let table = self.rules.table();
        self.read_with(table)
    }

    fn block_of(&self, tile: &StoredTile) -> Option<Block> {
        block_named(&self.block_names[tile.name], self.rules.whole_table())
    }

    pub(super) fn stats_of(&self, tile: &StoredTile) -> Option<&'static BlockStats> {
        self.covered(self.block_of(tile)?).ok()
    }

    fn covered(&self, block: Block) -> Result<&'static BlockStats, EditError> {
        self.rules.whole_table().get(block).ok_or_else(|| EditError::NotCovered(block.to_string()))
    }

    fn footprint_of(&self, tile: &StoredTile) -> Footprint {
        let size = Content::from_name(&self.block_names[tile.name]).and_then(Content::size);
        Footprint::new(tile.at, self.stats_of(tile).map(|stats| stats.size).or(size).unwrap_or(1))
    }

    fn index_at(&self, wanted: Tile) -> Result<usize, EditError> {
        let covers = |tile: &StoredTile| {
            is_near(tile.at, wanted) && self.footprint_of(tile).tiles().any(|it| it == wanted)
        };
        self.tiles.iter().rposition(covers).ok_or(EditError::Empty)
    }

    fn check_free(&self, footprint: Footprint, own: Option<usize>) -> Result<(), EditError> {
        let mut covering = footprint.tiles().filter_map(|tile| self.index_at(tile).ok());
        match covering.find(|&index| Some(index) != own) {
            Some(other) => {
                let name = &self.block_names[self.tiles[other].name];
                Err(EditError::Taken(format!("{name:.100}")))
            }
            None => Ok(()),
        }
    }

    fn push(&mut self, stats: &BlockStats, placement: Placement) -> Result<(), EditError> {
        if self.tiles.len() >= MOST_TILES {
            return Err(EditError::TooLarge("a schematic holds at most 16,384 buildings"));
        }
        self.grow_around(Footprint::new(placement.at, stats.size))?;
        let name = self.name_index(placement.block)?;
        let Placement { at, rot, .. } = placement;
        self.tiles.push(StoredTile {
            name,
            at,
            config: Stored::Other,
            stored_bytes: [].into(),
            rot: rot.rot() as i8,
        });
        self.store(self.tiles.len() - 1, placement.config)
    }

    fn swap(&mut self, index: usize, block: Block) -> Result<(), EditError> {
        let new = self.covered(block)?;
        let old = self.stats_of(&self.tiles[index]);
        if old.is_none_or(|old| old.size < new.size) {
            let footprint = Footprint::new(self.tiles[index].at, new.size);
            self.check_free(footprint, Some(index))?;
            self.grow_around(footprint)?;
        }
        self.tiles[index].name = self.name_index(block)?;
        if old.map(BlockStats::config_form) != Some(new.config_form()) {
            self.store(index, Config::None)?;
        }
        Ok(())
    }

    fn grow_around(&mut self, footprint: Footprint) -> Result<(), EditError> {
        for tile in footprint.tiles() {
            if tile.x.min(tile.y) < -MOST_OVERHANG {
                return Err(EditError::TooLarge(
                    "it lies more than 2 tiles west or south of the corner",
                ));
            }
            let west = i32::from(self.overhang.0).max(-tile.x);
            let south = i32::from(self.overhang.1).max(-tile.y);
            let width = i32::from(self.width).max(tile.x.saturating_add(1));
            let height = i32::from(self.height).max(tile.y.saturating_add(1));
            if width.saturating_add(west).max(height.saturating_add(south)) > MOST_SIDE.into() {
                return Err(EditError::TooLarge("a schematic is at most 128 tiles wide and high"));
            }
            self.overhang = (west as u8, south as u8);
            self.width = width as u8;
            self.height = height as u8;
        }
        Ok(())
    }

    fn name_index(&mut self, block: Block) -> Result<usize, EditError> {
        if let Some(index) = self.block_names.iter().position(|name| name == block.name()) {
            return Ok(index);
        }
        if self.block_names.len() >= MOST_NAMES {
            return Err(EditError::TooLarge("a schematic holds at most 127 kinds of block"));
        }
        self.block_names.push(block.name().to_owned());
        Ok(self.block_names.len() - 1)
    }

    fn store(&mut self, index: usize, config: Config) -> Result<(), EditError> {
        let tile = &self.tiles[index];
        let name = &self.block_names[tile.name];
        let stats =
            self.stats_of(tile).ok_or_else(|| EditError::NotCovered(format!("{name:.100}")))?;
        config.check(stats, self.rules.whole_table())?;
        let bytes = super::encode::config(config, tile.at, self.version, self.content_map.as_mut());
        if let Some(map) = &self.content_map {
            self.tags.insert("contentMap".to_owned(), map.to_string());
        }
        self.set_stored(index, bytes.ok_or(EditError::NotStorable)?)
    }

    /// Reads the bytes back, so that the schematic means just what its file will.
    fn set_stored(&mut self, index: usize, bytes: Vec<u8>) -> Result<(), EditError> {
        let block = self.block_of(&self.tiles[index]);
        let config = Stored::read_in(self.version, &mut Stream(&bytes), self.rules)
            .and_then(|config| CodeReader::new(self.rules).read(block, config));
        self.tiles[index].config = config.map_err(|_| EditError::NotStorable)?;
        self.tiles[index].stored_bytes = bytes.into();
        Ok(())
    }
}

/// A standing building's links, program or text, as it would be configured anew.
fn long_config(world: &World, building: &Building<'_>) -> Option<LongConfig> {
    let at = building.at();
    if building.kind() == Kind::Node {
        return Some(LongConfig::Links(
            building.links().map(|it| (it.x - at.x, it.y - at.y)).collect(),
        ));
    }
    if let Some(processor) = world.processor(at) {
        let code = Code::new(processor.program().text());
        return Some(LongConfig::Code(processor.links().fold(code, |code, link| {
            code.linked(link.name, (link.tile.x - at.x) as i16, (link.tile.y - at.y) as i16)
        })));
    }
    world.message(at).map(LongConfig::Text)
}

/// Whether the largest block at `origin` could cover `tile`.
fn is_near(origin: Tile, tile: Tile) -> bool {
    origin.x.abs_diff(tile.x).max(origin.y.abs_diff(tile.y)) <= 8
}
