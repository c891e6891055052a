//! A battle as typed stages.

use std::fmt;

use self::stage::{Exited, Fighting, Generated, Left, Passed, Requested, Settled};
use crate::{
    Assumptions, Attack, Battle, Combat, Fighters, Normalised, Opening, Outcome, Request, Rng,
    RuleError, Slot, Swing, Tables,
};

/// The stages of a [`Pipeline`], in order. Only the stage before can make one.
pub mod stage {
    use crate::Opening;

    /// The request is normalised.
    #[derive(Clone, Debug)]
    pub struct Requested(pub(super) ());

    /// The levels are built, and their enemies not yet settled.
    #[derive(Clone, Debug)]
    pub struct Generated {
        pub(super) colour_number: i32,
    }

    /// The levels are as the original writes them to disk.
    #[derive(Clone, Debug)]
    pub struct Settled(pub(super) ());

    /// The level pass has placed the party.
    #[derive(Clone, Debug)]
    pub struct Passed(pub(super) Opening);

    /// The first enemies are placed, and the root loop runs.
    #[derive(Clone, Debug)]
    pub struct Fighting(pub(super) Opening);

    /// The exit test has ended the root loop.
    #[derive(Clone, Debug)]
    pub struct Exited(pub(super) ());

    /// The battle is over, and its caller has yet to act on the result.
    #[derive(Clone, Debug)]
    pub struct Left(pub(super) ());
}

/// A battle at one [`stage`]. Each step consumes it and gives the next stage, so the steps cannot
/// be called out of order. The [crate's front page](crate) plays one through.
///
/// ```compile_fail,E0599
/// # use sametick_darklands::{Combat, Request, Rng, files};
/// let combat = Combat::new(files::invented(), Rng::from_state(1));
/// let requested = combat.request(Request::from([21, 7, 0, 1, 2, -1, 0, 0, -1, 0, 0]));
/// requested.level_pass(); // The levels have been neither generated nor settled.
/// ```
#[derive(Clone, Debug)]
pub struct Pipeline<S> {
    combat: Box<Combat>,
    request: Normalised,
    stage: S,
}

/// A step that stopped, with the pipeline as it was before the step.
///
/// Supply what was missing and try again, or let `?` keep only the [`RuleError`].
#[non_exhaustive]
pub struct Stopped<S> {
    /// The gap.
    pub error: RuleError,
    /// The unchanged pipeline.
    pub pipeline: Box<Pipeline<S>>,
}

/// What the exit test decided.
#[derive(Clone, Debug)]
pub enum ExitTest {
    /// The root loop goes on.
    Continues(Pipeline<Fighting>),
    /// The root loop ends.
    Exits(Pipeline<Exited>),
}

impl Combat {
    /// Starts a [`Pipeline`] by normalising a request. Grade R.
    pub fn request(mut self, request: Request) -> Pipeline<Requested> {
        let request = self.normalise(request);
        Pipeline { combat: Box::new(self), request, stage: Requested(()) }
    }
}

impl<S> Pipeline<S> {
    /// The state.
    pub fn combat(&self) -> &Combat {
        &self.combat
    }

    /// The normalised request.
    pub fn request(&self) -> &Normalised {
        &self.request
    }

    /// The generator, to observe it or to account for the rest of the game's draws.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.combat.rng
    }

    /// The values assumed for what is unknown.
    pub fn assume_mut(&mut self) -> &mut Assumptions {
        &mut self.combat.assume
    }

    /// The game's data, to supply what a stop found missing.
    pub fn tables_mut(&mut self) -> &mut Tables {
        self.combat.tables_mut()
    }

    /// Gives up the order of the stages, and keeps the state.
    pub fn into_combat(self) -> Combat {
        *self.combat
    }

    fn into_stage<T>(self, stage: T) -> Pipeline<T> {
        Pipeline { combat: self.combat, request: self.request, stage }
    }

    fn stopped(self, error: RuleError) -> Stopped<S> {
        Stopped { error, pipeline: Box::new(self) }
    }

    fn advance<T>(
        mut self,
        step: impl FnOnce(&mut Combat, &S) -> Result<T, RuleError>,
    ) -> Result<Pipeline<T>, Stopped<S>> {
        match self.combat.atomically(|combat| step(combat, &self.stage)) {
            Ok(next) => Ok(self.into_stage(next)),
            Err(error) => Err(self.stopped(error)),
        }
    }
}

impl Pipeline<Requested> {
    /// Builds the levels of family 7, 8 or 9. Grade R+, but reseeding is R.
    pub fn generate(self) -> Result<Pipeline<Generated>, Stopped<Requested>> {
        let request = self.request;
        self.advance(|combat, _| Ok(Generated { colour_number: combat.generate(&request)? }))
    }
}

impl Pipeline<Generated> {
    /// Settles colours, roles, leaders, drill and money. Grade R+.
    pub fn settle(self) -> Result<Pipeline<Settled>, Stopped<Generated>> {
        self.advance(|combat, stage| combat.settle(stage.colour_number).map(|_| Settled(())))
    }
}

impl Pipeline<Settled> {
    /// Goes over the levels' files (grade D) and places the party (grade R).
    pub fn level_pass(self) -> Result<Pipeline<Passed>, Stopped<Settled>> {
        self.advance(|combat, _| combat.level_pass().map(Passed))
    }
}

impl Pipeline<Passed> {
    /// Shows the start level, places the enemies that the party finds and readies the party's
    /// weapons. Grade R.
    pub fn place(self) -> Result<Pipeline<Fighting>, Stopped<Passed>> {
        self.advance(|combat, stage| {
            let mut opening = stage.0.clone();
            combat.deploy(&mut opening)?;
            Ok(Fighting(opening))
        })
    }
}

impl Pipeline<Fighting> {
    /// How the battle began.
    pub fn opening(&self) -> &Opening {
        &self.stage.0
    }

    /// The fighters, for what the rest of the game does: orders, targets and movement.
    pub fn fighters_mut(&mut self) -> &mut Fighters {
        &mut self.combat.fighters
    }

    /// The battle's fields, for what the rest of the game does: the clock, and `real`.
    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.combat.battle
    }

    /// See [`Combat::scan`]. Grade R.
    pub fn scan(&mut self) -> Result<Vec<Slot>, RuleError> {
        self.combat.scan()
    }

    /// See [`Combat::ready_hand_weapon`]. Grade E.
    pub fn ready_hand_weapon(&mut self, slot: Slot) -> Result<(), RuleError> {
        self.combat.ready_hand_weapon(slot)
    }

    /// See [`Combat::ready_missile_weapon`]. Grade E.
    pub fn ready_missile_weapon(&mut self, slot: Slot) -> Result<(), RuleError> {
        self.combat.ready_missile_weapon(slot)
    }

    /// See [`Combat::swing`]. Grades E and R.
    pub fn swing(&mut self, attack: Attack) -> Result<Swing, RuleError> {
        self.combat.swing(attack)
    }

    /// See [`Combat::apply`]. Grade E.
    pub fn apply(&mut self, slot: Slot) {
        self.combat.apply(slot);
    }

    /// See [`Combat::brawl`]. Grade S.
    pub fn brawl(&mut self, rounds: u16) -> Result<u32, RuleError> {
        self.combat.brawl(rounds)
    }

    /// See [`Combat::exit_test`]. Grade R.
    pub fn exit_test(mut self) -> Result<ExitTest, Stopped<Fighting>> {
        match self.combat.exit_test() {
            Ok(true) => Ok(ExitTest::Exits(self.into_stage(Exited(())))),
            Ok(false) => Ok(ExitTest::Continues(self)),
            Err(error) => Err(self.stopped(error)),
        }
    }
}

impl Pipeline<Exited> {
    /// See [`Combat::leave`]. Grade R.
    pub fn leave(self) -> Result<Pipeline<Left>, Stopped<Exited>> {
        self.advance(|combat, _| combat.leave().map(|_| Left(())))
    }
}

impl Pipeline<Left> {
    /// The caller's report: the final result, and the state for the next request. See
    /// [`Combat::report`]. Grades D and R.
    pub fn report(mut self) -> (Outcome, Combat) {
        (self.combat.report(), *self.combat)
    }
}

// The pipeline holds every table, which would bury the error.
impl<S> fmt::Debug for Stopped<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stopped").field("error", &self.error).finish_non_exhaustive()
    }
}

impl<S> fmt::Display for Stopped<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<S> std::error::Error for Stopped<S> {}

impl<S> From<Stopped<S>> for RuleError {
    fn from(stopped: Stopped<S>) -> Self {
        stopped.error
    }
}
