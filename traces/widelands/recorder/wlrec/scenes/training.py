"""The `widelands.training` traces."""

import random
from collections.abc import Sequence
from typing import Any

from ..recorder import Recorder
from ..scenario import TRIBES, Custom
from ..site import Site
from ..world import World, lua_field
from .economy import road

MINUTE = 60_000
SKILLS = ("health", "attack", "defense", "evade")
RECRUIT = (0, 0, 0, 0)
ROUTES = {
    "amazons": ["warriors_gathering", "training_glade"],
    "atlanteans": ["labyrinth", "dungeon"],
    "barbarians": ["battlearena", "trainingcamp"],
    "empire": ["colosseum", "trainingcamp"],
    "frisians": ["training_camp", "training_arena"],
}


class School(Site):
    """A training site; the further methods are the further ops."""

    def __init__(self, world: World, building: str, name: str, about: str, **more: Any) -> None:
        super().__init__(world, building, f"training-{name}", about, **more)
        self.header["sim"] = "widelands.training"
        tribe = building.split("_")[0]
        soldier = f"{tribe if tribe in TRIBES else 'barbarians'}_soldier"
        ask = f'return wl.Game():get_worker_description("{soldier}").max_%s_level'
        self.best = [int(self.game.lua(ask % skill)) for skill in SKILLS]

    def soldier_arrives(self, levels: Sequence[int]) -> None:
        with self._op("soldier_arrives", levels=list(levels)):
            self._site("soldier", *levels)

    def supply_soldiers(self, levels: Sequence[int], every: int) -> None:
        with self._op("supply_soldiers", levels=list(levels), every=every):
            self._watch("recruit", *levels)
            self._watch("feed", every, "soldier")

    def set_capacity(self, count: int) -> None:
        with self._op("set_capacity", count=count):
            self._site("capacity", count)

    def expel(self, at: int) -> None:
        with self._op("expel", at=at):
            self._site("expel", at)

    def anyone(self, dice: random.Random) -> list[int]:
        return [dice.randint(0, best) * (dice.random() < 0.7) for best in self.best]


def careers(world: World) -> None:
    """One recruit goes through his tribe's sites, and then a stream of soldiers like him."""
    for tribe, route in ROUTES.items():
        levels: Sequence[int] = RECRUIT
        for building in (f"{tribe}_{name}" for name in route):
            entry = levels
            about = "One soldier, alone in a site that lacks nothing, until he leaves."
            school = School(world, building, f"career-{building}", about)
            school.ideal()
            world.game.advance(world.dice.randrange(MINUTE) if world.variant else 0)
            school.soldier_arrives(entry)
            while soldiers := school.state["soldiers"]:
                levels = soldiers[0]
                world.game.advance(10)
            school.observe()
            school.finish()
            about = "A site that lacks neither wares nor soldiers, for five hours."
            school = School(world, building, f"stream-{building}", about)
            school.ideal()
            school.supply_soldiers(
                entry, world.dice.randrange(5, 90) * 1000 if world.variant else 1000
            )
            school.run(20 * MINUTE)
            school.run(40 * MINUTE)
            school.run(120 * MINUTE, 2)
            school.finish(events=900)


def shortages(world: World) -> None:
    """Each site lacks one ware for two hours; whoever leaves comes back when he is wanted."""
    schools = []
    about = "One ware is missing, so soldiers stall, are sent away and come back."
    for building, site in world.game.training_sites.items():
        school = School(world, building, f"short-{building}", about)
        school.ideal()
        for queue in world.dice.sample(site["inputs"][-4:], 1) + site["inputs"][-1:]:
            school.set_limit(queue["name"], 0)
            school.set_input(queue["name"], 0)
        school.set_capacity(world.dice.randint(2, 5))
        schools.append(school)
    for _ in range(120):
        for school in schools:
            if (request := school.state["request"]) and world.dice.random() < 0.5:
                fitting = (school.anyone(world.dice) for _ in range(30))
                low, high = request["total"] or (0, 254)
                for levels in fitting:
                    ranges = request["skills"].items()
                    if low <= sum(levels) <= high and any(
                        a <= levels[SKILLS.index(skill)] <= b for skill, (a, b) in ranges
                    ):
                        school.soldier_arrives(levels)
                        break
        world.game.advance(world.dice.randrange(1, 2 * MINUTE))
        for school in schools:
            school.observe()
    for school in schools:
        school.finish(every=2, events=1200)


def small(world: World) -> None:
    arena = "barbarians_battlearena"
    school = School(
        world, arena, "empty", "With nobody to train, the request is relaxed step by step."
    )
    school.run(1000, 40)
    school.finish()
    school = School(
        world, arena, "kick-out", "With no wares, a trained soldier is sent away; a recruit stays."
    )
    for levels in ([0, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]):
        school.soldier_arrives(levels)
    school.run(16_000, 30)
    school.finish()
    school = School(
        world, arena, "capacity", "The player lowers and raises the capacity, and expels."
    )
    school.ideal()
    school.supply_soldiers(RECRUIT, 700)
    for count in (3, 0, 1, 4, 20, 8, 1):
        school.run(25_000, 2)
        school.set_capacity(count)
    school.run(20_000)
    school.expel(0)
    school.run(50, 4)
    school.run(MINUTE)
    school.finish()
    about = (
        "The same trained soldiers come back to a site with no wares, until it asks for "
        "weaker ones."
    )
    school = School(world, arena, "revolving-door", about)
    school.set_capacity(2)
    for levels in ([2, 2, 0, 1], [1, 0, 0, 1], [0, 1, 0, 0]):
        school.supply_soldiers(levels, 9000)
        school.run(20_000, 45)
    school.finish()
    about = "A soldier who could learn attack is sent away, because he is below the site in health."
    school = School(world, "frisians_training_arena", "below-low", about)
    school.ideal()
    school.soldier_arrives([0, 3, 1, 0])
    school.run(5000, 3)
    school.finish()
    about = "The soldier is expelled between the check and the training, so the wares are lost."
    school = School(world, "frisians_training_camp", "expelled-late", about)
    school.ideal()
    school.soldier_arrives(RECRUIT)
    school.run_until(lambda state: bool(state["consumed"]))
    school.expel(0)
    school.run(10_000, 3)
    school.finish()


def invented(dice: random.Random, name: str) -> Custom:
    programs = {"sleep": ["sleep=duration:5s", "return=skipped"][: dice.randint(1, 2)]}
    programs["aside"] = dice.choice(
        [["sleep=duration:2s"], ["consume=fish"], ["checksoldier=soldier:attack level:1"]]
    )
    tops = {"health": 3, "attack": 5, "evade": 2}
    for skill in dice.sample(sorted(tops), dice.randint(1, 3)):
        first = dice.randrange(tops[skill]) * (dice.random() < 0.5)
        last = dice.randint(first + 1, tops[skill])
        for level in range(first, last):
            check = f"checksoldier=soldier:{skill} level:{level}"
            ware = dice.choice(["fish", "meat", "gold", "fish,meat:2"])
            reached = min(last, level + dice.choice([1, 1, 1, 2]))
            lines = [
                (1, check),
                (0.6, f"return={dice.choice(['failed', 'skipped'])} unless site has {ware}"),
                (0.9, f"sleep=duration:{dice.randrange(1, 20_000)}ms"),
                (0.15, dice.choice(["call=aside", "call=aside on failure skip"])),
                (0.6, check),
                (0.9, f"consume={ware}"),
                (1, f"train=soldier:{skill} level:{reached}"),
                (0.3, dice.choice(["produce=iron:2", "recruit=barbarians_ox", "return=skipped"])),
            ]
            chosen = [line for chance, line in lines if dice.random() < chance]
            if "aside" in "".join(chosen) and "check" in programs["aside"][0]:
                chosen.insert(chosen.index(lines[6][1]), check)  # keeps levels within the tribe's
            programs[f"upgrade_soldier_{skill}_{level}"] = chosen
    crew = dice.choice(
        [{"barbarians_trainer": 1}, {"barbarians_trainer": 1, "barbarians_brewer": 1}]
    )
    school = dice.randint(1, 6), dice.randint(0, 5)
    return Custom(name, programs, {"fish": 4, "meat": 3, "gold": 2}, crew, school)


def disturb(school: School, dice: random.Random) -> None:
    state, roll = school.state, dice.randrange(20)
    queue = dice.choice(school.definition["inputs"])
    if roll < 6 and state["request"]:
        school.soldier_arrives(school.anyone(dice))
    elif roll in (6, 7, 8, 9):
        school.set_input(queue["name"], dice.randint(0, queue["amount"]))
    elif roll == 10:
        school.set_capacity(dice.choice([0, 1, 1, 2, 3, 5, 8, 13]))
    elif roll == 11 and state["soldiers"]:
        school.expel(dice.randrange(len(state["soldiers"])))
    elif roll == 12:
        school.stop(dice.random() < 0.3)
    elif roll == 13:
        school.keep_full(dice.random() < 0.4)
    elif roll == 14:
        school.supply_soldiers(
            school.anyone(dice), dice.choice([0, 3000, dice.randrange(1, MINUTE)])
        )
    elif roll == 15 and dice.random() < 0.3 and all(state["workers"]):
        school.evict(dice.randrange(len(state["workers"])))
    elif roll == 16:
        school.supply(queue["name"], dice.choice([0, dice.randrange(5000, 3 * MINUTE)]))
    elif roll == 17:
        school.clear_flag(dice.random() < 0.8)
    elif None in state["workers"]:
        slot = state["workers"].index(None)
        school.worker_arrives(slot, school.definition["positions"][slot])


def record(recorder: Recorder) -> None:
    dice = recorder.dice("schools")
    customs = [invented(dice, f"school_{n:02}") for n in range(24)]
    with recorder.world("training", customs) as world:
        world.variant = recorder.variant
        world.seed()
        if not recorder.variant:
            small(world)
        careers(world)
        shortages(world)
        about = "Random arrivals, supplies and orders."
        schools = [
            School(world, building, f"random-{building}", about, slope=dice.randint(-2, 2))
            for building in world.game.training_sites
        ]
        for _ in range(150):
            for school in schools:
                disturb(school, dice)
            world.game.advance(
                dice.choice([10, 100, 1000, 6000, dice.randrange(1, 90_000), 45_000])
            )
            for school in schools:
                school.observe()
        for school in schools:
            school.finish(every=3, events=700)


def record_economy(recorder: Recorder) -> None:
    """Every site of a tribe on one street, served by a headquarters that runs short of wares."""
    with recorder.world("training-economy") as world:
        world.seed()
        game, dice, schools = world.game, world.dice, []
        about = "A site in a real economy, whose soldiers walk in from a headquarters."
        for n, tribe in enumerate(TRIBES):
            y = 14 + 32 * n
            world.build(f"{tribe}_headquarters", (10, y))
            home = f"{lua_field((10, y))}.immovable"
            road(world, tribe, (10, y + 1), "br", "bl")
            for x in range(10, 30, 2):
                road(world, tribe, (x, y + 3), "r", "r")
            kinds = [name for name in game.training_sites if name.startswith(tribe)]
            for x, kind in zip((16, 22, 28), kinds, strict=False):
                more = {"workers": [None], "played": True, "node": (x, y)}
                schools.append(School(world, kind, f"economy-{kind}", about, **more))
                road(world, tribe, (x, y + 1), "br", "bl")
                for queue in game.training_sites[kind]["inputs"]:
                    game.lua(f'{home}:set_wares("{queue["name"]}", {dice.randrange(4, 60)})')
            game.lua(f'{home}:set_workers("{tribe}_trainer", 3)')
            game.lua(f"{home}:set_soldiers({{0, 0, 0, 0}}, {dice.randrange(10, 30)})")
        for _ in range(12):
            game.advance(6 * MINUTE + dice.randrange(1000))
            for school in schools:
                if dice.random() < 0.15:
                    school.set_capacity(dice.randint(1, 8))
        for school in schools:
            school.finish(every=6, events=500)
