//! A save's first eight bytes, and the compression that they name (saves 2).

use std::io::Read;

use super::lzo::LzoBlocks;
use super::{cut, is_save};
use crate::files::{FileError, FileErrorKind};
use crate::save::Container;

/// The first version whose tables name their fields.
const OLDEST_VERSION: u16 = 295;
const FORK_BIT: u16 = 0x8000;
/// Twice the dictionary of xz's strongest preset.
const MOST_XZ_KIB: u32 = 128 * 1024;

pub(super) struct Opened<'a> {
    pub(super) container: Container,
    pub(super) version: u16,
    pub(super) body: Box<dyn Read + 'a>,
}

pub(super) fn open(bytes: &[u8]) -> Result<Opened<'_>, FileError> {
    if !is_save(bytes) {
        return Err(FileError::new(
            FileErrorKind::NotASave,
            "it is no saved game of OpenTTD, which would start with `OTT`. For one of Transport \
             Tycoon, load it in OpenTTD and save it again",
        ));
    }
    let (&[_, _, _, tag, high, low, _, _], packed) = bytes.split_first_chunk().ok_or_else(cut)?;
    let version = u16::from_be_bytes([high, low]);
    if version & FORK_BIT != 0 {
        return Err(FileError::new(
            FileErrorKind::Fork,
            "it was saved by JGRPP (JGR's Patchpack) or a like fork, whose saves are laid out \
             differently. Only those of plain OpenTTD 12 to 15 are read",
        ));
    }
    let (container, body): (_, Box<dyn Read>) = match tag {
        b'X' => (
            Container::Xz,
            Box::new(lzma_rust2::XzReader::new_mem_limit(packed, false, MOST_XZ_KIB)),
        ),
        b'Z' => (Container::Zlib, Box::new(flate2::bufread::ZlibDecoder::new(packed))),
        b'D' => (Container::Lzo, Box::new(LzoBlocks::new(packed))),
        b'N' => (Container::None, Box::new(packed)),
        _ => {
            let cause = format!("`OTT{}` is no compression of OpenTTD's", tag.escape_ascii());
            return Err(FileError::new(FileErrorKind::NotASave, cause));
        }
    };
    match version {
        220..=286 => Err(FileError::new(
            FileErrorKind::Fork,
            format!("it was saved by a patchpack (format {version}), and OpenTTD refuses it too"),
        )),
        ..OLDEST_VERSION => Err(FileError::new(
            FileErrorKind::TooOld,
            format!(
                "it was saved by OpenTTD 1.11 or older (format {version}). Load it in a current \
                 OpenTTD and save it again"
            ),
        )),
        _ => Ok(Opened { container, version, body }),
    }
}
