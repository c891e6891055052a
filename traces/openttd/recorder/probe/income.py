"""`openttd.income`: direct calls of the game's income and inflation routines."""

import ctypes as c
from collections.abc import Callable, Iterator
from random import Random

from . import game
from .game import Json
from .native import PROCESS, function, hook, i32, i64, scratch, symbol, u8, u32, u64
from .trace import Trace

_income = function(game.INCOME)
_RESULT = scratch(8)
_callback: Json = {}


def _answer_callback(
    _proceed: Callable[[], int], _id: int, _first: int, argument: int, *_: int
) -> int:
    _callback["argument"] = argument & game.NONE32
    return int(_callback["result"])


def use_climate(climate: str) -> None:
    function("_Z20SetupCargoForClimate13LandscapeType")(game.CLIMATES.index(climate))
    u64.set(game.PRICE_INDEX, 65536)
    u64.set(game.PAYMENT_INDEX, 65536)
    game.recompute_prices()


class Session:
    def __init__(self, name: str, about: str, climate: str, seed: int) -> None:
        use_climate(climate)
        function("_ZN10Randomizer7SetSeedEj")(game.RANDOM, seed)
        self.slots = game.cargoes()
        self.trace = Trace(
            "openttd.income", name, about, "called", {"rng": {"seed": seed}, "climate": climate}
        )

    def _call(self, cargo: str, amount: int, distance: int, age: int) -> int:
        self.trace.watch(lambda: _income(_RESULT, amount, distance, age, self.slots.get(cargo, 63)))
        return i64(_RESULT)

    def _economy(self) -> Json:
        rates = {name: i64(game.cargo_spec(slot) + 0x48) for name, slot in self.slots.items()}
        return {"prices": u64(game.PRICE_INDEX), "payment": u64(game.PAYMENT_INDEX), "rates": rates}

    def income(
        self, cargo: str, amount: int, distance: int, age: int, callback: int | None = None
    ) -> None:
        op = {"op": "income", "cargo": cargo, "amount": amount, "distance": distance, "age": age}
        if callback is None:
            self.trace.step(op, {"income": self._call(cargo, amount, distance, age)})
            return
        mask = game.cargo_spec(self.slots[cargo]) + 0x18
        _callback["result"] = callback
        u8.set(mask, 1)
        result = self._call(cargo, amount, distance, age)
        u8.set(mask, 0)
        self.trace.step(
            {**op, "callback": callback},
            {"income": result, "callback_argument": _callback["argument"]},
        )

    def curve(self, cargo: str, amount: int, distance: int, first: int, last: int) -> None:
        op = {
            "op": "curve",
            "cargo": cargo,
            "amount": amount,
            "distance": distance,
            "ages": [first, last],
        }
        self.trace.step(
            op,
            {
                "incomes": [
                    self._call(cargo, amount, distance, age) for age in range(first, last + 1)
                ]
            },
        )

    def set_cargo(self, cargo: str, base_rate: int, grace: int, slow: int) -> None:
        spec = game.cargo_spec(self.slots[cargo])
        i32.set(spec + 0xC, base_rate)
        u8.set(spec + 0x10, grace)
        u8.set(spec + 0x11, slow)
        self.trace.watch(game.recompute_prices)
        op = {
            "op": "set_cargo",
            "cargo": cargo,
            "base_rate": base_rate,
            "grace": grace,
            "slow": slow,
        }
        self.trace.step(op, {"rates": {cargo: i64(spec + 0x48)}})

    def start(self, year: int, interest: int, inflation: bool) -> None:
        i32.set(game.YEAR, year)
        u8.set(game.INTEREST, interest)
        u8.set(game.INFLATION_ON, inflation)
        self.trace.watch(function("_Z17InitializeEconomyv"))
        self.trace.watch(function("_Z14StartupEconomyv"))
        self.trace.step(
            {"op": "start", "year": year, "interest": interest, "inflation": inflation},
            self._economy(),
        )

    def inflate(self, year: int, months: int) -> None:
        i32.set(game.YEAR, year)
        for _ in range(months):
            self.trace.watch(lambda: function("_Z12AddInflationb")(1))
        self.trace.watch(game.recompute_prices)
        self.trace.step({"op": "inflate", "year": year, "months": months}, self._economy())

    def sample(self, rng: Random, count: int) -> None:
        for _ in range(count):
            age = rng.choice([rng.randrange(60), rng.randrange(400), rng.randrange(65536)])
            self.income(rng.choice(list(self.slots)), rng.randint(1, 500), rng.randrange(2000), age)


def _wide(rng: Random, bits: int) -> int:
    """A number of random magnitude, often next to a power of two."""
    size = rng.randint(0, bits)
    return rng.choice([rng.getrandbits(size), (1 << size) - 1, (1 << size) % (1 << bits)])


def traces(rng: Random) -> Iterator[Trace]:
    hook(
        "_Z16GetCargoCallback10CallbackIDjjPK9CargoSpecSt4spanIiLm18446744073709551615EE",
        _answer_callback,
    )

    def session(name: str, about: str, climate: str = "temperate") -> Session:
        return Session(f"income-{name}", about, climate, rng.getrandbits(32))

    s = Session(
        "income-tiny", "Coal at each stage of the time factor, then with inflation.", "temperate", 1
    )
    for age in (7, 8, 100, 231, 232, 1000):
        s.income("COAL", 20, 100, age)
    s.start(1950, 2, True)
    s.income("COAL", 20, 100, 7)
    s.income("COAL", 20, 100, 7, callback=4096)
    yield s.trace

    for climate in game.CLIMATES:
        s = session(
            climate, f"Every {climate} cargo at ages 0 to 600, and ordinary deliveries.", climate
        )
        for cargo in s.slots:
            s.income(cargo, 100, 1, 0)
            s.income(cargo, 100, 100, 24)
            s.curve(cargo, rng.randint(300, 900), rng.randint(300, 900), 0, 600)
        s.sample(rng, 400)
        s.income("NONE", 10, 10, 10)
        yield s.trace

    s = session("tail", "The long-transit tail down to its floor.")
    for cargo in ("PASS", "COAL", "VALU"):
        for first, last in (
            (600, 1400),
            (3900, 4300),
            (5300, 5600),
            (7900, 8300),
            (15900, 16200),
            (65500, 65535),
        ):
            s.curve(cargo, rng.randint(1500, 2500), rng.randint(1000, 1500), first, last)
    yield s.trace

    s = session(
        "inflation", "Start years, interest rates, monthly inflation and its ceiling.", "tropic"
    )
    for interest in (0, 1, 2, 3, 4, 9, 10, 40, 255):
        for year in (0, 1919, 1920, 1921, rng.randint(1922, 2088), 2089, 2090, 2091, 5000000):
            s.start(year, interest, True)
            s.inflate(year, rng.randint(1, 12))
            s.sample(rng, 3)
    s.start(2000, 4, False)
    s.start(1919, rng.randint(2, 4), True)
    for year in range(1919, 2092):
        s.inflate(year, 12)
        s.sample(rng, 2)
    yield s.trace

    s = session("custom", "Modded rates and thresholds, negative rates included.", "arctic")
    for slow in (
        0,
        1,
        2,
        111,
        112,
        222,
        223,
        224,
        225,
        226,
        255,
        *(rng.randrange(256) for _ in range(8)),
    ):
        rate = rng.choice([1, 1, 1, -1]) * rng.randint(1000, 60000)
        s.set_cargo("WOOD", rate, rng.choice([0, 255, rng.randrange(256)]), slow)
        s.curve("WOOD", rng.randint(100, 400), rng.randint(100, 400), 0, 520)
    yield s.trace

    s = session(
        "extremes", "32-bit wrap-around of the product, the rate and the result.", "toyland"
    )
    for amount in (0, 1, 1027, 1028, 1029, 1030, 2056, 2057, 2058, 65535):
        s.income("PASS", amount, 8190, 0)
    for _ in range(60):
        s.start(rng.randint(1920, 2090), rng.choice([2, 4, 12]), True)
        s.set_cargo(
            "MAIL", rng.choice([1, -1]) * _wide(rng, 31), rng.randrange(256), rng.randrange(256)
        )
        for _ in range(25):
            s.income(
                rng.choice(["MAIL", "MAIL", "PASS"]), _wide(rng, 32), _wide(rng, 32), _wide(rng, 16)
            )
    yield s.trace

    s = session(
        "callback", "The profit callback's result and argument, its failure, and 64-bit saturation."
    )
    edges = [0, 1, 0x1FFF, 0x2000, 0x3FFF, 0x4000, 0x4001, 0x7FFF, 0x8000, 0xC123, 0xFFFE, 0xFFFF]
    for result in edges + [rng.randrange(0x8000) for _ in range(150)]:
        for amount in (rng.randint(1, 254), rng.choice([255, 256, 65535])):
            distance = rng.choice([rng.randrange(4000), 65535, 65536])
            s.income(
                rng.choice(list(s.slots)),
                amount,
                distance,
                rng.choice([rng.randrange(255), 255, 256]),
                result,
            )
    for _ in range(40):
        s.start(rng.randint(1920, 2090), rng.choice([2, 12]), True)
        s.set_cargo("MAIL", rng.choice([1, -1]) * rng.getrandbits(rng.randint(10, 31)), 5, 50)
        for _ in range(15):
            s.income("MAIL", _wide(rng, 32), _wide(rng, 32), _wide(rng, 16), rng.randrange(0x8000))
    yield s.trace


def benchmark() -> None:
    """Prints the cost of one call of the game's income routine."""
    use_climate("temperate")
    timer = PROCESS.probe_time_income
    timer.restype = c.c_double
    checksum = scratch(8)
    for _ in range(5):
        cost = timer(c.c_void_p(symbol(game.INCOME)), 100_000_000, c.c_void_p(checksum))
        print(f"{cost:.2f} ns per call, sum of incomes {i64(checksum)}", flush=True)


def table() -> Json:
    """The cargoes of all climates."""
    result = {}
    for climate in game.CLIMATES:
        use_climate(climate)
        result[climate] = [
            {
                "slot": slot,
                "label": name,
                "name": game.text(u32((spec := game.cargo_spec(slot)) + 0x1C)),
                "base_rate": i32(spec + 0xC),
                "grace": u8(spec + 0x10),
                "slow": u8(spec + 0x11),
                "passengers": bool(u8(spec + 0xA) & 1),
            }
            for name, slot in game.cargoes().items()
        ]
    return result
