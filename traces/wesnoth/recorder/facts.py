"""Turns the game's own dump of its unit types, traits and terrains into the fact table."""

import json
from pathlib import Path

import game
from game import Json

CORE = "{core/macros/}\n{core/terrain.cfg}\n{core/units.cfg}\n{multiplayer/eras.cfg}\n"
TEXTS = {
    "name",
    "female_name",
    "description",
    "name_inactive",
    "description_inactive",
    "special_note",
}


def keys(node: Json) -> Json:
    return node["keys"] or {}


def children(node: Json, tag: str | None = None) -> list[Json]:
    return [child for name, child in node["children"] if tag in (None, name)]


def table(node: Json, tag: str) -> Json:
    return dict(sorted(item for child in children(node, tag) for item in keys(child).items()))


def names(text: object) -> list[str]:
    return [part.strip() for part in str(text).split(",") if part.strip()]


def special(kind: str, node: Json) -> Json:
    written = keys(node)
    result: Json = {"kind": kind, "id": str(written.get("id") or written.get("name", ""))}
    unknown = bool(node["children"]) or "overwrite_specials" in written or "backstab" in written
    for key in (
        "value",
        "add",
        "sub",
        "swarm_attacks_min",
        "swarm_attacks_max",
        "multiply",
        "divide",
    ):
        if key in written:
            try:
                result[key] = int(
                    float(written[key]) * (100 if key in ("multiply", "divide") else 1)
                )
            except ValueError:
                unknown = True
    result |= {key: written[key] for key in ("apply_to", "active_on", "type") if written.get(key)}
    if written.get("cumulative") is True:
        result["cumulative"] = True
    if unknown:
        result["when"] = "flanked" if (kind, result["id"]) == ("damage", "backstab") else "unknown"
    return result


def attack(node: Json) -> Json:
    k = keys(node)
    result = {
        "name": k["name"],
        "range": k["range"],
        "type": k["type"],
        "damage": k["damage"],
        "strikes": k["number"],
    }
    result |= {key: k[key] for key in ("accuracy", "parry") if k[key]}
    if k["attack_weight"] <= 0:
        result["offered"] = False
    if k["defense_weight"] <= 0:
        result["answers"] = False
    specials = [
        special(kind, child)
        for group in children(node, "specials")
        for kind, child in group["children"]
    ]
    return result | ({"specials": specials} if specials else {})


def form(record: Json, movetypes: Json, races: Json) -> Json:
    unit, written = record["unit"], keys(record["written"])
    k, traits = keys(unit), record["traits"] or {}
    movetype = written.get("movement_type", "")
    race = written.get("race", "")
    result = {
        "race": race,
        "level": k["level"],
        "hp": k["max_hitpoints"],
        "xp": k["max_experience"],
        "alignment": k["alignment"],
        "cost": k["cost"],
        "moves": k["max_moves"],
        "advances_to": names(k["advances_to"]),
        "advancements": [keys(child).get("id", "") for child in children(unit, "advancement")],
        "undead_variation": k["undead_variation"],
        "num_traits": written.get("num_traits", races.get(race, {}).get("num_traits", 0)),
        "traits": sorted(traits),
        "compulsory": sorted(
            name for name, t in traits.items() if keys(t).get("availability") == "musthave"
        ),
        "abilities": [
            f"{kind}:{keys(child).get('id', '')}"
            for group in children(unit, "abilities")
            for kind, child in group["children"]
        ],
        "movetype": movetype,
    }
    for tag in ("defense", "resistance"):
        base = movetypes.get(movetype, {}).get(tag, {})
        result[tag] = {
            key: value for key, value in table(unit, tag).items() if base.get(key) != value
        }
    return result | {"attacks": [attack(child) for child in children(unit, "attack")]}


def types(records: list[Json], movetypes: Json, races: Json) -> Json:
    """Every type in its first gender. A variation lists only what differs from its type."""
    forms = {}
    for record in records:
        if record["is"] == "type":
            gender = (names(keys(record["written"]).get("gender", "")) or ["male"])[0]
            if record["gender"] == gender:
                forms[record["id"], record.get("variation") or ""] = form(record, movetypes, races)
    result: Json = {}
    for (name, variation), facts in sorted(forms.items()):
        if variation:
            differences = {key: value for key, value in facts.items() if value != result[name][key]}
            result[name].setdefault("variations", {})[variation] = differences
        else:
            result[name] = facts
    return result


def effect(node: Json) -> Json | None:
    k = keys(node)
    what = k["apply_to"]
    amount = str(k.get("increase_total", k.get("increase_damage", k.get("increase", ""))))
    change = (
        {"percent" if amount.endswith("%") else "add": int(amount.rstrip("%"))} if amount else {}
    )
    if what in ("hitpoints", "max_experience", "movement"):
        per_level = {"per_level": True} if k.get("times") == "per level" else {}
        return (
            {"on": {"hitpoints": "hp", "max_experience": "xp", "movement": "moves"}[what]}
            | change
            | per_level
        )
    if what == "attack":
        return {"on": "damage", "range": k["range"]} | change
    if what == "defense":
        return {"on": "defense", "set": table(node, "defense")}
    return (
        {"on": "flag", "flag": k["add"] if what == "status" else what}
        if what != "overlay"
        else None
    )


def movetypes_of(units: Json) -> Json:
    return {
        keys(m)["name"]: {tag: table(m, tag) for tag in ("defense", "resistance")}
        for m in children(units, "movetype")
    }


def races_of(units: Json) -> Json:
    return {
        keys(race)["id"]: {
            "num_traits": keys(race).get("num_traits", 0),
            "global_traits": not keys(race).get("ignore_global_traits", False),
            "traits": [keys(t)["id"] for t in children(race, "trait")],
            "compulsory": [
                keys(t)["id"]
                for t in children(race, "trait")
                if keys(t).get("availability") == "musthave"
            ],
            "undead_variation": keys(race).get("undead_variation", ""),
        }
        for race in children(units, "race")
    }


def core(root: Path) -> Json:
    jobs = [{"job": "types"}, {"job": "schedule"}, {"job": "load", "path": "~probe/core.cfg"}]
    records = game.run(root, jobs, files={"probe/core.cfg": CORE})
    schedule, tree = records[-2], records[-1]["tree"]
    units = children(tree, "units")[0]
    movetypes, races = movetypes_of(units), races_of(units)
    traits = {}
    for record in records[:-2]:
        for name, trait in (record["traits"] or {}).items():
            traits[name] = [e for e in map(effect, children(trait, "effect")) if e]
    terrains = {}
    for k in map(keys, children(tree, "terrain_type")):
        alias = names(k.get("def_alias") or k.get("aliasof", ""))
        if not alias and "_" in k["string"]:
            continue  # shroud, fog and the map's edge
        entry: Json = {"alias": alias} if alias else {"class": k["id"]}
        if k.get("light"):
            entry |= {"light": k["light"], "max_light": k.get("max_light", k["light"])}
        terrains[k["string"]] = entry | ({"village": True} if k.get("gives_income") else {})
    eras = {
        keys(era)["id"]: {
            keys(side)["id"]: {key: names(keys(side)[key]) for key in ("recruit", "leader")}
            for side in children(era, "multiplayer_side")
            if "recruit" in keys(side)
        }
        for era in children(tree, "era")
    }
    return {
        "version": game.ORIGINAL["version"],
        "schedule": [{"id": time["id"], "light": time["light"]} for time in schedule["times"]],
        "constants": {key: schedule[key] for key in ("liminal", "kill", "combat", "poison")},
        "eras": {name: eras[name] for name in ("era_default", "era_dunefolk")},
        "global_traits": [keys(t)["id"] for t in children(units, "trait")],
        "traits": dict(sorted(traits.items())),
        "races": races,
        "movetypes": movetypes,
        "terrains": terrains,
        "types": types(records, movetypes, races),
    }


def write(facts: Json, path: Path) -> None:
    """One line for each entry of each large map."""

    def compact(value: object) -> str:
        return json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    parts = []
    for key, value in facts.items():
        if isinstance(value, dict) and len(compact(value)) > 200:
            lines = ",\n".join(f"{compact(name)}:{compact(entry)}" for name, entry in value.items())
            parts.append(f"{compact(key)}:{{\n{lines}\n}}")
        else:
            parts.append(f"{compact(key)}:{compact(value)}")
    path.write_text("{\n" + ",\n".join(parts) + "\n}\n")
