"""Traces of `freeciv.worklist`: worklists scanned by the game in cities of varying ability."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from script import Script
from server import Json, Server
from tracefile import Trace

POLICIES = ["smart", "always_purge", "always_postpone"]
NOTICES = [
    ("postponed", r"build (?P<target>.*?) from the worklist.*Postponing"),
    ("purged", r"build (?P<target>.*?) from the worklist.*Purging"),
    ("upgraded", r"^Production of (?P<target>.*) is upgraded to (?P<to>.*) in \[l"),
    ("now_building", r" is building (?P<target>.*) from the worklist"),
    ("worklist_empty", r"now empty"),
]


def answers(begin: Json, kind: str) -> Json:
    """The game's answers about the listed targets of one kind and about all their successors."""
    found: Json = {}
    for name in (item[kind] for item in begin["worklist"] if kind in item):
        while name and name not in found:
            found[name] = {k: v for k, v in begin[f"{kind}s"][name].items() if k != "shown"}
            name = found[name]["successor"]
    return found


def events_of(begin: Json, entries: Iterable[Json]) -> list[Json]:
    names = {v["shown"]: k for kind in ("units", "buildings") for k, v in begin[kind].items()}
    events: list[Json] = []
    for entry in entries:
        if entry["k"] == "signal":
            if events[-1]["target"] != entry["target"]:
                del events[-1]["target"]  # The game's message can name the wrong building.
            events.append({key: value for key, value in entry.items() if key != "k"})
        for event, pattern in NOTICES if entry["k"] == "notice" else ():
            if found := re.search(pattern, entry["text"]):
                shown = {k: re.sub(r"\(.\)$", "", v) for k, v in found.groupdict().items()}
                if "to" in shown and shown["to"] == shown["target"]:
                    del shown["to"]  # The game's message can name the old building twice.
                events.append({"event": event, **{k: names[v] for k, v in shown.items()}})
    return events


def convert(log: list[Json], about: str) -> Trace:
    steps: list[Json] = []
    inside: list[Json] = []
    setup: Json = {}
    told: Json = {}
    begin: Json = {}
    for entry in log:
        if entry.get("op") == "scan":
            begin, inside = entry, []
        elif entry["k"] != "scanned":
            inside.append(entry)
        else:
            now = {key: begin[key] for key in ("production", "worklist")}
            now["policy"] = POLICIES[begin["policy"]]
            if not setup:
                setup = now
            elif changed := {key: value for key, value in now.items() if told[key] != value}:
                steps.append({"in": {"op": "set", **changed}})
            given = {"op": "scan", "first_tech_open": begin["first_tech_open"]}
            given |= {f"{kind}s": answers(begin, kind) for kind in ("unit", "building")}
            out = {key: entry[key] for key in ("chosen", "production", "worklist")}
            steps.append({"in": given, "out": {**out, "events": events_of(begin, inside)}})
            told = {**now, **out}
    return Trace("freeciv.worklist", about, "called", setup, steps)


def tiny(server: Server, seed: int) -> Trace:
    s = Script(server.facts("classic"), seed)
    s.do("tech", 0, "Bronze Working", True)
    s.do("tech", 0, "Feudalism", True)
    s.city(0, worklist=[0, "Barracks", "Aqueduct", "Phalanx", "Pikemen"])
    s.build(0, "Barracks")
    s.do("scan", 0)
    s.do("tech", 0, "Construction", True)
    s.do("scan", 0)
    about = "One item is purged, one postponed, one announced as upgraded and one chosen."
    return convert(server.stage("classic", s.lines), about)


def cases(server: Server, seed: int) -> Trace:
    s = Script(server.facts("civ2civ3"), seed)
    s.city(0, size=2)
    s.build(0, "Aqueduct")
    unusual = unusual_targets(server, s.facts, "civ2civ3")
    for unknown in (s.facts["techs"], ["Advanced Flight", "Radio", "Machine Tools"], []):
        for tech in s.facts["techs"]:
            s.do("tech", 0, tech, tech not in unknown)
        for policy in range(len(POLICIES)):
            for target in [*unusual, "Diplomat", "Trireme", "Warriors", "Barracks", "Nuclear"]:
                s.city(0, worklist=[policy, target], scan=[])
    about = "Single targets with unusual requirements, under each policy and three levels of tech."
    return convert(server.stage("civ2civ3", s.lines), about)


def unusual_targets(server: Server, facts: Json, ruleset: str) -> list[str]:
    """Targets for which a new city lacks something other than a tech."""
    s = Script(facts, 0)
    s.city(0, scan=[])
    begin = next(entry for entry in server.stage(ruleset, s.lines) if entry.get("op") == "scan")
    targets = begin["units"] | begin["buildings"]
    return [k for k, v in targets.items() if any(req["type"] != "Tech" for req in v["unmet"])]


def shuffled(server: Server, ruleset: str, seed: int) -> Trace:
    s, rng = Script(server.facts(ruleset), seed), Random(seed)
    buildings = [building["name"] for building in s.facts["buildings"]]
    units = [unit["name"] for unit in s.facts["units"]]
    replaceable = [b["name"] for b in s.facts["buildings"] if b["obsolete_by"]]
    unusual = unusual_targets(server, s.facts, ruleset)
    for round_number in range(160):
        slot = round_number % 3
        s.city(slot, size=rng.randint(1, 12))
        if round_number % 4 == 0:
            share = rng.choice([0.1, 0.5, 0.8, 1])
            for tech in s.facts["techs"]:
                s.do("tech", 0, tech, rng.random() < share)
            s.do("government", 0, rng.choice(s.facts["governments"]))
        s.build(slot, rng.choice(buildings), present=rng.random() < 0.7)
        pools = [buildings, units, units, replaceable or buildings, unusual]
        items = [rng.choice(rng.choice(pools)) for _ in range(rng.randint(0, 7))]
        s.city(slot, worklist=[rng.choice([0, 0, 0, 1, 2]), *items])
        if items and rng.random() < 0.2:
            s.city(slot, producing=items[0])
        for _ in range(rng.randint(1, 3)):
            s.do("scan", slot)
    about = f"Random {ruleset} worklists under random techs, governments and policies."
    return convert(server.stage(ruleset, s.lines), about)


def catalogue(server: Server) -> dict[str, Callable[[int], Trace]]:
    traces: dict[str, Callable[[int], Trace]] = {"worklist-tiny": partial(tiny, server)}
    traces["worklist-cases"] = partial(cases, server)
    for ruleset in ("classic", "civ2civ3", "civ1", "civ2", "multiplayer", "alien", "sandbox"):
        traces[f"worklist-{ruleset}"] = partial(shuffled, server, ruleset)
    return traces
