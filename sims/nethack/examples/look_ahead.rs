//! A bot's question: if I drink my potion of speed now, who acts in the next ten turns?

use sametick_nethack::files::SpeciesTable;
use sametick_nethack::{Buc, Event, Form, Hero, Monster, MonsterId, Potion, Rng, Scheduler};

/// The coming actions, `@` for the hero's and `a` for the ant's. It plays a copy of the game.
fn future(mut game: Scheduler, turns: u64) -> String {
    let (end, mut actions) = (game.turn() + turns, String::new());
    while game.turn() < end {
        match game.next_event() {
            Event::Hero => actions.push('@'),
            Event::Monster(_) => actions.push('a'),
            Event::Turn(_) => actions.push(' '),
            _ => {}
        }
    }
    actions
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Scheduler::new(Rng::new(7), Hero::new(Form::HUMAN));
    let ant = SpeciesTable::stock().find("soldier ant")?;
    game.add(MonsterId(1), Monster::new(ant.form))?;

    let mut after_potion = game.clone();
    after_potion.quaff(Potion::Speed, Buc::Uncursed);

    println!("as I am:          {}", future(game.clone(), 10));
    println!("after the potion: {}", future(after_potion, 10));
    assert_eq!(game.turn(), 1, "looking ahead leaves the real game where it was");
    Ok(())
}
