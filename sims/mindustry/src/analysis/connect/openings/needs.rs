//! What a schematic wants from outside.

use super::Need;
use crate::Config;
use crate::analysis::Thing;
use crate::analysis::connect::Connector;
use crate::analysis::nominal::use_per_second;
use crate::analysis::thing::{boosts, fuels};

impl Connector<'_> {
    pub(super) fn needs_from_outside(&self) -> Vec<Need> {
        let mut needs = Vec::new();
        for (index, node) in self.layout.nodes.iter().enumerate() {
            let arrives = |thing: &Thing| self.supply.get(thing).is_some_and(|it| it.has(index));
            let mut add = |things: Vec<Thing>, is_boost| {
                let per_second = use_per_second(node.stats, things[0]);
                needs.push(Need { at: node.at(), things, per_second, is_boost });
            };
            node.needs().filter(|thing| !arrives(thing)).for_each(|thing| add(vec![thing], false));
            let fuels: Vec<Thing> = fuels(node.stats).collect();
            if !fuels.is_empty() && !fuels.iter().any(arrives) {
                // A generator burns the commonest fuel, unless the author set something to another.
                let others = fuels[1..].iter().filter(|&&fuel| self.is_named(fuel));
                add(fuels[..1].iter().chain(others).copied().collect(), false);
            }
            boosts(node.stats)
                .filter(|thing| !arrives(thing))
                .for_each(|thing| add(vec![thing], true));
        }
        needs
    }

    fn is_named(&self, thing: Thing) -> bool {
        let config: Config = thing.config();
        self.layout.nodes.iter().any(|node| node.config == config)
    }
}
