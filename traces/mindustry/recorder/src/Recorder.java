import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import mindustry.gen.Building;

/** Records mindustry.factory traces from the game on the class path. See README.md. */
public final class Recorder {
    private static final String USAGE = """
        usage: Recorder record|whole|natural ORIGINAL.json OUT_DIR SCENARIO...
               Recorder facts|power-facts|erekir-facts ORIGINAL.json OUT_FILE
               Recorder bench flow|jam|mixed BUILDINGS
               Recorder time SCENARIO TICKS""";
    private static final String STAGED = "; headless, only the clock and the building list are ticked,"
        + " neighbours pinned to ring order, power given";
    private static final String NETWORKS = "; headless, the clock, power networks, building list and bolts are ticked,"
        + " neighbours pinned to ring order, released units vanish";
    private static final String WHOLE = "; headless, whole game loop, neighbours pinned to ring order";
    private static final String NATURAL = "; headless, whole game loop, neighbours in the JVM's own hash order";

    private Recorder() {}

    public static void main(String[] args) throws IOException {
        String mode = args.length < 3 ? "" : args[0];
        boolean natural = mode.equals("natural");
        switch (mode) {
            case "record", "whole", "natural" -> Game.run(natural, () -> {
                for (int i = 3; i < args.length; i++) {
                    record(Scenario.read(Path.of(args[i])), original(args[1]), mode, Path.of(args[2]));
                }
            });
            case "facts" -> Game.run(false, () -> Files.writeString(Path.of(args[2]), Facts.table(original(args[1]))));
            case "power-facts" ->
                Game.run(false, () -> Files.writeString(Path.of(args[2]), Added.table(original(args[1]))));
            case "erekir-facts" ->
                Game.run(false, () -> Files.writeString(Path.of(args[2]), Erekir.table(original(args[1]))));
            case "time" -> Game.run(false, () -> Bench.time(Scenario.read(Path.of(args[1])), Integer.parseInt(args[2])));
            case "bench" -> Game.run(false, () -> Bench.run(args[1], Integer.parseInt(args[2])));
            default -> {
                System.err.println(USAGE);
                System.exit(2);
            }
        }
    }

    private static Map<String, Object> original(String path) throws IOException {
        return Json.parse(Files.readString(Path.of(path)));
    }

    private static void record(Scenario scenario, Map<String, Object> original, String mode, Path folder)
        throws IOException {
        boolean natural = mode.equals("natural"), whole = !mode.equals("record");
        boolean networks = "networks".equals(scenario.setup().get("power"));
        original.put("build", original.get("build") + (natural ? NATURAL : whole ? WHOLE : networks ? NETWORKS : STAGED));
        // The rules are those of the jar, whatever the scenario says.
        if (Facts.V8) scenario.setup().put("rules", "v8");
        else scenario.setup().remove("rules");
        String seed = System.getProperty("recorder.seed", "");
        if (!seed.isEmpty()) scenario.setup().put("rng", Json.object("seed", Long.parseLong(seed)));
        List<Object> lines = new ArrayList<>();
        lines.add(Json.object("format", "sametick-trace/1", "sim", "mindustry.factory", "name", scenario.name(),
            "about", scenario.about(), "evidence", natural ? "played" : "staged", "original", original,
            "setup", scenario.setup()));
        int drawCount = 0;
        try (Factory factory = new Factory(scenario.setup(), natural, whole)) {
            List<Scenario.Step> steps = natural ? hashOrder() : new ArrayList<>();
            steps.addAll(scenario.steps());
            for (Scenario.Step step : steps) {
                Map<String, Object> line = Json.object("in", step.in()), out = factory.apply(step.in());
                if (!step.level().equals("none")) {
                    Observer.observe(step.level(), out);
                    if (networks) factory.networks.observe(step.level(), out);
                }
                List<Object> draws = factory.draws.drain();
                drawCount += draws.size();
                if (!draws.isEmpty()) line.put("draws", draws);
                if (!out.isEmpty()) line.put("out", out);
                lines.add(line);
            }
        }
        lines.add(Json.object("end", Json.object("steps", lines.size() - 1, "draws", drawCount)));

        Files.createDirectories(folder);
        try (OutputStream file = Files.newOutputStream(folder.resolve(scenario.name() + ".jsonl.gz"));
            OutputStream out = new GZIPOutputStream(file)) {
            for (Object line : lines) out.write((Json.write(line) + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    /** The neighbour orders that this JVM happened to produce, as operations. */
    private static List<Scenario.Step> hashOrder() {
        List<Scenario.Step> steps = new ArrayList<>();
        for (Building build : Observer.buildings()) {
            if (build.proximity.size < 2) continue;
            steps.add(new Scenario.Step(Json.object("op", "set_neighbours",
                "x", build.tileX(), "y", build.tileY(), "order", Observer.places(build.proximity)), "none"));
        }
        return steps;
    }
}
