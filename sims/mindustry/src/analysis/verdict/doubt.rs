//! Why a shortfall may not be the design's.

use super::{Limit, LimitKind};
use crate::analysis::{Reason, Rig, Thing, Throughput, Warning};

/// Each reason to think that the limit comes from how the schematic was fed or simulated.
pub(super) fn doubts(rig: &Rig, run: &Throughput, limit: &Limit) -> Vec<String> {
    let warns = |is_it: fn(&Warning) -> bool| run.warnings.iter().any(is_it);
    let guessed = || run.added.iter().filter(|added| added.is_guess());
    let is_about_flow = !matches!(
        limit.kind,
        LimitKind::Makers
            | LimitKind::Miners
            | LimitKind::Heat
            | LimitKind::Processor
            | LimitKind::Source
            | LimitKind::Power
            | LimitKind::Units
            | LimitKind::Other
    );
    let is_given = |at| {
        run.grounds.iter().any(|it| it.at == at && it.reason == Reason::Given)
            || run.walls.iter().any(|it| it.at == at && it.reason == Reason::Given)
    };
    let is_mined_by_guess = run.grounds.iter().filter(|it| it.reason == Reason::Guess).any(|it| {
        limit.thing.is_some()
            && rig.world().table().grounds()[it.ground.id()].item.map(Thing::Item) == limit.thing
    });
    let depends_on_ground = match limit.kind {
        LimitKind::Miners => !is_given(limit.at),
        LimitKind::Makers => {
            let maker = rig.world().building(limit.at);
            maker.is_some_and(|it| it.stats().attribute.is_some()) && !is_given(limit.at)
        }
        kind => kind == LimitKind::Distribution && is_mined_by_guess,
    };

    let doubts = [
        (limit.kind == LimitKind::Source, "a source is limited"),
        (
            limit.kind == LimitKind::NoWayIn && !rig.plan().only_given,
            "we found no way in for an input",
        ),
        (
            limit.kind == LimitKind::NoWayOut && !rig.plan().only_given,
            "we found no way out for a product",
        ),
        (
            is_about_flow
                && rig.search.is_none()
                && rig.plan().only_given
                && limit.kind != LimitKind::Carrier,
            "only the given sources and outlets were used",
        ),
        (
            is_about_flow
                && rig.search.is_none()
                && !rig.plan().only_given
                && limit.kind != LimitKind::Carrier,
            "only one feeding was tried",
        ),
        (
            is_about_flow
                && (guessed().any(|it| it.supplies.is_some())
                    || run.stocks.iter().any(|it| it.reason == Reason::Guess)),
            "the layout does not mark every entrance",
        ),
        (
            is_about_flow && guessed().any(|it| it.supplies.is_none()),
            "the layout does not mark every exit",
        ),
        (
            is_about_flow && rig.search.as_ref().is_some_and(|it| !it.is_complete),
            "the search ran out of trials",
        ),
        (limit.kind == LimitKind::Jam, "our sources never run short, unlike a real supply"),
        (depends_on_ground, "the ground is a guess"),
        (limit.kind == LimitKind::Heat, "more heat may come from outside"),
        (
            limit.kind == LimitKind::Units && warns(|it| matches!(it, Warning::NoUnitFactory(_))),
            "units must come from outside, and none are supplied",
        ),
        (
            limit.kind == LimitKind::Units && warns(|it| matches!(it, Warning::NoUnits(_))),
            "the run may be too short",
        ),
        (limit.kind == LimitKind::Explosion, "thorium comes at a set time, and never runs short"),
        (limit.kind == LimitKind::Other, "what it needs may lie outside the schematic"),
        (
            warns(|it| matches!(it, Warning::CommandsUnits(_))),
            "a program commands units, and there are none",
        ),
        (
            limit.kind == LimitKind::Processor,
            "its program reacts to the stocks and the power that we give it",
        ),
        (!run.left_out.is_empty(), "some blocks are not simulated"),
    ];
    doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| doubt.1.to_owned()).collect()
}
