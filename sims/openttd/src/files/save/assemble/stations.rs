//! Stations, their stops and their piles (saves 4.3).

use super::{Assembler, narrowed, typed};
use crate::files::FileError;
use crate::files::save::schema::{Link, RoadStop, Station};
use crate::files::save::tables::Table;
use crate::files::save::{damaged, within};
use crate::save::{SavedStation, Stops, Waiting};
use crate::{StationId, Tile};

const SLOTS: u8 = 64;
const ACCEPTS_BIT: u8 = 1;

impl Assembler {
    pub(super) fn stations(
        &mut self,
        records: Table<Station>,
        road_stops: &Table<RoadStop>,
    ) -> Result<Vec<SavedStation>, FileError> {
        let stations = records.into_records().map(|(id, record)| {
            self.station(id, record, road_stops)
                .map_err(|error| within(format_args!("station {id}"), error))
        });
        stations.collect()
    }

    fn station(
        &mut self,
        id: u32,
        record: Station,
        road_stops: &Table<RoadStop>,
    ) -> Result<SavedStation, FileError> {
        let stops = Stops {
            train: self.middle(record.train_tile, record.train_w, record.train_h),
            bus: self.road_stop(record.bus_stops, road_stops)?,
            truck: self.road_stop(record.truck_stops, road_stops)?,
            ship: self.middle(record.docking_tile, record.docking_w, record.docking_h),
            aircraft: self.middle(record.airport_tile, record.airport_w, record.airport_h),
        };
        let [base] = record.base;
        let sign = self.tile(base.xy).ok_or_else(|| damaged("a sign is on no tile"))?;
        let mut accepts = Vec::new();
        let mut waiting = Vec::new();
        for (cargo, goods) in (0..SLOTS).zip(&record.goods) {
            if goods.status & ACCEPTS_BIT != 0 {
                accepts.push(cargo);
            }
            let links = goods.cargo.iter().flat_map(|list| &list.second);
            let packets = self.packets(links, Some(sign))?;
            if !packets.is_empty() {
                waiting.push(Waiting { cargo, packets });
            }
        }
        Ok(SavedStation {
            id: StationId(narrowed("station", id)?),
            owner: base.owner,
            name: typed(base.name),
            sign,
            stops,
            accepts,
            always_accepts: (0..SLOTS)
                .filter(|slot| record.always_accepted >> slot & 1 != 0)
                .collect(),
            waiting,
        })
    }

    fn middle(&self, corner: u32, width: u16, height: u16) -> Option<Tile> {
        let Tile(x, y) = self.tile(corner)?;
        Some(Tile(x.saturating_add(width / 2), y.saturating_add(height / 2)))
    }

    fn road_stop(&self, link: Link, stops: &Table<RoadStop>) -> Result<Option<Tile>, FileError> {
        let Some(id) = link.id() else { return Ok(None) };
        let stop =
            stops.get(id).ok_or_else(|| damaged(format_args!("road stop {id} is missing")))?;
        Ok(self.tile(stop.xy))
    }
}
