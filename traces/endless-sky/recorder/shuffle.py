"""Seeded traces: a pilot who wanders and takes jobs, and batches of questions."""

from game import Trace
from worlds import GOODS, PLACES, VARIABLES, World, block, q, text


def start(
    probe: str, name: str, about: str, seed: int, size: int, missions: int
) -> tuple[World, Trace]:
    world = World(seed, size)
    return world, Trace(
        probe,
        f"{name}-{seed}",
        about,
        world.files(missions),
        world.pilot(),
        seed * 0x9E3779B97F4A7C15 % 2**64,
    )


def on_planet(world: World, trace: Trace, parked: dict[int, str], planet: str) -> None:
    for _ in range(world.randrange(3, 9)):
        state, kind = trace.state, world.randrange(20)
        if kind < 7 and state["jobs"] and len(state["active"]) < 7:
            trace.do("accept_job", world.choice(state["jobs"])["name"])
        elif kind < 14 and len(state["active"]) < 9:
            if trace.do("offer", world.choice(PLACES + 2 * PLACES[:2]))["asks"]:
                trace.do("answer", world.choice(["accept", "accept", "decline", "defer"]))
        elif kind == 14:
            trace.do("stow", world.choice(GOODS), world.randrange(60))
        elif kind == 15:
            trace.do("assign", text([world.assignment()]))
        elif kind == 16 and len(state["ships"]) > 1:
            ship = world.randrange(1, len(state["ships"]))
            if (
                state["ships"][ship]["system"] == state["ships"][0]["system"]
                and parked.get(ship, planet) == planet
            ):
                trace.do("park", ship, ship not in parked)
                if parked.pop(ship, None) is None:
                    parked[ship] = planet
        elif kind > 16 and len(state["active"]) > 3:
            trace.do(
                world.choice(["abort", "abort", "fail"]), world.randrange(len(state["active"]))
            )


def wander(world: World, trace: Trace, landings: int, planet: str) -> str:
    """Ends on a planet, whose name it returns. A jump may go anywhere: routes are not the sim's
    affair.
    """
    parked: dict[int, str] = {}
    trace.do("resume")
    for _ in range(landings):
        on_planet(world, trace, parked, planet)
        trace.do("take_off")
        route, planet = [], world.choice(world.planets)
        if trace.state["active"] and world.chance(80):
            mission = world.choice(trace.state["active"])
            route = [s for s in mission["waypoints"] if s in world.systems]
            planet = next(
                (p for p in mission["stopovers"] + [mission["destination"]] if p in world.home),
                planet,
            )
        for system in route + world.maybe(25, world.choice(world.systems)) + [world.home[planet]]:
            ships = range(1, len(trace.state["ships"]))
            trace.do("jump", system, [i for i in ships if world.chance(10)])
            for i in ships:
                if (
                    i not in parked
                    and trace.state["ships"][i]["system"] != system
                    and world.chance(30)
                ):
                    trace.do("rejoin", i)
            if world.chance(8):
                trace.do("day")
        trace.do("land", planet)
    return planet


def career(probe: str, seed: int, out: str) -> None:
    world, trace = start(
        probe,
        "career",
        "A pilot takes jobs and story missions in a made-up galaxy with plugins and events.",
        seed,
        14 + seed % 4 * 7,
        30,
    )
    trace.do("galaxy")
    planet = wander(world, trace, 30, world.planets[0])
    trace.do("galaxy")
    saved, ships = trace.game.save(), trace.state["ships"]
    trace.write(out)
    if all(s["system"] == ships[0]["system"] for s in ships) and "\tparked" not in saved:
        trace = Trace(
            probe,
            f"saved-{seed}",
            "Goes on from a pilot file that the game wrote in the middle of a career.",
            trace.files,
            saved,
            seed,
        )
        trace.do("galaxy")
        wander(world, trace, 10, planet)
        trace.write(out)


def filters(probe: str, seed: int, out: str) -> None:
    world, trace = start(
        probe, "filters", "Location filters and distances on a made-up galaxy.", seed, 40, 0
    )
    trace.do("galaxy")
    for _ in range(250):
        if world.chance(75):
            trace.do("match", text(world.filter()), world.choice([None, *world.systems[:5]]))
        else:
            trace.do(
                "distances",
                world.choice(world.systems),
                world.choice(["none", "unrestricted", "all"]),
                world.chance(50),
                world.choice([-1, -1, 0, 1, 2, 3, 5]),
            )
    trace.write(out)


def conditions(probe: str, seed: int, out: str) -> None:
    world, trace = start(
        probe, "conditions", "Condition sets and assignments, some of them malformed.", seed, 8, 0
    )
    odd = [
        "(",
        ")",
        ",",
        "+",
        "and",
        "not",
        "has",
        "never",
        "min",
        "e",
        "1e2",
        "2.9",
        "-.5",
        "true",
        "_x",
        "'",
        "7up",
        "=",
        "++",
    ]

    def spoil(line: str) -> str:
        words = line.split(" ")
        if '"' not in line and world.chance(15):
            at = world.randrange(len(words))
            words[at : at + world.randrange(2)] = world.maybe(75, world.choice(odd))
        return " ".join(words)

    trace.do("resume")
    for _ in range(500):
        kind = world.randrange(10)
        if kind < 5:
            trace.do("evaluate", text([spoil(world.expression())]))
        elif kind < 8:
            trace.do(
                "evaluate",
                text(
                    world.tests()
                    + world.maybe(10, *world.choice([["or"], block("a", ["b"]), ["never"]]))
                ),
            )
        else:
            name = q(world.choice(VARIABLES))
            trace.do(
                "assign",
                text(
                    [
                        spoil(world.assignment()),
                        *world.maybe(30, f"{name} *= {world.randint(-2, 2)}"),
                    ]
                ),
            )
    trace.write(out)


def syntax(probe: str, seed: int, out: str) -> None:
    world, trace = start(
        probe, "syntax", "Indentation, quoting and comments in made-up lines.", seed, 5, 0
    )
    parts = [
        "a",
        "bc",
        "é",
        "#",
        " #",
        "# x",
        '"',
        '"',
        "`",
        " ",
        " ",
        " ",
        "\t",
        '""',
        '"x y"',
        '`say "hi"`',
        "\r",
        "1.5",
        "\\",
    ]
    for _ in range(200):
        lines = [
            "".join(
                world.choices(["\t", "\t", " "], k=world.randrange(4))
                + world.choices(parts, k=world.randrange(7))
            )
            for _ in range(world.randint(1, 7))
        ]
        trace.do("parse", "".join(world.maybe(5, "\ufeff")) + "\n".join(lines))
    trace.write(out)


def spreads(probe: str, seed: int, out: str) -> None:
    world, trace = start(
        probe, "spreads", "The long-tailed distribution of cargo and passenger counts.", seed, 5, 0
    )
    for _ in range(1500):
        trace.do(
            "spread",
            world.choice([1, 2, 2, 4, 5, 10, 40]),
            world.choice([".9", ".8", ".5", ".3", ".2", ".1", ".05", ".01"]),
        )
    trace.write(out)


# Each kind, and how many traces of it a set has.
KINDS = [(career, 14), (filters, 4), (conditions, 3), (syntax, 1), (spreads, 1)]
