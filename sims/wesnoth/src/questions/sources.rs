//! The flags that say where unit types come from.

use anyhow::Result;
use sametick_kit::Dir;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::{Content, UnitFiles};

/// Where unit types come from. With none of these, they are the 308 core types of 1.18.8.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Sources {
    /// The folder of an add-on or a campaign, which holds its `_main.cfg`; may be repeated.
    #[schemars(extend("x-flag" = {"heading": "Unit types"}))]
    pub addon: Vec<Dir>,
    /// The game's `data` folder, for its macros and core types, which most add-ons need.
    pub game_data: Option<Dir>,
    /// A macro to define, such as HARD; NORMAL is defined unless another difficulty is.
    #[schemars(extend("x-flag" = {"value": "NAME", "split": true}))]
    pub define: Vec<String>,
}

impl Sources {
    pub(super) fn read(&self) -> Result<Content> {
        let mut files = UnitFiles::new();
        if let Some(folder) = &self.game_data {
            files = files.game_data(&**folder);
        }
        for folder in &self.addon {
            files = files.addon(&**folder);
        }
        Ok(self.define.iter().fold(files, UnitFiles::define).read()?)
    }
}
