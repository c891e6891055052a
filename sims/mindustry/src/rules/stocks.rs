//! Inventories that are shared with the cores or kept up from outside (power spec sections 6 and 9).

use serde::{Deserialize, Serialize};

use super::state::{Id, Inventory, State};
use super::{Driver, Factory, Item, Kind, Me, Tile};
use crate::blocks::core_block::Cores;
use crate::blocks::{Own, Trait};

/// A standing order to keep a building's count of an item up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stock {
    /// The building's origin.
    pub at: Tile,
    pub item: Item,
    pub amount: i32,
}

impl State {
    /// Whether any building is a core, or storage that is linked to one.
    #[inline]
    pub(crate) fn shares_cores(&self, id: Id) -> bool {
        let is_linked =
            || matches!(&self.machines[id.index()].own, Own::Storage(it) if it.core.is_some());
        id.is(Kind::Core) || (id.is(Kind::Storage) && is_linked())
    }

    /// A machine's own inventory, or the cores'.
    #[inline]
    pub(crate) fn inventory(&self, id: Id) -> &Inventory {
        match &self.shared.cores {
            Some(cores) if self.shares_cores(id) => &cores.items,
            _ => &self.machines[id.index()].header.items,
        }
    }
}

impl<D: Driver> Factory<'_, D> {
    #[inline]
    pub(crate) fn shares_cores(&self, id: Id) -> bool {
        self.state.shares_cores(id)
    }

    pub(crate) fn cores_mut(&mut self) -> &mut Cores {
        self.state.shared.cores.get_or_insert_default()
    }

    /// How a tick begins.
    pub(super) fn top_up_stocks(&mut self) {
        self.afford(self.state.shared.stocks.len() as u64);
        for index in 0..self.state.shared.stocks.len() {
            let Stock { at, item, amount } = self.state.shared.stocks[index];
            let Some(id) = self.at(at) else { continue };
            let missing = amount - self.held(id, item);
            if missing > 0 {
                if self.shares_cores(id) {
                    self.cores_mut().items.add(item, missing);
                } else {
                    D::before_gain(self, id, item);
                    self[Me(id)].items.add(item, missing);
                }
                let total = self.state.shared.restocked.entry(item).or_default();
                *total = total.wrapping_add(missing as u64);
            }
        }
    }

    /// Whether each stock of a restored world is one that could have been set.
    pub(super) fn stocks_are_possible(&self) -> bool {
        self.state.shared.stocks.iter().all(|stock| {
            super::limits::ITEM_CAPACITY.contains(&stock.amount)
                && self.at(stock.at).is_some_and(|id| {
                    id.kind().has(Trait::TakesStocks) && self.site(id).origin() == stock.at
                })
        })
    }
}
