//! Writing a schematic as the game reads it.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{Schematic, StoredTile};
use crate::Tile;
use crate::blocks::ConfigForm;
use crate::files::config::Stored;

impl Schematic {
    /// A `.msch` file. Every block, configuration and tag that was read is in it, those of blocks
    /// that are not simulated too.
    ///
    /// ```
    /// use sametick_mindustry::files::Schematic;
    /// use sametick_mindustry::{Block, Placement, Rules};
    ///
    /// let mut schematic = Schematic::new(Rules::V8, "One belt");
    /// schematic.place(Placement::new(Block::CONVEYOR, (0, 0)))?;
    /// assert_eq!(Schematic::from_bytes(&schematic.to_bytes(), Rules::V8)?, schematic);
    /// assert!(schematic.to_base64().starts_with("bXNjaA"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        [Self::MAGIC, &[self.version], &deflated(&self.body())].concat()
    }

    /// The text that the game imports from the clipboard.
    pub fn to_base64(&self) -> String {
        BASE64_STANDARD.encode(self.to_bytes())
    }

    fn body(&self) -> Vec<u8> {
        let mut body = Vec::new();
        // A file's tiles count from its south-west corner, which an edit may have moved.
        let shift = Tile::new(self.overhang.0.into(), self.overhang.1.into());
        let (width, height) = self.extent();
        body.extend(i16::from(width).to_be_bytes());
        body.extend(i16::from(height).to_be_bytes());
        body.push(self.tags.len() as u8);
        for (key, value) in &self.tags {
            write_string(&mut body, key);
            write_string(&mut body, value);
        }
        body.push(self.block_names.len() as u8);
        self.block_names.iter().for_each(|name| write_string(&mut body, name));
        body.extend((self.tiles.len() as i32).to_be_bytes());
        for tile in &self.tiles {
            body.push(tile.name as u8);
            body.extend(((tile.at.x + shift.x) as i16).to_be_bytes());
            body.extend(((tile.at.y + shift.y) as i16).to_be_bytes());
            self.write_config(&mut body, tile, shift);
            body.push(tile.rot as u8);
        }
        body
    }

    fn write_config(&self, body: &mut Vec<u8>, tile: &StoredTile, shift: Tile) {
        let is_link = self.stats_of(tile).is_some_and(|it| it.config_form() == ConfigForm::Offset);
        match tile.config {
            // Version 0 names a link's tile, and not its offset.
            Stored::Number(packed) if is_link && packed != -1 => {
                body.extend(((packed >> 16) as i16).wrapping_add(shift.x as i16).to_be_bytes());
                body.extend((packed as i16).wrapping_add(shift.y as i16).to_be_bytes());
            }
            _ => body.extend(&*tile.stored_bytes),
        }
    }
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::default());
    stream.write_all(bytes).and_then(|()| stream.finish()).expect("memory takes any write")
}

pub(super) fn write_string(body: &mut Vec<u8>, text: &str) {
    // A character that stands for a damaged one is longer than that was.
    let mut text = text;
    while simd_cesu8::mutf8::encode(text).len() > u16::MAX.into() {
        text = &text[..text.floor_char_boundary(text.len() - text.len() / 64)];
    }
    let bytes = simd_cesu8::mutf8::encode(text);
    body.extend((bytes.len() as u16).to_be_bytes());
    body.extend(&*bytes);
}
