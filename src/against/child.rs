//! A running program that may hang, exit or print rubbish at any moment.

use std::io::{BufReader, Read, Write};
use std::process::{self, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use sametick_core::trace::{JsonLines, TraceError};
use serde::Serialize;

use super::answer::{Answer, shown};
use super::{Program, fault};

/// How long a program gets to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
const KEPT_STDERR_BYTES: usize = 1200;

/// Each pipe has its own thread, so that no state of the program can block the caller.
pub(super) struct Child {
    process: process::Child,
    requests: Option<Sender<Vec<u8>>>,
    replies: Receiver<Result<Vec<u8>, TraceError>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
    timeout: Duration,
}

impl Child {
    pub(super) fn start(program: &Program) -> Result<Self, TraceError> {
        let mut process = Command::new(&program.executable)
            .args(&program.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| {
                fault(format!("`{}` cannot be started: {error}", program.executable))
            })?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let (requests, outbox) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || outbox.iter().try_for_each(|line| stdin.write_all(&line)));
        let stderr_tail = Arc::default();
        let tail = Arc::clone(&stderr_tail);
        Ok(Self {
            process,
            requests: Some(requests),
            replies: read_lines(stdout),
            stderr_tail,
            stderr_reader: thread::spawn(move || keep_tail(stderr, &tail)),
            timeout: program.timeout,
        })
    }

    /// Sends one line, and reads the one JSON object that answers it.
    pub(super) fn ask(&mut self, request: &impl Serialize) -> Result<Answer, TraceError> {
        let mut line = serde_json::to_vec(request).map_err(fault)?;
        line.push(b'\n');
        // A program that has stopped reading shows as a missing reply.
        let _ = self.requests.as_ref().map(|requests| requests.send(line));
        let problem = match self.replies.recv_timeout(self.timeout) {
            Ok(Ok(line)) => match Answer::parse(&line) {
                Ok(reply) => return Ok(reply),
                Err(cause) => format!("printed `{}`, which is no reply: {cause}", shown(&line)),
            },
            Ok(Err(error)) => format!("printed an unreadable reply: {}", error.cause),
            Err(RecvTimeoutError::Timeout) => format!(
                "gave no reply within {} s; it must flush each line",
                self.timeout.as_secs_f64()
            ),
            Err(RecvTimeoutError::Disconnected) => match self.wait_briefly() {
                Some(status) => format!("ended without a reply ({status})"),
                None => "closed its output without a reply".to_owned(),
            },
        };
        Err(fault(problem + &self.last_words()))
    }

    fn wait_briefly(&mut self) -> Option<process::ExitStatus> {
        self.requests = None;
        let deadline = Instant::now() + GRACE;
        loop {
            let status = self.process.try_wait().ok().flatten();
            if (status.is_some() && self.stderr_reader.is_finished()) || Instant::now() > deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn last_words(&self) -> String {
        let tail = self.stderr_tail.lock().map(|tail| tail.clone()).unwrap_or_default();
        match String::from_utf8_lossy(&tail).trim() {
            "" => String::new(),
            words => (words.lines())
                .fold("\n  its standard error ends:".to_owned(), |all, line| all + "\n    " + line),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.wait_briefly().is_none() {
            let _ = self.process.kill();
            let _ = self.process.wait();
        }
    }
}

/// The channel holds no line, so a program that floods its output costs no memory.
fn read_lines(stdout: ChildStdout) -> Receiver<Result<Vec<u8>, TraceError>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut lines = JsonLines::new(BufReader::new(stdout));
        loop {
            let line = match lines.advance() {
                Ok(false) => return,
                read => read.map(|_| lines.bytes().to_vec()),
            };
            let failed = line.is_err();
            if sender.send(line).is_err() || failed {
                return;
            }
        }
    });
    receiver
}

fn keep_tail(mut stderr: impl Read, tail: &Mutex<Vec<u8>>) {
    let mut chunk = [0; 8192];
    while let (Ok(length @ 1..), Ok(mut tail)) = (stderr.read(&mut chunk), tail.lock()) {
        tail.extend(&chunk[..length]);
        let excess = tail.len().saturating_sub(KEPT_STDERR_BYTES);
        tail.drain(..excess);
    }
}
