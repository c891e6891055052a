"""`openttd.packets`: direct calls of the game's packet and waiting-cargo routines."""

from collections.abc import Iterator
from random import Random

from . import game
from .game import Json
from .native import function, u16, u32
from .trace import Trace

_split = function("_ZN11CargoPacket5SplitEj")
_merge = function("_ZN11CargoPacket5MergeEPS_")
_reduce = function("_ZN11CargoPacket6ReduceEj")


class Session:
    """Loose packets and one pile."""

    def __init__(self, name: str, about: str, seed: int) -> None:
        function("_ZN10Randomizer7SetSeedEj")(game.RANDOM, seed)
        self.trace = Trace(
            "openttd.packets", f"packets-{name}", about, "called", {"rng": {"seed": seed}}
        )
        self.loose: list[int] = []
        self.pile = game.new_pile()
        self.limit = game.PacketLimit()
        self.foreign = self.limit.live()

    def _step(self, op: Json, pile: bool = False, **out: object) -> None:
        out["loose"] = [game.packet(p) for p in self.loose]
        self.trace.step(op, {**out, "pile": game.pile(self.pile)} if pile else out)

    def create(self, fields: Json) -> None:
        self.loose.append(self.trace.watch(lambda: game.new_packet(fields)))
        self._step({"op": "create", "packet": fields})

    def split(self, index: int, amount: int) -> None:
        part = self.trace.watch(lambda: _split(self.loose[index], amount))
        if part:
            self.loose.append(part)
        self._step({"op": "split", "index": index, "amount": amount}, ok=bool(part))

    def merge(self, index: int, other: int) -> None:
        self.trace.watch(lambda: _merge(self.loose[index], self.loose[other]))
        del self.loose[other]
        self._step({"op": "merge", "index": index, "other": other})

    def reduce(self, index: int, amount: int) -> None:
        self.trace.watch(lambda: _reduce(self.loose[index], amount))
        self._step({"op": "reduce", "index": index, "amount": amount})

    def store(self, index: int) -> None:
        self.trace.watch(lambda: game.append_to_pile(self.pile, self.loose.pop(index), game.NONE16))
        self._step({"op": "store", "index": index}, pile=True)

    def truncate(self, amount: int) -> None:
        removed = self.trace.watch(lambda: game.truncate_pile(self.pile, amount, 0)) & game.NONE32
        self._step({"op": "truncate", "amount": amount}, pile=True, removed=removed)

    def set_limit(self, packets: int) -> None:
        self.limit.set(packets + self.foreign)
        self.trace.step({"op": "limit", "packets": packets})

    def random(self, count: int) -> None:
        self.trace.watch(lambda: [game.next_random(game.RANDOM) for _ in range(count)])
        self.trace.step({"op": "random", "count": count})


def random_packet(rng: Random, count: int, share: int) -> Json:
    """A packet that differs from a common one in about one field, so that merges are frequent."""

    def rarely(usual: object, *others: object) -> object:
        return rng.choice(others) if rng.random() < 0.2 else usual

    return {
        "count": count,
        "age": rarely(3, 0, 4, 65535),
        "share": share,
        "origin": rarely([10, 20], None, [20, 10], [10, 21]),
        "travelled": [rng.randint(-9, 9), rng.randint(-9, 9)],
        "first_station": rarely(0, 1, None),
        "source": rarely("industry:1", "town:1", "headquarters:1", "industry:2", None),
    }


def _shuffle(
    s: Session, rng: Random, steps: int, counts: list[int], share_bits: int, limits: bool = False
) -> None:
    for _ in range(steps):
        index = rng.randrange(len(s.loose)) if s.loose else 0
        count = u16(s.loose[index] + 4) if s.loose else 0
        roll = rng.random()
        if len(game.pile(s.pile)) > 9:
            s.truncate(u32(s.pile) - rng.randint(0, 3))
        elif limits and roll < 0.08:
            s.set_limit(max(0, s.limit.live() - s.foreign + rng.randint(-1, 2)))
        elif len(s.loose) < 2 and s.limit.has_room():
            share = rng.choice([1, 1, -1]) * rng.getrandbits(
                rng.choice([share_bits, rng.randint(0, share_bits)])
            )
            if share_bits == 63 and rng.random() < 0.1:
                share = rng.choice([2**63 - 1, -(2**63)])
            s.create(
                random_packet(
                    rng, rng.choice([top := rng.choice(counts), rng.randint(1, top)]), share
                )
            )
        elif roll < 0.35 and count > 1 and len(s.loose) < 4:
            s.split(index, rng.choice([1, count - 1, rng.randint(1, count - 1)]))
        elif roll < 0.5 and count > 1:
            s.reduce(index, rng.randint(1, count - 1))
        elif roll < 0.65 and index > 0 and count + u16(s.loose[index - 1] + 4) <= 65535:
            s.merge(*rng.sample([index, index - 1], 2))
        elif roll < 0.92 and s.loose:
            s.store(index)
        else:
            total = u32(s.pile)
            # Smaller cuts take thousands of draws.
            some = rng.choices(range(total // 20, total + 1), k=8)
            s.truncate(rng.choice([0, total, total + 1, max(total - 1, 0), *some]))
    s.limit.set(game.PACKET_POOL_SIZE)


def traces(rng: Random) -> Iterator[Trace]:
    s = Session("tiny", "A share split unevenly, merging in a pile, and a truncation.", 1)
    s.random(2)
    common = {
        "age": 3,
        "origin": [10, 20],
        "travelled": [-5, 0],
        "first_station": 0,
        "source": "industry:1",
    }
    s.create({"count": 7, "share": 100, **common})
    s.split(0, 3)
    s.store(0)
    s.store(0)
    s.create({"count": 5, "share": -11, **common, "age": 4})
    s.store(0)
    s.truncate(4)
    yield s.trace

    for name, seed in (("zero", 0), ("max", 0xFFFFFFFF), ("any", rng.getrandbits(32))):
        s = Session(f"random-{name}", "Raw generator outputs from a seed.", seed)
        s.random(300)
        yield s.trace

    s = Session("ordinary", "Everyday counts and shares of both signs.", rng.getrandbits(32))
    _shuffle(s, rng, 1500, [5, 40, 300], 14)
    yield s.trace

    s = Session("cap", "Merging at and just over 65,535 units.", rng.getrandbits(32))
    first = random_packet(rng, rng.randint(2, 65000), 77)
    for count in (
        first["count"],
        65536 - first["count"],
        first["count"] - 1,
        65534 - first["count"],
        1,
        1,
    ):
        s.create({**first, "count": count})
        s.store(0)
    _shuffle(s, rng, 700, [1, 32767, 32768, 65535], 30)
    yield s.trace

    s = Session("saturation", "Shares near the ends of the 64-bit range.", rng.getrandbits(32))
    _shuffle(s, rng, 900, [3, 300, 65535], 63)
    yield s.trace

    s = Session("limit", "Splits that fail because the packet pool is full.", rng.getrandbits(32))
    _shuffle(s, rng, 600, [40], 12, limits=True)
    yield s.trace

    s = Session(
        "truncate",
        "Small and large cuts of long piles, many needing several passes.",
        rng.getrandbits(32),
    )
    for _ in range(25):
        for _ in range(rng.randint(1, 8)):
            s.create(
                {
                    **random_packet(rng, rng.randint(1, 12), rng.randint(-50, 900)),
                    "age": rng.randrange(50),
                }
            )
            s.store(0)
        for _ in range(4):
            s.truncate(rng.randint(1, rng.choice([2, 5, 12])))
        s.truncate(max(u32(s.pile) - rng.randint(30, 60), 0))
    yield s.trace
