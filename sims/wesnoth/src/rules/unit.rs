//! A unit: a type, its traits and its condition (spec 4.1).

use std::collections::BTreeSet;
use std::sync::Arc;

use sametick_core::UnknownName;

use super::catalog::{Catalog, Form, MOST_TRAITS};
use super::error::{RuleError, check_range};
use super::facts::Table;
use super::facts::attack::Attack;
use super::facts::stock::{Effect, STOCK};
use super::facts::unit_type::{Alignment, UnitType};
use super::limits::{Gains, Limits};
use super::status::Status;

/// The abilities that touch combat (spec 4.4).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub(crate) illuminates: bool,
    pub(crate) leadership: bool,
    pub(crate) steadfast: bool,
    pub(crate) diversion: bool,
    pub(crate) feeding: bool,
}

impl Abilities {
    pub(crate) fn of(abilities: &[String]) -> Self {
        let has = |wanted: &str| abilities.iter().any(|ability| ability == wanted);
        Self {
            illuminates: has("illuminates:illumination"),
            leadership: has("leadership:leadership"),
            steadfast: has("resistance:steadfast"),
            diversion: has("chance_to_hit:diversion"),
            feeding: has("dummy:feeding"),
        }
    }
}

/// What follows from a unit's type and traits, and stays until it advances.
#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub(crate) catalog: Catalog,
    pub(crate) form: Arc<Form>,
    pub(crate) traits: Vec<String>,
    pub(crate) level: i32,
    pub(crate) alignment: Alignment,
    pub(crate) attacks: Vec<Attack>,
    pub(crate) defense: Table,
    pub(crate) resistance: Table,
    pub(crate) ability_ids: Vec<String>,
    pub(crate) abilities: Abilities,
    pub(crate) fearless: bool,
    pub(crate) remarks: Vec<String>,
}

/// One unit, made by [`Catalog::unit`]. Cloning it does not allocate.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(crate) build: Arc<Build>,
    pub(crate) gains: Gains,
    pub(crate) hp: i32,
    pub(crate) max_hp: i32,
    pub(crate) xp: i32,
    pub(crate) max_xp: i32,
    pub(crate) statuses: u16,
}

impl Catalog {
    /// A unit of the type with exactly this name: healthy, with no experience, and with only its
    /// compulsory traits.
    pub fn unit(&self, name: &str) -> Result<Unit, RuleError> {
        let form = self.form(name, "").ok_or_else(|| self.unknown_type(name))?;
        Ok(Unit::assemble(self, form, Vec::new(), Gains::default()))
    }
}

impl Unit {
    /// A healthy unit with `traits`, and then the compulsory ones that are not among them.
    pub(crate) fn assemble(
        catalog: &Catalog,
        form: &Arc<Form>,
        mut traits: Vec<String>,
        gains: Gains,
    ) -> Self {
        let facts = &form.facts;
        let given: BTreeSet<&String> = traits.iter().collect();
        let missing = facts.compulsory.iter().filter(|id| !given.contains(id));
        let missing: Vec<String> = missing.cloned().collect();
        traits.extend(missing);

        let mut attacks = facts.attacks.clone();
        let mut defense = form.defense.clone();
        let mut fearless = false;
        let mut statuses = 0;
        let effects = || traits.iter().filter_map(|id| STOCK.traits.get(id)).flatten();
        for effect in effects() {
            match effect {
                Effect::Damage { range, add } => {
                    for attack in attacks.iter_mut().filter(|attack| attack.range == *range) {
                        attack.damage = attack.damage.saturating_add(*add).max(0);
                    }
                }
                Effect::Defense { set } => defense.extend(set.clone()),
                Effect::Flag { flag } if flag == "fearless" => fearless = true,
                Effect::Flag { flag } => statuses |= Status::named(flag).map_or(0, Status::bit),
                Effect::Hp(_) | Effect::Xp(_) | Effect::Moves {} => {}
            }
        }
        let limits = Limits::of(catalog, facts, effects(), gains);
        let build = Build {
            catalog: catalog.clone(),
            form: Arc::clone(form),
            traits,
            level: facts.level,
            alignment: facts.alignment,
            attacks,
            defense,
            resistance: form.resistance.clone(),
            ability_ids: facts.abilities.clone(),
            abilities: Abilities::of(&facts.abilities),
            fearless,
            remarks: facts.remarks.clone(),
        };
        let Limits { max_hp, max_xp } = limits;
        Self { build: Arc::new(build), gains, hp: max_hp, max_hp, xp: 0, max_xp, statuses }
    }

    /// The same unit in a variation of its type, such as a Walking Corpse's `bat`.
    pub fn with_variation(self, variation: &str) -> Result<Self, RuleError> {
        let catalog = &self.build.catalog;
        let form = catalog.form(self.type_name(), variation);
        let Some(form) = form.filter(|form| form.variation == variation) else {
            let plain = catalog.get(self.type_name());
            let names = plain.into_iter().flat_map(|facts| facts.variations.keys());
            return Err(UnknownName::new("variation", variation, names.map(String::as_str)).into());
        };
        let own = |id: &&String| !self.facts().compulsory.contains(id);
        Ok(self.rebuilt(form, self.build.traits.iter().filter(own).cloned().collect()))
    }

    /// The same unit with these traits in this order, and its compulsory ones.
    pub fn with_traits<S: AsRef<str>>(
        self,
        traits: impl IntoIterator<Item = S>,
    ) -> Result<Self, RuleError> {
        let traits: Vec<String> = traits.into_iter().map(|id| id.as_ref().to_owned()).collect();
        check_range("the number of traits", traits.len(), 0, MOST_TRAITS)?;
        if let Some(id) = traits.iter().find(|id| self.known_traits().all(|known| known != *id)) {
            return Err(UnknownName::new("trait", id, self.known_traits()).into());
        }
        Ok(self.rebuilt(&self.build.form, traits))
    }

    /// The game's traits, and any others that this unit's type offers.
    pub(crate) fn known_traits(&self) -> impl Iterator<Item = &str> {
        let own = self.facts().traits.iter().filter(|id| !STOCK.traits.contains_key(*id));
        STOCK.traits.keys().chain(own).map(String::as_str)
    }

    /// Keeps experience and statuses, and wounds as far as the new limit allows.
    fn rebuilt(&self, form: &Arc<Form>, traits: Vec<String>) -> Self {
        let mut unit = Self::assemble(&self.build.catalog, form, traits, self.gains);
        if self.hp < self.max_hp {
            unit.hp = self.hp.min(unit.max_hp);
        }
        unit.xp = self.xp;
        unit.statuses |= self.statuses;
        unit
    }

    /// The same unit with from 1 to [`max_hp`](Self::max_hp) hit points.
    pub fn with_hp(mut self, hp: i32) -> Result<Self, RuleError> {
        let what = format_args!("the hit points of {}", self.type_name());
        check_range(what, hp, 1, self.max_hp.into())?;
        self.hp = hp;
        Ok(self)
    }

    /// The same unit with this much experience. It advances only after a fight.
    pub fn with_xp(mut self, xp: i32) -> Result<Self, RuleError> {
        check_range(format_args!("the experience of {}", self.type_name()), xp, 0, 1_000_000)?;
        self.xp = xp;
        Ok(self)
    }

    /// The same unit with a status.
    #[must_use]
    pub fn with_status(mut self, status: Status) -> Self {
        self.set(status, true);
        self
    }

    /// Gives or lifts a status.
    pub fn set(&mut self, status: Status, on: bool) {
        self.statuses =
            if on { self.statuses | status.bit() } else { self.statuses & !status.bit() };
    }

    /// Whether it has a status, from a trait or otherwise.
    pub fn is(&self, status: Status) -> bool {
        self.statuses & status.bit() != 0
    }

    /// Those of petrified, poisoned and slowed that it is, in that order.
    pub fn ailments(&self) -> impl Iterator<Item = Status> {
        let all = [Status::Petrified, Status::Poisoned, Status::Slowed];
        all.into_iter().filter(|&status| self.is(status))
    }

    /// The name of its type.
    pub fn type_name(&self) -> &str {
        &self.build.form.name
    }

    /// The name of its variation, or the empty text.
    pub fn variation(&self) -> &str {
        &self.build.form.variation
    }

    /// The facts of its type and variation, before traits.
    pub fn facts(&self) -> &UnitType {
        &self.build.form.facts
    }

    /// Its traits, in the order in which they act.
    pub fn traits(&self) -> &[String] {
        &self.build.traits
    }

    /// Its weapons, with the damage that its traits add.
    pub fn attacks(&self) -> &[Attack] {
        &self.build.attacks
    }

    /// Its level.
    pub fn level(&self) -> i32 {
        self.build.level
    }

    /// Its hit points.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// Its hit points at full health.
    pub fn max_hp(&self) -> i32 {
        self.max_hp
    }

    /// Its experience.
    pub fn xp(&self) -> i32 {
        self.xp
    }

    /// The experience at which it advances.
    pub fn max_xp(&self) -> i32 {
        self.max_xp
    }
}
