"""Each game's questions as functions, made from the library's own description of them."""

from __future__ import annotations

import json
import keyword
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Parameter, Signature
from types import ModuleType
from typing import Any

from . import _native
from ._answer import Answer
from ._errors import MalformedError

DEFAULT_MAX_WORK = 4_000_000_000
INPUT_TYPES = ("file", "dir", "input")

Description = dict[str, Any]
#: A path, a file's text, or its bytes.
FileLike = str | bytes | os.PathLike[str]
Files = Mapping[str, str | bytes]
#: A path; files by their paths within the folder; or those under the folder's name.
FolderLike = str | os.PathLike[str] | Files | Mapping[str, Files]


@cache
def describe(game: str) -> Description:
    description: Description = json.loads(_native.describe(game))
    return description


def python_name(name: str) -> str:
    name = name.replace("-", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def signature(question: Description) -> Signature:
    """The command's arguments come by position, and its flags by keyword."""
    parameters = []
    for field in sorted(question["fields"], key=lambda field: not field["is_argument"]):
        kind = Parameter.POSITIONAL_OR_KEYWORD if field["is_argument"] else Parameter.KEYWORD_ONLY
        default = None if field["is_list"] else field["default"]
        default = Parameter.empty if field["is_required"] else default
        parameters.append(Parameter(python_name(field["name"]), kind, default=default))
    if question["is_metered"]:
        parameters.append(Parameter("max_work", Parameter.KEYWORD_ONLY, default=DEFAULT_MAX_WORK))
    if question["has_engines"]:
        parameters.append(Parameter("engine", Parameter.KEYWORD_ONLY, default="tuned"))
    return Signature(parameters)


def docstring(question: Description) -> str:
    lines = [f"{python_name(field['name'])}: {field['help']}" for field in question["fields"]]
    return "\n".join([f"{question['about']}.", "", *lines])


def _folder(name: str, files: Mapping[str, Any]) -> tuple[str, dict[str, bytes]]:
    match list(files.items()):
        case [(own_name, Mapping() as within)]:
            name, files = own_name, within
    return name, {path: it.encode() if isinstance(it, str) else it for path, it in files.items()}


def _source(field: Description, value: object) -> object:
    """A file or folder in one of the forms that the native side reads."""
    if isinstance(value, Mapping):
        return _folder(field["name"], value)
    if isinstance(value, str) and not os.path.exists(value):
        if field["type"] == "input" and "\n" not in value:
            return (value,)
        if field["type"] != "dir" and ("\n" in value or value.startswith("{")):
            return value.encode()
    if isinstance(value, (bytes, str, os.PathLike)):
        return value
    raise MalformedError(f"{field['name']}: expected a path, text, bytes or a dict of files")


def _plain(value: Any) -> object:
    """What `json` does not know: NumPy's numbers, and lists such as a `range`."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise MalformedError(f"a question cannot hold this {type(value).__name__}")


def function(game: str, question: Description) -> Callable[..., Answer]:
    parameters = signature(question)
    fields = {python_name(field["name"]): field for field in question["fields"]}
    outputs = [output["name"] for output in question["outputs"]]

    def ask(*args: object, **kwargs: object) -> Answer:
        given = parameters.bind(*args, **kwargs).arguments
        max_work = int(given.pop("max_work", DEFAULT_MAX_WORK))
        engine = given.pop("engine", "tuned")
        values: dict[str, object] = {}
        sources: list[tuple[str, object]] = []
        for name, value in given.items():
            field = fields[name]
            if field["type"] not in INPUT_TYPES:
                values[field["name"]] = value
            elif value is not None:
                several = value if isinstance(value, (list, tuple)) else [value]
                sources += [(field["name"], _source(field, one)) for one in several]
        name = f"{game}.{question['name']}"
        native = _native.ask(name, json.dumps(values, default=_plain), sources, max_work, engine)
        for aside in native.asides():
            warnings.warn(aside, stacklevel=2)
        return Answer(native, outputs)

    ask.__name__ = ask.__qualname__ = python_name(question["name"])
    ask.__module__ = f"sametick.{python_name(game)}"
    ask.__doc__ = docstring(question)
    ask.__dict__["__signature__"] = parameters
    return ask


def classes(game: str) -> list[type]:
    """The native classes that belong in a game's module."""
    module = f"sametick.{python_name(game)}"
    return [it for it in vars(_native).values() if isinstance(it, type) and it.__module__ == module]


def module(game: str) -> ModuleType:
    description = describe(game)
    made = ModuleType(f"sametick.{python_name(game)}", description["about"])
    members: list[Any] = [function(game, question) for question in description["questions"]]
    vars(made).update({member.__name__: member for member in members + classes(game)})
    return made
