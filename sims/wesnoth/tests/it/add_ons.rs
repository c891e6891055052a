//! Add-ons as they are really laid out, and what is said of what they hold.

use sametick_wesnoth::files::{Content, FileError, FileErrorKind, UnitFiles};

use crate::support::folder;

const MOTH: &str = "[unit_type]\nid=Moth\nhitpoints=12\n[/unit_type]\n";

fn read(name: &str, files: &[(&str, &str)]) -> Result<Content, FileError> {
    UnitFiles::new().addon(&folder(name, files)).read()
}

fn read_units(units: &str) -> Result<Content, FileError> {
    read("Moths", &[("_main.cfg", &format!("[units]\n{units}\n[/units]"))])
}

#[test]
fn units_that_wait_for_a_campaign_or_for_multiplayer_are_read() {
    let units = "[units]\n{~add-ons/Moths/units}\n[/units]\n#endif\n";
    let campaign =
        format!("[campaign]\ndefine=CAMPAIGN_MOTHS\n[/campaign]\n#ifdef CAMPAIGN_MOTHS\n{units}");
    for (main, word) in
        [(campaign, "CAMPAIGN_MOTHS"), (format!("#ifdef MULTIPLAYER\n{units}"), "MULTIPLAYER")]
    {
        let content = read("Moths", &[("_main.cfg", &main), ("units/Moth.cfg", MOTH)]).unwrap();
        assert_eq!(content.added, ["Moth"]);
        assert_eq!(content.notes, [format!("Moths is read with {word} defined")]);
    }
}

#[test]
fn units_that_need_no_campaign_are_read_though_the_campaign_is_broken() {
    let campaign = "[campaign]\ndefine=MOTHS\n[/campaign]\n#ifdef MOTHS\n{./lost.cfg}\n#endif";
    let content =
        read("Moths", &[("_main.cfg", &format!("[units]\n{MOTH}[/units]\n{campaign}"))]).unwrap();
    assert!(content.adds("Moth") && content.notes[0].contains("lost.cfg"));
    assert_eq!(read("Moths", &[("_main.cfg", campaign)]).unwrap_err().line(), Some(5));
}

#[test]
fn the_games_macros_for_terrain_are_known_to_an_add_on() {
    let data = [
        ("core/terrain-graphics/new.cfg", "#define FENCE\n#enddef"),
        ("core/macros/hp.cfg", "#define HP\n7#enddef"),
        ("core/units.cfg", "[units]\n[unit_type]\nid=Moth\nhitpoints={HP}\n[/unit_type]\n[/units]"),
    ];
    let data = folder("data", &data);
    let addon = folder("Fences", &[("_main.cfg", "{FENCE}")]);
    let content = UnitFiles::new().game_data(&data).addon(&addon).read().unwrap();
    assert_eq!(content.catalog.types().map(|(_, facts)| facts.hp).collect::<Vec<_>>(), [7]);
}

#[test]
fn normal_is_defined_unless_another_difficulty_is() {
    let main = "[units]\n[unit_type]\nid=Moth\n#ifdef NORMAL\nhitpoints=12\n#endif\n[/unit_type]\n[/units]";
    let addon = folder("Moths", &[("_main.cfg", main)]);
    let hp = |files: UnitFiles<'_>| files.read().unwrap().catalog.get("Moth").unwrap().hp;
    assert_eq!(hp(UnitFiles::new().addon(&addon).define("OTHER")), 12);
    assert_eq!(hp(UnitFiles::new().addon(&addon).define("HARD")), 1);
}

#[test]
fn a_renamed_copy_still_finds_its_own_files_and_not_those_of_others() {
    let files = |main| [("_main.cfg", main), ("units/Moth.cfg", MOTH)];
    let content = read("Moths-old", &files("[units]\n{~add-ons/Moths/units}\n[/units]")).unwrap();
    assert_eq!(content.added, ["Moth"]);
    assert!(content.notes[0].contains("call `Moths`"));
    let error =
        read("Moths", &files("[units]\n{~add-ons/Moths/units}\n{~add-ons/Bees/units}\n[/units]"))
            .unwrap_err();
    assert!(
        error.kind() == FileErrorKind::Outside && error.message().contains("the add-on `Bees`")
    );
}

#[test]
fn one_add_on_builds_on_another() {
    let moths = folder(
        "Moths",
        &[("_main.cfg", &format!("[units]\n{MOTH}[/units]")), ("big.cfg", "add_to_hitpoints=5\n")],
    );
    let main = "[units]\n[unit_type]\nid=Big\n{~add-ons/Moths/big.cfg}\n[base_unit]\nid=Moth\n[/base_unit]\n[/unit_type]\n[/units]";
    let big = folder("Big", &[("_main.cfg", main)]);
    let content = UnitFiles::new().addon(&big).addon(&moths).read().unwrap();
    assert_eq!(content.catalog.get("Big").unwrap().hp, 17);
}

#[test]
fn a_bad_base_unit_is_named_with_its_place() {
    let based = |id: &str, base: &str| {
        format!("[unit_type]\nid={id}\n[base_unit]\nid={base}\n[/base_unit]\n[/unit_type]\n")
    };
    let error = read_units(&format!("{MOTH}{}", based("Big", "Mot"))).unwrap_err();
    assert_eq!((error.kind(), error.line()), (FileErrorKind::Missing, Some(6)));
    assert!(error.message().contains("`Moth`"));
    assert!(read_units(&based("Big", "Mage")).unwrap_err().message().contains("data folder"));
    assert_eq!(
        read_units(&(based("A", "B") + &based("B", "A"))).unwrap_err().kind(),
        FileErrorKind::Invalid
    );
}

#[test]
fn a_second_definition_is_ignored_and_said() {
    let content = read_units(&format!(
        "{MOTH}{}[unit_type]\nid=Mage\n[/unit_type]",
        MOTH.replace("12", "99")
    ))
    .unwrap();
    assert_eq!(
        [content.catalog.get("Moth"), content.catalog.get("Mage")].map(|own| own.unwrap().hp),
        [12, 24]
    );
    assert_eq!(
        content.notes,
        ["defined again, which the game ignores: [unit_type] Mage, [unit_type] Moth"]
    );
}

#[test]
fn everything_outside_the_spec_is_reported() {
    let special = |tag: &str, keys: &str| {
        format!(
            "[attack]\nname=bite\n[specials]\n[{tag}]\nid=x\n{keys}\n[/{tag}]\n[/specials]\n[/attack]"
        )
    };
    let ability =
        |tag: &str, keys: &str| format!("[abilities]\n[{tag}]\n{keys}\n[/{tag}]\n[/abilities]");
    let own_trait = |keys: &str| format!("[trait]\navailability=musthave\n{keys}\n[/trait]");
    let cases = [
        (special("damage_type", ""), "`damage_type:x` of `bite` is not modelled"),
        (special("damage", "add=\"(level)\""), "filter or formula"),
        (special("damage", "add=1\n[filter_self]\n[/filter_self]"), "filter or formula"),
        (special("damage", "divide=0"), "divides by 0"),
        (special("berserk", "cumulative=yes"), "cumulative"),
        (special("berserk", "value=0"), "fewer than 1"),
        (special("slow", "apply_to=friend"), "`apply_to`"),
        (ability("resistance", "id=aura"), "`resistance:aura` is not modelled"),
        (ability("illuminates", "id=illumination\nvalue=-25"), "is altered"),
        (own_trait("id=dusty"), "trait `dusty`"),
        (
            own_trait("id=strong\n[effect]\napply_to=hitpoints\nincrease_total=9\n[/effect]"),
            "`strong` is altered",
        ),
        ("[advancement]\nid=wings\n[/advancement]".to_owned(), "`wings`"),
        ("[attack]\nname=bow\nmax_range=3\n[/attack]".to_owned(), "reach"),
        ("[event]\n[/event]".to_owned(), "[event]"),
        ("gender=male,female\n[female]\nhitpoints=9\n[/female]".to_owned(), "a female one"),
        ("advances_to=Nobody".to_owned(), "`Nobody`"),
        ("movement_type=flutter".to_owned(), "`flutter`"),
        ("hitpoints=many".to_owned(), "`hitpoints=many`"),
    ];
    let gaps = |inside: &str| {
        let content = read_units(&format!("[unit_type]\nid=Moth\n{inside}\n[/unit_type]")).unwrap();
        content.catalog.unit("Moth").unwrap().unmodelled()
    };
    for (inside, words) in cases {
        let found = gaps(&inside);
        assert!(found.len() == 1 && found[0].contains(words), "{inside}: {found:?}");
    }
    assert_eq!(gaps(&(special("stun", "") + &ability("heals", "id=mine"))), [""; 0]);
}

#[test]
fn inheritance_that_grows_with_the_square_of_the_file_is_refused() {
    let mut units = format!("[unit_type]\nid=T0\nname={}\n[/unit_type]\n", "x".repeat(1 << 20));
    for n in 1..300 {
        units += &format!("[unit_type]\nid=T{n}\n[base_unit]\nid=T0\n[/base_unit]\n[/unit_type]\n");
    }
    assert_eq!(read_units(&units).unwrap_err().kind(), FileErrorKind::TooLarge);
}
