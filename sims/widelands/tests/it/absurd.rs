//! Well-formed nonsense is run or refused, and never panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sametick_core::{Budget, Options, Wanted};
use sametick_widelands::analysis::{Assumptions, study, timeline};
use sametick_widelands::files::{Building, Catalog};
use sametick_widelands::sim::SiteView;
use sametick_widelands::{Levels, SIMS, Site, SiteSetup, SiteType, TrainingSite};
use serde_json::Value;

use crate::generate::{definition, pokes, site};
use crate::support::{ByName, hut, seeded};

const NUMBER: &str = "(0|1|2|7|255|256|60000|2147483648|4294967295)";

fn production_op() -> impl Strategy<Value = String> {
    let n = NUMBER;
    let on = "(true|false)";
    let item = r#""(water|fish|ox|beer|)""#;
    one_of(&[
        format!(r#""advance","ms":{n},"inclusive":{on}"#),
        r#""advance","ms":(10|3000|60000)"#.to_owned(),
        format!(r#""(keep_full|clear_flag|stop|infinite)","on":{on}"#),
        format!(r#""supply","item":{item},"every":{n}"#),
        format!(r#""pickup","every":{n}"#),
        format!(r#""(set_input|set_limit)","item":{item},"count":{n}"#),
        format!(r#""demand","item":{item},"needed":{on}"#),
        format!(r#""worker_arrives","type":"(hand|chief|master|x)","experience":{n},"for":{n}"#),
        format!(r#""evict","slot":{n}"#),
        format!(r#""worker_back","ok":{on},"carrying":({item}|null)"#),
        format!(r#""flag_put","ware":{item}"#),
        format!(r#""(flag_take|fetch)","at":{n}"#),
        format!(r#""set_ground","node":{n},"amount":{n}"#),
        format!(r#""force","program":"(main|third|{n})""#),
        format!(r#""shore","hulls":\[(null|\[{item}\])?\],"spots":{n},"wanted":{on}"#),
    ])
}

fn training_op() -> impl Strategy<Value = String> {
    let n = NUMBER;
    let levels = r"\[((0|0|1|3|255),){3}(0|1|255)\]";
    let own = one_of(&[
        format!(r#""soldier_arrives","levels":{levels}"#),
        format!(r#""supply_soldiers","levels":{levels},"every":{n}"#),
        format!(r#""set_capacity","count":{n}"#),
        format!(r#""expel","at":{n}"#),
        r#""(coming|keep_full)","on":(true|false)"#.to_owned(),
        r#""advance","ms":60000"#.to_owned(),
    ]);
    prop_oneof![2 => own, 1 => production_op()]
}

fn demand_op() -> impl Strategy<Value = String> {
    let n = NUMBER;
    let item = r#""(soldier|ax)""#;
    let request = format!(
        r#"\{{"supply":[01],"cost":{n},"priority":"high","required":{n},"last_served":{n}\}}"#
    );
    one_of(&[
        r#""(add|remove)_warehouse","id":[0-2]"#.to_owned(),
        format!(r#""stock","warehouse":[0-2],"item":{item},"count":{n}"#),
        format!(r#""garrison","warehouse":[0-2],"count":{n}"#),
        format!(r#""target","item":{item},"count":{n}"#),
        format!(r#""needs","item":{item},"district":([0-2]|null)"#),
        format!(
            r#""balance","time":{n},"supplies":\[\{{"available":{n},"stored":true\}}\],"requests":\[{request}\]"#
        ),
    ])
}

fn one_of(patterns: &[String]) -> impl Strategy<Value = String> + use<> {
    proptest::string::string_regex(&format!(r#"\{{"op":({})\}}"#, patterns.join("|"))).unwrap()
}

/// Returns the number of operations that ran.
fn drive(sim: usize, setup: &str, ops: &[String]) -> usize {
    let mut options = Options::default();
    options.max_work = 20_000;
    let mut session = SIMS[sim].start(&setup.parse().unwrap(), options).unwrap();
    let mut ran = 0;
    for op in ops {
        let mut next = session.clone();
        next.renew_budget();
        if next.step(0, &op.parse().unwrap(), Wanted::All, 10).is_ok() {
            session = next;
            ran += 1;
        }
    }
    SIMS[sim].resume(&session.snapshot().unwrap(), options).unwrap();
    ran
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
        Value::Object(entries) => entries.values_mut().for_each(|item| numbers(item, found)),
        Value::Number(_) | Value::Null => found.push(value),
        _ => {}
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn production_runs_or_refuses(
        site in definition(),
        time in NUMBER,
        slope in prop_oneof![Just(i8::MIN), Just(i8::MAX), Just(0)],
        ops in vec(production_op(), 30),
    ) {
        let mines = site.programs.values().flatten().any(|line| line.starts_with("mine="));
        let node = r#"{"resource":"resource_coal","amount":255,"initial":1}"#;
        let ground = vec![node; if mines { 7 } else { 0 }].join(",");
        let site = serde_json::to_string(&site)?;
        let setup = format!(
            r#"{{"rng":{{"state":[0,0]}},"time":{time},"slope":{slope},"site":{site},"ground":[{ground}]}}"#
        );
        prop_assert!(drive(0, &setup, &ops) > 0);
    }

    #[test]
    fn demand_runs_or_refuses(ops in vec(demand_op(), 30)) {
        let ran = drive(1, r#"{"soldier":"soldier"}"#, &ops);
        prop_assert!(ran > 0);
    }

    #[test]
    fn training_runs_or_refuses(school in 0..11usize, time in NUMBER, ops in vec(training_op(), 30)) {
        let site = Catalog::shipped().schools().nth(school).unwrap().name();
        let setup = format!(r#"{{"rng":{{"seed":1}},"time":{time},"site":"{site}"}}"#);
        prop_assert!(drive(2, &setup, &ops) > 0);
    }

    #[test]
    fn a_tampered_class_is_refused_or_safe(
        edits in vec((any::<Index>(), prop_oneof![0..9u64, Just(255), Just(u32::MAX.into()), Just(u64::MAX)]), 8),
    ) {
        let kind = &Catalog::shipped().find_school("frisians_training_arena")?.kind;
        let mut site = TrainingSite::new(kind.clone(), SiteSetup::staffed(kind.site()))?;
        site.site_mut().keep_full(true);
        site.schedule_soldiers(Levels([1, 3, 1, 0]), 1000);
        site.site_mut().advance(100_000, &mut Budget::default())?;
        for (place, number) in edits {
            let mut saved = serde_json::to_value(&site)?;
            let mut found = Vec::new();
            numbers(&mut saved["class"], &mut found);
            **place.get_mut(&mut found) = number.into();
            let Ok(mut site) = serde_json::from_value::<TrainingSite>(saved) else { continue };
            let _ = site.site_mut().advance(200_000, &mut Budget::new(20_000));
            prop_assert!(site.soldiers().len() <= site.capacity() as usize);
        }
    }

    #[test]
    fn an_error_in_any_line_lies_within_it(
        lines in vec(
            "(return|call|callworker|sleep|animate|consume|produce|mine|construct|playsound|script)?=?\
             ( |:|,|%|\\.|é|0|9|0x|m|s|99999999999|duration:|radius:|yield:|fish|not |when |and |site has |skipped ){0,9}",
            50,
        ),
    ) {
        let host = SiteType::new(hut(&["script=f"]))?;
        for line in lines {
            if let Err(error) = host.check(&line) {
                prop_assert!(line.get(error.span).is_some(), "{line}");
            }
        }
    }

    #[test]
    fn a_tampered_state_is_refused_or_safe(
        mut site in site(),
        pokes in pokes(),
        edits in vec((any::<Index>(), prop_oneof![0..9u64, Just(255), Just(u32::MAX.into()), Just(u64::MAX)]), 12),
    ) {
        for poke in &pokes[..20] {
            let _ = poke.apply(&mut site);
            site.wait(poke.then_ms);
        }
        for (place, number) in edits {
            let mut saved = serde_json::to_value(&site)?;
            let mut found = Vec::new();
            numbers(&mut saved["state"], &mut found);
            **place.get_mut(&mut found) = number.into();
            let Ok(mut site) = serde_json::from_value::<Site>(saved) else { continue };
            for poke in &pokes[20..] {
                let _ = poke.apply(&mut site);
                let _ = site.advance(poke.then_ms, &mut Budget::new(2000));
            }
            prop_assert!(SiteView::of(&site).productivity < 1000);
        }
    }

    #[test]
    fn any_site_is_measured_or_refused_and_its_time_adds_up(site in definition()) {
        let building = Building::new(SiteType::new(site)?);
        let assumptions = Assumptions::default();
        let Ok(report) = study(&building, &assumptions, &mut Budget::new(300_000)) else {
            return Ok(());
        };
        let spent_ms: u64 = report.spent_ms.values().sum();
        prop_assert!(spent_ms.abs_diff(report.cycle_ms.unwrap_or(0)) <= 3);
        if let Ok(timeline) = timeline(&building, &assumptions, &mut Budget::new(300_000)) {
            prop_assert!(timeline.spans.windows(2).all(|pair| pair[0].to_ms == pair[1].from_ms));
        }
    }
}
