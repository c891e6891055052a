//! Telling whoever listens how far a long answer has come.

use std::fmt;
use std::sync::OnceLock;

/// What a listener makes for each piece of work. It is told of each step, and dropped at the end.
type Display = Box<dyn Fn(u64) + Send + Sync>;

static LISTENER: OnceLock<fn(&'static str, u64) -> Display> = OnceLock::new();

/// A piece of work with a known number of steps. With no listener it does nothing, and it never
/// changes an answer.
///
/// ```
/// let progress = sametick_kit::Progress::start("running", 20);
/// (0..20).for_each(|_| progress.add(1));
/// ```
pub struct Progress(Option<Display>);

impl Progress {
    /// Sets the program's one listener, which is given each piece's label and steps. Only the
    /// first call counts.
    pub fn listen(listener: fn(&'static str, u64) -> Display) {
        LISTENER.get_or_init(|| listener);
    }

    /// Announces a piece of work.
    pub fn start(label: &'static str, steps: u64) -> Self {
        Self(LISTENER.get().map(|listener| listener(label, steps)))
    }

    /// Counts steps as done.
    pub fn add(&self, steps: u64) {
        if let Some(display) = &self.0 {
            display(steps);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
