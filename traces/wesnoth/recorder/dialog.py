"""Opens the attack dialog and its Damage Calculations with the mouse, and reads the text that
they lay out.
"""

import json
import re
import tempfile
import threading
import time
from pathlib import Path

import fights
import game
from game import Json

CORNER, ATTACKER, DEFENDER = (330, 110), (548, 320), (548, 390)
FONT_SAMPLES = ("The quick brown fox jumps over the lazy dog.", "0123456789")
HEADING = "Expected Battle Result (HP)"


class Screen:
    def __init__(self, process: game.Process) -> None:
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def send(self, what: str, a: int = 0, b: int = 0) -> None:
        self.input.write(f"{what} {a} {b}".ljust(16))
        self.input.flush()

    def settle(self, frames: int = 6) -> list[str]:
        """The lines printed until the game has taken all input and drawn some more frames."""
        lines = []
        for _ in range(frames):
            self.send("x")
            while not (line := self.output.readline()).startswith("@mark"):
                if not line:
                    raise RuntimeError("the game stopped early")
                lines.append(line.rstrip("\n"))
            time.sleep(0.02)
        return lines

    def click(self, place: tuple[int, int]) -> list[str]:
        for what in "mdu":
            self.send(what, *place)
        return self.settle()

    def escape(self) -> list[str]:
        self.send("k", 41, 27)
        self.send("r", 41, 27)
        return self.settle()


def column(texts: list[str]) -> tuple[list[str], Json, list[str]]:
    """One fighter's half of the dialog: its labels, then the heading, then the rows."""
    labels, rest = texts[: texts.index(HEADING)], texts[texts.index(HEADING) + 1 :]
    rows = []
    while len(rest) > 1 and rest[0].isdigit():
        rows.append([int(rest[0]), rest[1]])
        rest = rest[2:]
    return labels, {"unscathed": labels[-1], "rows": rows}, rest


def safe(side: Json) -> bool:
    """Whether no number lies at an edge of the dialog's rounding, threshold or ranking."""
    chances: list[float] = sorted(side["odds"]["hp_chance"], reverse=True) + [0] * 11
    if any(
        abs(p * 1000 % 1 - 0.5) < 1e-6 or abs(p - 0.001) < 1e-9
        for p in [*chances, side["odds"]["untouched"]]
    ):
        return False
    return chances[10] < 0.001 or chances[9] - chances[10] > 1e-9


def read(lines: list[str], predictions: list[Json]) -> Json | None:
    texts = [re.sub("<[^>]*>", "", line[6:]) for line in lines if line.startswith("@text ")]
    texts = [text for text in texts if text not in FONT_SAMPLES]
    starts = [n for n, text in enumerate(texts) if text == "Attacker"]
    if not starts or texts[starts[-1] :].count(HEADING) != 2:
        return None
    labels, attacker, rest = column(texts[starts[-1] :])
    _, defender, _ = column(rest)

    def shown(record: Json) -> bool:
        weapon = record["attacker"]["weapon"]
        return [
            f"{weapon['damage']}\N{MULTIPLICATION SIGN}{weapon['num_blows']}",
            f"{weapon['chance_to_hit']}%",
        ] == labels[-3:-1]

    matching = list(filter(shown, predictions))
    if len(matching) != 1 or not attacker["rows"] or not defender["rows"]:
        return None
    if not (
        matching[0]["repeatable"]
        and safe(matching[0]["attacker"])
        and safe(matching[0]["defender"])
    ):
        return None
    return {"weapon": matching[0]["weapon"] - 1, "attacker": attacker, "defender": defender}


def record(root: Path, jobs: list[Json]) -> list[list[Json]]:
    """`jobs` is a trait library, then pairs of a scene and a `dialog` job. Returns the steps of
    each pair.
    """
    cases = []
    with tempfile.TemporaryDirectory() as home:
        process = game.start(root, Path(home), jobs, screen=True)
        timer = threading.Timer(900, process.kill)
        timer.start()
        try:
            screen = Screen(process)
            while (line := screen.output.readline()) and line != "@text Close\n":
                pass
            screen.settle()
            screen.escape()
            for job in jobs[1::2]:
                screen.send("m", *CORNER)
                records = [
                    json.loads(line[1:]) for line in screen.settle() if line.startswith("@{")
                ]
                predictions = [r for r in records if r["is"] == "predict"]
                step = fights.scene_step(job, next(r for r in records if r["is"] == "scene"))
                screen.click(ATTACKER)
                if "@text Attack Enemy" not in screen.click(DEFENDER):
                    continue
                lines = screen.click((880, 562 + 50 * (len(predictions) - 1)))
                if "@text Damage Calculations" in lines:
                    screen.escape()
                    if out := read(lines, predictions):
                        cases.append(
                            [
                                step,
                                {"in": {"op": "dialog", "attacker": 1, "defender": 0}, "out": out},
                            ]
                        )
                screen.escape()
        finally:
            timer.cancel()
            process.kill()
            process.wait()
    return cases


def hides_death(record: Json) -> bool:
    for who in ("attacker", "defender"):
        chances = record[who]["odds"]["hp_chance"]
        if chances[0] > 0 and (chances[0] <= 0.001 or sum(p > chances[0] for p in chances) >= 10):
            return True
    return False
