//! Running the binary, and finding files.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

pub(crate) use sametick_kit::testing::{Run, Scratch, assert_has, files_below, inputs, root};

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
