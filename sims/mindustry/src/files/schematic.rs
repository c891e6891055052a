//! The `.msch` format (spec sections 10 and 13).

mod edit;
mod encode;
mod write;

use std::collections::BTreeMap;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::FileError;
use super::FileErrorKind::{NotASchematic, TooLarge, Version};
use super::clipboard::Clipboard;
use super::code::CodeReader;
use super::config::Stored;
use super::content_map::ContentMap;
use super::stream::{Stream, count};
use crate::{Block, Direction, LongConfig, Placement, Rules, Table, Tile};

pub use edit::EditError;

const MOST_SIDE: i16 = 128;
const MOST_TILES: usize = 16384;

/// A layout that a player saved or copied, as one set of [`Rules`] reads it.
///
/// ```
/// use sametick_mindustry::files::Schematic;
/// use sametick_mindustry::{Block, Rules};
///
/// let text = "bXNjaAF42mNgYWBiZGDJS8xNZWANKEotLmZi4EjOzytLrcwvYuBLL0osyMgsSdUtAEkxMDAwM0AAIxCCAVgAADM1DQI=";
/// let schematic = Schematic::from_base64(text, Rules::V8)?;
/// assert_eq!((schematic.name(), schematic.width(), schematic.height()), ("Press", 4, 2));
/// assert_eq!(schematic.buildings()[1].block, Block::GRAPHITE_PRESS);
/// # Ok::<(), sametick_mindustry::files::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Schematic {
    rules: Rules,
    version: u8,
    width: u8,
    height: u8,
    /// How far edits have reached west and south of the corner.
    overhang: (u8, u8),
    tags: BTreeMap<String, String>,
    block_names: Vec<String>,
    content_map: Option<ContentMap>,
    tiles: Vec<StoredTile>,
    /// The tiles as one table reads them: each building, its long configuration, and the indices of
    /// the tiles that are left out.
    buildings: Vec<Placement>,
    long_configs: Vec<Option<LongConfig>>,
    left_out: Vec<usize>,
}

/// A building as the file has it.
#[derive(Clone, Debug, PartialEq)]
struct StoredTile {
    /// An index into the block names.
    name: usize,
    at: Tile,
    config: Stored,
    /// The configuration as it was written, since most forms are not read.
    stored_bytes: Box<[u8]>,
    /// The game writes any byte here for a block that does not turn.
    rot: i8,
}

impl Schematic {
    /// The bytes with which a `.msch` file begins.
    pub const MAGIC: &[u8] = b"msch";

    /// The most that a schematic may inflate to: 2 KiB for each of the game's 16,384 tiles.
    pub const MOST_INFLATED_BYTES: usize = 32 << 20;

    /// Reads a `.msch` file.
    pub fn from_bytes(file: &[u8], rules: Rules) -> Result<Self, FileError> {
        let not_msch = "not a Mindustry schematic: a .msch file begins with `msch`";
        let rest = file.strip_prefix(Self::MAGIC);
        let mut rest = Stream(rest.ok_or_else(|| FileError::new(NotASchematic, not_msch))?);
        let version = rest.u8().map_err(|_| cut_short())?;
        if version > 1 {
            let cause = format!("the schematic has format version {version}; 0 and 1 are known");
            return Err(FileError::new(Version, cause));
        }
        Self::from_stream(&mut Stream(&inflate(rest.0)?), version, rules)
    }

    /// Reads the text that the game copies to the clipboard, with nothing but white space in or
    /// around it.
    pub fn from_base64(text: &str, rules: Rules) -> Result<Self, FileError> {
        let text = Clipboard::at_start_of(text.trim_start())?;
        text.stray_character().map_or_else(|| Self::from_bytes(&text.decode(), rules), Err)
    }

    /// Reads clipboard text as players pass it on: wrapped, in quotes or a code block, without
    /// its final `=`, or among the other words of a message. It must hold one schematic only.
    pub fn from_pasted(text: &str, rules: Rules) -> Result<Self, FileError> {
        let text = Clipboard::within(text)?;
        // The compressed data marks its own end, so what follows matters only if that is missing.
        Self::from_bytes(&text.decode(), rules).map_err(|error| match text.stray_character() {
            Some(stray) if error == cut_short() => {
                FileError::damaged(format_args!("{error} It stops where {stray}"))
            }
            _ => error,
        })
    }

    fn from_stream(stream: &mut Stream<'_>, version: u8, rules: Rules) -> Result<Self, FileError> {
        let (width, height) = read_size(stream).map_err(|error| error.within("size"))?;
        let tags = read_tags(stream).map_err(|error| error.within("tags"))?;
        let content_map = tags.get("contentMap").filter(|_| rules != Rules::V7);
        let content_map = content_map.map(|text| ContentMap::parse(text)).transpose();
        let content_map = content_map.map_err(|error| error.within("tag `contentMap`"))?;
        let block_names: Vec<String> = stream
            .small_count(rules)
            .and_then(|names| (0..names).map(|_| stream.string()).collect())
            .map_err(|error| error.within("block names"))?;

        let count = read_tile_count(stream).map_err(|error| error.within("tiles"))?;
        let mut programs = CodeReader::new(rules);
        let tiles = (1..=count).map(|number| {
            read_tile(stream, version, rules, block_names.len())
                .and_then(|tile| {
                    let config = programs
                        .read(block_named(&block_names[tile.name], rules.table()), tile.config)?;
                    Ok(StoredTile { config, ..tile })
                })
                .map_err(|error| error.within(format_args!("tile {number} of {count}")))
        });
        let tiles = tiles.collect::<Result<_, _>>()?;
        let blank = Self::blank(rules);
        let schematic =
            Self { version, width, height, tags, block_names, content_map, tiles, ..blank };
        Ok(schematic.read_with(rules.table()))
    }

    fn blank(rules: Rules) -> Self {
        Self {
            rules,
            version: 1,
            width: 0,
            height: 0,
            overhang: (0, 0),
            tags: BTreeMap::new(),
            block_names: Vec::new(),
            content_map: None,
            tiles: Vec::new(),
            buildings: Vec::new(),
            long_configs: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// The schematic as a world with this [table](crate::World::table) reads it. At first it is
    /// read with the table of its [`rules`](Self::rules), which lacks the blocks that need another
    /// setting.
    #[must_use]
    pub fn read_with(mut self, table: &Table) -> Self {
        let covered: Vec<_> =
            self.block_names.iter().map(|name| table.get(block_named(name, table)?)).collect();
        self.buildings.clear();
        self.long_configs.clear();
        self.left_out.clear();
        for (index, tile) in self.tiles.iter().enumerate() {
            let Some(stats) = covered[tile.name] else {
                self.left_out.push(index);
                continue;
            };
            let form = stats.config_form();
            let config = tile.config.resolve(form, tile.at, table, self.content_map.as_ref());
            let rot = Direction::from_rot(tile.rot.into());
            self.buildings
                .push(Placement::new(stats.block, tile.at).facing(rot).configured(config));
            self.long_configs.push(tile.config.resolve_long(form));
        }
        self
    }

    /// The rules by which it was read, which decide what is [left out](Self::left_out).
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Its width in tiles, as the file states it.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// Its height in tiles, as the file states it.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// Its width and height, with what edits have put west and south of the corner.
    pub(crate) fn extent(&self) -> (u8, u8) {
        (self.width + self.overhang.0, self.height + self.overhang.1)
    }

    /// Its `name` tag, or the empty string.
    pub fn name(&self) -> &str {
        self.tag("name").unwrap_or_default()
    }

    /// A tag, such as `description` or `labels`.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.get(key).map(String::as_str)
    }

    /// The buildings whose blocks are in the table, in file order and the schematic's own
    /// coordinates. Nothing has checked yet that they are inside it and do not overlap.
    pub fn buildings(&self) -> &[Placement] {
        &self.buildings
    }

    /// The block name and origin of each other building, in file order.
    pub fn left_out(&self) -> impl ExactSizeIterator<Item = (&str, Tile)> {
        let tiles = self.left_out.iter().map(|&index| &self.tiles[index]);
        tiles.map(|tile| (self.block_names[tile.name].as_str(), tile.at))
    }

    /// Each of its [`buildings`](Self::buildings), with its long configuration if it has one.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = (Placement, Option<&LongConfig>)> {
        self.buildings.iter().copied().zip(self.long_configs.iter().map(Option::as_ref))
    }

    /// A line for each block that is left out when the schematic is pasted at `corner`.
    pub(crate) fn left_out_warnings(&self, corner: Tile) -> impl Iterator<Item = String> {
        /// The characters of a name, and the places, that are worth showing.
        const LONGEST_NAME: usize = 100;
        const MOST_PLACES: usize = 8;
        let mut places = BTreeMap::<&str, Vec<String>>::new();
        for (name, at) in self.left_out() {
            let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
            places.entry(name).or_default().push(corner.offset(at.x, at.y).to_string());
        }
        places.into_iter().map(|(name, places)| {
            let mut list = places[..places.len().min(MOST_PLACES)].join(", ");
            if places.len() > MOST_PLACES {
                list += &format!(" and {} more", places.len() - MOST_PLACES);
            }
            format!("left out {name} at {list}: this world's rules do not cover the block")
        })
    }
}

fn inflate(compressed: &[u8]) -> Result<Vec<u8>, FileError> {
    let most = Schematic::MOST_INFLATED_BYTES;
    let mut inflated = Vec::new();
    let outcome = ZlibDecoder::new(compressed).take(most as u64 + 1).read_to_end(&mut inflated);
    outcome.map_err(|_| cut_short())?;
    if inflated.len() > most {
        let cause = format!("the schematic inflates to more than the limit of {} MiB", most >> 20);
        return Err(FileError::new(TooLarge, cause));
    }
    Ok(inflated)
}

fn cut_short() -> FileError {
    FileError::damaged("the compressed data is damaged or cut short; was all of it copied?")
}

fn read_size(stream: &mut Stream<'_>) -> Result<(u8, u8), FileError> {
    let (width, height) = (stream.i16()?, stream.i16()?);
    if width.max(height) > MOST_SIDE {
        let cause = format!("{width} by {height} tiles is past the game's limit of {MOST_SIDE}");
        return Err(FileError::new(TooLarge, cause));
    }
    Ok((count(width)? as u8, count(height)? as u8))
}

fn read_tags(stream: &mut Stream<'_>) -> Result<BTreeMap<String, String>, FileError> {
    (0..stream.u8()?).map(|_| Ok((stream.string()?, stream.string()?))).collect()
}

fn read_tile_count(stream: &mut Stream<'_>) -> Result<usize, FileError> {
    let tiles = count(stream.i32()?)?;
    if tiles > MOST_TILES {
        let cause = format!("{tiles} is past the game's limit of {MOST_TILES}");
        return Err(FileError::new(TooLarge, cause));
    }
    Ok(tiles)
}

fn read_tile(
    stream: &mut Stream<'_>,
    version: u8,
    rules: Rules,
    names: usize,
) -> Result<StoredTile, FileError> {
    // Read without a sign, so that all of v8's 255 names can be used.
    let name = usize::from(stream.u8()?);
    if name >= names {
        let cause = format!("it refers to block name {}, but there are {names}", name + 1);
        return Err(FileError::damaged(cause));
    }
    let at = Tile::new(stream.i16()?.into(), stream.i16()?.into());
    let unread = stream.0;
    let config = Stored::read_in(version, stream, rules)?;
    let stored_bytes = unread[..unread.len() - stream.0.len()].into();
    Ok(StoredTile { name, at, config, stored_bytes, rot: stream.i8()? })
}

fn block_named(name: &str, table: &Table) -> Option<Block> {
    match name {
        // Recordings without networks have these left out (power spec section 1).
        "turbine-generator" if table.scope().networks => Some(Block::STEAM_GENERATOR),
        "mass-conveyor" if table.scope().networks => Some(Block::PAYLOAD_CONVEYOR),
        "thermal-pump" if table.scope().networks => Some(Block::IMPULSE_PUMP),
        "cryofluidmixer" => Some(Block::CRYOFLUID_MIXER),
        "alloy-smelter" => Some(Block::SURGE_SMELTER),
        _ => Block::from_name(name),
    }
}
