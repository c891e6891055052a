//! What flags do alike in every command.

use crate::support::{Scratch, root, sametick};

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let route = "golden/openttd/routes/two-trucks.toml";
    let income = "openttd income --cargo coal --amount 1 --distance 1 --days 1";
    for (words, original) in [
        ("verify FILE --html FILE", "traces/mindustry/tiny.jsonl"),
        ("verify FOLDER --html FILE", "traces/mindustry/tiny.jsonl"),
        ("diff FILE traces/mindustry/tiny.jsonl --html FILE", "traces/mindustry/tiny.jsonl"),
        ("run FILE --trace FILE", "sims/openttd/scenarios/income.toml"),
        ("sweep FILE --csv FILE", "sims/openttd/scenarios/income.toml"),
        ("darklands duel FILE --html FILE", "sims/darklands/examples/duel.toml"),
        ("darklands battlefield FILE --html FILE", "sims/darklands/examples/hall.toml"),
        ("freeciv grow classic --surplus 1 --html FILE --csv FILE", route),
        ("mindustry throughput FILE --html FILE", "golden/mindustry/silicon.msch"),
        ("nethack corridors --map FILE --html FILE", "golden/nethack/four-rooms.map"),
        ("nethack speed fox --species FILE --csv FILE", "sims/nethack/data/nethack-monsters.json"),
        ("openttd route FILE --csv FILE", route),
        (&format!("{income} --config FILE --html FILE"), route),
        ("widelands site FILE --html FILE", "golden/widelands/sourdough.wad/bakery/init.lua"),
    ] {
        let (scratch, content) = (Scratch::new(), std::fs::read(root().join(original)).unwrap());
        let (file, folder) = (scratch.file("mine.jsonl", &content), scratch.path(""));
        let args = words.split(' ').map(|word| match word {
            "FILE" => &file,
            "FOLDER" => &folder,
            other => other,
        });
        sametick(args).refuses(&["mine.jsonl", "would replace"]);
        assert!(std::fs::read(&file).unwrap() == content, "{words}");
    }
}

#[test]
fn standard_input_is_read_once() {
    sametick(["openttd", "route", "-", "--config", "-"]).refuses(&["only one file"]);
}
