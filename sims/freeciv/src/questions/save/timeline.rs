//! A realm's coming turns as a picture: one bar for each city, up to what happens to it.

use maud::{Markup, html};

use super::answer::SaveAnswer;
use crate::analysis::{CityReport, Happening};

const WIDTH: u32 = 900;
const NAMES_WIDTH: u32 = 180;
const BARS_WIDTH: u32 = 490;
const ROW_HEIGHT: usize = 22;
const AXIS_HEIGHT: usize = 40;
/// One far-off city must not squeeze the others' bars to nothing.
const MOST_TURNS: u32 = 50;
const LONGEST_NAME: usize = 26;

/// The page's class for how good a happening is.
pub(super) fn tone(happening: &Happening) -> &'static str {
    match happening.kind {
        kind if kind.is_loss() => "bad",
        kind if kind.is_stall() => "warning",
        _ => "good",
    }
}

pub(super) fn picture(answer: &SaveAnswer, cities: &[&CityReport]) -> Markup {
    let turns = cities.iter().filter_map(|city| Some(city.outlook.as_ref()?.turn));
    let last = turns.max().unwrap_or(0).clamp(5, MOST_TURNS);
    let step = last.div_ceil(10);
    let x = |turn: u32| NAMES_WIDTH + BARS_WIDTH * turn.min(last) / last;
    let height = AXIS_HEIGHT + ROW_HEIGHT * cities.len();
    html! {
        svg.chart.timeline viewBox={ "0 0 " (WIDTH) " " (height) } role="img"
            aria-label="The turn at which each city grows, stalls or starves" {
            text x=(NAMES_WIDTH - 24) y="14" text-anchor="end" { "turn" }
            @for turn in (0..=last).step_by(step as usize) {
                line.grid x1=(x(turn)) x2=(x(turn)) y1="20" y2=(height - 10) {}
                text x=(x(turn)) y="14" text-anchor="middle" { (i64::from(answer.turn) + i64::from(turn)) }
            }
            @for (row, city) in cities.iter().enumerate() {
                @let y = AXIS_HEIGHT + ROW_HEIGHT * row - 4;
                text.name x=(NAMES_WIDTH - 8) y=(y + 4) text-anchor="end" {
                    (answer.label(city).chars().take(LONGEST_NAME).collect::<String>())
                }
                @if let Some(happening) = &city.outlook {
                    g class=(tone(happening)) {
                        title { (happening.rule) }
                        line x1=(x(0)) x2=(x(happening.turn)) y1=(y) y2=(y)
                            stroke-dasharray=[(happening.turn > last).then_some("6 4")] {}
                        @if happening.turn <= last { circle cx=(x(happening.turn)) cy=(y) r="5" {} }
                        text x=(x(happening.turn) + 10) y=(y + 4) {
                            (happening.what) " on turn " (answer.turn_of(happening))
                        }
                    }
                }
            }
        }
    }
}
