//! Numbers and names as people type them.

use sametick_core::UnknownName;

/// A whole number, which may be written `1_000_000` or `1e6`.
pub fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let plain = text.replace('_', "");
    let (digits, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let count =
        || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.parse().ok()?)?);
    count().and_then(|count| count.try_into().ok()).ok_or_else(|| {
        let bits = 8 * size_of::<T>();
        format!("expected a whole number below 2^{bits}, such as 5000 or 5e3")
    })
}

/// The choice that `text` names, in any letter case and with any of ` -_` between its words.
///
/// ```
/// let speeds = [("fast", 1), ("very-fast", 2)];
/// assert_eq!(sametick_kit::words::choose("speed", "Very fast", &speeds), Ok(2));
/// ```
pub fn choose<T: Copy>(
    what: &'static str,
    text: &str,
    choices: &[(impl AsRef<str>, T)],
) -> Result<T, UnknownName> {
    let hyphenated = |name: &str| name.trim().replace([' ', '_'], "-");
    let wanted = hyphenated(text);
    let is_wanted = |name: &str| hyphenated(name).eq_ignore_ascii_case(&wanted);
    let found = choices.iter().find(|(name, _)| is_wanted(name.as_ref()));
    let names = choices.iter().map(|(name, _)| name.as_ref());
    found.map(|&(_, choice)| choice).ok_or_else(|| UnknownName::new(what, text, names))
}

/// Gives a type with `FromStr` and `Display` one spelling in flags and in JSON, and a schema.
///
/// ```
/// struct Percent(u8);
///
/// impl std::str::FromStr for Percent {
///     type Err = std::num::ParseIntError;
///     fn from_str(text: &str) -> Result<Self, Self::Err> {
///         text.trim_end_matches('%').parse().map(Self)
///     }
/// }
///
/// impl std::fmt::Display for Percent {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "{}%", self.0)
///     }
/// }
///
/// sametick_kit::spelled_as_text!(Percent);
/// assert_eq!(serde_json::from_str::<Percent>(r#""75%""#)?.0, 75);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[macro_export]
macro_rules! spelled_as_text {
    ($($type:ty),+ $(,)?) => {$(
        const _: () = {
            use $crate::__private::{schemars, serde};

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(
                    &self,
                    serializer: S,
                ) -> std::result::Result<S::Ok, S::Error> {
                    serializer.collect_str(self)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(
                    deserializer: D,
                ) -> std::result::Result<Self, D::Error> {
                    let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                    text.parse().map_err(|cause| serde::de::Error::custom(format!("{cause:#}")))
                }
            }

            impl schemars::JsonSchema for $type {
                fn inline_schema() -> bool {
                    true
                }

                fn schema_name() -> std::borrow::Cow<'static, str> {
                    stringify!($type).into()
                }

                fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    schemars::json_schema!({"type": "string"})
                }
            }
        };
    )+};
}
