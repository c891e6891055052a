//! Edits, suggestions and comparisons, through the command.

use std::fs;

use sametick_kit::testing::{Run, Scratch, assert_has, command, root};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Block, GAME, Rules};
use serde_json::{Value, json};

use super::{drawn, file, put, stream};

const SILICON: &str = "golden/mindustry/silicon.msch";
const QUICK: [&str; 4] = ["--trials", "12", "--ticks", "7200"];

fn ask(question: &str, args: &[&str]) -> Run {
    command(&GAME, [&[question], args, &QUICK].concat())
}

fn at_work(answer: &Value) -> f64 {
    answer["verdict"]["at_work"].as_f64().unwrap()
}

#[test]
fn an_edited_design_is_diagnosed_and_written_for_the_game() {
    let scratch = Scratch::new();
    let (msch, text) = (scratch.path("new.msch"), scratch.path("new.txt"));
    let flags = [
        "--replace",
        "3,8=Titanium Conveyor",
        "--remove",
        "9,6",
        "--msch",
        &msch,
        "--clipboard",
        &text,
    ];
    let edited = ask("throughput", &[&[SILICON, "--json"], &flags[..]].concat()).json();
    assert_eq!(
        (edited["verdict"]["blame"].as_str(), at_work(&edited) > 0.99),
        (Some("nothing"), true)
    );
    assert_eq!(edited["clipboard"], scratch.read("new.txt").trim());
    for written in [&msch, &text] {
        assert_eq!(
            ask("throughput", &[written, "--json"]).json()["delivered"],
            edited["delivered"]
        );
    }

    let lines = "\u{feff}# Faster coal\r\n\r\nREPLACE (3, 8)=titanium-conveyor  # the first belt\r\n--remove 9,6\r\n";
    let from_file =
        ask("throughput", &[SILICON, "--json", "--edits", &scratch.file("edits.txt", lines)]);
    assert_eq!(from_file.json(), edited);
}

#[test]
fn a_bad_edit_is_refused_with_its_place() {
    for (flags, words) in [
        (["--remove", "3,4"], "--remove 3,4: no building stands there"),
        (["--replace", "conveyer=router"], "did you mean `conveyor`"),
        (["--place", "3,3=router"], "conveyor is in the way"),
        (["--place", "3,4=conveyor:sideways"], "unknown direction"),
        (["--place", "-2147483648,0=router"], "west or south of the corner"),
        (["--rotate", "3,3"], "X,Y=DIRECTION"),
        (["--set", "3,3=coal"], "nothing"),
        (["--limit", "lead=3"], "there is no source of lead"),
        (["--limit", "coal=-1"], "from 0 to a million"),
        (["--drain", "3,3=coal"], "no container or vault"),
        (["--ore", "coal"], "no drill that can mine"),
        (["--msch", SILICON], "silicon.msch"),
    ] {
        ask("throughput", &[SILICON, &format!("{}={}", flags[0], flags[1])]).refuses(&[words]);
    }
    let scratch = Scratch::new();
    let edits = scratch.file("edits.txt", "remove 3,3\nremove 3,3\n");
    ask("throughput", &[SILICON, "--edits", &edits]).refuses(&["edits.txt:2", "no building"]);
}

#[test]
fn each_suggestion_gives_its_figure_when_it_is_made() {
    let answer = ask("throughput", &[SILICON, "--json", "--suggest"]).json();
    let suggestions = answer["suggestions"].as_array().unwrap();
    assert!(suggestions.iter().any(|it| it["flags"] == json!(["--replace 3,8=titanium-conveyor"])));
    for suggestion in suggestions {
        let flags = suggestion["flags"]
            .as_array()
            .unwrap()
            .iter()
            .chain(answer["feeding"].as_array().unwrap());
        let mut args = vec![SILICON, "--json", "--only-given"];
        args.extend(flags.flat_map(|flag| flag.as_str().unwrap().split(' ')));
        assert_eq!(
            ask("throughput", &args).json()["verdict"]["per_second"],
            suggestion["per_second"]
        );
        assert!(suggestion["per_second"].as_f64() > answer["verdict"]["per_second"].as_f64());
    }
}

#[test]
fn water_is_suggested_for_dry_drills_and_nothing_for_a_full_press() {
    let field = drawn(&[">>>"], &[put(Block::PNEUMATIC_DRILL, 0, 1)]).to_base64();
    assert_has(
        ask("throughput", &[&field, "--suggest"]).exits(0),
        &["water for the drills", "--boosted"],
    );
    let press = drawn(&[">>P"], &[]).to_base64();
    assert_has(ask("throughput", &[&press, "--suggest"]).exits(0), &["No faster belt"]);
}

#[test]
fn a_few_schematics_stand_side_by_side() {
    let scratch = Scratch::new();
    let mut fast =
        Schematic::from_bytes(&fs::read(root().join(SILICON)).unwrap(), Rules::V8).unwrap();
    fast.replace_all(Block::CONVEYOR, Block::TITANIUM_CONVEYOR).unwrap();
    let fast = scratch.file("<b>fast.msch", fast.to_bytes());
    let answer =
        ask("compare", &[SILICON, &fast, "--json", "--html", &scratch.path("both.html")]).json();
    let each = |key: &str| json!([answer["schematics"][0][key], answer["schematics"][1][key]]);
    assert_eq!(each("rank"), json!([2, 1]));
    assert_eq!(answer["survey"], json!([{"purpose": "factory", "count": 2, "at_work": 1}]));
    let page = scratch.read("both.html");
    assert!(page.contains("&lt;b&gt;fast") && page.matches("<figure").count() == 2);

    let mut dear = Schematic::from_bytes(&fs::read(&fast).unwrap(), Rules::V8).unwrap();
    dear.place(put(Block::VAULT, 20, 1)).unwrap();
    for (by, rank) in [("output", 2), ("cost", 1), ("tile", 1)] {
        let answer = ask("compare", &[SILICON, &dear.to_base64(), "--json", "--by", by]).json();
        assert_eq!(answer["schematics"][0]["rank"], rank, "{by}");
    }
}

#[test]
fn a_folder_is_ranked_and_a_damaged_file_in_it_is_named() {
    let scratch = Scratch::new();
    for presses in 1..=4 {
        let row = ">P..".repeat(presses);
        scratch.file(
            &format!("all/{presses}.MSCH"),
            drawn(&[&row.replace("..", "...")], &[]).to_bytes(),
        );
    }
    scratch.file("all/deeper/formula.msch", file(1, &stream(1, &[("name", b"=1+1")], &[])));
    scratch.file("all/damaged.msch", "msch");
    let run = ask("compare", &[&scratch.path("all"), "--csv", &scratch.path("all.csv")]);
    assert_has(run.exits(0), &["damaged.msch", "at least 90% at work"]);
    let csv = scratch.read("all.csv");
    let rows: Vec<Vec<&str>> = csv.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0][0], rows[0][1]), (5, "graphite", "1"));
    assert!(rows[0][2].ends_with("4.MSCH") && !rows[4][3].starts_with('='), "{csv}");
}

#[test]
fn no_warning_lists_more_than_a_few_tiles_or_comes_more_than_a_few_times() {
    let names: Vec<String> = (0..20).map(|number| format!("mod-block-{number}")).collect();
    let rows: Vec<_> = (0..400)
        .map(|it| (&*names[it % 20], (it as i16 % 20, it as i16 / 20), vec![0], 0))
        .collect();
    let scratch = Scratch::new();
    let run = ask("throughput", &[&scratch.file("mod.msch", file(1, &stream(20, &[], &rows)))]);
    let warnings: Vec<&str> =
        run.exits(0).lines().filter(|line| line.starts_with("warning:")).collect();
    assert!(warnings.len() < 10 && warnings.iter().all(|line| line.len() < 300), "{warnings:?}");
    assert_has(run.exits(0), &["and 14 more", "and 15 more like that"]);
}
