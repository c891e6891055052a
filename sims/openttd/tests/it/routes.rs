//! Route files and their ledgers.

use sametick_openttd::analysis::{AnalysisError, Finding, Game, Overrides, Route, RouteLedger};
use sametick_openttd::files::{FileError, FileErrorKind, read_route};
use sametick_openttd::*;

use crate::support::assert_says;

/// Spec 8.5. What is appended to it belongs to the second leg.
pub(crate) const TWO_TRUCKS: &str = r#"cargo = "coal"
[stations]
Mine = [20, 20]
Hub = [32, 20]
Plant = [42, 23]
[[legs]]
vehicle = "truck"
from = "Mine"
to = "Hub"
load = 20
days = 6
[[legs]]
vehicle = "Truck"
from = "HUB"
from_tile = [32, 23]
to = "Plant"
days = 5
"#;

fn read(text: &str) -> Result<Route, FileError> {
    read_route(text, Game::default(), &Overrides::default())
}

fn ledger(text: &str) -> RouteLedger {
    read(text).unwrap().ledger(&mut Budget::default()).unwrap()
}

fn profits(ledger: &RouteLedger) -> Vec<i64> {
    ledger.legs.iter().map(|leg| leg.profit.0).collect()
}

fn leg(from: &str, to: &str, more: &str) -> String {
    format!("[[legs]]\nvehicle = 'truck'\nfrom = '{from}'\nto = '{to}'\ndays = 0\n{more}\n")
}

const STATIONS: &str = "cargo = 'coal'\nstations = { a = [0, 0], b = [100, 0], c = [12, 0], d = [22, 0], e = [0, 100] }\n";

#[test]
fn the_worked_example_gives_its_numbers() {
    let ledger = ledger(TWO_TRUCKS);
    assert_eq!((ledger.legs[0].credit, ledger.company), (Money(129), Money(316)));
    assert_eq!((profits(&ledger), ledger.legs[1].distance), (vec![129, 187], [Tiles(22); 2]));
    assert_eq!((ledger.legs[1].vehicle.as_str(), ledger.legs[1].from.as_str()), ("truck 2", "Hub"));
    assert_eq!(ledger.findings, []);
}

#[test]
fn small_vehicles_make_several_trips() {
    let trips = |more| ledger(&format!("{TWO_TRUCKS}{more}")).legs[1].trips;
    assert_eq!(
        [trips("capacity = 7"), trips("capacity = 7\nwagons = 2"), trips("wagons = 3")],
        [3, 2, 1]
    );
}

#[test]
fn two_feeders_meet_at_a_hub() {
    let legs = [leg("a", "c", "load = 20"), leg("e", "c", "load = 5"), leg("c", "d", "")];
    let ledger = ledger(&(STATIONS.to_owned() + &legs.concat()));
    // The second feeder's 5 tonnes are worth 402 after 112 tiles, and 438 after 122.
    assert_eq!(profits(&ledger), [129, 301, 316 + 438 - 129 - 301]);
    assert_eq!(
        (ledger.legs[2].units, ledger.legs[2].distance),
        (Units(25), [Tiles(22), Tiles(122)])
    );
}

#[test]
fn losses_are_found_on_middle_and_last_legs() {
    let legs = [leg("a", "b", "load = 20"), leg("b", "c", ""), leg("c", "d", "")];
    let ledger = ledger(&(STATIONS.to_owned() + &legs.concat()));
    assert_eq!(profits(&ledger), [1078, -679, 316 - 1078 + 679]);
    assert_eq!(
        ledger.findings,
        [Finding::NegativeCredit { leg: 1 }, Finding::NegativeLastLeg { leg: 2 }]
    );
}

#[test]
fn the_comparison_finds_the_share_at_which_the_last_leg_breaks_even() {
    // The load is worth 1438 at the hub and, delivered at once, 316 at the end: 22% of 1438.
    let legs = [leg("a", "b", "load = 20"), leg("b", "d", "load_amount = 20")];
    let route = read(&(STATIONS.to_owned() + &legs.concat())).unwrap();
    let comparison = route.compare_shares(&mut Budget::default()).unwrap();
    let company = |share: usize| comparison.outcomes()[share].company.0;
    assert_eq!([company(21), company(22), company(23)], [316, 0, 316]);
    assert_eq!(comparison.safe_ranges(), [[0, 21]]);
    assert_eq!(comparison.most_even().unwrap().profits, [Money(158), Money(158)]);
}

#[test]
fn a_subsidy_raises_the_delivery_and_not_the_credit() {
    assert_eq!(profits(&ledger(&format!("{TWO_TRUCKS}subsidised = true"))), [129, 3 * 316 - 129]);
}

#[test]
fn an_overhang_ages_cargo_unless_the_penalty_is_off() {
    let text = TWO_TRUCKS.replace("\"Truck\"", "\"train\"") + "overhang = 160";
    let mut lenient = Game::default();
    lenient.station_length_loading_penalty = false;
    let spared = read_route(&text, lenient, &Overrides::default()).unwrap();
    assert_eq!(spared.ledger(&mut Budget::default()).unwrap().company, Money(316));
    assert!(ledger(&text).company < Money(280));
}

#[test]
fn the_file_overrides_the_base_and_is_overridden_in_turn() {
    let text =
        format!("{TWO_TRUCKS}[settings]\nfeeder_share = 50\nyear = 2000\nclimate = 'Arctic'");
    let (mut base, mut flags) = (Game::default(), Overrides::default());
    base.interest = 4;
    base.year = 1900;
    flags.feeder_share = Some(10);
    let game = read_route(&text, base, &flags).unwrap().game();
    assert_eq!((game.interest, game.year, game.settings.feeder_share), (4, 2000, 10));
    assert_eq!(game.climate, Climate::Arctic);
}

#[test]
fn a_wrong_route_is_refused_at_its_line() {
    for (old, new, words) in [
        ("\"coal\"", "\"coke\"", "line 1: unknown cargo `coke`"),
        ("[32, 20]", "[32, 20, 1]", "line 4: expected a tile as `[x, y]`"),
        ("[32, 20]", "[-1, 20]", "line 4: `x` must be from 0 to 32767, not -1"),
        ("Plant = ", "mine = ", "another letter case"),
        ("\"truck\"", "\"trian\"", "line 7: unknown vehicle `trian`; did you mean `train`?"),
        ("\"Mine\"", "\"Mien\"", "line 8: unknown station `Mien`; did you mean `Mine`?"),
        ("load = 20", "load = 70000", "line 10: `load` must be from 0 to 65535"),
        ("load = 20", "", "line 6: leg 1: nothing waits where it starts"),
        ("load = 20", "lod = 20", "line 10: unknown field `lod`"),
        ("days = 6", "days = 6.5", "expected a whole number"),
        ("days = 6", "days = 6\nsubsidised = true", "leg 1: it transfers"),
        ("days = 6", "days = 6\noverhang = 4", "leg 1: only a train"),
        ("\"Plant\"", "\"Hub\"", "line 12: leg 2: it starts and ends at the same station"),
        ("\"Plant\"", "\"Mine\"", "line 12: leg 2: it brings cargo back"),
    ] {
        assert_says(read(&TWO_TRUCKS.replace(old, new)).unwrap_err(), words);
    }
    assert_says(read(&format!("{STATIONS}legs = []")).unwrap_err(), "from 1 to 64 legs, not 0");
}

#[test]
fn an_error_has_a_kind_and_a_place() {
    let error = read(&TWO_TRUCKS.replace("\"Mine\"", "\"Mien\"")).unwrap_err();
    assert_eq!(
        (error.kind(), error.line(), error.column()),
        (FileErrorKind::Invalid, Some(8), Some(8))
    );
    assert!(error.message().starts_with("unknown station"));
    assert_eq!(read("cargo = ").unwrap_err().kind(), FileErrorKind::Syntax);
}

#[test]
fn a_comparison_past_the_budget_is_refused_after_one_run() {
    let mut budget = Budget::new(10_000);
    let result = read(TWO_TRUCKS).unwrap().compare_shares(&mut budget);
    assert!(matches!(result, Err(AnalysisError::OverBudget(_))) && budget.left() > 9000);
}
