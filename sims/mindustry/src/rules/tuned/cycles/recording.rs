//! Running one period of a copy of the world under the plain engine, and noting all that does not
//! repeat.

use sametick_core::Budget;

use super::drifters::{Before, Drifting, counter};
use super::frame::Frame;
use super::search::STRIDE;
use super::sums::{Place, Sum, swap_totals};
use super::{Cycle, Effect, Stretch};
use crate::Rng;
use crate::blocks::drill::Drill;
use crate::blocks::extractor::Extractor;
use crate::blocks::{Own, Trait};
use crate::rules::plain::Plain;
use crate::rules::state::{Id, Machine, State};
use crate::rules::{Factory, Kind, Table};

/// More frames leave fewer ticks to run after a skip, and take more memory.
const MOST_STRETCHES: u64 = 32;
/// Binary32 has every whole number up to this.
const WHOLE_TIMES: f64 = 16_777_216.0;

impl Effect {
    #[inline]
    pub(super) fn draw(self, rng: &mut Rng) {
        match self {
            Self::Dust(chance) => rng.effect(chance, Drill::DUST),
            Self::Extraction(chance) => rng.likely_effect(chance.into(), Extractor::EFFECT),
        }
    }
}

/// What is noted of one machine.
#[derive(Default)]
struct Track {
    /// The sums to which its update adds at most once.
    sums: Vec<Sum>,
    /// The liquid that it hands on, or that it voids.
    poured: Vec<Sum>,
    drifter: Option<Drifting>,
    /// For an unloader, a bit for each neighbour whose age has been 0.
    served: u8,
}

struct Recording {
    tracks: Vec<Track>,
    energy: [Sum; 2],
    stretches: Vec<Stretch>,
    stretch: usize,
    latest_clock: f64,
    /// The generator as the noted effects leave it.
    rng: Rng,
    /// False once something has happened that a replay would miss.
    is_complete: bool,
}

impl Cycle {
    /// The cycle that a world is on from the tick `now`, if it does have this period.
    pub(in super::super) fn record(
        world: &State,
        table: &Table,
        now: u64,
        period: u64,
    ) -> Option<Self> {
        let spacing = STRIDE * (period / STRIDE).div_ceil(MOST_STRETCHES);
        let mut state = world.clone();
        let mut recording = Recording::new(&mut state, table, period.div_ceil(spacing) as usize);
        let mut frames = vec![Frame::of(&state)];
        for start in (0..period).step_by(spacing as usize) {
            recording.run_stretch(&mut state, table, spacing.min(period - start))?;
            frames.push(Frame::of(&state));
        }
        if !frames[0].returns_in(&state, table) {
            return None;
        }

        let Recording { tracks, energy, stretches, latest_clock, .. } = recording;
        let (mut sums, mut drifters) = (Vec::from(energy), Vec::new());
        for ((track, first), last) in
            tracks.into_iter().zip(&world.machines).zip(&mut state.machines)
        {
            if ages_though_served(first, last, track.served) {
                return None;
            }
            sums.extend(track.sums.into_iter().chain(track.poured));
            // A counter that has returned to the bit is part of the core.
            let end = counter(&mut last.own).copied();
            if let Some(drifter) = track.drifter.filter(|it| Some(it.value) != end) {
                (drifter.explained == end).then_some(drifter)?.join(&mut drifters);
            }
        }
        sums.retain(|sum| !sum.is_constant());
        let draws = stretches.iter().any(|stretch| !stretch.effects.is_empty());
        Some(Self {
            frames,
            stretches,
            period,
            latest_clock,
            frame: 0,
            laps: 0,
            tick: now,
            sums,
            drifters,
            rng: draws.then(|| world.rng.clone()),
            has_ended: false,
        })
    }
}

fn ages_though_served(first: &Machine, last: &Machine, served: u8) -> bool {
    let (Own::Unloader(first), Own::Unloader(last)) = (&first.own, &last.own) else { return false };
    let mut pairs = first.slots.iter().zip(&last.slots);
    pairs.any(|(first, last)| first.age != last.age && served >> first.neighbour & 1 != 0)
}

impl Track {
    fn new(state: &mut State, table: &Table, index: usize, stretches: usize) -> Self {
        let Machine { header, own } = &mut state.machines[index];
        let stats = &table[header.site.block];
        let bound = match own {
            Own::ItemSource(_) => 60.0 / stats.items_per_second,
            Own::Drill(_) => header.ground(table).map_or(1.0, |it| Drill::delay(stats, it.0)),
            Own::Unloader(_) => stats.speed,
            Own::Overdrive(_) => stats.use_time,
            _ => 1.0,
        };
        let drifter = counter(own).map(|&mut value| Drifting::new(index, value, bound, stretches));

        let mut poured = Vec::from_iter(stats.has_liquids.then_some(Place::LiquidOut(index)));
        if let Own::LiquidVoid(void) = own {
            let liquids = crate::Liquid::all().take(void.totals.len());
            poured.extend(liquids.map(|liquid| Place::Voided(index, liquid)));
        }
        let totals = swap_totals(&mut state.machines[index].clone(), [0.0; 5]);
        let places = Place::of_update(index).into_iter().zip(totals);
        let sums = places.filter(|_| stats.kind.has(Trait::Settles));
        let sums = sums.map(|(place, total)| Sum::new(place, total, stretches)).collect();
        let poured = poured.into_iter().map(|it| Sum::new(it, it.get(state), stretches)).collect();
        Self { sums, poured, drifter, served: 0 }
    }
}

impl Recording {
    fn new(state: &mut State, table: &Table, stretches: usize) -> Self {
        let indices = 0..state.machines.len();
        Self {
            tracks: indices.map(|index| Track::new(state, table, index, stretches)).collect(),
            energy: [Place::EnergyMade, Place::EnergyWanted]
                .map(|place| Sum::new(place, place.get(state), stretches)),
            stretches: vec![Stretch::default(); stretches],
            stretch: 0,
            latest_clock: WHOLE_TIMES / 2.0,
            rng: state.rng.clone(),
            is_complete: true,
        }
    }

    fn run_stretch(&mut self, state: &mut State, table: &Table, ticks: u64) -> Option<()> {
        let budget = &mut Budget::new(u64::MAX);
        let mut factory = Factory::new(state, table, Plain, budget);
        factory.pours = Some(Vec::new());
        for _ in 0..ticks {
            factory.tick(|factory| factory.walk_with(|factory, id| self.update(factory, id)));
            self.note_pours(&mut factory);
            for terms in factory.energy_terms() {
                for (sum, term) in self.energy.iter_mut().zip(terms) {
                    self.is_complete &= sum.note(self.stretch, term);
                }
            }
        }
        drop(factory);
        self.stretches[self.stretch].ticks = ticks;
        self.stretches[self.stretch].work = u64::MAX - budget.left();
        self.stretch += 1;
        (self.is_complete && self.rng == state.rng).then_some(())
    }

    fn note_pours(&mut self, factory: &mut Factory<'_, Plain>) {
        for (from, to, liquid, quantity) in factory.pours.iter_mut().flat_map(|it| it.drain(..)) {
            let voided = to.is(Kind::LiquidVoid).then_some((to, Place::Voided(to.index(), liquid)));
            for (id, place) in [(from, Place::LiquidOut(from.index()))].into_iter().chain(voided) {
                let sum = self.tracks[id.index()].poured.iter_mut().find(|it| it.place == place);
                self.is_complete &= sum.is_some_and(|sum| sum.note(self.stretch, quantity));
            }
        }
    }

    /// One machine's update. Its sums start from 0, and so end as the terms that it adds.
    fn update(&mut self, factory: &mut Factory<'_, Plain>, id: Id) {
        let (track, stats) = (&mut self.tracks[id.index()], factory.stats(id));
        let delta = factory.state.delta;
        let machine = &mut factory.state.machines[id.index()];
        let mut boost = machine.header.site.boost;
        let dt = boost.elapse(delta);
        if track.sums.is_empty() && track.drifter.is_none() {
            if matches!(id.kind(), Kind::Junction | Kind::BufferedBridge) {
                self.note_delay(stats.speed / boost.scale);
            }
            return factory.update_machine(id);
        }
        let mut totals = swap_totals(machine, [0.0; 5]);
        let Machine { header, own } = machine;
        let before = Before {
            dt,
            counter: counter(own).map_or(0.0, |counter| *counter),
            held_items: header.items.total() > 0,
            space: stats.output_liquids.first().map_or(0.0, |it| header.space(stats, it.0)),
        };

        factory.update_machine(id);

        let terms = swap_totals(&mut factory.state.machines[id.index()], [0.0; 5]);
        for (index, sum) in track.sums.iter_mut().enumerate().take(5) {
            if terms[index] != 0.0 {
                let term = terms[index] as f32;
                totals[index] = sum.place.add(totals[index], term);
                self.is_complete &= f64::from(term) == terms[index] && sum.note(self.stretch, term);
            }
        }
        swap_totals(&mut factory.state.machines[id.index()], totals);
        let machine = &mut factory.state.machines[id.index()];
        if let (Some(drifter), Some(&mut after)) = (&mut track.drifter, counter(&mut machine.own)) {
            drifter.note(self.stretch, (machine, stats), before, after);
        }
        let works = machine.header.efficiency > 0.0;
        match &machine.own {
            Own::Unloader(own) => {
                let served = own.slots.iter().filter(|slot| slot.age == 0);
                served.for_each(|slot| track.served |= 1 << slot.neighbour);
            }
            Own::Drill(own) if works => {
                let chance = f64::from(stats.update_effect_chance * own.warmup) * f64::from(delta);
                self.note_effect(Effect::Dust(chance));
            }
            Own::Extractor(_) if works => {
                self.note_effect(Effect::Extraction(before.dt * stats.update_effect_chance));
            }
            _ => {}
        }
    }

    fn note_effect(&mut self, effect: Effect) {
        effect.draw(&mut self.rng);
        self.stretches[self.stretch].effects.push(effect);
    }

    /// A delay that is added to a late time loses its fraction, and so ends a tick sooner.
    fn note_delay(&mut self, delay: f32) {
        let fraction = f64::from(delay - (delay as u32) as f32);
        if fraction > 0.0 {
            self.latest_clock =
                self.latest_clock.min(fraction * WHOLE_TIMES / 2.0 - f64::from(delay));
        }
    }
}
