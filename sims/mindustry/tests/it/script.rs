//! Random worlds of all blocks, and random things done to them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sametick_mindustry::{
    Block, Config, Direction, Ground, Item, Kind, Liquid, Placement, RecordRevision, Rules,
    Settings, StatChanges, Tile, World,
};

/// Mostly what crafters use, so that they get to work.
const ITEMS: [Item; 10] = [
    Item::COAL,
    Item::COAL,
    Item::SAND,
    Item::SCRAP,
    Item::LEAD,
    Item::COPPER,
    Item::TITANIUM,
    Item::SILICON,
    Item::PHASE_FABRIC,
    Item::SPORE_POD,
];
const BELTS: [Block; 3] = [Block::CONVEYOR, Block::TITANIUM_CONVEYOR, Block::ARMORED_CONVEYOR];
const DELTAS: [f32; 12] =
    [1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.41666666, 1.0166667, 2.0, 3.3, 6.0, 20.0];

/// A thing done to a world. The `u64` of each is a supply of its finer choices.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Advance(u64),
    Place(Block, u64),
    /// A source, a winding line of this many belts or pipes, and this block at its end.
    Line(u8, Block, u64),
    Remove(u64),
    Rotate(u64),
    Configure(u64),
    SetDelta(f32),
    SetPower(u64),
    Boost(u64),
    Shuffle(u64),
    Insert(u64),
    Take(u64),
    Reload(u64),
    Load(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub(crate) settings: Settings,
    pub(crate) layout: Vec<Action>,
    pub(crate) play: Vec<Action>,
}

impl Script {
    /// The world with its layout.
    pub(crate) fn world(&self) -> World {
        let mut world = World::new(self.settings.clone()).unwrap();
        self.layout.iter().for_each(|action| action.perform(&mut world));
        world
    }
}

/// Each script draws its blocks from a palette of its own: an even mix of all would seldom form a
/// working factory.
pub(crate) fn scripts() -> impl Strategy<Value = Script> {
    scripts_of(Block::all().collect())
}

pub(crate) fn scripts_of(blocks: Vec<Block>) -> impl Strategy<Value = Script> {
    let table = Rules::V8.table();
    let mut kinds: Vec<Vec<Block>> = Vec::new();
    for block in blocks {
        match kinds.iter_mut().find(|kind| table[kind[0]].kind == table[block].kind) {
            Some(kind) => kind.push(block),
            None => kinds.push(vec![block]),
        }
    }
    let usual = [Block::ITEM_VOID, Block::ROUTER, Block::GRAPHITE_PRESS, Block::PULVERIZER];
    let usual: Vec<_> = usual.into_iter().filter(|it| kinds.concat().contains(it)).collect();
    let block = prop_oneof![3 => select(kinds).prop_flat_map(select), 1 => select(usual)];
    vec(block, 1..12).prop_flat_map(|palette| {
        let play = prop_oneof![
            4 => (0..12u64).prop_map(Action::Advance),
            6 => (0..400u64).prop_map(Action::Advance),
            1 => building(palette.clone()),
            4 => edit(),
        ];
        (settings(), vec(building(palette), 1..70), vec(play, 1..30))
            .prop_map(|(settings, layout, play)| Script { settings, layout, play })
    })
}

fn settings() -> impl Strategy<Value = Settings> {
    let time = select(vec![0, 0, 0, (1 << 24) - 200, 1 << 27]);
    let speed = prop::option::weighted(0.2, select(vec![0.0004, 0.011, 0.2, 0.45, 1.5]));
    let rules = select(vec![Rules::V7, Rules::V8]);
    (rules, 6..26, select(DELTAS.to_vec()), time, any::<(bool, i64)>(), speed).prop_map(
        |(rules, side, delta, time, (visible, seed), speed)| {
            let mut settings = Settings::new(rules, side, side);
            (settings.delta, settings.time) = (delta, time);
            (settings.visible, settings.seed) = (visible, seed);
            let mut changes = StatChanges::default();
            changes.speed = speed;
            settings.stats.insert(Block::ARMORED_CONVEYOR, changes);
            (changes.speed, changes.craft_time) = (None, speed.map(|speed| 12.0 + speed / 50.0));
            settings.stats.insert(Block::PULVERIZER, changes);
            settings
        },
    )
}

fn building(palette: Vec<Block>) -> impl Strategy<Value = Action> {
    (select(palette), prop::option::weighted(0.4, 1..30u8), any::<u64>()).prop_map(
        |(block, length, dice)| {
            length.map_or(Action::Place(block, dice), |length| Action::Line(length, block, dice))
        },
    )
}

fn edit() -> impl Strategy<Value = Action> {
    use Action::*;
    let edits: Vec<fn(u64) -> Action> =
        vec![Remove, Rotate, Configure, SetPower, Boost, Shuffle, Insert, Take, Reload, Load];
    prop_oneof![
        12 => (select(edits), any::<u64>()).prop_map(|(edit, dice)| edit(dice)),
        1 => select(DELTAS.to_vec()).prop_map(SetDelta),
    ]
}

struct Dice(sametick_mindustry::Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32, "a test's choice") as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn shuffle<T>(&mut self, all: &mut [T]) {
        (1..all.len()).for_each(|last| all.swap(last, self.below(last + 1)));
    }

    fn tile(&mut self, world: &World) -> Tile {
        let side = world.size().0 as usize;
        Tile::new(self.below(side) as i32, self.below(side) as i32)
    }

    fn building(&mut self, world: &World) -> Tile {
        let index = self.below(world.building_count().max(1));
        world.buildings().nth(index).map_or(Tile::new(0, 0), |building| building.at())
    }

    fn config(&mut self, block: Block) -> Config {
        let stats = &Rules::V8.table()[block];
        match stats.kind {
            _ if self.below(8) == 0 => Config::None,
            Kind::ItemSource | Kind::Sorter | Kind::Unloader => self.pick(&ITEMS).into(),
            Kind::LiquidSource => Liquid::from_id(self.below(4)).unwrap().into(),
            Kind::Drill | Kind::Pump | Kind::Extractor => {
                let id = if stats.kind == Kind::Pump { 12 + self.below(5) } else { self.below(12) };
                Config::Ground(Ground::from_id(id).unwrap(), stats.size * stats.size)
            }
            Kind::Overdrive => Config::Charge(self.below(60) as f32),
            kind if kind.is_bridge() => {
                let ((dx, dy), far) = (self.pick(&Direction::ALL).offset(), self.pick(&[1, 2, 3]));
                Config::Link(dx * far, dy * far)
            }
            _ => Config::None,
        }
    }

    /// A building, and for a bridge the one that it points at.
    fn placements(&mut self, block: Block, at: Tile) -> Vec<Placement> {
        let new = Placement::new(block, at).facing(self.pick(&Direction::ALL));
        match self.config(block) {
            link @ Config::Link(dx, dy) => {
                vec![new.configured(link), Placement::new(block, at.offset(dx, dy))]
            }
            config => vec![new.configured(config)],
        }
    }

    fn line(&mut self, world: &World, length: u8, end: Block) -> Vec<Placement> {
        let (source, mut carrier) = match self.below(10) {
            0 | 2 | 3 if Rules::V8.table()[end].has_liquids => {
                (Block::LIQUID_SOURCE, Block::CONDUIT)
            }
            1 => (Block::ITEM_SOURCE, Block::PLASTANIUM_CONVEYOR),
            _ => (Block::ITEM_SOURCE, self.pick(&BELTS)),
        };
        let (mut at, mut rot) = (self.tile(world), self.pick(&Direction::ALL));
        let mut line = if self.below(4) == 0 { Vec::new() } else { self.placements(source, at) };
        for _ in 0..length {
            at = at.step(rot);
            let (Tile { x, y }, sides) = (at.step(rot), 0..world.size().0);
            if self.below(7) == 0 || !sides.contains(&x) || !sides.contains(&y) {
                rot = rot.turned(self.pick(&[1, 3]));
            }
            if BELTS.contains(&carrier) && self.below(8) == 0 {
                carrier = self.pick(&BELTS);
            }
            line.push(Placement::new(carrier, at).facing(rot));
        }
        line.extend(self.placements(end, at.step(rot)));
        match self.below(3) {
            0 => line.reverse(),
            1 => self.shuffle(&mut line),
            _ => {}
        }
        line
    }
}

impl Action {
    /// Does it, as far as the world lets it: a refused edit changes nothing.
    pub(crate) fn perform(self, world: &mut World) {
        use Action::*;
        let seed = match self {
            Advance(ticks) => return world.advance(ticks),
            SetDelta(delta) => return world.set_delta(delta).unwrap(),
            Place(_, seed) | Line(_, _, seed) | Remove(seed) | Rotate(seed) | Configure(seed) => {
                seed
            }
            SetPower(seed) | Boost(seed) | Shuffle(seed) | Insert(seed) | Take(seed) => seed,
            Reload(seed) | Load(seed) => seed,
        };
        let dice = &mut Dice(sametick_mindustry::Rng::new(seed as i64));
        let placements = match self {
            Place(block, _) => {
                let at = dice.tile(world);
                dice.placements(block, at)
            }
            Line(length, end, _) => dice.line(world, length, end),
            _ => return self.edit(world, dice),
        };
        placements.into_iter().for_each(|placement| _ = world.place(placement));
    }

    fn edit(self, world: &mut World, dice: &mut Dice) {
        let at = dice.building(world);
        let Some(building) = world.building(at) else { return };
        let one_or_all = (dice.below(2) == 0).then_some(at);
        let item = building.items().next().map_or(dice.pick(&ITEMS), |(item, _)| item);
        _ = match self {
            Self::Remove(_) => world.remove(at),
            Self::Rotate(_) => world.rotate(at, dice.pick(&[1, -1])),
            Self::Configure(_) => world.configure(at, dice.config(building.block())),
            Self::SetPower(_) => world.set_power(one_or_all, dice.pick(&[0.0, 0.3, 1.0])),
            Self::Boost(_) => {
                let scale = dice.pick(&[1.0, 1.0000005, 1.5, 2.5]);
                world.boost(one_or_all, scale, dice.below(200) as f32)
            }
            Self::Shuffle(_) => {
                let mut order: Vec<Tile> = building.neighbours().collect();
                dice.shuffle(&mut order);
                world.set_neighbours(at, &order)
            }
            Self::Insert(_) => world.insert(at, item, dice.below(12) as i32).map(drop),
            Self::Take(_) => world.take(at, item, dice.below(12) as i32).map(drop),
            Self::Reload(_) => world.reload_belt(at).map(drop),
            _ => {
                let mut record = vec![0, 0, 0, dice.below(5) as u8];
                for _ in 0..record[3] {
                    let y = if dice.below(3) == 0 { 127 } else { dice.below(256) };
                    record.extend([0, dice.below(22), dice.below(256), y].map(|byte| byte as u8));
                }
                world.load_belt(at, RecordRevision::V8, &record)
            }
        };
    }
}
