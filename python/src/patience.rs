//! Long work that lets other Python threads run, and answers Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{io, process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sametick_core::Budget;

/// This much work, about a millisecond, is not worth giving up the GIL for.
pub(crate) const QUICK_WORK: u64 = 100_000;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// As much as a program's main thread has, which the readers' limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

static IMPORTER: LazyLock<u32> = LazyLock::new(process::id);

pub(crate) fn remember_process() {
    LazyLock::force(&IMPORTER);
}

/// A process that `multiprocessing` forked has rayon's pool without its threads, and would wait
/// for them for ever. There, `work` gets a pool of its own.
pub(crate) fn with_live_threads<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if process::id() == *IMPORTER {
        return Ok(work());
    }
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    Ok(pool.map_err(io::Error::other)?.install(work))
}

/// Does `work` on another thread, while this one looks for signals without holding the GIL.
///
/// After Ctrl-C the call ends at once. The work ends when it next pays from its budget, and its
/// result is dropped.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python<'_>,
    max_work: u64,
    work: impl FnOnce(Budget) -> T + Send + 'static,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let budget = Budget::new(max_work).stopped_by(Arc::clone(&stop));
    let (sender, receiver) = mpsc::channel();
    let report = move || sender.send(with_live_threads(|| work(budget))).ok();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(report)?;
    // Only so that the closure below may borrow it.
    let receiver = Mutex::new(receiver);
    loop {
        let received = py.detach(|| receiver.lock().ok().map(|it| it.recv_timeout(BETWEEN_LOOKS)));
        match received {
            Some(Ok(result)) => return Ok(result?),
            Some(Err(RecvTimeoutError::Timeout)) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            _ => return Err(PyRuntimeError::new_err("sametick failed; please report the input")),
        }
    }
}
