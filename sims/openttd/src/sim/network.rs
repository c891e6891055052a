//! `openttd.network` (spec 9.3).

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{GAME, NetworkObservation, RngSetup, VERSION, inflation_work};
use crate::rules::industry::multipliers_from_bits;
use crate::{
    Arrival, Budget, Climate, Event, Industry, IndustryId, Inflation, Label, Load, Network,
    NetworkSpec, Owner, Packet, RuleError, Settings, Source, StationId, StationSpec, Subsidy,
    SubsidyId, Tile, Units, Unload, VehicleId, VehicleSpec,
};

/// Stations, vehicles, industries and subsidies, tick by tick.
#[derive(Clone, Debug)]
pub struct NetworkSim(Network);

/// The `setup` of `openttd.network`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NetworkSetup {
    rng: RngSetup,
    #[serde(default)]
    climate: Climate,
    #[serde(default)]
    settings: Settings,
    inflation: Option<InflationSetup>,
    stations: Vec<StationSpec>,
    #[serde(default)]
    industries: Vec<IndustrySetup>,
    vehicles: Vec<VehicleSpec>,
}

/// The interest in per cent, and the two indices in 65536ths.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InflationSetup {
    interest: u8,
    prices: u32,
    payment: u32,
}

/// An industry that accepts cargo.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct IndustrySetup {
    id: IndustryId,
    inputs: Vec<Label>,
    #[serde(default)]
    outputs: Vec<Label>,
    /// By input and then output; 256, the default, is one for one.
    multipliers: Option<Vec<Vec<u16>>>,
    exclusive_supplier: Option<Owner>,
    stock: Option<Vec<u16>>,
    output: Option<Vec<u16>>,
}

impl IndustrySetup {
    fn build(self) -> Result<Industry, RuleError> {
        // The default multipliers are inputs times outputs, so the lengths come first.
        Industry::check_slots(&self.inputs, &self.outputs)?;
        let plain = Industry::new(self.id, self.inputs, self.outputs);
        Ok(Industry {
            multipliers: self
                .multipliers
                .map_or(plain.multipliers, |it| multipliers_from_bits(&it)),
            exclusive_supplier: self.exclusive_supplier,
            stock: self.stock.unwrap_or(plain.stock),
            output: self.output.unwrap_or(plain.output),
            ..plain
        })
    }
}

/// An operation of `openttd.network`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct NetworkOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Runs ticks. A day is 74.
    Advance { ticks: u32 },
    /// Fresh cargo appears at a station.
    Produce { station: StationId, cargo: Label, amount: Units, source: Option<Source> },
    /// Stores a packet at a station, as from a saved game.
    Place { station: StationId, cargo: Label, packet: Packet },
    /// Discards waiting cargo.
    Truncate { station: StationId, cargo: Label, amount: Units },
    /// A vehicle stops at a station, with one tile per part. `overhang` is how far a train sticks
    /// out of its platform, in sixteenths of a tile.
    Arrive {
        vehicle: VehicleId,
        station: StationId,
        tiles: Vec<Tile>,
        #[serde(default)]
        unload: Unload,
        #[serde(default)]
        load: Load,
        #[serde(default)]
        overhang: u16,
    },
    /// Forces a vehicle out of its station.
    Leave { vehicle: VehicleId },
    /// Reverses the packets that one part has yet to transfer.
    Reroute { vehicle: VehicleId, part: usize },
    /// Replaces what a station accepts.
    Acceptance { station: StationId, accepts: Vec<Label>, always_accepts: Vec<Label> },
    /// Adds signed changes to an industry's stock and output, one per slot.
    AdjustIndustry { industry: IndustryId, stock: Option<Vec<i32>>, output: Option<Vec<i32>> },
    /// Sets or clears the only owner whose stations may supply an industry.
    ExclusiveSupplier { industry: IndustryId, company: Option<Owner> },
    /// Adds a subsidy, which is on offer if it has no `company`.
    Subsidy { id: SubsidyId, cargo: Label, from: Source, to: Source, company: Option<Owner> },
    /// Removes a subsidy.
    EndSubsidy { id: SubsidyId },
    /// Changes any of the settings, at once.
    Settings {
        feeder_share: Option<u8>,
        gradual_loading: Option<bool>,
        subsidy_multiplier: Option<u8>,
    },
    /// Plays months of inflation, all counted as in `year`.
    Inflate { year: u32, months: u32 },
    /// Sets the packet limit.
    Limit { packets: u32 },
}

impl Op {
    fn perform(self, network: &mut Network, budget: &mut Budget) -> Result<Vec<Event>, RuleError> {
        match self {
            Self::Advance { ticks } => return network.advance(ticks, budget),
            Self::Leave { vehicle } => return Ok(network.leave(vehicle)?.into_iter().collect()),
            Self::Produce { station, cargo, amount, source } => {
                network.produce(station, cargo, amount, source)?;
            }
            Self::Place { station, cargo, packet } => network.place(station, cargo, packet)?,
            Self::Truncate { station, cargo, amount } => {
                network.truncate(station, cargo, amount, budget)?;
            }
            Self::Arrive { vehicle, station, tiles, unload, load, overhang } => {
                network.arrive(vehicle, Arrival { station, tiles, unload, load, overhang })?;
            }
            Self::Reroute { vehicle, part } => network.reroute(vehicle, part)?,
            Self::Acceptance { station, accepts, always_accepts } => {
                network.set_acceptance(station, accepts, always_accepts)?;
            }
            Self::AdjustIndustry { industry, stock, output } => {
                network.adjust_industry(industry, stock.as_deref(), output.as_deref())?;
            }
            Self::ExclusiveSupplier { industry, company } => {
                network.set_exclusive_supplier(industry, company)?;
            }
            Self::Subsidy { id, cargo, from, to, company } => {
                network.add_subsidy(id, Subsidy { cargo, from, to, company })?;
            }
            Self::EndSubsidy { id } => {
                network.end_subsidy(id)?;
            }
            Self::Settings { feeder_share, gradual_loading, subsidy_multiplier } => {
                let old = network.settings();
                network.set_settings(Settings {
                    feeder_share: feeder_share.unwrap_or(old.feeder_share),
                    gradual_loading: gradual_loading.unwrap_or(old.gradual_loading),
                    subsidy_multiplier: subsidy_multiplier.unwrap_or(old.subsidy_multiplier),
                })?;
            }
            Self::Inflate { year, months } => {
                budget.spend(inflation_work(months))?;
                network.inflate(year, months);
            }
            Self::Limit { packets } => network.set_packet_limit(packets),
        }
        Ok(Vec::new())
    }
}

impl Sim for NetworkSim {
    const INFO: SimInfo =
        SimInfo::new("openttd.network", "Loading, transfers and payment, tick by tick")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Played, Evidence::Staged])
            .example(include_str!("../../scenarios/network.toml"));
    type Setup = NetworkSetup;
    type Op = NetworkOp;
    type Observation = NetworkObservation;
    type State = Network;

    fn new(setup: NetworkSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        let NetworkSetup { rng, climate, settings, inflation, stations, industries, vehicles } =
            setup;
        let within = |key| move |error| SimError::from(error).within(key);
        settings.check().map_err(within("settings"))?;
        let inflation =
            inflation.map(|it| Inflation::try_from((it.interest, it.prices, it.payment)));
        let inflation = inflation.transpose().map_err(within("inflation"))?.unwrap_or_default();
        let industries = industries.into_iter().enumerate().map(|(index, industry)| {
            industry.build().map_err(|it| SimError::from(it).within(index).within("industries"))
        });
        let industries = industries.collect::<Result<_, _>>()?;
        let spec = NetworkSpec { climate, settings, inflation, stations, industries, vehicles };
        Ok(Self(Network::new(spec, rng.start())?))
    }

    fn apply(
        &mut self,
        op: NetworkOp,
        context: &mut Context<'_>,
    ) -> Result<NetworkObservation, SimError> {
        let events = op.0.perform(&mut self.0, context.budget())?;
        self.0.pay(context.budget())?;
        Ok(NetworkObservation::of(&self.0, events, context)?)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.0.rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        RngSetup::for_sweep(seed)
    }

    fn save(&self) -> Network {
        self.0.clone()
    }

    /// A `Network` checks itself as it is deserialised.
    fn restore(state: Network, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(state))
    }
}
