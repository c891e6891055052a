//! A dug level as JSON, text and tables.

use crate::analysis::{Digging, JoinRecord, LayoutStatistics, Spread, Survey, picture};
use crate::{Cell as Terrain, DoorState, JoinOutcome, Point, Room};
use sametick_kit::Answer;
use schemars::JsonSchema;
use serde::Serialize;

use crate::questions::word;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, counted, grouped, percent};

pub(super) const KEY: &str = "# corridor   H secret corridor   0 boulder   m mimic\n\
    + closed door   S secret door   in a wall: . doorway, - or | open door";
pub(super) const BUILT_IN: &str =
    "This is the built-in layout: placing rooms is out of scope. Give yours with --rooms or --map.";
const DRAWS_PER_LINE: usize = 11;

/// Where the rooms came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// None were given.
    BuiltIn,
    /// A list of corners.
    List,
    /// A drawing.
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Detail {
    Level,
    Joins,
    Draws,
}

/// A door or doorway.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoorReport {
    /// The room whose wall it is in.
    pub room: usize,
    /// Its square.
    #[serde(flatten)]
    pub at: Point,
    /// Whether it is open, closed or locked.
    pub state: DoorState,
    /// Whether it is trapped.
    pub trapped: bool,
    /// Whether it must be searched for.
    pub secret: bool,
}

/// What [`Corridors`](super::Corridors) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CorridorsAnswer {
    /// Where the rooms came from.
    pub layout: Origin,
    /// The rooms, as they are numbered.
    pub rooms: Vec<Room>,
    /// The generator's seed.
    pub seed: u64,
    /// The numbers skipped before digging.
    pub skip: u64,
    /// The level's difficulty.
    pub difficulty: i32,
    /// The level as the report draws it.
    pub picture: Vec<String>,
    /// The terrain as traces spell it.
    pub map: Vec<String>,
    /// The doors, in the order of their making.
    pub doors: Vec<DoorReport>,
    /// The boulders in corridors.
    pub boulders: Vec<Point>,
    /// The mimics that pose as doors.
    pub mimics: Vec<Point>,
    /// The level's counts.
    pub survey: Survey,
    /// The draws that digging used.
    pub draws: u64,
    /// Each join, if that was asked for.
    pub joins: Option<Vec<JoinRecord>>,
    /// The counts over many seeds, if that was asked for.
    pub statistics: Option<LayoutStatistics>,
    /// Where the game would differ.
    pub warnings: Vec<String>,
    #[serde(skip)]
    outcomes: Vec<JoinOutcome>,
    #[serde(skip)]
    bare: Vec<String>,
    #[serde(skip)]
    detail: Detail,
}

impl CorridorsAnswer {
    pub(super) fn new(layout: Origin, seed: u64, skip: u64, dug: Digging, detail: Detail) -> Self {
        let level = &dug.level;
        let doors = level.doors().iter().map(|door| DoorReport {
            room: door.room,
            at: door.at,
            state: door.state,
            trapped: door.trapped,
            secret: level.map().get(door.at) == Some(Terrain::SecretDoor),
        });
        Self {
            layout,
            rooms: level.rooms().to_vec(),
            seed,
            skip,
            difficulty: level.difficulty(),
            picture: picture(level),
            map: level.map().rows(),
            doors: doors.collect(),
            boulders: level.boulders().to_vec(),
            mimics: level.mimics().to_vec(),
            survey: Survey::of(level),
            draws: dug.draws,
            outcomes: dug.joins.iter().map(|join| join.outcome).collect(),
            joins: (detail != Detail::Level).then_some(dug.joins),
            statistics: None,
            warnings: Vec::new(),
            bare: dug.before,
            detail,
        }
    }

    pub(super) fn title(&self) -> String {
        let rooms = counted(self.rooms.len() as u64, "room");
        let skip = if self.skip == 0 { String::new() } else { format!(", skip {}", self.skip) };
        format!("{rooms}, seed {}{skip}, difficulty {}", self.seed, self.difficulty)
    }

    pub(super) fn summary(&self) -> Table {
        let survey = &self.survey;
        let ended = |outcome| self.outcomes.iter().filter(|&&each| each == outcome).count();
        let joins = [JoinOutcome::Dug, JoinOutcome::Failed, JoinOutcome::Skipped]
            .map(|outcome| format!("{} {}", ended(outcome), word(outcome)));
        let corridors = format!(
            "{}, {} secret; {}, {}",
            counted(survey.corridor_squares.into(), "square"),
            survey.secret_corridors,
            counted(survey.dead_ends.into(), "dead end"),
            counted(survey.boulders.into(), "boulder"),
        );
        let Survey { doors, secret_doors, locked_doors, trapped_doors, mimics, .. } = *survey;
        let doors = format!(
            "{doors} with doorways: {secret_doors} secret, {locked_doors} locked, \
             {trapped_doors} trapped; {}",
            counted(mimics.into(), "mimic")
        );
        let connected = match (survey.connected, survey.connected_without_searching) {
            (_, true) => "yes, without searching",
            (true, false) => "yes, but only through a secret door or corridor",
            (false, false) => "no",
        };
        let mut table = Table::new(["", ""]);
        for (what, answer) in [
            ("joins", format!("{}; {}", joins.join(", "), counted(self.draws, "draw"))),
            ("corridors", corridors),
            ("doors", doors),
            ("connected", connected.to_owned()),
        ] {
            table.row([Cell::text(what), Cell::text(answer)]);
        }
        table
    }

    /// Each join that is shown, with its index and the picture before it.
    pub(super) fn steps(&self) -> impl Iterator<Item = (usize, &JoinRecord, &[String])> {
        let joins = self.joins.iter().flatten();
        let before = std::iter::once(&self.bare).chain(joins.clone().map(|join| &join.picture));
        joins.zip(before).enumerate().map(|(index, (join, before))| (index, join, &before[..]))
    }

    pub(super) fn join_title(&self, index: usize, record: &JoinRecord) -> String {
        let room = |number: usize| {
            let [left, top, right, bottom] = self.rooms[number].bounds();
            format!("room {number} ({left},{top},{right},{bottom})")
        };
        let (from, to) = (room(record.join.from), room(record.join.to));
        let extra = if record.join.extra { " (extra)" } else { "" };
        let (outcome, draws) = (word(record.outcome), counted(record.draws.len() as u64, "draw"));
        format!("Join {}{extra}, {from} to {to}: {outcome}, {draws}", index + 1)
    }

    fn write_join(&self, text: &mut Text, record: &JoinRecord, before: &[String]) {
        if self.detail == Detail::Draws {
            text.table(&draws_table(record));
        } else {
            for draws in record.draws.chunks(DRAWS_PER_LINE) {
                let pairs = draws.iter().map(|draw| format!("[{},{}]", draw.bound, draw.value));
                text.line(pairs.collect::<Vec<_>>().join(" "));
            }
        }
        if record.outcome != JoinOutcome::Skipped {
            write_picture(text, &record.picture, before);
        }
    }
}

pub(super) fn draws_table(record: &JoinRecord) -> Table {
    let mut table = Table::new(["bound", "value", "decides"]);
    for draw in &record.draws {
        table.row([Cell::number(draw.bound), Cell::number(draw.value), Cell::text(draw.decides)]);
    }
    table
}

/// The rows down to the last that has anything, as runs that are or are not new since `before`.
pub(super) fn runs(picture: &[String], before: &[String]) -> Vec<Vec<(bool, String)>> {
    let height = picture.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
    let rows = picture.iter().zip(before).take(height).map(|(row, old)| {
        let old = old.chars().chain(std::iter::repeat(' '));
        let marked: Vec<(bool, char)> = row.chars().zip(old).map(|(n, o)| (n != o, n)).collect();
        let runs = marked.chunk_by(|a, b| a.0 == b.0);
        runs.map(|run| (run[0].0, run.iter().map(|square| square.1).collect())).collect()
    });
    rows.collect()
}

fn write_picture(text: &mut Text, picture: &[String], before: &[String]) {
    for row in runs(picture, before) {
        for (is_new, run) in row {
            match is_new {
                true => text.toned(Tone::Good, run),
                false => text.push(run),
            };
        }
        text.line("");
    }
}

pub(super) fn statistics_title(statistics: &LayoutStatistics) -> String {
    format!("Over {}, from seed {}", counted(statistics.seeds, "seed"), statistics.first_seed)
}

pub(super) fn statistics_tables(all: &LayoutStatistics) -> [Table; 2] {
    let share = |levels: u64| Cell::number(percent(levels as f64 / all.seeds as f64));
    let mut counts = Table::new(["", "mean", "least", "most", "at seed", "levels with any"]);
    for (what, spread) in [
        ("corridor squares", &all.corridor_squares),
        ("dead ends", &all.dead_ends),
        ("secret corridors", &all.secret_corridors),
        ("boulders", &all.boulders),
        ("doors and doorways", &all.doors),
        ("secret doors", &all.secret_doors),
        ("locked doors", &all.locked_doors),
        ("trapped doors", &all.trapped_doors),
        ("mimics", &all.mimics),
    ] {
        let Spread { mean, least, most, most_at_seed, levels_by_count, .. } = spread;
        counts.row([
            Cell::text(what),
            Cell::number(format!("{mean:.2}")),
            Cell::number(least),
            Cell::number(most),
            Cell::number(most_at_seed),
            share(levels_by_count.iter().skip(1).sum()),
        ]);
    }
    let mut shares = Table::new(["", "levels", "share", "first seed that is not"]);
    for (what, holds) in [
        ("connected", all.connected),
        ("connected without searching", all.connected_without_searching),
    ] {
        let exception = holds.first_exception.map_or("-".to_owned(), |seed| seed.to_string());
        let levels = Cell::number(grouped(holds.levels));
        shares.row([Cell::text(what), levels, share(holds.levels), Cell::number(exception)]);
    }
    [counts, shares]
}

impl Answer for CorridorsAnswer {
    fn page(&self) -> Option<Page> {
        Some(super::page::page(self))
    }

    fn text(&self, text: &mut Text) {
        for (index, record, before) in self.steps() {
            self.write_join(text.heading(self.join_title(index, record)), record, before);
        }
        write_picture(text.heading(self.title()), &self.picture, &self.picture);
        text.gap().toned(Tone::Faint, KEY).line("").gap().table(&self.summary());
        if let Some(statistics) = &self.statistics {
            let [counts, shares] = statistics_tables(statistics);
            text.heading(statistics_title(statistics)).table(&counts).gap().table(&shares);
        }
        if self.layout == Origin::BuiltIn {
            text.gap().line(BUILT_IN);
        }
        if !self.warnings.is_empty() {
            text.gap().warnings(&self.warnings);
        }
    }
}
