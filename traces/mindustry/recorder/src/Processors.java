import arc.math.Rand;
import arc.struct.Seq;
import arc.util.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mindustry.Vars;
import mindustry.core.UI;
import mindustry.ctype.MappableContent;
import mindustry.game.Team;
import mindustry.gen.Building;
import mindustry.logic.GlobalVars;
import mindustry.logic.LAccess;
import mindustry.logic.LExecutor;
import mindustry.logic.LVar;
import mindustry.type.Item;
import mindustry.type.Liquid;
import mindustry.world.Block;
import mindustry.world.blocks.logic.LogicBlock;
import mindustry.world.blocks.logic.LogicBlock.LogicBuild;
import mindustry.world.blocks.logic.LogicBlock.LogicLink;
import mindustry.world.blocks.logic.MemoryBlock.MemoryBuild;
import mindustry.world.blocks.logic.MessageBlock.MessageBuild;

/** What `setup.logic` adds to mindustry.factory (docs/specs/mindustry-logic.md). Without that key it does nothing. */
final class Processors {
    /** The blocks that logic adds, and the message, whose kind it changes. */
    static final Map<String, Object> KINDS = Json.object(
        "micro-processor", "processor", "logic-processor", "processor", "hyper-processor", "processor",
        "switch", "switch", "message", "message", "memory-cell", "memory", "memory-bank", "memory",
        "logic-display", "inert", "large-logic-display", "inert", "tile-logic-display", "inert");

    private static final Generator GENERATOR = new Generator();
    private static boolean loaded, active;

    private Processors() {}

    /** The generator of `op rand`, noting each draw in the world's list. */
    @SuppressWarnings("serial")
    private static final class Generator extends Rand {
        Draws world;

        @Override
        @SuppressWarnings("unchecked")
        public double nextDouble() {
            double value = super.nextDouble();
            ((List<Object>) Fields.get(world, "log")).add(List.of(1L << 53, (long) (value * (1L << 53))));
            return value;
        }
    }

    /** Defines the built-in names as a dedicated server does, with its named colours. */
    static void load() {
        if (loaded) return;
        loaded = true;
        Fields.replaceConstant(GlobalVars.class, "rand", GENERATOR);
        UI.loadColors();
        Vars.logicVars = new GlobalVars();
        Vars.logicVars.init();
        if (Vars.logicVars.get("@itemCount") == null) throw new IllegalStateException("the jar lacks logicids.dat");
    }

    /** Call before the first building is placed. Running the result undoes it. */
    static Runnable start(Map<String, Object> setup, Draws draws) {
        if (setup.get("logic") == null) return () -> {};
        load();
        active = true;
        GENERATOR.world = draws;
        GENERATOR.setSeed(((Number) Json.map(setup.get("logic")).get("seed")).longValue());
        Vars.state.tick = ((Number) setup.getOrDefault("time", 0)).doubleValue();
        Vars.state.wavetime = 0;
        return () -> active = false;
    }

    /** Whether this world takes the block's kind from here. */
    static boolean covers(Block block) {
        return active && KINDS.containsKey(block.name);
    }

    /** The part of the game's loop that sets `@tick` and its kin. Call after the clock, before the buildings. */
    static void tick() {
        if (!active) return;
        Vars.state.tick += Time.delta;
        Vars.logicVars.update();
    }

    /** Applies a program, a switch's state or a message's text. Returns false for any other configuration. */
    static boolean configure(Building build, Object config) {
        if (config instanceof Boolean) {
            build.configureAny(config);
        } else if (config instanceof Map<?, ?> map && map.get("text") instanceof String text) {
            build.configureAny(text);
        } else if (config instanceof Map<?, ?> map && map.get("code") instanceof String code) {
            Seq<LogicLink> links = new Seq<>();
            for (Object entry : Json.list(map.get("links"))) {
                List<?> link = Json.list(entry);
                links.add(new LogicLink(Json.integer(link.get(1)), Json.integer(link.get(2)), (String) link.get(0), true));
            }
            build.configureAny(LogicBlock.compress(code, links));
        } else {
            return false;
        }
        return true;
    }

    static void setEnabled(Building build, boolean enabled) {
        if (enabled) build.noSleep();
        build.control(LAccess.enabled, enabled ? 1 : 0, 0, 0, 0);
    }

    /** Adds `out.logic`. It changes nothing. */
    static void observe(Map<String, Object> out) {
        if (!active) return;
        List<Object> processors = new ArrayList<>(), memory = new ArrayList<>(), messages = new ArrayList<>();
        List<Object> disabled = new ArrayList<>(), configs = new ArrayList<>();
        for (Building build : Observer.buildings()) {
            if (!build.enabled) disabled.add(at(build));
            Object config = build.block.configSenseable() ? build.config() : null;
            if (config instanceof Item || config instanceof Liquid) {
                configs.add(List.of(build.tileX(), build.tileY(), ((MappableContent) config).name));
            }
            if (build instanceof LogicBuild processor) processors.add(describe(processor));
            if (build instanceof MessageBuild board) messages.add(Json.object("at", at(build), "text", text(board.message)));
            if (build instanceof MemoryBuild cell) {
                List<Object> slots = new ArrayList<>();
                for (int i = 0; i < cell.memory.length; i++) {
                    if (Double.doubleToRawLongBits(cell.memory[i]) != 0) slots.add(List.of(i, number(cell.memory[i])));
                }
                memory.add(Json.object("at", at(build), "slots", slots));
            }
        }
        out.put("logic", Json.object("processors", processors, "memory", memory, "messages", messages,
            "disabled", disabled, "configs", configs));
    }

    private static Map<String, Object> describe(LogicBuild build) {
        LExecutor state = build.executor;
        List<Object> variables = new ArrayList<>(), links = new ArrayList<>(), waits = new ArrayList<>();
        LVar[] sorted = state.vars.clone();
        Arrays.sort(sorted, (a, b) -> Arrays.compare(a.name.codePoints().toArray(), b.name.codePoints().toArray()));
        for (LVar variable : sorted) {
            Object value = value(variable);
            if (value != null && variable != state.counter) variables.add(List.of(variable.name, value));
        }
        for (LogicLink link : build.links) links.add(List.of(link.name, link.x, link.y, link.valid));
        for (int i = 0; i < state.instructions.length; i++) {
            if (state.instructions[i] instanceof LExecutor.WaitI wait && wait.curTime != 0) waits.add(List.of(i, wait.curTime));
        }
        return Json.object("at", at(build), "length", state.instructions.length,
            "counter", number(state.counter == null ? 0 : state.counter.numval), "budget", build.accumulator,
            "waits", waits, "text", text(state.textBuffer), "links", links, "variables", variables);
    }

    static Object value(LVar variable) {
        if (!variable.isobj) return number(variable.numval);
        Object object = variable.objval;
        if (object == null) return null;
        if (object instanceof String string) return List.of("string", text(string));
        if (object instanceof Building build) return List.of("building", build.tileX(), build.tileY());
        if (object instanceof MappableContent content) return List.of(content.getContentType().name(), content.name);
        if (object instanceof Team team) return List.of("team", team.name);
        if (object instanceof LAccess property) return List.of("property", property.name());
        throw new IllegalStateException("a kind of value that the spec does not define: " + object);
    }

    /** A binary64 as the spec spells it: an integer if it is a small one, otherwise its bits. */
    static Object number(double value) {
        long bits = Double.doubleToRawLongBits(value), whole = (long) value;
        boolean small = Math.abs(value) <= 0x1p53 && Double.doubleToRawLongBits(whole) == bits;
        return small ? (Object) whole : String.format("0x%016x", bits);
    }

    /** JSON cannot carry half a surrogate pair. */
    private static String text(CharSequence text) {
        StringBuilder out = new StringBuilder();
        text.codePoints().forEach(c -> out.appendCodePoint(c >= 0xd800 && c <= 0xdfff ? 0xfffd : c));
        return out.toString();
    }

    private static List<Integer> at(Building build) {
        return List.of(build.tileX(), build.tileY());
    }
}
