//! The big-endian numbers and Java strings inside a schematic.

use super::FileError;
use crate::Rules;

/// The unread rest of an inflated schematic.
pub(super) struct Stream<'a>(pub(super) &'a [u8]);

macro_rules! numbers {
    ($($number:ident),*) => {$(
        pub(super) fn $number(&mut self) -> Result<$number, FileError> {
            let (bytes, rest) = self.0.split_first_chunk().ok_or_else(cut_short)?;
            self.0 = rest;
            Ok($number::from_be_bytes(*bytes))
        }
    )*};
}

impl<'a> Stream<'a> {
    numbers!(u8, i8, u16, i16, i32);

    pub(super) fn bytes(&mut self, length: usize) -> Result<&'a [u8], FileError> {
        self.0.split_off(..length).ok_or_else(cut_short)
    }

    /// A one-byte count, which has a sign under v7 only (spec section 13).
    pub(super) fn small_count(&mut self, rules: Rules) -> Result<usize, FileError> {
        if rules == Rules::V7 { count(self.i8()?) } else { Ok(self.u8()?.into()) }
    }

    pub(super) fn string(&mut self) -> Result<String, FileError> {
        let length = self.u16()?;
        // Lossy, because Java writes half a surrogate pair without complaint.
        Ok(simd_cesu8::mutf8::decode_lossy(self.bytes(length.into())?).into_owned())
    }
}

/// A count that the format stores with a sign.
pub(super) fn count(stored: impl Into<i32>) -> Result<usize, FileError> {
    let stored = stored.into();
    usize::try_from(stored)
        .map_err(|_| FileError::damaged(format_args!("a count of {stored} is negative")))
}

fn cut_short() -> FileError {
    FileError::damaged("the data ends too soon")
}
