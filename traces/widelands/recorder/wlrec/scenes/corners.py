"""Buildings written to reach the corners of the program language."""

from itertools import product

from ..recorder import Recorder
from ..scenario import Custom
from ..site import Site
from ..world import World

MINUTE = 60_000
OUTCOMES = {"failure": "failed", "completion": "completed", "skip": "skipped"}
HANDLINGS = list(product(OUTCOMES, ("fail", "complete", "skip")))
SWITCHES = ["beer", "coal", "fish", "gold", "iron", "log", "meat", "reed", "wheat"]
DIG = "mine=resource_coal radius:1 yield:{} when_empty:25% experience_on_fail:40%"
MINER = {"barbarians_miner": 1}
LUMBERJACK = {"barbarians_lumberjack": 1}


def handling() -> Custom:
    """A callee that ends without a result is called again, so demand has to end each round."""
    programs = {result: ["sleep=duration:2s", f"return={result}"] for result in OUTCOMES.values()}
    programs["main"] = [f"call={on}_{then} on failure fail" for on, then in HANDLINGS]
    for (on, then), ware in zip(HANDLINGS, SWITCHES, strict=True):
        results = [*(other for other in OUTCOMES.values() if other != OUTCOMES[on]), OUTCOMES[on]]
        programs[f"{on}_{then}"] = [
            f"return=completed unless economy needs {ware}",
            *(f"call={result} on {on} {then}" for result in results),
            "produce=beer",
        ]
    return Custom("call_handling", programs, positions={"barbarians_brewer": 1})


def customs() -> list[Custom]:
    repeat = {
        "main": [f"call={r} on {on} repeat" for on, r in OUTCOMES.items()] + ["produce=beer"],
        "failed": ["consume=water"],
        "completed": ["consume=fish", "sleep=duration:3s"],
        "skipped": ["return=skipped unless economy needs beer"],
    }
    groups = ["meat,fish:2 fish:2", "fish,meat fish", "fish fish,meat", "fish:256 meat:257"]
    groups += ["barbarians_carrier,water:2 barbarians_carrier,water:2", "fish:255 fish:2"]
    groups += ["barbarians_carrier,barbarians_ox:2 barbarians_carrier,barbarians_ox:2"]
    consume = {f"eat{n}": [f"consume={g}", "sleep=duration:1s"] for n, g in enumerate(groups)}
    larder = {"barbarians_carrier": 4, "fish": 255, "water": 4, "meat": 4, "barbarians_ox": 4}
    numbers = ["sleep=duration:010s", "sleep=duration:1m500s100000ms", "sleep=duration:4m1ms"]
    numbers += ["animate=working", "sleep=duration:1ms", "produce=beer:0x2  coal:010\tbeer"]
    numbers += ["return=skipped when site has water:3 fish", "return=failed unless", "produce=log"]
    door = ["recruit=barbarians_ox:2 barbarians_builder:2", "produce=beer", "sleep=duration:9s"]
    door += ["recruit=barbarians_ox", "produce=beer"]
    has = ["return=failed unless site has water,fish:3", "sleep=duration:1s"]
    fleet = ["return=skipped unless fleet needs ship", "sleep=duration:9s", "produce=cloth"]
    return [
        handling(),
        Custom("call_repeat", repeat, {"water": 4, "fish": 4}),
        Custom("consume_groups", consume | {"main": ["sleep=duration:50m"]}, larder),
        Custom("numbers", {"main": numbers}, {"water": 4, "fish": 4}),
        Custom("has", {"main": has}, {"water": 4, "fish": 4}),
        Custom("door", {"main": door}, {"water": 4}),
        Custom("fleet", {"main": fleet, "area": ["callworker=harvest"]}, positions=LUMBERJACK),
        Custom("empty_mine", {"main": [DIG.format("0%"), "sleep=duration:5s"]}, positions=MINER),
        Custom("half_mine", {"main": [DIG.format("50%"), "produce=coal"]}, positions=MINER),
    ]


def calls(world: World) -> None:
    about = "Every pairing of `on` result and fail, complete or skip."
    site = Site(world, "call_handling", "call-handling", about)
    for ware in SWITCHES:
        site.run(world.dice.randrange(30_000, 60_000))
        site.demand(ware, False)
    site.run(MINUTE)
    site.finish()
    site = Site(world, "call_repeat", "call-repeat", "`repeat` after each kind of result.")
    site.set_input("fish", 3)
    site.demand("beer", False)
    site.run(world.dice.randrange(30_000, 60_000))
    site.deliver("water")
    site.run(MINUTE)
    site.demand("beer", True)
    site.run(MINUTE)
    site.finish()


def consuming(world: World) -> None:
    about = "Groups that share a ware, and counts that wrap at 256, against many stock levels."
    site = Site(world, "consume_groups", "consume-groups", about)
    site.run(1000)
    fixed = [(0, 1, 2, 1), (0, 1, 0, 1), (1, 255, 1, 4), (3, 3, 0, 0), (2, 2, 1, 0), (4, 1, 1, 3)]
    drawn = [tuple(world.dice.randrange(5) for _ in range(4)) for _ in range(10)]
    for stock, program in product(fixed + drawn, range(7)):
        site.set_input("barbarians_ox", 3)
        for item, count in zip(("barbarians_carrier", "fish", "water", "meat"), stock, strict=True):
            if site.state["inputs"][item] != count:
                site.set_input(item, count)
        site.force(f"eat{program}")
        site.run(12_000)
    site.finish()


def exact_roll(world: World, name: str, about: str, rolls: list[range]) -> None:
    """Searches for a seed whose first draws, modulo 10000, fall in the given ranges."""
    while True:
        world.seed()
        setup = world.rng()
        if all(world.game.ask("draw") % 10_000 in wanted for wanted in rolls):
            break
    world.game.ask("seed", setup["seed"])
    site = Site(world, "empty_mine", name, about)
    site.run(30_000)
    site.finish()
    world.game.advance(30 * MINUTE)  # until the homeless miner has stopped wandering


def mining(world: World) -> None:
    for roll in (2499, 2500):
        about = f"A depleted mine with a 25% chance rolls {roll}."
        exact_roll(world, f"mine-roll-{roll}", about, [range(roll, roll + 1)])
    for roll in (4000, 4001):
        about = f"After a failure, a 40% chance of experience rolls {roll}."
        rolls = [range(2500, 10_000), range(roll, roll + 1)]
        exact_roll(world, f"mine-experience-roll-{roll}", about, rolls)
    about = "A mine reaches exactly its yield; then its ground is refilled beyond the start."
    site = Site(world, "half_mine", "mine-yield", about, deposit=lambda r: (r, 2, 2)).ideal()
    site.run(MINUTE, 3)
    for amount in (7, 20):
        site.set_ground(3, amount)
        site.run(MINUTE, 2)
    site.finish()
    about = "A mine on ground that never held its resource."
    site = Site(world, "half_mine", "mine-barren", about, deposit=lambda _: None).ideal()
    site.run(5 * MINUTE)
    site.finish()


def others(world: World) -> None:
    about = "Octal, hexadecimal and compound numbers; words that the parser ignores."
    site = Site(world, "numbers", "number-syntax", about, inputs={"water": 3})
    site.clear_flag(True)
    site.run(20 * MINUTE, 2)
    site.set_input("water", 2)
    site.set_input("fish", 2)
    site.run(20 * MINUTE, 2)
    site.finish()
    site = Site(world, "has", "has-group", "`site has` adds up the queues of its group.")
    for water, fish in product(range(4), repeat=2):
        site.set_input("water", water)
        site.set_input("fish", fish)
        site.run(11_000)
    site.finish()
    about = "Water arrives in the very millisecond in which it is consumed."
    site = Site(world, "call_repeat", "supply-tie", about)
    site.supply("water", 30)
    site.run(100, 3)
    site.finish()
    about = "Recruits and the worker queue at the door; a fetch makes the site skip a `recruit`."
    site = Site(world, "door", "door-queue", about)
    site.run(500, 20)
    site.flag_put("water")
    site.run(10_000, 6)
    site.finish()
    site = Site(world, "fleet", "fleet-needs-ship", "The `fleet needs ship` condition.").ideal()
    site.run(MINUTE)
    site.want_ships(0)
    site.run(MINUTE)
    site.infinite(True)
    site.run(MINUTE)
    site.finish()


def record(recorder: Recorder) -> None:
    with recorder.world("corners", customs()) as world:
        for scene in (mining, calls, consuming, others):
            scene(world)
