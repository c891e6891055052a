//! Who falls first and when, in words.

use sametick_kit::render::{Cell, Table, counted, percent};

use crate::analysis::{DuelOdds, Fall};

fn mean(number: Option<f64>) -> String {
    number.map_or("-".to_owned(), |number| format!("{number:.1}"))
}

pub(super) fn table(odds: &DuelOdds) -> Option<Table> {
    type Figure = fn(&Fall) -> String;
    let rows: [(&str, Figure); 3] = [
        ("falls first", |fall| percent(fall.probability)),
        ("after, in mean rounds", |fall| mean(fall.mean_rounds)),
        ("after, in mean seconds", |fall| mean(fall.mean_seconds)),
    ];
    let fight = odds.duel.fight?;
    let [first, second] = &odds.fighters;
    let mut table = Table::new(["the fight", first, second]);
    for (label, figure) in rows {
        let figures = fight.falls_first.iter().map(|fall| Cell::number(figure(fall)));
        table.row([Cell::text(label)].into_iter().chain(figures));
    }
    Some(table)
}

pub(super) fn summary(odds: &DuelOdds) -> String {
    let Some(fight) = odds.duel.fight else {
        return "Neither can wound the other, so nobody falls.".to_owned();
    };
    let seconds = match fight.mean_seconds {
        Some(seconds) => format!(", or {seconds:.1} seconds"),
        None => ", counting one shot a round: a missile's timing is not modelled".to_owned(),
    };
    format!(
        "It lasts {:.1} rounds on average{seconds}.\nHalf of all fights are over within {}, and 95% within {}.",
        fight.mean_rounds,
        counted(fight.median_rounds.into(), "round"),
        counted(fight.p95_rounds.into(), "round"),
    )
}
