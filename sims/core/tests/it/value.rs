use proptest::prelude::*;
use sametick_core::{Segment, SimErrorKind, Value, ValuePath};
use serde::Deserialize;

use crate::{parse, seeded};

#[test]
fn a_decimal_is_rounded_once() {
    // Through binary64, this one lands halfway and then rounds the wrong way.
    assert_ne!("7.038531e-26".parse::<f64>().unwrap() as f32, 7.038531e-26f32);
    assert_eq!(parse("7.038531e-26"), Value::Float(7.038531e-26));
    assert_eq!(parse("1e-45"), Value::Float(f32::from_bits(1)));
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    assert!("1e39".parse::<Value>().unwrap_err().to_string().contains("binary32"));
    for keys in [2, 40] {
        let entries: String = (0..keys).map(|n| format!(r#""{n}":0,"#)).collect();
        let error = format!(r#"{{{entries}"1":0}}"#).parse::<Value>().unwrap_err();
        assert!(error.to_string().contains("`1` stands twice"));
        assert_eq!(parse(&format!(r#"{{{entries}"x":0}}"#)).entries().len(), keys + 1);
    }
}

#[test]
fn an_error_inside_a_tagged_enum_has_its_path() {
    #[derive(Debug, Deserialize)]
    #[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
    enum Op {
        Load {
            #[serde(rename = "sizes")]
            _sizes: Vec<u8>,
        },
    }
    let error = |json| parse(json).to::<Vec<Op>>().unwrap_err();
    assert_eq!(
        error(r#"[{"op":"load","sizes":[1,256]}]"#).to_string(),
        "[0].sizes[1]: expected an integer from 0 to 255, found 256"
    );
    let misspelt = error(r#"[{"op":"load","size":[]}]"#);
    assert_eq!(misspelt.kind(), SimErrorKind::UnknownKey);
    assert_eq!(misspelt.to_string(), "[0].size: unknown key `size`; did you mean `sizes`?");
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn every_binary32_survives_both_ways_of_writing_it(bits: u32) {
        let number = f32::from_bits(bits);
        prop_assume!(number.is_finite());
        prop_assert_eq!(parse(&Value::Float(number).to_string()), Value::Float(number));
        prop_assert_eq!(parse(&format!("{:e}", f64::from(number))), Value::Float(number));
    }

    #[test]
    fn a_path_reads_back_as_it_is_written(
        segments in prop::collection::vec(
            prop_oneof![any::<usize>().prop_map(Segment::Index), "[a-c.\\[\\]\" é0]{0,4}".prop_map(Segment::Key)],
            1..5,
        )
    ) {
        let path: ValuePath = segments.into_iter().collect();
        prop_assert_eq!(path.to_string().parse::<ValuePath>().unwrap(), path);
    }
}
