"""What a question gets."""

from __future__ import annotations

import html
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from . import _native
from ._errors import Error, InvalidInputError


class Record(dict[str, Any]):
    """A JSON object whose keys are attributes too. Write `record["items"]` for a dict's names."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"no {name!r}; there are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class _Rendered:
    """Every rendering of an answer, which is what `pickle` keeps of it."""

    def __init__(self, native: _native.Answered | _Rendered, outputs: Sequence[str]) -> None:
        self._json = native.json()
        self._text = native.text()
        self._is_negative = native.is_negative()
        self._files = {}
        for output in outputs:
            with suppress(Error):
                self._files[output] = native.files(output)

    def json(self) -> str:
        return self._json

    def text(self) -> str:
        return self._text

    def is_negative(self) -> bool:
        return self._is_negative

    def files(self, output: str) -> list[tuple[str, bytes]]:
        if output not in self._files:
            raise InvalidInputError(f"this answer has nothing for --{output}")
        return self._files[output]


class Answer:
    """An answer. Each key of the command's JSON is an attribute, and `str` gives its report."""

    def __init__(self, native: _native.Answered | _Rendered, outputs: Sequence[str]) -> None:
        self._native = native
        self._outputs = outputs
        self._fields: Record = json.loads(native.json(), object_hook=Record)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            keys = ", ".join(self.__dict__.get("_fields", ()))
            raise AttributeError(f"no {name!r}; there are {keys}")
        return self._fields[name]

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, (_Rendered(self._native, self._outputs), self._outputs)

    def __repr__(self) -> str:
        return self.to_text()

    @property
    def is_negative(self) -> bool:
        """Whether it says no, as a check that finds a fault does. The command then exits with 1."""
        return self._native.is_negative()

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        fields: dict[str, Any] = json.loads(self._native.json())
        return fields

    def to_text(self) -> str:
        """What the command prints."""
        return self._native.text()

    def to_html(self) -> str:
        """What `--html` writes, for a question that has it."""
        return self._native.files("html")[0][1].decode()

    def to_csv(self) -> str:
        """What `--csv` writes, for a question that has it."""
        return self._native.files("csv")[0][1].decode()

    def to_files(self, output: str) -> dict[str, bytes]:
        """What the flag of this name writes, by file name."""
        return dict(self._native.files(output))

    def _repr_html_(self) -> str | None:
        try:
            page = self.to_html()
        except Error:
            return None
        # A frame keeps the page's styles out of the notebook.
        style = "width:100%;height:46rem;border:0;resize:vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'
