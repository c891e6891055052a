//! A program without a factory, and its profile.

use sametick_mindustry::Budget;
use sametick_mindustry::logic::{Setup, Value, Workbench, WorkbenchError};

use super::ran;

#[test]
fn it_links_what_the_program_names_and_does_not_set() {
    let mut setup = Setup::default();
    setup.links = vec!["switch3".into(), "cell10".into()];
    let text = "write 1 cell10 0\nwrite 1 bank1 0\nread cell3 cell2 0\nprintflush message1";
    let bench = Workbench::with(text, &setup).unwrap();
    let names: Vec<_> = bench.processor().links().map(|link| link.name).collect();
    assert_eq!(names, ["switch3", "cell10", "cell2", "bank1", "message1"]);
    assert!(bench.processor().links().all(|link| link.live));
    assert_eq!([bench.memory("cell2"), bench.memory("bank1")].map(|m| m.unwrap().len()), [64, 512]);
}

#[test]
fn a_switch_can_be_thrown_between_runs() {
    let mut bench = ran("sensor on switch1 @enabled\nprint on\nprintflush message1");
    assert_eq!(bench.message("message1").unwrap(), "1");
    bench.set_switch("switch1", false).unwrap();
    bench.run(2).unwrap();
    assert_eq!(bench.message("message1").unwrap(), "0");
}

#[test]
fn it_refuses_what_does_not_fit() {
    let mut bench = ran("read a cell1 0\nprintflush message1");
    for (first, numbers) in [(63, &[1.0, 2.0][..]), (usize::MAX, &[1.0]), (0, &[1.0, f64::NAN])] {
        let refused = bench.write("cell1", first, numbers);
        assert!(matches!(refused, Err(WorkbenchError::DoesNotFit { capacity: 64, .. })));
    }
    assert_eq!(bench.memory("cell1").unwrap(), [0.0; 64]);
    assert!(matches!(bench.memory("message1"), Err(WorkbenchError::UnknownLink(_))));
    assert!(matches!(Workbench::new(&"#".repeat(102_401)), Err(WorkbenchError::TooLong(_))));
    let crowded: String = (1..=300).map(|n| format!("write 1 cell{n} 0\n")).collect();
    assert!(matches!(Workbench::new(&crowded), Err(WorkbenchError::TooManyLinks(300))));
}

#[test]
fn a_run_ends_at_a_stop_or_with_its_budget() {
    let bench = ran("op add n n 1\njump 0 lessThan n 20\nstop");
    assert_eq!((bench.ticks(), bench.instructions()), (6, 40));
    let mut endless = Workbench::new("op add n n 1").unwrap();
    assert!(endless.run_within(u64::MAX, &mut Budget::new(9_000)).is_err());
    assert!((7_000..9_000).contains(&endless.instructions()));
}

#[test]
fn the_profile_gives_each_instruction_its_runs_and_its_time() {
    let mut bench = Workbench::new("set a 5\nwait 0.5\nop add a a 1\nstop").unwrap();
    bench.watch(10);
    bench.run(600).unwrap();
    let profile = bench.processor().profile().unwrap();
    let counts: Vec<_> = profile.tallies().iter().map(|tally| (tally.runs, tally.yields)).collect();
    assert_eq!(counts, [(1, 0), (1, 30), (1, 0), (0, 1)]);
    let ticks: Vec<_> = profile.tallies().iter().map(|tally| tally.ticks).collect();
    assert_eq!(ticks, [0.5, 29.5 + 1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0]);

    let steps: Vec<_> =
        profile.listing().iter().map(|s| (s.tick, s.instruction, s.yields)).collect();
    assert_eq!(steps, [(2.0, 0, 0), (2.0, 1, 30), (32.0, 1, 0), (32.0, 2, 0), (32.0, 3, 1)]);
    assert_eq!(profile.listing()[3].results[0].1, Value::Number(6.0));
}

#[test]
fn running_does_not_allocate() {
    let text = "op rand r 9\nop sin r r\nwrite r cell1 3\nread r cell1 3\nsensor e switch1 @enabled\n\
        print \"r={0} \"\nformat r\nprint r\nprintflush message1\nlookup item i 3\nwait 0.01";
    let mut bench = ran(text);
    assert_eq!(allocation_counter::measure(|| bench.run(600).unwrap()).count_total, 0);
    assert!(bench.instructions() > 3_000);
}
