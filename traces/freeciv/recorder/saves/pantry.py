"""Modified copies of `classic` that reach the food rules which no shipped ruleset uses.

`pantry` can be played. Its random variants are only ever loaded under a saved `pantry` game.
usage: pantry.py GAME_DATA_DIR MODS_DIR
"""

import random
import re
import sys
from collections.abc import Sequence
from pathlib import Path

Effect = tuple[str, int, str]  # type, value, requirements as `[!]type:name:range[:survives]`

UNCHANGED = ["actions", "buildings", "cities", "nations", "styles", "techs", "units"]
FOOD = "OutputType:Food:Local"
PANTRY: Sequence[Effect] = [
    ("Output_Inc_Tile", 1, f"{FOOD}, Extra:River:Tile, Tech:Pottery:Player"),
    ("Output_Inc_Tile_Celebrate", 1, FOOD),
    ("Output_Add_Tile", -1, f"{FOOD}, Terrain:Swamp:Tile, !Tech:Bridge Building:World"),
    ("Irrigation_Pct", 150, "Terrain:Desert:Tile, Extra:Irrigation:Tile"),
    ("Specialist_Output", 1, f"{FOOD}, Specialist:taxman:Local"),
    ("Output_Bonus", 15, f"{FOOD}, Building:Granary:City"),
    ("Output_Bonus", 10, f"{FOOD}, Building:Lighthouse:Player"),
    ("Output_Bonus_2", 7, f"{FOOD}, Counter:Settled:City"),
    ("Output_Bonus_2*Rations", 2, FOOD),
    ("Output_Bonus_Absolute", 3, f"{FOOD}, Building:Palace:City"),
    ("Output_Bonus_Absolute", -1, f"{FOOD}, MinSize:6:City"),
    ("Output_Waste_By_Rel_Distance", 90, f"{FOOD}, !Building:Courthouse:City"),
    ("Surplus_Waste_Pct", 20, f"{FOOD}, !Building:Granary:City"),
    ("Surplus_Waste_Pct_By_Rel_Distance", 120, f"{FOOD}, MinSize:4:City"),
    ("Unit_Upkeep_Free_Per_City", 1, f"{FOOD}, Building:Palace:City"),
    ("Upkeep_Factor", 1, f"{FOOD}, UnitType:Settlers:Local, DiplRel:War:Player"),
]
# Totals far enough out to reach every clamp and sign.
EDGES: Sequence[Effect] = [
    ("Unit_Upkeep_Free_Per_City", -3, "MinSize:7:City"),
    ("Unit_Upkeep_Free_Per_City", 2, "Building:Temple:City"),
    ("Upkeep_Factor", -4, "Tech:Pottery:Player"),
    ("Upkeep_Factor", 2, "UnitFlag:NonMil:Local"),
    ("Output_Bonus", -250, "Building:Granary:City"),
    ("Output_Bonus_2", -230, "Building:Granary:City, !Building:Bank:City"),
    ("Output_Bonus_Absolute", -30, "CityStatus:Starved:City"),
    ("Specialist_Output", -9, "Specialist:elvis:Local"),
    ("Output_Waste", 35, FOOD),
    ("Output_Waste", 110, "CityStatus:Disorder:City"),
    ("Output_Waste_Pct", 150, "Building:Library:City"),
    ("Output_Waste_By_Distance", -170, FOOD),
    ("Output_Waste_By_Rel_Distance", 60, "!Building:Marketplace:City"),
    ("Surplus_Waste_Pct", 130, "CityStatus:Celebration:City"),
    ("Surplus_Waste_Pct", -50, "!Building:Harbour:City"),
    ("Surplus_Waste_Pct_By_Rel_Distance", 400, "Building:Aqueduct:City"),
    ("Output_Add_Tile", 3, FOOD),
]
COUNTER = '\n[counter_settled]\nname = "Settled"\ncheckpoint = 25\ndef = 0\ntype = "Owned"\n'
RATIONS = (
    '\n[multiplier_rations]\nname = "Rations"\nstart = 0\nstop = 6\nstep = 1\ndefault = 3\n'
    "offset = -1\nfactor = 130\n"
)

# The effect types of each stage of the sum, with the range of their random values.
STAGES = {
    "tiles": {
        "Irrigation_Pct": (-150, 170),
        "Mining_Pct": (-150, 170),
        "Output_Add_Tile": (-3, 3),
        "Output_Inc_Tile": (-3, 3),
        "Output_Inc_Tile_Celebrate": (-2, 3),
        "Output_Per_Tile": (-70, 80),
        "Output_Penalty_Tile": (-1, 3),
        "Output_Tile_Punish_Pct": (-40, 70),
    },
    "bonus": {
        "Specialist_Output": (-2, 3),
        "Output_Bonus": (-110, 80),
        "Output_Bonus_2": (-110, 80),
        "Output_Bonus_Absolute": (-9, 6),
    },
    "waste": {
        "Output_Waste": (-25, 50),
        "Output_Waste_By_Distance": (-250, 250),
        "Output_Waste_By_Rel_Distance": (-200, 200),
        "Output_Waste_Pct": (-60, 80),
        "Gov_Center": (1, 1),
    },
    "upkeep": {
        "Upkeep_Factor": (-2, 2),
        "Fanatics": (1, 1),
        "Unit_Upkeep_Free_Per_City": (-2, 3),
    },
    "surplus": {
        "Surplus_Waste_Pct": (-30, 70),
        "Surplus_Waste_Pct_By_Rel_Distance": (-150, 300),
    },
}
# An effect takes at most one requirement from each group, so the game finds no contradiction.
GROUPS = [
    [f"Building:{name}:City" for name in ("Granary", "Barracks", "Temple", "Colossus")]
    + [f"Building:{name}:Player" for name in ("Lighthouse", "Pyramids", "Palace")]
    + ["Building:Oracle:World", "Building:Great Wall:World:survives"],
    [
        "Tech:Pottery:Player",
        "Tech:Railroad:Player",
        "Tech:Physics:World",
        "Tech:Trade:World:survives",
    ],
    ["Gov:Despotism:Player", "Gov:Republic:Player", "Gov:Anarchy:Player"],
    ["AI:Cheating:Player", "AI:Hard:Player", "NationGroup:Barbarian:Player"],
    ["DiplRel:War:Player", "DiplRel:Peace:Player", "DiplRel:Cease-fire:Player"],
    ["MinSize:4:City", "MinSize:9:City", "Counter:Settled:City"],
    [f"CityStatus:{name}:City" for name in ("Celebration", "Disorder", "Starved")],
    ["Terrain:Grassland:Tile", "Terrain:Desert:Tile", "TerrainClass:Oceanic:Tile"]
    + ["TerrainClass:Land:Tile", "TerrainFlag:Starter:Tile", "TerrainFlag:FreshWater:Tile"]
    + [f"TerrainAlter:{name}:Tile" for name in ("CanIrrigate", "CanMine", "CanRoad")],
    ["Extra:River:Tile", "Extra:Road:Tile", "Extra:Irrigation:Tile", "CityTile:Center:Tile"],
    [FOOD, FOOD, "OutputType:Shield:Local"],
    ["Specialist:elvis:Local", "Specialist:scientist:Local"],
    ["UnitType:Settlers:Local", "UnitFlag:NonMil:Local"],
]


def effect_text(number: int, effect: Effect) -> str:
    kind, _, multiplier = effect[0].partition("*")
    text = f'\n[effect_pantry_{number}]\ntype = "{kind}"\nvalue = {effect[1]}\n'
    text += f'multiplier = "{multiplier}"\n' if multiplier else ""
    rows = ""
    for requirement in filter(None, effect[2].split(", ")):
        what, name, reach, *survives = requirement.lstrip("!").split(":")
        present = not requirement.startswith("!")
        rows += f'  "{what}", "{name}", "{reach}", {present}, {bool(survives)}\n'
    header = 'reqs = { "type", "name", "range", "present", "survives"\n'
    return text + (f"{header}{rows}}}\n" if rows else "")


def without_comments(path: Path) -> str:
    lines = [line for line in path.read_text().splitlines() if line.strip() and line[0] != ";"]
    return f"; Modified from classic/{path.name} of Freeciv 3.2.6.\n" + "\n".join(lines) + "\n"


def replaced(text: str, key: str, value: object, after: str = "") -> str:
    """Gives the first `key` that follows `after` a new value, or as many lines as `value` has."""
    start = text.index(after)
    tail, count = re.subn(rf"^{key}\s*=.*$", f"{key} = {value}", text[start:], count=1, flags=re.M)
    if not count:
        raise ValueError(f"no {key} after {after}")
    return text[:start] + tail


def redrawn(text: str, key: str, rng: random.Random, low: int, high: int) -> str:
    """The text with a random value for each entry of that key."""
    return re.sub(
        rf"^{key}\s*=.*$", lambda _: f"{key} = {rng.randint(low, high)}", text, flags=re.MULTILINE
    )


def write(
    classic: Path, folder: Path, effects: Sequence[Effect], rng: random.Random | None
) -> None:
    """Writes `pantry`; with `rng`, the numbers of terrains, roads and units are random too."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: f'*include "classic/{name}.ruleset"\n' for name in UNCHANGED}
    files["governments"] = f'*include "classic/governments.ruleset"\n{RATIONS}'
    texts = "".join(effect_text(number, effect) for number, effect in enumerate(effects))
    files["effects"] = f'*include "classic/effects.ruleset"\n{texts}'
    game = replaced(without_comments(classic / "game.ruleset"), "min_city_center_food", 3)
    terrain = without_comments(classic / "terrain.ruleset")
    terrain = replaced(terrain, "food_incr", 2, "[road_road]")
    terrain = replaced(terrain, "food_bonus", 34, "[road_railroad]")
    terrain = replaced(terrain, "road_food_incr_pct", 75, "[terrain_plains]")
    if rng:
        for key, most in [("food_cost", 3), ("min_city_center_food", 4), ("output_granularity", 3)]:
            game = replaced(game, key, rng.randint(1, most))
        for key, low, high in [
            ("food", -1, 5),
            ("irrigation_food_incr", 0, 3),
            ("road_food_incr_pct", 0, 160),
            ("food_incr", -1, 2),
            ("food_bonus", -30, 60),
        ]:
            terrain = redrawn(terrain, key, rng, low, high)
        terrain = replaced(terrain, "trade_bonus", "0\nfood_incr_const = 1", "[road_railroad]")
        units = without_comments(classic / "units.ruleset")
        files["units"] = re.sub(
            r"^uk_food\s*=.*$",
            lambda _: f"uk_food = {rng.choice([0, 0, 1, 1, 2, 3])}",
            units.replace('"NonMil", "HasNoZOC"', '"NonMil", "Fanatic", "HasNoZOC"'),
            flags=re.MULTILINE,
        )
    for name, text in {**files, "game": game + COUNTER, "terrain": terrain}.items():
        (folder / f"{name}.ruleset").write_text(text)
    for script in ("script.lua", "parser.lua"):
        (folder / script).write_text("\n")


def random_effects(rng: random.Random, stages: Sequence[str], each: int) -> list[Effect]:
    effects = []
    for stage in stages:
        for kind, (low, high) in STAGES[stage].items():
            # Seats of government stay rare, and never depend on the land under a city.
            seat = kind == "Gov_Center"
            for _ in range(1 if seat else each):
                groups = (
                    rng.sample(GROUPS[:7], 3) if seat else rng.sample(GROUPS, rng.choice([1, 1, 2]))
                )
                chosen = [rng.choice(group) for group in groups]
                signed = [("!" if rng.random() < 0.4 else "") + text for text in chosen]
                scaled = "*Rations" if rng.random() < 0.1 else ""
                effects.append((kind + scaled, rng.randint(low, high), ", ".join(signed)))
    return effects


if __name__ == "__main__":
    write(Path(sys.argv[1]) / "classic", Path(sys.argv[2]) / "pantry", PANTRY, None)
