//! A save's attacks as text, a page and a spreadsheet.

use maud::html;
use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, counted, warning_notes};

use super::{SaveAnswer, SavedAttack};
use crate::analysis::WeaponReport;
use crate::questions::words::{chance, fixed};

const NO_ATTACKS: &str = "No attack is open: no unit stands next to an enemy that it can attack.";
const HIDDEN_KEY: &str = "* The game's dialog does not show this death.";

impl SaveAnswer {
    fn headline(&self) -> String {
        let name = if self.scenario.is_empty() { "Saved game" } else { &self.scenario };
        let randomness = if self.reduced { ", reduced randomness" } else { "" };
        let units = counted(self.units.len() as u64, "unit");
        format!(
            "{name}, turn {}: side {} to play, {units}, lawful bonus {}%{randomness}",
            self.turn, self.playing_side, self.light
        )
    }

    fn label(&self, id: &str) -> String {
        let unit = &self.units[id];
        format!("{} {},{}", unit.seen.type_name, unit.x, unit.y)
    }

    fn hides_a_death(&self) -> bool {
        self.attacks
            .iter()
            .any(|own| own.bout.attacker.hidden_death || own.bout.defender.hidden_death)
    }

    fn attack_table(&self) -> Table {
        let headings =
            ["side", "attacker", "weapon", "defender", "kills", "dies", "deals", "loses", ""];
        let mut table = Table::new(headings);
        for attack in &self.attacks {
            let ours = &attack.bout.attacker;
            let theirs = &attack.bout.defender;
            let [kills, dies] = [theirs, ours].map(|own| {
                format!("{}{}", if own.hidden_death { "*" } else { "" }, chance(own.odds.dies))
            });
            table.row([
                Cell::number(self.units[&attack.attacker].seen.side),
                Cell::text(self.label(&attack.attacker)),
                Cell::text(ours.weapon.as_ref().map_or(String::new(), |own| {
                    format!("{} {}x{}", own.name, own.damage, own.strikes)
                })),
                Cell::text(self.label(&attack.defender)),
                Cell::number(kills),
                Cell::number(dies),
                Cell::number(fixed(theirs.odds.mean_loss, 1)),
                Cell::number(fixed(ours.odds.mean_loss, 1)),
                Cell::text(remarks(attack)),
            ]);
        }
        table
    }

    fn unit_table(&self) -> Table {
        let mut table = Table::new(["side", "unit", "hp", "xp", "terrain", "traits and statuses"]);
        let mut units: Vec<_> = self.units.iter().collect();
        units.sort_by_key(|(_, unit)| unit.seen.side);
        for (id, unit) in units {
            let seen = &unit.seen;
            let statuses = seen.status.iter().map(|status| status.name());
            let details: Vec<&str> =
                unit.traits.iter().map(String::as_str).chain(statuses).collect();
            table.row([
                Cell::number(seen.side),
                Cell::text(self.label(id)),
                Cell::number(format!("{}/{}", seen.hp, seen.max_hp)),
                Cell::number(format!("{}/{}", seen.xp, seen.max_xp)),
                Cell::text(&unit.terrain),
                Cell::text(details.join(", ")),
            ]);
        }
        table
    }
}

fn weapon_name(weapon: Option<&WeaponReport>) -> &str {
    weapon.map_or("", |weapon| &weapon.name)
}

fn remarks(attack: &SavedAttack) -> String {
    let mut remarks = Vec::new();
    if attack.spent {
        remarks.push("no attack left".to_owned());
    }
    let fighters = [("it", &attack.bout.attacker), ("the defender", &attack.bout.defender)];
    for (who, own) in fighters.into_iter().filter(|(_, own)| own.odds.advances > 0.0) {
        remarks.push(format!("{who} advances {}", chance(own.odds.advances)));
    }
    remarks.join("; ")
}

impl Answer for SaveAnswer {
    fn text(&self, text: &mut Text) {
        text.line(self.headline()).warnings(&self.warnings).gap();
        if self.attacks.is_empty() {
            text.line(NO_ATTACKS);
            return;
        }
        text.table(&self.attack_table());
        if self.hides_a_death() {
            text.gap().line(HIDDEN_KEY);
        }
    }

    fn page(&self) -> Option<Page> {
        let body = html! {
            p { (self.headline()) "." }
            (warning_notes(&self.warnings))
            h2 { "Attacks, best first" }
            @if self.attacks.is_empty() { p { (NO_ATTACKS) } } @else { (self.attack_table()) }
            @if self.hides_a_death() { p.faint { (HIDDEN_KEY) } }
            h2 { "Units" }
            (self.unit_table())
        };
        Some(Page::new("Wesnoth: the attacks open in a save", body))
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut table = Table::new([
            "side", "attacker", "weapon", "defender", "answer", "kills", "dies", "deals", "loses",
        ]);
        for attack in &self.attacks {
            let ours = &attack.bout.attacker;
            let theirs = &attack.bout.defender;
            let names = [
                attack.attacker.as_str(),
                weapon_name(ours.weapon.as_ref()),
                attack.defender.as_str(),
                weapon_name(theirs.weapon.as_ref()),
            ];
            let figures =
                [theirs.odds.dies, ours.odds.dies, theirs.odds.mean_loss, ours.odds.mean_loss];
            let side = Cell::number(self.units[&attack.attacker].seen.side);
            let figures = figures.map(|figure| Cell::number(fixed(figure, 8)));
            table.row([side].into_iter().chain(names.map(Cell::text)).chain(figures));
        }
        Some(table)
    }
}
