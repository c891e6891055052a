//! Reading one setting's value (saves 11.2).

use crate::rules::game_settings::{Setting, Spelling};

/// A value that the game can read.
pub(super) struct Reading {
    /// The number as it is written, before it is cut to 32 bits.
    pub(super) number: i64,
    /// Whether something follows the digits, which the game ignores.
    pub(super) has_rest: bool,
}

pub(super) fn read(setting: &Setting, value: &[u8]) -> Option<Reading> {
    let whole = |number| Some(Reading { number, has_rest: false });
    match setting.spelling {
        Spelling::Flag => match value {
            b"true" | b"on" | b"1" => whole(1),
            b"false" | b"off" | b"0" => whole(0),
            _ => None,
        },
        Spelling::Number => leading_number(value),
        Spelling::Named(_) if value.first().is_some_and(u8::is_ascii_digit) => {
            leading_number(value).filter(|reading| u32::try_from(reading.number).is_ok())
        }
        Spelling::Named(lists) => {
            let place = |list: &&[&str]| list.iter().position(|name| name.as_bytes() == value);
            whole(lists.iter().find_map(place)? as i64)
        }
    }
}

fn leading_number(value: &[u8]) -> Option<Reading> {
    let sign = usize::from(value.starts_with(b"-"));
    let end = sign + value[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = str::from_utf8(&value[..end]).ok()?.parse().ok()?;
    Some(Reading { number, has_rest: end < value.len() })
}

/// What the game can read for a setting, in words.
pub(super) fn expected(setting: &Setting) -> String {
    match setting.spelling {
        Spelling::Flag => "exactly `true` or `false`".to_owned(),
        Spelling::Number => "a number in plain digits".to_owned(),
        Spelling::Named(lists) => format!("exactly one of {}", lists[0].join(", ")),
    }
}
