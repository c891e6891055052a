//! Rooms typed as numbers.

use super::{FileError, FileErrorKind};
use crate::{Level, Room, RuleError};

/// Reads rooms typed as left, top, right and bottom, in the order given.
///
/// Commas or spaces part a room's numbers. Semicolons, brackets or line ends part rooms, and so
/// do spaces where the numbers have commas.
///
/// ```
/// use sametick_nethack::files::rooms_from_list;
///
/// let rooms = rooms_from_list("3,3,7,5 14,8,18,10")?;
/// assert_eq!(rooms[1].bounds(), [14, 8, 18, 10]);
/// assert_eq!(rooms_from_list("[[3, 3, 7, 5], [14, 8, 18, 10]]")?, rooms);
/// assert_eq!(rooms_from_list("3 3 7 5; 14 8 18 10")?, rooms);
/// # Ok::<(), sametick_nethack::files::FileError>(())
/// ```
pub fn rooms_from_list(text: &str) -> Result<Vec<Room>, FileError> {
    let groups: Vec<String> =
        text.split([';', '[', ']', '(', ')', '\n']).flat_map(comma_groups).collect();
    if groups.is_empty() {
        return Err(FileError::new(
            FileErrorKind::Invalid,
            "there are no rooms; type them as `3,3,7,5 14,8,18,10`",
        ));
    }
    if groups.len() > Level::MAX_ROOMS {
        return Err(FileError::new(FileErrorKind::Limit, RuleError::TooManyRooms(groups.len())));
    }
    groups.iter().map(|group| room(group)).collect()
}

/// Each room of a stretch of text, spelt with commas and no spaces.
fn comma_groups(stretch: &str) -> Vec<String> {
    let stretch = stretch.trim_matches(|c: char| c == ',' || c.is_whitespace());
    let tight = match stretch.contains(',') {
        true => stretch.split(',').map(str::trim).collect::<Vec<_>>(),
        false => stretch.split_whitespace().collect(),
    };
    tight.join(",").split_whitespace().map(str::to_owned).collect()
}

fn room(group: &str) -> Result<Room, FileError> {
    let numbers: Option<Vec<i32>> = group.split(',').map(|number| number.parse().ok()).collect();
    let Some(&[left, top, right, bottom]) = numbers.as_deref() else {
        let shown: String = group.chars().take(40).flat_map(char::escape_debug).collect();
        let cause = format!("`{shown}` is not four whole numbers: left, top, right, bottom");
        return Err(FileError::new(FileErrorKind::Syntax, cause));
    };
    Room::new(left, top, right, bottom)
        .map_err(|cause| FileError::new(FileErrorKind::Invalid, cause))
}
