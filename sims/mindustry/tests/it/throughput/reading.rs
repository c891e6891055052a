//! The `.msch` format and clipboard text, where no trace reaches.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sametick_mindustry::files::FileErrorKind::{self, *};
use sametick_mindustry::files::{FileError, Schematic};
use sametick_mindustry::{Block, Config, Direction, Item, Liquid, Rules, Tile};

use super::{Row, file, stream};

fn read(tags: &[(&str, &[u8])], rows: &[Row<'_>]) -> Result<Schematic, FileError> {
    Schematic::from_bytes(&file(1, &stream(8, tags, rows)), Rules::V8)
}

fn configs(schematic: &Schematic) -> Vec<Config> {
    schematic.buildings().iter().map(|building| building.config).collect()
}

#[track_caller]
fn assert_refused(read: Result<Schematic, FileError>, kind: FileErrorKind, words: &str) {
    let error = read.unwrap_err();
    assert_eq!(error.kind, kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

/// Files whose lengths leave each remainder of 3, and so each kind of padding.
fn samples() -> Vec<Vec<u8>> {
    let named = |name: &str| {
        file(1, &stream(8, &[("name", name.as_bytes())], &[("router", (1, 2), vec![0], 0)]))
    };
    let files: Vec<_> = (0..6).map(|length| named(&"qwerty"[..length])).collect();
    assert!((0..3).all(|rest| files.iter().any(|file| file.len() % 3 == rest)));
    files
}

#[test]
fn pasted_text_reads_as_its_file_does() {
    for file in samples() {
        let text = STANDARD.encode(&file);
        let (head, tail) = text.split_at(30);
        let bare = text.trim_end_matches('=');
        for pasted in [
            format!(" \t{text}\r\n\r\n"),
            format!("\u{feff}{text}"),
            format!("{head}\r\n  {tail}"),
            format!("{head}\u{200b}{tail}\u{a0}"),
            format!("```text\n{text}\n```"),
            format!("“{text}”"),
            bare.to_owned(),
            format!("try this one: {bare} it is a good one!"),
        ] {
            let expected = Schematic::from_bytes(&file, Rules::V8).unwrap();
            assert_eq!(Schematic::from_pasted(&pasted, Rules::V8), Ok(expected), "{pasted}");
        }
    }
}

#[test]
fn strict_text_may_have_only_white_space_around_it() {
    let text = STANDARD.encode(&samples()[0]);
    assert!(Schematic::from_base64(&format!("\n {text}\n"), Rules::V8).is_ok());
    assert_refused(Schematic::from_base64(&format!("{text}`"), Rules::V8), Damaged, "'`'");
    assert_refused(Schematic::from_base64(&format!("`{text}"), Rules::V8), NotASchematic, "bXNjaA");
}

#[test]
fn spoiled_text_is_refused_with_its_cause() {
    let text = STANDARD.encode(&samples()[0]);
    let pasted = |text: &str| Schematic::from_pasted(text, Rules::V8);
    assert_refused(pasted(" \n"), NotASchematic, "empty");
    assert_refused(pasted(&text[1..]), NotASchematic, "bXNjaA");
    assert_refused(pasted(&format!("{text}\n{text}")), Several, "2 schematics");
    let elided = format!("{}…{}", &text[..20], &text[30..]);
    assert_refused(pasted(&elided), Damaged, "character 21 of the text, '…'");
    for length in 6..text.trim_end_matches('=').len() {
        assert_refused(pasted(&text[..length]), Damaged, "was all of it copied?");
    }
}

#[test]
fn every_configuration_tag_is_passed_over_exactly() {
    let fixed = [(0, 0), (1, 4), (2, 8), (3, 4), (9, 3), (10, 1), (11, 8), (12, 4), (13, 2)]
        .into_iter()
        .chain([(15, 1), (17, 4), (19, 8), (20, 1), (23, 2)])
        .map(|(tag, length)| (vec![tag], length));
    let counted = [
        (vec![4, 0], 0),
        (vec![4, 1, 0, 3], 3),
        (vec![6, 0, 2], 8),
        (vec![8, 200], 800),
        (vec![14, 0, 0, 0, 5], 5),
        (vec![16, 0, 0, 1, 0], 256),
        (vec![18, 0, 2], 16),
        (vec![21, 0, 3], 12),
        (vec![22, 0, 0, 0, 3, 22, 0, 0, 0, 1, 0, 5, 0, 0, 1, 7], 8),
        ([[22, 0, 0, 0, 1].repeat(500_000), vec![0]].concat(), 0),
    ];
    for (head, payload) in fixed.chain(counted) {
        let config = [head, vec![99; payload]].concat();
        let rows = [("sorter", (0, 0), config, 0), ("sorter", (1, 0), vec![5, 0, 0, 5], -1)];
        let schematic = read(&[], &rows).unwrap();
        assert_eq!(configs(&schematic), [Config::None, Item::COAL.into()]);
        assert_eq!(schematic.buildings()[1].rot, Direction::South);
    }
    let unknown = read(&[], &[("sorter", (0, 0), vec![24], 0)]);
    assert_refused(unknown, Damaged, "tile 1 of 1: unknown configuration tag 24");
}

#[test]
fn version_0_has_ids_and_absolute_links() {
    let rows = [
        ("sorter", (0, 0), vec![0, 0, 0, 9], 0),
        ("unloader", (1, 0), vec![255; 4], 0),
        ("liquid-source", (2, 0), vec![0, 0, 0, 2], 0),
        ("bridge-conveyor", (3, 1), vec![0, 3, 0, 4], 0),
        ("cryofluidmixer", (5, 5), vec![0, 0, 0, 1], 0),
    ];
    let schematic = Schematic::from_bytes(&file(0, &stream(8, &[], &rows)), Rules::V8).unwrap();
    let expected =
        [Item::SILICON.into(), Config::None, Liquid::OIL.into(), Config::Link(0, 3), Config::None];
    assert_eq!(configs(&schematic), expected);
    assert_eq!(schematic.buildings()[4].block, Block::CRYOFLUID_MIXER);
}

#[test]
fn the_content_map_names_ids_under_v8_only() {
    let rows: Vec<Row<'_>> =
        (0..3).map(|id| ("sorter", (id, 0), vec![5, 0, 0, id as u8], 0)).collect();
    for map in ["{0:{thorium:0,modded-ore:1},4:{}}", r#"{ "0": { "thorium": 0 } }"#] {
        let file = file(1, &stream(8, &[("contentMap", map.as_bytes())], &rows));
        let under = |rules| configs(&Schematic::from_bytes(&file, rules).unwrap());
        assert_eq!(under(Rules::V8), [Item::THORIUM.into(), Config::None, Config::None]);
        assert_eq!(under(Rules::V7), [Item::COPPER, Item::LEAD, Item::METAGLASS].map(Config::Item));
    }
    assert_refused(read(&[("contentMap", b"{0:{lead")], &rows), Damaged, "contentMap");
}

#[test]
fn names_are_javas_modified_utf8() {
    let name = b"a\xc0\x80\xed\xa0\xbd\xed\xb8\x80\xc3\xa9";
    assert_eq!(read(&[("name", name)], &[]).unwrap().name(), "a\0😀é");
}

#[test]
fn v8_reads_more_than_127_block_names_and_leaves_out_the_unknown() {
    let names: Vec<String> = (0..200).map(|number| format!("mod-{number}")).collect();
    let names = names.iter().map(String::as_str).chain(["router"]);
    let rows: Vec<Row<'_>> = names.map(|name| (name, (1, 2), vec![0], 0)).collect();
    let schematic = read(&[], &rows).unwrap();
    assert_eq!(schematic.buildings()[0].block, Block::ROUTER);
    assert_eq!(schematic.left_out().last(), Some(("mod-199", Tile::new(1, 2))));
    let under_v7 = Schematic::from_bytes(&file(1, &stream(8, &[], &rows)), Rules::V7);
    assert_refused(under_v7, Damaged, "block names");
}

#[test]
fn what_the_game_refuses_is_refused() {
    let read = |version, stream: &[u8]| Schematic::from_bytes(&file(version, stream), Rules::V8);
    let routers = |count| vec![("router", (0, 0), vec![0], 0); count];
    assert!(read(1, &stream(128, &[], &routers(16_384))).is_ok());
    assert_refused(read(1, &stream(128, &[], &routers(16_385))), TooLarge, "16384");
    assert_refused(read(1, &stream(129, &[], &[])), TooLarge, "128");
    assert_refused(read(1, &stream(-1, &[], &[])), Damaged, "negative");
    assert_refused(read(2, &stream(8, &[], &[])), Version, "version 2");
    assert_refused(read(1, &vec![0; Schematic::MOST_INFLATED_BYTES + 1]), TooLarge, "32 MiB");
}
