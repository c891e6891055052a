//! The switch, whose only state is whether it is enabled (logic spec, section 2).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Switch;

impl Rule for Switch {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Enabled
    }

    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
        if let Config::Enabled(enabled) = config {
            f[me].site.enabled = enabled;
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
