//! The keywords whose meaning the interpreter needs (spec sections 3, 4 and 7).

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Defines an enum whose variants are the given words.
macro_rules! keywords {
    ($(#[$doc:meta])* $keyword:ident: $($variant:ident $word:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $keyword {
            $(
                #[doc = concat!("`", $word, "`")]
                $variant,
            )*
        }

        impl $keyword {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
            pub(crate) const WORDS: &[&str] = &[$($word,)*];

            /// The one that is spelt exactly so.
            pub fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// How a program spells it.
            pub const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl fmt::Display for $keyword {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

keywords! {
    /// What `op` computes.
    Operator:
    Add "add", Sub "sub", Mul "mul", Div "div", Idiv "idiv", Mod "mod", Emod "emod", Pow "pow",
    Equal "equal", NotEqual "notEqual", Land "land", LessThan "lessThan", LessThanEq "lessThanEq",
    GreaterThan "greaterThan", GreaterThanEq "greaterThanEq", StrictEqual "strictEqual", Shl "shl",
    Shr "shr", Ushr "ushr", Or "or", And "and", Xor "xor", Not "not", Max "max", Min "min",
    Angle "angle", AngleDiff "angleDiff", Len "len", Noise "noise", Abs "abs", Sign "sign",
    Log "log", Logn "logn", Log10 "log10", Floor "floor", Ceil "ceil", Round "round", Sqrt "sqrt",
    Rand "rand", Sin "sin", Cos "cos", Tan "tan", Asin "asin", Acos "acos", Atan "atan",
}

keywords! {
    /// The condition of a `jump` or `select`.
    Test:
    Equal "equal", NotEqual "notEqual", LessThan "lessThan", LessThanEq "lessThanEq",
    GreaterThan "greaterThan", GreaterThanEq "greaterThanEq", StrictEqual "strictEqual",
    Always "always",
}

keywords! {
    /// What a `sensor` asks or a `control` sets. As a value it is written with an `@`.
    Property:
    TotalItems "totalItems", FirstItem "firstItem", TotalLiquids "totalLiquids",
    TotalPower "totalPower", ItemCapacity "itemCapacity", LiquidCapacity "liquidCapacity",
    PowerCapacity "powerCapacity", PowerNetStored "powerNetStored",
    PowerNetCapacity "powerNetCapacity", PowerNetIn "powerNetIn", PowerNetOut "powerNetOut",
    Ammo "ammo", AmmoCapacity "ammoCapacity", CurrentAmmoType "currentAmmoType",
    MemoryCapacity "memoryCapacity", Health "health", MaxHealth "maxHealth", Heat "heat",
    Shield "shield", Armor "armor", Efficiency "efficiency", Progress "progress",
    Timescale "timescale", Rotation "rotation", X "x", Y "y", VelocityX "velocityX",
    VelocityY "velocityY", ShootX "shootX", ShootY "shootY", CameraX "cameraX", CameraY "cameraY",
    CameraWidth "cameraWidth", CameraHeight "cameraHeight", DisplayWidth "displayWidth",
    DisplayHeight "displayHeight", BufferSize "bufferSize", Operations "operations", Size "size",
    Solid "solid", Dead "dead", Range "range", Shooting "shooting", Boosting "boosting",
    MineX "mineX", MineY "mineY", Mining "mining", BuildX "buildX", BuildY "buildY", PingX "pingX",
    PingY "pingY", PingText "pingText", Building "building", Breaking "breaking", Speed "speed",
    Team "team", Type "type", Flag "flag", Flying "flying", Controlled "controlled",
    Controller "controller", Name "name", PayloadCount "payloadCount", PayloadType "payloadType",
    TotalPayload "totalPayload", PayloadCapacity "payloadCapacity", MaxUnits "maxUnits", Id "id",
    SelectedBlock "selectedBlock", SelectedRotation "selectedRotation",
    BulletLifetime "bulletLifetime", BulletTime "bulletTime", Enabled "enabled", Shoot "shoot",
    Shootp "shootp", Config "config", Color "color",
}

impl Property {
    pub(super) fn is_of_power(self) -> bool {
        use Property::{PowerNetCapacity, PowerNetIn, PowerNetOut, PowerNetStored, TotalPower};
        matches!(self, PowerNetIn | PowerNetOut | PowerNetStored | PowerNetCapacity | TotalPower)
    }
}

impl Serialize for Property {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = String::deserialize(deserializer)?;
        Self::from_word(&word).ok_or_else(|| de::Error::custom("no property has this name"))
    }
}
