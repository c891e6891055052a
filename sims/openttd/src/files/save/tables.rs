//! One pass over a save's chunks, which keeps the tables that are needed.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use super::body::{Body, Form};
use super::layout::{self, Item};
use super::limits::Limit;
use super::schema::{
    AnyUnit, CargoPacket, ChainedOrder, Dates, Economy, Grf, Kept, Map, OrderList, Payment, Player,
    RoadStop, Station, StationOrWaypoint, Unit,
};
use super::settings::Pats;
use super::{damaged, record, within};
use crate::files::FileError;
use crate::{GameSettings, VehicleKind};

/// Every save has these, even one with nothing built.
const REQUIRED: [&[u8; 4]; 7] = [b"MAPS", b"DATE", b"ECMY", b"PATS", b"STNN", b"VEHS", b"CAPA"];

/// One table's records, in order of id. Each can be taken once, so no chain of links can loop.
pub(super) struct Table<T>(Vec<(u32, Option<T>)>);

impl<T> Table<T> {
    pub(super) fn get(&self, id: u32) -> Option<&T> {
        self.0[self.place(id)?].1.as_ref()
    }

    /// Takes the record that a link names. `what` is what such a record is called.
    pub(super) fn take(&mut self, what: &str, id: u32) -> Result<T, FileError> {
        let place =
            self.place(id).ok_or_else(|| damaged(format_args!("{what} {id} is missing")))?;
        self.0[place].1.take().ok_or_else(|| damaged(format_args!("{what} {id} is linked twice")))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.0.iter().filter_map(|(id, record)| Some((*id, record.as_ref()?)))
    }

    pub(super) fn into_records(self) -> impl Iterator<Item = (u32, T)> {
        self.0.into_iter().filter_map(|(id, record)| Some((id, record?)))
    }

    /// The record of a table that has just one.
    pub(super) fn into_only(self, chunk: &str) -> Result<T, FileError> {
        let first = self.into_records().next().map(|(_, record)| record);
        first.ok_or_else(|| damaged(format_args!("chunk {chunk} is empty")))
    }

    fn place(&self, id: u32) -> Option<usize> {
        self.0.binary_search_by_key(&id, |&(id, _)| id).ok()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Default)]
pub(super) struct Tables {
    pub(super) map: Table<Map>,
    pub(super) dates: Table<Dates>,
    pub(super) economy: Table<Economy>,
    pub(super) settings: Table<GameSettings>,
    pub(super) newgrfs: Table<Grf>,
    pub(super) companies: Table<Player>,
    pub(super) packets: Table<CargoPacket>,
    pub(super) payments: Table<Payment>,
    pub(super) stations: Table<Station>,
    pub(super) road_stops: Table<RoadStop>,
    pub(super) units: Table<(VehicleKind, Unit)>,
    pub(super) order_lists: Table<OrderList>,
    pub(super) orders: Table<ChainedOrder>,
}

/// Returns the tables, and what is left of the limit on memory.
pub(super) fn read(body: Body<'_>) -> Result<(Tables, Limit), FileError> {
    let mut reader = Reader { body, memory: Limit::MEMORY };
    let mut tables = Tables::default();
    let mut seen = BTreeSet::new();
    while let Some((name, form)) = reader.body.next_chunk()? {
        reader
            .chunk(&name, form, &mut tables)
            .map_err(|error| within(format_args!("chunk {}", name.escape_ascii()), error))?;
        seen.insert(name);
    }
    if let Some(missing) = REQUIRED.into_iter().find(|name| !seen.contains(*name)) {
        return Err(damaged(format_args!("it has no chunk {}", missing.escape_ascii())));
    }
    reader.body.finish()?;
    Ok((tables, reader.memory))
}

struct Reader<'a> {
    body: Body<'a>,
    memory: Limit,
}

impl Reader<'_> {
    fn chunk(&mut self, name: &[u8; 4], form: Form, tables: &mut Tables) -> Result<(), FileError> {
        match name {
            b"MAPS" => tables.map = self.table(form, Some)?,
            b"DATE" => tables.dates = self.table(form, Some)?,
            b"ECMY" => tables.economy = self.table(form, Some)?,
            b"PATS" => tables.settings = self.table(form, |Pats(settings)| Some(settings))?,
            b"NGRF" => tables.newgrfs = self.table(form, Some)?,
            b"PLYR" => tables.companies = self.table(form, Some)?,
            b"CAPA" => tables.packets = self.table(form, Some)?,
            b"CAPY" => tables.payments = self.table(form, Some)?,
            b"STNN" => {
                tables.stations = self.table(form, |mut it: StationOrWaypoint| it.normal.pop())?
            }
            b"ROAD" => tables.road_stops = self.table(form, Some)?,
            b"VEHS" => tables.units = self.table(form, AnyUnit::into_unit)?,
            b"ORDL" => tables.order_lists = self.table(form, Some)?,
            b"ORDR" => tables.orders = self.table(form, Some)?,
            _ => self.body.skip_chunk(form)?,
        }
        Ok(())
    }

    /// Reads a table, and keeps what `keep` makes of each record.
    fn table<R: DeserializeOwned, T: Kept>(
        &mut self,
        form: Form,
        keep: impl Fn(R) -> Option<T>,
    ) -> Result<Table<T>, FileError> {
        let mut bytes = Vec::new();
        let Form::Table { is_sparse } = form else { return Err(damaged("a table has no header")) };
        if !self.body.read_item(&mut bytes, Limit::HEADER_BYTES)? {
            return Err(damaged("a table has no header"));
        }
        let fields = layout::read(&bytes)?;
        let mut records = Vec::new();
        for place in 0.. {
            if !self.body.read_item(&mut bytes, Limit::RECORD_BYTES)? {
                break;
            }
            if bytes.is_empty() {
                continue;
            }
            let mut item = Item(&bytes);
            let id = if is_sparse { item.count()? as u32 } else { place };
            let record = record::read(&fields, &mut item)
                .map_err(|error| within(format_args!("record {id}"), error))?;
            // A record that is dropped has still taken time, so it is paid for as well.
            self.memory.hold::<(u32, Option<T>)>(1)?;
            if let Some(kept) = keep(record) {
                self.memory.hold::<u8>(kept.heap_bytes())?;
                records.push((id, Some(kept)));
            }
        }
        records.sort_by_key(|&(id, _)| id);
        match records.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(damaged(format_args!("two records have the id {}", pair[0].0))),
            None => Ok(Table(records)),
        }
    }
}
