"""Plays all-AI games with Debian's unmodified server, which saves every turn.

usage: play.py DEBIAN_ROOT MODS_DIR OUT_DIR SEED [NAME...]
"""

import sys
from collections.abc import Mapping
from pathlib import Path

from launch import Server

SHAPES = [
    ("ISO|HEX", "WRAPX|WRAPY"),
    ("", "WRAPX"),
    ("ISO", "WRAPX"),
    ("HEX", "WRAPX|WRAPY"),
    ("ISO", "WRAPX|WRAPY"),
    ("", ""),
    ("ISO|HEX", "WRAPY"),
    ("HEX", "WRAPX"),
]
# name: ruleset, last turn, AI level, compression (None is the game's default), other settings
QUICK = {"sciencebox": 12, "shieldbox": 45, "techlevel": 8, "startunits": '"cccwwwx"', "aifill": 3}
GAMES: dict[str, tuple[str, int, str, str | None, Mapping[str, object]]] = {
    "civ2civ3": ("civ2civ3", 190, "hard", None, {"aifill": 5, "sciencebox": 20}),
    "classic": ("classic", 100, "hard", "XZ", {**QUICK, "compress": 1}),
    "alien": ("alien", 90, "normal", "LIBZ", {**QUICK, "aifill": 4, "techlevel": 2}),
    "sandbox": ("sandbox", 80, "cheating", "LIBZ", QUICK),
    "civ2": ("civ2", 90, "hard", None, {**QUICK, "foodbox": 70}),
    "civ1": ("civ1", 90, "easy", "LIBZ", {**QUICK, "foodbox": 60, "aqueductloss": 20}),
    "multiplayer": ("multiplayer", 70, "hard", None, QUICK),
    "pantry": ("pantry", 70, "hard", "LIBZ", {**QUICK, "foodbox": 80, "aifill": 4}),
    "civ2civ3-quick": ("civ2civ3", 100, "hard", None, {**QUICK, "aifill": 4}),
}
# In `pantry` two players share a team, and so their techs, unless the seed is even.
TEAM = ["create Ada", "create Bede", "team Ada 7", "team Bede 7"]
COMMON = {
    "timeout": -1,
    "minplayers": 0,
    "aifill": 4,
    "saveturns": 1,
    "threaded_save": "disabled",
    "savename": '"T%T"',
    "mapsize": "PLAYER",
    "tilesperplayer": 70,
    "landmass": 45,
    "sciencebox": 25,
}


def play(server: Server, name: str, seed: int, folder: Path) -> None:
    ruleset, turns, level, compression, extra = GAMES[name]
    position = list(GAMES).index(name)
    topology, wrap = SHAPES[(position + 3 * (seed - 1)) % len(SHAPES)]
    settings = {**COMMON, **extra, "topology": f'"{topology}"', "wrap": f'"{wrap}"'}
    settings |= {"gameseed": 100 * seed + position, "mapseed": 1000 * seed + position}
    settings |= {"endturn": turns} | ({"compresstype": compression} if compression else {})
    commands = [f"set {key} {value}" for key, value in settings.items()]
    if name == "pantry":
        pooled = "enabled" if seed % 2 else "disabled"
        commands = [*TEAM, f"set team_pooled_research {pooled}", *commands]
    output = server.run(folder, ["--ruleset", ruleset], [*commands, level, "start"])
    # After a failure the server carries on with its default ruleset.
    if output.count("Loading rulesets") != 1:
        raise RuntimeError(f"the server could not load {ruleset}:\n{output[:2000]}")


if __name__ == "__main__":
    root, mods, out = (Path(path).resolve() for path in sys.argv[1:4])
    for game in sys.argv[5:] or GAMES:
        play(Server.debian(root, mods), game, int(sys.argv[4]), out / game)
