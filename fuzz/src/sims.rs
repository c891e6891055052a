//! Every registered sim, fed well-formed but absurd input.

use sametick_core::{Engine, Session, Value, Wanted};

use crate::choices::Choices;
use crate::options;
use crate::recordings::{MATERIAL, Material};

const FRACTIONS: [f32; 10] = [0.0, -0.0, 1e-40, 0.001, 0.5, 6.0, 60.0, 1e9, f32::MAX, -1.0];

/// Changes one place somewhere below `value`, which stands under `key`.
fn edit(value: &mut Value, key: &str, material: &Material, choices: &mut Choices<'_>) {
    let known = |key: &str, choices: &mut Choices<'_>| {
        material.by_key.get(key).map_or(Value::Null, |values| choices.one_of(values).clone())
    };
    let way = choices.byte() % 16;
    match value {
        Value::Array(items) => {
            let (at, key) = (choices.below(items.len()), format!("{key}[]"));
            match way {
                0 if !items.is_empty() => _ = items.remove(at),
                1 if !items.is_empty() => items.insert(at, items[at].clone()),
                2 | 3 => items.insert(at.max(1).min(items.len()), known(&key, choices)),
                _ => items
                    .get_mut(at)
                    .into_iter()
                    .for_each(|item| edit(item, &key, material, choices)),
            }
        }
        Value::Object(entries) if way == 0 && !entries.is_empty() => {
            entries.remove(choices.below(entries.len()));
        }
        Value::Object(entries) if way == 1 => {
            let other = known(key, choices);
            let is_new = |name: &String| entries.iter().all(|(old, _)| old != name);
            let new: Vec<_> =
                other.entries().iter().filter(|(name, _)| is_new(name)).cloned().collect();
            entries.extend(new);
        }
        Value::Object(entries) if !entries.is_empty() => {
            let at = choices.below(entries.len());
            let (key, inner) = &mut entries[at];
            edit(inner, key, material, choices);
        }
        Value::Integer(number) if way < 8 => *number = choices.edge(),
        Value::Integer(number) if way < 12 => *number = choices.byte().into(),
        Value::Float(number) if way < 12 => *number = *choices.one_of(&FRACTIONS),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) if way < 4 => {
            // Action lines and section files carry numbers of their own.
            let digits: Vec<usize> =
                text.match_indices(|c: char| c.is_ascii_digit()).map(|m| m.0).collect();
            if let Some(&at) = digits.get(choices.below(digits.len())) {
                text.replace_range(at..=at, &choices.edge().to_string());
            }
        }
        _ => *value = known(key, choices),
    }
}

fn perform(session: &mut Session, op: &Value) -> Option<(Vec<[u64; 2]>, Value)> {
    // A refused step may leave the state half changed, so it runs on a copy, as in `serve`.
    let mut changed = session.clone();
    let outcome = changed.step(0, op, Wanted::All, 1000).ok()?;
    *session = changed;
    Some((outcome.draws.iter().map(|draw| draw.pair()).collect(), outcome.out))
}

fn parts(script: &Value) -> Option<(&Value, &[Value])> {
    let Value::Array(items) = script else { return None };
    items.split_first()
}

/// Edits a recording's setup and operations. Whatever state results must survive a snapshot, and
/// go on in the same way under the other engine.
pub fn edited_recording(data: &[u8]) {
    let choices = &mut Choices(data);
    let material = choices.one_of(&MATERIAL);
    let mut script = choices.one_of(&material.scripts).clone();
    let halfway = choices.below(12);
    while !choices.0.is_empty() {
        let in_setup = choices.byte() < 80;
        match &mut script {
            Value::Array(items) if in_setup && !items.is_empty() => {
                edit(&mut items[0], "setup", material, choices)
            }
            script => edit(script, "", material, choices),
        }
    }
    let Some((setup, ops)) = parts(&script) else { return };
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{} with a snapshot after {halfway}: {script}", material.sim.info().name);
    }
    let Ok(mut session) = material.sim.start(setup, options()) else { return };
    let (before, after) = ops.split_at(halfway.min(ops.len()));
    before.iter().for_each(|op| _ = perform(&mut session, op));

    let mut plain = options();
    plain.engine = Engine::Plain;
    plain.max_work *= 100;
    let mut twin = material.sim.resume(&session.snapshot().unwrap(), plain).unwrap();
    for op in after {
        if let Some(result) = perform(&mut session, op) {
            assert!(perform(&mut twin, op) == Some(result), "the restored copy departs at {op}");
        }
    }
}

/// Changes the state inside a real snapshot, mends the envelope, and runs what is accepted.
pub fn damaged_snapshot(data: &[u8]) {
    let choices = &mut Choices(data);
    let material = choices.one_of(&MATERIAL);
    let (setup, ops) = parts(choices.one_of(&material.scripts)).unwrap();
    let Ok(mut session) = material.sim.start(setup, options()) else { return };
    let (before, after) = ops.split_at(choices.below(6).min(ops.len()));
    before.iter().for_each(|op| _ = perform(&mut session, op));

    let whole = session.snapshot().unwrap();
    let head = "sametick-snapshot\n".len() + 4 + 1 + material.sim.info().name.len() + 4;
    let mut state = whole[head + 4..whole.len() - 4].to_vec();
    while !choices.0.is_empty() && !state.is_empty() {
        let at = choices.below(state.len());
        // 252 and 253 start bincode's integers of four and eight bytes.
        let replacement = match choices.byte() % 8 {
            0 => Vec::new(),
            1 => [&[252][..], &(choices.edge() as u32).to_le_bytes()].concat(),
            2 => [&[253][..], &(choices.edge() as u64).to_le_bytes()].concat(),
            3 => vec![state[at].wrapping_add(1)],
            _ => vec![choices.byte()],
        };
        state.splice(at..=at, replacement);
    }
    let mut bytes = [&whole[..head], &(state.len() as u32).to_le_bytes(), &state].concat();
    let mut crc = flate2::Crc::new();
    crc.update(&bytes);
    bytes.extend(crc.sum().to_le_bytes());

    if let Ok(mut session) = material.sim.resume(&bytes, options()) {
        after.iter().take(8).for_each(|op| _ = perform(&mut session, op));
    }
}
