//! One line from the program under test.

use sametick_core::Value;
use sametick_core::trace::{JsonLines, TraceError, TraceErrorKind};
use sametick_core::verify::Reply;

/// How the protocol spells an `error` that leaves a trace incomplete.
const NOT_IMPLEMENTED: &str = "not implemented";
const REPLY_KEYS: [&str; 4] = ["draws", "out", "warnings", "error"];
const SHOWN_BYTES: usize = 600;

/// A line that is a JSON object.
pub(super) struct Answer {
    draws: Vec<[u64; 2]>,
    object: Value,
    sent: String,
}

/// The start of a line, as it was sent.
pub(super) fn shown(line: &[u8]) -> String {
    let start = String::from_utf8_lossy(&line[..line.len().min(SHOWN_BYTES)]);
    if line.len() > SHOWN_BYTES { format!("{start}…") } else { start.into_owned() }
}

impl Answer {
    /// An error is the cause why the line is no reply.
    pub(super) fn parse(line: &[u8]) -> Result<Self, String> {
        let mut lines = JsonLines::new(line);
        if !lines.advance().map_err(|error| error.cause)? || !lines.bytes().starts_with(b"{") {
            return Err("expected a JSON object".to_owned());
        }
        let object: Value = lines.parse().map_err(|error| error.cause)?;
        let draws = object.get("draws").map(Value::to).transpose().map_err(|error| {
            format!("{}; write draws as [[BOUND,VALUE],…]", error.within("draws"))
        })?;
        Ok(Self { draws: draws.unwrap_or_default(), object, sent: shown(line) })
    }

    /// Other keys are the program's own business, but beside a divergence they are a likely cause.
    pub(super) fn into_reply(mut self) -> Result<Reply, TraceError> {
        let mut reply = Reply::default();
        reply.refusal = match self.object.get("error") {
            None | Some(Value::Null) => None,
            Some(Value::String(message)) if says_not_implemented(message) => {
                return Err(TraceError::new(TraceErrorKind::NotImplemented, message));
            }
            Some(Value::String(message)) => Some(message.clone()),
            Some(other) => Some(other.excerpt(SHOWN_BYTES)),
        };
        let out = self.object.get_mut("out").map(std::mem::take).unwrap_or_default();
        let has_usual_shape = matches!(out, Value::Object(_))
            && self.object.entries().iter().all(|(key, _)| REPLY_KEYS.contains(&key.as_str()));
        if !has_usual_shape && reply.refusal.is_none() {
            reply.sent = Some(self.sent);
        }
        reply.draws = self.draws;
        reply.out = if out == Value::Null { Value::object([]) } else { out };
        Ok(reply)
    }
}

fn says_not_implemented(message: &str) -> bool {
    let start = message.get(..NOT_IMPLEMENTED.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(NOT_IMPLEMENTED))
}
