//! The operations of a production site, and those that a training site adds.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Levels, Vessel};

/// Both enums have to be flat, so that a misspelt op is compared with all of its sim's.
macro_rules! site_ops {
    (
        both { $($(#[$doc:meta])* $op:ident { $($(#[$with:meta])* $field:ident: $kind:ty),* $(,)? },)* }
        training { $($own:tt)* }
    ) => {
        /// What is done to a site. Times are in milliseconds.
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's text covers its fields")]
        pub enum ProductionOp {
            $($(#[$doc])* $op { $($(#[$with])* $field: $kind),* },)*
        }

        /// What is done to a training site. Times are in milliseconds.
        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "each variant's text covers its fields")]
        pub enum TrainingOp {
            $($(#[$doc])* $op { $($(#[$with])* $field: $kind),* },)*
            $($own)*
        }

        impl TrainingOp {
            /// The same op for a production site, unless it is about soldiers.
            pub(super) fn for_production(self) -> Option<ProductionOp> {
                match self {
                    $(Self::$op { $($field),* } => Some(ProductionOp::$op { $($field),* }),)*
                    _ => None,
                }
            }
        }
    };
}

site_ops! {
    both {
        /// Fires what is due before `ms` from now or, if `inclusive`, at that time too.
        Advance {
            ms: u32,
            #[serde(default)]
            inclusive: bool,
        },
        /// While `on`, queues below their limit are filled at once.
        KeepFull { on: bool },
        /// While `on`, wares leave the flag at once.
        ClearFlag { on: bool },
        /// One `item` arrives at the interval `every`; 0 ends it.
        Supply { item: String, every: u32 },
        /// The first ware leaves the flag at the interval `every`; 0 ends it.
        Pickup { every: u32 },
        /// Adds one `item` to its queue.
        Deliver { item: String },
        /// Sets the content of the queue of `item`.
        SetInput { item: String, count: u32 },
        /// Sets the limit of the queue of `item`.
        SetLimit { item: String, count: u32 },
        /// Sets what the economy answers for `item`.
        Demand { item: String, needed: bool },
        /// The player's stop switch.
        Stop { on: bool },
        /// The player's switch for infinite production.
        Infinite { on: bool },
        /// A worker answers the request of the slot `for`.
        WorkerArrives {
            #[serde(rename = "type")]
            kind: String,
            #[serde(default)]
            experience: u32,
            #[serde(rename = "for")]
            slot: usize,
        },
        /// Sends off the worker in `slot`, counted from 0.
        Evict { slot: usize },
        /// The worker who was away is back, perhaps `carrying` a ware; not `ok` if he failed.
        WorkerBack {
            ok: bool,
            #[serde(default)]
            carrying: Option<String>,
        },
        /// Someone else puts a `ware` on the flag.
        FlagPut { ware: String },
        /// Someone else takes the ware with the index `at` from the flag.
        FlagTake { at: usize },
        /// The economy routes the flag's ware with the index `at` into the site.
        Fetch { at: usize },
        /// Sets the `amount` of one `node` of the ground.
        SetGround { node: usize, amount: u8 },
        /// Starts a `program` on top of the stack.
        Force { program: String },
        /// Sets whether a fleet in reach lacks a vessel of this `kind`, and whether the shore has room.
        Fleet { kind: Vessel, needed: bool, room: bool },
        /// Sets the wares that each unfinished hull lacks, the free `spots`, and whether a ship is
        /// `wanted`.
        Shore { hulls: Vec<Option<Vec<String>>>, spots: u32, wanted: bool },
        /// Asks whether the line `action` would load.
        Check { action: String },
    }
    training {
        /// A soldier with these `levels` comes in. There has to be a request.
        SoldierArrives { levels: Levels },
        /// Such a soldier arrives at the interval `every` if he fits the request; 0 ends it.
        SupplySoldiers { levels: Levels, every: u32 },
        /// The player allows this `count` of soldiers.
        SetCapacity { count: u32 },
        /// The player sends out the soldier with the index `at`.
        Expel { at: usize },
        /// Whether the economy has a soldier on his way.
        Coming { on: bool },
    }
}
