"""Shipped buildings put through particular situations."""

from ..recorder import Recorder
from ..site import Site
from ..world import World, hexagon, lua_field

SECOND = 1000
MINUTE = 60_000
BAKERY = "barbarians_bakery"
FULL = {"water": 6, "wheat": 6}
MINER, CHIEF, MASTER = (f"barbarians_miner{rank}" for rank in ("", "_chief", "_master"))


def run_until_task(site: Site, task: str) -> None:
    site.run_until(lambda state: state["task"] == task)


def pause(site: Site, ms: int) -> None:
    site.run(ms + site.world.dice.randrange(100) * 10)


def starvation(world: World) -> None:
    about = "A bakery waits for its inputs; the last one comes at, or just after, a retry."
    site = Site(world, BAKERY, "starvation", about, inputs={"water": 3, "wheat": 2})
    site.clear_flag(True)
    for late in (0, 1):
        pause(site, 25 * SECOND)
        site.run_until(lambda s: s["stack"] == [["main", 1, None]], step=1)
        site.run(site.state["wake"] - site.game.time + late)
        site.deliver("wheat")
        pause(site, 90 * SECOND)
        site.set_input("water", 5)
        site.set_input("wheat", 2)
    site.run(5 * MINUTE, 4)
    site.finish()


def stopping(world: World) -> None:
    about = "A bakery is stopped in mid-cycle and resumed."
    site = Site(world, BAKERY, "stop-bakery", about).ideal()
    for on, ms in ((False, 30), (True, 130), (False, 100), (True, 45), (False, 80)):
        site.stop(on)
        pause(site, ms * SECOND)
    site.finish()
    about = "A mine is stopped after eating its ration, and delivers nothing for it."
    site = Site(world, "barbarians_coalmine", "stop-mine", about, inputs={"ration": 2})
    for on, ms in ((False, 10), (True, 130), (False, 100)):
        site.stop(on)
        pause(site, ms * SECOND)
    site.finish()
    about = "A smelter, whose main program begins with a call, is stopped inside that call."
    site = Site(world, "barbarians_smelting_works", "stop-in-first-call", about).ideal()
    for on, ms in ((False, 10), (True, 130), (False, 200)):
        site.stop(on)
        pause(site, ms * SECOND)
    site.finish()


def staffing(world: World) -> None:
    about = "Workers join a deep mine one by one and are evicted at awkward moments."
    site = Site(world, "barbarians_coalmine_deeper", "understaffed", about, workers=[None] * 3)
    site.ideal()
    for slot, kind in ((1, CHIEF), (0, MINER), (2, MASTER)):
        pause(site, 20 * SECOND)
        site.worker_arrives(slot, kind, 3 * (kind != MASTER))
    for task in ("work", "drop", "exit", "walk"):
        for slot, kind in ((0, MINER), (1, CHIEF)):
            pause(site, 15 * SECOND)
            run_until_task(site, task)
            site.evict(slot)
            pause(site, world.dice.choice([1, 40]) * SECOND)
            site.worker_arrives(slot, kind)
    site.run(3 * MINUTE)
    site.finish()
    about = "Overqualified miners take other slots than they came for, and move up into vacancies."
    crew = [None, None, (MASTER, 0)]
    site = Site(world, "barbarians_coalmine_deeper", "promotion", about, workers=crew).ideal()
    site.worker_arrives(0, MASTER)
    site.worker_arrives(0, CHIEF, 5)
    for slot in (2, 1, 0):
        pause(site, 90 * SECOND)
        site.evict(slot)
        pause(site, 5 * SECOND)
        vacant = site.state["workers"].index(None)
        site.worker_arrives(vacant, CHIEF if vacant == 0 else site.definition["positions"][vacant])
    site.run(5 * MINUTE)
    site.finish()
    about = "The main worker moves up while carrying coal, and goes on beside his successor."
    crew = [(CHIEF, 0), (CHIEF, 0)]
    site = Site(world, "barbarians_coalmine_deep", "two-main-workers", about, workers=crew).ideal()
    site.run(5 * MINUTE)
    site.run_until(lambda s: s["task"] == "walk")
    site.evict(1)
    pause(site, 30 * SECOND)
    site.worker_arrives(0, MINER)
    site.run(5 * MINUTE, 2)
    site.finish()
    about = "Beer is not needed, but the brewer brews until he is a master."
    site = Site(world, "barbarians_micro_brewery", "experience", about).ideal()
    site.demand("beer", False)
    site.run(5 * MINUTE, 6)
    site.infinite(True)
    site.run(5 * MINUTE)
    site.finish()


def flag(world: World) -> None:
    about = "Nobody collects the bread; later the last free place is taken during the walk."
    site = Site(world, BAKERY, "full-flag", about)
    site.keep_full(True)
    site.run(3 * MINUTE, 4)
    for _ in range(2):
        site.flag_take(0)
        pause(site, MINUTE)
    site.flag_take(3)
    site.run_until(lambda s: s["task"] == "walk")
    site.flag_put("granite")
    pause(site, 20 * SECOND)
    site.clear_flag(True)
    site.run(3 * MINUTE)
    site.finish()
    about = "Inputs above a lowered limit are carried out, and fetched back when it is raised."
    site = Site(world, BAKERY, "surplus", about, inputs=FULL)
    site.demand("barbarians_bread", False)
    site.set_limit("wheat", 3)
    site.set_limit("water", 4)
    pause(site, 45 * SECOND)
    site.set_limit("wheat", 6)
    site.set_limit("water", 9)
    pause(site, 45 * SECOND)
    site.finish()
    about = "Fetching a ware during the animation before `produce` makes the bakery skip a loaf."
    site = Site(world, BAKERY, "fetch-skips-produce", about, inputs=FULL)
    pause(site, 25 * SECOND)
    site.flag_put("water")
    site.run(MINUTE, 2)
    site.finish()
    about = "Recruits above a lowered limit queue at the door with the trainer and a soldier."
    site = Site(world, "barbarians_barracks", "barracks-door", about).ideal()
    site.run_until(lambda s: s["task"] == "release")
    site.set_limit("barbarians_recruit", 2)
    site.set_limit("ax", 5)
    site.run(2 * SECOND, 10)
    site.run(2 * MINUTE)
    site.finish()


def yards(world: World) -> None:
    about = "A shipyard lacks wares, then orders; it loses one hull and builds whole ships."
    site = Site(world, "barbarians_shipyard", "shipyard", about)
    pause(site, 30 * SECOND)
    site.want_ships(0)
    site.set_input("log", 2)
    pause(site, 30 * SECOND)
    site.want_ships(2)
    site.supply("log", 20 * SECOND)
    site.run(6 * MINUTE)
    site.ideal().run_until(lambda s: s["task"] == "away")
    for node in hexagon(site.node, 6):
        world.game.lua(
            f"local hull = {lua_field(node)}.immovable"
            ' if hull and hull.descr.name:find("shipconstruction") then hull:remove() end'
        )
    site.run(10 * MINUTE, 5)
    site.finish()
    inland = (world.plots.pop(0)[0], 50)
    site = Site(world, "empire_shipyard", "shipyard-inland", "A yard with no shore.", node=inland)
    site.ideal().run(MINUTE)
    site.finish()
    for name, plot in (("ferry-yard", None), ("ferry-yard-inland", inland)):
        about = "No ferry is needed; then infinite production is switched on."
        site = Site(world, "frisians_ferry_yard", name, about, node=plot).ideal()
        pause(site, MINUTE)
        site.infinite(True)
        site.run(4 * MINUTE)
        site.finish()


def record(recorder: Recorder) -> None:
    with recorder.world("cases") as world:
        world.seed()
        world.game.advance(world.dice.randrange(MINUTE))
        for scene in (starvation, stopping, staffing, flag, yards):
            scene(world)
