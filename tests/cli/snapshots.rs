//! Snapshots through `sametick run`.

use crate::support::{PRESS, Scratch, command, finish, sametick};

#[test]
fn a_resumed_run_goes_on_as_if_it_had_not_stopped() {
    let scratch = Scratch::new();
    let (scenario, saved) = (scratch.file("press.toml", PRESS), scratch.path("saved"));
    sametick(["run", &scenario, "--save", &saved]).exits(0);
    let resumed =
        sametick(["run", &scenario, "--resume", &saved, "--save", &saved, "--json"]).json();
    let unbroken = sametick(["run", &scenario, "--set", "steps[0].repeat=6", "--json"]).json();
    for key in ["draws", "out"] {
        assert_eq!(resumed["results"][2][key], unbroken["results"][5][key]);
    }
}

#[test]
fn a_damaged_foreign_or_oversized_snapshot_is_refused_by_name() {
    let scratch = Scratch::new();
    let (scenario, saved) = (scratch.file("press.toml", PRESS), scratch.path("saved"));
    sametick(["run", &scenario, "--save", &saved]).exits(0);
    let whole = std::fs::read(saved).unwrap();
    let resume =
        |bytes: &[u8]| sametick(["run", &scenario, "--resume", &scratch.file("bad", bytes)]);

    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    resume(&flipped).refuses(&["bad", "damaged", "checksum"]);
    resume(&whole[..whole.len() - 1]).refuses(&["bad", "cut short"]);
    resume(PRESS.as_bytes()).refuses(&["bad", "not a sametick snapshot"]);
    resume(&[whole, vec![0; 64 << 20]].concat()).refuses(&["bad", "limit of 64 MiB"]);
    let foreign = sametick(["run", &scenario, "--resume", "tests/snapshots/freeciv.city.snapshot"]);
    foreign.refuses(&["freeciv.city.snapshot", "of `freeciv.city`, not `mindustry.factory`"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let scratch = Scratch::new();
    let saved = scratch.file("saved", "old");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$@""#, "sh"])
        .arg(command().get_program());
    let run = finish(shell.args(["run", "-", "--save", &saved]), PRESS.as_bytes());
    run.refuses(&["cannot write", "saved"]);
    assert_eq!(scratch.read("saved"), "old");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

/// The sims of the first release, which wrote their files in `tests/snapshots`.
const RELEASED: [&str; 12] = [
    "darklands.combat",
    "freeciv.city",
    "freeciv.secfile",
    "freeciv.worklist",
    "mindustry.factory",
    "nethack.corridors",
    "nethack.turns",
    "openttd.income",
    "openttd.network",
    "openttd.packets",
    "widelands.demand",
    "widelands.production",
];

#[test]
fn what_the_release_wrote_still_opens_and_gives_the_same_results() {
    let scratch = Scratch::new();
    for sim in RELEASED {
        let [scenario, snapshot, trace] =
            ["toml", "snapshot", "jsonl"].map(|kind| format!("tests/snapshots/{sim}.{kind}"));
        sametick(["verify", &trace]).exits(0);
        sametick(["run", &scenario, "--trace", &scratch.path("today")]).exits(0);
        sametick(["diff", &trace, &scratch.path("today")]).exits(0);
        let nothing = scratch.file("nothing.toml", format!("sim = '{sim}'"));
        sametick(["run", &nothing, "--resume", &snapshot]).exits(0);
    }
}
