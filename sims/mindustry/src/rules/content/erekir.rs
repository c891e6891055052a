//! The lists of Erekir's table that no setting changes.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Block, Item, Wall, WallOre};

pub(super) const JSON: &str = include_str!("../../../data/blocks-erekir.json");

/// A wall or an ore in one.
#[derive(Deserialize)]
struct Rock {
    item: Option<Item>,
    #[serde(default)]
    hardness: i32,
    #[serde(default)]
    sand: f32,
}

#[derive(Deserialize)]
struct Lists {
    walls: Vec<Rock>,
    wall_ores: Vec<Rock>,
    insulating: Vec<Block>,
    unbuildable: Vec<Item>,
}

static LISTS: LazyLock<Lists> =
    LazyLock::new(|| serde_json::from_str(JSON).expect("the built-in tables are well formed"));

impl Wall {
    /// How fast a crusher gets sand from it; 0 if it gives none.
    pub fn sand(self) -> f32 {
        LISTS.walls[self.id()].sand
    }

    /// The item that it yields of itself, with its hardness.
    pub(crate) fn yields(self) -> Option<(Item, i32)> {
        let rock = &LISTS.walls[self.id()];
        Some((rock.item?, rock.hardness))
    }
}

impl WallOre {
    /// Its item, with its hardness.
    pub(crate) fn yields(self) -> Option<(Item, i32)> {
        let rock = &LISTS.wall_ores[self.id()];
        Some((rock.item?, rock.hardness))
    }
}

impl Block {
    /// Whether it belongs to the planet Erekir.
    pub fn is_erekir(self) -> bool {
        (Self::DUCT..=Self::BLAST_DOOR).contains(&self)
    }

    /// Whether it is one of Erekir's blocks that exist only in a world with networks.
    pub(crate) fn is_erekir_network_block(self) -> bool {
        (Self::BEAM_LINK..=Self::BLAST_DOOR).contains(&self)
    }

    /// Whether it stops a beam node's beam.
    pub(crate) fn insulates(self) -> bool {
        LISTS.insulating.contains(&self)
    }
}

impl Item {
    /// Whether a `choosy` core destroys it.
    pub(crate) fn is_unbuildable(self) -> bool {
        LISTS.unbuildable.contains(&self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_are_in_the_order_of_the_table() {
        let table: serde_json::Value = serde_json::from_str(JSON).unwrap();
        let names = |key: &str| table[key].as_array().unwrap().iter().map(|row| &row["name"]);
        assert!(names("walls").eq(Wall::all().map(Wall::name)));
        assert!(names("wall_ores").eq(WallOre::all().map(WallOre::name)));
        let blocks =
            |is_it: fn(Block) -> bool| Block::all().filter(move |&it| is_it(it)).map(Block::name);
        assert!(names("blocks").chain(names("network_blocks")).eq(blocks(Block::is_erekir)));
        assert!(names("network_blocks").eq(blocks(Block::is_erekir_network_block)));
    }
}
