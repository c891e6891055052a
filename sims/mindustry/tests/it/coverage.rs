//! What the manual says is covered.

use sametick_kit::testing::root;
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Block, Power, Rules, Settings, World};

#[test]
fn the_manual_lists_every_block_and_no_other() {
    let page = |name| std::fs::read_to_string(root().join("docs").join(name)).unwrap();
    let reference = page("mindustry-reference.md");
    let lists = reference.split("\n\n").filter(|paragraph| paragraph.starts_with("**"));
    let names =
        lists.flat_map(|list| list.split_once("): ").unwrap().1.split('`').skip(1).step_by(2));
    let mut listed: Vec<Block> = names.map(|name| Block::from_name(name).expect(name)).collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(Block::all()));
    assert!(page("mindustry.md").contains(&format!("[{} blocks]", listed.len())));
}

#[test]
fn nine_in_ten_real_factories_are_wholly_covered() {
    let Some(inputs) = crate::support::inputs() else { return };
    let mut settings = Settings::new(Rules::V8, 1, 1);
    (settings.power, settings.logic) = (Power::Networks, Some(1));
    let world = World::new(settings).unwrap();
    let (mut all, mut whole) = (0, 0);
    for entry in inputs.join("corpus").read_dir().unwrap() {
        let file = std::fs::read(entry.unwrap().path()).unwrap();
        let read = Schematic::from_bytes(&file, Rules::V8).map(|it| it.read_with(world.table()));
        all += 1;
        whole += usize::from(read.is_ok_and(|schematic| schematic.left_out().len() == 0));
    }
    println!("{whole} of {all} are wholly covered");
    assert!(whole * 10 > all * 9, "{whole} of {all}");
}
