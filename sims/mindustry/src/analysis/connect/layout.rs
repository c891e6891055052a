//! The bare schematic, as the open-ends rule sees it.

use crate::analysis::thing::{fuels, makes, needs, uses};
use crate::analysis::{Phase, Programmed, Thing};
use crate::blocks::Trait;
use crate::{BlockStats, Config, Direction, Footprint, Kind, Placement, Table, Tile, World};

/// One building. Its index in [`Layout::nodes`] is its place in the file.
pub(super) struct Node {
    pub stats: &'static BlockStats,
    pub footprint: Footprint,
    /// The tiles of its ring, each with the heading toward it.
    pub ring: Vec<(Tile, Direction)>,
    pub rot: Direction,
    pub config: Config,
    /// For a sorter or unloader, what programs do to it.
    pub programmed: Vec<Programmed>,
    pub makes: Vec<Thing>,
    /// A bridge's or mass driver's partner.
    pub partner: Option<Tile>,
    /// The sides on which lies a bridge or driver whose partner it is.
    pub sender_sides: [bool; 4],
    /// Whether a stack belt points at it.
    pub follows_stack_belt: bool,
    /// Whether it is a core, or storage beside one.
    pub shares_cores: bool,
    /// For a burner, whether one of its fuels is known to reach it.
    pub is_fuelled: bool,
}

impl Node {
    /// It need not stand in the world.
    pub(super) fn new(world: &World, placement: &Placement) -> Self {
        let table: &Table = world.rules().table_with(world.table().scope());
        let (building, stats) = (world.building(placement.at), &table[placement.block]);
        let config = building.map_or(placement.config, |building| building.config());
        let footprint = Footprint::new(placement.at, stats.size);
        Node {
            stats,
            footprint,
            ring: footprint.ring().map(|tile| (tile, footprint.heading_to(tile))).collect(),
            rot: placement.rot,
            config,
            programmed: Vec::new(),
            makes: makes(stats, config, table),
            partner: building.and_then(|building| building.partner()),
            sender_sides: [false; 4],
            follows_stack_belt: false,
            shares_cores: building.is_some_and(|building| building.shares_cores()),
            is_fuelled: false,
        }
    }

    /// Whether what it passes on depends on where that came from.
    pub(super) fn minds_heading(&self) -> bool {
        matches!(self.kind(), Kind::Junction | Kind::LiquidJunction | Kind::Gate | Kind::Sorter)
    }

    /// What it carries, if it is a bridge of either planet.
    pub(super) fn bridged_phase(&self) -> Option<Phase> {
        match self.kind() {
            Kind::BufferedBridge | Kind::PhaseBridge | Kind::DuctBridge => Some(Phase::Item),
            Kind::LiquidBridge | Kind::ConduitBridge => Some(Phase::Liquid),
            _ => None,
        }
    }

    pub(super) fn at(&self) -> Tile {
        self.footprint.origin()
    }

    pub(super) fn kind(&self) -> Kind {
        self.stats.kind
    }

    /// Its own configuration, and each that a program gives it.
    pub(super) fn configs(&self) -> impl Iterator<Item = Config> {
        let programmed = self.programmed.iter().filter_map(|what| match what {
            Programmed::SetTo(item) => Some(item.map_or(Config::None, Config::Item)),
            Programmed::Disabled => None,
        });
        [self.config].into_iter().chain(programmed)
    }

    /// Whether a sorter ever sends a thing straight on, or else whether it ever sends it sideways.
    pub(super) fn sorts(&self, thing: Thing, straight: bool) -> bool {
        let goes_straight = |config| (config == thing.config()) != self.stats.invert;
        self.programmed.contains(&Programmed::Disabled)
            || self.configs().any(|config| goes_straight(config) == straight)
    }

    /// What it cannot work without, besides fuel.
    pub(super) fn needs(&self) -> impl Iterator<Item = Thing> {
        needs(self.stats, self.config)
    }

    /// Whether this would close its need for fuel.
    pub(super) fn burns(&self, thing: Thing) -> bool {
        fuels(self.stats).any(|fuel| fuel == thing)
    }

    pub(super) fn uses(&self, thing: Thing) -> bool {
        uses(self.stats, self.config, thing)
    }

    pub(super) fn is_a_partner(&self) -> bool {
        self.sender_sides != [false; 4]
    }

    pub(super) fn ahead(&self) -> Tile {
        self.at().step(self.rot)
    }

    pub(super) fn partner_side(&self) -> Option<Direction> {
        self.partner.map(|partner| self.footprint.heading_to(partner))
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    node: Option<u32>,
    is_pointed_at: bool,
    /// A wall or a block that is left out stands on it.
    is_reserved: bool,
}

pub(super) struct Layout {
    pub nodes: Vec<Node>,
    /// Whether any building is one of Erekir's, so that its spec's rule applies.
    pub has_erekir: bool,
    size: (i32, i32),
    cells: Vec<Cell>,
}

impl Layout {
    /// `world` holds these buildings and no others.
    pub(super) fn new(world: &World, buildings: &[Placement]) -> Self {
        let size = world.size();
        let node = |placement| Node::new(world, placement);
        let cells = vec![Cell::default(); (size.0 * size.1) as usize];
        let has_erekir = buildings.iter().any(|building| building.block.is_erekir());
        let mut layout =
            Self { nodes: buildings.iter().map(node).collect(), has_erekir, size, cells };
        for index in 0..layout.nodes.len() {
            for tile in layout.nodes[index].footprint.tiles() {
                let cell = layout.cell(tile).expect("the world holds the building");
                layout.cells[cell].node = Some(index as u32);
            }
        }
        (0..layout.nodes.len()).for_each(|index| layout.note_what_it_points_at(index));
        layout
    }

    pub(super) fn allow_for(&mut self, programmed: &[(Tile, Programmed)]) {
        for &(tile, what) in programmed {
            if let Some(index) = self.index_at(tile) {
                self.nodes[index].programmed.push(what);
            }
        }
    }

    fn note_what_it_points_at(&mut self, index: usize) {
        let node = &self.nodes[index];
        let (kind, ahead, link) =
            (node.kind(), node.ahead(), node.partner.zip(node.partner_side()));
        if let Some(cell) = self.cell(ahead).filter(|_| node.points()) {
            self.cells[cell].is_pointed_at = true;
        }
        if let Some(front) = self.index_at(ahead).filter(|_| kind == Kind::StackBelt) {
            self.nodes[front].follows_stack_belt = true;
        }
        if let Some((partner, side)) = link
            && let Some(partner) = self.index_at(partner)
        {
            self.nodes[partner].sender_sides[side.opposite() as usize] = true;
        }
    }

    /// A tile's number, if it is inside the world. Numbers rise in the order of tiles.
    pub(super) fn cell(&self, tile: Tile) -> Option<usize> {
        let is_inside = (0..self.size.0).contains(&tile.x) && (0..self.size.1).contains(&tile.y);
        is_inside.then(|| (tile.y * self.size.0 + tile.x) as usize)
    }

    pub(super) fn tile(&self, cell: usize) -> Tile {
        Tile::new(cell as i32 % self.size.0, cell as i32 / self.size.0)
    }

    pub(super) fn height(&self) -> i32 {
        self.size.1
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn index_at(&self, tile: Tile) -> Option<usize> {
        self.cells[self.cell(tile)?].node.map(|index| index as usize)
    }

    pub(super) fn node_at(&self, tile: Tile) -> Option<&Node> {
        self.index_at(tile).map(|index| &self.nodes[index])
    }

    /// Keeps sources, voids and walls off a tile.
    pub(super) fn reserve(&mut self, tile: Tile) {
        if let Some(cell) = self.cell(tile) {
            self.cells[cell].is_reserved = true;
        }
    }

    /// Whether the rule may put something on the tile.
    pub(super) fn is_empty(&self, tile: Tile) -> bool {
        let cell = self.cell(tile).map(|cell| self.cells[cell]);
        cell.is_some_and(|cell| cell.node.is_none() && !cell.is_reserved)
    }

    /// Whether a line [points](Node::points) at the tile.
    pub(super) fn is_pointed_at(&self, tile: Tile) -> bool {
        self.cell(tile).is_some_and(|cell| self.cells[cell].is_pointed_at)
    }

    /// Whether a building would release its units over the tile.
    pub(super) fn gets_units(&self, tile: Tile) -> bool {
        Direction::ALL.into_iter().any(|side| {
            let behind = self.node_at(tile.step(side.opposite()));
            behind.is_some_and(|node| node.kind().has(Trait::HoldsUnit) && node.rot == side)
        })
    }

    /// The empty tiles that lie on some building's ring, in order.
    pub(super) fn free_tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.cells.len()).map(|cell| self.tile(cell)).filter(|&tile| {
            self.is_empty(tile)
                && Direction::ALL.iter().any(|&side| self.index_at(tile.step(side)).is_some())
        })
    }
}
