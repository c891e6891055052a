//! Damaged files and dense random layouts.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sametick_mindustry::analysis::{Plan, Rig, Throughput};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Budget, Config, Direction, Engine, Footprint, Item, Kind, Liquid, Placement, Rules, Tile,
};

use super::{file, put, schematic, stream, try_run};
use crate::support::seeded;

fn layouts() -> impl Strategy<Value = Schematic> {
    let block = prop_oneof![Just(Block::CONVEYOR), select(Vec::from_iter(Block::all()))];
    vec((block, 0..9, 0..9, 0..4, 0..12_usize), 0..70).prop_map(|wishes| {
        let mut taken = BTreeSet::new();
        let place = |(block, x, y, rot, choice): (Block, i32, i32, i32, usize)| {
            let (stats, rot) = (&Rules::V8.table()[block], Direction::from_rot(rot));
            let tiles = Footprint::new((x, y).into(), stats.size).tiles();
            let is_free =
                |tile: Tile| !taken.contains(&tile) && tile.x.min(tile.y) >= -Rig::CORNER.x;
            tiles.clone().all(is_free).then(|| taken.extend(tiles))?;
            let ((dx, dy), distance) = (rot.offset(), choice as i32 % 4);
            let config = match stats.kind {
                kind if kind.is_bridge() => Config::Link(dx * distance, dy * distance),
                Kind::LiquidSource => Liquid::from_id(choice % 5).map_or(Config::None, Into::into),
                _ => Item::from_id(2 * choice).map_or(Config::None, Into::into),
            };
            Some(put(block, x, y).facing(rot).configured(config))
        };
        schematic(9, &wishes.into_iter().filter_map(place).collect::<Vec<Placement>>())
    })
}

fn short_run(schematic: &Schematic, wishes: impl FnOnce(&mut Plan)) -> Throughput {
    let run = try_run(schematic, |plan| {
        plan.ticks = 400;
        wishes(plan);
    });
    run.unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn giving_the_rules_own_choices_changes_no_figure(schematic in layouts()) {
        let chosen = short_run(&schematic, |_| ());
        let given = short_run(&schematic, |plan| {
            *plan = Rig::new(&schematic, plan, &mut Budget::default()).unwrap().as_plan();
            plan.engine = Engine::Plain;
        });
        prop_assert!(given.flows().eq(chosen.flows()));
        prop_assert_eq!(&given.buildings, &chosen.buildings);
        for crafter in &chosen.crafters {
            // The shares cover all of the time, and only those of inputs overlap.
            let rest = 1.0 - crafter.working - crafter.blocked - crafter.without_unit;
            if crafter.unpowered > 0.0 || chosen.explosion.is_some() {
                continue;
            }
            prop_assert!(crafter.starved.values().all(|&share| share <= rest + 1e-6));
            let lacks = crafter.starved.values().sum::<f64>() + crafter.heat.map_or(0.0, |it| it.cold);
            prop_assert!((-1e-6..=lacks + 1e-6).contains(&rest));
        }
    }

    #[test]
    fn a_damaged_file_is_run_or_refused(
        damage in vec((any::<Index>(), prop_oneof![0..24_u8, any::<u8>()]), 1..4),
        version in 0..2_u8,
    ) {
        let rows = [
            ("kiln", (1, 1), vec![0], 0),
            ("bridge-conveyor", (0, 0), vec![7, 0, 0, 0, 2, 0, 0, 0, 0], 0),
            ("sorter", (0, 1), vec![5, 0, 0, 1], 1),
        ];
        let mut bytes = stream(4, &[("contentMap", b"{0:{lead:1}}")], &rows);
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        let outcome = Schematic::from_bytes(&file(version, &bytes), Rules::V8)
            .map_err(|error| error.to_string())
            .and_then(|read| try_run(&read, |plan| plan.ticks = 10).map_err(|it| it.to_string()));
        match outcome {
            Ok(run) => prop_assert!(run.buildings.len() + run.left_out.len() <= 3 + run.added.len()),
            Err(message) => prop_assert!(message.contains(": "), "{message} names no place"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn giving_what_a_search_chose_changes_no_figure(schematic in layouts()) {
        let (mut plan, budget) = (Plan::default(), &mut Budget::default());
        plan.fps = 10.0;
        plan.ticks = 300;
        plan.trial_ticks = 100;
        plan.trials = 6;
        let rig = Rig::searched(&schematic, &plan, budget).unwrap();
        let given = Rig::new(&schematic, &rig.as_plan(), budget).unwrap().measure(budget).unwrap();
        prop_assert!(given.flows().eq(rig.measure(budget).unwrap().flows()));
    }
}
