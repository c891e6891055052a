//! Which specials apply to a fighter, and how they adjust a number (spec 5.1).

use std::sync::LazyLock;

use super::fight::Role;
use super::matchup::Matchup;
use crate::rules::facts::attack::{Attack, Condition, Kind, Special};

static DIVERSION: LazyLock<Special> = LazyLock::new(|| Special {
    kind: "chance_to_hit".to_owned(),
    id: "diversion".to_owned(),
    sub: Some(20),
    ..Special::default()
});

/// The specials of both weapons, as one armed fighter feels them.
pub(super) struct Specials<'a> {
    role: Role,
    /// By the role of their owner.
    lists: [&'a [Special]; 2],
    flanked: [bool; 2],
    diverted: bool,
    /// A bit for each [`Kind`] that applies. Most fighters have none.
    kinds: u16,
}

impl<'a> Specials<'a> {
    pub(super) fn new(matchup: &Matchup<'_>, weapons: [Option<&'a Attack>; 2], role: Role) -> Self {
        let mut specials = Self {
            role,
            lists: weapons.map(|weapon| weapon.map_or(&[][..], |weapon| &weapon.specials)),
            flanked: Role::BOTH.map(|role| matchup.stance(role).flanked),
            diverted: matchup.stance(role).diverted,
            kinds: 0,
        };
        let kinds = specials.all().filter_map(Special::known_kind);
        specials.kinds = kinds.fold(0, |bits, kind| bits | 1 << kind as u16);
        specials
    }

    /// The fighter's own in order, then the opponent's.
    fn all(&self) -> impl Iterator<Item = &'a Special> + Clone {
        let owned_by = |owner: Role| {
            let list = self.lists[owner as usize].iter();
            list.filter(move |special| self.applies(special, owner))
        };
        let diversion = self.diverted.then(|| &*DIVERSION);
        owned_by(self.role).chain(diversion).chain(owned_by(self.role.other()))
    }

    fn applies(&self, special: &Special, owner: Role) -> bool {
        let in_role = match special.active_on.as_deref() {
            None | Some("") => true,
            Some("offense") => owner == Role::Attacker,
            Some("defense") => owner == Role::Defender,
            Some(_) => false,
        };
        let condition_holds = match special.when {
            None => true,
            Some(Condition::Flanked) => self.flanked[owner.other() as usize],
            Some(Condition::Unknown) => false,
        };
        let reaches = match special.apply_to.as_deref() {
            None | Some("" | "self") => owner == self.role,
            Some("opponent") => owner != self.role,
            Some("both") => true,
            Some("attacker") => self.role == Role::Attacker,
            Some("defender") => self.role == Role::Defender,
            Some(_) => false,
        };
        in_role && condition_holds && reaches
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.kinds & 1 << kind as u16 != 0
    }

    pub(super) fn of(&self, kind: Kind) -> impl Iterator<Item = &'a Special> + Clone {
        self.all().filter(move |special| special.known_kind() == Some(kind))
    }

    #[inline]
    pub(super) fn adjust(&self, kind: Kind, base: i32) -> i32 {
        if self.has(kind) { adjust(base, self.of(kind)) } else { base }
    }
}

fn adjust<'a>(base: i32, specials: impl Iterator<Item = &'a Special> + Clone) -> i32 {
    let mut candidates = None;
    let mut has_terms = false;
    for special in specials.clone() {
        if let Some(value) = special.value {
            let value = if special.cumulative { value.max(base) } else { value };
            let (greatest, least) = candidates.unwrap_or((0, 0));
            candidates = Some((value.max(greatest), value.min(least)));
        }
        has_terms |= special.add.or(special.sub).or(special.multiply).or(special.divide).is_some();
    }
    let base = candidates.map_or(base, |(greatest, least)| greatest + least);
    if !has_terms {
        return base;
    }

    let mut sum = i64::from(base);
    let mut multiplier = 1.0;
    let mut divisor = 1.0;
    // Going through the ids in byte order by searching for each keeps this free of allocation.
    let ids = specials.clone().map(|special| special.id.as_str());
    let mut next = ids.clone().min();
    while let Some(id) = next {
        let stack =
            specials.clone().filter(|special| special.id == id).fold(Stack::EMPTY, Stack::and);
        sum += stack.term.unwrap_or(0);
        multiplier *= stack.multiply.map_or(1.0, |hundredths| f64::from(hundredths) / 100.0);
        divisor *= stack.divide.map_or(1.0, |hundredths| f64::from(hundredths) / 100.0);
        next = ids.clone().filter(|&other| other > id).min();
    }
    (sum as f64 * multiplier / divisor) as i32
}

/// What is kept of the specials that share an id.
#[derive(Clone, Copy)]
struct Stack {
    term: Option<i64>,
    multiply: Option<i32>,
    divide: Option<i32>,
}

impl Stack {
    const EMPTY: Self = Self { term: None, multiply: None, divide: None };

    fn and(mut self, special: &Special) -> Self {
        if let Some(add) = special.add.map(i64::from) {
            self.term = Some(self.term.map_or(add, |kept| kept.max(add)));
        }
        if let Some(sub) = special.sub.map(i64::from) {
            self.term = Some(self.term.map_or(-sub, |kept| kept.min(-sub)));
        }
        self.multiply = self.multiply.max(special.multiply);
        self.divide = self.divide.max(special.divide.filter(|&divide| divide != 0));
        self
    }
}
