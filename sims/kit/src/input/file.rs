//! A user's file.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Dir;

/// A file's bytes, with the name that messages call it.
///
/// In JSON it is `{"name": NAME, "text": TEXT}` or `{"name": NAME, "base64": BYTES}`, or just its
/// text as a string.
///
/// ```
/// let file = sametick_kit::File::new("route.toml", "\u{feff}cargo = 'coal'");
/// assert_eq!(file.text()?, "cargo = 'coal'");
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct File {
    name: String,
    bytes: Arc<Vec<u8>>,
    place: Option<(Dir, String)>,
}

impl File {
    /// A file that stands alone.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: Arc::new(bytes.into()), place: None }
    }

    /// Says that the file lies at `path` in `folder`, for a file that refers to its neighbours.
    #[must_use]
    pub fn lying_in(self, folder: Dir, path: impl Into<String>) -> Self {
        Self { place: Some((folder, path.into())), ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The folder that it lies in and its path there, if those are known.
    pub fn place(&self) -> Option<(&Dir, &str)> {
        self.place.as_ref().map(|(folder, path)| (folder, path.as_str()))
    }

    /// Its content as UTF-8, or as what its byte order mark says. The error names the line.
    pub fn text(&self) -> Result<String> {
        let mut decoded = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.bytes())
            .read_to_end(&mut decoded)?;
        String::from_utf8(decoded).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            anyhow!("{}:{line}: not UTF-8 text; save the file as UTF-8", self.name)
        })
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "File({:?}, {} bytes)", self.name, self.bytes.len())
    }
}
