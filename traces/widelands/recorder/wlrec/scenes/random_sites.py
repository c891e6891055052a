"""Randomly written buildings under random outside events."""

import random

from ..recorder import Recorder
from ..scenario import Custom
from ..site import Deposit, Site, Worker

WARES = ["water", "wheat", "fish", "meat", "log"]
PRODUCTS = ["beer", "ration", "coal"]
RECRUITS = ["barbarians_ox", "barbarians_builder"]
CREWS = [
    {"barbarians_baker": 1},
    {"barbarians_brewer": 1},
    {"barbarians_brewer": 1, "barbarians_brewer_master": 1},
    {"barbarians_miner": 2, "barbarians_miner_chief": 1},
    {"barbarians_miner": 1, "barbarians_miner_chief": 1, "barbarians_miner_master": 1},
    {"barbarians_lumberjack": 1},
    {"barbarians_lumberjack": 2},
]
PROGRAMS = ["main", "first", "second", "third"]


class Author:
    def __init__(self, dice: random.Random, name: str) -> None:
        self.dice = dice
        items = dice.sample([*WARES, "barbarians_carrier"], dice.randint(1, 4))
        self.custom = Custom(name, {}, {i: dice.randint(2, 8) for i in items}, dice.choice(CREWS))
        self.mines = dice.random() < 0.4
        for n, program in enumerate(PROGRAMS):
            lines = [self.action(PROGRAMS[n + 1 :]) for _ in range(dice.randint(2, 7))]
            self.custom.programs[program] = lines

    def group(self) -> str:
        inputs = self.custom.inputs
        items = self.dice.sample(list(inputs), self.dice.randint(1, min(3, len(inputs))))
        count = self.dice.randint(1, min(3, inputs[items[0]]))
        return ",".join(items) + (f":{count}" if count > 1 else "")

    def condition(self) -> str:
        needs = f"economy needs {self.dice.choice(PRODUCTS + RECRUITS)}"
        tests = [needs, needs, f"site has {self.group()}", "workers need experience"]
        return "not " * self.dice.choice([0, 0, 0, 1, 1, 2]) + self.dice.choice(tests)

    def duration(self) -> str:
        seconds, ms = self.dice.randint(1, 12), self.dice.randint(1, 999)
        return self.dice.choice([f"{seconds}s", f"{seconds}s", f"{ms}ms", f"{seconds}s{ms}ms"])

    def batch(self, names: list[str]) -> str:
        chosen = self.dice.sample(names, self.dice.randint(1, 2))
        return " ".join(name + self.dice.choice(["", "", ":2", ":3"]) for name in chosen)

    def action(self, callees: list[str]) -> str:
        pick = self.dice.choice
        word, joint = pick([("when", " and "), ("unless", " or "), ("unless", " or ")])
        count = self.dice.randint(2, 3) if self.dice.random() < 0.8 else 1
        tests = joint.join(self.condition() for _ in range(count))
        result = pick(["failed", "completed", "skipped"])
        options = {
            f"return={result} {word} {tests}": 3.0,
            f"return={result}": 0.2,
            f"sleep=duration:{self.duration()}": 2,
            f"animate=working duration:{self.duration()}": 2,
            pick(["animate=working", "script=noop", "playsound=sound/farm/ox priority:5%"]): 1,
            "consume=" + " ".join(self.group() for _ in range(self.dice.randint(1, 3))): 3,
            "produce=" + self.batch(PRODUCTS + WARES[:1]): 3,
            "recruit=" + self.batch(RECRUITS): 0.6,
        }
        if callees:
            outcome = pick(["failure", "completion", "skip"])
            handling = pick(["fail", "complete", "skip", "repeat"])
            options[f"call={pick(callees)}"] = 3
            options[f"call={pick(callees)} on {outcome} {handling}"] = 2
        if "barbarians_lumberjack" in self.custom.positions:
            handling = pick(["", " on failure fail", " on failure complete", " on failure skip"])
            options["callworker=harvest" + handling] = 3
        if self.mines:
            options[
                f"mine={pick(['resource_coal', 'resource_coal', 'resource_iron'])}"
                f" radius:{pick([1, 1, 2])} yield:{pick(['100%', '33.33%', '60.5%', '0%'])}"
                f" when_empty:{pick(['0%', '5%', '65%', '100%'])}"
                + pick(["", " experience_on_fail:40%", " experience_on_fail:100% no_notify"])
            ] = 4
        return self.dice.choices(list(options), list(options.values()))[0]


def applicant(site: Site, dice: random.Random, position: str) -> tuple[str, int]:
    kind = dice.choice([position, *site.game.career(position)])
    return kind, dice.randrange(site.game.worker_type(kind).get("experience", 1))


def disturb(site: Site, dice: random.Random) -> None:
    state = site.state
    queue = dice.choice(site.definition["inputs"])
    item, capacity = queue["name"], queue["amount"]
    slot = dice.randrange(len(state["workers"]))
    vacant = [n for n, worker in enumerate(state["workers"]) if worker is None]
    main_vacant = state["main"] in vacant
    roll = dice.randrange(100)
    if vacant and (roll < 50 or main_vacant):
        slot = state["main"] if main_vacant else dice.choice(vacant)
        site.worker_arrives(slot, *applicant(site, dice, site.definition["positions"][slot]))
    elif roll < 12:
        site.deliver(item)
    elif roll < 24:
        site.set_input(item, dice.choice([capacity, dice.randint(0, capacity + 1)]))
    elif roll < 30:
        site.set_limit(item, dice.choice([capacity, dice.randint(0, capacity + 1)]))
    elif roll < 45:
        site.demand(dice.choice(PRODUCTS + RECRUITS), dice.random() < 0.6)
    elif roll < 52:
        site.stop(dice.random() < 0.25)
    elif roll < 56:
        site.infinite(dice.random() < 0.4)
    elif roll < 60:
        site.keep_full(dice.random() < 0.4)
    elif roll < 63:
        site.clear_flag(dice.random() < 0.3)
    elif roll < 67:
        site.supply(item, dice.choice([0, 1000, dice.randrange(2000, 30_000)]))
    elif roll < 70:
        site.pickup(dice.choice([0, dice.randrange(2000, 20_000)]))
    elif roll < 76 and len(state["flag"]) < 8:
        site.flag_put(dice.choice(["granite", "granite", *WARES]))
    elif roll < 88 and state["flag"]:
        site.flag_take(dice.randrange(len(state["flag"])))
    elif 88 <= roll < 94 and state["workers"][slot]:
        site.evict(slot)
    elif 94 <= roll < 96 and state["task"] != "away":
        site.force(dice.choice(PROGRAMS[1:]))
    elif roll >= 96 and "ground" in state:
        site.set_ground(dice.randrange(len(state["ground"])), dice.randint(0, 20))
    else:
        site.observe()


def record(recorder: Recorder) -> None:
    dice = recorder.dice("authors")
    customs = [Author(dice, f"random_{n:02}").custom for n in range(60)]
    with recorder.world("random", customs) as world:
        dice = world.dice

        def deposit(_: str) -> Deposit:
            initial = dice.randrange(9)
            kind = dice.choice(["resource_coal", "resource_coal", "resource_iron"])
            return (kind, dice.choice([initial, initial, dice.randint(0, initial)]), initial)

        world.seed()
        world.game.advance(dice.randrange(100_000))
        about = "A randomly written building under random outside events."
        sites = []
        for custom in customs:
            positions = world.game.sites[custom.name]["positions"]
            crew: list[Worker] = [(p, 0) if dice.random() < 0.85 else None for p in positions]
            name, slope = custom.name.replace("_", "-"), dice.randint(-5, 5)
            site = Site(
                world,
                custom.name,
                name,
                about,
                slope=slope,
                workers=crew,
                inputs=custom.inputs,
                deposit=deposit,
            )
            sites.append(site)
            if "barbarians_lumberjack" in positions:
                world.landscape(site.node, ["oak_summer_old"] * 5)
        for _ in range(160):
            world.game.advance(dice.choice([10, 500, 3000, 8000, 20_000]) + dice.choice([0, 0, 7]))
            for site in sites:
                disturb(site, dice)
        for site in sites:
            site.finish()
