"""Starts the game on a list of jobs for probe.lua and collects what it prints."""

import json
import re
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Process = subprocess.Popen[str]

HERE = Path(__file__).resolve().parent
DATA = "usr/share/games/wesnoth/1.18/data"
ORIGINAL = {
    "game": "Battle for Wesnoth",
    "version": "1.18.8",
    "build": (
        "Debian wesnoth-1.18 1:1.18.8-1+b1 (amd64), unmodified; system entropy replaced by a "
        "fixed sequence"
    ),
}
MODES = {"fresh": "", "stream": "deterministic", "reduced": "biased"}
SIZE = 9
PULL = re.compile(r"debug random: pulled user random (\d+) for call (\d+) with seed ([0-9a-f]+)")

ENTER = """
root=$1
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
mount --bind "$2" "$root/tmp"
shift 2
exec env -i PATH=/usr/bin:/usr/games LANG=C.UTF-8 HOME=/tmp \
  SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
  "$(command -v unshare)" --root="$root" --wd=/tmp "$@"
"""

SCENARIO = """
[campaign]
    id=probe
    name=probe
    define=PROBE
    first_scenario=probe
[/campaign]
#ifdef PROBE
%(units)s
[scenario]
    id=probe
    name=probe
    map_data="%(map)s"
    turns=-1
    experience_modifier=%(experience)d
    victory_when_enemies_defeated=no
    {DEFAULT_SCHEDULE}
    %(sides)s
    [lua]
        code="wesnoth.dofile '~add-ons/probe/probe.lua'"
    [/lua]
[/scenario]
#endif
"""

SIDE = """
    [side]
        side=%d
        team_name=%s
        controller=%s
        no_leader=yes
        defeat_condition=never
        [ai]
            ai_algorithm=idle_ai
            [stage]
                engine=lua
                code="probe(ai)"
            [/stage]
        [/ai]
    [/side]
"""

START = """version="1.18.8"
campaign_type="scenario"
campaign="probe"
campaign_define="PROBE"
difficulty="NORMAL"
label="probe"
random_mode="%s"
[carryover_sides_start]
next_scenario="probe"
random_seed="%08x"
random_calls=0
[/carryover_sides_start]
"""


def lua(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{" + ",".join(f"[{lua(k)}]={lua(v)}" for k, v in value.items() if v is not None) + "}"
        )
    if isinstance(value, (list, tuple)):
        return "{" + ",".join(map(lua, value)) + "}"
    if isinstance(value, str):
        return (
            '"'
            + "".join(
                chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03d}"
                for b in value.encode()
            )
            + '"'
        )
    return json.dumps(value)


def start(
    root: Path,
    home: Path,
    jobs: list[Json],
    mode: str = "fresh",
    seed: int = 1,
    experience: int = 100,
    files: dict[str, str] | None = None,
    units: str = "",
    screen: bool = False,
) -> Process:
    """Writes a user folder into `home` and starts the game on it, without a network."""
    addon = home / "user/data/add-ons/probe"
    addon.mkdir(parents=True)
    (home / "user/saves").mkdir()
    (home / "user/saves/start").write_text(START % (MODES[mode], seed))
    (home / "user/preferences").write_text(
        "xresolution=1280\nyresolution=800\nfullscreen=no\nmaximized=no\nanimate_map=no\n"
        "animate_water=no\n"
        "unit_standing_animations=no\nidle_anim=no\nauto_save_max=0\n"
    )
    (home / "idle.lua").write_text("return function() end")
    sides = "".join(
        SIDE % (n + 1, team, "human" if screen and n == 0 else "ai")
        for n, team in enumerate("abac")
    )
    board = "\n".join([",".join(["Gg"] * (SIZE + 2))] * (SIZE + 2))
    (addon / "_main.cfg").write_text(
        SCENARIO % {"units": units, "map": board, "experience": experience, "sides": sides}
    )
    shutil.copy(HERE / "probe.lua", addon)
    (addon / "jobs.lua").write_text("return " + lua(jobs))
    for name, text in (files or {}).items():
        path = home / "user/data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    arguments = ["--log-debug=random", "--load", "start"]
    return launch(
        root,
        home,
        seed,
        arguments + ([] if screen else ["--nogui", "--plugin", "/tmp/idle.lua"]),
        screen,
    )


def launch(
    root: Path, home: Path, seed: int, arguments: list[str], screen: bool = False
) -> Process:
    """The game sees `root` as its system and `home` as /tmp."""
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-O1", "-o", home / "shim.so", HERE / "shim.c"], check=True
    )
    settings = f"LD_PRELOAD=/tmp/shim.so PROBE_ENTROPY={seed}" + (
        " PROBE_SCREEN=1" if screen else ""
    )
    command = [
        "unshare",
        "--map-root-user",
        "--mount",
        "--net",
        "--pid",
        "--kill-child",
        "bash",
        "-ec",
        ENTER,
        "record",
    ]
    command += [str(root), str(home), "dash", "-c", f'export {settings}; exec "$@"', "record"]
    command += [
        "wesnoth-1.18",
        "--userdata-dir",
        "/tmp/user",
        "--no-log-to-file",
        "--nosound",
        "--nocache",
        *arguments,
    ]
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def run(root: Path, jobs: list[Json], **options: Any) -> list[Json]:
    with tempfile.TemporaryDirectory() as home:
        return collect(start(root, Path(home), jobs, **options))


def collect(game: Process, limit_s: int = 900) -> list[Json]:
    """Returns the probe's records in order, with each raw output of the synced generator as a
    `pull` record.
    """
    assert game.stdout
    records, other = [], []
    timer = threading.Timer(limit_s, game.kill)
    timer.start()
    try:
        for line in game.stdout:
            if pull := PULL.search(line):
                records.append(
                    {
                        "is": "pull",
                        "raw": int(pull[1]),
                        "call": int(pull[2]),
                        "seed": int(pull[3], 16),
                    }
                )
            elif line.startswith("@done"):
                return records
            elif line.startswith("@{"):
                records.append(json.loads(line[1:]))
            elif line.startswith("@failed"):
                other.append(line)
                break
            elif "audio" not in line and "debug random" not in line:
                other.append(line)
    finally:
        timer.cancel()
        game.kill()
        game.wait()
    raise RuntimeError("the game stopped early:\n" + "".join(other[-30:]))
