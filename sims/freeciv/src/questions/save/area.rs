//! A city's work area as a picture, in squares, diamonds or hexagons as the game shows it.

use maud::{Markup, html};

use super::city_tables::{steps_in_words, usage_in_words};
use crate::analysis::{TileReport, TileUsage};
use crate::output::Map;

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// Each tile is drawn a little small, so that its outline is its own.
const INSET: f64 = 0.94;

type Point = [f64; 2];

/// The shape of a tile around its middle, and where a step along each axis of the grid leads.
struct Tiling {
    corners: Vec<Point>,
    along_u: Point,
    along_v: Point,
}

impl Tiling {
    fn of(map: Map) -> Self {
        let skewed = |corners: Vec<Point>, [x, y]: Point| Self {
            corners,
            along_u: [x, y],
            along_v: [-x, y],
        };
        let long = 30.0;
        let short = 15.0 * ROOT_3;
        let flat_topped = [[long, 0.0], [long / 2.0, short], [-long / 2.0, short]];
        let flat_topped = flat_topped.into_iter().chain(flat_topped.map(|[x, y]| [-x, -y]));
        match (map.hex, map.iso) {
            (true, true) => skewed(flat_topped.collect(), [1.5 * long, short]),
            (true, false) => {
                skewed(flat_topped.map(|[x, y]| [y, x]).collect(), [short, 1.5 * long])
            }
            (false, true) => {
                skewed(vec![[40.0, 0.0], [0.0, 34.0], [-40.0, 0.0], [0.0, -34.0]], [40.0, 34.0])
            }
            (false, false) => Self {
                corners: vec![[25.0, 25.0], [-25.0, 25.0], [-25.0, -25.0], [25.0, -25.0]],
                along_u: [50.0, 0.0],
                along_v: [0.0, 50.0],
            },
        }
    }

    fn middle(&self, offset: [i32; 2]) -> Point {
        let [du, dv] = offset.map(f64::from);
        [0, 1].map(|axis| du * self.along_u[axis] + dv * self.along_v[axis])
    }

    /// How far the tiles reach from the city along each axis of the picture.
    fn reach(&self, tiles: &[TileReport]) -> Point {
        [0, 1].map(|axis| {
            let middles = tiles.iter().map(|tile| self.middle(tile.offset)[axis].abs());
            let corners = self.corners.iter().map(|corner| corner[axis]);
            (middles.fold(0.0, f64::max) + corners.fold(0.0, f64::max)).ceil() + 2.0
        })
    }
}

/// The colours of the usual terrains. Others go by their class.
fn colour(tile: &TileReport) -> &'static str {
    match tile.terrain.to_ascii_lowercase().as_str() {
        "grassland" => "#8fcf6b",
        "plains" => "#cfd27a",
        "forest" | "jungle" => "#5fa86e",
        "hills" => "#b9ad72",
        "mountains" => "#aaa39c",
        "desert" => "#ecd9a0",
        "swamp" => "#86b5a0",
        "tundra" => "#c7cdb9",
        "glacier" | "arctic" => "#eef3f6",
        "deep ocean" => "#6c9fd6",
        _ if tile.is_oceanic => "#8dc0ea",
        _ => "#c9bd9b",
    }
}

pub(super) fn picture(map: Map, name: &str, tiles: &[TileReport]) -> Markup {
    let tiling = Tiling::of(map);
    let [across, down] = tiling.reach(tiles);
    let corners = tiling.corners.iter().map(|[x, y]| format!("{:.1},{:.1}", x * INSET, y * INSET));
    let corners = corners.collect::<Vec<_>>().join(" ");
    let figure = |number: Option<i32>| number.map_or_else(|| "?".to_owned(), |it| it.to_string());
    html! {
        svg.area viewBox={ (-across) " " (-down) " " (2.0 * across) " " (2.0 * down) } role="img"
            aria-label={ "The work area of " (name) } {
            @for tile in tiles {
                @let [x, y] = tiling.middle(tile.offset);
                @let food = tile.food.as_ref();
                g class=(usage_in_words(tile.usage)) transform=(format!("translate({x:.1} {y:.1})")) {
                    title {
                        "(" (tile.x) ", " (tile.y) ") " (tile.land()) ": " (usage_in_words(tile.usage))
                        @if let Some(food) = food { "\n" (steps_in_words(food)) }
                    }
                    polygon points=(corners) fill=(colour(tile)) {}
                    text.terrain y="-10" { (tile.terrain.chars().take(9).collect::<String>()) }
                    text.food y="7" {
                        @if tile.usage == TileUsage::Centre { "★" }
                        (figure(food.map(|food| food.total)))
                    }
                    text.others y="18" { (figure(tile.shield)) " · " (figure(tile.trade)) }
                }
            }
        }
    }
}
