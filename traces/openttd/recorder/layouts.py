"""Stops, legs and industries, as the game script builds them. Land spans 8..119 on both axes."""

from itertools import pairwise
from random import Random
from typing import Any

Json = dict[str, Any]

COAL_MINE, POWER_STATION, SAWMILL, FOREST, FACTORY, STEEL_MILL, FARM, IRON_MINE = (
    0,
    1,
    2,
    3,
    6,
    8,
    9,
    18,
)
PICK_UP, FILL, FEED, DROP = (), ("FULL_LOAD_ANY",), ("TRANSFER", "NO_LOAD"), ("NO_LOAD",)
YEAR = 365 * 74
FEEDER_SHARE = "economy.feeder_payment_share"


def stop(station: str, x: int, y: int, orders: tuple[str, ...] = (), length: int = 3) -> Json:
    return {"station": station, "x": x, "y": y, "orders": list(orders), "length": length}


def leg(kind: str, cargoes: str, a: Json, b: Json, vehicles: int = 1) -> Json:
    return {"kind": kind, "cargoes": cargoes.split(), "stops": [a, b], "vehicles": vehicles}


def beside(name: str, kind: int | str, at: Json, dx: int = -1, dy: int = 1) -> Json:
    """An industry type or "town" next to a stop."""
    return {"name": name, "type": kind, "x": at["x"] + dx, "y": at["y"] + dy}


def plan(
    name: str, about: str, ticks: int, legs: list[Json], places: list[Json], **more: object
) -> Json:
    return {
        "name": f"network-{name}",
        "about": about,
        "ticks": ticks,
        "legs": legs,
        "places": places,
        **more,
    }


def chain(
    cargo: str, source: int, sink: int, points: list[tuple[int, int]], trucks: int, gap: int = 3
) -> Json:
    """Road legs through `points`; at a hub, each starts `gap` tiles from where the last ends."""
    legs = []
    for i, ((ax, ay), (bx, by)) in enumerate(pairwise(points)):
        first = stop(f"{cargo}{i}", ax, ay + (gap if i else 0), FILL)
        last = stop(f"{cargo}{i + 1}", bx, by, FEED if i + 2 < len(points) else DROP)
        legs.append(leg("Road", cargo, first, last, trucks))
    ends = [
        beside("source", source, legs[0]["stops"][0]),
        beside("sink", sink, legs[-1]["stops"][1]),
    ]
    return {"legs": legs, "places": ends}


def near(rng: Random, value: int) -> int:
    return value + rng.randint(-3, 3)


def coal(points: list[tuple[int, int]], trucks: int, gap: int = 3) -> Json:
    return chain("COAL", COAL_MINE, POWER_STATION, points, trucks, gap)


def steel(rng: Random) -> Json:
    """Two ore mines feed two mills at one station; steel and farm produce go to a factory."""
    mine, other, mill = (
        stop("a", near(rng, 20), 16, FILL),
        stop("b", near(rng, 20), 30),
        stop("c", 50, 22, DROP),
    )
    farm, factory = stop("e", 24, 60, FILL, 4), stop("d", near(rng, 85), 60, (), 2)
    legs = [
        leg("Road", "IORE", mine, mill, 3),
        leg("Road", "IORE", other, stop("c", 50, 34, ("UNLOAD",)), 2),
        leg("Road", "STEL", stop("c", 58, 26, FILL), stop("d", 90, 56, DROP), 3),
        leg("Train", "GRAI GRAI LVST GRAI LVST", farm, factory),
    ]
    places = [
        beside("mine", IRON_MINE, mine),
        beside("other", IRON_MINE, other),
        beside("mill", STEEL_MILL, mill),
        beside("mill2", STEEL_MILL, mill, dy=13),
        beside("farm", FARM, farm),
        beside("factory", FACTORY, factory),
    ]
    timeline = [
        {"tick": 10, "subsidy": "IORE", "from": "mine", "to": "mill2"},
        {"tick": 20, "subsidy": "GRAI", "from": "farm", "to": "factory"},
        {"tick": 30, "subsidy": "STEL", "from": "mill", "to": "factory"},
        *(
            {"tick": 6000 * (m + 1), "setting": "difficulty.subsidy_multiplier", "value": m}
            for m in range(4)
        ),
    ]
    return {"legs": legs, "places": places, "timeline": timeline}


def towns(rng: Random, orders: tuple[str, ...]) -> Json:
    a, b = stop("a", near(rng, 25), 25, orders), stop("b", near(rng, 62), 30)
    legs = [
        leg("Road", "PASS", a, b, 2),
        leg(
            "Road",
            "MAIL",
            stop("a", a["x"], 28, ("FULL_LOAD",)),
            stop("b", b["x"], 33, ("TRANSFER",)),
        ),
        leg(
            "Aircraft",
            "PASS",
            stop("b", b["x"] + 5, 37, orders),
            far := stop("c", near(rng, 100), near(rng, 95)),
        ),
    ]
    places = [
        beside("a", "town", a, 0, -3),
        beside("b", "town", b, 0, -3),
        beside("c", "town", far, 1, -3),
    ]
    return {
        "legs": legs,
        "places": places,
        "timeline": [{"tick": 10, "subsidy": "PASS", "from": "a", "to": "b"}],
    }


def modes(rng: Random) -> Json:
    mine, sink = stop("a", near(rng, 18), 14, FILL), stop("d", near(rng, 100), 40, DROP, 4)
    legs = [
        leg("Road", "COAL", mine, stop("b", 34, 14, FEED), 4),
        leg("Ship", "COAL", stop("b", 36, 0), stop("c", near(rng, 62), 0, FEED)),
        leg("Train", "COAL COAL COAL COAL", stop("c", 60, 40, ("FULL_LOAD",), 4), sink),
    ]
    return {
        "legs": legs,
        "places": [beside("mine", COAL_MINE, mine), beside("sink", POWER_STATION, sink)],
    }


def short(rng: Random) -> Json:
    """Short routes, for many station visits per tick."""
    mine, mill = stop("a", 16, 20), stop("b", near(rng, 35), 20)
    legs = [
        leg("Road", "IORE", mine, mill, 3),
        leg("Road", "IORE", stop("b", 34, 32), stop("c", 46, near(rng, 36)), 3),
        leg("Train", "IORE IORE STEL", stop("c", 44, 46, (), 1), stop("b", 56, 46, (), 2)),
    ]
    places = [
        beside("mine", IRON_MINE, mine),
        beside("mill", STEEL_MILL, mill),
        beside("mill2", STEEL_MILL, mill, 0, 13),
    ]
    timeline = [{"tick": 10, "subsidy": "IORE", "from": "mine", "to": "mill"}]
    return {"legs": legs, "places": places, "timeline": timeline}
