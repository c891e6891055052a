//! The `console` blocks of the README and the manual. `TRYCMD=overwrite` fills in their output.

use crate::support::{files_below, root};

#[test]
fn commands_print_what_the_manual_says() {
    let cases = trycmd::TestCases::new();
    cases.case(root().join("README.md"));
    for page in files_below(&root().join("docs"), &[".md"]) {
        // trycmd would take the specs' unlabelled blocks for commands.
        if std::fs::read_to_string(&page).unwrap().contains("```console") {
            cases.case(page);
        }
    }
    // trycmd starts a page's commands in the test's own folder, which is the repository's root.
    cases.run();
}

#[test]
fn links_lead_to_files() {
    let mut pages = ["README.md", "NOTES.md", "CHANGELOG.md"].map(|it| root().join(it)).to_vec();
    for folder in ["docs", "traces"] {
        pages.extend(files_below(&root().join(folder), &[".md"]));
    }
    let mut broken = Vec::new();
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            if !link.contains("://") && !page.parent().unwrap().join(link).exists() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
