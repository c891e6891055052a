//! Names as one-byte ids.

use std::fmt;

use serde::de;

/// Defines an id that is its name in text formats and one checked byte in binary ones. It wraps an
/// enum, so that indexing an array with it needs no check.
macro_rules! named_id {
    ($(#[$doc:meta])* $id:ident($position:ident), $what:literal: $($constant:ident $name:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id($position);

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        enum $position { $($constant,)* }

        const _: () = assert!($id::COUNT < 256, "these ids have outgrown their byte");

        impl $id {
            $(
                #[doc = concat!("`", $name, "`")]
                pub const $constant: Self = Self($position::$constant);
            )*
        }

        impl $id {
            const NAMES: &[&str] = &[$($name,)*];
            pub(crate) const COUNT: usize = Self::NAMES.len();

            /// Every one, in id order.
            pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
                [$(Self::$constant,)*].into_iter()
            }

            /// The one at this position in the table.
            #[inline]
            pub fn from_id(id: usize) -> Option<Self> {
                match id {
                    $(id if id == Self::$constant.id() => Some(Self::$constant),)*
                    _ => None,
                }
            }

            /// The one with exactly this name. [`str::parse`] also suggests the nearest name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::NAMES.iter().position(|known| *known == name).and_then(Self::from_id)
            }

            /// Its position in the table.
            #[inline]
            pub const fn id(self) -> usize {
                self.0 as usize
            }

            /// The game's internal name for it.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self.id()]
            }
        }

        impl FromStr for $id {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                Self::from_name(name)
                    .ok_or_else(|| UnknownName::new($what, name, Self::NAMES.iter().copied()))
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl fmt::Debug for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    serializer.serialize_str(self.name())
                } else {
                    serializer.serialize_u8(self.0 as u8)
                }
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let id = if deserializer.is_human_readable() {
                    deserializer.deserialize_str(PositionAmong { names: Self::NAMES })?
                } else {
                    u8::deserialize(deserializer)?
                };
                Self::from_id(id.into())
                    .ok_or_else(|| de::Error::custom(format_args!("no {} has the id {id}", $what)))
            }
        }

        impl JsonSchema for $id {
            fn schema_name() -> Cow<'static, str> {
                stringify!($id).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", "enum": Self::NAMES })
            }
        }
    };
}

pub(super) use named_id;

/// Reads a name as its position among `names`.
pub(super) struct PositionAmong {
    pub names: &'static [&'static str],
}

impl de::Visitor<'_> for PositionAmong {
    type Value = u8;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<u8, E> {
        let position = self.names.iter().position(|known| *known == name);
        position.map(|id| id as u8).ok_or_else(|| E::unknown_variant(name, self.names))
    }
}
