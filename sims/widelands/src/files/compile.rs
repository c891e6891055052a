//! From a game's units to the sites that can be run.

use std::sync::Arc;

use super::jobs::jobs_of;
use super::units::{NEVER_PROMOTED, SiteEntry, Units};
use super::{Building, Catalog, School};
use crate::{
    Action, Input, SiteDefinition, SiteType, TrainingDefinition, TrainingType, WorkerDefinition,
};

impl Catalog {
    pub(super) fn of_units(units: &Units) -> Self {
        let mut catalog = Self { soldiers: units.soldiers.clone(), ..Self::default() };
        for (name, entry) in &units.sites {
            if let Err(cause) = catalog.add(units, entry) {
                catalog.warnings.push(format!("`{name}` loads, but cannot be run: {cause}"));
                catalog.unusable.insert(name.clone(), cause);
            }
        }
        catalog
    }

    fn add(&mut self, units: &Units, entry: &SiteEntry) -> Result<(), String> {
        let name = &entry.name;
        let definition = definition_of(entry)?;
        let tribe = units.tribe_of(name).unwrap_or_default().to_owned();
        let cost = units.cost_from_scratch(name);
        if let Some((capacity, patience)) = entry.capacity.zip(entry.patience) {
            let capacity = in_range("`soldier_capacity`", capacity)?;
            let patience = in_range("`trainer_patience`", patience)?;
            let definition = TrainingDefinition::new(definition, capacity, patience);
            let kind = match units.courses.get(name) {
                Some(courses) => TrainingType::modified(definition, courses.clone()),
                None => TrainingType::new(definition),
            };
            let kind = Arc::new(kind.map_err(|error| error.to_string())?);
            self.schools.insert(name.clone(), School { kind, tribe, cost });
        } else {
            let kind = Arc::new(SiteType::modified(definition).map_err(|e| e.to_string())?);
            check_calls(&kind)?;
            let jobs = jobs_of(units, &entry.positions[0]);
            self.buildings.insert(name.clone(), Building { kind, tribe, jobs, cost });
        }
        Ok(())
    }
}

fn in_range<T: TryFrom<i64>>(what: &str, number: i64) -> Result<T, String> {
    T::try_from(number)
        .map_err(|_| format!("what the game does with {what} of {number} is unknown"))
}

fn definition_of(entry: &SiteEntry) -> Result<SiteDefinition, String> {
    let mut definition = SiteDefinition::new(&entry.name);
    for queue in &entry.inputs {
        let amount = in_range(&format!("a `{}` queue", queue.name), queue.amount)?;
        definition.inputs.push(Input { name: queue.name.clone(), amount, worker: queue.worker });
    }
    for (name, learning) in &entry.worker_types {
        let experience = learning.experience.map(|points| match points {
            NEVER_PROMOTED => Ok(WorkerDefinition::NEVER),
            points => in_range("an `experience`", points),
        });
        let becomes = learning.becomes.clone();
        let worker = WorkerDefinition { experience: experience.transpose()?, becomes };
        definition.worker_types.insert(name.clone(), worker);
    }
    definition.positions.clone_from(&entry.positions);
    definition.programs.clone_from(&entry.programs);
    definition.hulls.clone_from(&entry.hulls);
    Ok(definition)
}

fn check_calls(kind: &SiteType) -> Result<(), String> {
    for program in kind.running_programs().into_iter().map(|id| kind.program(id)) {
        for action in &program.actions {
            if let Action::CallMissing(missing) = action {
                return Err(format!("`{}` calls `{missing}`, which it lacks", program.name));
            }
        }
    }
    Ok(())
}
