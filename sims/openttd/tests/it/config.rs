//! Reading `openttd.cfg` (spec 10).

use sametick_openttd::Climate;
use sametick_openttd::analysis::Game;
use sametick_openttd::files::read_config;

use crate::support::assert_says;

pub(crate) const CHANGED: &str = r#"
; inflation = false
[misc]
inflation = not this one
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
fn line_ends_a_bom_and_letter_case_change_nothing() {
    let with_bom = format!("\u{feff}[economy]\ninflation = true{CHANGED}");
    for text in [
        CHANGED.replace('\n', "\r\n"),
        CHANGED.replace('\n', " \r"),
        CHANGED.to_uppercase(),
        with_bom,
    ] {
        assert_eq!(read_config(&text), read_config(CHANGED));
    }
}

#[test]
fn a_file_with_no_settings_gives_the_defaults_and_says_so() {
    let config = read_config("[misc]\nfullscreen = false\n").unwrap();
    assert_eq!(config.game, Game::default());
    assert_says(&config.warnings[0], "the defaults apply");
}

#[test]
fn newgrfs_get_a_warning() {
    let listed = read_config(&format!("{CHANGED}[newgrf]\n0A0B0C0D|00|industries.grf = 1 2\n"));
    assert_says(&listed.unwrap().warnings[0], "NewGRFs");
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_cause() {
    for (text, culprit, words) in [
        (
            "[economy]\nfeeder_payment_share = 101",
            "101",
            "line 2: `feeder_payment_share` must be a whole number from 0 to 100",
        ),
        ("[economy]\ninflation = yes", "yes", "`true` or `false`"),
        ("[economy]\ninflation =", "", "`true` or `false`"),
        ("[economy]\ninflation true", "inflation true", "expected `inflation = VALUE`"),
        (
            "[economy]\ninflation = true\ninflation = false",
            "false",
            "line 3: `inflation` has a different value",
        ),
        ("inflation = true", "inflation = true", "after a line `[economy]`"),
        ("[economy\ninflation = true", "[economy", "no closing `]`"),
        ("[game_creation]\nlandscape = tropical", "tropical", "did you mean `tropic`?"),
        ("[game_creation]\nstarting_year = -1", "-1", "from 0 to 5000000"),
    ] {
        let error = read_config(text).unwrap_err();
        assert_eq!(&text[error.place.span.clone()], culprit);
        assert_says(error, words);
    }
}

#[test]
fn cargodist_is_out_of_scope() {
    for key in ["pax", "mail", "armoured", "default"] {
        let error = read_config(&format!("[linkgraph]\ndistribution_{key} = 2")).unwrap_err();
        assert_says(error, "CargoDist is out of scope");
    }
}
