//! What the duct bridge and the conduit bridge share: a link straight ahead, and marks on the sides
//! from which other bridges feed them (Erekir spec section 2).

use super::prelude::*;
use crate::rules::state::Derived;

/// A kind that is a directed bridge.
pub(super) trait DirectedBridge: Rule {
    fn arch(&self) -> &Arch;
    fn arch_mut(&mut self) -> &mut Arch;
}

/// Who last claimed one heading into a bridge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mark {
    #[default]
    Empty,
    /// The bridge that stands this many tiles back along the heading.
    Feeder(u8),
    /// A bridge that has been removed since. One that takes its place is another.
    Removed,
}

/// A directed bridge's ties to others of its block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arch {
    /// Its present link and how far that is, kept true through every edit.
    #[serde(skip)]
    link: Derived<Option<(Id, u8)>>,
    /// Where its last update found a link.
    remembered: Option<(Direction, u8)>,
    marks: [Mark; 4],
}

impl Arch {
    #[inline]
    pub(crate) fn link(&self) -> Option<Id> {
        self.link.0.map(|(id, _)| id)
    }

    #[inline]
    pub(super) fn mark(&self, heading: Direction) -> Mark {
        self.marks[heading as usize]
    }

    /// Whether no bridge feeds it with this heading.
    #[inline]
    pub(crate) fn is_unclaimed(&self, heading: Direction) -> bool {
        self.mark(heading) == Mark::Empty
    }

    pub(super) fn marked_headings(&self) -> Vec<u8> {
        let is_marked = |heading: &Direction| self.mark(*heading) != Mark::Empty;
        Direction::ALL.into_iter().filter(is_marked).map(Direction::rot).collect()
    }

    /// The mark that it writes into its link.
    #[inline]
    pub(super) fn own_mark(&self) -> Option<Mark> {
        self.link.0.map(|(_, distance)| Mark::Feeder(distance))
    }
}

/// The bridge of the same block that stands this far from one.
#[inline]
fn twin<D: Driver>(f: &Factory<'_, D>, id: Id, way: Direction, distance: u8) -> Option<Id> {
    let site = f.site(id);
    let other = f.at(site.origin().ahead(way, distance.into()))?;
    (f.site(other).block == site.block).then_some(other)
}

/// The bridges of the same block within range in one direction, nearest first.
fn twins<D: Driver>(f: &Factory<'_, D>, id: Id, way: Direction) -> impl Iterator<Item = (Id, u8)> {
    let distances = 1..=f.stats(id).range as u8;
    distances.filter_map(move |distance| Some((twin(f, id, way, distance)?, distance)))
}

/// All the bridges that may link to one, or to which it may link.
pub(super) fn in_range<D: Driver>(f: &Factory<'_, D>, id: Id) -> impl Iterator<Item = Id> {
    Direction::ALL.into_iter().flat_map(move |way| twins(f, id, way)).map(|(other, _)| other)
}

/// Looks up a bridge's link.
pub(super) fn find_link<K: DirectedBridge, D: Driver>(f: &mut Factory<'_, D>, id: Id) {
    let link = twins(f, id, f.site(id).rot).next();
    let me = f.write(id);
    f.own::<K>(me).arch_mut().link = Derived(link);
}

/// Renews every link that placing or turning a bridge may have changed.
pub(super) fn relink<K: DirectedBridge, D: Driver>(f: &mut Factory<'_, D>, me: Me) {
    for id in in_range(f, me.id()).chain([me.id()]).collect::<Vec<_>>() {
        find_link::<K, D>(f, id);
    }
}

/// Takes a removed bridge out of the links and marks of the others.
pub(super) fn unlink<K: DirectedBridge, D: Driver>(f: &mut Factory<'_, D>, me: Me) {
    for way in Direction::ALL {
        for (other, distance) in twins(f, me.id(), way).collect::<Vec<_>>() {
            find_link::<K, D>(f, other);
            let other = f.write(other);
            let mark = &mut f.own::<K>(other).arch_mut().marks[way as usize];
            if *mark == Mark::Feeder(distance) {
                *mark = Mark::Removed;
            }
        }
    }
}

/// The first stage of an update: remembers its link, and returns it.
#[inline]
pub(super) fn remember<K: DirectedBridge, D: Driver>(
    f: &mut Factory<'_, D>,
    me: Me,
) -> Option<Link> {
    let rot = f[me].site.rot;
    let arch = f.own::<K>(me).arch_mut();
    arch.remembered = arch.link.0.map(|(_, distance)| (rot, distance));
    arch.link().map(|link| Link::new(link, rot))
}

/// Writes a bridge into its link's mark.
#[inline]
pub(super) fn claim<K: DirectedBridge, D: Driver>(f: &mut Factory<'_, D>, me: Me, link: Link) {
    let theirs = f.peek_own::<K>(link.id()).arch().mark(link.heading());
    if let Some(mark) = f.own::<K>(me).arch().own_mark().filter(|&mark| mark != theirs) {
        let other = f.write(link.id());
        f.own::<K>(other).arch_mut().marks[link.heading() as usize] = mark;
    }
}

/// The last stage of an update: empties the marks of bridges that no longer feed it.
#[inline]
pub(super) fn drop_stale_marks<K: DirectedBridge, D: Driver>(f: &mut Factory<'_, D>, me: Me) {
    for heading in Direction::ALL {
        let is_fed = match f.own::<K>(me).arch().mark(heading) {
            Mark::Empty => continue,
            Mark::Removed => false,
            Mark::Feeder(distance) => {
                twin(f, me.id(), heading.opposite(), distance).is_some_and(|feeder| {
                    f.site(feeder).rot == heading
                        && f.peek_own::<K>(feeder).arch().remembered == Some((heading, distance))
                })
            }
        };
        if !is_fed {
            f.own::<K>(me).arch_mut().marks[heading as usize] = Mark::Empty;
        }
    }
}

/// Whether its own updates will leave its marks as they are until the next edit.
pub(super) fn has_settled<K: DirectedBridge, D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
    Direction::ALL.into_iter().all(|heading| match f.peek_own::<K>(id).arch().mark(heading) {
        Mark::Empty => true,
        Mark::Removed => false,
        Mark::Feeder(distance) => twin(f, id, heading.opposite(), distance).is_some_and(|feeder| {
            let arch = f.peek_own::<K>(feeder).arch();
            arch.link() == Some(id) && arch.remembered == Some((heading, distance))
        }),
    })
}
