//! Any sim, one operation at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use sametick::protocol::Server;
use sametick_core::{Budget, Engine, Options, Session, SimErrorKind, SimKind, Value, snapshot};

use crate::errors::{invalid, malformed, of_sim};
use crate::patience::{QUICK_WORK, wait_for};
use crate::question::engine_named;
use crate::value::{from_python, to_python};

/// A running sim, built from a trace header's `setup`.
///
/// `copy.copy` and `pickle` both give one that goes on exactly as this would.
#[pyclass(module = "sametick")]
pub(crate) struct Sim {
    /// Python needs `Sync`. A second thread that steps the sim is refused before it gets here.
    server: Mutex<Server<'static>>,
    options: Options,
}

fn options(max_work: u64, engine: &str) -> PyResult<Options> {
    let mut options = Options::default();
    options.max_work = max_work;
    options.engine = engine_named(engine)?;
    Ok(options)
}

impl Sim {
    fn running(session: Session, options: Options) -> Self {
        let mut server = Server::new(sametick::sims(), options);
        server.adopt(session);
        Self { server: Mutex::new(server), options }
    }

    fn server(&self) -> MutexGuard<'_, Server<'static>> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_session<T>(&self, look: impl FnOnce(&Session) -> T) -> T {
        look(self.server().session().expect("a sim was adopted at the start"))
    }
}

#[pymethods]
impl Sim {
    #[new]
    #[pyo3(signature = (name, setup, *, max_work = 4_000_000_000, engine = "tuned"))]
    fn new(
        py: Python<'_>,
        name: &str,
        setup: &Bound<'_, PyAny>,
        max_work: u64,
        engine: &str,
    ) -> PyResult<Self> {
        let kind = SimKind::find(sametick::sims(), name).map_err(malformed)?;
        let setup = from_python(setup)?;
        let options = options(max_work, engine)?;
        let session = wait_for(py, max_work, move |_| kind.start(&setup, options))?;
        Ok(Self::running(session.map_err(of_sim)?, options))
    }

    /// A sim from the bytes of a snapshot.
    #[staticmethod]
    #[pyo3(signature = (snapshot, max_work = 4_000_000_000, engine = "tuned"))]
    fn resume(py: Python<'_>, snapshot: &[u8], max_work: u64, engine: &str) -> PyResult<Self> {
        let options = options(max_work, engine)?;
        let session = py.detach(|| snapshot::resume(sametick::sims(), snapshot, options));
        Ok(Self::running(session.map_err(invalid)?, options))
    }

    /// The sim's name, such as `openttd.packets`.
    #[getter]
    fn name(&self) -> &'static str {
        self.with_session(|session| session.kind().info().name)
    }

    /// Performs a step's `in`, and returns its `draws` and `out` as a trace spells them.
    ///
    /// `observe` keeps only those keys of `out`, which is faster for a large state. After an error
    /// or Ctrl-C the sim is as it was.
    #[pyo3(signature = (op, *, skip = 0, observe = None))]
    fn step<'py>(
        &mut self,
        op: &Bound<'py, PyAny>,
        skip: u64,
        observe: Option<Vec<String>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = op.py();
        let mut request = vec![("in", from_python(op)?), ("skip", skip.into())];
        if let Some(keys) = observe {
            request.push(("observe", Value::Array(keys.into_iter().map(Value::String).collect())));
        }
        let request = Value::object(request);
        let quick = Budget::new(QUICK_WORK.min(self.options.max_work));
        let attempt = self.server().step_within(&request, quick);
        let reply = match attempt {
            Err(error) if error.kind() == SimErrorKind::OverBudget => {
                let mut copy = self.server().clone();
                let work = move |budget| copy.step_within(&request, budget).map(|it| (it, copy));
                let (reply, changed) =
                    wait_for(py, self.options.max_work, work)?.map_err(of_sim)?;
                *self.server() = changed;
                reply
            }
            other => other.map_err(of_sim)?,
        };
        to_python(py, &reply)
    }

    /// The whole state, as `sametick run --save` writes it.
    fn snapshot(&self) -> PyResult<Vec<u8>> {
        self.with_session(Session::snapshot).map_err(invalid)
    }

    /// An independent copy.
    fn clone(&self) -> Self {
        Self { server: Mutex::new(self.server().clone()), options: self.options }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Resumption)> {
        let Options { max_work, engine, .. } = self.options;
        let engine = if engine == Engine::Plain { "plain" } else { "tuned" };
        Ok((py.get_type::<Self>().getattr("resume")?, (self.snapshot()?, max_work, engine)))
    }

    fn __repr__(&self) -> String {
        format!("<sametick.Sim {}>", self.name())
    }
}

/// The arguments of [`Sim::resume`].
type Resumption = (Vec<u8>, u64, &'static str);
