//! What a route's ledger means, in words.

use sametick_kit::render::counted;

use crate::analysis::{Finding, RouteLedger};
use crate::questions::words::{pounds, span};

pub(super) fn findings(ledger: &RouteLedger) -> Vec<String> {
    ledger.findings.iter().map(|&finding| explain(finding, ledger)).collect()
}

fn explain(finding: Finding, ledger: &RouteLedger) -> String {
    let leg = &ledger.legs[finding.leg()];
    let vehicle = &leg.vehicle;
    let loss = pounds(-leg.profit);
    let earlier = pounds(leg.earlier_credit);
    match finding {
        Finding::NegativeLastLeg { .. } => format!(
            "{vehicle} shows a loss of {loss}: its delivery pays {}, and earlier legs were already \
             credited {earlier}.\nThey were credited for what the cargo was worth then; since then \
             it has aged, or come closer to its origin.\nThe loss is only in the vehicle's books. \
             A faster or straighter last leg, or a lower feeder share, can remove it.",
            pounds(leg.income)
        ),
        Finding::NegativeCredit { .. } => format!(
            "{vehicle} shows a loss of {loss}: at {} the cargo is worth less than the {earlier} \
             already credited,\nso its credit is negative. That leaves more for later legs, and \
             costs the company nothing.",
            leg.to
        ),
        Finding::BreakEven { unpaid, .. } => format!(
            "{vehicle} breaks even at a stop: the delivery pays exactly what earlier legs were \
             credited.\nThe game then pays nothing at all, so the company loses {}. A slightly \
             different feeder share avoids it.",
            pounds(unpaid)
        ),
    }
}

pub(super) fn wrapping(ledger: &RouteLedger) -> Option<String> {
    (ledger.wrapped_payments > 0).then(|| {
        let payments = counted(ledger.wrapped_payments, "payment");
        format!("the game's 32-bit arithmetic wraps in {payments}, and so does this ledger")
    })
}

pub(super) fn advice(safe_shares: &[[u8; 2]]) -> String {
    if safe_shares.is_empty() {
        return "At every feeder share, a vehicle shows a loss or the company goes short."
            .to_owned();
    }
    let ranges: Vec<_> = safe_shares.iter().map(|&range| format!("{}%", span(range))).collect();
    format!("No vehicle shows a loss, and the company is paid in full, at {}.", ranges.join(", "))
}
