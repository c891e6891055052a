//! What `openttd.network` reports after every operation (spec 9.3).

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use super::REPORT_WORK;
use crate::{
    Bill, Event, IndustryId, Label, Money, Network, Owner, Packet, Sections, Station, StationId,
    SubsidyId, Vehicle, VehicleId,
};

type Piles = BTreeMap<Label, Vec<Packet>>;

/// The `out` of `openttd.network`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct NetworkObservation {
    /// What happened during the operation, in order.
    events: Vec<Event>,
    /// The cargo income settled so far, for every owner of a vehicle.
    #[serde(skip_serializing_if = "Option::is_none")]
    money: Option<BTreeMap<Owner, Money>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vehicles: Option<BTreeMap<VehicleId, VehicleState>>,
    /// Each station's piles, front first.
    #[serde(skip_serializing_if = "Option::is_none")]
    stations: Option<BTreeMap<StationId, Piles>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    industries: Option<BTreeMap<IndustryId, IndustryState>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subsidies: Option<BTreeMap<SubsidyId, SubsidyState>>,
    /// The index of prices, in 65536ths.
    prices: u32,
    /// The index of cargo payment, in 65536ths.
    payment: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct VehicleState {
    /// Null while it travels.
    station: Option<StationId>,
    /// The ticks until its next round, while it is at a station.
    #[serde(skip_serializing_if = "Option::is_none")]
    wait: Option<u16>,
    bill: Option<Bill>,
    /// The total settled so far.
    profit: Money,
    parts: Vec<PartState>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct PartState {
    #[serde(flatten)]
    sections: Sections,
    packets: Vec<Packet>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct IndustryState {
    stock: Vec<u16>,
    output: Vec<u16>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct SubsidyState {
    /// Null while it is on offer.
    company: Option<Owner>,
}

impl NetworkObservation {
    pub(super) fn of(
        network: &Network,
        events: Vec<Event>,
        context: &mut Context<'_>,
    ) -> Result<Self, OverBudget> {
        let vehicles = network.vehicles();
        let stations = network.stations();
        let parts = || vehicles.iter().flat_map(Vehicle::parts);
        let mut wanted = |key, work: &dyn Fn() -> u64| {
            if context.wants(key) { context.spend(work()).map(|()| true) } else { Ok(false) }
        };
        let reporting = |things: usize| REPORT_WORK * things as u64;
        let with_packets = |holders: usize| reporting(holders + network.packet_count());
        Ok(Self {
            events,
            money: wanted("money", &|| vehicles.len() as u64)?.then(|| {
                vehicles.iter().map(|it| (it.owner(), network.money(it.owner()))).collect()
            }),
            vehicles: wanted("vehicles", &|| with_packets(parts().count()))?
                .then(|| vehicles.iter().map(|it| (it.id(), VehicleState::of(it))).collect()),
            stations: wanted("stations", &|| {
                with_packets(stations.len()) + parts().count() as u64
            })?
            .then(|| {
                let carried = parts().map(|part| part.spec().cargo).collect();
                stations.iter().map(|it| (it.spec().id, piles(it, &carried))).collect()
            }),
            industries: wanted("industries", &|| reporting(network.industries().len()))?.then(
                || {
                    let states = network.industries().map(|it| {
                        (
                            it.id,
                            IndustryState { stock: it.stock.clone(), output: it.output.clone() },
                        )
                    });
                    states.collect()
                },
            ),
            subsidies: wanted("subsidies", &|| reporting(network.subsidies().len()))?.then(|| {
                network
                    .subsidies()
                    .map(|(id, it)| (id, SubsidyState { company: it.company }))
                    .collect()
            }),
            prices: network.inflation().prices().to_bits(),
            payment: network.inflation().payment().to_bits(),
        })
    }
}

/// Every cargo that is `carried` has a pile everywhere, if only an empty one.
fn piles(station: &Station, carried: &BTreeSet<Label>) -> Piles {
    let mut piles: Piles = carried.iter().map(|&cargo| (cargo, Vec::new())).collect();
    piles.extend(station.piles().map(|(cargo, pile)| (cargo, pile.packets().collect())));
    piles
}

impl VehicleState {
    fn of(vehicle: &Vehicle) -> Self {
        let parts = vehicle.parts().iter();
        Self {
            station: vehicle.station(),
            wait: vehicle.wait(),
            bill: vehicle.bill(),
            profit: vehicle.profit(),
            parts: parts
                .map(|part| PartState {
                    sections: part.sections(),
                    packets: part.packets().collect(),
                })
                .collect(),
        }
    }
}
