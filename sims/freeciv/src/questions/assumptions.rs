//! Answers to what cannot be judged, and asking for them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use sametick_kit::render::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::SavedGame;
use crate::analysis::Doubts;

/// More keys than this would scroll the advice away.
const MOST_LISTED: usize = 200;

/// The truth of conditions that cannot be judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Assumptions {
    /// The truth of a condition that cannot be judged, as in Extra:River:Adjacent=true
    #[schemars(extend("x-flag" = {"value": "KEY=BOOL"}))]
    pub assume: Vec<String>,
    /// The truth of every other such condition
    #[schemars(extend("x-flag" = {"value": "BOOL"}))]
    pub assume_all: Option<Truth>,
}

/// What is assumed of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Truth {
    /// It is true.
    True,
    /// It is false.
    False,
}

impl Assumptions {
    pub(super) fn each(&self) -> Result<Vec<(String, bool)>> {
        self.assume.iter().map(|text| assignment(text).context("--assume")).collect()
    }

    pub(super) fn rest(&self) -> Option<bool> {
        self.assume_all.map(|truth| truth == Truth::True)
    }

    pub(super) fn apply(&self, game: &mut SavedGame) -> Result<()> {
        for (key, is_true) in self.each()? {
            game.assume(&key, is_true).context("--assume")?;
        }
        if let Some(is_true) = self.rest() {
            game.assume_rest(is_true);
        }
        Ok(())
    }
}

/// Reads `KEY=VALUE`.
pub(super) fn assignment<K, V>(text: &str) -> Result<(K, V)>
where
    K: FromStr<Err: Display>,
    V: FromStr<Err: Display>,
{
    let (key, value) = text.rsplit_once('=').context("expected an `=` and a value")?;
    let key = key.trim().parse().map_err(|cause| anyhow!("{cause}"))?;
    let value = value.trim().to_ascii_lowercase().parse();
    Ok((key, value.map_err(|cause| anyhow!("after the `=`: {cause}"))?))
}

/// Fails with all that must be told, and the flags that tell it.
pub(super) fn settle(doubts: &Doubts) -> Result<()> {
    let mut lines = Vec::new();
    let keys: BTreeSet<&String> = doubts.conditions.values().flatten().collect();
    if let Some(first) = keys.first() {
        let conditions = counted(keys.len() as u64, "condition");
        lines.push(format!("the answer depends on {conditions} that cannot be judged here"));
        for (effect, keys) in &doubts.conditions {
            let shown: Vec<&str> = keys.iter().take(MOST_LISTED).map(String::as_str).collect();
            let more = if keys.len() > MOST_LISTED { ", …" } else { "" };
            lines.push(format!("  {effect}: {}{more}", shown.join(", ")));
        }
        lines.push(format!(
            "Answer one as in --assume \"{first}=false\", and all others with --assume-all false."
        ));
        if keys.iter().any(|key| key.starts_with("Terrain") && key.ends_with(":Tile")) {
            lines.push("--terrain NAME answers those about the terrain under the city.".to_owned());
        }
    }
    for (effect, multiplier) in &doubts.multipliers {
        lines.push(format!(
            "{effect} is scaled by the multiplier `{multiplier}`: override its total, as in \
             --override {effect}=0"
        ));
    }
    if !lines.is_empty() {
        bail!(lines.join("\n"));
    }
    Ok(())
}
