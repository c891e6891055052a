//! An index for lists that hold many packets of one history, each too full for the next.

use std::collections::HashMap;

use super::PacketList;
use crate::rules::pool::Pool;
use crate::{Age, Packet, Source, StationId, Tile};

/// What two packets must share to merge.
type History = (Age, Option<Tile>, Option<StationId>, Option<Source>);

fn history(packet: &Packet) -> History {
    (packet.age, packet.origin, packet.first_station, packet.source)
}

fn room(packet: &Packet) -> u32 {
    u32::from(u16::MAX) - packet.count().0
}

/// A list's packets by history. It learns of new packets, of merges and of departures by the
/// front as it searches, so the list need not tell it.
#[derive(Clone, Default)]
pub(super) struct Crowds {
    by_history: HashMap<History, Crowd>,
    /// The serial number of the last packet entered.
    entered: u64,
}

impl Crowds {
    pub(super) fn last_mergeable(
        &mut self,
        list: &PacketList,
        packet: &Packet,
        pool: &mut Pool,
    ) -> Option<usize> {
        let first_new = list.index_of(self.entered).map_or(0, |index| index + 1);
        for index in first_new..list.len() {
            let new = list.get(index);
            self.entered = list.serial_of(index);
            self.by_history.entry(history(&new)).or_default().push(self.entered, room(&new));
            pool.charge(4);
        }
        let crowd = self.by_history.get_mut(&history(packet))?;
        let needed = packet.count().0;
        while let Some(place) = crowd.last_with_room(needed) {
            let index = list.index_of(crowd.serials[place]);
            let true_room = index.map_or(0, |index| room(&list.get(index)));
            if true_room >= needed {
                return index;
            }
            crowd.set_room(place, true_room);
            pool.charge(4);
        }
        // Only the first packet can have more room than was entered, as units leave by the front.
        list.get(0).is_mergeable(packet).then_some(0)
    }
}

/// The packets of one history, in order.
#[derive(Clone, Default)]
struct Crowd {
    serials: Vec<u64>,
    /// A binary tree with its root at 1: the second half holds each packet's room when it was last
    /// seen, and every other entry the greater of its two children.
    most_room: Vec<u32>,
}

impl Crowd {
    fn leaves(&self) -> usize {
        self.most_room.len() / 2
    }

    fn push(&mut self, serial: u64, room: u32) {
        if self.serials.len() == self.leaves() {
            let rooms = self.most_room.split_off(self.leaves());
            self.most_room = vec![0; (4 * rooms.len()).max(2)];
            for (place, room) in rooms.into_iter().enumerate() {
                self.set_room(place, room);
            }
        }
        self.set_room(self.serials.len(), room);
        self.serials.push(serial);
    }

    fn set_room(&mut self, place: usize, room: u32) {
        let mut node = self.leaves() + place;
        self.most_room[node] = room;
        while node > 1 {
            node /= 2;
            self.most_room[node] = self.most_room[2 * node].max(self.most_room[2 * node + 1]);
        }
    }

    fn last_with_room(&self, needed: u32) -> Option<usize> {
        let mut node = 1;
        while node < self.leaves() {
            node = 2 * node + usize::from(self.most_room[2 * node + 1] >= needed);
        }
        (self.most_room[node] >= needed).then(|| node - self.leaves())
    }
}
