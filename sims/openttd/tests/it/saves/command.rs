//! `sametick openttd save`, and a save as `--config`.

use sametick_kit::testing::{Run, Scratch, assert_has, command_with_stdin};
use sametick_openttd::GAME;
use serde_json::json;

use super::draft::Draft;
use super::writer::{Value, signed, unsigned};

fn save(draft: &Draft, flags: &[&str]) -> Run {
    command_with_stdin(&GAME, ["save", "-"].iter().chain(flags), draft.bytes())
}

#[test]
fn the_report_opens_with_the_losses_and_says_what_it_assumes() {
    let run = save(&Draft::example(), &[]);
    let report = run.exits(0);
    assert!(report.starts_with(
        "2 vehicles are about to book losses, £1,034 in all; the company is paid £2,566"
    ));
    let order = [
        "Losses at",
        "distance",
        "Loads by value",
        "Waiting cargo",
        "lost money last year",
        "convention",
    ];
    assert!(order.map(|words| report.find(words).unwrap()).is_sorted());
    assert_has(report, &["station at 118,96", "175 days", "-£6,250"]);
    assert!(!report.contains("warning"));
    assert_has(save(&Draft::example(), &["--top", "1"]).exits(0), &["and 3 more"]);
    assert_has(
        save(&Draft::example(), &["--feeder-share", "50"]).exits(0),
        &["50% in place of 75%", "£48"],
    );
}

#[test]
fn it_warns_of_cargodist_newgrfs_and_old_credits() {
    let mut draft = Draft::example();
    draft.version = 302;
    draft.set("PATS", 0, "linkgraph.distribution_pax", unsigned(2));
    draft.add(
        "NGRF",
        vec![("filename", Value::Text("firs.grf".into())), ("ident.grfid", unsigned(1))],
    );
    draft.set("VEHS", 7, "cargo_type", unsigned(40));
    let words = [
        "CargoDist",
        "NewGRFs (firs.grf)",
        "passenger rate",
        "station signs",
        "leave out 1 loaded vehicle",
    ];
    assert_has(save(&draft, &[]).exits(0), &words);
}

#[test]
fn a_vehicle_or_a_station_is_shown_packet_by_packet() {
    let draft = Draft::example();
    for name in ["Train 2", "train#2", "2", "id:3"] {
        let lots = &save(&draft, &["--vehicle", name, "--json"]).json()["vehicle"]["lots"];
        assert_eq!([&lots[1]["packet"], &lots[1]["distance"], &lots[1]["income"]], [6, 44, 930]);
    }
    assert_has(
        save(&draft, &["--vehicle", "train 2"]).exits(0),
        &["paid £1,860", "book -£858", "Ashpit Mine", "-£429"],
    );
    for name in ["far junction", "100, 24", "id:1"] {
        assert_has(save(&draft, &["--station", name]).exits(0), &["15 days", "£2,718", "Train 1"]);
    }
    save(&draft, &["--vehicle", "1"]).refuses(&["`Train 1` (`id:0`)", "`Aircraft 1`"]);
    save(&draft, &["--station", "airport"]).refuses(&["`Northby Airport`", "`Southport Airport`"]);
}

#[test]
fn one_company_can_be_listed_alone() {
    let mut draft = Draft::example();
    draft.add(
        "PLYR",
        vec![
            ("name", Value::Text(String::new())),
            ("money", signed(0)),
            ("current_loan", signed(0)),
        ],
    );
    draft.set("VEHS", 7, "owner", unsigned(1));
    let report = save(&draft, &["--company", "2", "--vehicle", "1", "--json"]).json();
    assert_eq!(report["losses"][0]["name"], "Road Vehicle 1 (company 2)");
    assert_eq!(
        json!([report["vehicle"]["id"], report["loads"][1], report["waiting"]]),
        json!([7, null, []])
    );
    save(&draft, &["--company", "3"]).refuses(&["the game has 1, 2"]);
}

#[test]
fn the_map_and_the_rows_keep_a_players_names_as_text() {
    let mut draft = Draft::example();
    draft.set("VEHS", 3, "name", Value::Text("=<b>\u{1b}[2J".into()));
    draft.set("STNN", 2, "name", Value::Text("<script>".into()));
    let scratch = Scratch::new();
    let run = save(&draft, &["--html", &scratch.path("page"), "--csv", &scratch.path("rows")]);
    assert!(!run.exits(0).contains('\u{1b}'));
    let page = scratch.read("page");
    assert!(!page.contains("<script>") && !page.contains("<b>"));
    assert_has(
        &page,
        &["Far Junction to &lt;script&gt;: 1 vehicle with 60 units, worth £1,860, a loss of £858"],
    );
    let drawn =
        ["<circle", "<g class=\"bad\"", "<g class=\"onward\""].map(|it| page.matches(it).count());
    assert_eq!(drawn, [6, 2, 2]);
    assert_has(
        &scratch.read("rows"),
        &["3,1,Train 2,'=<b>", ",Coal,60,60,30,<script>,1860,2718,1860,-858,distance,-1136,-6250"],
    );
}

#[test]
fn a_save_as_config_brings_its_own_prices() {
    let mut draft = Draft::example();
    draft.set("ECMY", 0, "inflation_payment", unsigned(2 * 65_536));
    draft.set("PATS", 0, "economy.feeder_payment_share", unsigned(50));
    let run = |draft: &Draft, words: &str| {
        command_with_stdin(
            &GAME,
            words.split(' ').chain(["--config", "-", "--json"]),
            draft.bytes(),
        )
        .json()
    };
    let income = "income --cargo coal --amount 1 --distance 1 --days 0";
    // Inflation is off now, and its prices stay.
    assert_eq!(
        [&run(&draft, income)["rate"], &run(&draft, income)["game"]["year"]],
        [2 * 5916, 1956]
    );
    assert_eq!(run(&draft, &format!("{income} --no-inflation"))["rate"], 5916);
    // From March 1956 to January 1958 are 22 months.
    let grown = (0..22).fold(2 * 65_536, |index, _| index + index * 54 / 65_536);
    assert_eq!(run(&draft, &format!("{income} --inflation --year 1958"))["payment"], grown);
    assert_has(
        &run(&draft, &format!("{income} --inflation"))["warnings"].to_string(),
        &["its own prices"],
    );

    draft.version = 334;
    let route = run(&draft, "route golden/openttd/routes/two-trucks.toml");
    assert_eq!([&route["legs"][0]["credit"], &route["company"]], [172, 632]);
    assert_has(&route["warnings"].to_string(), &["passenger rate"]);
    let plan =
        run(&draft, "plan --cargo coal --vehicle train --speed 300 --capacity 100 --distance 50");
    assert_eq!(plan["services"][0]["best_for_a_load"]["distance"], 2 * 127);
}
