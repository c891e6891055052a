//! Whether an economy needs an item (spec section 9).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RuleError;

/// A warehouse, by a number of the caller's choice.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct WarehouseId(pub u32);

/// What a warehouse is told to do with an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    /// Store it.
    #[default]
    Normal,
    /// Store it here rather than elsewhere.
    Prefer,
    /// Take no more of it.
    DontStock,
    /// Send it away.
    Remove,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Shelf {
    stock: u32,
    policy: Policy,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Warehouse<Item: Ord> {
    garrison: u32,
    shelves: BTreeMap<Item, Shelf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Wish {
    target: u32,
    open: u32,
    picky: u32,
}

/// The warehouses, targets and open requests of one road network. `Item` is whatever names a ware
/// or a worker type for the caller.
///
/// ```
/// use sametick_widelands::{Economy, WarehouseId};
/// let (near, far) = (WarehouseId(1), WarehouseId(2));
/// let mut economy = Economy::new("soldier");
/// for (warehouse, stock) in [(near, 2), (far, 7)] {
///     economy.add_warehouse(warehouse)?;
///     economy.set_stock(warehouse, "bread", stock)?;
/// }
/// economy.set_target("bread", 5);
/// assert!(!economy.needs(&"bread", None)?);
/// assert!(economy.needs(&"bread", Some(near))?, "2 is less than its share of 3");
/// # Ok::<(), sametick_widelands::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Economy<Item: Ord> {
    soldier: Item,
    warehouses: BTreeMap<WarehouseId, Warehouse<Item>>,
    wishes: BTreeMap<Item, Wish>,
}

fn no_warehouse(id: WarehouseId) -> RuleError {
    RuleError::invalid(format!("there is no warehouse {}", id.0))
}

impl<Item: Ord> Economy<Item> {
    /// An economy with no warehouse, target or request. `soldier` is the tribe's soldier type.
    pub fn new(soldier: Item) -> Self {
        Self { soldier, warehouses: BTreeMap::new(), wishes: BTreeMap::new() }
    }

    /// The number of warehouses.
    pub fn warehouse_count(&self) -> usize {
        self.warehouses.len()
    }

    /// Adds an empty warehouse with no garrison and the normal policy for everything.
    pub fn add_warehouse(&mut self, id: WarehouseId) -> Result<(), RuleError> {
        if self.warehouses.contains_key(&id) {
            return Err(RuleError::invalid(format!("there is a warehouse {} already", id.0)));
        }
        self.warehouses.insert(id, Warehouse { garrison: 0, shelves: BTreeMap::new() });
        Ok(())
    }

    /// Removes a warehouse with its stock.
    pub fn remove_warehouse(&mut self, id: WarehouseId) -> Result<(), RuleError> {
        self.warehouses.remove(&id).map(drop).ok_or_else(|| no_warehouse(id))
    }

    fn warehouse(&mut self, id: WarehouseId) -> Result<&mut Warehouse<Item>, RuleError> {
        self.warehouses.get_mut(&id).ok_or_else(|| no_warehouse(id))
    }

    /// Sets a warehouse's stock of an item.
    pub fn set_stock(&mut self, id: WarehouseId, item: Item, count: u32) -> Result<(), RuleError> {
        self.warehouse(id)?.shelves.entry(item).or_default().stock = count;
        Ok(())
    }

    /// Sets the number of soldiers that a warehouse keeps for itself.
    pub fn set_garrison(&mut self, id: WarehouseId, count: u32) -> Result<(), RuleError> {
        self.warehouse(id)?.garrison = count;
        Ok(())
    }

    /// Sets a warehouse's policy for an item.
    pub fn set_policy(&mut self, id: WarehouseId, item: Item, to: Policy) -> Result<(), RuleError> {
        self.warehouse(id)?.shelves.entry(item).or_default().policy = to;
        Ok(())
    }

    /// Sets the stock of an item that the economy aims for.
    pub fn set_target(&mut self, item: Item, count: u32) {
        self.wishes.entry(item).or_default().target = count;
    }

    /// Sets how many requests for an item wait for a supply, and how many of those would refuse an
    /// untrained soldier.
    pub fn set_requests(&mut self, item: Item, open: u32, picky: u32) {
        let wish = self.wishes.entry(item).or_default();
        wish.open = open;
        wish.picky = picky;
    }

    /// The answer to `economy needs`, for a flag in the district of a warehouse or for the economy
    /// as a whole.
    pub fn needs(&self, item: &Item, district: Option<WarehouseId>) -> Result<bool, RuleError> {
        let own = district.map(|id| self.warehouses.get(&id).ok_or_else(|| no_warehouse(id)));
        let own = own.transpose()?;
        let Wish { target, open, picky } = self.wishes.get(item).copied().unwrap_or_default();
        if target == 0 || self.warehouses.is_empty() {
            return Ok(open > picky);
        }
        let all = || self.warehouses.values().map(|warehouse| self.offer(warehouse, item));
        if all().map(|(stock, _)| stock).sum::<u64>() < target.into() {
            return Ok(true);
        }
        let Some((stock, policy)) = own.map(|own| self.offer(own, item)) else { return Ok(false) };
        if stock >= u64::from(target).div_ceil(self.warehouses.len() as u64) {
            return Ok(false);
        }
        Ok(match policy {
            Some(Policy::Prefer) => true,
            Some(Policy::Normal) => all().all(|(_, other)| other != Some(Policy::Prefer)),
            _ => false,
        })
    }

    /// The stock that counts, and the policy.
    fn offer(&self, warehouse: &Warehouse<Item>, item: &Item) -> (u64, Option<Policy>) {
        let Shelf { stock, policy } = warehouse.shelves.get(item).copied().unwrap_or_default();
        if *item != self.soldier {
            return (stock.into(), Some(policy));
        }
        // QUIRK: section 9, `needs-1`. With no soldier to spare, a warehouse has no policy at all.
        let spare = stock.saturating_sub(warehouse.garrison);
        (spare.into(), (spare > 0).then_some(policy))
    }
}
