//! Writes the format of saves 2 and 3.

use std::io::Write;

#[derive(Clone)]
pub(super) enum Value {
    /// A type's code, and the number.
    Number(u8, i64),
    /// A list of `u32`.
    List(Vec<u32>),
    Text(String),
    Group(Vec<Record>),
}

pub(super) type Record = Vec<(&'static str, Value)>;

pub(super) fn unsigned(number: impl Into<i64>) -> Value {
    Value::Number(6, number.into())
}

pub(super) fn signed(number: i64) -> Value {
    Value::Number(7, number)
}

/// The shortest form, apart from that of four bytes.
pub(super) fn count(number: usize) -> Vec<u8> {
    let [a, b, c, d] = (number as u32).to_be_bytes();
    match number {
        ..0x80 => vec![d],
        0x80..0x4000 => vec![0x80 | c, d],
        0x4000..0x20_0000 => vec![0xC0 | b, c, d],
        _ => vec![0xF0, a, b, c, d],
    }
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&count(bytes.len()), bytes].concat()
}

pub(super) fn item(bytes: &[u8]) -> Vec<u8> {
    [&count(bytes.len() + 1), bytes].concat()
}

/// The header that these records share.
fn header(records: &[&Record]) -> Vec<u8> {
    let (mut own, mut nested) = (Vec::new(), Vec::new());
    for (index, (name, value)) in records.first().copied().into_iter().flatten().enumerate() {
        own.push(match value {
            Value::Number(code, _) => *code,
            Value::List(_) => 0x16,
            Value::Text(_) => 0x1A,
            Value::Group(_) => 0x1B,
        });
        own.extend(counted(name.as_bytes()));
        if let Value::Group(_) = value {
            let inner = records.iter().flat_map(|record| match &record[index].1 {
                Value::Group(inner) => &inner[..],
                _ => &[],
            });
            nested.extend(header(&inner.collect::<Vec<_>>()));
        }
    }
    [own, vec![0], nested].concat()
}

fn fields(record: &Record) -> Vec<u8> {
    let bytes = record.iter().flat_map(|(_, value)| match value {
        Value::Number(code, number) => number.to_be_bytes()[8 - (1 << ((code - 1) / 2))..].to_vec(),
        Value::List(all) => {
            [count(all.len()), all.iter().flat_map(|it| it.to_be_bytes()).collect()].concat()
        }
        Value::Text(text) => counted(text.as_bytes()),
        Value::Group(all) => [count(all.len()), all.iter().flat_map(fields).collect()].concat(),
    });
    bytes.collect()
}

/// A chunk whose records have the ids 0, 1, 2 and so on.
pub(super) fn table(name: &str, records: &[Record], is_sparse: bool) -> Vec<u8> {
    let mut chunk = [name.as_bytes(), &[3 + u8::from(is_sparse)]].concat();
    chunk.extend(item(&header(&Vec::from_iter(records))));
    for (id, record) in records.iter().enumerate() {
        let id = if is_sparse { count(id) } else { Vec::new() };
        chunk.extend(item(&[id, fields(record)].concat()));
    }
    chunk.push(0);
    chunk
}

/// The start of a blob of this length.
pub(super) fn blob(name: &str, length: u32) -> Vec<u8> {
    let [highest, high, middle, low] = length.to_be_bytes();
    [name.as_bytes(), &[highest << 4, high, middle, low]].concat()
}

/// A whole file with this tag.
pub(super) fn packed(tag: &str, version: u16, body: &[u8]) -> Vec<u8> {
    let mut file = [tag.as_bytes(), &version.to_be_bytes(), &[0, 0]].concat();
    match tag {
        "OTTX" => {
            let mut xz =
                lzma_rust2::XzWriter::new(file, lzma_rust2::XzOptions::with_preset(0)).unwrap();
            xz.write_all(body).unwrap();
            file = xz.finish().unwrap();
        }
        "OTTZ" => {
            let mut zlib = flate2::write::ZlibEncoder::new(file, flate2::Compression::fast());
            zlib.write_all(body).unwrap();
            file = zlib.finish().unwrap();
        }
        "OTTD" => file.extend(body.chunks(200).flat_map(lzo_block)),
        _ => file.extend_from_slice(body),
    }
    file
}

/// A block of nothing but literals.
fn lzo_block(literals: &[u8]) -> Vec<u8> {
    let data = [&[17 + literals.len() as u8], literals, &[0x11, 0, 0]].concat();
    let summed = [&(data.len() as u32).to_be_bytes()[..], &data].concat();
    let (mut low, mut high) = (0, 0);
    for &byte in &summed {
        low = (low + u32::from(byte)) % 65_521;
        high = (high + low) % 65_521;
    }
    [&u32::to_be_bytes(high << 16 | low)[..], &summed].concat()
}
