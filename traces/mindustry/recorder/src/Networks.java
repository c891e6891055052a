import arc.Events;
import arc.struct.ObjectIntMap;
import arc.struct.OrderedSet;
import arc.util.Time;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mindustry.Vars;
import mindustry.game.EventType.BlockDestroyEvent;
import mindustry.game.EventType.Trigger;
import mindustry.game.Team;
import mindustry.gen.Building;
import mindustry.gen.Bullet;
import mindustry.gen.Groups;
import mindustry.type.Item;
import mindustry.world.blocks.distribution.MassDriver.DriverBulletData;
import mindustry.world.blocks.distribution.MassDriver.MassDriverBuild;
import mindustry.world.blocks.power.NuclearReactor.NuclearReactorBuild;
import mindustry.world.blocks.power.PowerGraph;
import mindustry.world.blocks.storage.CoreBlock.CoreBuild;

/** A world whose setup says `"power": "networks"`: its longer tick, its outside supplies, and what it reports. */
final class Networks {
    /** Ends a tick just before a reactor blows up. */
    @SuppressWarnings("serial")
    private static final class Meltdown extends RuntimeException {}

    /** An outside line: a producer that stands on no tile. */
    private static final class Line extends Building {
        float output;

        @Override
        public float getPowerProduction() {
            return output;
        }
    }

    private static final Field STOCKED = Fields.find(Building.class, "shouldConsumePower"); // not in v7

    private record Stock(Building build, Item item, int amount) {}

    static {
        Events.run(Trigger.thoriumReactorOverheat, () -> {
            throw new Meltdown();
        });
        Events.on(BlockDestroyEvent.class, event -> {
            throw new Meltdown();
        });
    }

    final Payloads payloads = new Payloads();
    boolean metered = true;
    private final Map<Building, Line> lines = new HashMap<>();
    private final List<Stock> stocks = new ArrayList<>();
    private final int[] restocked = new int[Vars.content.items().size];
    private List<Building> standing = List.of();
    private Building exploded;
    private double made, wanted;

    Networks() {
        // A roomy hash table never evicts a key, which would draw on the world's generator.
        Vars.state.stats.coreItemCount = new ObjectIntMap<>(1 << 14);
    }

    void placed(Building build) {
        if (build instanceof MassDriverBuild driver) driver.waitingShooters = new OrderedSet<>(1 << 12);
    }

    void supply(Building build, float output) {
        lines.computeIfAbsent(build, key -> new Line()).output = output;
    }

    void stock(Building build, Item item, int amount) {
        stocks.removeIf(stock -> stock.build() == build && stock.item() == item);
        stocks.add(new Stock(build, item, amount));
    }

    /** Runs ticks: either the game's whole loop, or the parts of it that buildings depend on, in the same order. */
    void advance(int ticks, boolean whole) {
        standing = Observer.buildings().stream().filter(build -> build.power != null).toList();
        payloads.counting(true);
        try {
            for (int i = 0; i < ticks && exploded == null; i++) tick(whole);
        } catch (Meltdown e) {
            exploded = standing.stream()
                .filter(build -> build.dead || build instanceof NuclearReactorBuild reactor && reactor.heat >= 0.999f)
                .findFirst().orElseThrow();
        }
        payloads.counting(false);
    }

    /** Runs a step with the outside supplies attached. They cannot stay, since beam nodes replace networks in a tick. */
    private void supplied(Runnable step) {
        List<PowerGraph> graphs = new ArrayList<>();
        for (Building build : standing) {
            if (!lines.containsKey(build)) continue;
            build.power.graph.producers.add(lines.get(build));
            build.power.graph.checkAdd();
            graphs.add(build.power.graph);
        }
        try {
            step.run();
        } finally {
            for (PowerGraph graph : graphs) graph.producers.removeAll(producer -> producer instanceof Line);
        }
    }

    private void tick(boolean whole) {
        for (Stock stock : stocks) {
            int missing = stock.amount() - stock.build().items.get(stock.item());
            if (missing <= 0 || !stock.build().isValid()) continue;
            stock.build().items.add(stock.item(), missing);
            restocked[stock.item().id] += missing;
        }
        if (metered) meter();
        if (whole) {
            supplied(() -> Vars.logic.update());
            return;
        }
        Time.update();
        Vars.state.updateId++; // or heat conductors refresh only once
        Processors.tick();
        Groups.updatePooling();
        supplied(() -> Groups.powerGraph.update());
        Groups.build.update();
        Groups.bullet.update();
    }

    /** Adds up the terms that the networks are about to use, without the sandbox's sources and voids. */
    private void meter() {
        for (Building build : standing) {
            if (build.block.name.equals("power-source") || build.block.name.equals("power-void")) continue;
            made += build.getPowerProduction() * build.delta();
            if (Fields.flag(STOCKED, build) && build.block.consPower != null && !build.block.consPower.buffered) {
                wanted += build.block.consPower.requestedPower(build) * build.delta();
            }
        }
    }

    private static List<Object> counts(int[] byItem) {
        List<Object> out = new ArrayList<>();
        for (int id = 0; id < byItem.length; id++) {
            if (byItem[id] != 0) out.add(List.of(Vars.content.item(id).name, byItem[id]));
        }
        return out;
    }

    void observe(String level, Map<String, Object> out) {
        out.put("energy", Json.object("made", (float) made, "wanted", (float) wanted));
        out.put("restocked", counts(restocked));
        out.put("units", payloads.totals());
        out.put("exploded", exploded == null ? List.of() : Observer.places(List.of(exploded)));
        CoreBuild core = Team.sharded.core();
        if (core != null) {
            List<Object> received = new ArrayList<>();
            for (Item item : Vars.content.items()) {
                int count = Vars.state.stats.coreItemCount.get(item);
                if (count != 0) received.add(List.of(item.name, count));
            }
            out.put("core",
                Json.object("capacity", core.storageCapacity, "items", Observer.items(core), "received", received));
        }
        if (level.equals("sinks")) return;
        List<Object> bolts = new ArrayList<>();
        for (Bullet bolt : Groups.bullet) {
            List<Object> items = counts(((DriverBulletData) bolt.data).items);
            bolts.add(Json.object("x", bolt.x, "y", bolt.y, "age", bolt.time, "items", items));
        }
        out.put("bolts", bolts);
        if (!level.equals("layout")) return;
        Set<PowerGraph> graphs = new LinkedHashSet<>();
        for (Building build : Observer.buildings()) {
            if (build.power != null) graphs.add(build.power.graph);
        }
        out.put("networks", graphs.stream().map(graph -> Observer.places(graph.all)).toList());
    }
}
