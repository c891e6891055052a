//! `sametick openttd income` and `route`, and what every game owes.

use sametick_kit::testing::{
    Run, Scratch, assert_has, check_questions, check_recordings, command, command_with_stdin,
    inputs, root,
};
use sametick_openttd::GAME;
use serde_json::json;

const TWO_TRUCKS: &str = "golden/openttd/routes/two-trucks.toml";

/// Prices 100 units over 100 tiles.
fn income(cargo: &str, more: &[&str]) -> Run {
    let args = ["income", "--amount", "100", "--distance", "100", "--cargo", cargo];
    command(&GAME, args.iter().chain(more))
}

fn route(file: &str, more: &[&str]) -> Run {
    command(&GAME, ["route", file].iter().chain(more))
}

fn two_trucks() -> String {
    std::fs::read_to_string(root().join(TWO_TRUCKS)).unwrap()
}

#[test]
fn every_recording_passes() {
    check_recordings(&GAME);
}

#[test]
fn every_question_answers_its_example() {
    check_questions(&GAME);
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
    income("ore", &days).refuses(&["did you mean `Iron Ore`?"]);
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
fn income_follows_the_game_through_an_untidy_settings_file() {
    let report = |text: &str| {
        let args = "income --cargo PASS --amount 100 --distance 100 --days 60 --json --config -";
        command_with_stdin(&GAME, args.split(' '), text).json()
    };
    let inflated = "[game_creation]\nstarting_year = 2000\n[economy]\ninflation = true\n";
    let clamped = report(&format!("{inflated}[difficulty]\ninitial_interest = 9\n"));
    assert_eq!(clamped["income"], 37_430);

    let cased = report(
        "[game_creation]\nlandscape = Arctic\nstarting_year = 2000\n[economy]\ninflation = True\n",
    );
    assert_eq!(cased["income"], 3508);
    assert_has(&cased["warnings"].to_string(), &["`landscape = Arctic`", "`inflation = True`"]);

    let spelt = report(
        "[game_creation]\nlandscape = 1\n[economy]\ninflation = on\n[order]\ngradual_loading = 0\n",
    );
    let game = &spelt["game"];
    assert_eq!(
        json!([game["climate"], game["inflation"], game["gradual_loading"]]),
        json!(["arctic", true, false])
    );

    let twice = report("[economy]\nfeeder_payment_share = 40\nfeeder_payment_share = 60\n");
    assert_eq!(twice["game"]["feeder_share"], 40);
    let fork = report(&format!("{inflated}day_length_factor = 5\n"));
    assert_has(&fork["warnings"].to_string(), &["JGRPP", "day length"]);
}

#[test]
fn cargodist_bears_on_a_route_and_not_on_one_delivery() {
    let scratch = Scratch::new();
    let config = scratch.file("dist.cfg", "[linkgraph]\ndistribution_pax = 2\n");
    let delivery = income("PASS", &["--days", "60", "--config", &config, "--json"]).json();
    assert_eq!((&delivery["income"], &delivery["warnings"]), (&json!(3508), &json!([])));
    assert_has(route(TWO_TRUCKS, &["--config", &config]).exits(0), &["dist.cfg: CargoDist is on"]);
}

#[test]
fn money_has_separators_and_ages_a_unit() {
    assert_has(
        income("PASS", &["--days", "60"]).exits(0),
        &["income: £3,508", "24 periods of 2.5 days"],
    );
    let ferry = route("golden/openttd/routes/slow-ferry.toml", &[]);
    assert_has(ferry.exits(0), &["£6,187", "145 to 150 days"]);
}

#[test]
fn amounts_that_wrap_in_the_game_wrap_with_a_warning() {
    let args = "income --cargo PASS --amount 1029 --distance 8190 --days 0 --json";
    let report = command(&GAME, args.split(' ')).json();
    assert_eq!([&report["income"], &report["unwrapped_income"]], [-3_259_115, 3_263_765]);
    assert_has(report["warnings"][0].as_str().unwrap(), &["wraps"]);

    let far = two_trucks()
        .replace("[32, 20]", "[4000, 4000]")
        .replace("load = 20", "load = 3000\nload_amount = 3000");
    assert_has(command_with_stdin(&GAME, ["route", "-"], far).exits(0), &["warning:", "wraps in"]);
}

#[test]
fn the_income_page_plots_even_the_largest_delivery() {
    let scratch = Scratch::new();
    for number in ["0", "60", "4294967295"] {
        let args = ["income", "--cargo", "coal", "--html", &scratch.path("page.html")];
        let numbers = ["--amount", number, "--distance", number, "--days", number];
        command(&GAME, args.iter().chain(&numbers)).exits(0);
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
    let help = command(&GAME, ["route", "--help"]);
    let text = help.exits(0).split("is TOML:").nth(1).unwrap().split("A leg may").next().unwrap();
    let report = command_with_stdin(&GAME, ["route", "-", "--json"], text).json();
    assert_eq!(report["legs"][0]["credit"], 129);
}
