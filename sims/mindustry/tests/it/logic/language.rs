//! The spec's examples, and what is tempting but false about the language (its section 12).

use sametick_mindustry::logic::{GapKind, Model, Property, Setup, Value, Workbench};

use super::{ran, result};

#[test]
fn only_strict_equality_tells_null_from_zero_or_an_object_from_one() {
    for (a, b) in [("null", "0"), ("@copper", "1")] {
        assert_eq!(result(&format!("op equal r {a} {b}")), Value::Number(1.0));
        assert_eq!(result(&format!("op strictEqual r {a} {b}")), Value::Number(0.0));
    }
    // Both equal 1, so `equal` is not transitive.
    assert_eq!(result("op equal r @copper @lead"), Value::Number(0.0));
}

#[test]
fn a_name_is_the_same_string_as_its_literal() {
    let same = result("sensor name @copper @name\nop strictEqual r name \"copper\"");
    assert_eq!(same, Value::Number(1.0));
}

#[test]
fn a_sensor_may_store_nothing() {
    assert_eq!(result("set r 7\nsensor r cell1 5"), Value::Number(7.0));
    assert_eq!(result("set r 7\nsensor r cell1 @heat"), Value::Null);
}

#[test]
fn a_power_of_whole_numbers_is_exact() {
    for base in 2..40u64 {
        let exponent = (1u64 << 53).ilog(base);
        let expected = Value::Number(base.pow(exponent) as f64);
        assert_eq!(result(&format!("op pow r {base} {exponent}")), expected);
    }
}

#[test]
fn a_wait_of_one_second_takes_a_tick_longer() {
    for (seconds, ticks) in [("0.5", 30.0), ("1", 61.0), ("0", 1.0)] {
        let text = format!("op sub r @tick last\nset last @tick\nwait {seconds}");
        let mut bench = Workbench::new(&text).unwrap();
        bench.run(300).unwrap();
        assert_eq!(bench.processor().variable("r"), Some(Value::Number(ticks)), "{seconds}");
    }
}

#[test]
fn nothing_runs_in_the_first_tick() {
    for (model, expected) in [(Model::Micro, 118), (Model::Logic, 472), (Model::Hyper, 1_475)] {
        let mut setup = Setup::default();
        setup.model = model;
        let mut bench = Workbench::with("op add n n 1", &setup).unwrap();
        bench.run(60).unwrap();
        assert_eq!(bench.instructions(), expected);
    }
}

#[test]
fn rand_follows_the_seed() {
    let mut setup = Setup::default();
    setup.seed = 42;
    let mut bench = Workbench::with("op rand a 1\nstop", &setup).unwrap();
    bench.run(2).unwrap();
    let expected = Value::Number(f64::from_bits(0x3fc8_a82d_7bc4_6c08));
    assert_eq!(bench.processor().variable("a"), Some(expected));
}

#[test]
fn a_run_names_each_gap_and_its_line() {
    let text = "sensor r @router @color\nprintchar @copper\nprint 1e19\ndraw print\nset ___a 1";
    let gaps: Vec<_> = ran(text).gaps().map(|gap| (gap.line.unwrap(), gap.kind)).collect();
    let kinds = [
        GapKind::Sensor(Property::Color),
        GapKind::Icon,
        GapKind::LastDigit,
        GapKind::DrawnText,
        GapKind::Word,
    ];
    assert_eq!(gaps, (1..).zip(kinds).collect::<Vec<_>>());
    assert_eq!(ran("stop\nprintchar @copper").gaps().count(), 0);
}
