//! Players' schematics at large.

use sametick_mindustry::analysis::{Plan, Rig};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Budget, Power, Rules, Settings, Vectors, World};

use crate::engines::{compare, forced};
use crate::script::Action;

/// Each schematic of the collection, with its file's name.
fn corpus() -> Option<Vec<(String, Schematic)>> {
    let files = crate::support::inputs()?.join("corpus").read_dir().unwrap();
    let mut paths: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "msch"));
    paths.sort();
    let read = |path: std::path::PathBuf| {
        let schematic = Schematic::from_bytes(&std::fs::read(&path).unwrap(), Rules::V8);
        (path.file_name().unwrap().display().to_string(), schematic.unwrap())
    };
    Some(paths.into_iter().map(read).collect())
}

#[test]
fn nine_in_ten_have_nothing_left_out() {
    let Some(corpus) = corpus() else { return };
    let mut settings = Settings::new(Rules::V8, 1, 1);
    (settings.power, settings.logic) = (Power::Networks, Some(1));
    let (world, all) = (World::new(settings).unwrap(), corpus.len());
    let read = corpus.into_iter().map(|(_, schematic)| schematic.read_with(world.table()));
    let whole = read.filter(|schematic| schematic.left_out().next().is_none()).count();
    println!("{whole} of {all} have nothing left out");
    assert!(whole * 10 >= all * 9);
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn each_is_connected_and_runs_alike_under_both_engines() {
    let Some(corpus) = corpus() else { return };
    let mut plan = Plan::default();
    (plan.ticks, plan.trial_ticks) = (900, 0);
    for (name, schematic) in corpus {
        println!("{name}");
        let rig = Rig::new(&schematic, &plan, &mut Budget::default()).unwrap();
        let tuning = forced(Vectors::default(), false);
        compare(rig.world().clone(), tuning, [Action::Advance(plan.ticks)]);
    }
}
