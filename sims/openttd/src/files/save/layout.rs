//! A table's header: the names and types of its records' fields (saves 3).

use super::{body, damaged};
use crate::files::FileError;

/// The game nests groups three deep.
const DEEPEST: usize = 16;
const LIST_BIT: u8 = 0x10;

/// What is left of one item.
pub(super) struct Item<'a>(pub(super) &'a [u8]);

impl<'a> Item<'a> {
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8], FileError> {
        self.0.split_off(..length).ok_or_else(|| damaged("an item ends before its last field"))
    }

    #[inline]
    pub(super) fn count(&mut self) -> Result<usize, FileError> {
        Ok(body::count(|| Ok(self.take(1)?[0]))? as usize)
    }

    /// A count, and that many bytes of text.
    pub(super) fn text(&mut self) -> Result<String, FileError> {
        let length = self.count()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }
}

pub(super) enum Type {
    Integer { bytes: usize, is_signed: bool },
    Text,
    Group(Vec<Field>),
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) of: Type,
    /// Whether a count comes first.
    pub(super) is_list: bool,
}

pub(super) fn read(header: &[u8]) -> Result<Vec<Field>, FileError> {
    read_fields(&mut Item(header), 0)
}

fn read_fields(header: &mut Item<'_>, depth: usize) -> Result<Vec<Field>, FileError> {
    if depth > DEEPEST {
        return Err(damaged(format_args!("groups are nested more than {DEEPEST} deep")));
    }
    let mut fields = Vec::new();
    while let byte @ 1.. = header.take(1)?[0] {
        let name = header.text()?;
        let of = match byte & 0xF {
            code @ 1..=8 => {
                Type::Integer { bytes: 1 << ((code - 1) / 2), is_signed: code % 2 == 1 }
            }
            9 => Type::Integer { bytes: 2, is_signed: false },
            10 => Type::Text,
            11 => Type::Group(Vec::new()),
            other => return Err(damaged(format_args!("a field has the unknown type {other}"))),
        };
        fields.push(Field { name, of, is_list: byte & LIST_BIT != 0 });
    }
    for field in &mut fields {
        if let Type::Group(inner) = &mut field.of {
            *inner = read_fields(header, depth + 1)?;
        }
    }
    Ok(fields)
}
