//! `level<i>.atv`.

use std::array::from_fn;

use super::bytes::{at_least, exactly, put_words, word};
use super::{FileError, FileErrorKind};
use crate::{Group, Point};

const GROUP_BYTES: usize = 30;

/// Reads a `level<i>.atv`. Grade R+.
pub fn read_groups(file: &[u8]) -> Result<Vec<Group>, FileError> {
    at_least(1, file, "its count of groups ends")?;
    let count = usize::from(file[0]);
    exactly(1 + count * GROUP_BYTES, file, format_args!("an .atv whose count is {count}"))?;
    let group = |bytes: &[u8]| Group {
        spot: Point::new(word(bytes, 0), word(bytes, 2)),
        spread: word(bytes, 4),
        room: bytes[6].cast_signed(),
        reserved: bytes[7],
        kinds: from_fn(|at| bytes[8 + at].cast_signed()),
        counts: from_fn(|at| bytes[11 + at].cast_signed()),
        money: from_fn(|at| word(bytes, 14 + 2 * at)),
        reinforcements: from_fn(|at| bytes[20 + at]),
    };
    Ok(file[1..].chunks(GROUP_BYTES).map(group).collect())
}

/// Writes a `level<i>.atv`. Groups that were read come out byte for byte. Grade R+.
pub fn write_groups(groups: &[Group]) -> Result<Vec<u8>, FileError> {
    let count = u8::try_from(groups.len()).map_err(|_| {
        FileError::at(FileErrorKind::Limit, 0, format!("{} groups, and 255 fit", groups.len()))
    })?;
    let mut file = vec![0; 1 + groups.len() * GROUP_BYTES];
    file[0] = count;
    for (bytes, group) in file[1..].chunks_mut(GROUP_BYTES).zip(groups) {
        put_words(bytes, 0, &[group.spot.x, group.spot.y, group.spread]);
        bytes[6..8].copy_from_slice(&[group.room.cast_unsigned(), group.reserved]);
        bytes[8..11].copy_from_slice(&group.kinds.map(i8::cast_unsigned));
        bytes[11..14].copy_from_slice(&group.counts.map(i8::cast_unsigned));
        put_words(bytes, 14, &group.money);
        bytes[20..].copy_from_slice(&group.reinforcements);
    }
    Ok(file)
}
