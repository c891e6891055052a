//! Random worlds with networks, and random things done to them.
//!
//! Each machine is built with sources of what it uses, or it would seldom get to work.

use sametick_mindustry::{
    Block, BlockStats, Config, Direction, Footprint, Ground, Item, Kind, LongConfig, Placement,
    Rng, Tile, Unit, World,
};

use super::{put, settings, source, spring};

const SIDE: i32 = 22;

/// The blocks that bring each other to work, so that a world has a theme.
const THEMES: [&[Block]; 4] = [
    &[
        Block::POWER_NODE,
        Block::BATTERY,
        Block::DIODE,
        Block::COMBUSTION_GENERATOR,
        Block::SOLAR_PANEL,
        Block::KILN,
    ],
    &[
        Block::MASS_DRIVER,
        Block::MASS_DRIVER,
        Block::POWER_SOURCE,
        Block::UNLOADER,
        Block::CONVEYOR,
    ],
    &[
        Block::GROUND_FACTORY,
        Block::PAYLOAD_CONVEYOR,
        Block::PAYLOAD_ROUTER,
        Block::ADDITIVE_RECONSTRUCTOR,
    ],
    &[
        Block::CORE_SHARD,
        Block::CONTAINER,
        Block::UNLOADER,
        Block::CONVEYOR,
        Block::LAUNCH_PAD,
        Block::PULVERIZER,
    ],
];

/// Makes a world and then changes it, the same way for the same seed.
#[derive(Clone)]
pub(super) struct Player {
    dice: Rng,
    palette: Vec<Block>,
    /// Whether it may stock drivers and cores.
    pub stocks: bool,
}

impl Player {
    pub(super) fn new(seed: i64) -> Self {
        let mut player = Self { dice: Rng::new(seed), palette: Vec::new(), stocks: true };
        let world = World::new(settings(1)).unwrap();
        let all: Vec<Block> = world.table().blocks().iter().map(|stats| stats.block).collect();
        let is_new = |block: &Block| world.rules().table().get(*block).is_none();
        let new: Vec<Block> = all.iter().copied().filter(is_new).collect();
        player.palette = player.pick(&THEMES).to_vec();
        for _ in 0..3 {
            let more = [player.pick(&all), player.pick(&new)];
            player.palette.extend(more);
        }
        player
    }

    /// `seed` is the world's own.
    pub(super) fn world(&mut self, seed: i64) -> World {
        let mut settings = settings(SIDE);
        settings.seed = seed;
        // A unit takes 900 ticks or more.
        let makes_units = self.palette.contains(&Block::GROUND_FACTORY);
        let deltas: &[f32] = if makes_units { &[10.0, 20.0] } else { &[1.0, 1.0, 0.5, 3.3, 6.0] };
        settings.delta = self.pick(deltas);
        let mut world = World::new(settings).unwrap();
        (0..30).for_each(|_| self.build(&mut world));
        for at in world.buildings().map(|it| it.at()).collect::<Vec<_>>() {
            self.aim(&mut world, at);
            _ = world.supply(at, self.pick(&[0.0, 0.0, 0.4, 1000.0, 1000.0]));
        }
        world
    }

    pub(super) fn ticks(&mut self) -> u64 {
        let most = self.pick(&[4, 60, 300]);
        self.below(most) as u64
    }

    /// One edit, as far as the world lets it.
    pub(super) fn edit(&mut self, world: &mut World) {
        let (at, item) =
            (self.building(world), self.pick(&[Item::COAL, Item::LEAD, Item::SILICON]));
        match self.below(9) {
            0 | 1 => self.build(world),
            2 => _ = world.remove(at),
            3 | 4 => self.aim(world, at),
            5 => _ = world.set_charge(at, self.pick(&[0.0, 0.3, 1.0])),
            6 => _ = world.boost(None, self.pick(&[1.5, 2.5]), 100.0),
            7 if self.stocks => _ = world.stock(at, item, 20),
            _ => _ = world.insert(at, item, 30),
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.dice.below(bound as u32, "a test's choice") as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn building(&mut self, world: &World) -> Tile {
        let index = self.below(world.building_count().max(1));
        world.buildings().nth(index).map_or(Tile::new(0, 0), |building| building.at())
    }

    /// Builds anywhere, or ahead of another building.
    fn build(&mut self, world: &mut World) {
        let block = self.pick(&self.palette.clone());
        let stats = world.table()[block].clone();
        let mut at = Tile::new(self.below(SIDE as usize) as i32, self.below(SIDE as usize) as i32);
        if let Some(other) = world.building(self.building(world)).filter(|_| self.below(3) > 0) {
            let (dx, dy) = other.rot().offset();
            let far = i32::from(other.stats().size / 2 + stats.size.div_ceil(2));
            at = other.at().offset(dx * far, dy * far);
        }
        let rot = self.pick(&[Direction::East, Direction::East, Direction::North, Direction::West]);
        if world.place(Placement::new(block, at).facing(rot)).is_err() {
            return;
        }
        let ring: Vec<Tile> = Footprint::new(at, stats.size).ring().collect();
        for mut feeder in Self::feeders(&stats) {
            for _attempt in 0..4 {
                feeder.at = self.pick(&ring);
                if world.place(feeder).is_ok() {
                    break;
                }
            }
        }
    }

    fn feeders(stats: &BlockStats) -> Vec<Placement> {
        let mut items: Vec<Item> =
            stats.input_items.iter().chain(&stats.boost_items).map(|it| it.0).collect();
        items.extend(stats.plans.iter().take(1).flat_map(|plan| plan.items.iter().map(|it| it.0)));
        items.extend(stats.fuels.iter().take(3).map(|fuel| fuel.0));
        items.extend(stats.ammo.iter().take(2).map(|ammo| ammo.0));
        if matches!(stats.kind, Kind::MassDriver | Kind::Core | Kind::LaunchPad) {
            items.push(Item::LEAD);
        }
        let liquids = stats
            .input_liquid
            .iter()
            .chain(stats.coolants.first())
            .chain(stats.ammo_liquids.first());
        let mut feeders: Vec<Placement> =
            items.into_iter().map(|item| source(item, 0, 0)).collect();
        feeders.extend(liquids.map(|input| spring(input.0, 0, 0)));
        feeders.extend((stats.kind == Kind::MassDriver).then(|| put(Block::ITEM_VOID, 0, 0)));
        feeders
    }

    /// Gives a building a configuration of its kind.
    fn aim(&mut self, world: &mut World, at: Tile) {
        let Some(kind) = world.building(at).map(|it| it.kind()) else { return };
        let offset = |to: Tile| (to.x - at.x, to.y - at.y);
        _ = match kind {
            Kind::Node => {
                let links = (0..self.below(14)).map(|_| offset(self.building(world))).collect();
                world.configure_long(at, &LongConfig::Links(links))
            }
            Kind::MassDriver => {
                let drivers = world.buildings().filter(|it| it.kind() == kind).map(|it| it.at());
                let (dx, dy) = offset(self.pick(&drivers.collect::<Vec<_>>()));
                world.configure(at, Config::Link(dx, dy))
            }
            Kind::UnitFactory => world.configure(at, Config::Plan(self.pick(&[0, 0, 0, 1, -1]))),
            Kind::PayloadRouter => world.configure(
                at,
                self.pick(&[Config::None, Config::NoUnit, Config::Unit(Unit::DAGGER)]),
            ),
            Kind::Thermal | Kind::Crafter => {
                world.configure(at, Config::Ground(Ground::MAGMAROCK, 3))
            }
            _ => Ok(()),
        };
    }
}
