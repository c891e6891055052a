//! A configuration as a file's bytes (spec section 10). `None` is one that the format cannot hold.

use super::write::{deflated, write_string};
use crate::files::config::{BLOCK_TYPE, ITEM_TYPE, LIQUID_TYPE, UNIT_TYPE};
use crate::files::content_map::ContentMap;
use crate::{Config, LongConfig, Rules, Tile};

pub(super) fn config(
    config: Config,
    at: Tile,
    version: u8,
    map: Option<&mut ContentMap>,
) -> Option<Vec<u8>> {
    if version == 0 {
        return Some(as_number(config, at)?.to_be_bytes().into());
    }
    let content = |content_type: i8, name: &str, id: usize| {
        let id = map.map_or(id as i16, |map| map.id_for(content_type, name, id as i16));
        [&[5, content_type as u8][..], &id.to_be_bytes()].concat()
    };
    Some(match config {
        Config::None => vec![0],
        Config::Item(item) => content(ITEM_TYPE, item.name(), item.id()),
        Config::Liquid(liquid) => content(LIQUID_TYPE, liquid.name(), liquid.id()),
        Config::Link(dx, dy) => [&[7][..], &dx.to_be_bytes(), &dy.to_be_bytes()].concat(),
        Config::Plan(plan) => [&[1][..], &plan.to_be_bytes()].concat(),
        Config::Unit(unit) => {
            content(UNIT_TYPE, unit.name(), Rules::V8.table().units()[unit.id()].id as usize)
        }
        // Any block will do, and the first is always there.
        Config::NoUnit => content(BLOCK_TYPE, "air", 0),
        Config::Enabled(enabled) => vec![10, enabled.into()],
        _ => return None,
    })
}

/// Only version 1 holds these. A program's form is in section 2 of the logic spec.
pub(super) fn long_config(config: &LongConfig) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    match config {
        LongConfig::Links(offsets) => {
            bytes.extend([8, i8::try_from(offsets.len()).ok()? as u8]);
            for &(dx, dy) in offsets {
                bytes.extend(i16::try_from(dx).ok()?.to_be_bytes());
                bytes.extend(i16::try_from(dy).ok()?.to_be_bytes());
            }
        }
        LongConfig::Text(text) => {
            bytes.extend([4, 1]);
            write_string(&mut bytes, text);
        }
        LongConfig::Code(code) => {
            let mut data = vec![1];
            data.extend(i32::try_from(code.text().len()).ok()?.to_be_bytes());
            data.extend(code.text().as_bytes());
            data.extend(i32::try_from(code.links().len()).ok()?.to_be_bytes());
            for (name, dx, dy) in code.links() {
                write_string(&mut data, name);
                data.extend(dx.to_be_bytes());
                data.extend(dy.to_be_bytes());
            }
            let data = deflated(&data);
            bytes.push(14);
            bytes.extend(i32::try_from(data.len()).ok()?.to_be_bytes());
            bytes.extend(data);
        }
    }
    Some(bytes)
}

fn as_number(config: Config, at: Tile) -> Option<i32> {
    Some(match config {
        Config::None => -1,
        Config::Item(item) => item.id() as i32,
        Config::Liquid(liquid) => liquid.id() as i32,
        Config::Link(dx, dy) => {
            let x = i16::try_from(at.x.checked_add(dx)?).ok()?;
            let y = i16::try_from(at.y.checked_add(dy)?).ok()?;
            i32::from(x) << 16 | i32::from(y as u16)
        }
        _ => return None,
    })
}
