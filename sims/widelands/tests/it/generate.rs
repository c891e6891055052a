//! Random sites, and random things to do to them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use sametick_widelands::{Rng, RuleError, Shore, Site, SiteDefinition};

use crate::support::{ByName, build_with, coal, hut};

const ITEMS: [&str; 3] = ["water", "fish", "ox"];
const PROGRAMS: [&str; 3] = ["main", "second", "third"];

/// A line for the program with this index. It calls only later ones, so that calls end.
fn line(program: usize) -> impl Strategy<Value = String> {
    let group = "(water|fish|ox|fish,water|ox,water|fish,ox)(:[1-3])?";
    let condition = "(not )?(economy needs beer|site has fish:2|workers need experience)";
    let mut patterns = vec![
        "sleep=duration:[1-9](s|00ms)".to_owned(),
        "animate=working( duration:[1-9]s)?".to_owned(),
        format!("consume={group}( {group}){{0,2}}"),
        "produce=beer(:[1-4])?( coal)?".to_owned(),
        "recruit=ox(:[1-3])?".to_owned(),
        format!("return=(failed|completed|skipped) (when|unless) {condition}"),
        "callworker=job( on failure (fail|complete|skip))?".to_owned(),
        "mine=resource_coal radius:1 yield:(0|30|100)% when_empty:50% experience_on_fail:(0|50)%"
            .to_owned(),
        "construct=boat worker:job radius:1".to_owned(),
    ];
    patterns.extend(PROGRAMS[program + 1..].iter().map(|callee| {
        format!("call={callee}( on (failure|completion|skip) (fail|complete|skip|repeat))?")
    }));
    select(patterns).prop_flat_map(|pattern| proptest::string::string_regex(&pattern).unwrap())
}

pub(crate) fn definition() -> impl Strategy<Value = SiteDefinition> {
    let programs = [0, 1, 2].map(|program| vec(line(program), 1..4));
    (programs, vec(select(&["hand", "chief", "master"][..]), 0..3)).prop_map(|(programs, crew)| {
        let mut site = (hut(&[]).with_worker_input("ox", 3))
            .with_promotion("hand", 3, "chief")
            .with_promotion("chief", 4, "master");
        site.programs.extend(PROGRAMS.map(str::to_owned).into_iter().zip(programs));
        site.positions.extend(crew.into_iter().map(str::to_owned));
        site.hulls.insert("boat".to_owned(), vec!["fish".to_owned(), "water".to_owned()]);
        site
    })
}

pub(crate) fn site() -> impl Strategy<Value = Site> {
    (definition(), any::<u32>(), -9..9i8, vec(0..12u8, 7)).prop_map(
        |(site, seed, slope, ground)| {
            let mines = site.programs.values().flatten().any(|line| line.starts_with("mine="));
            build_with(site, |setup| {
                setup.rng = Rng::new(seed);
                setup.slope = slope;
                setup.ground = coal(if mines { &ground } else { &[] });
            })
        },
    )
}

/// One of 15 kinds of outside event, its argument, and the wait after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Poke {
    kind: u8,
    number: usize,
    pub(crate) then_ms: u32,
}

/// Each run leaves some kinds out, which reaches states that an even mix misses.
pub(crate) fn pokes() -> impl Strategy<Value = Vec<Poke>> {
    subsequence(Vec::from_iter(0..15), 3..=15).prop_flat_map(|kinds| {
        let poke = (select(kinds), 0..12usize, prop_oneof![0..60u32, 0..12_000u32]);
        vec(poke.prop_map(|(kind, number, then_ms)| Poke { kind, number, then_ms }), 40)
    })
}

impl Poke {
    pub(crate) fn apply(self, site: &mut Site) -> Result<(), RuleError> {
        let Self { kind, number, .. } = self;
        let item = site.id(ITEMS[number % 3]);
        let on = number % 4 > 0;
        let slot = number % 3;
        match kind {
            0 => site.keep_full(on),
            1 => site.keep_flag_clear(on),
            2 => site.schedule_pickup(number as u32 * 700),
            3 => site.set_stopped(!on),
            4 => site.schedule_supply(item, number as u32 * 300)?,
            5 => site.deliver(item)?,
            6 => site.set_input(item, number as u32)?,
            7 => site.set_limit(item, number as u32 / 2)?,
            8 => site.evict(slot)?,
            9 => _ = site.worker_arrives(*site.kind().positions().last().unwrap(), 0, 0)?,
            10 => site.worker_back(on, (number > 8).then_some(item))?,
            11 => site.put_on_flag(item)?,
            12 => site.fetch(slot)?,
            13 => site.force(site.kind().program_id(PROGRAMS[slot]).unwrap())?,
            _ => site.set_shore(Shore { spots: on.into(), ..Shore::default() })?,
        }
        Ok(())
    }
}
