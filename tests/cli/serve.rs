//! `sametick serve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Scratch, assert_has, command, json_lines, press_trace, sametick_with_stdin};

fn replies(flags: &[&str], requests: impl AsRef<[u8]>) -> Vec<Value> {
    let run = sametick_with_stdin([&["serve"], flags].concat(), requests);
    run.exits(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn advance() -> Value {
    json!({"in": {"op": "advance", "ticks": 200}})
}

fn results(step: &Value) -> Value {
    json!({"draws": step["draws"], "out": step["out"]})
}

#[test]
fn each_reply_comes_before_the_next_request_and_a_snapshot_goes_back_in_time() {
    let trace = press_trace();
    let server = command().arg("serve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut server = server.unwrap();
    let mut requests = server.stdin.take().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let mut ask = |request: &Value| -> Value {
        writeln!(requests, "{request}").unwrap();
        serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask(&trace[0]), json!({"ready": "mindustry.factory"}));
    assert_eq!(ask(&advance()), results(&trace[1]));
    let saved = ask(&json!({"save": true}));
    assert_eq!(ask(&advance()), results(&trace[2]));
    assert_eq!(ask(&json!({"resume": saved["snapshot"]})), json!({"ready": "mindustry.factory"}));
    assert_eq!(ask(&advance()), results(&trace[2]));
    drop(requests);
    assert!(server.wait().unwrap().success());
}

#[test]
fn a_bad_line_gets_one_error_and_changes_nothing() {
    let trace = press_trace();
    let deep = "[".repeat(500_000);
    let bad: [(&[u8], &str); 11] = [
        (b"", "not JSON"),
        (b"hello", "not JSON"),
        (b"\xff", "not UTF-8"),
        (b"[1]", "expected"),
        (deep.as_bytes(), "nested deeper"),
        (br#"{"skip":5,"in":{"op":"advnce"}}"#, "`advance`?"),
        (br#"{"skip":5,"in":{"op":"remove","x":5,"y":1}}"#, "in"),
        (br#"{"skip":5,"in":{"op":"advance","ticks":1152921504606846976}}"#, "units of work"),
        (br#"{"in":{"op":"advance","ticks":1},"draws":[]}"#, "draws"),
        (br#"{"sim":"mindustry.factory","setup":{}}"#, "missing"),
        (br#"{"resume":"AAAA"}"#, "not a sametick snapshot"),
    ];
    let mut requests = json_lines(&[advance(), trace[0].clone(), advance()]).into_bytes();
    bad.iter().for_each(|(line, _)| requests.extend([*line, b"\r\n"].concat()));
    requests.extend(advance().to_string().bytes());

    let replies = replies(&[], requests);
    assert_eq!(replies.len(), bad.len() + 4);
    assert_has(replies[0]["error"].as_str().unwrap(), &["header"]);
    for ((_, cause), reply) in bad.iter().zip(&replies[3..]) {
        assert_has(reply["error"].as_str().unwrap(), &[cause]);
    }
    assert_eq!(replies.last(), Some(&results(&trace[2])));
}

#[test]
fn observe_narrows_a_reply_and_each_request_has_its_own_budget() {
    let mut step = advance();
    step["observe"] = json!(["time"]);
    let requests = [vec![press_trace().swap_remove(0)], vec![step; 100]].concat();
    let replies = replies(&["--max-work", "20000"], json_lines(&requests));
    assert_eq!(replies[100]["out"], json!({"time": 20000.0}));
}

#[test]
fn a_conversation_is_saved_to_a_file_and_resumed() {
    let (scratch, trace) = (Scratch::new(), press_trace());
    let file = scratch.path("press.snapshot");
    replies(&["--save", &file], json_lines(&[trace[0].clone(), advance()]));
    assert_eq!(replies(&["--resume", &file], json_lines(&[advance()])), [results(&trace[2])]);
}
