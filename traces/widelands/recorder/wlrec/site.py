"""One production site under observation; every method is an op of `widelands.production`."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .game import Json
from .scenario import HEIGHT, SIZE
from .world import Node, World, hexagon, lua_field

Deposit = tuple[str, int, int] | None
Worker = tuple[str, int] | None


class Site:
    def __init__(
        self,
        world: World,
        building: str,
        name: str,
        about: str,
        *,
        slope: int = 0,
        workers: Sequence[Worker] | None = None,
        inputs: dict[str, int] | None = None,
        deposit: Callable[[str], Deposit] = lambda resource: (resource, 15, 15),
        played: bool = False,
        node: Node | None = None,
    ) -> None:
        """`deposit` fills the ground of a mine; a `played` site asks the real economy."""
        self.world, self.game = world, world.game
        self.definition = self.game.sites[building]
        self.node = node or world.plots.pop(0)
        self.game.lua(f"{lua_field(self.node)}.brn.raw_height = {HEIGHT + slope}")
        self.serial = world.build(building, self.node)
        self._lua = f"{lua_field(self.node)}.immovable"
        setup: Json = {"rng": world.rng(), "time": self.game.time, "site": self.definition}
        setup |= {"slope": slope, "inputs": inputs or {}, "workers": []}
        if workers is None:
            workers = [(position, 0) for position in self.definition["positions"]]
        for slot, worker in enumerate(workers):
            setup["workers"].append(worker and {"type": worker[0], "experience": worker[1]})
            if worker:
                self._site("seat", slot, *worker)
        for item, count in setup["inputs"].items():
            self._site("fill", item, count)
        self._nodes: list[Node] = []
        if mines := re.findall(r"mine=(\w+) radius:(\d+)", json.dumps(self.definition)):
            self._nodes = hexagon(self.node, max(int(radius) for _, radius in mines))
            setup["ground"] = [self._bury(n, deposit(mines[0][0])) for n in self._nodes]
        self._watch("start", not played, *(y % SIZE * SIZE + x % SIZE for x, y in self._nodes))
        self.header: Json = {"sim": "widelands.production", "name": name, "about": about}
        self.header |= {"evidence": "played" if played else "staged", "setup": setup}

    def _site(self, *words: object) -> None:
        self.game.ask("site", self.serial, *words)

    def _watch(self, *words: object) -> Json:
        reply: Json = self.game.ask("watch", self.serial, *words)
        return reply

    def _bury(self, node: Node, deposit: Deposit) -> Json:
        resource, amount, initial = deposit or ("resource_fish", 0, 0)
        found = self.game.lua(
            f'local f = {lua_field(node)} f.resource = "{resource}"'
            f" f.initial_resource_amount = {initial} f.resource_amount = {amount}"
            ' return f.resource .. " " .. f.resource_amount .. " " .. f.initial_resource_amount'
        ).split()
        return {"resource": found[0], "amount": int(found[1]), "initial": int(found[2])}

    @contextmanager
    def _op(self, op: str, **arguments: object) -> Iterator[None]:
        self._watch("begin")
        yield
        self._watch("end", json.dumps({"op": op} | arguments))

    @property
    def state(self) -> Json:
        return self._watch("state")

    def observe(self) -> None:
        self._watch("observe")

    def run(self, ms: int, times: int = 1) -> None:
        for _ in range(times):
            self.game.advance(ms)
            self.observe()

    def run_until(self, done: Callable[[Json], bool], step: int = 10) -> None:
        for _ in range(100_000):
            if done(self.state):
                return self.observe()
            self.game.advance(step)
        raise TimeoutError(self.header["name"])

    def ideal(self) -> "Site":
        self.keep_full(True)
        self.clear_flag(True)
        return self

    def keep_full(self, on: bool) -> None:
        with self._op("keep_full", on=on):
            self._watch("keep_full", on)

    def clear_flag(self, on: bool) -> None:
        with self._op("clear_flag", on=on):
            self._watch("clear_flag", on)

    def supply(self, item: str, every: int) -> None:
        with self._op("supply", item=item, every=every):
            self._watch("feed", every, item)

    def pickup(self, every: int) -> None:
        with self._op("pickup", every=every):
            self._watch("feed", every)

    def demand(self, item: str, needed: bool) -> None:
        with self._op("demand", item=item, needed=needed):
            self._watch("demand", item, needed)

    def stop(self, on: bool) -> None:
        with self._op("stop", on=on):
            self._site("stop", on)

    def infinite(self, on: bool) -> None:
        with self._op("infinite", on=on):
            self._site("infinite", on)

    def deliver(self, item: str) -> None:
        with self._op("deliver", item=item):
            self._site("fill", item, self.state["inputs"][item] + 1)

    def set_input(self, item: str, count: int) -> None:
        with self._op("set_input", item=item, count=count):
            self._site("fill", item, count)

    def set_limit(self, item: str, count: int) -> None:
        with self._op("set_limit", item=item, count=count):
            self.game.lua(f'{self._lua}:set_desired_fill("{item}", {count})')

    def worker_arrives(self, slot: int, kind: str, experience: int = 0) -> None:
        with self._op("worker_arrives", type=kind, experience=experience, **{"for": slot}):
            self._site("arrive", slot, kind, experience)

    def evict(self, slot: int) -> None:
        with self._op("evict", slot=slot):
            self._site("evict", slot)

    def flag_put(self, ware: str) -> None:
        with self._op("flag_put", ware=ware):
            self.game.lua(
                f'local flag = {self._lua}.flag local wares = flag:get_wares("all")'
                f" wares.{ware} = (wares.{ware} or 0) + 1 flag:set_wares(wares)"
            )

    def flag_take(self, at: int) -> None:
        with self._op("flag_take", at=at):
            self._site("take", at)

    def set_ground(self, node: int, amount: int) -> None:
        with self._op("set_ground", node=node, amount=amount):
            self.game.lua(f"{lua_field(self._nodes[node])}.resource_amount = {amount}")

    def force(self, program: str) -> None:
        with self._op("force", program=program):
            self._site("force", program)

    def want_ships(self, count: int) -> None:
        """Sets the fleet's target; the trace sees only the `shore` facts that follow from it."""
        self._site("ships", count)

    def finish(self, *, every: int = 1, events: int = sys.maxsize, plain: bool = False) -> None:
        """Writes the trace and removes the building.

        To keep it small, only one step in `every` keeps its observations,
        and event lists are left out once `events` events have been written.
        """
        result = self._watch("finish")
        self.game.lua(f"{self._lua}.flag:remove()")
        steps = result["steps"]
        if result["broken"]:
            print(f"{self.header['name']}: ends early, {result['broken']}", file=sys.stderr)
        observed = [step for step in steps if "out" in step]
        for number, step in enumerate(reversed(observed)):
            if number % every:
                del step["out"]
        for out in (step["out"] for step in steps if "out" in step):
            events -= len(out["events"])
            if events < 0:
                del out["events"]
        self.world.write(self.header, steps, plain)
