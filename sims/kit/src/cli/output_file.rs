//! Writes that are whole or not at all, and that replace nothing which the command has read.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, LineWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};

use super::Console;
use super::identity::{Identity, Stream};
use crate::render::visible;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

impl Console {
    /// Refuses an output that would replace a file read so far, or another output. Call it before
    /// the work, so that a mistake costs no time; [`create`](Self::create) looks again.
    pub fn check_outputs<'a>(&self, outputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let mut written = BTreeSet::new();
        for output in outputs.into_iter().filter(|path| *path != "-") {
            self.check_unread(output)?;
            // A path that cannot be resolved gets its error when it is written.
            let Ok(Destination::Replaced(file)) = self.destination(output) else { continue };
            let name = output.display();
            ensure!(
                written.insert(file),
                "{name} is named twice, and one output would replace the other"
            );
        }
        Ok(())
    }

    fn check_unread(&self, output: &Path) -> Result<()> {
        let path = self.locate(output);
        let Some(target) = Identity::of_path(&path).filter(|_| path.is_file()) else {
            return Ok(());
        };
        let mut read: Vec<_> = self.reads.paths().iter().map(|it| Identity::of_path(it)).collect();
        if self.captured.is_none() && self.stdin_is_taken.load(Ordering::Relaxed) {
            read.push(Identity::of_stream(Stream::Input));
        }
        let name = output.display();
        ensure!(
            !read.contains(&Some(target)),
            "{name} is an input, and an output would replace it"
        );
        Ok(())
    }

    /// Starts an output. `-` is standard output.
    pub fn create(&self, path: &Path) -> Result<OutputFile> {
        if path != "-" {
            self.check_unread(path)?;
        }
        let name = path.display().to_string();
        let opened = self.destination(path).and_then(|destination| self.stream_to(destination));
        let (stream, draft) = opened.map_err(|error| named(&name, &error))?;
        Ok(OutputFile { name, stream: BufWriter::new(stream), draft })
    }

    /// Replaces `path` with `content`, or leaves it as it was.
    pub fn write(&self, path: &Path, content: &[u8]) -> Result<()> {
        let mut file = self.create(path)?;
        file.write_all(content)?;
        file.commit()
    }

    fn destination(&self, given: &Path) -> io::Result<Destination> {
        if given == "-" {
            return Ok(Destination::Stdout);
        }
        let mut path = std::path::absolute(self.locate(given))?;
        let is_stream = |stream| {
            let identity = Identity::of_path(&path);
            self.captured.is_none() && identity.is_some() && identity == Identity::of_stream(stream)
        };
        // Any number of outputs can go to `/dev/null`, wherever the streams go.
        if path != *"/dev/null" {
            if is_stream(Stream::Output) {
                return Ok(Destination::Stdout);
            } else if is_stream(Stream::Error) {
                return Ok(Destination::Stderr);
            }
        }
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Ok(Destination::Appended(path));
        }
        // `canonicalize` alone fails at a link whose file does not exist yet.
        for _ in 0..MOST_LINKS {
            let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?.canonicalize()?;
            path = folder.join(path.file_name().ok_or(io::ErrorKind::IsADirectory)?);
            if folder == *"/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd")) {
                return Ok(Destination::Appended(path));
            }
            match path.read_link() {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Destination::Replaced(path)),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    fn stream_to(&self, to: Destination) -> io::Result<(Box<dyn Write + Send>, Option<Draft>)> {
        let stream: Box<dyn Write + Send> = match to {
            Destination::Stdout if self.stdout_is_taken.swap(true, Ordering::Relaxed) => {
                return Err(io::Error::other("another file already goes to standard output"));
            }
            Destination::Stdout => match &self.captured {
                Some(streams) => Box::new(streams.stdout.clone()),
                None if io::stdout().is_terminal() => Box::new(LineWriter::new(Terminal)),
                None => Box::new(io::stdout()),
            },
            Destination::Stderr => Box::new(io::stderr()),
            Destination::Appended(path) => Box::new(File::options().append(true).open(path)?),
            Destination::Replaced(path) => {
                let draft = Draft::beside(path)?;
                return Ok((Box::new(draft.content.try_clone()?), Some(draft)));
            }
        };
        Ok((stream, None))
    }
}

enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or an open descriptor, which must be written to and not replaced.
    Appended(PathBuf),
    /// An ordinary file, or the place for one, with every link followed.
    Replaced(PathBuf),
}

/// Standard output when a person is looking, where a file's control characters are written out.
struct Terminal;

impl Write for Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(visible(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// A file's next content. It has no name, so nothing is left if the process is ended.
struct Draft {
    content: File,
    folder: PathBuf,
    destination: PathBuf,
}

impl Draft {
    fn beside(destination: PathBuf) -> io::Result<Self> {
        // Renaming asks only the folder's permission, and a shell's `>` asks the file's.
        if let Ok(old) = destination.metadata() {
            if old.permissions().readonly() {
                let cause = "the file is read-only";
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
            }
            File::options().write(true).open(&destination)?;
        }
        let folder = destination.parent().ok_or(io::ErrorKind::IsADirectory)?.to_owned();
        Ok(Self { content: tempfile::tempfile_in(&folder)?, folder, destination })
    }

    fn take_place(mut self) -> io::Result<()> {
        // `make_in` gives a new file's usual permissions, not a temporary file's.
        let mut new = tempfile::Builder::new().make_in(&self.folder, |it| File::create_new(it))?;
        if let Ok(old) = fs::metadata(&self.destination) {
            new.as_file().set_permissions(old.permissions())?;
        }
        self.content.rewind()?;
        io::copy(&mut self.content, new.as_file_mut())?;
        new.as_file().sync_all()?;
        new.persist(self.destination)?;
        Ok(())
    }
}

/// A file that takes the place of the old one only at [`commit`](Self::commit). Its errors name it.
pub struct OutputFile {
    name: String,
    stream: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
}

impl OutputFile {
    /// Ends the file.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let stored = self.draft.map_or(Ok(()), Draft::take_place);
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
