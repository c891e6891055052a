use sametick_core::{Options, Wanted};

use crate::parse;
use crate::toy::SIMS;

#[test]
fn a_warning_is_reported_once_and_is_no_observation() {
    let mut session = SIMS[0].start(&u64::MAX.into(), Options::default()).unwrap();
    let mut draw = |count: u64| {
        let op = parse(&format!(r#"{{"op":"draw","count":{count}}}"#));
        session.step(0, &op, Wanted::All, 0).unwrap()
    };
    let first = draw(0);
    assert_eq!(first.warnings, ["the counter is about to wrap", "nothing was drawn"]);
    assert_eq!(first.out.entries().len(), 2);
    assert!(draw(1).warnings.is_empty());
}
