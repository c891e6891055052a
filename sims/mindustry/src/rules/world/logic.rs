//! A world's processors, memory and messages (logic spec).

use super::World;
use crate::logic::run::{Circuits, News};
use crate::logic::{Gap, Processor};
use crate::rules::{Kind, RuleError, Tile};

/// These find nothing in a world whose [`Settings`](crate::Settings) have no `logic`.
///
/// ```
/// use sametick_mindustry::logic::Code;
/// use sametick_mindustry::{Block, LongConfig, Placement, Rules, Settings, World};
///
/// let mut settings = Settings::new(Rules::V8, 4, 1);
/// settings.logic = Some(1);
/// let mut world = World::new(settings)?;
/// world.place(Placement::new(Block::MICRO_PROCESSOR, (0, 0)))?;
/// world.place(Placement::new(Block::CONVEYOR, (3, 0)))?;
/// let code = Code::new("control enabled conveyor1 0").linked("conveyor1", 3, 0);
/// world.configure_long((0, 0), &LongConfig::Code(code))?;
/// world.advance(2);
/// assert!(!world.building((3, 0)).unwrap().is_enabled());
/// # Ok::<(), sametick_mindustry::RuleError>(())
/// ```
impl World {
    pub(crate) fn circuits(&self) -> Option<&Circuits> {
        self.state.logic.as_deref()
    }

    /// The circuits, and the origin of the building on a tile.
    fn circuits_at(&self, tile: Tile) -> Option<(&Circuits, Tile)> {
        self.circuits().zip(self.building(tile).map(|building| building.at()))
    }

    /// The processor on a tile.
    pub fn processor(&self, tile: impl Into<Tile>) -> Option<Processor<'_>> {
        let (circuits, origin) = self.circuits_at(tile.into())?;
        circuits.processor_at(origin).map(|id| circuits.processor(id))
    }

    /// Every processor, by rising origin y and then x.
    pub fn processors(&self) -> impl Iterator<Item = Processor<'_>> {
        let circuits = self.circuits().into_iter();
        circuits.flat_map(|circuits| circuits.processor_ids().map(|id| circuits.processor(id)))
    }

    /// The numbers in the memory cell or bank on a tile.
    pub fn memory(&self, tile: impl Into<Tile>) -> Option<&[f64]> {
        self.circuits_at(tile.into()).and_then(|(circuits, origin)| circuits.memory(origin))
    }

    /// The text of the message on a tile.
    pub fn message(&self, tile: impl Into<Tile>) -> Option<String> {
        self.circuits_at(tile.into()).and_then(|(circuits, origin)| circuits.message(origin))
    }

    /// The instructions that all processors have run, without those that ended a tick.
    pub fn instructions(&self) -> u64 {
        self.circuits().map_or(0, Circuits::executed)
    }

    /// Where programs have gone beyond what is established about the game.
    pub fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.circuits().into_iter().flat_map(Circuits::gaps)
    }

    /// What has come to light about the programs since the last call.
    pub(crate) fn take_logic_news(&mut self) -> Vec<News> {
        let mut news = self.state.logic.as_mut().map(|it| it.take_news()).unwrap_or_default();
        if self.table.scope().networks {
            news.retain(|news| !matches!(news, News::SensesPower(_)));
        }
        news
    }

    /// Enables a building and wakes it, or disables it, as a processor would.
    pub fn set_enabled(&mut self, tile: impl Into<Tile>, enabled: bool) -> Result<(), RuleError> {
        self.circuits().ok_or(RuleError::NeedsLogic("`set_enabled`"))?;
        let id = self.find(tile.into())?;
        self.edit(|factory| factory.set_enabled(id, enabled, enabled));
        Ok(())
    }

    /// Puts finite numbers into a memory cell or bank, from this address on.
    pub fn write_memory(
        &mut self,
        tile: impl Into<Tile>,
        first: usize,
        numbers: &[f64],
    ) -> Result<(), RuleError> {
        let id =
            self.find_kind(tile.into(), |kind| kind == Kind::Memory, "a memory cell or bank")?;
        let site = self.state.site(id);
        let (origin, capacity) = (site.origin(), self.table[site.block].memory_capacity);
        let fits = self.state.logic.as_mut().is_some_and(|it| it.write(origin, first, numbers));
        if fits { Ok(()) } else { Err(RuleError::DoesNotFit(origin, capacity)) }
    }

    /// From now on keeps a processor's [`Profile`](crate::logic::Profile), which lists up to
    /// `most_listed` steps.
    pub fn watch(&mut self, tile: impl Into<Tile>, most_listed: usize) -> Result<(), RuleError> {
        let id = self.find_kind(tile.into(), |kind| kind == Kind::Processor, "a processor")?;
        let origin = self.state.site(id).origin();
        if let Some(circuits) = &mut self.state.logic
            && let Some(processor) = circuits.processor_at(origin)
        {
            circuits.watch(processor, most_listed);
        }
        Ok(())
    }
}
