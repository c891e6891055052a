"""A module for each game in the library's registry. Their stubs lie beside this file."""

import sys
from types import ModuleType

from . import _native, _questions


def _add(game: str) -> None:
    name = _questions.python_name(game)
    module = ModuleType(f"sametick.{name}", _questions.describe(game)["about"])
    vars(module).update(_questions.functions(game))
    for own in vars(_native).values():
        if isinstance(own, type) and own.__module__ == module.__name__:
            vars(module)[own.__name__] = own
    sys.modules[module.__name__] = globals()[name] = module


for _game in _native.game_names():
    _add(_game)

# Only the games are left for `import *`.
del sys, ModuleType
