//! What traces do not observe of section 8.1: places, causes, limits and the disk.

use std::fs;

use sametick_freeciv::files::{DataFolders, FileError, FileErrorKind, SectionFile};

use crate::support::*;

fn refusal(all: &Files) -> FileError {
    SectionFile::read(all, "main").unwrap_err()
}

#[test]
fn an_error_names_file_line_and_cause() {
    let cases = [
        ("[s]\na = 1 2\n", "main:2: the line must end after a value"),
        (
            "[s]\n\na = two_words\n",
            "main:3: expected a number, TRUE, FALSE or text in double quotes",
        ),
        ("[s]\na = \"open\n\nb = 1\n", "main:2: the string that starts here has no closing \""),
        ("[s]\nt = { \"x\"\n1\n[u]\n", "main:2: the table `t` has no closing `}` before the next"),
        (
            "t = { \"x\"\n}",
            "main:1: the table `t` has no closing `}` before the end of the file (main:2: the game ignores",
        ),
        ("[s]\na = 1,\n", "main:2: the file ends where a value is expected"),
        ("[s]\n [u]\n", "main:2: expected `[section]` in the first column"),
        ("[s]\nb = 1\n*include \"part\"\n", "part:2: `s.b` is already set, at main:2"),
        ("[s]\n*include \"part\"\n}\n", "main:3: this `}` closes no table"),
        ("\n*include \"gone\"\n", "main:2: `gone` is in none of the data folders"),
        ("[s]\na = *part*, 1\n", "main:2: a `*path*` must be the last value on its line"),
        ("[s]\na = 2147483648\n", "main:2: the number 2147483648 does not fit 32 bits"),
        ("\u{feff}; comment\n", "main:1: a byte order mark is not allowed"),
    ];
    for (text, expected) in cases {
        let message = refusal(&files(&[("main", text), ("part", "\nb = 2\n")])).to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn what_the_game_drops_is_reported_up_to_a_hundred_times() {
    let text = "a = 1\n[s]\nb = fifty\nc/d = 1\n[u v]\n";
    let file = SectionFile::read(&files(&[("main", text)]), "main").unwrap();
    assert_eq!(file.warnings().iter().map(|it| it.place.line).collect::<Vec<_>>(), [1, 3, 4, 5]);
    let file = SectionFile::read(&files(&[("main", &"a = 1\n".repeat(500))]), "main").unwrap();
    assert_eq!(file.warnings().len(), 101);
}

#[test]
fn a_cycle_is_named_however_it_is_spelt() {
    let error =
        refusal(&files(&[("main", "*include \"a/b\"\n"), ("a/b", "*include \"./a/../main\"\n")]));
    assert_eq!(error.to_string(), "a/b:1: the includes form a cycle: main -> a/b -> main");
    assert_eq!(error.kind, FileErrorKind::IncludeCycle);
}

#[test]
fn runaway_input_meets_a_limit() {
    let chain = |levels: u32, repeats| {
        let include = |level: u32| format!("*include \"f{level}\"\n").repeat(repeats);
        let mut all: Files = (0..levels).map(|at| (format!("f{at}"), include(at + 1))).collect();
        all.extend([("main".to_owned(), include(0)), (format!("f{levels}"), String::new())]);
        all
    };
    let (megabyte, reads) = ("x".repeat(1 << 20), "a = *big*\n".repeat(20));
    let cases = [
        (chain(30, 2), "4096 files"),
        (chain(100, 1), "nested deeper"),
        (files(&[("main", &reads), ("big", &megabyte)]), "16 MiB"),
        (files(&[("main", &format!("{megabyte} = 1\n"))]), "200 bytes"),
        (
            files(&[("main", &format!("a = {}\n", ",".repeat(500_001)))]),
            "500000 sections and values",
        ),
    ];
    for (all, cause) in cases {
        let error = refusal(&all);
        assert!(error.kind == FileErrorKind::Limit && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn no_path_leaves_the_data_folders() {
    let scratch = tempfile::tempdir().unwrap();
    let (data, outside) = (scratch.path().join("data"), scratch.path().join("outside"));
    fs::create_dir_all(data.join("folder")).unwrap();
    fs::write(&outside, "[s]\n").unwrap();
    let refused = |line: &str| {
        fs::write(data.join("main"), format!("[s]\n{line}\n")).unwrap();
        let error = SectionFile::read(&DataFolders::new([&data]).unwrap(), "main").unwrap_err();
        assert!(error.place.to_string().ends_with("main:2"), "{error}");
        error.kind
    };
    assert_eq!(refused("*include \"../outside\""), FileErrorKind::OutsideData);
    assert_eq!(refused("a = *folder/../../outside*"), FileErrorKind::OutsideData);
    assert_eq!(refused(&format!("*include \"{}\"", outside.display())), FileErrorKind::OutsideData);
    assert_eq!(refused("*include \"folder\""), FileErrorKind::Unreadable);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, data.join("link")).unwrap();
        assert_eq!(refused("*include \"link\""), FileErrorKind::OutsideData);
    }
}

#[test]
fn a_stray_byte_does_no_harm_but_utf16_is_named() {
    let data = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(data.path().join("main"), bytes).unwrap();
        SectionFile::read(&DataFolders::new([data.path()]).unwrap(), "main")
    };
    assert!(read(b"[s]\n; caf\xe9\nhelp = \"caf\xe9\"\n").unwrap().get("s.help").is_some());
    let error = read(b"\xff\xfe[\0s\0]\0\n\0").unwrap_err();
    assert!(error.to_string().ends_with("may be UTF-16; save the file as UTF-8"), "{error}");
}
