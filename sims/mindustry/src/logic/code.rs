//! What a processor is configured with (spec section 2).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A processor's configuration: its program and its links.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Code {
    /// The mlog text.
    code: String,
    /// Each link's name, and the offset from the processor's origin to a tile of its building.
    #[serde(default)]
    links: Vec<(String, i16, i16)>,
    #[serde(skip)]
    damaged_links: bool,
}

impl Code {
    /// The longest text that the game takes, in bytes. A longer one leaves a processor as it was.
    pub const MOST_BYTES: usize = 102_400;

    /// The most links that the game reads.
    pub const MOST_LINKS: usize = 6_000;

    /// This text, with no links.
    pub fn new(text: impl Into<String>) -> Self {
        Self { code: text.into(), ..Self::default() }
    }

    /// Adds a link to the tile at this offset from the processor's origin.
    #[must_use]
    pub fn linked(mut self, name: impl Into<String>, dx: i16, dy: i16) -> Self {
        self.links.push((name.into(), dx, dy));
        self
    }

    /// The mlog text.
    pub fn text(&self) -> &str {
        &self.code
    }

    /// The name and offset of each link that the game reads.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (&str, i16, i16)> {
        self.links.iter().take(Self::MOST_LINKS).map(|(name, dx, dy)| (name.as_str(), *dx, *dy))
    }

    /// Notes that its data broke off among the links.
    pub(crate) fn with_damaged_links(self) -> Self {
        Self { damaged_links: true, ..self }
    }

    pub(super) fn has_damaged_links(&self) -> bool {
        self.damaged_links
    }
}
