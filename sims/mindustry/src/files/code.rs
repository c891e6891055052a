//! A processor's configuration in a schematic (logic spec, section 2).

use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::FileError;
use super::FileErrorKind::TooLarge;
use super::config::Stored;
use super::stream::{Stream, count};
use crate::logic::Code;
use crate::rules::Scope;
use crate::{Block, Kind, Rules};

/// The most that one processor's data may inflate to. The game's own is under 200 KiB.
const MOST_BYTES: usize = 1 << 20;
/// The most for all the processors of a schematic: 640 of the longest programs.
const MOST_BYTES_IN_ALL: usize = 64 << 20;

/// Inflates the processors of one schematic.
pub(super) struct CodeReader {
    rules: Rules,
    inflated: usize,
}

impl CodeReader {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, inflated: 0 }
    }

    /// Turns a processor's bytes into its code, and leaves any other configuration as it is.
    pub(super) fn read(
        &mut self,
        block: Option<Block>,
        stored: Stored,
    ) -> Result<Stored, FileError> {
        let Stored::Bytes(compressed) = &stored else { return Ok(stored) };
        let table = self.rules.table_with(Scope { logic: true, ..Scope::default() });
        if block.and_then(|block| table.get(block)).is_none_or(|it| it.kind != Kind::Processor) {
            return Ok(stored);
        }
        Ok(self.inflate(compressed)?.map_or(stored, Stored::Code))
    }

    /// Nothing if the data is so damaged that the game leaves the processor as it was.
    fn inflate(&mut self, compressed: &[u8]) -> Result<Option<Code>, FileError> {
        let mut data = Vec::new();
        // The game reads no further than it must, so what came before any damage still counts.
        let _ = ZlibDecoder::new(compressed).take(MOST_BYTES as u64 + 1).read_to_end(&mut data);
        self.inflated += data.len();
        let (what, most) = match data.len() > MOST_BYTES {
            true => ("a processor's program inflates", MOST_BYTES),
            false if self.inflated > MOST_BYTES_IN_ALL => {
                ("the programs inflate", MOST_BYTES_IN_ALL)
            }
            false => return Ok(decode(&mut Stream(&data))),
        };
        Err(FileError::new(
            TooLarge,
            format!("{what} to more than the limit of {} MiB", most >> 20),
        ))
    }
}

fn decode(stream: &mut Stream<'_>) -> Option<Code> {
    let version = stream.u8().ok()?;
    let length = count(stream.i32().ok()?).ok().filter(|&length| length <= Code::MOST_BYTES)?;
    let mut code = Code::new(String::from_utf8_lossy(stream.bytes(length).ok()?));
    let links = count(stream.i32().ok()?).unwrap_or(0).min(Code::MOST_LINKS);
    if version == 0 {
        return Some(code);
    }
    for _ in 0..links {
        match (stream.string(), stream.i16(), stream.i16()) {
            (Ok(name), Ok(dx), Ok(dy)) => code = code.linked(name, dx, dy),
            _ => return Some(code.with_damaged_links()),
        }
    }
    Some(code)
}
