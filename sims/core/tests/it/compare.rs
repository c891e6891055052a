use sametick_core::{Keys, compare};

use crate::parse;

fn difference(expected: &str, actual: &str, keys: Keys) -> Option<String> {
    compare(&parse(expected), &parse(actual), keys).map(|path| path.to_string())
}

fn differ(expected: &str, actual: &str) -> bool {
    difference(expected, actual, Keys::Expected).is_some()
}

#[test]
fn integers_are_exact_to_64_bits() {
    assert!(differ("9007199254740993", "9007199254740992"));
    assert!(differ("18446744073709551615", "18446744073709551614"));
    assert!(differ("18446744073709551615", "-1"));
    assert!(!differ("-9223372036854775808", "-9223372036854775808"));
}

#[test]
fn fractions_compare_by_their_binary32_bits() {
    assert!(!differ("0.1", "0.10000000149011612"));
    assert!(!differ("1e2", "100.0"));
    assert!(differ("0.1", "0.10000001"));
    assert!(differ("0.0", "-0.0"));
}

#[test]
fn values_of_different_types_differ() {
    let values = ["null", "false", "true", "0", "0.0", "1", r#""0""#, r#""""#, "[]", "{}"];
    for (a, b) in values.iter().flat_map(|a| values.map(|b| (*a, b))) {
        assert_eq!(differ(a, b), a != b, "{a} and {b}");
    }
}

#[test]
fn arrays_match_in_length_and_order() {
    let at = |expected, actual| difference(expected, actual, Keys::Expected).unwrap();
    assert_eq!(at("[1,2]", "[2,1]"), "[0]");
    assert_eq!(at("[1,2]", "[1,2,3]"), "[2]");
    assert_eq!(at("[1,2]", "[1]"), "[1]");
    assert_eq!(
        at(r#"{"a":[{},{"b.c":[0,1]}]}"#, r#"{"a":[{},{"b.c":[0,2]}]}"#),
        r#"a[1]["b.c"][1]"#
    );
}

#[test]
fn each_choice_of_keys_holds_at_any_depth_and_size() {
    for padding in [0, 100] {
        let shared: String = (0..padding).map(|n| format!(r#""k{n}":{n},"#)).collect();
        let fewer = format!(r#"[{{{shared}"a":1}}]"#);
        let more = format!(r#"[{{"b":null,{shared}"a":1}}]"#);
        let each = |a, b| [Keys::Expected, Keys::Shared, Keys::All].map(|k| difference(a, b, k));
        let b = || Some("[0].b".to_owned());
        assert_eq!(each(&fewer, &more), [None, None, b()]);
        assert_eq!(each(&more, &fewer), [b(), None, b()]);
        assert_eq!(each(&more, &more), [None, None, None]);
        assert!(differ(&fewer, &more.replace(r#""a":1"#, r#""a":2"#)));
    }
}
