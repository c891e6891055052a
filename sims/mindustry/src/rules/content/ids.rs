//! The names of items, liquids, grounds and blocks, as one-byte ids.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Defines an id that is its name in text formats and one checked byte in binary ones.
macro_rules! named_id {
    ($(#[$doc:meta])* $id:ident, $what:literal: $($constant:ident $name:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u8);

        const _: () = {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($constant,)* }

            impl $id {
                $(
                    #[doc = concat!("`", $name, "`")]
                    pub const $constant: Self = Self(Position::$constant as u8);
                )*
            }
        };

        impl $id {
            const NAMES: &[&str] = &[$($name,)*];
            pub(crate) const COUNT: usize = Self::NAMES.len();

            /// Every one, in id order.
            pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
                (0..Self::COUNT as u8).map(Self)
            }

            /// The one at this position in the table.
            pub fn from_id(id: usize) -> Option<Self> {
                (id < Self::COUNT).then_some(Self(id as u8))
            }

            /// The one with exactly this name. [`str::parse`] also suggests the nearest name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::NAMES.iter().position(|known| *known == name).and_then(Self::from_id)
            }

            /// Its position in the table.
            pub const fn id(self) -> usize {
                self.0 as usize
            }

            /// The game's internal name for it.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self.id()]
            }
        }

        impl FromStr for $id {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                Self::from_name(name)
                    .ok_or_else(|| UnknownName::new($what, name, Self::NAMES.iter().copied()))
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.serialize_str(self.name())
                } else {
                    serializer.serialize_u8(self.0)
                }
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    let id = deserializer.deserialize_str(Position { names: Self::NAMES })?;
                    return Ok(Self(id));
                }
                let id = u8::deserialize(deserializer)?;
                Self::from_id(id.into())
                    .ok_or_else(|| de::Error::custom(format_args!("no {} has the id {id}", $what)))
            }
        }

        impl JsonSchema for $id {
            fn schema_name() -> Cow<'static, str> {
                stringify!($id).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "enum": Self::NAMES })
            }
        }
    };
}

/// Reads a name as its position among `names`.
struct Position {
    names: &'static [&'static str],
}

impl de::Visitor<'_> for Position {
    type Value = u8;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<u8, E> {
        let position = self.names.iter().position(|known| *known == name);
        position.map(|id| id as u8).ok_or_else(|| E::unknown_variant(name, self.names))
    }
}

named_id! {
    /// A kind of item. Its [`id`](Self::id) is the game's.
    Item, "item":
    COPPER "copper", LEAD "lead", METAGLASS "metaglass", GRAPHITE "graphite", SAND "sand",
    COAL "coal", TITANIUM "titanium", THORIUM "thorium", SCRAP "scrap", SILICON "silicon",
    PLASTANIUM "plastanium", PHASE_FABRIC "phase-fabric", SURGE_ALLOY "surge-alloy",
    SPORE_POD "spore-pod", BLAST_COMPOUND "blast-compound", PYRATITE "pyratite",
    BERYLLIUM "beryllium", TUNGSTEN "tungsten", OXIDE "oxide", CARBIDE "carbide",
    FISSILE_MATTER "fissile-matter", DORMANT_CYST "dormant-cyst",
}

named_id! {
    /// A kind of liquid. Its [`id`](Self::id) is the game's.
    Liquid, "liquid":
    WATER "water", SLAG "slag", OIL "oil", CRYOFLUID "cryofluid",
}

named_id! {
    /// A floor or ore under a drill, pump or extractor.
    Ground, "ground":
    ORE_COPPER "ore-copper", ORE_LEAD "ore-lead", ORE_SCRAP "ore-scrap", ORE_COAL "ore-coal",
    ORE_TITANIUM "ore-titanium", ORE_THORIUM "ore-thorium", SAND_FLOOR "sand-floor",
    DARKSAND "darksand", SHALE "shale", SALT "salt", MUD "mud", ICE "ice",
    SHALLOW_WATER "shallow-water", DEEP_WATER "deep-water", TAR "tar", MOLTEN_SLAG "molten-slag",
    POOLED_CRYOFLUID "pooled-cryofluid",
}

named_id! {
    /// A covered block. [`Table::get`](crate::Table::get) gives its numbers; the v7 rules lack
    /// those from [`MESSAGE`](Self::MESSAGE) on.
    Block, "block":
    CONVEYOR "conveyor", TITANIUM_CONVEYOR "titanium-conveyor", ARMORED_CONVEYOR "armored-conveyor",
    PLASTANIUM_CONVEYOR "plastanium-conveyor", ITEM_SOURCE "item-source", ITEM_VOID "item-void",
    LIQUID_SOURCE "liquid-source", LIQUID_VOID "liquid-void", GRAPHITE_PRESS "graphite-press",
    MULTI_PRESS "multi-press", SILICON_SMELTER "silicon-smelter",
    SILICON_CRUCIBLE "silicon-crucible", KILN "kiln", PLASTANIUM_COMPRESSOR "plastanium-compressor",
    PHASE_WEAVER "phase-weaver", SURGE_SMELTER "surge-smelter", CRYOFLUID_MIXER "cryofluid-mixer",
    PYRATITE_MIXER "pyratite-mixer", BLAST_MIXER "blast-mixer", MELTER "melter",
    SPORE_PRESS "spore-press", PULVERIZER "pulverizer", COAL_CENTRIFUGE "coal-centrifuge",
    CULTIVATOR "cultivator", SEPARATOR "separator", DISASSEMBLER "disassembler",
    INCINERATOR "incinerator", JUNCTION "junction", ROUTER "router", DISTRIBUTOR "distributor",
    SORTER "sorter", INVERTED_SORTER "inverted-sorter", OVERFLOW_GATE "overflow-gate",
    UNDERFLOW_GATE "underflow-gate", BRIDGE_CONVEYOR "bridge-conveyor",
    PHASE_CONVEYOR "phase-conveyor", CONTAINER "container", VAULT "vault", UNLOADER "unloader",
    CONDUIT "conduit", PULSE_CONDUIT "pulse-conduit", PLATED_CONDUIT "plated-conduit",
    LIQUID_ROUTER "liquid-router", LIQUID_CONTAINER "liquid-container", LIQUID_TANK "liquid-tank",
    LIQUID_JUNCTION "liquid-junction", BRIDGE_CONDUIT "bridge-conduit",
    PHASE_CONDUIT "phase-conduit", COPPER_WALL "copper-wall", COPPER_WALL_LARGE "copper-wall-large",
    TITANIUM_WALL "titanium-wall", TITANIUM_WALL_LARGE "titanium-wall-large",
    THORIUM_WALL "thorium-wall", THORIUM_WALL_LARGE "thorium-wall-large", PHASE_WALL "phase-wall",
    PHASE_WALL_LARGE "phase-wall-large", POWER_NODE "power-node",
    POWER_NODE_LARGE "power-node-large", SURGE_TOWER "surge-tower", BATTERY "battery",
    BATTERY_LARGE "battery-large", SOLAR_PANEL "solar-panel", SOLAR_PANEL_LARGE "solar-panel-large",
    MESSAGE "message", MECHANICAL_DRILL "mechanical-drill", PNEUMATIC_DRILL "pneumatic-drill",
    LASER_DRILL "laser-drill", BLAST_DRILL "blast-drill", MECHANICAL_PUMP "mechanical-pump",
    ROTARY_PUMP "rotary-pump", IMPULSE_PUMP "impulse-pump", WATER_EXTRACTOR "water-extractor",
    OIL_EXTRACTOR "oil-extractor", OVERDRIVE_PROJECTOR "overdrive-projector",
    OVERDRIVE_DOME "overdrive-dome",
}
