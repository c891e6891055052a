//! Flags that mean the same in every command that has them.

use sametick_core::{Budget, Engine, Options};
use sametick_kit::words::parse_count;

/// `--max-work`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct WorkFlag {
    /// The limit on work, in units of about one building for one tick; 1e12 is accepted
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_LIMIT)]
    #[arg(value_parser = parse_count::<u64>, display_order = 800)]
    pub(crate) max_work: u64,
}

impl WorkFlag {
    pub(crate) fn options(self, engine: EngineFlag) -> Options {
        let mut options = Options::default();
        options.max_work = self.max_work;
        options.engine = engine.engine();
        options
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum EngineName {
    Tuned,
    Plain,
}

/// `--engine`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct EngineFlag {
    /// The fast engine or the readable reference, where a sim has both; results are the same
    #[arg(long, value_enum, default_value = "tuned", ignore_case = true, display_order = 801)]
    engine: EngineName,
}

impl EngineFlag {
    fn engine(self) -> Engine {
        match self.engine {
            EngineName::Tuned => Engine::Tuned,
            EngineName::Plain => Engine::Plain,
        }
    }
}
