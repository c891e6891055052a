//! The tree that WML describes.

use std::collections::BTreeMap;

/// A tag's keys and children, or those of a whole file.
///
/// ```
/// let file = sametick_wesnoth::files::Node::parse(b"[side]\n  side, gold = 1, 100\n[/side]")?;
/// assert_eq!(file.child("side").and_then(|side| side.get("gold")), Some("100"));
/// # Ok::<(), sametick_wesnoth::files::FileError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(in crate::files) keys: BTreeMap<String, String>,
    pub(in crate::files) children: Vec<(String, Node)>,
    /// Where its tag opens in the parsed bytes.
    pub(in crate::files) offset: usize,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys && self.children == other.children
    }
}

impl Eq for Node {}

impl Node {
    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.keys.get(key).map(String::as_str)
    }

    /// Every key and its value, in the order of the keys' bytes.
    pub fn keys(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Every child and its tag, in the file's order.
    pub fn children(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.children.iter().map(|(tag, child)| (tag.as_str(), child))
    }

    /// The children with one tag.
    pub fn tagged<'a>(&'a self, tag: &str) -> impl Iterator<Item = &'a Node> {
        self.children().filter(move |(own, _)| *own == tag).map(|(_, child)| child)
    }

    /// The first child with a tag.
    pub fn child(&self, tag: &str) -> Option<&Node> {
        self.tagged(tag).next()
    }

    /// The value of a key, or the empty text.
    pub(in crate::files) fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub(in crate::files) fn is_true(&self, key: &str) -> bool {
        matches!(self.text(key), "yes" | "true")
    }

    pub(in crate::files) fn is_false(&self, key: &str) -> bool {
        matches!(self.text(key), "no" | "false")
    }

    pub(in crate::files) fn real(&self, key: &str) -> Option<f64> {
        self.get(key)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A number without its fraction.
    pub(in crate::files) fn number(&self, key: &str) -> Option<i32> {
        self.real(key).map(|number| number as i32)
    }

    pub(in crate::files) fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        self.text(key).split(',').map(str::trim).filter(|item| !item.is_empty())
    }
}
