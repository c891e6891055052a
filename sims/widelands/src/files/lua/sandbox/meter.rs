//! The limits on what scripts may use. Once one is reached, nothing more runs.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::files::FileErrorKind;
use crate::files::lua::fault::{Fallible, Fault};

/// For one script and all that it makes run. A shipped file takes a few thousand.
const MOST_INSTRUCTIONS: u64 = 20_000_000;
pub(super) const MOST_LUA_BYTES: usize = 64 << 20;
/// Lua shares equal strings and we copy them, so its own limit on memory is not enough. The whole
/// game takes under a megabyte.
const MOST_KEPT_BYTES: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_PER_SCRIPT: Duration = Duration::from_millis(5);
const MOST_SCRIPTS: u32 = 20_000;

pub(in crate::files::lua) struct Meter {
    instructions: Cell<u64>,
    kept_bytes: Cell<usize>,
    scripts: Cell<u32>,
    start: Instant,
    stop: RefCell<Option<Fault>>,
}

impl Meter {
    #[expect(
        clippy::disallowed_methods,
        reason = "one instruction may copy megabytes, so their count cannot bound the time"
    )]
    pub(super) fn new() -> Self {
        Self {
            instructions: Cell::new(0),
            kept_bytes: Cell::new(0),
            scripts: Cell::new(0),
            start: Instant::now(),
            stop: RefCell::new(None),
        }
    }

    /// Ends the load in a way that no script can catch. The first cause counts.
    pub(in crate::files::lua) fn halt(&self, kind: FileErrorKind, cause: String) -> Fault {
        self.stop.borrow_mut().get_or_insert_with(|| Fault::new(kind, cause)).clone()
    }

    pub(in crate::files::lua) fn stopped(&self) -> Option<Fault> {
        self.stop.borrow().clone()
    }

    /// Goes on after a file that does not matter has asked for what is not here.
    pub(in crate::files::lua) fn forget_what_is_unsupported(&self) {
        self.stop.borrow_mut().take_if(|fault| fault.kind == FileErrorKind::Unsupported);
    }

    pub(super) fn out_of_memory(&self) -> Fault {
        let cause = format!("the scripts need more than {} MiB of memory", MOST_LUA_BYTES >> 20);
        self.halt(FileErrorKind::Limit, cause)
    }

    /// A script that no other has started gets instructions of its own, and a little more time.
    pub(super) fn start_afresh(&self) -> Fallible<()> {
        self.instructions.set(0);
        self.scripts.set(self.scripts.get() + 1);
        if self.scripts.get() > MOST_SCRIPTS {
            let cause = format!("there are more than {MOST_SCRIPTS} scripts to run");
            return Err(self.halt(FileErrorKind::Limit, cause));
        }
        Ok(())
    }

    pub(super) fn instructions_left(&self) -> u64 {
        MOST_INSTRUCTIONS.saturating_sub(self.instructions.get())
    }

    pub(in crate::files::lua) fn charge(&self, instructions: u64) -> Fallible<()> {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        let patience = PATIENCE + PATIENCE_PER_SCRIPT * self.scripts.get();
        let cause = if self.instructions.get() > MOST_INSTRUCTIONS {
            format!(
                "it runs past the limit of {} million instructions",
                MOST_INSTRUCTIONS / 1_000_000
            )
        } else if self.start.elapsed() > patience {
            format!("still running after {} seconds", patience.as_secs())
        } else {
            return self.stopped().map_or(Ok(()), Err);
        };
        Err(self.halt(FileErrorKind::Limit, cause + "; is there an endless loop?"))
    }

    /// Accounts for something that is copied out of Lua.
    pub(in crate::files::lua) fn keep(&self, bytes: usize) -> Fallible<()> {
        const PER_VALUE: usize = 64;
        self.kept_bytes.set(self.kept_bytes.get().saturating_add(PER_VALUE + bytes));
        if self.kept_bytes.get() > MOST_KEPT_BYTES {
            let cause = format!("the definitions need more than {} MiB", MOST_KEPT_BYTES >> 20);
            return Err(self.halt(FileErrorKind::Limit, cause));
        }
        Ok(())
    }
}

/// The instructions that it is worth to compile a text. Lua takes quadratic time over a long run
/// of jumps, such as `a or b or c`, and nothing can interrupt it.
pub(super) fn price_of_compiling(text: &[u8]) -> u64 {
    const JUMPS: [&[u8]; 5] = [b"or", b"and", b"elseif", b"goto", b"break"];
    let words = text.split(|byte| !byte.is_ascii_alphabetic());
    let labels = text.windows(2).filter(|pair| pair == b"::").count();
    let jumps = (words.filter(|word| JUMPS.iter().any(|jump| word.ends_with(jump))).count()
        + labels) as u64;
    1000 + text.len() as u64 + jumps * jumps / 50
}
