"""Writes the scenario that the game is started with: flat meadows between bands of water."""

import json
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

Section = dict[str, object]

SIZE = 256
HEIGHT = 20
TRIBES = ("barbarians", "empire", "atlanteans", "frisians", "amazons")
PROBE_NAMES = 1000
ART = "tribes/buildings/productionsites/barbarians/bakery/"

SCRIPT = """
map = wl.Game().map
players = wl.Game().players
function noop(site) end
wl.sametick_serve()
"""


def lua(value: object) -> str:
    """Spells a JSON-like value as a Lua expression."""
    if isinstance(value, dict):
        return "{" + ",".join(f"[{lua(k)}]={lua(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ",".join(map(lua, value)) + "}"
    return json.dumps(value)


@dataclass
class Custom:
    """A Barbarian production site that exists only for a recording."""

    name: str
    programs: dict[str, list[str]]
    inputs: dict[str, int] = field(default_factory=dict)
    positions: dict[str, int] = field(default_factory=lambda: {"barbarians_baker": 1})
    school: tuple[int, int] | None = None  # a training site's capacity and patience

    def declaration(self) -> str:
        still = {"basename": "idle", "hotspot": [41, 58]}
        table: dict[str, object] = {
            "name": self.name,
            "descname": self.name,
            "icon": ART + "menu.png",
            "size": "small",
            "animation_directory": ART,
            "animations": {"idle": still, "working": still},
            "aihints": {},
            "working_positions": self.positions,
            "inputs": [{"name": n, "amount": a} for n, a in self.inputs.items()],
            "programs": {n: {"descname": n, "actions": a} for n, a in self.programs.items()},
        }
        if self.school:
            table |= {"soldier_capacity": self.school[0], "trainer_patience": self.school[1]}
            table |= {"messages": {"no_soldier": "none", "no_soldier_for_level": "none"}}
            table |= {"aihints": {"trainingsites_max_percent": 1}}
            return "wl.Descriptions():new_trainingsite_type " + lua(table)
        return "wl.Descriptions():new_productionsite_type " + lua(table)


def ini(sections: Mapping[str, Mapping[str, object]]) -> str:
    return "".join(
        f"[{name}]\n" + "".join(f'{key}="{value}"\n' for key, value in entries.items())
        for name, entries in sections.items()
    )


def write(folder: Path, customs: list[Custom]) -> None:
    numbers = range(1, len(TRIBES) + 1)
    about: Section = {
        "name": "sametick",
        "author": "sametick",
        "descr": "recording",
        "hint": "none",
    }
    size: Section = {"packet_version": 1, "map_w": SIZE, "map_h": SIZE, "nr_players": len(TRIBES)}
    names: dict[str, Section] = {
        f"player_{n}": {"name": tribe, "tribe": tribe, "ai": "empty", "closeable": "false"}
        for n, tribe in zip(numbers, TRIBES, strict=True)
    }
    version = {"packet_version": 1, "packet_compatibility": 1, "map_creator_version": "1.3.1"}
    version |= {"map_source_url": "none", "map_release": "1", "map_version_timestamp": 0}
    version |= {"map_version_major": 0, "map_version_minor": 1}
    starts = {f"player_{n}": f"{n * 16} 18" for n in numbers}
    rows = [bytes([y % 32 < 4]) * 2 * SIZE for y in range(SIZE)]
    listed = [{"name": c.name, "helptexts": {"purpose": "recording"}} for c in customs]
    probes: dict[str, object] = {f"probe_{n}": {} for n in range(PROBE_NAMES)}
    files: dict[str, str | bytes] = {
        "elemental": ini({"global": size | about}),
        "version": ini({"global": version}),
        "player_names": ini({"global": {"packet_version": 2}, **names}),
        "player_position": ini({"global": {"packet_version": 2, **starts}}),
        "binary/heights": struct.pack("<H", 1) + bytes([HEIGHT]) * SIZE * SIZE,
        "binary/terrain": b"\1\0\2\0\0\0summer_meadow1\0\1\0summer_water\0" + b"".join(rows),
        "binary/resource": struct.pack("<HH", 1, 0) + b"\xff\0\0" * SIZE * SIZE,
        "binary/mapobjects": b"\2\0",
        "scripting/init.lua": SCRIPT,
        "scripting/tribes/init.lua": "return " + lua({"barbarians": {"buildings": listed}}),
        "scripting/tribes/probes/register.lua": "return " + lua(probes),
        "scripting/tribes/probes/init.lua": "",
    }
    for custom in customs:
        files[f"scripting/tribes/{custom.name}/register.lua"] = "return " + lua({custom.name: {}})
        files[f"scripting/tribes/{custom.name}/init.lua"] = custom.declaration()
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
