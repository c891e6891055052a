//! Species tables, room lists and drawn maps.

use sametick_nethack::Room;
use sametick_nethack::files::{FileError, SpeciesTable, rooms_from_drawing, rooms_from_list};

fn bounds(rooms: Result<Vec<Room>, FileError>) -> Vec<[i32; 4]> {
    rooms.unwrap().into_iter().map(Room::bounds).collect()
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(result: Result<T, FileError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn the_stock_table_is_the_specs() {
    let table = SpeciesTable::stock();
    assert_eq!(table.species().len(), 382);
    let speeds = ["FOX", "goblin", "human werewolf"].map(|n| table.find(n).unwrap().form.speed());
    assert_eq!(speeds, [15, 6, 12]);
    let grid_bugs = table.species().iter().filter(|species| species.form.is_grid_bug());
    assert_eq!(grid_bugs.map(|species| &*species.name).collect::<Vec<_>>(), ["grid bug"]);
}

#[test]
fn a_faulty_table_is_refused_with_its_place() {
    let table = |rows: &str| SpeciesTable::parse(&format!("{{\"monsters\": [\n{rows}]}}"));
    assert_fault(table("// ants"), "line 2, column 1: not valid JSON");
    assert_fault(table(""), "1 to 100000 species, not 0");
    assert_fault(table(r#"{"species": "ant"}"#), "line 2, column 18: missing field `speed`");
    assert_fault(table(r#"{"species": "ant", "speed": 1.5}"#), "expected a whole number");
    assert_fault(table(r#"{"species": "ant", "speed": 128}"#), "monsters[0]: the speed of `ant`");
    assert_fault(table(r#"{"species": " ", "speed": 1}"#), "monsters[0]: a name has");
}

#[test]
fn a_list_is_read_however_it_is_punctuated() {
    for list in [
        "3,3,7,5 14,8,18,10",
        "3, 3, 7, 5; 14, 8, 18, 10;",
        "3 3 7 5\r\n\r\n14 8 18 10\r\n",
        "[[3, 3, 7, 5], [14, 8, 18, 10]]",
        "(3,3,7,5), (14,8,18,10)",
    ] {
        assert_eq!(bounds(rooms_from_list(list)), [[3, 3, 7, 5], [14, 8, 18, 10]], "{list}");
    }
}

#[test]
fn a_faulty_list_names_the_room() {
    assert_fault(rooms_from_list(" "), "no rooms");
    assert_fault(rooms_from_list("3,3,7,5 1,2,3"), "`1,2,3` is not four whole numbers");
    assert_fault(rooms_from_list("7,3,3,5"), "[7, 3, 3, 5] is inside out");
    assert_fault(rooms_from_list("3,3,79,5"), "does not fit");
    assert_fault(rooms_from_list(&"3,3,7,5 ".repeat(41)), "at most 40 rooms, not 41");
}

#[test]
fn a_map_is_read_with_or_without_walls_and_with_any_line_ends() {
    let walled = "-----\n|...|   ----\n|.<.+###...|\n-----   ----\n";
    let bare = "\n ...\n ...     ..\n";
    for map in [walled, bare, &walled.replace('\n', "  \r\n")] {
        assert_eq!(bounds(rooms_from_drawing(map)), [[1, 1, 3, 2], [9, 2, 10, 2]], "{map}");
    }
}

#[test]
fn a_faulty_map_names_the_square() {
    assert_fault(rooms_from_drawing("\n ..\n ..."), "line 3, column 4: the room that starts at");
    assert_fault(rooms_from_drawing("..."), "line 1, column 1: a floor must lie within");
    assert_fault(rooms_from_drawing("\n\t..."), "line 2, column 1: a tab");
    assert_fault(rooms_from_drawing("\n ..x"), "line 2, column 4: 'x' means nothing");
    assert_fault(rooms_from_drawing("---\n\n|.|\n\n---"), "has no wall here");
    assert_fault(rooms_from_drawing(&("\n".repeat(21) + " .")), "line 22, column 2: a map has");
    assert_fault(rooms_from_drawing("\n\n"), "no rooms");
}
