//! Stopping a trace before a long line reaches its parser.

use std::io::{self, Read, Write};

use flate2::write::MultiGzDecoder;

/// No text that is a trace starts with it.
const GZIP_FIRST_BYTE: u8 = 0x1f;

/// Measures the lines of the text that is written to it, and fails from the first long one on.
struct Ruler {
    limit: usize,
    length: usize,
}

impl Write for Ruler {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            self.length += piece.len();
            if self.length > self.limit {
                return Err(long_line());
            }
            if piece.ends_with(b"\n") {
                self.length = 0;
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn long_line() -> io::Error {
    io::Error::other("the line is too long to be read beside other files")
}

/// Passes a trace's bytes on as they are, plain or gzipped, and fails at a line over a limit.
pub(super) struct ShortLines<R> {
    input: R,
    gzipped: Option<bool>,
    /// Plain text goes straight to the ruler inside.
    decoder: MultiGzDecoder<Ruler>,
    stopped: bool,
}

impl<R> ShortLines<R> {
    pub(super) fn new(input: R, limit: usize) -> Self {
        let decoder = MultiGzDecoder::new(Ruler { limit, length: 0 });
        Self { input, gzipped: None, decoder, stopped: false }
    }

    /// Whether reading was stopped, by a long line or by gzip too damaged to measure.
    pub(super) fn met_long_line(&self) -> bool {
        self.stopped
    }
}

impl<R: Read> Read for ShortLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stopped {
            return Err(long_line());
        }
        let length = self.input.read(buffer)?;
        let bytes = &buffer[..length];
        let gzipped = *self.gzipped.get_or_insert(bytes.first() == Some(&GZIP_FIRST_BYTE));
        let text: &mut dyn Write = if gzipped { &mut self.decoder } else { self.decoder.get_mut() };
        text.write_all(bytes).inspect_err(|_| self.stopped = true)?;
        Ok(length)
    }
}
