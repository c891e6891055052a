//! A site's lines as the game reads them while it loads: with the names that it has to look up
//! (add-on spec, section 4).

use super::{Grammar, Parser};
use crate::rules::names::Names;
use crate::rules::{Action, Input, ItemId, SyntaxError, Test};

/// What a name in a line has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Product,
    Recruit,
    Needed,
    Resource,
    Hull,
    Animation,
    Job,
}

/// Reads the programs of one site.
pub(crate) struct LineReader {
    inputs: Vec<Input>,
    programs: Names,
    grammar: Grammar,
}

pub(crate) struct Listing {
    pub(crate) actions: Vec<Action>,
    /// Each with the index of its line.
    pub(crate) names: Vec<(usize, Role, String)>,
}

impl LineReader {
    /// No input may come twice. Calls are checked if the site's `programs` are given.
    pub(crate) fn new(inputs: Vec<Input>, programs: Option<Vec<&str>>, trains: bool) -> Self {
        let grammar = Grammar { trains, checks_groups: true, checks_calls: programs.is_some() };
        Self { inputs, programs: programs.into_iter().flatten().collect(), grammar }
    }

    /// An error comes with the index of its line.
    pub(crate) fn read(
        &self,
        program: &str,
        lines: &[String],
    ) -> Result<Listing, (usize, SyntaxError)> {
        let mut parser = Parser {
            inputs: &self.inputs,
            programs: &self.programs,
            items: self.inputs.iter().map(|input| &input.name).collect(),
            resources: Names::default(),
            any_resource: true,
            grammar: self.grammar,
        };
        let mut listing = Listing { actions: Vec::new(), names: Vec::new() };
        for (index, line) in lines.iter().enumerate() {
            let action = parser.action(program, line).map_err(|error| (index, error))?;
            let names = parser.names_in(&action).into_iter();
            listing.names.extend(names.map(|(role, name)| (index, role, name.to_owned())));
            listing.actions.push(action);
        }
        Ok(listing)
    }
}

impl Parser<'_> {
    fn names_in<'a>(&'a self, action: &'a Action) -> Vec<(Role, &'a str)> {
        let item = |role, item: ItemId| (role, self.items.list()[item.index()].as_str());
        match action {
            Action::Produce(list) => list.iter().map(|it| item(Role::Product, it.0)).collect(),
            Action::Recruit(list) => list.iter().map(|it| item(Role::Recruit, it.0)).collect(),
            Action::Return { conditions, .. } => (conditions.iter())
                .filter_map(|condition| match condition.test {
                    Test::EconomyNeeds(needed) => Some(item(Role::Needed, needed)),
                    _ => None,
                })
                .collect(),
            Action::Mine(mine) => {
                vec![(Role::Resource, &self.resources.list()[mine.resource.index()])]
            }
            Action::Construct(it) => vec![(Role::Hull, &it.hull), (Role::Job, &it.job)],
            Action::Animate { animation, .. } => vec![(Role::Animation, animation)],
            Action::CallWorker { job, .. } => vec![(Role::Job, job)],
            _ => Vec::new(),
        }
    }
}
