"""Records traces from OpenTTD 15.1. Started by `record`; see README.md."""

import argparse
import fnmatch
import json
import os
import shutil
import struct
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from pathlib import Path
from random import Random
from typing import NamedTuple

import plans
from layouts import Json

HERE = Path(__file__).resolve().parent
BUILD_ID = bytes.fromhex("a34ed34ea8bd4fb37848b34a2a5a7d663684268a")
CLIMATES = ["temperate", "arctic", "tropic", "toyland"]
WORLDS_TRIED = 12
PRIVATE_SETTINGS = "[network]\nparticipate_survey = no\nuse_relay_service = never\n"
SETTINGS: dict[str, Json] = {
    "network": {"server_game_type": "local"},
    "version": {"ini_version": 7},
    "gui": {"autosave_interval": 0, "autosave_on_exit": "false", "pause_on_newgame": "false"},
    "game_creation": {
        "map_x": 7,
        "map_y": 7,
        "starting_year": 1950,
        "tree_placer": 0,
        "amount_of_rivers": 0,
        "custom_town_number": 1,
        "heightmap_height": 1,
        "snow_coverage": 0,
        "desert_coverage": 0,
    },
    "difficulty": {
        "number_towns": 4,
        "industry_density": 0,
        "vehicle_breakdowns": 0,
        "disasters": "false",
        "max_no_competitors": 1,
        "competitors_interval": 0,
        "town_council_tolerance": 3,
        "subsidy_duration": 1,
    },
    "economy": {
        "inflation": "false",
        "town_growth_rate": 0,
        "multiple_industry_per_town": "true",
        "larger_towns": 0,
    },
    "station": {
        "station_spread": 64,
        "modified_catchment": "false",
        "never_expire_airports": "true",
    },
    "vehicle": {
        "plane_crashes": 0,
        "never_expire_vehicles": "true",
        "roadveh_acceleration_model": 0,
        "train_acceleration_model": 0,
        "max_train_length": 12,
    },
    "ai_players": {"SametickOwner": ""},
    "game_scripts": {"SametickBuilder": ""},
}


class Game(NamedTuple):
    binary: Path
    shim: Path
    home: Path


def squirrel(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {squirrel(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(squirrel, value)) + "]"
    return json.dumps(value)


def plateau() -> bytes:
    """A 128 x 128 greyscale PNG: flat land inside a rim of sea."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = b"".join(
        b"\0" + bytes(255 * (7 <= x < 121 and 7 <= y < 121) for x in range(128)) for y in range(128)
    )
    header = struct.pack(">IIBBBBB", 128, 128, 8, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


def run(game: Game, job: Json, world_seed: int) -> bool:
    """Runs the game once. False if the plan does not fit or the run cannot be written as steps."""
    home = game.home
    settings = {section: dict(values) for section, values in SETTINGS.items()}
    for name, value in {
        "game_creation.landscape": job["climate"],
        **job.get("settings", {}),
    }.items():
        section, key = name.split(".")
        settings.setdefault(section, {})[key] = value
    text = "".join(
        f"[{s}]\n" + "".join(f"{k} = {v}\n" for k, v in values.items())
        for s, values in settings.items()
    )
    (home / "openttd.cfg").write_text(text)
    plan = {key: job.get(key, []) for key in ("legs", "places", "timeline")}
    (home / "game" / "builder" / "plan.nut").write_text(f"PLAN <- {squirrel(plan)};\n")
    variables = {
        "HOME": str(home),
        "LD_PRELOAD": str(game.shim),
        "PYTHONPATH": str(HERE),
        "PROBE_LIBPYTHON": sysconfig.get_config_var("INSTSONAME"),
        "PROBE_JOB": json.dumps(job),
    }
    command = [str(game.binary), "-x", "-c", str(home / "openttd.cfg"), "-d", "script=2,net=0"]
    command += ["-g", str(home / "plateau.png"), "-G", str(world_seed)]
    command += ["-v", f"null:ticks={job.get('ticks', 0) + 20000}"]
    command += ["-s", "null", "-m", "null", "-b", "null"]
    with subprocess.Popen(
        command, env=os.environ | variables, stderr=subprocess.PIPE, text=True
    ) as process:
        assert process.stderr
        for line in process.stderr:
            if "dbg:" not in line or "error" in line:
                sys.stderr.write(line)
            if "Your script made an error" in line:
                process.kill()
    return process.returncode == 0


def prepare(home: Path) -> None:
    shutil.copytree(HERE / "script" / "builder", home / "game" / "builder")
    shutil.copytree(HERE / "script" / "owner", home / "ai" / "owner")
    (home / "private.cfg").write_text(PRIVATE_SETTINGS)
    (home / "plateau.png").write_bytes(plateau())


def call(game: Game, job: Json) -> None:
    if not run(game, job, 1):
        sys.exit(f"record: the task '{job['task']}' failed")


def write_tables(game: Game, common: Json) -> None:
    tables: dict[str, Json] = {"cargoes": {}, "industries": {}}
    for climate in CLIMATES:
        call(game, {**common, "task": "tables", "climate": climate, "out": str(game.home)})
        for kind, rows in json.loads((game.home / "tables.json").read_text()).items():
            tables[kind][climate] = rows
    for kind, table in tables.items():
        groups = [
            f' "{climate}": [\n  ' + ",\n  ".join(map(json.dumps, rows)) + "\n ]"
            for climate, rows in table.items()
        ]
        Path(common["out"], f"{kind}.json").write_text("{\n" + ",\n".join(groups) + "\n}\n")


def network_jobs(common: Json) -> dict[str, list[Json]]:
    """For each network, the worlds to try it in until one fits."""
    jobs: dict[str, list[Json]] = {}
    for seed in range(common["seed"] * 100, common["seed"] * 100 + WORLDS_TRIED):
        for plan in plans.everything(Random(seed)):
            job = {**common, "task": "network", "seed": seed, **plan}
            jobs.setdefault(plan["name"], []).append(job)
    return jobs


def main() -> None:
    usage = "record OUT_DIR [--seed N] [PATTERN...]"
    parser = argparse.ArgumentParser(prog="record", usage=usage)
    for supplied in ("binary", "shim", "out"):
        parser.add_argument(supplied, type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "patterns",
        nargs="*",
        default=["called", "network-*"],
        help="'called', 'tables', 'benchmark' or names of network traces (default: all traces)",
    )
    parser.add_argument("--seed", type=int, default=1, help="varies worlds, layouts and numbers")
    args = parser.parse_intermixed_args()
    if BUILD_ID not in args.binary.read_bytes()[:4096]:
        parser.error("the offsets in probe/ fit only Debian's openttd 15.1-1+b1 for amd64")
    common = {"out": str(args.out), "seed": args.seed, "climate": "temperate"}
    networks = network_jobs(common)
    known = ["called", "tables", "benchmark", *networks]
    chosen: list[str] = []
    for pattern in args.patterns:
        if not (matches := fnmatch.filter(known, pattern)):
            parser.error(f"'{pattern}' matches none of: {', '.join(known)}")
        chosen += matches
    with tempfile.TemporaryDirectory() as home:
        game = Game(args.binary, args.shim, Path(home))
        prepare(game.home)
        for name in dict.fromkeys(chosen):
            print(name, flush=True)
            if name == "tables":
                write_tables(game, common)
            elif name not in networks:
                call(game, {**common, "task": name})
            elif not any(run(game, job, job["seed"]) for job in networks[name]):
                sys.exit(f"record: {name} failed in every world tried")


if __name__ == "__main__":
    main()
