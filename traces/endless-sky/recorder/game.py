"""Starts the probe on a set of files, and writes what it does as a trace."""

import gzip
import json
import os
import pathlib
import re
import subprocess
import tempfile
from typing import Any

Json = dict[str, Any]

ORIGINAL = {
    "game": "Endless Sky",
    "version": "0.11.4",
    "build": (
        "Debian source package 0.11.4-1~bpo13+1, files unchanged, g++ 12.2 with its "
        "libstdc++, glibc 2.36, "
        "x86-64, no window; a driver stands in for the screens and the flight loop, and "
        "stages addresses in name order"
    ),
}
NAMED = re.compile(r'^\s*(system|planet|event) (?:"([^"\n]*)"|`([^`\n]*)`|(\S+))', re.M)
ARGUMENTS = {
    "land": ["planet"],
    "jump": ["system", "stay"],
    "rejoin": ["ship"],
    "park": ["ship", "parked"],
    "stow": ["commodity", "tons"],
    "offer": ["place"],
    "answer": ["choice"],
    "accept_job": ["name"],
    "abort": ["index"],
    "fail": ["index"],
    "assign": ["text"],
    "evaluate": ["text"],
    "parse": ["text"],
    "match": ["text", "origin"],
    "distances": ["from", "wormholes", "jump_drive", "limit"],
    "spread": ["k", "p"],
}
QUESTIONS = {"evaluate", "parse", "match", "distances", "spread", "galaxy"}


class Game:
    """One running probe. `files` maps paths such as data/x.txt or plugins/p/data/x.txt to texts."""

    def __init__(self, probe: str, files: dict[str, str]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.root = root = pathlib.Path(self.folder.name)
        for name in ("data", "images", "sounds", "config"):
            (root / name).mkdir()
        (root / "credits.txt").touch()
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(text.encode())
        self.process = subprocess.Popen(
            [probe, "-r", root, "-c", root / "config"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("VERBOSE") else subprocess.DEVNULL,
        )
        found = [
            (m[1], m[2] or m[3] or m[4]) for text in files.values() for m in NAMED.finditer(text)
        ]
        for kind in ("system", "planet", "event"):
            self.call("stage", kind, *sorted({name for k, name in found if k == kind and name}))
        self.call("load")

    def call(self, *words: object) -> Json:
        line = "\t".join(str(w).replace("\n", "\1").replace("\t", "\2") for w in words)
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        answer = self.process.stdout.readline()
        if not answer:
            raise RuntimeError(f"the game stopped ({self.process.wait()}) at {words!r:.200}")
        reply: Json = json.loads(answer)
        return reply

    def ask(self, *words: object) -> Json:
        out: Json = self.call(*words)["out"]
        return out

    def load_pilot(self, text: str) -> None:
        path = self.root / "config/saves/Pilot.txt"
        path.write_bytes(text.encode())
        self.call("pilot", path)

    def save(self) -> str:
        path = self.root / "saved.txt"
        self.call("save", path)
        return path.read_text()

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        self.process.wait()
        self.folder.cleanup()


class Trace:
    def __init__(
        self, probe: str, name: str, about: str, files: dict[str, str], pilot: str, seed: int
    ) -> None:
        self.files = files
        self.game = Game(probe, files)
        self.game.load_pilot(pilot)
        self.game.call("seed", seed)
        self.state = self.game.ask("state")
        setup = {
            "rng": {"seed": seed},
            "files": [{"path": p, "text": t} for p, t in files.items()],
            "pilot": pilot,
        }
        self.header = {
            "format": "sametick-trace/1",
            "sim": "endless-sky.missions",
            "name": name,
            "about": about,
            "evidence": "called",
            "original": ORIGINAL,
            "setup": setup,
        }
        self.steps: list[Json] = []

    def do(self, op: str, *values: object) -> Json:
        words = []
        for value in values:
            for item in value if isinstance(value, list) else [value]:
                words.append("" if item is None else int(item) if isinstance(item, bool) else item)
        answer = self.game.call(op, *words)
        out: Json = answer["out"]
        if op not in QUESTIONS:
            self.state = self.game.ask("state")
            out.update(self.state)
        step = {"in": {"op": op, **dict(zip(ARGUMENTS.get(op, []), values, strict=True))}}
        if answer["draws"]:
            step["draws"] = answer["draws"]
        self.steps.append({**step, "out": out})
        return out

    def write(self, folder: str) -> None:
        self.game.close()
        end = {
            "end": {
                "steps": len(self.steps),
                "draws": sum(len(s.get("draws", [])) for s in self.steps),
            }
        }
        text = "".join(
            json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n"
            for line in [self.header, *self.steps, end]
        )
        path = pathlib.Path(folder) / f"{self.header['name']}.jsonl.gz"
        path.write_bytes(gzip.compress(text.encode(), mtime=0))
