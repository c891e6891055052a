//! What a player calls a save's vehicles and stations (saves 4.1).

use sametick_core::UnknownName;

use super::{Save, SavedStation, SavedVehicle};
use crate::{Tile, VehicleKind};

/// The game allows 32 characters in a name.
const LONGEST_NAME: usize = 64;
/// The candidates that an ambiguous name lists.
const MOST_LISTED: usize = 8;

/// Why a name picks out no single vehicle or station.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// Nothing has it.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Several have it.
    #[error("`{name}` may mean {}", candidates.join(", or "))]
    #[non_exhaustive]
    Ambiguous {
        /// The name.
        name: String,
        /// The first few that have it, each with a name of its own.
        candidates: Vec<String>,
    },
}

impl SavedVehicle {
    /// What the game calls it unless it has a name: `Train 3`.
    pub fn numbered(&self) -> String {
        let kind = match self.kind {
            VehicleKind::Train => "Train",
            VehicleKind::Road => "Road Vehicle",
            VehicleKind::Ship => "Ship",
            VehicleKind::Aircraft => "Aircraft",
        };
        format!("{kind} {}", self.number)
    }
}

impl SavedStation {
    /// Its name, or else the tile of its sign: the names that the game makes up are not saved.
    pub fn label(&self) -> String {
        match &self.name {
            Some(name) => format!("{name:.LONGEST_NAME$}"),
            None => self.located(),
        }
    }

    fn located(&self) -> String {
        let Tile(x, y) = self.sign;
        format!("station at {x},{y}")
    }
}

impl Save {
    /// A vehicle's name, or its kind and number. Its company follows, if the game has several.
    pub fn vehicle_label(&self, vehicle: &SavedVehicle) -> String {
        let name = vehicle.name.clone().unwrap_or_else(|| vehicle.numbered());
        match self.companies.len() {
            ..=1 => format!("{name:.LONGEST_NAME$}"),
            _ => format!("{name:.LONGEST_NAME$} (company {})", u16::from(vehicle.owner.0) + 1),
        }
    }

    /// The vehicle with this label, name, kind and number, or number alone, among those that are
    /// `eligible`. `id:7` is the one with that id. Letter case, spaces and `#` do not matter.
    pub fn find_vehicle(
        &self,
        name: &str,
        eligible: impl Fn(&SavedVehicle) -> bool,
    ) -> Result<&SavedVehicle, LookupError> {
        let vehicles = self.vehicles.iter().filter(|vehicle| eligible(vehicle));
        find("vehicle", name, vehicles, |vehicle| Names {
            label: self.vehicle_label(vehicle),
            id: vehicle.id.0,
            typed: vehicle.name.as_deref(),
            others: [vehicle.numbered(), vehicle.number.to_string()],
        })
    }

    /// The station with this name, or with its sign on the tile `x,y`, or with the id `id:7`.
    pub fn find_station(&self, name: &str) -> Result<&SavedStation, LookupError> {
        find("station", name, self.stations.iter(), |station| Names {
            label: station.label(),
            id: station.id.0.into(),
            typed: station.name.as_deref(),
            others: [station.located(), format!("{},{}", station.sign.0, station.sign.1)],
        })
    }
}

/// Everything that one vehicle or station answers to.
struct Names<'a> {
    label: String,
    id: u32,
    typed: Option<&'a str>,
    others: [String; 2],
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '#'], "")
}

fn find<'a, T>(
    what: &'static str,
    name: &str,
    all: impl Iterator<Item = &'a T>,
    names_of: impl Fn(&'a T) -> Names<'a>,
) -> Result<&'a T, LookupError> {
    let wanted = plain(name);
    let all: Vec<(&T, Names<'_>)> = all.map(|one| (one, names_of(one))).collect();
    let answers = |Names { label, id, typed, others }: &Names<'_>| {
        let mut names = others.iter().chain([label]).map(String::as_str).chain(*typed);
        wanted == format!("id:{id}") || names.any(|known| plain(known) == wanted)
    };
    let found: Vec<_> = all.iter().filter(|(_, names)| answers(names)).take(MOST_LISTED).collect();
    match found[..] {
        [&(one, _)] => Ok(one),
        [] => Err(UnknownName::new(what, name, all.iter().map(|it| it.1.label.as_str())).into()),
        _ => {
            let described = found.iter().map(|(_, it)| format!("`{}` (`id:{}`)", it.label, it.id));
            Err(LookupError::Ambiguous { name: name.to_owned(), candidates: described.collect() })
        }
    }
}
