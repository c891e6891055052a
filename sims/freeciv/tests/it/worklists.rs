//! The parts of section 9 that no trace reaches.

use sametick_freeciv::Requirement;
use sametick_freeciv::worklist::{Buildable, Notice, Policy, Reason, ScanError, Target, Worklist};

const TEMPLE: Target<&str> = Target::Building("Temple");

fn first_notice(unmet: Requirement) -> Result<Notice<&'static str>, ScanError<&'static str>> {
    let mut blocked = Buildable::new(false, false, true);
    blocked.unmet = vec![unmet, Requirement::new("Tech", "Flight", "Player")];
    let mut worklist = Worklist::new(TEMPLE, vec![TEMPLE], Policy::Smart);
    Ok(worklist.scan(false, |_| Some(&blocked))?.notices.remove(0))
}

#[test]
fn the_smart_policy_follows_the_table() {
    let table = [
        ("Tech", "Player", Some(Reason::NeedTech), None),
        ("Building", "City", Some(Reason::NeedBuilding), Some(Reason::HaveBuilding)),
        ("Building", "local", None, None),
        ("GOV", "Player", Some(Reason::NeedGovernment), Some(Reason::HaveGovernment)),
        ("Extra", "Tile", Some(Reason::NeedExtra), Some(Reason::HaveExtra)),
        ("Terrain", "Tile", Some(Reason::NeedTerrain), Some(Reason::HaveTerrain)),
        ("TerrainFlag", "Tile", Some(Reason::NeedTerrainflag), Some(Reason::HaveTerrainflag)),
        ("MinSize", "City", Some(Reason::NeedMinsize), Some(Reason::NeedMinsize)),
        ("TerrainClass", "Adjacent", None, None),
        ("Nation", "Player", None, None),
    ];
    let notice = |reason: Option<Reason>| match reason {
        Some(_) => Notice::Postponed { target: TEMPLE, reason },
        None => Notice::Purged(TEMPLE),
    };
    for (kind, range, if_present, if_absent) in table {
        let unmet = Requirement::new(kind, "Some", range);
        assert_eq!(first_notice(unmet.clone()), Ok(notice(if_present)), "{kind}");
        assert_eq!(first_notice(unmet.negated()), Ok(notice(if_absent)), "not {kind}");
    }
}

#[test]
fn the_smart_policy_does_not_guess_outside_the_table() {
    for (kind, range) in [("MaxLatitude", "Tile"), ("Nation", "World")] {
        let error = first_notice(Requirement::new(kind, "1", range)).unwrap_err();
        assert_eq!(error, ScanError::UnknownRequirement(TEMPLE, format!("{kind}:1:{range}")));
    }
}

#[test]
fn a_unit_whose_upgrade_can_never_be_built_is_purged() {
    let (mut old, new) = (Buildable::new(true, false, true), Buildable::new(true, false, false));
    old.successor = Some(2);
    let mut worklist =
        Worklist::new(Target::Unit(0), vec![Target::Unit(1)], Policy::AlwaysPostpone);
    let scan = worklist.scan(false, |it| Some(if *it.name() == 1 { &old } else { &new })).unwrap();
    assert_eq!(scan.notices, [Notice::Purged(Target::Unit(1)), Notice::WorklistEmpty]);
}

#[test]
fn a_scan_that_fails_leaves_the_worklist_alone() {
    let (never, mut circular) =
        (Buildable::new(false, false, false), Buildable::new(true, false, true));
    circular.successor = Some(2);
    let start =
        Worklist::new(Target::Unit(0), vec![Target::Unit(1), Target::Unit(2)], Policy::Smart);
    let mut worklist = start.clone();
    let scan = worklist.scan(false, |it| Some(if *it.name() == 1 { &never } else { &circular }));
    assert_eq!(scan, Err(ScanError::EndlessSuccessors(Target::Unit(2))));
    let scan = worklist.scan(false, |it| (*it.name() == 1).then_some(&never));
    assert_eq!(scan, Err(ScanError::Unanswered(Target::Unit(2))));
    assert_eq!(worklist, start);
}
