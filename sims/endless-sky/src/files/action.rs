//! A mission's actions (spec 8).

use super::reading::Reading;
use super::syntax::Node;
use crate::NoticeKind;
use crate::rules::mission::{Action, Delay, OutfitDemand, Payment, Trigger, When};

const BARE_RATE: i64 = 150;

/// When an `on ...` node runs, if it names a trigger.
pub(super) fn when(node: &Node<'_>) -> Option<When> {
    Some(When::On(match node.tokens[1..] {
        ["enter", system, ..] => return Some(When::Entering(system.into())),
        ["land", planet, ..] => return Some(When::Landing(planet.into())),
        ["enter"] => return Some(When::EnteringAny(node.line)),
        ["land"] => return Some(When::LandingAny(node.line)),
        ["complete", ..] => Trigger::Complete,
        ["offer", ..] => Trigger::Offer,
        ["accept", ..] => Trigger::Accept,
        ["decline", ..] => Trigger::Decline,
        ["fail", ..] => Trigger::Fail,
        ["abort", ..] => Trigger::Abort,
        ["defer", ..] => Trigger::Defer,
        ["visit", ..] => Trigger::Visit,
        ["stopover", ..] => Trigger::Stopover,
        ["waypoint", ..] => Trigger::Waypoint,
        ["daily", ..] => Trigger::Daily,
        ["disabled", ..] => Trigger::Disabled,
        _ => return None,
    }))
}

impl Reading {
    pub(super) fn extend_action(&mut self, action: &mut Action, block: &Node<'_>) {
        for node in &block.children {
            match node.tokens[..] {
                ["payment", ..] => self.add_payment(action, node),
                ["event", name, ..] => {
                    let delay = self.delay(node);
                    action.events.insert(name.into(), self.written(delay, node));
                }
                ["fail"] => action.fails_itself = true,
                ["fail", name, ..] => action.fails.push(name.into()),
                ["dialog" | "conversation", ..] => {
                    action.asks = true;
                    self.note_text(node);
                }
                ["can trigger after failure", ..] => action.survives_failure = true,
                ["system"] => self.extend_filter(&mut action.system_filter, node),
                ["planet"] => self.extend_filter(&mut action.planet_filter, node),
                [key @ ("require" | "outfit"), outfit, ..] => {
                    let count = if node.tokens.len() > 2 { self.int(node, 2) } else { 1 };
                    let demand =
                        if key == "require" { OutfitDemand::Require } else { OutfitDemand::Give };
                    action.outfits.push(self.written(demand(outfit.into(), count), node));
                    self.note(NoticeKind::Outfit, node);
                }
                ["give" | "take", "ship", ..] => self.note(NoticeKind::Ship, node),
                ["fine" | "debt", ..] => self.note(NoticeKind::Fine, node),
                ["log" | "mark" | "unmark" | "music" | "mute" | "message", ..]
                | ["remove", "log", ..] => {}
                _ => self.add_assignment(&mut action.assignments, node),
            }
        }
    }

    fn add_payment(&mut self, action: &mut Action, node: &Node<'_>) {
        let Payment { mut base, mut rate } = action.payment();
        if node.tokens.len() == 1 {
            rate = rate.wrapping_add(BARE_RATE);
        }
        for (index, sum) in [(1, &mut base), (2, &mut rate)] {
            if index < node.tokens.len() {
                let total = *sum as f64 + self.real(node, index);
                *sum = self.truncated(node, total);
            }
        }
        action.payment.get_or_insert_with(|| self.written(Payment::default(), node)).value =
            Payment { base, rate };
    }

    fn delay(&mut self, node: &Node<'_>) -> Delay {
        let one = if node.tokens.len() > 2 { self.int(node, 2) } else { 1 };
        let other = if node.tokens.len() > 3 { self.int(node, 3) } else { one };
        Delay { least: one.min(other), most: one.max(other) }
    }

    /// Notes what a dialog or conversation does besides asking.
    fn note_text(&mut self, node: &Node<'_>) {
        let is_stock = node.key() == "conversation" && node.tokens.len() > 1;
        if is_stock || node.child_keys().any(|key| key == "action" || key == "apply") {
            self.note(NoticeKind::Conversation, node);
        }
        if uses_phrase(node) {
            self.note(NoticeKind::Phrase, node);
        }
    }
}

pub(super) fn uses_phrase(node: &Node<'_>) -> bool {
    node.tokens.iter().any(|token| *token == "phrase" || token.contains("${"))
        || node.children.iter().any(uses_phrase)
}
