"""Seeded situations: who stands where, in what state, and who attacks whom."""

from collections.abc import Callable, Sequence
from random import Random

from game import Json

Filter = Callable[[Json], object]

COMMON = [
    "Gg",
    "Gg",
    "Rr",
    "Hh",
    "Mm",
    "Ww",
    "Ss",
    "Dd",
    "Aa",
    "Uu",
    "Ch",
    "Gs^Fp",
    "Gs^Fds",
    "Hh^Fp",
    "Gg^Vh",
    "Hh^Vhh",
    "Ww^Bw|",
    "Wwf",
    "Wwr",
    "Uu^Tf",
    "Uh",
    "Ha",
    "Ss^Vhs",
    "Ww^Vm",
    "Uu^Ii",
]
SCRIPTED = ("Giant Ant Egg", "Fire Ant Egg")


def neighbour(at: tuple[int, int], direction: int) -> tuple[int, int]:
    """Directions run clockwise from north."""
    x, y = at
    up = x % 2
    return [
        (x, y - 1),
        (x + 1, y - up),
        (x + 1, y + 1 - up),
        (x, y + 1),
        (x - 1, y + 1 - up),
        (x - 1, y - up),
    ][direction]


def has_special(*wanted: str) -> Filter:
    return lambda t: any(
        s["id"] in wanted or s["kind"] in wanted
        for a in t["attacks"]
        for s in a.get("specials", [])
    )


def has_ability(name: str) -> Filter:
    return lambda t: any(ability.endswith(":" + name) for ability in t["abilities"])


def two_answers(t: Json) -> bool:
    ranges = [a["range"] for a in t["attacks"]]
    return len(set(ranges)) < len(ranges)


def single_strike(t: Json) -> bool:
    return any(a["strikes"] == 1 for a in t["attacks"])


# For each rule: filters on the attackers (a), the defender (d), either of them, or the
# bystanders (near).
THEMES: dict[str, Json] = {
    "plain": {
        "both": lambda t: not t["abilities"] and not any("specials" in a for a in t["attacks"]),
        "quiet": True,
    },
    "traits": {"quiet": True, "any_traits": True},
    "light": {"near": has_ability("illumination"), "odd_light": True},
    "leadership": {"near": has_ability("leadership")},
    "steadfast": {"either": has_ability("steadfast")},
    "charge": {"either": has_special("charge", "absorb")},
    "backstab": {"either": has_special("backstab"), "crowd": True},
    "diversion": {"near": has_ability("diversion"), "crowd": True},
    "chance": {
        "either": lambda t: has_special("chance_to_hit")(t)
        or any("accuracy" in a for a in t["attacks"])
    },
    "first-strike": {"d": has_special("firststrike")},
    "berserk": {"either": has_special("berserk")},
    "swarm": {"either": has_special("swarm")},
    "drain": {"either": has_special("drains")},
    "poison": {"either": has_special("poison"), "veterans": True},
    "slow": {"either": has_special("slow")},
    "plague": {"either": has_special("plague"), "weak": True},
    "feeding": {"either": has_ability("feeding"), "weak": True},
    "level-up": {"veterans": True, "weak": True},
    "answer": {"d": two_answers},
    "one-strike": {"both": single_strike, "veterans": True, "weak": True},
}


class Scenes:
    def __init__(self, rng: Random, facts: Json, types: Json) -> None:
        self.rng, self.facts, self.types = rng, facts, types
        codes: list[str] = list(facts["terrains"])
        self.bases = [code for code in codes if not code.startswith("^")]
        self.overlays = [code for code in codes if code.startswith("^")]

    def terrain(self) -> str:
        roll, base = self.rng.random(), self.rng.choice(self.bases)
        if roll < 0.6:
            return self.rng.choice(COMMON)
        return base if roll < 0.75 or "^" in base else base + self.rng.choice(self.overlays)

    def unit(self, theme: Json, wanted: Filter | None, side: int, at: tuple[int, int]) -> Json:
        rng = self.rng
        name = rng.choice(
            [
                n
                for n, t in self.types.items()
                if (not wanted or wanted(t)) and (side == 2 or n not in SCRIPTED)
            ]
        )
        facts = self.types[name]
        unit: Json = {"type": name}
        if facts.get("variations") and rng.random() < 0.7:
            unit["variation"] = rng.choice(list(facts["variations"]))
            facts = facts | facts["variations"][unit["variation"]]
        unit |= {"side": side, "x": at[0], "y": at[1], "terrain": self.terrain()}
        pool = [t for t in facts["traits"] if t not in facts["compulsory"]]
        count = max(0, facts["num_traits"] - len(facts["compulsory"]))
        if theme.get("any_traits"):
            pool, count = (
                [t for t in self.facts["traits"] if t not in facts["compulsory"]],
                rng.randint(1, 4),
            )
        if rng.random() < 0.85 and pool and count:
            unit["traits"] = rng.sample(pool, min(count, len(pool)))
        if rng.random() < (0.8 if theme.get("weak") else 0.5):
            unit["health"] = rng.random() * (0.5 if theme.get("weak") else 1)
        if rng.random() < (0.8 if theme.get("veterans") else 0.0 if theme.get("quiet") else 0.2):
            unit["xp_short"] = rng.choice([1, 1, 2, 3, 4, 5, 8, 9, 16, 17, 24])
        chances = {
            "poisoned": 0.08 * ("unpoisonable" not in self.flags(facts, unit)),
            "slowed": 0.1,
        }
        status = [
            name
            for name, chance in chances.items()
            if rng.random() < chance and not theme.get("quiet")
        ]
        return unit | ({"status": status} if status else {})

    def flags(self, facts: Json, unit: Json) -> list[str]:
        return [
            e.get("flag")
            for t in unit.get("traits", []) + facts["compulsory"]
            for e in self.facts["traits"][t]
        ]

    def case(self, theme: Json, action: str) -> list[Json]:
        """The jobs of one scene: its units, then an attack or a prediction for each attacker."""
        rng = self.rng
        centre = (rng.choice([4, 5]), 5)
        wanted = {who: theme.get(who) or theme.get("both") for who in "ad"}
        if "either" in theme:
            for who in rng.choice(["a", "a", "d", "d", "ad"]):
                wanted[who] = theme["either"]
        armed = lambda t: t["attacks"] and (not wanted["a"] or wanted["a"](t))  # noqa: E731
        units = [self.unit(theme, wanted["d"], 2, centre)]
        directions = rng.sample(range(6), 1 if theme.get("quiet") else rng.choice([1, 1, 2, 3, 4]))
        units += [self.unit(theme, armed, 1, neighbour(centre, d)) for d in directions]
        taken = [(u["x"], u["y"]) for u in units]
        free = sorted({neighbour(at, d) for at in taken for d in range(6)} - set(taken))
        count = (
            0
            if theme.get("quiet")
            else rng.randint(4, 8)
            if theme.get("crowd")
            else rng.randint(1, 4)
        )
        if not theme.keys() & {"near", "crowd"} and rng.random() < 0.5:
            count = 0
        for at in rng.sample(free, min(count, len(free))):
            near = theme.get("near") or rng.choice(
                [None, *map(has_ability, ("leadership", "illumination", "diversion"))]
            )
            if near and not any(map(near, self.types.values())):
                near = None
            unit = self.unit({"quiet": True}, near, rng.choice([1, 3, 4]), at)
            unit = {
                key: unit[key] for key in ("type", "variation", "side", "x", "y") if key in unit
            } | {"terrain": "Gg"}
            unit["side"] = rng.choice([1, 1, 2, 2, 3, 4])
            units.append(unit | ({"status": ["petrified"]} if rng.random() < 0.12 else {}))
        for n, unit in enumerate(units):
            unit["id"] = f"u{n}"
        odd = theme.get("odd_light") or rng.random() < 0.1
        jobs = [
            {
                "job": "scene",
                "light": rng.choice([-30, -25, -10, 0, 5, 25, 40] if odd else [-25, 0, 25]),
                "units": units,
            }
        ]
        order = list(range(1, len(directions) + 1))
        for n in order + (order if action == "attack" and rng.random() < 0.3 else []):
            job = {
                "job": action,
                "attacker": f"u{n}",
                "defender": "u0",
                "weapon": self.weapon(units[n], wanted["a"]),
            }
            if rng.random() < 0.08:
                job["answer"] = rng.randrange(12)
            elif action == "predict" and rng.random() < 0.15:
                del job["weapon"]
            jobs.append(job)
        return jobs

    def weapon(self, unit: Json, wanted: Filter | None) -> int:
        facts = self.types[unit["type"]]
        fitting = [
            n for n, a in enumerate(facts["attacks"]) if wanted and wanted(facts | {"attacks": [a]})
        ]
        return (
            self.rng.choice(fitting)
            if fitting and self.rng.random() < 0.8
            else self.rng.randrange(12)
        )


def duel(
    action: str,
    attacker: str | Json,
    defender: str | Json,
    weapon: int | None = 0,
    light: int = 0,
    others: Sequence[str | Json] = (),
    repeat: int = 1,
    answer: int | None = None,
) -> list[Json]:
    """A hand-made scene. Each unit is a type's name or an object; the attacker stands north of
    the defender.
    """
    places = [(5, 5), (5, 4), (6, 4), (5, 6), (4, 4)]
    units = []
    for n, unit in enumerate([defender, attacker, *others]):
        x, y = places[n]
        given = {"type": unit} if isinstance(unit, str) else unit
        units.append(
            {"id": f"u{n}", "side": 1 if n else 2, "x": x, "y": y, "terrain": "Gg"} | given
        )
    job = {"job": action, "attacker": "u1", "defender": "u0", "weapon": weapon, "answer": answer}
    return [{"job": "scene", "light": light, "units": units}] + [job] * repeat
