//! Section 2 of the saves spec, on our own small game.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use sametick_freeciv::files::FileErrorKind::{self, *};
use sametick_freeciv::{Budget, CityId, Claim, PlayerId, RuleError, SavedGame, UnitId};

use crate::support::*;

const XZ: &[u8] = include_bytes!("../../../../golden/freeciv/two-rivers.sav.xz");

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstandard(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

fn assert_same(bytes: impl AsRef<[u8]>) {
    let (game, clean) = (open_save(bytes).unwrap(), open_save(TWO_RIVERS).unwrap());
    assert_eq!(game.cities(), clean.cities());
    assert_eq!(game.realm().situation(), clean.realm().situation());
    assert_eq!(game.warnings(), []);
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, kind: FileErrorKind, words: &str) {
    let error = open_save(bytes).unwrap_err();
    assert_eq!((error.kind(), error.file()), (kind, Some("game.sav")), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

fn edited(edits: &[(&str, &str)]) -> SavedGame {
    open_save(two_rivers_with(edits)).unwrap()
}

#[test]
fn every_packing_gives_the_same_game_and_is_refused_when_cut() {
    let text = TWO_RIVERS.as_bytes();
    let (start, end) = text.split_at(1000);
    for (name, packed) in
        [("gzip", gzip(text)), ("Zstandard", zstandard(text)), ("xz", XZ.to_vec())]
    {
        assert_same(&packed);
        for length in [8, packed.len() / 2, packed.len() - 1] {
            assert_refused(&packed[..length], Unreadable, &format!("{name} data is cut short"));
        }
    }
    assert_same([gzip(start), gzip(end)].concat());
    assert_same([zstandard(start), zstandard(end)].concat());
    let mut wrong_checksum = zstandard(text);
    *wrong_checksum.last_mut().unwrap() ^= 1;
    assert_refused(wrong_checksum, Unreadable, "checksum");
}

#[test]
fn text_that_is_cut_anywhere_is_refused() {
    for length in (0..TWO_RIVERS.len()).step_by(37) {
        assert!(open_save(&TWO_RIVERS[..length]).is_err(), "{length}");
    }
    let before_a_player = TWO_RIVERS.find("[player1]").unwrap();
    assert_refused(&TWO_RIVERS[..before_a_player], Invalid, "may be cut short");
}

#[test]
fn a_file_that_inflates_without_end_is_refused() {
    let blank_lines = gzip(&[b'\n'; 1 << 22]).repeat(1000);
    assert_refused(blank_lines, Limit, "192 MiB");
    assert_refused(gzip(&[0; 1 << 17]).repeat(10_000), Unreadable, "not a saved game");
}

#[test]
fn what_the_players_remember_counts_towards_no_limit_but_that_of_text() {
    let row = format!("map_t0000=\"{}\"\n", "u".repeat(20_000));
    let memories = format!("[player1]\n{}dc={{\"x\"\n{}}}\n", row.repeat(900), "1\n".repeat(1000));
    assert!(memories.len() > 16 << 20);
    assert_same(TWO_RIVERS.to_owned() + &memories);
}

#[test]
fn another_version_is_refused_by_name_even_if_it_does_not_parse() {
    let cases = [
        ("version=50\nrevision=\"3.1.4\"", "saved by Freeciv 3.1.4"),
        ("version=40", "saved by Freeciv 3.0,"),
        ("version=59\n}", "load it in Freeciv 3.2 and save it again"),
        ("version=70\nrevision=\"3.3.0\"", "cannot be converted"),
    ];
    for (version, words) in cases {
        assert_refused(
            two_rivers_with(&[("version=60\nrevision=\"3.2.6\"", version)]),
            Version,
            words,
        );
    }
    assert_refused("[savefile]\noptions=\" +version2\"\n", Version, "2.6 or older");
    assert_refused("BZh91AY&SY", Version, "bzip2");
    assert_refused(HEADER, Invalid, "not a saved game");
    assert_refused("", Invalid, "not a saved game");
    for edit in [("S_S_RUNNING", "S_S_INITIAL"), ("save_players=TRUE", "save_players=FALSE")] {
        assert_refused(two_rivers_with(&[edit]), NotStarted, "before the start");
    }
}

#[test]
fn a_save_as_an_editor_leaves_it_gives_the_same_game_or_the_cause() {
    assert_same(TWO_RIVERS.replace('\n', "\r\n"));
    assert_same(TWO_RIVERS.replace('\n', " \n\n"));
    assert_same([b"; caf\xe9\n", TWO_RIVERS.as_bytes()].concat());
    assert_refused(format!("\u{feff}{TWO_RIVERS}"), Invalid, "byte order mark");
    assert_refused(TWO_RIVERS.replace('\n', "\r"), Invalid, "carriage returns");
    assert_refused(format!("{TWO_RIVERS}*include \"other\"\n"), Syntax, "other files");
}

#[test]
fn damage_is_refused_at_its_line() {
    let cases = [
        ("101,\"Ur\",3,5,3", "101,\"Ur\",3,5,300", Invalid, "is out of range"),
        ("101,\"Ur\",3,5,3", "101,\"Ur\",3,5,0", Invalid, "at least 1"),
        ("101,\"Ur\",3,5", "101,\"Ur\",12,5", Invalid, "x is 12, and must be from 0 to 11"),
        ("\"0001\",\"Building\"", "\"001\",\"Building\"", Invalid, "4 flags"),
        ("t0005=\" ggp", "t0005=\" g?p", Invalid, "identifier '?'"),
        ("t0005=\" ggp", "t0005=\" gg", Invalid, "width of 12"),
        ("worked0005=\"-", "worked0005=\"x", Invalid, "numbers or `-`"),
        ("\"Despotism\"", "\"Despotsm\"", OtherRules, "did you mean `Despotism`"),
        ("120,\"Settlers\"", "120,\"Nomads\"", OtherRules, "unknown unit `Nomads`"),
    ];
    for (from, to, kind, words) in cases {
        let text = two_rivers_with(&[(from, to)]);
        assert_refused(&text, kind, words);
        let line = text[..text.find(to).unwrap()].lines().count();
        let found = open_save(&text).unwrap_err().line().unwrap();
        assert!((line..=line + 1).contains(&found), "{to}: {found}");
    }
    let whole_game = [
        ("ncities=4", "ncities=2000000000", Invalid, "`player0.c4.id` is missing"),
        ("\"xsize\",12", "\"xsize\",2000000000", Invalid, "width"),
        ("12\n\"ysize\",18", "60000\n\"ysize\",60000", Limit, "tiles"),
        ("104,\"Uruk\"", "101,\"Uruk\"", Invalid, "already a city 101"),
        ("\"Granary\",\"Harbour\"", "\"Silo\",\"Harbour\"", OtherRules, "`Silo`"),
    ];
    for (from, to, kind, words) in whole_game {
        assert_refused(two_rivers_with(&[(from, to)]), kind, words);
    }
}

#[test]
fn signs_of_other_rules_and_of_repair_are_warned_of() {
    let game = edited(&[("\"Aqueduct\",", "\"Cistern\","), ("\"Ur\",3,5,3", "\"Ur\",3,5,4")]);
    let [rules, repair] = game.warnings() else { panic!("{:?}", game.warnings()) };
    assert!(rules.message.ends_with("which lack `Cistern`"), "{rules}");
    assert!(repair.message.contains("the size of Ur"), "{repair}");
}

#[test]
fn a_table_may_be_written_as_single_entries() {
    let table = "u={\"id\",\"type_by_name\",\"homecity\",\"ord_city\"\n115,\"Settlers\",102,0\n}";
    let entries = "u0.homecity=102\nu0.id=115\nu0.type_by_name=\"Settlers\"";
    assert_same(two_rivers_with(&[(table, entries)]));
}

#[test]
fn players_may_have_gaps_and_research_goes_by_team_or_by_player() {
    let techs =
        |game: &SavedGame, player| game.realm().owner(PlayerId(player)).unwrap().techs.len();
    let moved =
        [("[player1]", "[player7]"), ("team_no=1", "team_no=0"), ("1,\"11111\"", "7,\"11111\"")];
    let pooled = edited(&moved);
    assert_eq!((techs(&pooled, 0), techs(&pooled, 7)), (2, 2));
    let apart = edited(&[&moved[..], &[("research\",TRUE", "research\",FALSE")]].concat());
    assert_eq!((techs(&apart, 0), techs(&apart, 7)), (2, 4));
}

#[test]
fn a_relation_counts_only_with_another_living_player() {
    let relations = |game: SavedGame| game.realm().owner(ME).unwrap().relations.clone();
    assert_eq!(relations(edited(&[])), ["Peace"]);
    let dead = edited(&[("\"Monarchy\"\nis_alive=TRUE", "\"Monarchy\"\nis_alive=FALSE")]);
    assert!(relations(dead).is_empty());
}

#[test]
fn supported_units_go_by_their_order_in_the_city() {
    let units = |game: SavedGame| game.city(CityId(107)).unwrap().units.clone();
    assert_eq!(units(edited(&[])), [UnitId(120), UnitId(113)]);
    assert_eq!(
        units(edited(&[("\"Settlers\",107,0", "\"Settlers\",107,2")])),
        [UnitId(113), UnitId(120)]
    );
}

#[test]
fn a_resource_on_the_wrong_terrain_is_dormant() {
    let extras_at_the_fish = |game: SavedGame| {
        let uruk = game.city_named("Uruk").unwrap();
        uruk.tiles.iter().find(|tile| tile.at == [3, 12]).unwrap().extras.len()
    };
    assert_eq!(extras_at_the_fish(edited(&[])), 1);
    assert_eq!(extras_at_the_fish(edited(&[("t0012=\"    g", "t0012=\"   dg")])), 0);
}

#[test]
fn cities_and_players_are_found_by_name_or_number() {
    let game = edited(&[("\"Eridu\"", "\"Ur\""), ("\"Uruk\"", "\"Łódź\"")]);
    assert_eq!(game.city_named("ŁÓDŹ").unwrap().id, CityId(104));
    assert_eq!(game.city_named("110").unwrap().name, "Ur");
    assert!(game.city_named("ur").unwrap_err().to_string().ends_with("ids: 101, 110"));
    assert!(matches!(game.city_named("Lagas"), Err(RuleError::UnknownName(_))));
    for name in ["hatshepsut", "Egyptian", "1"] {
        assert_eq!(game.player_named(name), Ok(PlayerId(1)));
    }
    assert_eq!(game.first_player(), Some(ME));
    let swapped =
        edited(&[("flags=\"ai\"\n", ""), ("[player0]", "[player0]\nflags=\"Scenario\",\"ai\"")]);
    assert_eq!(swapped.first_player(), Some(PlayerId(1)));
    assert!(game.city(CityId(101)).unwrap().claims.contains(&Claim::Open));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_number_in_a_save_makes_anything_panic(
        place in any::<prop::sample::Index>(),
        number in prop::sample::select(vec![i32::MIN, -1, 0, 255, 70_000, i32::MAX]),
    ) {
        let players = TWO_RIVERS.find("[players]").unwrap();
        let starts: Vec<usize> = (players..TWO_RIVERS.len() - 1)
            .filter(|&at| matches!(TWO_RIVERS.as_bytes()[at..], [b',' | b'=', b'0'..=b'9', ..]))
            .collect();
        let (before, rest) = TWO_RIVERS.split_at(place.get(&starts) + 1);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
        if let Ok(game) = open_save(format!("{before}{number}{after}")) {
            for city in game.cities() {
                let report = game.report(city.id, false, &mut Budget::default()).unwrap();
                prop_assert_eq!(report.food.surplus, report.food.production - report.food.usage);
            }
        }
    }
}
