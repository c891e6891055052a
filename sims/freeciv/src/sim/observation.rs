//! What `freeciv.city` reports (spec sections 6 and 7.3).

use std::collections::BTreeMap;

use sametick_core::SimError;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    CityId, EffectType, Event, EventKind, PlagueRisk, PlayerId, SizeReason, UnitId, UnitLoss, World,
};

/// An operation on one city reports that city; `advance` reports `turn` and `cities`.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct CityObservation {
    #[serde(flatten)]
    pub(super) city: Option<CityView>,
    /// The chance that this step's roll was made against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) illness: Option<PlagueRisk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) turn: Option<i32>,
    /// Each city that existed before the step, in ascending id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cities: Option<Vec<NumberedCity>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) events: Option<Vec<EventView>>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct NumberedCity {
    pub(super) city: CityId,
    #[serde(flatten)]
    pub(super) view: CityView,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct CityView {
    exists: bool,
    #[serde(flatten)]
    state: Option<CityState>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct CityState {
    size: u8,
    food: i32,
    rapture: i32,
    last_plague: Option<i32>,
    had_famine: bool,
    /// The food at which the city grows.
    granary: i32,
    foreign: Vec<(PlayerId, u8)>,
    /// The six totals, unclamped.
    #[serde(skip_serializing_if = "Option::is_none")]
    effects: Option<BTreeMap<EffectType, i32>>,
    units: Vec<UnitId>,
}

impl CityView {
    pub(super) fn of(world: &World, id: CityId, with_effects: bool) -> Result<Self, SimError> {
        let Ok(city) = world.city(id) else { return Ok(Self { exists: false, state: None }) };
        let totals = EffectType::ALL.iter().map(|&kind| Ok((kind, world.total(id, kind)?)));
        let state = CityState {
            size: city.size,
            food: city.food,
            rapture: city.rapture,
            last_plague: city.last_plague,
            had_famine: city.had_famine,
            granary: world.granary(city.size),
            foreign: city.foreign.iter().map(|(&player, &citizens)| (player, citizens)).collect(),
            effects: with_effects.then(|| totals.collect::<Result<_, SimError>>()).transpose()?,
            units: world.units(id)?.iter().map(|unit| unit.id).collect(),
        };
        Ok(Self { exists: true, state: Some(state) })
    }
}

/// A notice to the owner, or a signal to scripts.
#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct EventView {
    event: &'static str,
    city: CityId,
    #[serde(flatten)]
    details: Option<Details>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<i32>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Details {
    Size { size: u8 },
    Change { change: i32, reason: String },
    Loss { unit: UnitId, reason: UnitLoss },
    Unit { unit: UnitId },
    Citizens { specialists: Vec<u8>, workers: u8 },
}

impl EventView {
    /// `None` for what the original keeps to itself. `outside` is the operation's `reason`.
    pub(super) fn of(event: Event, turn: Option<i32>, outside: Option<&str>) -> Option<Self> {
        let sized = |size| Some(Details::Size { size });
        let (name, details) = match event.kind {
            EventKind::CelebrationBegan => ("celebration_began", None),
            EventKind::CelebrationEnded => ("celebration_ended", None),
            EventKind::PlagueStruck { .. } => ("plague_struck", None),
            EventKind::GrowthBlockedByPlague => ("growth_blocked_by_plague", None),
            EventKind::NeedsBuilding { size, in_progress: true, .. } => {
                ("needs_building_in_progress", sized(size))
            }
            EventKind::NeedsBuilding { size, .. } => ("needs_building", sized(size)),
            EventKind::CityGrowth { size, .. } => ("city_growth", sized(size)),
            EventKind::Grew { size } => ("grew", sized(size)),
            EventKind::Famine { destroys: true, .. } => ("famine_destroys", None),
            EventKind::Famine { .. } => ("famine", None),
            EventKind::UnitSpared { .. } => return None,
            EventKind::UnitStarved => ("unit_starved", None),
            EventKind::UnitLost { unit, reason } => {
                ("unit_lost", Some(Details::Loss { unit, reason }))
            }
            EventKind::CargoBoarded(unit) => ("cargo_boarded", Some(Details::Unit { unit })),
            EventKind::CargoFled(unit) => ("cargo_fled", Some(Details::Unit { unit })),
            EventKind::CargoLost(_) => ("cargo_lost", None),
            EventKind::FoodSpoiled => ("food_spoiled", None),
            EventKind::CitizensRemoved { specialists, workers } => {
                ("citizens_removed", Some(Details::Citizens { specialists, workers }))
            }
            EventKind::SizeChange { change, reason } => {
                let reason = match reason {
                    SizeReason::Growth => "growth",
                    SizeReason::Famine => "famine",
                    SizeReason::Plague => "plague",
                    SizeReason::UnitAdded => "unit_added",
                    SizeReason::Outside => outside?,
                };
                ("city_size_change", Some(Details::Change { change, reason: reason.to_owned() }))
            }
            EventKind::CityDestroyed => ("city_destroyed", None),
        };
        Some(Self { event: name, city: event.city, details, turn })
    }
}
