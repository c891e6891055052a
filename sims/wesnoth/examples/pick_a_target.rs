//! What a bot does on its turn: weigh every attack that is open, and play the best.

use sametick_wesnoth::{
    Battle, Board, Calculator, Catalog, Hex, RandomMode, Rng, RuleError, Terrain,
};

fn main() -> Result<(), RuleError> {
    let catalog = Catalog::core();
    let mut board = Board::new(25);
    let archer = catalog.unit("Elvish Archer")?.with_traits(["dextrous", "quick"])?;
    let archer = board.place(archer, 1, Hex::new(4, 4), "forest".parse()?)?;
    let grunt = catalog.unit("Orcish Grunt")?.with_hp(17)?;
    let grunt = board.place(grunt, 2, Hex::new(4, 3), Terrain::default())?;
    let assassin = catalog.unit("Orcish Assassin")?.with_hp(9)?;
    let assassin = board.place(assassin, 2, Hex::new(5, 4), "hills".parse()?)?;

    // One calculator serves every question, and stops allocating after the first few.
    let mut calculator = Calculator::new();
    let mut best = (f64::MIN, grunt, 0);
    for target in [grunt, assassin] {
        let matchup = board.matchup(archer, target)?;
        for (weapon, attack) in board.piece(archer)?.unit.attacks().iter().enumerate() {
            let odds = calculator.odds(&matchup, weapon)?;
            let name = board.piece(target)?.unit.type_name();
            println!("{} on {name}: kills {:.1}%", attack.name, 100.0 * odds.defender.dies);
            let merit = odds.defender.dies - odds.attacker.dies;
            if merit > best.0 {
                best = (merit, target, weapon);
            }
        }
    }

    let (_, target, weapon) = best;
    let mut battle = Battle::new(board, Rng::new(RandomMode::Stream, 43981));
    let report =
        battle.attack(archer, target, weapon, |unit| unit.facts().advances_to.first().cloned())?;
    let hits = report.strikes.iter().filter(|strike| strike.damage.is_some()).count();
    let fate = if battle.board.piece(target).is_ok() { "lives" } else { "dies" };
    println!("{hits} of {} strikes hit, and the target {fate}", report.strikes.len());
    Ok(())
}
