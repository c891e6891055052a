//! From the list of kinds to their rules.

use std::fmt;

use serde::Serialize;

use super::{ConfigForm, Kind, Rule, Trait};
use crate::rules::BlockStats;

/// Declares [`Kind`], the enum of all their states, and two macros that match on them:
///
/// - `by_kind!(kind, K => K::accepts(..))` names the kind's type;
/// - `by_state!(&machine.own, own => own.has_room(..))` binds its state.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident in $module:ident,)*) => {
        /// Which of the spec's rules a block follows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Each kind's traits, as bits.
            const TRAITS: [u32; 256] = {
                let mut all = [0; 256];
                $(all[Self::$kind as usize] = Trait::bits(<$module::$kind as Rule>::TRAITS);)*
                all
            };

            /// The kind with this discriminant. It compiles to a comparison.
            #[inline(always)]
            pub(crate) fn from_byte(byte: u8) -> Self {
                match byte {
                    $(byte if byte == Self::$kind as u8 => Self::$kind,)*
                    _ => Self::Inert,
                }
            }
        }

        /// The part of a machine's state that only its kind has.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) enum Own {
            $($kind($module::$kind),)*
        }

        impl Own {
            pub(crate) fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)*
                }
            }
        }

        $(impl OwnState for $module::$kind {
            fn into_own(self) -> Own {
                Own::$kind(self)
            }

            #[inline(always)]
            fn of(own: &Own) -> &Self {
                let Own::$kind(state) = own else { unreachable!("a building of another kind") };
                state
            }

            #[inline(always)]
            fn of_mut(own: &mut Own) -> &mut Self {
                let Own::$kind(state) = own else { unreachable!("a building of another kind") };
                state
            }
        })*

        macro_rules! by_kind {
            ($which:expr, $name:ident => $body:expr) => {
                match $which {
                    $($crate::blocks::Kind::$kind => {
                        type $name = $crate::blocks::$module::$kind;
                        $body
                    })*
                }
            };
        }

        macro_rules! by_state {
            ($own:expr, $name:ident => $body:expr) => {
                match $own {
                    $($crate::blocks::Own::$kind($name) => $body,)*
                }
            };
        }

        pub(crate) use {by_kind, by_state};
    };
}

pub(super) use kinds;

impl Kind {
    #[inline(always)]
    pub(crate) fn has(self, which: Trait) -> bool {
        Self::TRAITS[self as usize] & which.bit() != 0
    }

    /// Whether it carries things toward a front that `rot` turns, as a belt, stack belt or conduit
    /// does.
    pub fn rotates(self) -> bool {
        self.has(Trait::Rotates)
    }

    /// Whether it is one of the three kinds of bridge.
    pub fn is_bridge(self) -> bool {
        matches!(self, Self::BufferedBridge | Self::PhaseBridge | Self::LiquidBridge)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl BlockStats {
    pub(crate) fn config_form(&self) -> ConfigForm {
        super::by_kind!(self.kind, K => K::config_form(self))
    }
}
