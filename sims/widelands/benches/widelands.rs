//! Benchmarks of `sametick-widelands`: site-hours per second, and the whole balance table.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sametick_core::Budget;
use sametick_widelands::analysis::{Assumptions, Goal, chain, table};
use sametick_widelands::files::Catalog;
use sametick_widelands::{GroundNode, Site, SiteSetup};

const HOUR_MS: u32 = 3_600_000;
const HOURS: u32 = 10;

/// A shipped site that lacks nothing, on ground too rich to run out.
fn supplied(name: &str) -> Site {
    let kind = &Catalog::shipped().find(name).unwrap().kind;
    let mut setup = SiteSetup::staffed(kind);
    let nodes = kind.mine_radius().map_or(0, |radius| GroundNode::count_within(radius).unwrap());
    setup.ground = vec![GroundNode::fresh("resource_coal", 255); nodes];
    let mut site = Site::new(kind.clone(), setup).unwrap();
    site.keep_full(true);
    site.keep_flag_clear(true);
    site
}

/// An element is one site for one hour of game time.
fn site_hours(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("widelands/site_hours");
    group.throughput(Throughput::Elements(HOURS.into()));
    // Each total is that of the whole cycles in ten hours, and of the last one's start.
    for (id, name, ware, total) in [
        ("bakery", "barbarians_bakery", "barbarians_bread", 1053),
        ("coal_mine", "barbarians_coalmine", "coal", 994),
    ] {
        let start = supplied(name);
        let ware = start.kind().item_id(ware).unwrap();
        group.bench_function(id, |bencher| {
            bencher.iter(|| {
                let mut site = start.clone();
                site.advance(HOURS * HOUR_MS, &mut Budget::default()).unwrap();
                assert_eq!(site.produced(ware), total);
            });
        });
    }
    group.finish();
}

fn analyses(criterion: &mut Criterion) {
    let game = Catalog::shipped();
    let assumptions = Assumptions::default();
    criterion.bench_function("widelands/table/178_sites", |bencher| {
        bencher.iter(|| {
            let sites = table(game, &assumptions, &mut Budget::default()).unwrap();
            assert_eq!(sites.iter().filter(|site| site.exact).count(), 178);
        });
    });
    let empire = game.of_tribe("empire").unwrap();
    let goal = Goal::new("empire_soldier", 1.0);
    criterion.bench_function("widelands/chain/empire_soldier", |bencher| {
        bencher.iter(|| {
            let chain = chain(&empire, &goal, &assumptions, &mut Budget::default()).unwrap();
            assert_eq!(chain.buildings[0].site, "empire_barracks");
        });
    });
}

criterion_group!(benches, site_hours, analyses);
criterion_main!(benches);
