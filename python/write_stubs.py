"""Writes the stubs of the games' modules from the installed package, or with `--check` compares."""

from __future__ import annotations

import subprocess
import sys
from inspect import Parameter
from pathlib import Path

from sametick import _native, _questions
from sametick._questions import Description, python_name

FOLDER = Path(__file__).parent / "sametick"
HEADER = "# Written by `.ci/python --write-stubs`.\n"
TYPES = {
    "switch": "bool",
    "integer": "int",
    "number": "float",
    "text": "str | float",
    "file": "FileLike",
    "dir": "FolderLike",
    "input": "FileLike | FolderLike",
}


def annotation(field: Description) -> str:
    if field["type"] == "choice":
        one = f"Literal[{', '.join(map(repr, field['names']))}]"
    else:
        one = TYPES[field["type"]]
    whole = f"{one} | Sequence[{one}]" if field["is_list"] else one
    may_be_none = not field["is_required"] and (field["is_list"] or field["default"] is None)
    return f"{whole} | None" if may_be_none else whole


def function_stub(question: Description) -> str:
    types = {python_name(field["name"]): annotation(field) for field in question["fields"]}
    types |= {"max_work": "int", "engine": "Literal['tuned', 'plain']"}
    words = []
    for parameter in _questions.signature(question).parameters.values():
        if parameter.kind == Parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        default = "" if parameter.default is Parameter.empty else f" = {parameter.default!r}"
        words.append(f"{parameter.name}: {types[parameter.name]}{default}")
    name = python_name(question["name"])
    return f'def {name}({", ".join(words)}) -> Answer:\n    """{question["about"]}."""\n'


def game_stub(game: str) -> str:
    body = "\n".join(map(function_stub, _questions.describe(game)["questions"]))
    classes = _questions.classes(game)
    aliases = [alias for alias in ("FileLike", "FolderLike") if alias in body]
    imports = [
        "from collections.abc import Sequence" if "Sequence[" in body else "",
        "from typing import Literal" if "Literal[" in body else "",
        "\nfrom ._answer import Answer" if body else "",
        *sorted(f"from ._native import {it.__name__} as {it.__name__}" for it in classes),
        f"from ._questions import {', '.join(aliases)}" if aliases else "",
    ]
    return HEADER + "".join(f"{line}\n" for line in imports if line) + "\n" + body


def package_stub() -> str:
    games = [f"from . import {name} as {name}\n" for name in map(python_name, _native.game_names())]
    return HEADER + "".join(sorted(games))


def formatted(path: Path, stub: str) -> str:
    ruff = [sys.executable, "-m", "ruff", "format", "--no-cache", "--stdin-filename", str(path)]
    return subprocess.check_output(ruff, input=stub, encoding="utf-8")


def main() -> None:
    stubs = {f"{python_name(game)}.pyi": game_stub(game) for game in _native.game_names()}
    stubs["_games.pyi"] = package_stub()
    stale = []
    for name, stub in stubs.items():
        path = FOLDER / name
        text = formatted(path, stub)
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(name)
    if stale:
        sys.exit(
            f"These stubs in python/sametick no longer match the questions: {', '.join(stale)}\n"
            "Run `.ci/python --write-stubs`, and commit the result."
        )


if __name__ == "__main__":
    main()
