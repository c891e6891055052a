//! A matrix as heat maps.

use maud::{Markup, html};
use sametick_kit::render::{Page, warning_notes};

use super::report::{GOLD_KEY, mean, per_gold};
use super::{MatrixAnswer, MatrixCell, MatrixSide};
use crate::questions::words::{chance, fixed, signed};

const STYLE: &str = "\
.heat td,.heat th{padding:.3rem .5rem;text-align:center;vertical-align:middle;line-height:1.25}\
.heat td{border:1px solid var(--paper);font-variant-numeric:tabular-nums}\
.heat tbody th{text-align:left;white-space:nowrap}\
.heat thead th{font-size:.85rem;vertical-align:bottom}\
.heat small{display:block}";

pub(super) fn title(side: &MatrixSide, foes: &MatrixSide) -> String {
    format!(
        "{} attacking {}",
        side.name,
        if side.types == foes.types { "itself" } else { &foes.name }
    )
}

pub(super) fn page(answer: &MatrixAnswer) -> Page {
    let body = html! {
        style { (STYLE) }
        p {
            (answer.setting()) " Each cell has those below the gold that it wins. " (GOLD_KEY)
            " Blue favours the attacker, in the row, and orange the defender, in the column."
        }
        (warning_notes(&answer.warnings))
        @for (side, foes) in answer.pairs() {
            h2 { (title(side, foes)) }
            (heat_map(answer, side, foes, |cell| Some(cell.exchange.gold)))
        }
        @if let Some(edits) = &answer.edits {
            @let (summary, table) = answer.changes();
            h2 { (summary) }
            ul { @for edit in edits { li { strong { (edit.type_name) } ": " (edit.changes.join("; ")) } } }
            @if let Some(table) = table {
                (table)
                @for (side, foes) in answer.pairs() {
                    h3 { (title(side, foes)) ": the gold that the edit added" }
                    (heat_map(answer, side, foes, MatrixCell::gained))
                }
            }
        }
    };
    Page::new("Wesnoth: damage for gold", body)
}

fn heat_map(
    answer: &MatrixAnswer,
    side: &MatrixSide,
    foes: &MatrixSide,
    heat: fn(&MatrixCell) -> Option<f64>,
) -> Markup {
    // Both sides share one scale, so that their maps can be compared.
    let all = answer.sides.iter().flat_map(|side| &side.attacks).flatten();
    let hottest = all.filter_map(heat).map(f64::abs).fold(f64::EPSILON, f64::max);
    html! {
        div.scroll { table.heat {
            thead { tr { th {} @for name in &foes.types { th { (name) } } th { "mean" } } }
            tbody { @for (name, row) in side.types.iter().zip(&side.attacks) {
                tr {
                    th { (name) }
                    @for cell in row {
                        @if let Some(gold) = heat(cell) {
                            td style=(shade(gold / hottest)) title=(details(cell)) {
                                (signed(gold, 1))
                                small { (per_gold(cell.exchange.dealt_per_gold, cell.exchange.taken_per_gold)) }
                            }
                        } @else { td {} }
                    }
                    td {
                        strong { (signed(row.iter().filter_map(heat).sum::<f64>() / row.len() as f64, 1)) }
                        small { (per_gold(mean(row, |own| own.dealt_per_gold), mean(row, |own| own.taken_per_gold))) }
                    }
                }
            } }
        } }
    }
}

/// A background for a share of the scale, from -1 to 1.
fn shade(share: f64) -> String {
    let series = u8::from(share < 0.0);
    format!(
        "background:color-mix(in srgb,var(--series-{series}) {:.0}%,transparent)",
        65.0 * share.abs()
    )
}

fn details(cell: &MatrixCell) -> String {
    let own = &cell.exchange;
    if own.weapons.is_empty() {
        return format!("{} cannot attack", cell.attacker);
    }
    format!(
        "{}: deals {}, takes {}, kills {}, dies {}",
        own.weapons.join(" or "),
        fixed(own.dealt, 1),
        fixed(own.taken, 1),
        chance(own.kills),
        chance(own.dies)
    )
}
