//! Processors in a factory: quirks, what no recording reaches, and limits.

use sametick_core::{Context, Engine, Sim, Value as Json, Wanted};
use sametick_mindustry::files::{FileErrorKind, Schematic};
use sametick_mindustry::logic::{Code, GapKind, Value};
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{
    Block, Budget, Config, Ground, Item, Liquid, LongConfig, Placement, RuleError, Rules, Settings,
    World,
};
use serde_json::json;

use super::schematics::{Part, schematic};
use crate::support::{after, layout, with};

/// Above every picture, and in reach of it.
const PROCESSOR: (i32, i32) = (0, 6);

pub(super) fn empty() -> World {
    let mut settings = Settings::new(Rules::V8, 32, 32);
    settings.logic = Some(1);
    World::new(settings).unwrap()
}

/// Adds a logic processor, whose links are given by their tiles.
pub(super) fn programmed(world: World, text: &str, links: &[(&str, i16, i16)]) -> World {
    let mut world = with(world, [Placement::new(Block::LOGIC_PROCESSOR, PROCESSOR)]);
    let link = |code: Code, &(name, x, y): &(&str, i16, i16)| code.linked(name, x, y - 6);
    let code = links.iter().fold(Code::new(text), link);
    world.configure_long(PROCESSOR, &LongConfig::Code(code)).unwrap();
    world
}

#[track_caller]
pub(super) fn variable(world: &World, name: &str) -> Value {
    world.processor(PROCESSOR).unwrap().variable(name).unwrap()
}

#[test]
fn a_disabled_building_still_takes_items_and_stays_disabled() {
    let world = with(empty(), layout(&["CRO"]));
    let world =
        after(3_000, programmed(world, "control enabled router1 0\nstop", &[("router1", 1, 0)]));
    let router = world.building((1, 0)).unwrap();
    assert!(!router.is_enabled());
    assert_eq!(router.items().collect::<Vec<_>>(), [(Item::COPPER, 1)]);
}

#[test]
fn a_disabled_sorter_routes_as_the_inverted_one() {
    let sorter = Placement::new(Block::SORTER, (1, 0)).configured(Item::COPPER);
    let mut world = with(with(empty(), layout(&[".O", "C.O"])), [sorter]);
    world.set_enabled((1, 0), false).unwrap();
    world.advance(60);
    let got = |at| world.building(at).unwrap().delivered_items().count();
    assert_eq!((got((2, 0)), got((1, 1))), (0, 1));
}

#[test]
fn a_processor_controls_what_it_was_never_linked_to() {
    let mut world = with(empty(), layout(&[">"]));
    world.place(Placement::new(Block::MICRO_PROCESSOR, (3, 0))).unwrap();
    let owner = Code::new("set shared conveyor1").linked("conveyor1", -3, 0);
    world.configure_long((3, 0), &LongConfig::Code(owner)).unwrap();
    let text = "read b processor1 \"shared\"\ncontrol enabled b 0";
    let world = after(100, programmed(world, text, &[("processor1", 3, 0)]));
    assert!(!world.building((0, 0)).unwrap().is_enabled());
}

#[test]
fn removing_a_processor_brings_back_what_it_disabled() {
    let world = with(empty(), layout(&[">>"]));
    let links = [("conveyor1", 0, 0), ("conveyor2", 1, 0)];
    let mut world = after(5, programmed(world, "control enabled conveyor1 0", &links));
    world.set_enabled((1, 0), false).unwrap();
    world.remove(PROCESSOR).unwrap();
    assert_eq!([0, 1].map(|x| world.building((x, 0)).unwrap().is_enabled()), [true, false]);
}

#[test]
fn a_removed_drill_reads_as_it_last_did() {
    let drill = Placement::new(Block::MECHANICAL_DRILL, (0, 0));
    let world = with(empty(), [drill.configured(Config::Ground(Ground::ORE_LEAD, 4))]);
    let text = "select b notEqual drill1 null drill1 b
        sensor progress b @progress\nsensor ore b @firstItem\nsensor dead b @dead";
    let mut world = after(50, programmed(world, text, &[("drill1", 0, 0)]));
    let progress = world.building((0, 0)).unwrap().progress().unwrap();
    world.remove((0, 0)).unwrap();
    // Its id goes to the newcomer.
    world.place(Placement::new(Block::MECHANICAL_DRILL, (9, 0))).unwrap();
    world.advance(50);
    assert_eq!(variable(&world, "progress"), Value::Number(progress.into()));
    assert_eq!(variable(&world, "ore"), Value::Content(Item::LEAD.into()));
    assert_eq!(variable(&world, "dead"), Value::Number(1.0));
}

#[test]
fn a_link_that_gets_its_old_name_back_stays_null() {
    let world = with(empty(), layout(&[">"]));
    let text = "set named conveyor1\ngetlink counted 0";
    let mut world = after(5, programmed(world, text, &[("conveyor1", 0, 0)]));
    world.remove((0, 0)).unwrap();
    let world = after(5, with(world, layout(&["E"])));
    assert_eq!(variable(&world, "named"), Value::Null);
    assert!(matches!(variable(&world, "counted"), Value::Building { .. }));
}

#[test]
fn the_counter_of_a_processor_that_was_never_configured_is_null() {
    let world = with(empty(), [Placement::new(Block::MICRO_PROCESSOR, (0, 0))]);
    let text = "set r 5\nread r processor1 \"@counter\"\nstop";
    let world = after(5, programmed(world, text, &[("processor1", 0, 0)]));
    assert_eq!(variable(&world, "r"), Value::Null);
}

#[test]
fn no_more_than_six_thousand_links_are_read() {
    let world = programmed(empty(), "", &vec![("far1", 99, 99); 6_001]);
    assert_eq!(after(1, world).processor(PROCESSOR).unwrap().links().count(), 6_000);
}

#[test]
fn a_processor_says_what_it_switched() {
    let world = with(empty(), layout(&["U>"]));
    let text = "control config unloader1 @lead\ncontrol config unloader1 @lead
        control config unloader1 null\ncontrol enabled conveyor1 0\nstop";
    let world = after(5, programmed(world, text, &[("unloader1", 0, 0), ("conveyor1", 1, 0)]));
    let said: Vec<_> =
        world.processor(PROCESSOR).unwrap().switching().map(|it| it.to_string()).collect();
    assert_eq!(
        said,
        ["unloader at (0, 0): set 2 times (lead, nothing)", "conveyor at (1, 0): on or off once"]
    );
}

#[test]
fn a_source_can_be_set_to_a_liquid_of_erekir() {
    let world = with(empty(), layout(&["W"]));
    let world =
        after(5, programmed(world, "control config source1 @gallium", &[("source1", 0, 0)]));
    assert_eq!(world.gaps().count(), 0);
    assert_eq!(world.building((0, 0)).unwrap().config(), Config::Liquid(Liquid::GALLIUM));
}

#[test]
fn logic_needs_its_setting_and_the_v8_rules() {
    let mut plain = crate::support::drawn(Rules::V8, &[">"]);
    let refused = plain.place(Placement::new(Block::SWITCH, (5, 5)));
    assert_eq!(refused, Err(RuleError::NeedsLogic("switch")));
    assert!(matches!(plain.set_enabled((0, 0), false), Err(RuleError::NeedsLogic(_))));
    let mut settings = Settings::new(Rules::V7, 4, 4);
    settings.logic = Some(1);
    assert!(matches!(World::new(settings), Err(RuleError::NeedsLogic(_))));
}

#[test]
fn instructions_are_paid_for() {
    let price = |text| {
        let budget = &mut Budget::new(1_000_000);
        programmed(empty(), text, &[]).advance_within(1_000, budget).unwrap();
        1_000_000 - budget.left()
    };
    assert_eq!(price("noop") - price("stop"), 999 * 8);
    let mut world = programmed(empty(), "noop", &[]);
    assert!(world.advance_within(1_000, &mut Budget::new(5_000)).is_err());
}

#[test]
fn the_sim_says_once_what_is_missing_and_what_is_not_established() {
    let code = "ubind @poly\nsensor p @this @powerNetIn\nsensor c @router @color";
    let setup = json!({
        "rng": {"seed": 1}, "rules": "v8", "logic": {"seed": 1}, "width": 2, "height": 1, "delta": 1,
        "buildings": [
            {"block": "micro-processor", "x": 0, "y": 0, "config": {"code": code}},
            {"block": "micro-processor", "x": 1, "y": 0, "config": {"code": "jump nowhere"}},
        ],
    });
    let budget = &mut Budget::default();
    let mut context = Context::new(budget, Engine::Tuned, Wanted::All);
    let mut sim = FactorySim::new(Json::of(&setup).unwrap().to().unwrap(), &mut context).unwrap();
    for _ in 0..2 {
        let advance = Json::of(&json!({"op": "advance", "ticks": 9})).unwrap();
        sim.apply(advance.to().unwrap(), &mut context).unwrap();
    }
    let warnings = context.into_warnings();
    let expected = ["commands units", "blackout", "(1, 0) refuses", "line 3: `@color`"];
    assert_eq!(warnings.len(), expected.len(), "{warnings:?}");
    assert!(
        warnings.iter().zip(expected).all(|(said, words)| said.contains(words)),
        "{warnings:?}"
    );
}

/// This many micro processors, each with this data.
fn schematic_of(processors: usize, data: &[u8]) -> Vec<u8> {
    schematic(&vec![Part::new("micro-processor", 0, 0).with_data(data); processors])
}

#[test]
fn programs_that_inflate_too_far_are_refused() {
    for (processors, bytes, words) in [(1, 2 << 20, "tile 1 of 1"), (70, 1 << 20, "tile 65 of 70")]
    {
        let file = schematic_of(processors, &vec![0; bytes]);
        let error = Schematic::from_bytes(&file, Rules::V8).unwrap_err();
        assert_eq!(error.kind, FileErrorKind::TooLarge);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn damage_among_the_links_is_a_gap() {
    let data =
        [&[1, 0, 0, 0, 3][..], b"end", &[0, 0, 0, 2, 0, 2], b"a1", &[0, 5, 0, 5, 0]].concat();
    let mut world = empty();
    let schematic = Schematic::from_bytes(&schematic_of(1, &data), Rules::V8).unwrap();
    let schematic = schematic.read_with(world.table());
    let (placement, code) = schematic.steps().next().unwrap();
    world.place(placement).unwrap();
    world.configure_long(placement.at, code.unwrap()).unwrap();
    assert_eq!(world.processor((0, 0)).unwrap().links().count(), 1);
    assert_eq!(world.gaps().map(|gap| gap.kind).collect::<Vec<_>>(), [GapKind::DamagedLinks]);
}
