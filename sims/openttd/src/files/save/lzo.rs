//! The blocks of the LZO container (saves 2.2).

use std::io::{self, Cursor, ErrorKind, Read};

use adler2::Adler32;

const LARGEST_BLOCK: usize = 8192;

/// Unpacks one block at a time.
pub(super) struct LzoBlocks<'a> {
    packed: &'a [u8],
    block: Cursor<Vec<u8>>,
}

impl<'a> LzoBlocks<'a> {
    pub(super) fn new(packed: &'a [u8]) -> Self {
        Self { packed, block: Cursor::default() }
    }

    fn unpack_next(&mut self) -> io::Result<()> {
        let invalid = |cause| io::Error::new(ErrorKind::InvalidData, cause);
        let (checksum, rest) = self.packed.split_first_chunk().ok_or(ErrorKind::UnexpectedEof)?;
        let (size, rest) = rest.split_first_chunk().ok_or(ErrorKind::UnexpectedEof)?;
        let length = u32::from_be_bytes(*size) as usize;
        let (data, rest) = rest.split_at_checked(length).ok_or(ErrorKind::UnexpectedEof)?;
        self.packed = rest;

        // QUIRK: the first sum starts at 0, where Adler-32's starts at 1 (saves 2.2).
        let mut sums = Adler32::from_checksum(0);
        sums.write_slice(size);
        sums.write_slice(data);
        if sums.checksum() != u32::from_be_bytes(*checksum) {
            return Err(invalid("an LZO block fails its checksum"));
        }
        self.block.set_position(0);
        let block = self.block.get_mut();
        block.resize(LARGEST_BLOCK, 0);
        let unpacked = lzokay::decompress::decompress(data, block)
            .map_err(|_| invalid("an LZO block cannot be unpacked"))?;
        block.truncate(unpacked);
        Ok(())
    }
}

impl Read for LzoBlocks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.block.read(buffer)?;
            if read > 0 || buffer.is_empty() || self.packed.is_empty() {
                return Ok(read);
            }
            self.unpack_next()?;
        }
    }
}
