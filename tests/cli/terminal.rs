//! Help, colour, completions and closed pipes.

use std::process::Stdio;

use crate::support::{PRESS, Scratch, assert_has, command, finish, sametick};

fn check_help(words: &[&str]) {
    let run = sametick([words, &["--help"]].concat());
    let help = run.exits(0);
    assert_has(help, &["Example:", "--json"]);
    let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest);
    let rows = listed.lines().take_while(|line| !line.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        check_help(&[words, &[name]].concat());
    }
}

#[test]
fn every_command_has_an_example_and_json() {
    check_help(&[]);
}

#[test]
fn colour_gives_way_to_no_color() {
    let verify = |variables: &[(&str, &str)]| {
        let mut command = command();
        command.args(["verify", "traces/mindustry/tiny.jsonl"]).envs(variables.iter().copied());
        finish(&mut command, b"").exits(0).contains('\x1b')
    };
    assert!(!verify(&[]));
    assert!(verify(&[("CLICOLOR_FORCE", "1")]));
    assert!(!verify(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn completions_know_commands_flags_and_sims() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(sametick(["completions", shell]).exits(0), &["throughput", "max-work"]);
    }
    assert_has(sametick(["completions", "zsh"]).exits(0), &["mindustry.factory"]);
}

#[test]
fn a_closed_pipe_ends_quietly_and_files_are_still_written() {
    let scratch = Scratch::new();
    let (scenario, trace) = (scratch.file("press.toml", PRESS), scratch.path("press.jsonl"));
    let commands: [&[&str]; 7] = [
        &["list"],
        &["schema", "mindustry.factory"],
        &["completions", "bash"],
        &["run", &scenario],
        &["run", &scenario, "--trace", "-"],
        &["sweep", &scenario, "--csv", "-"],
        &["run", &scenario, "--trace", &trace],
    ];
    for args in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = command().args(args).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]), "{args:?}");
    }
    sametick(["verify", &trace]).exits(0);
}
