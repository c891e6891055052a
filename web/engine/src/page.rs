//! The two functions that a module imports.

#![allow(unsafe_code, reason = "an imported function is foreign")]

use std::fmt::Display;
use std::io;

/// The number of the file that holds the request.
pub(crate) const REQUEST: u32 = 0;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn read_file(file: u32, buffer: *mut u8, length: usize) -> bool;
    fn send_message(json: *const u8, length: usize);
}

/// The first `length` bytes of a file that came with the request.
pub(crate) fn read(file: u32, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length)?;
    bytes.resize(length, 0);
    // SAFETY: the page writes at most `length` bytes, and keeps no pointer.
    if unsafe { read_file(file, bytes.as_mut_ptr(), length) } {
        return Ok(bytes);
    }
    Err(io::Error::other("the browser cannot read it; if it has changed, choose it again"))
}

pub(crate) fn send(json: &impl Display) {
    let json = json.to_string();
    // SAFETY: the page copies the text before it returns.
    unsafe { send_message(json.as_ptr(), json.len()) }
}
