//! The odds as JSON, text and tables.

use std::collections::BTreeSet;

use crate::analysis::{Actor, Chase, Gait, MonsterOdds, Rate, TimelineTurn};
use crate::{Burden, Form, Monster, Pace, Swiftness};
use sametick_kit::Answer;
use schemars::JsonSchema;
use serde::Serialize;

use crate::questions::word;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, counted, percent};

/// A monster as the user named it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Named {
    /// Its species, or `speed N`.
    pub species: String,
    /// Its species' speed.
    pub base_speed: u8,
    /// Whether it is hasted or slowed.
    pub pace: Pace,
    #[serde(skip)]
    symbol: Option<char>,
    #[serde(skip)]
    pub(super) monster: Monster,
}

impl Named {
    pub(super) fn new(species: String, symbol: Option<char>, form: Form) -> Self {
        let monster = Monster::new(form);
        Self { species, base_speed: form.speed(), pace: monster.pace, symbol, monster }
    }

    pub(super) fn with_pace(self, pace: Pace) -> Self {
        Self { pace, monster: self.monster.with_pace(pace), ..self }
    }

    pub(super) fn label(&self) -> String {
        match self.pace {
            Pace::Normal => self.species.clone(),
            pace => format!("{} ({})", self.species, word(pace)),
        }
    }
}

/// The hero, and how often she acts.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HeroReport {
    /// Her form, unless it is her own.
    pub form: Option<String>,
    /// That form's speed.
    pub base_speed: u8,
    /// Whether she is fast.
    pub speed: Swiftness,
    /// How much she carries.
    pub burden: Burden,
    /// What she rides.
    pub steed: Option<Named>,
    /// Whether that gallops.
    pub galloping: bool,
    /// Her actions.
    #[serde(flatten)]
    pub rate: Rate,
}

impl HeroReport {
    pub(super) fn new(form: Option<Named>, gait: &Gait, steed: Option<Named>, rate: Rate) -> Self {
        let Gait { swiftness: speed, burden, galloping, .. } = *gait;
        let (form, base_speed) = (form.map(|form| form.species), gait.form.speed());
        Self { form, base_speed, speed, burden, steed, galloping, rate }
    }

    /// Such as `You (base speed 12, fast, burdened): 1.000 actions a turn`.
    pub(super) fn summary(&self) -> String {
        let motion = if self.galloping { "galloping" } else { "riding" };
        let traits = [
            self.form.clone().filter(|form| *form != format!("speed {}", self.base_speed)),
            Some(format!("base speed {}", self.base_speed)),
            (self.speed != Swiftness::Normal).then(|| word(self.speed)),
            Some(word(self.burden)),
            self.steed.as_ref().map(|steed| format!("{motion}: {}", steed.label())),
        ];
        let traits = traits.into_iter().flatten().collect::<Vec<_>>().join(", ");
        format!("You ({traits}): {:.3} actions a turn", self.rate.actions_per_turn)
    }

    /// Such as `In a turn you get 1 action (66.67%) or 2 actions (33.33%).`
    pub(super) fn spread(&self) -> String {
        let possible = (0..).zip(&self.rate.actions_in_a_turn).filter(|(_, chance)| **chance > 0.0);
        let each = possible.map(|(n, &p)| format!("{} ({})", counted(n, "action"), percent(p)));
        format!("In a turn you get {}.", each.collect::<Vec<_>>().join(" or "))
    }
}

/// One monster's odds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterReport {
    /// Which it is.
    #[serde(flatten)]
    pub named: Named,
    /// Its speed at its pace.
    pub speed: u16,
    /// Its chances against the hero.
    #[serde(flatten)]
    pub odds: MonsterOdds,
}

impl MonsterReport {
    pub(super) fn new((named, odds): (Named, MonsterOdds)) -> Self {
        Self { speed: named.monster.speed(), named, odds }
    }
}

/// The chase, played once.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timeline {
    /// The generator's seed.
    pub seed: u64,
    /// What happened in each turn.
    pub turns: Vec<TimelineTurn>,
}

/// What [`Speed`](super::Speed) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeedAnswer {
    /// The hero.
    pub hero: HeroReport,
    /// The chase that the odds are for.
    pub chase: Chase,
    /// The monsters, in the order asked.
    pub monsters: Vec<MonsterReport>,
    /// The chase played once, if that was asked for.
    pub timeline: Option<Timeline>,
    /// What was left out or chosen.
    pub warnings: Vec<String>,
}

impl SpeedAnswer {
    /// What the two columns of chances mean.
    pub(super) fn definitions(&self) -> [String; 2] {
        let gap = counted(self.chase.gap().into(), "square");
        let turns = counted(self.chase.turns().into(), "turn");
        let you = if self.chase.hero_flees() { "flee" } else { "stand still" };
        [
            "double move: it gets two or more moves between two of yours".to_owned(),
            format!("catches up: it closes a gap of {gap} within {turns}, while you {you}"),
        ]
    }

    pub(super) fn overview(&self) -> Table {
        let headings = ["monster", "speed", "actions a turn", "double move", "catches up"];
        self.table(headings, |rate| format!("{rate:.3}"), |p| p.map_or("-".to_owned(), percent))
    }

    fn rows(&self) -> Table {
        let headings = ["monster", "speed", "actions_per_turn", "double_move", "closes"];
        self.table(
            headings,
            |rate| rate.to_string(),
            |p| p.map_or(String::new(), |p| p.to_string()),
        )
    }

    fn table(
        &self,
        headings: [&str; 5],
        rate: fn(f64) -> String,
        chance: fn(Option<f64>) -> String,
    ) -> Table {
        let mut table = Table::new(headings);
        for MonsterReport { named, speed, odds } in &self.monsters {
            table.row([
                Cell::text(named.label()),
                Cell::number(speed),
                Cell::number(rate(odds.rate.actions_per_turn)),
                Cell::number(chance(odds.double_move)),
                Cell::number(chance(Some(odds.closes))),
            ]);
        }
        table
    }

    /// `None` for a hero who never acts.
    pub(super) fn moves_between(&self) -> Option<Table> {
        let mut table = Table::new(["monster", "0", "1", "2", "3", "4", "5 or more"]);
        for MonsterReport { named, odds, .. } in &self.monsters {
            let chances = odds.moves_between?.map(|chance| Cell::number(percent(chance)));
            table.row(std::iter::once(Cell::text(named.label())).chain(chances));
        }
        Some(table)
    }

    /// The monsters' letters on the map if those tell them apart, and otherwise their numbers.
    fn marks(&self) -> Vec<String> {
        let letters = || self.monsters.iter().filter_map(|monster| monster.named.symbol);
        let distinct: BTreeSet<char> =
            letters().filter(|&letter| letter.is_ascii_graphic() && letter != '@').collect();
        match distinct.len() == self.monsters.len() {
            true => letters().map(String::from).collect(),
            false => (1..=self.monsters.len()).map(|number| number.to_string()).collect(),
        }
    }

    /// The key to the actors' marks, and the turns.
    pub(super) fn played(&self, timeline: &Timeline) -> (String, Table) {
        let marks = self.marks();
        let names = marks.iter().zip(&self.monsters);
        let key: String = names.map(|(mark, m)| format!(", {mark} {}", m.named.label())).collect();
        let gaps = marks.iter().map(|mark| format!("gap {mark}"));
        let headings = ["turn", "your points", "actions"].map(String::from).into_iter().chain(gaps);
        let mut table = Table::new(headings);
        for (number, turn) in (1..).zip(&timeline.turns) {
            let order = turn.order.iter().map(|actor| match *actor {
                Actor::Hero => "@",
                Actor::Monster(index) => &marks[index],
            });
            let order = Cell::text(order.collect::<Vec<_>>().join(" "));
            let cells = [Cell::number(number), Cell::number(turn.hero_points), order];
            table.row(cells.into_iter().chain(turn.gaps.iter().map(Cell::number)));
        }
        (format!("@ you{key}"), table)
    }
}

impl Answer for SpeedAnswer {
    fn page(&self) -> Option<Page> {
        Some(super::page::page(self))
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(self.rows())
    }

    fn text(&self, text: &mut Text) {
        text.heading(self.hero.summary()).line(self.hero.spread());
        text.gap().table(&self.overview()).gap();
        for definition in self.definitions() {
            text.toned(Tone::Faint, definition).line("");
        }
        if let Some(table) = self.moves_between() {
            text.heading("Its moves between two of yours").table(&table);
        }
        if let Some(timeline) = &self.timeline {
            let (key, table) = self.played(timeline);
            text.heading(format!("Timeline from seed {}", timeline.seed)).line(key).table(&table);
        }
        if !self.warnings.is_empty() {
            text.gap().warnings(&self.warnings);
        }
    }
}
