"""Starts freeciv-server for one all-AI game or one staged script and returns the probe's log."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BASE_SETTINGS: Mapping[str, object] = {
    "timeout": -1,
    "minplayers": 0,
    "autosaves": '""',
    "threaded_save": "disabled",
    "migration": "disabled",
}
STAGE_SETTINGS: Mapping[str, object] = {
    "gameseed": 1,
    "mapseed": 1,
    "aifill": 5,
    "generator": "RANDOM",
    "mapsize": "FULLSIZE",
    "size": 4,
    "landmass": 50,
    "huts": 0,
    "animals": 0,
    "endturn": 2,
}


@dataclass(frozen=True)
class Server:
    """A server binary and the folders in which it looks for rulesets."""

    binary: Path
    data: Sequence[Path]

    def run(self, ruleset: str, settings: Mapping[str, object], folder: Path) -> None:
        """Plays one game in `folder`. The server listens on loopback only and announces nothing."""
        commands = [f"set {name} {value}" for name, value in {**BASE_SETTINGS, **settings}.items()]
        (folder / "game.serv").write_text("\n".join([*commands, "hard", "start", ""]))
        env = {
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "FREECIV_DATA_PATH": os.pathsep.join(str(path) for path in [folder, *self.data]),
            "PROBE_LOG": str(folder / "probe.jsonl"),
        }
        if (folder / "script.tsv").exists():
            env["PROBE_SCRIPT"] = str(folder / "script.tsv")
        arguments = ["--bind", "127.0.0.1", "--Announce", "none", "--exit-on-end"]
        arguments += ["--ruleset", ruleset, "--read", "game.serv", "--saves", "."]
        # The server will not run as root, which is the only user in many containers.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        result = subprocess.run(
            [self.binary, *arguments],
            cwd=folder,
            env=env,
            user=user,
            group="nogroup" if user else None,
            extra_groups=[] if user else None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        output = (result.stdout + result.stderr).decode(errors="replace")
        if result.returncode:
            raise RuntimeError(f"the server ended with {result.returncode}:\n{output[-2000:]}")
        # After a failure the server carries on with its default ruleset.
        if output.count("Loading rulesets") != 1:
            raise RuntimeError(f"the server could not load {ruleset}:\n{output[:2000]}")

    def play(self, ruleset: str, settings: Mapping[str, object]) -> Iterator[Json]:
        with tempfile.TemporaryDirectory() as name:
            self.run(ruleset, settings, Path(name))
            with (Path(name) / "probe.jsonl").open() as log:
                yield from map(json.loads, log)

    def stage(
        self, ruleset: str, script: Sequence[str], files: Mapping[str, str] | None = None
    ) -> list[Json]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "script.tsv").write_text("".join(f"{line}\n" for line in script))
            for path, text in (files or {}).items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(text.encode())
            self.run(ruleset, STAGE_SETTINGS, folder)
            log = [json.loads(line) for line in (folder / "probe.jsonl").read_text().splitlines()]
        if log[-1]["k"] != "finished":
            raise RuntimeError("the script did not run to its end")
        return log

    def facts(self, ruleset: str) -> Json:
        """What the server loads from a ruleset."""
        return ruleset_facts(next(e for e in self.stage(ruleset, []) if e["k"] == "ruleset"))


def ruleset_facts(entry: Json) -> Json:
    facts = {key: value for key, value in entry.items() if key != "k"}
    for unit in facts["units"]:
        unit["flags"].sort(key=str.lower)
    return facts
