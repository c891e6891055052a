//! The words of `checksoldier` and `train` (training spec, part A).

use sametick_core::UnknownName;

use super::words::{Parsed, Word, Words};
use crate::rules::Skill;

pub(super) fn skill_and_level(words: &mut Words<'_, '_>) -> Parsed<(Skill, u8)> {
    words.at_most(2)?;
    let mut skill = None;
    let mut level = None;
    for word in words.by_ref() {
        let (key, value) = word.cut(':');
        let value = value.unwrap_or(word.end());
        match key.text {
            "soldier" => skill = Some(value.one_of("skill", &Skill::ALL.map(|s| (s.name(), s)))?),
            "level" => level = Some(level_in(value)?),
            other => return Err(key.error(UnknownName::new("key", other, ["soldier", "level"]))),
        }
    }
    let skill = skill.ok_or_else(|| words.end.expected("`soldier:` and a skill"))?;
    Ok((skill, level.ok_or_else(|| words.end.expected("`level:` and a number"))?))
}

fn level_in(word: Word<'_>) -> Parsed<u8> {
    (word.whole_number().and_then(|level| u8::try_from(level).ok()))
        .ok_or_else(|| word.expected("a level from 0 to 255 (a leading 0 means octal)"))
}
