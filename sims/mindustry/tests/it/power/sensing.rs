//! What processors cannot be told of these blocks (logic spec, sections 11 and 14).

use sametick_mindustry::logic::{Code, GapKind, Property};
use sametick_mindustry::{Block, LongConfig, Placement, World};

use super::{put, settings};
use crate::support::{after, at, with};

/// Runs one instruction on a building, which the program knows as `it`.
fn ran(target: Placement, instruction: &str) -> World {
    let mut settings = settings(16);
    settings.logic = Some(1);
    let mut world =
        with(World::new(settings).unwrap(), [target, put(Block::MICRO_PROCESSOR, 0, 0)]);
    let code = Code::new(format!("getlink it 0\n{instruction}\nstop")).linked("link1", 4, 4);
    world.configure_long((0, 0), &LongConfig::Code(code)).unwrap();
    after(10, world)
}

#[test]
fn what_is_not_established_is_named() {
    for (block, instruction, gap) in [
        (Block::DUO, "control shoot it 1 1 1", Some(GapKind::Shooting)),
        (Block::DUO, "sensor r it @range", Some(GapKind::Sensor(Property::Range))),
        (Block::DUO, "sensor r it @ammo", None),
        (Block::MELTDOWN, "sensor r it @ammo", Some(GapKind::Sensor(Property::Ammo))),
        (Block::MENDER, "sensor r it @progress", Some(GapKind::Sensor(Property::Progress))),
        (Block::FORCE_PROJECTOR, "sensor r it @shield", Some(GapKind::Sensor(Property::Shield))),
        (Block::CORE_SHARD, "sensor r it @maxUnits", Some(GapKind::Sensor(Property::MaxUnits))),
        (Block::ILLUMINATOR, "sensor r it @color", Some(GapKind::Sensor(Property::Color))),
        (Block::DOOR, "control enabled it 1", Some(GapKind::Door)),
        (Block::PAYLOAD_ROUTER, "control config it 2", Some(GapKind::Config)),
        (Block::PAYLOAD_ROUTER, "control config it @router", Some(GapKind::Config)),
        (Block::PAYLOAD_ROUTER, "control config it @mega", None),
    ] {
        let world = ran(put(block, 4, 4), instruction);
        assert_eq!(world.gaps().next().map(|it| it.kind), gap, "{block}: {instruction}");
    }
}

#[test]
fn a_factory_takes_a_unit_type_or_loses_its_plan() {
    let plan = |value| {
        at(&ran(put(Block::GROUND_FACTORY, 4, 4), &format!("control config it {value}")), (4, 4))
            .plan()
    };
    assert_eq!(["@nova", "@flare", "@coal", "null"].map(plan), [2, -1, 0, 0].map(Some));
}
