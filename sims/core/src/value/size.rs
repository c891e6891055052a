//! How much memory a [`Value`] takes, and keeping only the start of a large one.

use super::{Value, shortened};

/// About what the allocator adds to each string, array and object.
const ALLOCATION_BYTES: usize = 24;

impl Value {
    /// Roughly the bytes of memory that it takes, with everything inside it.
    pub fn memory_bytes(&self) -> usize {
        let inner: usize = match self {
            Self::String(text) => text.len(),
            Self::Array(items) => items.iter().map(Self::memory_bytes).sum(),
            Self::Object(entries) => {
                entries.iter().map(|(key, value)| key_bytes(key) + value.memory_bytes()).sum()
            }
            _ => return size_of::<Self>(),
        };
        size_of::<Self>() + ALLOCATION_BYTES + inner
    }

    /// A copy of as much of its start as takes about `bytes` of memory.
    pub(crate) fn start(&self, mut bytes: usize) -> Self {
        self.copy_while_room(&mut bytes)
    }

    fn copy_while_room(&self, room: &mut usize) -> Self {
        let copy_text = |text: &str, room: &mut usize| {
            let copy = shortened(text, *room);
            *room = room.saturating_sub(copy.len());
            copy
        };
        *room = room.saturating_sub(size_of::<Self>());
        match self {
            Self::String(text) => Self::String(copy_text(text, room)),
            Self::Array(items) => {
                let copies =
                    items.iter().map_while(|item| (*room > 0).then(|| item.copy_while_room(room)));
                Self::Array(copies.collect())
            }
            Self::Object(entries) => {
                let copies = entries.iter().map_while(|(key, value)| {
                    (*room > 0).then(|| (copy_text(key, room), value.copy_while_room(room)))
                });
                Self::Object(copies.collect())
            }
            scalar => scalar.clone(),
        }
    }
}

fn key_bytes(key: &str) -> usize {
    size_of::<String>() + ALLOCATION_BYTES + key.len()
}
