//! Heat that has stopped changing.
//!
//! Without a loop of conductors, refreshing them in any order leads to one state, and then changes
//! nothing but their meters. That lasts until a heater shows another heat.

use super::Running;
use crate::blocks::heat;
use crate::blocks::heat_conductor::HeatConductor;
use crate::rules::state::Id;
use crate::rules::{Kind, Me};

/// A building that gathers heat.
#[derive(Clone, Debug, Default)]
struct Gatherer {
    /// The conductors that it reads.
    conductors: Vec<Id>,
    total: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heat {
    /// By index among the machines.
    gatherers: Vec<Gatherer>,
    ids: Vec<Id>,
    /// Whether it is known to have stopped.
    is_steady: bool,
    /// The conductors after the last tick, if no heater changed in it.
    last: Option<Vec<HeatConductor>>,
    pending: Vec<Id>,
}

impl Heat {
    /// `None` if nothing gathers heat, or it may run in a loop.
    pub(super) fn of(f: &Running<'_>) -> Option<Box<Self>> {
        let gathers = |id: &Id| !id.is(Kind::Belt) && f.stats(*id).gathers_heat();
        let ids: Vec<Id> = f.state.order.iter().copied().filter(gathers).collect();
        ids.first()?;
        let mut gatherers = vec![Gatherer::default(); f.state.machines.len()];
        for &id in &ids {
            let read = f.peek(id).neighbours.iter().filter(|&&it| heat::read(f, id, it).is_some());
            let conductors = read.map(|link| link.id()).filter(|it| it.is(Kind::HeatConductor));
            gatherers[id.index()].conductors = conductors.collect();
        }
        let heat = Self { gatherers, ids, ..Self::default() };
        (!heat.has_a_loop()).then(|| Box::new(heat))
    }

    /// Takes away whoever has no reader left. A loop would remain.
    fn has_a_loop(&self) -> bool {
        let sources = |id: Id| &self.gatherers[id.index()].conductors;
        let mut readers = vec![0; self.gatherers.len()];
        self.ids.iter().flat_map(|&id| sources(id)).for_each(|it| readers[it.index()] += 1);
        let mut unread: Vec<Id> = self.ids.clone();
        unread.retain(|id| readers[id.index()] == 0);
        while let Some(id) = unread.pop() {
            for &source in sources(id) {
                readers[source.index()] -= 1;
                unread.extend((readers[source.index()] == 0).then_some(source));
            }
        }
        readers.iter().any(|&count| count > 0)
    }

    fn look(&mut self, f: &Running<'_>) {
        if f.driver.has_new_heat {
            (self.is_steady, self.last) = (false, None);
            return;
        }
        let conductors = self.ids.iter().filter(|id| id.is(Kind::HeatConductor));
        let now = conductors.map(|&id| f.peek_own::<HeatConductor>(id));
        self.is_steady = self.last.as_ref().is_some_and(|last| now.clone().eq(last));
        if !self.is_steady {
            self.last = Some(now.cloned().collect());
            return;
        }
        for &id in &self.ids {
            let read = f.peek(id).neighbours.iter().filter_map(|&it| heat::read(f, id, it));
            self.gatherers[id.index()].total = read.fold(f.outside_heat(id), |sum, it| sum + it);
        }
    }
}

impl Running<'_> {
    /// After a tick.
    #[inline(always)]
    pub(super) fn look_at_heat(&mut self) {
        let has_new_heat = self.driver.has_new_heat;
        if let Some(mut heat) = self.driver.heat.take_if(|heat| has_new_heat || !heat.is_steady) {
            heat.look(self);
            self.driver.has_new_heat = false;
            self.driver.counts.steady_heats += u64::from(heat.is_steady);
            self.driver.heat = Some(heat);
        }
    }

    #[inline]
    pub(super) fn steady_heat(&mut self, id: Id) -> Option<f32> {
        let mut heat =
            self.driver.heat.take_if(|heat| heat.is_steady && !self.driver.has_new_heat)?;
        let (Heat { gatherers, pending, .. }, tick) = (&mut *heat, self.tick_count());
        let mut next = Some(id);
        while let Some(reader) = next {
            let mut is_first = true;
            if reader.is(Kind::HeatConductor) {
                let (own, header) = self.parts::<HeatConductor>(Me(reader));
                is_first = own.is_first_refresh(tick);
                header.meter.heat += if is_first { own.heat.into() } else { 0.0 };
            }
            if is_first {
                gatherers[reader.index()].conductors.iter().for_each(|&it| pending.push(it));
            }
            next = pending.pop();
        }
        let total = gatherers[id.index()].total;
        self.driver.heat = Some(heat);
        Some(total)
    }
}
