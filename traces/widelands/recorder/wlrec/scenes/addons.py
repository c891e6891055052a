"""Starts ordinary new games with add-ons enabled, and writes down what the game made of them."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import game, scenario
from ..game import Game, GameError, Json
from ..recorder import ORIGINAL, Recorder
from ..scenario import TRIBES
from ..site import Site
from ..world import PLOTS, World

MINUTE = 60_000
DESCRIBE = """
local function json(v)
  if type(v) == "string" then return '"' .. v .. '"' end
  if type(v) ~= "table" then return tostring(v) end
  local parts = {}
  for k, x in pairs(v) do parts[#parts + 1] = json(k) .. ":" .. json(x) end
  return "{" .. table.concat(parts, ",") .. "}"
end
local function names(list)
  local set = {}
  for _, unit in ipairs(list) do set[unit.name] = true end
  return set
end
local all, tribes, workers, buildings = wl.Descriptions(), {}, {}, {}
for _, t in ipairs(all.tribes_descriptions) do
  tribes[t.name] = {wares = names(t.wares), workers = names(t.workers),
    buildings = names(t.buildings)}
end
for _, w in ipairs(all.worker_descriptions) do
  workers[w.name] = {type = w.type_name, buildable = w.buildable,
    becomes = w.becomes and w.becomes.name, experience = w.becomes and w.needed_experience}
end
for _, b in ipairs(all.building_descriptions) do
  buildings[b.name] = {type = b.type_name, buildable = b.buildable, buildcost = b.buildcost,
    size = b.is_mine and "mine" or b.is_port and "port" or b.size,
    enhancement = b.enhancement and b.enhancement.name, enhancement_cost = b.enhancement_cost}
end
return json({tribes = tribes, workers = workers, buildings = buildings})
"""
SHARES = {  # an add-on that shows what the game's training sites say before the game adjusts it
    "addon": "[global]\nname=x\ndescription=x\nauthor=x\nversion=1\ncategory=tribes\nrequires=\n",
    "postload.lua": """
local real = wl.Descriptions
local function define(_, site)
  local share = site.aihints.trainingsites_max_percent
  if share then print(site.name, share) end
  real():new_trainingsite_type(site)
end
wl.Descriptions = function()
  return setmetatable({new_trainingsite_type = define}, {__index = function(_, key)
    local all = real()
    if type(all[key]) ~= "function" then return all[key] end
    return function(_, ...) return all[key](all, ...) end
  end})
end
""",
}


def ordered(table: Json) -> Json:
    return {k: ordered(v) if isinstance(v, dict) else v for k, v in sorted(table.items())}


def describe(running: Game) -> Json:
    """Everything that is loaded."""
    units, more = running.ask("units"), json.loads(running.lua(DESCRIBE))
    for kind in ("workers", "buildings"):
        for name, unit in units[kind].items():
            unit |= more[kind][name]
    units["tribes"] = {
        t: {k: sorted(v) for k, v in has.items()} for t, has in more["tribes"].items()
    }
    return ordered(units) | {"sites": running.sites, "training_sites": running.training_sites}


def differs(one: Json, other: Json) -> bool:
    """The order of a hull's wares changes with almost any add-on, and is left aside."""
    return one | {"hulls": None} != other | {"hulls": None}


def changes(base: Json, now: Json) -> Json:
    """The entries that are new or differ, and what each tribe gains and loses."""
    found: Json = {}
    for kind in ("sites", "training_sites", "buildings", "workers", "wares"):
        found[kind] = {n: u for n, u in now[kind].items() if differs(u, base[kind].get(n, {}))}
    found["tribes"] = {}
    for tribe, has in now["tribes"].items():
        for kind, names in has.items():
            before = set(base["tribes"].get(tribe, {}).get(kind, []))
            for key, which in (("gains", set(names) - before), ("loses", before - set(names))):
                if which:
                    found["tribes"].setdefault(tribe, {}).setdefault(key, {})[kind] = sorted(which)
    return found


@dataclass
class Host:
    """A running copy of the game that waits in its main menu."""

    process: Game
    home: Path
    log: Path

    def new_game(self, how: str, enabled: list[str], culprit: str = "") -> tuple[Game, Json]:
        """`how` is load or play. A refusal has to name the `culprit`."""
        players = {
            f"player_{n}": {"tribe": tribe, "ai": "empty"} for n, tribe in enumerate(TRIBES, 1)
        }
        settings = {"global": {"map": "maps/sametick.wmf"}}
        if enabled:
            settings["global"]["addons"] = ",".join(enabled)
        (self.home / "new.wgt").write_text(scenario.ini(settings | players))
        running, offset = self.process.anew(), self.log.stat().st_size
        try:
            result: Json = {"outcome": "loads" if running.ask(how) else "not_offered"}
        except GameError as error:
            print(f"{'+'.join(enabled)}: {str(error)[:700]}", flush=True)
            result = {"outcome": "refused"}
            if place := re.search(r'\[string "(addons/[^"]*\.lua)"\]:(\d+)', str(error)):
                result |= {"file": place[1], "line": int(place[2])}
            if culprit and culprit in str(error):
                result["culprit"] = culprit
            elif culprit:
                print(f"  this does not name {culprit}", flush=True)
        said = self.log.read_bytes()[offset:].decode(errors="replace")
        if printed := re.findall(r"^\[[^]]*\] LUA: (.*)$", said, re.MULTILINE):
            result["printed"] = printed
        return running, result

    def base(self) -> Json:
        running, _ = self.new_game("load", [])
        units = describe(running)
        running.ask("leave")
        return units


@contextmanager
def host(recorder: Recorder) -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        scenario.write(home / "maps/sametick.wmf", [])
        shutil.rmtree(home / "maps/sametick.wmf/scripting")
        (home / "serve.lua").write_text(scenario.SCRIPT)
        (home / "new.wgt").touch()
        (home / "addons").mkdir()
        what = "--new_game_from_template=new.wgt", "--script=serve.lua"
        with game.launch(recorder.binary, recorder.probe, name, recorder.log, *what) as process:
            yield Host(process, home, recorder.log)


def measure(running: Game, recorder: Recorder, found: Json) -> Json:
    """Runs each new or changed site that its tribe has, with full queues, for an hour."""
    ends: dict[str, list[Json]] = {}

    def keep(header: Json, steps: list[Json], _plain: bool) -> None:
        ends[header["name"]] = steps

    world = World(running, recorder.dice("addons"), keep, [p for p in PLOTS if p[1] > 32])
    owners = {b: t for t, has in describe(running)["tribes"].items() for b in has["buildings"]}
    sites = []
    for name, site in found["sites"].items():
        if name in owners and not re.search("callworker=|construct=|mine=", json.dumps(site)):
            world.owners[name] = owners[name]
            crew = [(running.career(position)[-1], 0) for position in site["positions"]]
            sites.append(Site(world, name, name, "", workers=crew).ideal())
    running.advance(60 * MINUTE if sites else 0)
    measured = {}
    for site in sites:
        site.finish()
        name = site.header["name"]
        out = ends[name][-1]["out"]
        times = [e[0] for e in out["events"] if e[1:3] == ["end", "main"]]
        gaps = {later - earlier for earlier, later in zip(times[1:], times[2:], strict=False)}
        measured[name] = {"cycle_ms": gaps.pop() if len(gaps) == 1 else None}
        measured[name] |= {"hour": {key: out[key] for key in ("consumed", "produced")}}
    return measured


def write_json(path: Path, value: Json) -> None:
    """One line for each entry of the second level."""

    def part(inner: object) -> str:
        if not isinstance(inner, dict) or not any(
            isinstance(v, dict | list) for v in inner.values()
        ):
            return json.dumps(inner)
        lines = [f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in inner.items()]
        return "{\n" + ",\n".join(lines) + "\n }"

    path.write_text(
        "{\n" + ",\n".join(f" {json.dumps(k)}: {part(v)}" for k, v in value.items()) + "\n}\n"
    )


def record(recorder: Recorder) -> None:
    """Each line of `games.txt` is one game: add-ons in order, and then `! NAME` for a refusal."""
    with host(recorder) as first:
        base = first.base()
    for line in (recorder.folder / "games.txt").read_text().splitlines():
        names, _, culprit = line.partition(" ! ")
        enabled = names.split()
        with host(recorder) as fresh:
            for name in enabled:
                shutil.copytree(recorder.folder / name, fresh.home / "addons" / name)
            running, result = fresh.new_game("play", enabled, culprit)
            if result["outcome"] == "loads":
                result |= changes(base, describe(running))
                result["measured"] = measure(running, recorder, result)
        stem = "+".join(name.removesuffix(".wad") for name in enabled)
        head = {"original": ORIGINAL, "enabled": enabled}
        write_json(recorder.folder / f"{stem}.expected.json", head | result)


def record_cases(recorder: Recorder) -> None:
    """Fills in `expected` wherever a case of `cases.json` lacks it. These games are only loaded."""
    path = recorder.folder / "cases.json"
    cases = json.loads(path.read_text())
    with ExitStack() as stack:
        shared = stack.enter_context(host(recorder))
        base = shared.base()
        for case in (case for case in cases if "expected" not in case):
            shutil.rmtree(shared.home / "addons")
            for name, text in case["files"].items():
                file = shared.home / "addons" / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
            print(case["name"], flush=True)
            try:
                running, result = shared.new_game("load", case["enabled"], case.pop("culprit", ""))
                if result["outcome"] == "loads":
                    result |= changes(base, describe(running))
                    running.ask("leave")
            except EOFError:
                result = {"outcome": "crashes"}
                stack.close()
                shared = stack.enter_context(host(recorder))
            case["expected"] = result
            path.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")


def dump_tables(recorder: Recorder) -> None:
    with host(recorder) as only:
        (only.home / "addons/shares.wad").mkdir()
        for name, text in SHARES.items():
            (only.home / "addons/shares.wad" / name).write_text(text)
        running, result = only.new_game("load", ["shares.wad"])
        shares = {name: int(share) for name, share in map(str.split, sorted(result["printed"]))}
        running.ask("leave")
        running, _ = only.new_game("load", [])
        units = describe(running)
        schools = units.pop("training_sites")
        soldiers = {}
        for tribe in sorted(TRIBES):
            name = running.lua(f'return wl.Game():get_tribe_description("{tribe}").soldier')

            def ask(key: str, name: str = name) -> int:
                return int(running.lua(f'return wl.Game():get_worker_description("{name}").{key}'))

            skills = ("health", "attack", "defense", "evade")
            base = ("health", "min_attack", "max_attack", "defense", "evade")
            soldiers[tribe] = {
                "name": name,
                "max_levels": [ask(f"max_{skill}_level") for skill in skills],
                "base": {key: ask(f"base_{key}") for key in base},
                "per_level": {skill: ask(f"{skill}_incr_per_level") for skill in skills},
            }
        write_json(recorder.folder / "training.json", {"sites": schools, "soldiers": soldiers})
        del units["sites"]
        units["others"] = running.ask("everything")
        units["shares"] = shares
        rest = describe(running.anew())
        for kind in ("wares", "workers", "buildings"):
            assert rest[kind].keys() == units[kind].keys(), rest[kind].keys() - units[kind].keys()
        write_json(recorder.folder / "units.json", units)
