//! The routines of crafters that make liquids.

use super::super::outlets::{Outlets, Spread};
use super::needs::add_product;
use super::pace::Pace;
use super::prelude::*;
use crate::blocks::TileSet;
use crate::blocks::crafter::{BRIM, Crafter};
use crate::rules::num::max;

/// A crafter that makes one liquid.
#[derive(Clone, Debug)]
pub(in super::super) struct Brewing {
    pace: Pace,
    product: Spread,
    rate: f32,
    /// From this amount on it has no room.
    full: f32,
}

impl Brewing {
    pub(super) fn of(
        f: &mut Running<'_>,
        me: Me,
        pace: Pace,
        (liquid, rate): (Liquid, f32),
        ways: &mut Ways,
    ) -> Self {
        ways.outlets.trace(f, me, liquid, TileSet::default());
        let product = Spread::by_halves(liquid, f.stats(me.id()).liquid_capacity);
        Self { pace, product, rate, full: product.capacity - BRIM }
    }
}

impl Follows for Brewing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.pace.needs.review(header);
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = header.liquids.amount(liquid);
        let (had_room, mut share) = (held < self.full, 1.0);
        let efficiency = self.pace.needs.settle(scene, me, had_room);
        let (own, header) = scene.parts::<Crafter>(me);
        if efficiency > 0.0 {
            let (work, space) = (efficiency * self.pace.needs.dt, capacity - held);
            share = min(space / (self.rate * work), 1.0);
            held = add_product(header, liquid, held, min(space, self.rate * (work * share)));
        }
        let crafts = self.pace.advance(own, efficiency, share);
        let (left, is_unfinished) = ways.outlets.spread::<false>(scene, me, &self.product, held);
        if had_room != (left < self.full) {
            scene.stirred.insert(me);
        }
        crafts || is_unfinished
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        self.pace.finish_if_due::<Crafter>(f, me);
        ways.outlets.finish(f, me, &self.product);
    }
}

/// A crafter that makes two liquids, each for a side of its own.
#[derive(Clone, Debug)]
pub(in super::super) struct Splitting {
    pace: Pace,
    products: Box<[Product; 2]>,
}

#[derive(Clone, Debug)]
struct Product {
    what: Spread,
    rate: f32,
    outlets: Outlets,
}

impl Splitting {
    /// `None` unless all its outlets are plain, since the second liquid would otherwise go first.
    pub(super) fn of(f: &mut Running<'_>, me: Me, pace: Pace) -> Option<Self> {
        let stats = f.stats(me.id());
        let (&[first, second], &[left, right]) =
            (&stats.output_liquids[..], &stats.output_sides[..])
        else {
            return None;
        };
        let products = [(first, left), (second, right)].map(|((liquid, rate), turns)| {
            let mut outlets = Outlets::toward(Some(f[me].site.rot.turned(turns.into())));
            outlets.trace(f, me, liquid, TileSet::default());
            Product { what: Spread::by_halves(liquid, stats.liquid_capacity), rate, outlets }
        });
        let is_usual = left != right && products.iter().all(|product| product.outlets.are_plain);
        is_usual.then(|| Self { pace, products: Box::new(products) })
    }

    #[inline(always)]
    fn has_room(&self, header: &Header) -> bool {
        let fits = |it: &Product| header.liquids.amount(it.what.liquid) < it.what.capacity - BRIM;
        self.products.iter().any(fits)
    }

    /// Makes what fits of both liquids, and returns the share of its work that the roomier allows.
    #[inline(always)]
    fn make(&self, header: &mut Header, efficiency: f32) -> f32 {
        let work = efficiency * self.pace.needs.dt;
        let [first, second] = self.products.each_ref().map(|Product { what, rate, .. }| {
            (what.capacity - header.liquids.amount(what.liquid)) / (rate * work)
        });
        let share = min(max(first, second), 1.0);
        header.meter.wasted_work += f64::from(efficiency * (1.0 - share));
        for Product { what, rate, .. } in &*self.products {
            let held = header.liquids.amount(what.liquid);
            add_product(
                header,
                what.liquid,
                held,
                min(what.capacity - held, rate * (work * share)),
            );
        }
        share
    }
}

impl Follows for Splitting {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.pace.needs.review(header);
        }
        let had_room = self.has_room(header);
        let efficiency = self.pace.needs.settle(scene, me, had_room);
        let (own, header) = scene.parts::<Crafter>(me);
        let share = if efficiency > 0.0 { self.make(header, efficiency) } else { 1.0 };
        let crafts = self.pace.advance(own, efficiency, share);
        let mut has_woken = false;
        for Product { what, outlets, .. } in &*self.products {
            let held = scene.header(me).liquids.amount(what.liquid);
            has_woken |= outlets.spread::<false>(scene, me, what, held).1;
        }
        if had_room != self.has_room(scene.header(me)) {
            scene.stirred.insert(me);
        }
        crafts || has_woken
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        self.pace.finish_if_due::<Crafter>(f, me);
        self.products.iter().for_each(|product| product.outlets.finish(f, me, &product.what));
    }
}
