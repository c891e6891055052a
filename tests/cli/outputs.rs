//! No output loses a file, however its name leads there.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::support::{PRESS, Run, Scratch, assert_has, command, finish, root, sametick};

const TABLE: &str = r#"{"monsters": [{"species": "fox", "speed": 15}]}"#;

fn odds_to(path: &str) -> Run {
    sametick(["nethack", "speed", "fox", "--csv", path])
}

/// Runs `script` in the scratch folder, where `$0` is the binary.
fn shell(scratch: &Scratch, script: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.current_dir(scratch.path("")).args(["-c", script]).arg(command().get_program());
    finish(&mut shell, b"")
}

fn names_in(scratch: &Scratch) -> Vec<String> {
    let entries = fs::read_dir(scratch.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn a_file_that_was_read_through_a_folder_is_not_replaced() {
    for (words, folder, file) in [
        ("widelands site DIR --html FILE", "golden/widelands/sourdough.wad/bakery", "init.lua"),
        ("freeciv grow DIR --surplus 2 --csv FILE", "golden/freeciv/data/orchard", "game.ruleset"),
    ] {
        let scratch = Scratch::new();
        let original = root().join(folder);
        let mut copy = Command::new("cp");
        assert!(
            copy.arg("-R")
                .arg(original.parent().unwrap())
                .arg(scratch.path(""))
                .status()
                .unwrap()
                .success()
        );
        let below = original.strip_prefix(original.ancestors().nth(2).unwrap()).unwrap();
        let copied = scratch.path(below.to_str().unwrap());
        let target = format!("{copied}/{file}");
        let args = words.split(' ').map(|word| match word {
            "DIR" => &copied,
            "FILE" => &target,
            other => other,
        });
        sametick(args).refuses(&[file, "would replace"]);
        assert!(fs::read(target).unwrap() == fs::read(original.join(file)).unwrap());
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let scratch = Scratch::new();
    let table = scratch.file("table.json", TABLE);
    symlink(&table, scratch.path("soft")).unwrap();
    fs::hard_link(&table, scratch.path("hard")).unwrap();
    for flags in [
        "--species table.json --csv soft",
        "--species soft --csv ./table.json",
        "--species table.json --csv hard",
        "--species - --csv table.json < table.json",
        "--species /dev/stdin --csv table.json < table.json",
        "--species table.json --csv /dev/stdout >> table.json",
    ] {
        shell(&scratch, &format!("$0 nethack speed fox {flags}")).refuses(&["would replace"]);
        assert_eq!(scratch.read("table.json"), TABLE, "{flags}");
    }
}

#[test]
fn an_open_descriptor_is_written_through() {
    for redirection in
        ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log"]
    {
        let scratch = Scratch::new();
        scratch.file("log", "earlier\n");
        shell(&scratch, &format!("$0 nethack speed fox --csv {redirection}")).exits(0);
        assert!(scratch.read("log").starts_with("earlier\nmonster,speed"), "{redirection}");
    }
    let quiet = "$0 nethack speed fox --csv /dev/null --html /dev/null > /dev/null";
    shell(&Scratch::new(), quiet).exits(0);
}

#[test]
fn links_are_followed_even_to_nothing_yet() {
    let scratch = Scratch::new();
    symlink("second", scratch.path("first")).unwrap();
    symlink("odds.csv", scratch.path("second")).unwrap();
    odds_to(&scratch.path("first")).exits(0);
    assert!(fs::symlink_metadata(scratch.path("first")).unwrap().is_symlink());
    assert_has(&scratch.read("odds.csv"), &["fox,15"]);

    symlink("loop", scratch.path("loop")).unwrap();
    odds_to(&scratch.path("loop")).refuses(&["cannot write", "symbolic links"]);
}

#[test]
fn a_read_only_file_is_refused_and_another_keeps_its_mode() {
    let scratch = Scratch::new();
    let path = scratch.file("odds.csv", "old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    odds_to(&path).refuses(&["cannot write", "odds.csv", "read-only"]);
    assert_eq!(scratch.read("odds.csv"), "old");

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    odds_to(&path).exits(0);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_run_that_is_killed_leaves_nothing_behind() {
    let scratch = Scratch::new();
    let scenario = scratch.file("press.toml", PRESS.replace("repeat = 3", "repeat = 1000000"));
    let trace = scratch.file("press.jsonl", "old");
    let mut run = command();
    run.args(["run", &scenario, "--trace", &trace]).stdout(Stdio::piped());
    let mut child = run.spawn().unwrap();
    // The trace is open once a step has been printed.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0; 1000]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(names_in(&scratch), ["press.jsonl", "press.toml"]);
    assert_eq!(scratch.read("press.jsonl"), "old");
}

#[test]
fn direction_characters_from_a_file_are_shown_as_text() {
    let scratch = Scratch::new();
    let name = "a\u{202e}b";
    let table = scratch.file("table.json", TABLE.replace("fox", name));
    for flags in [&[][..], &["--json"], &["--csv", "-"], &["--html", "-"]] {
        let run = sametick([&["nethack", "speed", name, "--species", &table], flags].concat());
        assert!(!run.exits(0).contains('\u{202e}') && run.stdout.contains("202e"), "{flags:?}");
    }
    let listed = sametick(["nethack", "species", "--species", &table, "--json"]).json();
    assert_eq!(listed["monsters"][0]["species"], name);
    let refused = sametick(["nethack", "speed", "ab", "--species", &table]);
    refused.refuses(&[r"a\u{202e}b"]);

    let schematic =
        sametick(["mindustry", "throughput", "tests/fixtures/bidi.msch", "--ticks", "10"]);
    assert_has(schematic.exits(0), &[r"\u{202e}"]);
}
