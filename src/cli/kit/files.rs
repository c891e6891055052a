//! Users' files, through the process's one console. `-` is a standard stream.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use maud::Markup;
use sametick_kit::cli::{Console, OutputFile};
use sametick_kit::render::{self, Cell, Page};

pub(crate) static CONSOLE: LazyLock<Console> = LazyLock::new(Console::default);

/// Refuses an output that would replace an input or another output, and a second reader of
/// standard input. Call it before any work.
pub(crate) fn check_paths(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[&Option<PathBuf>],
) -> Result<()> {
    let (piped, files): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|it| it.as_ref() == "-");
    ensure!(piped.len() <= 1, "only one file can come from standard input");
    files.iter().for_each(|file| CONSOLE.will_read(file.as_ref()));
    CONSOLE.check_outputs(outputs.iter().filter_map(|output| output.as_deref()))
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    CONSOLE.open(path)
}

/// A whole file of at most `max_mib` MiB, which an output may replace: `--save` may name the
/// snapshot that `--resume` does.
pub(crate) fn read_bytes(path: &Path, max_mib: u64) -> Result<Vec<u8>> {
    let console = if path == "-" { &*CONSOLE } else { &Console::default() };
    Ok(console.read(path, max_mib)?.bytes().to_vec())
}

/// A whole text file of at most `max_mib` MiB: UTF-8, or what its byte order mark says.
pub(crate) fn read_text(path: &Path, max_mib: u64) -> Result<String> {
    CONSOLE.read(path, max_mib)?.text()
}

/// Replaces `path` with `content`, or leaves it as it was.
pub(crate) fn write_file(path: &Path, content: &[u8]) -> Result<()> {
    CONSOLE.write(path, content)
}

pub(crate) fn write_page(path: &Path, title: &str, body: Markup) -> Result<()> {
    write_file(path, Page::new(title, body).to_html().as_bytes())
}

/// A CSV file that is written row by row.
pub(crate) struct CsvWriter(render::CsvWriter<OutputFile>);

impl CsvWriter {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Ok(Self(render::CsvWriter::new(CONSOLE.create(path)?)))
    }

    pub(crate) fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.0.row(cells)
    }

    pub(crate) fn commit(self) -> Result<()> {
        self.0.finish()?.commit()
    }
}
