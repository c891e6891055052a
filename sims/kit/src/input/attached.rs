//! Carrying files and folders past JSON.
//!
//! Serde has no way to hand a live value to a field. So while [`with`] runs, an input is spelt
//! `{"attached": INDEX}`, and looked up in a list that this thread holds. At any other time that
//! spelling is refused, so JSON from a stranger reaches no disk.

use std::cell::RefCell;

use serde_json::{Value as Json, json};

use super::Input;

thread_local! {
    static ATTACHED: RefCell<Option<Vec<Input>>> = const { RefCell::new(None) };
}

/// Puts the outer list back, after a panic too.
struct Restore(Option<Vec<Input>>);

impl Drop for Restore {
    fn drop(&mut self) {
        ATTACHED.set(self.0.take());
    }
}

/// Runs `convert`, which serialises or deserialises, with these inputs attached. The list gains
/// those that it serialises.
pub(crate) fn with<T>(inputs: &mut Vec<Input>, convert: impl FnOnce() -> T) -> T {
    let _restore = Restore(ATTACHED.replace(Some(std::mem::take(inputs))));
    let converted = convert();
    *inputs = ATTACHED.take().unwrap_or_default();
    converted
}

/// Adds `input` to a list, and gives the JSON that stands for it.
pub(crate) fn push(inputs: &mut Vec<Input>, input: Input) -> Json {
    inputs.push(input);
    json!({"attached": inputs.len() - 1})
}

/// The JSON that stands for `input`, if a list is open.
pub(super) fn attach(input: impl FnOnce() -> Input) -> Option<Json> {
    ATTACHED.with_borrow_mut(|inputs| Some(push(inputs.as_mut()?, input())))
}

pub(super) fn find(spelling: &Json) -> Option<Input> {
    let index = usize::try_from(spelling.get("attached")?.as_u64()?).ok()?;
    ATTACHED.with_borrow(|inputs| inputs.as_ref()?.get(index).cloned())
}
