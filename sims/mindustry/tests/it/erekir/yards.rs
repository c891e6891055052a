//! Small, crowded yards of both planets' blocks. Erekir's blocks act on what they touch, face or
//! see, and the long lines of [`crate::script`] seldom bring that about.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sametick_mindustry::{
    Block, Cliff, Config, Direction, Ground, Item, Kind, Liquid, Placement, Power, Rules, Settings,
    Wall, WallOre, World,
};

use crate::script::Action;

const SIDE: i32 = 14;
const ITEMS: [Item; 7] = [
    Item::SAND,
    Item::GRAPHITE,
    Item::BERYLLIUM,
    Item::TUNGSTEN,
    Item::SILICON,
    Item::THORIUM,
    Item::PHASE_FABRIC,
];
pub(super) const DUCTS: [Block; 7] = [
    Block::DUCT,
    Block::ARMORED_DUCT,
    Block::DUCT_ROUTER,
    Block::OVERFLOW_DUCT,
    Block::UNDERFLOW_DUCT,
    Block::DUCT_BRIDGE,
    Block::DUCT_UNLOADER,
];
const SERPULO: [Block; 12] = [
    Block::CONVEYOR,
    Block::TITANIUM_CONVEYOR,
    Block::PLASTANIUM_CONVEYOR,
    Block::ROUTER,
    Block::OVERFLOW_GATE,
    Block::JUNCTION,
    Block::UNLOADER,
    Block::CONTAINER,
    Block::CONDUIT,
    Block::LIQUID_ROUTER,
    Block::PULVERIZER,
    Block::OVERDRIVE_PROJECTOR,
];

#[derive(Clone, Debug)]
pub(super) struct Yard {
    pub(super) settings: Settings,
    buildings: Vec<Placement>,
    pub(super) play: Vec<Action>,
}

impl Yard {
    /// The world, with the buildings that find room.
    pub(super) fn world(&self) -> World {
        let mut world = World::new(self.settings.clone()).unwrap();
        for &building in &self.buildings {
            if world.place(building).is_ok() {
                _ = world.supply(building.at, 3.0);
            }
        }
        world
    }
}

/// Yards of a few of Erekir's blocks, a few of Serpulo's, and sources and voids.
pub(super) fn yards() -> impl Strategy<Value = Yard> {
    let erekir = Block::all().filter(|block| block.is_erekir());
    let working: Vec<_> = erekir.filter(|&it| Rules::V8.table()[it].kind != Kind::Inert).collect();
    let block = prop_oneof![
        4 => select(working),
        2 => select(DUCTS.to_vec()),
        2 => select(SERPULO.to_vec()),
        1 => select(vec![Block::LIQUID_SOURCE, Block::HEAT_SOURCE, Block::BEAM_NODE]),
    ];
    vec(block, 2..9).prop_flat_map(|mut palette| {
        palette.extend([Block::ITEM_SOURCE, Block::LIQUID_SOURCE, Block::ITEM_VOID]);
        yards_of(palette)
    })
}

pub(super) fn yards_of(palette: Vec<Block>) -> impl Strategy<Value = Yard> {
    use Action::*;
    let edits: Vec<fn(u64) -> Action> = vec![Remove, Rotate, SetPower, Boost, Shuffle, Insert];
    let action = prop_oneof![
        3 => (0..8u64).prop_map(Advance),
        4 => (0..200u64).prop_map(Advance),
        1 => (select(palette.clone()), any::<u64>()).prop_map(|(block, dice)| Place(block, dice)),
        3 => (select(edits), any::<u64>()).prop_map(|(edit, dice)| edit(dice)),
    ];
    (settings(), vec(building(palette), 40..220), vec(action, 1..14))
        .prop_map(|(settings, buildings, play)| Yard { settings, buildings, play })
}

fn settings() -> impl Strategy<Value = Settings> {
    let wall = select(vec![Wall::REGOLITH_WALL, Wall::GRAPHITIC_WALL, Wall::ARKYIC_WALL]);
    let ore = prop::option::of(select(WallOre::all().collect::<Vec<_>>()));
    let cliff = (0..SIDE, 0..SIDE, wall, ore).prop_map(|(x, y, wall, ore)| {
        let bare = Cliff::new((x, y), wall);
        ore.map_or(bare, |ore| bare.bearing(ore))
    });
    let delta = select(vec![1.0, 1.0, 1.0, 0.5, 1.0166667, 3.0, 6.0]);
    (vec(cliff, 0..12), delta, any::<(bool, bool, i64)>()).prop_map(
        |(walls, delta, (visible, has_networks, seed))| {
            let mut settings = Settings::new(Rules::V8, SIDE, SIDE);
            (settings.walls, settings.delta) = (walls, delta);
            (settings.visible, settings.seed) = (visible, seed);
            settings.power = if has_networks { Power::Networks } else { Power::Given };
            settings
        },
    )
}

fn building(palette: Vec<Block>) -> impl Strategy<Value = Placement> {
    // Most face one way, so that lines form.
    let rot = prop_oneof![Just(Direction::East), select(Direction::ALL.to_vec())];
    (select(palette), 0..SIDE, 0..SIDE, rot, 0..77_usize).prop_map(|(block, x, y, rot, choice)| {
        let stats = &Rules::V8.table()[block];
        let on = |ground| Config::Ground(ground, stats.size * stats.size);
        let config = match stats.kind {
            Kind::ItemSource => ITEMS[choice % ITEMS.len()].into(),
            Kind::DuctRouter | Kind::StackRouter | Kind::DuctUnloader if choice < 21 => {
                ITEMS[choice % ITEMS.len()].into()
            }
            Kind::LiquidSource => Liquid::from_id(choice % 11).unwrap().into(),
            Kind::BurstDrill => on(Ground::ORE_BERYLLIUM),
            Kind::Pump => on(Ground::ARKYCITE_FLOOR),
            _ if stats.kind == Kind::Turbine || stats.steam_share.is_some() => {
                on(Ground::RHYOLITE_VENT)
            }
            _ => Config::None,
        };
        Placement::new(block, (x, y)).facing(rot).configured(config)
    })
}
