//! A sim's whole state as bytes, in an envelope that names the sim.
//!
//! | bytes | field, little-endian |
//! | --- | --- |
//! | 18 | `sametick-snapshot\n` |
//! | 4 | envelope version, 1 |
//! | 1 + n | the length of the sim's name, and the name |
//! | 4 | the sim's [`STATE_VERSION`](Sim::STATE_VERSION) |
//! | 4 + n | the length of the state, and the state in `bincode`'s standard encoding |
//! | 4 | CRC-32 of everything before |

use bincode::config;
use serde::de::DeserializeOwned;

use crate::{Budget, Context, Options, Session, Sim, SimKind, UnknownName, Wanted};

/// The largest snapshot that is written or read, in bytes.
pub const MAX_BYTES: usize = 64 << 20;

/// `bincode` counts integers at their full width, several times what they take in the file.
const MAX_DECODED_BYTES: usize = 4 * MAX_BYTES;
const MAGIC: &[u8] = b"sametick-snapshot\n";
const ENVELOPE_VERSION: u32 = 1;

/// Why a snapshot cannot be written or opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are some other kind of file.
    #[error("not a sametick snapshot")]
    NotASnapshot,
    /// The snapshot is larger than [`MAX_BYTES`].
    #[error("the snapshot is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The snapshot is cut short or changed, or holds an impossible state.
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("the snapshot has {part} version {found}, and this release reads version {known}")]
    Version {
        /// `"envelope"` or `"state"`.
        part: &'static str,
        /// The version in the snapshot.
        found: u32,
        /// The version that this release reads.
        known: u32,
    },
    /// It holds another sim.
    #[error("the snapshot is of `{found}`, not `{expected}`")]
    Foreign {
        /// The sim in the snapshot.
        found: String,
        /// The sim that was asked for.
        expected: &'static str,
    },
    /// It holds a sim that is not in the registry.
    #[error("the snapshot is of an {0}")]
    UnknownSim(UnknownName),
    /// The sim's state does not fit the encoding.
    #[error("the state cannot be saved: {0}")]
    Unsavable(String),
}

/// The state in a snapshot that an earlier release wrote, for [`Sim::upgrade`].
#[derive(Clone, Copy, Debug)]
pub struct OlderState<'a> {
    version: u32,
    current_version: u32,
    bytes: &'a [u8],
}

impl OlderState<'_> {
    /// The [`STATE_VERSION`](Sim::STATE_VERSION) that it was written with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads the whole state as a `T`, which has the layout of that version.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, SnapshotError> {
        decode(self.bytes)
    }

    /// The error for a version that the sim never had.
    pub fn unsupported(&self) -> SnapshotError {
        SnapshotError::Version { part: "state", found: self.version, known: self.current_version }
    }
}

/// Saves a sim. The [crate's front page](crate) has an example.
pub fn save<S: Sim>(sim: &S) -> Result<Vec<u8>, SnapshotError> {
    let state = bincode::serde::encode_to_vec(sim.save(), config::standard())
        .map_err(|error| SnapshotError::Unsavable(error.to_string()))?;
    let name = S::INFO.name;
    let name_length = u8::try_from(name.len())
        .map_err(|_| SnapshotError::Unsavable("the sim's name is too long".to_owned()))?;
    let state_length = u32::try_from(state.len()).map_err(|_| SnapshotError::TooLarge)?;
    let mut bytes = [
        MAGIC,
        &ENVELOPE_VERSION.to_le_bytes(),
        &[name_length],
        name.as_bytes(),
        &S::STATE_VERSION.to_le_bytes(),
        &state_length.to_le_bytes(),
        &state,
    ]
    .concat();
    bytes.extend(checksum(&bytes).to_le_bytes());
    if bytes.len() > MAX_BYTES { Err(SnapshotError::TooLarge) } else { Ok(bytes) }
}

/// Opens a snapshot of the sim `S`.
pub fn restore<S: Sim>(bytes: &[u8], options: Options) -> Result<S, SnapshotError> {
    let mut budget = Budget::new(options.max_work);
    restore_in(bytes, &mut Context::new(&mut budget, options.engine, Wanted::All))
}

/// Opens a snapshot of whichever of `sims` it names.
pub fn resume(sims: &[SimKind], bytes: &[u8], options: Options) -> Result<Session, SnapshotError> {
    let kind = SimKind::find(sims, Envelope::open(bytes)?.sim);
    kind.map_err(SnapshotError::UnknownSim)?.resume(bytes, options)
}

pub(crate) fn restore_in<S: Sim>(
    bytes: &[u8],
    context: &mut Context<'_>,
) -> Result<S, SnapshotError> {
    let Envelope { sim, state_version, state } = Envelope::open(bytes)?;
    if sim != S::INFO.name {
        return Err(SnapshotError::Foreign { found: sim.to_owned(), expected: S::INFO.name });
    }
    let decoded = if state_version < S::STATE_VERSION {
        let current_version = S::STATE_VERSION;
        S::upgrade(OlderState { version: state_version, current_version, bytes: state })?
    } else {
        check_version("state", state_version, S::STATE_VERSION)?;
        decode(state)?
    };
    S::restore(decoded, context).map_err(damaged)
}

fn decode<T: DeserializeOwned>(state: &[u8]) -> Result<T, SnapshotError> {
    let limited = config::standard().with_limit::<MAX_DECODED_BYTES>();
    let (decoded, used) = bincode::serde::decode_from_slice(state, limited).map_err(damaged)?;
    if used != state.len() {
        return Err(damaged("bytes follow the state"));
    }
    Ok(decoded)
}

fn damaged(cause: impl ToString) -> SnapshotError {
    SnapshotError::Damaged(cause.to_string())
}

fn check_version(part: &'static str, found: u32, known: u32) -> Result<(), SnapshotError> {
    if found == known { Ok(()) } else { Err(SnapshotError::Version { part, found, known }) }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

fn take<'a>(rest: &mut &'a [u8], length: usize) -> Result<&'a [u8], SnapshotError> {
    rest.split_off(..length).ok_or_else(|| damaged("it is cut short"))
}

fn take_u32(rest: &mut &[u8]) -> Result<u32, SnapshotError> {
    Ok(u32::from_le_bytes(take(rest, 4)?.try_into().map_err(damaged)?))
}

struct Envelope<'a> {
    sim: &'a str,
    state_version: u32,
    state: &'a [u8],
}

impl<'a> Envelope<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, SnapshotError> {
        let rest = &mut bytes.strip_prefix(MAGIC).ok_or(SnapshotError::NotASnapshot)?;
        if bytes.len() > MAX_BYTES {
            return Err(SnapshotError::TooLarge);
        }
        check_version("envelope", take_u32(rest)?, ENVELOPE_VERSION)?;
        let name_length = take(rest, 1)?[0];
        let name = take(rest, name_length.into())?;
        let state_version = take_u32(rest)?;
        let state_length = take_u32(rest)?;
        let state = take(rest, state_length as usize)?;
        let covered = &bytes[..bytes.len() - rest.len()];
        if take_u32(rest)? != checksum(covered) {
            return Err(damaged("its checksum is wrong"));
        }
        if !rest.is_empty() {
            return Err(damaged("bytes follow its end"));
        }
        Ok(Self { sim: str::from_utf8(name).map_err(damaged)?, state_version, state })
    }
}
