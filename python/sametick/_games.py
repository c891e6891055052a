"""A module for each game in the library's registry. Their stubs lie beside this file."""

import sys as _sys

from . import _native, _questions

for _game in _native.game_names():
    _module = _questions.module(_game)
    _sys.modules[_module.__name__] = globals()[_questions.python_name(_game)] = _module
