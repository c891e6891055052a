//! Instructions a second, over whole ticks, on the two programs of the logic spec's section 10.
//! Each checks its final state against plain steps under the plain engine.

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use sametick_mindustry::logic::Code;
use sametick_mindustry::{Block, Engine, LongConfig, Placement, Rules, Settings, World};

const ARITHMETIC: &str = "op add i i 1; op mul a i 3; op and b a 7; jump 5 lessThan b 3; \
    op add c c b; write c cell1 b; read d cell1 0; op xor e d i";
const CONTROL: &str = "sensor held container1 @copper; jump 4 lessThan held 100; \
    control config unloader1 @copper; jump 5 always; control config unloader1 @lead; \
    op lessThan on held 200; control enabled unloader1 on; end";

const WARM_UP_TICKS: u64 = 600;
/// The updates of a processor in one sample.
const UPDATES: u64 = 1_000_000;

fn cells(program: &str, count: i32) -> World {
    let mut settings = Settings::new(Rules::V8, 5, 3 * count);
    settings.logic = Some(1);
    let mut world = World::new(settings).unwrap();
    let code = Code::new(program).linked("container1", 2, 0).linked("unloader1", 4, 0);
    let code = LongConfig::Code(code.linked("cell1", 4, 1));
    for y in (0..count).map(|cell| 3 * cell) {
        world.place(Placement::new(Block::CONTAINER, (2, y))).unwrap();
        world.place(Placement::new(Block::UNLOADER, (4, y))).unwrap();
        world.place(Placement::new(Block::MEMORY_CELL, (4, y + 1))).unwrap();
        world.place(Placement::new(Block::LOGIC_PROCESSOR, (0, y))).unwrap();
        world.configure_long((0, y), &code).unwrap();
    }
    after(WARM_UP_TICKS, world)
}

fn after(ticks: u64, mut world: World) -> World {
    world.advance(ticks);
    world
}

/// A watched processor takes plain steps only.
fn stepped_plainly(mut world: World) -> World {
    world.set_engine(Engine::Plain);
    let processors: Vec<_> = world.processors().map(|processor| processor.origin()).collect();
    processors.into_iter().for_each(|at| world.watch(at, 0).unwrap());
    world
}

fn programs(criterion: &mut Criterion) {
    for (name, program) in [("arithmetic", ARITHMETIC), ("control", CONTROL)] {
        let mut group = criterion.benchmark_group(format!("mindustry/logic/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        for count in [10, 1_000] {
            let (start, ticks) = (cells(program, count), UPDATES / count as u64);
            let end = after(ticks, start.clone());
            assert!(end == after(ticks, stepped_plainly(start.clone())));
            group.throughput(Throughput::Elements(end.instructions() - start.instructions()));
            group.bench_function(count.to_string(), |bencher| {
                bencher.iter_batched(
                    || start.clone(),
                    |it| after(ticks, it),
                    BatchSize::PerIteration,
                );
            });
        }
    }
}

criterion_group!(benches, programs);
criterion_main!(benches);
