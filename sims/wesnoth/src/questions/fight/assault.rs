//! Several attackers' plans, as text and as a page.

use maud::{Markup, html};
use sametick_kit::render::{BarChart, Cell, Table, Text};

use super::FightAnswer;
use crate::analysis::{Assault, Plan};
use crate::questions::words::{chance, fixed};
use crate::rules::advancement::kill_experience;
use crate::rules::odds::TOLERANCE;

pub(super) fn text(answer: &FightAnswer, assault: &Assault, text: &mut Text) {
    text.heading(headline(&assault.best)).table(&blows(answer, &assault.best));
    text.gap();
    for remark in remarks(answer, assault) {
        text.line(remark);
    }
    if let Some(advice) = advice(answer, assault) {
        text.heading(advice).table(&finishers(answer, assault));
    }
}

pub(super) fn page(answer: &FightAnswer, assault: &Assault) -> Markup {
    let dead_by = assault.best.blows.iter().scan(0.0, |dead, blow| {
        *dead += 100.0 * blow.kills;
        Some((&answer.attackers[blow.attacker].name, *dead))
    });
    html! {
        h2 { (headline(&assault.best)) }
        (blows(answer, &assault.best))
        p { @for remark in remarks(answer, assault) { (remark) br; } }
        @if let Some(advice) = advice(answer, assault) {
            (BarChart::new("after the attack of", "the defender is dead (%)", dead_by))
            h2 { (advice) }
            (finishers(answer, assault))
        }
    }
}

fn headline(best: &Plan) -> String {
    format!(
        "The best order kills {} of the time, and loses {} hp",
        chance(best.kills),
        fixed(best.lost, 4)
    )
}

fn blows(answer: &FightAnswer, plan: &Plan) -> Table {
    let mut table =
        Table::new(["", "attacker", "weapon", "attacks", "kills", "dies", "deals", "loses"]);
    for (turn, blow) in (1..).zip(&plan.blows) {
        let attacker = &answer.attackers[blow.attacker];
        table.row([
            Cell::number(turn),
            Cell::text(&attacker.name),
            Cell::text(&attacker.weapons[blow.weapon]),
            Cell::number(chance(blow.made)),
            Cell::number(chance(blow.kills)),
            Cell::number(chance(blow.dies)),
            Cell::number(fixed(blow.dealt, 2)),
            Cell::number(fixed(blow.lost, 2)),
        ]);
    }
    table
}

fn remarks(answer: &FightAnswer, assault: &Assault) -> Vec<String> {
    let Assault { best, given, costliest, adaptive_kills, .. } = assault;
    let result =
        |plan: &Plan| format!("kills {} and loses {} hp", chance(plan.kills), fixed(plan.lost, 4));
    let mut remarks = vec![format!("With the same weapons, the order given {}.", result(given))];
    if costliest.lost > best.lost.max(given.lost) + TOLERANCE {
        let names =
            costliest.blows.iter().map(|blow| answer.attackers[blow.attacker].name.as_str());
        let order = names.collect::<Vec<_>>().join(", ");
        remarks.push(format!("The costliest order {}: {order}.", result(costliest)));
    }
    if *adaptive_kills > best.kills + TOLERANCE {
        let kills = chance(*adaptive_kills);
        remarks.push(format!("Choosing each attack after seeing the one before kills {kills}."));
    }
    let defender = &answer.defender;
    let most_gained = answer
        .attackers
        .iter()
        .fold(0, |sum: i32, own| sum.saturating_add(kill_experience(own.level)));
    if let Some(next) = &defender.advances_as
        && defender.xp.saturating_add(most_gained) >= defender.max_xp
    {
        remarks.push(format!("If {} advances, it is taken to choose {next}.", defender.name));
    }
    remarks
}

fn advice(answer: &FightAnswer, assault: &Assault) -> Option<String> {
    let place = assault.leave_kill_to?;
    let name = &answer.attackers[place].name;
    Some(if assault.finishers[place].advances_by_kill {
        format!("Leave the kill to {name}, who advances by it")
    } else {
        format!("Nobody needs the kill to advance; it does most for {name}")
    })
}

fn finishers(answer: &FightAnswer, assault: &Assault) -> Table {
    let mut table =
        Table::new(["left to", "xp then", "it kills", "anyone kills", "hp lost", "order"]);
    for (profile, finisher) in answer.attackers.iter().zip(&assault.finishers) {
        let order = finisher.plan.blows.iter().map(|blow| {
            let attacker = &answer.attackers[blow.attacker];
            format!("{}:{}", blow.attacker + 1, attacker.weapons[blow.weapon])
        });
        table.row([
            Cell::text(&profile.name),
            Cell::number(format!("{}/{}", finisher.xp_after_kill, profile.max_xp)),
            Cell::number(chance(finisher.chance)),
            Cell::number(chance(finisher.plan.kills)),
            Cell::number(fixed(finisher.plan.lost, 2)),
            Cell::text(order.collect::<Vec<_>>().join(" ")),
        ]);
    }
    table
}
