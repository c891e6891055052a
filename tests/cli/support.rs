//! Running the binary, and finding files.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// What one run of the binary did.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// Standard output, after checking the exit status.
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &str {
        let Self { stdout, stderr, .. } = self;
        assert_eq!(self.status, status, "stdout:\n{stdout:.3000}\nstderr:\n{stderr:.3000}");
        &self.stdout
    }

    /// Standard output of a success, as JSON.
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        self.json_with_status(0)
    }

    #[track_caller]
    pub(crate) fn json_with_status(&self, status: i32) -> serde_json::Value {
        serde_json::from_str(self.exits(status)).unwrap()
    }

    /// Checks for exit status 2 and a message with all these words.
    #[track_caller]
    pub(crate) fn refuses(&self, words: &[&str]) {
        self.exits(2);
        assert_has(&self.stderr, words);
    }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}

/// The binary, to be run from the repository's root.
pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sametick"));
    command.current_dir(root()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub(crate) fn sametick(args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    sametick_with_stdin(args, "")
}

pub(crate) fn sametick_with_stdin(
    args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    stdin: impl AsRef<[u8]>,
) -> Run {
    finish(command().args(args), stdin.as_ref())
}

pub(crate) fn finish(command: &mut Command, stdin: &[u8]) -> Run {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The binary may refuse its input before reading all of it.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().expect("no signal ends the binary"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of other people's files, or `None` after saying that `test` is skipped.
pub(crate) fn inputs(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("SAMETICK_INPUTS").map(PathBuf::from);
    if folder.is_none() {
        // `eprintln!` would be captured, and so never seen in a test that passes.
        let notice = format!("skipped {test}: SAMETICK_INPUTS is not set\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    folder
}

/// A fresh folder that is removed when it is dropped.
pub(crate) struct Scratch(tempfile::TempDir);

impl Scratch {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, with any folders that it needs, and returns its path.
    pub(crate) fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// The files below `folder` whose names end in one of `endings`, in order.
pub(crate) fn files_below(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    // A recorder keeps its game's source there.
    let entries = entries.filter_entry(|entry| entry.file_name() != ".cache");
    (entries.map(|entry| entry.unwrap().into_path()))
        .filter(|path| endings.iter().any(|ending| path.to_str().unwrap().ends_with(ending)))
        .collect()
}

/// A scenario with draws, fractions and a name to misspell: a press that is on screen.
pub(crate) const PRESS: &str = r#"sim = "mindustry.factory"
about = "A press makes graphite."

[setup]
rng = { seed = 1 }
width = 6
height = 2
delta = 1.0
visible = true
buildings = [
  { block = "item-source", x = 0, y = 0, rot = 0, config = "coal" },
  { block = "conveyor", x = 1, y = 0, rot = 0 },
  { block = "graphite-press", x = 2, y = 0, rot = 0 },
  { block = "item-void", x = 4, y = 0, rot = 0 },
]

[[steps]]
in = { op = "advance", ticks = 200 }
repeat = 3
"#;

/// The lines of [`PRESS`] as a trace.
pub(crate) fn press_trace() -> Vec<serde_json::Value> {
    let run = sametick_with_stdin(["run", "-", "--trace", "-"], PRESS);
    run.exits(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub(crate) fn json_lines(lines: &[serde_json::Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
