//! What a training site's programs teach (training spec, part A).

use std::collections::BTreeMap;

use super::{Action, Course, Skill};

/// What the pairs of `checksoldier` and `train` that were read so far teach.
#[derive(Default)]
pub(crate) struct Curriculum(BTreeMap<Skill, Course>);

impl Curriculum {
    /// An error gives the index of the line at fault, and the cause.
    pub(crate) fn add_program(&mut self, actions: &[Action]) -> Result<(), (usize, String)> {
        let mut checked = None;
        for (index, action) in actions.iter().enumerate() {
            match *action {
                Action::CheckSoldier { skill, level } => checked = Some((skill, level)),
                Action::Train { skill, level } => {
                    let Some((_, low)) = checked.filter(|&(of, low)| of == skill && low < level)
                    else {
                        let cause = format!(
                            "`train` needs the `checksoldier` before it to name {skill} and a \
                             level below {level}"
                        );
                        return Err((index, cause));
                    };
                    let high = level - 1;
                    let course = self.0.entry(skill).or_insert(Course { skill, low, high });
                    course.low = course.low.min(low);
                    course.high = course.high.max(high);
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn courses(self) -> Vec<Course> {
        self.0.into_values().collect()
    }
}
