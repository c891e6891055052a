//! From an operation to the rule that it names.

use sametick_core::SimError;

use super::CombatObservation;
use super::op::{DrawKind, Operation, Set, Strike, Word};
use crate::{
    Attack, Battle, Combat, Fighters, Grid, Point, Probe, Rng, RuleError, Slot, Square, distance,
};

pub(super) enum Failure {
    /// The rules stopped, and the trace goes on.
    Stop(RuleError),
    /// The operation is malformed.
    Refusal(SimError),
}

impl From<RuleError> for Failure {
    fn from(stop: RuleError) -> Self {
        Self::Stop(stop)
    }
}

impl From<SimError> for Failure {
    fn from(error: SimError) -> Self {
        Self::Refusal(error)
    }
}

pub(super) fn perform(
    combat: &mut Combat,
    operation: Operation,
    out: &mut CombatObservation,
) -> Result<(), Failure> {
    match operation {
        Operation::Set(changes) => set(combat, *changes)?,
        Operation::Seed { value } => combat.rng.reseed(value.0),
        Operation::Draw { kind, n } => out.value = Some(draw(&mut combat.rng, kind, n)?),
        Operation::Normalise { words } => out.add_request(&combat.normalise(words.into())),
        Operation::Enter { words } => {
            let entry = combat.enter(words.into())?;
            out.add_request(&entry.request);
            out.add_io(&entry.io);
            out.start_level = Some(combat.start_level());
        }
        Operation::Begin {} => {
            let opening = combat.begin()?;
            out.add_io(&opening.io);
            out.add_party(opening.party);
            out.placed = Some(opening.placed);
        }
        Operation::PlaceParty { x, y, facing } => {
            // Any facing outside 0 to 7 is the same stop.
            let facing = u8::try_from(facing).unwrap_or(u8::MAX);
            out.add_party(combat.place_party(Point::new(x, y), facing)?);
        }
        Operation::Scan {} => out.placed = Some(combat.scan()?),
        Operation::Probe { slot, x, y, strict, people, scenery, search } => {
            let probe = Probe { strict, ignore_people: !people, ignore_scenery: !scenery, search };
            out.mask = Some(combat.probe(slot, Point::new(x, y), probe)?.0);
        }
        Operation::Sight { line: [x0, y0, x1, y1] } => {
            out.blocked = Some(combat.sight_is_blocked(Point::new(x0, y0), Point::new(x1, y1))?);
        }
        Operation::Distance { dx, dy } => out.value = Some(distance(dx, dy).into()),
        Operation::Ready { slot, missile: true } => combat.ready_missile_weapon(slot)?,
        Operation::Ready { slot, missile: false } => combat.ready_hand_weapon(slot)?,
        Operation::Rate { slot } => _ = combat.rate(slot)?,
        Operation::Apply { slot } => combat.apply(slot),
        Operation::ToHit(strike) => out.add_to_hit(combat.to_hit(attack(&strike)?)?),
        Operation::Swing(strike) => {
            let swing = combat.swing(attack(&strike)?)?;
            out.add_to_hit(swing.to_hit);
            out.delay = Some(swing.delay_ticks);
            out.amount = Some(swing.wound.amount);
        }
        Operation::Damage { attacker, target, hit, location } => {
            out.amount = Some(combat.damage(attacker, target, hit, location).amount);
        }
        Operation::Wound { target, level, penetration, armour } => {
            out.amount = Some(combat.wound(target, level, penetration, armour).amount);
        }
        Operation::Brawl { rounds } => out.swings = Some(combat.brawl(rounds)?),
        Operation::Improve { slot, skill, success } => {
            combat.improve(slot, skill.into(), success)?
        }
        Operation::EndTest {} => out.exit = Some(combat.exit_test()?.into()),
        Operation::Leave {} => out.result = Some(combat.leave()?),
        Operation::Report {} => out.result = Some(combat.report()),
    }
    Ok(())
}

fn set(combat: &mut Combat, changes: Set) -> Result<(), SimError> {
    if changes.reset {
        combat.fighters = Fighters::default();
    }
    if let Some(state) = changes.rng {
        combat.rng.set_state(state);
    }
    if let Some(patch) = changes.battle {
        patch.apply_to(&mut combat.battle);
        check_battle(&combat.battle)?;
    }
    for (key, patch) in changes.fighters {
        let slot = Slot::all().find(|slot| slot.to_string() == key).ok_or_else(|| {
            SimError::invalid("a slot is 0 to 12").within(key.as_str()).within("fighters")
        })?;
        patch.apply_to(&mut combat.fighters[slot]);
    }
    if let Some(cell) = changes.fill {
        *combat.surface_mut() = Grid::filled(cell);
    }
    for (index, (column, row, cell)) in changes.cells.into_iter().enumerate() {
        let square = Square::try_from([column, row])
            .map_err(|cause| SimError::invalid(cause).within(index).within("cells"))?;
        combat.surface_mut()[square] = cell;
    }
    if let Some(shapes) = changes.shapes {
        combat.tables_mut().shapes = shapes;
    }
    Ok(())
}

pub(super) fn check_battle(battle: &Battle) -> Result<(), SimError> {
    let refuse = |key: &str, cause| Err(SimError::invalid(cause).within(key).within("battle"));
    if battle.difficulty > 2 {
        return refuse("difficulty", "a difficulty is 0, 1 or 2");
    }
    if battle.order.len() > 5 || !battle.order.iter().all(|slot| slot.is_party()) {
        return refuse("order", "a marching order has up to five slots, each 0 to 4");
    }
    Ok(())
}

fn draw(rng: &mut Rng, kind: DrawKind, n: Option<Word>) -> Result<i32, SimError> {
    let decides = "the step's own draw";
    Ok(match (kind, n) {
        (DrawKind::Raw, _) => rng.raw(decides),
        (_, None) => return Err(SimError::invalid("the key `n` is missing")),
        (DrawKind::Below, Some(n)) => rng.below(n.0.cast_signed(), decides),
        (DrawKind::Roll, Some(n)) => rng.roll(n.0.cast_signed(), decides),
        (DrawKind::Die, Some(n)) => rng.die(n.0.cast_signed(), decides),
        (DrawKind::Scaled, Some(n)) => rng.scaled(n.0, decides),
    })
}

fn attack(strike: &Strike) -> Result<Attack, SimError> {
    if let Some(index) = strike.adjacent.iter().position(|&slot| slot > 13) {
        let error = SimError::invalid("an adjacent slot is 0 to 13");
        return Err(error.within(index).within("adjacent"));
    }
    let adjacent = strike.adjacent.iter().fold(0, |bits, slot| bits | 1 << slot);
    Ok(Attack { adjacent, cloud: strike.cloud, ..Attack::new(strike.attacker, strike.target) })
}
