//! A ruleset's named items, effects and requirement tables (spec section 8.2).

use super::error::{Warnings, excerpt};
use super::{Entry, FileError, FileErrorKind, Section, SectionFile, Value};
use crate::rules::condition::Vocabulary;
use crate::rules::requirement::{FORMS, Form};
use crate::{Building, Effect, EffectType, Facts, Requirement, UnitType};

/// The names of the items whose sections start with `prefix`.
pub(super) fn names(file: &SectionFile, prefix: &str) -> Result<Vec<String>, FileError> {
    file.with_prefix(prefix).map(|section| Ok(item_name(file, section)?.to_owned())).collect()
}

fn item_name<'a>(file: &'a SectionFile, section: &Section) -> Result<&'a str, FileError> {
    if let Some(entry) = file.get(&format!("{}.rule_name", section.name)) {
        return entry.text();
    }
    let name = file.required(&section.name, "name", &section.place)?.text()?;
    let qualified = name.strip_prefix('?').and_then(|rest| rest.split_once(':'));
    Ok(qualified.map_or(name, |(_, name)| name))
}

pub(super) fn units(file: &SectionFile) -> Result<Vec<UnitType>, FileError> {
    let unit = |section: &Section| {
        Ok(UnitType::new(item_name(file, section)?, file.texts(format!("{}.flags", section.name))?))
    };
    file.with_prefix("unit_").map(unit).collect()
}

pub(super) fn buildings(
    file: &SectionFile,
    warnings: &mut Warnings,
) -> Result<Vec<Building>, FileError> {
    let building = |section: &Section| {
        let obsolete_by = requirements(file, format!("{}.obsolete_by", section.name), warnings)?;
        Ok(Building {
            name: item_name(file, section)?.to_owned(),
            genus: file.required(&section.name, "genus", &section.place)?.text()?.to_owned(),
            obsolete_by: obsolete_by.into_iter().map(|(requirement, _)| requirement).collect(),
        })
    };
    file.with_prefix("building_").map(building).collect()
}

/// Adds the effects to facts that have their catalogues, and reports what cannot be judged.
pub(super) fn add_effects(
    file: &SectionFile,
    facts: &mut Facts,
    warnings: &mut Warnings,
) -> Result<(), FileError> {
    let mut vocabulary = Vocabulary::of(facts);
    for Section { name, place, .. } in file.with_prefix("effect_") {
        let kind = file.required(name, "type", place)?.text()?;
        let Some(kind) = EffectType::named(kind) else { continue };
        let mut effect = Effect::new(warnings.integer(file.get(&format!("{name}.value")), 1), []);
        if let Some(entry) = file.get(&format!("{name}.multiplier")) {
            effect.multiplier = Some(entry.text()?.to_owned());
            let message =
                format_args!("{kind} has a multiplier; where it applies, override the total");
            warnings.add(&entry.place, message);
        }
        for (requirement, entry) in requirements(file, format!("{name}.reqs"), warnings)? {
            // Finding a name's nearest match is slow, so it stops with the warnings.
            if !warnings.is_full() && vocabulary.judged(&requirement).is_none() {
                let (key, cause) = (requirement.key(), why_unjudged(&requirement, &vocabulary));
                let message = format_args!("{kind} needs `{}`, {cause}", excerpt(&key));
                warnings.add(&entry.place, message);
            }
            effect.reqs.push(requirement);
        }
        facts.effects.entry(kind).or_default().push(effect);
    }
    Ok(())
}

fn why_unjudged(requirement: &Requirement, vocabulary: &Vocabulary) -> String {
    let names = match requirement.form() {
        Some(Form::Building(_)) => &vocabulary.buildings,
        Some(Form::Tech) => &vocabulary.techs,
        Some(Form::Government) => &vocabulary.governments,
        _ => return "which cannot be judged here and must be assumed true or false".to_owned(),
    };
    let unknown = names.find(&requirement.name).err().map(|error| error.to_string());
    format!("which cannot be judged: {}", unknown.unwrap_or_default())
}

/// The rows of a requirement table, each with the entry of its type.
fn requirements<'a>(
    file: &'a SectionFile,
    table: String,
    warnings: &mut Warnings,
) -> Result<Vec<(Requirement, &'a Entry)>, FileError> {
    let requirement = |(row, kind): (String, &'a Entry)| {
        let entry = file.required(&row, "name", &kind.place)?;
        let name = match &entry.value {
            Value::String(_) => entry.text()?.to_owned(),
            Value::Integer(number) => number.to_string(),
            Value::Bool(flag) => u8::from(*flag).to_string(),
            Value::Float(_) => {
                let cause = format!("a requirement's name cannot be the fraction {}", entry.value);
                return Err(entry.place.error(FileErrorKind::Invalid, cause));
            }
        };
        let range = file.required(&row, "range", &kind.place)?.text()?;
        let requirement = Requirement {
            kind: usual_spelling(kind.text()?, FORMS.map(|(kind, ..)| kind)),
            name,
            range: usual_spelling(range, FORMS.map(|(_, range, _)| range)),
            present: warnings.boolean(file.get(&format!("{row}.present")), true),
            survives: warnings.boolean(file.get(&format!("{row}.survives")), false),
        };
        Ok((requirement, kind))
    };
    file.rows(table, "type").map(requirement).collect()
}

fn usual_spelling(word: &str, usual: impl IntoIterator<Item = &'static str>) -> String {
    usual.into_iter().find(|it| it.eq_ignore_ascii_case(word)).unwrap_or(word).to_owned()
}
