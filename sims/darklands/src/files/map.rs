//! Level images: `icity.*` and `level<i>.flr`.

use std::ops::Range;

use sametick_core::UnknownName;

use super::bytes::{exactly, put_words, word};
use super::{FileError, FileErrorKind};
use crate::{Cell, Map, Object, Point, Rectangle, Square, Start};

const IMAGE_BYTES: usize = 0x33FC;
const FLOORS: Range<usize> = 0x1900..0x1F40;
const START_AT: usize = 0x1F4C;
const ROOM_LISTS: Range<usize> = 0x24C6..0x3326;
const END_OF_ROOM: i16 = -1;

/// A count byte, a spare byte, and records up to whatever comes next in the image.
struct List {
    what: &'static str,
    at: usize,
    record_bytes: usize,
    end: usize,
}

const OBJECTS: List = List { what: "objects", at: 0x2184, record_bytes: 14, end: ROOMS.at };
const ROOMS: List = List { what: "rooms", at: 0x2488, record_bytes: 2, end: ROOM_LISTS.start };
const RECTANGLES: List =
    List { what: "rectangles", at: 0x3326, record_bytes: 10, end: IMAGE_BYTES };

impl List {
    /// The offsets of `count` records.
    fn records(&self, count: usize) -> Result<impl Iterator<Item = usize> + use<>, FileError> {
        let room = (self.end - self.at - 2) / self.record_bytes;
        if count > room {
            return Err(FileError::at(
                FileErrorKind::Limit,
                self.at,
                format!("{count} {}, and {room} fit", self.what),
            ));
        }
        Ok((self.at + 2..).step_by(self.record_bytes).take(count))
    }

    fn read(&self, image: &[u8]) -> Result<impl Iterator<Item = usize> + use<>, FileError> {
        self.records(image[self.at].into())
    }

    fn write(
        &self,
        image: &mut [u8],
        count: usize,
    ) -> Result<impl Iterator<Item = usize> + use<>, FileError> {
        image[self.at] = count as u8;
        self.records(count)
    }
}

/// The key in [`Tables::maps`](crate::Tables::maps) of a member of `IMAPS.CAT`, such as
/// `icity.600`, in any letter case.
pub fn map_number(name: &str) -> Result<u16, UnknownName> {
    const MAPS: [(&str, u16); 5] = [
        ("icity.600", 600),
        ("icity.700", 700),
        ("icity.701", 701),
        ("icity.800", 800),
        ("icity.801", 801),
    ];
    (MAPS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, number)| number))
        .ok_or_else(|| UnknownName::new("map", name, MAPS.map(|(known, _)| known)))
}

/// Reads an unpacked level image. Grade R+.
pub fn read_map(image: &[u8]) -> Result<Map, FileError> {
    exactly(IMAGE_BYTES, image, "a level image")?;
    let point = |at| Point::new(word(image, at), word(image, at + 2));
    let object = |at: usize| Object {
        at: point(at),
        size: [image[at + 4], image[at + 5]],
        object_type: word(image, at + 6),
        id: word(image, at + 10),
        room: word(image, at + 12),
    };
    let rectangle =
        |at: usize| Rectangle { at: point(at), size: [word(image, at + 4), word(image, at + 6)] };
    let facing = image[START_AT + 4];
    let room = image[START_AT + 5].cast_signed();
    let mut map = Map {
        start: Start { at: point(START_AT), facing, room },
        objects: OBJECTS.read(image)?.map(object).collect(),
        rooms: read_rooms(image)?,
        rectangles: RECTANGLES.read(image)?.map(rectangle).collect(),
        source: Some(image.into()),
        ..Map::default()
    };
    for (cell, bytes) in map.cells.as_mut_slice().iter_mut().zip(image.as_chunks().0) {
        *cell = Cell(u32::from_le_bytes(*bytes));
    }
    map.floors.as_mut_slice().copy_from_slice(&image[FLOORS]);
    Ok(map)
}

fn read_rooms(image: &[u8]) -> Result<Vec<Vec<Square>>, FileError> {
    ROOMS.read(image)?.enumerate().map(|(room, at)| read_room(image, room, at)).collect()
}

fn read_room(image: &[u8], room: usize, pointer_at: usize) -> Result<Vec<Square>, FileError> {
    let first = ROOM_LISTS.start + usize::from(word(image, pointer_at).cast_unsigned());
    let mut squares = Vec::new();
    for at in (first..ROOM_LISTS.end - 1).step_by(2) {
        if word(image, at) == END_OF_ROOM {
            return Ok(squares);
        }
        let square = Square::try_from([image[at + 1], image[at]]);
        squares.push(square.map_err(|cause| {
            FileError::at(FileErrorKind::Invalid, at, format!("room {room}: {cause}"))
        })?);
    }
    let fault = if squares.is_empty() { "is outside" } else { "has no end within" };
    let Range { start, end } = ROOM_LISTS;
    let lists = format!("the room lists, {start:#X} to {end:#X}");
    Err(FileError::at(
        FileErrorKind::Invalid,
        pointer_at,
        format!("room {room}'s list at {first:#X} {fault} {lists}"),
    ))
}

/// Writes a level image. Grade R+.
///
/// A map that was read comes out byte for byte, and after a change it keeps the bytes whose
/// meaning is not known. In a new map those are 0.
pub fn write_map(map: &Map) -> Result<Vec<u8>, FileError> {
    let mut image = map.source.as_deref().unwrap_or_default().to_vec();
    image.resize(IMAGE_BYTES, 0);
    for (bytes, cell) in image.as_chunks_mut().0.iter_mut().zip(map.cells.as_slice()) {
        *bytes = cell.0.to_le_bytes();
    }
    image[FLOORS].copy_from_slice(map.floors.as_slice());
    let Start { at, facing, room } = map.start;
    let facing_and_room = i16::from_le_bytes([facing, room.cast_unsigned()]);
    put_words(&mut image, START_AT, &[at.x, at.y, facing_and_room]);
    for (at, object) in OBJECTS.write(&mut image, map.objects.len())?.zip(&map.objects) {
        let size = i16::from_le_bytes(object.size);
        put_words(&mut image, at, &[object.at.x, object.at.y, size, object.object_type]);
        put_words(&mut image, at + 10, &[object.id, object.room]);
    }
    for (at, area) in RECTANGLES.write(&mut image, map.rectangles.len())?.zip(&map.rectangles) {
        put_words(&mut image, at, &[area.at.x, area.at.y, area.size[0], area.size[1]]);
    }
    // Lists may be in any order and may share tails, so unchanged ones are left where they are.
    if read_rooms(&image).as_ref() != Ok(&map.rooms) {
        write_rooms(&mut image, &map.rooms)?;
    }
    Ok(image)
}

fn write_rooms(image: &mut [u8], rooms: &[Vec<Square>]) -> Result<(), FileError> {
    let mut lists = Vec::new();
    for (at, room) in ROOMS.write(image, rooms.len())?.zip(rooms) {
        put_words(image, at, &[(2 * lists.len()) as i16]);
        lists.extend(room.iter().map(|square| (square.column() * 256 + square.row()) as i16));
        lists.push(END_OF_ROOM);
    }
    let needed = 2 * lists.len();
    let room = ROOM_LISTS.len();
    if needed > room {
        let cause = format!("the room lists take {needed} bytes, and {room} fit");
        return Err(FileError::at(FileErrorKind::Limit, ROOM_LISTS.start, cause));
    }
    put_words(image, ROOM_LISTS.start, &lists);
    Ok(())
}
