//! All the logic of one world, and a processor's update (spec section 6).

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use super::host::{Command, Hardware, Host, Moment, Site};
use super::known::{Part, Register, Remains};
use super::news::News;
use super::processor::Cpu;
use super::profile::Profile;
use super::step::Flow;
use super::text::{Strings, Text};
use crate::logic::{Code, Gap, GapKind, Program, WarningKind};
use crate::{Block, Rng, Tile};

/// A processor's budget is lowered to the instructions of this many ticks.
const MOST_SAVED_TICKS: f32 = 5.0;
/// No more news is kept, since nobody may ever ask for it.
const MOST_NEWS: usize = 100;
/// The units of work that checking one link costs.
const LINK_WORK: u64 = 20;

/// A processor's place among all that have stood in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProcessorId(pub(super) u32);

impl ProcessorId {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Circuits {
    pub(super) processors: Vec<Cpu>,
    pub(super) register: Register,
    pub(super) strings: Strings,
    /// The generator of `rand`.
    pub(super) rng: Rng,
    /// How many buildings have been placed and removed.
    pub(super) edits: u64,
    pub(super) gaps: BTreeSet<Gap>,
    /// What has not been taken yet, up to a limit.
    news: Vec<News>,
    /// The instructions that have been run, without those that yielded.
    pub(super) executed: u64,
    /// Work that has been done and not yet paid for.
    pub(super) work: u64,
}

impl Circuits {
    pub(crate) fn new(seed: i64) -> Self {
        Self {
            processors: Vec::new(),
            register: Register::default(),
            strings: Strings::default(),
            rng: Rng::new(seed),
            edits: 0,
            gaps: BTreeSet::new(),
            news: Vec::new(),
            executed: 0,
            work: 0,
        }
    }

    /// Stands in for [`placed`](Self::placed) where the hardware has no state.
    pub(crate) fn count_edit(&mut self) {
        self.edits += 1;
    }

    /// To be called for every building that has been placed. A processor gets an id.
    pub(crate) fn placed(&mut self, site: Site) -> Option<ProcessorId> {
        self.edits += 1;
        if !site.hardware.has_state() {
            return None;
        }
        let id = self.register.id(site);
        let Hardware::Processor { instructions_per_tick, range } = site.hardware else {
            return None;
        };
        let processor = ProcessorId(self.processors.len() as u32);
        self.processors.push(Cpu::new(id, &site, instructions_per_tick, range));
        self.register[id].part = Part::Processor(processor);
        Some(processor)
    }

    /// To be called for every building that is about to be removed.
    pub(crate) fn removing(&mut self, origin: Tile, host: &mut impl Host) {
        self.edits += 1;
        let Some(&id) = self.register.standing.get(&origin) else { return };
        let site = self.register[id].site;
        if let Part::Processor(processor) = self.register[id].part {
            self.release(processor, host);
            self[processor] = Cpu::new(id, &site, 0, 0.0);
            self.register[id].part = Part::None;
        }
        self.register[id].remains = Some(Box::new(Remains::of(site.key, host)));
        self.register.standing.remove(&origin);
    }

    // QUIRK: section 9, `logic-enabled`. They come back on without waking.
    fn release(&mut self, processor: ProcessorId, host: &mut impl Host) {
        let cpu = &self.processors[processor.index()];
        for link in cpu.links.all.iter().filter(|link| link.live) {
            let Some(id) = self.register.id_at(link.tile, host) else { continue };
            if self.register[id].disabler == Some(cpu.seat.id) {
                let command = Command::Enabled { enabled: true, wakes: false };
                host.control(self.register[id].site.key, command);
            }
        }
    }

    /// Replaces a processor's program and links.
    pub(crate) fn configure(&mut self, processor: ProcessorId, code: &Code, host: &impl Host) {
        let origin = self.processor(processor).origin();
        if code.text().len() > Code::MOST_BYTES {
            return self.tell(News::TooLong(origin));
        }
        let program = Program::parse(code.text());
        if let Some(fault) = program.refusal() {
            self.tell(News::Refused(origin, fault.clone()));
        }
        if program.binds_units() {
            self.tell(News::BindsUnits(origin));
        }
        if program.senses_power() {
            self.tell(News::SensesPower(origin));
        }
        for warning in program.warnings() {
            if warning.kind == WarningKind::NotEstablished {
                self.note(processor, Some(warning.span.line), GapKind::Word);
            }
        }
        if code.has_damaged_links() {
            self.note(processor, None, GapKind::DamagedLinks);
        }
        let cpu = &mut self.processors[processor.index()];
        cpu.load(program, &mut self.strings, host.map_size());
        cpu.link(code, &mut self.register, host);
        self.work += code.text().len() as u64 + LINK_WORK * code.links().len() as u64;
    }

    /// Configures the message with this origin.
    pub(crate) fn set_message(&mut self, origin: Tile, given: &str) {
        if let Some(Part::Message(text)) = self.register.part_at_mut(origin)
            && let Some(given) = Text::for_message(given)
        {
            *text = given;
        }
    }

    /// Puts numbers into the memory with this origin, if they are finite and fit.
    #[must_use]
    pub(crate) fn write(&mut self, origin: Tile, first: usize, numbers: &[f64]) -> bool {
        let Some(Part::Memory(memory)) = self.register.part_at_mut(origin) else { return false };
        let place = memory.get_mut(first..).and_then(|rest| rest.get_mut(..numbers.len()));
        let place = place.filter(|_| numbers.iter().all(|number| number.is_finite()));
        place.map(|place| place.copy_from_slice(numbers)).is_some()
    }

    /// Starts a [`Profile`] of a processor, which lists up to `most_listed` steps.
    pub(crate) fn watch(&mut self, processor: ProcessorId, most_listed: usize) {
        let cpu = &mut self[processor];
        cpu.profile = Some(Box::new(Profile::new(cpu.instructions().len(), most_listed)));
    }

    /// The units of work done since the last call.
    #[inline]
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// A processor's update, once its efficiency is settled.
    #[inline]
    pub(crate) fn update(&mut self, processor: ProcessorId, now: Moment, host: &mut impl Host) {
        let cpu = &mut self.processors[processor.index()];
        if cpu.links.checked_at != Some(self.edits) {
            self.work += LINK_WORK * cpu.links.all.len() as u64;
            cpu.check_links(&mut self.register, host);
            cpu.links.checked_at = Some(self.edits);
            self.note_erekir_links(processor);
        }
        let cpu = &mut self.processors[processor.index()];
        if !now.enabled || cpu.quick.is_empty() {
            return;
        }
        cpu.set_clock(now.clock);
        let per_tick = f32::from(cpu.instructions_per_tick);
        let most = MOST_SAVED_TICKS * per_tick;
        let budget = if cpu.budget > most { most } else { cpu.budget };
        let allowed = budget as u32;
        let ran = match cpu.profile {
            None => self.run(processor, allowed, now.delta, host),
            Some(_) => self.run_watched(processor, allowed, now, host),
        };
        // Whole numbers this small come off exactly, so all of them may come off at once.
        self[processor].budget = (budget - ran as f32) + now.work * per_tick;
        self.executed += u64::from(ran);
        self.work += u64::from(ran);
    }

    /// Steps until an instruction yields, or `allowed` have not. Returns how many have not.
    #[inline(always)]
    fn run(
        &mut self,
        processor: ProcessorId,
        allowed: u32,
        delta: f32,
        host: &mut impl Host,
    ) -> u32 {
        let mut ran = 0;
        loop {
            let cpu = &mut self.processors[processor.index()];
            ran += cpu.run_quickly(allowed - ran, &mut self.register, host);
            if ran == allowed || self.step(processor, delta, host) == Flow::Yields {
                return ran;
            }
            ran += 1;
        }
    }

    /// Erekir's spec leaves open how its `network_blocks` meet a program.
    #[cold]
    fn note_erekir_links(&mut self, processor: ProcessorId) {
        let block = |&id| Block::from_name(self.register[id].site.block.name());
        if self[processor].links.live.iter().filter_map(block).any(Block::is_erekir_network_block) {
            self.note(processor, None, GapKind::ErekirLink);
        }
    }

    #[cold]
    pub(super) fn note(&mut self, processor: ProcessorId, line: Option<u32>, kind: GapKind) {
        let processor = self.register[self[processor].seat.id].site.origin;
        let gap = Gap { processor, line, kind };
        if self.gaps.insert(gap) {
            self.tell(News::Gap(gap));
        }
    }

    fn tell(&mut self, news: News) {
        if self.news.len() < MOST_NEWS {
            self.news.push(news);
        }
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }
}

impl Index<ProcessorId> for Circuits {
    type Output = Cpu;

    #[inline(always)]
    fn index(&self, id: ProcessorId) -> &Cpu {
        &self.processors[id.index()]
    }
}

impl IndexMut<ProcessorId> for Circuits {
    #[inline(always)]
    fn index_mut(&mut self, id: ProcessorId) -> &mut Cpu {
        &mut self.processors[id.index()]
    }
}
