//! The reviewed scenarios in `golden/`. `SNAPSHOTS=overwrite` rewrites their output.

use snapbox::{Data, assert_data_eq};

use crate::support::{files_below, root, sametick, sametick_with_stdin};

#[test]
fn each_scenario_gives_its_reviewed_text_and_trace() {
    let mut scenarios = files_below(&root().join("golden"), &[".toml"]);
    scenarios.retain(|path| {
        let table: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
        table.contains_key("sim")
    });
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let reviewed = |extension| {
            Data::read_from(&path.with_extension(extension), Some(snapbox::data::DataFormat::Text))
                .raw()
        };
        let scenario = path.to_str().unwrap();
        assert_data_eq!(sametick(["run", scenario]).exits(0), reviewed("txt"));
        let traced = sametick(["run", scenario, "--trace", "-"]);
        assert_data_eq!(traced.exits(0), reviewed("jsonl"));
        sametick_with_stdin(["verify", "-"], &traced.stdout).exits(0);
    }
}
