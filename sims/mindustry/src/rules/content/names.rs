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
    Item(ItemId), "item":
    COPPER "copper", LEAD "lead", METAGLASS "metaglass", GRAPHITE "graphite", SAND "sand",
    COAL "coal", TITANIUM "titanium", THORIUM "thorium", SCRAP "scrap", SILICON "silicon",
    PLASTANIUM "plastanium", PHASE_FABRIC "phase-fabric", SURGE_ALLOY "surge-alloy",
    SPORE_POD "spore-pod", BLAST_COMPOUND "blast-compound", PYRATITE "pyratite",
    BERYLLIUM "beryllium", TUNGSTEN "tungsten", OXIDE "oxide", CARBIDE "carbide",
    FISSILE_MATTER "fissile-matter", DORMANT_CYST "dormant-cyst",
}

named_id! {
    /// A kind of liquid. Its [`id`](Self::id) is the game's.
    Liquid(LiquidId), "liquid":
    WATER "water", SLAG "slag", OIL "oil", CRYOFLUID "cryofluid",
    NEOPLASM "neoplasm", ARKYCITE "arkycite", GALLIUM "gallium", OZONE "ozone", HYDROGEN "hydrogen",
    NITROGEN "nitrogen", CYANOGEN "cyanogen",
}

named_id! {
    /// A floor or ore under a building that depends on it.
    Ground(GroundId), "ground":
    ORE_COPPER "ore-copper", ORE_LEAD "ore-lead", ORE_SCRAP "ore-scrap", ORE_COAL "ore-coal",
    ORE_TITANIUM "ore-titanium", ORE_THORIUM "ore-thorium", SAND_FLOOR "sand-floor",
    DARKSAND "darksand", SHALE "shale", SALT "salt", MUD "mud", ICE "ice",
    SHALLOW_WATER "shallow-water", DEEP_WATER "deep-water", TAR "tar", MOLTEN_SLAG "molten-slag",
    POOLED_CRYOFLUID "pooled-cryofluid",
    HOTROCK "hotrock", MAGMAROCK "magmarock", MOSS "moss", SPORE_MOSS "spore-moss",
    ORE_BERYLLIUM "ore-beryllium", ORE_TUNGSTEN "ore-tungsten",
    ORE_CRYSTAL_THORIUM "ore-crystal-thorium", ARKYCITE_FLOOR "arkycite-floor",
    RHYOLITE_VENT "rhyolite-vent",
}

named_id! {
    /// A type of unit. The game's id for it is in its [`UnitStats`](crate::UnitStats).
    Unit(UnitId), "unit":
    DAGGER "dagger", MACE "mace", FORTRESS "fortress", SCEPTER "scepter", REIGN "reign",
    NOVA "nova", PULSAR "pulsar", QUASAR "quasar", VELA "vela", CORVUS "corvus", CRAWLER "crawler",
    ATRAX "atrax", SPIROCT "spiroct", ARKYID "arkyid", TOXOPID "toxopid", FLARE "flare",
    HORIZON "horizon", ZENITH "zenith", ANTUMBRA "antumbra", ECLIPSE "eclipse", MONO "mono",
    POLY "poly", MEGA "mega", QUAD "quad", OCT "oct", RISSO "risso", MINKE "minke", BRYDE "bryde",
    SEI "sei", OMURA "omura", RETUSA "retusa", OXYNOE "oxynoe", CYERCE "cyerce", AEGIRES "aegires",
    NAVANAX "navanax",
    STELL "stell", LOCUS "locus", PRECEPT "precept", MERUI "merui", CLEROI "cleroi",
    ANTHICUS "anthicus", ELUDE "elude", AVERT "avert", OBVIATE "obviate",
}

named_id! {
    /// The rock of a [`Cliff`](crate::Cliff).
    Wall(WallId), "wall":
    REGOLITH_WALL "regolith-wall", YELLOW_STONE_WALL "yellow-stone-wall",
    RHYOLITE_WALL "rhyolite-wall", CARBON_WALL "carbon-wall", FERRIC_STONE_WALL "ferric-stone-wall",
    BERYLLIC_STONE_WALL "beryllic-stone-wall", ARKYIC_WALL "arkyic-wall",
    CRYSTALLINE_STONE_WALL "crystalline-stone-wall", RED_ICE_WALL "red-ice-wall",
    RED_STONE_WALL "red-stone-wall", RED_DIAMOND_WALL "red-diamond-wall", STONE_WALL "stone-wall",
    SAND_WALL "sand-wall", DUNE_WALL "dune-wall", GRAPHITIC_WALL "graphitic-wall",
}

named_id! {
    /// An ore in a [`Cliff`](crate::Cliff).
    WallOre(WallOreId), "wall ore":
    ORE_WALL_BERYLLIUM "ore-wall-beryllium", ORE_WALL_TUNGSTEN "ore-wall-tungsten",
    ORE_WALL_THORIUM "ore-wall-thorium", ORE_WALL_GRAPHITE "ore-wall-graphite",
}

named_id! {
    /// A covered block. [`Table::get`](crate::Table::get) gives its numbers, if the table
    /// has the block.
    Block(BlockId), "block":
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
    DUCT "duct", ARMORED_DUCT "armored-duct", DUCT_ROUTER "duct-router",
    OVERFLOW_DUCT "overflow-duct", UNDERFLOW_DUCT "underflow-duct", DUCT_BRIDGE "duct-bridge",
    DUCT_UNLOADER "duct-unloader", SURGE_CONVEYOR "surge-conveyor", SURGE_ROUTER "surge-router",
    REINFORCED_CONTAINER "reinforced-container", REINFORCED_VAULT "reinforced-vault",
    REINFORCED_CONDUIT "reinforced-conduit",
    REINFORCED_LIQUID_JUNCTION "reinforced-liquid-junction",
    REINFORCED_BRIDGE_CONDUIT "reinforced-bridge-conduit",
    REINFORCED_LIQUID_ROUTER "reinforced-liquid-router",
    REINFORCED_LIQUID_CONTAINER "reinforced-liquid-container",
    REINFORCED_LIQUID_TANK "reinforced-liquid-tank", REINFORCED_PUMP "reinforced-pump",
    SILICON_ARC_FURNACE "silicon-arc-furnace", ELECTROLYZER "electrolyzer",
    SLAG_CENTRIFUGE "slag-centrifuge", VENT_CONDENSER "vent-condenser",
    ELECTRIC_HEATER "electric-heater", SLAG_HEATER "slag-heater", PHASE_HEATER "phase-heater",
    OXIDATION_CHAMBER "oxidation-chamber", HEAT_REACTOR "heat-reactor", HEAT_SOURCE "heat-source",
    HEAT_REDIRECTOR "heat-redirector", SMALL_HEAT_REDIRECTOR "small-heat-redirector",
    HEAT_ROUTER "heat-router", ATMOSPHERIC_CONCENTRATOR "atmospheric-concentrator",
    CARBIDE_CRUCIBLE "carbide-crucible", SURGE_CRUCIBLE "surge-crucible",
    CYANOGEN_SYNTHESIZER "cyanogen-synthesizer", PHASE_SYNTHESIZER "phase-synthesizer",
    SLAG_INCINERATOR "slag-incinerator", PLASMA_BORE "plasma-bore",
    LARGE_PLASMA_BORE "large-plasma-bore", IMPACT_DRILL "impact-drill",
    ERUPTION_DRILL "eruption-drill", CLIFF_CRUSHER "cliff-crusher",
    LARGE_CLIFF_CRUSHER "large-cliff-crusher", BEAM_NODE "beam-node", BEAM_TOWER "beam-tower",
    TURBINE_CONDENSER "turbine-condenser",
    CHEMICAL_COMBUSTION_CHAMBER "chemical-combustion-chamber",
    PYROLYSIS_GENERATOR "pyrolysis-generator", REINFORCED_MESSAGE "reinforced-message",
    CANVAS "canvas", LARGE_CANVAS "large-canvas", BERYLLIUM_WALL "beryllium-wall",
    BERYLLIUM_WALL_LARGE "beryllium-wall-large", TUNGSTEN_WALL "tungsten-wall",
    TUNGSTEN_WALL_LARGE "tungsten-wall-large", CARBIDE_WALL "carbide-wall",
    CARBIDE_WALL_LARGE "carbide-wall-large", REINFORCED_SURGE_WALL "reinforced-surge-wall",
    REINFORCED_SURGE_WALL_LARGE "reinforced-surge-wall-large",
    BEAM_LINK "beam-link", NEOPLASIA_REACTOR "neoplasia-reactor", FLUX_REACTOR "flux-reactor",
    CORE_BASTION "core-bastion", CORE_CITADEL "core-citadel", CORE_ACROPOLIS "core-acropolis",
    BREACH "breach", DIFFUSE "diffuse", TITAN "titan", DISPERSE "disperse", SCATHE "scathe",
    SMITE "smite", AFFLICT "afflict", MALIGN "malign", SUBLIMATE "sublimate", LUSTRE "lustre",
    BUILD_TOWER "build-tower", UNIT_REPAIR_TOWER "unit-repair-tower",
    REGEN_PROJECTOR "regen-projector", RADAR "radar", SHIELDED_WALL "shielded-wall",
    TANK_FABRICATOR "tank-fabricator", SHIP_FABRICATOR "ship-fabricator",
    MECH_FABRICATOR "mech-fabricator", TANK_REFABRICATOR "tank-refabricator",
    MECH_REFABRICATOR "mech-refabricator", SHIP_REFABRICATOR "ship-refabricator",
    PRIME_REFABRICATOR "prime-refabricator",
    REINFORCED_PAYLOAD_CONVEYOR "reinforced-payload-conveyor",
    REINFORCED_PAYLOAD_ROUTER "reinforced-payload-router",
    UNIT_CARGO_UNLOAD_POINT "unit-cargo-unload-point", BLAST_DOOR "blast-door",
}

impl Block {
    /// Whether it is a door, which stays shut.
    pub(crate) fn is_door(self) -> bool {
        matches!(self, Self::DOOR | Self::DOOR_LARGE)
    }
}
