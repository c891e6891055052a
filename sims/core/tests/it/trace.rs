use proptest::prelude::*;
use sametick_core::Options;
use sametick_core::trace::{JsonLines, MAX_LINE_BYTES, MAX_LINE_VALUES, TraceErrorKind};
use sametick_core::verify::{Status, verify};

use crate::seeded;
use crate::toy::{SIMS, trace};

fn status(bytes: &[u8]) -> Status {
    verify(SIMS, bytes, Options::default()).status
}

fn sample() -> String {
    let step = r#"{"skip":1,"in":{"op":"draw","count":2},"draws":[[0,2],[0,3]],"out":{"state":3}}"#;
    trace(0, &[step, r#"{"in":{"op":"draw","count":0}}"#])
}

#[test]
fn no_proper_prefix_of_a_trace_passes() {
    let whole = sample();
    let whole = whole.trim_end().as_bytes();
    assert_eq!(status(whole), Status::Passed);
    for length in 0..whole.len() {
        let Status::Unusable { error } = status(&whole[..length]) else { panic!("{length}") };
        assert_eq!(error.kind, TraceErrorKind::Truncated, "{length}: {error}");
    }
}

#[test]
fn reading_goes_on_after_a_line_that_is_too_large() {
    let input = [
        vec![b' '; MAX_LINE_BYTES + 9],
        b"\n".into(),
        vec![b','; MAX_LINE_VALUES + 1],
        b"\n7".into(),
    ];
    let input = input.concat();
    let mut lines = JsonLines::new(input.as_slice());
    assert_eq!(lines.advance().unwrap_err().kind, TraceErrorKind::TooLarge);
    assert!(lines.advance().unwrap());
    assert_eq!(lines.parse::<u8>().unwrap_err().kind, TraceErrorKind::TooLarge);
    assert!(lines.advance().unwrap());
    assert_eq!((lines.number(), lines.parse()), (3, Ok(7u8)));
}

#[test]
fn only_the_shapes_of_the_format_pass() {
    let step = r#"{"in":{"op":"draw","count":0}}"#;
    let footer = r#"{"end":{"steps":2,"draws":2}}"#;
    let with = |line: &str, key: &str| line.replacen('{', &format!(r#"{{"{key}":null,"#), 1);
    let original =
        r#"{"game":"","version":"","build":"simulated by sametick; the game did not run"}"#;
    let mut changes = vec![
        (step, r#"[0,{"op":"draw","count":0}]"#.to_owned()),
        (step, r#"[null,{"op":"draw","count":0},null,null,null]"#.to_owned()),
        (footer, r#"{"end":[2,2]}"#.to_owned()),
        (footer, r#"[null,null,null,null,{"steps":2,"draws":2}]"#.to_owned()),
        (original, r#"["","",""]"#.to_owned()),
        (r#""simulated""#, r#"{"played":null}"#.to_owned()),
    ];
    changes.extend(["skip", "draws", "out", "end"].map(|key| (step, with(step, key))));
    changes.extend(["skip", "in", "draws", "out"].map(|key| (footer, with(footer, key))));
    for (old, new) in changes {
        let Status::Unusable { error } = status(sample().replace(old, &new).as_bytes()) else {
            panic!("{new} is accepted")
        };
        assert_eq!(error.kind, TraceErrorKind::Malformed, "{new}: {error}");
    }
}

#[test]
fn a_verdict_keeps_only_the_start_of_what_is_huge() {
    let huge = format!("[{}0]", "[0],".repeat(100_000));
    let key = "k".repeat(100_000);
    let step = format!(r#"{{"in":{{"op":"draw","count":0}},"out":{{"{key}":{huge}}}}}"#);
    let trace = trace(0, &[&step]).replace(r#""about":"""#, &format!(r#""about":"{key}""#));
    let verdict = verify(SIMS, trace.as_bytes(), Options::default());
    assert!(serde_json::to_string(&verdict).unwrap().len() < 40_000);
    let Status::Diverged { divergence } = verdict.status else { panic!("{:?}", verdict.status) };
    assert!(divergence.abridged);
    assert!(divergence.expected.unwrap().to_string().starts_with("[[0],[0],"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_changed_digit_never_passes(position: prop::sample::Index, digit in b'0'..=b'9') {
        let mut bytes = sample().into_bytes();
        let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        let at = *position.get(&digits);
        let unchanged = std::mem::replace(&mut bytes[at], digit) == digit;
        prop_assert_eq!(status(&bytes) == Status::Passed, unchanged);
    }
}
