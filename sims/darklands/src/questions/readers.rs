//! The readers as a fuzzer drives them.

use std::sync::LazyLock;

use crate::Tables;
use crate::analysis::{Battlefield, Duel};
use crate::files::{
    invented, read_arms, read_enemies, read_groups, read_map, read_weights, write_groups, write_map,
};

static TABLES: LazyLock<Tables> = LazyLock::new(invented);

/// Each four bytes of `patches` give a place at or after `from`, and the byte to put there.
fn patched(mut file: Vec<u8>, from: usize, patches: &[u8]) -> Vec<u8> {
    let room = file.len() - from;
    for &[low, middle, high, byte] in patches.as_chunks().0 {
        file[from + u32::from_le_bytes([low, middle, high, 0]) as usize % room] = byte;
    }
    file
}

/// These files have fixed sizes, so the bytes are also read as patches to whole ones.
pub(super) fn game_files(bytes: &[u8]) {
    let whole_image = write_map(&TABLES.maps[&600]).expect("the invented maps fit an image");
    for image in [bytes, &patched(whole_image, 0, bytes)] {
        if let Ok(written) = read_map(image).and_then(|map| write_map(&map)) {
            assert!(written == image, "a level image round-trips");
        }
    }
    if let Ok(groups) = read_groups(bytes) {
        assert!(write_groups(&groups).is_ok_and(|it| it == bytes), "a list of groups round-trips");
    }
    drop(read_enemies(bytes));
    drop(read_enemies(&patched(vec![0; 71 * 204 + 82 * 24], 0, bytes)));
    drop(read_weights(bytes));
    drop(read_weights(&patched(vec![200; 9300], 0, bytes)));
    drop(read_arms(bytes));
    let mut executable = vec![0; 0x18_7000];
    executable[..2].copy_from_slice(b"MZ");
    drop(read_arms(&patched(executable, 0x18_6800, bytes)));
}

pub(super) fn toml(bytes: &[u8]) {
    if let Ok(duel) = toml::from_slice::<Duel>(bytes) {
        drop(duel.odds(&TABLES));
        drop(duel.exchange(&TABLES, 1, 20));
    }
    if let Ok(battlefield) = toml::from_slice::<Battlefield>(bytes) {
        drop(battlefield.survey(None).map(|survey| survey.level_files()));
    }
}
