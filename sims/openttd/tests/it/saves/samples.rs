//! The original's saves, against its own figures for them (saves 9).

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use sametick_kit::testing::{command, files_below, inputs};
use sametick_openttd::files::read_save;
use sametick_openttd::questions::{File, Question, SavedGame};
use sametick_openttd::save::{Save, SavedVehicle};
use sametick_openttd::*;
use serde_json::{Value, json};

/// The one NewGRF that changes a price sets coal's base rate to this.
const NEWGRF_COAL: i32 = 9000;

fn figures(save: &Path) -> Option<Value> {
    let plain = std::fs::read_to_string(save.with_extension("json"));
    let text = plain.ok().or_else(|| {
        let (file, mut text) =
            (std::fs::File::open(save.with_extension("json.gz")).ok()?, String::new());
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        Some(text)
    })?;
    Some(serde_json::from_str(&text).unwrap())
}

/// Each save that has figures beside it.
fn for_each_sample(test: &str, mut check: impl FnMut(&str, Vec<u8>, Value)) -> bool {
    let Some(inputs) = inputs(test) else { return false };
    let mut has_tiny = false;
    for path in files_below(&inputs.join("openttd/saves"), &[".sav"]) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if let Some(figures) = figures(&path) {
            check(name, std::fs::read(&path).unwrap(), figures);
            has_tiny |= name == "tiny";
        }
    }
    assert!(has_tiny);
    true
}

fn forget_prices(figures: &mut Value) {
    figures["cargoes"].take();
    for vehicle in figures["vehicles"].as_array_mut().unwrap() {
        let stop =
            vehicle["next_stop"].as_object_mut().into_iter().flat_map(|stop| stop.values_mut());
        for totals in stop.filter_map(Value::as_object_mut) {
            totals.retain(|key, _| key == "units" || key == "share");
        }
    }
}

#[test]
fn every_sample_has_the_originals_figures() {
    for_each_sample("every_sample_has_the_originals_figures", |name, bytes, mut expected| {
        let mut question = SavedGame::default();
        question.file = File::new(name, bytes);
        let mut found = json!(question.ask().unwrap());
        if name == "newgrf" {
            forget_prices(&mut expected);
            forget_prices(&mut found);
        }
        let keys = "container version map date economy_date settings inflation newgrfs cargoes companies stations vehicles";
        for key in keys.split(' ') {
            let (found, expected) = (&found[key], &expected[key]);
            for (index, expected) in expected.as_array().into_iter().flatten().enumerate() {
                assert_eq!(&found[index], expected, "{name}: {key}[{index}]");
            }
            assert!(found == expected, "{name}: {key}");
        }
    });
}

#[test]
fn the_worked_examples_and_the_refusals_are_as_stated() {
    let Some(inputs) = inputs("the_worked_examples_and_the_refusals_are_as_stated") else { return };
    let save = |name: &str| {
        command(
            &GAME,
            ["save", inputs.join("openttd/saves").join(name).to_str().unwrap(), "--json"],
        )
    };
    let load = &save("tiny.sav").json()["loads"][0];
    assert_eq!(
        json!([load["name"], load["paid"], load["booked"]]),
        json!(["Road Vehicle 2", 316, 187])
    );
    let loss = &save("losing-chain.sav").json()["losses"][1];
    assert_eq!(
        json!([loss["name"], loss["income"], loss["share"], loss["cause"]]),
        json!(["Last leg № 1", 596, 872, "distance"])
    );
    assert_eq!(save("stale-buses.sav").json()["losses"][0]["cause"], "age");
    save("refused/jgrpp.sav").refuses(&["jgrpp.sav", "JGRPP"]);
    save("refused/title-1.3.sav").refuses(&["1.11 or older"]);
}

/// One version's play from a save.
struct Play<'a> {
    save: &'a Save,
    version: &'a str,
    has_newgrf_coal: bool,
}

impl Play<'_> {
    /// The cargo's price at a lot's tick.
    fn tariff(&self, slot: u8, lot: &Value) -> Tariff {
        // Before 15, a transfer is credited as if it were passengers (saves 5).
        let is_mistaken = self.version != "15.1" && lot["action"] == "transfer";
        let cargo =
            self.save.settings.climate().cargo_in(if is_mistaken { 0 } else { slot }).unwrap();
        let rate = if self.has_newgrf_coal && cargo.name == "Coal" {
            NEWGRF_COAL
        } else {
            cargo.base_rate
        };
        let payment = U16F16::from_bits(lot["payment"].as_u64().unwrap() as u32);
        Tariff::new(rate, cargo.grace, cargo.slow)
            .inflated(Inflation::new(2, payment, payment).unwrap())
    }

    /// Checks each lot of a stop, given only its tick, place, action and units.
    fn check(&self, vehicle: &SavedVehicle, stop: &Value) -> usize {
        let number = |value: &Value| value.as_u64().unwrap() as u32;
        let mut aboard = BTreeMap::new();
        for part in &vehicle.parts {
            aboard
                .extend(part.packets.iter().map(|saved| (saved.id, (part, saved.packet.clone()))));
        }
        let sign = self.save.station(StationId(number(&stop["station"]) as u16)).unwrap().sign;
        let lots = stop["lots"].as_array().unwrap();
        for lot in lots {
            let (part, packet) = aboard.get_mut(&number(&lot["packet"])).unwrap();
            let is_transfer = lot["action"] == "transfer";
            let turns = number(&lot["tick"]) - u32::from(!(is_transfer && part.id < vehicle.id));
            let counter = if part.age_counter == 0 { 186 } else { part.age_counter.into() };
            let age = Age(packet.age.0 + ((turns + 185).saturating_sub(counter) / 185) as u16);
            let distance = match serde_json::from_value(lot["tile"].clone()).unwrap() {
                Some(tile) => packet.distance(tile),
                None => packet.origin.unwrap().distance(sign),
            };
            let units = Units(number(&lot["units"]));
            let worth = income(
                self.tariff(part.cargo, lot),
                Units(number(&lot["paid_units"])),
                distance,
                age,
            );
            let uncredited = worth - packet.portion(units);
            let (cash, profit) = match is_transfer {
                true => {
                    (Money::ZERO, transfer_credit(uncredited, self.save.settings.feeder_share()))
                }
                false => (worth, uncredited),
            };
            let recorded = ["distance", "age", "income", "cash", "profit"].map(|key| &lot[key]);
            assert_eq!(
                json!([distance, age, worth, cash, profit]),
                json!(recorded),
                "{}: {lot}",
                self.version
            );
            if units < packet.count() {
                packet.reduce(units).unwrap();
            }
        }
        lots.len()
    }
}

#[test]
fn every_played_lot_follows_from_the_save_by_the_rules() {
    let mut lots = BTreeMap::<String, usize>::new();
    let has_run = for_each_sample(
        "every_played_lot_follows_from_the_save_by_the_rules",
        |name, bytes, figures| {
            let save = read_save(&bytes).unwrap();
            for played in figures["played"].as_array().unwrap() {
                let version = played["version"].as_str().unwrap();
                let play = Play { save: &save, version, has_newgrf_coal: name == "newgrf" };
                for stop in played["stops"].as_array().unwrap() {
                    let vehicle =
                        save.vehicle(VehicleId(stop["vehicle"].as_u64().unwrap() as u32)).unwrap();
                    *lots.entry(version.to_owned()).or_default() += play.check(vehicle, stop);
                }
            }
        },
    );
    println!("lots by version: {lots:?}");
    assert!(!has_run || ["13.0", "14.1", "15.1"].iter().all(|version| lots[*version] > 0));
}
