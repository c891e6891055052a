//! The page of `save --html`.

use maud::{Markup, PreEscaped, html};
use sametick_kit::render::{Page, warning_notes};

use super::answer::{SaveAnswer, signed};
use super::city_tables::CityView;
use super::{area, timeline};
use crate::analysis::CityReport;

const LEGEND: &str = "Each tile shows its food, and below that its shields and trade. Worked tiles \
    are outlined, and the star is the city. Dashed tiles belong to another city or player. Point at \
    a tile for its extras.";

pub(super) fn page(answer: &SaveAnswer) -> Page {
    let body = html! {
        style { (PreEscaped(include_str!("page.css"))) }
        p.note { @for note in &answer.notes { (note) " " } }
        (warning_notes(&answer.warnings))
        @if let Some(city) = answer.chosen() { (chosen_city(&city)) }
        @for (player, cities) in answer.realms().iter().filter(|_| answer.has_list()) {
            h2 { (player.title()) }
            @if cities.is_empty() {
                p { "This player has no cities." }
            } @else {
                (timeline::picture(answer, cities))
                details { summary { "The rule behind each" } (answer.city_table(cities)) }
                h3 { "Work areas" }
                p.faint { (LEGEND) }
                div.cities { @for city in cities { (card(answer, city)) } }
            }
        }
    };
    let file = answer.save.rsplit(['/', '\\']).next().unwrap_or_default();
    Page::new(format!("{file}: turn {}, {}", answer.turn, answer.ruleset), body)
}

fn card(answer: &SaveAnswer, city: &CityReport) -> Markup {
    html! {
        figure {
            figcaption {
                strong { (answer.label(city)) }
                " size " (city.size) ", " (city.stock) "/" (city.granary) ", surplus " (signed(city.food.surplus))
                @if let Some(happening) = &city.outlook {
                    br;
                    span class=(timeline::tone(happening)) title=(happening.rule) {
                        (happening.what) " on turn " (answer.turn_of(happening))
                    }
                }
            }
            (area::picture(answer.map, &city.name, &city.tiles))
        }
    }
}

fn chosen_city(city: &CityView<'_>) -> Markup {
    html! {
        h2 { (city.title()) }
        p { @for line in city.summary() { (line) br; } }
        div.city {
            figure { (area::picture(city.answer.map, &city.report.name, &city.detail.tiles)) }
            div {
                h3 { "Food" }
                (city.food_table())
                p.faint { (LEGEND) }
            }
        }
        h3 { "What would help" }
        @if let Some(table) = city.advice_table() { (table) }
        p.faint { @for note in city.advice_notes() { (note) " " } }
        h3 { "Tile by tile" }
        (city.tile_table())
    }
}
