//! Running a game's commands within the test's own process.

use std::ffi::{OsStr, OsString};
use std::io::Write;

use super::root;
use crate::Game;
use crate::cli::console::Streams;
use crate::cli::{Console, ask, game_command, json_flag};

/// What one run of the command did.
#[derive(Debug)]
pub struct Run {
    /// The exit status.
    pub status: i32,
    /// What it printed.
    pub stdout: String,
    /// What it complained of.
    pub stderr: String,
}

impl Run {
    /// Standard output, after checking the exit status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> &str {
        let Self { stdout, stderr, .. } = self;
        assert_eq!(self.status, status, "stdout:\n{stdout:.3000}\nstderr:\n{stderr:.3000}");
        &self.stdout
    }

    /// Standard output of a success, as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        self.json_with_status(0)
    }

    /// Standard output as JSON, after checking the exit status.
    #[track_caller]
    pub fn json_with_status(&self, status: i32) -> serde_json::Value {
        serde_json::from_str(self.exits(status)).unwrap()
    }

    /// Checks for exit status 2 and a message with all these words.
    #[track_caller]
    pub fn refuses(&self, words: &[&str]) {
        self.exits(2);
        assert_has(&self.stderr, words);
    }
}

/// Checks that `text` has all these words.
#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}

/// Runs `sametick GAME ARGS…` as if from the repository's root.
pub fn command(game: &Game, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    command_with_stdin(game, args, "")
}

/// Like [`command`], with these bytes on standard input.
pub fn command_with_stdin(
    game: &Game,
    args: impl IntoIterator<Item = impl AsRef<OsStr>>,
    stdin: impl AsRef<[u8]>,
) -> Run {
    let mut words = vec![OsString::from(game.name)];
    words.extend(args.into_iter().map(|word| word.as_ref().to_owned()));
    let command = game_command(game, |name| words.iter().any(|word| word == name));
    let matches = match command.arg(json_flag()).try_get_matches_from(&words) {
        Ok(matches) => matches,
        Err(error) => {
            let mut run = Run { status: error.exit_code(), stdout: "".into(), stderr: "".into() };
            let stream = if error.use_stderr() { &mut run.stderr } else { &mut run.stdout };
            *stream = error.to_string();
            return run;
        }
    };
    let mut streams = Streams::default();
    streams.stdin.write_all(stdin.as_ref()).unwrap();
    let mut console = Console::default();
    console.folder = root().to_owned();
    console.captured = Some(streams);
    let status = console.conclude(ask(game, &matches, &console)) as i32;
    let Streams { stdout, stderr, .. } = console.captured.unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Run { status, stdout: text(stdout.take()), stderr: text(stderr.take()) }
}
