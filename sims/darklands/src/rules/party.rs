//! Placing the party (section 9).

use crate::{Combat, Obstacles, Point, Probe, RuleError, Slot};

/// The failures after which a member's search relaxes the map, or gives up.
const MOST_FAILURES: usize = 501;

/// What placing the party had to resort to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartyPlacement {
    /// Whether the furniture around the anchor was cleared.
    pub relaxed: bool,
    /// The members who were left on a spot that is not free.
    pub stranded: Vec<Slot>,
}

fn formation(facing: u8) -> Option<[(i32, i32); 5]> {
    Some(match facing {
        7 | 0 | 1 => [(-8, 0), (8, 0), (-16, 8), (16, 8), (0, 8)],
        3..=5 => [(-8, 0), (8, 0), (-16, -8), (16, -8), (0, -8)],
        2 => [(0, 5), (0, -5), (-16, 10), (-16, -10), (-16, 0)],
        6 => [(0, 5), (0, -5), (16, 10), (16, -10), (16, 0)],
        _ => return None,
    })
}

impl Combat {
    /// Places the members of the marching order around `anchor`, on the working surface. The
    /// anchor (−1, −1) does nothing. Grade R, and D in outline.
    ///
    /// Those who do not fit the formation try 501 random spots, and one of them 501 more.
    pub fn place_party(&mut self, anchor: Point, facing: u8) -> Result<PartyPlacement, RuleError> {
        self.atomically(|combat| combat.form_up(anchor, facing))
    }

    pub(super) fn form_up(
        &mut self,
        anchor: Point,
        facing: u8,
    ) -> Result<PartyPlacement, RuleError> {
        let mut placement = PartyPlacement::default();
        if anchor == Point::new(-1, -1) {
            return Ok(placement);
        }
        if !(32..=1232).contains(&anchor.x) || !(16..=616).contains(&anchor.y) {
            return Err(RuleError::AnchorDomain(anchor));
        }
        let offsets = formation(facing).ok_or(RuleError::BadRequest("a facing is 0 to 7"))?;
        let order = self.marching_order()?;
        for member in self.fighters.party_mut().iter_mut().filter(|member| member.is_able()) {
            member.move_to(Point::default());
        }

        let mut unplaced = order.into_iter().peekable();
        for (dx, dy) in offsets {
            let Some(&slot) = unplaced.peek() else { break };
            let point = anchor.moved(dx, dy);
            self.fighters[slot].move_to(point);
            self.fighters[slot].facing = facing.cast_signed();
            if self.probe(slot, point, Probe::NORMAL)? == Obstacles::NONE {
                unplaced.next();
            }
        }
        for slot in unplaced {
            let mut found = self.search_near(slot, anchor)?;
            if !found && !placement.relaxed {
                placement.relaxed = true;
                self.clear_furniture_around(anchor)?;
                found = self.search_near(slot, anchor)?;
            }
            if found {
                self.fighters[slot].facing = facing.cast_signed();
            } else {
                placement.stranded.push(slot);
            }
        }
        Ok(placement)
    }

    fn marching_order(&self) -> Result<Vec<Slot>, RuleError> {
        let order = &self.battle.order;
        let is_member_once =
            |(at, slot): (usize, &Slot)| slot.is_party() && !order[..at].contains(slot);
        if order.is_empty() || !order.iter().enumerate().all(is_member_once) {
            return Err(RuleError::BadRequest(
                "the marching order must name one to five different party slots",
            ));
        }
        Ok(order.clone())
    }

    /// Leaves the member on the first good candidate, or else on the last.
    fn search_near(&mut self, slot: Slot, anchor: Point) -> Result<bool, RuleError> {
        for _ in 0..MOST_FAILURES {
            let dx = self.rng.scaled(48, "a member's x");
            let candidate = anchor.moved(dx, self.rng.scaled(24, "a member's y"));
            self.fighters[slot].move_to(candidate);
            if self.is_reachable(slot, anchor, candidate, Probe::STRICT)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn clear_furniture_around(&mut self, anchor: Point) -> Result<(), RuleError> {
        let surface = self.surface_mut();
        for square in anchor.square()?.around() {
            surface[square] = surface[square].with_furniture(0);
        }
        Ok(())
    }
}
