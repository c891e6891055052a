//! Small `.msch` files with processors, written byte by byte from the specs.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

#[derive(Clone)]
pub(super) struct Part {
    block: &'static str,
    at: [i16; 2],
    config: Vec<u8>,
}

impl Part {
    pub(super) fn new(block: &'static str, x: i16, y: i16) -> Self {
        Self { block, at: [x, y], config: vec![0] }
    }

    pub(super) fn set_to_item(self, id: u8) -> Self {
        Self { config: vec![5, 0, 0, id], ..self }
    }

    pub(super) fn programmed(self, text: &str, links: &[(&str, i16, i16)]) -> Self {
        let mut data = [&[1][..], &counted(text.as_bytes())].concat();
        data.extend((links.len() as u32).to_be_bytes());
        for &(name, dx, dy) in links {
            data.extend(string(name));
            data.extend([dx, dy].map(i16::to_be_bytes).concat());
        }
        self.with_data(&data)
    }

    /// A processor's data, before it is compressed.
    pub(super) fn with_data(self, data: &[u8]) -> Self {
        Self { config: [&[14][..], &counted(&deflated(data))].concat(), ..self }
    }
}

pub(super) fn schematic(parts: &[Part]) -> Vec<u8> {
    let mut body = vec![0, 8, 0, 4, 0, parts.len() as u8];
    body.extend(parts.iter().flat_map(|part| string(part.block)));
    body.extend((parts.len() as u32).to_be_bytes());
    for (part, name) in parts.iter().zip(0..) {
        body.push(name);
        body.extend(part.at.map(i16::to_be_bytes).concat());
        body.extend(part.config.iter().chain(&[0]));
    }
    [&b"msch\x01"[..], &deflated(&body)].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat()
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
