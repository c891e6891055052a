//! Editing schematics, and writing them for the game.

use std::fs;
use std::io::Read;

use flate2::read::ZlibDecoder;
use sametick_kit::testing::{files_below, inputs, root};
use sametick_mindustry::files::{EditError, Schematic};
use sametick_mindustry::logic::Code;
use sametick_mindustry::{
    Block, Config, Direction, Item, LongConfig, Placement, Rules, Settings, Tile, Workload, World,
};

fn read(bytes: &[u8]) -> Schematic {
    Schematic::from_bytes(bytes, Rules::V8).unwrap()
}

fn silicon() -> Schematic {
    read(&fs::read(root().join("golden/mindustry/silicon.msch")).unwrap())
}

/// A file's size, tags and everything after them, read without the crate.
fn parts(file: &[u8]) -> (Vec<u8>, Vec<[Vec<u8>; 2]>, Vec<u8>) {
    let mut body = Vec::new();
    ZlibDecoder::new(&file[5..]).read_to_end(&mut body).unwrap();
    let mut rest = &body[5..];
    let mut string = || {
        let length = u16::from_be_bytes([rest[0], rest[1]]).into();
        let (text, after) = rest[2..].split_at(length);
        rest = after;
        text.to_vec()
    };
    let mut tags: Vec<_> = (0..body[4]).map(|_| [string(), string()]).collect();
    tags.sort();
    ([&file[..5], &body[..4]].concat(), tags, rest.to_vec())
}

#[test]
fn every_players_file_is_written_as_it_was_read() {
    let Some(folder) = inputs("writing players' schematics") else { return };
    let paths = files_below(&folder.join("mindustry"), &[".msch"]);
    assert!(!paths.is_empty());
    for path in paths {
        let file = fs::read(&path).unwrap();
        assert!(parts(&read(&file).to_bytes()) == parts(&file), "{}", path.display());
    }
}

#[test]
fn an_edited_schematic_means_what_its_file_does() {
    let mut schematic = silicon();
    schematic.replace_all(Block::CONVEYOR, Block::TITANIUM_CONVEYOR).unwrap();
    schematic.replace(Tile::new(1, 0), Block::SORTER).unwrap();
    schematic.configure(Tile::new(1, 0), Item::SAND.into()).unwrap();
    schematic.turn(Tile::new(0, 0), Direction::North).unwrap();
    schematic.remove(Tile::new(2, 3)).unwrap();
    let bridge = Placement::new(Block::BRIDGE_CONVEYOR, (20, 0)).configured(Config::Link(0, 3));
    schematic.place(bridge).unwrap();

    let again = Schematic::from_base64(&schematic.to_base64(), Rules::V8).unwrap();
    assert_eq!(again, schematic);
    assert_eq!((again.width(), again.buildings().len()), (21, silicon().buildings().len()));
    let at = |x, y| *again.buildings().iter().find(|it| it.at == Tile::new(x, y)).unwrap();
    assert_eq!((at(1, 0).block, at(1, 0).config), (Block::SORTER, Item::SAND.into()));
    assert_eq!((at(0, 0).rot, at(20, 0).config), (Direction::North, Config::Link(0, 3)));
    assert!(again.buildings().iter().all(|it| it.block != Block::CONVEYOR));
}

#[test]
fn a_building_west_of_the_corner_moves_the_corner_of_the_file() {
    let mut schematic = silicon();
    schematic.place(Placement::new(Block::CONVEYOR, (-1, 0))).unwrap();
    let again = read(&schematic.to_bytes());
    assert_eq!(again.width(), silicon().width() + 1);
    assert_eq!(again.buildings()[0].at, silicon().buildings()[0].at.offset(1, 0));
    assert_eq!(again.buildings().last().unwrap().at, Tile::new(0, 0));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut schematic = silicon();
    let press = |at| Placement::new(Block::GRAPHITE_PRESS, at);
    let refusals = [
        schematic.remove(Tile::new(0, 1)),
        schematic.place(press((0, 1))),
        schematic.place(press((-3, 0))),
        schematic.place(press((127, 0))),
        schematic.replace_all(Block::ROUTER, Block::VAULT),
        schematic.replace_all(Block::VAULT, Block::ROUTER),
        schematic.configure(Tile::new(0, 0), Item::SAND.into()),
    ];
    assert!(matches!(
        refusals.map(Result::unwrap_err),
        [
            EditError::Empty,
            EditError::Taken(_),
            EditError::TooLarge(_),
            EditError::TooLarge(_),
            EditError::Taken(_),
            EditError::NoSuchBlock(Block::VAULT),
            EditError::Config(_),
        ]
    ));
    assert_eq!(schematic, silicon());
}

#[test]
fn a_world_built_in_code_runs_alike_from_its_schematic() {
    let mut built = Workload::Mixed.build(Rules::V8, 100).unwrap();
    let schematic = read(&Schematic::from_world(&built, "Mixed").unwrap().to_bytes());
    let mut pasted = World::new(Settings::new(Rules::V8, 128, 128)).unwrap();
    schematic.buildings().iter().for_each(|&building| pasted.place(building).unwrap());
    let delivered = |world: &mut World| -> Vec<_> {
        world.advance(2000);
        world.voids().flat_map(|void| void.delivered_items()).collect()
    };
    let expected = delivered(&mut built);
    assert!(!expected.is_empty());
    assert_eq!((delivered(&mut pasted), schematic.name()), (expected, "Mixed"));
}

#[test]
fn a_worlds_programs_and_switches_are_exported() {
    let mut settings = Settings::new(Rules::V8, 8, 8);
    settings.logic = Some(1);
    let mut world = World::new(settings).unwrap();
    world.place(Placement::new(Block::MICRO_PROCESSOR, (2, 2))).unwrap();
    world.place(Placement::new(Block::SWITCH, (4, 3))).unwrap();
    let code = Code::new("control enabled switch1 0").linked("switch1", 2, 1);
    world.configure_long((2, 2), &LongConfig::Code(code.clone())).unwrap();
    world.advance(5);

    let exported = read(&Schematic::from_world(&world, "").unwrap().to_bytes());
    let exported = exported.read_with(world.table());
    let steps: Vec<_> = exported.steps().map(|(it, long)| (it.config, long.cloned())).collect();
    let program = (Config::None, Some(LongConfig::Code(code)));
    assert_eq!(steps, [program, (Config::Enabled(false), None)]);
}
