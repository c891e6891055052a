use sametick_core::trace::{TraceError, TraceErrorKind};
use sametick_core::verify::{
    Divergence, DivergenceKind, Reply, Status, Subject, diff, verify, verify_with,
};
use sametick_core::{Options, Value, Wanted};

use crate::parse;
use crate::toy::{SIMS, trace};

const IDLE: &str = r#"{"in":{"op":"draw","count":0}}"#;

fn divergence(start: u64, steps: &[&str]) -> Divergence {
    match verify(SIMS, trace(start, steps).as_bytes(), Options::default()).status {
        Status::Diverged { divergence } => *divergence,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_largest_integers_are_told_apart() {
    let step = r#"{"in":{"op":"draw","count":1},"draws":[[0,18446744073709551614]]}"#;
    let found = divergence(u64::MAX - 1, &[step]);
    assert_eq!((found.kind, found.decides), (DivergenceKind::WrongDraw, Some("odd")));
    assert_eq!(found.actual, Some(parse("[0,18446744073709551615]")));
}

#[test]
fn a_wrong_draw_comes_before_a_wrong_observation() {
    let step = r#"{"in":{"op":"draw","count":1},"draws":[[2,1]],"out":{"state":9}}"#;
    assert_eq!(divergence(0, &[step]).kind, DivergenceKind::WrongBound);
}

#[test]
fn an_extra_draw_has_three_neighbours_on_each_side() {
    let step = r#"{"in":{"op":"draw","count":99},"draws":[[0,1],[0,2],[0,3],[0,4]]}"#;
    let found = divergence(0, &[step]);
    assert_eq!((found.kind, found.expected), (DivergenceKind::ExtraDraw, None));
    let shown: Vec<_> = found.draws.iter().map(|draw| draw.actual.unwrap()[1]).collect();
    assert_eq!(shown, [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_missing_draw_has_the_recorded_one_and_the_three_after_it() {
    let step = r#"{"in":{"op":"draw","count":0},"draws":[[0,1],[0,2],[0,3],[0,4],[0,5]]}"#;
    let found = divergence(0, &[step]);
    assert_eq!(found.kind, DivergenceKind::MissingDraw);
    assert_eq!([found.expected, found.actual], [Some(parse("[0,1]")), None]);
    let shown: Vec<_> = found.draws.iter().map(|draw| draw.expected.unwrap()[1]).collect();
    assert_eq!(shown, [1, 2, 3, 4]);
}

#[test]
fn a_refusal_is_a_divergence_with_its_message() {
    struct Refuses;
    impl Subject for Refuses {
        fn reply(
            &mut self,
            _: u64,
            _: &Value,
            _: Wanted<'_>,
            _: usize,
        ) -> Result<Reply, TraceError> {
            let mut reply = Reply::default();
            reply.refusal = Some("not implemented".to_owned());
            Ok(reply)
        }
    }
    let verdict = verify_with(trace(0, &[IDLE]).as_bytes(), |_| Ok(Refuses));
    let Status::Diverged { divergence: found } = verdict.status else { panic!("{verdict:?}") };
    assert_eq!((found.kind, found.path.to_string()), (DivergenceKind::Refusal, "in".to_owned()));
    assert_eq!(found.actual, Some(parse(r#""not implemented""#)));
}

#[test]
fn a_wrong_observation_has_its_object_and_the_steps_around_it() {
    let wrong = r#"{"skip":4,"in":{"op":"draw","count":0},"out":{"nested":[{"pair":[0.1,0.0]}]}}"#;
    let found = divergence(0, &[[IDLE; 5].as_slice(), &[wrong], &[IDLE; 5]].concat());
    assert_eq!((found.step, found.line, found.op.as_deref()), (6, 7, Some("draw")));
    assert_eq!(found.path.to_string(), "out.nested[0].pair[1]");
    assert_eq!([found.expected, found.actual], ["0.0", "-0.0"].map(|json| Some(parse(json))));
    let enclosing = found.enclosing.unwrap();
    assert_eq!(enclosing.path.to_string(), "out.nested[0]");
    assert_eq!(enclosing.actual, r#"{"name":"a","pair":[0.1,-0.0]}"#);
    let near: Vec<_> = found.steps.iter().map(|step| (step.step, step.line, step.skip)).collect();
    assert_eq!(
        near,
        [(3, 4, 0), (4, 5, 0), (5, 6, 0), (6, 7, 4), (7, 8, 0), (8, 9, 0), (9, 10, 0)]
    );
    assert_eq!(found.steps[3].input, r#"{"op":"draw","count":0}"#);
}

#[test]
fn the_budget_covers_the_whole_trace() {
    let mut options = Options::default();
    options.max_work = 250;
    let verdict = verify(SIMS, trace(0, &[IDLE; 3]).as_bytes(), options);
    let Status::Unusable { error } = verdict.status else { panic!("{verdict:?}") };
    assert_eq!((verdict.steps, error.kind, error.line), (2, TraceErrorKind::OverBudget, Some(4)));
}

#[test]
fn totals_count_what_matched() {
    let two = r#"{"in":{"op":"draw","count":2},"draws":[[0,1],[0,2]],"out":{"state":2}}"#;
    let text = trace(0, &[two, IDLE, IDLE]);
    let verdict = verify(SIMS, text.as_bytes(), Options::default());
    assert_eq!((&verdict.status, verdict.steps, verdict.draws), (&Status::Passed, 3, 2));
    assert_eq!(verdict.trace.unwrap().game(), "toy");
    let blind = text.replace(r#""state":2"#, "");
    let same = diff(text.as_bytes(), blind.as_bytes()).unwrap();
    assert_eq!(
        (same.steps, same.draws, same.partly_compared_steps, same.divergence),
        (3, 2, 1, None)
    );
}

#[test]
fn diff_places_each_difference() {
    let found = |a: &str, b: &str| diff(a.as_bytes(), b.as_bytes()).unwrap().divergence.unwrap();
    let one = trace(0, &[IDLE]);
    let sim = found(&one, &one.replace("toy.counter", "toy.other"));
    assert_eq!((sim.path.to_string(), sim.step, sim.line), ("sim".to_owned(), 0, 1));
    let op = Some(parse(r#"{"op":"draw","count":0}"#));
    let (shorter, longer) = (found(&one, &trace(0, &[])), found(&trace(0, &[]), &one));
    assert_eq!([shorter.expected, shorter.actual], [op.clone(), None]);
    assert_eq!([longer.expected, longer.actual], [None, op]);
    let skipped = trace(0, &[&IDLE.replacen('{', r#"{"skip":1,"#, 1)]);
    assert_eq!(found(&one, &skipped).path.to_string(), "skip");
    assert_eq!(diff(one.as_bytes(), "".as_bytes()).unwrap_err().side, 1);
}
