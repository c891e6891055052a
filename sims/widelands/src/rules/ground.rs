//! The ground under a mine, and digging in it (spec section 4, "mine").

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mine, ResourceId, RuleError, SiteType};
use crate::Rng;

const WHOLE: u32 = 10_000;
const UNIT_WEIGHT: u32 = 8;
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

/// The sums over the nodes that count for a `mine` line, kept up to date so that a dig need not
/// look at every node.
#[derive(Clone, Debug)]
struct Seam {
    resource: ResourceId,
    radius: u32,
    /// The amount in each of its rows.
    rows: Vec<u32>,
    left: u32,
    start: u32,
    penalties: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ground {
    radius: u32,
    pub(super) nodes: Vec<Node>,
    /// Of the lines that have run.
    #[serde(skip)]
    seams: Vec<Seam>,
    #[serde(skip)]
    last_dug: Option<usize>,
}

impl Ground {
    pub(super) fn new(kind: &SiteType, nodes: &[GroundNode]) -> Result<Self, RuleError> {
        let resolve = |node: &GroundNode| Node {
            resource: node.resource.as_ref().and_then(|r| kind.resources.find(r)).map(ResourceId),
            amount: node.amount,
            initial: node.initial,
        };
        let radius = kind.mine_radius().unwrap_or(0);
        let nodes = nodes.iter().map(resolve).collect();
        let ground = Self { radius, nodes, seams: Vec::new(), last_dug: None };
        ground.check(kind).map(|()| ground)
    }

    pub(super) fn check(&self, kind: &SiteType) -> Result<(), RuleError> {
        let radius = kind.mine_radius();
        let found = self.nodes.len();
        let needed = radius.map_or(Ok(0), GroundNode::count_within)?;
        match radius {
            _ if found == needed && self.radius == radius.unwrap_or(0) => Ok(()),
            None => Err(RuleError::invalid("the site does not mine, so it takes no `ground`")),
            Some(radius) => Err(RuleError::invalid(format!(
                "the site mines within radius {radius}, so `ground` needs {needed} nodes, not {found}"
            ))),
        }
    }

    /// The nodes of a line's resource in one of its rows, with their indices.
    fn row(&self, mine: Mine, row: usize) -> impl Iterator<Item = (usize, Node)> {
        (span(self.radius, mine.radius, row).map(|index| (index, self.nodes[index])))
            .filter(move |(_, node)| node.resource == Some(mine.resource))
    }

    fn known_seam(&self, mine: Mine) -> Option<usize> {
        self.seams.iter().position(|s| (s.resource, s.radius) == (mine.resource, mine.radius))
    }

    fn seam(&mut self, mine: Mine) -> &Seam {
        let index = self.known_seam(mine).unwrap_or_else(|| {
            self.seams.push(self.survey(mine));
            self.seams.len() - 1
        });
        &self.seams[index]
    }

    fn survey(&self, mine: Mine) -> Seam {
        let Mine { resource, radius, .. } = mine;
        let rows = vec![0; 2 * radius as usize + 1];
        let mut seam = Seam { resource, radius, rows, left: 0, start: 0, penalties: 0 };
        for (row, amount) in seam.rows.iter_mut().enumerate() {
            for (_, node) in self.row(mine, row) {
                *amount += u32::from(node.amount);
                seam.start += u32::from(node.initial);
                seam.penalties += penalty(node.amount);
            }
            seam.left += *amount;
        }
        seam
    }

    /// What it costs to run a line or to ask about it.
    pub(super) fn work(&self, mine: Mine) -> usize {
        let survey = if self.known_seam(mine).is_some() { 0 } else { self.nodes.len() };
        survey + 2 * self.radius as usize + 4 * self.seams.len()
    }

    pub(super) fn set_amount(&mut self, index: usize, amount: u8) {
        let node = self.nodes[index];
        self.nodes[index].amount = amount;
        let whole_row = |row: &usize| span(self.radius, self.radius, *row).end <= index;
        let row = (0..2 * self.radius as usize).take_while(whole_row).count();
        for seam in self.seams.iter_mut().filter(|seam| node.resource == Some(seam.resource)) {
            let margin = (self.radius - seam.radius) as usize;
            let Some(row) = row.checked_sub(margin).filter(|&row| row < seam.rows.len()) else {
                continue;
            };
            if span(self.radius, seam.radius, row).contains(&index) {
                seam.rows[row] = seam.rows[row] - u32::from(node.amount) + u32::from(amount);
                seam.left = seam.left - u32::from(node.amount) + u32::from(amount);
                seam.penalties = seam.penalties - penalty(node.amount) + penalty(amount);
            }
        }
    }

    /// The node that has lost a unit since this was last asked, if any.
    pub(super) fn take_last_dug(&mut self) -> Option<usize> {
        self.last_dug.take()
    }

    pub(super) fn is_depleted(&mut self, mine: Mine) -> bool {
        let &Seam { left, start, .. } = self.seam(mine);
        // QUIRK: section 4, `mine-yield`. Ground filled above its start wraps, and so is depleted.
        let dug = if left == 0 || start == 0 {
            WHOLE
        } else {
            start.wrapping_sub(left).wrapping_mul(WHOLE) / start
        };
        dug >= mine.reach.0.into()
    }

    /// Whether a dig finds something whatever is drawn.
    pub(super) fn is_sure(&mut self, mine: Mine) -> bool {
        !self.is_depleted(mine) && self.seam(mine).penalties == 0
    }

    pub(super) fn dig(&mut self, mine: Mine, rng: &mut Rng) -> Dig {
        if self.is_depleted(mine) {
            return dig_depleted(mine, rng);
        }
        let seam = self.seam(mine);
        // QUIRK: section 10, `mine-yield`. The penalties belong to no node, so a mine that is not
        // depleted can fail.
        let total = UNIT_WEIGHT * seam.left + seam.penalties;
        let mut units_before = rng.raw("the node to dig") % total / UNIT_WEIGHT;
        let mut holds_the_unit = |amount: u32| match units_before.checked_sub(amount) {
            Some(rest) => {
                units_before = rest;
                false
            }
            None => true,
        };
        let row = seam.rows.iter().position(|&amount| holds_the_unit(amount));
        let chosen = row.and_then(|row| {
            self.row(mine, row).find(|(_, node)| holds_the_unit(node.amount.into()))
        });
        let Some((index, node)) = chosen else { return Dig::Nothing };
        self.set_amount(index, node.amount - 1);
        self.last_dug = Some(index);
        Dig::Found
    }
}

/// The indices, in a hexagon of radius `outer`, of one row of the hexagon of radius `inner`.
fn span(outer: u32, inner: u32, row: usize) -> Range<usize> {
    let outer = outer as usize;
    let margin = outer - inner as usize;
    let row = row + margin;
    let in_first = |rows: usize| rows * (outer + 1) + rows * rows.saturating_sub(1) / 2;
    let start = match row <= outer {
        true => in_first(row),
        false => 3 * outer * (outer + 1) + 1 - in_first(2 * outer + 1 - row),
    };
    start + margin..start + 2 * outer + 1 - row.abs_diff(outer) - margin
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
