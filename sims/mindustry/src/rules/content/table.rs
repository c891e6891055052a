//! The tables of blocks, liquids and grounds, as dumped from the running game.

use std::fmt;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sources::{self, Rows};
use super::{Block, BlockStats, GroundStats, LiquidStats, UnitStats};

/// Which version of the game's rules a world follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Spec sections 2 to 12.
    V7,
    /// The present game: spec section 13.
    V8,
}

/// The parts of the v8 rules that a world has switched on. Each brings blocks of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub networks: bool,
    pub logic: bool,
}

impl Rules {
    /// The game's own numbers under these rules, for a world with the default
    /// [`Settings`](crate::Settings).
    pub fn table(self) -> &'static Table {
        self.table_with(Scope::default())
    }

    pub(crate) fn table_with(self, scope: Scope) -> &'static Arc<Table> {
        static TABLES: [OnceLock<Arc<Table>>; 5] = [const { OnceLock::new() }; 5];
        let (index, scope) = match self {
            Self::V7 => (4, Scope::default()),
            Self::V8 => (usize::from(scope.networks) + 2 * usize::from(scope.logic), scope),
        };
        TABLES[index].get_or_init(|| Arc::new(Table::new(self, scope)))
    }
}

impl Rules {
    /// The table with every block that some setting covers.
    pub(crate) fn whole_table(self) -> &'static Table {
        self.table_with(Scope { networks: true, logic: true })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The blocks, liquids and grounds of one set of rules, each in id order.
///
/// ```
/// use sametick_mindustry::{Block, Item, Rules};
/// let press = &Rules::V8.table()[Block::GRAPHITE_PRESS];
/// assert_eq!(press.input_items, [(Item::COAL, 2)]);
/// assert!(Rules::V7.table().get(Block::LASER_DRILL).is_none());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    rules: Rules,
    scope: Scope,
    rows: Rows,
    /// By block id, the index of its row.
    row_of: [u8; 256],
}

impl Table {
    fn new(rules: Rules, scope: Scope) -> Self {
        let rows = sources::read(rules, scope);
        let mut row_of = [u8::MAX; 256];
        for (index, row) in rows.blocks.iter().enumerate() {
            row_of[row.block.id()] = index as u8;
        }
        Self { rules, scope, rows, row_of }
    }

    /// The rules that it belongs to.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub(crate) fn scope(&self) -> Scope {
        self.scope
    }

    /// A block's row, or `None` if a world with this table cannot hold the block.
    ///
    /// Indexing a v8 table gives the row of any block, also of one that needs another setting.
    /// Indexing the v7 table panics for a block that it lacks.
    pub fn get(&self, block: Block) -> Option<&BlockStats> {
        self.blocks().get(usize::from(self.row_of[block.id()]))
    }

    pub(crate) fn get_mut(&mut self, block: Block) -> Option<&mut BlockStats> {
        self.rows.blocks[..self.rows.covered].get_mut(usize::from(self.row_of[block.id()]))
    }

    /// Every block that a world with this table can hold.
    pub fn blocks(&self) -> &[BlockStats] {
        &self.rows.blocks[..self.rows.covered]
    }

    /// Every liquid.
    pub fn liquids(&self) -> &[LiquidStats] {
        &self.rows.liquids
    }

    /// Every unit; none under v7.
    pub fn units(&self) -> &[UnitStats] {
        &self.rows.units
    }

    /// Every ground; none under v7.
    pub fn grounds(&self) -> &[GroundStats] {
        &self.rows.grounds
    }
}

impl std::ops::Index<Block> for Table {
    type Output = BlockStats;

    #[inline(always)]
    fn index(&self, block: Block) -> &BlockStats {
        &self.rows.blocks[usize::from(self.row_of[block.id()])]
    }
}
