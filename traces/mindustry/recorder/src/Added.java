import arc.math.Mathf;
import arc.math.geom.Point2;
import arc.struct.ObjectFloatMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import mindustry.Vars;
import mindustry.content.Blocks;
import mindustry.entities.bullet.BulletType;
import mindustry.gen.Building;
import mindustry.type.Item;
import mindustry.type.Liquid;
import mindustry.type.UnitType;
import mindustry.world.Block;
import mindustry.world.Edges;
import mindustry.world.blocks.defense.Door;
import mindustry.world.blocks.defense.turrets.ItemTurret;
import mindustry.world.blocks.defense.turrets.LiquidTurret;
import mindustry.world.blocks.defense.turrets.Turret;
import mindustry.world.blocks.distribution.MassDriver.MassDriverBuild;
import mindustry.world.blocks.payloads.Payload;
import mindustry.world.blocks.payloads.PayloadBlock.PayloadBlockBuild;
import mindustry.world.blocks.payloads.PayloadRouter.PayloadRouterBuild;
import mindustry.world.blocks.power.ConsumeGenerator;
import mindustry.world.blocks.production.AttributeCrafter;
import mindustry.world.blocks.storage.StorageBlock.StorageBuild;
import mindustry.world.blocks.units.Reconstructor;
import mindustry.world.blocks.units.UnitFactory;
import mindustry.world.consumers.Consume;
import mindustry.world.consumers.ConsumeCoolant;
import mindustry.world.consumers.ConsumeItemExplode;
import mindustry.world.modules.ItemModule;

/**
 * The blocks that `"power": "networks"` adds or redefines. Each kind is one line below: its blocks, the keys of its
 * rows in the table, and the keys that its buildings report. A key is the game's field of that name, unless
 * `fact` or `read` says otherwise.
 */
final class Added {
    record Kind(String name, String facts, String state) {}

    static final Map<String, Kind> KINDS = new LinkedHashMap<>();
    /** The kinds whose configuration a schematic supplies. */
    static final List<String> CONFIGURED = List.of("crafter", "driver", "unit_factory", "payload_router");

    static {
        cover("node", "power-node power-node-large surge-tower", "laser_range max_nodes", "");
        cover("node", "power-source", "laser_range max_nodes power_production", "");
        cover("battery", "battery battery-large", "power_capacity", "");
        cover("diode", "diode", "", "");
        cover("burner", "combustion-generator steam-generator differential-generator rtg-generator",
            "power_production item_duration effect_chance fuels hazards", "items liquids efficiency output burn");
        cover("thermal", "thermal-generator", "power_production effect_chance", "output");
        cover("solar", "solar-panel solar-panel-large", "power_production", "output");
        cover("thorium_reactor", "thorium-reactor", "power_production item_duration heating coolant_power"
            + " ambient_cooldown_time smoke_threshold", "items liquids output heat");
        cover("impact_reactor", "impact-reactor", "power_production item_duration warmup_speed",
            "items liquids efficiency output warmup");
        cover("driver", "mass-driver", "range reload rotate_speed min_distribute translation bullet_speed"
            + " bullet_lifetime", "items efficiency mode aim cooldown waiting cursor");
        cover("crafter", "silicon-crucible cultivator", "craft_time dump_time warmup_speed update_effect_chance"
            + " attribute boost_scale output_scale max_boost",
            "items liquids efficiency progress warmup total_progress cursor");
        cover("core", "core-shard core-foundation core-nucleus", "", "");
        cover("launch_pad", "launch-pad advanced-launch-pad", "launch_time accept_multiple_items",
            "items liquids efficiency launch_counter");
        cover("mender", "mender mend-projector", "use_time", "items efficiency");
        cover("shield", "force-projector", "phase_use_time", "items liquids efficiency");
        cover("load", "illuminator power-void", "", "");
        cover("turret", "duo scatter scorch hail salvo swarmer fuse ripple cyclone foreshadow spectre",
            "reload coolant_multiplier max_ammo ammo_per_shot ammo", "ammo liquids efficiency loaded");
        cover("turret", "arc lancer", "reload coolant_multiplier", "liquids efficiency loaded");
        cover("turret", "wave tsunami", "reload ammo_liquids", "liquids current efficiency loaded");
        cover("standby", "meltdown parallax segment repair-point repair-turret", "", "liquids");
        cover("unit_factory", "ground-factory air-factory naval-factory", "payload_speed plans limits",
            "items efficiency progress plan payload offset");
        cover("reconstructor", "additive-reconstructor multiplicative-reconstructor exponential-reconstructor"
            + " tetrative-reconstructor", "payload_speed construct_time upgrades limits",
            "items liquids efficiency progress payload offset");
        cover("payload_conveyor", "payload-conveyor", "move_time payload_limit", "payload");
        cover("payload_router", "payload-router", "move_time payload_limit", "payload facing");
        cover("payload_void", "payload-void", "payload_speed", "payload offset");
        cover("inert", "plastanium-wall plastanium-wall-large surge-wall surge-wall-large scrap-wall scrap-wall-large"
            + " scrap-wall-huge scrap-wall-gigantic door door-large shock-mine switch memory-cell memory-bank"
            + " logic-display large-logic-display tile-logic-display", "", "");
    }

    private Added() {}

    private static void cover(String kind, String names, String facts, String state) {
        for (String name : names.split(" ")) KINDS.put(name, new Kind(kind, facts, state));
    }

    /** Applies a `config` of the trace format, and says whether this building is of a kind that has one here. */
    static boolean configure(Building build, Object config) {
        switch (Facts.kind(build.block)) {
            case "node" -> build.configureAny(Json.list(config).stream().map(Added::point).toArray(Point2[]::new));
            case "driver" -> build.configureAny(config == null ? Integer.valueOf(-1) : point(config));
            case "unit_factory" -> build.configureAny(config == null ? null : Json.integer(config));
            case "payload_router" -> build.configureAny(
                config == null ? null : config.equals("block") ? Blocks.router : Vars.content.unit((String) config));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Point2 point(Object pair) {
        return new Point2(Json.integer(Json.list(pair).get(0)), Json.integer(Json.list(pair).get(1)));
    }

    /** Adds what any building reports beyond the keys of its kind. */
    static void describe(Building build, boolean layout, Map<String, Object> out) {
        if (build instanceof StorageBuild storage) out.put("linked", storage.linkedCore != null);
        if (build.power == null) return;
        if (build.block.consPower != null) {
            out.put(build.block.consPower.buffered ? "charge" : "satisfaction", build.power.status);
        }
        if (layout) {
            out.put("links", Observer.places(Arrays.stream(build.power.links.toArray()).mapToObj(Vars.world::build).toList()));
        }
    }

    /** The value of a reported key, or null if it is read as for the other blocks. */
    static Object read(Building build, String key) {
        return switch (key) {
            case "output" -> Fields.get(build, "productionEfficiency");
            case "burn" -> Fields.get(build, "generateTime");
            case "cooldown", "loaded" -> Fields.get(build, "reloadCounter");
            case "mode" -> ((MassDriverBuild) build).state.name();
            case "aim" -> ((MassDriverBuild) build).rotation;
            case "waiting" -> Observer.places(((MassDriverBuild) build).waitingShooters.orderedItems());
            case "plan" -> Fields.get(build, "currentPlan");
            case "facing" -> ((PayloadRouterBuild) build).rotation;
            case "payload" -> {
                Payload payload = build.getPayload();
                yield payload == null ? "" : payload.content().name;
            }
            case "offset" -> {
                PayloadBlockBuild<?> holder = (PayloadBlockBuild<?>) build;
                yield holder.payload == null ? List.of() : List.of(holder.payVector.x, holder.payVector.y);
            }
            case "ammo" -> {
                List<Object> out = new ArrayList<>();
                for (Turret.AmmoEntry entry : ((Turret.TurretBuild) build).ammo) {
                    out.add(List.of(((ItemTurret.ItemEntry) entry).item.name, entry.amount));
                }
                yield out;
            }
            default -> null;
        };
    }

    static String table(Map<String, Object> original) {
        Facts.networks = true;
        List<Object> blocks = new ArrayList<>(), passable = new ArrayList<>(), liquids = new ArrayList<>();
        Map<String, Object> rings = Json.object();
        TreeSet<Integer> sizes = new TreeSet<>();
        KINDS.forEach((name, kind) -> {
            Block block = Facts.block(name);
            Map<String, Object> row = Facts.describe(block, kind.name(), "");
            for (String key : kind.facts().split(" ")) {
                if (!key.isEmpty()) row.put(key, fact(block, key));
            }
            for (Consume consumer : block.consumers) {
                if (consumer instanceof ConsumeCoolant coolant) row.put("coolant_rate", coolant.amount);
            }
            blocks.add(row);
            sizes.add(block.size);
        });
        for (int size : sizes.tailSet(5)) {
            rings.put("" + size, Arrays.stream(Edges.getEdges(size)).map(p -> List.of(p.x, p.y)).toList());
        }
        for (Block block : Vars.content.blocks()) {
            if (Facts.kind(block) != null && !block.solid && !(block instanceof Door)) passable.add(block.name);
        }
        for (int id = 0; id < 4; id++) {
            Liquid liquid = Vars.content.liquid(id);
            if (new ConsumeCoolant().consumes(liquid)) liquids.add(List.of(liquid.name, liquid.heatCapacity));
        }
        Map<String, Object> table = Json.object("original", original, "rings", rings, "coolants", liquids,
            "passable", passable, "grounds", Ground.attributes(), "units", units(), "blocks", blocks);
        return Json.write(table).replaceAll("(\\{\"name\"|\"(rings|coolants|passable|grounds|units|blocks)\":)", "\n$1") + "\n";
    }

    static Object fact(Block block, String key) {
        List<Object> out = new ArrayList<>();
        switch (key) {
            case "power_capacity" -> {
                return block.consPower.capacity;
            }
            case "attribute" -> {
                return ((AttributeCrafter) block).attribute.name.toLowerCase(Locale.ROOT);
            }
            case "fuels" -> {
                ConsumeGenerator burner = (ConsumeGenerator) block;
                @SuppressWarnings("unchecked") // read by name, since v7 has no such field
                var durations = (ObjectFloatMap<Item>) Fields.get(burner, "itemDurationMultipliers");
                Building probe = burner.newBuilding();
                probe.items = new ItemModule();
                Vars.content.items().each(block::consumesItem, item -> {
                    probe.items.clear();
                    probe.items.add(item, 1);
                    float strength = burner.filterItem == null ? 1f : burner.filterItem.efficiencyMultiplier(probe);
                    out.add(List.of(item.name, strength, durations.get(item, 1f)));
                });
            }
            case "hazards" -> {
                for (Consume consumer : block.consumers) {
                    if (!(consumer instanceof ConsumeItemExplode hazard)) continue;
                    Vars.content.items().each(item -> block.consumesItem(item) && hazard.filter.get(item), item -> out.add(
                        List.of(item.name, hazard.baseChance, Mathf.clamp(item.explosiveness - hazard.threshold),
                            (int) Math.ceil(block.health / hazard.damage))));
                }
            }
            case "ammo" -> {
                for (Item item : Vars.content.items()) {
                    BulletType type = ((ItemTurret) block).ammoTypes.get(item);
                    if (type != null) out.add(List.of(item.name, Math.round(type.ammoMultiplier), type.reloadMultiplier));
                    if (type != null && type.ammoMultiplier % 1 != 0) throw new IllegalStateException("fractional ammunition");
                }
            }
            case "ammo_liquids" -> {
                for (int id = 0; id < 4; id++) {
                    BulletType type = ((LiquidTurret) block).ammoTypes.get(Vars.content.liquid(id));
                    if (type != null) out.add(List.of(Vars.content.liquid(id).name, 1f / type.ammoMultiplier));
                }
            }
            case "plans" -> ((UnitFactory) block).plans.each(plan -> out.add(
                Json.object("unit", plan.unit.name, "time", plan.time, "items", Facts.stacks(plan.requirements))));
            case "upgrades" -> ((Reconstructor) block).upgrades.each(pair -> out.add(List.of(pair[0].name, pair[1].name)));
            case "limits" -> {
                int[] limits = (int[]) Fields.get(block, "capacities");
                Vars.content.items().each(item -> limits[item.id] > 0, item -> out.add(List.of(item.name, limits[item.id])));
            }
            default -> {
                return Fields.get(block, Facts.field(key));
            }
        }
        return out;
    }

    /** The units that the covered blocks make. */
    private static List<Object> units() {
        TreeSet<UnitType> types = new TreeSet<>();
        for (String name : KINDS.keySet()) {
            if (Facts.block(name) instanceof UnitFactory factory) factory.plans.each(plan -> types.add(plan.unit));
            if (Facts.block(name) instanceof Reconstructor upgrader) upgrader.upgrades.each(pair -> types.add(pair[1]));
        }
        List<Object> out = new ArrayList<>();
        for (UnitType type : types) {
            out.add(Json.object("name", type.name, "id", (int) type.id, "size", type.hitSize / Vars.tilesize));
        }
        return out;
    }
}
