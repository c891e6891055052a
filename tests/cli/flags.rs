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

#[test]
fn counts_may_have_an_exponent_and_names_any_letter_case() {
    for words in [
        "darklands duel sims/darklands/examples/duel.toml --seed 1e1 --rounds 1e1",
        "freeciv grow classic --surplus 1 --turns 1e1 --seed 1e1 --seeds 1e1",
        "mindustry throughput golden/mindustry/silicon.msch --ticks 1e1 --engine PLAIN",
        "nethack speed fox --gap 1e1 --turns 1e1 --seed 1e1 --burden STRESSED",
        "openttd income --cargo COAL --amount 1e1 --distance 1e1 --days 1e1",
        "widelands site BARBARIANS_BAKERY --seed 1e1 --seeds 1e1",
    ] {
        let plain = words.replace("1e1", "10").to_lowercase();
        assert_eq!(sametick(words.split(' ')).exits(0), sametick(plain.split(' ')).exits(0));
    }
}

#[test]
fn a_number_out_of_range_or_an_idle_flag_is_refused_by_name() {
    for (words, cause) in [
        ("freeciv grow classic --surplus 1 --until 0", "--until"),
        ("freeciv grow classic --surplus 1 --turns 1e10", "below 2^32"),
        ("nethack speed 300", "a base speed"),
        ("widelands site barbarians_bakery --seeds 0", "at least 1"),
        ("widelands site barbarians_bakery --name empire_mill", "--name"),
    ] {
        sametick(words.split(' ')).refuses(&[cause]);
    }
}
