# Written by `.ci/python --write-stubs`.
from . import darklands as darklands
from . import endless_sky as endless_sky
from . import freeciv as freeciv
from . import mindustry as mindustry
from . import nethack as nethack
from . import openttd as openttd
from . import wesnoth as wesnoth
from . import widelands as widelands
