//! The file readers and writers, on invented files laid out by hand from spec section 4.

use proptest::prelude::*;
use sametick_darklands::files::*;
use sametick_darklands::{Cell, Map, Point, Throw, Weapon};

use crate::support::*;

const IMAGE: usize = 0x33FC;
const DATA: usize = 0x17_F670;

fn noisy(length: usize, seed: u64) -> Vec<u8> {
    let mut words = noise(seed);
    (0..length).map(|_| words() as u8).collect()
}

fn put(file: &mut [u8], at: usize, bytes: &[u8]) {
    file[at..at + bytes.len()].copy_from_slice(bytes);
}

/// Noise in every unknown byte, and rooms that are out of order and share a tail.
fn image(seed: u64) -> Vec<u8> {
    let mut image = noisy(IMAGE, seed);
    (image[0x2184], image[0x2488], image[0x3326]) = (55, 2, 21);
    put(&mut image, 0x248A, &[12, 0, 10, 0]);
    put(&mut image, 0x24C6 + 10, &[4, 3, 6, 5, 0xFF, 0xFF]);
    image
}

fn executable() -> Vec<u8> {
    let mut file = vec![0; DATA + 0x8000];
    put(&mut file, 0, b"MZ");
    for (value, column) in (1..).zip([0x75AC, 0x7669, 0x76A8, 0x76E7, 0x7726, 0x7765, 0x77A4]) {
        (file[DATA + column + 1], file[DATA + column + 62]) = (value, 10 + value);
    }
    file[DATA + 0x781E + 70] = 3;
    file
}

#[track_caller]
fn refused<T>(result: Result<T, FileError>, offset: usize, words: &str) {
    let error = result.err().expect("the file is refused");
    assert!(error.place.offset == offset && error.cause.contains(words), "{error}");
}

#[test]
fn a_level_image_is_read_at_the_specs_offsets() {
    let mut image = image(1);
    put(&mut image, 4 * (3 * 40 + 4), &[1, 2, 3, 4]);
    put(&mut image, 0x1900 + 3 * 40 + 4, &[0x25]);
    put(&mut image, 0x1F4C, &[0x10, 2, 0x20, 1, 6, 0xFF]);
    let map = read_map(&image).unwrap();
    assert_eq!((map.cells[square(3, 4)], map.floors[square(3, 4)]), (Cell(0x0403_0201), 0x25));
    assert_eq!((map.start.at, map.start.facing, map.start.room), (Point::new(528, 288), 6, -1));
    assert_eq!(map.rooms, [vec![square(5, 6)], vec![square(3, 4), square(5, 6)]]);
}

#[test]
fn an_errors_kind_says_what_is_wrong() {
    use sametick_darklands::files::FileErrorKind::{Invalid, Length, Limit};
    let group = read_groups(&[&[1][..], &[0; 30]].concat()).unwrap().remove(0);
    assert_eq!(read_map(&[]).unwrap_err().kind(), Length);
    assert_eq!(read_arms(b"ELF").unwrap_err().kind(), Invalid);
    assert_eq!(write_groups(&vec![group; 256]).unwrap_err().kind(), Limit);
}

#[test]
fn a_wrong_level_image_gets_the_offset_and_cause() {
    let with = |at: usize, bytes: &[u8]| {
        let mut image = image(1);
        put(&mut image, at, bytes);
        read_map(&image)
    };
    refused(read_map(&image(1)[..99]), 99, "ends here");
    refused(read_map(&[image(1), vec![0]].concat()), IMAGE, "goes on");
    refused(with(0x2184, &[56]), 0x2184, "56 objects, and 55 fit");
    refused(with(0x2488, &[31]), 0x2488, "31 rooms, and 30 fit");
    refused(with(0x3326, &[22]), 0x3326, "22 rectangles, and 21 fit");
    refused(with(0x248C, &[0, 0x40]), 0x248C, "room 1's list at 0x64C6 is outside");
    refused(with(0x24C6 + 12, &[40, 5]), 0x24C6 + 12, "column 5, row 40 is outside");
    refused(with(0x24C6, &[0; 0xE60]), 0x248A, "has no end");
}

#[test]
fn a_map_that_does_not_fit_an_image_is_not_written() {
    let mut map = Map::default();
    map.rooms = vec![vec![square(1, 1); 1840]];
    refused(write_map(&map), 0x24C6, "3682 bytes, and 3680 fit");
}

#[test]
fn the_weapon_and_armour_tables_are_read_by_column() {
    let arms = read_arms(&executable()).unwrap();
    let expected = Weapon {
        category: 11,
        speed: 12,
        grip: 13,
        damage: 14,
        min_skill: 15,
        min_str: 16,
        full_str: 17,
    };
    assert_eq!((arms.weapons.len(), arms.weapons[&62], arms.armour[&70]), (63, expected, 3));

    refused(read_arms(b"\x7FELF"), 0, "not a DOS executable");
    refused(read_arms(&executable()[..DATA]), DATA, "ends here");
    let mut other = executable();
    other[DATA + 0x75AC + 4] = 19;
    refused(read_arms(&other), DATA + 0x75AC + 4, "483.07");
}

#[test]
fn weights_are_read_from_each_items_record() {
    let mut list = vec![0; 3 + 46 * 200];
    (list[3 + 37], list[3 + 46 * 115 + 37]) = (9, 200);
    let weights = read_weights(&list).unwrap();
    assert_eq!((weights.len(), weights[&0], weights[&1], weights[&115]), (128, 9, 0, 200));
    refused(read_weights(&list[..4000]), 4000, "ends here");
}

#[test]
fn the_enemy_table_is_read_to_its_last_entries() {
    let mut file = vec![0; 16452];
    put(&mut file, 70 * 204, b"E07\0R\x84uber\0xx");
    put(&mut file, 70 * 204 + 0xC4, &[0x2C, 1, 0, 0, 0, 0, 0xFE, 0xFF]);
    put(&mut file, 14484 + 81 * 24, b"\x46\0Last\0");
    let table = read_enemies(&file).unwrap();
    let (template, descriptor) = (&table.templates[70], &table.descriptors[81]);
    assert_eq!((&*template.sprite, &*template.name), ("E07", "R\\x84uber"));
    assert_eq!(template.money[2], Throw { sides: 300, add: -2 });
    assert_eq!((descriptor.template, &*descriptor.name), (70, "Last"));
    refused(read_enemies(&file[..14484]), 14484, "16452 bytes");
}

#[test]
fn a_wrong_atv_gets_the_offset_and_cause() {
    refused(read_groups(&[]), 0, "count");
    refused(read_groups(&[2; 31]), 31, "count is 2 has 61 bytes");
    refused(read_groups(&[0, 0]), 1, "goes on");
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn a_level_image_round_trips_byte_for_byte(seed: u64) {
        prop_assert!(write_map(&read_map(&image(seed))?)? == image(seed));
    }

    #[test]
    fn a_changed_map_is_read_back_as_it_was_written(seed: u64, quarters in 1..4u8) {
        let mut map = read_map(&image(seed))?;
        map.turn(quarters);
        let again = read_map(&write_map(&map)?)?;
        let known = |it: Map| (it.cells, it.floors, it.start, it.objects, it.rooms, it.rectangles);
        prop_assert!(known(again) == known(map));
    }

    #[test]
    fn an_atv_round_trips_byte_for_byte(count: u8, seed: u64) {
        let file = [vec![count], noisy(30 * usize::from(count), seed)].concat();
        prop_assert!(write_groups(&read_groups(&file)?)? == file);
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_at_an_offset_within_it(
        seed: u64, damage in prop::collection::vec((0x2184..0x24E0usize, any::<u8>()), 0..200),
        length in prop_oneof![Just(IMAGE), 0..IMAGE],
    ) {
        let mut file = image(seed);
        damage.into_iter().for_each(|(at, byte)| file[at] = byte);
        file.truncate(length);
        let errors = [
            read_map(&file).err(),
            read_groups(&file).err(),
            read_enemies(&file).err(),
            read_weights(&file).err(),
            read_arms(&file).err(),
        ];
        prop_assert!(errors.iter().flatten().all(|error| error.place.offset <= length));
    }
}
