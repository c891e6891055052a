//! Flags that mean the same in every command that has them.

use sametick_core::{Budget, Engine, Options, UnknownName};

/// `--max-work`. `main` points to it when an error's message is an `OverBudget`'s.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct WorkFlag {
    /// The limit on work, in units of about one building for one tick; 1e12 is accepted
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT_LIMIT)]
    #[arg(value_parser = parse_count::<u64>, display_order = 800)]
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
    #[arg(long, value_enum, default_value = "tuned", ignore_case = true, display_order = 801)]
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
pub(crate) fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let plain = text.replace('_', "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let count =
        || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.parse().ok()?)?);
    count().and_then(|count| count.try_into().ok()).ok_or_else(|| {
        let bits = 8 * size_of::<T>();
        format!("expected a whole number below 2^{bits}, such as 5000 or 5e3")
    })
}

/// Like [`parse_count`], but not 0.
pub(crate) fn parse_positive<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    match parse_count::<u64>(text) {
        Ok(0) => Err("expected at least 1".to_owned()),
        _ => parse_count(text),
    }
}

/// The choice that `text` names, in any letter case and with any of ` -_` between its words.
pub(crate) fn choose<T: Copy>(
    what: &'static str,
    text: &str,
    choices: &[(impl AsRef<str>, T)],
) -> Result<T, UnknownName> {
    let wanted = text.trim().replace([' ', '_'], "-");
    let found = choices.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(&wanted));
    let names = choices.iter().map(|(name, _)| name.as_ref());
    found.map(|&(_, choice)| choice).ok_or_else(|| UnknownName::new(what, text, names))
}
