"""Finds the cheapest line of coal that keeps the most graphite presses at work.

It tries each kind of belt with one to ten presses, and prints the best as text to paste into
the game.
"""

from __future__ import annotations

from sametick.mindustry import World

BELTS = ["conveyor", "titanium-conveyor"]  # The cheaper one first.
SECONDS = 30
NORTH = 1


def layout(belt: str, presses: int) -> World:
    """A belt of coal below the presses, and a belt above them that takes the graphite."""
    world = World(3 * presses + 2, 5)
    for x in range(1, 3 * presses + 1):
        world.place("router" if x % 3 == 2 else belt, x, 0)
        world.place(belt, x, 4)
    for x in range(2, 3 * presses, 3):
        # A press that touched the router would put its graphite among the coal.
        world.place("conveyor", x, 1, NORTH)
        world.place("graphite-press", x, 2)
    return world


def graphite_per_second(design: World, presses: int) -> float:
    world = design.clone()
    world.place("item-source", 0, 0, config="coal")
    world.place("item-void", 3 * presses + 1, 4)
    world.advance(60 * SECONDS)
    before = world.delivered().get("graphite", 0)
    world.advance(60 * SECONDS)
    return (world.delivered().get("graphite", 0) - before) / SECONDS


def main() -> None:
    best, most = layout(BELTS[0], 1), 0.0
    for belt in BELTS:
        for presses in range(1, 11):
            design = layout(belt, presses)
            rate = graphite_per_second(design, presses)
            if rate > 1.05 * most:
                best, most = design, rate
                print(f"{belt}, a row of {presses}: {rate:.2f} graphite a second")
    print(best.to_text("Graphite line"))


if __name__ == "__main__":
    main()
