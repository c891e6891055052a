//! Sims chosen by name at run time.

use std::fmt;

use schemars::{Schema, SchemaGenerator};

use crate::snapshot::{self, SnapshotError};
use crate::{
    Budget, Context, Draw, Engine, Generator, OverBudget, Sim, SimError, SimInfo, UnknownName,
    Value, Wanted,
};

/// How sims are run. No option changes a result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The limit of each session's [`Budget`].
    pub max_work: u64,
    /// The implementation, for sims that have two.
    pub engine: Engine,
}

impl Default for Options {
    fn default() -> Self {
        Self { max_work: Budget::DEFAULT_LIMIT, engine: Engine::default() }
    }
}

/// A [`Sim`] behind JSON values.
trait AnySim: Send {
    fn apply(&mut self, op: &Value, context: &mut Context<'_>) -> Result<Value, SimError>;
    fn generator(&mut self) -> Option<&mut dyn Generator>;
    fn snapshot(&self) -> Result<Vec<u8>, SnapshotError>;
    fn duplicate(&self) -> Box<dyn AnySim>;
}

fn read_op<S: Sim>(op: &Value) -> Result<S::Op, SimError> {
    if op.get("op").and_then(Value::as_str).is_none() {
        return Err(SimError::invalid("expected an object whose `op` names an operation"));
    }
    op.to()
}

impl<S: Sim> AnySim for S {
    fn apply(&mut self, op: &Value, context: &mut Context<'_>) -> Result<Value, SimError> {
        let observation = Sim::apply(self, read_op::<S>(op)?, context);
        Value::of(&observation.map_err(|error| error.located_in(op))?)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Sim::generator(self)
    }

    fn snapshot(&self) -> Result<Vec<u8>, SnapshotError> {
        snapshot::save(self)
    }

    fn duplicate(&self) -> Box<dyn AnySim> {
        Box::new(self.clone())
    }
}

/// The JSON Schemas of a sim's three types.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Schemas {
    /// A header's `setup`.
    pub setup: Schema,
    /// A step's `in`.
    pub op: Schema,
    /// A step's `out`.
    pub observation: Schema,
}

type Started<E> = Result<Box<dyn AnySim>, E>;

/// One entry of a registry: a [`Sim`] type that can be started without naming the type.
#[derive(Clone, Copy, Debug)]
pub struct SimKind {
    info: SimInfo,
    start: fn(&Value, &mut Context<'_>) -> Started<SimError>,
    resume: fn(&[u8], &mut Context<'_>) -> Started<SnapshotError>,
    check_op: fn(&Value) -> Result<(), SimError>,
    rng_setup: fn(u64) -> Option<Value>,
    schemas: fn(&mut SchemaGenerator) -> Schemas,
}

impl SimKind {
    /// The entry for `S`.
    pub const fn of<S: Sim>() -> Self {
        Self {
            info: S::INFO,
            start: |setup, context| {
                Ok(Box::new(S::new(setup.to()?, context).map_err(|e| e.located_in(setup))?))
            },
            resume: |bytes, context| Ok(Box::new(snapshot::restore_in::<S>(bytes, context)?)),
            check_op: |op| read_op::<S>(op).map(drop),
            rng_setup: S::rng_setup,
            schemas: |generator| Schemas {
                setup: generator.subschema_for::<S::Setup>(),
                op: generator.subschema_for::<S::Op>(),
                observation: generator.subschema_for::<S::Observation>(),
            },
        }
    }

    /// The entry of `sims` that has this name.
    pub fn find(sims: &[SimKind], name: &str) -> Result<SimKind, UnknownName> {
        (sims.iter().find(|kind| kind.info.name == name).copied())
            .ok_or_else(|| UnknownName::new("sim", name, sims.iter().map(|kind| kind.info.name)))
    }

    /// The sim's name, original and example.
    pub fn info(&self) -> &SimInfo {
        &self.info
    }

    /// Checks an operation's keys and types without performing it. An error's path starts with
    /// `in`.
    pub fn check_op(&self, op: &Value) -> Result<(), SimError> {
        (self.check_op)(op).map_err(|error| error.within("in"))
    }

    /// See [`Sim::rng_setup`].
    pub fn rng_setup(&self, seed: u64) -> Option<Value> {
        (self.rng_setup)(seed)
    }

    /// References to the sim's schemas, whose definitions are added to `generator`.
    pub fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas {
        (self.schemas)(generator)
    }

    /// Starts a session from a header's `setup`. An error's path starts with `setup`.
    pub fn start(&self, setup: &Value, options: Options) -> Result<Session, SimError> {
        self.session(options, |context| (self.start)(setup, context))
            .map_err(|error| error.within("setup"))
    }

    /// Starts a session from a snapshot of this sim.
    pub fn resume(&self, snapshot: &[u8], options: Options) -> Result<Session, SnapshotError> {
        self.session(options, |context| (self.resume)(snapshot, context))
    }

    fn session<E>(
        &self,
        options: Options,
        begin: impl FnOnce(&mut Context<'_>) -> Started<E>,
    ) -> Result<Session, E> {
        let mut budget = Budget::new(options.max_work);
        let mut context = Context::new(&mut budget, options.engine, Wanted::All);
        let sim = begin(&mut context)?;
        let setup_warnings = context.into_warnings();
        Ok(Session { kind: *self, sim, budget, options, setup_warnings })
    }
}

/// What one step did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The step's first draws, as many as were asked for.
    pub draws: Vec<Draw>,
    /// The number of draws that the step made.
    pub draw_count: u64,
    /// The observations: an object with at least the wanted keys that the step has.
    pub out: Value,
    /// What the sim [warned](Context::warn) of. The first step also has the setup's warnings.
    pub warnings: Vec<String>,
}

/// A running sim of any kind, with its budget.
pub struct Session {
    kind: SimKind,
    sim: Box<dyn AnySim>,
    budget: Budget,
    options: Options,
    /// Held until the first step reports them.
    setup_warnings: Vec<String>,
}

impl Session {
    /// Reading, performing and reporting even an empty step takes about a microsecond.
    const STEP_WORK: u64 = 100;

    /// The kind of sim that runs.
    pub fn kind(&self) -> &SimKind {
        &self.kind
    }

    /// Skips `skip` raw outputs of the generator, performs `op`, and keeps up to `keep_draws` of
    /// its draws. An error's path starts with `in` or `skip`, and the state may then be partly
    /// changed: keep a clone to go on from.
    pub fn step(
        &mut self,
        skip: u64,
        op: &Value,
        wanted: Wanted<'_>,
        keep_draws: usize,
    ) -> Result<Outcome, SimError> {
        self.budget.spend(skip).map_err(|error| SimError::from(error).within("skip"))?;
        self.budget.spend(Self::STEP_WORK).map_err(|error| SimError::from(error).within("in"))?;
        let mut count_before = 0;
        if let Some(generator) = self.sim.generator() {
            generator.skip(skip);
            generator.ledger_mut().observe(keep_draws);
            count_before = generator.ledger_mut().count();
        } else if skip > 0 {
            return Err(SimError::invalid("this sim has no generator to advance").within("skip"));
        }
        let mut context = Context::new(&mut self.budget, self.options.engine, wanted);
        let out = self.sim.apply(op, &mut context);
        let mut warnings = std::mem::take(&mut self.setup_warnings);
        warnings.extend(context.into_warnings());
        let (draws, draw_count) = self.sim.generator().map_or((Vec::new(), 0), |generator| {
            let ledger = generator.ledger_mut();
            (ledger.take(), ledger.count().wrapping_sub(count_before))
        });
        let out = out.map_err(|error| error.within("in"))?;
        Ok(Outcome { draws, draw_count, out, warnings })
    }

    /// Pays for work that the caller does with the results, such as listing draws.
    pub fn spend(&mut self, units: u64) -> Result<(), OverBudget> {
        self.budget.spend(units)
    }

    /// Restores the whole budget, for a session whose steps are separate requests.
    pub fn renew_budget(&mut self) {
        self.budget = Budget::new(self.options.max_work);
    }

    /// Pays for later steps from this budget.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The state as a [snapshot](crate::snapshot).
    pub fn snapshot(&self) -> Result<Vec<u8>, SnapshotError> {
        self.sim.snapshot()
    }
}

impl Clone for Session {
    fn clone(&self) -> Self {
        Self {
            sim: self.sim.duplicate(),
            budget: self.budget.clone(),
            setup_warnings: self.setup_warnings.clone(),
            ..*self
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("sim", &self.kind.info.name).finish_non_exhaustive()
    }
}
