//! A ruleset's named items (spec section 8.2).

use super::effects::requirements;
use super::error::{FileError, Warnings};
use super::section_file::{Section, SectionFile};
use crate::{Building, UnitType};

/// The names of the items whose sections start with `prefix`.
pub(super) fn names(file: &SectionFile, prefix: &str) -> Result<Vec<String>, FileError> {
    file.with_prefix(prefix).map(|section| Ok(item_name(file, section)?.to_owned())).collect()
}

pub(super) fn item_name<'a>(
    file: &'a SectionFile,
    section: &Section,
) -> Result<&'a str, FileError> {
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
