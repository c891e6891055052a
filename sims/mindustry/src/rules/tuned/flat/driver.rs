//! What the shared rules see of the flat program. Each change that they make becomes a signal.

use super::super::Shortcuts;
use super::Running;
use super::guests::Guest;
use super::heat::Heat;
use super::signals::{READY, RESCALED, Watchers};
use crate::blocks::belt::Intake;
use crate::rules::power::{LazySteps, Stirred};
use crate::rules::state::{Belt, BeltEntry, Boost, Id, ItemSet, State};
use crate::rules::{Direction, Driver, Item, Kind, Liquid, Me};

#[derive(Clone, Debug, Default)]
pub(super) struct Flat {
    pub watchers: Watchers,
    /// By index among the machines, and the one whose update is running.
    pub guests: Vec<Guest>,
    pub hosted: Option<Id>,
    pub heat: Option<Box<Heat>>,
    /// Whether a heater has come to show another heat in this tick.
    pub has_new_heat: bool,
    /// `None` until the first step of a world with networks, and during a step.
    networks: Option<Box<LazySteps>>,
    pub stirred: Stirred,
    pub counts: Shortcuts,
}

impl Flat {
    pub(super) fn new(state: &State) -> Self {
        Self {
            watchers: Watchers::new(state),
            guests: vec![Guest::default(); state.machines.len()],
            stirred: Stirred::all(state),
            ..Self::default()
        }
    }
}

impl Running<'_> {
    /// Has a machine's network look at it before the next tick.
    #[inline(always)]
    pub(super) fn stir(&mut self, id: Id) {
        self.driver.stirred.insert(id.index());
    }

    pub(super) fn catch_up_networks(&mut self) {
        if let Some(mut lazy) = self.driver.networks.take() {
            self.driver.counts.spared_network_steps += self.take_spared_steps(&mut lazy);
            self.driver.networks = Some(lazy);
        }
    }
}

impl Driver for Flat {
    #[inline]
    fn intake(f: &Running<'_>, id: Id) -> Intake {
        f.state.conveyors[id.index()].intake(f.table)
    }

    fn belt(f: &Running<'_>, id: Id) -> Belt {
        f.state.conveyors[id.index()].belt
    }

    fn belt_boost(f: &Running<'_>, id: Id) -> Boost {
        f.state.conveyors[id.index()].site.boost
    }

    #[inline]
    fn push(f: &mut Running<'_>, id: Id, entry: BeltEntry) {
        f.state.conveyors[id.index()].belt.push(entry);
        f.rouse(id);
        f.tell_of_gain(id, false);
    }

    fn boost_belt(f: &mut Running<'_>, id: Id, by: Boost) {
        Self::before_boost(f, id, by);
        f.state.conveyors[id.index()].site.boost.raise(by);
    }

    /// A routine allows for a boost that only lasts longer.
    #[inline]
    fn before_boost(f: &mut Running<'_>, id: Id, by: Boost) {
        let delta = f.delta();
        let site = f.state.site_mut(id);
        site.catch_up(delta);
        if site.boost == Boost::NONE || by.scale > site.boost.scale {
            site.interrupt(RESCALED, delta);
            if !id.is(Kind::Belt) {
                f.stir(id);
            }
        }
    }

    #[inline]
    fn before_write(f: &mut Running<'_>, id: Id) {
        // Conductors write to each other all the time. They have no routine, and nobody waits for one.
        if !id.is(Kind::HeatConductor) {
            f.rewrite(id);
        }
    }

    #[inline]
    fn before_new_power(f: &mut Running<'_>, id: Id) {
        if super::routines::reads_its_power(id.kind(), f.peek(id).power) {
            f.state.machines[id.index()].header.site.signals |= READY;
        } else {
            f.rewrite(id);
        }
    }

    #[inline]
    fn before_gain(f: &mut Running<'_>, id: Id, item: Item) {
        f.tell_of_gain(id, f.peek(id).items.held(item) == 0);
    }

    #[inline]
    fn before_loss(f: &mut Running<'_>, id: Id) {
        f.state.machines[id.index()].header.site.signals |= READY;
        f.tell_of_loss(id, ItemSet::ALL);
        f.stir(id);
    }

    #[inline]
    fn offer(f: &mut Running<'_>, me: Me, items: ItemSet) -> Option<Option<Item>> {
        f.offer_for_guest(me, items)
    }

    #[inline]
    fn spread(f: &mut Running<'_>, me: Me, liquid: Liquid, only: Option<Direction>) -> bool {
        f.spread_for_guest(me, liquid, only)
    }

    #[inline]
    fn known_heat(f: &mut Running<'_>, id: Id) -> Option<f32> {
        f.steady_heat(id)
    }

    #[inline(always)]
    fn step_networks(f: &mut Running<'_>) {
        if f.driver.networks.as_ref().is_some_and(|it| it.coast(&mut f.state, &f.driver.stirred)) {
            return;
        }
        let mut lazy = f.driver.networks.take().unwrap_or_default();
        f.step_networks_lazily(&mut lazy, |driver| &mut driver.stirred);
        f.driver.networks = Some(lazy);
    }
}
