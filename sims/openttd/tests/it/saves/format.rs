//! Containers, chunks and tables (saves 2 to 4), and what is refused.

use proptest::prelude::*;
use proptest::sample::Index;
use sametick_kit::testing::root;
use sametick_openttd::files::FileErrorKind::{
    self, Cut, Damaged, Fork, NotASave, TooLarge, TooOld,
};
use sametick_openttd::files::read_save;
use sametick_openttd::save::Save;
use sametick_openttd::{Bill, Money, Tile};

use super::draft::{Draft, NO_TILE, go, order_fields};
use super::writer::{Value, blob, count, item, packed, signed, unsigned};
use crate::support::{assert_says, seeded};

const TAGS: [&str; 4] = ["OTTX", "OTTZ", "OTTD", "OTTN"];

#[track_caller]
fn refused(bytes: &[u8], kind: FileErrorKind, words: &str) {
    let error = read_save(bytes).unwrap_err();
    assert_eq!((error.kind(), error.line()), (kind, None), "{error}");
    assert_says(error, words);
}

/// The example, after these bytes.
fn after(start: &[u8]) -> Vec<u8> {
    packed("OTTN", 362, &[start, &Draft::example().body()].concat())
}

#[track_caller]
fn assert_is_the_example(mut save: Save) {
    let example = Draft::example().read().unwrap();
    save.container = example.container;
    assert_eq!(save, example);
}

#[test]
fn the_example_file_is_the_game_that_is_drafted_here() {
    let path = root().join("sims/openttd/data/example.sav");
    if std::env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
        std::fs::write(&path, packed("OTTX", 362, &Draft::example().body())).unwrap();
    }
    assert_is_the_example(read_save(&std::fs::read(path).unwrap()).unwrap());
}

#[test]
fn every_container_gives_the_same_game() {
    for tag in TAGS {
        let save = read_save(&packed(tag, 362, &Draft::example().body())).unwrap();
        assert_eq!(serde_json::json!(save.container), tag);
        assert_is_the_example(save);
    }
}

#[test]
fn other_games_and_versions_are_refused_by_name() {
    let body = Draft::example().body();
    refused(b"Mrs Smith Transport", NotASave, "no saved game of OpenTTD");
    refused(&packed("OTTS", 0x8124, &body), Fork, "JGRPP");
    refused(&packed("OTTS", 362, &body), NotASave, "`OTTS`");
    refused(&packed("OTTN", 250, &body), Fork, "patchpack");
    refused(&packed("OTTN", 294, &body), TooOld, "1.11 or older");
    let newer = read_save(&packed("OTTN", 370, &body)).unwrap();
    assert_says(&newer.price_warnings()[0], "370, is newer");
}

#[test]
fn a_save_that_is_cut_anywhere_is_refused_as_cut() {
    for tag in TAGS {
        let bytes = packed(tag, 362, &Draft::example().body());
        for end in (3..bytes.len()).rev().step_by(bytes.len() / 40) {
            refused(&bytes[..end], Cut, "cut short");
        }
    }
}

#[test]
fn a_flipped_bit_is_caught_by_each_checksum() {
    // Noise is stored as it is, so nothing but the checksum can tell.
    let mut rng = sametick_openttd::Rng::new(1);
    let noise: Vec<u8> = (0..4000).map(|_| (rng.raw("noise") >> 11) as u8).collect();
    let body = [blob("MAPT", 4000), noise, Draft::example().body()].concat();
    for tag in &TAGS[..3] {
        let mut bytes = packed(tag, 362, &body);
        bytes[2000] ^= 1;
        refused(&bytes, Damaged, "damaged");
    }
}

#[test]
fn the_largest_map_and_unknown_chunks_are_passed_over() {
    let mut bytes = packed("OTTN", 362, &[]);
    for _ in 0..6 {
        bytes.extend(blob("MAP2", 2 * 4096 * 4096));
        bytes.extend_from_slice(&vec![0; 2 * 4096 * 4096]);
    }
    // The long item has a count of five bytes.
    bytes.extend(
        [&b"AIPL\x03"[..], &item(b"no header"), &item(&vec![7; 3 << 20]), &[1, 0]].concat(),
    );
    bytes.extend(Draft::example().body());
    assert_is_the_example(read_save(&bytes).unwrap());
}

#[test]
fn a_save_that_would_inflate_is_refused_before_it_does() {
    let two_layers = [blob("MAPT", 16), vec![0; 16], blob("MAPH", (1 << 28) - 1)].concat();
    refused(&after(&two_layers), TooLarge, "its map unpacks to more than 256 MiB");
    refused(&after(&[&b"JUNK\x03"[..], &count(300 << 20)].concat()), TooLarge, "its tables unpack");
    refused(
        &after(&[&b"CAPA\x03\x02\0"[..], &count(9 << 20)].concat()),
        TooLarge,
        "a record has more",
    );
    refused(&after(&b"JUNK\x03\0".repeat(1000)), TooLarge, "1,000 chunks");
    let nested = [b"\x1B\x01g\0".repeat(100), vec![0]].concat();
    refused(&after(&[&b"CAPA\x03"[..], &item(&nested)].concat()), Damaged, "nested");
}

#[test]
fn countless_empty_groups_take_no_time() {
    let mut draft = Draft::example();
    draft.chunks.get_mut("MAPS").unwrap()[0].push(("nothing", Value::Group(Vec::new())));
    let mut body = draft.body();
    let record = [9 + 1, 0, 0, 0, 128, 0, 0, 0, 128, 0];
    let at = body.windows(record.len()).position(|bytes| bytes == record).unwrap();
    body.splice(at..at + record.len(), item(&[&record[1..9], &count(u32::MAX as usize)].concat()));
    assert_is_the_example(read_save(&packed("OTTN", 362, &body)).unwrap());
}

#[test]
fn broken_links_and_values_are_refused_with_their_place() {
    for (chunk, id, field, value, words) in [
        ("VEHS", 2, "next", unsigned(2), "unit 1 is linked twice, in vehicle 0"),
        ("VEHS", 2, "next", unsigned(99), "unit 98 is missing"),
        ("VEHS", 7, "cargo.packets", Value::List(vec![1]), "packet 0 is linked twice"),
        ("VEHS", 7, "orders", unsigned(99), "order list 98 is missing"),
        (
            "VEHS",
            7,
            "cargo.action_counts",
            Value::List(vec![0; 5]),
            "too long, in `cargo.action_counts`",
        ),
        ("VEHS", 7, "cargo_cap", unsigned(70_000), "in record 7, in chunk VEHS"),
        ("STNN", 2, "bus_stops", unsigned(1), "road stop 0 is missing, in station 2"),
        ("CAPA", 3, "count", Value::Number(4, 0), "packet 3 is empty"),
        ("MAPS", 0, "dim_x", unsigned(0), "no tiles"),
        ("ECMY", 0, "inflation_payment", unsigned(u32::MAX), "ECMY"),
    ] {
        let mut draft = Draft::example();
        draft.set(chunk, id, field, value);
        refused(&draft.bytes(), Damaged, words);
    }
    refused(&packed("OTTN", 362, &[0; 4]), Damaged, "no chunk MAPS");
}

#[test]
fn older_versions_chain_their_orders_and_lack_travelled() {
    let mut draft = Draft::example();
    for packet in draft.chunks.get_mut("CAPA").unwrap() {
        packet.retain(|(name, _)| !name.starts_with("travelled"));
        packet[3].0 = "days_in_transit";
    }
    draft.chunks.insert("ORDL", vec![vec![("first", unsigned(0))]; 4]);
    draft.set("ORDL", 1, "first", unsigned(2));
    for (station, next) in [(2, 0), (1, 1)] {
        draft.add("ORDR", [order_fields(go(station)), vec![("next", unsigned(next))]].concat());
    }
    let (old, new) = (draft.read().unwrap(), Draft::example().read().unwrap());
    assert_eq!((&old.stations, &old.vehicles[1]), (&new.stations, &new.vehicles[1]));
    let travelled = |station: usize| old.stations[station].waiting[0].packets[0].packet.travelled;
    assert_eq!([travelled(0), travelled(1)], [[0, 0], [-80, -4]]);

    draft.set("ORDR", 0, "next", unsigned(2));
    refused(&draft.bytes(), Damaged, "order 1 is linked twice");
}

#[test]
fn fields_are_read_into_what_the_game_shows() {
    let mut draft = Draft::example();
    draft.add(
        "NGRF",
        vec![("filename", Value::Text("a.grf".into())), ("ident.grfid", unsigned(24_663_890))],
    );
    let sums = [
        ("route_profit", signed(5)),
        ("visual_profit", signed(-6)),
        ("visual_transfer", signed(7)),
    ];
    draft.add("CAPY", [&[("front", unsigned(4))], &sums[..]].concat());
    draft.set("VEHS", 0, "tile", unsigned(NO_TILE));
    draft.chunks.get_mut("PATS").unwrap()[0].push(("locale.units_velocity", unsigned(4)));
    let save = draft.read().unwrap();
    assert_eq!(
        (save.newgrfs[0].id.as_str(), save.date.to_string().as_str()),
        ("52577801", "March 1956")
    );
    assert_eq!(save.settings.get("locale.units_velocity_nautical"), Some(4));
    let train = &save.vehicles[1];
    assert_eq!((train.units, train.parts.len(), train.profit_this_year), (3, 2, Money(-1136)));
    assert_eq!(train.bill.map(|Bill { income, delivery, .. }| income + delivery), Some(Money(-1)));
    assert_eq!([save.vehicles[0].tile, train.tile], [None, Some(Tile(100, 24))]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_save_is_refused_or_answered(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        use sametick_openttd::questions::{Answer, File, Question, SavedGame};
        static BYTES: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| Draft::example().bytes());
        let mut bytes = BYTES.clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        let mut question = SavedGame::default();
        question.file = File::new("damaged.sav", bytes);
        match question.ask() {
            Ok(answer) => {
                prop_assert!(answer.to_html().is_some_and(|page| !page.contains("NaN")));
                prop_assert_eq!(answer.to_csv().unwrap().lines().count(), 1 + answer.vehicles.len());
            }
            Err(error) => prop_assert!(error.to_string().starts_with("damaged.sav: ")),
        }
    }
}
