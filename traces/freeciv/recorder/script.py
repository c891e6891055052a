"""Builds the command scripts that the probe runs for staged scenarios (see probe/stage.c)."""

from server import Json


class Script:
    """Cities are addressed by slot, 0 to 15. Slots are not the ids that traces show."""

    def __init__(self, facts: Json, seed: int) -> None:
        self.facts = facts
        self.lines: list[str] = []
        self.do("seed", seed)

    def do(self, *words: object) -> None:
        self.lines.append("\t".join(str(int(w) if isinstance(w, bool) else w) for w in words))

    def city(self, slot: int, owner: int = 0, **fields: object) -> None:
        """Founds the city unless it exists, then sets fields; `size` also resets nationalities."""
        self.do("found", slot, owner)
        for name, value in fields.items():
            self.do(name, slot, *(value if isinstance(value, list) else [value]))

    def build(self, slot: int, *names: str, present: bool = True) -> None:
        for name in names:
            self.do("building", slot, name, present)

    def turn(self, slot: int, **fields: object) -> None:
        """Sets fields, then runs one turn of that city."""
        self.city(slot, 0, **fields)
        self.do("run", slot)
