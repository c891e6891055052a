//! `openttd.packets` (spec 9.2).

use std::collections::VecDeque;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GAME, REPORT_WORK, RngSetup, VERSION};
use crate::rules::pool::Pool;
use crate::{Packet, Pile, Rng, RuleError, Units};

/// Packet arithmetic, and one pile of waiting cargo.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PacketsSim {
    rng: Rng,
    loose: VecDeque<Packet>,
    pile: Pile,
    pool: Pool,
}

/// The `setup` of `openttd.packets`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PacketsSetup {
    rng: RngSetup,
}

/// An operation of `openttd.packets`. Indices are positions in `loose`, from 0.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct PacketsOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Adds a packet to the end of `loose`.
    Create { packet: Packet },
    /// Splits units off a packet, onto the end of `loose`.
    Split { index: usize, amount: Units },
    /// Takes units off a packet, with their portion of its share.
    Reduce { index: usize, amount: Units },
    /// Merges `other` into `index`, mergeable or not, and removes it.
    Merge { index: usize, other: usize },
    /// Moves a packet from `loose` to the pile.
    Store { index: usize },
    /// Discards units from the pile.
    Truncate { amount: Units },
    /// Sets the packet limit.
    Limit { packets: u32 },
    /// Makes so many draws.
    Random { count: u32 },
}

/// The `out` of `openttd.packets`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct PacketsObservation {
    /// Whether the split succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    ok: Option<bool>,
    /// The units that were truncated.
    #[serde(skip_serializing_if = "Option::is_none")]
    removed: Option<Units>,
    /// The packets outside the pile.
    #[serde(skip_serializing_if = "Option::is_none")]
    loose: Option<Vec<Packet>>,
    /// The pile, front first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pile: Option<Vec<Packet>>,
}

fn loose_at<'a>(
    loose: &'a mut VecDeque<Packet>,
    index: usize,
    key: &'static str,
) -> Result<&'a mut Packet, SimError> {
    let unknown = || SimError::from(RuleError::unknown("loose packet", index)).within(key);
    loose.get_mut(index).ok_or_else(unknown)
}

fn in_amount(error: RuleError) -> SimError {
    SimError::from(error).within("amount")
}

impl PacketsSim {
    fn remove(&mut self, index: usize) -> Packet {
        self.pool.charge(index.min(self.loose.len() - index) / 8);
        self.loose.remove(index).expect("the index was checked")
    }
}

impl Sim for PacketsSim {
    const INFO: SimInfo =
        SimInfo::new("openttd.packets", "Packets that split, merge and are truncated")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Called])
            .example(include_str!("../../scenarios/packets.toml"));
    type Setup = PacketsSetup;
    type Op = PacketsOp;
    type Observation = PacketsObservation;
    type State = Self;

    fn new(setup: PacketsSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        let rng = setup.rng.start();
        Ok(Self { rng, loose: VecDeque::new(), pile: Pile::default(), pool: Pool::default() })
    }

    fn apply(
        &mut self,
        op: PacketsOp,
        context: &mut Context<'_>,
    ) -> Result<PacketsObservation, SimError> {
        let mut out = PacketsObservation::default();
        match op.0 {
            Op::Create { packet } => {
                self.pool.admit()?;
                self.loose.push_back(packet);
            }
            Op::Split { index, amount } => {
                let taken =
                    match self.pool.split(loose_at(&mut self.loose, index, "index")?, amount) {
                        Err(RuleError::PacketLimit) => None,
                        split => Some(split.map_err(in_amount)?),
                    };
                out.ok = Some(taken.is_some());
                self.loose.extend(taken);
            }
            Op::Reduce { index, amount } => {
                loose_at(&mut self.loose, index, "index")?.reduce(amount).map_err(in_amount)?;
            }
            Op::Merge { index, other } => {
                if index == other {
                    return Err(
                        SimError::invalid("a packet cannot merge with itself").within("other")
                    );
                }
                let absorbed = loose_at(&mut self.loose, other, "other")?.clone();
                loose_at(&mut self.loose, index, "index")?.merge(&absorbed)?;
                self.remove(other);
                self.pool.release(1);
            }
            Op::Store { index } => {
                loose_at(&mut self.loose, index, "index")?;
                let packet = self.remove(index);
                self.pile.store_counted(packet, &mut self.pool);
            }
            Op::Truncate { amount } => {
                let Self { pile, rng, pool, .. } = self;
                out.removed =
                    Some(pile.truncate_counted(amount, rng, pool, context.budget())?.units);
            }
            Op::Limit { packets } => self.pool.limit = packets,
            Op::Random { count } => {
                context.spend(count.into())?;
                self.rng.discard(count, "nothing: a bare draw");
            }
        }
        self.pool.pay(context.budget())?;
        if context.wants("loose") {
            context.spend(REPORT_WORK * self.loose.len() as u64)?;
            out.loose = Some(self.loose.iter().cloned().collect());
        }
        if context.wants("pile") {
            context.spend(REPORT_WORK * self.pile.packets().len() as u64)?;
            out.pile = Some(self.pile.packets().collect());
        }
        Ok(out)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(&mut self.rng)
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        RngSetup::for_sweep(seed)
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(mut state: Self, _: &mut Context<'_>) -> Result<Self, SimError> {
        state.pool.existing = state.loose.len() + state.pile.packets().len();
        Ok(state)
    }
}
