//! The changes that the question makes to its schematic.

use anyhow::{Context as _, Result, ensure};

use super::Throughput;
use crate::analysis::Edit;
use crate::files::Schematic;

/// Each edit reads the whole schematic again. This many fill the largest one.
const MOST_EDITS: usize = 16_384;

impl Throughput {
    /// The file's edits in their order and then the flags', each with what messages call it.
    fn all_edits(&self) -> Result<Vec<(String, Edit)>> {
        let mut edits = Vec::new();
        if let Some(file) = &self.edits {
            for (line, number) in file.text()?.lines().zip(1..) {
                let line = line.split('#').next().unwrap_or_default().trim();
                if !line.is_empty() {
                    let place = format!("{}:{number}", file.name());
                    edits.push((place.clone(), line.parse().context(place)?));
                    ensure!(
                        edits.len() <= MOST_EDITS,
                        "{}: more than the limit of {MOST_EDITS} edits",
                        file.name()
                    );
                }
            }
        }
        let flags = [
            ("remove", &self.remove),
            ("replace", &self.replace),
            ("place", &self.place),
            ("rotate", &self.rotate),
            ("set", &self.set),
        ];
        for (verb, values) in flags {
            for value in values {
                let flag = format!("--{verb} {value:.200}");
                edits.push((flag.clone(), Edit::from_flag(verb, value).context(flag)?));
            }
        }
        Ok(edits)
    }

    /// Makes the edits, and returns their number.
    pub(super) fn edit(
        &self,
        schematic: &mut Schematic,
        budget: &mut crate::Budget,
    ) -> Result<usize> {
        /// Copying and reading a building costs about as much as this many of its ticks.
        const WORK_A_BUILDING: usize = 8;
        let edits = self.all_edits()?;
        let buildings = schematic.buildings().len() + schematic.left_out().len() + edits.len();
        budget.spend((edits.len() * buildings * WORK_A_BUILDING) as u64)?;
        for (place, edit) in &edits {
            edit.apply(schematic).with_context(|| place.clone())?;
        }
        Ok(edits.len())
    }
}
