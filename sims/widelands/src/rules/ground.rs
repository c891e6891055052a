//! The ground under a mine, and digging in it (spec section 4, "mine").

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mine, ResourceId, RuleError, SiteType};
use crate::Rng;

const WHOLE: u32 = 10_000;
/// Shipped sites reach 4. Sums of weights over this hexagon fit 32 bits with room to spare.
const WIDEST: u32 = 100;

/// One node of the hexagon around a mine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroundNode {
    /// What it holds, such as `resource_coal`.
    #[serde(default)]
    pub resource: Option<String>,
    /// How much is left.
    pub amount: u8,
    /// How much the map started with.
    pub initial: u8,
}

impl GroundNode {
    /// A node that nobody has dug in.
    pub fn fresh(resource: &str, amount: u8) -> Self {
        Self { resource: Some(resource.to_owned()), amount, initial: amount }
    }

    /// The number of nodes within `radius` of a building, itself included. The limit is 100.
    pub fn count_within(radius: u32) -> Result<usize, RuleError> {
        if radius > WIDEST {
            return Err(RuleError::invalid(format!("a mine's radius is limited to {WIDEST}")));
        }
        Ok((3 * radius * (radius + 1) + 1) as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Node {
    /// `None` for whatever this site does not mine.
    resource: Option<ResourceId>,
    pub(super) amount: u8,
    initial: u8,
}

pub(super) enum Dig {
    Found,
    Nothing,
    NothingButExperience,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ground {
    radius: u32,
    pub(super) nodes: Vec<Node>,
}

impl Ground {
    pub(super) fn new(kind: &SiteType, nodes: &[GroundNode]) -> Result<Self, RuleError> {
        let resolve = |node: &GroundNode| Node {
            resource: node.resource.as_ref().and_then(|r| kind.resources.find(r)).map(ResourceId),
            amount: node.amount,
            initial: node.initial,
        };
        let radius = kind.mine_radius().unwrap_or(0);
        let ground = Self { radius, nodes: nodes.iter().map(resolve).collect() };
        ground.check(kind).map(|()| ground)
    }

    pub(super) fn check(&self, kind: &SiteType) -> Result<(), RuleError> {
        let (radius, found) = (kind.mine_radius(), self.nodes.len());
        let needed = radius.map_or(Ok(0), GroundNode::count_within)?;
        match radius {
            _ if found == needed && self.radius == radius.unwrap_or(0) => Ok(()),
            None => Err(RuleError::invalid("the site does not mine, so it takes no `ground`")),
            Some(radius) => Err(RuleError::invalid(format!(
                "the site mines within radius {radius}, so `ground` needs {needed} nodes, not {found}"
            ))),
        }
    }

    /// The nodes that count for a line, with their indices, in ground order.
    fn seam(&self, mine: Mine) -> impl Iterator<Item = (usize, Node)> {
        let radius = self.radius as usize;
        let margin = radius - mine.radius as usize;
        let rows = (0..=2 * radius).scan(0, move |next, row: usize| {
            let start = *next;
            *next += 2 * radius + 1 - row.abs_diff(radius);
            Some(start + margin..next.saturating_sub(margin))
        });
        (rows.skip(margin).take(2 * mine.radius as usize + 1).flatten())
            .map(|index| (index, self.nodes[index]))
            .filter(move |(_, node)| node.resource == Some(mine.resource))
    }

    pub(super) fn is_depleted(&self, mine: Mine) -> bool {
        let (left, start) = self.seam(mine).fold((0u32, 0u32), |(left, start), (_, node)| {
            (left + u32::from(node.amount), start + u32::from(node.initial))
        });
        // QUIRK: section 4, `mine-yield`. Ground filled above its start wraps, and so is depleted.
        let dug = if left == 0 || start == 0 {
            WHOLE
        } else {
            start.wrapping_sub(left).wrapping_mul(WHOLE) / start
        };
        dug >= mine.reach.0.into()
    }

    /// Whether a dig finds something whatever is drawn.
    pub(super) fn is_sure(&self, mine: Mine) -> bool {
        !self.is_depleted(mine) && self.seam(mine).all(|(_, node)| penalty(node.amount) == 0)
    }

    pub(super) fn dig(&mut self, mine: Mine, rng: &mut Rng) -> Dig {
        if self.is_depleted(mine) {
            return dig_depleted(mine, rng);
        }
        let weight = |node: Node| 8 * u32::from(node.amount);
        // QUIRK: section 10, `mine-yield`. The penalties belong to no node, so a mine that is not
        // depleted can fail.
        let total: u32 = self.seam(mine).map(|(_, node)| weight(node) + penalty(node.amount)).sum();
        let pick = rng.raw("the node to dig") % total;
        let mut running = 0;
        let chosen = self.seam(mine).find(|&(_, node)| {
            running += weight(node);
            running > pick
        });
        let Some((index, _)) = chosen else { return Dig::Nothing };
        self.nodes[index].amount -= 1;
        Dig::Found
    }
}

fn penalty(amount: u8) -> u32 {
    match amount {
        1..=2 => 6,
        3..=4 => 4,
        5..=6 => 2,
        _ => 0,
    }
}

fn dig_depleted(mine: Mine, rng: &mut Rng) -> Dig {
    if rng.raw("a find in a depleted mine") % WHOLE < mine.when_empty.0.into() {
        return Dig::Found;
    }
    // QUIRK: section 10, `mine-experience-roll-4000`. This roll is inclusive: 40% is 40.01%.
    let chance = u32::from(mine.experience_on_fail.0);
    if chance > 0 && rng.raw("experience from a failed dig") % WHOLE <= chance {
        return Dig::NothingButExperience;
    }
    Dig::Nothing
}
