//! Records of plain fields, each declared once with its default.

/// Declares a struct, its `Default`, and a patch that replaces the fields that it has.
macro_rules! record {
    (
        $(#[$about:meta])* $name:ident, $(#[$about_patch:meta])* $patch:ident {
            $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        $(#[$about_patch])*
        #[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $patch {
            $($(#[$doc])* $field: Option<$type>,)*
        }

        impl $patch {
            pub(crate) fn apply_to(self, record: &mut $name) {
                $(if let Some(value) = self.$field {
                    record.$field = value;
                })*
            }
        }
    };
}

/// Declares an enum that the game, and so a trace, spells as small numbers.
macro_rules! numbered {
    ($(#[$about:meta])* $name:ident, $allowed:literal {
        $($(#[$doc:meta])* $variant:ident = $number:literal,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(try_from = "u8", into = "u8")]
        pub enum $name {
            $($(#[$doc])* $variant = $number,)*
        }

        impl From<$name> for u8 {
            fn from(value: $name) -> Self {
                value as u8
            }
        }

        impl TryFrom<u8> for $name {
            type Error = String;

            fn try_from(number: u8) -> Result<Self, String> {
                match number {
                    $($number => Ok(Self::$variant),)*
                    _ => Err(format!("{}, not {number}", $allowed)),
                }
            }
        }
    };
}

pub(super) use {numbered, record};
