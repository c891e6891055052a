//! From state version 1 to the present one.

use super::{SavedBody, SavedBuilding, SavedMachine, SavedWorld, Version, require, v1};
use crate::blocks::buffered_bridge::BufferedBridge;
use crate::blocks::conduit::Conduit;
use crate::blocks::crafter::Crafter;
use crate::blocks::drill::Drill;
use crate::blocks::extractor::Extractor;
use crate::blocks::gate::Gate;
use crate::blocks::incinerator::Incinerator;
use crate::blocks::item_source::ItemSource;
use crate::blocks::item_void::ItemVoid;
use crate::blocks::junction::Junction;
use crate::blocks::liquid_bridge::LiquidBridge;
use crate::blocks::liquid_void::LiquidVoid;
use crate::blocks::overdrive::Overdrive;
use crate::blocks::phase_bridge::PhaseBridge;
use crate::blocks::router::Router;
use crate::blocks::separator::Separator;
use crate::blocks::sorter::Sorter;
use crate::blocks::stack_belt::StackBelt;
use crate::blocks::unloader::{Slot, Unloader};
use crate::blocks::{Own, OwnState, Span, TileSet, by_kind};
use crate::rules::state::{Boost, Inventory, Queue, Shared, Tank};
use crate::rules::{BlockStats, Config, Item, Kind, Meter, Power, RuleError, Rules, StatChanges};

pub(super) fn upgrade(rules: Rules, old: v1::World) -> Result<SavedWorld, RuleError> {
    let changes = |v1::StatChanges { speed, craft_time, item_capacity, liquid_capacity }| {
        StatChanges { speed, craft_time, item_capacity, liquid_capacity }
    };
    let buildings = old.buildings.into_iter().map(|old| building(rules, old));
    Ok(SavedWorld {
        version: Version::Two,
        rules,
        width: old.width,
        height: old.height,
        visible: old.visible,
        stats: old.stats.into_iter().map(|(block, old)| (block, changes(old))).collect(),
        delta: old.delta,
        clock: old.clock,
        rng: old.rng,
        buildings: buildings.collect::<Result<_, _>>()?,
        order: old.order,
        shared: Shared { spare_ages: old.spare_ages, ..Shared::default() },
        power: Power::Given,
        networks: Vec::new(),
        logic: None,
    })
}

fn building(rules: Rules, old: v1::Building) -> Result<SavedBuilding, RuleError> {
    let stats = rules.table().get(old.block).ok_or(RuleError::NotInRules(old.block, rules))?;
    let body = match old.body {
        v1::Body::Belt { belt, ticked } => SavedBody::Belt { belt, ticked, halted: false },
        v1::Body::Machine(works) => SavedBody::Machine(Box::new(machine(rules, stats, *works)?)),
    };
    Ok(SavedBuilding {
        block: old.block,
        at: old.at,
        rot: old.rot,
        enabled: true,
        boost: Boost { scale: old.boost.scale, left: old.boost.left },
        items_out: old.items_out,
        neighbours: old.neighbours,
        body,
    })
}

/// Version 1 kept `efficiency` only for the kinds that show it, and neither `stocked` nor a drill's
/// `wet`. Each is set by the next update, before anything reads it.
fn machine(rules: Rules, stats: &BlockStats, old: v1::Works) -> Result<SavedMachine, RuleError> {
    let mut liquids = Tank { current: old.liquids.current, ..Tank::default() };
    liquids.amounts[..v1::LIQUIDS].copy_from_slice(&old.liquids.amounts);
    let v1::Meter { items_out, liquid_out, work, blocked, lacking_items, lacking_liquid, made } =
        old.meter;
    Ok(SavedMachine {
        own: own_state(rules, stats.kind, &old)?,
        config: match old.config {
            v1::Config::None => Config::None,
            v1::Config::Item(item) => Config::Item(item),
            v1::Config::Liquid(liquid) => Config::Liquid(liquid),
            v1::Config::Link(dx, dy) => Config::Link(dx, dy),
            v1::Config::Ground(ground, tiles) => Config::Ground(ground, tiles),
            v1::Config::Charge(charge) => Config::Charge(charge),
        },
        power: if stats.power_use.is_some() { old.power } else { 1.0 },
        efficiency: old.efficiency,
        stocked: false,
        cursor: old.cursor,
        stamp: old.stamp,
        items: Inventory::try_from(old.items).map_err(RuleError::Damaged)?,
        liquids,
        meter: Meter {
            items_out,
            liquid_out,
            work,
            blocked,
            lacking_items,
            lacking_liquid,
            made,
            ..Meter::default()
        },
    })
}

fn own_state(rules: Rules, kind: Kind, old: &v1::Works) -> Result<Own, RuleError> {
    let queues = match kind {
        Kind::Junction => 4,
        Kind::BufferedBridge => 1,
        _ => 0,
    };
    require(old.queues.len() == queues, "a building has the state of another kind")?;
    require(old.queues.iter().all(|it| it.len() <= Queue::LONGEST), "a queue is too long")?;
    let queue = |index: usize| {
        let mut queue = Queue::default();
        old.queues[index].iter().for_each(|queued| queue.push(queued.item, queued.entered));
        queue
    };
    let span =
        Span { senders: TileSet(old.senders), had_partner: old.had_partner, ..Span::default() };
    let &v1::Works { progress, warmup, total_progress, heat, charge, accumulator, turn, .. } = old;
    let last_taken = old.last_item;

    Ok(match kind {
        Kind::StackBelt => StackBelt { role: old.role, cooldown: old.cooldown }.into_own(),
        Kind::ItemSource => ItemSource { counter: old.counter }.into_own(),
        Kind::ItemVoid => {
            let mut void = ItemVoid::default();
            Item::all().zip(&old.item_totals).for_each(|(it, &total)| void.totals.add(it, total));
            void.into_own()
        }
        Kind::LiquidVoid => {
            let counted = old.liquid_totals.iter().rposition(|&total| total != 0.0);
            let totals = old.liquid_totals[..counted.map_or(0, |last| last + 1)].to_vec();
            LiquidVoid { totals }.into_own()
        }
        Kind::Crafter => {
            Crafter { progress, warmup, total_progress, ..Crafter::default() }.into_own()
        }
        Kind::Separator => {
            Separator { progress, warmup, total_progress, seed: old.seed }.into_own()
        }
        Kind::Incinerator => Incinerator { heat }.into_own(),
        Kind::Junction => Junction { lanes: Box::new([0, 1, 2, 3].map(queue)) }.into_own(),
        Kind::Router => {
            let mut router = Router { charge, giver_origin: old.giver_origin, ..Router::default() };
            router.turns[..v1::ITEMS].copy_from_slice(&old.turns);
            if rules == Rules::V7 {
                router.turns[0] = turn;
            }
            router.into_own()
        }
        Kind::Sorter => Sorter { turn }.into_own(),
        Kind::Gate => Gate { turn }.into_own(),
        Kind::BufferedBridge => {
            BufferedBridge { span, last_taken, queue: Box::new(queue(0)) }.into_own()
        }
        Kind::PhaseBridge => {
            let transport_counter = old.transport_counter;
            PhaseBridge { span, last_taken, transport_counter, accumulator }.into_own()
        }
        Kind::LiquidBridge => LiquidBridge { span, warmup }.into_own(),
        Kind::Unloader => Unloader {
            unload_timer: old.unload_timer,
            last_candidate: old.last_item,
            slots: old
                .slots
                .iter()
                .map(|it| Slot { neighbour: it.neighbour, age: it.age })
                .collect(),
        }
        .into_own(),
        Kind::Conduit => Conduit { idle: old.idle }.into_own(),
        Kind::Drill => Drill { progress, warmup, wet: 0.0 }.into_own(),
        Kind::Extractor => Extractor { accumulator }.into_own(),
        Kind::Overdrive => {
            let (phase_heat, use_progress) = (old.phase_heat, old.use_progress);
            Overdrive { heat, phase_heat, charge, use_progress }.into_own()
        }
        // Version 1's other kinds had no state of their own.
        other => by_kind!(other, K => <K as Default>::default().into_own()),
    })
}
