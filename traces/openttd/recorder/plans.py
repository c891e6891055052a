"""The networks to record, one trace each."""

from collections.abc import Iterator
from random import Random

from layouts import (
    COAL_MINE,
    DROP,
    FEED,
    FEEDER_SHARE,
    FILL,
    FOREST,
    PICK_UP,
    POWER_STATION,
    SAWMILL,
    YEAR,
    Json,
    beside,
    chain,
    coal,
    leg,
    modes,
    near,
    plan,
    short,
    steel,
    stop,
    towns,
)


def everything(rng: Random) -> Iterator[Json]:
    """The plans share one generator, so a new one goes last or the others change."""
    yield from feeders(rng)
    yield from varied(rng)
    yield from interfered(rng)


def feeders(rng: Random) -> Iterator[Json]:
    yield plan(
        "tiny", "One load of coal over two legs.", 3600, **coal([(20, 20), (32, 20), (42, 23)], 1)
    )
    for share in (0, 50, 75, 100):
        yield plan(
            f"two-legs-{share}",
            f"A year of coal over two road legs with a feeder share of {share}%.",
            YEAR,
            **coal(
                [
                    (near(rng, 20), near(rng, 20)),
                    (near(rng, 50), near(rng, 30)),
                    (near(rng, 80), near(rng, 45)),
                ],
                2,
            ),
            settings={FEEDER_SHARE: share},
        )
    shares = [
        {"tick": t * 9000, "setting": FEEDER_SHARE, "value": rng.randrange(101)}
        for t in range(1, 12)
    ]
    yield plan(
        "three-legs",
        "Four years of coal over three road legs, with inflation and a changing feeder share.",
        4 * YEAR,
        **coal(
            [
                (near(rng, 18), near(rng, 18)),
                (near(rng, 50), near(rng, 25)),
                (near(rng, 75), near(rng, 55)),
                (near(rng, 105), near(rng, 70)),
            ],
            3,
            6,
        ),
        settings={"economy.inflation": "true", "difficulty.initial_interest": rng.randint(2, 4)},
        timeline=shares,
    )
    yield plan(
        "negative-last-leg",
        "Coal goes far out and most of the way back: the last trucks lose money while the"
        " company is paid.",
        2 * YEAR,
        **coal(
            [
                (near(rng, 20), near(rng, 20)),
                (near(rng, 95), near(rng, 28)),
                (near(rng, 45), near(rng, 45)),
            ],
            3,
        ),
    )
    yield plan(
        "negative-transfer",
        "The middle of three legs runs backwards, so its transfer credit is negative;"
        " loading is not gradual.",
        2 * YEAR,
        **coal(
            [
                (near(rng, 20), near(rng, 20)),
                (near(rng, 90), near(rng, 25)),
                (near(rng, 35), near(rng, 38)),
                (near(rng, 60), near(rng, 60)),
            ],
            2,
        ),
        settings={FEEDER_SHARE: rng.randint(80, 100), "order.gradual_loading": "false"},
    )
    yield plan(
        "break-even",
        "With a feeder share of 100% the last leg adds no distance, shows a profit of"
        " zero and pays the company nothing.",
        YEAR,
        **chain("WOOD", FOREST, SAWMILL, [(20, 20), (hub := near(rng, 44), 20), (hub - 5, 28)], 1),
        settings={FEEDER_SHARE: 100, "order.gradual_loading": "false"},
    )
    yield plan(
        "wide-hub",
        "A hub whose two stops are far apart: the stretch inside the station earns nothing.",
        YEAR,
        **coal(
            [
                (near(rng, 20), near(rng, 20)),
                (near(rng, 40), near(rng, 20)),
                (near(rng, 65), near(rng, 75)),
            ],
            2,
            gap=near(rng, 45),
        ),
    )
    yield plan(
        "overflowing-hub",
        "Four trucks feed a hub that one slow truck drains; the station loses cargo and"
        " its credit.",
        2 * YEAR,
        [
            leg(
                "Road",
                "COAL",
                mine := stop("a", near(rng, 20), 20, PICK_UP),
                stop("b", 36, 20, FEED),
                4,
            ),
            leg(
                "Road",
                "COAL",
                stop("b", 36, 24, PICK_UP),
                sink := stop("c", near(rng, 108), near(rng, 108), DROP),
            ),
        ],
        [beside("mine", COAL_MINE, mine), beside("sink", POWER_STATION, sink)],
    )


def varied(rng: Random) -> Iterator[Json]:
    yield plan(
        "industries",
        "Ore to steel to goods, a mixed train longer than its platform, and subsidies.",
        2 * YEAR,
        **steel(rng),
    )

    yield plan(
        "towns",
        "Two-way buses, a mail feeder and an aircraft between three towns.",
        YEAR,
        **towns(rng, FILL),
    )

    yield plan(
        "truck-ship-train",
        "Coal by road, sea and rail.",
        2 * YEAR,
        **modes(rng),
    )

    skips = [
        {"tick": 3000 * t, "skip": rng.randrange(4), "after": rng.randint(1, 45)}
        for t in range(1, 16)
    ]
    yield plan(
        "skipped-orders",
        "Trucks are sent on their way while loading, transferring or delivering.",
        2 * YEAR,
        **coal([(near(rng, 20), 20), (near(rng, 40), 20), (near(rng, 60), 26)], 2),
        timeline=skips,
    )

    for climate, cargo, maker, taker in (
        ("arctic", "COAL", 0, 1),
        ("tropic", "CORE", 10, 23),
        ("toyland", "SUGR", 36, 27),
    ):
        yield plan(
            climate,
            f"A two-leg chain in the {climate} climate, in a late year with inflation.",
            YEAR,
            **chain(
                cargo,
                maker,
                taker,
                [
                    (near(rng, 20), near(rng, 20)),
                    (near(rng, 50), near(rng, 30)),
                    (near(rng, 75), near(rng, 50)),
                ],
                2,
            ),
            climate=climate,
            settings={
                "economy.inflation": "true",
                "game_creation.starting_year": rng.randint(2000, 2080),
            },
        )


def interfered(rng: Random) -> Iterator[Json]:
    usual = {"place": 0.02, "accept": 0.004, "settings": 0.001, "truncate": 0.001}
    staged: dict[str, tuple[str, Json]] = {
        "orders": (
            "Random orders, placed packets and settings.",
            {"chances": {**usual, "reroute": 0.02}, "age_periods": [0, 1, 7, 185, 400]},
        ),
        "lost-acceptance": (
            "Acceptance is withdrawn during deliveries.",
            {"chances": {**usual, "accept": 0.02, "reject": 0.03}},
        ),
        "forced-departures": (
            "Vehicles are pulled out of stations at any moment.",
            {"chances": {**usual, "place": 0.01, "leave": 0.003, "interrupt": 0.03}},
        ),
        "packet-limit": (
            "The packet pool keeps running full.",
            {"chances": {**usual, "packet_limit": 0.006, "leave": 0.003}},
        ),
        "industry-limits": (
            "Full stockpiles, odd multipliers, exclusive suppliers, a neutral station and"
            " rivals' subsidies.",
            {
                "chances": {**usual, "stock": 0.004, "supplier": 0.003, "rival_subsidy": 0.002},
                "multipliers": [77, 300, 1000],
                "neutral_stations": [1],
                "orders": 0.3,
            },
        ),
        "huge": (
            "Loads of up to 65,535 units, enormous shares and multipliers.",
            {
                "chances": {
                    **usual,
                    "stock": 0.001,
                    "money": 0.1,
                    "settings": 0.01,
                    "leave": 0.005,
                },
                "capacities": [65535, 65535, 40000],
                "multipliers": [65535, 50000],
                "count": 65535,
                "share_bits": [20, 30, 50],
                "gradual": 0.1,
            },
        ),
    }
    for name, (about, options) in staged.items():
        yield plan(f"staged-{name}", about, 24000, **short(rng), staging={"orders": 0.8, **options})
    yield plan(
        "staged-towns",
        "Random orders and placed packets for buses and an aircraft with two cargoes.",
        20000,
        **towns(rng, PICK_UP),
        staging={"orders": 0.8, "chances": {**usual, "rival_subsidy": 0.001}},
    )
    far = {
        "origin": [127, 127],
        "travelled": [300, 300],
        "source": "industry:0",
        "first_station": None,
        "age": 0,
    }
    yield plan(
        "staged-wrapped-income",
        "Deliveries so large that the income wraps below zero, under a subsidy of one and a half.",
        12000,
        **short(rng),
        settings={"order.gradual_loading": "false", "difficulty.subsidy_multiplier": 0},
        staging={
            "chances": {"place": 0.01, "leave": 0.02},
            "capacities": [65535],
            "count": 65535,
            "packet": far,
        },
    )
    yield plan(
        "staged-trickle",
        "Cargo turns up a few units at a time for three-wagon trains and for buses and an"
        " aircraft at airports.",
        16000,
        [
            leg(
                "Train",
                "COAL COAL COAL",
                stop("a", 20, 20),
                stop("b", near(rng, 32), 20, ("TRANSFER",)),
            ),
            leg(
                "Train",
                "COAL COAL COAL",
                stop("c", 20, 30),
                stop("d", near(rng, 32), 30, ("TRANSFER",)),
            ),
            leg("Aircraft", "PASS", stop("e", 20, 40, FILL), stop("f", near(rng, 40), 40, FEED)),
            leg("Road", "PASS", stop("e", 20, 48, FILL), stop("f", 30, 48, FEED), 2),
        ],
        [],
        staging={
            "chances": {"place": 0.15, "truncate": 0.03, "reroute": 0.01},
            "orders": 0.7,
            "count": 9,
            "packet": {"age": 0},
        },
    )
