#!/usr/bin/env python3
"""A small clone of `mindustry.factory` that speaks sametick's line protocol.

It knows item sources, two belts and item voids under the v7 rules, and the operation `advance`.
Check it, and then your own clone in its place, with:

    sametick verify traces/mindustry/tiny.jsonl --against 'python3 examples/belts.py'

With `--binary64` it makes the usual first mistake of a clone, to show a divergence.
Section numbers refer to docs/specs/mindustry.md.
"""

from __future__ import annotations

import json
import struct
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]
PRECISION = "d" if "--binary64" in sys.argv else "f"


def f32(number: float) -> float:
    """The game rounds to binary32 after every operation, so a clone must too."""
    return float(struct.unpack(PRECISION, struct.pack(PRECISION, number))[0])


BELT_SPEEDS = {"conveyor": f32(0.03), "titanium-conveyor": f32(0.08)}
SOURCE_PERIOD = f32(60 / 100)
ITEM_SPACE = f32(0.4)
DIRECTIONS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


@dataclass
class Entry:
    item: str
    x: float
    y: float


@dataclass(eq=False)
class Building:
    block: str
    at: tuple[int, int]
    rot: int
    config: str | None
    neighbours: list[Building] = field(default_factory=list)
    counter: float = 0.0
    cursor: int = 0
    belt: list[Entry] = field(default_factory=list)
    rear: float = 1.0
    idle: float = 0.0
    delivered: Counter[str] = field(default_factory=Counter)

    def turn_from(self, giver: Building) -> int:
        """0 if an item from `giver` comes from behind, 2 if head-on, and else from a side."""
        heading = DIRECTIONS.index((self.at[0] - giver.at[0], self.at[1] - giver.at[1]))
        return (heading - self.rot) % 4

    def accepts(self, giver: Building) -> bool:
        if self.block not in BELT_SPEEDS:
            return self.block == "item-void"
        has_room = [self.rear >= ITEM_SPACE, self.rear > f32(0.7), False, self.rear > f32(0.7)]
        return len(self.belt) < 3 and has_room[self.turn_from(giver)]

    def observe(self) -> Json:
        return {
            "at": self.at,
            "block": self.block,
            "rot": self.rot,
            "neighbours": [neighbour.at for neighbour in self.neighbours],
            "counter": self.counter,
            "cursor": self.cursor,
            "belt": [[entry.item, entry.x, entry.y] for entry in self.belt],
            "rear": self.rear,
        }


class Factory:
    def __init__(self, setup: Json) -> None:
        if setup.get("rules", "v7") != "v7" or "stats" in setup:
            raise NotImplementedError("any rules but the unchanged v7")
        self.delta = f32(setup["delta"])
        self.clock = float(setup.get("time", 0))
        self.grid: dict[tuple[int, int], Building] = {}
        self.order: list[Building] = []
        for placed in setup["buildings"]:
            at = (placed["x"], placed["y"])
            self.place(Building(placed["block"], at, placed["rot"], placed.get("config")))

    def beside(self, building: Building, direction: int) -> Building | None:
        dx, dy = DIRECTIONS[direction]
        return self.grid.get((building.at[0] + dx, building.at[1] + dy))

    def place(self, building: Building) -> None:
        if building.block not in ("item-source", "item-void", *BELT_SPEEDS):
            raise NotImplementedError(f"the block {building.block}")
        self.grid[building.at] = building
        self.order.append(building)
        for direction in range(4):
            if neighbour := self.beside(building, direction):
                building.neighbours.append(neighbour)
                neighbour.neighbours.append(building)

    def wake(self, belt: Building) -> None:
        if belt.idle >= 60:
            self.order.append(belt)
        belt.idle = 0.0

    def give(self, taker: Building, giver: Building, item: str) -> None:
        if taker.block == "item-void":
            taker.delivered[item] += 1
            return
        self.wake(taker)
        x, y = {0: (0.0, 0.0), 1: (-1.0, 0.5), 3: (1.0, 0.5)}[taker.turn_from(giver)]
        taker.belt.insert(0, Entry(item, x, y))

    def update_source(self, source: Building, item: str) -> None:
        """Section 4."""
        source.counter = f32(source.counter + self.delta)
        while source.counter >= SOURCE_PERIOD:
            for _ in source.neighbours:
                taker = source.neighbours[source.cursor]
                source.cursor = (source.cursor + 1) % len(source.neighbours)
                if taker.accepts(source):
                    self.give(taker, source, item)
                    break
            source.counter = f32(source.counter - SOURCE_PERIOD)

    def update_belt(self, belt: Building) -> None:
        """Section 5."""
        belt.idle = 0.0 if belt.belt else f32(belt.idle + self.delta)
        move = f32(BELT_SPEEDS[belt.block] * self.delta)
        front = self.beside(belt, belt.rot)
        aligned = front if front and front.block in BELT_SPEEDS and front.rot == belt.rot else None
        limit = f32(1 - max(f32(ITEM_SPACE - aligned.rear), 0)) if aligned else 1.0
        rear = 1.0
        for index, entry in reversed(list(enumerate(belt.belt))):
            ahead = belt.belt[index + 1].y if index + 1 < len(belt.belt) else 100.0
            room = f32(f32(ahead - ITEM_SPACE) - entry.y)
            entry.y = min(f32(entry.y + min(max(room, 0), move)), limit)
            entry.x = f32(entry.x + min(max(-entry.x, -2 * move), 2 * move))
            if entry.y >= 1 and front and front.accepts(belt):
                self.give(front, belt, entry.item)
                if aligned:
                    aligned.belt[0].x = entry.x
                del belt.belt[index:]
            else:
                rear = min(rear, entry.y)
        belt.rear = rear

    def tick(self) -> None:
        """Section 3."""
        self.clock += self.delta
        slot = 0
        while slot < len(self.order):
            building = self.order[slot]
            if building.block in BELT_SPEEDS:
                self.update_belt(building)
            elif building.block == "item-source" and building.config:
                self.update_source(building, building.config)
            if building.idle >= 60:
                self.order[slot] = self.order[-1]
                self.order.pop()
            else:
                slot += 1

    def step(self, op: Json) -> Json:
        if op["op"] != "advance":
            raise NotImplementedError(f"the operation {op['op']}")
        for _ in range(op["ticks"]):
            self.tick()
        buildings = sorted(self.grid.values(), key=lambda building: building.at[::-1])
        # The game lists totals by item id. This clone has no table of ids, and goes by name.
        delivered = [
            {"at": void.at, "totals": sorted(void.delivered.items())}
            for void in buildings
            if void.block == "item-void"
        ]
        return {
            "time": f32(self.clock),
            "delivered": delivered,
            "order": [building.at for building in self.order],
            "buildings": [building.observe() for building in buildings],
        }


def main() -> None:
    factory = None
    for line in sys.stdin:
        try:
            request = json.loads(line)
            if factory is None:
                factory = Factory(request["setup"])
                reply: Json = {"ready": request["sim"]}
            else:
                reply = {"draws": [], "out": factory.step(request["in"])}
        except NotImplementedError as lacking:
            reply = {"error": f"not implemented: {lacking}"}
        except (KeyError, ValueError) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
