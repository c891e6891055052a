//! The unpacked stream: chunks, and the items of a table (saves 3).

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use super::limits::Limit;
use super::{cut, damaged};
use crate::files::FileError;

const BUFFER_BYTES: usize = 64 * 1024;

/// Reads a count, given a source of its one to five bytes.
#[inline]
pub(super) fn count(
    mut next_byte: impl FnMut() -> Result<u8, FileError>,
) -> Result<u32, FileError> {
    let first = next_byte()?;
    let following = first.leading_ones();
    let mut value = match following {
        0..=3 => u32::from(first & (0x7F >> following)),
        4 => 0,
        _ => return Err(damaged(format_args!("no count starts with the byte {first:#X}"))),
    };
    for _ in 0..following {
        value = value << 8 | u32::from(next_byte()?);
    }
    Ok(value)
}

/// How a chunk is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A layer of the map. The number is the highest bits of its length.
    Blob(u8),
    /// Items, of which the first is a header.
    Table { is_sparse: bool },
    /// Items with no header.
    Array,
}

pub(super) struct Body<'a> {
    stream: BufReader<Box<dyn Read + 'a>>,
    chunks: Limit,
    items: Limit,
    map_bytes: Limit,
    table_bytes: Limit,
}

impl<'a> Body<'a> {
    pub(super) fn new(stream: Box<dyn Read + 'a>) -> Self {
        Self {
            stream: BufReader::with_capacity(BUFFER_BYTES, stream),
            chunks: Limit::CHUNKS,
            items: Limit::ITEMS,
            map_bytes: Limit::MAP_BYTES,
            table_bytes: Limit::TABLE_BYTES,
        }
    }

    /// The next chunk's name and form, or `None` after the last.
    pub(super) fn next_chunk(&mut self) -> Result<Option<([u8; 4], Form)>, FileError> {
        let name = self.bytes()?;
        if name == [0; 4] {
            return Ok(None);
        }
        self.chunks.spend(1)?;
        let [byte] = self.bytes()?;
        let form = match byte & 0xF {
            0 => Form::Blob(byte >> 4),
            1 | 2 => Form::Array,
            3 => Form::Table { is_sparse: false },
            4 => Form::Table { is_sparse: true },
            other => {
                let name = name.escape_ascii();
                return Err(damaged(format_args!("chunk {name} has the unknown form {other}")));
            }
        };
        Ok(Some((name, form)))
    }

    /// Passes over the rest of a chunk, without keeping any of it.
    pub(super) fn skip_chunk(&mut self, form: Form) -> Result<(), FileError> {
        if let Form::Blob(highest) = form {
            let [high, middle, low] = self.bytes()?;
            let length = u32::from_be_bytes([highest, high, middle, low]);
            self.map_bytes.spend(length.into())?;
            return self.skip(length as usize);
        }
        while let Some(length) = self.next_item()? {
            self.skip(length as usize)?;
        }
        Ok(())
    }

    /// Reads the next item into `item`, and says whether there was one.
    pub(super) fn read_item(
        &mut self,
        item: &mut Vec<u8>,
        limit: Limit,
    ) -> Result<bool, FileError> {
        let Some(length) = self.next_item()? else { return Ok(false) };
        limit.admit(length.into())?;
        item.resize(length as usize, 0);
        self.stream.read_exact(item).map_err(unpacking)?;
        Ok(true)
    }

    /// Reads on past the last chunk, as a container checks its sum only at its end.
    pub(super) fn finish(self) -> Result<(), FileError> {
        let mut rest = self.stream.take(BUFFER_BYTES as u64);
        io::copy(&mut rest, &mut io::sink()).map(drop).map_err(unpacking)
    }

    /// The next item's length, or `None` at the chunk's end.
    fn next_item(&mut self) -> Result<Option<u32>, FileError> {
        let count = count(|| self.bytes().map(|[byte]| byte))?;
        self.items.spend(1)?;
        self.table_bytes.spend(count.into())?;
        Ok(count.checked_sub(1))
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], FileError> {
        let mut bytes = [0; N];
        self.stream.read_exact(&mut bytes).map_err(unpacking)?;
        Ok(bytes)
    }

    fn skip(&mut self, mut length: usize) -> Result<(), FileError> {
        while length > 0 {
            let at_hand = self.stream.fill_buf().map_err(unpacking)?.len().min(length);
            if at_hand == 0 {
                return Err(cut());
            }
            self.stream.consume(at_hand);
            length -= at_hand;
        }
        Ok(())
    }
}

fn unpacking(error: io::Error) -> FileError {
    match error.kind() {
        ErrorKind::UnexpectedEof => cut(),
        _ => damaged(format_args!("it cannot be unpacked ({error})")),
    }
}
