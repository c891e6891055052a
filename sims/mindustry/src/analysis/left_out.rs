//! Blocks that are not simulated: the room that they take, and what their absence means.

use std::collections::{BTreeMap, BTreeSet};

use super::LeftOut;
use crate::files::Schematic;
use crate::logic::Content;
use crate::rules::Scope;
use crate::{Block, Footprint, Rules, Tile, World};

/// A block's name is repeated for each of its buildings, and a file may make it 64 KiB long.
const LONGEST_NAME: usize = 100;

/// No block of the game is larger.
const LARGEST_SIZE: u8 = 9;

impl LeftOut {
    /// The tiles that it keeps, on which nothing is added.
    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.at, self.size)
    }

    /// Whether a plan without processors takes it away, as the recordings without them did.
    pub(super) fn is_logic_block(&self) -> bool {
        let without_logic = Rules::V8.table_with(Scope { logic: false, networks: true });
        Block::from_name(&self.block).is_some_and(|block| without_logic.get(block).is_none())
    }
}

/// The buildings that a schematic leaves out. `world` holds its others, with its corner here.
pub(super) fn list(schematic: &Schematic, world: &World, corner: Tile) -> Vec<LeftOut> {
    let in_world = |tile: Tile| tile.offset(corner.x, corner.y);
    let all = || schematic.left_out().map(|(name, at)| (name, in_world(at)));
    let mut origins = BTreeMap::<&str, Vec<Tile>>::new();
    all().for_each(|(name, at)| origins.entry(name).or_default().push(at));

    let known = all().flat_map(|(name, at)| Footprint::new(at, size_of(name).unwrap_or(1)).tiles());
    let taken: BTreeSet<Tile> = known.collect();
    let (width, height) = (i32::from(schematic.width()), i32::from(schematic.height()));
    let is_free = |tile: Tile| {
        (corner.x..corner.x + width).contains(&tile.x)
            && (corner.y..corner.y + height).contains(&tile.y)
            && world.building(tile).is_none()
            && !taken.contains(&tile)
    };
    let sizes: BTreeMap<&str, u8> = (origins.iter())
        .map(|(&name, origins)| {
            (name, size_of(name).unwrap_or_else(|| largest_fit(origins, is_free)))
        })
        .collect();
    let left_out = |(name, at): (&str, Tile)| LeftOut {
        at,
        block: shortened(name),
        size: sizes[name],
        from_mod: size_of(name).is_none(),
    };
    all().map(left_out).collect()
}

/// A schematic does not record sizes, so a mod's block gets the largest that fits at all its
/// origins.
fn largest_fit(origins: &[Tile], is_free: impl Fn(Tile) -> bool) -> u8 {
    let fits = |&size: &u8| {
        let mut claimed = BTreeSet::new();
        origins.iter().all(|&origin| {
            let mut tiles = Footprint::new(origin, size).tiles();
            tiles.all(|tile| (tile == origin || is_free(tile)) && claimed.insert(tile))
        })
    };
    (2..=LARGEST_SIZE).take_while(fits).last().unwrap_or(1)
}

fn shortened(name: &str) -> String {
    let kept = &name[..name.floor_char_boundary(LONGEST_NAME)];
    if kept.len() < name.len() { format!("{kept}...") } else { name.to_owned() }
}

/// The size of any block of the game.
fn size_of(name: &str) -> Option<u8> {
    Content::from_name(name)?.size()
}

/// Why a block is left out, and what that does to the result.
pub(super) fn meaning(name: &str) -> String {
    if size_of(name).is_none() {
        return "this block is from a mod or an old version; whatever it makes, uses or passes on is \
            missing, and its size is a guess"
            .to_owned();
    }
    let effect = match name {
        _ if Block::from_name(name).is_some() => {
            " under these rules; whatever it makes, uses or passes on is missing"
        }
        "constructor" | "large-constructor" => {
            ", so it builds nothing and uses no items or power, and the lines into it back up"
        }
        "tank-assembler" | "ship-assembler" | "mech-assembler" | "basic-assembler-module" => {
            ", so no unit is assembled, it uses no cyanogen or power, and what feeds it backs up"
        }
        "payload-mass-driver" | "large-payload-mass-driver" | "payload-source" => {
            ", so no unit or block comes from it, and it uses no power"
        }
        "payload-loader" | "payload-unloader" | "deconstructor" | "small-deconstructor" => {
            ", so no items or liquids pass through it; a source or outlet can stand in for it"
        }
        "landing-pad" => ", so nothing lands there; a source can stand in for it",
        "unit-cargo-loader" => ", so no drone carries its items; an outlet can stand in for it",
        "interplanetary-accelerator" | "shockwave-tower" => {
            ", so the items, liquids and power that it would use are not counted"
        }
        "shield-projector" | "large-shield-projector" => ", so its use of power is not counted",
        "world-processor" | "world-cell" | "world-message" | "world-switch" => {
            ", so whatever it would control runs freely"
        }
        _ => "; it moves and uses nothing, so the figures stand",
    };
    format!("this block is not simulated{effect}")
}
