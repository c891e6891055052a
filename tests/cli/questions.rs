//! Questions through `serve`, `schema` and `example`.

use serde_json::{Value, json};

use crate::support::{assert_has, json_lines, sametick, sametick_with_stdin};

fn replies(requests: &[Value]) -> Vec<Value> {
    let run = sametick_with_stdin(["serve"], json_lines(requests));
    run.exits(0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn serve_gives_what_the_command_prints() {
    let question = json!({"monsters": "fox", "burden": "Burdened", "turns": 1e1});
    let ask =
        json!({"ask": "nethack.speed", "question": question, "with": ["text", "csv", "html"]});
    let reply = &replies(&[ask])[0];
    let speed = |flags: &[&str]| {
        sametick(
            [&["nethack", "speed", "fox", "--burden", "burdened", "--turns", "10"], flags].concat(),
        )
    };
    assert_eq!(reply["answer"], speed(&["--json"]).json());
    assert_eq!(reply["text"], speed(&[]).exits(0));
    assert_eq!(reply["csv"], speed(&["--csv", "-"]).exits(0));
    assert_eq!(reply["html"], speed(&["--html", "-"]).exits(0));
}

#[test]
fn a_bad_question_is_refused_by_field_and_reaches_no_disk() {
    let speed = |question| json!({"ask": "nethack.speed", "question": question});
    let fox = json!(["fox"]);
    let cases = [
        (json!({"ask": "nethack.sped"}), "did you mean `nethack.speed`"),
        (speed(json!({})), "MONSTER is required"),
        (speed(json!({"monsters": fox, "turn": 3})), "did you mean `turns`"),
        (speed(json!({"monsters": fox, "gap": -1})), "--gap: expected a whole number"),
        (speed(json!({"monsters": fox, "gallop": true})), "--gallop needs --steed"),
        (speed(json!({"monsters": fox, "species": {"attached": 0}})), "--species: expected a file"),
        (speed(json!({"monsters": fox, "species": "Cargo.toml"})), "the text:1:1: not valid JSON"),
        (json!({"ask": "nethack.species", "with": ["html"]}), "unknown output `html`"),
    ];
    for (reply, (_, cause)) in replies(&cases.clone().map(|case| case.0)).iter().zip(cases) {
        assert_has(reply["error"].as_str().unwrap(), &[cause]);
    }
}

#[test]
fn each_question_has_schemas_and_an_example_that_serve_answers() {
    for game in sametick::games() {
        for question in game.questions {
            let name = question.info().name;
            let schemas = sametick(["schema", game.name, name]).json();
            let line = sametick(["example", game.name, name, "--json"]).json();
            for field in line["question"].as_object().unwrap().keys() {
                assert!(schemas["question"]["properties"][field]["description"].is_string());
            }
            let reply = &replies(&[line])[0];
            assert!(reply["answer"].is_object(), "{} {name}: {reply}", game.name);
        }
    }
}

#[test]
fn an_example_file_comes_from_the_installed_command() {
    for [game, name] in [["darklands", "duel"], ["darklands", "battlefield"], ["openttd", "route"]]
    {
        let file = sametick(["example", game, name]);
        sametick_with_stdin([game, name, "-"], file.exits(0)).exits(0);
    }
    sametick(["example", "nethack", "speed"]).refuses(&["no single file", "--help"]);
}

#[test]
fn a_scenario_is_not_taken_for_the_schematic_within_it() {
    let example = sametick(["example", "mindustry", "throughput", "--json"]).json();
    let text = &example["question"]["schematic"]["base64"];
    let paste = format!("{{ op = 'place_schematic', base64 = {text}, x = 0, y = 0 }}");
    let scenario = format!("sim = 'mindustry.factory'\nsteps = [{{ in = {paste} }}]");
    assert!(scenario.contains("bXNjaA"));
    sametick_with_stdin(["mindustry", "throughput", "-"], scenario).refuses(&["a scenario"]);
}
