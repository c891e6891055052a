//! The updates of the common kinds, cut down to what changes from tick to tick.
//!
//! A routine is made just after its building's update by the shared rule. It holds what stays the
//! same until the building is [rewritten](super::signals::REWRITTEN), and performs the rule's
//! remaining operations in the rule's order.

mod belts;
mod brewers;
mod bridges;
mod carriers;
mod crafters;
mod drills;
mod ducts;
mod generators;
mod heaters;
mod needs;
mod pace;
mod pipes;
mod processors;
mod projectors;
mod ranking;
mod separators;
mod unloaders;
mod wells;

use super::scene::Scene;
use super::{Running, Then, Ways};
use crate::blocks::{Nap, Trait};
use crate::rules::state::Id;
use crate::rules::{Kind, Me};
use belts::{Conveying, Stacking};
use brewers::{Brewing, Splitting};
use bridges::{Beaming, Landing, Queueing, Unpacking};
use carriers::{Crossing, Routing, Sourcing};
use crafters::Crafting;
use drills::Drilling;
use ducts::{Arching, Ducting, Fetching};
use generators::Burning;
use heaters::{Heating, Roasting};
use pipes::{Piping, Pushing, Spilling, Spreading};
use processors::Processing;
use projectors::Projecting;
pub(super) use ranking::Parties;
use separators::Separating;
use unloaders::Unloading;
use wells::{Pumping, Welling};

/// A machine's routine. Its update is a `tick`, and then perhaps an `act`.
trait Follows {
    /// Does what happens in every update, and returns whether more is to be done.
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool;

    /// Does the rest, such as handing over an item.
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways);
}

macro_rules! routines {
    ($($name:ident,)*) => {
        #[derive(Clone, Debug)]
        #[repr(u8)]
        pub(super) enum Routine {
            /// It has none, and is a [guest](super::guests) until the next edit.
            Ruled,
            /// Its updates change nothing.
            Resting,
            /// It is disabled, and has no body then.
            Halted,
            Conveying(Conveying),
            $($name($name),)*
        }

        impl Routine {
            #[inline(always)]
            pub(super) fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
                match self {
                    Self::Ruled | Self::Resting | Self::Conveying(_) => false,
                    Self::Halted => {
                        let meter = &mut scene.header(me).meter;
                        meter.disabled = meter.disabled.wrapping_add(1);
                        false
                    }
                    $(Self::$name(routine) => routine.tick(scene, me, ways),)*
                }
            }

            #[inline(always)]
            pub(super) fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) -> Then {
                match self {
                    Self::Ruled | Self::Resting | Self::Conveying(_) | Self::Halted => {}
                    $(Self::$name(routine) => routine.act(f, me, ways),)*
                }
                let is_asleep = matches!(self, Self::Piping(_)) && !f[me].site.is_listed();
                if is_asleep { Then::Halt } else { Then::Next }
            }
        }

        $(impl From<$name> for Routine {
            fn from(routine: $name) -> Self {
                Self::$name(routine)
            }
        })*
    };
}

routines! {
    Sourcing, Routing, Crossing, Stacking, Queueing, Unpacking, Beaming, Landing, Unloading,
    Ducting, Arching, Fetching, Spreading, Spilling, Pushing, Piping,
    Crafting, Brewing, Splitting, Separating, Heating, Roasting,
    Welling, Pumping, Drilling, Burning, Projecting, Processing,
}

/// Adds to a counter, takes off the period as often as it fits, and returns how often.
#[inline(always)]
fn count_off(counter: &mut f32, gain: f32, period: f32) -> u32 {
    let (mut value, mut rounds) = (*counter + gain, 0);
    while value >= period {
        value -= period;
        rounds += 1;
    }
    *counter = value;
    rounds
}

/// Whether the routine of a machine with this power satisfaction needs only a signal to allow for
/// another.
pub(super) fn reads_its_power(kind: Kind, power: f32) -> bool {
    use Kind::*;
    matches!(kind, Crafter | Separator | Drill | Overdrive | Heater)
        || (matches!(kind, Pump | Extractor) && power != 1.0)
}

impl Routine {
    /// The routine of a building that has just been updated, if it can have one.
    #[inline(always)]
    pub(super) fn of(f: &mut Running<'_>, id: Id, ways: &mut Ways) -> Option<Self> {
        use Kind::*;
        let make = match id.kind() {
            Belt => Conveying::of,
            Crafter => Crafting::of,
            Separator => Separating::of,
            Pump | Extractor => Pumping::of,
            Drill => Drilling::of,
            Overdrive => Projecting::of,
            Heater => Heating::of,
            Processor => Processing::of,
            _ if !f.site(id).enabled => Self::of_disabled,
            ItemSource => Sourcing::of,
            Router => Routing::of,
            Junction => Crossing::of,
            StackBelt => Stacking::of,
            BufferedBridge => Queueing::of,
            PhaseBridge => Beaming::of,
            Unloader => Unloading::of,
            Duct | DuctRouter | DuctGate => Ducting::of,
            DuctBridge => Arching::of,
            DuctUnloader => Fetching::of,
            LiquidSource | LiquidRouter => Spreading::of,
            Conduit => Piping::of,
            LiquidBridge => Pushing::of_bridge,
            ConduitBridge => Pushing::of_conduit_bridge,
            Burner => Burning::of,
            _ => return Some(Self::Ruled),
        };
        let dt = f.delta() * f.site(id).boost.scale;
        // Only a cursor within the list is left as it is by a whole round.
        let is_usual = id.is(Belt)
            || usize::from(f.peek(id).cursor) < f.peek(id).neighbours.len().max(1)
            || id.is(DuctGate);
        if dt > Nap::LONGEST_DT || !is_usual {
            return None;
        }
        make(f, Me(id), dt, ways)
    }

    /// Whether it depends on its building's `dt` or `scale`.
    pub(super) fn keeps_a_pace(&self) -> bool {
        use Routine::*;
        !matches!(
            self,
            Resting | Halted | Unpacking(_) | Spreading(_) | Spilling(_) | Pushing(_) | Piping(_)
        )
    }

    fn of_disabled(_: &mut Running<'_>, me: Me, _: f32, _: &mut Ways) -> Option<Self> {
        let kind = me.id().kind();
        (kind.has(Trait::Halts) && !kind.has(Trait::Settles)).then_some(Self::Halted)
    }
}

/// What nearly every module of routines uses.
mod prelude {
    pub(super) use super::super::scene::Scene;
    pub(super) use super::super::tracing::Retry;
    pub(super) use super::super::{Running, Then, Ways};
    pub(super) use super::{Follows, Routine, count_off};
    pub(super) use crate::rules::num::{clamp, min, remainder, toward};
    pub(super) use crate::rules::state::{Header, Id, ItemSet, Link};
    pub(super) use crate::rules::{Item, Kind, Liquid, Me};
}
