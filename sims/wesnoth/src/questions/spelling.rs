//! Units and times of day as people type them.

use anyhow::{Context as _, Result, bail, ensure};
use sametick_core::UnknownName;
use sametick_kit::words::choose;

use crate::analysis::Combatant;
use crate::{Catalog, Status, Terrain, Unit};

const SWITCHES: [&str; 5] = ["slowed", "poisoned", "backstab", "diverted", "illuminated"];
const KEYS: [&str; 7] = ["hp", "xp", "on", "terrain", "weapon", "leader", "variation"];

/// The name among `names` that is `text`, or else that differs only in case and separators.
pub(super) fn pick<'a>(
    what: &'static str,
    text: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str, UnknownName> {
    let choices: Vec<(&str, &str)> = names.into_iter().map(|name| (name, name)).collect();
    match choices.iter().find(|(name, _)| *name == text.trim()) {
        Some((name, _)) => Ok(name),
        None => choose(what, text, &choices),
    }
}

pub(super) fn unit(catalog: &Catalog, name: &str) -> Result<Unit> {
    Ok(catalog.unit(pick("unit type", name, catalog.types().map(|(name, _)| name))?)?)
}

/// The light of a time of day, or a number as it stands.
pub(super) fn light(catalog: &Catalog, time: &str) -> Result<i32> {
    if let Ok(light) = time.trim().trim_end_matches('%').parse::<i32>() {
        ensure!((-100..=100).contains(&light), "--time: a light must be from -100 to 100");
        return Ok(light);
    }
    let schedule = catalog.schedule().iter().map(|time| (time.id.as_str(), time.light));
    let times: Vec<(&str, i32)> =
        [("day", 25), ("night", -25)].into_iter().chain(schedule).collect();
    choose("time of day", time, &times).context("--time")
}

/// `TYPE,DETAIL,...`, such as `Spearman,strong,hp=20,on=forest`.
pub(super) fn combatant(text: &str, catalog: &Catalog, terrain: &Terrain) -> Result<Combatant> {
    let mut parts = text.split(',').map(str::trim);
    let mut own = Combatant::new(unit(catalog, parts.next().unwrap_or_default())?);
    own.terrain = terrain.clone();
    let details: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    with_details(own, &details).with_context(|| format!("in `{text}`"))
}

fn with_details(mut own: Combatant, details: &[&str]) -> Result<Combatant> {
    let mut words = Vec::new();
    let mut settings: Vec<(&str, &str)> = Vec::new();
    for detail in details {
        let Some((key, value)) = detail.split_once('=') else {
            words.push(*detail);
            continue;
        };
        let key = pick("detail", key, KEYS).map(|key| if key == "terrain" { "on" } else { key })?;
        ensure!(settings.iter().all(|(known, _)| *known != key), "`{key}` is given twice");
        settings.push((key, value.trim()));
    }
    let setting = |wanted: &str| settings.iter().find(|(key, _)| *key == wanted).map(|own| own.1);
    let number = |key: &str| {
        let parsed = setting(key).map(str::parse::<i32>).transpose();
        parsed.ok().with_context(|| format!("`{key}` takes a whole number"))
    };

    if let Some(name) = setting("variation") {
        let known = own.unit.facts().variations.keys().map(String::as_str);
        let name = pick("variation", name, known)?.to_owned();
        own.unit = own.unit.with_variation(&name)?;
    }
    let mut traits = Vec::new();
    for word in words {
        let known = SWITCHES.into_iter().chain(own.unit.known_traits());
        match pick("trait or status", word, known)?.to_owned().as_str() {
            "slowed" => own.unit.set(Status::Slowed, true),
            "poisoned" => own.unit.set(Status::Poisoned, true),
            "backstab" => own.backstabs = true,
            "diverted" => own.diverted = true,
            "illuminated" => own.illuminated = true,
            id => traits.push(id.to_owned()),
        }
    }
    own.unit = own.unit.with_traits(traits)?.with_xp(number("xp")?.unwrap_or(0))?;
    if let Some(hp) = number("hp")? {
        own.unit = own.unit.with_hp(hp)?;
    }
    if let Some(terrain) = setting("on") {
        own.terrain = terrain.parse()?;
    }
    own.leader_level = number("leader")?;
    if own.leader_level.is_some_and(|level| !(0..=20).contains(&level)) {
        bail!("`leader` takes the level of the leader next to it, such as 2");
    }
    own.weapon = setting("weapon").map(|name| weapon(&own.unit, name)).transpose()?;
    Ok(own)
}

/// A weapon by its name, its range, or its place from 0.
fn weapon(unit: &Unit, text: &str) -> Result<usize> {
    let attacks = unit.attacks();
    if let Ok(place) = text.parse::<usize>() {
        ensure!(place < attacks.len(), "it has {} weapons, counted from 0", attacks.len());
        return Ok(place);
    }
    let mut names: Vec<&str> = attacks.iter().flat_map(|own| [&*own.name, &*own.range]).collect();
    names.sort_unstable();
    names.dedup();
    let name = pick("weapon", text, names)?;
    let fits = |&place: &usize| attacks[place].name == name || attacks[place].range == name;
    match (0..attacks.len()).filter(fits).collect::<Vec<_>>()[..] {
        [place] => Ok(place),
        ref several => {
            let option = |&place: &usize| {
                let own = &attacks[place];
                format!("weapon={place} ({}, {} {})", own.name, own.range, own.damage_type)
            };
            let options: Vec<String> = several.iter().map(option).collect();
            bail!("it has several weapons `{name}`; say {}", options.join(" or "))
        }
    }
}
