"""Invented unit types, for the rules that no core unit has."""

from random import Random

RANGES = ["melee", "melee", "melee", "ranged"]
DAMAGE_TYPES = ["blade", "pierce", "impact", "fire", "cold", "arcane", "sonic"]
CORE_SPECIALS = [
    "BERSERK",
    "BACKSTAB",
    "PLAGUE",
    "SLOW",
    "PETRIFY",
    "MARKSMAN",
    "DEFLECT",
    "MAGICAL",
    "SWARM",
    "CHARGE",
    "DRAIN",
    "FIRSTSTRIKE",
    "POISON",
]
ABILITIES = ["STEADFAST", "LEADERSHIP", "ILLUMINATES", "FEEDING", "DIVERSION"]
CLASSES = [
    "flat",
    "forest",
    "hills",
    "mountains",
    "village",
    "castle",
    "sand",
    "frozen",
    "cave",
    "fungus",
    "shallow_water",
    "swamp_water",
    "reef",
    "rails",
]


def tag(kind: str, body: str = "", /, **keys: object) -> str:
    lines = "".join(f"{key}={value}\n" for key, value in keys.items() if value is not None)
    return f"[{kind}]\n{lines}{body}[/{kind}]\n"


def special(rng: Random) -> str:
    if rng.random() < 0.45:
        return f"{{WEAPON_SPECIAL_{rng.choice(CORE_SPECIALS)}}}\n"
    kind = rng.choice(
        ["damage"] * 4
        + ["chance_to_hit"] * 4
        + ["attacks", "drains", "heal_on_hit", "berserk", "swarm"] * 2
        + ["slow", "poison", "firststrike", "petrifies"]
    )
    keys: dict[str, object] = {"id": rng.choice("pqr")}
    if rng.random() < 0.35:
        keys["apply_to"] = rng.choice(["self", "opponent", "both", "attacker", "defender"])
    if rng.random() < 0.25:
        keys["active_on"] = rng.choice(["offense", "defense"])
    ranges = {
        "damage": (0, 14, 4),
        "chance_to_hit": (0, 100, 25),
        "attacks": (0, 5, 2),
        "drains": (-60, 130, 30),
        "heal_on_hit": (-4, 5, 3),
    }
    if kind in ranges:
        low, high, step = ranges[kind]
        for key in rng.sample(
            ["value", "value", "add", "sub", "multiply", "divide"], rng.choice([1, 1, 1, 2])
        ):
            if key == "value":
                keys[key] = rng.randint(low, high)
                keys["cumulative"] = rng.choice([None, None, "yes"])
            elif key in ("add", "sub"):
                keys[key] = rng.randint(1, step)
            else:
                keys[key] = rng.choice([0.5, 0.58, 0.75, 1.1, 1.15, 1.25, 1.5, 2, 3])
    elif kind == "berserk":
        keys["value"] = rng.randint(2, 6)
    elif kind == "swarm":
        keys["swarm_attacks_min"] = rng.choice([None, 1, 2, 6])
        keys["swarm_attacks_max"] = rng.choice([None, 1, 5, 8])
    return tag(kind, **keys)


def weapon(rng: Random, n: int, specials: list[str]) -> str:
    return tag(
        "attack",
        tag("specials", "".join(specials)) if specials else "",
        name=f"w{n}",
        range=rng.choice(RANGES),
        type=rng.choice(DAMAGE_TYPES),
        damage=rng.choice([0] + list(range(1, 19)) * 2),
        number=rng.choice([1, 1, 2, 2, 3, 3, 4, 5, 7]),
        accuracy=rng.choice([None] * 6 + [10, -15, 35]),
        parry=rng.choice([None] * 6 + [5, 20, -10]),
        attack_weight=rng.choice([None] * 12 + [0]),
        defense_weight=rng.choice([None] * 8 + [0, 0.5, 4]),
    )


def unit_type(rng: Random, name: str, later: list[str], hitpoints: int | None = None) -> str:
    body = "".join(
        weapon(rng, n, [special(rng) for _ in range(rng.choice([0, 1, 1, 2, 3]))])
        for n in range(rng.choice([1, 2, 2, 3]))
    )
    body += tag(
        "resistance", **{kind: rng.randrange(0, 170, 5) for kind in rng.sample(DAMAGE_TYPES, 3)}
    )
    body += tag(
        "defense",
        **{
            kind: rng.randrange(5, 100, 5) * rng.choice([1, 1, -1])
            for kind in rng.sample(CLASSES, 4)
        },
    )
    if rng.random() < 0.3:
        body += tag("abilities", f"{{ABILITY_{rng.choice(ABILITIES)}}}\n")
    successors = ",".join(rng.sample(later, min(len(later), rng.choice([0, 0, 1, 2]))))
    return tag(
        "unit_type",
        body + ("{AMLA_DEFAULT}\n" if rng.random() < 0.7 else ""),
        id=name,
        name=name,
        race=rng.choice(["human", "elf", "troll", "undead", "monster", "goblin"]),
        hitpoints=hitpoints or rng.randint(8, 70),
        level=rng.randint(0, 4),
        experience=rng.choice([3, 9, 20, 37, 64]),
        alignment=rng.choice(["lawful", "neutral", "chaotic", "liminal"]),
        advances_to=successors or "null",
        movement_type=rng.choice(
            ["smallfoot", "mounted", "fly", "woodland", "dwarvishfoot", "undeadspirit"]
        ),
        movement=5,
        cost=15,
    )


def invented(rng: Random, count: int) -> str:
    names = [f"Invented {n}" for n in range(count)]
    return tag(
        "units", "".join(unit_type(rng, name, names[n + 1 :]) for n, name in enumerate(names))
    )


def giants(rng: Random) -> str:
    """Types on both sides of the size at which the game's prediction turns to sampling."""
    body = ""
    for hitpoints in (
        100,
        125,
        126,
        200,
        201,
        250,
        251,
        rng.randint(101, 124),
        rng.randint(130, 199),
    ):
        attacks = tag(
            "attack",
            name="club",
            range="melee",
            type="impact",
            damage=rng.randint(20, 60),
            number=3,
        )
        attacks += tag(
            "attack",
            tag("specials", "{WEAPON_SPECIAL_SLOW}\n"),
            name="net",
            range="ranged",
            type="impact",
            damage=rng.randint(20, 60),
            number=2,
        )
        body += tag(
            "unit_type",
            attacks,
            id=f"Giant {hitpoints}",
            name="giant",
            race="monster",
            hitpoints=hitpoints,
            level=3,
            experience=150,
            movement_type="smallfoot",
        )
    return tag("units", body)


def gorgons(rng: Random) -> str:
    """Types whose one weapon petrifies and does nothing else."""
    body = ""
    for n, reach in enumerate(["melee", "melee", "ranged", "ranged"]):
        gaze = tag(
            "attack",
            tag("specials", "{WEAPON_SPECIAL_PETRIFY}\n"),
            name="gaze",
            range=reach,
            type="cold",
            damage=rng.randint(3, 14),
            number=rng.randint(1, 3),
        )
        body += tag(
            "unit_type",
            gaze + "{AMLA_DEFAULT}\n",
            id=f"Gorgon {n}",
            name="gorgon",
            race="monster",
            level=n,
            hitpoints=rng.randint(25, 50),
            experience=40,
            movement_type="smallfoot",
        )
    return tag("units", body)
