//! `sametick mindustry throughput`, connecting by the specs' rule.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{GzDecoder, ZlibDecoder};
use flate2::write::ZlibEncoder;
use sametick_kit::testing::{Run, Scratch, assert_has, command_with_stdin, inputs, root};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Block, GAME, Placement, Rules};
use serde_json::{Value, json};

const SILICON: &str = "golden/mindustry/silicon.msch";

fn piped(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    command_with_stdin(&GAME, [&["throughput", "--feed", "rule"], args].concat(), stdin)
}

fn throughput(args: &[&str]) -> Run {
    piped(args, "")
}

fn silicon() -> Vec<u8> {
    fs::read(root().join(SILICON)).unwrap()
}

fn msch(stream: &[u8]) -> Vec<u8> {
    let mut file = ZlibEncoder::new(b"msch\x01".to_vec(), Compression::fast());
    file.write_all(stream).unwrap();
    file.finish().unwrap()
}

/// The example with some of its strings replaced.
fn silicon_with(changes: &[(&str, &str)]) -> Vec<u8> {
    let mut stream = Vec::new();
    ZlibDecoder::new(&silicon()[5..]).read_to_end(&mut stream).unwrap();
    for change in changes {
        let [old, new] = [change.0, change.1]
            .map(|text| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat());
        let at = stream.windows(old.len()).position(|window| window == old).unwrap();
        stream.splice(at..at + old.len(), new);
    }
    msch(&stream)
}

#[test]
fn each_community_schematic_is_connected_and_delivers_as_its_trace() {
    let Some(inputs) = inputs("the community schematics") else { return };
    let names = [
        "crucibles-on-sand",
        "graphite-from-darksand",
        "graphite-from-water",
        "graphite-shared-belt",
        "metaglass-belts",
        "sand-pulverizers",
        "separators",
        "silicon-belts",
        "silicon-with-processor",
        "surge-vault",
    ];
    for name in names {
        let file = format!("{}/mindustry/community-{name}.msch", inputs.display());
        let trace = GzDecoder::new(fs::File::open(file.replace(".msch", ".jsonl.gz")).unwrap());
        let text = std::io::read_to_string(trace).unwrap();
        let lines: Vec<Value> = text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let ops = |op| lines.iter().map(|line| &line["in"]).filter(move |it| it["op"] == op);
        let ticks: u64 = ops("advance").map(|op| op["ticks"].as_u64().unwrap()).sum();
        let mut totals = BTreeMap::<&str, u64>::new();
        for void in lines[lines.len() - 2]["out"]["delivered"].as_array().unwrap() {
            for total in void["totals"].as_array().unwrap() {
                *totals.entry(total[0].as_str().unwrap()).or_default() +=
                    total[1].as_u64().unwrap();
            }
        }

        // These were recorded without their processors.
        let run =
            throughput(&[&file, "--json", "--no-processors", "--ticks", &ticks.to_string()]).json();
        assert_eq!(run["delivered"], json!(totals), "{file}");
        let each = |key: &str| run[key].as_array().unwrap().iter();
        let added = each("added").map(|it| json!([it["at"], it["block"], it["supplies"]]));
        let placed = ops("place").map(|it| json!([[it["x"], it["y"]], it["block"], it["config"]]));
        assert_eq!(Vec::from_iter(added), Vec::from_iter(placed), "{file}");
        let grounds = each("grounds").map(|it| json!([it["at"], [it["ground"], it["tiles"]]]));
        let laid = ops("configure").map(|it| json!([[it["x"], it["y"]], it["config"]]));
        assert_eq!(Vec::from_iter(grounds), Vec::from_iter(laid), "{file}");
    }
}

#[test]
fn each_community_plant_is_connected_and_totals_as_in_the_game() {
    let Some(inputs) = inputs("the community plants") else { return };
    let folder = inputs.join("mindustry");
    let list: Value =
        serde_json::from_slice(&fs::read(folder.join("schematics-power.json")).unwrap()).unwrap();
    for entry in list["schematics"].as_array().unwrap() {
        let file = folder.join(entry["file"].as_str().unwrap()).display().to_string();
        let (run, totals) = (throughput(&[&file, "--json"]).json(), &entry["totals"][1]);
        let by_name = |list: &Value, kind: Option<&str>| -> Value {
            let flows = list.as_array().unwrap().iter().filter(|it| it["kind"].as_str() == kind);
            flows.map(|it| (it["name"].as_str().unwrap().to_owned(), it["total"].clone())).collect()
        };
        assert_eq!(run["delivered"], totals["delivered"], "{file}");
        assert_eq!(run["core_received"], totals["core_received"], "{file}");
        assert_eq!(by_name(&run["inputs"], Some("stocked")), totals["restocked"], "{file}");
        assert_eq!(by_name(&run["units"], None), totals["units"], "{file}");
        let number = |value: &Value| value.as_f64().unwrap();
        for (found, expected) in [("made", "made"), ("used", "wanted")] {
            assert_eq!(
                number(&run["power"][found]) as f32,
                number(&totals["energy"][expected]) as f32,
                "{file}"
            );
        }
        let net = number(&run["power"]["net_per_second"]);
        assert!((net - number(&entry["net_power_per_second"])).abs() < 0.06, "{file}: {net}");
    }
}

#[test]
fn one_conveyor_of_coal_limits_the_example() {
    // A conveyor carries 300 items a minute under v8 and 257 under v7 (spec sections 13 and 5).
    // The mender, which v7 leaves out, uses a silicon in every 400 ticks.
    for (rules, a_minute) in [("v8", 300.0 - 9.0), ("V7", 257.0)] {
        let run = throughput(&[SILICON, "--json", "--rules", rules]).json();
        let silicon = &run["products"][0];
        assert!((silicon["settled_per_second"].as_f64().unwrap() * 60.0 - a_minute).abs() < 1.0);
        assert_eq!(run["delivered"], json!({"silicon": silicon["total"].as_u64().unwrap()}));
        assert_eq!(run["crafters"][3]["hindrance"], "starved");
        let left_out = if rules == "v8" {
            json!([])
        } else {
            json!([{"at": [9, 6], "block": "mender", "size": 1, "from_mod": false}])
        };
        assert_eq!(run["left_out"], left_out);
    }
}

#[test]
fn a_schematic_is_the_same_from_a_file_text_or_standard_input() {
    let (scratch, text) = (Scratch::new(), STANDARD.encode(silicon()));
    let wrapped = format!("\u{feff}{}\r\n{}\r\n\r\n", &text[..76], &text[76..]);
    let utf16: Vec<u8> = wrapped.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = throughput(&[SILICON]);
    for run in [
        throughput(&[&text]),
        throughput(&[&format!("`{text}` ")]),
        throughput(&[&scratch.file("notepad.txt", &wrapped)]),
        throughput(&[&scratch.file("powershell.msch", utf16)]),
        piped(&["-"], &text),
        piped(&["-"], silicon()),
        throughput(&[SILICON, "--engine", "plain"]),
    ] {
        assert_eq!(run.exits(0), expected.exits(0));
    }
}

#[test]
fn the_flags_place_and_replace_ends() {
    let added = |flags: &[&str]| {
        let run = throughput(&[&[SILICON, "--json", "--ticks", "60"], flags].concat()).json();
        let added = run["added"].as_array().unwrap().iter();
        json!(Vec::from_iter(added.map(|it| json!([it["at"], it["supplies"], it["reason"]]))))
    };
    assert_eq!(
        added(&["--source", "(2, 3)=Coal", "--keep-empty", "16,10", "--outlet", "15,11=ITEM"]),
        json!([
            [[2, 3], "coal", "given"],
            [[2, 8], "sand", "open_end"],
            [[15, 11], null, "given"],
            [[6, 5], null, "guess"],
            [[12, 5], null, "guess"]
        ])
    );
    assert_eq!(
        added(&["--only-given", "--source", "0,0=Phase Fabric"]),
        json!([[[0, 0], "phase-fabric", "given"]])
    );
    let drills = silicon_with(&[("silicon-smelter", "pneumatic-drill")]);
    let run = piped(&["-", "--json", "--ground", "5,6=Ore-Lead:3"], drills).json();
    let ground = &run["grounds"][0];
    assert_eq!(
        json!([ground["at"], ground["ground"], ground["tiles"]]),
        json!([[4, 5], "ore-lead", 3])
    );
}

#[test]
fn the_range_over_orders_holds_the_run_and_ignores_the_thread_count() {
    let args = [SILICON, "--json", "--orders", "12", "--ticks", "3000"];
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let on = |threads| pool(threads).install(|| throughput(&args)).json();
    let run = on(1);
    assert_eq!(run, on(3));
    assert_eq!(run["orders"]["count"], 12);
    let range = &run["orders"]["flows"][2]["total"];
    let [low, total, high] =
        [&range[0], &run["delivered"]["silicon"], &range[1]].map(Value::as_u64);
    assert!(low <= total && total <= high && low < high, "{total:?} and {range}");
}

#[test]
fn the_page_marks_what_matters_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    let hostile = [("Four silicon smelters", "<script>\u{1b}[2J"), ("mender", "\"><img src=x>")];
    let run = piped(&["-", "--html", &scratch.path("page.html")], silicon_with(&hostile));
    assert!(!run.exits(0).contains('\u{1b}'));
    let page = scratch.read("page.html");
    assert!(!page.contains("<script") && !page.contains("<img"));
    assert_has(&page, &["&lt;script&gt;", "lacks coal", "Output over time"]);
    let count = |mark| page.matches(mark).count();
    let marks =
        ["<g class=\"full", "starved crafter", "<rect class=\"guess", "<g class=\"left-out"];
    assert_eq!(marks.map(count), [1, 2, 1, 1]);
}

#[test]
fn a_plant_has_its_power_and_links_in_the_text_and_the_page() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    let run = throughput(&["golden/mindustry/steam-plant.msch", "--power", "own", "--html", &page]);
    let sentences = [
        "Power: makes 330.0 a second and uses 150.0, for a net 180.0.",
        "On no network with a generator: pulverizer at (12, 3).",
    ];
    assert_has(run.exits(0), &sentences);
    assert_has(run.exits(0), &["N (5, 5) links (10, 5)", "short of power 100%"]);
    let page = scratch.read("page.html");
    assert_has(&page, &sentences);
    assert_eq!(page.matches("<path class=\"wire\"").count(), 1);
    assert_has(&page, &["330.0 power", "class=\"setting\"", "liquid\""]);
}

#[test]
fn an_explosion_is_the_headline() {
    let mut plant = Schematic::new(Rules::V8, "Dry");
    plant.place(Placement::new(Block::THORIUM_REACTOR, (1, 1))).unwrap();
    let run = piped(&["-", "--only-given", "--source", "2,4=thorium"], plant.to_bytes());
    let headline = run.exits(0).lines().nth(1).unwrap();
    assert_has(headline, &["reactor at (4, 4) explodes in tick 12", "no cryofluid can reach it"]);
}

#[test]
fn unusable_input_is_refused_with_its_cause() {
    for (flags, words) in [
        (["--ticks", "1152921504606846976"], "--max-work"),
        (["--ticks", "0"], "at least 1 tick"),
        (["--ticks", "-5"], "whole number"),
        (["--orders", "1e18"], "--max-work"),
        (["--orders", "0"], "at least 1"),
        (["--max-work", "1000"], "the limit is 1000"),
        (["--fps", "-60"], "from 1 to 1000"),
        (["--fps", "1e-30"], "from 1 to 1000"),
        (["--fps", "inf"], "expected a number"),
        (["--rules", "v6"], "did you mean `v7`?"),
        (["--source", "2,3=coall"], "did you mean `coal`?"),
        (["--source", "2=coal"], "X,Y"),
        (["--source", "4,5=coal"], "taken by `silicon-smelter`"),
        (["--outlet", "2147483647,0"], "outside the world"),
        (["--ground", "4,5=coal"], "did you mean `ore-coal`?"),
        (["--stock", "4,5=coal"], "no mass driver, core, container or vault"),
        (["--stock", "4,5=water"], "a liquid cannot be stocked"),
        (["--supply", "3,3=60"], "the supply at (3, 3) is refused"),
        (["--supply", "4,5=-1"], "the supply at (4, 5) is refused"),
        (["--power", "solar"], "own"),
        (["--html", "no/such/folder/page.html"], "cannot write"),
    ] {
        throughput(&[&[SILICON], &flags[..]].concat()).refuses(&[words]);
    }
    let (scratch, text) = (Scratch::new(), STANDARD.encode(silicon()));
    throughput(&["absent.msch"]).refuses(&["absent.msch", "no such file"]);
    throughput(&["Cargo.toml"]).refuses(&["Cargo.toml", "not a Mindustry schematic"]);
    throughput(&[&text[..100]]).refuses(&["clipboard text", "was all of it copied?"]);
    piped(&["-"], "").refuses(&["standard input", "empty"]);
    piped(&["-"], vec![b' '; 33 << 20]).refuses(&["limit of 32 MiB"]);
    let bomb = scratch.file("bomb.msch", msch(&vec![0; 40 << 20]));
    throughput(&[&bomb]).refuses(&["bomb.msch", "inflates", "32 MiB"]);
}
