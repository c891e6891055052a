//! What Erekir's spec leaves open is said when a run meets it, and what cannot be is refused.

use sametick_core::{Context, Engine, Sim, Wanted};
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{Budget, Unit};
use serde_json::{Value, json};

/// The world after these ticks, with all that was said about it; or the error.
fn run(more_setup: Value, ticks: u64) -> Result<(FactorySim, Vec<String>), String> {
    let mut setup = json!({
        "rng": {"seed": 1}, "rules": "v8", "power": "networks", "width": 20, "height": 20, "delta": 1
    });
    setup.as_object_mut().unwrap().extend(more_setup.as_object().unwrap().clone());
    let budget = &mut Budget::default();
    let mut context = Context::new(budget, Engine::Tuned, Wanted::All);
    let setup = serde_json::from_value(setup).unwrap();
    let mut sim = FactorySim::new(setup, &mut context).map_err(|error| error.to_string())?;
    let advance = serde_json::from_value(json!({"op": "advance", "ticks": ticks})).unwrap();
    sim.apply(advance, &mut context).unwrap();
    Ok((sim, context.into_warnings()))
}

#[test]
fn a_link_to_one_of_the_network_blocks_is_a_gap() {
    let linked_to = |block: &str| {
        let config = json!({"code": "sensor held it @totalItems", "links": [["it", 4, 0]]});
        let processor = json!({"block": "micro-processor", "x": 1, "y": 5, "config": config});
        let buildings = json!([{"block": block, "x": 5, "y": 5}, processor]);
        run(json!({"logic": {"seed": 1}, "buildings": buildings}), 5).unwrap().1
    };
    assert_eq!(linked_to("reinforced-vault"), [""; 0]);
    let [warning] = &linked_to("core-bastion")[..] else { panic!("expected one warning") };
    assert!(warning.contains("(1, 5): sensing and disabling Erekir's cores"), "{warning}");
}

#[test]
fn a_fabricator_that_faces_a_wall_is_a_gap_and_keeps_its_unit() {
    let with_wall_at = |y: i32| {
        let buildings = json!([
            {"block": "tank-fabricator", "x": 5, "y": 5},
            {"block": "power-source", "x": 3, "y": 5},
            {"block": "item-source", "x": 3, "y": 4, "config": "silicon"},
            {"block": "item-source", "x": 3, "y": 6, "config": "beryllium"},
        ]);
        let walls = json!([{"x": 7, "y": y, "wall": "regolith-wall"}]);
        let (sim, warnings) = run(json!({"walls": walls, "buildings": buildings}), 2400).unwrap();
        (sim.world().building((5, 5)).unwrap().payload(), warnings.len())
    };
    assert_eq!([5, 6].map(with_wall_at), [(Some(Unit::STELL), 1), (None, 0)]);
}

#[test]
fn a_thorium_reactor_beside_a_conductor_is_a_gap_whichever_is_placed_first() {
    let reactor = json!({"block": "thorium-reactor", "x": 2, "y": 2});
    let conductor_at = |x: i32| json!({"block": "heat-redirector", "x": x, "y": 2});
    let warnings = |buildings| run(json!({"buildings": buildings}), 1).unwrap().1;
    assert_eq!(warnings(json!([reactor, conductor_at(6)])), [""; 0]);
    for buildings in [json!([reactor, conductor_at(5)]), json!([conductor_at(5), reactor])] {
        assert!(warnings(buildings)[0].ends_with("the one at (2, 2) gives none"));
    }
}

#[test]
fn a_wall_must_lie_inside_a_v8_map_and_bears_no_building() {
    let wall = |x| json!([{"x": x, "y": 0, "wall": "regolith-wall"}]);
    let duct = json!([{"block": "duct", "x": 0, "y": 0}]);
    for (setup, cause) in [
        (json!({"walls": wall(20)}), "the wall at (20, 0) lies outside the map"),
        (json!({"walls": wall(0), "rules": "v7", "power": "given"}), "needs the v8 rules"),
        (json!({"walls": wall(0), "buildings": duct}), "`duct` cannot stand on the wall at (0, 0)"),
    ] {
        let error = run(setup, 0).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
