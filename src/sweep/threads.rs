//! The library's only use of rayon, for sweeps and for batches of traces.

use rayon::prelude::*;

/// The number of jobs that run at once.
pub(crate) fn count() -> usize {
    rayon::current_num_threads()
}

/// Each job's result, in order. A thread takes one job at a time, since their costs can differ a
/// thousandfold.
pub(crate) fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Send + Sync) -> Vec<R> {
    jobs.into_par_iter().with_max_len(1).map(work).collect()
}
