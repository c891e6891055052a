//! Flags that mean the same in every command that has them.

use sametick_core::{Budget, Engine, Options};

/// `--max-work`. `main` points to it when an error's message is an `OverBudget`'s.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct WorkFlag {
    /// The limit on work, in units of about one building for one tick; 1e12 is accepted
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_LIMIT)]
    #[arg(value_parser = parse_count, display_order = 800)]
    pub(crate) max_work: u64,
}

impl WorkFlag {
    pub(crate) fn budget(self) -> Budget {
        Budget::new(self.max_work)
    }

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
    #[arg(long, value_enum, default_value = "tuned", display_order = 801)]
    engine: EngineName,
}

impl EngineFlag {
    pub(crate) fn engine(self) -> Engine {
        match self.engine {
            EngineName::Tuned => Engine::Tuned,
            EngineName::Plain => Engine::Plain,
        }
    }
}

/// A whole number, which may be written `1_000_000` or `1e6`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.replace('_', "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let count =
        || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.parse().ok()?)?);
    count().ok_or_else(|| "expected a whole number below 2^64, such as 5000 or 5e3".to_owned())
}
