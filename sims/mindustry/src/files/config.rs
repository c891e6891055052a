//! A tile's configuration, in both versions of the format (spec section 10).

use super::FileError;
use super::content_map::ContentMap;
use super::stream::{Stream, count};
use crate::blocks::ConfigForm;
use crate::logic::Code;
use crate::{Config, Item, Liquid, LongConfig, Rules, Table, Tile, Unit};

pub(super) const ITEM_TYPE: i8 = 0;
pub(super) const BLOCK_TYPE: i8 = 1;
pub(super) const LIQUID_TYPE: i8 = 4;
pub(super) const UNIT_TYPE: i8 = 6;

/// A configuration as the file has it, before the block decides what it means.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stored {
    /// Version 0: an id, or a packed tile.
    Number(i32),
    Content {
        content_type: i8,
        id: i16,
    },
    Integer(i32),
    Offset(i32, i32),
    Offsets(Vec<(i32, i32)>),
    Text(String),
    Flag(bool),
    /// Bytes that are no processor's, or have not been read as one's yet.
    Bytes(Vec<u8>),
    Code(Code),
    /// None, or one that no covered block uses.
    Other,
}

impl Stored {
    pub(super) fn read_in(
        version: u8,
        stream: &mut Stream<'_>,
        rules: Rules,
    ) -> Result<Self, FileError> {
        if version == 0 { Ok(Self::Number(stream.i32()?)) } else { Self::read(stream, rules) }
    }

    /// Reads a version 1 configuration: a tag and its payload.
    fn read(stream: &mut Stream<'_>, rules: Rules) -> Result<Self, FileError> {
        Ok(match stream.u8()? {
            1 => Self::Integer(stream.i32()?),
            4 if stream.u8()? == 0 => Self::Other,
            4 => Self::Text(stream.string()?),
            10 => Self::Flag(stream.u8()? != 0),
            14 => {
                let length = count(stream.i32()?)?;
                Self::Bytes(stream.bytes(length)?.to_vec())
            }
            5 => Self::Content { content_type: stream.i8()?, id: stream.i16()? },
            7 => Self::Offset(stream.i32()?, stream.i32()?),
            8 => {
                let count = stream.small_count(rules)?;
                let offset = |_| Ok((stream.i16()?.into(), stream.i16()?.into()));
                Self::Offsets((0..count).map(offset).collect::<Result<_, FileError>>()?)
            }
            tag => {
                // Lists nest, so they are counted off: recursion would let a file fill the stack.
                let mut pending = skip_payload(stream, tag, rules)?;
                while pending > 0 {
                    let tag = stream.u8()?;
                    pending = (pending - 1).saturating_add(skip_payload(stream, tag, rules)?);
                }
                Self::Other
            }
        })
    }

    /// What it means to a block of this form at this origin.
    pub(super) fn resolve(
        &self,
        form: ConfigForm,
        at: Tile,
        table: &Table,
        map: Option<&ContentMap>,
    ) -> Config {
        let config = match (form, self) {
            (ConfigForm::Item, _) => {
                self.content(ITEM_TYPE, map, Item::from_id, Item::from_name).map(Config::Item)
            }
            (ConfigForm::Liquid, _) => self
                .content(LIQUID_TYPE, map, Liquid::from_id, Liquid::from_name)
                .filter(|liquid| liquid.id() < table.liquids().len())
                .map(Config::Liquid),
            (ConfigForm::Enabled, &Self::Flag(enabled)) => Some(Config::Enabled(enabled)),
            (ConfigForm::Offset, &Self::Offset(dx, dy)) => Some(Config::Link(dx, dy)),
            (ConfigForm::Offset, &Self::Number(packed)) => {
                Some(Config::Link((packed >> 16) - at.x, i32::from(packed as i16) - at.y))
            }
            (ConfigForm::Plan, &Self::Integer(plan)) => Some(Config::Plan(plan)),
            (
                ConfigForm::Unit,
                &Self::Content { content_type: content_type @ (BLOCK_TYPE | UNIT_TYPE), id },
            ) => {
                let unit = match map {
                    Some(map) => map.name(content_type, id).map(Unit::from_name),
                    None => Some(table.units().iter().find(|row| row.id == id).map(|row| row.unit)),
                };
                // No factory makes a unit that the table lacks, so that matches none, like a block.
                unit.map(|unit| {
                    unit.filter(|_| content_type == UNIT_TYPE).map_or(Config::NoUnit, Config::Unit)
                })
            }
            _ => None,
        };
        config.unwrap_or_default()
    }

    /// The long configuration that it is to a block of this form.
    pub(super) fn resolve_long(&self, form: ConfigForm) -> Option<LongConfig> {
        match (form, self) {
            (ConfigForm::Links, Self::Offsets(offsets)) => Some(LongConfig::Links(offsets.clone())),
            (ConfigForm::Code, Self::Code(code)) => Some(LongConfig::Code(code.clone())),
            (ConfigForm::Text, Self::Text(text)) => Some(LongConfig::Text(text.clone())),
            _ => None,
        }
    }

    fn content<T>(
        &self,
        wanted: i8,
        map: Option<&ContentMap>,
        from_id: fn(usize) -> Option<T>,
        from_name: fn(&str) -> Option<T>,
    ) -> Option<T> {
        match *self {
            Self::Number(id) => from_id(id.try_into().ok()?),
            Self::Content { content_type, id } if content_type == wanted => match map {
                Some(map) => from_name(map.name(content_type, id)?),
                None => from_id(id.try_into().ok()?),
            },
            _ => None,
        }
    }
}

/// Passes over a tag's own payload, and returns how many tagged values still belong to it.
fn skip_payload(stream: &mut Stream<'_>, tag: u8, rules: Rules) -> Result<usize, FileError> {
    let length = match tag {
        0 => 0,
        10 | 15 | 20 => 1,
        13 | 23 => 2,
        5 | 9 => 3,
        1 | 3 | 12 | 17 => 4,
        2 | 7 | 11 | 19 => 8,
        4 if stream.u8()? == 0 => 0,
        4 => stream.u16()?.into(),
        6 | 21 => 4 * count(stream.i16()?)?,
        8 => 4 * stream.small_count(rules)?,
        14 | 16 => count(stream.i32()?)?,
        18 => 8 * count(stream.i16()?)?,
        22 => return count(stream.i32()?),
        _ => return Err(FileError::damaged(format_args!("unknown configuration tag {tag}"))),
    };
    stream.bytes(length)?;
    Ok(0)
}
