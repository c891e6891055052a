"""Starts the game with the probe loaded and talks to it."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

from . import scenario

Json = dict[str, Any]


class GameError(Exception):
    """The game refused a command."""


class Game:
    def __init__(self, commands: TextIO, replies: TextIO) -> None:
        self._commands = commands
        self._replies = replies
        self._worker_types: dict[str, Json] = {}

    def ask(self, *words: object) -> Any:
        line = " ".join(str(int(w) if isinstance(w, bool) else w) for w in words)
        print(line.replace("\n", " "), file=self._commands, flush=True)
        answer = self._replies.readline()
        if not answer:
            raise EOFError(f"the game ended during: {line[:200]}")
        reply = json.loads(answer)
        if "error" in reply:
            raise GameError(reply["error"])
        return reply["ok"]

    def lua(self, code: str) -> str:
        return str(self.ask("lua", code))

    def advance(self, ms: int) -> None:
        self.ask("advance", ms)

    @property
    def time(self) -> int:
        return int(self.ask("clock")["time"])

    @cached_property
    def sites(self) -> dict[str, Json]:
        """Every production site, in the form that `setup.site` takes."""
        sites: dict[str, Json] = self.ask("sites")
        for site in sites.values():
            site["worker_types"] = {
                name: self.worker_type(name)
                for position in site["positions"]
                for name in self.career(position)
            }
            lines = "\n".join(line for lines in site["programs"].values() for line in lines)
            if hulls := re.findall(r"^construct=(\w+)", lines, re.MULTILINE):
                site["hulls"] = {hull: self.ask("hull", hull) for hull in hulls}
        return sites

    def worker_type(self, name: str) -> Json:
        if name not in self._worker_types:
            words = self.lua(
                f'local w = wl.Game():get_worker_description("{name}")'
                ' return w.becomes and w.becomes.name .. " " .. w.needed_experience or ""'
            ).split()
            learns = {"experience": int(words[1]), "becomes": words[0]} if words else {}
            self._worker_types[name] = learns
        return self._worker_types[name]

    def career(self, name: str) -> list[str]:
        """A worker type and all that it can become."""
        becomes = self.worker_type(name).get("becomes")
        return [name, *(self.career(becomes) if becomes else [])]


@contextmanager
def display() -> Iterator[None]:
    """Runs a virtual X server, since the game cannot start without a window."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x600x24"]
    with (
        tempfile.TemporaryFile("w+") as messages,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=messages, text=True) as server,
    ):
        assert server.stdout
        if not (number := server.stdout.readline().strip()):
            messages.seek(0)
            raise OSError(f"Xvfb did not start: {messages.read()}")
        os.environ["DISPLAY"] = f":{number}"
        try:
            yield
        finally:
            server.terminate()


@contextmanager
def start(binary: Path, probe: Path, customs: list[scenario.Custom], log: Path) -> Iterator[Game]:
    with tempfile.TemporaryDirectory() as home, log.open("w") as output:
        scenario.write(Path(home, "maps/sametick.wmf"), customs)
        game_in, ours_out = os.pipe()
        ours_in, game_out = os.pipe()
        pipes = {"SAMETICK_IN": str(game_in), "SAMETICK_OUT": str(game_out)}
        options = ["--nosound", "--language=en", "--xres=800", "--yres=600", "--autosave=0"]
        options += ["--fail-on-errors", "--fail-on-lua-error"]
        process = subprocess.Popen(
            [binary, f"--homedir={home}", "--scenario=maps/sametick.wmf", *options],
            env=os.environ | pipes | {"LD_PRELOAD": str(probe), "HOME": home},
            pass_fds=(game_in, game_out),
            stdout=output,
            stderr=output,
        )
        os.close(game_in)
        os.close(game_out)
        try:
            with open(ours_out, "w") as commands, open(ours_in) as replies:
                yield Game(commands, replies)
        finally:
            process.kill()
            process.wait()
