//! The most that a carrier moves. The game's own figures are wrong (spec section 5), so it is
//! measured on a short line between a source and a void.

use std::collections::BTreeMap;

use crate::{
    Block, Budget, Building, Config, Item, Kind, OverBudget, Placement, RuleError, Rules, Settings,
    World,
};

const LINE_LENGTH: i32 = 4;
const WARM_UP_SECONDS: f64 = 10.0;
const MEASURED_SECONDS: f64 = 60.0;

/// The lines measured so far, by block and boost in hundredths.
pub(super) struct Capacities {
    rules: Rules,
    fps: f64,
    measured: BTreeMap<(Block, u32), f64>,
}

impl Capacities {
    pub(super) fn new(rules: Rules, fps: f64) -> Self {
        Self { rules, fps, measured: BTreeMap::new() }
    }

    /// Items a second, for the kinds of building that have one such limit.
    pub(super) fn of(
        &mut self,
        building: &Building<'_>,
        boost: f64,
        budget: &mut Budget,
    ) -> Result<Option<f64>, OverBudget> {
        match building.kind() {
            Kind::Belt | Kind::StackBelt | Kind::Unloader => {}
            Kind::MassDriver if building.partner().is_some() => {
                let stats = building.stats();
                return Ok(Some(
                    60.0 * boost * f64::from(stats.item_capacity) / f64::from(stats.reload),
                ));
            }
            Kind::Duct | Kind::DuctRouter | Kind::DuctGate | Kind::DuctUnloader => {}
            Kind::BufferedBridge | Kind::PhaseBridge | Kind::DuctBridge
                if building.partner().is_some() => {}
            _ => return Ok(None),
        }
        let key = (building.block(), (boost.max(1.0) * 100.0).round() as u32);
        if !self.measured.contains_key(&key) {
            let line = self.line(key.0, key.1 as f32 / 100.0).expect("the line is well formed");
            self.measured.insert(key, self.measure(line, budget)?);
        }
        Ok(Some(self.measured[&key]))
    }

    fn line(&self, block: Block, scale: f32) -> Result<World, RuleError> {
        let mut settings = Settings::new(self.rules, LINE_LENGTH + 2, 2);
        settings.delta = (60.0 / self.fps) as f32;
        let mut world = World::new(settings)?;
        let kind = world.table()[block].kind;
        world.place(Placement::new(Block::ITEM_SOURCE, (0, 0)).configured(Item::COPPER))?;
        if matches!(kind, Kind::Unloader | Kind::DuctUnloader) {
            world.place(Placement::new(Block::CONTAINER, (1, 0)))?;
            world.place(Placement::new(block, (3, 0)))?;
            world.place(Placement::new(Block::ITEM_VOID, (4, 0)))?;
        } else {
            for x in 1..=LINE_LENGTH {
                let is_linked = kind.is_bridge() && x < LINE_LENGTH;
                let config = if is_linked { Config::Link(1, 0) } else { Config::None };
                world.place(Placement::new(block, (x, 0)).configured(config))?;
            }
            world.place(Placement::new(Block::ITEM_VOID, (LINE_LENGTH + 1, 0)))?;
        }
        world.boost(None, scale, f32::MAX)?;
        Ok(world)
    }

    fn measure(&self, mut line: World, budget: &mut Budget) -> Result<f64, OverBudget> {
        let ticks = |seconds: f64| (seconds * self.fps) as u64;
        let delivered = |line: &World| -> u64 {
            line.voids().flat_map(|void| void.delivered_items()).map(|(_, total)| total).sum()
        };
        line.advance_within(ticks(WARM_UP_SECONDS), budget)?;
        let before = delivered(&line);
        line.advance_within(ticks(MEASURED_SECONDS), budget)?;
        Ok((delivered(&line) - before) as f64 / MEASURED_SECONDS)
    }
}
