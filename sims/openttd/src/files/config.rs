//! The game's settings file (spec 10).

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use super::FileError;
use crate::analysis::Game;

/// What an `openttd.cfg` says about cargo payment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The settings of a new game.
    pub game: Game,
    /// Reasons why the player's game may differ all the same.
    pub warnings: Vec<String>,
}

/// Reads a value into a game, or says what is wrong with it.
type Setter = fn(&mut Game, &str) -> Result<(), String>;

const KEYS: [(&str, &str, Setter); 12] = [
    ("game_creation", "landscape", |game, value| {
        value.parse().map(|it| game.climate = it).map_err(|unknown| format!("names an {unknown}"))
    }),
    ("game_creation", "starting_year", |game, value| {
        number(value, Game::LAST_YEAR).map(|it| game.year = it)
    }),
    ("economy", "inflation", |game, value| switch(value).map(|it| game.inflation = it)),
    ("economy", "feeder_payment_share", |game, value| {
        number(value, 100).map(|it| game.settings.feeder_share = it)
    }),
    ("difficulty", "initial_interest", |game, value| {
        number(value, u8::MAX).map(|it| game.interest = it)
    }),
    ("difficulty", "subsidy_multiplier", |game, value| {
        number(value, 3).map(|it| game.settings.subsidy_multiplier = it)
    }),
    ("order", "gradual_loading", |game, value| {
        switch(value).map(|it| game.settings.gradual_loading = it)
    }),
    ("order", "station_length_loading_penalty", |game, value| {
        switch(value).map(|it| game.station_length_loading_penalty = it)
    }),
    ("linkgraph", "distribution_pax", manual_distribution),
    ("linkgraph", "distribution_mail", manual_distribution),
    ("linkgraph", "distribution_armoured", manual_distribution),
    ("linkgraph", "distribution_default", manual_distribution),
];

fn number<T: FromStr + PartialOrd + Display>(value: &str, most: T) -> Result<T, String> {
    let parsed = value.parse().ok().filter(|number| *number <= most);
    parsed.ok_or_else(|| format!("must be a whole number from 0 to {most}"))
}

fn switch(value: &str) -> Result<bool, String> {
    value.to_ascii_lowercase().parse().map_err(|_| "must be `true` or `false`".to_owned())
}

fn manual_distribution(_: &mut Game, value: &str) -> Result<(), String> {
    match value.parse::<u8>() {
        Ok(0) => Ok(()),
        _ => {
            Err("is not 0 (manual), and CargoDist is out of scope: it chooses transfers by rules \
                  that are not modelled"
                .to_owned())
        }
    }
}

/// Reads an `openttd.cfg`. A missing key takes the game's default, and other keys are ignored.
///
/// ```
/// let config = sametick_openttd::files::read_config("[economy]\nfeeder_payment_share = 40\n")?;
/// assert_eq!((config.game.settings.feeder_share, config.game.year), (40, 1950));
/// # Ok::<(), sametick_openttd::files::FileError>(())
/// ```
pub fn read_config(text: &str) -> Result<Config, FileError> {
    let error = |part: &str, cause: String| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        FileError::new(text, start..start + part.len(), cause)
    };
    let (mut game, mut section) = (Game::default(), "");
    let (mut given, mut has_newgrfs) = (BTreeMap::new(), false);
    for line in text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim) {
        if line.is_empty() || line.starts_with([';', '#']) {
            continue;
        }
        if let Some(header) = line.strip_prefix('[') {
            let unclosed = || error(line, "this section's name has no closing `]`".to_owned());
            section = header.split_once(']').ok_or_else(unclosed)?.0.trim();
            continue;
        }
        has_newgrfs |= section.eq_ignore_ascii_case("newgrf");
        let (key, rest) = line.split_at(line.find(['=', ':', ' ', '\t']).unwrap_or(line.len()));
        let known = KEYS.iter().find(|(home, name, _)| {
            name.eq_ignore_ascii_case(key)
                && (home.eq_ignore_ascii_case(section) || section.is_empty())
        });
        let Some(&(home, key, set)) = known else { continue };
        if section.is_empty() {
            return Err(error(line, format!("`{key}` must come after a line `[{home}]`")));
        }
        let no_value = || error(line, format!("expected `{key} = VALUE`"));
        let value = rest.trim_start().strip_prefix('=').ok_or_else(no_value)?.trim_start();
        let value = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value);
        set(&mut game, value).map_err(|cause| error(value, format!("`{key}` {cause}")))?;
        if given.insert(key, value).is_some_and(|earlier| !earlier.eq_ignore_ascii_case(value)) {
            return Err(error(value, format!("`{key}` has a different value on an earlier line")));
        }
    }
    let warnings = [
        (given.is_empty(), "it has none of the settings that matter here, so the defaults apply"),
        (
            has_newgrfs,
            "it lists NewGRFs, which may change cargoes and their rates; they are not read",
        ),
    ];
    let warnings = warnings.into_iter().filter(|(applies, _)| *applies);
    Ok(Config { game, warnings: warnings.map(|(_, warning)| warning.to_owned()).collect() })
}
