use sametick_core::snapshot::{SnapshotError, restore, resume, save};
use sametick_core::{Ledger, Options};

use crate::toy::{Counter, SIMS};

fn counter() -> Counter {
    Counter { state: 7, ledger: Ledger::from(2) }
}

fn sealed(body: &[u8]) -> Vec<u8> {
    let mut crc = flate2::Crc::new();
    crc.update(body);
    [body, &crc.sum().to_le_bytes()].concat()
}

fn open(bytes: &[u8]) -> Result<Counter, SnapshotError> {
    restore(bytes, Options::default())
}

#[test]
fn the_envelope_is_as_documented() {
    let bytes = sealed(b"sametick-snapshot\n\x01\0\0\0\x0btoy.counter\x02\0\0\0\x02\0\0\0\x07\x02");
    assert_eq!(save(&counter()).unwrap(), bytes);
    assert_eq!(open(&bytes), Ok(counter()));
    assert_eq!(resume(SIMS, &bytes, Options::default()).unwrap().snapshot().unwrap(), bytes);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let whole = save(&counter()).unwrap();
    for bit in 0..whole.len() * 8 {
        let mut flipped = whole.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(open(&flipped).is_err() && open(&whole[..bit / 8]).is_err(), "bit {bit}");
    }
    assert!(open(&[whole, vec![0]].concat()).is_err());
}

#[test]
fn other_versions_and_sims_are_named() {
    let error = |body: &[u8]| {
        open(&sealed(&[b"sametick-snapshot\n", body].concat())).unwrap_err().to_string()
    };
    assert!(error(b"\x02\0\0\0").contains("envelope version 2"));
    assert!(error(b"\x01\0\0\0\x0btoy.counter\x09\0\0\0\0\0\0\0").contains("state version 9"));
    assert!(error(b"\x01\0\0\0\x03a.b\x01\0\0\0\0\0\0\0").contains("`a.b`, not `toy.counter`"));
    assert!(error(b"\x01\0\0\0\x0btoy.counter\x02\0\0\0\x03\0\0\0\x07\x02\0").contains("follow"));
}

#[test]
fn an_earlier_state_is_upgraded() {
    let with_state = |rest: &[u8]| {
        open(&sealed(&[b"sametick-snapshot\n\x01\0\0\0\x0btoy.counter", rest].concat()))
    };
    let upgraded = Counter { state: 7, ledger: Ledger::new() };
    assert_eq!(with_state(b"\x01\0\0\0\x01\0\0\0\x07"), Ok(upgraded));
    let too_long = with_state(b"\x01\0\0\0\x02\0\0\0\x07\x02");
    assert!(matches!(too_long, Err(SnapshotError::Damaged(_))));
    let never_written = SnapshotError::Version { part: "state", found: 0, known: 2 };
    assert_eq!(with_state(b"\0\0\0\0\x01\0\0\0\x07"), Err(never_written));
}
