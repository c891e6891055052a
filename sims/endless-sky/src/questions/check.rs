//! `sametick endless-sky check`.

use anyhow::Result;
use sametick_core::Context;
use sametick_kit::render::{Text, Tone, counted};
use sametick_kit::{Answer, Dir, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Setting, wording};
use crate::analysis::{self, CheckReport, Finding, FindingKind, listed};

const AFTER_HELP: &str = "\
Without --plugin, the game's data itself is reviewed. The exit status is 1 if there is a fault.

Example:
  sametick endless-sky check --game-data sims/endless-sky/galaxy --plugin sims/endless-sky/galaxy/plugins/couriers";

/// The faults of a plugin's missions.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Check {
    /// Report faults of this kind as doubts, which do not fail the check.
    #[schemars(extend("x-flag" = {"value": "KIND", "split": true}))]
    pub allow: Vec<FindingKind>,
    /// The data and the pilot.
    #[serde(flatten)]
    pub setting: Setting,
}

impl Question for Check {
    const INFO: QuestionInfo = QuestionInfo::new(
        "check",
        "Review a plugin for missions that cannot be offered, finished in time or paid",
    )
    .help(AFTER_HELP);
    type Answer = CheckReport;

    fn example() -> Self {
        let text = include_str!("../../galaxy/plugins/couriers/data/couriers.txt");
        let plugin = vec![Dir::of("couriers", [("data/couriers.txt", text)])];
        Self { allow: Vec::new(), setting: Setting { plugin, pilot: None, ..Setting::example() } }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<CheckReport> {
        let mut report = analysis::check(&self.setting.load()?, context.budget())?;
        self.allow.iter().for_each(|&kind| report.allow(kind));
        Ok(report)
    }
}

impl Answer for CheckReport {
    fn text(&self, text: &mut Text) {
        for fault in &self.faults {
            add_finding(text, Tone::Bad, "fault", fault);
        }
        for doubt in &self.doubts {
            add_finding(text, Tone::Warning, "doubt", doubt);
        }
        if !self.unjudged.is_empty() {
            text.heading("Not judged");
        }
        for open in &self.unjudged {
            text.line(format!("- {} ({})", open.what, listed(&open.missions, 3)));
        }
        wording::add_warnings(text, &self.caveats);
        let subject = if self.plugins.is_empty() {
            "the game's data".to_owned()
        } else {
            self.plugins.join(", ")
        };
        let [faults, doubts, missions] = [
            (self.faults.len(), "fault"),
            (self.doubts.len(), "doubt"),
            (self.missions_checked, "mission"),
        ]
        .map(|(count, noun)| counted(count as u64, noun));
        let tone = if self.is_negative() { Tone::Bad } else { Tone::Good };
        text.gap()
            .toned(tone, format!("{faults} and {doubts} in {missions} of {subject}."))
            .line("");
    }

    fn is_negative(&self) -> bool {
        !self.faults.is_empty()
    }
}

fn add_finding(text: &mut Text, tone: Tone, severity: &str, finding: &Finding) {
    let mission =
        finding.mission.as_ref().map(|name| format!(" in \"{name}\"")).unwrap_or_default();
    text.push(format!("{}: ", finding.origin))
        .toned(tone, format!("{severity} [{}]", finding.kind))
        .line(mission);
    text.line(format!("  {}", finding.message));
}
