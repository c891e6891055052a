//! Messages, whose texts are the world's circuits' (logic spec, section 2).

use super::prelude::*;
use crate::logic::run::Hardware;
use crate::rules::LongConfig;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message;

impl Rule for Message {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Text
    }

    fn configure_long<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: &LongConfig) {
        if let LongConfig::Text(text) = config {
            let origin = f[me].site.origin();
            f.with_circuits(|circuits, _| circuits.set_message(origin, text));
        }
    }

    fn hardware(_: &BlockStats) -> Hardware {
        Hardware::Message
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
