//! The names of items, liquids, grounds, units and blocks.
//!
//! Snapshots store a name's position in its list, so new names go at the end.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::ids::{PositionAmong, named_id};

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
    /// A floor or ore under a building that depends on it.
    Ground, "ground":
    ORE_COPPER "ore-copper", ORE_LEAD "ore-lead", ORE_SCRAP "ore-scrap", ORE_COAL "ore-coal",
    ORE_TITANIUM "ore-titanium", ORE_THORIUM "ore-thorium", SAND_FLOOR "sand-floor",
    DARKSAND "darksand", SHALE "shale", SALT "salt", MUD "mud", ICE "ice",
    SHALLOW_WATER "shallow-water", DEEP_WATER "deep-water", TAR "tar", MOLTEN_SLAG "molten-slag",
    POOLED_CRYOFLUID "pooled-cryofluid",
    HOTROCK "hotrock", MAGMAROCK "magmarock", MOSS "moss", SPORE_MOSS "spore-moss",
}

named_id! {
    /// A type of unit. The game's id for it is in its [`UnitStats`](crate::UnitStats).
    Unit, "unit":
    DAGGER "dagger", MACE "mace", FORTRESS "fortress", SCEPTER "scepter", REIGN "reign",
    NOVA "nova", PULSAR "pulsar", QUASAR "quasar", VELA "vela", CORVUS "corvus", CRAWLER "crawler",
    ATRAX "atrax", SPIROCT "spiroct", ARKYID "arkyid", TOXOPID "toxopid", FLARE "flare",
    HORIZON "horizon", ZENITH "zenith", ANTUMBRA "antumbra", ECLIPSE "eclipse", MONO "mono",
    POLY "poly", MEGA "mega", QUAD "quad", OCT "oct", RISSO "risso", MINKE "minke", BRYDE "bryde",
    SEI "sei", OMURA "omura", RETUSA "retusa", OXYNOE "oxynoe", CYERCE "cyerce", AEGIRES "aegires",
    NAVANAX "navanax",
}

named_id! {
    /// A covered block. [`Table::get`](crate::Table::get) gives its numbers, if the table
    /// has the block.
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
    MICRO_PROCESSOR "micro-processor", LOGIC_PROCESSOR "logic-processor",
    HYPER_PROCESSOR "hyper-processor", SWITCH "switch", MEMORY_CELL "memory-cell",
    MEMORY_BANK "memory-bank", LOGIC_DISPLAY "logic-display",
    LARGE_LOGIC_DISPLAY "large-logic-display", TILE_LOGIC_DISPLAY "tile-logic-display",
    POWER_SOURCE "power-source", DIODE "diode", COMBUSTION_GENERATOR "combustion-generator",
    STEAM_GENERATOR "steam-generator", DIFFERENTIAL_GENERATOR "differential-generator",
    RTG_GENERATOR "rtg-generator", THERMAL_GENERATOR "thermal-generator",
    THORIUM_REACTOR "thorium-reactor", IMPACT_REACTOR "impact-reactor", MASS_DRIVER "mass-driver",
    CORE_SHARD "core-shard", CORE_FOUNDATION "core-foundation", CORE_NUCLEUS "core-nucleus",
    LAUNCH_PAD "launch-pad", ADVANCED_LAUNCH_PAD "advanced-launch-pad", MENDER "mender",
    MEND_PROJECTOR "mend-projector", FORCE_PROJECTOR "force-projector", ILLUMINATOR "illuminator",
    POWER_VOID "power-void", DUO "duo", SCATTER "scatter", SCORCH "scorch", HAIL "hail",
    SALVO "salvo", SWARMER "swarmer", FUSE "fuse", RIPPLE "ripple", CYCLONE "cyclone",
    FORESHADOW "foreshadow", SPECTRE "spectre", ARC "arc", LANCER "lancer", WAVE "wave",
    TSUNAMI "tsunami", MELTDOWN "meltdown", PARALLAX "parallax", SEGMENT "segment",
    REPAIR_POINT "repair-point", REPAIR_TURRET "repair-turret", GROUND_FACTORY "ground-factory",
    AIR_FACTORY "air-factory", NAVAL_FACTORY "naval-factory",
    ADDITIVE_RECONSTRUCTOR "additive-reconstructor",
    MULTIPLICATIVE_RECONSTRUCTOR "multiplicative-reconstructor",
    EXPONENTIAL_RECONSTRUCTOR "exponential-reconstructor",
    TETRATIVE_RECONSTRUCTOR "tetrative-reconstructor", PAYLOAD_CONVEYOR "payload-conveyor",
    PAYLOAD_ROUTER "payload-router", PAYLOAD_VOID "payload-void", PLASTANIUM_WALL "plastanium-wall",
    PLASTANIUM_WALL_LARGE "plastanium-wall-large", SURGE_WALL "surge-wall",
    SURGE_WALL_LARGE "surge-wall-large", SCRAP_WALL "scrap-wall",
    SCRAP_WALL_LARGE "scrap-wall-large", SCRAP_WALL_HUGE "scrap-wall-huge",
    SCRAP_WALL_GIGANTIC "scrap-wall-gigantic", DOOR "door", DOOR_LARGE "door-large",
    SHOCK_MINE "shock-mine",
}

impl Block {
    /// Whether it is a door, which stays shut.
    pub(crate) fn is_door(self) -> bool {
        matches!(self, Self::DOOR | Self::DOOR_LARGE)
    }
}
