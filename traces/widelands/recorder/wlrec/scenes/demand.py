"""Traces of `widelands.demand`: what an economy needs, and whom it serves first."""

from itertools import cycle

from ..game import Json
from ..recorder import Recorder
from ..world import World, lua_field
from .economy import road

SOLDIER = "barbarians_soldier"
ITEMS = {"wheat": False, "ax": False, "barbarians_ox": True, SOLDIER: True}  # is it a worker?
POLICIES = ["normal", "prefer", "dontstock", "remove"]
PRIORITIES = ["very_low", "low", "normal", "normal", "high", "very_high"]
LENGTH = 60


def header(world: World, name: str, about: str, evidence: str) -> Json:
    first: Json = {"sim": "widelands.demand", "name": name, "about": about, "evidence": evidence}
    return first | {"setup": {"rng": world.rng(), "soldier": SOLDIER}}


class Street:
    """A road along row y + 1 with buildings on its north side."""

    def __init__(self, world: World, y: int) -> None:
        self.world, self.game, self.y = world, world.game, y
        self.game.lua(f"players[1]:place_flag({lua_field((10, y + 1))}, true)")
        for x in range(10, 10 + LENGTH, 2):
            road(world, "barbarians", (x, y + 1), "r", "r")

    def build(self, name: str, x: int) -> int:
        return self.world.build(f"barbarians_{name}", (x, self.y))

    def plan(self, name: str, x: int) -> None:
        node = lua_field((x, self.y))
        self.game.lua(f'players[1]:place_building("barbarians_{name}", {node}, true, true)')

    def building(self, x: int) -> str:
        return f"{lua_field((x, self.y))}.immovable"

    def flag(self, x: int) -> str:
        return f"{lua_field((x, self.y + 1))}.immovable"


class Stocktaking(Street):
    """Changes warehouses and targets at random; the ops repeat what the game then reports."""

    def __init__(self, world: World, y: int) -> None:
        super().__init__(world, y)
        self.build("bakery", 20)
        self.build("sentry", 32)
        self.warehouses: dict[int, int] = {}  # serial number by x
        self.steps: list[Json] = []
        self.known: dict[tuple[object, ...], Json] = {}

    def economy(self, item: str) -> str:
        return f"{self.flag(10)}.{'worker' if ITEMS[item] else 'ware'}_economy"

    def tell(self, op: str, key: Json, value: Json, default: Json) -> None:
        fact = (op, *key.values())
        if self.known.get(fact, default) != value:
            self.known[fact] = value
            self.steps.append({"in": {"op": op} | key | value})

    def toggle_warehouse(self, x: int, kind: str = "warehouse") -> None:
        if x in self.warehouses:
            self.game.lua(f"{self.building(x)}:remove()")
            self.steps.append({"in": {"op": "remove_warehouse", "id": self.warehouses.pop(x)}})
        else:
            self.warehouses[x] = self.build(kind, x)
            self.steps.append({"in": {"op": "add_warehouse", "id": self.warehouses[x]}})
        self.game.advance(1000)

    def change(self, item: str) -> None:
        dice, lua = self.world.dice, self.game.lua
        roll = dice.randrange(20)
        if roll < 4:
            target = dice.choice([0, dice.randint(1, 12), dice.randint(1, 12), dice.randint(1, 30)])
            lua(f'{self.economy(item)}:set_target_quantity("{item}", {target})')
        elif roll == 4:
            lua(f'{self.building(20)}:set_desired_fill("wheat", {dice.choice([0, 6])})')
        elif roll == 5:
            sentry = self.building(32)
            lua(f'{sentry}.soldier_preference = "{dice.choice(["heroes", "rookies"])}"')
            lua(f"{sentry}:set_soldiers({{0,0,0,0}}, {dice.choice([1, 2, 2])})")
        elif self.warehouses:
            house, count = (self.building(dice.choice(list(self.warehouses))), dice.randrange(8))
            if roll < 10:
                lua(f'{house}:set_warehouse_policies("{item}", "{dice.choice(POLICIES)}")')
            elif item == SOLDIER and roll < 13:
                lua(f"{house}.garrison = {count // 2}")
            elif item == SOLDIER:
                lua(f"{house}:set_soldiers({{0,0,0,0}}, {count})")
            else:
                lua(f'{house}:set_{"workers" if ITEMS[item] else "wares"}("{item}", {count})')

    def read(self, item: str) -> None:
        def get(code: str) -> str:
            return self.game.lua(f"return {code}")

        target = int(get(f'{self.economy(item)}:target_quantity("{item}")'))
        self.tell("target", {"item": item}, {"count": target}, {"count": 0})
        for x, serial in self.warehouses.items():
            house, key = self.building(x), {"warehouse": serial, "item": item}
            stock = int(get(f'{house}:get_{"workers" if ITEMS[item] else "wares"}("{item}")'))
            self.tell("stock", key, {"count": stock}, {"count": 0})
            policy = get(f'{house}:get_warehouse_policies("{item}")')
            self.tell("policy", key, {"policy": policy}, {"policy": "normal"})
            garrison = {"count": int(get(f"{house}.garrison"))}
            self.tell("garrison", {"warehouse": serial}, garrison, {"count": 0})
        requests = self.game.ask("economy", "open", get(f"{self.flag(10)}.serial"), ITEMS[item])
        picky = [is_picky for name, is_picky in requests if name == item]
        counts = {"open": len(picky), "picky": sum(picky)}
        self.tell("requests", {"item": item}, counts, {"open": 0, "picky": 0})

    def query(self, item: str, x: int | None) -> None:
        question: Json = {"op": "needs", "item": item}
        if x is not None:
            serial = self.game.lua(f"return {self.flag(x)}.serial")
            question["district"] = self.game.ask("economy", "district", serial, ITEMS[item])
        where = "" if x is None else f", {self.flag(x)}"
        answer = self.game.lua(f'return {self.economy(item)}:needs("{item}"{where})')
        self.steps.append({"in": question, "out": {"needed": answer == "true"}})


def needs(world: World, y: int, rounds: int, name: str, headquarters: list[int]) -> None:
    street = Stocktaking(world, y)
    for x in headquarters:
        street.toggle_warehouse(x, "headquarters")
    for n in range(rounds):
        if n % 40 == 3 or n == 4:
            street.toggle_warehouse(world.dice.choice([14, 26, 44, 62]))
        item = world.dice.choice(list(ITEMS))
        for _ in range(3):
            street.change(item)
        street.read(item)
        for flag in (None, 12, 28, 46, 64)[: 2 if rounds < 20 else 5]:
            street.query(item, flag)
    about = "Stock, policies, targets and requests change at random; several flags ask."
    world.write(header(world, name, about, "called"), street.steps, rounds < 20)


def rivalry(world: World, y: int, logs: int, name: str) -> None:
    street, dice, lua = Street(world, y), world.dice, world.game.lua
    stores, users = [22, 44], [12, 16, 26, 30, 36, 64]
    street.build("headquarters", stores[0])
    street.build("warehouse", stores[1])
    for x in users:
        street.build("wood_hardener", x)
    lua(f"{street.building(stores[0])}:set_workers({{barbarians_lumberjack=7}})")
    lua(f'{street.flag(10)}.ware_economy:set_target_quantity("blackwood", 1000)')
    world.game.ask("economy", "rounds")
    for n in range(150):
        x = dice.choice(users)
        lua(f'{street.building(x)}:set_priority("log", "{dice.choice(PRIORITIES)}")')
        lua(f'{street.building(dice.choice(stores))}:set_wares("log", {dice.randrange(logs)})')
        if n % 9 == 8:
            flag = street.flag(dice.randrange(48, 62, 2))
            lua(f'pcall(function() {flag}:set_wares("log", 2) end)')
            lua(f"for _, b in ipairs({lua_field((x, y))}.bobs) do pcall(b.evict, b) end")
        if n in (5, 25, 45):
            street.plan("wood_hardener", 50 + n // 20 * 4)
        world.game.advance(dice.randrange(5000, 40_000))
    about = "Wood hardeners and building sites of every priority compete for logs."
    world.write(header(world, name, about, "played"), world.game.ask("economy", "rounds"), False)


def deferral(world: World, y: int) -> None:
    """Provokes rounds just before and just after a deferred request comes due."""
    street, game = Street(world, y), world.game
    street.build("headquarters", 22)
    home = street.building(22)
    stock = "log=40, granite=40, blackwood=40, grout=40, reed=40, gold=40"
    game.lua(f"{home}:set_wares({{{stock}}}) {home}:set_workers({{barbarians_builder=2}})")
    steps = game.ask("economy", "rounds")
    offsets = cycle([400, 401])  # a change of stock brings a round 200 ms later
    for x in (18, 26 + 2 * world.dice.randrange(4)):
        street.plan("trainingcamp", x)
        for _ in range(400):
            game.advance(1000)
            rounds = game.ask("economy", "rounds")
            steps += rounds
            if rounds and rounds[-1]["out"]["again"] > 2000:
                due = rounds[-1]["in"]["time"] + rounds[-1]["out"]["again"]
                game.advance(due - next(offsets) - game.time)
                game.lua(f'{home}:set_wares("meat", {home}:get_wares("meat") + 1)')
    about = "Building sites ask for wares ahead of time, and the warehouse holds them back."
    world.write(header(world, "pairing-deferred", about, "played"), steps, False)


def record(recorder: Recorder) -> None:
    with recorder.world("needs") as world:
        if recorder.variant == 0:
            needs(world, 14, 7, "needs-short", [])
        for n in (1, 2, 3):
            needs(world, 14 + 32 * n, 500, f"needs-{n}", [38, 54][: n - 1])
    for name, logs in (("pairing-scarce", 5), ("pairing-plenty", 14)):
        with recorder.world(name) as world:
            rivalry(world, 14, logs, name)
    with recorder.world("deferral") as world:
        deferral(world, 14)
