//! `DARKLAND.ENM`.

use std::array::from_fn;

use super::FileError;
use super::bytes::{exactly, word};
use crate::{Descriptor, EnemyTable, Piece, Template, Throw};

const TEMPLATE_BYTES: usize = 204;
const DESCRIPTOR_BYTES: usize = 24;
const DESCRIPTORS_AT: usize = EnemyTable::TEMPLATES * TEMPLATE_BYTES;

/// Reads `DARKLAND.ENM`. Grade R+.
///
/// An entry that the game could not use, such as a template index past the table, is kept. It is
/// the stop `bad_table` when a request reaches it.
pub fn read_enemies(file: &[u8]) -> Result<EnemyTable, FileError> {
    exactly(DESCRIPTORS_AT + EnemyTable::DESCRIPTORS * DESCRIPTOR_BYTES, file, "DARKLAND.ENM")?;
    let (templates, descriptors) = file.split_at(DESCRIPTORS_AT);
    let descriptor = |bytes: &[u8]| Descriptor {
        template: word(bytes, 0),
        name: text(&bytes[2..22]),
        flags: bytes[22],
    };
    Ok(EnemyTable {
        templates: templates.chunks(TEMPLATE_BYTES).map(template).collect(),
        descriptors: descriptors.chunks(DESCRIPTOR_BYTES).map(descriptor).collect(),
    })
}

/// The game's character set is not established, so bytes outside ASCII are shown as escapes.
fn text(field: &[u8]) -> String {
    let shown = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    field.iter().take_while(|&&byte| byte != 0).map(shown).collect()
}

fn template(bytes: &[u8]) -> Template {
    let byte = |at: usize| bytes[at].cast_signed();
    let throw = |at: usize| Throw { sides: byte(at).into(), add: byte(at + 1).into() };
    let piece = |item_type, code, quality, drop_rule| Piece {
        item_type: byte(item_type),
        code: byte(code),
        quality: byte(quality),
        drop_rule: byte(drop_rule),
    };
    Template {
        sprite: text(&bytes[0x00..0x04]),
        name: text(&bytes[0x04..0x0E]),
        variants: byte(0x0E),
        schemes: byte(0x0F),
        palettes_per_scheme: byte(0x10),
        first_palette: byte(0x11),
        spawn_box: byte(0x12),
        attributes: from_fn(|at| byte(0x14 + at)),
        skills: from_fn(|at| byte(0x1B + at)),
        potions: from_fn(|at| throw(0x32 + 3 * at)),
        spells: from_fn(|at| throw(0x74 + 3 * at)),
        armour: from_fn(|at| piece(0x92 + at, 0x94 + at, 0x96, 0xAD + 2 * at)),
        shield: piece(0x97, 0x98, 0x99, 0xB1),
        missile_weapon: piece(0x9A, 0x9B, 0x9C, 0xB5),
        ammunition: Piece { item_type: byte(0x9D), code: byte(0x9E), ..Piece::default() },
        ammunition_count: bytes[0x9F],
        weapons: from_fn(|at| piece(0xA0 + at, 0xA6 + at, 0xAC, 0xB3)),
        leader: from_fn(|at| throw(0xBA + 2 * at)),
        money: from_fn(|at| Throw {
            sides: word(bytes, 0xC0 + 2 * at),
            add: word(bytes, 0xC6 + 2 * at),
        }),
    }
}
