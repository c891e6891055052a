//! Long work that lets other Python threads run, and answers Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sametick_core::Budget;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);
/// As much as a program's main thread has, which the readers' limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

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
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(budget)).ok())?;
    // Only so that the closure below may borrow it.
    let receiver = Mutex::new(receiver);
    loop {
        let received = py.detach(|| receiver.lock().ok().map(|it| it.recv_timeout(BETWEEN_LOOKS)));
        match received {
            Some(Ok(result)) => return Ok(result),
            Some(Err(RecvTimeoutError::Timeout)) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            _ => return Err(PyRuntimeError::new_err("sametick failed; please report the input")),
        }
    }
}
