//! `sametick list`, `schema` and `example`.

use serde_json::{Value, json};

use crate::support::sametick;

#[test]
fn list_gives_each_sim_its_original_and_grades() {
    let report = sametick(["list", "--json"]).json();
    let sims = report["sims"].as_array().unwrap();
    assert_eq!(sims.len(), sametick::sims().len());
    let darklands = sims.iter().find(|sim| sim["name"] == "darklands.combat").unwrap();
    assert_eq!(
        (&darklands["game"], &darklands["evidence"]),
        (&json!("Darklands"), &json!(["documented"]))
    );
}

fn assert_references_resolve(root: &Value, node: &Value) {
    if let Some(reference) = node["$ref"].as_str() {
        assert!(root.pointer(&reference[1..]).is_some(), "{reference}");
    }
    let entries = node.as_object().into_iter().flat_map(|entries| entries.values());
    for inner in entries.chain(node.as_array().into_iter().flatten()) {
        assert_references_resolve(root, inner);
    }
}

#[test]
fn each_schema_stands_alone() {
    for name in sametick::sims().iter().map(|sim| sim.info().name) {
        let all = sametick(["schema", name]).json();
        let scenario = sametick(["schema", name, "--part", "scenario"]).json();
        assert_eq!(scenario["properties"]["sim"]["const"], name);
        assert!(all["op"]["oneOf"].is_array(), "{name}");
        for schema in [&all["setup"], &all["op"], &all["observation"], &scenario] {
            assert_eq!(schema["$schema"], "https://json-schema.org/draft/2020-12/schema");
            assert_references_resolve(schema, schema);
        }
    }
}

#[test]
fn a_sims_name_has_any_case_and_a_wrong_one_gets_the_nearest() {
    sametick(["example", "Mindustry.Factory"]).exits(0);
    sametick(["example", "mindustry.factroy"]).refuses(&["did you mean `mindustry.factory`"]);
    sametick(["example", "darklands"]).refuses(&["`darklands.combat`", "`darklands.duel`"]);
}
