//! Frames of a run.

use sametick_mindustry::analysis::{Plan, Playback, Rig};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Budget, Rules};

const TICKS: u64 = 1_000;

fn rig() -> Rig {
    let schematic = Schematic::from_bytes(include_bytes!("../../examples/silicon.msch"), Rules::V8);
    let mut plan = Plan::default();
    plan.ticks = TICKS;
    Rig::new(&schematic.unwrap(), &plan, &mut Budget::default()).unwrap()
}

#[test]
fn a_frame_does_not_depend_on_those_before_it() {
    let (rig, budget) = (rig(), &mut Budget::default());
    let mut scrubbed = Playback::new(&rig);
    for tick in [500, 501, 17, 16, 0, 999, 34, 510, TICKS] {
        let mut straight = rig.start();
        straight.advance(tick, budget).unwrap();
        assert_eq!(scrubbed.seek(tick, budget).unwrap().time(), straight.world().time());
        let fresh = Playback::new(&rig).frame(tick, budget).unwrap();
        assert_eq!(scrubbed.frame(tick, budget).unwrap(), fresh, "at tick {tick}");
    }
    assert_eq!(scrubbed.frame(u64::MAX, budget).unwrap().tick, TICKS);
}

#[test]
fn it_ends_with_what_the_report_counts() {
    let (rig, budget) = (rig(), &mut Budget::default());
    let reported: f64 = rig.measure(budget).unwrap().delivered.values().sum();
    let mut playback = Playback::new(&rig);
    let end = playback.seek(TICKS, budget).unwrap();
    let counted: u64 = end.voids().flat_map(|void| void.delivered_items()).map(|it| it.1).sum();
    assert!(counted > 0);
    assert_eq!(counted as f64, reported);
}

#[test]
fn going_back_replays_one_stretch_and_a_refusal_loses_nothing() {
    let (rig, budget) = (rig(), &mut Budget::default());
    let mut playback = Playback::new(&rig);
    assert!(playback.frame(TICKS, &mut Budget::new(rig.world().work_of(100))).is_err());
    playback.seek(TICKS, budget).unwrap();
    let frame = playback.frame(500, &mut Budget::new(rig.world().work_of(TICKS / 60 + 1)));
    assert_eq!(frame, Playback::new(&rig).frame(500, budget));
}

#[test]
fn an_item_moves_the_way_that_its_belt_faces() {
    let (rig, budget) = (rig(), &mut Budget::default());
    let mut playback = Playback::new(&rig);
    let [before, after] = [6, 7].map(|tick| playback.frame(tick, budget).unwrap());
    let belts: Vec<_> = before.buildings.iter().filter(|it| !it.moving.is_empty()).collect();
    assert!(!belts.is_empty());
    for belt in belts {
        let (east, north) = rig.world().building(belt.at).unwrap().rot().offset();
        let foremost = |moving: &[(_, f32, f32)]| {
            moving.iter().map(|it| it.1 * east as f32 + it.2 * north as f32).fold(-1.0, f32::max)
        };
        let later = after.buildings.iter().find(|it| it.at == belt.at).unwrap();
        assert!(foremost(&later.moving) > foremost(&belt.moving), "at {}", belt.at);
    }
}
