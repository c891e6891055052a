//! Processors (logic spec, section 6). Their programs and variables are the world's
//! [`Circuits`](crate::logic::run::Circuits).

use super::prelude::*;
use crate::logic::run::{Hardware, ProcessorId};
use crate::rules::LongConfig;
use crate::rules::state::Derived;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Processor {
    #[serde(skip)]
    pub id: Derived<ProcessorId>,
}

impl Rule for Processor {
    const TRAITS: &[Trait] = &[Settles, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (own, header) = f.parts::<Self>(me);
        let (processor, work) = (own.id.0, header.efficiency * dt);
        let enabled = header.site.enabled;
        f.run_processor(processor, work, enabled);
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Code
    }

    fn configure_long<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: &LongConfig) {
        if let LongConfig::Code(code) = config {
            let processor = f.own::<Self>(me).id.0;
            f.with_circuits(|circuits, f| circuits.configure(processor, code, f));
        }
    }

    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        let processor = f.peek_own::<Self>(id).id.0;
        let tiles = f.circuits().into_iter().flat_map(|circuits| circuits.known_to(processor));
        linked.extend(tiles.filter_map(|tile| f.at(tile)));
    }

    fn hardware(stats: &BlockStats) -> Hardware {
        Hardware::Processor {
            instructions_per_tick: stats.instructions_per_tick,
            range: stats.range,
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let origin = f[me].site.origin();
        let processor = f.circuits().and_then(|circuits| circuits.processor_at(origin));
        f.own::<Self>(me).id = Derived(processor.unwrap_or_default());
        processor.is_some()
    }
}
