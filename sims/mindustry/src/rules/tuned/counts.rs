//! How often each of the tuned engine's shortcuts was taken.

/// What the tuned engine has done for a world so far. It affects no result, and is not saved.
///
/// ```
/// use sametick_mindustry::{Rules, Workload};
/// let mut world = Workload::Works { seed: 1 }.build(Rules::V8, 60)?;
/// world.advance(3600);
/// assert!(world.shortcuts().full_updates < world.work_of(3600) / 3);
/// # Ok::<(), sametick_mindustry::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// Outside lanes, the updates that were run in full. The plain engine runs all of them.
    pub full_updates: u64,
    /// The routines that buildings took up there, to spare the look-ups of their updates.
    pub routines: u64,
    /// The times that a giver began to wait for a signal, rather than try again in every tick.
    pub naps: u64,
    /// The times that a jammed belt came to rest.
    pub resting_belts: u64,
    /// The times that an unloader found that it would have nothing to even out until a change.
    pub stalemates: u64,
    /// The times that all heat was found to have stopped changing.
    pub steady_heats: u64,
    /// The steps that networks with power to spare left out, although their demand had changed.
    pub spared_network_steps: u64,
    /// The ticks that were skipped because the whole world repeats itself.
    pub repeated_ticks: u64,
    /// The ticks that were run with the belts in vector lanes.
    pub lane_ticks: u64,
    /// The sum over those ticks of the buildings that were parked.
    pub parked_updates: u64,
}
