//! The answer of `sametick openttd save`.

use maud::html;
use sametick_kit::Answer;
use sametick_kit::render::{Page, Table, Text, Tone, counted, warning_notes};
use schemars::JsonSchema;
use serde::Serialize;

use super::section::Section;
use crate::analysis::{Lot, NextStop, Survey};
use crate::questions::words::Clock;
use crate::save::{Company, Container, NewGrf, Save, SavedStation, SavedVehicle};
use crate::{Cargo, Date, GameSettings, Inflation, Label, Owner, StationId, VehicleId};

const CONVENTION: &str = "The next stop is a convention: the first other station in a vehicle's \
    orders, with its load priced there at its present age.\nThe real payment is usually a few per \
    cent less, as the cargo goes on ageing.";

/// What [`SavedGame`](super::SavedGame) gets. Tiles are `[x, y]`, and cargoes are slots.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SaveAnswer {
    /// The losses, loads and waiting cargo.
    #[serde(flatten)]
    pub survey: Survey,
    /// The vehicle that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<VehicleDetail>,
    /// The id of the station that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub station: Option<StationId>,
    /// What was left out, and why the game may differ.
    pub warnings: Vec<String>,
    /// How the file is compressed.
    pub container: Container,
    /// The format version.
    pub version: u16,
    /// The release of OpenTTD that this format belongs to, if it is known.
    pub release: Option<u8>,
    /// The map's size along x and y.
    pub map: [u32; 2],
    /// The calendar.
    pub date: Date,
    /// The date that yearly profits follow.
    pub economy_date: Date,
    /// The game's settings.
    pub settings: GameSettings,
    /// Its price indices.
    pub inflation: Indices,
    /// Its NewGRFs.
    pub newgrfs: Vec<NewGrf>,
    /// The climate's cargoes in the unmodified game.
    pub cargoes: Vec<CargoRate>,
    /// Every company.
    pub companies: Vec<Company>,
    /// Every station.
    pub stations: Vec<SavedStation>,
    /// Every vehicle.
    pub vehicles: Vec<VehicleOutlook>,
    #[serde(skip)]
    pub(super) company: Option<Owner>,
    #[serde(skip)]
    pub(super) top: usize,
}

/// A vehicle, with what awaits it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VehicleOutlook {
    /// The vehicle.
    #[serde(flatten)]
    pub vehicle: SavedVehicle,
    /// Its next stop, if its orders have one.
    pub next_stop: Option<NextStop>,
    #[serde(skip)]
    pub(super) label: String,
}

/// One vehicle's load at its next stop.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VehicleDetail {
    /// The vehicle's id.
    pub id: VehicleId,
    /// Each packet.
    pub lots: Vec<Lot>,
}

/// A game's inflation.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Indices {
    /// The interest rate, in per cent.
    pub interest: u8,
    /// The index of prices, in 65536ths.
    pub prices: u32,
    /// The index of cargo payment, in 65536ths.
    pub payment: u32,
}

impl From<Inflation> for Indices {
    fn from(inflation: Inflation) -> Self {
        let (interest, prices, payment) = inflation.into();
        Self { interest, prices, payment }
    }
}

/// What a cargo pays now.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CargoRate {
    /// Its slot.
    pub slot: u8,
    /// Its label.
    pub label: Label,
    /// Its rate after inflation.
    pub rate: i64,
}

impl CargoRate {
    pub(super) fn all(save: &Save) -> Vec<Self> {
        let rate = |cargo: &Cargo| cargo.tariff().inflated(save.inflation).rate();
        let cargoes = save.settings.climate().cargoes().iter();
        cargoes
            .map(|cargo| Self { slot: cargo.slot, label: cargo.label, rate: rate(cargo) })
            .collect()
    }
}

impl SaveAnswer {
    pub(super) fn clock(&self) -> Clock {
        Clock { is_wallclock: self.settings.is_wallclock() }
    }

    pub(super) fn find_station(&self, id: StationId) -> Option<&SavedStation> {
        let index = self.stations.binary_search_by_key(&id, |station| station.id).ok()?;
        Some(&self.stations[index])
    }

    pub(super) fn find_vehicle(&self, id: VehicleId) -> Option<&VehicleOutlook> {
        let index = self.vehicles.binary_search_by_key(&id, |it| it.vehicle.id).ok()?;
        Some(&self.vehicles[index])
    }

    /// Cargo outlives the station where it appeared.
    pub(super) fn station_label(&self, id: StationId) -> String {
        self.find_station(id).map_or_else(|| "a closed station".to_owned(), SavedStation::label)
    }

    pub(super) fn cargo_name(&self, slot: u8) -> String {
        let cargo = self.settings.climate().cargo_in(slot);
        cargo.map_or_else(|| format!("cargo {slot}"), |cargo| cargo.name.to_owned())
    }

    /// The names of these cargoes, each once.
    pub(super) fn cargo_names(&self, slots: impl IntoIterator<Item = u8>) -> String {
        let slots = std::collections::BTreeSet::from_iter(slots);
        slots.into_iter().map(|slot| self.cargo_name(slot)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn is_listed(&self, owner: Owner) -> bool {
        self.company.is_none_or(|company| company == owner)
    }

    /// The chosen company's vehicles, or all.
    pub(super) fn listed_vehicles(&self) -> impl Iterator<Item = &VehicleOutlook> {
        self.vehicles.iter().filter(|it| self.is_listed(it.vehicle.owner))
    }

    fn conditions(&self) -> String {
        let release = self.release.map(|it| format!("OpenTTD {it}, ")).unwrap_or_default();
        let stations = self.stations.iter().filter(|station| self.is_listed(station.owner));
        let own = self.settings.feeder_share();
        let tried = self.survey.feeder_share;
        format!(
            "{release}{}, {} climate, {}, {}, feeder share {tried}%{}",
            self.date,
            self.settings.climate(),
            counted(self.listed_vehicles().count() as u64, "vehicle"),
            counted(stations.count() as u64, "station"),
            if tried == own { String::new() } else { format!(" in place of {own}%") }
        )
    }

    fn is_overview(&self) -> bool {
        self.vehicle.is_none() && self.station.is_none()
    }

    fn sections(&self) -> Vec<Section> {
        if self.is_overview() { self.overview() } else { self.details() }
    }
}

impl Answer for SaveAnswer {
    fn text(&self, text: &mut Text) {
        if self.is_overview() {
            let tone = if self.survey.losses.is_empty() { Tone::Good } else { Tone::Bad };
            text.toned(tone, self.verdict()).line("");
        }
        text.line(self.conditions()).warnings(&self.warnings);
        for section in self.sections() {
            section.write(text);
        }
        if self.is_overview() || self.vehicle.is_some() {
            text.gap().toned(Tone::Faint, CONVENTION).line("");
        }
    }

    fn page(&self) -> Option<Page> {
        let body = html! {
            p.faint { (self.conditions()) }
            (warning_notes(&self.warnings))
            (self.map_figure())
            @for section in self.sections() { (section) }
            p.faint { (CONVENTION) }
        };
        Some(Page::new(self.verdict(), body))
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(self.vehicle_rows())
    }
}
