//! Laying one node over another.

use std::collections::{BTreeMap, VecDeque};

use crate::files::error::{FileError, FileErrorKind};
use crate::files::wml::node::Node;

/// What all inheritance may copy, in bytes.
const MOST_COPIED: usize = 256 << 20;
/// The size of a key or a tag, beyond its text.
const ITEM_SIZE: usize = 64;

/// Drops the animations and prose of a `[unit_type]`, so that inheritance copies little.
pub(super) fn trim(node: &mut Node) {
    node.keys.remove("description");
    node.children.retain_mut(|(tag, child)| match tag.as_str() {
        "male" | "female" | "variation" => {
            trim(child);
            true
        }
        "event" => {
            *child = Node::default();
            true
        }
        "abilities" | "advancement" | "attack" | "base_unit" | "defense" | "resistance"
        | "trait" => true,
        _ => false,
    });
}

/// What inheritance may still copy. A short file can ask for the square of its size.
pub(super) struct Allowance(usize);

impl Allowance {
    pub(super) fn new() -> Self {
        Self(MOST_COPIED)
    }

    pub(super) fn lay(&mut self, node: &Node, base: &Node) -> Result<Node, FileError> {
        self.spend(size(node) + size(base))?;
        let mut result = base.clone();
        lay(node, &mut result);
        Ok(result)
    }

    /// Pays for copying these texts.
    pub(super) fn copy<'a>(
        &mut self,
        texts: impl Iterator<Item = &'a String>,
    ) -> Result<(), FileError> {
        self.spend(texts.map(|text| ITEM_SIZE + text.len()).sum())
    }

    pub(super) fn copy_node(&mut self, node: &Node) -> Result<(), FileError> {
        self.spend(size(node))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), FileError> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            let message = format!("unit types inherit more than {} MiB in all", MOST_COPIED >> 20);
            FileError::new(FileErrorKind::TooLarge, message)
        })?;
        Ok(())
    }
}

fn size(node: &Node) -> usize {
    let keys = node.keys().map(|(key, value)| ITEM_SIZE + key.len() + value.len());
    let children = node.children().map(|(tag, child)| ITEM_SIZE + tag.len() + size(child));
    keys.chain(children).sum()
}

fn lay(node: &Node, base: &mut Node) {
    for (key, value) in node.keys() {
        match key.strip_prefix("add_to_") {
            Some(target) => {
                let sum = base.real(target).unwrap_or(0.0) + node.real(key).unwrap_or(0.0);
                base.keys.insert(target.to_owned(), sum.to_string())
            }
            None => base.keys.insert(key.to_owned(), value.to_owned()),
        };
    }

    let mut unpaired: BTreeMap<&str, VecDeque<usize>> = BTreeMap::new();
    for (place, (tag, _)) in node.children().enumerate() {
        unpaired.entry(tag).or_default().push_back(place);
    }
    base.children.retain_mut(|(tag, below)| {
        let Some(place) = unpaired.get_mut(tag.as_str()).and_then(VecDeque::pop_front) else {
            return true;
        };
        let above = &node.children[place].1;
        lay(above, below);
        !above.is_true("__remove")
    });
    let mut beyond: Vec<usize> = unpaired.into_values().flatten().collect();
    beyond.sort_unstable();
    base.children.extend(beyond.into_iter().map(|place| node.children[place].clone()));
}
