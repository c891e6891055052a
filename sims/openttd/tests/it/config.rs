//! Reading `openttd.cfg` (saves 11).

use std::io::BufRead;

use flate2::read::GzDecoder;
use sametick_kit::testing::{command_with_stdin, inputs};
use sametick_openttd::analysis::Game;
use sametick_openttd::files::{FileErrorKind, read_config, read_settings};
use sametick_openttd::{Climate, GAME};
use serde_json::{Value, json};

use crate::support::assert_says;

pub(crate) const CHANGED: &str = r#"
; inflation = false
[misc]
fullscreen = not this one
soundsset =

[game_creation]
landscape = "toyland"
starting_year=2001
[economy]
# feeder_payment_share = 1
  feeder_payment_share = 40
inflation = true
town_noise_population[0] = 800

[difficulty]
initial_interest = 3
subsidy_multiplier = 0
[order]
gradual_loading = false
station_length_loading_penalty = false
[linkgraph]
distribution_pax = 0
[ai_players]
none =
none =
[servers]
a line with no sign
"#;

#[test]
fn every_key_is_read_and_comments_and_other_sections_are_not() {
    let config = read_config(CHANGED).unwrap();
    let Game { climate, year, inflation, interest, settings, .. } = config.game;
    assert_eq!((climate, year, inflation, interest), (Climate::Toyland, 2001, true, 3));
    assert_eq!((settings.feeder_share, settings.subsidy_multiplier), (40, 0));
    assert!(!settings.gradual_loading && !config.game.station_length_loading_penalty);
    assert_eq!(config.warnings, [""; 0]);
}

#[test]
fn windows_line_ends_change_nothing() {
    assert_eq!(read_config(&CHANGED.replace('\n', "\r\n")), read_config(CHANGED));
}

#[test]
fn a_file_with_no_settings_gives_the_defaults_and_says_why() {
    let utf16 = [0xFF, 0xFE].into_iter().chain(CHANGED.bytes().flat_map(|byte| [byte, 0]));
    for (bytes, words) in [
        (b"[misc]\nfullscreen = false\n".to_vec(), "finds none of the settings"),
        (CHANGED.replace('\n', "\r").into_bytes(), "carriage returns alone"),
        (utf16.collect(), "UTF-16"),
    ] {
        let config = read_settings(&bytes).unwrap();
        assert_eq!(config.game, Game::default());
        assert_says(config.warnings.concat(), words);
    }
}

#[test]
fn newgrfs_jgrpp_and_cargodist_get_a_warning() {
    let config = |more| read_config(&format!("{more}\n{CHANGED}")).unwrap();
    assert_says(&config("[newgrf]\n0A0B0C0D|00|industries.grf = 1 2").warnings[0], "NewGRFs");
    assert_eq!(config("[newgrf]\n[newgrf-static]\nskin.grf =").warnings, [""; 0]);
    assert_says(&config("[version]\nversion_string = jgrpp-0.60.0").warnings[0], "JGRPP");
    assert_says(&config("[linkgraph]\ndistribution_mail = 1").transfer_warnings[0], "CargoDist");
}

#[test]
fn what_the_game_ignores_or_changes_gets_a_warning_with_its_line() {
    const SHARE: &str = "economy.feeder_payment_share";
    let long_comment = format!("[economy]\n;{}feeder_payment_share = 400", "x".repeat(1022));
    for (text, setting, value, words) in [
        (
            "[economy]\nfeeder_payment_share = 101",
            SHARE,
            100,
            "line 2: `feeder_payment_share = 101` is outside 0 to 100",
        ),
        ("[economy]\nfeeder_payment_share = 4294967299", SHARE, 3, "so the game uses 3"),
        ("[economy]\nfeeder_payment_share = +3", SHARE, 75, "is not a number"),
        ("[economy]\nfeeder_payment_share = 3.9", SHARE, 3, "the end of its digits"),
        (
            "[economy]\nfeeder_payment_share =\nfeeder_payment_share = 9",
            SHARE,
            75,
            "takes the value on line 2",
        ),
        ("[economy]\n[economy]\nfeeder_payment_share = 9", SHARE, 75, "only the first `[economy]`"),
        ("[Economy]\nfeeder_payment_share = 9", SHARE, 75, "in `[economy]`, not `[Economy]`"),
        ("[economy]\nFeeder_Payment_Share = 9", SHARE, 75, "knows only `feeder_payment_share`"),
        ("[economy]\nfeeder_paymnet_share = 9", SHARE, 75, "knows only `feeder_payment_share`"),
        ("[economy]\neconomy.feeder_payment_share: 9", SHARE, 75, "knows only"),
        ("feeder_payment_share = 9", SHARE, 75, "after a line `[economy]`"),
        ("\u{feff}[economy]\nfeeder_payment_share = 9", SHARE, 75, "byte order mark"),
        (
            "[patches]\nfeeder_payment_share = 9\n[economy]\nfeeder_payment_share = 8",
            SHARE,
            8,
            "line 2: the game ignores",
        ),
        (&long_comment, SHARE, 100, "line 2"),
        (
            "[economy]\ninflation = true ; yes",
            "economy.inflation",
            0,
            "not exactly `true` or `false`",
        ),
        (
            "[economy]\nminutes_per_calendar_year = -1",
            "economy.minutes_per_calendar_year",
            12,
            "uses 12",
        ),
        ("[difficulty]\nsubsidy_multiplier = 9", "difficulty.subsidy_multiplier", 2, "uses 2"),
        ("[gameopt]\nlandscape = Arctic", "game_creation.landscape", 0, "one of temperate, arctic"),
        (
            "[economy]\nminutes_per_calendar_year = 24",
            "economy.minutes_per_calendar_year",
            12,
            "needs wallclock mode",
        ),
    ] {
        let config = read_config(text).unwrap();
        assert_eq!(config.settings.get(setting), Some(value), "{text}");
        assert_says(config.warnings.concat(), words);
    }
}

#[test]
fn a_flood_of_warnings_is_counted_and_a_huge_file_refused() {
    let config = read_config(&format!("[economy]\n{}", "inflation = on\n".repeat(1000))).unwrap();
    assert_eq!(config.warnings.len(), 51);
    assert_says(&config.warnings[50], "949 more");
    assert_eq!(read_settings(&vec![b'x'; 2 << 20]).unwrap_err().kind(), FileErrorKind::TooLarge);
}

#[test]
fn the_command_reads_bytes_as_the_game_does() {
    let bytes =
        b"\xEF\xBB\xBF[economy]\ninflation = on\n; caf\xE9\n[order]\ngradual_loading = off\n";
    let report = command_with_stdin(&GAME, ["settings", "-", "--json"], bytes).json();
    let settings = &report["settings"];
    assert_eq!([&settings["economy.inflation"], &settings["order.gradual_loading"]], [0, 0]);
    assert_says(&report["warnings"], "byte order mark");
}

#[test]
fn every_recorded_file_is_read_as_the_game_read_it() {
    let Some(inputs) = inputs("every_recorded_file_is_read_as_the_game_read_it") else { return };
    let file = std::fs::File::open(inputs.join("openttd/config-cases.jsonl.gz")).unwrap();
    let mut lines = std::io::BufReader::new(GzDecoder::new(file)).lines().peekable();
    assert!(lines.peek().is_some());
    for line in lines {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let text = case["text"].as_str().unwrap();
        assert_eq!(json!(read_config(text).unwrap().settings), case["settings"], "{text:?}");
    }
}
