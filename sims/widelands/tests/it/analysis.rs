//! Cycles, tables and chains, against figures worked out from the spec.

use sametick_core::Budget;
use sametick_widelands::analysis::{
    AnalysisError, Assumptions, Cause, Chain, Goal, Needed, SiteReport, chain, compare, study,
    table, timeline,
};
use sametick_widelands::files::{Building, Catalog};
use sametick_widelands::{SiteDefinition, SiteType};

use crate::support::{assert_says, hut, shipped};

fn building(definition: SiteDefinition) -> Building {
    Building::new(SiteType::new(definition).unwrap())
}

fn measure(definition: SiteDefinition, change: impl FnOnce(&mut Assumptions)) -> SiteReport {
    let mut assumptions = Assumptions::default();
    change(&mut assumptions);
    study(&building(definition), &assumptions, &mut Budget::default()).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= expected * 1e-9, "{found} is not {expected}");
}

#[test]
fn the_bakery_is_the_worked_example() {
    let report = measure(shipped("barbarians_bakery"), |_| {});
    assert_eq!((report.cycle_ms, report.written_ms), (Some(68_350), Some(60_800)));
    assert_eq!((report.productivity, report.shown_percent, report.exact), (996, 100, true));
    assert_eq!(report.spent_ms[&Cause::Walking], 4 * 1800);
    assert_eq!(report.spent_ms.values().sum::<u64>(), 68_350);
    assert_near(report.out_per_minute["barbarians_bread"], 2.0 * 60.0 / 68.35);
    assert_eq!(report.in_per_cycle["wheat"], 3.0);
}

#[test]
fn the_timeline_covers_one_cycle() {
    let bakery = building(shipped("barbarians_bakery"));
    let timeline = timeline(&bakery, &Assumptions::default(), &mut Budget::default()).unwrap();
    let written = timeline.spans.iter().filter(|span| span.cause == Cause::Written);
    let written: Vec<_> = written.map(|span| span.to_ms - span.from_ms).collect();
    assert_eq!(written, [20_800, 20_000, 20_000]);
    assert_eq!(timeline.spans.last().unwrap().to_ms, 68_350);
    assert_eq!(timeline.productivity[1], (68_300, 227));
}

#[test]
fn a_slope_lengthens_both_trips() {
    let report = measure(shipped("barbarians_bakery"), |a| a.slope = 1);
    assert_eq!(report.cycle_ms, Some(68_350 + 2 * (2088 + 1548 - 3600)));
}

#[test]
fn a_short_supply_sets_the_pace() {
    let report = measure(shipped("barbarians_bakery"), |a| {
        a.supply_every_ms.insert("Wheat".to_owned(), 40_000);
    });
    assert_eq!((report.cycle_ms, report.written_ms), (Some(120_000), Some(60_800)));
    assert!(report.productivity < 700 && report.programs[0].failed > 1.0);
}

#[test]
fn demand_selects_the_programs() {
    let only = |wares: &[&str]| {
        let needed = Needed::Only(wares.iter().map(|&ware| ware.to_owned()).collect());
        measure(shipped("barbarians_smelting_works"), |a| a.needed = needed)
    };
    assert_eq!(Vec::from_iter(only(&["GOLD"]).out_per_minute.into_keys()), ["gold"]);
    assert!(only(&[]).idle && only(&[]).productivity == 0);
}

#[test]
fn field_work_is_flagged_until_its_time_is_given() {
    let bare = measure(shipped("barbarians_farm"), |_| {});
    let timed = measure(shipped("barbarians_farm"), |a| {
        a.field.all_ms = Some(20_000);
        a.field.named_ms.insert("harvest".to_owned(), 30_000);
    });
    assert!(bare.needs_field_time && !timed.needs_field_time);
    assert_eq!(timed.cycle_ms, bare.cycle_ms.map(|ms| ms + 50_000));
    assert_eq!(timed.out_per_cycle["wheat"], 1.0);
}

#[test]
fn a_mine_digs_its_share_of_the_ground() {
    let life = measure(shipped("barbarians_coalmine"), |a| (a.ground, a.seeds) = (vec![20], 3));
    let life = life.mine.unwrap();
    // 33.33% of 19 nodes of 20, rounded up.
    assert_eq!((life.ground, life.dug, life.produced["coal"]), (380, 127.0, 127.0));
    let after = life.exhausted.unwrap();
    let finds_per_dig = after.out_per_minute["coal"] / (2.0 * after.in_per_minute["ration"]);
    assert!((0.04..0.06).contains(&finds_per_dig), "`when_empty` is 5%, not {finds_per_dig}");
}

#[test]
fn a_main_that_never_ends_has_rates_but_no_cycle() {
    let endless = hut(&["call=brew on completion repeat"])
        .with_program("brew", ["sleep=duration:56s200ms", "produce=beer"]);
    let report = measure(endless, |_| {});
    assert_eq!((report.cycle_ms, report.out_per_minute["beer"].round()), (None, 1.0));
}

/// A site that turns `takes` into `makes` in exactly one minute.
fn converter(name: &str, takes: &[(&str, u8)], (ware, count): (&str, u32)) -> Building {
    let mut site = SiteDefinition::new(name).with_position("hand");
    let mut lines = Vec::new();
    for &(input, amount) in takes {
        site = site.with_input(input, 10);
        lines.push(format!("consume={input}:{amount}"));
    }
    let overhead_ms = 90 + 10 * takes.len() as u32 + count * (110 + 3600);
    lines.push(format!("sleep=duration:{}ms", 60_000 - overhead_ms));
    lines.push(format!("produce={ware}:{count}"));
    building(site.with_program("main", lines))
}

fn plan(sites: &[Building], goal: &Goal) -> Result<Chain, AnalysisError> {
    chain(&sites.iter().cloned().collect(), goal, &Assumptions::default(), &mut Budget::default())
}

fn counts(chain: &Chain) -> Vec<(&str, f64)> {
    let rounded = |count: f64| (count * 1e6).round() / 1e6;
    chain.buildings.iter().map(|stage| (&*stage.site, rounded(stage.count))).collect()
}

#[test]
fn a_loop_feeds_itself_first() {
    let sites = [
        converter("mine", &[("food", 1)], ("coal", 4)),
        converter("kitchen", &[("coal", 1), ("egg", 2)], ("food", 1)),
    ];
    let chain = plan(&sites, &Goal::new("Coal", 6.0)).unwrap();
    assert_eq!(counts(&chain), [("mine", 2.0), ("kitchen", 2.0)]);
    assert_eq!(chain.buildings[0].build, 2);
    assert_eq!(chain.loops, ["coal", "food"]);
    assert_near(chain.brought_in["egg"], 4.0);
    assert!(chain.surplus.is_empty());
}

#[test]
fn a_loop_that_eats_all_it_makes_is_refused() {
    let sites = [
        converter("mine", &[("food", 1)], ("coal", 1)),
        converter("pot", &[("coal", 2)], ("food", 1)),
    ];
    assert_says(plan(&sites, &Goal::new("coal", 1.0)).unwrap_err(), &["loop through coal, food"]);
}

#[test]
fn of_several_makers_the_whole_chain_with_fewest_buildings_wins_unless_one_is_chosen() {
    let sites = [
        converter("kiln", &[("log", 6)], ("coal", 4)),
        converter("hut", &[], ("log", 1)),
        converter("pit", &[], ("coal", 1)),
    ];
    let mut goal = Goal::new("coal", 4.0);
    let free = plan(&sites, &goal).unwrap();
    assert_eq!(counts(&free), [("pit", 4.0)]);
    assert_eq!(free.other_makers["coal"], ["kiln"]);
    goal.makers.insert("coal".to_owned(), "KILN".to_owned());
    assert_eq!(counts(&plan(&sites, &goal).unwrap()), [("kiln", 1.0), ("hut", 6.0)]);
    goal.without = vec!["kiln".to_owned()];
    assert_says(plan(&sites, &goal).unwrap_err(), &["no site makes `coal`"]);
}

#[test]
fn a_banned_ware_gives_way_to_the_next_of_its_group() {
    let tribe = Catalog::shipped().of_tribe("barbarians").unwrap();
    let mut goal = Goal::new("ration", 1.0);
    goal.without = vec!["fish".to_owned(), "barbarians_bread".to_owned()];
    let chain = chain(&tribe, &goal, &Assumptions::default(), &mut Budget::default()).unwrap();
    assert_eq!(Vec::from_iter(chain.buildings[0].in_per_minute.keys()), ["meat"]);
}

#[test]
fn every_tribe_has_a_balanced_chain_for_its_soldier() {
    for tribe in ["amazons", "atlanteans", "barbarians", "empire", "frisians"] {
        let catalog = Catalog::shipped().of_tribe(tribe).unwrap();
        let soldier = format!("{tribe}_soldier");
        let goal = Goal::new(&soldier, 2.0);
        let chain =
            chain(&catalog, &goal, &Assumptions::default(), &mut Budget::default()).unwrap();
        let mut net = chain.brought_in.clone();
        for stage in &chain.buildings {
            for (rates, sign) in [(&stage.out_per_minute, 1.0), (&stage.in_per_minute, -1.0)] {
                rates
                    .iter()
                    .for_each(|(ware, n)| *net.entry(ware.clone()).or_default() += sign * n);
            }
        }
        assert_near(net[&soldier], 2.0);
        assert!(net.values().all(|&left| left > -1e-9), "{tribe}: {net:?}");
        assert!(chain.brought_in.keys().all(|worker| worker.starts_with(tribe)), "{chain:?}");
    }
}

#[test]
fn a_comparison_lists_only_what_differs() {
    let measured = |sites: &[Building]| {
        table(&sites.iter().cloned().collect(), &Assumptions::default(), &mut Budget::default())
    };
    let [same, gone, new] = ["same", "gone", "new"].map(|name| converter(name, &[], ("log", 1)));
    let before = measured(&[same.clone(), gone, converter("pit", &[], ("coal", 1))]).unwrap();
    let after = measured(&[same, new, converter("pit", &[], ("coal", 2))]).unwrap();
    let comparison = compare(&before, &after);
    assert_eq!(
        [comparison.changed, comparison.added, comparison.removed],
        [["pit"], ["new"], ["gone"]]
    );
    let of_pit = comparison.changes.iter().filter(|change| change.site == "pit");
    let figures: Vec<_> =
        of_pit.map(|c| (&*c.figure, c.before.unwrap(), c.after.unwrap())).collect();
    assert_eq!(figures, [("written_ms", 56_200.0, 52_490.0), ("out_per_minute.coal", 1.0, 2.0)]);
    assert_eq!(comparison.unchanged, 1);
}
