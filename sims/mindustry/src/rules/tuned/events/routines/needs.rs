//! Settling `efficiency`, for a machine whose items and power stay the same.

use super::Events;
use crate::rules::num::min;
use crate::rules::power::Stirred;
use crate::rules::settle::LEAST_SUPPLY;
use crate::rules::state::Header;
use crate::rules::{Factory, Liquid, Me};

#[derive(Clone, Copy, Debug)]
pub(super) struct Needs {
    pub dt: f32,
    /// Its efficiency if it has room and enough liquid.
    pub most: f32,
    /// A bit for each input item that it lacks.
    lacking: u8,
    liquid: Option<Liquid>,
    rate: f32,
    per_update: f32,
}

/// How an update settles. Working it out changes nothing.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub has_room: bool,
    supply: f32,
    pub efficiency: f32,
}

impl Needs {
    /// `None` if it drinks more than one liquid.
    #[inline]
    pub(super) fn of(f: &Factory<'_, Events>, me: Me) -> Option<Self> {
        let (stats, header) = (f.stats(me.id()), &f[me]);
        let (liquid, rate) = match stats.input_liquids[..] {
            [] => (None, 0.0),
            [(liquid, rate)] => (Some(liquid), rate),
            _ => return None,
        };
        let mut lacking = 0;
        for (index, &(item, count)) in stats.input_items.iter().enumerate() {
            lacking |= u8::from(header.items.held(item) < count) << index;
        }
        let dt = f.delta() * header.site.boost.scale;
        let most = if lacking == 0 { header.power } else { 0.0 };
        Some(Self { dt, most, lacking, liquid, rate, per_update: rate * dt })
    }

    #[inline(always)]
    pub(super) fn settle(&self, header: &Header, has_room: bool) -> Settled {
        let efficiency = if has_room { self.most } else { 0.0 };
        match self.liquid.map(|liquid| header.liquids.amount(liquid)) {
            Some(amount) if amount < self.per_update => {
                let supply = min(amount / self.per_update, 1.0);
                Settled { has_room, supply, efficiency: min(efficiency, supply) }
            }
            _ => Settled { has_room, supply: 1.0, efficiency },
        }
    }

    /// Enters what was settled, and drains the input liquid. `me` is the machine's index.
    #[inline(always)]
    pub(super) fn drink(
        &self,
        header: &mut Header,
        settled: Settled,
        me: usize,
        stirred: &mut Stirred,
    ) {
        let Settled { has_room, supply, efficiency } = settled;
        if header.stocked != (self.lacking == 0 && supply > LEAST_SUPPLY) {
            header.stocked = !header.stocked;
            stirred.insert(me);
        }
        header.efficiency = efficiency;
        let meter = &mut header.meter;
        if !has_room {
            meter.blocked = meter.blocked.wrapping_add(1);
            return;
        }
        if supply < 1.0 {
            meter.lacking_liquid += f64::from(1.0 - supply);
        }
        if efficiency > 0.0 {
            meter.work += f64::from(efficiency);
            if let Some(liquid) = self.liquid {
                header.liquids.drain(liquid, self.rate * (efficiency * self.dt));
            }
        } else {
            for (index, count) in meter.lacking_items.iter_mut().enumerate() {
                *count = count.wrapping_add(u64::from(self.lacking >> index & 1));
            }
        }
    }
}
