//! The library's only use of threads, for sweeps and for batches of traces.

/// The number of jobs that run at once.
#[cfg(feature = "threads")]
pub(crate) fn count() -> usize {
    rayon::current_num_threads()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn count() -> usize {
    1
}

/// Each job's result, in order. A thread takes one job at a time, since their costs can differ a
/// thousandfold.
#[cfg(feature = "threads")]
pub(crate) fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Send + Sync) -> Vec<R> {
    use rayon::prelude::*;
    jobs.into_par_iter().with_max_len(1).map(work).collect()
}

#[cfg(not(feature = "threads"))]
pub(crate) fn map<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> R + Send + Sync) -> Vec<R> {
    jobs.into_iter().map(work).collect()
}
