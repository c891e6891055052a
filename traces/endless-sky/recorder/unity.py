"""Groups the game's source files that missions need into a few translation units.

usage: unity.py SOURCE_DIR BUILD_DIR
Files whose file-local names clash go to different units. No file of the game is changed.
"""

import pathlib
import re
import sys

LEFT_OUT = re.compile(
    r"Panel|Display\b|^(shader|audio|windows)/|^test/Test\.|^image/(ImageBuffer|ImageSet|SpriteLoadManager)"
    r"|^(main|opengl|AI|Engine|GameWindow|PrintData|Random|Edit|Dropdown|MiniMap|Radar|PlanetLabel|AlertLabel"
    r"|ScrollArea|ScrollBar|TableArea|TextArea|Tooltip|RenderBuffer|Caret|Camera|AsteroidField|CollisionSet"
    r"|LoadingCircle|UI|CustomEvents|FormationPositioner|CaptureOdds|FrameTimer)\.|^text/(Clipboard|Table)"
)
UNITS = 3
ALONE = "ConditionSet.cpp"  # the pattern below does not find its file-local names


def local_names(text: str) -> set[str]:
    names = set()
    for block in re.findall(r"^namespace \{\n(.*?)^\}", text, re.S | re.M):
        for line in block.splitlines():
            if re.match(r"\t[A-Za-z]", line):
                found = re.search(r"(\w+)\s*(?:[=({;\[]|$)", re.sub(r"<.*?>", "", line))
                if found:
                    names.add(found[1])
    return names


source, build = (pathlib.Path(p).resolve() for p in sys.argv[1:3])
files = sorted(str(p.relative_to(source)) for p in source.rglob("*.cpp"))
units: list[tuple[list[str], set[str]]] = [([], set()) for _ in range(UNITS)]
for name in (f for f in files if not LEFT_OUT.search(f)):
    names = local_names((source / name).read_text())
    free = [u for u in units if not u[1] & names]
    if not free:
        units.append(([], set()))
        free = units[-1:]
    unit = min(free, key=lambda u: len(u[0]) if u in units[:UNITS] else 999)
    unit[0].append(name)
    unit[1].update(names)
for members, _ in units:
    if ALONE in members:
        members.remove(ALONE)
units.append(([ALONE], set()))
build.mkdir(exist_ok=True)
for i, (members, _) in enumerate(units):
    (build / f"unit{i}.cpp").write_text("".join(f'#include "{source / m}"\n' for m in members))
