//! Changing one value of a scenario.

use sametick_core::{Segment, Value, ValuePath};

use super::{Scenario, ScenarioError};

/// Keeps a changed scenario below a trace's limit on nesting.
const MAX_PATH_SEGMENTS: usize = 24;

impl Scenario {
    /// Replaces or adds the value at a path such as `setup.delta`, `steps[0].in.ticks`,
    /// `steps[0].repeat` or `steps[0].skip`. The sim judges the new value when the scenario runs.
    pub fn set(&mut self, path: &ValuePath, value: Value) -> Result<(), ScenarioError> {
        self.replace(path.segments(), value)
            .map_err(|cause| ScenarioError::unplaced(format!("cannot set `{path}`: {cause}")))?;
        self.edited.push(path.clone());
        Ok(())
    }

    /// Replaces `setup.rng` with the sim's generator, started from `seed`.
    pub fn set_seed(&mut self, seed: u64) -> Result<(), ScenarioError> {
        let rng = self.sim.rng_setup(seed).ok_or_else(|| {
            ScenarioError::unplaced(format!("{} has no generator to seed", self.sim.info().name))
        })?;
        self.set(&ValuePath::default().within("rng").within("setup"), rng)
    }

    fn replace(&mut self, path: &[Segment], value: Value) -> Result<(), String> {
        use Segment::{Index, Key};
        if path.len() > MAX_PATH_SEGMENTS {
            return Err(format!("a path has at most {MAX_PATH_SEGMENTS} parts"));
        }
        match path {
            [Key(first), rest @ ..] if first == "setup" => *slot(&mut self.setup, rest)? = value,
            [Key(first), Index(index), Key(key), rest @ ..] if first == "steps" => {
                let entry = element(&mut self.entries, *index)?;
                let count = || value.to::<u64>().map_err(|error| error.to_string());
                match (key.as_str(), rest) {
                    ("in", _) => *slot(&mut entry.op, rest)? = value,
                    ("repeat", []) => entry.repeat = count()?,
                    ("skip", []) => entry.skip = count()?,
                    _ => return Err("expected `in`, `repeat` or `skip` after the step".to_owned()),
                }
            }
            _ => return Err("expected a path like `setup.x` or `steps[0].in.x`".to_owned()),
        }
        Ok(())
    }
}

fn element<T>(items: &mut [T], index: usize) -> Result<&mut T, String> {
    let length = items.len();
    items.get_mut(index).ok_or_else(|| format!("[{index}] is past the end of an array of {length}"))
}

/// The value at `path`, with any missing keys on the way added.
fn slot<'a>(root: &'a mut Value, path: &[Segment]) -> Result<&'a mut Value, String> {
    path.iter().try_fold(root, |value, segment| match (value, segment) {
        (Value::Array(items), Segment::Index(index)) => element(items, *index),
        (Value::Object(entries), Segment::Key(key)) => {
            let at = entries.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
                entries.push((key.clone(), Value::object([])));
                entries.len() - 1
            });
            Ok(&mut entries[at].1)
        }
        (other, Segment::Key(key)) => Err(format!("{} has no key `{key}`", other.excerpt(60))),
        (other, Segment::Index(_)) => Err(format!("{} is not an array", other.excerpt(60))),
    })
}
