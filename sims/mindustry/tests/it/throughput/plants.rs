//! Power, drivers, cores and units: section 10 of the power spec.

use sametick_mindustry::analysis::{
    FlowKind, Hindrance, Overheating, OwnPower, Plan, PowerOutcome, Powering, Rig, Throughput,
    Warning,
};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Budget, Config, Ground, Item, Liquid, Placement, Rules, Settings, Unit, World,
};

use super::{drawn, put, run, tile, try_run};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 0.03 * expected.abs(), "{found} is not about {expected}");
}

fn own_power(schematic: &Schematic, power: Powering) -> OwnPower {
    let run = try_run(schematic, |plan| (plan.power, plan.ticks) = (power, 4000)).unwrap();
    run.power.unwrap().own.unwrap()
}

/// A steam generator on a line of coal, with the extractor that waters it.
fn steam_plant(more: &[Placement]) -> Schematic {
    let plant = [put(Block::STEAM_GENERATOR, 1, 0), put(Block::WATER_EXTRACTOR, 3, 0)];
    drawn(&[">"], &[&plant, more].concat())
}

#[test]
fn a_plant_gets_one_fuel_and_nets_what_it_makes_less_what_it_uses() {
    let run = run(&steam_plant(&[]));
    assert_eq!(Vec::from_iter(run.added.iter().map(|it| it.supplies)), [Some(Item::COAL.into())]);
    let power = run.power.unwrap();
    assert_near(power.made_per_second, 5.5 * 60.0);
    assert!((0.9 * 90.0..=90.0).contains(&power.used_per_second), "{power:?}");
    assert_eq!(power.net_per_second, power.made_per_second - power.used_per_second);
    assert_eq!(power.own, None);
    assert!(!run.warnings.contains(&Warning::NoCrafter));
}

#[test]
fn a_fuel_that_is_made_inside_closes_the_need() {
    let run =
        run(&drawn(&[], &[put(Block::CULTIVATOR, 0, 0), put(Block::COMBUSTION_GENERATOR, 2, 0)]));
    assert_eq!(
        Vec::from_iter(run.added.iter().map(|it| it.supplies)),
        [Some(Liquid::WATER.into())]
    );
    assert_near(run.power.unwrap().made_per_second, 1.15 * 60.0);
}

#[test]
fn own_power_tells_a_plant_that_lasts_from_one_that_does_not() {
    let outcome = |more: &[Placement], power| own_power(&steam_plant(more), power).outcome;
    assert_eq!(outcome(&[], Powering::Own), PowerOutcome::KeepsGoing);
    assert_eq!(outcome(&[], Powering::Cold), PowerOutcome::Stopped);

    // A solar panel makes 0.12 a tick, and a mender uses 0.3.
    let mut weak = vec![put(Block::SOLAR_PANEL, 0, 0), put(Block::MENDER, 1, 0)];
    let short = own_power(&drawn(&[], &weak), Powering::Own);
    assert_eq!(short.outcome, PowerOutcome::Short);
    assert_near(short.satisfaction, 0.4);
    weak.push(put(Block::BATTERY, 0, 1));
    let buffered = own_power(&drawn(&[], &weak), Powering::Own);
    assert_eq!(buffered.outcome, PowerOutcome::OnBatteries);
    assert_near(buffered.battery_seconds.unwrap(), (4000.0 / 0.18 - 2000.0) / 60.0);
    assert_eq!(
        own_power(&drawn(&[], &weak[1..]), Powering::Own).outcome,
        PowerOutcome::NoGenerator
    );
}

#[test]
fn a_machine_on_no_network_is_named_and_can_be_supplied_by_hand() {
    let schematic = steam_plant(&[put(Block::PULVERIZER, 9, 0)]);
    assert_eq!(own_power(&schematic, Powering::Own).unconnected, [tile(9, 0)]);
    let pulverizer = |supplies| {
        let run = try_run(&schematic, |plan| {
            (plan.power, plan.ticks, plan.supplies) = (Powering::Own, 4000, supplies)
        });
        run.unwrap().crafters.pop().unwrap()
    };
    assert_eq!(pulverizer(vec![]).hindrance, Some(Hindrance::Unpowered));
    assert_near(pulverizer(vec![(tile(9, 0), 15.0)]).working, 0.5);
}

#[test]
fn thorium_waits_for_the_coolant_and_an_explosion_ends_the_run() {
    let reactor = drawn(&[">", "", "e"], &[put(Block::THORIUM_REACTOR, 2, 1)]);
    let calm = run(&reactor);
    assert_eq!((calm.explosion, calm.thorium_after_tick), (None, Some(1200)));
    assert_near(calm.power.unwrap().made_per_second, 900.0);
    assert!(calm.inputs.iter().any(|it| it.thing == Item::THORIUM.into() && it.total > 30.0));

    let dry = try_run(&reactor, |plan| {
        (plan.only_given, plan.thorium_delay) = (true, Some(600));
        plan.sources = vec![(tile(2, 3), Item::THORIUM.into())];
    });
    let (dry, explosion) = dry.map(|run| (run.ticks, run.explosion.unwrap())).unwrap();
    assert_eq!((explosion.at, explosion.cause), (tile(2, 1), Overheating::NoCoolant));
    assert!((650..700).contains(&explosion.tick) && dry == explosion.tick, "{explosion}");
}

#[test]
fn a_reactor_behind_a_slow_mixer_runs_out_of_coolant() {
    let plant = [put(Block::THORIUM_REACTOR, 4, 1), put(Block::CRYOFLUID_MIXER, 0, 0)];
    let throttled =
        try_run(&drawn(&["..e"], &plant), |plan| plan.supplies = vec![(tile(0, 0), 6.0)]);
    let explosion = throttled.unwrap().explosion.unwrap();
    assert_eq!(explosion.cause, Overheating::CoolantShort);
    assert_near(explosion.coolant_per_second, 2.4);
}

fn stocked(run: &Throughput, item: Item) -> f64 {
    let flow = run.inputs.iter().find(|it| (it.kind, it.thing) == (FlowKind::Stocked, item.into()));
    flow.unwrap().settled_per_second
}

#[test]
fn one_driver_is_stocked_and_the_other_gets_a_catcher() {
    let drivers = [put(Block::MASS_DRIVER, 1, 1), put(Block::MASS_DRIVER, 8, 1)];
    let run = run(&drawn(&["...>P.>"], &drivers));
    assert_eq!(
        Vec::from_iter(run.stocks.iter().map(|it| (it.at, it.item, it.amount))),
        [(tile(1, 1), Item::COAL, 20)]
    );
    assert_eq!(
        Vec::from_iter(run.catchers.iter().map(|it| (it.from, it.at))),
        [(tile(8, 1), (1, 23).into())]
    );
    assert_eq!((run.added.len(), &run.warnings[..]), (0, &[][..]));
    assert_near(stocked(&run, Item::COAL), 120.0 / 90.0);
    assert!((run.products[0].settled_per_second - 60.0 / 90.0).abs() < 0.07);
}

#[test]
fn a_core_gives_what_is_needed_and_receives_the_product() {
    let more = [put(Block::CORE_SHARD, 1, 1), put(Block::UNLOADER, 3, 2).configured(Item::COAL)];
    let run = run(&drawn(&["....P", "....v", "...<<"], &more));
    assert_eq!(run.stocks[0].amount, 1000);
    assert!(run.delivered.is_empty() && run.added.is_empty());
    assert_eq!(run.core_received[&Item::GRAPHITE] as f64, run.products[0].total);
    assert_near(run.products[0].settled_per_second, 60.0 / 90.0);
}

#[test]
fn what_only_passes_through_a_core_is_no_output() {
    let more = [put(Block::CORE_SHARD, 1, 1), put(Block::UNLOADER, 3, 2)];
    let run = try_run(&drawn(&["...<", "...."], &more), |plan| {
        plan.stocks = vec![(tile(0, 0), Item::LEAD, None)]
    })
    .unwrap();
    assert!(run.core_received[&Item::LEAD] > 100 && run.products.is_empty(), "{run:?}");
}

#[test]
fn a_unit_plant_gives_units_a_minute_and_its_reconstructor_waits() {
    let factory = put(Block::GROUND_FACTORY, 1, 1).configured(Config::Plan(2));
    let run = try_run(&drawn(&[], &[factory, put(Block::ADDITIVE_RECONSTRUCTOR, 4, 1)]), |plan| {
        plan.ticks = 48_000
    })
    .unwrap();
    assert_eq!(run.units[0].unit, Unit::PULSAR);
    assert!((run.units[0].settled_per_minute - 1.5).abs() < 0.16);
    assert_eq!(run.crafters[1].hindrance, Some(Hindrance::WithoutUnit));

    let alone = super::run(&drawn(&[], &[put(Block::ADDITIVE_RECONSTRUCTOR, 1, 1)]));
    assert!(alone.warnings.contains(&Warning::NoUnitFactory(vec![tile(1, 1)])));
}

#[test]
fn a_thermal_generator_gets_magma_and_a_power_void_is_taken_out() {
    let schematic =
        drawn(&[], &[put(Block::THERMAL_GENERATOR, 0, 0), put(Block::POWER_VOID, 2, 0)]);
    let run = run(&schematic);
    assert_eq!(run.grounds[0].ground, Ground::MAGMAROCK);
    assert_near(run.power.unwrap().made_per_second, 1.8 * 3.0 * 60.0);
    assert!(run.warnings.contains(&Warning::PowerVoids(vec![tile(2, 0)])));
    let slag =
        try_run(&schematic, |plan| plan.grounds = vec![(tile(0, 0), Ground::MOLTEN_SLAG, Some(2))]);
    assert_near(slag.unwrap().power.unwrap().made_per_second, 1.8 * 1.7 * 60.0);
}

#[test]
fn a_schematic_that_needs_no_networks_runs_as_with_given_power() {
    let more = [
        put(Block::PULVERIZER, 2, 0),
        put(Block::BATTERY_LARGE, 2, 2),
        put(Block::SOLAR_PANEL, 2, -1),
    ];
    let schematic = drawn(&[">>.>>"], &more);
    let rig = Rig::new(&schematic, &Plan::default(), &mut Budget::default()).unwrap();
    let mut given = World::new(Settings::new(Rules::V8, 23, 23)).unwrap();
    for it in rig.world().update_order().chain(rig.world().building(tile(2, 2))) {
        _ = given
            .place(Placement::new(it.block(), it.at()).facing(it.rot()).configured(it.config()));
    }
    let mut networked = rig.world().clone();
    for world in [&mut given, &mut networked] {
        world.advance(300);
    }
    let progress = |world: &World| world.building(tile(2, 0)).unwrap().total_progress();
    assert!(progress(&given) > Some(0.0));
    assert_eq!(progress(&networked), progress(&given));
}
