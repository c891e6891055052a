//! The one thing that holds a factory back.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{mean_work, several};
use crate::analysis::chain::{Trade, made_by};
use crate::analysis::{Crafter, Rig, Thing, Throughput, Traffic};
use crate::{Tile, World};

/// Makers that work this much of the time have no more to give.
const FLAT_OUT: f64 = 0.95;
/// No chain of production is longer, unless it is a ring.
const MOST_STAGES: usize = 8;

/// What keeps the last machines from their nominal rate.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Limit {
    /// What sort of thing it is.
    pub kind: LimitKind,
    /// The origin of the building that shows it best.
    pub at: Tile,
    /// The item or liquid that it concerns.
    pub thing: Option<Thing>,
    /// The same in words.
    pub message: String,
}

/// What sort of thing a [`Limit`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LimitKind {
    /// A belt, bridge or unloader carries all that it can.
    Carrier,
    /// The crafters that make an input work all the time.
    Makers,
    /// The drills, pumps or extractors that win an input work all the time.
    Miners,
    /// A source gives all that it is allowed to.
    Source,
    /// An input is there, and some machines get too little of it.
    Distribution,
    /// A product is not taken away fast enough.
    Collection,
    /// Nothing moves any more.
    Jam,
    /// An input cannot reach the machines at all.
    NoWayIn,
    /// A product cannot reach an outlet at all.
    NoWayOut,
    /// A processor switches the machines off.
    Processor,
    /// They get too little heat.
    Heat,
    /// They get too little power.
    Power,
    /// They are reconstructors that get too few units.
    Units,
    /// A reactor explodes.
    Explosion,
    /// They have nothing to work on.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Lacks(Thing),
    Blocked,
    Disabled,
    Cold,
    Unpowered,
    WithoutUnit,
    Other,
}

struct Inquiry<'a> {
    rig: &'a Rig,
    world: &'a World,
    run: &'a Throughput,
}

pub(super) fn find(rig: &Rig, run: &Throughput, last: Vec<&Crafter>) -> Option<Limit> {
    let inquiry = Inquiry { rig, world: rig.world(), run };
    if let Some(explosion) = run.explosion {
        let message =
            format!("the reactor at {} explodes after {:.0} s", explosion.at, explosion.seconds);
        return Some(limit(LimitKind::Explosion, explosion.at, None, message));
    }
    let mut machines = last;
    for stage in 0..=MOST_STAGES {
        let (cause, victims) = main_cause(&machines)?;
        let Cause::Lacks(thing) = cause else {
            return Some(inquiry.other_than_lack(cause, &victims));
        };
        let makers = inquiry.makers_of(thing);
        let is_passed_up = stage < MOST_STAGES
            && inquiry.reaches(thing, &victims)
            && mean_work(&makers) < FLAT_OUT
            && main_cause(&makers).is_some_and(|(cause, _)| cause != Cause::Blocked);
        if !is_passed_up {
            return Some(inquiry.lack(thing, &victims, &makers));
        }
        machines = makers;
    }
    None
}

fn losses(crafter: &Crafter) -> impl Iterator<Item = (Cause, f64)> {
    let lacks = crafter.starved.iter().map(|(&thing, &share)| (Cause::Lacks(thing), share));
    let cold = crafter.heat.map_or(0.0, |heat| heat.cold);
    let known = [
        (Cause::Blocked, crafter.blocked),
        (Cause::Disabled, crafter.disabled),
        (Cause::Cold, cold),
        (Cause::Unpowered, crafter.unpowered),
        (Cause::WithoutUnit, crafter.without_unit),
    ];
    let explained =
        crafter.starved.values().sum::<f64>() + known.iter().map(|it| it.1).sum::<f64>();
    lacks.chain(known).chain([(Cause::Other, 1.0 - crafter.working - explained)])
}

/// What costs these machines the most time, and those that it costs any, worst first.
fn main_cause<'a>(machines: &[&'a Crafter]) -> Option<(Cause, Vec<&'a Crafter>)> {
    let hindered = || machines.iter().copied().filter(|machine| machine.hindrance.is_some());
    let mut totals = BTreeMap::<Cause, f64>::new();
    hindered()
        .flat_map(losses)
        .for_each(|(cause, share)| *totals.entry(cause).or_default() += share);
    let (cause, _) =
        totals.into_iter().reduce(|most, next| if next.1 > most.1 { next } else { most })?;
    let loss = |machine: &Crafter| losses(machine).find(|it| it.0 == cause).map_or(0.0, |it| it.1);
    let mut victims: Vec<&Crafter> = hindered().filter(|machine| loss(machine) > 0.0).collect();
    victims.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
    (!victims.is_empty()).then_some((cause, victims))
}

/// Such as `the kiln at (4, 7) and 2 more`.
fn named(machines: &[&Crafter]) -> String {
    let first = format!("the {} at {}", machines[0].block, machines[0].at);
    if machines.len() > 1 { format!("{first} and {} more", machines.len() - 1) } else { first }
}

fn limit(kind: LimitKind, at: Tile, thing: Option<Thing>, message: String) -> Limit {
    Limit { kind, at, thing, message }
}

impl<'a> Inquiry<'a> {
    fn made_at(&self, at: Tile) -> Vec<Thing> {
        self.world.building(at).map_or(Vec::new(), |building| made_by(self.world, &building))
    }

    fn makers_of(&self, thing: Thing) -> Vec<&'a Crafter> {
        self.run.crafters.iter().filter(|it| self.made_at(it.at).contains(&thing)).collect()
    }

    fn reaches(&self, thing: Thing, machines: &[&Crafter]) -> bool {
        let reaching = self.rig.connections.reaching.get(&machines[0].at);
        reaching.is_some_and(|things| things.contains(&thing))
    }

    fn lack(&self, thing: Thing, victims: &[&Crafter], makers: &[&Crafter]) -> Limit {
        let (at, who) = (victims[0].at, named(victims));
        if !self.reaches(thing, victims) {
            return limit(
                LimitKind::NoWayIn,
                at,
                Some(thing),
                format!("no {thing} can reach {who}"),
            );
        }
        if !makers.is_empty() && mean_work(makers) >= FLAT_OUT {
            let is_mined = Trade::of(&self.world.table()[makers[0].block]) == Some(Trade::Mining);
            let kind = if is_mined { LimitKind::Miners } else { LimitKind::Makers };
            let blocks = several(makers.iter().map(|maker| maker.block));
            let message = format!("too little {thing} comes from {blocks}, at work all the time");
            return limit(kind, makers[0].at, Some(thing), message);
        }
        let sources = self.run.buildings.iter().filter(|it| self.made_at(it.at).contains(&thing));
        let mut limited = sources.filter_map(|it| Some((it, self.rig.steward.limit_at(it.at)?)));
        if let Some((source, most)) = limited.find(|(it, most)| it.per_second >= FLAT_OUT * most) {
            let message =
                format!("the {thing} source at {} is limited to {most} a second", source.at);
            return limit(LimitKind::Source, source.at, Some(thing), message);
        }
        self.full_carrier(thing).or_else(|| self.jam(victims)).unwrap_or_else(|| {
            let message = format!("too little {thing} gets through to {who}");
            limit(LimitKind::Distribution, at, Some(thing), message)
        })
    }

    fn other_than_lack(&self, cause: Cause, victims: &[&Crafter]) -> Limit {
        let (at, who) = (victims[0].at, named(victims));
        match (cause, victims[0].heat) {
            (Cause::Blocked, _) => self.blockage(victims),
            (Cause::Disabled, _) => {
                limit(LimitKind::Processor, at, None, format!("a processor switches off {who}"))
            }
            (Cause::Cold, Some(heat)) => {
                let message =
                    format!("too little heat for {who}: {:.1} of {}", heat.gets, heat.wants);
                limit(LimitKind::Heat, at, None, message)
            }
            (Cause::Unpowered, _) => {
                limit(LimitKind::Power, at, None, format!("too little power for {who}"))
            }
            (Cause::WithoutUnit, _) => {
                limit(LimitKind::Units, at, None, format!("too few units come to {who}"))
            }
            _ => limit(LimitKind::Other, at, None, format!("there is no work for {who}")),
        }
    }

    fn blockage(&self, victims: &[&Crafter]) -> Limit {
        let (at, who) = (victims[0].at, named(victims));
        let made = self.made_at(at);
        let is_stuck = |thing: &&Thing| self.rig.connections.products.get(thing) == Some(&false);
        if let Some(&thing) = made.iter().find(is_stuck) {
            let message = format!("the {thing} from {who} can reach no outlet");
            return limit(LimitKind::NoWayOut, at, Some(thing), message);
        }
        let carrier = made.iter().find_map(|&thing| self.full_carrier(thing));
        carrier.or_else(|| self.jam(victims)).unwrap_or_else(|| {
            let product = if let [thing] = made[..] { thing.name() } else { "output" };
            let message = format!("the {product} of {who} is not taken away fast enough");
            limit(LimitKind::Collection, at, made.first().copied(), message)
        })
    }

    fn full_carrier(&self, thing: Thing) -> Option<Limit> {
        let carries = |it: &&Traffic| {
            it.is_at_capacity() && (it.holds.contains(&thing) || it.set_to == Some(thing))
        };
        let carrier = self.run.buildings.iter().find(carries)?;
        let Traffic { block, at, per_second, .. } = *carrier;
        let load = if carrier.holds.len() > 1 { "items" } else { thing.name() };
        let message =
            format!("the {block} at {at} carries all it can, {per_second:.2} {load} a second");
        Some(limit(LimitKind::Carrier, at, Some(thing), message))
    }

    fn jam(&self, victims: &[&Crafter]) -> Option<Limit> {
        let distance =
            |it: &&Traffic| it.at.x.abs_diff(victims[0].at.x) + it.at.y.abs_diff(victims[0].at.y);
        let jammed = self.run.buildings.iter().filter(|it| it.is_jammed()).min_by_key(distance);
        let jammed = jammed.filter(|_| victims[0].working == 0.0)?;
        let message = format!(
            "nothing moves past the {} at {}, which idles {}",
            jammed.block,
            jammed.at,
            named(victims)
        );
        Some(limit(LimitKind::Jam, jammed.at, None, message))
    }
}
