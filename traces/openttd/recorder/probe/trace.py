"""Collects steps and writes a sametick-trace/1 file."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from . import game
from .game import Json
from .native import scratch, u32, u64

T = TypeVar("T")

ORIGINAL = {"game": "OpenTTD", "version": "15.1", "build": "Debian 15.1-1+b1 amd64, unmodified"}
_STATE_COPY = scratch(8)


def rng_state() -> list[int]:
    return [u32(game.RANDOM), u32(game.RANDOM + 4)]


class Trace:
    def __init__(self, sim: str, name: str, about: str, evidence: str, setup: Json) -> None:
        self.name = name
        header = {
            "format": "sametick-trace/1",
            "sim": sim,
            "name": name,
            "about": about,
            "evidence": evidence,
        }
        self.lines: list[Json] = [{**header, "original": ORIGINAL, "setup": setup}]
        self.accounted = u64(game.RANDOM)
        self.drawn: tuple[int, int] | None = None
        self.watched_from: int | None = None

    def watch(self, action: Callable[[], T]) -> T:
        """Runs part of the subsystem; its draws go into the next step."""
        self.watched_from = u64(game.RANDOM)
        result = action()
        self._claim()
        self.watched_from = None
        return result

    def exclude(self, action: Callable[[], T]) -> T:
        """Runs another subsystem from within a watched one; its draws count as skipped."""
        if self.watched_from is None:
            return action()
        self._claim()
        result = action()
        self.watched_from = u64(game.RANDOM)
        return result

    def _claim(self) -> None:
        before, after = self.watched_from, u64(game.RANDOM)
        if before is not None and after != before:
            if self.drawn and self.drawn[1] != before:
                raise RuntimeError(
                    "another subsystem drew between the draws of one step; try another seed"
                )
            self.drawn = (self.drawn[0] if self.drawn else before, after)

    def step(self, op: Json, out: Json | None = None) -> None:
        line: Json = {"in": op}
        if self.drawn:
            before, after = self.drawn
            if skip := game.random_steps(self.accounted, before):
                line = {"skip": skip, **line}
            u64.set(_STATE_COPY, before)
            count = game.random_steps(before, after)
            line["draws"] = [[0, game.next_random(_STATE_COPY) & game.NONE32] for _ in range(count)]
            self.accounted, self.drawn = after, None
        if out:
            line["out"] = out
        self.lines.append(line)

    def write(self, folder: Path) -> None:
        end = {
            "steps": len(self.lines) - 1,
            "draws": sum(len(line.get("draws", ())) for line in self.lines),
        }
        data = "".join(
            json.dumps(line, separators=(",", ":")) + "\n" for line in [*self.lines, {"end": end}]
        ).encode()
        if self.name.endswith("-tiny"):
            (folder / f"{self.name}.jsonl").write_bytes(data)
        else:
            (folder / f"{self.name}.jsonl.gz").write_bytes(gzip.compress(data, mtime=0))
