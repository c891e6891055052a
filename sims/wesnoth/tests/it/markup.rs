//! The preprocessor's errors and limits, and what the traces of WML do not reach.

use sametick_wesnoth::files::{FileError, FileErrorKind, Node, Preprocessor};

use crate::support::folder;

fn read(files: &[(&str, &str)]) -> Result<Node, FileError> {
    Preprocessor::new().read(&folder("pack", files), "main.cfg")
}

fn value(text: &str) -> String {
    read(&[("main.cfg", text)]).unwrap().get("v").unwrap().to_owned()
}

fn refusal(text: &str) -> FileError {
    read(&[("main.cfg", text)]).unwrap_err()
}

#[test]
fn an_error_names_its_file_its_line_and_the_macros_that_led_there() {
    let macros = "#define INNER\n#arg X\n1#endarg\n[a]\n[/b]\n#enddef\n\n#define OUTER\n# note\n{INNER}\n#enddef\n";
    let files = [
        ("main.cfg", "{./macros.cfg}\n\n{./units}\n"),
        ("macros.cfg", macros),
        ("units/a.cfg", "\n{OUTER}\n"),
    ];
    let error = read(&files).unwrap_err();
    assert_eq!(
        (error.kind(), error.file(), error.line()),
        (FileErrorKind::Syntax, Some("pack/macros.cfg"), Some(5))
    );
    let trail = [
        "in the macro INNER, called at pack/macros.cfg:10",
        "in the macro OUTER, called at pack/units/a.cfg:2",
        "included at pack/main.cfg:3",
    ];
    assert_eq!(error.trail(), trail);
    assert_eq!(error.message(), "`[/b]` does not close `[a]`");
}

#[test]
fn a_fault_is_placed_where_it_was_written() {
    let cases = [
        ("#define M A\n{A}\n#enddef\n{M (\na=1\nb\n)}", 6),
        ("#define M\n#arg A\n#endarg\n{A}\n#enddef\n\n{M (A=\n\n]\n)}", 9),
        ("a=1\r\n#ifdef X\r\nb=1\r\n#endif\r\n[open]\r\nc=1\r\n", 5),
        ("\n\na=\"never closed\n\n", 3),
        ("\n#ifdef X\n\n", 2),
        ("#define M A\n#enddef\n\n{M}", 4),
    ];
    for (text, line) in cases {
        assert_eq!(refusal(text).line(), Some(line), "{text}");
    }
}

#[test]
fn no_include_leaves_the_folders_given() {
    for path in [
        "./../x.cfg",
        "../x.cfg",
        "/x/y.cfg",
        "~add-ons/Other/x.cfg",
        "~/preferences",
        "core/units.cfg",
    ] {
        assert_eq!(refusal(&format!("{{{path}}}")).kind(), FileErrorKind::Outside, "{path}");
    }
    assert_eq!(value("v=no\n#ifhave ./../pack/main.cfg\nv=yes\n#endif\n"), "no");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_is_refused() {
    let scratch = sametick_kit::testing::Scratch::new();
    scratch.file("pack/main.cfg", "{./link.cfg}");
    std::os::unix::fs::symlink(scratch.file("outside.cfg", "v=1"), scratch.path("pack/link.cfg"))
        .unwrap();
    let pack = sametick_core::DiskFolder::open(scratch.path("pack")).unwrap();
    assert_eq!(
        Preprocessor::new().read(&pack, "main.cfg").unwrap_err().kind(),
        FileErrorKind::Outside
    );
}

#[test]
fn text_that_expands_without_end_is_refused() {
    let calls: String =
        (1..60).map(|n| format!("#define M{n}\n{{M{0}}}{{M{0}}}#enddef\n", n - 1)).collect();
    let doubling =
        format!("#define D X\n{{X}}{{X}}#enddef\n{}x{}", "{D ".repeat(60), "}".repeat(60));
    let cases = [
        "#define M\n{M}\n#enddef\n{M}".to_owned(),
        "{./main.cfg}".to_owned(),
        "#define M\n#arg A\n{M}#endarg\n#enddef\n{M}".to_owned(),
        format!("#define M0\n#enddef\n{calls}{{M59}}"),
        doubling,
        "{".repeat(100_000),
        "{A \"".repeat(100_000),
        "[a]".repeat(100_000),
    ];
    for text in cases {
        let error = refusal(&text);
        assert_eq!(error.kind(), FileErrorKind::TooLarge, "{error}");
        assert!(error.to_string().lines().count() <= 10, "{error}");
    }
}

#[test]
fn directives_work_among_a_macros_arguments() {
    let pair = "#define P A B\nv={A}-{B}\n#enddef\n";
    assert_eq!(value(&format!("{pair}{{P a\n#ifdef X\nb\n#else\nc\n#endif\n}}")), "a-c");
    assert_eq!(
        value(&format!("{pair}{{P (\n#ifndef X\nb#endif\n) c}}").replace("(\n", "(")),
        "b-c"
    );
    assert_eq!(value("#define C X\n<{X}>#enddef\nv=\"{C #f00}\""), "<#f00>");
}

#[test]
fn the_games_version_is_defined() {
    assert_eq!(
        value("#ifver WESNOTH_VERSION >= 1.17.4+dev\nv={WESNOTH_VERSION}\n#endif"),
        "1.18.8"
    );
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let clean =
        "#define M A\n#arg B\n2#endarg\n[t]\nv={A}{B}\n[/t]\n#enddef\n#ifndef X\n{M 1}\n#endif\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(read(&[("main.cfg", &windows)]), read(&[("main.cfg", clean)]));
    assert_eq!(read(&[("main.cfg", clean)]).unwrap().child("t").unwrap().get("v"), Some("12"));
}
