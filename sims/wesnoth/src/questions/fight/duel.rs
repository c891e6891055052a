//! One attacker's weapons, as text and as a page.

use std::collections::BTreeSet;

use maud::{Markup, html};
use sametick_kit::render::{Cell, Table, Text, Tone, counted};

use super::{FightAnswer, Profile};
use crate::analysis::{Bout, Duel, FighterReport};
use crate::questions::words::{self, chance, fixed};
use crate::{Fate, Role};

const STYLE: &str = "\
.pair{display:flex;flex-wrap:wrap;gap:0 2.5rem;align-items:flex-start}\
.pair td,.pair th{padding:.1rem .5rem}\
.bar{height:.7rem;min-width:1px;margin-top:.4rem;background:var(--series-0)}\
.bar.death{background:var(--bad)}";

/// The columns that only some fights need.
type Column = (&'static str, fn(&Fate) -> f64);
const EXTRAS: [Column; 4] = [
    ("poisoned", |fate| fate.poisoned),
    ("slowed", |fate| fate.slowed),
    ("petrified", |fate| fate.petrified),
    ("advances", |fate| fate.advances),
];

pub(super) fn text(answer: &FightAnswer, duel: &Duel, text: &mut Text) {
    for bout in &duel.bouts {
        text.heading(title(duel, bout)).table(&summary(answer, bout));
        for warning in hidden_deaths(answer, bout) {
            text.toned(Tone::Warning, warning).line("");
        }
        for remark in remarks(answer, bout) {
            text.line(remark);
        }
        for (profile, report) in
            fighters(answer, bout).into_iter().filter(|_| answer.shows_outcomes)
        {
            let mut table = Table::new([&profile.name, "true", "the game", "its dialog"]);
            for hp in outcomes(report) {
                table.row(outcome(report, hp).map(Cell::number));
            }
            text.gap().table(&table);
        }
    }
}

pub(super) fn page(answer: &FightAnswer, duel: &Duel) -> Markup {
    html! {
        style { (STYLE) }
        @for bout in &duel.bouts {
            h2 { (title(duel, bout)) }
            (summary(answer, bout))
            @for warning in hidden_deaths(answer, bout) { p.note { strong { (warning) } } }
            p { @for remark in remarks(answer, bout) { (remark) br; } }
            div.pair { @for (profile, report) in fighters(answer, bout) { (bars(profile, report)) } }
        }
        p.faint { "Shaded rows can happen, and the game's dialog does not list them." }
    }
}

fn bars(profile: &Profile, report: &FighterReport) -> Markup {
    let likeliest =
        report.odds.hp.entries().iter().map(|entry| entry.1).fold(f64::EPSILON, f64::max);
    html! {
        div {
            h3 { (profile.name) }
            table {
                tr { @for heading in ["hp", "true", "the game", "its dialog", ""] { th.number { (heading) } } }
                @for hp in outcomes(report) {
                    @let truth = report.odds.hp.chance(hp);
                    tr.marked[truth > 0.0 && !report.dialog.lists(hp)] {
                        @for figure in outcome(report, hp) { td.number { (figure) } }
                        td { @if truth > 0.0 {
                            div.bar.death[hp == 0] style={ "width:" (fixed(110.0 * truth / likeliest, 0)) "px" } {}
                        } }
                    }
                }
            }
        }
    }
}

fn fighters<'a>(answer: &'a FightAnswer, bout: &'a Bout) -> [(&'a Profile, &'a FighterReport); 2] {
    [(&answer.attackers[0], &bout.attacker), (&answer.defender, &bout.defender)]
}

fn title(duel: &Duel, bout: &Bout) -> String {
    let weapon = bout.attacker.weapon.as_ref();
    let mut title = format!(
        "{} against {}",
        words::weapon(weapon),
        words::weapon(bout.defender.weapon.as_ref())
    );
    if bout.leader == Role::Defender {
        title += ", which strikes first";
    }
    if duel.bouts.len() > 1 && weapon.map(|weapon| weapon.place) == duel.preselected {
        title += "; preselected";
    }
    title
}

fn summary(answer: &FightAnswer, bout: &Bout) -> Table {
    let needed =
        |(_, figure): &&Column| Role::BOTH.iter().any(|&role| figure(&bout[role].odds) > 0.0);
    let extras: Vec<&Column> = EXTRAS.iter().filter(needed).collect();
    let headings = ["", "dies", "mean hp", "unscathed"];
    let mut table = Table::new(headings.into_iter().chain(extras.iter().map(|extra| extra.0)));
    for (profile, FighterReport { odds, prediction, differs, .. }) in fighters(answer, bout) {
        let figures = [chance(odds.dies), fixed(odds.hp.mean(), 2), chance(odds.untouched)];
        let figures = figures.into_iter().chain(extras.iter().map(|extra| chance(extra.1(odds))));
        table.row([Cell::text(&profile.name)].into_iter().chain(figures.map(Cell::number)));
        if *differs {
            let hp = &prediction.hp;
            let figures = [chance(hp.death()), fixed(hp.mean(), 2), chance(prediction.untouched)];
            table.row([Cell::text("- the game says")].into_iter().chain(figures.map(Cell::number)));
        }
    }
    table
}

fn hidden_deaths(answer: &FightAnswer, bout: &Bout) -> Vec<String> {
    let hidden = fighters(answer, bout).into_iter().filter(|(_, report)| report.hidden_death);
    let sentence = |(profile, report): (&Profile, &FighterReport)| {
        let dies = chance(report.odds.dies);
        format!("The dialog shows no death for {}, who dies {dies} of the time.", profile.name)
    };
    hidden.map(sentence).collect()
}

fn remarks(answer: &FightAnswer, bout: &Bout) -> Vec<String> {
    let mut remarks = Vec::new();
    for (profile, report) in fighters(answer, bout) {
        let name = &profile.name;
        let living: Vec<_> = report.left_out.iter().filter(|(hp, _)| *hp > 0).collect();
        let total = chance(living.iter().map(|entry| entry.1).sum());
        match living[..] {
            [] => {}
            [(hp, _)] => {
                remarks.push(format!("The dialog leaves out {name} at {hp} hp ({total})."))
            }
            _ => {
                let count = counted(living.len() as u64, "way");
                remarks.push(format!(
                    "The dialog leaves out {count} in which {name} lives ({total} in all)."
                ));
            }
        }
        if let Some(next) = profile.advances_as.as_ref().filter(|_| report.odds.advances > 0.0) {
            remarks.push(format!("If {name} advances, it is taken to choose {next}."));
        }
    }
    remarks.extend(bout.departures.iter().map(|why| format!("The game {}.", why.explanation())));
    if bout.departures.is_empty() && !bout.attacker.differs && !bout.defender.differs {
        remarks.push("The game calculates these hit points correctly.".to_owned());
    }
    remarks
}

/// The hit points that are possible or predicted, from the most down.
fn outcomes(report: &FighterReport) -> impl Iterator<Item = i32> {
    let entries = report.odds.hp.entries().iter().chain(report.prediction.hp.entries());
    entries.map(|entry| entry.0).collect::<BTreeSet<_>>().into_iter().rev()
}

fn outcome(report: &FighterReport, hp: i32) -> [String; 4] {
    let printed = report.dialog.rows.iter().find(|row| row.0 == hp);
    [
        if hp == 0 { "dead".to_owned() } else { hp.to_string() },
        chance(report.odds.hp.chance(hp)),
        chance(report.prediction.hp.chance(hp)),
        printed.map_or("left out", |row| &row.1).to_owned(),
    ]
}
