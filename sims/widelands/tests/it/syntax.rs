//! Where errors point, and the definitions that are refused. `action-syntax` says what loads.

use sametick_widelands::{Action, SiteDefinition, SiteType, Test};

use crate::support::{assert_says, hut};

fn parsed(line: &str) -> Action {
    let kind = SiteType::new(hut(&[line])).unwrap();
    kind.program(kind.main()).actions[0].clone()
}

#[test]
fn an_error_points_at_the_word() {
    let host = SiteType::new(hut(&["sleep=duration:1s"])).unwrap();
    for (line, word, cause) in [
        ("slep=duration:1s", "slep", "did you mean `sleep`"),
        ("sleep=duration:1m0s", "1m0s", "`0s`"),
        ("sleep=5s", "5s", "`duration:`"),
        ("sleep=duration:1s  now", "now", "the end of the line"),
        ("animate=idle", "idle", "use `sleep`"),
        ("consume=fish\tfish,watr", "watr", "did you mean `water`"),
        ("consume=water,fish:5", "water", "hold 4"),
        ("produce=bière:x", "x", "a count"),
        ("call=mian", "mian", "did you mean `main`"),
        ("call=main on failure stop", "stop", "unknown reaction"),
        ("return=skipped unless economy wants beer", "wants", "`needs`"),
        ("return=failed when not and site has fish", "", "`economy`"),
        ("mine=resource_coal radius:2 yield:101% when_empty:5%", "101%", "percentage"),
        ("mine=resource_coal radius:2 yield:1% no_notify", "", "`when_empty:`"),
        ("train=soldier:attack level:1", "train", "training sites"),
    ] {
        let error = host.check(line).unwrap_err();
        assert_eq!(&line[error.span.clone()], word, "{line}");
        assert_says(error, &[cause]);
    }
}

#[test]
fn a_leading_zero_is_octal() {
    assert_eq!(parsed("sleep=duration:010s").written_ms(), Some(8000));
}

#[test]
fn words_after_a_condition_are_ignored() {
    let line = "return=skipped when workers need experience or economy needs beer";
    let Action::Return { conditions, .. } = parsed(line) else { panic!() };
    assert_eq!(Vec::from_iter(conditions.iter().map(|c| &c.test)), [&Test::WorkersNeedExperience]);
}

#[test]
fn a_count_wraps_at_256_in_a_group_and_not_in_a_product() {
    let Action::Consume(groups) = parsed("consume=fish:258") else { panic!() };
    let Action::Produce(wares) = parsed("produce=fish:258") else { panic!() };
    assert_eq!((groups[0].count, wares[0].1), (2, 258));
}

#[test]
fn impossible_definitions_are_refused() {
    let plain = || hut(&["sleep=duration:1s"]);
    for (definition, cause) in [
        (SiteDefinition::new("x").with_position("hand"), "no program `main`"),
        (SiteDefinition::new("x").with_program("main", ["script=f"]), "at least one worker"),
        (hut(&[]), "no actions"),
        (hut(&["call=main"]), "cannot call itself"),
        (hut(&["construct=boat worker:build radius:1"]), "`boat`"),
        (hut(&["script=f"; 10_001]), "more than 10000 lines"),
        (plain().with_input("fish", 1), "listed twice"),
        (plain().with_input("meat", 0), "from 1 to 255"),
        (plain().with_worker_input("ox", 1).with_input("hay", 1), "before the workers"),
        (plain().with_promotion("hand", 1, "foot").with_promotion("foot", 1, "hand"), "circle"),
        (plain().with_promotion("hand", 0, "foot"), "above 0"),
    ] {
        assert_says(SiteType::new(definition).unwrap_err(), &[cause]);
    }
}
