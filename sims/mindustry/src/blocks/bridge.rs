//! What the three kinds of bridge share: partners and senders (spec section 8).

use super::Own;
use super::prelude::*;
use crate::rules::state::Derived;

/// A set of the tiles in a bridge's row and column, up to [`RANGE`](Self::RANGE) away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TileSet(pub [u16; 4]);

impl TileSet {
    pub(crate) const RANGE: i32 = u16::BITS as i32;

    fn with(mut self, direction: Direction, distance: u32) -> Self {
        self.0[direction as usize] |= 1 << (distance - 1);
        self
    }

    fn retain(&mut self, others: Self) {
        self.0 = std::array::from_fn(|side| self.0[side] & others.0[side]);
    }

    #[inline]
    pub(crate) fn lies_toward(self, direction: Direction) -> bool {
        self.0[direction as usize] != 0
    }
}

/// A bridge's ties to others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Span {
    #[serde(skip)]
    pub partner: Derived<Option<Link>>,
    /// The bridges that it reaches and that point at it.
    #[serde(skip)]
    pub pointers: Derived<TileSet>,
    pub senders: TileSet,
    /// Whether it had a partner in its latest update.
    pub had_partner: bool,
    /// Whether an update has brought the `senders` of both ends in line since it was rewired.
    #[serde(skip)]
    pub is_in_line: Derived<bool>,
}

impl Span {
    /// After an update: whether the next will settle as it did.
    #[inline]
    pub(crate) fn has_settled(&self, header: &Header, is_v8: bool) -> bool {
        header.efficiency == if is_v8 && !self.had_partner { 0.0 } else { header.power }
    }
}

impl Own {
    #[inline]
    pub(crate) fn span(&self) -> Option<&Span> {
        match self {
            Self::BufferedBridge(bridge) => Some(&bridge.span),
            Self::PhaseBridge(bridge) => Some(&bridge.span),
            Self::LiquidBridge(bridge) => Some(&bridge.span),
            _ => None,
        }
    }
}

/// A kind of bridge. Its provided methods are the hooks of [`Rule`] that all three have.
pub(super) trait Bridge: Rule {
    fn span(&self) -> &Span;
    fn span_mut(&mut self) -> &mut Span;

    #[inline]
    fn admits<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link) -> bool {
        let partner_of = |id| f.peek_own::<Self>(id).span().partner.0;
        partner_of(id).is_some_and(|partner| from.heading() != partner.heading().opposite())
            || (from.id().is(id.kind()) && partner_of(from.id()).is_some_and(|it| it.id() == id))
    }

    #[inline]
    fn settle_span<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let is_v8 = f.is_v8();
        let (own, header) = f.parts::<Self>(me);
        header.settle_without_inputs();
        // QUIRK: under v8 a bridge starts one tick late (spec section 13, `v8-liquid-bridges`).
        if is_v8 && !own.span().had_partner {
            header.efficiency = 0.0;
        }
    }

    /// Begins the body, and returns the partner.
    #[inline]
    fn keep_senders<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Link> {
        let span = f.own::<Self>(me).span();
        if span.is_in_line.0 { span.partner.0 } else { Self::bring_in_line(f, me) }
    }

    #[cold]
    fn bring_in_line<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Link> {
        let span = f.own::<Self>(me).span_mut();
        span.is_in_line = Derived(true);
        span.senders.retain(span.pointers.0);
        span.had_partner = span.partner.0.is_some();
        let partner = span.partner.0?;

        let (near, far) = (f[me].site.origin(), f.peek(partner.id()).site.origin());
        let distance = far.x.abs_diff(near.x) + far.y.abs_diff(near.y);
        let known = f.peek_own::<Self>(partner.id()).span().senders;
        let senders = known.with(partner.heading().opposite(), distance);
        if senders != known {
            let far = f.write(partner.id());
            f.own::<Self>(far).span_mut().senders = senders;
        }
        Some(partner)
    }

    /// Dumps any item, spending its visits to the sides of its senders without asking.
    fn dump_past_senders<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let senders = f.own::<Self>(me).span().senders;
        f.dump_any_except(me, ItemSet::default(), |side| senders.lies_toward(side));
    }

    /// For a nap: whether that will fail until it is woken, or gains another kind of item.
    #[inline]
    fn waits_past_senders<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let senders = f.own::<Self>(me).span().senders;
        f.waits_to_dump(me, ItemSet::default(), |side| senders.lies_toward(side))
    }

    /// Works out its partner and the bridges that point at it, which only edits change.
    fn rewire<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let (mut partner, mut pointers) = (None, TileSet::default());
        for (link, distance) in reached(f, me.id()) {
            if points_at(f, link.id(), me.id()) {
                pointers = pointers.with(link.heading(), distance);
            } else if points_at(f, me.id(), link.id()) {
                partner = Some(link);
            }
        }
        let span = f.own::<Self>(me).span_mut();
        span.partner = Derived(partner);
        span.pointers = Derived(pointers);
        span.is_in_line = Derived(false);
    }

    /// Rewires a bridge that was just placed, configured or removed, and those that it reaches.
    fn rewire_around<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let reached: Vec<Id> = reached(f, me.id()).map(|(link, _)| link.id()).collect();
        f.afford(50 * (reached.len() as u64 + 1));
        for id in reached.into_iter().chain([me.id()]) {
            let bridge = f.write(id);
            Self::rewire(f, bridge);
        }
    }

    /// Its partner, and the bridges that point at it.
    fn linked_bridges<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        let (span, origin) = (f.peek_own::<Self>(id).span(), f.peek(id).site.origin());
        linked.extend(span.partner.0.map(Link::id));
        for (direction, distances) in Direction::ALL.into_iter().zip(span.pointers.0.0) {
            let (dx, dy) = direction.offset();
            let tiles = (1..=TileSet::RANGE).filter(|far| distances >> (far - 1) & 1 != 0);
            linked.extend(tiles.filter_map(|far| f.at(origin.offset(dx * far, dy * far))));
        }
    }
}

/// Implements [`Bridge`] for a state with a `span`.
macro_rules! has_span {
    ($kind:ident) => {
        impl Bridge for $kind {
            #[inline]
            fn span(&self) -> &Span {
                &self.span
            }

            #[inline]
            fn span_mut(&mut self) -> &mut Span {
                &mut self.span
            }
        }
    };
}

/// The hooks of [`Rule`] that are the same for every [`Bridge`].
macro_rules! bridge_hooks {
    () => {
        #[inline]
        fn has_room(&self, _: &Header, _: &BlockStats, _: &Table) -> bool {
            self.span.had_partner
        }

        #[inline]
        fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
            Self::settle_span(f, me);
        }

        fn config_form(_: &BlockStats) -> ConfigForm {
            ConfigForm::Offset
        }

        fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
            f[me].config = config;
            Self::rewire_around(f, me);
        }

        fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
            Self::rewire_around(f, me);
        }

        fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
            Self::linked_bridges(f, id, linked);
        }

        fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
            Self::rewire(f, me);
            true
        }
    };
}

pub(super) use {bridge_hooks, has_span};

/// The bridges that a bridge reaches, each with its distance.
fn reached<D: Driver>(f: &Factory<'_, D>, id: Id) -> impl Iterator<Item = (Link, u32)> {
    let (site, range) = (&f.peek(id).site, f.stats(id).range as i32);
    Direction::ALL.into_iter().flat_map(move |direction| {
        let (dx, dy) = direction.offset();
        (1..=range).filter_map(move |distance| {
            let other = f.at(site.origin().offset(dx * distance, dy * distance))?;
            let is_alike = f.site(other).block == site.block;
            is_alike.then(|| (Link::new(other, direction), distance as u32))
        })
    })
}

fn points_at<D: Driver>(f: &Factory<'_, D>, id: Id, other: Id) -> bool {
    let origin = |id| f.peek(id).site.origin();
    matches!(f.peek(id).config, Config::Link(dx, dy) if origin(id).offset(dx, dy) == origin(other))
}
