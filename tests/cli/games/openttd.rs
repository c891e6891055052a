//! `sametick openttd`.

use serde_json::json;

use crate::support::{Run, Scratch, assert_has, inputs, root, sametick, sametick_with_stdin};

const TWO_TRUCKS: &str = "golden/openttd/routes/two-trucks.toml";

/// Prices 100 units over 100 tiles.
fn income(cargo: &str, more: &[&str]) -> Run {
    let args = ["openttd", "income", "--amount", "100", "--distance", "100", "--cargo", cargo];
    sametick(args.iter().chain(more))
}

fn route(file: &str, more: &[&str]) -> Run {
    sametick(["openttd", "route", file].iter().chain(more))
}

fn two_trucks() -> String {
    std::fs::read_to_string(root().join(TWO_TRUCKS)).unwrap()
}

#[test]
fn income_takes_a_label_or_a_name_in_any_case() {
    for cargo in ["PASS", "pass", "Passengers", "PASSENGERS"] {
        let report = income(cargo, &["--days", "60", "--json"]).json();
        assert_eq!([&report["income"], &report["age"], &report["rate"]], [3508, 24, 3185]);
        assert_eq!((&report["time_factor"], &report["warnings"]), (&json!(231.0), &json!([])));
    }
    assert_eq!(income("pass", &["--age", "24", "--json"]).json()["days"], 60);
}

#[test]
fn an_unknown_cargo_lists_the_valid_ones() {
    let days = ["--days", "1"];
    income("cole", &days).refuses(&[
        "did you mean `Coal`?",
        "PASS (Passengers)",
        "VALU (Valuables)",
    ]);
    income("toys", &days).refuses(&["another climate: toyland", "IORE (Iron Ore)"]);
    income("coal", &["--days", "1", "--climate", "tropical"]).refuses(&["`tropic`"]);
}

#[test]
fn flags_override_the_settings_file() {
    let scratch = Scratch::new();
    let text = "[game_creation]\nlandscape = tropic\n[economy]\ninflation = true\n";
    let config = scratch.file("openttd.cfg", text);
    let rate = |cargo, flags: &[&str]| {
        let args = [&["--days", "0", "--json", "--config", &config], flags].concat();
        income(cargo, &args).json()["rate"].clone()
    };
    assert_eq!(rate("coal", &["--climate", "Temperate"]), 7938);
    assert_eq!(rate("wood", &["--no-inflation"]), 7964);
    assert_eq!(rate("wood", &["--year", "1920"]), 7964);
    assert_has(income("coal", &["--days", "0", "--year", "2000"]).exits(0), &["warning: --year"]);
}

#[test]
fn the_games_own_settings_files_are_read() {
    let Some(inputs) = inputs("the_games_own_settings_files_are_read") else { return };
    let game = |file: &str| {
        let path = inputs.join("openttd").join(file);
        let report =
            income("mail", &["--days", "1", "--json", "--config", path.to_str().unwrap()]).json();
        assert_eq!(report["warnings"], json!([]));
        report["game"].clone()
    };
    assert_eq!(game("default.cfg"), income("mail", &["--days", "1", "--json"]).json()["game"]);
    let expected = json!({
        "climate": "tropic", "year": 1985, "inflation": true, "interest": 4, "feeder_share": 40,
        "gradual_loading": false, "subsidy_multiplier": 0, "station_length_loading_penalty": true,
    });
    assert_eq!(game("tropic-inflation.cfg"), expected);
}

#[test]
fn both_commands_say_that_cargodist_is_out_of_scope() {
    let scratch = Scratch::new();
    let config = scratch.file("dist.cfg", "[linkgraph]\ndistribution_pax = 2\n");
    let words = ["dist.cfg:2:20", "CargoDist is out of scope"];
    income("coal", &["--days", "1", "--config", &config]).refuses(&words);
    route(TWO_TRUCKS, &["--config", &config]).refuses(&words);
}

#[test]
fn amounts_that_wrap_in_the_game_wrap_with_a_warning() {
    let args = "openttd income --cargo PASS --amount 1029 --distance 8190 --days 0 --json";
    let report = sametick(args.split(' ')).json();
    assert_eq!([&report["income"], &report["unwrapped_income"]], [-3_259_115, 3_263_765]);
    assert_has(report["warnings"][0].as_str().unwrap(), &["wraps"]);

    let far = two_trucks()
        .replace("[32, 20]", "[4000, 4000]")
        .replace("load = 20", "load = 3000\nload_amount = 3000");
    assert_has(
        sametick_with_stdin(["openttd", "route", "-"], far).exits(0),
        &["warning:", "wraps in"],
    );
}

#[test]
fn the_income_page_plots_even_the_largest_delivery() {
    let scratch = Scratch::new();
    for number in ["0", "60", "4294967295"] {
        let args = ["openttd", "income", "--cargo", "coal", "--html", &scratch.path("page.html")];
        let numbers = ["--amount", number, "--distance", number, "--days", number];
        sametick(args.iter().chain(&numbers)).exits(0);
        let page = scratch.read("page.html");
        assert_has(&page, &["Income against days", "Income against distance", "Valuables"]);
        assert_eq!(page.matches("<svg").count(), 4);
    }
}

#[test]
fn route_gives_the_ledger_of_the_worked_example_and_compares_shares() {
    let report = route(TWO_TRUCKS, &["--json", "--shares", "10,100"]).json();
    let legs = &report["legs"];
    assert_eq!([&legs[0]["credit"], &report["company"], &legs[1]["profit"]], [129, 316, 187]);
    let shares = report["shares"].as_array().unwrap().iter();
    let listed: Vec<_> = shares.map(|it| json!([it["feeder_share"], it["profits"]])).collect();
    assert_eq!(
        json!(listed),
        json!([[10, [17, 299]], [75, [129, 187]], [92, [158, 158]], [100, [172, 144]]])
    );
    assert_eq!(
        route(TWO_TRUCKS, &["--json", "--feeder-share", "50"]).json()["legs"][0]["credit"],
        86
    );
}

#[test]
fn route_explains_a_loss_and_points_out_a_break_even() {
    let ferry = route("golden/openttd/routes/slow-ferry.toml", &["--json"]).json();
    assert_eq!(ferry["findings"], json!([{"finding": "negative_last_leg", "leg": 3}]));
    assert_has(ferry["notes"][0].as_str().unwrap(), &["ferry shows a loss", "already credited"]);
    let even = route("golden/openttd/routes/break-even.toml", &["--json"]).json();
    assert_eq!(even["findings"], json!([{"finding": "break_even", "leg": 1, "unpaid": 431}]));
    assert_eq!((&even["company"], &even["safe_shares"]), (&json!(0), &json!([[0, 99]])));
}

#[test]
fn a_players_names_stay_text_in_a_page_and_a_spreadsheet() {
    let scratch = Scratch::new();
    let file = scratch.file("route.toml", two_trucks() + "name = '=<b>x'\n");
    route(&file, &["--html", &scratch.path("page"), "--csv", &scratch.path("rows")]).exits(0);
    assert!(scratch.read("page").contains("=&lt;b&gt;x") && !scratch.read("page").contains("<b>"));
    assert_has(&scratch.read("rows"), &["truck 1,Mine,Hub,20,1,12,2,129,,129", "'=<b>x,Hub"]);
}

#[test]
fn a_bad_route_is_refused_by_file_and_line_and_writes_nothing() {
    let scratch = Scratch::new();
    let file = scratch.file("bad.toml", two_trucks().replace("to = \"Plant\"", "to = \"Plnat\""));
    let page = scratch.file("page", "old");
    route(&file, &["--html", &page]).refuses(&["bad.toml:20:6", "did you mean `Plant`?"]);
    route(TWO_TRUCKS, &["--html", &page, "--max-work", "1000"]).refuses(&["--max-work"]);
    assert_eq!(scratch.read("page"), "old");
}

#[test]
fn the_route_in_the_help_runs() {
    let help = sametick(["openttd", "route", "--help"]);
    let text = help.exits(0).split("is TOML:").nth(1).unwrap().split("A leg may").next().unwrap();
    let report = sametick_with_stdin(["openttd", "route", "-", "--json"], text).json();
    assert_eq!(report["legs"][0]["credit"], 129);
}
