"""Every production site of every tribe, all at once on one map."""

import json
import re

from ..recorder import Recorder
from ..site import Site
from ..world import World, hexagon

MINUTE = 60_000
SCENERY = ["oak_summer_old", "greenland_rocks6", "rubber_amazons_old", "balsa_amazons_old"]
SCENERY += ["ironwood_amazons_old", "pond_dry", "pond_mature"]
CROPS = ["wheatfield_ripe", "berry_bush_blueberry_ripe", "barleyfield_ripe"]


def demanded(site: Site) -> list[str]:
    return sorted(set(re.findall(r"economy needs (\w+)", json.dumps(site.definition))))


def surround(world: World, site: Site) -> None:
    """Gives a field worker something to find."""
    world.landscape(site.node, SCENERY * 2 + CROPS)
    for node in world.dice.sample(hexagon(site.node, 3)[:4], 3):
        world.game.ask("animal", *node, "deer")


def record(recorder: Recorder) -> None:
    with recorder.world("catalogue") as world:
        dice = world.dice
        world.seed()
        world.game.advance(dice.randrange(400_000) if recorder.variant else 0)
        buildings = sorted(world.game.sites)
        if recorder.variant:
            dice.shuffle(buildings)
        about = "Twenty minutes with nothing lacking, then uneven supply and changing demand."
        sites = []
        for building in buildings:
            slope = dice.randint(-3, 3) if recorder.variant else 0
            sites.append(Site(world, building, f"site-{building}", about, slope=slope).ideal())
            if "callworker" in json.dumps(sites[-1].definition):
                surround(world, sites[-1])
        for _ in range(2):
            world.game.advance(10 * MINUTE)
            for site in sites:
                site.observe()
        for site in sites:
            site.keep_full(False)
            for queue in site.definition["inputs"]:
                site.supply(queue["name"], dice.randrange(10_000, 150_000))
        for _ in range(4):
            for site in sites:
                for item in demanded(site):
                    if dice.random() < 0.5:
                        site.demand(item, dice.random() < 0.4)
            world.game.advance(5 * MINUTE)
            for site in sites:
                site.observe()
        for site in sites:
            site.finish(events=70 if recorder.variant else 1500)


def dump_tables(recorder: Recorder) -> None:
    with recorder.world("tables") as world:
        game = world.game
        sites = [f" {json.dumps(n)}:{json.dumps(s)}" for n, s in sorted(game.sites.items())]
        (recorder.folder / "sites.json").write_text("{\n" + ",\n".join(sites) + "\n}\n")
        vectors = []
        for seed in (0, 1, 12345, 0xFFFFFFFF):
            state = game.ask("seed", seed)["state"]
            draws = [game.ask("draw") for _ in range(1000)]
            vectors.append({"seed": seed, "state": state, "first": draws[:4], "1000th": draws[-1]})
        table = {"table": game.ask("rng_table"), "vectors": vectors}
        (recorder.folder / "rng.json").write_text(json.dumps(table) + "\n")
