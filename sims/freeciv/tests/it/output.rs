//! The invariants and quirks of the saves spec (sections 11 and 12), and rules that no trace
//! reaches.

use proptest::prelude::*;
use sametick_freeciv::output::OutputEffect::{self, *};
use sametick_freeciv::output::{
    Count, Map, Output, OutputRules, Owner, Realm, Situation, Tile, Town,
};
use sametick_freeciv::{Budget, CityId, Effect, Requirement, RuleError};

use crate::support::*;

const HOME: [i32; 2] = [5, 5];

/// `UR`, with its owner, its land and any other cities.
#[derive(Clone, Debug)]
struct Scene {
    rules: OutputRules,
    owner: Owner,
    town: Town,
    others: Vec<Town>,
    tiles: Vec<Tile>,
}

impl Scene {
    /// A city of size 1 on Grassland, which works the first of `land`.
    fn new(rules: OutputRules, government: &str, land: &[&[&str]]) -> Self {
        let owner = Owner::new(rules.ruleset().government(government).unwrap(), "Sumerian");
        let mut tiles = vec![Tile::new(HOME, rules.terrain("Grassland").unwrap())];
        for (x, names) in (6..).zip(land) {
            let mut tile = Tile::new([x, 5], rules.terrain(names[0]).unwrap());
            tile.extras = names[1..].iter().map(|name| rules.extra(name).unwrap()).collect();
            tile.is_worked = x == 6;
            tiles.push(tile);
        }
        Self { rules, owner, town: Town::new(UR, ME, HOME, 1), others: Vec::new(), tiles }
    }

    fn with_effects(effects: impl IntoIterator<Item = (OutputEffect, Effect)>) -> Self {
        let rules = modded_output(|facts| {
            effects
                .into_iter()
                .for_each(|(kind, it)| facts.effects.entry(kind).or_default().push(it));
        });
        Self::new(rules, "Monarchy", &[&["Grassland", "Irrigation"]])
    }

    fn build(&mut self, name: &str) {
        self.town.buildings.insert(self.rules.ruleset().building(name).unwrap());
    }

    fn realm(&self) -> Realm {
        let mut situation = Situation::default();
        situation.owners.insert(ME, self.owner.clone());
        situation.towns = [&self.town].into_iter().chain(&self.others).cloned().collect();
        Realm::new(self.rules.clone(), Map::new(20, 20), situation).unwrap()
    }

    fn try_count(&self, disorder: bool) -> Result<Count, RuleError> {
        self.realm().survey(UR, &self.tiles)?.count(disorder)
    }

    fn count(&self) -> Count {
        self.try_count(false).unwrap()
    }

    fn yields(&self) -> Vec<[i32; 3]> {
        self.realm().survey(UR, &self.tiles).unwrap().yields().unwrap()
    }

    fn food(&self) -> Vec<i32> {
        self.yields().iter().map(|triple| triple[0]).collect()
    }
}

fn rules(name: &str) -> OutputRules {
    OutputRules::shipped(name).unwrap()
}

fn always(value: i32) -> Effect {
    Effect::new(value, [])
}

prop_compose! {
    fn scenes()(
        ruleset in prop::sample::select(vec!["classic", "civ2civ3", "civ1", "sandbox"]),
        effects in prop::collection::vec((prop::sample::select(OutputEffect::ALL), -150..300), 0..5),
        land in prop::collection::vec((any::<usize>(), any::<[usize; 2]>(), any::<bool>()), 1..8),
        picks in prop::collection::vec(any::<usize>(), 1..12),
        size in 1..20u8,
        was_happy: bool,
    ) -> Scene {
        let shipped = rules(ruleset);
        let mut facts = shipped.facts().clone();
        for (kind, value) in effects {
            let is_percentage = kind.name().contains("Pct") || kind.name().contains("Bonus");
            let value = if is_percentage { value } else { value / 50 };
            facts.effects.entry(kind).or_default().push(always(value));
        }
        let rules = OutputRules::new(shipped.ruleset().clone(), facts).unwrap();
        let (names, facts) = (rules.ruleset().facts(), rules.facts());
        let government = &names.governments[picks[0] % names.governments.len()];
        let mut scene = Scene::new(rules.clone(), government, &[]);
        scene.tiles.clear();
        for (x, (terrain, extras, is_worked)) in (5..).zip(land) {
            let terrain = &facts.terrains[terrain % facts.terrains.len()].name;
            let mut tile = Tile::new([x, 5], rules.terrain(terrain).unwrap());
            tile.extras.extend(extras.map(|it| rules.extra(&facts.extras[it % facts.extras.len()].name).unwrap()));
            tile.extras.dedup();
            tile.is_worked = is_worked || x == 5;
            scene.tiles.push(tile);
        }
        for pick in picks {
            scene.build(&names.buildings[pick % names.buildings.len()].name);
            let unit = if pick % 3 == 0 { "Settlers" } else { &names.units[pick % names.units.len()].name };
            scene.town.units.push(rules.ruleset().unit_type(unit).unwrap());
        }
        let mut capital = Town::new(CityId(2), ME, [15, 9], 1);
        capital.buildings.extend(rules.ruleset().building("Palace"));
        scene.others.push(capital);
        scene.town.size = size;
        scene.town.was_happy = was_happy;
        scene
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_figures_of_a_city_add_up(scene in scenes(), disorder: bool) {
        let Count { food, harvest, .. } = scene.try_count(disorder).unwrap();
        prop_assert!((0..=harvest).contains(&food.waste));
        prop_assert_eq!(food.surplus, food.production - food.usage);
        prop_assert!(!disorder || food.surplus <= 0);
        // Units that cost less than nothing can make the usage, and so disorder, negative.
        prop_assert!(food.production >= 0 || food.usage < 0);
        let worked = scene.food().into_iter().zip(&scene.tiles).filter(|(_, tile)| tile.is_worked);
        prop_assert_eq!(food.tiles, worked.map(|(food, _)| food).sum::<i32>());
    }

    #[test]
    fn a_centre_gives_its_minimum_and_no_tile_cares_whether_it_is_worked(mut scene in scenes()) {
        let yields = scene.yields();
        let least = scene.rules.facts().centre_minimum;
        prop_assert!((0..3).all(|output| yields[0][output] >= least[output]));
        scene.tiles.iter_mut().for_each(|tile| tile.is_worked ^= true);
        prop_assert_eq!(scene.yields(), yields);
    }

    #[test]
    fn the_order_of_units_decides_who_pays_but_not_how_much(mut scene in scenes(), turn in 0..12usize) {
        let before = scene.count().upkeep;
        let length = scene.town.units.len();
        scene.town.units.rotate_left(turn % length);
        if before.iter().all(|&cost| cost >= 0) {
            prop_assert_eq!(scene.count().upkeep.iter().sum::<i32>(), before.iter().sum::<i32>());
        }
    }

    #[test]
    fn the_steps_of_a_tile_add_up_to_its_output(scene in scenes()) {
        for steps in scene.realm().survey(UR, &scene.tiles).unwrap().breakdowns(Output::Shield) {
            let it = steps.unwrap();
            let gains = it.terrain + it.resource + it.works + it.roads + it.added + it.increased;
            prop_assert_eq!(gains + it.bonus + it.penalty + it.punishment + it.minimum, it.total);
        }
    }

    #[test]
    fn the_usual_work_area_lies_within_two_moves(iso: bool, hex: bool, x in 0..20, y in 0..20) {
        let mut map = Map::new(20, 20);
        [map.iso, map.hex, map.wrap_x, map.wrap_y] = [iso, hex, true, true];
        let area = map.area([x, y], 5).unwrap();
        prop_assert_eq!(area.len(), if hex { 19 } else { 21 });
        prop_assert!(area.iter().all(|&tile| map.distance([x, y], tile).unwrap() <= 2));
    }
}

#[test]
fn who_owns_the_land_changes_no_figure() {
    let report = |text: String| {
        let game = open_save(text).unwrap();
        let report = game.report(CityId(101), false, &mut Budget::default()).unwrap();
        (
            report.food,
            report.tiles.iter().map(|it| (it.food, it.shield, it.trade)).collect::<Vec<_>>(),
        )
    };
    let conquered = |line: &str| match line.split_once('=') {
        Some((name, row)) if name.starts_with("owner") => {
            format!("{name}={}\n", row.replace('0', "1"))
        }
        _ => format!("{line}\n"),
    };
    assert_eq!(report(TWO_RIVERS.lines().map(conquered).collect()), report(TWO_RIVERS.to_owned()));
}

#[test]
fn irrigation_adds_nothing_under_the_penalty_or_on_a_centre() {
    let land: &[&[&str]] = &[&["Grassland"], &["Grassland", "Irrigation"]];
    assert_eq!(Scene::new(rules("classic"), "Despotism", land).food(), [2, 2, 2]);
    let mut scene = Scene::new(rules("classic"), "Monarchy", land);
    assert_eq!(scene.food(), [3, 2, 3]);
    scene.tiles[0].extras.extend(scene.rules.extra("Irrigation"));
    assert_eq!(scene.food(), [3, 2, 3]);
}

#[test]
fn a_tile_gives_more_to_a_city_with_a_harbour() {
    let mut scene = Scene::new(rules("classic"), "Monarchy", &[&["Ocean"]]);
    assert_eq!(scene.food()[1], 1);
    scene.build("Harbour");
    assert_eq!(scene.food()[1], 2);
}

#[test]
fn a_centre_can_give_no_food() {
    for (name, food) in [("civ2civ3", 0), ("classic", 1)] {
        let mut scene = Scene::new(rules(name), "Monarchy", &[]);
        scene.tiles[0].terrain = scene.rules.terrain("Mountains").unwrap();
        assert_eq!(scene.food(), [food]);
    }
}

#[test]
fn disorder_takes_a_gain_but_keeps_a_deficit() {
    let mut scene = Scene::with_effects([]);
    assert_eq!(scene.try_count(true).unwrap().food.disorder_loss, 4);
    scene.town.size = 4;
    assert_eq!(scene.try_count(true).unwrap().food.surplus, -2);
}

#[test]
fn quirk_an_absolute_bonus_counts_only_below_zero() {
    let harvest =
        |value| Scene::with_effects([(OutputBonusAbsolute, always(value))]).count().harvest;
    assert_eq!([harvest(3), harvest(0), harvest(-2), harvest(-9)], [6, 6, 4, 0]);
}

#[test]
fn quirk_two_bonuses_below_minus_100_multiply_to_a_positive_one() {
    let bonus = |second| {
        Scene::with_effects([(OutputBonus, always(-300)), (OutputBonus2, always(second))])
            .count()
            .food
            .bonus
    };
    assert_eq!([bonus(0), bonus(-250)], [0, 300]);
}

#[test]
fn quirk_without_a_seat_of_government_the_whole_harvest_is_wasted() {
    let waste = |government, change: fn(&mut Scene)| {
        let mut scene = Scene::new(rules("civ2civ3"), government, &[&["Grassland"]]);
        change(&mut scene);
        scene.count().food.waste
    };
    assert_eq!(waste("Monarchy", |_| {}), 5);
    assert_eq!(waste("Monarchy", |scene| scene.build("Palace")), 0);
    assert_eq!(waste("Monarchy", |scene| scene.owner.is_barbarian = true), 0);
    assert_eq!(waste("Anarchy", |_| {}), 0);
}

#[test]
fn quirk_an_ais_workers_are_counted_where_the_save_has_them() {
    // On loading, the game would put Thebes's entertainer to work, or not, as it saw fit.
    let as_ai = open_save(TWO_RIVERS).unwrap();
    let as_human = open_save(two_rivers_with(&[("flags=\"ai\"\n", "")])).unwrap();
    let thebes = as_ai.city_named("Thebes").unwrap();
    assert_eq!(thebes.tiles.iter().filter(|tile| tile.is_worked).count(), 4);
    let count = |game: &sametick_freeciv::SavedGame| game.survey(thebes.id)?.count(false);
    assert_eq!(count(&as_ai).unwrap(), count(&as_human).unwrap());
}

#[test]
fn quirk_a_loaded_city_is_counted_afresh_with_its_counters() {
    let rules = modded_output(|facts| {
        facts.counters = serde_json::from_str(r#"[{"name": "Age", "checkpoint": 25}]"#).unwrap();
        let aged = Effect::new(100, [Requirement::new("Counter", "Age", "City")]);
        facts.effects.entry(OutputBonus).or_default().push(aged);
    });
    let order = "city_counters_order_vector=\"Age\"\n[counters]\nc0=101,25\nc1=104,24\n[game]";
    let text = two_rivers_with(&[("[game]", order)]);
    let game =
        sametick_freeciv::files::SaveFile::read("", text.as_bytes()).unwrap().open(&rules).unwrap();
    let bonus = |id| game.survey(CityId(id)).unwrap().count(false).unwrap().food.bonus;
    assert_eq!([bonus(101), bonus(104)], [200, 100]);
}

#[test]
fn quirk_half_way_round_a_skewed_map_the_way_back_can_differ() {
    let mut map = Map::new(12, 12);
    [map.iso, map.hex, map.wrap_x] = [true; 3];
    assert_ne!(map.distance([0, 0], [6, 1]), map.distance([6, 1], [0, 0]));
}

#[test]
fn a_work_area_that_wraps_onto_itself_has_each_tile_once() {
    let mut map = Map::new(3, 3);
    [map.wrap_x, map.wrap_y] = [true; 2];
    assert_eq!(map.area([0, 0], 26).unwrap().len(), 9);
}

#[test]
fn a_requirement_that_lacks_its_subject_never_holds() {
    let needy = [("Extra", "River", "Tile"), ("UnitFlag", "Fanatic", "Local")];
    for (kind, name, range) in needy {
        let absent = Requirement::new(kind, name, range).negated();
        assert_eq!(
            Scene::with_effects([(OutputBonus, Effect::new(50, [absent]))]).count().food.bonus,
            100
        );
    }
    let no_specialist = Requirement::new("Specialist", "elvis", "Local").negated();
    assert_eq!(
        Scene::with_effects([(OutputBonus, Effect::new(50, [no_specialist]))]).count().food.bonus,
        150
    );
}

#[test]
fn the_absence_of_an_obsolete_building_holds_even_without_a_city() {
    let without = Requirement::new("Building", "Barracks", "City").negated();
    let mut scene = Scene::with_effects([(UpkeepFactor, Effect::new(2, [without]))]);
    scene.town.units.extend(scene.rules.ruleset().unit_type("Settlers"));
    assert_eq!(scene.count().upkeep, [1]);
    scene.owner.techs.extend(scene.rules.ruleset().tech("Gunpowder"));
    assert_eq!(scene.count().upkeep, [3]);
}

#[test]
fn what_cannot_be_judged_is_asked_for_only_where_it_could_count() {
    let coastal = Requirement::new("TerrainClass", "Oceanic", "Adjacent");
    let swampy = [coastal.clone(), Requirement::new("Terrain", "Swamp", "Tile")];
    assert_eq!(
        Scene::with_effects([(OutputAddTile, Effect::new(1, swampy))]).count().food.tiles,
        6
    );

    let scene = Scene::with_effects([(OutputAddTile, Effect::new(1, [coastal.negated()]))]);
    let Err(RuleError::UnjudgedOutput { key, applies_if: false, .. }) = scene.try_count(false)
    else {
        panic!("no assumption was asked for");
    };
    let mut realm = scene.realm();
    for (is_true, food) in [(true, 6), (false, 8)] {
        realm.assume(&key, is_true).unwrap();
        assert_eq!(realm.survey(UR, &scene.tiles).unwrap().count(false).unwrap().food.tiles, food);
    }
}

#[test]
fn a_seat_that_depends_on_land_needs_the_other_cities_centres() {
    let on_hills = Effect::new(1, [Requirement::new("Terrain", "Hills", "Tile")]);
    let mut scene =
        Scene::with_effects([(GovCenter, on_hills), (OutputWasteByDistance, always(500))]);
    scene.others.push(Town::new(CityId(2), ME, [15, 5], 1));
    assert_eq!(scene.try_count(false), Err(RuleError::UnknownCentre(GovCenter)));
    scene.others[0].centre = Some(Tile::new([15, 5], scene.rules.terrain("Hills").unwrap()));
    assert_eq!(scene.count().food.waste, 3);
}

#[test]
fn the_largest_numbers_wrap_without_a_panic() {
    for value in [i32::MIN, i32::MAX] {
        for &kind in OutputEffect::ALL {
            let mut scene = Scene::with_effects([(kind, always(value)), (OutputWaste, always(50))]);
            scene.town.units.extend(scene.rules.ruleset().unit_type("Settlers"));
            scene.town.specialists = vec![255];
            scene.town.was_happy = true;
            scene.town.size = 255;
            let food = scene.try_count(true).unwrap().food;
            assert_eq!(food.surplus, food.production.wrapping_sub(food.usage));
        }
    }
}
