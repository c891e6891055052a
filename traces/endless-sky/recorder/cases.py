"""Small traces, each about one rule, on one small galaxy.

A - B - C - D - E lie on a line, each with one planet (PA, PB, ...). F is in jump-drive range of A.
G is joined to B by a wormhole only. PD is hostile, and Rock, in C, has no port.
"""

import textwrap
from collections.abc import Sequence
from typing import Any

from game import Trace
from worlds import START, block, pilot, text

Step = tuple[Any, ...]
Case = tuple[Any, ...]


def galaxy() -> str:
    lines = block("government League", ['"player reputation" 1']) + block(
        "government Raiders", ['"player reputation" -10']
    )
    lines += block(
        "trade",
        block("commodity Grain 100 900", ["wheat", "rice"])
        + block("commodity Ore 100 900", ["iron"]),
    )
    places = {
        "A": (0, "B"),
        "B": (200, "AC"),
        "C": (400, "BD"),
        "D": (600, "CE"),
        "E": (800, "D"),
        "F": (-90, ""),
        "G": (2000, ""),
    }
    for i, (name, (x, links)) in enumerate(places.items()):
        body = [
            f"pos {x} 0",
            "government " + ("Raiders" if name == "D" else "League"),
            f"trade Grain {200 + 100 * i}",
            "trade Ore 400",
        ]
        for planet in ["P" + name] + ["Rift"] * (name in "BG") + ["Rock"] * (name == "C"):
            body += block(f"object {planet}", ["sprite planet/rock"])
        lines += block(f"system {name}", body + [f"link {other}" for other in links])
        lines += block(
            f"planet P{name}",
            ['spaceport "A port."', "attributes " + ("mining" if i % 2 else "farming")],
        )
    lines += [
        "planet Rock",
        *block("planet Rift", ["wormhole Rift"]),
        *block("wormhole Rift", ["link B G", "link G B"]),
    ]
    return text(lines) + START.format(system="A", planet="PA")


def record(probe: str, cases: Sequence[Case], seed: int, out: str) -> None:
    """A case is its name, a sentence, data (with `;` for a new line and `>` for a tab), and steps."""

    def expand(data: str) -> str:
        lines = (line.strip() for line in textwrap.dedent(data).replace("\n", ";").split(";"))
        return text(
            [
                "\t" * (len(line) - len(line.lstrip(">"))) + line.lstrip(">")
                for line in lines
                if line
            ]
        )

    for name, about, data, steps, *plugin in cases:
        files = {"data/map.txt": galaxy(), "data/missions.txt": expand(data)}
        if plugin:
            files["plugins/extra/data/extra.txt"] = expand(plugin[0])
        trace = Trace(
            probe, name, about, files, pilot("A", "PA", [(20, 6, 1, 3), (15, 2, 1, 1)]), seed
        )
        trace.do("resume")
        for op, *values in steps:
            trace.do(
                op,
                *(
                    expand(v) if op in ("assign", "evaluate", "match") and i == 0 else v
                    for i, v in enumerate(values)
                ),
            )
        trace.write(out)


RELAND = [("take_off",), ("land", "PA")]


def fly(planet: str, *stay: int) -> list[Step]:
    return [("take_off",), ("jump", planet[1], list(stay)), ("land", planet)]


def jobs(*names: str) -> list[Step]:
    return [("accept_job", name) for name in names]


CASES = [
    (
        "payment",
        "The forms of payment, for 10 tons and 2 passengers over 2 jumps.",
        """
        mission Bare; >job; >source PA; >destination PC; >cargo Ore 10; >passengers 2; >on complete; >>payment
        mission Flat; >job; >source PA; >destination PC; >cargo Ore 10; >passengers 2; >on complete; >>payment 5000
        mission Rate; >job; >source PA; >destination PC; >cargo Ore 10; >passengers 2; >on complete; >>payment 5000 20
        mission Sum; >job; >source PA; >destination PC; >cargo Ore 10; >passengers 2; >on complete; >>payment; >>payment 5000 20
        mission Empty; >job; >source PA; >destination PC; >on complete; >>payment""",
        RELAND + jobs("Bare") + fly("PC"),
    ),
    (
        "unreachable",
        "A destination with no route counts as -1 jumps, unless the mission's settings find a route.",
        """
        mission Plain; >job; >source PA; >destination PG; >cargo Ore 10; >deadline; >on complete; >>payment
        mission Worm; >job; >source PA; >destination PG; >cargo Ore 10; >deadline; >on complete; >>payment
        >"distance calculation settings"; >>"all wormholes"
        mission Drive; >job; >source PA; >destination PF; >cargo Ore 10; >deadline; >on complete; >>payment
        >"distance calculation settings"; >>"assumes jump drive\"""",
        RELAND + jobs("Plain", "Worm") + fly("PG"),
    ),
    (
        "deadline",
        "Arriving on the due date completes a mission; a day later fails it.",
        """
        mission Due; >job; >source PA; >destination PB; >deadline 2; >on complete; >>payment 700
        mission Late; >job; >source PA; >destination PB; >deadline 1; >on complete; >>payment 900
        mission Dated; >job; >source PA; >destination PB; >deadline 17 11 3013""",
        RELAND + jobs("Due", "Late", "Dated") + fly("PB"),
    ),
    (
        "capacity",
        "Commodities and spare crew count as room; a job that does not fit is listed and refused.",
        """
        mission Fits; >job; >source PA; >destination PB; >cargo Ore 35; >passengers 6
        mission Heavy; >job; >source PA; >destination PB; >cargo Ore 36
        mission Crowd; >job; >source PA; >destination PB; >passengers 7""",
        [*RELAND, ("stow", "Grain", 30), *jobs("Heavy", "Crowd", "Fits"), *fly("PB")],
    ),
    (
        "offer-and-accept",
        "A story mission waits unseen until its `to accept` holds; a job is listed at once.",
        """
        mission Story; >source PA; >destination PB; >to accept; >>has ready; >on offer; >>dialog "Go?"
        mission Job; >job; >source PA; >destination PB; >to accept; >>has ready""",
        [
            *RELAND,
            ("offer", "spaceport"),
            *jobs("Job"),
            ("assign", "set ready"),
            ("offer", "spaceport"),
            ("answer", "defer"),
            *jobs("Job"),
            *RELAND,
            ("offer", "spaceport"),
            ("answer", "decline"),
            *RELAND,
        ],
    ),
    (
        "no-place",
        "A filter that finds nothing drops the mission; hostile and portless planets are passed over.",
        """
        mission Far; >job; >destination; >>distance 9 12
        mission NoStop; >job; >destination PB; >stopover; >>attributes ocean
        mission NoWay; >job; >destination PB; >waypoint; >>attributes ocean
        mission Hostile; >job; >destination; >>government Raiders
        mission Cleared; >job; >clearance; >destination; >>government Raiders
        mission Listed; >job; >destination; >>planet PD Rock
        mission Misspelt; >job; >destination Pb
        mission Stop; >job; >destination PB; >stopover; >>system C""",
        RELAND * 4,
    ),
    (
        "second-pass",
        "A chain of three missions at one landing: two passes finish only two of them.",
        """
        mission One; >job; >repeat; >source PA; >destination PB; >to complete; >>has "Two: done"
        mission Two; >job; >repeat; >source PA; >destination PB; >to complete; >>has "Three: done"
        mission Three; >job; >repeat; >source PA; >destination PB""",
        RELAND + jobs("One", "Two", "Three") + fly("PB") + [("take_off",), ("land", "PB")],
    ),
    (
        "failure-first",
        "Failure wins over completion, and a mission has left the list when its last action runs.",
        """
        mission Both; >job; >source PA; >destination PB; >to fail; >>has doom; >on complete; >>payment 900; >on fail; >>set mourned; >>fail
        mission Self; >job; >source PA; >destination PB; >on complete; >>fail; >>fail Self; >>payment 50; >>seen = "Self: active" + 10""",
        RELAND + jobs("Both", "Self") + [("assign", "set doom")] + fly("PB"),
    ),
    (
        "cargo-elsewhere",
        "Cargo on an escort in another system, even zero tons of it, holds up completion.",
        """
        mission Load; >job; >source PA; >destination PB; >cargo Ore 5; >on visit; >>visits ++; >on complete; >>payment
        mission Letter; >job; >source PA; >destination PB; >cargo letter 0
        mission Guest; >job; >source PA; >destination PB; >passengers 1""",
        RELAND
        + jobs("Load", "Letter", "Guest")
        + fly("PB", 1)
        + [("take_off",), ("rejoin", 1), ("land", "PB")],
    ),
    (
        "competition",
        "Minor, priority and non-blocking missions at one landing.",
        """
        mission M1; >repeat; >minor; mission M2; >repeat; >minor; >"offer precedence" 1; mission M3; >repeat; >minor
        mission Free; >repeat; >non-blocking; mission Main; >repeat; >to offer; >>has main
        mission Urgent; >repeat; >priority; >to offer; >>has urgent""",
        [*RELAND, ("assign", "set main"), *RELAND, ("assign", "set urgent"), *RELAND],
    ),
    (
        "offer-action-order",
        "Without a question, `on accept` runs before `on offer`; with one, `fail` in `on offer` does nothing.",
        """
        mission Silent; >landing; >destination PB; >on offer; >>steps = steps * 10 + 1; >>fail; >on accept; >>steps = steps * 10 + 2
        mission Asked; >destination PB; >on offer; >>dialog "Go?"; >>steps = steps * 10 + 3; >>fail; >on accept; >>steps = steps * 10 + 4""",
        [*RELAND, ("offer", "landing"), ("offer", "spaceport"), ("answer", "accept"), *fly("PB")],
    ),
    (
        "abort",
        "Aborting, aborting a failed mission, and taking off without room.",
        """
        mission Quit; >job; >source PA; >destination PB; >on fail; >>set fallback
        mission Lost; >job; >source PA; >destination PB; >on fail; >>set never_set
        mission Big; >job; >source PA; >destination PB; >cargo Ore 30; >on abort; >>set dumped""",
        RELAND
        + jobs("Quit")
        + [("abort", 0)]
        + jobs("Lost")
        + [("fail", 0), ("abort", 0)]
        + jobs("Big")
        + [("park", 1, True)]
        + fly("PB"),
    ),
    (
        "plugin",
        "A plugin's second definition of a mission is ignored unless `overwrite` precedes it; maps are merged.",
        """
        mission Kept; >job; >destination PB; mission Swapped; >job; >destination PB; mission Off; >job; >destination PB""",
        [("galaxy",), *RELAND],
        """
        mission Kept; >job; >destination PC; overwrite; mission Swapped; >job; >destination PC; disable mission Off
        system A; >add link E; system C; >link B; planet PB; >add attributes rich; planet PC; >attributes rich
        overwrite; planet PE; >spaceport "In no system now."
        system F; >object PG; >>sprite planet/rock; system H; >link A; system B; >add link H""",
    ),
    (
        "source-filters",
        "A source filter has no origin, so `distance` is ignored there and `not distance` never matches.",
        """
        mission Ignored; >job; >source; >>distance 3 4
        mission Never; >job; >source; >>not distance 3 4
        mission Near; >job; >source; >>near C 2 2
        mission Border; >job; >source; >>neighbor government Raiders""",
        RELAND
        + fly("PC")
        + [
            ("match", "planet PA", None),
            ("match", "not planet PA", None),
            ("match", "not", None),
            ("match", "not not system A", None),
            ("match", "near C 1 2 3", None),
        ],
    ),
    (
        "expressions",
        "Precedence, division by zero, a leading function, and malformed sets.",
        """
        mission Typo; >job; >to offer; >>a = 0
        mission Blank; >job; >to offer
        mission Safe; >job; >to fail; >>a = 0
        mission Twice; >job; >to offer; >>a = 0; >to offer; >>a == 0""",
        RELAND
        + [
            ("evaluate", line)
            for line in [
                "2 + 3 * 4",
                "7 / 0",
                "7 % 0",
                "-7 / 2",
                "-7 % 2",
                "1 or 0 and 0",
                "5 and 6",
                "3 > 2 > 1",
                "min ( 1 , 5 ) + 10",
                "10 + min ( 1 , 5 )",
                "( min ( 1 , 5 ) ) + 10",
                "max ( 9 , 5 ) < 3",
                "(1 + 2)",
                "e + 1",
                "2.9",
                "1e3",
                "9007199254740993",
                "9000000000000000000 + 9000000000000000000",
                "true",
                "random + random",
            ]
        ]
        + [
            (
                "assign",
                "x = 5; x /= 0; y = 3; y <?= 1; z >?= 4; day = 1; random += 1; credits -= 99999",
            )
        ],
    ),
    (
        "remembered-search",
        "A filter's answer depends on the search that an earlier filter left behind.",
        """
        event Bridge; >link A E
        mission Build; >job; >on accept; >>event Bridge 0""",
        [
            ("match", f'near B {span}; >"all wormholes"', None)
            for span in ("1 1", "2 2", "0 5", "1 1", "2 2")
        ]
        + [("distances", "B", "all", False, limit) for limit in (1, 2, 3, -1)]
        + RELAND
        + [
            ("match", "near A 1", None),
            *jobs("Build"),
            ("match", "near A 1", None),
            ("match", "near A 2", None),
        ],
        """
        wormhole Rift; >link B G; >link G C""",
    ),
    (
        "tour",
        "The route through waypoints is greedy, and of two equally near the first by name is taken.",
        """
        mission East; >job; >source PB; >waypoint C; >waypoint A; >destination PE; >deadline; >on waypoint; >>laps ++
        mission West; >job; >source PB; >waypoint C; >waypoint A; >destination PA; >deadline
        mission Mixed; >job; >source PB; >stopover PA; >waypoint C; >destination PE; >deadline; >on stopover; >>stops ++
        mission Island; >job; >source PB; >waypoint G; >waypoint B; >destination PC; >cargo Ore 1; >on complete; >>payment""",
        fly("PB") + jobs("East", "Mixed") + fly("PE") + fly("PA") + fly("PC") + fly("PE"),
    ),
]
