//! Users' files: bounded reads, and writes that are whole or not at all. `-` is a standard stream.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Whether a file went to standard output, which a report must then leave alone.
pub(super) fn stdout_is_taken() -> bool {
    STDOUT_IS_TAKEN.load(Ordering::Relaxed)
}

/// What messages call an input.
pub(crate) fn input_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| input_name(path))?))
}

/// A whole file of at most `max_mib` MiB.
pub(crate) fn read_bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    read_limited(open(path)?, path, max_mib)
}

/// A whole text file of at most `max_mib` MiB: UTF-8, or what its byte order mark says.
pub(crate) fn read_text(path: &Path, max_mib: u64) -> Result<String> {
    let decoded =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
    String::from_utf8(read_limited(decoded, path, max_mib)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: not UTF-8 text; save the file as UTF-8", input_name(path))
    })
}

fn read_limited(input: impl Read, path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let (name, limit) = (input_name(path), max_mib << 20);
    let mut bytes = Vec::new();
    input.take(limit + 1).read_to_end(&mut bytes).with_context(|| name.clone())?;
    ensure!(bytes.len() as u64 <= limit, "{name}: larger than the limit of {max_mib} MiB");
    Ok(bytes)
}

/// Replaces `path` with `content`, or leaves it as it was.
pub(crate) fn write_file(path: &Path, content: &[u8]) -> Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(content)?;
    file.commit()
}

/// A file that takes the place of the old one only at [`commit`](Self::commit). Its errors name it.
pub(crate) struct OutputFile {
    name: String,
    stream: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
}

struct Draft {
    file: File,
    path: TempPath,
    destination: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        // Following a link keeps the link.
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?;
        // `make_in` gives the draft a new file's usual permissions, not a temporary file's.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&destination) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let (file, path) = draft.into_parts();
        Ok(Self { file, path, destination })
    }
}

impl OutputFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let (stream, draft) = Self::stream_to(path).map_err(|error| named(&name, &error))?;
        Ok(Self { name, stream: BufWriter::new(stream), draft })
    }

    fn stream_to(path: &Path) -> io::Result<(Box<dyn Write + Send>, Option<Draft>)> {
        if path == "-" {
            if STDOUT_IS_TAKEN.swap(true, Ordering::Relaxed) {
                return Err(io::Error::other("another file already goes to standard output"));
            }
            return Ok((Box::new(io::stdout()), None));
        }
        // A device or a pipe must be written to, not replaced.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return Ok((Box::new(File::options().write(true).open(path)?), None));
        }
        let draft = Draft::beside(path)?;
        Ok((Box::new(draft.file.try_clone()?), Some(draft)))
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        self.flush()?;
        let Some(Draft { file, path, destination }) = self.draft else { return Ok(()) };
        let stored = file.sync_all().and_then(|()| Ok(path.persist(destination)?));
        Ok(stored.map_err(|error| named(&self.name, &error))?)
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(|error| named(&self.name, &error))
    }
}
