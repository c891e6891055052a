//! What the report says of power, units and cores.

use sametick_kit::render::{counted, grouped};

use super::tables::percent;
use crate::analysis::{OwnPower, PowerBalance, PowerOutcome, Powering, Throughput};

/// More tiles than this are counted, not listed.
const MOST_TILES: usize = 8;

/// The sentences under the table of flows.
pub(super) fn lines(run: &Throughput) -> Vec<String> {
    let mut lines = Vec::new();
    for flow in &run.units {
        lines.push(format!(
            "Units: {:.2} {} a minute once settled; {} in all.",
            flow.settled_per_minute,
            flow.unit,
            grouped(flow.total)
        ));
    }
    if !run.core_received.is_empty() {
        let items =
            run.core_received.iter().map(|(item, &total)| format!("{} {item}", grouped(total)));
        lines.push(format!("The core received {}.", items.collect::<Vec<_>>().join(", ")));
    }
    let Some(power) = &run.power else { return lines };
    lines.extend(balance(power));
    if let Some(own) = &power.own {
        lines.push(outcome(own, power.supply));
        lines.extend(unconnected(run, own));
    }
    lines
}

/// How the run was powered, for the line of conditions.
pub(super) fn supply(run: &Throughput) -> &'static str {
    match run.power.as_ref().map(|power| power.supply) {
        Some(Powering::Own) => "own power once settled",
        Some(Powering::Cold) => "own power from the start",
        _ => "full power",
    }
}

/// A figure of power, to a tenth.
pub(super) fn figure(power: f64) -> String {
    let tenths = (power.abs() * 10.0).round() as i128;
    let sign = if power < 0.0 && tenths > 0 { "-" } else { "" };
    format!("{sign}{}.{}", grouped(tenths / 10), tenths % 10)
}

fn balance(power: &PowerBalance) -> Option<String> {
    let [made, used, net] =
        [power.made_per_second, power.used_per_second, power.net_per_second].map(figure);
    if power.made > 0.0 {
        Some(format!("Power: makes {made} a second and uses {used}, for a net {net}."))
    } else {
        (power.used > 0.0).then(|| format!("Power: uses {used} a second, and makes none."))
    }
}

fn outcome(own: &OwnPower, supply: Powering) -> String {
    let verdict = match own.outcome {
        PowerOutcome::KeepsGoing if own.unconnected.is_empty() => {
            "it keeps itself going".to_owned()
        }
        PowerOutcome::KeepsGoing => "what is on a network keeps itself going".to_owned(),
        PowerOutcome::OnBatteries => format!(
            "it does not keep itself going: its batteries will be empty in {:.0} s more",
            own.battery_seconds.unwrap_or_default()
        ),
        PowerOutcome::Short => {
            format!("it runs short, with {} of what it needs", percent(own.satisfaction))
        }
        PowerOutcome::Stopped if supply == Powering::Cold => {
            "it does not start by itself".to_owned()
        }
        PowerOutcome::Stopped => "it does not keep itself going: it comes to a stop".to_owned(),
        PowerOutcome::NoGenerator => "it cannot keep itself going: it has no generator".to_owned(),
    };
    format!("On its own power {verdict}.")
}

fn unconnected(run: &Throughput, own: &OwnPower) -> Option<String> {
    let machines = own.unconnected.iter().filter_map(|&at| run.building(at));
    let named: Vec<String> =
        machines.take(MOST_TILES).map(|it| format!("{} at {}", it.block, it.at)).collect();
    let more = match own.unconnected.len() - named.len() {
        0 => String::new(),
        count => format!(" and {}", counted(count as u64, "other")),
    };
    (!named.is_empty() && own.outcome != PowerOutcome::NoGenerator)
        .then(|| format!("On no network with a generator: {}{more}.", named.join(", ")))
}
