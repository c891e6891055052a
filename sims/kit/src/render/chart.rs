//! Line and bar charts as inline SVG. Splice one into `html!` as it is.

use std::collections::HashMap;
use std::fmt::Display;

use maud::{Markup, Render, html};

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 320.0;
const LEFT: f64 = 80.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = HEIGHT - 44.0;
/// The number of `--series-N` colours in `page.css`. Further series repeat them, dashed.
const COLOURS: usize = 8;
/// The most lines that show around another.
const MOST_NESTED: usize = 4;

/// A range widened to round numbers, and the pixels that it covers.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone, pixels: [f64; 2]) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        let high = values.clone().reduce(f64::max).filter(|&high| high > low).unwrap_or(low + 1.0);
        let rough = ((high - low) / 8.0).max(low.abs() * 1e-9);
        let power = 10f64.powf(rough.log10().floor());
        let mut step =
            power * [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= rough).unwrap_or(10.0);
        if values.into_iter().all(|value| value.fract() == 0.0) {
            step = step.max(1.0);
        }
        let low = (low / step).floor() * step;
        Self { low, high: ((high / step).ceil() * step).max(low + step), step, pixels }
    }

    fn pixel(&self, value: f64) -> f64 {
        let [from, to] = self.pixels;
        ((from + (value - self.low) / (self.high - self.low) * (to - from)) * 10.0).round() / 10.0
    }

    /// Each tick's pixel and label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        (0..=((self.high - self.low) / self.step).round().min(20.0) as u32).map(move |tick| {
            let value = self.low + f64::from(tick) * self.step + 0.0;
            let huge = value.abs() >= 1e9;
            let label = if huge { format!("{value:.2e}") } else { format!("{value:.decimals$}") };
            (self.pixel(value), label)
        })
    }
}

fn frame(labels: &[String; 2], y: &Axis, plot: Markup) -> Markup {
    let [x_label, y_label] = labels;
    html! {
        svg.chart viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img"
            aria-label={ (y_label) " against " (x_label) } {
            @for (pixel, label) in y.ticks() {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(pixel) y2=(pixel) {}
                text x=(LEFT - 8.0) y=(pixel + 4.0) text-anchor="end" { (label) }
            }
            text x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 6.0) text-anchor="middle" { (x_label) }
            text transform="rotate(-90)" x=(-(TOP + BOTTOM) / 2.0) y="14" text-anchor="middle" {
                (y_label)
            }
            (plot)
        }
    }
}

/// Named series of `(x, y)` points. The y axis includes 0.
#[derive(Clone, Debug)]
pub struct LineChart {
    labels: [String; 2],
    series: Vec<(String, Vec<(f64, f64)>)>,
    marks: Vec<(f64, String)>,
}

impl LineChart {
    /// A chart with no series yet.
    pub fn new(x_label: impl Display, y_label: impl Display) -> Self {
        let labels = [x_label.to_string(), y_label.to_string()];
        Self { labels, series: Vec::new(), marks: Vec::new() }
    }

    /// Adds a line through the points, in their order. An empty name stays out of the legend.
    pub fn series(
        &mut self,
        name: impl Display,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> &mut Self {
        let finite = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite());
        self.series.push((name.to_string(), finite.collect()));
        self
    }

    /// Adds a labelled vertical line.
    pub fn mark(&mut self, x: f64, label: impl Display) -> &mut Self {
        self.marks.push((x, label.to_string()));
        self
    }

    /// For each series, the stretches that later ones cover, each with the number of those.
    fn covered_stretches(&self) -> Vec<Vec<Stretch>> {
        let mut drawn = HashMap::new();
        let mut covered = vec![Vec::new(); self.series.len()];
        for ((_, points), stretches) in self.series.iter().zip(&mut covered).rev() {
            let pairs = points.windows(2).filter(|pair| pair[0] != pair[1]);
            for &[from, to] in pairs.filter_map(<[_]>::first_chunk) {
                let key = [from.0, from.1, to.0, to.1].map(f64::to_bits);
                let later: &mut usize = drawn.entry(key).or_default();
                if *later > 0 {
                    stretches.push(Stretch { from, to, later: MOST_NESTED.min(*later) });
                }
                *later += 1;
            }
        }
        covered
    }
}

/// A part of a line that later lines cover. It is drawn wider, so that it shows around them.
#[derive(Clone)]
struct Stretch {
    from: (f64, f64),
    to: (f64, f64),
    later: usize,
}

impl Render for LineChart {
    fn render(&self) -> Markup {
        let points = self.series.iter().flat_map(|(_, points)| points);
        let marked = self.marks.iter().map(|mark| mark.0);
        let x = Axis::covering(points.clone().map(|point| point.0).chain(marked), [LEFT, RIGHT]);
        let y = Axis::covering(points.map(|point| point.1).chain([0.0]), [BOTTOM, TOP]);
        let colour = |index: usize| format!("var(--series-{})", index % COLOURS);
        let covered = self.covered_stretches();
        let plot = html! {
            @for (pixel, label) in x.ticks() {
                text x=(pixel) y=(BOTTOM + 18.0) text-anchor="middle" { (label) }
            }
            @for (at, label) in &self.marks {
                line.mark x1=(x.pixel(*at)) x2=(x.pixel(*at)) y1=(TOP - 4.0) y2=(BOTTOM) {}
                text x=(x.pixel(*at)) y=(TOP - 8.0) text-anchor="middle" { (label) }
            }
            @for (index, (name, points)) in self.series.iter().enumerate() {
                @for alike in covered[index].chunk_by(|a, b| a.later == b.later) {
                    path.covered stroke-linecap="round"
                        style={ "stroke:" (colour(index)) ";stroke-width:" (2 + 4 * alike[0].later) }
                        d={ @for Stretch { from, to, .. } in alike {
                            "M" (x.pixel(from.0)) " " (y.pixel(from.1))
                            "L" (x.pixel(to.0)) " " (y.pixel(to.1))
                        } } {}
                }
                polyline style={ "stroke:" (colour(index)) }
                    stroke-dasharray=[(index >= COLOURS).then_some("6 4")]
                    points={ @for point in points { (x.pixel(point.0)) "," (y.pixel(point.1)) " " } } {
                    title { (name) }
                }
                @if let [only] = points[..] {
                    circle cx=(x.pixel(only.0)) cy=(y.pixel(only.1)) r="3"
                        style={ "fill:" (colour(index)) } {}
                }
            }
        };
        html! {
            figure {
                (frame(&self.labels, &y, plot))
                figcaption.legend {
                    @for (index, (name, _)) in self.series.iter().enumerate() {
                        @if !name.is_empty() {
                            span {
                                i style={
                                    "color:" (colour(index))
                                    @if index >= COLOURS { ";border-top-style:dashed" }
                                } {}
                                (name)
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Labelled bars side by side, such as a distribution.
#[derive(Clone, Debug)]
pub struct BarChart {
    labels: [String; 2],
    bars: Vec<(String, f64)>,
}

impl BarChart {
    /// A bar for each label and height.
    pub fn new(
        x_label: impl Display,
        y_label: impl Display,
        bars: impl IntoIterator<Item = (impl Display, f64)>,
    ) -> Self {
        let finite = bars.into_iter().filter(|(_, height)| height.is_finite());
        let bars = finite.map(|(label, height)| (label.to_string(), height)).collect();
        Self { labels: [x_label.to_string(), y_label.to_string()], bars }
    }
}

impl Render for BarChart {
    fn render(&self) -> Markup {
        const CHARACTER_WIDTH: f64 = 7.5;
        let y = Axis::covering(self.bars.iter().map(|bar| bar.1).chain([0.0]), [BOTTOM, TOP]);
        let slot = (RIGHT - LEFT) / self.bars.len().max(1) as f64;
        let width = (slot * 0.85).min(80.0);
        let longest = self.bars.iter().map(|bar| bar.0.chars().count()).max().unwrap_or(0);
        let label_every = ((longest + 1) as f64 * CHARACTER_WIDTH / slot).ceil() as usize;
        let plot = html! {
            @for (index, (label, height)) in self.bars.iter().enumerate() {
                @let middle = LEFT + (index as f64 + 0.5) * slot;
                @let (base, tip) = (y.pixel(0.0), y.pixel(*height));
                rect x=(format!("{:.1}", middle - width / 2.0)) width=(format!("{width:.1}"))
                    y=(base.min(tip)) height=(format!("{:.1}", (base - tip).abs()))
                    style="fill:var(--series-0)" {
                    title { (label) ": " (*height as f32) }
                }
                @if index.is_multiple_of(label_every) {
                    text x=(format!("{middle:.1}")) y=(BOTTOM + 18.0) text-anchor="middle" { (label) }
                }
            }
        };
        html! { figure { (frame(&self.labels, &y, plot)) } }
    }
}
