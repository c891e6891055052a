//! Saved games (spec 10.4), in small ones of our own.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use sametick_wesnoth::analysis::OpenAttacks;
use sametick_wesnoth::files::{FileErrorKind, SavedGame};
use sametick_wesnoth::{Budget, Catalog, RandomMode, Role, Status, Unit};

const MAP: &str = "map_data=\"Gg, Gg, Gg\nGg, 1 Gg, Zz\nGg, Gg, Gg\nGg, Gg, Gg\"";

fn save(snapshot: &str) -> String {
    format!(
        "version=1.18.8\n[multiplayer]\nexperience_modifier=30\n[/multiplayer]\n[snapshot]\n{MAP}\n{snapshot}\n[/snapshot]\n"
    )
}

fn side(number: i32, teams: &str, units: &[&str]) -> String {
    let units: String = units.iter().map(|keys| format!("[unit]\n{keys}\n[/unit]\n")).collect();
    format!("[side]\nside={number}\nteam_name={teams}\n{units}[/side]\n")
}

fn read(text: &str) -> SavedGame {
    SavedGame::read(text.as_bytes(), &Catalog::core()).unwrap()
}

fn only_unit(keys: &str) -> Unit {
    let game = read(&save(&side(1, "", &[&format!("x,y=1,1\n{keys}")])));
    game.board.piece(0).unwrap().unit.clone()
}

#[test]
fn only_the_snapshots_own_experience_setting_counts() {
    assert_eq!(only_unit("type=Spearman").max_xp(), 42);
    let game = read(&save(&format!(
        "experience_modifier=50\n{}",
        side(1, "", &["type=Spearman\nx,y=1,1"])
    )));
    assert_eq!(game.board.piece(0).unwrap().unit.max_xp(), 21);
}

#[test]
fn allies_the_petrified_and_the_recall_list_do_not_fight() {
    let sides = side(1, "a,b", &["type=Spearman\nx,y=1,1", "type=Mage"])
        + &side(2, "b", &["type=Wolf\nx,y=1,2"])
        + &side(
            3,
            "c",
            &["type=Wolf\nx,y=1,3", "type=Wolf\nx,y=2,2\n[status]\npetrified=yes\n[/status]"],
        );
    let game = read(&save(&sides));
    assert_eq!(game.board.pieces().count(), 4);
    let open = OpenAttacks::new(&game.board, false, &mut Budget::default()).unwrap();
    let pairs: Vec<_> =
        open.attacks.iter().map(|attack| (attack.attacker, attack.defender)).collect();
    assert_eq!(pairs, [(1, 2), (2, 1)]);
    assert_eq!(game.ids.iter().collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn feeding_and_advancements_raise_the_limits() {
    let fed = "[object]\nfeeding=yes\n[effect]\napply_to=hitpoints\nincrease_total=4\n[/effect]\n[/object]";
    let amla = "[advancement]\nid=amla_default\n[/advancement]";
    let ghast =
        only_unit(&format!("type=Ghast\n[modifications]\n{fed}\n{amla}\n{amla}\n[/modifications]"));
    let plain = Catalog::core().unit("Ghast").unwrap();
    assert_eq!((plain.max_xp(), ghast.max_xp()), (150, 216));
    assert_eq!((ghast.max_hp(), ghast.unmodelled()), (plain.max_hp() + 4 + 6, vec![]));
}

#[test]
fn what_was_changed_in_play_overrides_the_type() {
    let changed = "type=Spearman\nx,y=1,1\nmax_hitpoints=50\nmax_experience=9\nlevel=3\nalignment=chaotic\n\
        [attack]\nrange=melee\ntype=blade\ndamage=8\nnumber=1\n[/attack]\n[defense]\nflat=10\n[/defense]\n\
        [resistance]\nblade=80\n[/resistance]\n[abilities]\n[resistance]\nid=steadfast\n[/resistance]\n[/abilities]\n\
        [status]\nunpoisonable=yes\n[/status]";
    let sides = side(1, "", &[changed]) + &side(2, "", &["type=Elvish Fighter\nx,y=1,2"]);
    let game = read(&save(&format!(
        "current_time=1\n[time]\n[/time]\n[time]\nlawful_bonus=-25\n[/time]\n{sides}"
    )));
    let unit = &game.board.piece(0).unwrap().unit;
    assert_eq!(
        (unit.max_hp(), unit.max_xp(), unit.level(), unit.is(Status::Unpoisonable)),
        (50, 9, 3, true)
    );
    let fight =
        sametick_wesnoth::Calculator::new().fight(&game.board.matchup(1, 0).unwrap(), 0).unwrap();
    assert_eq!((fight[Role::Attacker].chance, fight[Role::Attacker].damage), (10, 3));
    assert_eq!((fight[Role::Defender].damage, fight[Role::Defender].strikes), (10, 1));
}

#[test]
fn what_is_left_out_is_said() {
    let object =
        |effect| format!("[object]\nid=ring\n[effect]\napply_to={effect}\n[/effect]\n[/object]");
    let wearing = |effect| {
        only_unit(&format!("type=Mage\n[modifications]\n{}\n[/modifications]", object(effect)))
    };
    assert_eq!(
        wearing("attack").unmodelled(),
        ["the effects of its object `ring` are not modelled"]
    );
    assert_eq!(wearing("overlay").unmodelled(), [""; 0]);
    assert!(only_unit("type=Mage\nhitpoints=90").unmodelled()[0].contains("raised"));

    let units = ["type=Moth\nx,y=1,1", "type=Mage\nx,y=2,1", "type=Mage\nx,y=9,9"];
    let text = save(&format!("[time_area]\n[/time_area]\n{}", side(1, "", &units)))
        .replace("1.18.8", "1.14.5");
    let notes = read(&text).notes;
    let words = ["1.14.5", "time areas", "`Moth`", "`Zz`", "not on the map"];
    assert!(
        notes.len() == 5 && notes.iter().zip(words).all(|(note, word)| note.contains(word)),
        "{notes:?}"
    );
}

#[test]
fn a_gzipped_save_reads_the_same_and_a_damaged_one_is_refused() {
    let text = format!("random_mode=biased\n{}", save(&side(1, "", &["type=Mage\nx,y=1,1"])));
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    let packed = encoder.finish().unwrap();
    let game = SavedGame::read(&packed, &Catalog::core()).unwrap();
    assert_eq!((game.random_mode, game.board.pieces().count()), (RandomMode::Reduced, 1));

    let kind = |bytes: &[u8]| SavedGame::read(bytes, &Catalog::core()).unwrap_err().kind();
    assert_eq!(kind(&packed[..packed.len() - 9]), FileErrorKind::Unreadable);
    assert_eq!(kind(&text.as_bytes()[..text.len() - 12]), FileErrorKind::Syntax);
    assert_eq!(kind(save("").as_bytes()), FileErrorKind::Invalid);
}
